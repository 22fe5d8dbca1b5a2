//! The games on offer.

use std::str::FromStr;

use serde::de::{IntoDeserializer, value};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{BySide, Color, Message, Side, message};

/// A game and its rules.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Variant {
    #[default]
    Xiangqi,
}

impl Variant {
    pub const ALL: [Variant; 1] = [Variant::Xiangqi];

    pub fn name(self) -> Message {
        match self {
            Variant::Xiangqi => message!("Xiangqi", "象棋"),
        }
    }

    pub fn colors(self) -> BySide<Color> {
        BySide(match self {
            Variant::Xiangqi => [Color::Red, Color::Black],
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
