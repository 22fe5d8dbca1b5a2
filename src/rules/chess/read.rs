//! Reads UCI and SAN, in the spellings that people and programs use.

use cozy_chess::{File, Move, Piece, Rank, Square};

use super::Board;
use crate::rules::text::{bare_move, excerpt, split_point};
use crate::rules::{Fault, IllegalMove, MoveError, message};

const EXAMPLES: &str = "e2e4, e7e8q, Nf3, exd5, O-O";

/// A move as SAN describes it.
#[derive(Clone, Copy)]
struct Description {
    piece: Piece,
    file: Option<File>,
    rank: Option<Rank>,
    to: Square,
    promotion: Option<Piece>,
}

pub(super) fn read(board: &Board, text: &str) -> Result<Move, MoveError> {
    let bare = bare_move(text).replace("e.p.", "").replace(['x', 'X', ':', '×', '-', '=', '(', ')'], "");
    match bare.to_ascii_uppercase().replace('0', "O").as_str() {
        "OO" => return Ok(board.check_castling(true)?),
        "OOO" => return Ok(board.check_castling(false)?),
        _ => {}
    }
    if let Some(mv) = coordinates(&bare) {
        return Ok(check_coordinates(board, mv?)?);
    }
    if may_name_foreign_piece(board, &bare, text) {
        let text = excerpt(text);
        return Err(MoveError::Unreadable(message!(
            "\"{text}\" may begin with another language's letter for a piece. Use K, Q, R, B and N, and write a pawn's move in small letters: e4, exd5.",
            "“{text}”开头的字母可能是其他语言的棋子名。请使用 K、Q、R、B、N，兵的着法用小写字母：e4、exd5。"
        )));
    }
    // A leading `b` is a file, and `B` a bishop, unless only the other reading gives a move.
    let is_file = |first: char| ('a'..='h').contains(&first);
    let mut readings = [description(&bare, true), description(&bare, false)];
    if bare.starts_with(is_file) {
        readings.reverse();
    } else if bare.starts_with('B') {
        readings[1] = None;
    }
    let mut results = readings.into_iter().flatten().map(|description| resolve(board, description));
    let first = results.next().unwrap_or_else(|| Err(off_board_or_unreadable(&bare, text)));
    first.or_else(|error| results.find(Result::is_ok).unwrap_or(Err(error)))
}

/// Spanish `Cc3`, French `Fxe5` and Dutch `Pf3` must not pass for the pawn moves c3, fxe5 and f3.
fn may_name_foreign_piece(board: &Board, bare: &str, text: &str) -> bool {
    let [letter, file, b'1'..=b'8', ..] = *bare.as_bytes() else { return false };
    match letter {
        b'P' | b'p' => description(&format!("N{}", &bare[1..]), true)
            .is_some_and(|knight| !matches!(resolve(board, knight), Err(MoveError::Illegal(_)))),
        b'B' | b'b' => false,
        // No pawn captures on its own file.
        _ if letter.eq_ignore_ascii_case(&file) => file.is_ascii_alphabetic(),
        // Where the whole of a capture is in capitals, its first letter is no sign of a piece.
        _ => b"ACDFGH".contains(&letter) && file.is_ascii_alphabetic() && !text.contains('X'),
    }
}

fn square(name: &str) -> Result<Square, IllegalMove> {
    name.parse().map_err(|_| IllegalMove::off_board(name, "a1", "h8"))
}

fn off_board_or_unreadable(bare: &str, text: &str) -> MoveError {
    match split_point(bare.trim_start_matches(['N', 'B', 'R', 'Q', 'K'])) {
        Some((name, "")) if square(name).is_err() => IllegalMove::off_board(name, "a1", "h8").into(),
        _ => MoveError::unreadable(text, EXAMPLES),
    }
}

/// `None` means that the text has another shape.
pub(super) fn coordinates(text: &str) -> Option<Result<Move, IllegalMove>> {
    // `R1a3` and `B1c3` are SAN, though `B1C3` is not.
    let is_san = text.starts_with(['N', 'n', 'R', 'r', 'Q', 'q'])
        || text.starts_with('B') && text.contains(char::is_lowercase);
    let text = text.to_ascii_lowercase();
    let (from, rest) = split_point(&text).filter(|_| !is_san)?;
    let (to, rest) = split_point(rest)?;
    let promotion = promotion(rest)?;
    Some(square(from).and_then(|from| Ok(Move { from, to: square(to)?, promotion })))
}

