//! A jieqi position: a xiangqi board on which some pieces lie face down, and the pieces that nobody has seen.

use crate::rules::xiangqi::{self, Kind, Piece, Points, Square};
use crate::rules::{Board as _, BySide, Side};

/// By [`Kind`], without the general: how many of a side's pieces have not been seen.
pub type Pool = [u8; 6];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    pub step: xiangqi::Move,
    /// What a face-down piece turns out to be. A legal move that is not yet played does not know.
    pub turned_up: Option<Kind>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Board {
    /// A face-down piece stands here as the kind that starts on its point, which is how it moves.
    pub(super) pieces: xiangqi::Board,
    pub(super) face_down: Points,
    /// Face-down pieces that have moved without being drawn, as in a search. They block, but do not move or attack.
    pub(super) undrawn: Points,
    pub(super) pools: BySide<Pool>,
}

impl Board {
    pub fn pieces(&self) -> &xiangqi::Board {
        &self.pieces
    }

    pub fn face_down(&self) -> Points {
        self.face_down
    }

    pub fn undrawn(&self) -> Points {
        self.undrawn
    }

    /// Each kind that `side` may still turn up, with how many of it there are.
    pub fn unseen(&self, side: Side) -> impl Iterator<Item = (Kind, u8)> {
        Kind::ALL.into_iter().zip(self.pools[side]).filter(|&(_, count)| count > 0)
    }

    /// Face-up advisors and elephants may go anywhere.
    pub(super) fn roamers(&self) -> Points {
        (self.pieces.kind(Kind::Advisor) | self.pieces.kind(Kind::Elephant)) & !self.face_down
    }

    /// Where the piece on `from` could go if generals were safe.
    pub fn reach(&self, from: Square) -> Points {
        let Some(piece) = self.pieces.piece_at(from).filter(|_| !self.undrawn.has(from)) else {
            return Points::NONE;
        };
        let reach = if self.roamers().has(from) {
            self.pieces.occupancy().roaming(piece.kind, from)
        } else {
            self.pieces.reach(piece, from)
        };
        reach & !self.pieces.side(piece.side)
    }

    /// The pieces of `side` that could capture on `target`, pinned or not.
    pub fn attackers(&self, side: Side, target: Square) -> Points {
        let (board, occupancy) = (&self.pieces, self.pieces.occupancy());
        let roaming = |kind| occupancy.roaming(kind, target) & board.pieces(side, kind) & !self.face_down;
        (board.attackers(side, target, occupancy) | roaming(Kind::Advisor) | roaming(Kind::Elephant))
            & !self.undrawn
    }

    /// The enemy pieces that attack the general of `side`. A facing general is one.
    pub(super) fn checkers(&self, side: Side) -> Points {
        self.pieces.checkers(side) & !self.undrawn | self.attackers(!side, self.pieces.general(side))
    }

    /// Whether a step by either side leaves its general safe.
    pub(super) fn is_safe(&self, step: xiangqi::Move) -> bool {
        let next = xiangqi::Chased::after_step(self, step);
        !next.checkers(!next.turn()).exist()
    }

    pub fn generate(&self, wanted: Points, mut visit: impl FnMut(Move)) {
        for from in self.pieces.side(self.turn()) {
            let steps = (self.reach(from) & wanted).map(|to| xiangqi::Move { from, to });
            steps.filter(|&step| self.is_safe(step)).for_each(|step| visit(Move { step, turned_up: None }));
        }
    }

    /// A piece that is captured face down is shown to nobody, and so stays in its pool.
    pub(super) fn make(&mut self, Move { step, turned_up }: Move) {
        let (side, was_face_down) = (self.turn(), self.face_down.has(step.from));
        let touched = Points::of(step.from) | Points::of(step.to);
        self.pieces.apply(step);
        self.face_down &= !touched;
        self.undrawn &= !touched;
        match turned_up.filter(|_| was_face_down) {
            Some(kind) => {
                self.pools[side][kind as usize] -= 1;
                self.pieces.replace(Piece { side, kind }, step.to);
            }
            None if was_face_down => {
                self.face_down |= Points::of(step.to);
                self.undrawn |= Points::of(step.to);
            }
            None => {}
        }
    }

    pub fn pass(&mut self) {
        self.pieces.pass();
    }
}
