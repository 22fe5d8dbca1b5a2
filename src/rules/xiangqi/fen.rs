//! Xiangqi FEN: read leniently, and accepted only if every piece could have come where it stands.

use std::fmt::Write;
use std::sync::LazyLock;

use super::{Board, Kind, Piece, Points, Square, grid, home_half, palace};
use crate::rules::fen::{Digits, Fen, board_field, unknown_letter};
use crate::rules::{Flaw, InvalidPosition, Message, Side, Variant, message};

pub const START_FEN: &str = "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w - - 0 1";

pub(super) static START: LazyLock<Board> =
    LazyLock::new(|| Board::read_fen(START_FEN).expect("the usual start is valid"));

impl Board {
    pub fn from_fen(text: &str) -> Result<Board, InvalidPosition> {
        // Most games begin there, and each is read for every request.
        if text == START_FEN { Ok(*START) } else { Board::read_fen(text) }
    }

    fn read_fen(text: &str) -> Result<Board, InvalidPosition> {
        let fen = Fen::split(text, Digits::AddUp)?;
        fen.require_shape(Square::FILES as usize, Square::RANKS as usize)?;
        let mut board = Board::empty(fen.turn(&["w", "r"], "b")?.unwrap_or(Side::First));
        (board.quiet_plies, board.move_number) = fen.counters()?;
        for (file, rank, letter) in fen.letters() {
            // Characters name a kind but not a side, so they have no place in a FEN.
            let kind = Kind::from_symbol(letter).filter(|_| letter.is_ascii());
            let kind = kind.ok_or_else(|| unknown_letter(letter, "r n b a k c p"))?;
            let side = if letter.is_ascii_uppercase() { Side::First } else { Side::Second };
            board.put(Piece { side, kind }, Square::from_index(rank * Square::FILES as usize + file));
        }
        board.validate()?;
        Ok(board)
    }

    fn validate(&self) -> Result<(), InvalidPosition> {
        for side in Side::BOTH {
            for kind in Kind::ALL {
                self.validate_pieces(Piece { side, kind })?;
            }
        }
        self.require_no_capture_of_general(self.checkers(!self.turn))
    }

    /// `attackers` are those of the general whose side is not to move.
    pub(in crate::rules) fn require_no_capture_of_general(
        &self,
        attackers: Points,
    ) -> Result<(), InvalidPosition> {
        if attackers.has(self.general(self.turn)) {
            let message = message!(
                "The generals face each other. Put a piece between them, or move one aside.",
                "将帅照面。请在中间放一个棋子，或把将帅错开。"
            );
            return Err(Flaw::GeneralsFacing.at(self.kind(Kind::General), message));
        }
        if attackers.exist() { Err(InvalidPosition::opponent_in_check(attackers)) } else { Ok(()) }
    }

    fn validate_pieces(&self, piece: Piece) -> Result<(), InvalidPosition> {
        let mut points = self.pieces(piece.side, piece.kind);
        let names = || {
            let (color, name) = (Variant::Xiangqi.color(piece.side).name(), piece.name());
            Message { en: format!("{} {}", color.en, name.en), zh: format!("{}的{}", color.zh, name.zh) }
        };
        let (count, most) = (points.size(), piece.kind.full_count());
        if piece.kind == Kind::General && count == 0 {
            let Message { en, zh } = names();
            return Err(Flaw::MissingKing.because(message!("The {en} is missing.", "缺少{zh}。")));
        }
        if count > most {
            let Message { en, zh } = names();
            let message = message!(
                "There are {count} {en}s, but a side has at most {most}.",
                "{zh}有 {count} 个，最多只能有 {most} 个。"
            );
            return Err(Flaw::TooManyPieces.at(points, message));
        }
        match points.find(|&square| !can_stand(piece, square)) {
            Some(square) => {
                let Message { en, zh } = names();
                let message = message!("A {en} can never stand on {square}.", "{zh}不可能走到 {square}。");
                Err(Flaw::MisplacedPiece.at([square], message))
            }
            None => Ok(()),
        }
    }
}

fn can_stand(Piece { side, kind }: Piece, square: Square) -> bool {
    let file = square.file();
    let rank = if side == Side::First { square.rank() } else { Square::RANKS - 1 - square.rank() };
    match kind {
        Kind::General => palace(side).has(square),
        Kind::Advisor => palace(side).has(square) && (file + rank) % 2 == 1,
        Kind::Elephant => matches!((file, rank), (2 | 6, 0 | 4) | (0 | 4 | 8, 2)),
        Kind::Soldier => !home_half(side).has(square) || rank >= 3 && file % 2 == 0,
        Kind::Horse | Kind::Cannon | Kind::Chariot => true,
    }
}

pub(super) fn write(board: &Board) -> String {
    let turn = if board.turn == Side::First { 'w' } else { 'b' };
    let mut fen = board_field(&grid(board.occupied(), |square| board.piece_at(square).map(Piece::letter)));
    _ = write!(fen, " {turn} - - {} {}", board.quiet_plies, board.move_number);
    fen
}
