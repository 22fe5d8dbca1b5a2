//! Tells other games from gomoku. Its number is `GM[4]`, but real files also say 5, and 1, which is Go's.

use super::syntax::{Token, point, tokens};
use crate::rules::gomoku::DEFAULT_SIZE;
use crate::rules::{Message, excerpt, message};

const GO_RULES: [&str; 7] = ["japanese", "chinese", "korean", "aga", "nz", "goe", "ing"];

/// Go opens in the corners, and gomoku with stones that nearly touch.
const OPENING_PLIES: usize = 4;
const FAR_APART: usize = 6;

/// Why the record is not taken for gomoku.
pub fn other_game(text: &str, size: Option<usize>) -> Option<Message> {
    // The first closing bracket ends the main line.
    let main_line = tokens(text).map(|(_, token)| token).take_while(|token| !matches!(token, Token::Close));
    let (mut is_scored, mut has_go_settings, mut stones) = (false, false, Vec::new());
    for token in main_line {
        let Token::Value(name, value) = token else { continue };
        let is_above_zero = |number: &str| number.trim().parse::<f32>().is_ok_and(|number| number > 0.0);
        match (name.as_str(), value.trim()) {
            ("GM", "4" | "5") => return None,
            ("GM", "1" | "") => {}
            ("GM", number) => {
                let number = excerpt(number);
                return Some(message!(
                    "GM[{number}] marks another game than gomoku. If it is gomoku after all, name that `variant`.",
                    "GM[{number}] 表示的不是五子棋。如果确是五子棋，请用 `variant` 指明。"
                ));
            }
            ("RE", result) => {
                is_scored |= result.split_once('+').is_some_and(|(_, margin)| is_above_zero(margin))
            }
            ("TB" | "TW", _) => is_scored = true,
            ("KM" | "HA", number) => has_go_settings |= is_above_zero(number),
            ("RU", rules) => {
                has_go_settings |= GO_RULES.iter().any(|known| known.eq_ignore_ascii_case(rules))
            }
            ("B" | "W", value) if stones.len() < OPENING_PLIES => stones.extend(point(value)),
            _ => {}
        }
    }
    let is_far =
        |a: &(usize, usize), b: &(usize, usize)| a.0.abs_diff(b.0).max(a.1.abs_diff(b.1)) >= FAR_APART;
    let far_pairs =
        stones.iter().enumerate().flat_map(|(index, a)| stones[..index].iter().filter(move |b| is_far(a, b)));
    let opens_apart = stones.len() == OPENING_PLIES && far_pairs.count() > OPENING_PLIES;
    // Go's editors put their komi into gomoku files too, but nobody plays Go on gomoku's own board.
    let is_go = size != Some(DEFAULT_SIZE) && (is_scored || opens_apart || has_go_settings);
    is_go.then(|| {
        message!(
            "This seems to be a game of Go. If it is gomoku after all, name that `variant`.",
            "这似乎是围棋棋谱。如果确是五子棋，请用 `variant` 指明。"
        )
    })
}
