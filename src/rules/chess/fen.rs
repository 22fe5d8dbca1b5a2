//! Chess FEN. It is validated here, since cozy-chess names no cause and accepts kings that touch.
//!
//! Castling rights and en passant squares that the pieces rule out are dropped, as editors often leave them in.

use cozy_chess::{BoardBuilder, CastleRights, Color, File, Piece, Rank, Square};

use super::Board;
use crate::rules::fen::{Digits, Fen, board_field, unknown_letter, unreadable};
use crate::rules::text::excerpt;
use crate::rules::{Board as _, Flaw, InvalidPosition, Message, Side, Variant, message};

pub const START_FEN: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

pub const CHESS960_STARTS: u32 = 960;

impl Board {
    /// The start with this number, below [`CHESS960_STARTS`], in Scharnagl's order.
    pub fn chess960_start(number: u32) -> Board {
        Board {
            inner: cozy_chess::Board::chess960_startpos(number),
            is_chess960: true,
            quiet_plies: 0,
            move_number: 1,
        }
    }

    pub fn from_fen(text: &str, is_chess960: bool) -> Result<Board, InvalidPosition> {
        let fen = Fen::split(text, Digits::AddUp)?;
        fen.require_shape(File::NUM, Rank::NUM)?;
        let mut setup = BoardBuilder::empty();
        for (file, rank, letter) in fen.letters() {
            let piece = Piece::try_from(letter.to_ascii_lowercase())
                .map_err(|_| unknown_letter(letter, "p n b r q k"))?;
            let color = if letter.is_ascii_uppercase() { Color::White } else { Color::Black };
            *setup.square_mut(Square::new(File::index(file), Rank::index(rank))) = Some((piece, color));
        }
        setup.side_to_move = super::color(fen.turn(&["w"], "b")?.unwrap_or(Side::First));
        let (quiet_plies, move_number) = fen.counters()?;
        Side::BOTH.into_iter().try_for_each(|side| validate_army(&setup, side))?;
        validate_checks(&setup)?;

        for letter in fen.field(1).unwrap_or_default().chars() {
            grant_castling(&mut setup, letter, is_chess960)?;
        }
        let passed = fen.field(2).map(|name| {
            let quoted = excerpt(name);
            name.to_ascii_lowercase().parse().map_err(|_| {
                unreadable(message!(
                    "\"{quoted}\" in the FEN is not an en passant square.",
                    "FEN 中的“{quoted}”不是吃过路兵的格子。"
                ))
            })
        });
        let inner = BoardBuilder { en_passant: passed.transpose()?, ..setup.clone() }
            .build()
            .or_else(|_| setup.build());
        let inner = inner.map_err(|_| {
            unreadable(message!("The FEN is not a chess position.", "这个 FEN 不是国际象棋局面。"))
        })?;
        Ok(Board { inner, is_chess960, quiet_plies, move_number })
    }
}

fn squares(setup: &BoardBuilder, wanted: impl Fn(Piece, Color) -> bool) -> Vec<Square> {
    Square::ALL
        .into_iter()
        .filter(|&square| setup.square(square).is_some_and(|(piece, color)| wanted(piece, color)))
        .collect()
}

fn validate_army(setup: &BoardBuilder, side: Side) -> Result<(), InvalidPosition> {
    let (own, Message { en, zh }) = (super::color(side), Variant::Chess.color(side).name());
    let [kings, pawns] =
        [Piece::King, Piece::Pawn].map(|kind| squares(setup, |piece, color| (piece, color) == (kind, own)));
    if kings.is_empty() {
        return Err(Flaw::MissingKing.because(message!("The {en} king is missing.", "缺少{zh}的王。")));
    }
    let men = squares(setup, |_, color| color == own);
    if let Some((surplus, _)) =
        [(&kings, 1), (&pawns, 8), (&men, 16)].into_iter().find(|(squares, most)| squares.len() > *most)
    {
        let message = message!(
            "There are too many {en} pieces: a side has one king, at most 8 pawns and at most 16 men.",
            "{zh}棋子太多：每方有一个王，最多 8 个兵，总共最多 16 个棋子。"
        );
        return Err(Flaw::TooManyPieces.at(surplus, message));
    }
    match pawns.iter().find(|square| matches!(square.rank(), Rank::First | Rank::Eighth)) {
        Some(square) => Err(Flaw::MisplacedPiece
            .at([square], message!("A pawn can never stand on {square}.", "兵不可能位于 {square}。"))),
        None => Ok(()),
    }
}

