//! Judges one move rule by rule, to say why it is illegal. It does not ask the move generator, so that a test
//! can hold the two against each other.

use cozy_chess::{BitBoard, Move, Piece, Rank, Square, get_between_rays};

use super::{Board, attacks};
use crate::rules::{Fault, IllegalMove, message};

impl Board {
    /// Judges any move but castling.
    pub fn check_move(&self, mv: Move) -> Result<Move, IllegalMove> {
        let (Move { from, to, promotion }, mover) = (mv, self.inner.side_to_move());
        let piece = self.inner.piece_on(from).ok_or_else(|| IllegalMove::no_piece(from))?;
        if !self.inner.colors(mover).has(from) {
            return Err(IllegalMove::not_your_piece(from));
        }
        if self.inner.colors(mover).has(to) {
            return Err(IllegalMove::own_piece_on_target(to));
        }
        let promotes = piece == Piece::Pawn && to.rank() == Rank::Eighth.relative_to(mover);
        if !self.fits_pattern(piece, mv) {
            return Err(bad_pattern(piece, mv));
        }
        if promotion.is_some() && !promotes {
            let message =
                message!("Only a pawn that reaches the last rank is promoted.", "只有走到底线的兵才能升变。");
            return Err(Fault::BadPattern.at([from, to], message));
        }
        let pushes = piece == Piece::Pawn && from.file() == to.file();
        let way = get_between_rays(from, to) | if pushes { to.bitboard() } else { BitBoard::EMPTY };
        if !way.is_disjoint(self.inner.occupied()) {
            return Err(IllegalMove::path_blocked(way & self.inner.occupied()));
        }
        if promotes && promotion.is_none() {
            let message = message!(
                "The pawn must be promoted: add q, r, b or n, as in {from}{to}q.",
                "兵到底线必须升变：请加上 q、r、b 或 n，例如 {from}{to}q。"
            );
            return Err(Fault::PromotionRequired.at([to], message));
        }
        self.king_stays_safe(piece, mv)
    }

    fn fits_pattern(&self, piece: Piece, Move { from, to, .. }: Move) -> bool {
        let mover = self.inner.side_to_move();
        let reaches = attacks(piece, mover, from, BitBoard::EMPTY).has(to);
        if piece != Piece::Pawn {
            return reaches;
        }
        reaches && (self.inner.occupied().has(to) || self.passed_square() == Some(to))
            || cozy_chess::get_pawn_quiets(from, mover, BitBoard::EMPTY).has(to)
    }

    fn king_stays_safe(&self, piece: Piece, mv: Move) -> Result<Move, IllegalMove> {
        let mover = self.inner.side_to_move();
        let mut occupied = self.inner.occupied() ^ mv.from.bitboard() | mv.to.bitboard();
        if piece == Piece::Pawn && self.passed_square() == Some(mv.to) {
            occupied ^= Square::new(mv.to.file(), mv.from.rank()).bitboard();
        }
        let king = if piece == Piece::King { mv.to } else { self.inner.king(mover) };
        let attackers = self.attackers(!mover, king, occupied) & !mv.to.bitboard();
        if attackers.is_empty() {
            return Ok(mv);
        }
        let list = list(attackers);
        let message = message!(
            "After this move your king would be in check from {list}.",
            "走后己方的王会被 {list} 将军。"
        );
        Err(Fault::KingInCheck.at(attackers, message))
    }

    /// Judges castling towards the h-file, or towards the a-file.
    pub fn check_castling(&self, is_short: bool) -> Result<Move, IllegalMove> {
        let mover = self.inner.side_to_move();
        let (king, rights) = (self.inner.king(mover), self.inner.castle_rights(mover));
        let Some(file) = (if is_short { rights.short } else { rights.long }) else {
            let message = message!(
                "The right to castle on that side is gone: the king or that rook has moved.",
                "已经不能向这一侧易位：王或这一侧的车走动过。"
            );
            return Err(Fault::CastlingNotAllowed.at([king], message));
        };
        let mv = Move { from: king, to: Square::new(file, king.rank()), promotion: None };
        let (king_to, rook_to) = Board::castled_squares(mv);
        let walk = |from, to: Square| get_between_rays(from, to) | to.bitboard();
        let others = self.inner.occupied() ^ king.bitboard() ^ mv.to.bitboard();
        let blockers = (walk(king, king_to) | walk(mv.to, rook_to)) & others;
        if !blockers.is_empty() {
            return Err(IllegalMove::path_blocked(blockers));
        }
        let is_attacked = |&square: &Square| !self.attackers(!mover, square, others).is_empty();
        let attacked: BitBoard =
            (walk(king, king_to) | king.bitboard()).into_iter().filter(is_attacked).collect();
        if attacked.is_empty() {
            return Ok(mv);
        }
        let list = list(attacked);
        let message = message!(
            "The king cannot castle out of, through or into check, and would be attacked on {list}.",
            "王被将军、经过或到达受攻击的格子时不能易位：{list} 正受到攻击。"
        );
        Err(Fault::CastlingNotAllowed.at(attacked, message))
    }
}

fn bad_pattern(piece: Piece, mv: Move) -> IllegalMove {
    let message = match piece {
        Piece::Pawn => message!(
            "A pawn moves one square forward, or two from its start, and goes diagonally only to capture.",
            "兵向前直走一格，第一步可以走两格，只有吃子时才斜走。"
        ),
        Piece::Knight => message!(
            "A knight moves two squares one way and one square across.",
            "马走日字：一个方向两格，另一个方向一格。"
        ),
        Piece::Bishop => message!("A bishop moves along a diagonal.", "象只能沿斜线走。"),
        Piece::Rook => message!("A rook moves along a rank or a file.", "车只能沿直线走。"),
        Piece::Queen => {
            message!("A queen moves along a rank, a file or a diagonal.", "后只能沿直线或斜线走。")
        }
        Piece::King => message!("A king moves one square in any direction.", "王每次只能走一格。"),
    };
    Fault::BadPattern.at([mv.from, mv.to], message)
}

fn list(squares: BitBoard) -> String {
    squares.into_iter().map(|square| square.to_string()).collect::<Vec<_>>().join(", ")
}
