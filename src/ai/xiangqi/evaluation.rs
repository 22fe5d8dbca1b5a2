//! The evaluation of xiangqi: a [network](crate::ai::network) whose inputs are the pieces on their points.
//!
//! A move changes only two or three of those, so the sums of the hidden layer are kept, and brought up to date.

use arrayvec::ArrayVec;
use fearless_simd::{Level, dispatch, i16x32, prelude::*};

use super::endings;
use crate::ai::network::{self, FULL_PHASE, InputSink, Judged, LANES, Lanes, Network, Row};
use crate::ai::score::Score;
use crate::rules::xiangqi::{Board, Kind, Piece, Points, Square};
use crate::rules::{Board as _, BySide, Side};

const VECTORS: usize = 8;

/// By kind, up to the chariot.
const MATERIAL: [Score; 6] = [60, 110, 110, 380, 380, 800];

const CENTRE_FILE: i8 = Square::FILES / 2;

/// By an onlooker's side and whether it looks in a mirror: where it sees each point.
static SEEN_AT: [[[u8; Square::SLOTS]; 2]; 2] =
    [[seen_at(false, false), seen_at(false, true)], [seen_at(true, false), seen_at(true, true)]];

const fn seen_at(upside_down: bool, mirrored: bool) -> [u8; Square::SLOTS] {
    let (mut seen, mut index) = ([0; Square::SLOTS], 0);
    while index < Square::COUNT {
        let square = Square::from_index(index);
        let file = if mirrored { Square::FILES - 1 - square.file() } else { square.file() };
        let rank = if upside_down { Square::RANKS - 1 - square.rank() } else { square.rank() };
        seen[index] = (rank * Square::FILES + file) as u8;
        index += 1;
    }
    seen
}

/// Each side sees the board from its own end, and in a mirror if that brings its general to the left wing.
#[derive(Clone, Copy)]
struct Mirrors(BySide<bool>);

impl Mirrors {
    #[inline(always)]
    fn of(board: &Board, in_the_centre: bool) -> Mirrors {
        Mirrors(BySide::from_fn(|side| board.general(side).file() + i8::from(in_the_centre) > CENTRE_FILE))
    }

    /// The input that a piece is to `onlooker`.
    #[inline(always)]
    fn input(self, onlooker: Side, kind: Kind, square: Square) -> usize {
        let seen = SEEN_AT[onlooker as usize][usize::from(self.0[onlooker])][square.index()];
        kind as usize * Square::COUNT + usize::from(seen)
    }
}

impl Judged for Board {
    const INPUTS: usize = Self::ALWAYS + 1;
    const ALWAYS: usize = Kind::ALL.len() * Square::COUNT;
    const UNITS: usize = VECTORS * LANES;
    const TRAINED: &[u8] = include_bytes!("network.bin");

    #[inline(always)]
    fn observe<T: InputSink>(&self, mirrors: bool, first: &mut T, second: &mut T) {
        let mirrors = Mirrors::of(self, mirrors);
        for (side, sink) in [(Side::First, first), (Side::Second, second)] {
            sink.note(Self::ALWAYS);
            for square in self.side(side) {
                let kind = self.kind_at(square).unwrap_or(Kind::General);
                sink.add([side, !side].map(|onlooker| mirrors.input(onlooker, kind, square)), 1);
            }
        }
    }

    #[inline(always)]
    fn balance(&self) -> Score {
        let mut lead = 0;
        for (kind, worth) in Kind::ALL.into_iter().zip(MATERIAL) {
            let own = self.pieces(self.turn(), kind).size() as Score;
            lead += worth * (2 * own - self.kind(kind).size() as Score);
        }
        lead
    }

    #[inline(always)]
    fn phase(&self) -> i32 {
        let minors = (self.kind(Kind::Horse) | self.kind(Kind::Cannon)).size();
        (2 * self.kind(Kind::Chariot).size() + minors).min(16) as i32 * FULL_PHASE / 16
    }

    #[inline(always)]
    fn scale(&self, leader: Side) -> i32 {
        endings::scale(self, leader)
    }
}

/// The sums of each side's view, and the position that they are for.
#[derive(Clone, Copy)]
struct Sums {
    views: BySide<Row<VECTORS>>,
    /// At first there is none, and no piece is counted.
    board: Option<Board>,
}

pub struct Evaluator<'a> {
    network: &'a Network,
    level: Level,
    /// By which sides look in a mirror, so that a general's step does not change every input.
    kept: Box<[[Sums; 2]; 2]>,
}

/// Pieces that have come, or gone.
type Changes = ArrayVec<(Piece, Square), { Square::COUNT }>;