/// The side that has just moved cannot be in check, not even from the other king.
fn validate_checks(setup: &BoardBuilder) -> Result<(), InvalidPosition> {
    let mover = setup.side_to_move;
    let occupied = squares(setup, |_, _| true).into_iter().collect();
    let kings = squares(setup, |piece, color| piece == Piece::King && color != mover);
    let attacks_king = |&from: &Square| {
        setup.square(from).is_some_and(|(piece, _)| {
            kings.iter().any(|&king| super::attacks(piece, mover, from, occupied).has(king))
        })
    };
    let attackers: Vec<_> =
        squares(setup, |_, color| color == mover).into_iter().filter(attacks_king).collect();
    if attackers.is_empty() { Ok(()) } else { Err(InvalidPosition::opponent_in_check(attackers)) }
}

/// `K` and `Q` name the outermost rook on that wing (X-FEN); a file names its rook (Shredder-FEN).
fn grant_castling(setup: &mut BoardBuilder, letter: char, is_chess960: bool) -> Result<(), InvalidPosition> {
    let color = if letter.is_ascii_uppercase() { Color::White } else { Color::Black };
    let files_of = |kind| {
        let home = squares(setup, |piece, owner| (piece, owner) == (kind, color)).into_iter();
        home.filter(|square| square.rank() == Rank::First.relative_to(color))
            .map(Square::file)
            .collect::<Vec<_>>()
    };
    let (rooks, king) = (files_of(Piece::Rook), files_of(Piece::King).pop());
    let rook = match letter.to_ascii_lowercase() {
        'k' => rooks.last().copied().filter(|&rook| Some(rook) > king),
        'q' => rooks.first().copied().filter(|&rook| Some(rook) < king),
        file @ 'a'..='h' => rooks.into_iter().find(|&rook| char::from(rook) == file),
        _ => {
            return Err(unreadable(message!(
                "\"{letter}\" in the FEN is not a castling right.",
                "FEN 中的“{letter}”不是易位权。"
            )));
        }
    };
    if let Some((king, rook)) = king.zip(rook)
        && (is_chess960 || king == File::E && matches!(rook, File::A | File::H))
    {
        let rights = setup.castle_rights_mut(color);
        *if rook > king { &mut rights.short } else { &mut rights.long } = Some(rook);
    }
    Ok(())
}

pub(super) fn write(board: &Board) -> String {
    let mut castling = String::new();
    for color in Color::ALL {
        let &CastleRights { short, long } = board.inner.castle_rights(color);
        let rooks =
            board.inner.colored_pieces(color, Piece::Rook) & Rank::First.relative_to(color).bitboard();
        let files = || rooks.into_iter().map(Square::file);
        for (right, outermost, wing) in [(short, files().max(), 'k'), (long, files().min(), 'q')] {
            let letter = right.map(|file| if right == outermost { wing } else { file.into() });
            castling.extend(
                letter.map(|letter| if color == Color::White { letter.to_ascii_uppercase() } else { letter }),
            );
        }
    }
    let castling = if castling.is_empty() { "-" } else { &castling };
    let en_passant = board.en_passant_target().map_or("-".to_owned(), |square| square.to_string());
    let (field, turn) = (board_field(&board.rows()), board.inner.side_to_move());
    format!("{field} {turn} {castling} {en_passant} {} {}", board.quiet_plies, board.move_number)
}
