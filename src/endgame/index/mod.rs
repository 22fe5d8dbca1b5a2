//! Where each position has its place in a table.
//!
//! A table has a half for each side to move. A half has a *row* for each placement of all pieces but the generals,
//! and a row has a [`Lane`] for each placement of the generals. A row's number has one digit for each [`Group`] of
//! like pieces. Of a row and its mirror image only the lower is used, so nearly half of the numbers are cut off.

mod group;
mod lanes;

use std::cmp::Reverse;

use arrayvec::ArrayVec;

pub use group::reach;
use group::{Census, Group, Placement, Twins, gather};
pub use lanes::{Lane, Lanes};

use super::material::KINDS;
use super::{Material, TableError, Value};
use crate::rules::Side;
use crate::rules::xiangqi::{Piece, Points, Square};

/// The values of a row, by lane.
pub type Row = [Value; Lane::COUNT];

/// A row's number and that of its mirror image then fit in 32 bits.
const MOST_ROWS: u32 = 1 << 30;
const MOST_GROUPS: usize = 2 * KINDS.len();

/// The groups from the most significant digit down, with the count of each one's placements. The largest leads,
/// since the fewest of its placements are their own mirror images.
fn censuses(table: Material) -> ArrayVec<(Piece, Census), MOST_GROUPS> {
    let mut groups =
        ArrayVec::from_iter(table.pieces().map(|piece| (piece, Census::of(piece, table.count(piece)))));
    groups.sort_by_key(|(_, census)| Reverse(census.all));
    groups
}

/// The rows in each half of a table, unless they are too many to number.
pub fn count_rows(table: Material) -> Option<usize> {
    let radices = censuses(table).into_iter().enumerate();
    let mut radices = radices.map(|(digit, (_, census))| if digit == 0 { census.folded } else { census.all });
    radices.try_fold(1, u32::checked_mul).filter(|&rows| rows <= MOST_ROWS).map(|rows| rows as usize)
}

/// The places in a table of so many rows, those of impossible positions among them.
pub fn count_slots(rows: usize) -> u64 {
    2 * rows as u64 * Lane::COUNT as u64
}

struct Digit {
    group: &'static Group,
    stride: u32,
}

pub struct Layout {
    pub table: Material,
    pub rows: usize,
    digits: ArrayVec<Digit, MOST_GROUPS>,
}

impl Layout {
    pub fn of(material: Material) -> Result<Layout, TableError> {
        let table = material.table();
        let rows = count_rows(table).ok_or(TableError::TooLarge(table))?;
        let (mut digits, mut stride) = (ArrayVec::new(), 1);
        for (piece, census) in censuses(table).into_iter().rev() {
            digits.insert(0, Digit { group: Group::of(piece, table.count(piece)), stride });
            stride *= census.all;
        }
        Ok(Layout { table, rows, digits })
    }

    /// Slots number the lanes of all rows, red's half first.
    pub fn first_slot(&self, turn: Side, row: usize) -> u64 {
        (turn as u64 * self.rows as u64 + row as u64) * Lane::COUNT as u64
    }

    /// Finds the row of pieces that make up `material`, which this table serves.
    pub fn locate(&self, material: Material, points: impl Fn(Piece) -> Points) -> Option<Address> {
        let flipped = material != self.table;
        let mut row = Twins::default();
        for Digit { group, stride } in &self.digits {
            let numbers = if flipped {
                group.numbers(gather(
                    points(Piece { side: !group.piece.side, ..group.piece }).map(across_river),
                ))
            } else {
                group.numbers(points(group.piece))
            }?;
            row = Twins { own: row.own + numbers.own * stride, mirror: row.mirror + numbers.mirror * stride };
        }
        Some(Address { link: Link::to(row), flipped })
    }

    /// The pieces of a row, whether it is in use or not.
    #[inline(always)]
    pub fn scene(&self, row: usize) -> Scene {
        let numbers = Twins { own: row as u32, mirror: 0 };
        let mut scene =
            Scene { numbers, occupied: Points::NONE, is_crowded: false, parties: ArrayVec::new() };
        let mut rest = row as u32;
        for &Digit { group, stride } in &self.digits {
            let placement = group.placement(rest / stride);
            rest %= stride;
            scene.numbers.mirror += placement.numbers.mirror * stride;
            for &square in &placement.squares {
                scene.is_crowded |= scene.occupied.has(square);
                scene.occupied |= Points::of(square);
            }
            scene.parties.push(Party { group, placement, stride });
        }
        scene
    }
}

fn across_river(square: Square) -> Square {
    square.offset(0, Square::RANKS - 1 - 2 * square.rank()).unwrap_or(square)
}

/// The way to a row from a placement, which may be the row's mirror image.
#[derive(Clone, Copy)]
pub struct Link {
    pub row: usize,
    mirrored: bool,
}

impl Link {
    #[inline(always)]
    fn to(Twins { own, mirror }: Twins) -> Link {
        Link { row: own.min(mirror) as usize, mirrored: mirror < own }
    }

    /// Turns the placement's lanes into the row's, or back.
    #[inline(always)]
    pub fn carry(self, lanes: Lanes) -> Lanes {
        if self.mirrored { lanes.mirrored() } else { lanes }
    }
}

/// The way to a row from a placement whose colours may also be the other way round.
#[derive(Clone, Copy)]
pub struct Address {
    link: Link,
    flipped: bool,
}

impl Address {
    pub fn row(self) -> usize {
        self.link.row
    }

    pub fn half(self, turn: Side) -> Side {
        if self.flipped { !turn } else { turn }
    }

    pub fn lane(self, lane: Lane) -> Lane {
        let lane = if self.flipped { lane.flipped() } else { lane };
        if self.link.mirrored { lane.mirrored() } else { lane }
    }
}

/// A group as it stands in one row.
pub struct Party {
    group: &'static Group,
    placement: &'static Placement,
    stride: u32,
}

impl Party {
    pub fn piece(&self) -> Piece {
        self.group.piece
    }

    pub fn squares(&self) -> impl Iterator<Item = Square> {
        self.placement.squares.iter().copied()
    }
}

/// The board of one row: all but the generals.
pub struct Scene {
    numbers: Twins,
    is_crowded: bool,
    pub occupied: Points,
    pub parties: ArrayVec<Party, MOST_GROUPS>,
}

impl Scene {
    pub fn row(&self) -> usize {
        self.numbers.own as usize
    }

    /// A row is unused if two pieces share a point, or if its mirror image stands for it.
    pub fn is_used(&self) -> bool {
        !self.is_crowded && self.numbers.own <= self.numbers.mirror
    }

    pub fn is_symmetric(&self) -> bool {
        self.numbers.own == self.numbers.mirror
    }

    pub fn parties_of(&self, side: Side) -> impl Iterator<Item = &Party> {
        self.parties.iter().filter(move |party| party.piece().side == side)
    }

    pub fn points(&self, piece: Piece) -> Points {
        gather(self.parties.iter().filter(|party| party.piece() == piece).flat_map(Party::squares))
    }

    /// The row in which the party's piece on `from` stands on the empty point `to`.
    #[inline(always)]
    pub fn after(&self, party: &Party, from: Square, to: Square) -> Link {
        let (old, new) = (party.placement.numbers, party.group.numbers_after(party.placement, from, to));
        Link::to(Twins {
            own: self.numbers.own - old.own * party.stride + new.own * party.stride,
            mirror: self.numbers.mirror - old.mirror * party.stride + new.mirror * party.stride,
        })
    }
}
