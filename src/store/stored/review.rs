//! What a review found about one position.

use serde::{Deserialize, Serialize};

use crate::ai::Assessment;
use crate::ai::review::Finding;
use crate::rules::MoveText;

#[derive(Serialize, Deserialize)]
pub struct StoredFinding {
    score: StoredScore,
    best: Option<MoveText>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    before_luck: Option<StoredScore>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum StoredScore {
    Cp(i32),
    Mate(i32),
}

impl From<Finding> for StoredFinding {
    fn from(Finding { score, best, before_luck }: Finding) -> StoredFinding {
        let stored = |score| match score {
            Assessment::Centipawns(lead) => StoredScore::Cp(lead),
            Assessment::Mate(moves) => StoredScore::Mate(moves),
        };
        StoredFinding { score: stored(score), best, before_luck: before_luck.map(stored) }
    }
}

impl From<StoredFinding> for Finding {
    fn from(StoredFinding { score, best, before_luck }: StoredFinding) -> Finding {
        let read = |score| match score {
            StoredScore::Cp(lead) => Assessment::Centipawns(lead),
            StoredScore::Mate(moves) => Assessment::Mate(moves),
        };
        Finding { score: read(score), best, before_luck: before_luck.map(read) }
    }
}
