//! Chess and Chess960. White is [`Side::First`].

mod blockade;
mod board;
mod explain;
mod fen;
mod read;
mod winnable;
mod write;

pub use board::{Board, color, letter};
use cozy_chess::{BitBoard, Color, File, Move, Piece, Rank, Square};
pub use fen::{CHESS960_STARTS, START_FEN};

use super::{Ending, MoveError, MoveText, Notation, NotationText, Outcome, Side};

/// Fifty moves each without a capture or a pawn move draw the game.
const QUIET_PLY_LIMIT: u16 = 100;

/// The squares on which a piece could capture.
#[inline(always)]
pub fn attacks(piece: Piece, color: Color, from: Square, occupied: BitBoard) -> BitBoard {
    match piece {
        Piece::Pawn => cozy_chess::get_pawn_attacks(from, color),
        Piece::Knight => cozy_chess::get_knight_moves(from),
        Piece::Bishop => cozy_chess::get_bishop_moves(from, occupied),
        Piece::Rook => cozy_chess::get_rook_moves(from, occupied),
        Piece::Queen => {
            cozy_chess::get_bishop_moves(from, occupied) | cozy_chess::get_rook_moves(from, occupied)
        }
        Piece::King => cozy_chess::get_king_moves(from),
    }
}

impl Board {
    fn has_moves(&self) -> bool {
        self.inner.generate_moves(|_| true)
    }
}

impl super::Board for Board {
    type Move = Move;

    fn turn(&self) -> Side {
        Side::BOTH[self.inner.side_to_move() as usize]
    }

    #[inline]
    fn key(&self) -> u64 {
        let has_idle_right = self.inner.en_passant().is_some() && self.en_passant_target().is_none();
        if has_idle_right { self.inner.hash_without_ep() } else { self.inner.hash() }
    }

    fn fen(&self) -> String {
        fen::write(self)
    }

    fn rows(&self) -> Vec<String> {
        let symbol = |square| {
            self.inner
                .piece_on(square)
                .zip(self.inner.color_on(square))
                .map_or('.', |(piece, color)| letter(piece, color))
        };
        Rank::ALL
            .iter()
            .rev()
            .map(|&rank| File::ALL.iter().map(|&file| symbol(Square::new(file, rank))).collect())
            .collect()
    }

    fn has_point(&self, name: &str) -> bool {
        name.parse::<Square>().is_ok()
    }

    fn in_check(&self) -> bool {
        !self.inner.checkers().is_empty()
    }

    fn legal_moves(&self) -> Vec<Move> {
        let mut moves = Vec::with_capacity(48);
        self.inner.generate_moves(|of_one_piece| {
            moves.extend(of_one_piece);
            false
        });
        moves
    }

    #[inline]
    fn apply(&mut self, mv: Move) {
        self.make(mv);
    }

    fn read_move(&self, text: &str) -> Result<Move, MoveError> {
        read::read(self, text)
    }

    /// cozy-chess may panic on any illegal move, so in chess only a legal one is safe to apply.
    fn stored_move(&self, text: &str) -> Option<Move> {
        let mv = text.parse().ok()?;
        if self.inner.is_legal(mv) { Some(mv) } else { read::check_coordinates(self, mv).ok() }
    }

    fn canonical(&self, mv: Move) -> MoveText {
        write::uci(self, mv)
    }

    fn notation(&self, mv: Move, _: Notation) -> NotationText {
        write::san(self, mv)
    }

    fn captured(&self, mv: Move) -> Option<char> {
        self.victim(mv).map(|piece| letter(piece, !self.inner.side_to_move()))
    }

    fn ending(&self) -> Option<Outcome> {
        match (self.has_moves(), self.in_check()) {
            (false, true) => Some(Outcome::win(!self.turn(), Ending::Checkmate)),
            (false, false) => Some(Outcome::draw(Ending::Stalemate)),
            (true, _) => self.is_dead().then(|| Outcome::draw(Ending::InsufficientMaterial)),
        }
    }

    fn can_win(&self, side: Side) -> bool {
        winnable::may_mate(self, color(side))
    }

    fn is_at_move_limit(&self) -> bool {
        self.quiet_plies >= QUIET_PLY_LIMIT
    }
}
