//! A record as its file has it: with no rules applied, and perhaps not yet known to be of any one game.

use super::result::StatedResult;
use super::tags::{LONGEST_TAG, LONGEST_TAG_NAME, MOST_TAG_BYTES, MOST_TAGS};
use super::{Failure, Tags, tags};
use crate::rules::{Message, NotationText, Variant, excerpt, message};

/// The moves of one record, with all its variations.
pub const MOST_NODES: usize = 200_000;

const MOST_WARNINGS: usize = 50;

pub fn too_many_moves() -> Failure {
    let message = message!(
        "A record can hold {MOST_NODES} moves, with its variations.",
        "一局棋连同变着最多 {MOST_NODES} 步。"
    );
    Failure::too_large(MOST_NODES, message)
}

pub type NodeId = usize;

/// The node before the first move. Its comment is the introduction.
pub const ROOT: NodeId = 0;

#[derive(Default)]
pub struct Node {
    pub text: NotationText,
    /// Where a text file has the move.
    pub source_line: Option<usize>,
    /// Counted from 1; 0 for the root.
    pub ply: usize,
    pub comment: String,
    /// The comment before the first move of a variation.
    pub introduction: String,
    pub glyphs: Vec<u8>,
    pub parent: NodeId,
    /// The move that follows in the same line.
    pub next: Option<NodeId>,
    /// The next alternative to this move.
    pub sibling: Option<NodeId>,
    last_child: Option<NodeId>,
}

pub struct Draft {
    pub variant: Option<Variant>,
    pub size: Option<usize>,
    pub fen: Option<String>,
    /// The format has no side to move, or a wrong one too often: the first move shows whose turn it is.
    pub turn_is_unsure: bool,
    /// The moves are known to be in the game's own notation, so no other is tried.
    pub is_canonical: bool,
    pub result: Option<StatedResult>,
    /// The format has no result, and the board must show it.
    pub result_is_on_board: bool,
    /// Why the record is refused as another game's, unless the caller names its game or its moves end one of ours.
    pub seems_foreign: Option<Message>,
    /// A move that is refused even if it is legal, since the reader has seen that it is not the one meant.
    pub objection: Option<(NodeId, Message)>,
    /// The line of a text file that the reader has come to.
    pub source_line: Option<usize>,
    pub tags: Tags,
    pub nodes: Vec<Node>,
    pub warnings: Warnings,
}

#[derive(Clone, Debug, Default)]
pub struct Warnings {
    listed: Vec<Message>,
    unlisted: usize,
}

impl Warnings {
    pub fn push(&mut self, warning: Message) {
        if self.listed.len() < MOST_WARNINGS { self.listed.push(warning) } else { self.unlisted += 1 }
    }

    pub fn into_messages(self) -> Vec<Message> {
        let Warnings { mut listed, unlisted } = self;
        listed.extend(
            (unlisted > 0)
                .then(|| message!("There are {unlisted} more warnings.", "另有 {unlisted} 条警告。")),
        );
        listed
    }
}

impl Draft {
    pub fn new() -> Draft {
        Draft {
            variant: None,
            size: None,
            fen: None,
            turn_is_unsure: false,
            is_canonical: false,
            result: None,
            result_is_on_board: false,
            seems_foreign: None,
            objection: None,
            source_line: None,
            tags: Tags::new(),
            nodes: vec![Node::default()],
            warnings: Warnings::default(),
        }
    }

    /// Keeps a tag unless it is empty.
    pub fn tag(&mut self, name: &str, value: &str) {
        let value = value.trim_matches(|c: char| c.is_whitespace() || c == '\0');
        if value.is_empty() {
            return;
        }
        let quoted = || excerpt(name);
        let bytes: usize = self.tags.values().map(String::len).sum();
        let is_full = self.tags.len() >= MOST_TAGS || bytes >= MOST_TAG_BYTES;
        if is_full && !tags::is_essential(name) || name.chars().count() > LONGEST_TAG_NAME {
            let name = quoted();
            return self.warnings.push(message!(
                "The tag {name} is left out: a record keeps {MOST_TAGS} tags or {MOST_TAG_BYTES} bytes of them, with names of {LONGEST_TAG_NAME} characters.",
                "标签 {name} 未保留：每局最多 {MOST_TAGS} 个标签、{MOST_TAG_BYTES} 字节，名称最多 {LONGEST_TAG_NAME} 个字符。"
            ));
        }
        if value.chars().count() > LONGEST_TAG {
            let name = quoted();
            self.warnings.push(message!(
                "The tag {name} is cut to {LONGEST_TAG} characters.",
                "标签 {name} 只保留了前 {LONGEST_TAG} 个字符。"
            ));
        }
        let (name, value) = (self.storable(name), self.storable(value));
        self.tags.insert(name, value.chars().take(LONGEST_TAG).collect::<String>().replace('\n', " "));
    }

