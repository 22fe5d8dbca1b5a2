//! A record's moves as one tree, which is how they are edited and how most formats write them.

use std::collections::HashMap;

use super::{Comments, Glyphs, Notes, Record, Serials, Variation};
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
    /// See [`Serials`].
    pub serial: u32,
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

/// The board after a node's move.
pub(super) trait Reached {
    fn fen(&self) -> String;
    fn notation(&self, notation: Notation) -> NotationText;
}

impl<B: Board> Reached for (&B, B::Move) {
    fn fen(&self) -> String {
        self.0.after(self.1).fen()
    }

    fn notation(&self, notation: Notation) -> NotationText {
        self.0.notation(self.1, notation)
    }
}

impl<'a> Tree<'a> {
    pub fn of(record: &'a Record, notation: Notation) -> Tree<'a> {
        let (mut tree, mut notations) = (Tree::new(record.history.texts(), &record.notes), Vec::new());
        tree.play_through(&record.history, |_, node, reached| {
            notations.push((node, reached.notation(notation)))
        });
        notations.into_iter().for_each(|(node, notation)| tree.0[node].notation = notation);
        tree
    }

    /// Without notations. The main line's nodes are numbered by their plies.
    pub fn new(moves: &[MoveText], notes: &'a Notes) -> Tree<'a> {
        let mut tree =
            Tree(vec![Node { comment: notes.comments.get(&0).map(String::as_str), ..Node::default() }]);
        // For each line: the node that it leaves from, and its first own node. Its others follow that one.
        let main = (0, tree.append(0, moves, (&notes.comments, &notes.glyphs, &notes.serials)));
        let mut lines: Vec<(usize, usize)> = Vec::new();
        for Variation { parent, ply, moves, introduction, comments, glyphs, serials } in &notes.variations {
            let (anchor, first) = parent.and_then(|parent| lines.get(parent)).unwrap_or(&main);
            let from = (ply - 1).checked_sub(tree.0[*anchor].ply + 1).map_or(*anchor, |steps| first + steps);
            let first = tree.append(from, moves, (comments, glyphs, serials));
            if let Some(node) = tree.0.get_mut(first) {
                node.introduction = introduction.as_deref();
            }
            lines.push((from, first));
        }
        tree
    }

    fn append(
        &mut self,
        mut parent: usize,
        moves: &[MoveText],
        (comments, glyphs, serials): (&'a Comments, &'a Glyphs, &Serials),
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
                serial: serials.get(&ply).copied().unwrap_or(0),
                ..Node::default()
            });
            parent = id;
        }
        first
    }

    /// The main line and the notes, from which [`Tree::new`] makes the same tree.
    pub(super) fn to_lines(&self) -> (Vec<MoveText>, Notes) {
        let (mut waiting, mut variations) = (Vec::new(), Vec::new());
        let Variation { moves, comments, glyphs, serials, .. } = self.line(0, None, &mut waiting);
        while let Some((first, parent)) = waiting.pop() {
            let (line, node) = (self.line(first, Some(variations.len()), &mut waiting), &self.0[first]);
            variations.push(Variation { parent, introduction: node.introduction.map(String::from), ..line });
        }
        (moves, Notes { comments, glyphs, serials, variations })
    }

    /// From `first` on. The alternatives on its way are left `waiting`, the earliest on top.
    fn line(
        &self,
        first: usize,
        index: Option<usize>,
        waiting: &mut Vec<(usize, Option<usize>)>,
    ) -> Variation {
        let next = |node: &Node| node.children.first().map(|&child| &self.0[child]);
        let nodes = Vec::from_iter(std::iter::successors(Some(&self.0[first]), |node| next(node)));
        let mut line = Variation { ply: self.0[first].ply, ..Variation::default() };
        for node in &nodes {
            line.moves.extend((node.ply > 0).then_some(node.text));
            // What stood before a variation that has been promoted now follows the move before it.
            let texts =
                Vec::from_iter(node.comment.into_iter().chain(next(node).and_then(|next| next.introduction)));
            line.comments.extend((!texts.is_empty()).then(|| (node.ply, texts.join("\n"))));
            line.glyphs.extend((!node.glyphs.is_empty()).then(|| (node.ply, node.glyphs.to_vec())));
            line.serials.extend((node.serial > 0).then_some((node.ply, node.serial)));
        }
        let alternatives = nodes.iter().flat_map(|node| node.children.iter().skip(1));
        waiting.extend(alternatives.rev().map(|&node| (node, index)));
        line
    }

    /// Visits each move with its parent, after that parent and after its elders with all that follows them.
    pub(super) fn play_through(&self, start: &GameHistory, visit: impl FnMut(usize, usize, &dyn Reached)) {
        match start {
            GameHistory::Xiangqi(game) => self.play_from(game.start(), visit),
            GameHistory::Jieqi(game) => self.play_from(game.start(), visit),
            GameHistory::Gomoku(game) => self.play_from(game.start(), visit),
            GameHistory::Chess(game) => self.play_from(game.start(), visit),
        }
    }

    fn play_from<B: Board>(&self, start: &B, mut visit: impl FnMut(usize, usize, &dyn Reached)) {
        let mut path = vec![(0, self.0[0].children.iter(), start.clone())];
        while let Some((parent, children, board)) = path.last_mut() {
            let Some(&node) = children.next() else {
                path.pop();
                continue;
            };
            if let Some(mv) = board.stored_move(&self.0[node].text) {
                visit(*parent, node, &(&*board, mv));
                let after = board.after(mv);
                path.push((node, self.0[node].children.iter(), after));
            }
        }
    }

    /// Whether `other` has every move, comment and glyph that this one has.
    pub fn is_within(&self, other: &Tree) -> bool {
        let has =
            |theirs: Option<&str>, ours: Option<&str>| theirs.unwrap_or("").contains(ours.unwrap_or(""));
        let mut waiting = vec![(&self.0[0], &other.0[0])];
        while let Some((ours, theirs)) = waiting.pop() {
            if !has(theirs.comment, ours.comment)
                || !has(theirs.introduction, ours.introduction)
                || ours.glyphs.iter().any(|glyph| !theirs.glyphs.contains(glyph))
            {
                return false;
            }
            // A file can give the same move twice.
            let mut by_move: HashMap<_, Vec<_>> = HashMap::new();
            for node in theirs.children.iter().rev().map(|&child| &other.0[child]) {
                by_move.entry(node.text).or_default().push(node);
            }
            for node in ours.children.iter().map(|&child| &self.0[child]) {
                let Some(twin) = by_move.get_mut(&node.text).and_then(Vec::pop) else { return false };
                waiting.push((node, twin));
            }
        }
        true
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
