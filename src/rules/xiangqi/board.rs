//! The pieces on the board. It is `Copy`, so the search copies it instead of taking moves back.

use super::attacks::soldier_posts;
use super::{Kind, Occupancy, Piece, Points, Square, home_half, palace};
use crate::rules::fen::count_up;
use crate::rules::{BySide, Side, zobrist};

static PIECE_KEYS: [u64; 2 * Kind::ALL.len() * Square::SLOTS] = zobrist::keys(1);
const TURN_KEY: u64 = zobrist::keys::<1>(2)[0];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Default)]
pub struct Move {
    pub from: Square,
    pub to: Square,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Board {
    kinds: [Points; Kind::ALL.len()],
    sides: BySide<Points>,
    kind_at: [Option<Kind>; Square::COUNT],
    generals: BySide<Square>,
    occupancy: Occupancy,
    pub(super) turn: Side,
    pub(super) key: u64,
    /// Plies since the last capture.
    pub(in crate::rules) quiet_plies: u16,
    pub(in crate::rules) move_number: u16,
}

impl Board {
    pub(in crate::rules) fn empty(turn: Side) -> Board {
        Board {
            kinds: Default::default(),
            sides: BySide::default(),
            kind_at: [None; Square::COUNT],
            generals: BySide::default(),
            occupancy: Occupancy::default(),
            turn,
            key: if turn == Side::First { 0 } else { TURN_KEY },
            quiet_plies: 0,
            move_number: 1,
        }
    }

    pub fn kind(&self, kind: Kind) -> Points {
        self.kinds[kind as usize]
    }

    pub fn side(&self, side: Side) -> Points {
        self.sides[side]
    }

    pub fn pieces(&self, side: Side, kind: Kind) -> Points {
        self.side(side) & self.kind(kind)
    }

    pub fn occupied(&self) -> Points {
        self.side(Side::First) | self.side(Side::Second)
    }

    /// The pieces of both sides that can cross the river.
    pub fn attacking_pieces(&self) -> Points {
        self.kind(Kind::Soldier) | self.kind(Kind::Horse) | self.kind(Kind::Cannon) | self.kind(Kind::Chariot)
    }

    pub fn occupancy(&self) -> &Occupancy {
        &self.occupancy
    }

    pub fn general(&self, side: Side) -> Square {
        self.generals[side]
    }

    pub fn quiet_plies(&self) -> u16 {
        self.quiet_plies
    }

    pub fn kind_at(&self, square: Square) -> Option<Kind> {
        self.kind_at[square.index()]
    }

    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        self.kind_at(square).map(|kind| Piece { side: self.side_at(square), kind })
    }

    /// The points on which `other` has something else.
    #[inline(always)]
    pub fn differences(&self, other: &Board) -> Points {
        let mut differences = self.side(Side::First).0 ^ other.side(Side::First).0;
        for kind in Kind::ALL {
            differences |= self.kind(kind).0 ^ other.kind(kind).0;
        }
        Points(differences)
    }

    /// The owner of the piece on an occupied square.
    pub(super) fn side_at(&self, square: Square) -> Side {
        if self.side(Side::First).has(square) { Side::First } else { Side::Second }
    }

    pub(in crate::rules) fn put(&mut self, piece: Piece, square: Square) {
        self.toggle(piece, square);
        self.kind_at[square.index()] = Some(piece.kind);
        self.occupancy.fill(square);
        if piece.kind == Kind::General {
            self.generals[piece.side] = square;
        }
    }

    /// Puts `piece` in the place of the one on `square`.
    pub(in crate::rules) fn replace(&mut self, piece: Piece, square: Square) {
        self.piece_at(square).into_iter().for_each(|old| self.toggle(old, square));
        self.put(piece, square);
    }

    /// Moves a piece of the side to move, without judging the move.
    #[inline(always)]
    pub(super) fn make(&mut self, Move { from, to }: Move) {
        let side = self.turn;
        let Some(kind) = self.kind_at[from.index()].take() else { return };
        self.toggle(Piece { side, kind }, from);
        self.occupancy.vacate(from);
        self.quiet_plies = count_up(self.quiet_plies);
        if let Some(kind) = self.kind_at(to) {
            self.toggle(Piece { side: !side, kind }, to);
            self.quiet_plies = 0;
        }
        self.put(Piece { side, kind }, to);
        if side == Side::Second {
            self.move_number = count_up(self.move_number);
        }
        self.pass();
    }

    /// Hands the turn over without a move, to ask what a side threatens.
    pub fn pass(&mut self) {
        self.turn = !self.turn;
        self.key ^= TURN_KEY;
    }

    fn toggle(&mut self, Piece { side, kind }: Piece, square: Square) {
        self.kinds[kind as usize] ^= Points::of(square);
        self.sides[side] ^= Points::of(square);
        self.key ^= PIECE_KEYS[(kind as usize * 2 + side as usize) * Square::SLOTS + square.index()];
    }

    /// The enemy pieces that attack the general of `side`.
    pub fn checkers(&self, side: Side) -> Points {
        self.threats_to_general(side, self.general(side), &self.occupancy)
    }

    /// The enemy pieces that would attack a general of `side` on `square`. A facing general is one.
    #[inline(always)]
    pub(super) fn threats_to_general(&self, side: Side, square: Square, occupancy: &Occupancy) -> Points {
        let sight = occupancy.sight(square);
        let threats = sight.direct & (self.kind(Kind::Chariot) | self.kind(Kind::General))
            | sight.over_screen & self.kind(Kind::Cannon)
            | occupancy.horse_posts(square) & self.kind(Kind::Horse)
            | soldier_posts(!side, square) & self.kind(Kind::Soldier);
        threats & self.side(!side)
    }

    /// The pieces of `side` that could capture on `target` given `occupancy`, pinned or not.
    pub fn attackers(&self, side: Side, target: Square, occupancy: &Occupancy) -> Points {
        let sight = occupancy.sight(target);
        let mut attackers = sight.direct & self.kind(Kind::Chariot)
            | sight.over_screen & self.kind(Kind::Cannon)
            | occupancy.horse_posts(target) & self.kind(Kind::Horse)
            | soldier_posts(side, target) & self.kind(Kind::Soldier);
        // These pieces' moves are their own reverse, within the area that they may enter.
        let defenders = |kind| occupancy.attacks(Piece { side, kind }, target) & self.kind(kind);
        if home_half(side).has(target) {
            attackers |= defenders(Kind::Elephant);
        }
        if palace(side).has(target) {
            attackers |= defenders(Kind::Advisor) | defenders(Kind::General);
        }
        attackers & self.side(side)
    }
}
