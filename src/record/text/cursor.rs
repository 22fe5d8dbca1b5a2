//! A reader's place in the tree that it builds.

use crate::record::draft::{Draft, NodeId, ROOT};
use crate::record::{Failure, MOST_NODES};

#[derive(Default)]
pub struct Cursor {
    /// The next move follows this one.
    pub node: NodeId,
    /// Where each open bracket will return to.
    brackets: Vec<NodeId>,
    /// A variation has begun, and its first move is still to come.
    awaits_first_move: bool,
    early_comments: Vec<String>,
    early_glyphs: Vec<u8>,
}

impl Cursor {
    pub fn at_end_of(draft: &Draft) -> Cursor {
        Cursor { node: draft.line(Some(ROOT)).last().unwrap_or(ROOT), ..Cursor::default() }
    }

    pub fn is_in_brackets(&self) -> bool {
        !self.brackets.is_empty()
    }

    pub fn play(&mut self, draft: &mut Draft, text: &str) -> Result<(), Failure> {
        let is_alternative = draft.nodes[self.node].next.is_some();
        let before = self.node;
        self.node = draft.add(before, text)?;
        for comment in self.early_comments.drain(..) {
            if is_alternative {
                draft.introduce(self.node, &comment)
            } else {
                draft.comment(before, &comment)
            }
        }
        self.early_glyphs.drain(..).for_each(|glyph| draft.glyph(self.node, glyph));
        self.awaits_first_move = false;
        Ok(())
    }

    pub fn comment(&mut self, draft: &mut Draft, text: &str) {
        if self.awaits_first_move {
            self.early_comments.push(text.to_owned())
        } else {
            draft.comment(self.node, text)
        }
    }

    /// Signs such as ⌓, "better is", stand before their move.
    pub fn glyph(&mut self, draft: &mut Draft, glyph: u8) {
        if self.awaits_first_move || self.node == ROOT {
            self.early_glyphs.push(glyph)
        } else {
            draft.glyph(self.node, glyph)
        }
    }

    pub fn begin_variation(&mut self) {
        self.awaits_first_move = true;
    }

    pub fn open(&mut self, draft: &Draft) -> Result<(), Failure> {
        self.brackets.push(self.node);
        self.node = draft.nodes[self.node].parent;
        self.begin_variation();
        if self.brackets.len() > MOST_NODES { Err(Failure::cut_short()) } else { Ok(()) }
    }

    /// Brackets with no move in them leave their comments to the move that they follow.
    pub fn close(&mut self, draft: &mut Draft) {
        (self.node, self.awaits_first_move) = (self.brackets.pop().unwrap_or(self.node), false);
        self.early_comments.drain(..).for_each(|comment| draft.comment(self.node, &comment));
    }
}
