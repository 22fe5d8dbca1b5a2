//! Positions at random from an endgame table.

use qiju::endgame::{Crew, Material, Positions, Room, Tables};
use qiju::rules::xiangqi::{Board, Kind, Move, home_half};
use qiju::rules::{Board as _, Side};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

/// Calm ones, with `turn` to move: no check, nothing to take, and no red soldier that has yet to cross the river.
pub fn sample(tables: &Tables, table: Material, turn: Side, tries: usize) -> anyhow::Result<Vec<Board>> {
    let crew = Crew::of(std::thread::available_parallelism()?);
    tables.build(&tables.plan(&[table])?, Room::available(tables.folder())?, &crew, |_| ())?;
    let (positions, mut chance) = (Positions::of(table)?, Xoshiro256PlusPlus::seed_from_u64(1));
    let half = positions.slots() / 2;
    let mut slots = Vec::from_iter((0..tries).map(|_| turn as u64 * half + chance.random_range(0..half)));
    let mut seen = std::collections::HashSet::new();
    slots.retain(|&slot| seen.insert(slot));
    let is_calm = |board: &Board| {
        !board.in_check()
            && board.legal_moves().into_iter().all(|mv| board.captured(mv).is_none())
            && !(board.pieces(Side::First, Kind::Soldier) & home_half(Side::First)).exist()
    };
    Ok(slots.into_iter().filter_map(|slot| positions.get(slot)).filter(is_calm).collect())
}

pub fn after(board: &Board, line: &[Move]) -> Board {
    line.iter().fold(*board, |board, &mv| board.after(mv))
}

/// Whether the first `plies` of a line take nothing, so that it stays the ending that it is called.
pub fn keeps_material(board: &Board, line: &[Move], plies: usize) -> bool {
    Material::of(&after(board, &line[..plies.min(line.len())])) == Material::of(board)
}
