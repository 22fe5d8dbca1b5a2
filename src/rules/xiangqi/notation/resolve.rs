//! Finds the move that a description means on a board.
//!
//! A description need not be the one that we would write: players often name the file although two like
//! pieces share it, when only one of them can make the move.

use super::{Action, Description, Place, file_number, stacked};
use crate::rules::xiangqi::explain::bad_pattern;
use crate::rules::xiangqi::piece::forward;
use crate::rules::xiangqi::{Board, Kind, Move, Piece, Square};
use crate::rules::{Fault, IllegalMove, Message, Side, message};

/// The step that the description means for each piece that it fits, legal or not.
pub(super) fn steps(
    board: &Board,
    description: Description,
) -> impl Iterator<Item = Result<Move, IllegalMove>> {
    let piece = Piece { side: board.turn, kind: description.kind };
    movers(board, description)
        .into_iter()
        .map(move |from| Ok(Move { from, to: target(piece, from, description)? }))
}

fn movers(board: &Board, Description { kind, file, place, .. }: Description) -> Vec<Square> {
    let on_file = |square: &Square| file.is_none_or(|file| file == file_number(board.turn, *square));
    let Some(place) = place else { return board.pieces(board.turn, kind).filter(on_file).collect() };
    let stacked: Vec<Square> = stacked(board, kind).into_iter().filter(on_file).collect();
    if let Place::Nth(nth) = place {
        return stacked.get(nth - 1).copied().into_iter().collect();
    }
    let stacks = stacked.chunk_by(|a, b| a.file() == b.file());
    stacks.flat_map(|stack| pick(stack, place)).copied().collect()
}

/// The pieces that `place` can mean, of two or more on one file from the front.
fn pick(stack: &[Square], place: Place) -> &[Square] {
    let count = stack.len();
    match place {
        Place::Front => &stack[..1],
        Place::Rear => &stack[count - 1..],
        Place::Forward => &stack[..count / 2],
        Place::Rearward => &stack[count - count / 2..],
        Place::Middle if count % 2 == 1 => &stack[count / 2..=count / 2],
        Place::Middle | Place::Nth(_) => &[],
    }
}

fn target(piece: Piece, from: Square, description: Description) -> Result<Square, IllegalMove> {
    let Description { action, number, .. } = description;
    let named_file = if piece.side == Side::First { Square::FILES - number } else { number - 1 };
    let files = named_file - from.file();
    let (files, advance) = match (piece.kind, action, files.abs()) {
        (kind, Action::Traverse, 1..) if !kind.moves_aslant() => (files, 0),
        (_, Action::Traverse, _) => return Err(bad_pattern(piece, [from])),
        (Kind::Horse, _, width @ (1 | 2)) => (files, 3 - width),
        (Kind::Elephant, _, width @ 2) | (Kind::Advisor, _, width @ 1) => (files, width),
        (kind, ..) if kind.moves_aslant() => return Err(bad_pattern(piece, [from])),
        _ => (0, number),
    };
    let direction = if action == Action::Retreat { -1 } else { 1 };
    from.offset(files, advance * direction * forward(piece.side)).ok_or_else(|| {
        let Message { en, zh } = piece.name();
        let message =
            message!("The {en} on {from} would leave the board.", "{from} 的{zh}这样走会走出棋盘。");
        Fault::OffBoard.at([from], message)
    })
}

pub(super) fn no_such_piece(board: &Board, description: Description) -> IllegalMove {
    let Message { en, zh } = Piece { side: board.turn, kind: description.kind }.name();
    Fault::NoPiece.because(match (description.file, description.place) {
        (Some(file), None) => message!(
            "The side to move has no {en} on file {file}, counted from its own right.",
            "走棋方的第 {file} 路（从己方右边数起）上没有{zh}。"
        ),
        _ => message!(
            "The side to move has no {en} in that place among {en}s that share a file. Name its file instead.",
            "走棋方没有这样同在一路的{zh}，请用路数指明是哪一个。"
        ),
    })
}
