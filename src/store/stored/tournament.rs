//! A tournament's regulations, and its arbiters' rulings on a game.

use serde::{Deserialize, Serialize};

use super::words::Spelt;
use super::{from_json, to_json};
use crate::game::{Decision, Millis, Ruling, Time};
use crate::rules::Side;
use crate::store::StoreError;
use crate::tournament::{Regulations, Schedule, Scoring, System, Tiebreak};

#[derive(Serialize, Deserialize)]
struct StoredRegulations {
    system: Spelt<System>,
    rounds: Option<usize>,
    double: bool,
    points: [f64; 3],
    tiebreaks: Vec<Spelt<Tiebreak>>,
}

pub fn regulations_text(regulations: &Regulations) -> String {
    to_json(&StoredRegulations {
        system: Spelt(regulations.system()),
        rounds: regulations.schedule().rounds(),
        double: regulations.schedule().is_double(),
        points: regulations.scoring().to_f64s(),
        tiebreaks: regulations.tiebreaks().iter().copied().map(Spelt).collect(),
    })
}

pub fn read_regulations(text: &str) -> Result<Regulations, StoreError> {
    let StoredRegulations { system, rounds, double, points, tiebreaks } = from_json("regulations", text)?;
    let tiebreaks = tiebreaks.into_iter().map(|tiebreak| tiebreak.0).collect();
    let read =
        || Regulations::new(Schedule::new(system.0, rounds, double)?, Scoring::new(points)?, Some(tiebreaks));
    read().map_err(|_| StoreError::damaged("regulations"))
}

#[derive(Serialize, Deserialize)]
pub(super) struct StoredRuling {
    decision: StoredDecision,
    ply: usize,
    at: i64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    note: Option<String>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum StoredDecision {
    Start,
    Pause,
    Resume,
    Undo(usize),
    AddTime(Spelt<Side>, u64),
    Result(Option<Spelt<Side>>),
    Abort,
}

impl From<&Ruling> for StoredRuling {
    fn from(Ruling { decision, ply, at, note }: &Ruling) -> StoredRuling {
        let decision = match *decision {
            Decision::Start => StoredDecision::Start,
            Decision::Pause => StoredDecision::Pause,
            Decision::Resume => StoredDecision::Resume,
            Decision::Undo { plies } => StoredDecision::Undo(plies),
            Decision::AddTime { side, time } => StoredDecision::AddTime(Spelt(side), time.0),
            Decision::Result { winner } => StoredDecision::Result(winner.map(Spelt)),
            Decision::Abort => StoredDecision::Abort,
        };
        StoredRuling { decision, ply: *ply, at: at.0, note: note.clone() }
    }
}

impl From<StoredRuling> for Ruling {
    fn from(StoredRuling { decision, ply, at, note }: StoredRuling) -> Ruling {
        let decision = match decision {
            StoredDecision::Start => Decision::Start,
            StoredDecision::Pause => Decision::Pause,
            StoredDecision::Resume => Decision::Resume,
            StoredDecision::Undo(plies) => Decision::Undo { plies },
            StoredDecision::AddTime(side, time) => Decision::AddTime { side: side.0, time: Millis(time) },
            StoredDecision::Result(winner) => Decision::Result { winner: winner.map(|side| side.0) },
            StoredDecision::Abort => Decision::Abort,
        };
        Ruling { decision, ply, at: Time(at), note }
    }
}
