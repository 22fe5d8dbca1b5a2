//! The pawns: their structure, those that are passed, and those around the king.

use cozy_chess::{File, Rank, Square, get_pawn_attacks};

use super::*;
use crate::ai::chess::squares::{beside, count, distance, forward, in_front, pawn_attacks, rank};

const QUEEN_SIDE: BitBoard = BitBoard(0x0f0f_0f0f_0f0f_0f0f);
const CENTRE_FILES: BitBoard = BitBoard(0x3c3c_3c3c_3c3c_3c3c);

#[inline(always)]
fn both(inner: &cozy_chess::Board, us: Color) -> (BitBoard, BitBoard) {
    (inner.colored_pieces(us, Piece::Pawn), inner.colored_pieces(!us, Piece::Pawn))
}

#[inline(always)]
pub fn structure(inner: &cozy_chess::Board, us: Color, sink: &mut impl InputSink) {
    let (own, theirs) = both(inner, us);
    let (ahead, behind, opposed) = (in_front(own, us), in_front(own, !us), in_front(theirs, !us));
    let isolated = own & !beside(own | ahead | behind);
    let backward = own & !isolated & !beside(own | ahead) & forward(pawn_attacks(inner, !us) | theirs, !us);
    for (term, pawns) in [(ISOLATED, isolated), (BACKWARD, backward)] {
        sink.count(term, count(pawns & opposed));
        sink.count(term + 1, count(pawns & !opposed));
    }
    sink.count(DOUBLED, count(own & behind));
    sink.count(RAMMED, count(forward(own, us) & theirs));
    let home =
        !in_front(Rank::Fourth.relative_to(us).bitboard(), us) & !Rank::First.relative_to(us).bitboard();
    sink.count(ROOM, count(behind & home & CENTRE_FILES & !pawn_attacks(inner, !us)));
    let wings = [QUEEN_SIDE, !QUEEN_SIDE].map(|wing| !own.is_disjoint(wing));
    sink.count(BOTH_WINGS, (wings == [true; 2]).into());
    for pawn in own & pawn_attacks(inner, us) {
        sink.note(SUPPORTED + rank(pawn, us));
    }
    for pawn in own & beside(own) {
        sink.note(PHALANX + rank(pawn, us));
    }
    for pawn in own & !opposed & !behind & beside(opposed) {
        let helpers = own & beside(pawn.bitboard() | in_front(pawn.bitboard(), !us));
        let guards = theirs & beside(in_front(pawn.bitboard(), us));
        let is_attacked = !theirs.is_disjoint(get_pawn_attacks(pawn, us));
        sink.count(
            CANDIDATE + rank(pawn, us),
            (helpers.len() + u32::from(is_attacked) >= guards.len()).into(),
        );
    }
}

#[inline(always)]
pub fn passers(
    inner: &cozy_chess::Board,
    us: Color,
    control: &Control,
    enemy: &Control,
    sink: &mut impl InputSink,
) {
    let (own, theirs) = both(inner, us);
    let (opposed, hindered) = (in_front(theirs, !us), inner.occupied() | enemy.all);
    let has_officer = inner.colors(!us).len() > theirs.len() + 1;
    for pawn in own & !opposed & !beside(opposed) & !in_front(own, !us) {
        let (rank, way) = (rank(pawn, us), in_front(pawn.bitboard(), us));
        let Some(stop) = forward(pawn.bitboard(), us).next_square() else { continue };
        sink.note(PASSED + rank * 4 + (pawn.file() as usize).min(pawn.file().flip() as usize));
        sink.count(ESCORTED_PASSED + rank, control.all.has(stop).into());
        sink.count(UNBLOCKED_PASSED + rank, (!inner.occupied().has(stop)).into());
        sink.count(FREE_PASSED + rank, (!hindered.has(stop)).into());
        sink.count(RUNNING_PASSED + rank, hindered.is_disjoint(way).into());
        let urgency = rank.saturating_sub(2) as i32;
        sink.count(PASSER_TO_OWN_KING + distance(stop, inner.king(us)), urgency);
        sink.count(PASSER_TO_ENEMY_KING + distance(stop, inner.king(!us)), urgency);
        let rooks = in_front(pawn.bitboard(), !us) & inner.pieces(Piece::Rook);
        sink.count(ROOK_BEHIND_PASSER, (!rooks.is_disjoint(inner.colors(us))).into());
        sink.count(ROOK_BEHIND_PASSER + 1, (!rooks.is_disjoint(inner.colors(!us))).into());
        if !has_officer {
            let goal = Square::new(pawn.file(), Rank::Eighth.relative_to(us));
            let steps = (way.len() as usize).min(5) + usize::from(inner.side_to_move() != us);
            sink.count(UNSTOPPABLE, (distance(inner.king(!us), goal) > steps).into());
        }
    }
}

#[inline(always)]
pub fn around_king(inner: &cozy_chess::Board, us: Color, sink: &mut impl InputSink) {
    let ((own, theirs), king) = (both(inner, us), inner.king(us));
    let to_edge = if king.file() < File::E { -1 } else { 1 };
    for (place, files) in [0, to_edge, -to_edge].into_iter().enumerate() {
        let Some(foot) = king.try_offset(files, 0) else { continue };
        let way = in_front(foot.bitboard(), us);
        for (term, pawns) in [(SHELTER, own), (STORM, theirs)] {
            let from_our_side = if us == Color::White { pawns & way } else { (pawns & way).flip_ranks() };
            let gap = from_our_side.next_square().map_or(0, |pawn| pawn.rank() as usize - rank(king, us));
            sink.note(term + place * 5 + gap.min(4));
        }
    }
    let targets = theirs & !pawn_attacks(inner, !us);
    let (mut near, mut steps) = (king.bitboard(), [0; 2]);
    for _ in 0..5 {
        let wide = near | beside(near);
        near = wide | forward(wide, us) | forward(wide, !us);
        steps = [
            steps[0] + usize::from(near.is_disjoint(own)),
            steps[1] + usize::from(near.is_disjoint(targets)),
        ];
    }
    sink.note(KING_TO_PAWNS + steps[0]);
    sink.note(KING_TO_PAWNS + 6 + steps[1]);
}
