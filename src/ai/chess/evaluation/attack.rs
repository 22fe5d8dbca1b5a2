//! What a side threatens: the enemy's pieces, and its king.

use cozy_chess::Rank;

use super::*;
use crate::ai::chess::squares::{beside, count, forward, in_front};
use crate::rules::chess::attacks;

const GREATEST_DANGER: usize = 23;

#[inline(always)]
pub fn on_pieces(
    inner: &cozy_chess::Board,
    side: Side,
    own: &Control,
    enemy: &Control,
    tally: &mut impl Tally,
) {
    let us = color(side);
    let (victims, guarded) =
        (inner.colors(!us) & !inner.pieces(Piece::King), enemy.by_piece[Piece::Pawn as usize]);
    let defended = guarded | enemy.twice | enemy.all & !own.twice;
    for attacker in 0..Piece::Queen as usize {
        for target in own.by_piece[attacker] & victims {
            let victim = inner.piece_on(target).map_or(0, |victim| victim as usize);
            tally.note(side, THREAT + (usize::from(defended.has(target)) * 4 + attacker) * 5 + victim);
        }
    }
    let loose = victims & !enemy.all;
    tally.count(side, HANGING + usize::from(inner.side_to_move() == us), count(loose & own.all));
    tally.count(side, KING_THREAT, count(loose & own.by_piece[Piece::King as usize]));

    let safe = !guarded & (own.all | !enemy.all);
    let single = forward(inner.colored_pieces(us, Piece::Pawn), us) & !inner.occupied();
    let steps = single | forward(single & Rank::Third.relative_to(us).bitboard(), us) & !inner.occupied();
    tally.count(
        side,
        PUSH_THREAT,
        count(forward(beside(steps & safe), us) & victims & !inner.pieces(Piece::Pawn)),
    );
    if let Some(queen) = inner.colored_pieces(!us, Piece::Queen).next_square() {
        let posts = !inner.colors(us) & !guarded & !enemy.twice;
        for (hunter, piece) in [Piece::Knight, Piece::Bishop, Piece::Rook].into_iter().enumerate() {
            let posts = if piece == Piece::Knight { posts } else { posts & own.twice };
            let reach = attacks(piece, us, queen, inner.occupied()) & own.by_piece[piece as usize];
            tally.count(side, QUEEN_HUNT + hunter, count(reach & posts));
        }
    }
    tally.count(side, CONTESTED, count(own.all & enemy.all & !guarded & (own.twice | !enemy.twice)));
    tally.count(side, SPACE, count(own.all & !enemy.all));
}

#[inline(always)]
pub fn on_king(
    inner: &cozy_chess::Board,
    side: Side,
    own: &Control,
    enemy: &Control,
    tally: &mut impl Tally,
) {
    let us = color(side);
    let (king, has_queen) = (inner.king(!us), !inner.colored_pieces(us, Piece::Queen).is_empty());
    // A square that only the king or the queen defends is weak, and safe for a check that has support.
    let royal = enemy.by_piece[Piece::King as usize] | enemy.by_piece[Piece::Queen as usize];
    let weak = own.all & !enemy.twice & (!enemy.all | royal);
    let safe = !inner.colors(us) & (!enemy.all | weak & own.twice);
    let mut danger =
        2 * own.king_attackers + 2 * (weak & enemy.by_piece[Piece::King as usize]).len() as usize;

    let [leaps, diagonals, lines] = [
        attacks(Piece::Knight, us, king, inner.occupied()),
        attacks(Piece::Bishop, us, king, inner.occupied()),
        attacks(Piece::Rook, us, king, inner.occupied()),
    ];
    let checks = SAFE_CHECK + usize::from(inner.side_to_move() == us) * OFFICERS.len();
    for (officer, posts) in [leaps, diagonals, lines, diagonals | lines].into_iter().enumerate() {
        let posts = posts & own.by_piece[OFFICERS[officer] as usize];
        tally.count(side, checks + officer, (!posts.is_disjoint(safe)).into());
        danger += if posts.is_disjoint(safe) { usize::from(!posts.is_empty()) } else { 4 };
    }
    let danger = danger.min(GREATEST_DANGER);
    tally.note(side, KING_DANGER + if has_queen { danger } else { danger / 2 });

    if has_queen {
        let near = king.bitboard() | beside(king.bitboard());
        let near = near | beside(near);
        let half = in_front(Rank::Third.relative_to(us).bitboard(), us);
        let wing = (near | in_front(near, us) | in_front(near, !us)) & half;
        tally.note(side, KING_ATTACKERS + own.king_attackers.min(5));
        tally.count(side, KING_EXPOSURE, count((diagonals | lines) & !inner.colors(!us)));
        tally.count(side, KING_WING, count(wing & own.all));
        tally.count(side, KING_WING + 1, count(wing & own.twice));
    }
}
