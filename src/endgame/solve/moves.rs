//! Moves, attacks and checks in a row, for all placements of the generals at once.
//!
//! A general can stand in a piece's way, or be a cannon's screen. So a move is not simply possible or not: it has
//! the set of lanes in which it is.

use std::ops::ControlFlow;
use std::sync::LazyLock;

use super::rays::{Ray, Time, rays};
use crate::endgame::index::{Lane, Lanes, Link, Scene};
use crate::rules::Side;
use crate::rules::xiangqi::{Kind, Piece, Points, Square, between, palace};

/// The lanes with both generals on one file, each with the points between them.
static FACING: LazyLock<Vec<(Lanes, Points)>> = LazyLock::new(|| {
    let facing = |lane: Lane| {
        let [red, black] = Side::BOTH.map(|side| lane.general(side));
        (red.file() == black.file()).then(|| (Lanes::of(lane), between(red, black)))
    };
    Lane::all().filter_map(facing).collect()
});

impl Scene {
    /// The lanes that are positions with `turn` to move: the other side is not in check.
    pub fn legal_lanes(&self, turn: Side) -> Lanes {
        if !self.is_used() {
            return Lanes::NONE;
        }
        let mut illegal = Lanes::NONE;
        self.occupied.for_each(|square| illegal |= Lanes::with_general_on(square));
        let open_files = FACING.iter().filter(|&&(_, between)| !(between & self.occupied).exist());
        open_files.for_each(|&(lanes, _)| illegal |= lanes);
        self.attacks(turn, palace(!turn), |_, _, square, lanes| {
            illegal |= lanes & Lanes::with_general_on(square)
        });
        !illegal
    }

    /// Visits each piece of `side` but its general that could capture on one of `targets`, with the point it
    /// stands on, the target, and the lanes in which it could.
    #[inline(always)]
    pub fn attacks(&self, side: Side, targets: Points, mut visit: impl FnMut(Piece, Square, Square, Lanes)) {
        for party in self.parties_of(side) {
            let (piece, rays) = (party.piece(), rays(party.piece(), Time::Forwards));
            for (from, ray) in
                party.squares().flat_map(|from| rays[from.index()].iter().map(move |ray| (from, ray)))
            {
                // The lanes in which the ray has met no piece yet, and exactly one.
                let (mut clear, mut screened) = (self.open_lanes(ray), Lanes::NONE);
                for &to in &ray.squares {
                    let striking = if piece.kind == Kind::Cannon { screened } else { clear };
                    if targets.has(to) && striking.exist() {
                        visit(piece, from, to, striking);
                    }
                    let filled = if self.occupied.has(to) { Lanes::ALL } else { Lanes::with_general_on(to) };
                    (clear, screened) = (clear & !filled, screened & !filled | clear & filled);
                }
            }
        }
    }

    /// Those of `lanes` from which `side` has a move without capture into a set. `set` gives its lanes in a row, and is
    /// told which of them matter.
    #[inline(always)]
    pub fn reaching(&self, side: Side, lanes: Lanes, set: impl Fn(usize, Lanes) -> Lanes) -> Lanes {
        let mut others = lanes & !set(self.row(), lanes.stepped(side)).stepped(side);
        if others.exist() {
            _ = self.slide(side, Time::Forwards, |link, passable| {
                others &= !(passable & link.carry(set(link.row, link.carry(others & passable))));
                if others.exist() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            });
        }
        lanes & !others
    }

    /// Visits the rows and lanes from which `side` can have come to `lanes` without a capture. Some of those lanes
    /// may be illegal.
    #[inline(always)]
    pub fn origins(&self, side: Side, lanes: Lanes, mut visit: impl FnMut(usize, Lanes)) {
        visit(self.row(), lanes.stepped(side));
        _ = self.slide(side, Time::Backwards, |link, passable| {
            visit(link.row, link.carry(lanes & passable));
            ControlFlow::Continue(())
        });
    }

    /// Visits the row that each move without capture leads to, with the lanes in which no general is in its way.
    /// One that stands where the move ends makes that lane illegal in the other row.
    #[inline(always)]
    fn slide(
        &self,
        side: Side,
        time: Time,
        mut visit: impl FnMut(Link, Lanes) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        // The last digits come first, since their rows are near and likely to be in the processor's cache.
        for party in self.parties.iter().rev().filter(|party| party.piece().side == side) {
            let rays = rays(party.piece(), time);
            for from in party.squares() {
                for ray in &rays[from.index()] {
                    let mut passable = self.open_lanes(ray);
                    for &to in &ray.squares {
                        if self.occupied.has(to) || !passable.exist() {
                            break;
                        }
                        visit(self.after(party, from, to), passable)?;
                        passable &= !Lanes::with_general_on(to);
                    }
                }
            }
        }
        ControlFlow::Continue(())
    }

    #[inline(always)]
    fn open_lanes(&self, ray: &Ray) -> Lanes {
        match ray.gate {
            None => Lanes::ALL,
            Some(gate) if self.occupied.has(gate) => Lanes::NONE,
            Some(gate) => !Lanes::with_general_on(gate),
        }
    }
}
