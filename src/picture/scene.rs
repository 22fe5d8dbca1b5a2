//! What a picture shows, in the picture's own columns and rows.

use super::art::{ART, BoardArt};
use crate::rules::{GameHistory, Notation, Outcome, Side};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Game {
    Xiangqi,
    Gomoku,
    Chess,
}

/// A column from the left and a row from the top.
pub type Spot = (usize, usize);

#[derive(Clone, Debug)]
pub struct Scene {
    pub(super) game: Game,
    /// FEN letters, and `.` for an empty point.
    pub(super) rows: Vec<Vec<char>>,
    pub(super) is_flipped: bool,
    notation: Notation,
    /// Where the last move began, if it moved a piece, and where it ended.
    pub(super) last_move: Vec<Spot>,
    pub(super) taken_back: Vec<Spot>,
    pub(super) checked_king: Option<Spot>,
    pub(super) winning_line: Vec<Spot>,
    /// The stones that show their numbers, in the order of play.
    pub(super) numbered: Vec<Spot>,
}

impl Scene {
    /// The first side is at the bottom, unless the scene is flipped. The labels are letters and ranks.
    pub fn new(history: &GameHistory, is_flipped: bool) -> Scene {
        let mut rows: Vec<Vec<char>> = history.rows().iter().map(|row| row.chars().collect()).collect();
        if is_flipped {
            rows.reverse();
            rows.iter_mut().for_each(|row| row.reverse());
        }
        let game = match history {
            GameHistory::Xiangqi(_) | GameHistory::Jieqi(_) => Game::Xiangqi,
            GameHistory::Gomoku(_) => Game::Gomoku,
            GameHistory::Chess(_) => Game::Chess,
        };
        let mut scene = Scene {
            game,
            rows,
            is_flipped,
            notation: Notation::Iccs,
            last_move: Vec::new(),
            taken_back: Vec::new(),
            checked_king: None,
            winning_line: Vec::new(),
            numbered: Vec::new(),
        };
        scene.last_move = history.texts().last().map(|text| scene.spots(text)).unwrap_or_default();
        scene.winning_line =
            history.standing().map(|Outcome { line, .. }| scene.spots(&line.concat())).unwrap_or_default();
        let king = if history.turn() == Side::First { 'K' } else { 'k' };
        let checked_king = scene.pieces().find(|&(_, letter)| letter == king && history.in_check());
        scene.checked_king = checked_king.map(|(spot, _)| spot);
        scene
    }

    /// Marks a canonical move that was just taken back.
    #[must_use]
    pub fn with_taken_back(self, text: Option<&str>) -> Scene {
        Scene { taken_back: self.spots(text.unwrap_or_default()), ..self }
    }

    /// Labels a xiangqi board as this notation names its files.
    #[must_use]
    pub fn with_notation(self, notation: Notation) -> Scene {
        Scene { notation, ..self }
    }

    /// Numbers the stones of a gomoku game, so that one picture tells all of it.
    #[must_use]
    pub fn with_move_numbers(self, history: &GameHistory) -> Scene {
        let moves = if self.game == Game::Gomoku { history.texts() } else { &[] };
        Scene { numbered: moves.iter().flat_map(|text| self.spots(text)).collect(), ..self }
    }

    pub(super) fn art(&self) -> &'static BoardArt {
        ART.board(self.game)
    }

    /// The files from the left as the far side and the near side count them, if the notation counts files.
    pub(super) fn numerals(&self) -> Option<[Vec<char>; 2]> {
        let [mut near, mut far] =
            self.art().labels.files.as_ref()?.each_ref().map(|files| Vec::from_iter(files.chars()));
        match self.notation {
            Notation::Chinese | Notation::Traditional => {}
            Notation::Wxf => near = far.iter().rev().copied().collect(),
            Notation::Iccs => return None,
        }
        if self.is_flipped {
            near.reverse();
            far.reverse();
            return Some([near, far]);
        }
        Some([far, near])
    }

    pub(super) fn columns(&self) -> usize {
        self.rows.first().map_or(0, Vec::len)
    }

    pub(super) fn pieces(&self) -> impl Iterator<Item = (Spot, char)> {
        let points = self.rows.iter().enumerate().flat_map(|(row, letters)| {
            letters.iter().enumerate().map(move |(column, &letter)| ((column, row), letter))
        });
        points.filter(|&(_, letter)| letter != '.')
    }

    pub(super) fn column_name(&self, column: usize) -> char {
        char::from(b'a' + self.mirrored(column, self.columns()) as u8)
    }

    pub(super) fn row_number(&self, row: usize) -> usize {
        self.mirrored(self.rows.len() - 1 - row, self.rows.len()) + self.art().lowest_rank
    }

    fn mirrored(&self, index: usize, count: usize) -> usize {
        if self.is_flipped { count - 1 - index } else { index }
    }

    /// The points that a text names, each as a letter and a number.
    fn spots(&self, text: &str) -> Vec<Spot> {
        let spot = |(at, letter): (usize, &str)| {
            let digits = text[at + 1..].split(|c: char| !c.is_ascii_digit()).next()?;
            let row =
                self.rows.len().checked_sub(digits.parse::<usize>().ok()? + 1 - self.art().lowest_rank)?;
            let column =
                Some(usize::from(letter.as_bytes()[0] - b'a')).filter(|&column| column < self.columns())?;
            Some((self.mirrored(column, self.columns()), self.mirrored(row, self.rows.len())))
        };
        text.match_indices(|c: char| c.is_ascii_lowercase()).filter_map(spot).collect()
    }
}
