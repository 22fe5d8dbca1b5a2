//! The formats that we write.

use serde::Deserialize;
use utoipa::ToSchema;

use super::gomoku::{psq, sgf};
use super::xiangqi::{dhtmlxq, xqf};
use super::{Record, text};
use crate::rules::{Message, Notation, Variant, message};

/// `pgn` for any game; `text`, `dhtmlxq` and `xqf` for xiangqi; `sgf` and `psq` for gomoku.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = ExportFormat)]
pub enum Format {
    Pgn,
    Text,
    Dhtmlxq,
    Xqf,
    Sgf,
    Psq,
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

    pub fn write(self, record: &Record, notation: Notation) -> Result<Vec<u8>, Message> {
        let variant = record.position.variant();
        if !self.holds(variant) {
            let Message { en, zh } = variant.name();
            return Err(message!(
                "This format cannot hold {en}. `pgn` holds every game.",
                "这种格式不能保存{zh}。`pgn` 适用于所有棋种。"
            ));
        }
        Ok(match self {
            Format::Pgn => text::write_pgn(record, notation).into_bytes(),
            Format::Text => text::write_labelled(record, notation).into_bytes(),
            Format::Dhtmlxq => dhtmlxq::write(record).into_bytes(),
            Format::Xqf => xqf::write(record),
            Format::Sgf => sgf::write(record).into_bytes(),
            Format::Psq => psq::write(record)?.into_bytes(),
        })
    }
}
