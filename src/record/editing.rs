//! Changing a move tree, whose nodes are named by ids that outlast every change.

use std::collections::HashMap;
use std::fmt;

use twox_hash::XxHash3_64;

use super::draft::too_many_moves;
use super::{Failure, MOST_NODES, Node, Notes, Tree};
use crate::rules::{GameHistory, MoveError, MoveText, Notation, NotationText};

const ROOT: usize = 0;

/// A hash of the parent's id, the move and its serial. So a tree that was never edited stores none, and a move keeps its
/// id wherever its line goes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct NodeId(u64);

impl NodeId {
    /// A text that is no id names no node, like an id that is unknown.
    pub fn read(text: &str) -> NodeId {
        NodeId(u64::from_str_radix(text, 16).ok().filter(|_| text.len() == 16).unwrap_or(u64::MAX))
    }

    fn child(self, text: &str, serial: u32) -> NodeId {
        NodeId(XxHash3_64::oneshot_with_seed(self.0, &[text.as_bytes(), &serial.to_le_bytes()].concat()))
    }
}

impl fmt::Display for NodeId {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MainLine {
    /// Of a record or a save.
    Free,
    /// Of a game that was played.
    Fixed,
    /// Of a game that is being played, which takes no variations yet.
    Growing,
}

#[derive(Clone, Debug)]
pub enum TreeEdit {
    /// `luck` is a random number, which gives the move an id that no deleted one has had.
    Add {
        parent: NodeId,
        text: String,
        luck: u32,
    },
    Change(NodeId, NodeEdit),
    Delete(NodeId),
}

/// `None` leaves a part as it is.
#[derive(Clone, Debug, Default)]
pub struct NodeEdit {
    pub comment: Option<String>,
    pub glyphs: Option<Vec<u8>>,
    /// Its line changes places with the one that it leaves.
    pub promotes: bool,
}

#[derive(Clone, Debug)]
pub enum EditError {
    NoSuchNode,
    /// The root is no move, so it can be neither judged nor deleted.
    Root,
    MainLineFixed,
    Unfinished,
    Move(MoveError),
    TooLarge(Failure),
}

/// A node with all that there is to say about it.
#[derive(Clone, Debug)]
pub struct TreeNode {
    pub id: NodeId,
    /// With the move that leads here from it. The root has none.
    pub parent: Option<(NodeId, MoveText, NotationText)>,
    pub ply: usize,
    pub is_main: bool,
    pub fen: String,
    pub comment: Option<String>,
    pub introduction: Option<String>,
    pub glyphs: Vec<u8>,
}

pub struct EditableTree<'a> {
    tree: Tree<'a>,
    history: &'a GameHistory,
    main_line: MainLine,
    /// Of each node, its id and its parent.
    links: Vec<(NodeId, usize)>,
}

