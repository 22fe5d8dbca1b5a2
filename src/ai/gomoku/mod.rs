//! The gomoku engine, for all three rules. Its board is too large to copy at each move, and threats shape its
//! tree, so it has a search of its own under the shared [iterative deepening](super::deepening).

pub mod evaluation;
mod field;
mod search;
mod shapes;
mod tactics;
mod threats;

use self::field::{Cell, Field};
use self::search::Search;
use super::budget::Budget;
use super::deepening::{Findings, Report, RootLine, RootSearch};
use super::search::Experience;
use super::searcher::{Question, Searcher};
use crate::rules::gomoku::{Board, Point};
use crate::rules::{Board as _, History};

/// The root looks at no more moves than this, most urgent first.
const ROOT_WIDTH: usize = 80;

impl Searcher for Board {
    fn prove_win(history: &History<Board>, budget: &mut Budget) -> Option<RootLine<Point>> {
        threats::win_by_threats(&mut Field::new(history.board()), budget).as_ref().map(in_points)
    }

    fn sound_moves(history: &History<Board>) -> Vec<Point> {
        history.board().legal_moves()
    }

    fn search(
        &Question { history, ref moves, table, noise, .. }: &Question<Board>,
        _: &mut Experience,
        budget: &mut Budget,
        report: Report<Point>,
    ) -> Findings<Point> {
        let (board, mut field, mut moves) = (history.board(), Field::new(history.board()), moves.clone());
        let middle = (board.size() / 2) as i8;
        let off_centre = |point: Point| point.column.abs_diff(middle) + point.row.abs_diff(middle);
        moves.sort_by_key(|&point| (-field.urgency(Cell::at(point)), off_centre(point)));
        moves.truncate(if board.count() == 0 { budget.limits.lines } else { ROOT_WIDTH });

        let (cells, guess) = (moves.into_iter().map(Cell::at).collect(), field.evaluate());
        let all_in_points = |lines: &[RootLine<Cell>]| lines.iter().map(in_points).collect::<Vec<_>>();
        let mut search = Search::new(&mut field, table, budget, noise);
        let (lines, depth) = search
            .deepen(cells, guess, &mut |lines, depth, budget| report(&all_in_points(lines), depth, budget));
        (all_in_points(&lines), depth)
    }
}

fn in_points(line: &RootLine<Cell>) -> RootLine<Point> {
    RootLine { moves: line.moves.iter().map(|cell| cell.point()).collect(), score: line.score }
}
