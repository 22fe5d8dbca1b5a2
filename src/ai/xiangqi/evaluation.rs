//! What the evaluation sees in a xiangqi position. The weights are in `weights.txt`.
//!
//! Everything is inlined, so that it is compiled for each instruction set that `evaluate` is.

use std::sync::OnceLock;

use super::endings;
use crate::ai::weights::{FULL_PHASE, TermSink, Weighed, Weights, terms};
use crate::rules::xiangqi::{Board, Kind, Piece, Points, Square, between, home_half, lines, palace};
use crate::rules::{Board as _, BySide, Side};

/// The pieces that can cross the river.
const ATTACKERS: [Kind; 4] = [Kind::Soldier, Kind::Horse, Kind::Cannon, Kind::Chariot];

terms! {
    MATERIAL: 6,
    /// By kind, rank from the owner's side, and file from the edge to the centre.
    PLACEMENT: 7 * 10 * 5,
    TEMPO: 1,
    /// By the number of safe points that the piece reaches.
    HORSE_MOBILITY: 9,
    CANNON_MOBILITY: 18,
    CHARIOT_MOBILITY: 18,
    GENERAL_MOBILITY: 5,
    /// By kind. For soldiers, advisors and elephants this is mostly being linked.
    PROTECTED: 6,
    /// By whether the attacker is to move, its kind, the victim's kind, and whether the victim is protected.
    THREAT: 2 * 4 * 6 * 2,
    /// For each attacker, by its kind and the number of the enemy's advisors.
    AGAINST_ADVISORS: 4 * 3,
    AGAINST_ELEPHANTS: 4 * 3,
    /// For each cannon, by the number of its own advisors, which are its screens in the endgame.
    CANNON_WITH_ADVISORS: 3,
    /// By the numbers of chariots and of other officers across the river, and of the enemy's advisors.
    INVASION: 3 * 4 * 3,
    /// By the numbers of chariots, horses and cannons.
    ARMY: 3 * 3 * 3,
    /// For each point of the enemy's palace that a kind attacks.
    PALACE_POINTS: 4,
    /// By the number of pieces that attack the enemy's palace, and whether the side has a chariot.
    PALACE_ATTACKERS: 6 * 2,
    /// By the kind that can give a check from a point that the enemy does not attack.
    SAFE_CHECK: 4,
    /// By file or rank and the number of screens: 空头炮, 中炮, 沉底炮.
    CANNON_ON_GENERAL: 2 * 4,
    /// By the kind of each of the two screens that a cannon pins.
    CANNON_PIN: 7,
    /// A cannon on the general's line with none or two screens, by the number of its side's chariots.
    CANNON_WITH_CHARIOTS: 2 * 3,
    CHARIOT_PIN: 7,
    /// By the number of pieces in front of the general on its file, up to the enemy's palace.
    GENERAL_COVER: 3,
}

/// The points that a side attacks.
#[derive(Clone, Copy, Default)]
struct Control {
    by_kind: [Points; Kind::ALL.len()],
    all: Points,
    /// Each horse's, cannon's and chariot's moves, two to a kind.
    officer_moves: [[Points; 2]; 3],
    palace_attackers: usize,
}

impl Control {
    #[inline(always)]
    fn of(board: &Board, side: Side) -> Control {
        let mut control = Control::default();
        macro_rules! add {
            ($($kind:expr),*) => {$(
                for (from, nth) in board.pieces(side, $kind).zip(0..) {
                    let piece = Piece { side, kind: $kind };
                    let attacks = if $kind == Kind::Cannon { board.cannon_range(from) } else { board.reach(piece, from) };
                    control.by_kind[$kind as usize] |= attacks;
                    control.all |= attacks;
                    control.palace_attackers += usize::from((attacks & palace(!side)).exist());
                    if let Some(moves) = control.officer_moves.get_mut(($kind as usize).wrapping_sub(Kind::Horse as usize)) {
                        moves[nth % 2] = if $kind == Kind::Cannon { board.reach(piece, from) } else { attacks };
                    }
                }
            )*};
        }
        add!(
            Kind::Soldier,
            Kind::Advisor,
            Kind::Elephant,
            Kind::Horse,
            Kind::Cannon,
            Kind::Chariot,
            Kind::General
        );
        control
    }
}

