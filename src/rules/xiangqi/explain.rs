//! Judges one move rule by rule, to say why it is illegal.
//!
//! It works from coordinates and by making the move, not from the generator's shortcuts, so that a test
//! can hold the two against each other.

use super::attacks::{between, elephant_eye, horse_leg};
use super::piece::forward;
use super::{Board, Kind, Move, Piece, Points, Square, home_half, palace};
use crate::rules::{Board as _, Fault, IllegalMove, Message, message};

impl Board {
    pub fn check_move(&self, mv: Move) -> Result<Move, IllegalMove> {
        self.check_step(mv, false)?;
        let next = self.after(mv);
        next.require_safe_general(next.checkers(self.turn), self.in_check()).map(|()| mv)
    }

    /// Everything but the general's safety. A piece that `roams` is bound by neither palace nor river.
    pub(in crate::rules) fn check_step(&self, mv: Move, roams: bool) -> Result<(), IllegalMove> {
        let piece = self.piece_at(mv.from).ok_or_else(|| IllegalMove::no_piece(mv.from))?;
        if piece.side != self.turn {
            return Err(IllegalMove::not_your_piece(mv.from));
        }
        if self.side(self.turn).has(mv.to) {
            return Err(IllegalMove::own_piece_on_target(mv.to));
        }
        if !fits_pattern(piece, mv) {
            return Err(bad_pattern(piece, [mv.from, mv.to]));
        }
        if !roams {
            stays_in_bounds(piece, mv)?;
        }
        self.way_is_clear(piece, mv)
    }

    fn way_is_clear(&self, piece: Piece, Move { from, to }: Move) -> Result<(), IllegalMove> {
        let way = match piece.kind {
            Kind::Horse => horse_leg(from, to),
            Kind::Elephant => elephant_eye(from, to),
            Kind::Chariot | Kind::Cannon => between(from, to),
            Kind::Soldier | Kind::Advisor | Kind::General => Points::NONE,
        };
        let blockers = way & self.occupied();
        let jumps = piece.kind == Kind::Cannon && self.occupied().has(to);
        let count = blockers.size();
        if count == u32::from(jumps) {
            return Ok(());
        }
        let (list, zh) = (list(blockers), piece.simplified());
        Err(match piece.kind {
            Kind::Horse => Fault::HorseLegBlocked.at(
                blockers,
                message!(
                    "The horse on {from} cannot reach {to}: the piece on {list} blocks its leg.",
                    "蹩马腿：{list} 上有棋子，{from} 的马不能跳到 {to}。"
                ),
            ),
            Kind::Elephant => Fault::ElephantEyeBlocked.at(
                blockers,
                message!(
                    "The elephant on {from} cannot reach {to}: the piece on {list} blocks its eye.",
                    "塞象眼：{list} 上有棋子，{from} 的{zh}不能飞到 {to}。"
                ),
            ),
            Kind::Cannon if jumps => Fault::CannonNeedsOneScreen.at(
                blockers,
                message!(
                    "A cannon captures over exactly one piece, but there are {count} between {from} and {to}.",
                    "炮吃子必须隔一个炮架，而 {from} 与 {to} 之间有 {count} 个棋子。"
                ),
            ),
            _ => IllegalMove::path_blocked(blockers),
        })
    }

    /// On the board after a move, given the attackers of the mover's general.
    pub(in crate::rules) fn require_safe_general(
        &self,
        attackers: Points,
        was_in_check: bool,
    ) -> Result<(), IllegalMove> {
        let side = !self.turn;
        if attackers.has(self.general(!side)) {
            let message = message!(
                "The generals would face each other with no piece between them.",
                "将帅照面：走后将帅在同一条直线上，中间没有棋子。"
            );
            return Err(Fault::GeneralsFacing.at(self.kind(Kind::General), message));
        }
        if !attackers.exist() {
            return Ok(());
        }
        let (list, zh) = (list(attackers), Piece { side, kind: Kind::General }.simplified());
        let message = if was_in_check {
            message!(
                "Your general is in check, and after this move it would be attacked from {list}.",
                "正被将军，必须应将：走后{zh}仍会受到 {list} 的攻击。"
            )
        } else {
            message!(
                "This move would put your general in check from {list}.",
                "不能送将：走后{zh}会受到 {list} 的攻击。"
            )
        };
        Err(Fault::KingInCheck.at(attackers, message))
    }
}

fn fits_pattern(piece: Piece, Move { from, to }: Move) -> bool {
    let advance = (to.rank() - from.rank()) * forward(piece.side);
    let (files, ranks) = ((to.file() - from.file()).abs(), advance.abs());
    match piece.kind {
        Kind::Soldier => files + ranks == 1 && advance >= 0,
        Kind::Advisor => (files, ranks) == (1, 1),
        Kind::Elephant => (files, ranks) == (2, 2),
        Kind::Horse => files * ranks == 2,
        Kind::Cannon | Kind::Chariot => files == 0 || ranks == 0,
        Kind::General => files + ranks == 1,
    }
}

pub(super) fn bad_pattern(piece: Piece, squares: impl IntoIterator<Item = Square>) -> IllegalMove {
    let zh = piece.simplified();
    let message = match piece.kind {
        Kind::Soldier => message!(
            "A soldier moves one point forward, or sideways once across the river, and never back.",
            "{zh}每次向前走一步，过河后可以横走，不能后退。"
        ),
        Kind::Advisor => message!("An advisor moves one point diagonally.", "{zh}只能斜走一步。"),
        Kind::Elephant => message!("An elephant moves two points diagonally.", "{zh}走田字：只能斜走两步。"),
        Kind::Horse => message!(
            "A horse moves one point straight and then one diagonally outward.",
            "马走日字：先直走一步，再斜走一步。"
        ),
        Kind::Cannon => message!("A cannon moves along a rank or a file.", "炮只能沿直线走。"),
        Kind::Chariot => message!("A chariot moves along a rank or a file.", "车只能沿直线走。"),
        Kind::General => {
            message!("A general moves one point along a rank or a file.", "{zh}只能直走或横走一步。")
        }
    };
    Fault::BadPattern.at(squares, message)
}

fn stays_in_bounds(piece: Piece, Move { from, to }: Move) -> Result<(), IllegalMove> {
    let home = home_half(piece.side);
    let names = || piece.name();
    match piece.kind {
        Kind::General | Kind::Advisor if !palace(piece.side).has(to) => {
            let Message { en, zh } = names();
            let message = message!("The {en} cannot leave the palace for {to}.", "{zh}不能走出九宫到 {to}。");
            Err(Fault::LeavesPalace.at([to], message))
        }
        Kind::Elephant if !home.has(to) => {
            let zh = names().zh;
            let message = message!("An elephant cannot cross the river to {to}.", "{zh}不能过河到 {to}。");
            Err(Fault::ElephantCrossesRiver.at([to], message))
        }
        Kind::Soldier if home.has(from) && from.rank() == to.rank() => {
            let zh = names().zh;
            let message = message!(
                "The soldier on {from} cannot move sideways before it has crossed the river.",
                "{from} 的{zh}还没过河，不能横走。"
            );
            Err(Fault::SoldierBeforeRiver.at([from], message))
        }
        _ => Ok(()),
    }
}

fn list(points: Points) -> String {
    points.map(|square| square.to_string()).collect::<Vec<_>>().join(", ")
}
