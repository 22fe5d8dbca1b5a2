//! Collections, what a search finds, and the explorer.

use serde::Serialize;
use utoipa::ToSchema;

use super::{GameSummary, Instant, List};
use crate::game::Time;
use crate::http::request::Style;
use crate::index::{Position, Tally};
use crate::rules::{MoveText, NotationText};
use crate::service::{Exploration, Hit, Listing, SeenCollection};

#[derive(Serialize, ToSchema)]
#[schema(as = Collection)]
pub struct CollectionView {
    id: String,
    name: String,
    note: Option<String>,
    /// The collection that it lies in, unless the caller may not see that.
    parent: Option<String>,
    /// How many it has, with those under it.
    games: u64,
    /// Whether every player can read it.
    public: bool,
    /// Whether the caller can change it.
    yours: bool,
    /// Whether it has a share key of its own. Only its owner is told.
    shared: bool,
    created_at: Instant,
}

impl CollectionView {
    pub fn new(SeenCollection { collection, is_own }: SeenCollection, games: u64) -> CollectionView {
        CollectionView {
            id: collection.id.to_string(),
            name: collection.name,
            note: collection.note,
            parent: collection.parent.map(|id| id.to_string()),
            games,
            public: collection.is_public,
            yours: is_own,
            shared: is_own && collection.share_key.is_some(),
            created_at: collection.created_at.into(),
        }
    }
}

fn hit_view(hit: &Hit, style: Style, now: Time) -> GameSummary {
    GameSummary::new(&hit.seated, style, now).found_at(hit.arrival.map(|arrival| arrival.ply))
}

pub fn listing_view(Listing { page, total }: &Listing, style: Style, now: Time) -> List<GameSummary> {
    List { total: *total, ..List::of(page, |hit| hit_view(hit, style, now)) }
}

/// A game without a result counts only in `games`.
#[derive(Serialize, ToSchema)]
#[schema(as = GameTally)]
struct TallyView {
    games: u64,
    first_wins: u64,
    draws: u64,
    second_wins: u64,
}

impl From<Tally> for TallyView {
    fn from(Tally { games, first_wins, draws, second_wins }: Tally) -> TallyView {
        TallyView { games, first_wins, draws, second_wins }
    }
}

#[derive(Serialize, ToSchema)]
struct ExploredMove {
    #[serde(rename = "move")]
    #[schema(value_type = String)]
    text: MoveText,
    #[schema(value_type = String)]
    notation: NotationText,
    #[serde(flatten)]
    tally: TallyView,
}

#[derive(Serialize, ToSchema)]
#[schema(as = Explorer)]
pub struct ExplorerView {
    fen: String,
    /// With the games that ended there.
    #[serde(flatten)]
    tally: TallyView,
    /// Most played first.
    moves: Vec<ExploredMove>,
    /// The newest few of the games.
    examples: Vec<GameSummary>,
}

impl ExplorerView {
    pub fn new(position: &Position, found: &Exploration, style: Style, now: Time) -> ExplorerView {
        let explored = |&(text, tally): &(MoveText, Tally)| ExploredMove {
            text,
            notation: position.notate(text, style.notation),
            tally: tally.into(),
        };
        ExplorerView {
            fen: position.fen(),
            tally: found.total.into(),
            moves: found.moves.iter().map(explored).collect(),
            examples: found.examples.iter().map(|hit| hit_view(hit, style, now)).collect(),
        }
    }
}
