//! What a side threatens: the enemy's pieces, and its king.

use cozy_chess::{Rank, get_between_rays, get_bishop_rays, get_rook_rays};

use super::*;
use crate::ai::chess::squares::{beside, count, forward, in_front};
use crate::rules::chess::attacks;

const GREATEST_DANGER: usize = 23;

#[inline(always)]
pub fn on_pieces(board: &Board, us: Color, own: &Control, enemy: &Control, sink: &mut impl InputSink) {
    let inner = board.inner();
    let (victims, guarded) =
        (inner.colors(!us) & !inner.pieces(Piece::King), enemy.by_piece[Piece::Pawn as usize]);
    let defended = guarded | enemy.twice | enemy.all & !own.twice;
    for attacker in 0..Piece::King as usize {
        for target in own.by_piece[attacker] & victims {
            sink.note(
                THREAT + (usize::from(defended.has(target)) * 5 + attacker) * 5 + board.kind_on(target),
            );
        }
    }
    let loose = victims & !enemy.all;
    sink.count(HANGING + usize::from(inner.side_to_move() == us), count(loose & own.all));
    sink.count(LOOSE, count(loose & !inner.pieces(Piece::Pawn)));
    sink.count(KING_THREAT, count(loose & own.by_piece[Piece::King as usize]));

    let safe = !guarded & (own.all | !enemy.all);
    let single = forward(inner.colored_pieces(us, Piece::Pawn), us) & !inner.occupied();
    let steps = single | forward(single & Rank::Third.relative_to(us).bitboard(), us) & !inner.occupied();
    sink.count(PUSH_THREAT, count(forward(beside(steps & safe), us) & victims & !inner.pieces(Piece::Pawn)));
    if let Some(queen) = inner.colored_pieces(!us, Piece::Queen).next_square() {
        let posts = !inner.colors(us) & !guarded & !enemy.twice;
        for (hunter, piece) in [Piece::Knight, Piece::Bishop, Piece::Rook].into_iter().enumerate() {
            let posts = if piece == Piece::Knight { posts } else { posts & own.twice };
            let reach = attacks(piece, us, queen, inner.occupied()) & own.by_piece[piece as usize];
            sink.count(QUEEN_HUNT + hunter, count(reach & posts));
        }
    }
    sink.count(CONTESTED, count(own.all & enemy.all & !guarded & (own.twice | !enemy.twice)));
    sink.count(SPACE, count(own.all & !enemy.all));
}

/// The pieces that stand alone between one of the side's and the enemy king.
#[inline(always)]
pub fn through_pieces(board: &Board, us: Color, sink: &mut impl InputSink) {
    let (inner, king) = (board.inner(), board.inner().king(!us));
    let moving_as = |piece| inner.colors(us) & (inner.pieces(piece) | inner.pieces(Piece::Queen));
    for aimer in
        get_bishop_rays(king) & moving_as(Piece::Bishop) | get_rook_rays(king) & moving_as(Piece::Rook)
    {
        let between = get_between_rays(aimer, king) & inner.occupied();
        if let Some(screen) = between.next_square().filter(|_| between.len() == 1) {
            sink.note(
                SCREEN + usize::from(inner.colors(us).has(screen)) * Piece::NUM + board.kind_on(screen),
            );
        }
    }
}

#[inline(always)]
pub fn on_king(
    inner: &cozy_chess::Board,
    us: Color,
    own: &Control,
    enemy: &Control,
    sink: &mut impl InputSink,
) {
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
        sink.count(checks + officer, (!posts.is_disjoint(safe)).into());
        danger += if posts.is_disjoint(safe) { usize::from(!posts.is_empty()) } else { 4 };
    }
    let refuges = enemy.by_piece[Piece::King as usize] & !inner.colors(!us) & !own.all;
    sink.note(KING_REFUGES + refuges.len() as usize);
    sink.count(WEAK_KING_SQUARES, count(weak & enemy.by_piece[Piece::King as usize]));
    let danger = danger.min(GREATEST_DANGER);
    sink.note(KING_DANGER + if has_queen { danger } else { danger / 2 });

    if has_queen {
        let near = king.bitboard() | beside(king.bitboard());
        let near = near | beside(near);
        let half = in_front(Rank::Third.relative_to(us).bitboard(), us);
        let wing = (near | in_front(near, us) | in_front(near, !us)) & half;
        sink.note(KING_ATTACKERS + own.king_attackers.min(5));
        sink.count(KING_EXPOSURE, count((diagonals | lines) & !inner.colors(!us)));
        sink.count(KING_WING, count(wing & own.all));
        sink.count(KING_WING + 1, count(wing & own.twice));
    }
}
