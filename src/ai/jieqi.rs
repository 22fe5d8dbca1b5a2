//! Jieqi for the search. A face-down piece is worth the average of its side's unseen pool.
//!
//! A move at the root that turns a piece up is searched once for each kind that it could be. Deeper in the tree
//! the piece stays undrawn, so the search can neither know its luck nor choose it.

use super::network::Network;
use super::score::Score;
use super::search::Searchable;
use crate::rules::jieqi::{Board, Move};
use crate::rules::xiangqi::{self, Kind, Points, Square, home_half};
use crate::rules::{Board as _, Side};

/// Advisors and elephants are worth more than in xiangqi, since they roam.
const WORTH: [Score; 7] = [130, 250, 230, 420, 470, 1_000, 0];

/// For each point that a face-up piece reaches.
const MOBILITY: [Score; 7] = [12, 6, 6, 10, 2, 5, 0];

/// In hundredths of the pool's average: a piece that is still face down has yet to come into play.
const FACE_DOWN_SHARE: Score = 85;

/// For each attacker across the river, by how few steps it is from the enemy general.
const NEARNESS: Score = 5;

fn average(board: &Board, side: Side) -> Score {
    let (sum, count) = board.unseen(side).fold((0, 0), |(sum, total), (kind, count)| {
        (sum + WORTH[kind as usize] * Score::from(count), total + Score::from(count))
    });
    sum / count.max(1)
}

fn worth(board: &Board, square: Square) -> Score {
    board.pieces().piece_at(square).map_or(0, |piece| {
        if board.face_down().has(square) { average(board, piece.side) } else { WORTH[piece.kind as usize] }
    })
}

fn strength(board: &Board, side: Side) -> Score {
    let (own, general) = (board.pieces().side(side), board.pieces().general(!side));
    let shares = FACE_DOWN_SHARE * (own & board.face_down() & !board.undrawn()).size() as Score
        + 100 * (own & board.undrawn()).size() as Score;
    let face_up = |square: Square| {
        let kind = board.pieces().kind_at(square).map_or(0, |kind| kind as usize);
        let steps =
            Score::from((square.file() - general.file()).abs() + (square.rank() - general.rank()).abs());
        let nearness = if home_half(!side).has(square) { NEARNESS * (10 - steps) } else { 0 };
        WORTH[kind] + MOBILITY[kind] * board.reach(square).size() as Score + nearness
    };
    average(board, side) * shares / 100 + (own & !board.face_down()).map(face_up).sum::<Score>()
}

impl Searchable for Board {
    type Evaluator<'a> = ();

    const SLOTS: usize = xiangqi::Board::SLOTS;
    const STALEMATE_LOSES: bool = true;
    const MARGIN_PERCENT: Score = 150;

    fn captures(&self, visit: impl FnMut(Move)) {
        self.generate(self.pieces().occupied(), visit);
    }

    fn quiet_moves(&self, visit: impl FnMut(Move)) {
        self.generate(!self.pieces().occupied(), visit);
    }

    fn pack(mv: Move) -> u16 {
        xiangqi::Board::pack(mv.step)
    }

    fn unpack(&self, packed: u16) -> Option<Move> {
        let mut found = None;
        let target = Points::of(Square::from_index(usize::from(packed) % Square::COUNT));
        self.generate(target, |mv| found = found.or((Board::pack(mv) == packed).then_some(mv)));
        found
    }

    fn outcomes(&self, mv: Move) -> Vec<(Move, Score)> {
        let kinds = self.unseen(self.turn()).filter(|_| self.face_down().has(mv.step.from));
        kinds.map(|(kind, count)| (Move { turned_up: Some(kind), ..mv }, count.into())).collect()
    }

    fn slot(&self, mv: Move) -> usize {
        self.pieces().slot(mv.step)
    }

    fn gives_check(&self, mv: Move) -> bool {
        self.pieces().may_check(mv.step) && self.after(mv).in_check()
    }

    fn gain(&self, mv: Move) -> Score {
        worth(self, mv.step.to)
    }

    /// Only the first recapture is counted.
    fn exchange_nets(&self, mv: Move, threshold: Score) -> bool {
        let surplus = self.gain(mv) - threshold;
        surplus >= worth(self, mv.step.from)
            || surplus >= 0 && !self.after(mv).attackers(!self.turn(), mv.step.to).exist()
    }

    fn after_pass(&self) -> Option<Board> {
        let mut next = *self;
        next.pass();
        ((self.pieces().side(self.turn()) & !self.pieces().kind(Kind::Soldier)).size() > 2).then_some(next)
    }

    fn evaluator(_: Option<&Network>) {}

    fn evaluate(&self, (): &mut ()) -> Score {
        strength(self, self.turn()) - strength(self, !self.turn())
    }

    fn structures(&self) -> [u64; 3] {
        let [_, first, second] = self.pieces().structures();
        [self.face_down().digest(), first, second]
    }

    fn reversible_plies(&self) -> usize {
        self.pieces().quiet_plies().into()
    }

    fn is_dead(&self) -> bool {
        self.pieces().occupied().size() == 2
    }
}
