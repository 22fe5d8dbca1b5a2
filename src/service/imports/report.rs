//! What an import says about each record.

use std::sync::Arc;

use crate::game::GameId;
use crate::record::Failure;
use crate::rules::{Message, message};

/// After so many warnings and errors, a report only says which records have them.
const MOST_MESSAGES: usize = 2_000;

#[derive(Debug)]
pub struct Imported {
    /// `None` for a new one in a dry run.
    pub game: Option<GameId>,
    /// It was skipped, since it is that game already.
    pub is_duplicate: bool,
    pub warnings: Vec<Message>,
}

/// Where a record comes from.
#[derive(Clone, Debug)]
pub struct Place {
    /// `None` for an upload that is no zip.
    pub file: Option<Arc<str>>,
    /// Within that, from 1. `None` if the whole file is refused.
    pub number: Option<usize>,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Counts {
    pub total: usize,
    pub imported: usize,
    pub skipped: usize,
    pub failed: usize,
}

impl Counts {
    pub fn done(self) -> usize {
        self.imported + self.skipped + self.failed
    }
}

#[derive(Debug, Default)]
pub struct Report {
    pub format: &'static str,
    pub encoding: String,
    /// About whole files.
    pub warnings: Vec<Message>,
    pub counts: Counts,
    /// In the files' order, as far as the import came.
    pub records: Vec<(Place, Result<Imported, Failure>)>,
    messages: usize,
}

impl Report {
    pub(super) fn push(&mut self, place: Place, mut record: Result<Imported, Failure>) {
        let count = record.as_ref().map_or(1, |imported| imported.warnings.len());
        if count > 0 && self.messages >= MOST_MESSAGES {
            let unlisted =
                message!("Import this record alone to see its messages.", "单独导入这一局可查看详情。");
            match &mut record {
                Ok(imported) => imported.warnings = vec![unlisted],
                Err(failure) => failure.message = unlisted,
            }
        }
        self.messages += count;
        *match &record {
            Ok(Imported { is_duplicate: true, .. }) => &mut self.counts.skipped,
            Ok(_) => &mut self.counts.imported,
            Err(_) => &mut self.counts.failed,
        } += 1;
        self.records.push((place, record));
    }

    /// For a caller who tells of them as they come, and so needs no memory for all.
    pub fn take_records(&mut self) -> Vec<(Place, Result<Imported, Failure>)> {
        self.messages = 0;
        std::mem::take(&mut self.records)
    }
}
