//! The ninety points of the board, alone and in sets.

use std::fmt;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXorAssign, Not};

/// A point, numbered along the ranks from `a0` at red's left corner.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Default)]
pub struct Square(u8);

impl Square {
    pub const FILES: i8 = 9;
    pub const RANKS: i8 = 10;
    pub const COUNT: usize = 90;
    /// Tables by square have this length, so that indexing them needs no bounds check.
    pub const SLOTS: usize = 128;

    pub const fn at(file: i8, rank: i8) -> Option<Square> {
        if file >= 0 && file < Square::FILES && rank >= 0 && rank < Square::RANKS {
            Some(Square((rank * Square::FILES + file) as u8))
        } else {
            None
        }
    }

    /// The square whose [`index`](Square::index) is `index`.
    pub const fn from_index(index: usize) -> Square {
        debug_assert!(index < Square::COUNT);
        Square(index as u8)
    }

    /// Reads a name in lower case, such as `h2`.
    pub fn parse(name: &str) -> Option<Square> {
        match *name.as_bytes() {
            [file @ b'a'..=b'i', rank @ b'0'..=b'9'] => Square::at((file - b'a') as i8, (rank - b'0') as i8),
            _ => None,
        }
    }

    pub const fn index(self) -> usize {
        self.0 as usize % Square::SLOTS
    }

    pub const fn file(self) -> i8 {
        (self.0 % Square::FILES as u8) as i8
    }

    pub const fn rank(self) -> i8 {
        (self.0 / Square::FILES as u8) as i8
    }

    pub const fn offset(self, files: i8, ranks: i8) -> Option<Square> {
        Square::at(self.file() + files, self.rank() + ranks)
    }

    #[inline]
    pub fn name(self) -> [char; 2] {
        [(b'a' + self.file() as u8).into(), (b'0' + self.rank() as u8).into()]
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let [file, rank] = self.name();
        write!(f, "{file}{rank}")
    }
}

impl fmt::Debug for Square {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// A set of points, one bit each. It iterates from `a0` upwards.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Default)]
pub struct Points(pub(super) u128);

impl Points {
    pub const NONE: Points = Points(0);
    pub const ALL: Points = Points((1 << Square::COUNT) - 1);

    pub const fn of(square: Square) -> Points {
        Points(1 << square.index())
    }

    pub const fn exist(self) -> bool {
        self.0 != 0
    }

    pub const fn several(self) -> bool {
        self.0 & self.0.wrapping_sub(1) != 0
    }

    pub const fn has(self, square: Square) -> bool {
        self.0 & Points::of(square).0 != 0
    }

    /// The set folded into half the bits, for hashing.
    pub const fn digest(self) -> u64 {
        self.0 as u64 ^ ((self.0 >> 64) as u64).wrapping_mul(0xbf58_476d_1ce4_e5b9)
    }

    pub const fn size(self) -> u32 {
        self.0.count_ones()
    }
}

impl Iterator for Points {
    type Item = Square;

    #[inline(always)]
    fn next(&mut self) -> Option<Square> {
        let lowest = self.exist().then(|| Square(self.0.trailing_zeros() as u8))?;
        self.0 &= self.0 - 1;
        Some(lowest)
    }
}

impl BitAnd for Points {
    type Output = Points;

    fn bitand(self, other: Points) -> Points {
        Points(self.0 & other.0)
    }
}

impl BitOr for Points {
    type Output = Points;

    fn bitor(self, other: Points) -> Points {
        Points(self.0 | other.0)
    }
}

impl Not for Points {
    type Output = Points;

    fn not(self) -> Points {
        Points(self.0 ^ Points::ALL.0)
    }
}

impl BitAndAssign for Points {
    fn bitand_assign(&mut self, other: Points) {
        self.0 &= other.0;
    }
}

impl BitOrAssign for Points {
    fn bitor_assign(&mut self, other: Points) {
        self.0 |= other.0;
    }
}

impl BitXorAssign for Points {
    fn bitxor_assign(&mut self, other: Points) {
        self.0 ^= other.0;
    }
}
