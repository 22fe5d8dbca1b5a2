//! What the material alone says. It holds where the network has seen too few games to know.

use cozy_chess::{BitBoard, Color, Piece, Square};

use super::OFFICERS;
use crate::ai::chess::squares::{count, distance};
use crate::ai::score::Score;
use crate::ai::weights::{FULL_PHASE, FULL_SCALE};
use crate::rules::Side;
use crate::rules::chess::{Board, color};

const PAWN: Score = 100;

/// A lead fades by one part in this many with each ply without progress, so that the leader makes some.
const FADE: i32 = 220;

/// What it is worth to have only a king left to hunt: more than the network makes of the last pieces.
const HUNT: Score = 1_500;
const STEP_TO_CORNER: Score = 30;
const STEP_TO_KING: Score = 12;

/// The worth of a side's officers, in pawns.
#[inline(always)]
fn force(inner: &cozy_chess::Board, us: Color) -> i32 {
    let [knights, bishops, rooks, queens] = OFFICERS.map(|piece| count(inner.colored_pieces(us, piece)));
    3 * (knights + bishops) + 5 * rooks + 9 * queens
}

/// The lead of the side to move, which the network corrects.
#[inline(always)]
pub fn balance(board: &Board) -> Score {
    let (inner, us) = (board.inner(), board.inner().side_to_move());
    let pawns = |color| count(inner.colored_pieces(color, Piece::Pawn));
    PAWN * (force(inner, us) + pawns(us) - force(inner, !us) - pawns(!us))
}

#[inline(always)]
pub fn phase(board: &Board) -> i32 {
    let [knights, bishops, rooks, queens] = OFFICERS.map(|piece| count(board.inner().pieces(piece)));
    (knights + bishops + 2 * rooks + 4 * queens).min(24) * FULL_PHASE / 24
}

/// How much of its lead `leader` can hope to turn into a win.
#[inline(always)]
pub fn scale(board: &Board, leader: Side) -> i32 {
    let (inner, us) = (board.inner(), color(leader));
    let number = |color, piece| count(inner.colored_pieces(color, piece));
    let (own, theirs) = (force(inner, us), force(inner, !us));
    let has_opposite_bishops = || {
        [own, theirs, number(us, Piece::Bishop), number(!us, Piece::Bishop)] == [3, 3, 1, 1]
            && (inner.pieces(Piece::Bishop) & BitBoard::DARK_SQUARES).len() == 1
    };
    let by_material = match number(us, Piece::Pawn) {
        // Without pawns, a minor piece more does not win, and neither do two knights.
        0 if own - theirs <= 3 || own == 6 && number(us, Piece::Knight) == 2 => FULL_SCALE / 8,
        0 => FULL_SCALE,
        _ if has_opposite_bishops() => FULL_SCALE / 2,
        pawns => (FULL_SCALE * (10 + pawns) / 15).min(FULL_SCALE),
    };
    by_material * (FADE - i32::from(board.quiet_plies()).min(FADE)) / FADE
}

/// The lead of the side to move, beyond the material, if one king is bare and the other side can force mate:
/// the bare king must be driven to a corner, with the help of the other.
#[inline(always)]
pub fn mating_progress(board: &Board) -> Option<Score> {
    let inner = board.inner();
    let hunter = Color::ALL.into_iter().find(|&color| inner.colors(!color).len() == 1)?;
    let has_major = !(inner.pieces(Piece::Rook) | inner.pieces(Piece::Queen)).is_empty();
    let has_bishop_on = |shade| !inner.pieces(Piece::Bishop).is_disjoint(shade);
    let corners: &[Square] = match [BitBoard::DARK_SQUARES, BitBoard::LIGHT_SQUARES].map(has_bishop_on) {
        shades if has_major || shades == [true; 2] => &[Square::A1, Square::A8, Square::H1, Square::H8],
        _ if inner.pieces(Piece::Knight).is_empty() => return None,
        // A bishop and a knight mate only in a corner of the bishop's colour.
        [true, _] => &[Square::A1, Square::H8],
        [_, true] => &[Square::A8, Square::H1],
        _ => return None,
    };
    let prey = inner.king(!hunter);
    let straight_steps = |to: &Square| {
        (prey.file() as usize).abs_diff(to.file() as usize)
            + (prey.rank() as usize).abs_diff(to.rank() as usize)
    };
    let progress = HUNT
        - STEP_TO_CORNER * corners.iter().map(straight_steps).min()? as Score
        - STEP_TO_KING * distance(prey, inner.king(hunter)) as Score;
    Some(if hunter == inner.side_to_move() { progress } else { -progress })
}
