//! An alpha-beta search for any game that is [`Searchable`], with a file for each technique.
//!
//! Once the budget is spent every score is meaningless, so none is stored or used.

mod correction;
mod history;
mod learning;
mod mate;
mod node;
mod ordering;
mod path;
mod quiescence;
mod searchable;
mod selectivity;

pub(super) use history::nudge;
pub use searchable::Searchable;

use self::correction::Corrections;
use self::history::{LOOKS_BACK, MoveContext, MoveHistory};
use self::node::Node;
use self::path::Path;
use super::budget::Budget;
use super::deepening::{Findings, Report, RootLine, RootSearch};
use super::exact;
use super::noise::Noise;
use super::score::{INFINITE, LIKELY_WIN, Score, Window, mated_at};
use super::scout::{BestLines, Expect};
use super::searcher::{Question, Searcher};
use super::table::{Entry, Table};
use crate::endgame::Tables;
use crate::rules::History;

const MAX_PLY: usize = 100;

/// What a thread learns for itself, which can serve its next search in the same game.
#[derive(Default)]
pub struct Experience {
    move_history: MoveHistory,
    corrections: Corrections,
}

impl Experience {
    pub fn bytes(&self) -> usize {
        self.move_history.bytes() + self.corrections.bytes()
    }
}

/// What the search keeps for each ply of the line that it is in.
#[derive(Clone)]
struct Frame<M> {
    in_check: bool,
    eval: Score,
    /// Before its correction.
    raw_eval: Score,
    /// The [slot](Searchable::slot) of the move being tried, or `None` for a pass.
    slot: Option<usize>,
    /// Whether that move is quiet and was not the first to be tried.
    is_afterthought: bool,
    /// Whether the table's move is a capture, which makes quiet moves unlikely to be better.
    began_with_capture: bool,
    killer: Option<M>,
    /// The move that is left out, to see whether any other is as good.
    excluded: Option<M>,
}

struct Search<'a, 'b, B: Searchable> {
    root: &'a B,
    table: &'a Table,
    experience: &'a mut Experience,
    evaluator: B::Evaluator<'a>,
    budget: &'a mut Budget<'b>,
    noise: Noise,
    tables: Option<&'a Tables>,
    path: Path<B>,
    frames: Vec<Frame<B::Move>>,
    lines: BestLines<B::Move>,
    root_depth: i32,
}

impl<B: Searchable> Searcher for B {
    fn prove_win(history: &History<B>, budget: &mut Budget) -> Option<RootLine<B::Move>> {
        mate::mate_by_checks(history, budget)
    }

    fn sound_moves(history: &History<B>) -> Vec<B::Move> {
        path::safe_moves(history)
    }

    fn search(
        &Question { history, ref moves, table, noise, tables, network }: &Question<B>,
        experience: &mut Experience,
        budget: &mut Budget,
        report: Report<B::Move>,
    ) -> Findings<B::Move> {
        experience.move_history.make_room::<B>();
        experience.corrections.make_room();
        let (root, mut evaluator) = (history.board(), B::evaluator(network));
        let guess = root.evaluate(&mut evaluator);
        let frame = Frame {
            in_check: root.in_check(),
            eval: guess,
            raw_eval: guess,
            slot: None,
            is_afterthought: false,
            began_with_capture: false,
            killer: None,
            excluded: None,
        };
        let (frames, lines) = (vec![frame; MAX_PLY + 2], BestLines::up_to(MAX_PLY));
        let (path, mut moves) = (Path::new(history), moves.clone());
        moves.sort_by_key(|&mv| -root.gain(mv));
        Search {
            root,
            table,
            experience,
            evaluator,
            budget,
            noise,
            tables,
            path,
            frames,
            lines,
            root_depth: 0,
        }
        .deepen(moves, guess, report)
    }
}

impl<'b, B: Searchable> RootSearch<'b> for Search<'_, 'b, B> {
    type Move = B::Move;

    fn budget(&mut self) -> &mut Budget<'b> {
        self.budget
    }

    fn try_root_move(&mut self, mv: B::Move, number: i32, window: Window, depth: i32) -> Score {
        self.root_depth = depth;
        let Frame { in_check, eval, .. } = self.frames[0];
        let node = Node {
            board: self.root,
            ply: 0,
            depth,
            expect: Expect::Exact,
            in_check,
            eval,
            was_main_line: true,
            improving: true,
            entry: None,
        };
        let context = self.context(0, self.root.attacked());
        let outcomes = self.root.outcomes(mv);
        let mut search = |mv, number, window| {
            let trial = self.trial(&node, &context, mv, number);
            // The first depth, at which the lowest level stops, looks for an answer only to a check.
            if B::STALEMATE_LOSES
                && depth == 1
                && !trial.gives_check
                && self.root.after(mv).legal_moves().is_empty()
            {
                self.lines.clear(1);
                return -mated_at(1);
            }
            self.search_move(&node, &trial, window, depth - 1 + i32::from(trial.gives_check))
        };
        if outcomes.is_empty() {
            return search(mv, number, window);
        }
        // An average needs every outcome's exact score, whatever the window.
        let (window, total) = (
            Window { alpha: -LIKELY_WIN, beta: LIKELY_WIN },
            outcomes.iter().map(|(_, odds)| odds).sum::<Score>(),
        );
        let sum: Score = outcomes
            .into_iter()
            .map(|(mv, odds)| odds * search(mv, 1, window).clamp(window.alpha, window.beta))
            .sum();
        self.lines.clear(1);
        sum / total
    }

    fn continuation(&self) -> &[B::Move] {
        self.lines.from(1)
    }
}

impl<B: Searchable> Search<'_, '_, B> {
    /// The score of a position that needs no search: the game is over without a mate, or a capture has led into an
    /// endgame table.
    #[inline]
    fn known(&self, board: &B, ply: usize) -> Option<Score> {
        self.path.ending(board).or_else(|| {
            let tables = self.tables.filter(|_| board.reversible_plies() == 0)?;
            Some(exact::score_at(board.look_up(tables)?, ply))
        })
    }

    #[inline]
    fn evaluate(&mut self, board: &B) -> Score {
        self.noise.blur(board.evaluate(&mut self.evaluator), board.key())
    }

    /// The evaluation, which the table may already hold, and the same after its correction. In check there is none.
    #[inline]
    fn assess(&mut self, board: &B, entry: Option<Entry>, in_check: bool) -> (Score, Score) {
        if in_check {
            return (-INFINITE, -INFINITE);
        }
        let raw = entry.map_or_else(|| self.evaluate(board), |entry| entry.eval);
        (raw, raw + self.experience.corrections.of(board))
    }

    /// Notes a move before its position is searched. `path.pop()` takes it back.
    #[inline]
    fn enter(&mut self, board: &B, mv: B::Move, ply: usize, gives_check: bool) {
        self.path.push(board, mv);
        self.frames[ply].slot = Some(board.slot(mv));
        self.frames[ply + 1].in_check = gives_check;
    }

    #[inline]
    fn context(&self, ply: usize, attacked: u64) -> MoveContext {
        let slot = |back| self.frames[ply.checked_sub(back)?].slot;
        MoveContext { antecedents: LOOKS_BACK.map(|back| slot(back).unwrap_or(B::SLOTS)), attacked }
    }
}
