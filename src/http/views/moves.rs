//! The moves of a game. They are most of every answer, so their JSON has a short cut.

use serde::Serialize;
use utoipa::ToSchema;

use super::PositionView;
use crate::game::{Millis, Timing};
use crate::rules::{MoveFacts, MoveText, NotationText};

const BYTES_WITHOUT_MOVES: usize = 2_048;
const BYTES_PER_MOVE: usize = 100;

#[derive(Serialize, ToSchema)]
#[schema(as = Move)]
pub struct MoveView {
    /// The canonical form.
    #[serde(rename = "move")]
    #[schema(value_type = String, examples("h2e2"))]
    text: MoveText,
    /// As players write it.
    #[schema(value_type = String, examples("炮二平五"))]
    notation: NotationText,
    /// The FEN letter of the piece that it takes.
    captured: Option<char>,
    /// Whether it gives check.
    check: bool,
    /// In a game: how long the move took.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    spent_ms: Option<Millis>,
    /// Under a clock: the mover's time after it.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    clock_ms: Option<Millis>,
}

impl MoveView {
    pub fn new(
        MoveFacts { text, notation, captured, check }: MoveFacts,
        timing: Option<&Timing>,
    ) -> MoveView {
        let (spent_ms, clock_ms) = (timing.map(|timing| timing.spent), timing.and_then(|timing| timing.left));
        MoveView { text, notation, captured, check, spent_ms, clock_ms }
    }

    /// Its texts are the referee's own, which need no escaping.
    fn write_json(&self, json: &mut Vec<u8>) -> serde_json::Result<()> {
        json.extend_from_slice(br#"{"move":""#);
        json.extend_from_slice(self.text.as_bytes());
        json.extend_from_slice(br#"","notation":""#);
        json.extend_from_slice(self.notation.as_bytes());
        json.extend_from_slice(br#"","captured":"#);
        serde_json::to_writer(&mut *json, &self.captured)?;
        json.extend_from_slice(br#","check":"#);
        serde_json::to_writer(&mut *json, &self.check)?;
        for (key, time) in [(r#","spent_ms":"#, self.spent_ms), (r#","clock_ms":"#, self.clock_ms)] {
            if let Some(time) = time {
                json.extend_from_slice(key.as_bytes());
                serde_json::to_writer(&mut *json, &time)?;
            }
        }
        json.push(b'}');
        Ok(())
    }
}

/// What serde makes of a view that ends with a position, several times as fast for a long game: serde looks
/// through each key of each move for characters to escape.
pub fn to_json(mut view: impl Serialize + AsMut<PositionView>) -> serde_json::Result<Vec<u8>> {
    const END: &[u8] = b"]}";
    let moves = std::mem::take(&mut view.as_mut().moves);
    let mut json = Vec::with_capacity(BYTES_WITHOUT_MOVES + BYTES_PER_MOVE * moves.len());
    serde_json::to_writer(&mut json, &view)?;
    debug_assert!(json.ends_with(br#""moves":[]}"#));
    json.truncate(json.len() - END.len());
    for (index, one) in moves.iter().enumerate() {
        if index > 0 {
            json.push(b',');
        }
        one.write_json(&mut json)?;
    }
    json.extend_from_slice(END);
    Ok(json)
}

#[cfg(test)]
mod tests {
    use rand::rngs::Xoshiro256PlusPlus;
    use rand::seq::IndexedRandom;
    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::http::request::Style;
    use crate::rules::{Language, Notation, Position, Setup, Variant};

    #[test]
    fn the_short_cut_writes_what_serde_does() {
        let mut chance = Xoshiro256PlusPlus::seed_from_u64(1);
        for variant in Variant::ALL {
            let fen = variant.draw_start(&mut chance);
            let mut position = Position::new(Setup { variant, size: None, fen: fen.as_deref() }).unwrap();
            let mut timings = Vec::new();
            while position.ply() < 150 && position.verdict().is_none() {
                for notation in Notation::ALL {
                    let style = Style { language: Language::En, notation, is_plain: false };
                    let view = || PositionView::new(&position, None, &timings, style);
                    assert_eq!(to_json(view()).unwrap(), serde_json::to_vec(&view()).unwrap());
                }
                let mv = *position.legal_moves().choose(&mut chance).unwrap();
                position.play_live(&mv, chance.random()).unwrap();
                let time = Millis(chance.random_range(0..100_000));
                timings.push(Timing { spent: time, left: chance.random_bool(0.5).then_some(time) });
            }
        }
    }
}
