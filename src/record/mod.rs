//! Game records (棋谱) in and out. Pure.
//!
//! Every reader fills a [`Draft`](draft::Draft): tags and a tree of move texts, with no rules applied. That is
//! resolved by the referee into a [`Record`], from which every writer starts. Nothing here recurses over a
//! tree, since a file decides how deep it is.
//!
//! Neither way is anything lost in silence: a reader warns of what it passes over, and a writer says what its
//! format could not hold.

mod archive;
mod chess;
mod date;
mod draft;
mod editing;
mod encoding;
mod failure;
mod file;
mod fit;
mod foreign;
mod glyphs;
mod gomoku;
mod limits;
mod omissions;
mod parts;
mod pieces;
mod resolve;
mod result;
pub mod tags;
mod text;
mod tree;
mod walk;
mod write;
mod xiangqi;

use std::collections::BTreeMap;
use std::time::Duration;

pub use archive::{
    Archive, DEEPEST_FOLDER, LARGEST_UNPACKED, MOST_ENTRIES, MOST_RECORDS_IN_ARCHIVE, Visit, is_litter,
    unpack,
};
pub use date::Date;
pub use draft::MOST_NODES;
pub use editing::{EditError, EditableTree, MainLine, NodeEdit, NodeId, TreeEdit, TreeNode};
pub use failure::{Cause, Failure};
pub use file::File;
pub use glyphs::{name as glyph_name, named as named_glyph, sign as glyph_sign};
pub use limits::{MOST_COMMENT_BYTES, too_many_comments};
pub use omissions::left_out_of_copy;
pub use parts::{LARGEST_FILE, MOST_RECORDS, too_many_bytes, too_many_records};
pub use resolve::{Hints, Reading};
pub use result::GameResult;
pub use tags::Tags;
pub use tree::{Node, Step, Tree};
pub use write::{Format, Written};

use crate::rules::{GameHistory, MoveText};

#[derive(Clone, Debug)]
pub struct Record {
    /// The start and the main line.
    pub history: GameHistory,
    pub result: Option<GameResult>,
    pub tags: Tags,
    pub notes: Notes,
    /// The mover's time after a ply of the main line. Readers leave a file's own `[%clk]` in its comment.
    pub clocks: BTreeMap<usize, Duration>,
    /// Of the position after a ply of the main line. Readers leave a file's own `[%eval]` in its comment.
    pub evaluations: BTreeMap<usize, Evaluation>,
}

impl Record {
    pub fn new(history: GameHistory, result: Option<GameResult>, tags: Tags, notes: Notes) -> Record {
        Record { history, result, tags, notes, clocks: BTreeMap::new(), evaluations: BTreeMap::new() }
    }
}

/// An engine's score. A positive one favours the first side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Evaluation {
    Centipawns(i32),
    MateIn(i32),
}

/// By the ply after which each stands. Ply 0 is the introduction.
pub type Comments = BTreeMap<usize, String>;

/// PGN's numeric annotation glyphs (1 is `!`, 4 is `??`), by the ply of the move that they judge.
pub type Glyphs = BTreeMap<usize, Vec<u8>>;

/// What tells a move from others like it that have stood in the same place, by its ply. It goes into the move's
/// [`NodeId`]. Only a tree that has been edited has any.
pub type Serials = BTreeMap<usize, u32>;

/// With the main line, this is the whole [`Tree`], line by line.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Notes {
    pub comments: Comments,
    pub glyphs: Glyphs,
    pub serials: Serials,
    /// A parent comes before its variations.
    pub variations: Vec<Variation>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Variation {
    /// The index of the variation that it leaves, or `None` for the main line.
    pub parent: Option<usize>,
    /// The first ply that differs, counted from 1 at the start of the game.
    pub ply: usize,
    pub moves: Vec<MoveText>,
    /// The comment that stands before its first move.
    pub introduction: Option<String>,
    pub comments: Comments,
    pub glyphs: Glyphs,
    pub serials: Serials,
}

impl Notes {
    pub fn is_empty(&self) -> bool {
        *self == Notes::default()
    }

    /// With those of its variations.
    pub fn all_comments(&self) -> impl Iterator<Item = &String> {
        let in_variations =
            self.variations.iter().flat_map(|line| line.comments.values().chain(&line.introduction));
        self.comments.values().chain(in_variations)
    }

    #[must_use]
    pub fn without_comments(mut self) -> Notes {
        self.comments.clear();
        for variation in &mut self.variations {
            variation.comments.clear();
            variation.introduction = None;
        }
        self
    }

    /// What is left of them when the main line ends after `ply` moves.
    #[must_use]
    pub fn until(mut self, ply: usize) -> Notes {
        self.comments.split_off(&(ply + 1));
        self.glyphs.split_off(&(ply + 1));
        self.serials.split_off(&(ply + 1));
        let (mut kept, mut new_index) = (Vec::new(), Vec::new());
        for variation in self.variations {
            let parent = variation.parent.map_or((variation.ply <= ply).then_some(None), |parent| {
                new_index.get(parent).copied().flatten().map(Some)
            });
            new_index.push(parent.map(|_| kept.len()));
            kept.extend(parent.map(|parent| Variation { parent, ..variation }));
        }
        Notes { variations: kept, ..self }
    }
}
