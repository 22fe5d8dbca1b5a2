//! The formats that we write.

use super::fit::fit;
use super::gomoku::{psq, sgf};
use super::xiangqi::{dhtmlxq, xqf};
use super::{Record, text};
use crate::rules::{Color, Message, Notation, Side, Variant, message};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Pgn,
    Text,
    Dhtmlxq,
    Xqf,
    Sgf,
    Psq,
}

/// A record as a file.
#[derive(Clone, Debug)]
pub struct Written {
    pub bytes: Vec<u8>,
    /// What the format could not hold, or holds only in another form. All else reads back the same.
    pub left_out: Vec<Message>,
}

impl Format {
    pub fn usual_for(variant: Variant) -> Format {
        if Format::Sgf.holds(variant) { Format::Sgf } else { Format::Pgn }
    }

    pub fn holds(self, variant: Variant) -> bool {
        match self {
            Format::Pgn => true,
            Format::Text | Format::Dhtmlxq | Format::Xqf => variant == Variant::Xiangqi,
            Format::Sgf | Format::Psq => variant.gomoku_rule().is_some(),
        }
    }

    /// Whether other programs read several of its records from one file.
    pub fn holds_many(self) -> bool {
        !matches!(self, Format::Xqf | Format::Psq)
    }

    pub fn extension(self) -> &'static str {
        ["pgn", "txt", "ubb", "xqf", "sgf", "psq"][self as usize]
    }

    pub fn write(self, record: &Record, notation: Notation) -> Result<Written, Message> {
        let variant = record.history.variant();
        if !self.holds(variant) {
            let Message { en, zh } = variant.name();
            return Err(message!(
                "This format cannot hold {en}. `pgn` holds every game.",
                "这种格式不能保存{zh}。`pgn` 适用于所有棋种。"
            ));
        }
        let capacity = match self {
            Format::Pgn if variant.color(Side::First) == Color::White => text::CHESS_PGN_CAPACITY,
            Format::Pgn => text::PGN_CAPACITY,
            Format::Text => text::LABELLED_CAPACITY,
            Format::Dhtmlxq => dhtmlxq::CAPACITY,
            Format::Xqf => xqf::CAPACITY,
            Format::Sgf => sgf::CAPACITY,
            Format::Psq => psq::CAPACITY,
        };
        let (record, left_out) = fit(record, &capacity);
        let record = &record;
        let bytes = match self {
            Format::Pgn => text::write_pgn(record, notation).into_bytes(),
            Format::Text => text::write_labelled(record, notation).into_bytes(),
            Format::Dhtmlxq => dhtmlxq::write(record).into_bytes(),
            Format::Xqf => xqf::write(record),
            Format::Sgf => sgf::write(record).into_bytes(),
            Format::Psq => psq::write(record)?.into_bytes(),
        };
        Ok(Written { bytes, left_out })
    }
}
