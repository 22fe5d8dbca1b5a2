//! A start position and the moves played from it, with the rules that need the past.

use super::{
    Board, Ending, Fault, MoveError, MoveText, Notation, NotationText, Outcome, Repetition, Side, message,
};

/// A game that reaches this length is drawn, which bounds the work of every request.
pub const MAX_PLIES: usize = 2_000;

/// The occurrence of a position at which a repetition is ruled on.
const DECISIVE_OCCURRENCE: usize = 3;

/// What there is to say about a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MoveFacts {
    pub text: MoveText,
    pub notation: NotationText,
    pub captured: Option<char>,
    pub check: bool,
}

#[derive(Clone, Debug)]
pub struct History<B: Board> {
    // Boxed, since a game is handed on many times in a request and a board is large.
    start: Box<B>,
    board: Box<B>,
    /// The position before the last move.
    previous: Box<B>,
    moves: Vec<B::Move>,
    texts: Vec<MoveText>,
    keys: Vec<u64>,
}

impl<B: Board> History<B> {
    pub fn new(start: B) -> Self {
        let (board, previous, start) = (Box::new(start.clone()), Box::new(start.clone()), Box::new(start));
        History { start, board, previous, moves: Vec::new(), texts: Vec::new(), keys: Vec::new() }
    }

    /// Makes room for so many more moves.
    pub fn reserve(&mut self, plies: usize) {
        self.moves.reserve(plies);
        self.texts.reserve(plies);
        self.keys.reserve(plies);
    }

    pub fn start(&self) -> &B {
        &self.start
    }

    pub fn board(&self) -> &B {
        &self.board
    }

    pub fn moves(&self) -> &[B::Move] {
        &self.moves
    }

    /// The moves in their canonical form.
    pub fn texts(&self) -> &[MoveText] {
        &self.texts
    }

    /// The key of the position before each move.
    pub fn keys(&self) -> &[u64] {
        &self.keys
    }

    /// The position before the last move, or the start if there is none.
    pub fn previous(&self) -> &B {
        &self.previous
    }

    pub fn push(&mut self, mv: B::Move) {
        self.previous.clone_from(&self.board);
        self.texts.push(self.board.canonical(mv));
        self.keys.push(self.board.key());
        self.moves.push(mv);
        self.board.apply(mv);
    }

    /// Judges a move and plays it. Only the position itself can bar the way: whether an earlier
    /// repetition ended the game is the caller's to know.
    pub fn play(&mut self, text: &str) -> Result<MoveText, MoveError> {
        self.play_with(|board| board.read_move(text))
    }

    /// See [`Board::read_live_move`].
    pub fn play_live(&mut self, text: &str, luck: u64) -> Result<MoveText, MoveError> {
        self.play_with(|board| board.read_live_move(text, luck))
    }

    fn play_with(
        &mut self,
        read: impl FnOnce(&B) -> Result<B::Move, MoveError>,
    ) -> Result<MoveText, MoveError> {
        if let Some(outcome) = self.standing() {
            return Err(game_over(&outcome));
        }
        let mv = read(&self.board)?;
        let canonical = self.board.canonical(mv);
        self.push(mv);
        Ok(canonical)
    }

    /// The history as it was after `ply` moves.
    #[must_use]
    pub fn until(&self, ply: usize) -> Self {
        let mut earlier = History::new(self.start().clone());
        self.moves.iter().take(ply).for_each(|&mv| earlier.push(mv));
        earlier
    }

    /// The last move alone, from the position before it.
    #[must_use]
    pub fn last_move(&self) -> Self {
        let mut tail = History::new(self.previous().clone());
        self.moves.last().into_iter().for_each(|&mv| tail.push(mv));
        tail
    }

    /// The ending that holds even if the moves were only copied: nobody can play on from it.
    pub fn standing(&self) -> Option<Outcome> {
        let too_long = self.moves.len() >= MAX_PLIES;
        self.board.ending().or_else(|| too_long.then(|| Outcome::draw(Ending::MoveLimit)))
    }

