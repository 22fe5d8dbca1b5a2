//! Each piece where it stands, and what it reaches.

use cozy_chess::{File, Rank, get_king_moves};

use super::*;
use crate::ai::chess::squares::{beside, count, forward, in_front, pawn_attacks, rank};
use crate::rules::chess::attacks;

#[inline(always)]
pub fn observe(inner: &cozy_chess::Board, us: Color, sink: &mut impl InputSink) -> Control {
    let (king, enemy_king) = (inner.king(us), inner.king(!us));
    let [mirror, enemy_mirror] =
        [king, enemy_king].map(|king| if king.file() < File::E { 0 } else { File::NUM - 1 });
    for piece in Piece::ALL {
        for square in inner.colored_pieces(us, piece) {
            let index = PLACEMENT + piece as usize * 64 + rank(square, us) * 8 + square.file() as usize;
            sink.add([index ^ mirror, index ^ enemy_mirror], 1);
        }
    }
    count_kinds(inner, us, sink);
    let rights = inner.castle_rights(us);
    sink.count(CASTLING, rights.short.is_some().into());
    sink.count(CASTLING + 1, rights.long.is_some().into());

    let (by_pawns, by_king) = (pawn_attacks(inner, us), get_king_moves(king));
    let mut control = Control {
        by_piece: [BitBoard::EMPTY; Piece::NUM],
        all: by_pawns | by_king,
        twice: by_pawns & by_king,
        king_attackers: 0,
    };
    (control.by_piece[Piece::Pawn as usize], control.by_piece[Piece::King as usize]) = (by_pawns, by_king);
    // Written out for each kind, so that the compiler knows how it moves.
    observe_reach(inner, us, (Piece::Knight, KNIGHT_MOBILITY), &mut control, sink);
    observe_reach(inner, us, (Piece::Bishop, BISHOP_MOBILITY), &mut control, sink);
    observe_reach(inner, us, (Piece::Rook, ROOK_MOBILITY), &mut control, sink);
    observe_reach(inner, us, (Piece::Queen, QUEEN_MOBILITY), &mut control, sink);
    control
}

/// How many pieces of each kind there are, and how they stand among the pawns.
#[inline(always)]
fn count_kinds(inner: &cozy_chess::Board, us: Color, sink: &mut impl InputSink) {
    let own = |piece| inner.colored_pieces(us, piece);
    let (pawns, enemy_pawns) = (own(Piece::Pawn), inner.colored_pieces(!us, Piece::Pawn));
    sink.note(BIAS);
    sink.count(MATERIAL, count(pawns));
    for piece in OFFICERS {
        sink.count(MATERIAL + piece as usize, count(own(piece)));
    }

    sink.count(BISHOP_PAIR, (own(Piece::Bishop).len() > 1).into());
    let shades = |bishops: BitBoard| {
        let shade = |squares| if bishops.is_disjoint(squares) { BitBoard::EMPTY } else { squares };
        shade(BitBoard::DARK_SQUARES) | shade(BitBoard::LIGHT_SQUARES)
    };
    let (shade, enemy_shade) = (shades(own(Piece::Bishop)), shades(inner.colored_pieces(!us, Piece::Bishop)));
    sink.count(BISHOP_SHADE, count(pawns & shade));
    sink.count(BISHOP_SHADE + 1, count(pawns & forward(inner.occupied(), !us) & shade));
    sink.count(BISHOP_SHADE + 2, count(enemy_pawns & shade));
    sink.count(UNOPPOSED_BISHOP, (!shade.is_subset(enemy_shade)).into());

    let files = |pawns| pawns | in_front(pawns, us) | in_front(pawns, !us);
    let rooks = own(Piece::Rook) & !files(pawns);
    sink.count(ROOK_FILE, count(rooks & !files(enemy_pawns)));
    sink.count(ROOK_FILE + 1, count(rooks & files(enemy_pawns)));

    let far_half = in_front(Rank::Third.relative_to(us).bitboard(), us);
    let outposts = pawn_attacks(inner, us) & far_half & !beside(in_front(enemy_pawns, !us));
    sink.count(OUTPOST, count(own(Piece::Knight) & outposts));
    sink.count(OUTPOST + 1, count(own(Piece::Bishop) & outposts));
    let minors = own(Piece::Knight) | own(Piece::Bishop);
    sink.count(MINOR_BEHIND_PAWN, count(forward(minors, us) & inner.pieces(Piece::Pawn)));
}

#[inline(always)]
fn observe_reach(
    inner: &cozy_chess::Board,
    us: Color,
    (piece, mobility): (Piece, usize),
    control: &mut Control,
    sink: &mut impl InputSink,
) {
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
    let mut in_zone = 0;
    for square in own(piece) {
        let reach = attacks(piece, us, square, inner.occupied() ^ battery);
        control.by_piece[piece as usize] |= reach;
        (control.all, control.twice) = (control.all | reach, control.twice | control.all & reach);
        control.king_attackers += usize::from(!reach.is_disjoint(zone));
        sink.note(mobility + (reach & safe).len() as usize);
        in_zone += count(reach & zone);
        let enemy_king = inner.king(!us);
        let files = (square.file() as usize).abs_diff(enemy_king.file() as usize);
        let ranks = (square.rank() as usize).abs_diff(enemy_king.rank() as usize);
        sink.note(TO_ENEMY_KING + (piece as usize - 1) * 64 + ranks * 8 + files);
    }
    sink.count(KING_ZONE + piece as usize - 1, in_zone);
}
