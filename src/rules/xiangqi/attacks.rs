//! Where each piece reaches, looked up by the occupancy of its rank and file.
//!
//! The tables are small and are built at compile time, and they need no special instructions.

use super::piece::forward;
use super::{Kind, Piece, Points, Square};
use crate::rules::Side;

/// Loops over `0..$end` where `for` is not allowed: in constants.
macro_rules! count_up {
    ($index:ident < $end:expr, $body:block) => {
        let mut $index = 0;
        while $index < $end {
            $body
            $index += 1;
        }
    };
}

/// Ranks and files are stored with empty spares, so that the neighbours of an edge need no test.
const LINE_SLOTS: usize = 16;
const LINE_PATTERNS: usize = 1 << Square::RANKS;
const RANK_BITS: u16 = (1 << Square::FILES) - 1;

/// Which points hold a piece, by rank and by file. It is cheap to copy and change, which lets a move be
/// tested without being made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Default)]
pub struct Occupancy {
    ranks: [u16; LINE_SLOTS],
    files: [u16; LINE_SLOTS],
}

/// What a chariot and a cannon see from one point.
#[derive(Clone, Copy)]
pub struct Sight {
    /// Every point up to and including the first piece in each direction.
    pub direct: Points,
    /// The second piece in each direction.
    pub over_screen: Points,
}

impl Occupancy {
    pub fn fill(&mut self, square: Square) {
        self.ranks[slot(square.rank())] |= 1 << square.file();
        self.files[slot(square.file())] |= 1 << square.rank();
    }

    pub fn vacate(&mut self, square: Square) {
        self.ranks[slot(square.rank())] &= !(1 << square.file());
        self.files[slot(square.file())] &= !(1 << square.rank());
    }

    #[inline(always)]
    pub fn sight(&self, from: Square) -> Sight {
        Sight { direct: self.view(from, 0), over_screen: self.view(from, 1) }
    }

    /// One of the [`Views`] from a square, along its rank and its file.
    #[inline(always)]
    fn view(&self, from: Square, which: usize) -> Points {
        let (file, rank) = (from.file(), from.rank());
        let across = SIGHTS[slot(file)][self.ranks[slot(rank)] as usize % LINE_PATTERNS][which];
        let along = SIGHTS[slot(rank)][self.files[slot(file)] as usize % LINE_PATTERNS][which];
        let on_rank = u128::from(across & RANK_BITS) << (rank * Square::FILES);
        Points(on_rank | FILE_A[along as usize % LINE_PATTERNS] << slot(file))
    }

    /// The points on which `piece` could capture from `from`.
    #[inline(always)]
    pub fn attacks(&self, piece: Piece, from: Square) -> Points {
        match piece.kind {
            Kind::Soldier => SOLDIER[piece.side as usize][from.index()],
            Kind::Advisor => DIAGONAL_STEPS[from.index()] & palace(piece.side),
            Kind::Elephant => ELEPHANT[from.index()][self.corners(from)] & home_half(piece.side),
            Kind::Horse => HORSE[from.index()][self.neighbours(from)],
            Kind::Cannon => self.sight(from).over_screen,
            Kind::Chariot => self.sight(from).direct,
            Kind::General => STRAIGHT_STEPS[from.index()] & palace(piece.side),
        }
    }

    /// Where an advisor or an elephant could go if neither palace nor river held it back, as in jieqi.
    pub fn roaming(&self, kind: Kind, from: Square) -> Points {
        if kind == Kind::Advisor {
            DIAGONAL_STEPS[from.index()]
        } else {
            ELEPHANT[from.index()][self.corners(from)]
        }
    }

    /// The points from which a horse would attack `target`.
    #[inline(always)]
    pub fn horse_posts(&self, target: Square) -> Points {
        HORSE_POSTS[target.index()][self.corners(target)]
    }

