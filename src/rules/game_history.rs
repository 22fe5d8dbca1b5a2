//! A game of any variant: the one place that picks the rules at run time.

use super::history::game_over;
use super::position_line::{PositionLine, Sequel};
use super::text::alphabetical;
use super::{
    Board, Fault, History, InvalidPosition, Message, MoveError, MoveFacts, MoveText, Notation, NotationText,
    Outcome, Repetition, SetupError, Side, Variant, chess, gomoku, jieqi, message, xiangqi,
};

/// Where a game starts, as a caller describes it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Setup<'a> {
    pub variant: Variant,
    pub size: Option<usize>,
    pub fen: Option<&'a str>,
}

impl Setup<'_> {
    fn check_size(self) -> Result<(), SetupError> {
        let Some(size) = self.size else { return Ok(()) };
        let Message { en, zh } = self.variant.name();
        Err(SetupError::Size(match self.variant.sizes().map(|sizes| sizes.into_inner()) {
            Some((least, most)) if (least..=most).contains(&size) => return Ok(()),
            Some((least, most)) => {
                message!("`size` must be from {least} to {most}.", "`size` 应在 {least} 到 {most} 之间。")
            }
            None => message!(
                "{en} has one board size: leave out `size`.",
                "{zh}的棋盘大小是固定的，请去掉 `size`。"
            ),
        }))
    }
}

/// A start position and the moves played from it, in any variant.
#[derive(Clone, Debug)]
pub enum GameHistory {
    Xiangqi(History<xiangqi::Board>),
    Jieqi(History<jieqi::Board>),
    Gomoku(History<gomoku::Board>),
    Chess(History<chess::Board>),
}

/// Evaluates `$body` with `$history` bound to the history, whichever game it is.
macro_rules! with_history {
    ($game:expr, $history:ident => $body:expr) => {
        match $game {
            GameHistory::Xiangqi($history) => $body,
            GameHistory::Jieqi($history) => $body,
            GameHistory::Gomoku($history) => $body,
            GameHistory::Chess($history) => $body,
        }
    };
}

impl GameHistory {
    pub fn new(setup: Setup) -> Result<GameHistory, SetupError> {
        setup.check_size()?;
        let game = GameHistory::compose(setup)?;
        if let Some((asked, drawn)) = setup.size.zip(game.size()).filter(|(asked, drawn)| asked != drawn) {
            return Err(SetupError::Size(message!(
                "`size` is {asked}, but the FEN's board is {drawn} wide.",
                "`size` 是 {asked}，而 FEN 的棋盘是 {drawn} 路。"
            )));
        }
        if let GameHistory::Gomoku(history) = &game {
            history.board().require_alternation()?;
        }
        Ok(game)
    }

    /// Any position that can be played from, also one that no game leads to, as old records have them.
    pub fn compose(Setup { variant, size, fen }: Setup) -> Result<GameHistory, InvalidPosition> {
        let stones = |rule| {
            let empty = || Ok(gomoku::Board::empty(rule, size.unwrap_or(gomoku::DEFAULT_SIZE)));
            fen.map_or_else(empty, |fen| gomoku::Board::from_fen(rule, fen))
                .map(History::new)
                .map(GameHistory::Gomoku)
        };
        match variant {
            Variant::Xiangqi => xiangqi::Board::from_fen(fen.unwrap_or(xiangqi::START_FEN))
                .map(History::new)
                .map(GameHistory::Xiangqi),
            Variant::Jieqi => jieqi::Board::from_fen(fen.unwrap_or(jieqi::START_FEN))
                .map(History::new)
                .map(GameHistory::Jieqi),
            Variant::Gomoku => stones(gomoku::Rule::Freestyle),
            Variant::GomokuExact => stones(gomoku::Rule::Exact),
            Variant::Renju => stones(gomoku::Rule::Renju),
            Variant::Chess | Variant::Chess960 => {
                let board =
                    chess::Board::from_fen(fen.unwrap_or(chess::START_FEN), variant == Variant::Chess960);
                board.map(History::new).map(GameHistory::Chess)
            }
        }
    }

    /// Judges a list of new moves, and returns the position with the ending that the last one brought.
    ///
    /// The start can also be a [`PositionLine`], whose own moves then come first.
    pub fn from_moves(
        setup: Setup,
        moves: &[impl AsRef<str>],
    ) -> Result<(GameHistory, Option<Outcome>), SetupError> {
        let line = setup.fen.and_then(PositionLine::parse);
        let (fen, first_moves) = match &line {
            None | Some(PositionLine { sequel: Sequel::Other(_), .. }) => (setup.fen, ""),
            Some(PositionLine { fen, sequel: Sequel::Moves(moves) }) => (fen.as_deref(), *moves),
            Some(PositionLine { fen, .. }) => (fen.as_deref(), ""),
        };
        let mut history = GameHistory::new(Setup { fen, ..setup })?;
        let mut outcome = history.standing();
        for (index, text) in first_moves.split_whitespace().chain(moves.iter().map(AsRef::as_ref)).enumerate()
        {
            let played = match &outcome {
                Some(outcome) => Err(game_over(outcome)),
                None => history.play(text),
            };
            played.map_err(|error| SetupError::Move { ply: index + 1, error })?;
            outcome = history.verdict();
        }
        Ok((history, outcome))
    }

