//! A game's result, and the words and numbers that records have for it.

use crate::rules::{Color, Outcome, Side, Variant, plain};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GameResult {
    Win(Side),
    Draw,
}

use GameResult::{Draw, Win};

/// Both players forfeited, so the game has no result.
pub(super) const DOUBLE_FORFEIT: &str = "0-0";

impl GameResult {
    /// The results that XQF, CBR and CBF number from 1.
    pub(super) const NUMBERED: [GameResult; 4] = [Win(Side::First), Win(Side::Second), Draw, Draw];

    /// An aborted game has none.
    pub fn of(outcome: &Outcome) -> Option<GameResult> {
        outcome.is_result().then(|| outcome.winner.map_or(Draw, Win))
    }

    pub fn outcome(self) -> Outcome {
        Outcome::recorded(self.winner())
    }

    pub fn winner(self) -> Option<Side> {
        if let Win(side) = self { Some(side) } else { None }
    }

    pub(super) fn pgn_token(result: Option<GameResult>) -> &'static str {
        match result {
            Some(Win(Side::First)) => "1-0",
            Some(Win(Side::Second)) => "0-1",
            Some(Draw) => "1/2-1/2",
            None => "*",
        }
    }

    pub(super) fn xiangqi_word(result: Option<GameResult>) -> &'static str {
        match result {
            Some(Win(Side::First)) => "红胜",
            Some(Win(Side::Second)) => "黑胜",
            Some(Draw) => "和棋",
            None => "未知",
        }
    }
}

/// A result as a record states it. Black moves first in gomoku, so a colour means a side only once the game is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum StatedResult {
    Plain(GameResult),
    WonBy(Color),
    LostBy(Color),
}

impl StatedResult {
    pub fn numbered(number: usize) -> Option<StatedResult> {
        GameResult::NUMBERED.get(number.checked_sub(1)?).copied().map(StatedResult::Plain)
    }

    pub fn read(text: &str) -> Option<StatedResult> {
        const LONGEST: usize = 32;
        if text.len() > LONGEST {
            return None;
        }
        if text.trim() == "平局" {
            return Some(StatedResult::Plain(Draw));
        }
        let simple = |c| match plain(c) {
            ':' => '-',
            ',' => '.',
            '⁄' => '/',
            '紅' => '红',
            '勝' => '胜',
            '負' => '负',
            '後' => '后',
            other => other,
        };
        let is_needed = |c: &char| !c.is_whitespace() && !"方棋局手。!".contains(*c);
        let text: String = text.chars().map(simple).filter(is_needed).collect();
        let colors = [('红', Color::Red), ('黑', Color::Black), ('白', Color::White)];
        if let Some((color, rest)) =
            colors.iter().find_map(|&(name, color)| Some((color, text.strip_prefix(name)?)))
        {
            return match rest.trim_start_matches('先') {
                "胜" | "获胜" => Some(StatedResult::WonBy(color)),
                "负" | "认负" | "认输" | "超时负" => Some(StatedResult::LostBy(color)),
                "和" => Some(StatedResult::Plain(Draw)),
                _ => None,
            };
        }
        Some(StatedResult::Plain(match text.as_str() {
            "1-0" | "先胜" | "后负" => Win(Side::First),
            "0-1" | "后胜" | "先负" => Win(Side::Second),
            "1/2-1/2" | "½-½" | "1/2" | "0.5-0.5" | "和" | "先和" => Draw,
            _ => return None,
        }))
    }

    /// `None` if the game has no such colour.
    pub fn in_game(self, variant: Variant) -> Option<GameResult> {
        match self {
            StatedResult::Plain(result) => Some(result),
            StatedResult::WonBy(color) => variant.side(color).map(Win),
            StatedResult::LostBy(color) => variant.side(color).map(|loser| Win(!loser)),
        }
    }
}
