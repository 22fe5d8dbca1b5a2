//! The 81 ways to place the two generals, alone and in sets.
//!
//! Generals are in every table and are never captured. So the solver takes all their placements at once, one bit each.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Not};

use crate::rules::Side;
use crate::rules::xiangqi::Square;

const PALACE_POINTS: u8 = 9;
const PALACE_WIDTH: u8 = 3;
const PALACE_LEFT: i8 = 3;

/// Nine times the place of red's general, plus that of black's. Places run along the ranks from a side's own edge.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Lane(u8);

impl Lane {
    pub const COUNT: usize = 81;

    pub fn all() -> impl Iterator<Item = Lane> {
        (0..Lane::COUNT as u8).map(Lane)
    }

    /// The lane of the position with this number in a table.
    pub fn of_slot(slot: u64) -> Lane {
        Lane((slot % Lane::COUNT as u64) as u8)
    }

    pub fn of(red: Square, black: Square) -> Option<Lane> {
        Lane(0).with_general(Side::First, red)?.with_general(Side::Second, black)
    }

    pub fn index(self) -> usize {
        self.0.into()
    }

    pub const fn general(self, side: Side) -> Square {
        let place = self.place(side);
        let rank = own_rank(side, (place / PALACE_WIDTH) as i8);
        Square::from_index((rank * Square::FILES + PALACE_LEFT + (place % PALACE_WIDTH) as i8) as usize)
    }

    /// Nothing, if `square` is outside that side's palace.
    pub fn with_general(self, side: Side, square: Square) -> Option<Lane> {
        let (file, rank) = ((square.file() - PALACE_LEFT) as u8, own_rank(side, square.rank()) as u8);
        let others = self.0 - self.place(side) * unit(side);
        (file < PALACE_WIDTH && rank < PALACE_WIDTH)
            .then(|| Lane(others + (rank * PALACE_WIDTH + file) * unit(side)))
    }

    /// With left and right exchanged.
    pub fn mirrored(self) -> Lane {
        let [red, black] = Side::BOTH.map(|side| self.place(side) + 2 - self.place(side) % PALACE_WIDTH * 2);
        Lane(red * PALACE_POINTS + black)
    }

    /// With the colours exchanged.
    pub fn flipped(self) -> Lane {
        Lane(self.place(Side::Second) * PALACE_POINTS + self.place(Side::First))
    }

    const fn place(self, side: Side) -> u8 {
        self.0 / unit(side) % PALACE_POINTS
    }
}

/// How far apart two lanes are that differ by one place of this side's general.
const fn unit(side: Side) -> u8 {
    match side {
        Side::First => PALACE_POINTS,
        Side::Second => 1,
    }
}

/// A rank as `side` counts it, from its own edge.
pub const fn own_rank(side: Side, rank: i8) -> i8 {
    match side {
        Side::First => rank,
        Side::Second => Square::RANKS - 1 - rank,
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Lanes(pub u128);

/// By point: the lanes that have a general there.
static GENERAL_ON: [Lanes; Square::SLOTS] = {
    let mut table = [Lanes::NONE; Square::SLOTS];
    let mut lane = 0;
    while lane < Lane::COUNT as u8 {
        table[Lane(lane).general(Side::First).index()].0 |= 1 << lane;
        table[Lane(lane).general(Side::Second).index()].0 |= 1 << lane;
        lane += 1;
    }
    table
};

/// The lanes in which a side's general is on each edge of its palace.
struct Edges {
    left: u128,
    right: u128,
    back: u128,
    front: u128,
}

const EDGES: [Edges; 2] = [edges(Side::First), edges(Side::Second)];

const fn edges(side: Side) -> Edges {
    let mut edges = Edges { left: 0, right: 0, back: 0, front: 0 };
    let mut lane = 0;
    while lane < Lane::COUNT as u8 {
        let place = Lane(lane).place(side);
        edges.left |= (place.is_multiple_of(PALACE_WIDTH) as u128) << lane;
        edges.right |= ((place % PALACE_WIDTH == 2) as u128) << lane;
        edges.back |= ((place / PALACE_WIDTH == 0) as u128) << lane;
        edges.front |= ((place / PALACE_WIDTH == 2) as u128) << lane;
        lane += 1;
    }
    edges
}

impl Lanes {
    pub const NONE: Lanes = Lanes(0);
    pub const ALL: Lanes = Lanes((1 << Lane::COUNT) - 1);

    pub fn of(lane: Lane) -> Lanes {
        Lanes(1 << lane.0)
    }

    pub fn with_general_on(square: Square) -> Lanes {
        GENERAL_ON[square.index()]
    }

    pub fn exist(self) -> bool {
        self.0 != 0
    }

    pub fn has(self, lane: Lane) -> bool {
        (self & Lanes::of(lane)).exist()
    }

    /// The lanes that are one step of this side's general away from any of these.
    #[inline(always)]
    pub fn stepped(self, side: Side) -> Lanes {
        let (Edges { left, right, back, front }, Lanes(bits)) = (&EDGES[side as usize], self);
        let (across, along) = (unit(side), unit(side) * PALACE_WIDTH);
        Lanes(
            (bits & !left) >> across
                | (bits & !right) << across
                | (bits & !back) >> along
                | (bits & !front) << along,
        )
    }

    /// With left and right exchanged.
    #[inline(always)]
    pub fn mirrored(self) -> Lanes {
        let swap = |bits: u128, side: Side| {
            let (Edges { left, right, .. }, span) = (&EDGES[side as usize], 2 * unit(side));
            bits & !(left | right) | (bits & left) << span | (bits & right) >> span
        };
        Lanes(swap(swap(self.0, Side::First), Side::Second))
    }
}

impl Iterator for Lanes {
    type Item = Lane;

    #[inline(always)]
    fn next(&mut self) -> Option<Lane> {
        let lowest = self.exist().then(|| Lane(self.0.trailing_zeros() as u8))?;
        self.0 &= self.0 - 1;
        Some(lowest)
    }
}

impl BitAnd for Lanes {
    type Output = Lanes;

    fn bitand(self, other: Lanes) -> Lanes {
        Lanes(self.0 & other.0)
    }
}

impl BitOr for Lanes {
    type Output = Lanes;

    fn bitor(self, other: Lanes) -> Lanes {
        Lanes(self.0 | other.0)
    }
}

impl Not for Lanes {
    type Output = Lanes;

    fn not(self) -> Lanes {
        Lanes(self.0 ^ Lanes::ALL.0)
    }
}

impl BitAndAssign for Lanes {
    fn bitand_assign(&mut self, other: Lanes) {
        self.0 &= other.0;
    }
}

impl BitOrAssign for Lanes {
    fn bitor_assign(&mut self, other: Lanes) {
        self.0 |= other.0;
    }
}
