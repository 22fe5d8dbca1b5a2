//! Game records (棋谱) in and out. Pure.
//!
//! Every reader fills a [`Draft`](draft::Draft): tags and a tree of move texts, with no rules applied. The
//! referee then turns that into a [`Record`], from which every writer starts. Nothing here recurses over a
//! tree, since a file decides how deep it is.

mod draft;
mod encoding;
mod failure;
mod file;
mod gomoku;
mod judge;
pub mod tags;
mod text;
mod tree;
mod write;
mod xiangqi;

use std::collections::BTreeMap;

pub use draft::MOST_NODES;
pub use failure::{Cause, Failure};
pub use file::{File, Hints, LARGEST_FILE, MOST_RECORDS, Reading};
use serde::{Deserialize, Serialize};
pub use tags::Tags;
pub use write::Format;

use crate::rules::{MoveText, Position, Side};

#[derive(Clone, Debug)]
pub struct Record {
    /// The start and the main line.
    pub position: Position,
    /// The winner, or `Some(None)` for a draw.
    pub result: Option<Option<Side>>,
    pub tags: Tags,
    pub notes: Notes,
}

/// By the ply after which each stands. Ply 0 is the introduction.
pub type Comments = BTreeMap<usize, String>;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Notes {
    pub comments: Comments,
    /// A parent comes before its variations.
    pub variations: Vec<Variation>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Variation {
    /// The index of the variation that it leaves, or `None` for the main line.
    pub parent: Option<usize>,
    /// The first ply that differs, counted from 1 at the start of the game.
    pub ply: usize,
    pub moves: Vec<MoveText>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub comments: Comments,
}

impl Notes {
    /// What is left of them when the main line ends after `ply` moves.
    #[must_use]
    pub fn until(mut self, ply: usize) -> Notes {
        self.comments.split_off(&(ply + 1));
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
