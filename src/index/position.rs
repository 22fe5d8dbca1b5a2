//! Positions and material, as games are searched for them.

use std::str::FromStr;

use crate::rules::{GameHistory, MoveText, Notation, NotationText, Variant};

/// The board and the side to move: the first two fields of a FEN that we have written.
pub(super) fn placement(fen: &str) -> &str {
    fen.match_indices(' ').nth(1).map_or(fen, |(end, _)| &fen[..end])
}

/// A position that is looked for, perhaps with its left-right mirror image.
#[derive(Clone, Debug)]
pub struct Position {
    history: GameHistory,
    pub(super) placement: String,
    /// Unless it is the same.
    pub(super) mirrored: Option<String>,
    width: u8,
}

/// Where a position first stood in a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Arrival {
    pub ply: usize,
    /// As it would be played in the position that is looked for. `None` if the game ended there.
    pub next: Option<MoveText>,
}

impl Position {
    /// The one at the end of `history`.
    pub fn new(history: GameHistory, with_mirror_image: bool) -> Position {
        let placement = placement(&history.fen()).to_owned();
        let mirrored = with_mirror_image.then(|| mirror(&placement)).filter(|image| *image != placement);
        Position { width: history.rows()[0].len() as u8, history, placement, mirrored }
    }

    pub fn variant(&self) -> Variant {
        self.history.variant()
    }

    pub fn fen(&self) -> String {
        self.history.fen()
    }

    /// A move that cannot be played here, as when castling rights differ, stays as it is.
    pub fn notate(&self, text: MoveText, notation: Notation) -> NotationText {
        let written = self.history.notate(&[text], notation).pop();
        written.or_else(|| NotationText::from(&text).ok()).unwrap_or_default()
    }

    /// By replaying the game, which no hash can deceive.
    pub fn found_in(&self, game: &GameHistory) -> Option<Arrival> {
        game.fens().enumerate().filter(|_| game.variant() == self.variant()).find_map(|(ply, fen)| {
            let (stood, next) = (placement(&fen), game.texts().get(ply).copied());
            if stood == self.placement {
                return Some(Arrival { ply, next });
            }
            (self.mirrored.as_deref() == Some(stood))
                .then(|| Arrival { ply, next: next.map(|text| self.mirror_move(&text)) })
        })
    }

    /// A letter before a digit is a file. Any other names a piece.
    pub(super) fn mirror_move(&self, text: &str) -> MoveText {
        let mut mirrored = MoveText::new();
        for (index, byte) in text.bytes().enumerate() {
            let is_file = (b'a'..b'a' + self.width).contains(&byte)
                && text.as_bytes().get(index + 1).is_some_and(u8::is_ascii_digit);
            _ = mirrored.try_push(if is_file { b'a' + self.width - 1 - (byte - b'a') } else { byte }.into());
        }
        mirrored
    }
}

fn mirror(placement: &str) -> String {
    let (board, turn) = placement.split_once(' ').unwrap_or((placement, ""));
    let mirror_row = |row: &str| {
        let runs = row.as_bytes().chunk_by(|one, next| one.is_ascii_digit() && next.is_ascii_digit());
        runs.rev().flatten().map(|&byte| char::from(byte)).collect::<String>()
    };
    format!("{} {turn}", Vec::from_iter(board.split('/').map(mirror_row)).join("/"))
}

/// The pieces on a board: their FEN letters, sorted.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Material(pub(super) Vec<u8>);

impl Material {
    fn letters(fen: &str) -> impl Iterator<Item = u8> {
        fen.bytes().take_while(|&byte| byte != b' ').filter(u8::is_ascii_alphabetic)
    }

    pub(super) fn of(fen: &str) -> Material {
        Material::sorted(Material::letters(fen).collect())
    }

    /// Quick to find, and changed by every capture and promotion.
    pub(super) fn checksum(fen: &str) -> u32 {
        Material::letters(fen).map(u32::from).sum()
    }

    fn sorted(mut letters: Vec<u8>) -> Material {
        letters.sort_unstable();
        Material(letters)
    }

    pub fn stood_in(&self, game: &GameHistory) -> bool {
        game.fens().any(|fen| Material::of(&fen) == *self)
    }
}

/// Such as `KN-KA`: the first mover's pieces, and then the other's, each in any order.
impl FromStr for Material {
    type Err = ();

    fn from_str(text: &str) -> Result<Material, ()> {
        let text = text.trim().to_ascii_uppercase();
        let is_army = |army: &str| {
            army.len() <= 16 && army.matches('K').count() == 1 && army.chars().all(|c| "KQRNCPAB".contains(c))
        };
        let armies = text.split_once('-').filter(|&(first, second)| is_army(first) && is_army(second));
        let (first, second) = armies.ok_or(())?;
        Ok(Material::sorted([first, &second.to_ascii_lowercase()].concat().into_bytes()))
    }
}
