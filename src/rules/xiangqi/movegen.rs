//! Legal moves, generated without allocating and without making a move.
//!
//! Most pieces cannot expose their general, and their moves are legal as generated. Only the moves of
//! pinned pieces, of the general, and out of check are tested one by one.

use arrayvec::ArrayVec;
use fearless_simd::{Level, dispatch};

use super::attacks::{between, horse_leaps, horse_leg, lines, soldier_posts, surroundings};
use super::{Board, Kind, Move, Piece, Points, Square};

/// How the enemy pieces bear on the general of the side to move.
#[derive(Default)]
struct Danger {
    /// Pieces that may expose the general by leaving: on a line, as one of two screens, or on a leg.
    pinned: Points,
    /// Empty points where a piece would become the screen of a cannon (空头炮).
    hollow: Points,
    /// Where a piece might end a check, by capturing or blocking. Empty when there is no check.
    answers: Points,
    /// The screens of checking cannons, which can also end a check by leaving.
    screens: Points,
}

impl Board {
    /// Calls `visit` with each piece of the side to move and its legal targets among `wanted`.
    #[inline(always)]
    pub fn generate(&self, wanted: Points, mut visit: impl FnMut(Square, Points)) {
        let side = self.turn;
        let danger = self.danger();
        let open = wanted & !self.side(side);
        let suspects = if danger.answers.exist() { Points::ALL } else { danger.pinned };

        // A macro and not a loop, so that each kind gets its own code with the kind known.
        macro_rules! generate_for {
            ($($kind:expr),*) => {$(
                for from in self.pieces(side, $kind) {
                    let mut targets = self.reach(Piece { side, kind: $kind }, from) & open;
                    if suspects.has(from) {
                        if danger.answers.exist() && !danger.screens.has(from) {
                            targets &= danger.answers;
                        }
                        targets = self.safe_targets(from, targets);
                    } else {
                        targets &= !danger.hollow;
                    }
                    visit(from, targets);
                }
            )*};
        }
        generate_for!(Kind::Chariot, Kind::Cannon, Kind::Horse, Kind::Soldier, Kind::Elephant, Kind::Advisor);

        let general = self.general(side);
        let steps = self.reach(Piece { side, kind: Kind::General }, general) & open;
        visit(general, self.safe_targets(general, steps));
    }

    #[inline(always)]
    pub fn count_moves(&self) -> u32 {
        let mut count = 0;
        self.generate(Points::ALL, |_, targets| count += targets.size());
        count
    }

    /// Where `piece` could go from `from` if generals were safe and its own pieces could be taken.
    #[inline(always)]
    pub fn reach(&self, piece: Piece, from: Square) -> Points {
        if piece.kind == Kind::Cannon {
            let sight = self.occupancy().sight(from);
            return sight.direct & !self.occupied() | sight.over_screen;
        }
        self.occupancy().attacks(piece, from)
    }

    /// The pieces that would attack the mover's general after a move by either side.
    #[inline(always)]
    pub fn exposed_by(&self, Move { from, to }: Move) -> Points {
        let side = self.side_at(from);
        let mut occupancy = *self.occupancy();
        occupancy.vacate(from);
        occupancy.fill(to);
        let general = if from == self.general(side) { to } else { self.general(side) };
        self.threats_to_general(side, general, &occupancy) & !Points::of(to)
    }

    /// A quick test that every check passes, also in jieqi.
    #[inline(always)]
    pub fn may_check(&self, Move { from, to }: Move) -> bool {
        (surroundings(self.general(!self.turn)) & (Points::of(from) | Points::of(to))).exist()
    }

    /// Whether a legal move gives check.
    #[inline(always)]
    pub fn checks_with(&self, mv @ Move { from, to }: Move) -> bool {
        if !self.may_check(mv) {
            return false;
        }
        let (general, mut occupancy) = (self.general(!self.turn), *self.occupancy());
        occupancy.vacate(from);
        occupancy.fill(to);
        let sight = occupancy.sight(general);
        let posts = [
            (Kind::Chariot, sight.direct),
            (Kind::Cannon, sight.over_screen),
            (Kind::Horse, occupancy.horse_posts(general)),
            (Kind::Soldier, soldier_posts(self.turn, general)),
        ];
        let (stayers, mover) = (self.side(self.turn) & !Points::of(from), self.kind_at(from));
        posts.into_iter().any(|(kind, posts)| {
            (posts & self.kind(kind) & stayers).exist() | (mover == Some(kind)) & posts.has(to)
        })
    }

    #[inline(always)]
    fn safe_targets(&self, from: Square, targets: Points) -> Points {
        let mut safe = targets;
        for to in targets {
            if self.exposed_by(Move { from, to }).exist() {
                safe ^= Points::of(to);
            }
        }
        safe
    }

    #[inline(always)]
    fn danger(&self) -> Danger {
        let enemy = !self.turn;
        let general = self.general(self.turn);
        let occupied = self.occupied();
        let aligned = lines(general) & self.side(enemy);
        let mut danger = Danger {
            answers: soldier_posts(enemy, general) & self.pieces(enemy, Kind::Soldier),
            ..Danger::default()
        };

        let direct = (aligned & (self.kind(Kind::Chariot) | self.kind(Kind::General)))
            .map(|attacker| (attacker, between(attacker, general)));
        let leaping = (horse_leaps(general) & self.pieces(enemy, Kind::Horse))
            .map(|horse| (horse, horse_leg(horse, general)));
        for (attacker, path) in direct.chain(leaping) {
            let blockers = path & occupied;
            if !blockers.exist() {
                danger.answers |= path | Points::of(attacker);
            } else if !blockers.several() {
                danger.pinned |= blockers;
            }
        }
        for cannon in aligned & self.kind(Kind::Cannon) {
            let path = between(cannon, general);
            let screens = path & occupied;
            match screens.size() {
                0 => danger.hollow |= path,
                1 => {
                    danger.answers |= path | Points::of(cannon);
                    danger.screens |= screens;
                }
                2 => danger.pinned |= screens,
                _ => {}
            }
        }
        danger
    }
}

/// The last ply is counted and not played. Counting bits is far quicker with instructions that not every
/// processor has, so the choice is made at run time.
pub(super) fn perft(board: &Board, depth: u8) -> u64 {
    dispatch!(Level::new(), _ => count_lines(board, depth))
}

#[inline(always)]
fn count_lines(board: &Board, depth: u8) -> u64 {
    let Some(remaining) = depth.checked_sub(1) else { return 1 };
    let mut moves = ArrayVec::<(Square, Points), 16>::new();
    board.generate(Points::ALL, |from, targets| moves.push((from, targets)));
    let mut nodes = 0;
    for (from, targets) in moves {
        for to in targets {
            let mut next = *board;
            next.make(Move { from, to });
            nodes += if remaining == 1 { next.count_moves().into() } else { perft(&next, remaining) };
        }
    }
    nodes
}
