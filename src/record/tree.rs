//! A record's moves as one tree, which is how most formats write them.

use super::{Comments, Glyphs, Record};
use crate::rules::{Board, GameHistory, MoveText, Notation, NotationText};

#[derive(Default)]
pub struct Node<'a> {
    pub text: MoveText,
    pub notation: NotationText,
    pub comment: Option<&'a str>,
    /// The comment before the first move of a variation.
    pub introduction: Option<&'a str>,
    pub glyphs: &'a [u8],
    /// Counted from 1; 0 for the root.
    pub ply: usize,
    /// The continuation, and then its alternatives.
    pub children: Vec<usize>,
}

/// The first node is the root, which has no move.
pub struct Tree<'a>(pub Vec<Node<'a>>);

/// One step of a walk through a tree in the order of PGN: each move's alternatives right after it.
pub enum Step<'t, 'a> {
    Move(&'t Node<'a>),
    Open,
    Close,
}

impl<'a> Tree<'a> {
    pub fn of(record: &'a Record, notation: Notation) -> Tree<'a> {
        let notes = &record.notes;
        let mut tree =
            Tree(vec![Node { comment: notes.comments.get(&0).map(String::as_str), ..Node::default() }]);
        // For each line: the node that it leaves from, and its first own node. Its others follow that one.
        let main = (0, tree.append(0, record.history.texts(), &notes.comments, &notes.glyphs));
        let mut lines: Vec<(usize, usize)> = Vec::new();
        for variation in &notes.variations {
            let (anchor, first) = variation.parent.and_then(|parent| lines.get(parent)).unwrap_or(&main);
            let from = (variation.ply - 1)
                .checked_sub(tree.0[*anchor].ply + 1)
                .map_or(*anchor, |steps| first + steps);
            let first = tree.append(from, &variation.moves, &variation.comments, &variation.glyphs);
            if let Some(node) = tree.0.get_mut(first) {
                node.introduction = variation.introduction.as_deref();
            }
            lines.push((from, first));
        }
        match &record.history {
            GameHistory::Xiangqi(game) => tree.notate(game.start(), notation),
            GameHistory::Jieqi(game) => tree.notate(game.start(), notation),
            GameHistory::Gomoku(game) => tree.notate(game.start(), notation),
            GameHistory::Chess(game) => tree.notate(game.start(), notation),
        }
        tree
    }

    fn append(
        &mut self,
        mut parent: usize,
        moves: &[MoveText],
        comments: &'a Comments,
        glyphs: &'a Glyphs,
    ) -> usize {
        let first = self.0.len();
        for &text in moves {
            let (id, ply) = (self.0.len(), self.0[parent].ply + 1);
            self.0[parent].children.push(id);
            self.0.push(Node {
                text,
                ply,
                comment: comments.get(&ply).map(String::as_str),
                glyphs: glyphs.get(&ply).map_or(&[], Vec::as_slice),
                ..Node::default()
            });
            parent = id;
        }
        first
    }

    fn notate<B: Board>(&mut self, start: &B, notation: Notation) {
        let mut waiting = vec![(0, start.clone())];
        while let Some((parent, board)) = waiting.pop() {
            for child in self.0[parent].children.clone() {
                if let Some(mv) = board.stored_move(&self.0[child].text) {
                    self.0[child].notation = board.notation(mv, notation);
                    waiting.push((child, board.after(mv)));
                }
            }
        }
    }

    pub fn walk(&self, mut visit: impl FnMut(Step<'_, 'a>)) {
        enum Task {
            Continue(usize),
            Alternative(usize),
            Close,
        }
        let mut tasks = vec![Task::Continue(0)];
        while let Some(task) = tasks.pop() {
            match task {
                Task::Continue(parent) => {
                    let Some((&next, others)) = self.0[parent].children.split_first() else { continue };
                    visit(Step::Move(&self.0[next]));
                    tasks.push(Task::Continue(next));
                    tasks.extend(others.iter().rev().map(|&other| Task::Alternative(other)));
                }
                Task::Alternative(node) => {
                    visit(Step::Open);
                    visit(Step::Move(&self.0[node]));
                    tasks.extend([Task::Close, Task::Continue(node)]);
                }
                Task::Close => visit(Step::Close),
            }
        }
    }

    /// Each move, then what follows it, then its alternative; with whether it has an elder and a younger one.
    pub fn preorder(&self) -> impl Iterator<Item = (&Node<'a>, bool, bool)> {
        let mut waiting = vec![(0, false, false)];
        std::iter::from_fn(move || {
            let (id, has_elder, has_younger) = waiting.pop()?;
            let children = &self.0[id].children;
            waiting.extend(
                children
                    .iter()
                    .enumerate()
                    .rev()
                    .map(|(index, &child)| (child, index > 0, index + 1 < children.len())),
            );
            Some((&self.0[id], has_elder, has_younger))
        })
    }
}
