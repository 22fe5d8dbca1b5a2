//! Carries out a plan, one table at a time. Each is kept as soon as it is done, so a build that is killed or
//! cancelled loses only the table that it was working on.

use std::collections::HashSet;

use super::index::Layout;
use super::solve::solve;
use super::{Crew, Material, Plan, Room, Statistics, TableError, Tables, file};

/// What a build tells its caller, on the caller's thread.
#[derive(Debug)]
pub enum Progress<'a> {
    Began(Material),
    /// The table has been traced back to mates of so many plies. This is told first for red's wins, then for black's.
    Reached(Material, u16),
    Built(Statistics),
    /// A smaller table turned out to be damaged or gone, and is built again.
    Repairing(&'a TableError),
    /// The slots of the plan that are done.
    Done(u64),
}

impl Tables {
    /// Refuses a plan that needs more than `room`.
    pub fn build(
        &self,
        plan: &Plan,
        room: Room,
        crew: &Crew,
        mut report: impl FnMut(Progress),
    ) -> Result<(), TableError> {
        if plan.is_empty() {
            return Ok(());
        }
        plan.require(room)?;
        let prepare = std::fs::create_dir_all(self.folder()).and_then(|()| file::sweep_drafts(self.folder()));
        prepare.map_err(TableError::at(self.folder()))?;

        let mut builder = Builder { tables: self, crew, report: &mut report, repaired: HashSet::new() };
        let mut done = 0;
        for (table, slots) in plan.tables() {
            builder.provide(table)?;
            done += slots;
            (builder.report)(Progress::Done(done));
        }
        Ok(())
    }
}

struct Builder<'a> {
    tables: &'a Tables,
    crew: &'a Crew<'a>,
    report: &'a mut dyn FnMut(Progress),
    /// A table is repaired only once, or a failing disk would keep the build going for ever.
    repaired: HashSet<Material>,
}

impl Builder<'_> {
    fn provide(&mut self, table: Material) -> Result<(), TableError> {
        // Another thread or process may have built it since the plan was made.
        match self.tables.open_file(table) {
            Err(TableError::Missing(_) | TableError::Damaged { .. }) => {}
            opened => return opened.map(drop),
        }
        loop {
            let Err(error) = self.build(table) else { return Ok(()) };
            match error {
                TableError::Missing(lost) | TableError::Damaged { table: lost, .. }
                    if self.repaired.insert(lost) =>
                {
                    (self.report)(Progress::Repairing(&error));
                    self.provide(lost)?;
                }
                _ => return Err(error),
            }
        }
    }

    fn build(&mut self, table: Material) -> Result<(), TableError> {
        let Builder { tables, crew, report, .. } = self;
        report(Progress::Began(table));
        let layout = Layout::of(table)?;
        let load = |smaller, turn| tables.with_file(smaller, |file| file.read_half(turn, crew));
        let solution = solve(&layout, &load, crew, &mut |plies| report(Progress::Reached(table, plies)))?;
        file::write(tables.folder(), &layout, &solution, crew)?;
        report(Progress::Built(tables.open_file(table)?.statistics()));
        Ok(())
    }
}
