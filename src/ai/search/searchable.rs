//! What the search needs from a game, beyond the referee's [`Board`].

use crate::ai::network::Network;
use crate::ai::score::Score;
use crate::endgame::{Tables, Value};
use crate::rules::Board;

/// How many [structures](Searchable::structures) a position has.
pub const STRUCTURES: usize = 3;

/// How many values [`Searchable::exposure`] can take.
pub const EXPOSURES: usize = 4;

pub trait Searchable: Board<Move: Send + Sync> + Send + Sync {
    /// What a thread evaluates with, and keeps from one position to the next.
    type Evaluator<'a>;

    /// How many values [`Searchable::slot`] can take.
    const SLOTS: usize;

    /// Whether a side without a move loses even when it is not in check.
    const STALEMATE_LOSES: bool;

    /// Scales the margins of pruning, which are set for chess, to how far an evaluation swings in this game.
    const MARGIN_PERCENT: Score;

    /// Visits the legal moves that win material at once, which are those with a [`gain`](Searchable::gain).
    fn captures(&self, visit: impl FnMut(Self::Move));

    /// Visits the other legal moves.
    fn quiet_moves(&self, visit: impl FnMut(Self::Move));

    /// The move as a number from 1 to 32,767.
    fn pack(mv: Self::Move) -> u16;

    /// The move with this number, if it is legal here.
    fn unpack(&self, packed: u16) -> Option<Self::Move>;

    /// What a move may turn out to be, each with its odds. Empty if chance has no part in it.
    fn outcomes(&self, _mv: Self::Move) -> Vec<(Self::Move, Score)> {
        Vec::new()
    }

    /// A number for the moving piece and its target, under which the move's history score is kept.
    fn slot(&self, mv: Self::Move) -> usize;

    /// The squares that the waiting side attacks, in a game where they are cheap to find.
    fn attacked(&self) -> u64 {
        0
    }

    /// Whether a move leaves an [attacked](Searchable::attacked) square, and whether it enters one.
    fn exposure(_mv: Self::Move, _attacked: u64) -> usize {
        0
    }

    /// Tells how promising a quiet move looks before any search, from about -100 to 100.
    fn prospects(&self) -> impl Fn(Self::Move) -> Score {
        |_| 0
    }

    /// Most moves that are asked about are never made, so this is quicker than making it.
    fn gives_check(&self, mv: Self::Move) -> bool;

    /// The material that a move wins at once.
    fn gain(&self, mv: Self::Move) -> Score;

    /// Whether the exchange that a move starts on its target nets at least `threshold`.
    fn exchange_nets(&self, mv: Self::Move, threshold: Score) -> bool;

    /// The position after a pass, unless so little is left that being on the move could be a burden.
    fn after_pass(&self) -> Option<Self>;

    /// `network` takes the place of the game's own, if it has one.
    fn evaluator(network: Option<&Network>) -> Self::Evaluator<'_>;

    fn evaluate(&self, evaluator: &mut Self::Evaluator<'_>) -> Score;

    /// Numbers that are each the same for positions that agree in some part: in slow-moving features such as
    /// pawns, or in one side's officers.
    fn structures(&self) -> [u64; STRUCTURES];

    /// How far back an earlier position could equal this one.
    fn reversible_plies(&self) -> usize;

    /// Its value in an endgame table, if there is one.
    fn look_up(&self, _tables: &Tables) -> Option<Value> {
        None
    }

    /// Whether neither side has the pieces to win.
    fn is_dead(&self) -> bool;
}