/// `None` if the text after the target is something else.
fn promotion(rest: &str) -> Option<Option<Piece>> {
    match rest.chars().collect::<Vec<_>>()[..] {
        [] => Some(None),
        [symbol] => piece(symbol).filter(|piece| !matches!(piece, Piece::Pawn | Piece::King)).map(Some),
        _ => None,
    }
}

fn piece(symbol: char) -> Option<Piece> {
    let figurine = "♙♘♗♖♕♔♟♞♝♜♛♚".chars().position(|figurine| figurine == symbol);
    figurine
        .map(|index| Piece::index(index % Piece::NUM))
        .or_else(|| Piece::try_from(symbol.to_ascii_lowercase()).ok())
}

/// Castling is the king going onto its own rook, or two or more files to the square where it ends.
pub(super) fn check_coordinates(board: &Board, mv: Move) -> Result<Move, IllegalMove> {
    let (Move { from, to, promotion }, inner) = (mv, &board.inner);
    let mover = inner.side_to_move();
    let home = Rank::First.relative_to(mover);
    let starts_like_castling = from == inner.king(mover) && (board.is_chess960 || from.file() == File::E);
    if starts_like_castling && from.rank() == home && to.rank() == home && promotion.is_none() {
        let is_short = to.file() > from.file();
        let rights = inner.castle_rights(mover);
        let rook = if is_short { rights.short } else { rights.long };
        let is_corner = !board.is_chess960 && matches!(to.file(), File::A | File::H);
        let takes_rook =
            inner.colored_pieces(mover, Piece::Rook).has(to) && (rook == Some(to.file()) || is_corner);
        let leaps = Board::castled_squares(mv).0 == to && (from as u8).abs_diff(to as u8) >= 2;
        if takes_rook || leaps && !inner.colors(mover).has(to) {
            return board.check_castling(is_short);
        }
    }
    board.check_move(mv)
}

fn description(text: &str, names_piece: bool) -> Option<Description> {
    let mut chars = text.chars();
    let piece = if names_piece { piece(chars.next()?)? } else { Piece::Pawn };
    let rest = chars.as_str().to_ascii_lowercase();
    let (squares, promoted) = rest.split_at(rest.rfind(|c: char| c.is_ascii_digit())? + 1);
    let (from, to) = squares.split_at_checked(squares.len().checked_sub(2)?)?;
    let to: Square = to.parse().ok()?;
    let (file, rank) = match from.chars().collect::<Vec<_>>()[..] {
        // A pawn that captures always names its file.
        [] => ((piece == Piece::Pawn).then_some(to.file()), None),
        [rank @ '1'..='8'] if piece != Piece::Pawn => (None, Rank::try_from(rank).ok()),
        [file] => (Some(File::try_from(file).ok()?), None),
        [file, rank] => (Some(File::try_from(file).ok()?), Some(Rank::try_from(rank).ok()?)),
        _ => return None,
    };
    Some(Description { piece, file, rank, to, promotion: promotion(promoted)? })
}

fn resolve(
    board: &Board,
    Description { piece, file, rank, to, promotion }: Description,
) -> Result<Move, MoveError> {
    let fits = |from: &Square| {
        file.is_none_or(|file| file == from.file()) && rank.is_none_or(|rank| rank == from.rank())
    };
    let movers = board.inner.colored_pieces(board.inner.side_to_move(), piece).into_iter().filter(fits);
    MoveError::choose(board, movers.map(|from| board.check_move(Move { from, to, promotion })), || {
        let en = ["pawn", "knight", "bishop", "rook", "queen", "king"][piece as usize];
        let zh = ['兵', '马', '象', '车', '后', '王'][piece as usize];
        Fault::NoPiece.because(message!("The side to move has no such {en}.", "走棋方没有这样的{zh}。"))
    })
}