impl Evaluator<'_> {
    pub fn new(network: &Network, level: Level) -> Evaluator<'_> {
        let [own, other]: &[Row<VECTORS>; 2] = &network.rows()[Board::ALWAYS];
        let always = std::array::from_fn(|vector| {
            Lanes(std::array::from_fn(|lane| own[vector].0[lane].wrapping_add(other[vector].0[lane])))
        });
        let empty = Sums { views: BySide([always; 2]), board: None };
        Evaluator { network, level, kept: Box::new([[empty; 2]; 2]) }
    }

    /// The lead of the side to move. It is quickest for a position that differs little from the last one.
    pub fn evaluate(&mut self, board: &Board) -> Score {
        dispatch!(self.level, simd => board.corrected(self.correction(simd, board)))
    }

    #[inline(always)]
    fn correction<S: Simd>(&mut self, simd: S, board: &Board) -> Score {
        let (mirrors, rows) = (Mirrors::of(board, false), self.network.rows::<VECTORS>());
        let kept = &mut self.kept[usize::from(mirrors.0[Side::First])][usize::from(mirrors.0[Side::Second])];
        let (mut gone, mut come) = (Changes::new(), Changes::new());
        let changed = kept.board.as_ref().map_or(Points::ALL, |before| before.differences(board));
        if let Some(before) = &kept.board {
            list(before, changed, &mut gone);
        }
        list(board, changed, &mut come);
        kept.board = Some(*board);

        let mut views = [[i16x32::splat(simd, 0); VECTORS]; 2];
        for (sums, onlooker) in views.iter_mut().zip([board.turn(), !board.turn()]) {
            let row = |&(piece, square): &(Piece, Square)| {
                &rows[mirrors.input(onlooker, piece.kind, square)][usize::from(piece.side != onlooker)]
            };
            network::add(sums, &kept.views[onlooker], 1);
            for change in &gone {
                network::add(sums, row(change), -1);
            }
            for change in &come {
                network::add(sums, row(change), 1);
            }
            for (lanes, &sum) in kept.views[onlooker].iter_mut().zip(&*sums) {
                lanes.0 = sum.into();
            }
        }
        self.network.correction(views, board.phase())
    }
}

#[inline(always)]
fn list(board: &Board, among: Points, changes: &mut Changes) {
    for square in among & board.occupied() {
        changes.extend(board.piece_at(square).map(|piece| (piece, square)));
    }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand::rngs::Xoshiro256PlusPlus;
    use rand::seq::IndexedRandom;

    use super::*;
    use crate::ai::network::plain;
    use crate::ai::search::Searchable;
    use crate::rules::xiangqi::START_FEN;

    fn evaluate(fen: &str) -> Score {
        Board::evaluator(None).evaluate(&Board::from_fen(fen).unwrap())
    }

    /// In the order of a search: a move is tried, and then another from the position before it.
    fn wander() -> Vec<Board> {
        let (mut chance, mut boards) = (Xoshiro256PlusPlus::seed_from_u64(1), Vec::new());
        // In the second, the generals have room to change wings.
        for fen in [START_FEN, "1n3k3/4a4/4ba3/p7p/9/9/P7P/1C3A3/4A4/5K3 w"].repeat(2) {
            let mut now = Board::from_fen(fen).unwrap();
            for _ in 0..150 {
                let Some([tried, played]) = now.legal_moves().sample_array(&mut chance) else { break };
                boards.extend([now.after(tried), now.after(played)]);
                boards.extend(now.after_pass().filter(|_| !now.in_check()));
                now.apply(played);
            }
        }
        boards
    }

    #[test]
    fn updated_sums_equal_fresh_ones_and_plain_arithmetic_on_every_instruction_set() {
        let network = Board::evaluator(None).network;
        let mut evaluators: Vec<_> =
            plain::levels().into_iter().map(|level| Evaluator::new(network, level)).collect();
        let mut ways_of_looking = std::collections::HashSet::new();
        for board in wander() {
            let (expected, mut fresh) = (board.corrected(plain::correction(&board)), Board::evaluator(None));
            assert_eq!(fresh.evaluate(&board), expected, "{}", board.fen());
            let [first, second] = Mirrors::of(&board, false).0.0.map(usize::from);
            ways_of_looking.insert([first, second]);
            for evaluator in &mut evaluators {
                assert_eq!(evaluator.evaluate(&board), expected, "{:?}: {}", evaluator.level, board.fen());
                assert_eq!(evaluator.kept[first][second].views, fresh.kept[first][second].views);
            }
        }
        assert_eq!(ways_of_looking.len(), 4);
    }

    #[test]
    fn both_colours_are_judged_alike() {
        let other =
            |c: char| if c.is_ascii_uppercase() { c.to_ascii_lowercase() } else { c.to_ascii_uppercase() };
        for fen in wander().iter().map(Board::fen) {
            let fields: Vec<_> = fen.split(' ').collect();
            let rows: String =
                fields[0].rsplit('/').collect::<Vec<_>>().join("/").chars().map(other).collect();
            let reversed = format!("{rows} {} - - {} 1", if fields[1] == "w" { "b" } else { "w" }, fields[4]);
            assert_eq!(evaluate(&fen), evaluate(&reversed), "{fen}");
        }
    }

    #[test]
    fn more_material_is_better_even_beyond_what_games_have_shown() {
        let leads = [
            "rnbakabnr/9/1c5c1",
            "r1bakabnr/9/1c5c1",
            "1nbakabnr/9/1c5c1",
            "2bakabnr/9/1c5c1",
            "2bakab2/9/1c5c1",
            "2bakab2/9/9",
        ]
        .map(|black| evaluate(&format!("{black}/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w")));
        assert!(leads[0].abs() < 100 && leads.is_sorted(), "{leads:?}");
    }
}
