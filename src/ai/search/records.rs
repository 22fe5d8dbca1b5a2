//! History heuristics: how often each quiet move has refuted others, alone and as the sequel to a move.

use super::Searchable;
use crate::ai::score::Score;

/// Each record stays within this, by moving less the nearer it comes.
const LIMIT: Score = 16_384;
const PACKED_MOVES: usize = 1 << 15;

const BONUS_PER_DEPTH: Score = 170;
const BONUS_OFFSET: Score = 90;
const LARGEST_BONUS: Score = 1_700;

/// The slots of the moves one and two plies earlier.
pub type Antecedents = [Option<usize>; 2];

#[derive(Default)]
pub struct Records {
    by_move: Vec<i16>,
    by_sequel: Vec<i16>,
}

impl Records {
    pub fn make_room<B: Searchable>(&mut self) {
        if self.by_sequel.len() != B::SLOTS * B::SLOTS {
            *self = Records { by_move: vec![0; 2 * PACKED_MOVES], by_sequel: vec![0; B::SLOTS * B::SLOTS] };
        }
    }

    #[inline]
    pub fn merit<B: Searchable>(&self, board: &B, mv: B::Move, antecedents: Antecedents) -> Score {
        let slot = board.slot(mv);
        let as_sequel = |earlier: usize| Score::from(self.by_sequel[earlier * B::SLOTS + slot]);
        Score::from(self.by_move[move_index(board, mv)])
            + antecedents.into_iter().flatten().map(as_sequel).sum::<Score>()
    }

    /// Credits the move that caused a cut-off, and debits those tried before it.
    pub fn learn<B: Searchable>(
        &mut self,
        board: &B,
        (best, tried): (B::Move, &[B::Move]),
        antecedents: Antecedents,
        depth: i32,
    ) {
        let bonus = (BONUS_PER_DEPTH * depth - BONUS_OFFSET).min(LARGEST_BONUS);
        for (mv, change) in tried.iter().map(|&mv| (mv, -bonus)).chain([(best, bonus)]) {
            nudge(&mut self.by_move[move_index(board, mv)], change);
            for earlier in antecedents.into_iter().flatten() {
                nudge(&mut self.by_sequel[earlier * B::SLOTS + board.slot(mv)], change);
            }
        }
    }
}

fn move_index<B: Searchable>(board: &B, mv: B::Move) -> usize {
    board.turn() as usize * PACKED_MOVES + usize::from(B::pack(mv))
}

fn nudge(record: &mut i16, change: Score) {
    *record += (change - Score::from(*record) * change.abs() / LIMIT) as i16;
}
