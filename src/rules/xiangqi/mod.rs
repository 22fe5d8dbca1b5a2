//! Xiangqi under the Asian (WXF) rules. Red is [`Side::First`].
//!
//! No legal move leaves a general attacked, so a general is never captured and every board has both.

mod attacks;
mod board;
mod explain;
mod fen;
mod movegen;
pub(super) mod notation;
mod opening;
mod piece;
mod repetition;
mod square;

pub use attacks::{Occupancy, between, home_half, lines, palace};
pub use board::{Board, Move};
pub use fen::START_FEN;
pub use opening::Opening;
pub use piece::{Kind, Piece};
pub(super) use repetition::{Chased, blame};
pub use square::{Points, Square};

use super::{Ending, MoveError, MoveText, Notation, NotationText, Outcome, Side};

/// Sixty moves each without a capture draw the game.
const QUIET_PLY_LIMIT: u16 = 120;

/// The rows from the top, with a FEN letter or `.` for each point.
type Grid = [[u8; Square::FILES as usize]; Square::RANKS as usize];

fn grid(occupied: Points, letter: impl Fn(Square) -> Option<char>) -> Grid {
    let mut grid: Grid = [[b'.'; _]; _];
    for square in occupied {
        let row = (Square::RANKS - 1 - square.rank()) as usize;
        grid[row][square.file() as usize] = letter(square).unwrap_or('.') as u8;
    }
    grid
}

pub(super) fn rows(occupied: Points, letter: impl Fn(Square) -> Option<char>) -> Vec<String> {
    grid(occupied, letter).iter().map(|row| String::from_utf8_lossy(row).into_owned()).collect()
}

impl super::Board for Board {
    type Move = Move;

    fn turn(&self) -> Side {
        self.turn
    }

    fn key(&self) -> u64 {
        self.key
    }

    fn fen(&self) -> String {
        fen::write(self)
    }

    fn rows(&self) -> Vec<String> {
        rows(self.occupied(), |square| self.piece_at(square).map(Piece::letter))
    }

    fn has_point(&self, name: &str) -> bool {
        Square::parse(name).is_some()
    }

    fn in_check(&self) -> bool {
        self.checkers(self.turn).exist()
    }

    fn legal_moves(&self) -> Vec<Move> {
        let mut moves = Vec::with_capacity(64);
        self.generate(Points::ALL, |from, targets| moves.extend(targets.map(|to| Move { from, to })));
        moves
    }

    fn apply(&mut self, mv: Move) {
        self.make(mv);
    }

    fn read_move(&self, text: &str) -> Result<Move, MoveError> {
        notation::read(self, self, text, |mv| self.check_move(mv))
    }

    fn stored_move(&self, text: &str) -> Option<Move> {
        let (from, to) = text.split_at_checked(2)?;
        let (from, to) = (Square::parse(from)?, Square::parse(to)?);
        let untouchable = self.side(self.turn) | self.kind(Kind::General);
        (self.side(self.turn).has(from) && !untouchable.has(to)).then_some(Move { from, to })
    }

    fn canonical(&self, mv: Move) -> MoveText {
        notation::iccs(mv)
    }

    fn notation(&self, mv: Move, notation: Notation) -> NotationText {
        notation::write(self, mv, notation, false)
    }

    fn captured(&self, mv: Move) -> Option<char> {
        self.piece_at(mv.to).map(Piece::letter)
    }

    fn ending(&self) -> Option<Outcome> {
        if self.count_moves() == 0 {
            let reason = if self.in_check() { Ending::Checkmate } else { Ending::Stalemate };
            return Some(Outcome::win(!self.turn, reason));
        }
        (!self.attacking_pieces().exist()).then(|| Outcome::draw(Ending::InsufficientMaterial))
    }

    fn is_at_move_limit(&self) -> bool {
        self.quiet_plies >= QUIET_PLY_LIMIT
    }

    fn blame_cycle(&self, cycle: &[Move]) -> Option<(Side, Ending)> {
        blame(self, cycle.iter().copied())
    }

    fn perft(&self, depth: u8) -> u64 {
        movegen::perft(self, depth)
    }
}
