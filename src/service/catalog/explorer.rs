//! The moves that have been played in a position.

use std::cmp::Reverse;

use super::finding::GAMES_AT_ONCE;
use super::{Catalog, Hit};
use crate::game::CollectionId;
use crate::index::{Criteria, Detail, Numbers, Position, Tally};
use crate::rules::MoveText;
use crate::service::{Result, Viewer};

const EXAMPLES: usize = 6;

pub struct Exploration {
    /// With the games that ended there.
    pub total: Tally,
    /// Most played first.
    pub moves: Vec<(MoveText, Tally)>,
    /// The newest.
    pub examples: Vec<Hit>,
}

impl Catalog {
    pub async fn explore(
        &self,
        viewer: &Viewer,
        collection: Option<&CollectionId>,
        position: Position,
        criteria: Criteria,
    ) -> Result<Exploration> {
        let (scope, criteria) =
            (self.scope(viewer, collection).await?, Criteria { position: Some(position), ..criteria });
        let mut hits = self.find(&scope, &criteria, Detail::MovesAndResults).await?.hits;

        let newest = Numbers::from_iter(hits.games.iter().rev().take(EXAMPLES));
        let (untold, mut examples) = (hits.without_moves(), Vec::new());
        for numbers in Vec::from_iter(&untold | &newest).chunks(GAMES_AT_ONCE) {
            let mut loaded = self.load_hits(&scope, &criteria, numbers.to_vec()).await?.0;
            for &number in numbers {
                let hit = loaded.remove(&number);
                match hit.as_ref().and_then(|hit| hit.arrival) {
                    _ if !untold.contains(number) => {}
                    Some(arrival) => {
                        _ = hits.moves.entry(arrival.next.unwrap_or_default()).or_default().insert(number)
                    }
                    None => _ = hits.games.remove(number),
                }
                examples.extend(hit.filter(|_| newest.contains(number)));
            }
        }
        examples.reverse();
        let played = hits.moves.iter().filter(|(text, games)| !text.is_empty() && !games.is_empty());
        let mut moves = Vec::from_iter(played.map(|(&text, games)| (text, hits.tally(games))));
        moves.sort_by_key(|(_, tally)| Reverse(tally.games));
        Ok(Exploration { total: hits.tally(&hits.games), moves, examples })
    }
}
