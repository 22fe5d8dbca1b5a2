//! A seek, as one caller sees it.

use serde::Serialize;
use utoipa::ToSchema;

use super::{Instant, PlayerView};
use crate::game::{Millis, PlayerId, SeekState, Terms, TimeControl};
use crate::http::routes::SideOrRandom;
use crate::rules::Variant;
use crate::service::PostedSeek;

#[derive(Serialize, ToSchema)]
#[schema(as = TimeControl)]
struct TimeControlView {
    initial_ms: Millis,
    increment_ms: Millis,
    per_move_ms: Option<Millis>,
}

/// What is to be played.
#[derive(Serialize, ToSchema)]
#[schema(as = Terms)]
pub struct TermsView {
    variant: Variant,
    /// The width of a gomoku board.
    size: Option<usize>,
    clock: Option<TimeControlView>,
    rated: bool,
}

impl From<Terms> for TermsView {
    fn from(terms: Terms) -> TermsView {
        let clock = terms.control().map(|TimeControl { initial, increment, per_move }| TimeControlView {
            initial_ms: initial,
            increment_ms: increment,
            per_move_ms: per_move,
        });
        TermsView { variant: terms.variant(), size: terms.size(), clock, rated: terms.is_rated() }
    }
}

/// `open`, `matched`, or `closed`: withdrawn, declined or lapsed.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
enum SeekStatus {
    Open,
    Matched,
    Closed,
}

/// A wish for an opponent.
#[derive(Serialize, ToSchema)]
#[schema(as = Seek)]
pub struct SeekView {
    id: String,
    player: PlayerView,
    /// That player's, when the seek was made.
    rating: i32,
    #[serde(flatten)]
    terms: TermsView,
    /// That player's.
    side: SideOrRandom,
    #[schema(min_items = 2, max_items = 2)]
    rating_range: Option<Vec<i32>>,
    bots: bool,
    /// The id of the player who is challenged.
    opponent: Option<String>,
    status: SeekStatus,
    /// Its game, for the two who play it.
    game: Option<String>,
    created_at: Instant,
    expires_at: Instant,
}

impl SeekView {
    pub fn new(PostedSeek { seek, seeker }: &PostedSeek, caller: &PlayerId) -> SeekView {
        let wish = &seek.wish;
        SeekView {
            id: seek.id.to_string(),
            player: seeker.into(),
            rating: seek.rating,
            terms: wish.terms.into(),
            side: wish.side.map(|side| wish.terms.variant().color(side)).into(),
            rating_range: wish.ratings.as_ref().map(|range| vec![*range.start(), *range.end()]),
            bots: wish.takes_bots,
            opponent: wish.opponent.as_ref().map(ToString::to_string),
            status: match seek.state {
                SeekState::Open => SeekStatus::Open,
                SeekState::Matched { .. } => SeekStatus::Matched,
                SeekState::Closed => SeekStatus::Closed,
            },
            game: seek.game_of(caller).map(ToString::to_string),
            created_at: seek.created_at.into(),
            expires_at: seek.expires_at.into(),
        }
    }
}
