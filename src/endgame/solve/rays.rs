//! The lines along which each piece moves on an empty board, forwards and backwards in time.

use std::sync::LazyLock;

use arrayvec::ArrayVec;

use crate::endgame::index::reach;
use crate::rules::xiangqi::{Kind, Piece, Square, home_half};
use crate::rules::{BySide, Side};

#[derive(Clone, Copy)]
pub enum Time {
    /// Where a piece can go.
    Forwards,
    /// Where it can have come from.
    Backwards,
}

#[derive(Clone)]
pub struct Ray {
    /// A horse's leg or an elephant's eye, which has to be empty.
    pub gate: Option<Square>,
    /// From near to far.
    pub squares: ArrayVec<Square, { Square::RANKS as usize - 1 }>,
}

/// By the point on which the piece stands.
type Rays = Vec<Vec<Ray>>;

pub fn rays(piece: Piece, time: Time) -> &'static [Vec<Ray>] {
    static RAYS: LazyLock<BySide<[[Rays; 2]; Kind::ALL.len()]>> = LazyLock::new(|| {
        BySide::from_fn(|side| {
            Kind::ALL.map(|kind| Piece { side, kind }).map(|piece| [forwards(piece), backwards(piece)])
        })
    });
    &RAYS[piece.side][piece.kind as usize][time as usize]
}

/// A change of file and of rank.
type Step = (i8, i8);
const STRAIGHT: [Step; 4] = [(0, 1), (0, -1), (1, 0), (-1, 0)];
const DIAGONAL: [Step; 4] = [(1, 1), (1, -1), (-1, 1), (-1, -1)];
const HORSE_LEAPS: [Step; 8] = [(1, 2), (1, -2), (-1, 2), (-1, -2), (2, 1), (2, -1), (-2, 1), (-2, -1)];

fn slides(kind: Kind) -> bool {
    matches!(kind, Kind::Chariot | Kind::Cannon)
}

fn steps(Piece { side, kind }: Piece, from: Square) -> Vec<Step> {
    let ahead = (0, if side == Side::First { 1 } else { -1 });
    match kind {
        Kind::Soldier if home_half(side).has(from) => vec![ahead],
        Kind::Soldier => vec![ahead, (1, 0), (-1, 0)],
        Kind::Advisor => DIAGONAL.into(),
        Kind::Elephant => DIAGONAL.map(|(files, ranks)| (2 * files, 2 * ranks)).into(),
        Kind::Horse => HORSE_LEAPS.into(),
        Kind::Cannon | Kind::Chariot | Kind::General => STRAIGHT.into(),
    }
}

fn forwards(piece: Piece) -> Rays {
    let (reach, range) = (reach(piece), if slides(piece.kind) { Square::RANKS - 1 } else { 1 });
    let mut rays = vec![Vec::new(); Square::COUNT];
    for from in reach {
        let ray = |(files, ranks): Step| Ray {
            // Half of a leap, rounded towards its start. Half of a single step is no step.
            gate: from.offset(files / 2, ranks / 2).filter(|&gate| gate != from),
            squares: (1..=range)
                .map_while(|times| from.offset(files * times, ranks * times).filter(|&to| reach.has(to)))
                .collect(),
        };
        rays[from.index()]
            .extend(steps(piece, from).into_iter().map(ray).filter(|ray| !ray.squares.is_empty()));
    }
    rays
}

fn backwards(piece: Piece) -> Rays {
    let forwards = forwards(piece);
    if slides(piece.kind) {
        return forwards;
    }
    let mut rays = vec![Vec::new(); Square::COUNT];
    for from in reach(piece) {
        for Ray { gate, squares } in &forwards[from.index()] {
            rays[squares[0].index()].push(Ray { gate: *gate, squares: ArrayVec::from_iter([from]) });
        }
    }
    rays
}
