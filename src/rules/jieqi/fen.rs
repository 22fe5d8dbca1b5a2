//! Jieqi FEN, as Pikafish has it: the board with `X` and `x` for face-down pieces, the side to move, the unseen
//! pools, the plies without a capture and the move number.

use super::{Board, Pool};
use crate::rules::fen::{Digits, Fen, board_field, unknown_letter, unreadable};
use crate::rules::xiangqi::{self, Kind, Piece, Points, Square, palace};
use crate::rules::{Board as _, BySide, Flaw, InvalidPosition, Side, message};

pub const START_FEN: &str =
    "xxxxkxxxx/9/1x5x1/x1x1x1x1x/9/9/X1X1X1X1X/1X5X1/9/XXXXKXXXX w R2A2C2P5N2B2r2a2c2p5n2b2 0 1";

const POOL_ORDER: [Kind; 6] =
    [Kind::Chariot, Kind::Advisor, Kind::Cannon, Kind::Soldier, Kind::Horse, Kind::Elephant];

fn side_of(letter: char) -> Side {
    if letter.is_ascii_uppercase() { Side::First } else { Side::Second }
}

impl Board {
    /// Without pools, every piece that is not face up on the board counts as unseen.
    pub fn from_fen(text: &str) -> Result<Board, InvalidPosition> {
        let (fen, start) = (Fen::split(text, Digits::AddUp)?, xiangqi::Board::from_fen(xiangqi::START_FEN)?);
        fen.require_shape(Square::FILES as usize, Square::RANKS as usize)?;
        let (mut pieces, mut face_down) =
            (xiangqi::Board::empty(fen.turn(&["w", "r"], "b")?.unwrap_or(Side::First)), Points::NONE);
        (pieces.quiet_plies, pieces.move_number) =
            fen.counters_from(if fen.field(2).is_some() { 2 } else { 3 })?;
        for (file, rank, letter) in fen.letters() {
            let (square, side) = (Square::from_index(rank * Square::FILES as usize + file), side_of(letter));
            let kind = if letter.eq_ignore_ascii_case(&'x') {
                face_down |= Points::of(square);
                let role =
                    start.piece_at(square).filter(|role| role.side == side && role.kind != Kind::General);
                role.map(|role| role.kind).ok_or_else(|| {
                    Flaw::MisplacedPiece.at(
                        [square],
                        message!(
                            "No piece of that side starts face down on {square}.",
                            "{square} 不是这一方暗子的起始位置。"
                        ),
                    )
                })?
            } else {
                Kind::from_symbol(letter)
                    .filter(|_| letter.is_ascii())
                    .ok_or_else(|| unknown_letter(letter, "r n b a k c p x"))?
            };
            pieces.put(Piece { side, kind }, square);
        }
        let room = BySide::from_fn(|side| {
            std::array::from_fn(|kind| {
                Kind::ALL[kind].full_count() as i8
                    - (pieces.pieces(side, Kind::ALL[kind]) & !face_down).size() as i8
            })
        });
        let pools = fen
            .field(1)
            .map_or(Ok(BySide(room.0.map(|room| room.map(|count| count.max(0) as u8)))), read_pools)?;
        let board = Board { pieces, face_down, undrawn: Points::NONE, pools };
        Side::BOTH.into_iter().try_for_each(|side| board.validate_army(side, room[side]))?;
        pieces.require_no_capture_of_general(board.checkers(!board.turn())).map(|()| board)
    }

    /// `room` is how many of each kind the face-up pieces leave over.
    fn validate_army(&self, side: Side, room: [i8; 6]) -> Result<(), InvalidPosition> {
        let generals = self.pieces.pieces(side, Kind::General);
        if generals.size() != 1 || !(generals & palace(side)).exist() {
            return Err(Flaw::MissingKing.at(
                generals,
                message!("Each side needs one general, in its palace.", "双方的九宫中各须有一个将帅。"),
            ));
        }
        let face_down = self.face_down & self.pieces.side(side);
        let fits = self.pools[side].iter().zip(room).all(|(&unseen, room)| unseen as i8 <= room);
        if fits && face_down.size() <= self.pools[side].iter().map(|&count| u32::from(count)).sum() {
            return Ok(());
        }
        Err(Flaw::TooManyPieces.because(message!(
            "A side's face-up and unseen pieces must fit in one set, and its face-down pieces in its unseen pool.",
            "一方的明子与未见棋子合计不能超过一副棋，暗子也不能多于未见棋子。"
        )))
    }
}

fn read_pools(field: &str) -> Result<BySide<Pool>, InvalidPosition> {
    let mut pools = BySide::<Pool>::default();
    for pair in field.as_bytes().chunks(2) {
        let slot = Kind::from_symbol(pair[0].into())
            .and_then(|kind| pools[side_of(pair[0].into())].get_mut(kind as usize));
        let Some((slot, count)) = slot.zip(pair.get(1).filter(|count| count.is_ascii_digit())) else {
            return Err(unreadable(message!(
                "The unseen pool must be letters with counts, such as R2A1p5.",
                "未见棋子应写成字母加数量，例如 R2A1p5。"
            )));
        };
        *slot = count - b'0';
    }
    Ok(pools)
}

pub(super) fn write(board: &Board) -> String {
    let entry = |side, kind| format!("{}{}", Piece { side, kind }.letter(), board.pools[side][kind as usize]);
    let pools: String =
        Side::BOTH.into_iter().flat_map(|side| POOL_ORDER.map(|kind| entry(side, kind))).collect();
    let turn = if board.turn() == Side::First { 'w' } else { 'b' };
    format!(
        "{} {turn} {pools} {} {}",
        board_field(&board.rows()),
        board.pieces.quiet_plies,
        board.pieces.move_number
    )
}
