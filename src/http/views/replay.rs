//! A game move by move.

use std::collections::BTreeMap;

use serde::Serialize;
use utoipa::ToSchema;

use super::game::Participant;
use super::position::ResultView;
use crate::game::Millis;
use crate::http::request::Style;
use crate::record::Tags;
use crate::rules::{BySide, Color, MoveText, NotationText, Variant};
use crate::service::Annotated;

/// A move and the position that it left. Frame 0 is the start, and has no move.
#[derive(Default, Serialize, ToSchema)]
struct Frame {
    ply: usize,
    #[serde(rename = "move")]
    #[schema(value_type = Option<String>)]
    text: Option<MoveText>,
    #[schema(value_type = Option<String>)]
    notation: Option<NotationText>,
    captured: Option<char>,
    check: bool,
    spent_ms: Option<Millis>,
    clock_ms: Option<Millis>,
    fen: String,
    comment: Option<String>,
    /// PGN's numeric annotation glyphs: 1 is `!`, 2 `?`, 3 `!!`, 4 `??`, 5 `!?` and 6 `?!`.
    #[schema(value_type = Vec<u32>)]
    glyphs: Vec<u8>,
}

/// Moves that could have been played instead.
#[derive(Serialize, ToSchema)]
#[schema(as = Variation)]
struct VariationView {
    id: usize,
    /// The variation that it leaves, or null for the main line.
    parent: Option<usize>,
    /// The first ply that differs.
    ply: usize,
    #[schema(value_type = Vec<String>)]
    moves: Vec<MoveText>,
    /// The comment before its first move.
    introduction: Option<String>,
    /// By ply.
    comments: BTreeMap<usize, String>,
    /// By ply.
    #[schema(value_type = BTreeMap<usize, Vec<u32>>)]
    glyphs: BTreeMap<usize, Vec<u8>>,
}

#[derive(Serialize, ToSchema)]
pub struct Replay {
    variant: Variant,
    players: BTreeMap<Color, Participant>,
    result: Option<ResultView>,
    tags: Tags,
    frames: Vec<Frame>,
    variations: Vec<VariationView>,
}

impl Replay {
    pub fn new(
        Annotated { snapshot, tags, mut notes }: Annotated,
        names: &BySide<Option<String>>,
        style: Style,
    ) -> Replay {
        let (position, timings) = (snapshot.line.history(), snapshot.line.timings());
        let start = Frame {
            fen: position.start_fen(),
            check: position.until(0).in_check(),
            comment: notes.comments.remove(&0),
            ..Frame::default()
        };
        let moves = position.frames(style.notation).into_iter().zip(timings).zip(1..);
        let moves = moves.map(|(((facts, fen), timing), ply)| Frame {
            ply,
            text: Some(facts.text),
            notation: Some(facts.notation),
            captured: facts.captured,
            check: facts.check,
            spent_ms: Some(timing.spent),
            clock_ms: timing.left,
            fen,
            comment: notes.comments.remove(&ply),
            glyphs: notes.glyphs.remove(&ply).unwrap_or_default(),
        });
        let variant = position.variant();
        Replay {
            variant,
            players: Participant::both(variant, &snapshot.settings, names),
            result: snapshot.outcome.as_ref().map(|outcome| ResultView::new(variant, outcome)),
            frames: [start].into_iter().chain(moves).collect(),
            tags,
            // Ids count from 1, so that no client takes the first for a missing one.
            variations: notes
                .variations
                .into_iter()
                .zip(1..)
                .map(|(line, id)| VariationView {
                    id,
                    parent: line.parent.map(|index| index + 1),
                    ply: line.ply,
                    moves: line.moves,
                    introduction: line.introduction,
                    comments: line.comments,
                    glyphs: line.glyphs,
                })
                .collect(),
        }
    }
}