impl<'a> EditableTree<'a> {
    pub fn new(history: &'a GameHistory, notes: &'a Notes, main_line: MainLine) -> EditableTree<'a> {
        let tree = Tree::new(history.texts(), notes);
        let links = vec![(NodeId::default(), ROOT); tree.0.len()];
        let mut editable = EditableTree { tree, history, main_line, links };
        editable.join_sequels();
        let (mut waiting, mut twins) = (vec![ROOT], HashMap::new());
        while let Some(parent) = waiting.pop() {
            for child in editable.tree.0[parent].children.clone() {
                let node = &mut editable.tree.0[child];
                if node.serial == 0 {
                    // A file can give the same move twice.
                    node.serial =
                        *twins.entry((parent, node.text)).and_modify(|count| *count += 1).or_insert(0);
                }
                editable.links[child] = (editable.links[parent].0.child(&node.text, node.serial), parent);
                waiting.push(child);
            }
        }
        editable
    }

    /// The last move of a game that was played.
    fn fixed_end(&self) -> Option<usize> {
        Some(self.history.ply()).filter(|&end| end != ROOT && self.main_line != MainLine::Free)
    }

    /// What could have followed a game's end is kept as PGN has it: in a variation that repeats the last move.
    fn join_sequels(&mut self) {
        let (Some(end), nodes) = (self.fixed_end(), &mut self.tree.0) else { return };
        let is_twin = |&node: &usize| node != end && nodes[node].text == nodes[end].text;
        if let Some(place) = nodes[end - 1].children.iter().position(is_twin) {
            let twin = nodes[end - 1].children.remove(place);
            nodes[end].children = std::mem::take(&mut nodes[twin].children);
        }
    }

    /// The main line and the notes.
    pub fn into_lines(mut self) -> (Vec<MoveText>, Notes) {
        if let Some(end) = self.fixed_end().filter(|&end| !self.tree.0[end].children.is_empty()) {
            let nodes = &mut self.tree.0;
            let (twin, children) = (nodes.len(), std::mem::take(&mut nodes[end].children));
            nodes.push(Node { text: nodes[end].text, ply: end, children, ..Node::default() });
            nodes[end - 1].children.insert(1, twin);
        }
        self.tree.to_lines()
    }

    /// Gives the node that the edit is about, and whether the tree has changed.
    pub fn edit(&mut self, edit: &'a TreeEdit) -> Result<(NodeId, bool), EditError> {
        match edit {
            TreeEdit::Add { parent, text, luck } => self.add(self.find(*parent)?, text, *luck),
            TreeEdit::Change(id, edit) => self.change(self.find(*id)?, edit).map(|()| (*id, true)),
            TreeEdit::Delete(id) => self.delete(self.find(*id)?).map(|()| (*id, true)),
        }
    }

    fn find(&self, id: NodeId) -> Result<usize, EditError> {
        self.links.iter().position(|&(found, _)| found == id).ok_or(EditError::NoSuchNode)
    }

    /// The node and those before it, but for the root.
    fn way_back(&self, node: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(node), |&node| Some(self.links[node].1)).take_while(|&node| node != ROOT)
    }

    fn is_fixed(&self, node: usize) -> bool {
        self.main_line != MainLine::Free && node <= self.history.ply()
    }

    fn add(&mut self, parent: usize, text: &str, luck: u32) -> Result<(NodeId, bool), EditError> {
        let mut moves = Vec::from_iter(self.way_back(parent).map(|node| self.tree.0[node].text));
        moves.reverse();
        let mut history = self.history.with_moves(&moves).ok_or(EditError::NoSuchNode)?;
        let text = history.play(text).map_err(EditError::Move)?;
        let (nodes, node) = (&self.tree.0, self.tree.0.len());
        if let Some(&known) = nodes[parent].children.iter().find(|&&child| nodes[child].text == text) {
            return Ok((self.links[known].0, false));
        }
        match self.main_line {
            MainLine::Growing => return Err(EditError::Unfinished),
            MainLine::Fixed if self.history.ply() == 0 => return Err(EditError::MainLineFixed),
            _ if node > MOST_NODES => return Err(EditError::TooLarge(too_many_moves())),
            _ => {}
        }
        // Above any that a file's twins can have.
        let serial = luck | 1 << 31;
        self.tree.0.push(Node { text, ply: history.ply(), serial, ..Node::default() });
        self.tree.0[parent].children.push(node);
        self.links.push((self.links[parent].0.child(&text, serial), parent));
        Ok((self.links[node].0, true))
    }

    fn change(&mut self, node: usize, edit: &'a NodeEdit) -> Result<(), EditError> {
        if let Some(glyphs) = &edit.glyphs {
            if node == ROOT && !glyphs.is_empty() {
                return Err(EditError::Root);
            }
            self.tree.0[node].glyphs = glyphs;
        }
        if let Some(comment) = &edit.comment {
            self.tree.0[node].comment = Some(comment.trim()).filter(|comment| !comment.is_empty());
        }
        let eldest = |node: usize| self.tree.0[self.links[node].1].children[0];
        let Some(fork) = self.way_back(node).find(|&node| edit.promotes && eldest(node) != node) else {
            return Ok(());
        };
        if self.is_fixed(eldest(fork)) {
            return Err(EditError::MainLineFixed);
        }
        self.tree.0[self.links[fork].1].children.sort_by_key(|&child| child != fork);
        Ok(())
    }

    fn delete(&mut self, node: usize) -> Result<(), EditError> {
        match node {
            ROOT => Err(EditError::Root),
            _ if self.is_fixed(node) => Err(EditError::MainLineFixed),
            _ => {
                self.tree.0[self.links[node].1].children.retain(|&child| child != node);
                Ok(())
            }
        }
    }

    /// All of them or one: a parent before its children, and the main continuation first among those.
    pub fn nodes(&self, only: Option<NodeId>, notation: Notation) -> Vec<TreeNode> {
        let first_children =
            std::iter::successors(Some(ROOT), |&node| self.tree.0[node].children.first().copied());
        let is_free = self.main_line == MainLine::Free;
        let main = Vec::from_iter(first_children.take_while(|&node| is_free || self.is_fixed(node)));
        let describe = |index: usize, parent, fen| {
            let node = &self.tree.0[index];
            TreeNode {
                id: self.links[index].0,
                parent,
                ply: node.ply,
                is_main: main.get(node.ply) == Some(&index),
                fen,
                comment: node.comment.map(String::from),
                introduction: node.introduction.map(String::from),
                glyphs: node.glyphs.to_vec(),
            }
        };
        let is_wanted = |node: usize| only.is_none_or(|id| id == self.links[node].0);
        let mut nodes =
            Vec::from_iter(is_wanted(ROOT).then(|| describe(ROOT, None, self.history.start_fen())));
        self.tree.play_through(self.history, |parent, node, reached| {
            if is_wanted(node) {
                let step = (self.links[parent].0, self.tree.0[node].text, reached.notation(notation));
                nodes.push(describe(node, Some(step), reached.fen()));
            }
        });
        nodes
    }
}
