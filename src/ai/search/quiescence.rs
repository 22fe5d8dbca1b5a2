//! Plays out captures and answers to check, so that no position is evaluated in the middle of an exchange.

use super::ordering::Picker;
use super::selectivity::margin;
use super::{MAX_PLY, Search, Searchable};
use crate::ai::score::{DECISIVE, DRAW, FOUL, Score, Window, mated_at};
use crate::ai::table::{Bound, Entry, estimate};

/// A capture is skipped if it leaves the score this far short even when it wins its victim for nothing.
const DELTA_MARGIN: Score = 115;

impl<B: Searchable> Search<'_, '_, B> {
    pub(super) fn quiesce(&mut self, board: &B, mut window: Window, ply: usize) -> Score {
        self.lines.clear(ply);
        if self.budget.spend() {
            return DRAW;
        }
        if let Some(score) = self.known(board, ply) {
            return score;
        }
        if ply >= MAX_PLY {
            return self.evaluate(board);
        }
        let entry = self.table.probe(board.key(), ply);
        let is_probe = window.beta == window.alpha + 1;
        if let Some(entry) = entry.filter(|entry| is_probe && entry.settles(window.alpha, window.beta)) {
            return entry.score;
        }

        let (in_check, first_alpha) = (self.frames[ply].in_check, window.alpha);
        let (raw_eval, eval) = self.assess(board, entry, in_check);
        let was_main_line = entry.is_some_and(|entry| entry.was_main_line);
        let standing = if in_check { mated_at(ply) } else { estimate(eval, entry) };
        let (mut best, mut best_move) = (standing, None);
        if best >= window.beta {
            if entry.is_none() && !in_check {
                let entry = Entry { score: best, ..Entry::of_eval(raw_eval, false) };
                self.table.store(board.key(), ply, entry);
            }
            return best;
        }
        window.alpha = window.alpha.max(best);

        let mut picker = Picker::all(None, None, self.context(ply, 0));
        loop {
            if best > -DECISIVE {
                picker.skip_quiet_moves();
                picker.skip_losing_captures();
            }
            let Some(mv) = picker.next(board, &self.experience.move_history) else { break };
            let gives_check = board.gives_check(mv);
            let hope = eval + board.gain(mv) + margin::<B>(DELTA_MARGIN);
            if !in_check && !gives_check && hope <= window.alpha {
                best = best.max(hope);
                continue;
            }
            // An even exchange is no way to catch up.
            if !in_check
                && !gives_check
                && eval + margin::<B>(DELTA_MARGIN) <= window.alpha
                && !board.exchange_nets(mv, 1)
            {
                best = best.max(eval + margin::<B>(DELTA_MARGIN));
                continue;
            }
            let mut next = board.clone();
            next.apply(mv);
            self.table.prefetch(next.key());
            self.enter(board, mv, ply, gives_check);
            let score = -self.quiesce(&next, window.flipped(), ply + 1);
            self.path.pop();
            best = best.max(score);
            if score > window.alpha {
                (window.alpha, best_move) = (score, Some(mv));
                self.lines.extend(ply, mv);
            }
            if score >= window.beta {
                break;
            }
        }
        if !self.budget.is_spent() && best.abs() != FOUL {
            let (packed_move, bound) =
                (best_move.map_or(0, B::pack), Bound::of(best, first_alpha, window.beta));
            self.table.store(
                board.key(),
                ply,
                Entry { packed_move, score: best, eval: raw_eval, depth: 0, bound, was_main_line },
            );
        }
        best
    }
}