    /// The ending that the last move brought about, if it was newly played.
    pub fn verdict(&self) -> Option<Outcome> {
        self.standing().or_else(|| self.repetition_verdict()).or_else(|| {
            (!self.moves.is_empty() && self.board.is_at_move_limit())
                .then(|| Outcome::draw(Ending::MoveLimit))
        })
    }

    pub fn repetition(&self) -> Option<Repetition> {
        let (count, cycle) = self.cycle()?;
        Some(Repetition { count, offender: self.board.blame_cycle(cycle).map(|(offender, _)| offender) })
    }

    fn repetition_verdict(&self) -> Option<Outcome> {
        let (_, cycle) = self.cycle().filter(|&(count, _)| count >= DECISIVE_OCCURRENCE)?;
        Some(match self.board.blame_cycle(cycle) {
            Some((offender, reason)) => Outcome::win(!offender, reason),
            None => Outcome::draw(Ending::Repetition),
        })
    }

    /// How often the position has stood, and the moves that span its last three occurrences.
    fn cycle(&self) -> Option<(usize, &[B::Move])> {
        let key = self.board.key();
        let earlier = || (0..self.keys.len()).rev().filter(|&ply| self.keys[ply] == key);
        let since = earlier().take(DECISIVE_OCCURRENCE - 1).last()?;
        Some((earlier().count() + 1, &self.moves[since..]))
    }

    /// The side that plays, or played, the move after `ply` moves.
    pub fn turn_at(&self, ply: usize) -> Side {
        if ply.is_multiple_of(2) { self.start.turn() } else { !self.start.turn() }
    }

    /// The start, and the position after each move.
    pub fn boards(&self) -> impl Iterator<Item = B> {
        let mut moves = self.moves.iter();
        std::iter::successors(Some(self.start().clone()), move |board| Some(board.after(*moves.next()?)))
    }

    /// Goes through the moves, with the board that each one left.
    pub fn walk(&self, notation: Notation, mut visit: impl FnMut(MoveFacts, &B)) {
        let mut board = self.start().clone();
        for &mv in &self.moves {
            let facts = advance(&mut board, mv, notation);
            visit(facts, &board);
        }
    }

    /// Writes canonical moves that follow this position, as far as they fit it.
    pub fn notate(&self, line: &[MoveText], notation: Notation) -> Vec<NotationText> {
        let mut board = self.board().clone();
        line.iter()
            .map_while(|text| board.stored_move(text).map(|mv| advance(&mut board, mv, notation).notation))
            .collect()
    }

    /// Writes, for each move played, a canonical move that could have been played in its place.
    pub fn notate_instead(
        &self,
        others: impl Iterator<Item = Option<MoveText>>,
        notation: Notation,
    ) -> Vec<Option<NotationText>> {
        let mut board = self.start().clone();
        let write = |(other, &played): (Option<MoveText>, _)| {
            let written =
                other.and_then(|text| board.stored_move(&text)).map(|mv| board.notation(mv, notation));
            board.apply(played);
            written
        };
        others.zip(&self.moves).map(write).collect()
    }

    pub fn legal_facts(&self, notation: Notation) -> Vec<MoveFacts> {
        let moves = self.board.legal_moves().into_iter();
        moves.map(|mv| advance(&mut self.board().clone(), mv, notation)).collect()
    }
}

fn advance<B: Board>(board: &mut B, mv: B::Move, notation: Notation) -> MoveFacts {
    let (text, notation, captured) = (board.canonical(mv), board.notation(mv, notation), board.captured(mv));
    board.apply(mv);
    MoveFacts { text, notation, captured, check: board.in_check() }
}

pub(super) fn game_over(outcome: &Outcome) -> MoveError {
    let super::Message { en, zh } = outcome.reason.name();
    let message = message!(
        "The game is already over ({en}), so no move can follow.",
        "对局已经结束（{zh}），不能再走棋。"
    );
    Fault::GameOver.because(message).into()
}
