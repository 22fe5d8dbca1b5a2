//! What the search of one position teaches the table, the move history and the corrections.

use super::history::{MoveContext, bonus};
use super::node::{Node, Trial};
use super::{Search, Searchable};
use crate::ai::score::{Score, is_decisive};
use crate::ai::table::{Bound, Entry};

/// A move that failed loses this much of what the one that worked gains.
const PENALTY_PERCENT: Score = 125;

impl<B: Searchable> Search<'_, '_, B> {
    /// Credits the move that caused a cut-off, and debits those tried before it.
    pub(super) fn learn_from_cut_off(
        &mut self,
        node: &Node<B>,
        context: &MoveContext,
        best: &Trial<B>,
        failed: &[B::Move],
    ) {
        let (move_history, bonus) = (&mut self.experience.move_history, bonus(node.depth));
        move_history.credit(node.board, best.mv, context, bonus);
        // That a capture works says nothing against the quiet moves.
        for &mv in failed.iter().filter(|&&mv| best.is_quiet || node.board.gain(mv) != 0) {
            move_history.credit(node.board, mv, context, -bonus * PENALTY_PERCENT / 100);
        }
        if best.is_quiet {
            self.frames[node.ply].killer = Some(best.mv);
        }
    }

    pub(super) fn learn_from_result(
        &mut self,
        node: &Node<B>,
        best: Option<B::Move>,
        score: Score,
        bound: Bound,
    ) {
        let Node { board, ply, depth, was_main_line, .. } = *node;
        let (packed_move, eval) = (best.map_or(0, B::pack), self.frames[ply].raw_eval);
        let entry = Entry { packed_move, score, eval, depth, bound, was_main_line };
        self.table.store(board.key(), ply, entry);

        let is_positional =
            !node.in_check && !is_decisive(score) && best.is_none_or(|mv| board.gain(mv) == 0);
        if is_positional && entry.settles(node.eval, node.eval) {
            self.experience.corrections.learn(board, score - node.eval, depth);
        }
        // Nothing answers the opponent's move, so it should have been tried sooner.
        let before = &self.frames[ply - 1];
        if let Some(slot) = before.slot.filter(|_| bound == Bound::AtMost && before.is_afterthought) {
            let context = self.context(ply - 1, 0);
            self.experience.move_history.credit_sequel::<B>(slot, &context, bonus(depth) / 2);
        }
    }
}
