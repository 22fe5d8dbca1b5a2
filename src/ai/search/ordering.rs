//! Hands out moves best first. Each stage is generated only if the earlier ones caused no cut-off.

use arrayvec::ArrayVec;

use super::Searchable;
use super::history::{MoveContext, MoveHistory};
use crate::ai::score::Score;

/// More than any position has, even one with fifteen queens.
const MOST_MOVES: usize = 512;
const TAKEN: i32 = i32::MIN;
const MOST_LOSING_CAPTURES: usize = 64;

/// A killer, the move that last refuted a sibling of this position, goes before every other quiet move.
const KILLER_MERIT: Score = 1 << 20;

/// What a centipawn of a capture's gain counts for against its history score.
const MERIT_PER_GAIN: Score = 24;

/// What a point of a quiet move's [prospects](Searchable::prospects) counts for against its history score.
const MERIT_PER_PROSPECT: Score = 100;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Remembered,
    ListCaptures,
    WinningCaptures,
    QuietMoves,
    LosingCaptures,
}

pub struct Picker<B: Searchable> {
    stage: Stage,
    remembered: Option<B::Move>,
    killer: Option<B::Move>,
    context: MoveContext,
    wants_quiet_moves: bool,
    wants_losing_captures: bool,
    moves: ArrayVec<B::Move, MOST_MOVES>,
    /// Each move's rank with its index in the low bits, so that finding the best is a plain maximum.
    ranks: ArrayVec<i32, MOST_MOVES>,
    losing_captures: ArrayVec<B::Move, MOST_LOSING_CAPTURES>,
}

impl<B: Searchable> Picker<B> {
    #[inline]
    pub fn all(remembered: Option<B::Move>, killer: Option<B::Move>, context: MoveContext) -> Picker<B> {
        Picker {
            stage: Stage::Remembered,
            remembered,
            killer,
            context,
            wants_quiet_moves: true,
            wants_losing_captures: true,
            moves: ArrayVec::new(),
            ranks: ArrayVec::new(),
            losing_captures: ArrayVec::new(),
        }
    }

    pub fn skip_quiet_moves(&mut self) {
        self.wants_quiet_moves = false;
    }

    pub fn skip_losing_captures(&mut self) {
        self.wants_losing_captures = false;
    }

    #[inline]
    pub fn next(&mut self, board: &B, move_history: &MoveHistory) -> Option<B::Move> {
        loop {
            match self.stage {
                Stage::Remembered => {
                    self.stage = Stage::ListCaptures;
                    if self.remembered.is_some() {
                        return self.remembered;
                    }
                }
                Stage::ListCaptures => {
                    board.captures(|mv| {
                        // Slots rise with the worth of the piece, so the cheapest attacker of a victim goes first.
                        let gain = board.gain(mv);
                        let merit = move_history.capture_merit(board, mv, gain) - board.slot(mv) as Score;
                        self.list(mv, gain * MERIT_PER_GAIN + merit);
                    });
                    self.stage = Stage::WinningCaptures;
                }
                Stage::WinningCaptures => match self.take_best() {
                    Some(mv) if board.exchange_nets(mv, 0) => return Some(mv),
                    Some(mv) => {
                        if self.losing_captures.try_push(mv).is_err() {
                            return Some(mv);
                        }
                    }
                    None => self.list_quiet_moves(board, move_history),
                },
                Stage::QuietMoves => match self.wants_quiet_moves.then(|| self.take_best()).flatten() {
                    Some(mv) => return Some(mv),
                    None => self.stage = Stage::LosingCaptures,
                },
                Stage::LosingCaptures if self.wants_losing_captures => return self.losing_captures.pop_at(0),
                Stage::LosingCaptures => return None,
            }
        }
    }

    fn list_quiet_moves(&mut self, board: &B, move_history: &MoveHistory) {
        self.stage = Stage::QuietMoves;
        if self.wants_quiet_moves {
            let prospect = board.prospects();
            board.quiet_moves(|mv| {
                let merit = if Some(mv) == self.killer {
                    KILLER_MERIT
                } else {
                    move_history.merit(board, mv, &self.context) + prospect(mv) * MERIT_PER_PROSPECT
                };
                self.list(mv, merit);
            });
        }
    }

    #[inline(always)]
    fn list(&mut self, mv: B::Move, rank: Score) {
        if Some(mv) != self.remembered {
            self.ranks.push(rank * MOST_MOVES as i32 + self.moves.len() as i32);
            self.moves.push(mv);
        }
    }

    #[inline]
    fn take_best(&mut self) -> Option<B::Move> {
        let best = self.ranks.iter().fold(TAKEN, |best, &rank| best.max(rank));
        if best == TAKEN {
            self.ranks.clear();
            self.moves.clear();
            return None;
        }
        let index = best as usize % MOST_MOVES;
        self.ranks[index] = TAKEN;
        Some(self.moves[index])
    }
}
