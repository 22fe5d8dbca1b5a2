//! The pawns: their structure, those that are passed, and those around the king.

use cozy_chess::{Color, File, Rank, Square, get_pawn_attacks};

use super::*;
use crate::ai::chess::squares::{beside, count, distance, forward, in_front, pawn_attacks, rank};

#[inline(always)]
fn both(inner: &cozy_chess::Board, us: Color) -> (BitBoard, BitBoard) {
    (inner.colored_pieces(us, Piece::Pawn), inner.colored_pieces(!us, Piece::Pawn))
}

#[inline(always)]
pub fn structure(inner: &cozy_chess::Board, side: Side, tally: &mut impl Tally) {
    let us = color(side);
    let (own, theirs) = both(inner, us);
    let (ahead, behind, opposed) = (in_front(own, us), in_front(own, !us), in_front(theirs, !us));
    let isolated = own & !beside(own | ahead | behind);
    let backward = own & !isolated & !beside(own | ahead) & forward(pawn_attacks(inner, !us) | theirs, !us);
    for (term, pawns) in [(ISOLATED, isolated), (BACKWARD, backward)] {
        tally.count(side, term, count(pawns & opposed));
        tally.count(side, term + 1, count(pawns & !opposed));
    }
    tally.count(side, DOUBLED, count(own & behind));
    for pawn in own & pawn_attacks(inner, us) {
        tally.note(side, SUPPORTED + rank(pawn, us));
    }
    for pawn in own & beside(own) {
        tally.note(side, PHALANX + rank(pawn, us));
    }
    for pawn in own & !opposed & !behind & beside(opposed) {
        let helpers = own & beside(pawn.bitboard() | in_front(pawn.bitboard(), !us));
        let guards = theirs & beside(in_front(pawn.bitboard(), us));
        let is_attacked = !theirs.is_disjoint(get_pawn_attacks(pawn, us));
        tally.count(
            side,
            CANDIDATE + rank(pawn, us),
            (helpers.len() + u32::from(is_attacked) >= guards.len()).into(),
        );
    }
}

#[inline(always)]
pub fn passers(inner: &cozy_chess::Board, side: Side, enemy: &Control, tally: &mut impl Tally) {
    let us = color(side);
    let (own, theirs) = both(inner, us);
    let (opposed, hindered) = (in_front(theirs, !us), inner.occupied() | enemy.all);
    let has_officer = inner.colors(!us).len() > theirs.len() + 1;
    for pawn in own & !opposed & !beside(opposed) & !in_front(own, !us) {
        let (rank, way) = (rank(pawn, us), in_front(pawn.bitboard(), us));
        let Some(stop) = forward(pawn.bitboard(), us).next_square() else { continue };
        tally.note(side, PASSED + rank);
        tally.count(side, UNBLOCKED_PASSED + rank, (!inner.occupied().has(stop)).into());
        tally.count(side, FREE_PASSED + rank, (!hindered.has(stop)).into());
        tally.count(side, RUNNING_PASSED + rank, hindered.is_disjoint(way).into());
        let urgency = rank.saturating_sub(2) as i32;
        tally.count(side, PASSER_TO_OWN_KING + distance(stop, inner.king(us)), urgency);
        tally.count(side, PASSER_TO_ENEMY_KING + distance(stop, inner.king(!us)), urgency);
        if !has_officer {
            let goal = Square::new(pawn.file(), Rank::Eighth.relative_to(us));
            let steps = (way.len() as usize).min(5) + usize::from(inner.side_to_move() != us);
            tally.count(side, UNSTOPPABLE, (distance(inner.king(!us), goal) > steps).into());
        }
    }
}

#[inline(always)]
pub fn around_king(inner: &cozy_chess::Board, side: Side, tally: &mut impl Tally) {
    let us = color(side);
    let ((own, theirs), king) = (both(inner, us), inner.king(us));
    let to_edge = if king.file() < File::E { -1 } else { 1 };
    for (place, files) in [0, to_edge, -to_edge].into_iter().enumerate() {
        let Some(foot) = king.try_offset(files, 0) else { continue };
        let way = in_front(foot.bitboard(), us);
        for (term, pawns) in [(SHELTER, own), (STORM, theirs)] {
            let from_our_side = if us == Color::White { pawns & way } else { (pawns & way).flip_ranks() };
            let gap = from_our_side.next_square().map_or(0, |pawn| pawn.rank() as usize - rank(king, us));
            tally.note(side, term + place * 5 + gap.min(4));
        }
    }
    let (mut near, mut steps) = (king.bitboard(), 0);
    while steps < 6 && near.is_disjoint(own | theirs) {
        let wide = near | beside(near);
        (near, steps) = (wide | forward(wide, us) | forward(wide, !us), steps + 1);
    }
    tally.count(side, KING_TO_PAWNS, steps);
}
