//! A plain solver that shares nothing with the generator: no index, no symmetry and no moves but the referee's.
//!
//! It lists every position and move of a material and of all that captures leave, and solves that graph as a game
//! of infinite play, in which a side loses if it has no move, or if it alone checks with every move from some point on.

use std::collections::{BTreeSet, HashMap};

use qiju::endgame::Verdict;
use qiju::rules::xiangqi::Board;
use qiju::rules::{Board as _, Side};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Truth {
    pub verdict: Verdict,
    /// To mate, if that can be forced.
    pub plies: Option<u16>,
}

/// Solves the material with these FEN letters beside the generals, and visits each of its positions.
pub fn solve(letters: &str, mut visit: impl FnMut(&Board, Truth)) {
    let mut graph = Graph::default();
    for left in remainders(letters) {
        each_position(&left, &mut |board| graph.add(&board));
    }
    let wins = Side::BOTH.map(|winner| graph.wins(winner));
    each_position(letters, &mut |board| {
        let (node, turn) = (graph.numbers[&board.key()] as usize, board.turn());
        let truth = match (wins[turn as usize][node], wins[!turn as usize][node]) {
            (Some(plies), None) => Truth { verdict: Verdict::Win, plies },
            (None, Some(plies)) => Truth { verdict: Verdict::Loss, plies },
            (None, None) => Truth { verdict: Verdict::Draw, plies: None },
            (Some(_), Some(_)) => panic!("both sides win {}", board.fen()),
        };
        visit(&board, truth);
    });
}

/// The letters, and all that captures can leave of them.
fn remainders(letters: &str) -> BTreeSet<String> {
    let without = |place: usize| remainders(&[&letters[..place], &letters[place + 1..]].concat());
    (0..letters.len()).flat_map(without).chain([letters.into()]).collect()
}

fn each_position(letters: &str, visit: &mut dyn FnMut(Board)) {
    let pieces = Vec::from_iter(format!("Kk{letters}").bytes().map(|letter| (letter, points_of(letter))));
    place(&pieces, &mut [b'1'; 90], visit);
}

fn place(pieces: &[(u8, Vec<usize>)], points: &mut [u8; 90], visit: &mut dyn FnMut(Board)) {
    let Some(((letter, choices), others)) = pieces.split_first() else {
        return ["w", "b"].into_iter().filter_map(|turn| read(points, turn)).for_each(visit);
    };
    for &point in choices {
        // Like pieces are placed in order, so that no position comes twice.
        if points[point] == b'1' && !points[point..].contains(letter) {
            points[point] = *letter;
            place(others, points, visit);
            points[point] = b'1';
        }
    }
}

/// The points on which the referee accepts a piece, with the generals somewhere.
fn points_of(letter: u8) -> Vec<usize> {
    let accepts = |&point: &usize| {
        [(84, 4), (85, 5), (86, 3)].into_iter().any(|(red, black)| {
            let mut points = [b'1'; 90];
            for (place, general) in [(red, b'K'), (black, b'k')] {
                points[place] = if general == letter { b'1' } else { general };
            }
            points[point] = letter;
            read(&points, "w").or(read(&points, "b")).is_some()
        })
    };
    (0..90).filter(accepts).collect()
}

fn read(points: &[u8; 90], turn: &str) -> Option<Board> {
    let ranks = Vec::from_iter(points.chunks(9)).join(&b'/');
    Board::from_fen(&format!("{} {turn}", str::from_utf8(&ranks).unwrap())).ok()
}

struct Node {
    turn: Side,
    in_check: bool,
    has_moves: bool,
    parents: Vec<u32>,
}

#[derive(Default)]
struct Graph {
    nodes: Vec<Node>,
    numbers: HashMap<u64, u32>,
}

/// By node.
type Set = Vec<bool>;

impl Graph {
    /// Adds a position's moves.
    fn add(&mut self, board: &Board) {
        let (parent, moves) = (self.number(board), board.legal_moves());
        self.nodes[parent as usize].has_moves = !moves.is_empty();
        for mv in moves {
            let child = self.number(&board.after(mv));
            self.nodes[child as usize].parents.push(parent);
        }
    }

    fn number(&mut self, board: &Board) -> u32 {
        *self.numbers.entry(board.key()).or_insert_with(|| {
            self.nodes.push(Node {
                turn: board.turn(),
                in_check: board.in_check(),
                has_moves: false,
                parents: Vec::new(),
            });
            self.nodes.len() as u32 - 1
        })
    }

    /// For each node that `winner` wins: the plies to mate, if that can be forced.
    fn wins(&self, winner: Side) -> Vec<Option<Option<u16>>> {
        let all = self.set(|_, _| true);
        let mates = self.distances(winner, &all, &self.set(|_, node| node.turn != winner && !node.has_moves));
        let mut won = self.set(|number, _| mates[number].is_some());
        loop {
            let checking = self.endless_checks(winner, self.set(|number, _| !won[number]));
            if !checking.contains(&true) {
                return won.into_iter().zip(mates).map(|(won, plies)| won.then_some(plies)).collect();
            }
            won = self.forced(winner, &all, &self.set(|number, _| won[number] || checking[number]));
        }
    }

    /// The part of `arena` in which the loser can stay only by checking always, while the winner need not.
    fn endless_checks(&self, winner: Side, mut arena: Set) -> Set {
        let mut escapes = self.set(|_, node| node.turn == winner && !node.in_check);
        loop {
            let escaping = self.forced(!winner, &arena, &escapes);
            arena = self.set(|number, _| arena[number] && !escaping[number]);
            let pausing =
                self.forced(winner, &arena, &self.set(|_, node| node.turn != winner && !node.in_check));
            escapes = self.set(|number, _| arena[number] && !pausing[number]);
            if !escapes.contains(&true) {
                return arena;
            }
        }
    }

    fn forced(&self, side: Side, arena: &Set, targets: &Set) -> Set {
        self.distances(side, arena, targets).iter().map(Option::is_some).collect()
    }

    /// In how many plies `side` can force the game to one of `targets`, if nobody may leave `arena`.
    fn distances(&self, side: Side, arena: &Set, targets: &Set) -> Vec<Option<u16>> {
        let inside = || (0..self.nodes.len()).filter(|&number| arena[number]);
        let mut choices = vec![0_u8; self.nodes.len()];
        inside()
            .flat_map(|number| &self.nodes[number].parents)
            .for_each(|&parent| choices[parent as usize] += 1);

        let mut distances = vec![None; self.nodes.len()];
        let mut latest = Vec::from_iter(inside().filter(|&number| targets[number]));
        latest.iter().for_each(|&number| distances[number] = Some(0));
        for plies in 1.. {
            let children = std::mem::take(&mut latest);
            for parent in
                children.iter().flat_map(|&child| &self.nodes[child].parents).map(|&parent| parent as usize)
            {
                choices[parent] -= 1;
                if arena[parent]
                    && distances[parent].is_none()
                    && (self.nodes[parent].turn == side || choices[parent] == 0)
                {
                    distances[parent] = Some(plies);
                    latest.push(parent);
                }
            }
            if latest.is_empty() {
                break;
            }
        }
        distances
    }

    fn set(&self, has: impl Fn(usize, &Node) -> bool) -> Set {
        self.nodes.iter().enumerate().map(|(number, node)| has(number, node)).collect()
    }
}
