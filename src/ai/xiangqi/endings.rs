//! Endings in which a lead in material is known to win little or nothing (例和).

use crate::ai::network::FULL_SCALE;
use crate::rules::Side;
use crate::rules::xiangqi::{Board, Kind, Square};

const BOOK_DRAW: i32 = FULL_SCALE / 8;
const HARD_TO_WIN: i32 = FULL_SCALE / 2;

/// A lead fades by one part in this many with each ply without a capture, so that the leader makes progress.
const FADE: i32 = 280;

#[derive(Clone, Copy)]
struct Army {
    chariots: u32,
    horses: u32,
    cannons: u32,
    /// Without those on the last rank, which can hardly help to mate.
    soldiers: u32,
    advisors: u32,
    /// Advisors and elephants.
    guards: u32,
}

impl Army {
    #[inline(always)]
    fn of(board: &Board, side: Side) -> Army {
        let count = |kind| board.pieces(side, kind).size();
        let last_rank = if side == Side::First { Square::RANKS - 1 } else { 0 };
        Army {
            chariots: count(Kind::Chariot),
            horses: count(Kind::Horse),
            cannons: count(Kind::Cannon),
            soldiers: board.pieces(side, Kind::Soldier).filter(|soldier| soldier.rank() != last_rank).count()
                as u32,
            advisors: count(Kind::Advisor),
            guards: count(Kind::Advisor) + count(Kind::Elephant),
        }
    }
}

#[inline(always)]
pub fn scale(board: &Board, leader: Side) -> i32 {
    let officers = board.side(leader) & board.attacking_pieces() & !board.kind(Kind::Soldier);
    let by_material = if officers.size() > 2 {
        FULL_SCALE
    } else {
        by_material(Army::of(board, leader), Army::of(board, !leader))
    };
    by_material * (FADE - i32::from(board.quiet_plies()).min(FADE)) / FADE
}

fn by_material(leader: Army, defender: Army) -> i32 {
    let minors = defender.horses + defender.cannons;
    // In guards: a horse or cannon defends like two, and a chariot like four.
    let defence = defender.guards + 2 * minors + 4 * defender.chariots;
    let Army { chariots, horses, cannons, soldiers, advisors, guards } = leader;
    // The defence that holds a draw against each army, and how sure that draw is.
    let (enough, scale) = match (chariots, horses, cannons, soldiers) {
        (0, 0, 0, 0) => return 0,
        (0, 0, 1, 0) if guards == 0 => (0, BOOK_DRAW),
        (0, 0, 1, 0) if advisors == 0 => (1, BOOK_DRAW),
        (0, 0, 1, 0) if defender.guards == defender.advisors && defence <= 2 => return FULL_SCALE,
        (0, 0, 0, 1) | (0, 0, 1, 0) => (1, BOOK_DRAW),
        (0, 1, 0, 0) => (if defender.advisors == 1 { 2 } else { 1 }, BOOK_DRAW),
        (0, 0, 0, 2) => (3, BOOK_DRAW),
        (1, 0, 0, 0) | (0, 1, 0, 1) | (0, 0, 1, 1) => (4, BOOK_DRAW * 2),
        (0, 0, 0, 3) | (0, _, _, 0) => (6, BOOK_DRAW * 2),
        (1, 0, 0, 1) => (6, BOOK_DRAW * 2),
        (1, 1, 0, 0) | (1, 0, 1, 0) | (2, 0, 0, 0) if defender.chariots > 0 => (8, HARD_TO_WIN),
        (0, 1, 0, 2) | (0, 0, 1, 2) => (6, HARD_TO_WIN),
        _ => return FULL_SCALE,
    };
    if defence >= enough { scale } else { FULL_SCALE }
}
