//! Comments, glyphs and variations.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::record::{Notes, Variation};
use crate::rules::MoveText;

#[derive(Serialize, Deserialize)]
pub struct StoredNotes {
    comments: BTreeMap<usize, String>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    glyphs: BTreeMap<usize, Vec<u8>>,
    variations: Vec<StoredVariation>,
}

#[derive(Serialize, Deserialize)]
pub struct StoredVariation {
    parent: Option<usize>,
    ply: usize,
    moves: Vec<MoveText>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    introduction: Option<String>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    comments: BTreeMap<usize, String>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    glyphs: BTreeMap<usize, Vec<u8>>,
}

impl From<Notes> for StoredNotes {
    fn from(Notes { comments, glyphs, variations }: Notes) -> StoredNotes {
        StoredNotes { comments, glyphs, variations: variations.into_iter().map(Into::into).collect() }
    }
}

impl From<StoredNotes> for Notes {
    fn from(StoredNotes { comments, glyphs, variations }: StoredNotes) -> Notes {
        Notes { comments, glyphs, variations: variations.into_iter().map(Into::into).collect() }
    }
}

impl From<Variation> for StoredVariation {
    fn from(Variation { parent, ply, moves, introduction, comments, glyphs }: Variation) -> StoredVariation {
        StoredVariation { parent, ply, moves, introduction, comments, glyphs }
    }
}

impl From<StoredVariation> for Variation {
    fn from(
        StoredVariation { parent, ply, moves, introduction, comments, glyphs }: StoredVariation,
    ) -> Variation {
        Variation { parent, ply, moves, introduction, comments, glyphs }
    }
}
