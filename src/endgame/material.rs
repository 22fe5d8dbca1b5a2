//! Which pieces each side has, written as `KR-KAABB`: red's, then black's.

use std::collections::BTreeSet;
use std::fmt;
use std::str::FromStr;

use super::index::{count_rows, count_slots};
use crate::rules::Side;
use crate::rules::xiangqi::{Board, Kind, Piece};

/// The kinds that a side may lack, in the order in which they are written.
pub(super) const KINDS: [Kind; 6] =
    [Kind::Chariot, Kind::Horse, Kind::Cannon, Kind::Soldier, Kind::Advisor, Kind::Elephant];

/// The customary worth of each of [`KINDS`] in attack. It only settles which side a table calls red.
const WORTH: Army = [18, 8, 9, 3, 0, 0];

/// How many of each of [`KINDS`] one side has.
type Army = [u8; KINDS.len()];

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Material([Army; 2]);

impl Material {
    pub fn of(board: &Board) -> Material {
        let mut armies = [Army::default(); 2];
        for (column, kind) in KINDS.into_iter().enumerate() {
            // One at a time, which is quicker than counting bits when most kinds are gone.
            for square in board.kind(kind) {
                armies[usize::from(board.side(Side::Second).has(square))][column] += 1;
            }
        }
        Material(armies)
    }

    pub fn count(self, Piece { side, kind }: Piece) -> usize {
        column(kind).map_or(1, |column| self.0[side as usize][column].into())
    }

    /// All the pieces on the board, the generals among them.
    pub fn size(self) -> u32 {
        2 + self.0.as_flattened().iter().map(|&count| u32::from(count)).sum::<u32>()
    }

    /// The material of the table that serves this one: the same pieces, with the stronger side as red.
    #[must_use]
    pub fn table(self) -> Material {
        let [red, black] = self.0;
        if (worth(red), red) >= (worth(black), black) { self } else { Material([black, red]) }
    }

    /// Whether neither side can cross the river, which is a draw and needs no table.
    pub fn is_dead(self) -> bool {
        !Side::BOTH.into_iter().any(|side| self.attacks(side))
    }

    /// The size of its table, unless it has too many positions for one.
    pub fn slots(self) -> Option<u64> {
        count_rows(self.table()).map(count_slots)
    }

    pub(super) fn attacks(self, side: Side) -> bool {
        worth(self.0[side as usize]) > 0
    }

    /// The pieces that can be captured, with like pieces named once.
    pub(super) fn pieces(self) -> impl Iterator<Item = Piece> {
        let all = Side::BOTH.into_iter().flat_map(|side| KINDS.map(|kind| Piece { side, kind }));
        all.filter(move |&piece| self.count(piece) > 0)
    }

    /// What is left when one of [`pieces`](Material::pieces) is captured.
    pub(super) fn without(mut self, Piece { side, kind }: Piece) -> Material {
        if let Some(column) = column(kind) {
            self.0[side as usize][column] -= 1;
        }
        self
    }

    /// Whether `table` serves this material, or one that captures can leave of it.
    pub fn leads_to(self, table: Material) -> bool {
        let [red, black] = table.0;
        let fits =
            |part: Material| part.counts().iter().zip(self.counts()).all(|(part, whole)| part <= whole);
        fits(table) || fits(Material([black, red]))
    }

    /// The tables of `materials` and of all that captures leave of them, each after those that it leads into.
    pub(super) fn families(materials: &[Material]) -> Vec<Material> {
        let (mut found, mut waiting) = (BTreeSet::new(), materials.to_vec());
        while let Some(table) = waiting.pop().map(Material::table) {
            if !table.is_dead() && found.insert((table.size(), table)) {
                waiting.extend(table.pieces().map(|piece| table.without(piece)));
            }
        }
        found.into_iter().map(|(_, table)| table).collect()
    }

    pub(super) fn counts(&self) -> &[u8] {
        self.0.as_flattened()
    }
}

fn column(kind: Kind) -> Option<usize> {
    KINDS.iter().position(|&other| other == kind)
}

fn worth(army: Army) -> u32 {
    army.into_iter().zip(WORTH).map(|(count, worth)| u32::from(count) * u32::from(worth)).sum()
}

impl fmt::Display for Material {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let [red, black] = self.0.map(|army| {
            let letters = KINDS.map(|kind| Piece { side: Side::First, kind }.letter());
            let runs = letters
                .into_iter()
                .zip(army)
                .map(|(letter, count)| std::iter::repeat_n(letter, count.into()));
            String::from_iter(runs.flatten())
        });
        f.pad(&format!("K{red}-K{black}"))
    }
}

impl fmt::Debug for Material {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BadMaterial {
    #[error("write red's pieces, a hyphen and black's, each beginning with K, as in KR-KAABB")]
    Shape,
    #[error("{0:?} is none of the letters R, N, C, P, A and B")]
    Letter(char),
    #[error("a side has at most {most} of {letter}")]
    TooMany { letter: char, most: u32 },
}

/// Reads the letters after each `K` in any order and either case.
impl FromStr for Material {
    type Err = BadMaterial;

    fn from_str(text: &str) -> Result<Material, BadMaterial> {
        let (red, black) = text.split_once('-').ok_or(BadMaterial::Shape)?;
        Ok(Material([read_army(red)?, read_army(black)?]))
    }
}

fn read_army(text: &str) -> Result<Army, BadMaterial> {
    let mut army = Army::default();
    for letter in text.strip_prefix(['K', 'k']).ok_or(BadMaterial::Shape)?.chars() {
        let column = Kind::from_symbol(letter).and_then(column).ok_or(BadMaterial::Letter(letter))?;
        let most = KINDS[column].full_count();
        army[column] += 1;
        if u32::from(army[column]) > most {
            return Err(BadMaterial::TooMany { letter, most });
        }
    }
    Ok(army)
}
