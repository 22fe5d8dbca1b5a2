//! Principal variation search for gomoku. Threats narrow the moves, and continuous fours settle the leaves.

use arrayvec::ArrayVec;

use super::field::{Cell, Cells, Field};
use super::shapes::{Shape, Threat};
use super::tactics::Situation;
use crate::ai::budget::Budget;
use crate::ai::deepening::RootSearch;
use crate::ai::noise::Noise;
use crate::ai::score::{DECISIVE, DRAW, INFINITE, Score, Window, is_decisive, mated_at};
use crate::ai::table::{Bound, Entry, Table};
use crate::rules::gomoku::Point;

const MAX_PLY: usize = 120;

/// How many fours in a row a leaf tries. The weakest levels try none, so that they can be outplayed.
const LEAF_FOURS: i32 = 10;
const NODES_TO_SEE_FOURS: u64 = 400;

const FUTILITY_DEPTH: i32 = 6;
const FUTILITY_MARGIN: Score = 70;

/// Unless all of them lose, only the first `WIDTH + WIDTH_PER_DEPTH * depth` moves are searched.
const WIDTH: i32 = 2;
const WIDTH_PER_DEPTH: i32 = 2;

const KILLER_URGENCY: i32 = 120;

pub struct Search<'a, 'b> {
    pub field: &'a mut Field,
    table: &'a Table,
    budget: &'a mut Budget<'b>,
    noise: Noise,
    /// By ply: the best line from there, and the move that last caused a cut-off.
    lines: Vec<Vec<Cell>>,
    killers: Vec<Option<Cell>>,
}

impl<'b> RootSearch<'b> for Search<'_, 'b> {
    type Move = Cell;

    fn budget(&mut self) -> &mut Budget<'b> {
        self.budget
    }

    fn try_root_move(&mut self, cell: Cell, number: i32, window: Window, depth: i32) -> Score {
        if self.field.prospect(cell, self.field.turn()).threat == Threat::Five {
            self.lines[1].clear();
            return -mated_at(1);
        }
        self.search_move(cell, number, window, depth, 0)
    }

    fn continuation(&self) -> &[Cell] {
        &self.lines[1]
    }
}

impl<'a, 'b> Search<'a, 'b> {
    pub fn new(field: &'a mut Field, table: &'a Table, budget: &'a mut Budget<'b>, noise: Noise) -> Self {
        Search {
            field,
            table,
            budget,
            noise,
            lines: vec![Vec::new(); MAX_PLY + 2],
            killers: vec![None; MAX_PLY + 2],
        }
    }

    fn evaluate(&self) -> Score {
        (self.field.evaluate() + self.noise.at(self.field.key())).clamp(-DECISIVE / 2, DECISIVE / 2)
    }

    fn node(&mut self, mut window: Window, depth: i32, ply: usize) -> Score {
        self.lines[ply].clear();
        if self.budget.spend() || ply >= MAX_PLY {
            return DRAW;
        }
        let is_threatened = match self.field.situation() {
            Situation::Won(cell, plies) => {
                self.lines[ply].push(cell);
                return -mated_at(ply + plies);
            }
            Situation::Lost => return mated_at(ply + 2),
            Situation::MustBlock(cell) => {
                let score = self.search_move(cell, 1, window, depth + 1, ply);
                self.extend_line(ply, cell);
                return score;
            }
            Situation::MustDefend => true,
            Situation::Free => false,
        };
        if window.alpha >= -mated_at(ply + 3) {
            return window.alpha;
        }
        let (key, is_probe) = (self.field.key(), window.beta == window.alpha + 1);
        let entry = self.table.probe(key, ply);
        if let Some(entry) =
            entry.filter(|entry| is_probe && entry.depth >= depth && entry.settles(window.alpha, window.beta))
        {
            return entry.score;
        }
        let eval = self.evaluate();
        // An open three is answered before the position is judged, as a check is in chess.
        if depth <= if is_threatened { -2 } else { 0 } {
            let fours = if eval < window.beta && self.budget.limits.nodes >= NODES_TO_SEE_FOURS {
                LEAF_FOURS
            } else {
                0
            };
            return self.win_by_fours(None, fours).map_or(eval, |plies| -mated_at(ply + plies));
        }
        let may_prune = is_probe && !is_threatened && !is_decisive(window.beta);
        if may_prune && depth <= FUTILITY_DEPTH && eval - FUTILITY_MARGIN * depth >= window.beta {
            return eval;
        }

        let mut ranked = self.ranked_moves(is_threatened, entry.map(|entry| Cell(entry.packed_move)), ply);
        let (first_alpha, mut best, mut best_move, mut number) = (window.alpha, -INFINITE, None, 0);
        while let Some(index) = (0..ranked.len()).max_by_key(|&index| ranked[index].1) {
            let (cell, _) = ranked.swap_remove(index);
            if !self.field.allows(self.field.turn(), cell) {
                continue;
            }
            number += 1;
            if best > -DECISIVE && number > WIDTH + WIDTH_PER_DEPTH * depth.max(1) {
                break;
            }
            if best > -DECISIVE && depth < 4 && self.is_idle_four(cell) {
                continue;
            }
            let score = self.search_move(cell, number, window, depth, ply);
            if self.budget.is_spent() {
                return DRAW;
            }
            best = best.max(score);
            if score > window.alpha {
                (window.alpha, best_move) = (score, Some(cell));
                self.extend_line(ply, cell);
            }
            if score >= window.beta {
                self.killers[ply] = Some(cell);
                break;
            }
        }
        if number == 0 {
            return if is_threatened { mated_at(ply + 4) } else { DRAW };
        }
        let (packed_move, bound) =
            (best_move.map_or(0, |cell| cell.0), Bound::of(best, first_alpha, window.beta));
        let entry =
            Entry { packed_move, score: best, eval, depth: depth.max(0), bound, was_main_line: false };
        self.table.store(key, ply, entry);
        best
    }

