//! A game of any variant: the one place that picks the rules at run time.

use super::history::game_over;
use super::{
    Board, Fault, History, Message, MoveError, MoveFacts, MoveText, Notation, Outcome, Repetition,
    SetupError, Side, Variant, message, xiangqi,
};

/// Where a game starts, as a caller describes it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Setup<'a> {
    pub variant: Variant,
    pub size: Option<usize>,
    pub fen: Option<&'a str>,
}

/// A start position and a list of moves.
#[derive(Clone, Debug)]
pub enum Position {
    Xiangqi(History<xiangqi::Board>),
}

/// Evaluates `$body` with `$history` bound to the history, whichever game it is.
macro_rules! with_history {
    ($position:expr, $history:ident => $body:expr) => {
        match $position {
            Position::Xiangqi($history) => $body,
        }
    };
}

impl Position {
    pub fn new(Setup { variant, size, fen }: Setup) -> Result<Position, SetupError> {
        if size.is_some() {
            let Message { en, zh } = variant.name();
            return Err(SetupError::Size(message!(
                "{en} has one board size: leave out `size`.",
                "{zh}的棋盘大小是固定的，请去掉 `size`。"
            )));
        }
        Ok(match variant {
            Variant::Xiangqi => {
                Position::Xiangqi(History::new(xiangqi::Board::from_fen(fen.unwrap_or(xiangqi::START_FEN))?))
            }
        })
    }

    /// Judges a list of new moves, and returns the position with the ending that the last one brought.
    pub fn judge(setup: Setup, moves: &[impl AsRef<str>]) -> Result<(Position, Option<Outcome>), SetupError> {
        let mut position = Position::new(setup)?;
        let mut outcome = position.standing();
        for (index, text) in moves.iter().enumerate() {
            let played = match &outcome {
                Some(outcome) => Err(game_over(outcome)),
                None => position.play(text.as_ref()),
            };
            played.map_err(|error| SetupError::Move { ply: index + 1, error })?;
            outcome = position.verdict();
        }
        Ok((position, outcome))
    }

    /// Replays a stored log without judging it. `None` means that the stored text is damaged.
    pub fn restore<'a>(
        variant: Variant,
        start_fen: &str,
        moves: impl IntoIterator<Item = &'a str>,
    ) -> Option<Position> {
        let mut position = Position::new(Setup { variant, size: None, fen: Some(start_fen) }).ok()?;
        with_history!(&mut position, history => for text in moves {
            history.push(history.board().stored_move(text)?);
        });
        Some(position)
    }

    pub fn variant(&self) -> Variant {
        match self {
            Position::Xiangqi(_) => Variant::Xiangqi,
        }
    }

    /// The width of the board, in the variants that let players choose it.
    pub fn size(&self) -> Option<usize> {
        None
    }

    pub fn start_fen(&self) -> String {
        with_history!(self, history => history.start().fen())
    }

    pub fn fen(&self) -> String {
        with_history!(self, history => history.board().fen())
    }

    /// See [`History::previous`].
    pub fn previous_fen(&self) -> String {
        with_history!(self, history => history.previous().fen())
    }

    /// See [`History::texts`].
    pub fn texts(&self) -> &[MoveText] {
        with_history!(self, history => history.texts())
    }

    /// See [`Board::can_win`].
    pub fn can_win(&self, side: Side) -> bool {
        with_history!(self, history => history.board().can_win(side))
    }

    /// See [`Board::rows`].
    pub fn rows(&self) -> Vec<String> {
        with_history!(self, history => history.board().rows())
    }

    pub fn ply(&self) -> usize {
        with_history!(self, history => history.moves().len())
    }

    pub fn turn(&self) -> Side {
        self.turn_at(self.ply())
    }

    /// See [`History::turn_at`].
    pub fn turn_at(&self, ply: usize) -> Side {
        with_history!(self, history => history.turn_at(ply))
    }

    pub fn in_check(&self) -> bool {
        with_history!(self, history => history.board().in_check())
    }

    pub fn legal_moves(&self) -> Vec<MoveText> {
        with_history!(self, history => {
            let board = history.board();
            let mut moves: Vec<_> = board.legal_moves().into_iter().map(|mv| board.canonical(mv)).collect();
            moves.sort_unstable();
            moves
        })
    }

    pub fn legal_facts(&self, notation: Notation) -> Vec<MoveFacts> {
        let mut moves = with_history!(self, history => history.legal_facts(notation));
        moves.sort_unstable_by_key(|facts| facts.text);
        moves
    }

    /// See [`Board::forbidden`].
    pub fn forbidden(&self) -> Vec<(MoveText, Fault)> {
        with_history!(self, history => {
            let board = history.board();
            board.forbidden().into_iter().map(|(mv, fault)| (board.canonical(mv), fault)).collect()
        })
    }

    /// Whether `name` is a point of this board, in lower case.
    pub fn has_point(&self, name: &str) -> bool {
        match self {
            Position::Xiangqi(_) => xiangqi::Square::parse(name).is_some(),
        }
    }

    /// The moves played so far.
    pub fn moves(&self, notation: Notation) -> Vec<MoveFacts> {
        let mut moves = Vec::with_capacity(self.ply());
        with_history!(self, history => history.walk(notation, |facts, _| moves.push(facts)));
        moves
    }

    /// The moves played so far, each with the FEN that it left.
    pub fn frames(&self, notation: Notation) -> Vec<(MoveFacts, String)> {
        let mut frames = Vec::with_capacity(self.ply());
        with_history!(self, history => history.walk(notation, |facts, board| frames.push((facts, board.fen()))));
        frames
    }

    /// See [`History::play`].
    pub fn play(&mut self, text: &str) -> Result<MoveText, MoveError> {
        with_history!(self, history => history.play(text))
    }

    /// The position as it was after `ply` moves.
    #[must_use]
    pub fn until(&self, ply: usize) -> Position {
        let mut earlier = self.clone();
        with_history!(&mut earlier, history => *history = history.until(ply));
        earlier
    }

    /// See [`History::standing`].
    pub fn standing(&self) -> Option<Outcome> {
        with_history!(self, history => history.standing())
    }

    /// See [`History::verdict`].
    pub fn verdict(&self) -> Option<Outcome> {
        with_history!(self, history => history.verdict())
    }

    pub fn repetition(&self) -> Option<Repetition> {
        with_history!(self, history => history.repetition())
    }

    /// See [`Board::perft`].
    pub fn perft(&self, depth: u8) -> u64 {
        with_history!(self, history => history.board().perft(depth))
    }
}
