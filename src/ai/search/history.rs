//! History heuristics: how often each move has refuted others, alone and as the sequel to a move.

use super::Searchable;
use super::searchable::EXPOSURES;
use crate::ai::score::Score;

/// Each score stays within this, by moving less the nearer it comes.
const LIMIT: Score = 16_384;
const PACKED_MOVES: usize = 1 << 13;

/// Captures are told apart by what they gain, in steps of this size.
const GAIN_STEP: Score = 128;
const GAINS: usize = 8;

const BONUS_PER_DEPTH: Score = 480;
const BONUS_OFFSET: Score = 220;
const LARGEST_BONUS: Score = 3_800;

/// A move is scored as the sequel to the moves this many plies earlier.
pub const LOOKS_BACK: [usize; 3] = [1, 2, 4];

/// What a quiet move's history score depends on, beside the move.
#[derive(Clone, Copy, Default)]
pub struct MoveContext {
    /// The slots of the earlier moves. A pass, or a move before the root, has the one after the last.
    pub antecedents: [usize; LOOKS_BACK.len()],
    /// See [`Searchable::attacked`].
    pub attacked: u64,
}

#[derive(Default)]
pub struct MoveHistory {
    by_move: Vec<i16>,
    by_sequel: Vec<i16>,
    by_capture: Vec<i16>,
}

pub fn bonus(depth: i32) -> Score {
    (BONUS_PER_DEPTH * depth - BONUS_OFFSET).min(LARGEST_BONUS)
}

impl MoveHistory {
    pub fn make_room<B: Searchable>(&mut self) {
        if self.by_capture.len() != B::SLOTS * GAINS {
            *self = MoveHistory {
                by_move: vec![0; 2 * EXPOSURES * PACKED_MOVES],
                by_sequel: vec![0; (B::SLOTS + 1) * B::SLOTS],
                by_capture: vec![0; B::SLOTS * GAINS],
            };
        }
    }

    pub fn bytes(&self) -> usize {
        (self.by_move.len() + self.by_sequel.len() + self.by_capture.len()) * size_of::<i16>()
    }

    #[inline(always)]
    pub fn merit<B: Searchable>(&self, board: &B, mv: B::Move, context: &MoveContext) -> Score {
        let slot = board.slot(mv);
        let as_sequel = |earlier: usize| Score::from(self.by_sequel[earlier * B::SLOTS + slot]);
        let [last, own_last, own_earlier] = context.antecedents;
        Score::from(self.by_move[move_index(board, mv, context)])
            + as_sequel(last)
            + as_sequel(own_last)
            + as_sequel(own_earlier) / 2
    }

    #[inline(always)]
    pub fn capture_merit<B: Searchable>(&self, board: &B, mv: B::Move, gain: Score) -> Score {
        self.by_capture[capture_index(board, mv, gain)].into()
    }

    pub fn credit<B: Searchable>(&mut self, board: &B, mv: B::Move, context: &MoveContext, change: Score) {
        match board.gain(mv) {
            0 => {
                nudge(&mut self.by_move[move_index(board, mv, context)], change);
                self.credit_sequel::<B>(board.slot(mv), context, change);
            }
            gain => nudge(&mut self.by_capture[capture_index(board, mv, gain)], change),
        }
    }

    pub fn credit_sequel<B: Searchable>(&mut self, slot: usize, context: &MoveContext, change: Score) {
        for earlier in context.antecedents {
            nudge(&mut self.by_sequel[earlier * B::SLOTS + slot], change);
        }
    }
}

#[inline(always)]
fn move_index<B: Searchable>(board: &B, mv: B::Move, context: &MoveContext) -> usize {
    (B::exposure(mv, context.attacked) * 2 + board.turn() as usize) * PACKED_MOVES
        + usize::from(B::pack(mv)) % PACKED_MOVES
}

#[inline(always)]
fn capture_index<B: Searchable>(board: &B, mv: B::Move, gain: Score) -> usize {
    board.slot(mv) * GAINS + ((gain / GAIN_STEP) as usize).min(GAINS - 1)
}

pub fn nudge(score: &mut i16, change: Score) {
    *score += (change - Score::from(*score) * change.abs() / LIMIT) as i16;
}