    /// Replays a stored log without judging it. `None` means that the stored text is damaged.
    pub fn restore<'a>(
        variant: Variant,
        start_fen: &str,
        moves: impl IntoIterator<Item = &'a str>,
    ) -> Option<GameHistory> {
        let mut game = GameHistory::compose(Setup { variant, size: None, fen: Some(start_fen) }).ok()?;
        let moves = moves.into_iter();
        with_history!(&mut game, history => {
            // One more, since a game is mostly restored in order to move.
            history.reserve(moves.size_hint().0 + 1);
            for text in moves {
                history.push(history.board().stored_move(text)?);
            }
        });
        Some(game)
    }

    pub fn variant(&self) -> Variant {
        match self {
            GameHistory::Xiangqi(_) => Variant::Xiangqi,
            GameHistory::Jieqi(_) => Variant::Jieqi,
            GameHistory::Gomoku(history) => match history.board().rule() {
                gomoku::Rule::Freestyle => Variant::Gomoku,
                gomoku::Rule::Exact => Variant::GomokuExact,
                gomoku::Rule::Renju => Variant::Renju,
            },
            GameHistory::Chess(history) if history.board().is_chess960() => Variant::Chess960,
            GameHistory::Chess(_) => Variant::Chess,
        }
    }

    /// The width of the board, in the variants that let players choose it.
    pub fn size(&self) -> Option<usize> {
        if let GameHistory::Gomoku(history) = self { Some(history.board().size()) } else { None }
    }

    pub fn start_fen(&self) -> String {
        with_history!(self, history => history.start().fen())
    }

    pub fn fen(&self) -> String {
        with_history!(self, history => history.board().fen())
    }

    /// See [`History::boards`].
    pub fn fens(&self) -> Box<dyn Iterator<Item = String> + '_> {
        with_history!(self, history => Box::new(history.boards().map(|board| board.fen())))
    }

    /// The same start with other moves, which are applied without being judged.
    pub fn with_moves(&self, moves: &[MoveText]) -> Option<GameHistory> {
        GameHistory::restore(self.variant(), &self.start_fen(), moves.iter().map(MoveText::as_str))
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
            moves.sort_by_cached_key(alphabetical);
            moves
        })
    }

    pub fn legal_facts(&self, notation: Notation) -> Vec<MoveFacts> {
        let mut moves = with_history!(self, history => history.legal_facts(notation));
        moves.sort_by_cached_key(|facts| alphabetical(&facts.text));
        moves
    }

    /// See [`Board::forbidden`].
    pub fn forbidden(&self) -> Vec<(MoveText, Fault)> {
        with_history!(self, history => {
            let board = history.board();
            board.forbidden().into_iter().map(|(mv, fault)| (board.canonical(mv), fault)).collect()
        })
    }

    /// See [`Board::has_point`].
    pub fn has_point(&self, name: &str) -> bool {
        with_history!(self, history => history.board().has_point(name))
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

    /// See [`History::notate`].
    pub fn notate(&self, line: &[MoveText], notation: Notation) -> Vec<NotationText> {
        with_history!(self, history => history.notate(line, notation))
    }

    /// See [`History::notate_instead`].
    pub fn notate_instead(
        &self,
        others: impl Iterator<Item = Option<MoveText>>,
        notation: Notation,
    ) -> Vec<Option<NotationText>> {
        with_history!(self, history => history.notate_instead(others, notation))
    }

    /// See [`History::play`].
    pub fn play(&mut self, text: &str) -> Result<MoveText, MoveError> {
        with_history!(self, history => history.play(text))
    }

    /// See [`History::play_live`].
    pub fn play_live(&mut self, text: &str, luck: u64) -> Result<MoveText, MoveError> {
        with_history!(self, history => history.play_live(text, luck))
    }

    pub fn opening(&self) -> Option<&'static xiangqi::Opening> {
        if let GameHistory::Xiangqi(history) = self { xiangqi::Opening::of(history) } else { None }
    }

    /// The position as it was after `ply` moves.
    #[must_use]
    pub fn until(&self, ply: usize) -> GameHistory {
        let mut earlier = self.clone();
        with_history!(&mut earlier, history => *history = history.until(ply));
        earlier
    }

    /// See [`History::last_move`].
    #[must_use]
    pub fn last_move(&self) -> GameHistory {
        let mut tail = self.clone();
        with_history!(&mut tail, history => *history = history.last_move());
        tail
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
