//! The named openings. A game is in one if it has made that opening's changes to the board, in any order and
//! on either wing, so transpositions and mirror images get the same name.

use std::cmp::Reverse;
use std::ops::RangeInclusive;
use std::sync::LazyLock;

use super::fen::START;
use super::{Board, Kind, Piece, Points, Square};
use crate::rules::{Board as _, History, Message};

/// A game may take this many plies longer than an opening's own line to reach it.
const SLACK: usize = 4;

pub struct Opening {
    pub id: &'static str,
    pub name: Message,
    pub idea: Message,
    pub moves: Vec<&'static str>,
    /// As played, and mirrored.
    patterns: [Pattern; 2],
}

struct Pattern {
    arrived: Vec<(Square, Piece)>,
    /// Their points, which rule out most boards at once.
    taken: Points,
    left: Points,
    /// A cannon in front of a palace decides the system, so there may be no other than the opening's own.
    palace_cannons: Points,
}

static OPENINGS: LazyLock<Vec<Opening>> =
    LazyLock::new(|| include_str!("openings.txt").lines().skip(1).filter_map(Opening::read).collect());

/// The openings that each ply can complete, longest first.
static BY_PLY: LazyLock<Vec<Vec<&Opening>>> = LazyLock::new(|| {
    let last = OPENINGS.iter().map(|opening| *opening.plies().end()).max().unwrap_or(0);
    let at = |ply| {
        let mut openings: Vec<_> = OPENINGS.iter().filter(|opening| opening.plies().contains(&ply)).collect();
        openings.sort_by_key(|opening| Reverse(opening.moves.len()));
        openings
    };
    (1..=last).map(at).collect()
});

fn palace_cannons(board: &Board) -> Points {
    let posts = board.kind(Kind::Cannon).filter(|post| matches!((post.file(), post.rank()), (3..=5, 2 | 7)));
    posts.fold(Points::NONE, |points, post| points | Points::of(post))
}

impl Pattern {
    fn of(moves: &[&str], is_mirrored: bool) -> Option<Pattern> {
        let mirror = |c: char| {
            if is_mirrored && c.is_ascii_lowercase() { char::from(b'a' + b'i' - c as u8) } else { c }
        };
        let end = moves.iter().try_fold(*START, |board, text| {
            Some(board.after(board.read_move(&text.chars().map(mirror).collect::<String>()).ok()?))
        })?;
        let taken = end.occupied() & !START.occupied();
        let arrived = taken.filter_map(|square| Some((square, end.piece_at(square)?))).collect();
        Some(Pattern {
            arrived,
            taken,
            left: START.occupied() & !end.occupied(),
            palace_cannons: palace_cannons(&end),
        })
    }

    #[inline]
    fn fits(&self, board: &Board, cannons: Points) -> bool {
        board.occupied() & self.taken == self.taken
            && cannons == self.palace_cannons
            && self.arrived.iter().all(|&(square, piece)| board.pieces(piece.side, piece.kind).has(square))
            && self.left.into_iter().all(|square| board.kind_at(square) != START.kind_at(square))
    }
}

impl Opening {
    fn read(line: &'static str) -> Option<Opening> {
        let [id, name, name_zh, idea, idea_zh, moves] = line.split(" | ").collect::<Vec<_>>()[..] else {
            return None;
        };
        let (moves, both): (Vec<_>, _) =
            (moves.split(' ').collect(), |en: &str, zh: &str| Message { en: en.into(), zh: zh.into() });
        let patterns = [Pattern::of(&moves, false)?, Pattern::of(&moves, true)?];
        Some(Opening { id, name: both(name, name_zh), idea: both(idea, idea_zh), moves, patterns })
    }

    pub fn all() -> &'static [Opening] {
        &OPENINGS
    }

    /// The longest opening that a game from the usual start has gone through.
    pub fn of(game: &History<Board>) -> Option<&'static Opening> {
        let (mut board, mut best) =
            (Some(*game.start()).filter(|start| start.key() == START.key())?, None::<&Opening>);
        for (&mv, candidates) in game.moves().iter().zip(&*BY_PLY) {
            board.apply(mv);
            let (cannons, length) = (palace_cannons(&board), best.map_or(0, |best| best.moves.len()));
            let mut longer = candidates.iter().copied().take_while(|opening| opening.moves.len() > length);
            best = longer
                .find(|opening| opening.patterns.iter().any(|pattern| pattern.fits(&board, cannons)))
                .or(best);
        }
        best
    }

    /// The shortest openings name a first move or its answer, and nothing that comes later.
    fn plies(&self) -> RangeInclusive<usize> {
        let length = self.moves.len();
        length..=length + if length > 2 { SLACK } else { 0 }
    }
}
