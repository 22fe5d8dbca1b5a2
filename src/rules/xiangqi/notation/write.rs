//! Writes a move in the one spelling that we use for each notation.

use arrayvec::ArrayString;

use super::{Action, file_number, stacked};
use crate::rules::text::inline;
use crate::rules::xiangqi::attacks::file_of;
use crate::rules::xiangqi::piece::forward;
use crate::rules::xiangqi::{Board, Kind, Move, Piece};
use crate::rules::{Notation, NotationText, Side};

pub(super) const CHINESE_DIGITS: [char; 9] = ['一', '二', '三', '四', '五', '六', '七', '八', '九'];
pub(super) const DIGITS: [char; 9] = ['1', '2', '3', '4', '5', '6', '7', '8', '9'];

/// How a piece is told from the others of its kind.
#[derive(Clone, Copy)]
enum Label {
    File(i8),
    /// Front, middle or rear: 0, 1 or 2.
    Place(usize),
    /// Counted from 0 among four or five stacked soldiers.
    Nth(usize),
}

#[inline]
pub fn iccs<const N: usize>(mv: Move) -> ArrayString<N> {
    let ([a, b], [c, d]) = (mv.from.name(), mv.to.name());
    inline([a, b, c, d])
}

/// Where `guards_roam`, as in jieqi, two advisors or elephants on a file can both go the same way.
pub fn write(board: &Board, mv: Move, notation: Notation, guards_roam: bool) -> NotationText {
    let Some(piece) = board.piece_at(mv.from).filter(|_| notation != Notation::Iccs) else { return iccs(mv) };
    let advance = (mv.to.rank() - mv.from.rank()) * forward(piece.side);
    let action = match advance {
        0 => Action::Traverse,
        1.. => Action::Advance,
        _ => Action::Retreat,
    };
    let names_file = action == Action::Traverse || piece.kind.moves_aslant();
    let number = if names_file { file_number(piece.side, mv.to) } else { advance.abs() };

    let chinese_digits = piece.side == Side::First && notation != Notation::Wxf;
    let digit = |number: i8| if chinese_digits { CHINESE_DIGITS } else { DIGITS }[number as usize - 1];
    let name = piece_name(piece, notation);
    let (places, actions) = match notation {
        Notation::Wxf => (['+', '.', '-'], ['+', '-', '=']),
        Notation::Traditional => (['前', '中', '後'], ['進', '退', '平']),
        _ => (['前', '中', '后'], ['进', '退', '平']),
    };
    let [first, second] = match (label(board, piece, mv, guards_roam), notation) {
        (Label::File(file), _) => [name, digit(file)],
        (Label::Place(place), Notation::Wxf) => [name, places[place]],
        (Label::Place(place), _) => [places[place], name],
        (Label::Nth(nth), Notation::Wxf) => [name, (b'a' + nth as u8).into()],
        (Label::Nth(nth @ ..9), _) => [CHINESE_DIGITS[nth], name],
        // Only jieqi can stack a tenth piece, for which the notation has no numeral.
        (Label::Nth(_), _) => return iccs(mv),
    };
    inline([first, second, actions[action as usize], digit(number)])
}

fn label(board: &Board, piece: Piece, mv: Move, guards_roam: bool) -> Label {
    let file = Label::File(file_number(piece.side, mv.from));
    // Of two advisors or elephants on a file, only one can advance and only the other retreat.
    let direction_tells = !guards_roam && matches!(piece.kind, Kind::Advisor | Kind::Elephant);
    if direction_tells || !(board.pieces(piece.side, piece.kind) & file_of(mv.from)).several() {
        return file;
    }
    let stacked = stacked(board, piece.kind);
    match (stacked.iter().position(|&square| square == mv.from), stacked.len()) {
        (None, _) => file,
        (Some(index), 2) => Label::Place(index * 2),
        (Some(index), 3) => Label::Place(index),
        (Some(index), _) => Label::Nth(index),
    }
}

pub fn piece_name(piece: Piece, notation: Notation) -> char {
    match notation {
        Notation::Wxf => ['P', 'A', 'E', 'H', 'C', 'R', 'K'][piece.kind as usize],
        Notation::Traditional => piece.traditional(),
        Notation::Chinese | Notation::Iccs => piece.simplified(),
    }
}