    /// Adds a move after `parent`: its continuation if it has none yet, and else an alternative to that.
    pub fn add(&mut self, parent: NodeId, text: &str) -> Result<NodeId, Failure> {
        let id = self.nodes.len();
        if id > MOST_NODES {
            return Err(too_many_moves());
        }
        // No move is this long. What fits is kept for the message that will say so.
        let text = NotationText::from(text).unwrap_or_else(|_| {
            let start = &text[..text.floor_char_boundary(NotationText::new().capacity() - '…'.len_utf8())];
            NotationText::from(&format!("{start}…")).unwrap_or_default()
        });
        match self.nodes[parent].last_child.replace(id) {
            Some(elder) => self.nodes[elder].sibling = Some(id),
            None => self.nodes[parent].next = Some(id),
        }
        let (ply, source_line) = (self.nodes[parent].ply + 1, self.source_line);
        self.nodes.push(Node { text, source_line, ply, parent, ..Node::default() });
        Ok(id)
    }

    pub fn comment(&mut self, node: NodeId, text: &str) {
        let text = self.storable(text);
        append_line(&mut self.nodes[node].comment, &text);
    }

    pub fn introduce(&mut self, node: NodeId, text: &str) {
        let text = self.storable(text);
        append_line(&mut self.nodes[node].introduction, &text);
    }

    pub fn glyph(&mut self, node: NodeId, glyph: u8) {
        if !self.nodes[node].glyphs.contains(&glyph) {
            self.nodes[node].glyphs.push(glyph);
        }
    }

    /// Forgets the moves after `node`.
    pub fn end_at(&mut self, node: NodeId) {
        (self.nodes[node].next, self.nodes[node].last_child) = (None, None);
    }

    /// Warns of something that stands after `node`, on the present line of the file.
    pub fn warn_at(&mut self, node: NodeId, Message { en, zh }: Message) {
        let (line, ply) = (self.source_line.unwrap_or(1), self.nodes[node].ply);
        self.warnings
            .push(message!("Line {line}, after ply {ply}: {en}", "第 {line} 行，第 {ply} 步之后：{zh}"));
    }

    /// With one kind of line end, no blanks around it, and no U+0000, which no stored text may hold.
    fn storable(&mut self, text: &str) -> String {
        let text = text.trim_matches(|c: char| c.is_whitespace() || c == '\0');
        if !text.contains(['\r', '\0', '\u{fffd}']) {
            return text.to_owned();
        }
        let text = super::encoding::with_plain_line_ends(text).replace('\0', "\u{fffd}");
        if let Some(damage) = text.find('\u{fffd}') {
            let sample = excerpt(&text[text.floor_char_boundary(damage.saturating_sub(12))..]);
            self.warnings.push(message!(
                "In \"{sample}\", \u{fffd} stands for bytes that are not text in the file's encoding.",
                "“{sample}”中的 \u{fffd} 是按文件的编码无法解读的字节。"
            ));
        }
        text
    }

    /// A node and those that continue it.
    pub fn line(&self, first: Option<NodeId>) -> impl Iterator<Item = NodeId> {
        std::iter::successors(first, |&node| self.nodes[node].next)
    }

    pub fn main_line(&self) -> impl Iterator<Item = &str> {
        self.line(self.nodes[ROOT].next).map(|node| self.nodes[node].text.as_str())
    }
}

fn append_line(comment: &mut String, line: &str) {
    if !line.is_empty() && !comment.is_empty() {
        comment.push('\n');
    }
    comment.push_str(line);
}

/// Builds a tree from moves in the order that XQF, CBR and CBF share: a move, what follows it, its alternative.
#[derive(Default)]
pub struct Preorder {
    parent: NodeId,
    forks: Vec<NodeId>,
    pub is_complete: bool,
}

impl Preorder {
    pub fn add(
        &mut self,
        draft: &mut Draft,
        text: &str,
        has_next: bool,
        has_sibling: bool,
    ) -> Result<NodeId, Failure> {
        let node = draft.add(self.parent, text)?;
        self.forks.extend(has_sibling.then_some(self.parent));
        match if has_next { Some(node) } else { self.forks.pop() } {
            Some(parent) => self.parent = parent,
            None => self.is_complete = true,
        }
        Ok(node)
    }

    /// Some programs write files that end early, so that is no reason to refuse one.
    pub fn finish(self, mut draft: Draft) -> Draft {
        if !self.is_complete && draft.nodes.len() > 1 {
            draft.warnings.push(message!(
                "The file ends where it promises another move. It may be cut short.",
                "文件在还有后续着法的地方结束了，可能不完整。"
            ));
        }
        draft
    }
}
