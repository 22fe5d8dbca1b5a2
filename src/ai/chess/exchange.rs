//! Static exchange evaluation: the outcome of capturing back and forth on one square, cheapest piece first.

use cozy_chess::{Move, Piece};

use crate::ai::score::Score;
use crate::ai::search::Searchable;
use crate::rules::chess::Board;

pub fn worth(piece: Piece) -> Score {
    [100, 320, 320, 500, 950, 10_000][piece as usize]
}

pub fn nets(board: &Board, mv: Move, threshold: Score) -> bool {
    let inner = board.inner();
    let mut surplus = board.gain(mv) - threshold;
    let mut at_stake = mv.promotion.or(Piece::try_index(board.kind_on(mv.from))).map_or(0, worth);
    if surplus < 0 || surplus >= at_stake || board.is_castling(mv) {
        return surplus >= 0;
    }
    let (mut occupied, mut color) = (inner.occupied() ^ mv.from.bitboard(), inner.side_to_move());
    // `color` has just captured and is content with `surplus`. Its opponent takes back only if that helps.
    loop {
        surplus = at_stake - surplus - 1;
        let attackers = board.attackers(!color, mv.to, occupied);
        let cheapest = Piece::ALL
            .into_iter()
            .find_map(|piece| Some((piece, (attackers & inner.pieces(piece)).next_square()?)));
        let Some((piece, square)) = cheapest.filter(|_| surplus >= 0) else {
            return color == inner.side_to_move();
        };
        occupied ^= square.bitboard();
        (at_stake, color) = (worth(piece), !color);
    }
}