/// One side's view of the board.
struct Survey<'a, T> {
    board: &'a Board,
    side: Side,
    own: &'a Control,
    enemy: &'a Control,
    sink: &'a mut T,
}

impl<T: TermSink> Survey<'_, T> {
    #[inline(always)]
    fn count(&mut self, weight: usize, points: Points) {
        self.sink.count(self.side, weight, points.size() as i32);
    }

    #[inline(always)]
    fn note(&mut self, weight: usize) {
        self.sink.note(self.side, weight);
    }

    #[inline(always)]
    fn pieces(&self, kind: Kind) -> Points {
        self.board.pieces(self.side, kind)
    }

    #[inline(always)]
    fn number(&self, side: Side, kind: Kind) -> usize {
        self.board.pieces(side, kind).size() as usize
    }

    #[inline(always)]
    fn placement(&mut self) {
        for kind in Kind::ALL {
            for square in self.pieces(kind) {
                let rank =
                    if self.side == Side::First { square.rank() } else { Square::RANKS - 1 - square.rank() };
                self.note(
                    PLACEMENT
                        + kind as usize * 50
                        + (rank * 5 + square.file().min(8 - square.file())) as usize,
                );
            }
            if kind != Kind::General {
                self.count(MATERIAL + kind as usize, self.pieces(kind));
                self.count(PROTECTED + kind as usize, self.pieces(kind) & self.own.all);
            }
        }
    }

    #[inline(always)]
    fn mobility(&mut self) {
        let by = |kind: Kind| self.enemy.by_kind[kind as usize];
        let for_minor =
            !(self.board.side(self.side) | by(Kind::Soldier) | by(Kind::Advisor) | by(Kind::Elephant));
        let for_chariot = for_minor & !by(Kind::Horse) & !by(Kind::Cannon);
        let officers = [
            (Kind::Horse, HORSE_MOBILITY, for_minor),
            (Kind::Cannon, CANNON_MOBILITY, for_minor),
            (Kind::Chariot, CHARIOT_MOBILITY, for_chariot),
        ];
        for ((kind, term, safe), moves) in officers.into_iter().zip(&self.own.officer_moves) {
            for &moves in moves.iter().take(self.number(self.side, kind)) {
                self.note(term + (moves & safe).size() as usize);
            }
        }
        let steps = self.own.by_kind[Kind::General as usize] & !self.board.side(self.side) & !self.enemy.all;
        self.note(GENERAL_MOBILITY + steps.size() as usize);
    }

    #[inline(always)]
    fn threats(&mut self) {
        let first = usize::from(self.board.turn() == self.side) * ATTACKERS.len();
        for (attacker, kind) in ATTACKERS.into_iter().enumerate() {
            for target in self.own.by_kind[kind as usize]
                & self.board.side(!self.side)
                & !self.board.kind(Kind::General)
            {
                let victim = self.board.kind_at(target).map_or(0, |victim| victim as usize);
                self.note(
                    THREAT + ((first + attacker) * 6 + victim) * 2 + usize::from(self.enemy.all.has(target)),
                );
            }
        }
    }

    #[inline(always)]
    fn forces(&mut self) {
        let (side, across) = (self.side, home_half(!self.side));
        let (advisors, elephants) = (self.number(!side, Kind::Advisor), self.number(!side, Kind::Elephant));
        for (attacker, kind) in ATTACKERS.into_iter().enumerate() {
            let pieces = self.pieces(kind) & if kind == Kind::Soldier { across } else { Points::ALL };
            self.count(AGAINST_ADVISORS + attacker * 3 + advisors, pieces);
            self.count(AGAINST_ELEPHANTS + attacker * 3 + elephants, pieces);
            self.count(PALACE_POINTS + attacker, self.own.by_kind[kind as usize] & palace(!side));
        }
        self.count(CANNON_WITH_ADVISORS + self.number(side, Kind::Advisor), self.pieces(Kind::Cannon));
        let chariots = self.number(side, Kind::Chariot);
        self.note(
            ARMY + (chariots * 3 + self.number(side, Kind::Horse)) * 3 + self.number(side, Kind::Cannon),
        );
        let invading_chariots = (self.pieces(Kind::Chariot) & across).size() as usize;
        let other_invaders =
            ((self.pieces(Kind::Horse) | self.pieces(Kind::Cannon)) & across).size().min(3) as usize;
        self.note(INVASION + (invading_chariots * 4 + other_invaders) * 3 + advisors);
        self.note(PALACE_ATTACKERS + self.own.palace_attackers.min(5) * 2 + chariots.min(1));
    }

    #[inline(always)]
    fn pressure_on_general(&mut self) {
        let (board, general) = (self.board, self.board.general(!self.side));
        let safe = !self.enemy.all & !board.side(self.side);
        let [_, cannon_moves, _] = self.own.officer_moves;
        let checks = [
            board.occupancy().horse_posts(general) & self.own.by_kind[Kind::Horse as usize],
            board.cannon_range(general) & (cannon_moves[0] | cannon_moves[1]),
            board.occupancy().sight(general).direct & self.own.by_kind[Kind::Chariot as usize],
        ];
        for (attacker, posts) in (1..).zip(checks) {
            self.sink.count(self.side, SAFE_CHECK + attacker, (posts & safe).exist().into());
        }

        let kind_at = |square| board.kind_at(square).map_or(0, |kind| kind as usize);
        for cannon in lines(general) & self.pieces(Kind::Cannon) {
            let screens = between(cannon, general) & board.occupied();
            let count = screens.size().min(3) as usize;
            self.note(CANNON_ON_GENERAL + usize::from(cannon.rank() == general.rank()) * 4 + count);
            if count.is_multiple_of(2) {
                self.note(CANNON_WITH_CHARIOTS + count / 2 * 3 + self.number(self.side, Kind::Chariot));
                (screens & board.side(!self.side)).for_each(|screen| self.note(CANNON_PIN + kind_at(screen)));
            }
        }
        for chariot in lines(general) & self.pieces(Kind::Chariot) {
            let screens = between(chariot, general) & board.occupied();
            if !screens.several() {
                (screens & board.side(!self.side))
                    .for_each(|screen| self.note(CHARIOT_PIN + kind_at(screen)));
            }
        }
        let own_general = board.general(self.side);
        if let Some(far_end) = Square::at(own_general.file(), if self.side == Side::First { 7 } else { 2 }) {
            self.note(
                GENERAL_COVER + (between(own_general, far_end) & board.occupied()).size().min(2) as usize,
            );
        }
    }
}

impl Weighed for Board {
    const TERMS: &[(&str, usize)] = TERMS;
    const FITTED: &str = include_str!("weights.txt");

    fn weights() -> &'static OnceLock<Weights> {
        static WEIGHTS: OnceLock<Weights> = OnceLock::new();
        &WEIGHTS
    }

    #[inline(always)]
    fn observe(&self, sink: &mut impl TermSink) {
        let control = BySide([Control::of(self, Side::First), Control::of(self, Side::Second)]);
        sink.note(self.turn(), TEMPO);
        for side in Side::BOTH {
            let mut survey = Survey { board: self, side, own: &control[side], enemy: &control[!side], sink };
            survey.placement();
            survey.mobility();
            survey.threats();
            survey.forces();
            survey.pressure_on_general();
        }
    }

    #[inline(always)]
    fn phase(&self) -> i32 {
        let minors = (self.kind(Kind::Horse) | self.kind(Kind::Cannon)).size();
        (2 * self.kind(Kind::Chariot).size() + minors) as i32 * FULL_PHASE / 16
    }

    #[inline(always)]
    fn scale(&self, leader: Side) -> i32 {
        endings::scale(self, leader)
    }
}
