//! The placements of one side's like pieces, numbered without regard to which of them stands where.
//!
//! Of a placement and its mirror image, one is numbered before the [`Census::folded`] mark and the other after it.

use std::sync::OnceLock;

use arrayvec::ArrayVec;

use super::lanes::own_rank;
use crate::rules::xiangqi::{Kind, Piece, Points, Square, home_half, palace};

const MOST_ALIKE: usize = 5;
const CENTRE_FILE: i8 = Square::FILES / 2;

/// In ascending order.
pub type Squares = ArrayVec<Square, MOST_ALIKE>;

/// The number of something, and that of its mirror image.
#[derive(Clone, Copy, Default)]
pub struct Twins {
    pub own: u32,
    pub mirror: u32,
}

pub struct Placement {
    pub squares: Squares,
    pub numbers: Twins,
}

pub struct Group {
    pub piece: Piece,
    reach: Points,
    /// For each point within reach, how many come before it.
    places: [u8; Square::SLOTS],
    /// By number.
    placements: Vec<Placement>,
    /// By rank in the combinatorial number system.
    numbers: Vec<Twins>,
}

impl Group {
    pub fn of(piece: Piece, count: usize) -> &'static Group {
        static GROUPS: [[[OnceLock<Group>; MOST_ALIKE]; Kind::ALL.len()]; 2] =
            [const { [const { [const { OnceLock::new() }; _] }; _] }; _];
        GROUPS[piece.side as usize][piece.kind as usize][count - 1].get_or_init(|| Group::new(piece, count))
    }

    fn new(piece: Piece, count: usize) -> Group {
        let reach = reach(piece);
        let mut places = [0; Square::SLOTS];
        reach.zip(0..).for_each(|(square, place)| places[square.index()] = place);
        let mut group = Group { piece, reach, places, placements: Vec::new(), numbers: Vec::new() };

        let ranked = combinations(reach, count);
        let mirror_ranks = Vec::from_iter(
            ranked.iter().map(|squares| group.rank(gather(squares.iter().copied().map(mirrored)))),
        );
        let (mut order, rest): (Vec<_>, Vec<_>) =
            (0..ranked.len()).partition(|&rank| rank <= mirror_ranks[rank]);
        order.extend(rest);
        let mut numbers = vec![0; ranked.len()];
        order.iter().zip(0..).for_each(|(&rank, number)| numbers[rank] = number);

        let twins = |rank: usize| Twins { own: numbers[rank], mirror: numbers[mirror_ranks[rank]] };
        group.numbers = (0..ranked.len()).map(twins).collect();
        group.placements = order
            .into_iter()
            .map(|rank| Placement { squares: ranked[rank].clone(), numbers: twins(rank) })
            .collect();
        group
    }

    pub fn placement(&self, number: u32) -> &Placement {
        &self.placements[number as usize]
    }

    /// Nothing, if one of the points is out of the piece's reach.
    pub fn numbers(&self, points: Points) -> Option<Twins> {
        ((points & self.reach) == points).then(|| self.numbers[self.rank(points)])
    }

    /// The numbers of `placement` after its piece on `from` has gone to the empty point `to`.
    #[inline(always)]
    pub fn numbers_after(&self, placement: &Placement, from: Square, to: Square) -> Twins {
        let rank = match *placement.squares {
            [_] => self.choose(to, 1),
            [first, second] => {
                let other = if first == from { second } else { first };
                self.choose(other.min(to), 1) + self.choose(other.max(to), 2)
            }
            _ => self.rank(gather(placement.squares.iter().copied()) & !Points::of(from) | Points::of(to)),
        };
        self.numbers[rank]
    }

    fn rank(&self, points: Points) -> usize {
        points.zip(1..).map(|(square, count)| self.choose(square, count)).sum()
    }

    /// The ways to put `count` pieces on the points before `square`.
    #[inline(always)]
    fn choose(&self, square: Square, count: usize) -> usize {
        CHOOSE[usize::from(self.places[square.index()])][count] as usize
    }
}

/// How many placements a group has, which is known without listing them.
#[derive(Clone, Copy)]
pub struct Census {
    pub all: u32,
    /// With mirror images counted once.
    pub folded: u32,
}

impl Census {
    pub fn of(piece: Piece, count: usize) -> Census {
        let points = reach(piece).count();
        let central = reach(piece).filter(|square| square.file() == CENTRE_FILE).count();
        let with_pairs =
            |pairs: usize| CHOOSE[(points - central) / 2][pairs] * CHOOSE[central][count - 2 * pairs];
        let symmetric: u32 = (0..=count / 2).map(with_pairs).sum();
        Census { all: CHOOSE[points][count], folded: (CHOOSE[points][count] + symmetric) / 2 }
    }
}

/// Pascal's triangle.
static CHOOSE: [[u32; MOST_ALIKE + 1]; Square::COUNT + 1] = {
    let mut table = [[0; MOST_ALIKE + 1]; Square::COUNT + 1];
    let mut points = 0;
    while points <= Square::COUNT {
        table[points][0] = 1;
        let mut count = 1;
        while points > 0 && count <= MOST_ALIKE {
            table[points][count] = table[points - 1][count - 1] + table[points - 1][count];
            count += 1;
        }
        points += 1;
    }
    table
};

/// Every choice of `count` of the points, in the order of their ranks.
fn combinations(points: Points, count: usize) -> Vec<Squares> {
    if count == 0 {
        return vec![Squares::new()];
    }
    let smaller = combinations(points, count - 1);
    let ending_on = |last: Square| {
        let below = smaller.iter().take_while(move |squares| squares.iter().all(|&square| square < last));
        below.map(move |squares| squares.iter().copied().chain([last]).collect())
    };
    points.flat_map(ending_on).collect()
}

/// The points on which a piece can ever stand.
pub fn reach(Piece { side, kind }: Piece) -> Points {
    let can_stand = |&square: &Square| {
        let (file, rank) = (square.file(), own_rank(side, square.rank()));
        match kind {
            Kind::General => palace(side).has(square),
            Kind::Advisor => palace(side).has(square) && (file + rank) % 2 == 1,
            Kind::Elephant => home_half(side).has(square) && rank % 2 == 0 && (file + rank) % 4 == 2,
            Kind::Soldier => !home_half(side).has(square) || rank >= 3 && file % 2 == 0,
            Kind::Horse | Kind::Cannon | Kind::Chariot => true,
        }
    };
    gather(Points::ALL.filter(can_stand))
}

pub fn gather(squares: impl Iterator<Item = Square>) -> Points {
    squares.fold(Points::NONE, |points, square| points | Points::of(square))
}

fn mirrored(square: Square) -> Square {
    square.offset(2 * (CENTRE_FILE - square.file()), 0).unwrap_or(square)
}
