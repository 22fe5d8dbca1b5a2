//! Who is to blame for a repetition under the Asian rules: perpetual check (长将) or chase (长捉).
//!
//! Each side gets the gravest offence that fits all of its moves in the cycle, and the graver one loses.

use std::cmp::Ordering;

use super::attacks::{horse_leaps, horse_leg};
use super::{Board, Kind, Move, Piece, Points, Square, home_half};
use crate::rules::{BySide, Ending, Side};

/// A board that these rules apply to: xiangqi's, or jieqi's.
pub trait Chased: crate::rules::Board + Copy {
    fn layout(&self) -> &Board;

    fn legal_captors(&self, side: Side, target: Square) -> impl Iterator<Item = Square>;

    /// After a step by either side, whoever is to move.
    fn after_step(&self, step: Move) -> Self;
}

impl Chased for Board {
    fn layout(&self) -> &Board {
        self
    }

    fn legal_captors(&self, side: Side, target: Square) -> impl Iterator<Item = Square> {
        let attackers = self.attackers(side, target, self.occupancy());
        attackers.filter(move |&from| !self.exposed_by(Move { from, to: target }).exist())
    }

    fn after_step(&self, step: Move) -> Board {
        let mut next = *self;
        if self.side_at(step.from) != self.turn {
            next.pass();
        }
        next.make(step);
        next
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Offence {
    None,
    Chase,
    /// Chasing a chariot that cannot leave a horse's leg outranks the chase that answers it.
    ChaseOfPinnedChariot,
    Check,
}

/// What every move of one side has done so far. The sets follow their pieces as those move.
struct Conduct {
    always_checks: bool,
    always_chased: Points,
    always_chased_while_pinned: Points,
}

impl Conduct {
    fn offence(&self) -> Offence {
        if self.always_checks {
            Offence::Check
        } else if self.always_chased_while_pinned.exist() {
            Offence::ChaseOfPinnedChariot
        } else if self.always_chased.exist() {
            Offence::Chase
        } else {
            Offence::None
        }
    }

    fn witness<B: Chased>(&mut self, before: &B, after: &B) {
        let side = before.turn();
        let checks = after.in_check();
        self.always_checks &= checks;
        let mut chased = Points::NONE;
        if !checks {
            let is_new = |&victim: &Square| threatens(after, victim) && !threatens(before, victim);
            self.always_chased.filter(is_new).for_each(|victim| chased |= Points::of(victim));
        }
        self.always_chased = chased;
        self.always_chased_while_pinned &= chased & chariots_on_legs(after.layout(), !side);
    }

    fn follow(&mut self, Move { from, to }: Move) {
        for victims in [&mut self.always_chased, &mut self.always_chased_while_pinned] {
            if victims.has(from) {
                *victims ^= Points::of(from) | Points::of(to);
            }
        }
    }
}

pub fn blame(start: &impl Chased, cycle: impl Iterator<Item = Move>) -> Option<(Side, Ending)> {
    let mut conduct = BySide::from_fn(|side| Conduct {
        always_checks: true,
        always_chased: start.layout().side(!side),
        always_chased_while_pinned: start.layout().side(!side),
    });
    let mut board = *start;
    for mv in cycle {
        let next = board.after_step(mv);
        conduct[board.turn()].witness(&board, &next);
        conduct[next.turn()].follow(mv);
        board = next;
    }
    let offender = match conduct[Side::First].offence().cmp(&conduct[Side::Second].offence()) {
        Ordering::Greater => Side::First,
        Ordering::Less => Side::Second,
        Ordering::Equal => return None,
    };
    let checks = conduct[offender].always_checks;
    Some((offender, if checks { Ending::PerpetualCheck } else { Ending::PerpetualChase }))
}

/// Whether the piece on `target` is threatened, whoever is to move.
fn threatens(board: &impl Chased, target: Square) -> bool {
    let Some(victim) = board.layout().piece_at(target) else { return false };
    let soldier_at_home = victim.kind == Kind::Soldier && home_half(victim.side).has(target);
    if victim.kind == Kind::General || soldier_at_home {
        return false;
    }
    // Generals and soldiers may chase freely.
    let exempt = board.layout().kind(Kind::General) | board.layout().kind(Kind::Soldier);
    board
        .legal_captors(!victim.side, target)
        .filter(|&from| !exempt.has(from))
        .any(|from| wins_material(board, Move { from, to: target }, victim))
}

fn wins_material(board: &impl Chased, capture: Move, victim: Piece) -> bool {
    let attacker = board.layout().kind_at(capture.from);
    let offers_exchange = attacker == Some(victim.kind)
        && board.legal_captors(victim.side, capture.from).any(|captor| captor == capture.to);
    if offers_exchange {
        return false;
    }
    if victim.kind == Kind::Chariot && matches!(attacker, Some(Kind::Horse | Kind::Cannon)) {
        return true;
    }
    board.after_step(capture).legal_captors(victim.side, capture.to).next().is_none()
}

/// The chariots of `side` that block the leg of a horse which would otherwise give check.
fn chariots_on_legs(board: &Board, side: Side) -> Points {
    let general = board.general(side);
    let horses = horse_leaps(general) & board.pieces(!side, Kind::Horse);
    horses.fold(Points::NONE, |legs, horse| legs | horse_leg(horse, general))
        & board.pieces(side, Kind::Chariot)
}
