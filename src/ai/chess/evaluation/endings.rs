//! Endgame theory that short searches cannot teach the network: which leads do not win, and how to mate.

use cozy_chess::{BitBoard, Color, File, Piece, Rank, Square};

use super::material::force;
use crate::ai::chess::squares::{count, distance, in_front};
use crate::ai::network::FULL_SCALE;
use crate::ai::score::Score;
use crate::rules::Side;
use crate::rules::chess::{Board, color};

/// A lead fades by one part in this many with each ply without progress, so that the leader makes some.
const FADE: i32 = 220;

/// What it is worth to have only a king left to hunt: more than the network makes of the last pieces.
const HUNT: Score = 1_500;
const STEP_TO_CORNER: Score = 30;
const STEP_TO_KING: Score = 12;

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
    let is_blockaded = || in_front(inner.colored_pieces(us, Piece::Pawn), us).has(inner.king(!us));
    let by_material = match number(us, Piece::Pawn) {
        // Without pawns, a minor piece more does not win, and neither do two knights.
        0 if own - theirs <= 3 || own == 6 && number(us, Piece::Knight) == 2 => FULL_SCALE / 8,
        0 => FULL_SCALE,
        _ if own <= 3 && is_corner_fortress(inner, us) => 0,
        // Philidor's draw: the rook holds the sixth rank until the pawn steps there, and then checks from behind.
        1 if [own, theirs] == [5, 5] && is_blockaded() && is_short_of_sixth_rank(inner, us) => {
            FULL_SCALE / 16
        }
        // With a rook or a minor piece each, a king in front of the last pawn nearly always holds.
        1 if own == theirs && (3..=5).contains(&own) && is_blockaded() => FULL_SCALE / 4,
        _ if has_opposite_bishops() => FULL_SCALE / 2,
        pawns => (FULL_SCALE * (10 + pawns) / 15).min(FULL_SCALE),
    };
    by_material * (FADE - i32::from(board.quiet_plies()).min(FADE)) / FADE
}

/// Whether our king and pawns all stand on our first five ranks.
#[inline(always)]
fn is_short_of_sixth_rank(inner: &cozy_chess::Board, us: Color) -> bool {
    let men = inner.colored_pieces(us, Piece::Pawn) | inner.colored_pieces(us, Piece::King);
    men.into_iter().all(|square| square.rank().relative_to(us) < Rank::Sixth)
}

/// Whether all our pawns head for a corner that the enemy king holds, and one minor piece cannot drive it out.
#[inline(always)]
fn is_corner_fortress(inner: &cozy_chess::Board, us: Color) -> bool {
    let [pawns, knights, bishops] =
        [Piece::Pawn, Piece::Knight, Piece::Bishop].map(|piece| inner.colored_pieces(us, piece));
    [File::A, File::H].into_iter().any(|file| {
        let corner = Square::new(file, Rank::Eighth.relative_to(us));
        let shade =
            if BitBoard::DARK_SQUARES.has(corner) { BitBoard::DARK_SQUARES } else { BitBoard::LIGHT_SQUARES };
        // A knight fails only once the pawn is on the seventh rank, where guarding it stalemates.
        let has_no_knight_to_help =
            knights.is_empty() || pawns.is_subset(Rank::Seventh.relative_to(us).bitboard());
        pawns.is_subset(file.bitboard())
            && distance(inner.king(!us), corner) <= 1
            && bishops.is_disjoint(shade)
            && has_no_knight_to_help
    })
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
