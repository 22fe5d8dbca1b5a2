//! A chess position. cozy-chess generates the moves; this adds what it leaves out or counts differently.
//!
//! As in cozy-chess, a castling [`Move`] is the king taking its own rook.

use cozy_chess::{BitBoard, Color, File, Move, Piece, Rank, Square, get_pawn_attacks};

use crate::rules::Side;
use crate::rules::fen::count_up;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    pub(super) inner: cozy_chess::Board,
    pub(super) is_chess960: bool,
    /// Plies since the last capture or pawn move. cozy-chess stops counting at 100, and records go past that.
    pub(super) quiet_plies: u16,
    pub(super) move_number: u16,
}

pub fn color(side: Side) -> Color {
    Color::index(side as usize)
}

impl Board {
    pub fn inner(&self) -> &cozy_chess::Board {
        &self.inner
    }

    pub fn is_chess960(&self) -> bool {
        self.is_chess960
    }

    pub fn quiet_plies(&self) -> u16 {
        self.quiet_plies
    }

    pub fn is_castling(&self, mv: Move) -> bool {
        self.inner.colors(self.inner.side_to_move()).has(mv.to)
    }

    /// Where the king and the rook stand after a castling move.
    pub fn castled_squares(mv: Move) -> (Square, Square) {
        let (king, rook) =
            if mv.to.file() > mv.from.file() { (File::G, File::F) } else { (File::C, File::D) };
        (Square::new(king, mv.from.rank()), Square::new(rook, mv.from.rank()))
    }

    /// The square that a pawn has just passed, whether or not it can be taken there.
    pub fn passed_square(&self) -> Option<Square> {
        self.inner
            .en_passant()
            .map(|file| Square::new(file, Rank::Sixth.relative_to(self.inner.side_to_move())))
    }

    /// The passed square, if a pawn can legally capture on it. Only then does it make the position another one.
    pub(super) fn en_passant_target(&self) -> Option<Square> {
        let (to, mover) = (self.passed_square()?, self.inner.side_to_move());
        let mut captors =
            (get_pawn_attacks(to, !mover) & self.inner.colored_pieces(mover, Piece::Pawn)).into_iter();
        captors.any(|from| self.inner.is_legal(Move { from, to, promotion: None })).then_some(to)
    }

    /// The index of the [`Piece`] on an occupied square. Unlike `piece_on`, it takes no branch to find.
    #[inline(always)]
    pub fn kind_on(&self, square: Square) -> usize {
        let [_, knights, bishops, rooks, queens, kings] = Piece::ALL.map(|piece| self.inner.pieces(piece).0);
        let bit = |pieces: u64| (pieces >> square as u32) as usize & 1;
        bit(knights | rooks | kings) | bit(bishops | rooks) << 1 | bit(queens | kings) << 2
    }

    #[inline]
    pub fn victim(&self, mv: Move) -> Option<Piece> {
        if self.inner.colors(!self.inner.side_to_move()).has(mv.to) {
            return Piece::try_index(self.kind_on(mv.to));
        }
        (self.inner.pieces(Piece::Pawn).has(mv.from) && mv.from.file() != mv.to.file()).then_some(Piece::Pawn)
    }

    #[inline]
    pub(super) fn make(&mut self, mv: Move) {
        if self.inner.side_to_move() == Color::Black {
            self.move_number = count_up(self.move_number);
        }
        self.inner.play_unchecked(mv);
        self.quiet_plies = if self.inner.halfmove_clock() == 0 { 0 } else { count_up(self.quiet_plies) };
    }

    /// The position with the other side to move, unless this one is in check.
    pub fn after_pass(&self) -> Option<Board> {
        Some(Board { inner: self.inner.null_move()?, ..*self })
    }

    /// Whether `color` could give mate with these pieces, if they stood elsewhere and the opponent helped.
    pub fn has_mating_material(&self, color: Color) -> bool {
        let pieces = |piece| self.inner.pieces(piece);
        let own = self.inner.colors(color) & !pieces(Piece::King);
        if !own.is_subset(pieces(Piece::Knight) | pieces(Piece::Bishop)) {
            return true;
        }
        if !own.is_disjoint(pieces(Piece::Knight)) {
            // A lone knight mates only a king hemmed in by its own piece, and a queen there could take the knight.
            return own.len() > 1
                || !self.inner.colors(!color).is_subset(pieces(Piece::King) | pieces(Piece::Queen));
        }
        let bishops = pieces(Piece::Bishop);
        let share_a_colour =
            bishops.is_subset(BitBoard::DARK_SQUARES) || bishops.is_subset(BitBoard::LIGHT_SQUARES);
        !own.is_empty() && (!share_a_colour || !(pieces(Piece::Pawn) | pieces(Piece::Knight)).is_empty())
    }

    #[inline]
    pub fn is_dead(&self) -> bool {
        self.inner.pieces(Piece::Pawn).is_empty()
            && !self.has_mating_material(Color::White)
            && !self.has_mating_material(Color::Black)
    }

    /// The pieces of `color` that attack `target` when the squares in `occupied` hold a piece.
    #[inline]
    pub fn attackers(&self, color: Color, target: Square, occupied: BitBoard) -> BitBoard {
        let pieces = |piece| self.inner.pieces(piece);
        let attackers = cozy_chess::get_rook_moves(target, occupied)
            & (pieces(Piece::Rook) | pieces(Piece::Queen))
            | cozy_chess::get_bishop_moves(target, occupied) & (pieces(Piece::Bishop) | pieces(Piece::Queen))
            | cozy_chess::get_knight_moves(target) & pieces(Piece::Knight)
            | cozy_chess::get_king_moves(target) & pieces(Piece::King)
            | get_pawn_attacks(target, !color) & pieces(Piece::Pawn);
        attackers & self.inner.colors(color) & occupied
    }
}

/// The FEN letter: a capital for white.
pub fn letter(piece: Piece, color: Color) -> char {
    if color == Color::White { char::from(piece).to_ascii_uppercase() } else { piece.into() }
}
