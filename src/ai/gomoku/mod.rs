//! The gomoku engine, for all three rules. Its board is too large to copy at each move, and threats shape its
//! tree, so it has a search of its own, between the shared [deepening](super::deepening) and [scouting](super::scout).

mod cell;
mod evaluation;
mod field;
mod fours;
pub mod network;
mod ordering;
mod search;
mod selectivity;
mod shapes;
mod tactics;
mod threats;

use self::cell::Cell;
use self::evaluation::Evaluator;
use self::field::Field;
use self::search::Search;
use super::budget::Budget;
use super::deepening::{Findings, Report, RootLine, RootSearch};
use super::search::Experience;
use super::searcher::{Question, Searcher};
use crate::rules::gomoku::{Board, Point};
use crate::rules::{Board as _, History};

impl Searcher for Board {
    fn prove_win(history: &History<Board>, budget: &mut Budget) -> Option<RootLine<Point>> {
        threats::win_by_threats(&mut Field::new(history.board()), budget).as_ref().map(in_points)
    }

    fn sound_moves(history: &History<Board>) -> Vec<Point> {
        history.board().legal_moves()
    }

    fn search(
        &Question { history, ref moves, table, noise, network, .. }: &Question<Board>,
        _: &mut Experience,
        budget: &mut Budget,
        report: Report<Point>,
    ) -> Findings<Point> {
        let (board, mut cells) = (history.board(), Vec::from_iter(moves.iter().copied().map(Cell::at)));
        let evaluator = Evaluator::new(network.unwrap_or_else(|| network::trained()));
        let (middle, wanted) = ((board.size() / 2) as i8, budget.limits.lines);
        let mut search = Search::new(Field::new(board), evaluator, table, budget, noise);
        cells.sort_by_key(|cell| cell.point().column.abs_diff(middle) + cell.point().row.abs_diff(middle));
        search.sort_root_moves(&mut cells);
        if board.count() == 0 {
            cells.truncate(wanted);
        }

        let guess = search.evaluate();
        let all_in_points = |lines: &[RootLine<Cell>]| lines.iter().map(in_points).collect::<Vec<_>>();
        let (lines, depth) = search
            .deepen(cells, guess, &mut |lines, depth, budget| report(&all_in_points(lines), depth, budget));
        (all_in_points(&lines), depth)
    }
}

fn in_points(line: &RootLine<Cell>) -> RootLine<Point> {
    RootLine { moves: line.moves.iter().map(|cell| cell.point()).collect(), score: line.score }
}
