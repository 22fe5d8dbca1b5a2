//! What training has to know of each game.

use std::ops::RangeInclusive;

use anyhow::{Context, anyhow};
use qiju::ai::Searchable;
use qiju::ai::network::{Judged, Networked};
use qiju::rules::gomoku::{Point, Rule};
use qiju::rules::{Board, GameHistory, History, Setup, Variant, chess, gomoku, xiangqi};
use rand::seq::IndexedRandom;
use rand::{Rng, RngExt};

use super::examples::Examples;
use super::lines::LineExamples;
use super::pieces::PieceExamples;

/// Beyond this lead a search has seen the end, which no evaluation of pieces can be asked to.
const DECIDED: u16 = 3_000;

const RANDOM_PLIES: RangeInclusive<usize> = 6..=9;

/// The rules and sizes that gomoku is played with, each as often as it is named.
const RULES: [Rule; 7] = {
    use Rule::*;
    [Freestyle, Freestyle, Freestyle, Exact, Renju, Renju, Renju]
};
const SIZES: [usize; 10] = [9, 12, 15, 15, 15, 15, 15, 15, 15, 20];

/// So many stones are scattered in a square so wide.
const SCATTERED_STONES: RangeInclusive<usize> = 1..=10;
const SCATTERED_WIDTH: RangeInclusive<i8> = 4..=9;

/// With more stones than this, a game of gomoku is making no progress.
const CROWD: usize = 60;

pub trait Trainable: Networked {
    type Examples: Examples<Board = Self>;

    /// That of records which name none.
    const VARIANT: Variant;

    fn variant(&self) -> Variant {
        Self::VARIANT
    }

    fn history_of(game: GameHistory) -> Option<History<Self>>;

    fn packed(mv: Self::Move) -> u16;

    fn read_packed(&self, packed: u16) -> Option<Self::Move>;

    /// Whether the network should learn a position in which a search gave this move and score.
    fn is_to_learn(&self, mv: Self::Move, score: i16) -> bool;

    fn idle_plies(&self) -> usize;

    /// A start that no book has. The game may be over there.
    fn wild_opening(usual_start: &Self, chance: &mut impl Rng) -> Self;

    fn play_at_random(&mut self, plies: RangeInclusive<usize>, chance: &mut impl Rng) {
        for _ in 0..chance.random_range(plies) {
            self.legal_moves().choose(chance).into_iter().for_each(|&mv| self.apply(mv));
        }
    }
}

/// The position of a FEN, or the usual start.
pub fn position<B: Trainable>(variant: Variant, fen: Option<&str>) -> anyhow::Result<B> {
    let game = GameHistory::compose(Setup { variant, size: None, fen })
        .map_err(|error| anyhow!("{} is no position of this game: {error:?}", fen.unwrap_or_default()))?;
    Ok(B::history_of(game).context("the games are of another variant")?.start().clone())
}

/// A game of pieces.
pub trait Chesslike: Judged {
    const VARIANT: Variant;

    fn history_of(game: GameHistory) -> Option<History<Self>>;
}

impl Chesslike for xiangqi::Board {
    const VARIANT: Variant = Variant::Xiangqi;

    fn history_of(game: GameHistory) -> Option<History<Self>> {
        if let GameHistory::Xiangqi(history) = game { Some(history) } else { None }
    }
}

impl Chesslike for chess::Board {
    const VARIANT: Variant = Variant::Chess;

    fn history_of(game: GameHistory) -> Option<History<Self>> {
        if let GameHistory::Chess(history) = game { Some(history) } else { None }
    }
}

impl<B: Chesslike> Trainable for B {
    type Examples = PieceExamples<B>;

    const VARIANT: Variant = <B as Chesslike>::VARIANT;

    fn history_of(game: GameHistory) -> Option<History<B>> {
        <B as Chesslike>::history_of(game)
    }

    fn packed(mv: B::Move) -> u16 {
        <B as Searchable>::pack(mv)
    }

    fn read_packed(&self, packed: u16) -> Option<B::Move> {
        self.unpack(packed)
    }

    fn is_to_learn(&self, mv: B::Move, score: i16) -> bool {
        !self.in_check() && self.gain(mv) == 0 && score.unsigned_abs() < DECIDED
    }

    fn idle_plies(&self) -> usize {
        self.reversible_plies()
    }

    fn wild_opening(usual_start: &B, chance: &mut impl Rng) -> B {
        let mut board = usual_start.clone();
        board.play_at_random(RANDOM_PLIES, chance);
        board
    }
}

impl Trainable for gomoku::Board {
    type Examples = LineExamples;

    const VARIANT: Variant = Variant::Gomoku;

    fn variant(&self) -> Variant {
        let has_the_rule = |variant: &Variant| variant.gomoku_rule() == Some(self.rule());
        Variant::ALL.into_iter().find(has_the_rule).unwrap_or(Variant::Gomoku)
    }

    fn history_of(game: GameHistory) -> Option<History<Self>> {
        if let GameHistory::Gomoku(history) = game { Some(history) } else { None }
    }

    fn packed(point: Point) -> u16 {
        point.index() as u16
    }

    fn read_packed(&self, packed: u16) -> Option<Point> {
        Some(Point::from_index(packed.into())).filter(|&point| self.is_free(point))
    }

    /// Those with a forced win too, which is what the search most needs to be led to.
    fn is_to_learn(&self, _: Point, _: i16) -> bool {
        true
    }

    fn idle_plies(&self) -> usize {
        self.count().saturating_sub(CROWD)
    }

    fn wild_opening(_: &Self, chance: &mut impl Rng) -> Self {
        let (rule, size) =
            (RULES[chance.random_range(0..RULES.len())], SIZES[chance.random_range(0..SIZES.len())]);
        let (mut board, width) = (gomoku::Board::empty(rule, size), chance.random_range(SCATTERED_WIDTH));
        let corner = [(); 2].map(|()| chance.random_range(0..=size as i8 - width));
        for _ in 0..chance.random_range(SCATTERED_STONES) {
            let [column, row] = corner.map(|least| least + chance.random_range(0..width));
            if let point = (Point { column, row })
                && board.is_free(point)
                && board.is_legal(point)
            {
                board.apply(point);
            }
        }
        board
    }
}
