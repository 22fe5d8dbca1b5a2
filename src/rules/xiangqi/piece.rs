//! The seven kinds of piece, and their names.

use crate::rules::{Message, Side};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Soldier,
    Advisor,
    Elephant,
    Horse,
    Cannon,
    Chariot,
    General,
}

impl Kind {
    pub const ALL: [Kind; 7] = [
        Kind::Soldier,
        Kind::Advisor,
        Kind::Elephant,
        Kind::Horse,
        Kind::Cannon,
        Kind::Chariot,
        Kind::General,
    ];

    /// Reads a letter of FEN or WXF in either case, or any of the piece's characters.
    pub fn from_symbol(symbol: char) -> Option<Kind> {
        Some(match symbol.to_ascii_uppercase() {
            'P' | '兵' | '卒' => Kind::Soldier,
            'A' | '仕' | '士' => Kind::Advisor,
            'B' | 'E' | '相' | '象' => Kind::Elephant,
            'N' | 'H' | '马' | '馬' | '傌' => Kind::Horse,
            'C' | '炮' | '砲' | '包' => Kind::Cannon,
            'R' | '车' | '車' | '俥' => Kind::Chariot,
            'K' | '帅' | '帥' | '将' | '將' => Kind::General,
            _ => return None,
        })
    }

    /// How many of these a side starts with.
    pub fn full_count(self) -> u32 {
        match self {
            Kind::Soldier => 5,
            Kind::General => 1,
            _ => 2,
        }
    }

    /// Whether the piece never moves along a file, so that its notation names the file it reaches.
    pub(super) fn moves_aslant(self) -> bool {
        matches!(self, Kind::Advisor | Kind::Elephant | Kind::Horse)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Piece {
    pub side: Side,
    pub kind: Kind,
}

impl Piece {
    /// The FEN letter: a capital for red.
    pub fn letter(self) -> char {
        self.pick(['P', 'A', 'B', 'N', 'C', 'R', 'K'], ['p', 'a', 'b', 'n', 'c', 'r', 'k'])
    }

    pub fn simplified(self) -> char {
        self.pick(['兵', '仕', '相', '马', '炮', '车', '帅'], ['卒', '士', '象', '马', '炮', '车', '将'])
    }

    pub fn traditional(self) -> char {
        self.pick(['兵', '仕', '相', '馬', '炮', '車', '帥'], ['卒', '士', '象', '馬', '炮', '車', '將'])
    }

    pub(super) fn name(self) -> Message {
        let english = ["soldier", "advisor", "elephant", "horse", "cannon", "chariot", "general"];
        Message { en: english[self.kind as usize].into(), zh: self.simplified().into() }
    }

    fn pick(self, red: [char; 7], black: [char; 7]) -> char {
        [red, black][self.side as usize][self.kind as usize]
    }
}

/// The change of rank that takes a side's piece one step forward.
pub(super) const fn forward(side: Side) -> i8 {
    match side {
        Side::First => 1,
        Side::Second => -1,
    }
}
