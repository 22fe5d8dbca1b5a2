//! What an import says about each record.

use crate::game::GameId;
use crate::record::{Failure, File};
use crate::rules::{Message, message};

/// After so many warnings and errors, a report only says which records have them.
const MOST_MESSAGES: usize = 2_000;

#[derive(Debug)]
pub struct Imported {
    /// `None` in a dry run.
    pub game: Option<GameId>,
    pub warnings: Vec<Message>,
}

pub(super) type RecordResult = Result<Imported, Failure>;

#[derive(Debug)]
pub struct Report {
    pub format: &'static str,
    pub encoding: String,
    /// About the file as a whole.
    pub warnings: Vec<Message>,
    /// How many records the file has.
    pub total: usize,
    /// In the file's order, as far as the import came.
    pub records: Vec<RecordResult>,
    messages: usize,
}

impl Report {
    pub(super) fn empty(file: &File) -> Report {
        let (encoding, warnings) = (file.encoding.clone(), file.warnings.clone());
        Report {
            format: file.format,
            encoding,
            warnings,
            total: file.count(),
            records: Vec::new(),
            messages: 0,
        }
    }

    /// What an import of the file would report. It needs no database.
    pub fn of_dry_run(file: &File) -> Report {
        let read =
            |index| file.read(index).map(|reading| Imported { game: None, warnings: reading.warnings });
        let mut report = Report::empty(file);
        (0..file.count()).map(read).for_each(|record| report.push(record));
        report
    }

    pub(super) fn push(&mut self, mut record: RecordResult) {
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
        self.records.push(record);
    }
}
