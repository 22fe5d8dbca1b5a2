//! Static exchange evaluation: the outcome of capturing back and forth on one point, cheapest piece first.

use crate::ai::score::Score;
use crate::rules::Board as _;
use crate::rules::xiangqi::{Board, Kind, Move, Points};

pub fn worth(kind: Kind) -> Score {
    [100, 170, 180, 420, 450, 950, 10_000][kind as usize]
}

pub fn nets(board: &Board, Move { from, to }: Move, threshold: Score) -> bool {
    let worth_at = |square| board.kind_at(square).map_or(0, worth);
    let mut surplus = worth_at(to) - threshold;
    if surplus < 0 || surplus >= worth_at(from) {
        return surplus >= 0;
    }
    let (mut occupancy, mut present) = (*board.occupancy(), board.occupied());
    let (mut captor, mut side) = (from, board.turn());
    // `side` has just captured and is content with `surplus`. Its opponent takes back only if that helps.
    loop {
        occupancy.vacate(captor);
        present ^= Points::of(captor);
        surplus = worth_at(captor) - surplus - 1;
        // Attackers are found anew each time, since every capture adds or removes a cannon's screen.
        let attackers = board.attackers(!side, to, &occupancy) & present;
        match attackers.min_by_key(|&square| worth_at(square)) {
            Some(cheapest) if surplus >= 0 => (captor, side) = (cheapest, !side),
            _ => return side == board.turn(),
        }
    }
}
