//! Notations that only files use. Their texts clash with ours and with each other, so one is chosen for a whole game.

use crate::record::draft::Draft;
use crate::rules::xiangqi::{Board, Kind, Move, Square};
use crate::rules::{Board as _, MoveError, message};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    Vietnamese,
    /// Chess's SAN, or coordinates, with the lowest rank numbered 0 (XBoard) or 1 (PyChess).
    Algebraic {
        lowest_rank: i8,
    },
}

impl Dialect {
    /// The ones worth trying if the notations that the referee reads itself fail.
    pub fn possible(draft: &Draft) -> &'static [Dialect] {
        if draft.is_canonical || !draft.main_line().all(str::is_ascii) {
            return &[];
        }
        &[Dialect::Vietnamese, Dialect::Algebraic { lowest_rank: 0 }, Dialect::Algebraic { lowest_rank: 1 }]
    }

    pub fn read(self, board: &Board, text: &str) -> Result<Move, MoveError> {
        match self {
            Dialect::Vietnamese => board.read_move(
                &vietnamese_to_wxf(text).ok_or_else(|| MoveError::unreadable(text, "P2-5, M8.7, X1/1"))?,
            ),
            Dialect::Algebraic { lowest_rank } => read_algebraic(board, text, lowest_rank)
                .unwrap_or_else(|| Err(MoveError::unreadable(text, "Che2, Hg7, c4"))),
        }
    }
}

fn vietnamese_to_wxf(text: &str) -> Option<String> {
    let text = text.to_ascii_uppercase().replace("TG", "K");
    let translate = |c, from: &str, to: &str| {
        from.chars().zip(to.chars()).find(|&(known, _)| known == c).map(|(_, wxf)| wxf)
    };
    let [piece, place, action, number] = text.chars().collect::<Vec<_>>()[..] else { return None };
    // Trước, giữa and sau: front, middle and rear.
    let place = translate(place, "TGS", "+.-").unwrap_or(place);
    Some(String::from_iter([
        translate(piece, "XMTSKPB", "RHEAKCP")?,
        place,
        translate(action, "./-", "+-=")?,
        number,
    ]))
}

/// `None` if the text has another shape.
fn read_algebraic(board: &Board, text: &str, lowest_rank: i8) -> Option<Result<Move, MoveError>> {
    let text = text.trim_end_matches(['+', '#']).replace(['x', '-'], "");
    let kind = text
        .chars()
        .next()
        .filter(char::is_ascii_uppercase)
        .map(Kind::from_symbol)
        .map_or(Some(None), |kind| kind.map(Some))?;
    let squares = &text[usize::from(kind.is_some())..];
    let (from, to) = squares.split_at(squares.rfind(|c: char| c.is_ascii_lowercase())?);
    let (Some(to_file), Some(to_rank)) = coordinates(to, lowest_rank)? else { return None };
    let (to, (file, rank)) = (Square::at(to_file, to_rank)?, coordinates(from, lowest_rank)?);

    // Without a letter it is a soldier's move, unless it names the whole point that it starts from.
    let pieces = match kind {
        None if file.is_some() && rank.is_some() => board.side(board.turn()),
        _ => board.pieces(board.turn(), kind.unwrap_or(Kind::Soldier)),
    };
    let movers = pieces.filter(|from| {
        file.is_none_or(|file| file == from.file()) && rank.is_none_or(|rank| rank == from.rank())
    });
    let none_fits = || {
        crate::rules::Fault::NoPiece
            .because(message!("The side to move has no such piece.", "走棋方没有这样的棋子。"))
    };
    Some(MoveError::choose(board, movers.map(|from| board.check_move(Move { from, to })), none_fits))
}

/// A file, a rank, both or neither.
fn coordinates(text: &str, lowest_rank: i8) -> Option<(Option<i8>, Option<i8>)> {
    let digits = text.strip_prefix(|c: char| c.is_ascii_lowercase());
    let file = digits.map(|_| (text.as_bytes()[0] - b'a') as i8);
    let rank = Some(digits.unwrap_or(text))
        .filter(|digits| !digits.is_empty())
        .map(|digits| digits.parse::<u8>().ok().filter(|&rank| rank <= 10));
    Some((file, rank.map_or(Some(None), |rank| rank.map(|rank| Some(rank as i8 - lowest_rank)))?))
}
