//! Comments, glyphs and variations: the one stored form of a move tree, beside its main line.

use serde::{Deserialize, Serialize};

use crate::record::{Comments, Glyphs, Notes, Serials, Variation};
use crate::rules::MoveText;

#[derive(Serialize, Deserialize)]
pub struct StoredNotes {
    comments: Comments,
    #[serde(default, skip_serializing_if = "Glyphs::is_empty")]
    glyphs: Glyphs,
    #[serde(default, skip_serializing_if = "Serials::is_empty")]
    serials: Serials,
    variations: Vec<StoredVariation>,
}

#[derive(Serialize, Deserialize)]
struct StoredVariation {
    parent: Option<usize>,
    ply: usize,
    moves: Vec<MoveText>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    introduction: Option<String>,
    #[serde(default, skip_serializing_if = "Comments::is_empty")]
    comments: Comments,
    #[serde(default, skip_serializing_if = "Glyphs::is_empty")]
    glyphs: Glyphs,
    #[serde(default, skip_serializing_if = "Serials::is_empty")]
    serials: Serials,
}

impl From<Notes> for StoredNotes {
    fn from(Notes { comments, glyphs, serials, variations }: Notes) -> StoredNotes {
        let store = |Variation { parent, ply, moves, introduction, comments, glyphs, serials }| {
            StoredVariation { parent, ply, moves, introduction, comments, glyphs, serials }
        };
        StoredNotes { comments, glyphs, serials, variations: variations.into_iter().map(store).collect() }
    }
}

impl From<StoredNotes> for Notes {
    fn from(StoredNotes { comments, glyphs, serials, variations }: StoredNotes) -> Notes {
        let read = |StoredVariation { parent, ply, moves, introduction, comments, glyphs, serials }| {
            Variation { parent, ply, moves, introduction, comments, glyphs, serials }
        };
        Notes { comments, glyphs, serials, variations: variations.into_iter().map(read).collect() }
    }
}