    /// Which of [`STRAIGHT`] are occupied around `square`, one bit each.
    fn neighbours(&self, square: Square) -> usize {
        flanks(self.ranks[slot(square.rank())], square.file())
            | flanks(self.files[slot(square.file())], square.rank()) << 1
    }

    /// Which of [`DIAGONAL`] are occupied around `square`, one bit each.
    fn corners(&self, square: Square) -> usize {
        flanks(self.ranks[slot(square.rank() - 1)], square.file())
            | flanks(self.ranks[slot(square.rank() + 1)], square.file()) << 1
    }
}

const fn slot(line: i8) -> usize {
    line as usize % LINE_SLOTS
}

/// The occupancy on either side of `place` in a line, as bits 0 and 2.
fn flanks(line: u16, place: i8) -> usize {
    (usize::from(line) << 1 >> place) & 0b101
}

pub const fn palace(side: Side) -> Points {
    const RED: u128 = 0b111 << 3 | 0b111 << 12 | 0b111 << 21;
    Points(RED << (side as u32 * 63))
}

pub const fn home_half(side: Side) -> Points {
    const HALF: u32 = Square::COUNT as u32 / 2;
    Points(((1 << HALF) - 1) << (side as u32 * HALF))
}

pub fn file_of(square: Square) -> Points {
    Points(FILE_A[LINE_PATTERNS - 1] << square.file())
}

/// The other points of a square's rank and file.
pub fn lines(square: Square) -> Points {
    LINES[square.index()]
}

/// The points of a square's lines, and those up to two steps from it in both directions. Only a move from or to one of
/// them changes what attacks the square.
pub fn surroundings(square: Square) -> Points {
    SURROUNDINGS[square.index()]
}

/// The points strictly between two squares that share a rank or a file.
pub fn between(a: Square, b: Square) -> Points {
    lines(a) & lines(b) & Points(u128::MAX << a.index() ^ u128::MAX << b.index())
}

/// The points from which a soldier of `side` attacks `target`.
pub fn soldier_posts(side: Side, target: Square) -> Points {
    SOLDIER_POSTS[side as usize][target.index()]
}

/// The points a horse's move away, whatever blocks the legs.
pub fn horse_leaps(square: Square) -> Points {
    HORSE[square.index()][0]
}

/// The point that blocks a horse on `from` from leaping to `to`.
pub fn horse_leg(from: Square, to: Square) -> Points {
    STRAIGHT_STEPS[from.index()] & DIAGONAL_STEPS[to.index()]
}

/// The point that blocks an elephant on `from` from reaching `to`.
pub fn elephant_eye(from: Square, to: Square) -> Points {
    DIAGONAL_STEPS[from.index()] & DIAGONAL_STEPS[to.index()]
}

/// Steps as (files, ranks), in the order of the bits of `neighbours` and `corners`.
type Steps = [(i8, i8); 4];
const STRAIGHT: Steps = [(-1, 0), (0, -1), (1, 0), (0, 1)];
const DIAGONAL: Steps = [(-1, -1), (-1, 1), (1, -1), (1, 1)];

type BySquare<T> = [T; Square::SLOTS];

static STRAIGHT_STEPS: BySquare<Points> = step_table(STRAIGHT);
static DIAGONAL_STEPS: BySquare<Points> = step_table(DIAGONAL);
static HORSE: BySquare<[Points; 16]> =
    leap_table([[(-2, -1), (-2, 1)], [(-1, -2), (1, -2)], [(2, -1), (2, 1)], [(-1, 2), (1, 2)]]);
static HORSE_POSTS: BySquare<[Points; 16]> =
    leap_table([[(-2, -1), (-1, -2)], [(-2, 1), (-1, 2)], [(2, -1), (1, -2)], [(2, 1), (1, 2)]]);
static ELEPHANT: BySquare<[Points; 16]> =
    leap_table([[(-2, -2); 2], [(-2, 2); 2], [(2, -2); 2], [(2, 2); 2]]);
