//! The syntax of a move, in every spelling that players and programs use.

use super::{Action, Description, Place};
use crate::rules::IllegalMove;
use crate::rules::text::split_point;
use crate::rules::xiangqi::{Kind, Move, Square};

/// Reads ICCS, such as `h2e2` or `H2-E2`. `None` means that the text has another shape.
pub(super) fn coordinates(text: &str) -> Option<Result<Move, IllegalMove>> {
    let text = text.to_ascii_lowercase();
    let (from, rest) = split_point(&text)?;
    let (to, rest) = split_point(rest.strip_prefix(['-', 'x']).unwrap_or(rest))?;
    let square = |name| Square::parse(name).ok_or_else(|| IllegalMove::off_board(name, "a0", "i9"));
    rest.is_empty().then(|| Ok(Move { from: square(from)?, to: square(to)? }))
}

/// One character of the part that says which piece moves.
#[derive(Clone, Copy)]
enum Token {
    Piece(Kind),
    Number(i8),
    Place(Place),
}

/// Reads Chinese or WXF notation.
pub(super) fn description(text: &str) -> Option<Description> {
    let chars: Vec<char> = text.chars().collect();
    let [subject @ .., action, last] = &chars[..] else { return None };
    let (kind, file, place) = match *subject {
        [letter, nth @ 'a'..='j'] if letter.is_ascii_alphabetic() => {
            (Kind::from_symbol(letter)?, None, Some(Place::Nth(nth as usize - 'a' as usize + 1)))
        }
        ['+', '+'] => (Kind::Soldier, None, Some(Place::Front)),
        ['-', '-'] => (Kind::Soldier, None, Some(Place::Rear)),
        _ => piece(&subject.iter().map(|&c| token(c)).collect::<Option<Vec<_>>>()?)?,
    };
    let action = match action {
        '进' | '進' | '+' => Action::Advance,
        '退' | '-' => Action::Retreat,
        '平' | '=' | '.' => Action::Traverse,
        _ => return None,
    };
    Some(Description { kind, file, place, action, number: number(*last)? })
}

fn piece(tokens: &[Token]) -> Option<(Kind, Option<i8>, Option<Place>)> {
    use Token::{Number, Piece, Place as At};
    let nth = |n: i8| Some(Place::Nth(n as usize));
    Some(match *tokens {
        [Piece(kind), Number(file)] => (kind, Some(file), None),
        [At(place), Piece(kind)] | [Piece(kind), At(place)] => (kind, None, Some(place)),
        [At(place), Piece(kind), Number(file)] => (kind, Some(file), Some(place)),
        [At(place), Number(file)] | [Number(file), At(place)] => (Kind::Soldier, Some(file), Some(place)),
        [Number(n), Piece(kind)] => (kind, None, nth(n)),
        [Number(n), Number(file)] => (Kind::Soldier, Some(file), nth(n)),
        _ => return None,
    })
}

fn token(c: char) -> Option<Token> {
    let place = match c {
        '前' => Place::Front,
        '中' | '.' | '=' => Place::Middle,
        '后' | '後' => Place::Rear,
        '+' => Place::Forward,
        '-' => Place::Rearward,
        _ => return Kind::from_symbol(c).map(Token::Piece).or_else(|| number(c).map(Token::Number)),
    };
    Some(Token::Place(place))
}

fn number(c: char) -> Option<i8> {
    let position = |digits: [char; 9]| digits.iter().position(|&digit| digit == c);
    position(super::write::CHINESE_DIGITS).or(position(super::write::DIGITS)).map(|index| index as i8 + 1)
}
