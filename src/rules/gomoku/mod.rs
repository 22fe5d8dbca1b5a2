//! Gomoku under three rules, on boards from 5 to 20. Black is [`Side::First`].

mod board;
mod fen;
mod renju;

use std::fmt::Write;

pub use board::{Board, DEFAULT_SIZE, DIRECTIONS, Direction, Point, Rule, Run, SIZES};

use super::fen::board_field;
use super::text::{bare_move, split_point};
use super::{
    Ending, Fault, IllegalMove, MoveError, MoveText, Notation, NotationText, Outcome, Side, message,
};

impl Board {
    /// Reads a name in lower case, such as `h8`, if it is on this board.
    pub fn point(&self, name: &str) -> Option<Point> {
        let (_, "") = split_point(name)? else { return None };
        let point =
            Point { column: (name.as_bytes()[0] - b'a') as i8, row: name[1..].parse::<i8>().ok()? - 1 };
        self.contains(point).then_some(point)
    }

    fn foul_of_mover(&self, point: Point) -> Option<Fault> {
        if self.rule().has_fouls(self.turn) { self.foul(point) } else { None }
    }

    fn free_points(&self) -> impl Iterator<Item = Point> {
        self.points().filter(|&point| self.is_free(point))
    }

    /// Whether the side to move may take this free point.
    pub fn is_legal(&self, point: Point) -> bool {
        self.five.is_none() && self.foul_of_mover(point).is_none()
    }
}

impl super::Board for Board {
    type Move = Point;

    fn turn(&self) -> Side {
        self.turn
    }

    fn key(&self) -> u64 {
        self.key
    }

    fn fen(&self) -> String {
        format!("{} {}", board_field(&self.rows()), letter(Some(self.turn)))
    }

    fn rows(&self) -> Vec<String> {
        let size = self.size() as i8;
        (0..size)
            .rev()
            .map(|row| (0..size).map(|column| letter(self.stone(Point { column, row }))).collect())
            .collect()
    }

    fn has_point(&self, name: &str) -> bool {
        self.point(name).is_some()
    }

    fn legal_moves(&self) -> Vec<Point> {
        self.free_points().filter(|&point| self.is_legal(point)).collect()
    }

    fn forbidden(&self) -> Vec<(Point, Fault)> {
        self.free_points().filter_map(|point| Some((point, self.foul_of_mover(point)?))).collect()
    }

    fn apply(&mut self, point: Point) {
        self.five = self.winning_run(self.turn, point);
        self.put(self.turn, point);
        self.pass();
    }

    fn read_move(&self, text: &str) -> Result<Point, MoveError> {
        let name = bare_move(text).to_ascii_lowercase();
        let Some((_, "")) = split_point(&name) else { return Err(MoveError::unreadable(text, "c3, h8")) };
        let corner = Point { column: self.size() as i8 - 1, row: self.size() as i8 - 1 };
        let point =
            self.point(&name).ok_or_else(|| IllegalMove::off_board(&name, "a1", &corner.to_string()))?;
        if self.five.is_some() {
            return Err(super::history::game_over(&Outcome::win(!self.turn, Ending::FiveInARow)));
        }
        if !self.is_free(point) {
            return Err(Fault::Occupied
                .at([point], message!("There is already a stone on {point}.", "{point} 上已经有棋子了。"))
                .into());
        }
        self.foul_of_mover(point).map_or(Ok(point), |fault| Err(renju::refusal(fault, point).into()))
    }

    fn stored_move(&self, text: &str) -> Option<Point> {
        self.point(text).filter(|&point| self.is_free(point))
    }

    fn canonical(&self, point: Point) -> MoveText {
        let mut text = MoveText::new();
        _ = write!(text, "{point}");
        text
    }

    fn notation(&self, point: Point, _: Notation) -> NotationText {
        super::text::inline(self.canonical(point).chars())
    }

    fn ending(&self) -> Option<Outcome> {
        if let Some(run) = self.five {
            let line = run.points().map(|point| point.to_string()).collect();
            return Some(Outcome { line, ..Outcome::win(!self.turn, Ending::FiveInARow) });
        }
        // A board on which black has only fouls left is as full as it will get.
        (!self.free_points().any(|point| self.is_legal(point))).then(|| Outcome::draw(Ending::BoardFull))
    }
}

fn letter(stone: Option<Side>) -> char {
    stone.map_or('.', |side| ['b', 'w'][side as usize])
}