static SOLDIER: [BySquare<Points>; 2] = [soldier_table(Side::First, 1), soldier_table(Side::Second, 1)];
static SOLDIER_POSTS: [BySquare<Points>; 2] =
    [soldier_table(Side::First, -1), soldier_table(Side::Second, -1)];

static LINES: BySquare<Points> = {
    let mut table = [Points::NONE; Square::SLOTS];
    count_up!(index < Square::COUNT, {
        let square = Square::from_index(index);
        let rank = (RANK_BITS as u128) << (square.rank() * Square::FILES);
        table[index] = Points(rank ^ FILE_A[LINE_PATTERNS - 1] << square.file());
    });
    table
};

static SURROUNDINGS: BySquare<Points> = {
    let mut table = LINES;
    count_up!(index < Square::COUNT, {
        count_up!(place < 25, {
            if let Some(near) = Square::from_index(index).offset(place % 5 - 2, place / 5 - 2) {
                table[index].0 |= Points::of(near).0;
            }
        });
    });
    table
};

/// A pattern of ranks, laid on the first file.
static FILE_A: [u128; LINE_PATTERNS] = {
    let mut table = [0; LINE_PATTERNS];
    count_up!(pattern < LINE_PATTERNS, {
        count_up!(rank < Square::RANKS, {
            table[pattern] |= (pattern as u128 >> rank & 1) << (rank * Square::FILES);
        });
    });
    table
};

/// As patterns of one line: the two halves of a [`Sight`].
type Views = [u16; 2];

/// By place in a line and the line's occupancy.
static SIGHTS: [[Views; LINE_PATTERNS]; LINE_SLOTS] = {
    let mut table = [[[0; 2]; LINE_PATTERNS]; LINE_SLOTS];
    count_up!(place < Square::RANKS, {
        count_up!(pattern < LINE_PATTERNS, {
            let (down, up) = (look(pattern, place, -1), look(pattern, place, 1));
            table[place as usize][pattern] = [down[0] | up[0], (down[1] | up[1]) & pattern as u16];
        });
    });
    table
};

/// The points up to the first piece in one direction, and those from there up to the second.
const fn look(pattern: usize, from: i8, step: i8) -> [u16; 2] {
    let mut seen = [0; 2];
    let mut screens = 0;
    let mut place = from + step;
    while place >= 0 && place < Square::RANKS && screens < 2 {
        seen[screens] |= 1 << place;
        screens += pattern >> place & 1;
        place += step;
    }
    seen
}

const fn reach(index: usize, (files, ranks): (i8, i8)) -> u128 {
    match Square::from_index(index).offset(files, ranks) {
        Some(square) => Points::of(square).0,
        None => 0,
    }
}

const fn step_table(steps: Steps) -> BySquare<Points> {
    let mut table = [Points::NONE; Square::SLOTS];
    count_up!(index < Square::COUNT, {
        count_up!(step < steps.len(), {
            table[index].0 |= reach(index, steps[step]);
        });
    });
    table
}

/// By square and blocked neighbours: the leaps that stay open. Each neighbour blocks one pair of `leaps`.
const fn leap_table(leaps: [[(i8, i8); 2]; 4]) -> BySquare<[Points; 16]> {
    let mut table = [[Points::NONE; 16]; Square::SLOTS];
    count_up!(index < Square::COUNT, {
        count_up!(blocked < 16, {
            count_up!(way < leaps.len(), {
                if blocked >> way & 1 == 0 {
                    table[index][blocked].0 |= reach(index, leaps[way][0]) | reach(index, leaps[way][1]);
                }
            });
        });
    });
    table
}

/// A soldier's steps, or with a `direction` of -1 the steps that lead to a square.
const fn soldier_table(side: Side, direction: i8) -> BySquare<Points> {
    let mut table = [Points::NONE; Square::SLOTS];
    count_up!(index < Square::COUNT, {
        let sideways = (reach(index, (-1, 0)) | reach(index, (1, 0))) & !home_half(side).0;
        table[index] = Points(reach(index, (0, forward(side) * direction)) | sideways);
    });
    table
}
