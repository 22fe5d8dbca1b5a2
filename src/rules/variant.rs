//! The games on offer.

use std::ops::RangeInclusive;
use std::str::FromStr;

use rand::{Rng, RngExt};
use serde::de::{IntoDeserializer, value};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Board as _, BySide, Color, Message, Side, chess, gomoku, message};

/// A game and its rules.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Variant {
    #[default]
    Xiangqi,
    Jieqi,
    Gomoku,
    GomokuExact,
    Renju,
    Chess,
    Chess960,
}

impl Variant {
    pub const ALL: [Variant; 7] = [
        Variant::Xiangqi,
        Variant::Jieqi,
        Variant::Gomoku,
        Variant::GomokuExact,
        Variant::Renju,
        Variant::Chess,
        Variant::Chess960,
    ];

    /// As the API spells it.
    pub fn id(self) -> String {
        serde_json::json!(self).as_str().unwrap_or_default().to_owned()
    }

    pub fn name(self) -> Message {
        match self {
            Variant::Xiangqi => message!("Xiangqi", "象棋"),
            Variant::Jieqi => message!("Jieqi", "揭棋"),
            Variant::Gomoku => message!("Gomoku", "五子棋"),
            Variant::GomokuExact => message!("Gomoku, exactly five", "标准五子棋"),
            Variant::Renju => message!("Renju", "连珠"),
            Variant::Chess => message!("Chess", "国际象棋"),
            Variant::Chess960 => message!("Chess960", "国际象棋 960"),
        }
    }

    pub fn summary(self) -> Message {
        match self {
            Variant::Xiangqi => {
                message!("Chinese chess, under the Asian rules.", "中国象棋，按亚洲规则裁判。")
            }
            Variant::Jieqi => message!(
                "Xiangqi with the pieces shuffled and face down.",
                "棋子打乱反扣、走一步才翻开的象棋。"
            ),
            Variant::Gomoku => message!("Five or more in a row win.", "连成五子或更多即胜。"),
            Variant::GomokuExact => {
                message!("Exactly five in a row win; six do not.", "恰好连成五子才胜，长连不算。")
            }
            Variant::Renju => message!("Five in a row, with fouls for black.", "连成五子即胜，黑方有禁手。"),
            Variant::Chess => message!("International chess.", "标准的国际象棋。"),
            Variant::Chess960 => message!("Chess with a shuffled back rank.", "底线棋子随机排列的国际象棋。"),
        }
    }

    /// The widths that players can choose for the board.
    pub fn sizes(self) -> Option<RangeInclusive<usize>> {
        self.gomoku_rule().map(|_| gomoku::SIZES)
    }

    /// Whether moves have a random outcome, which an undo would let a player try again.
    pub fn has_chance(self) -> bool {
        self == Variant::Jieqi
    }

    pub fn gomoku_rule(self) -> Option<gomoku::Rule> {
        match self {
            Variant::Gomoku => Some(gomoku::Rule::Freestyle),
            Variant::GomokuExact => Some(gomoku::Rule::Exact),
            Variant::Renju => Some(gomoku::Rule::Renju),
            _ => None,
        }
    }

    /// The FEN of a start, in a variant whose games each draw their own.
    pub fn draw_start(self, chance: &mut impl Rng) -> Option<String> {
        (self == Variant::Chess960)
            .then(|| chess::Board::chess960_start(chance.random_range(..chess::CHESS960_STARTS)).fen())
    }

    pub fn colors(self) -> BySide<Color> {
        BySide(match self {
            Variant::Xiangqi | Variant::Jieqi => [Color::Red, Color::Black],
            Variant::Gomoku | Variant::GomokuExact | Variant::Renju => [Color::Black, Color::White],
            Variant::Chess | Variant::Chess960 => [Color::White, Color::Black],
        })
    }

    pub fn color(self, side: Side) -> Color {
        self.colors()[side]
    }

    /// The side that plays `color`, if this variant has one.
    pub fn side(self, color: Color) -> Option<Side> {
        Side::BOTH.into_iter().find(|&side| self.color(side) == color)
    }
}

impl FromStr for Variant {
    type Err = value::Error;

    fn from_str(id: &str) -> Result<Variant, value::Error> {
        Variant::deserialize(id.into_deserializer())
    }
}
