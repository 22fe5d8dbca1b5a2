//! What the referee needs from each game.

use super::{Ending, Fault, MoveError, MoveText, Notation, NotationText, Outcome, Side};

/// One position of one game, without its past.
pub trait Board: Clone {
    type Move: Copy + Eq + std::fmt::Debug;

    fn turn(&self) -> Side;

    /// A hash that is equal for positions that count as the same in a repetition.
    fn key(&self) -> u64;

    fn fen(&self) -> String;

    /// The rows from the top, with a FEN letter or `.` for each point.
    fn rows(&self) -> Vec<String>;

    /// Whether `name`, in lower case, is a point of this board.
    fn has_point(&self, name: &str) -> bool;

    fn in_check(&self) -> bool {
        false
    }

    /// Whether chance still has a part in the game, so that no line can be proven.
    fn has_chance(&self) -> bool {
        false
    }

    fn legal_moves(&self) -> Vec<Self::Move>;

    /// Empty points that the side to move may not take, with the rule that bans each.
    fn forbidden(&self) -> Vec<(Self::Move, Fault)> {
        Vec::new()
    }

    /// Plays a move that came from this board: from `legal_moves`, `read_move` or `stored_move`.
    fn apply(&mut self, mv: Self::Move);

    /// Reads a move in any notation of the game, and judges it.
    fn read_move(&self, text: &str) -> Result<Self::Move, MoveError>;

    /// The same for a move of a live game, whose outcome `luck` decides if chance has a part in it.
    fn read_live_move(&self, text: &str, _luck: u64) -> Result<Self::Move, MoveError> {
        self.read_move(text)
    }

    /// Reads a canonical move from a stored log. It is only checked to be safe to apply, so that a fix
    /// to the rules never rewrites an old game.
    fn stored_move(&self, text: &str) -> Option<Self::Move>;

    fn canonical(&self, mv: Self::Move) -> MoveText;

    fn notation(&self, mv: Self::Move, notation: Notation) -> NotationText;

    /// The FEN letter of the piece that a move takes.
    fn captured(&self, _mv: Self::Move) -> Option<char> {
        None
    }

    /// The ending that this position is, however it arose.
    fn ending(&self) -> Option<Outcome>;

    /// Whether `side` wins when its opponent resigns or runs out of time. If not, the game is drawn.
    /// It may take a few milliseconds, so it is not for every move.
    fn can_win(&self, _side: Side) -> bool {
        true
    }

    /// Whether so many moves have passed without progress that the game is drawn.
    fn is_at_move_limit(&self) -> bool {
        false
    }

    /// Who is to blame for `cycle`, the moves that lead from this position back to it, and for what.
    fn blame_cycle(&self, _cycle: &[Self::Move]) -> Option<(Side, Ending)> {
        None
    }

    /// Counts the lines of `depth` legal moves, to compare the move generator with other programs'.
    fn perft(&self, depth: u8) -> u64 {
        let Some(remaining) = depth.checked_sub(1) else { return 1 };
        self.legal_moves().into_iter().map(|mv| self.after(mv).perft(remaining)).sum()
    }

    #[must_use]
    fn after(&self, mv: Self::Move) -> Self {
        let mut next = self.clone();
        next.apply(mv);
        next
    }
}
