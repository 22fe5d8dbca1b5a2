//! Jieqi (揭棋): xiangqi with the pieces shuffled and face down.
//!
//! There is no secret. A piece is drawn from its side's unseen pool at the moment that it is turned up, which gives
//! the same odds as shuffling first, so nothing can leak and the computer cannot peek.

mod board;
mod fen;

pub use board::{Board, Move, Pool};
pub use fen::START_FEN;

use super::text::bare_move;
use super::xiangqi::{self, Chased, Kind, Piece, Points, Square, notation};
use super::{
    Board as _, Ending, Fault, IllegalMove, MoveError, MoveText, Notation, NotationText, Outcome, Side,
    message,
};

const QUIET_PLY_LIMIT: u16 = 80;

impl Board {
    fn letter(&self, square: Square) -> Option<char> {
        let piece = self.pieces.piece_at(square)?;
        Some(if self.face_down.has(square) { ['X', 'x'][piece.side as usize] } else { piece.letter() })
    }

    fn check_move(&self, step: xiangqi::Move) -> Result<Move, IllegalMove> {
        self.pieces.check_step(step, self.roamers().has(step.from))?;
        let mv = Move { step, turned_up: None };
        let next = self.after(mv);
        next.pieces.require_safe_general(next.checkers(self.turn()), self.in_check()).map(|()| mv)
    }

    /// Reads the step, and the piece that the text says is turned up.
    fn read(&self, text: &str) -> Result<Move, MoveError> {
        let bare = bare_move(text);
        let (step, named) = match bare.strip_suffix(')').and_then(|rest| rest.rsplit_once('(')) {
            Some(parts) => parts,
            None if bare.ends_with(|c: char| c.is_ascii_alphabetic()) => bare.split_at(bare.len() - 1),
            None => (bare.as_str(), ""),
        };
        let turned_up = match named.chars().collect::<Vec<_>>()[..] {
            [] => None,
            [symbol] if Kind::from_symbol(symbol).is_some() => Kind::from_symbol(symbol),
            _ => return Err(MoveError::unreadable(text, "a3a4R, 兵九进一(车)")),
        };
        Ok(Move { turned_up, ..notation::read(self, &self.pieces, step, |step| self.check_move(step))? })
    }

    fn can_turn_up(&self, Move { step, turned_up }: Move) -> bool {
        turned_up.map_or(!self.face_down.has(step.from), |kind| {
            self.face_down.has(step.from) && self.unseen(self.turn()).any(|(unseen, _)| unseen == kind)
        })
    }
}

impl Chased for Board {
    fn layout(&self) -> &xiangqi::Board {
        &self.pieces
    }

    fn legal_captors(&self, side: Side, target: Square) -> impl Iterator<Item = Square> {
        self.attackers(side, target).filter(move |&from| self.is_safe(xiangqi::Move { from, to: target }))
    }

    fn after_step(&self, step: xiangqi::Move) -> Board {
        let mut next = *self;
        if !self.pieces.side(self.turn()).has(step.from) {
            next.pass();
        }
        next.after(Move { step, turned_up: None })
    }
}

impl super::Board for Board {
    type Move = Move;

    fn turn(&self) -> Side {
        self.pieces.turn()
    }

    fn key(&self) -> u64 {
        self.pieces.key() ^ self.face_down.digest().wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(32)
    }

    fn fen(&self) -> String {
        fen::write(self)
    }

    fn rows(&self) -> Vec<String> {
        xiangqi::rows(self.pieces.occupied(), |square| self.letter(square))
    }

    fn has_point(&self, name: &str) -> bool {
        self.pieces.has_point(name)
    }

    fn in_check(&self) -> bool {
        self.checkers(self.turn()).exist()
    }

    fn has_chance(&self) -> bool {
        self.face_down.exist()
    }

    fn legal_moves(&self) -> Vec<Move> {
        let mut moves = Vec::with_capacity(64);
        self.generate(Points::ALL, |mv| moves.push(mv));
        moves
    }

    fn apply(&mut self, mv: Move) {
        self.make(mv);
    }

    fn read_move(&self, text: &str) -> Result<Move, MoveError> {
        let (mv, from) = self.read(text).map(|mv| (mv, mv.step.from))?;
        match mv.turned_up {
            _ if self.can_turn_up(mv) => Ok(mv),
            None => Err(MoveError::Unreadable(message!(
                "The piece on {from} is face down, so in a list of moves its move must say what it turned out to be, as in a3a4R.",
                "{from} 是暗子，在着法列表中须注明翻出的棋子，例如 a3a4R。"
            ))),
            Some(_) => {
                let message = message!(
                    "The piece on {from} is not face down, or no such piece is left unseen.",
                    "{from} 不是暗子，或未见棋子中已没有这种棋子。"
                );
                Err(Fault::NoPiece.at([from], message).into())
            }
        }
    }

    fn read_live_move(&self, text: &str, luck: u64) -> Result<Move, MoveError> {
        let mv = self.read(text)?;
        if mv.turned_up.is_some() {
            return Err(MoveError::Unreadable(message!(
                "In a live game the server draws the piece that is turned up. Send the move without it.",
                "对局中翻出什么棋子由服务器抽取，着法中不要注明。"
            )));
        }
        let bag: Vec<Kind> = self
            .unseen(self.turn())
            .flat_map(|(kind, count)| std::iter::repeat_n(kind, count.into()))
            .collect();
        Ok(Move {
            turned_up: self.face_down.has(mv.step.from).then(|| bag[(luck % bag.len() as u64) as usize]),
            ..mv
        })
    }

    fn stored_move(&self, text: &str) -> Option<Move> {
        let (step, letter) = text.split_at_checked(4)?;
        let mv = Move {
            step: self.pieces.stored_move(step)?,
            turned_up: letter.chars().next().and_then(Kind::from_symbol),
        };
        (mv.turned_up.is_none() || self.can_turn_up(mv)).then_some(mv)
    }

    fn canonical(&self, mv: Move) -> MoveText {
        let mut text = self.pieces.canonical(mv.step);
        mv.turned_up.into_iter().for_each(|kind| text.push(Piece { side: self.turn(), kind }.letter()));
        text
    }

    fn notation(&self, mv: Move, style: Notation) -> NotationText {
        let mut text = notation::write(&self.pieces, mv.step, style, true);
        match mv.turned_up.map(|kind| Piece { side: self.turn(), kind }) {
            Some(piece) if style == Notation::Iccs => text.push(piece.letter()),
            Some(piece) => {
                ['(', notation::piece_name(piece, style), ')'].into_iter().for_each(|c| text.push(c))
            }
            None => {}
        }
        text
    }

    fn captured(&self, mv: Move) -> Option<char> {
        self.letter(mv.step.to)
    }

    /// Advisors and elephants can attack here, so only two bare generals are a dead position.
    fn ending(&self) -> Option<Outcome> {
        if self.legal_moves().is_empty() {
            return Some(Outcome::win(
                !self.turn(),
                if self.in_check() { Ending::Checkmate } else { Ending::Stalemate },
            ));
        }
        (self.pieces.occupied().size() == 2).then(|| Outcome::draw(Ending::InsufficientMaterial))
    }

    fn is_at_move_limit(&self) -> bool {
        self.pieces.quiet_plies() >= QUIET_PLY_LIMIT
    }

    fn blame_cycle(&self, cycle: &[Move]) -> Option<(Side, Ending)> {
        xiangqi::blame(self, cycle.iter().map(|mv| mv.step))
    }
}