    fn ranked_moves(
        &self,
        is_threatened: bool,
        remembered: Option<Cell>,
        ply: usize,
    ) -> ArrayVec<(Cell, i32), { Point::COUNT }> {
        let rank = |cell| match self.field.urgency(cell) {
            _ if Some(cell) == remembered => (cell, i32::MAX),
            urgency if Some(cell) == self.killers[ply] => (cell, urgency + KILLER_URGENCY),
            urgency => (cell, urgency),
        };
        if is_threatened {
            return self.field.defences().into_iter().map(rank).collect();
        }
        self.field.empty_cells().map(rank).filter(|&(_, urgency)| urgency > 0).collect()
    }

    /// Searches a move as cheaply as its place in the order allows, and again in full if it surprises.
    fn search_move(&mut self, cell: Cell, number: i32, window: Window, depth: i32, ply: usize) -> Score {
        let (probe, on_main_line) = (Window::above(window.alpha).flipped(), window.beta > window.alpha + 1);
        let lateness =
            if number > 1 && depth > 2 { (depth.ilog2() * number.ilog2() + 2) as i32 / 3 } else { 0 };
        let reduction = (lateness + i32::from(number > 1 && self.is_idle_four(cell))
            - i32::from(on_main_line))
        .min(depth - 2);
        self.field.play(cell);
        let mut score = INFINITE;
        if reduction > 0 {
            score = -self.node(probe, depth - 1 - reduction, ply + 1);
        }
        if score > window.alpha && !(on_main_line && number == 1) {
            score = -self.node(probe, depth - 1, ply + 1);
        }
        if score > window.alpha && on_main_line {
            score = -self.node(window.flipped(), depth - 1, ply + 1);
        }
        self.field.undo(cell);
        score
    }

    /// A four that builds nothing else and blocks nothing only puts the trouble off.
    fn is_idle_four(&self, cell: Cell) -> bool {
        let mover = self.field.turn();
        self.field.prospect(cell, mover).threat == Threat::Four
            && self.field.prospect(cell, !mover).threat == Threat::None
            && self.field.shapes(cell, mover).iter().filter(|&&shape| shape >= Shape::OpenTwo).count() == 1
    }

    /// The plies in which up to `fours` fours, each in line with the last, win.
    fn win_by_fours(&mut self, last: Option<Cell>, fours: i32) -> Option<usize> {
        let mover = self.field.turn();
        let cells: Cells = match self.field.situation() {
            Situation::Won(_, plies) => return Some(plies),
            _ if fours == 0 => return None,
            Situation::MustBlock(cell) if self.field.prospect(cell, mover).threat >= Threat::Four => {
                Cells::from_iter([cell])
            }
            Situation::Lost | Situation::MustBlock(_) => return None,
            Situation::MustDefend | Situation::Free => {
                let leads_on = |&cell: &Cell| {
                    let shapes = self.field.shapes(cell, mover).into_iter();
                    last.is_none_or(|last| cell.is_in_line_with(last))
                        && shapes.filter(|&shape| shape >= Shape::ClosedThree).count() > 1
                };
                self.field.threats(mover, Threat::Four).filter(leads_on).collect()
            }
        };
        cells.into_iter().find_map(|cell| {
            self.field.play(cell);
            let plies = match self.field.situation() {
                Situation::Lost => Some(3),
                Situation::MustBlock(block) if !self.budget.spend() => {
                    self.field.play(block);
                    let plies = self.win_by_fours(Some(cell), fours - 1);
                    self.field.undo(block);
                    plies.map(|plies| plies + 2)
                }
                _ => None,
            };
            self.field.undo(cell);
            plies
        })
    }

    fn extend_line(&mut self, ply: usize, cell: Cell) {
        if let [here, next, ..] = &mut self.lines[ply..] {
            here.clear();
            here.push(cell);
            here.extend_from_slice(next);
        }
    }
}
