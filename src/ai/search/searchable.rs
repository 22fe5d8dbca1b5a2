//! What the search needs from a game, beyond the referee's [`Board`].

use crate::ai::score::Score;
use crate::rules::Board;

pub trait Searchable: Board {
    /// How many values [`Searchable::slot`] can take.
    const SLOTS: usize;

    /// Whether a side without a move loses even when it is not in check.
    const STALEMATE_LOSES: bool;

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

    /// A number for the moving piece and its target, under which the move's record is kept.
    fn slot(&self, mv: Self::Move) -> usize;

    /// The material that a move wins at once.
    fn gain(&self, mv: Self::Move) -> Score;

    /// Whether the exchange that a move starts on its target nets at least `threshold`.
    fn exchange_nets(&self, mv: Self::Move, threshold: Score) -> bool;

    /// The position after a pass, unless so little is left that being on the move could be a burden.
    fn after_pass(&self) -> Option<Self>;

    fn evaluate(&self) -> Score;

    /// A number that is the same for positions with the same slow-moving features, such as pawns.
    fn structure(&self) -> u64;

    /// How far back an earlier position could equal this one.
    fn reversible_plies(&self) -> usize;

    /// Whether neither side has the pieces to win.
    fn is_dead(&self) -> bool;
}
