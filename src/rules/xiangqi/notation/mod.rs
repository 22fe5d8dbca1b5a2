//! Xiangqi moves as text: ICCS coordinates, Chinese, and WXF, which is Chinese notation in letters.
//!
//! Reading takes two steps. [`parse`] turns text into a description without looking at a board, and
//! [`resolve`] keeps the legal moves that fit it.

mod parse;
mod resolve;
mod write;

use arrayvec::ArrayVec;

pub use write::{iccs, piece_name, write};

use super::attacks::file_of;
use super::{Board, Kind, Move, Square};
use crate::rules::text::bare_move;
use crate::rules::{IllegalMove, MoveError, Side};

/// `judge` is the referee of `game`, whose pieces stand as on `board`.
pub fn read<B: crate::rules::Board>(
    game: &B,
    board: &Board,
    text: &str,
    judge: impl Fn(Move) -> Result<B::Move, IllegalMove>,
) -> Result<B::Move, MoveError> {
    let bare = bare_move(text);
    if let Some(mv) = parse::coordinates(&bare) {
        return Ok(judge(mv?)?);
    }
    let description =
        parse::description(&bare).ok_or_else(|| MoveError::unreadable(text, "h2e2, 炮二平五, C2=5"))?;
    let attempts = resolve::steps(board, description).map(|step| judge(step?));
    MoveError::choose(game, attempts, || resolve::no_such_piece(board, description))
}

/// A move as Chinese and WXF notation describe it, from the mover's point of view.
#[derive(Clone, Copy, Debug)]
struct Description {
    kind: Kind,
    /// The file that the piece stands on, from 1 at the mover's right.
    file: Option<i8>,
    place: Option<Place>,
    action: Action,
    /// A file or a distance, by the piece and the action.
    number: i8,
}

/// Which of the like pieces that share a file.
#[derive(Clone, Copy, Debug)]
enum Place {
    Front,
    Middle,
    Rear,
    /// WXF's `+`. Among four or five soldiers some write it for the first and some for the second.
    Forward,
    /// WXF's `-`, which is as unsettled as `+`.
    Rearward,
    /// Counted from 1, through the files from the mover's right and each file from the front.
    Nth(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Action {
    Advance,
    Retreat,
    Traverse,
}

/// Each side counts the files from 1 at its own right.
fn file_number(side: Side, square: Square) -> i8 {
    match side {
        Side::First => Square::FILES - square.file(),
        Side::Second => square.file() + 1,
    }
}

/// The mover's pieces of a kind that share their file with another, in the order of [`Place::Nth`].
fn stacked(board: &Board, kind: Kind) -> ArrayVec<Square, 16> {
    let (side, pieces) = (board.turn, board.pieces(board.turn, kind));
    let mut stacked: ArrayVec<_, 16> =
        pieces.filter(|&square| (pieces & file_of(square)).several()).collect();
    stacked.sort_unstable_by_key(|&square| {
        (file_number(side, square), -square.rank() * super::piece::forward(side))
    });
    stacked
}
