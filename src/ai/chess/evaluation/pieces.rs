//! Each piece where it stands, and what it reaches.

use cozy_chess::{File, Rank, get_king_moves};

use super::*;
use crate::ai::chess::squares::{beside, count, distance, forward, in_front, pawn_attacks, rank};
use crate::rules::chess::attacks;

#[inline(always)]
pub fn observe(inner: &cozy_chess::Board, side: Side, tally: &mut impl Tally) -> Control {
    let us = color(side);
    let (king, enemy_king) = (inner.king(us), inner.king(!us));
    let mirror = if king.file() < File::E { 0 } else { File::NUM - 1 };
    for piece in Piece::ALL {
        for square in inner.colored_pieces(us, piece) {
            tally.note(
                side,
                PLACEMENT + piece as usize * 64 + rank(square, us) * 8 + (square.file() as usize ^ mirror),
            );
            if piece != Piece::King {
                tally.note(side, TO_ENEMY_KING + piece as usize * 8 + distance(square, enemy_king));
            }
        }
    }
    count_kinds(inner, side, tally);

    let (by_pawns, by_king) = (pawn_attacks(inner, us), get_king_moves(king));
    let mut control = Control {
        by_piece: [BitBoard::EMPTY; Piece::NUM],
        all: by_pawns | by_king,
        twice: by_pawns & by_king,
        king_attackers: 0,
    };
    (control.by_piece[Piece::Pawn as usize], control.by_piece[Piece::King as usize]) = (by_pawns, by_king);
    // Written out for each kind, so that the compiler knows how it moves.
    observe_reach(inner, side, (Piece::Knight, KNIGHT_MOBILITY), &mut control, tally);
    observe_reach(inner, side, (Piece::Bishop, BISHOP_MOBILITY), &mut control, tally);
    observe_reach(inner, side, (Piece::Rook, ROOK_MOBILITY), &mut control, tally);
    observe_reach(inner, side, (Piece::Queen, QUEEN_MOBILITY), &mut control, tally);
    control
}

/// How many pieces of each kind there are, and how they stand among the pawns.
#[inline(always)]
fn count_kinds(inner: &cozy_chess::Board, side: Side, tally: &mut impl Tally) {
    let us = color(side);
    let own = |piece| inner.colored_pieces(us, piece);
    let (pawns, enemy_pawns) = (own(Piece::Pawn), inner.colored_pieces(!us, Piece::Pawn));
    tally.count(side, MATERIAL, count(pawns));
    for (officer, piece) in OFFICERS.into_iter().enumerate() {
        tally.count(side, MATERIAL + piece as usize, count(own(piece)));
        tally.count(side, WITH_PAWNS + officer, count(own(piece)) * (count(pawns) - 5));
    }

    tally.count(side, BISHOP_PAIR, (own(Piece::Bishop).len() > 1).into());
    let blocked = pawns & forward(inner.occupied(), !us);
    for shade in [BitBoard::DARK_SQUARES, BitBoard::LIGHT_SQUARES] {
        let bishops = count(own(Piece::Bishop) & shade);
        tally.count(side, BAD_BISHOP, bishops * count(pawns & shade));
        tally.count(side, BAD_BISHOP + 1, bishops * count(blocked & shade));
    }

    let files = |pawns| pawns | in_front(pawns, us) | in_front(pawns, !us);
    let rooks = own(Piece::Rook) & !files(pawns);
    tally.count(side, ROOK_FILE, count(rooks & !files(enemy_pawns)));
    tally.count(side, ROOK_FILE + 1, count(rooks & files(enemy_pawns)));

    let far_half = in_front(Rank::Third.relative_to(us).bitboard(), us);
    let outposts = pawn_attacks(inner, us) & far_half & !beside(in_front(enemy_pawns, !us));
    tally.count(side, OUTPOST, count(own(Piece::Knight) & outposts));
    tally.count(side, OUTPOST + 1, count(own(Piece::Bishop) & outposts));
    let minors = own(Piece::Knight) | own(Piece::Bishop);
    tally.count(side, MINOR_BEHIND_PAWN, count(forward(minors, us) & inner.pieces(Piece::Pawn)));
}

#[inline(always)]
fn observe_reach(
    inner: &cozy_chess::Board,
    side: Side,
    (piece, mobility): (Piece, usize),
    control: &mut Control,
    tally: &mut impl Tally,
) {
    let us = color(side);
    let own = |piece| inner.colored_pieces(us, piece);
    let fixed = own(Piece::King) | own(Piece::Pawn) & forward(inner.occupied(), !us);
    let (safe, zone) = (!fixed & !pawn_attacks(inner, !us), get_king_moves(inner.king(!us)));
    let zone = zone | forward(zone, !us);
    // A battery works through its front piece.
    let battery = match piece {
        Piece::Bishop => own(Piece::Queen),
        Piece::Rook => own(Piece::Queen) | own(Piece::Rook),
        _ => BitBoard::EMPTY,
    };
    for square in own(piece) {
        let reach = attacks(piece, us, square, inner.occupied() ^ battery);
        control.by_piece[piece as usize] |= reach;
        (control.all, control.twice) = (control.all | reach, control.twice | control.all & reach);
        control.king_attackers += usize::from(!reach.is_disjoint(zone));
        tally.note(side, mobility + (reach & safe).len() as usize);
        tally.count(side, KING_ZONE + piece as usize - 1, count(reach & zone));
    }
}
