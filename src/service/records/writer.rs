//! Writing many records into one file, a piece at a time.

use crate::booklet::Booklet;
use crate::record::{Format, Notes, Record, Tags, Written};
use crate::rules::{GameHistory, Language, Notation, Setup, Variant, message};
use crate::service::{Error, Result};
use crate::tournament::{Heading, Tournament};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Output {
    File(Format),
    /// A page to print.
    Booklet,
}

impl Output {
    pub(super) fn holds(self, variant: Variant) -> bool {
        if let Output::File(format) = self { format.holds(variant) } else { true }
    }
}

pub enum Writer {
    File {
        format: Format,
        notation: Notation,
        /// Of the remarks on what is left out. The answer's headers have long gone by then, so they stand in the file.
        language: Language,
    },
    Booklet(Box<Booklet>),
}

impl Writer {
    pub fn new(output: Output, title: &str, notation: Notation, language: Language) -> Writer {
        match output {
            Output::File(format) => Writer::File { format, notation, language },
            Output::Booklet => Writer::Booklet(Booklet::new(title, language, notation).into()),
        }
    }

    pub fn head(&self) -> String {
        self.of_booklet(Booklet::head)
    }

    pub fn tournament_head(&self, tournament: &Tournament, heading: &Heading) -> String {
        self.of_booklet(|booklet| booklet.tournament_head(tournament, heading))
    }

    pub(super) fn round(&self, number: usize) -> String {
        self.of_booklet(|booklet| booklet.round(number))
    }

    pub(super) fn tail(&self) -> String {
        self.of_booklet(|booklet| booklet.tail().to_owned())
    }

    /// What a format cannot hold is named in the record's introduction.
    pub(super) fn record(&mut self, mut record: Record) -> Result<Vec<u8>> {
        let (format, notation, language) = match self {
            Writer::Booklet(booklet) => return Ok(booklet.game(&record).into_bytes()),
            &mut Writer::File { format, notation, language } => (format, notation, language),
        };
        let write =
            |record: &Record| format.write(record, notation).map_err(|message| Error::Bug(message.en));
        let Written { bytes, left_out } = write(&record)?;
        if left_out.is_empty() {
            return Ok(bytes);
        }
        let remarks = Vec::from_iter(left_out.iter().map(|remark| remark.text(language))).join(" ");
        let introduction = record.notes.comments.entry(0).or_default();
        *introduction = format!("{introduction}\nqiju: {remarks}").trim_start().to_owned();
        Ok(write(&record)?.bytes)
    }

    /// In a file it is a record without moves, which shows in any program's list of games where one is missing.
    pub(super) fn damaged(&mut self, id: &str) -> Result<Vec<u8>> {
        let remark =
            message!("qiju: the game {id} is damaged, and is left out", "qiju：对局 {id} 已损坏，未能导出");
        let &mut Writer::File { format, language, .. } = self else {
            return Ok(self.of_booklet(|booklet| booklet.remark(&remark)).into_bytes());
        };
        let variant = Variant::ALL.into_iter().find(|&variant| format.holds(variant)).unwrap_or_default();
        let tags = Tags::from([("Event".into(), remark.text(language).to_owned())]);
        self.record(Record::new(
            GameHistory::new(Setup { variant, ..Setup::default() })?,
            None,
            tags,
            Notes::default(),
        ))
    }

    /// A file of records has nothing around them.
    fn of_booklet(&self, piece: impl FnOnce(&Booklet) -> String) -> String {
        if let Writer::Booklet(booklet) = self { piece(booklet) } else { String::new() }
    }
}
