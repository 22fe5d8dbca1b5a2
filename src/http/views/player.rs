//! Players, as others see them.

use std::collections::BTreeMap;

use serde::Serialize;
use utoipa::ToSchema;

use crate::game::Rating;
use crate::service::{Player, Profile, Results};

#[derive(Serialize, ToSchema)]
#[schema(as = Player)]
pub struct PlayerView {
    id: String,
    name: Option<String>,
    /// Null for a guest, and for an app's own user.
    username: Option<String>,
    bot: bool,
}

impl From<&Player> for PlayerView {
    fn from(Player { id, name, username, is_bot, .. }: &Player) -> PlayerView {
        PlayerView { id: id.to_string(), name: name.clone(), username: username.clone(), bot: *is_bot }
    }
}

/// A Glicko-2 rating.
#[derive(Serialize, ToSchema)]
#[schema(as = Rating)]
pub struct RatingView {
    #[schema(examples(1500))]
    rating: i32,
    /// It grows while the player is idle.
    deviation: u32,
    /// Rated games.
    games: u32,
    /// The deviation is over 110.
    provisional: bool,
}

impl From<Rating> for RatingView {
    fn from(rating: Rating) -> RatingView {
        let (deviation, provisional) = (rating.deviation.round() as u32, rating.is_provisional());
        RatingView { rating: rating.rounded(), deviation, games: rating.games, provisional }
    }
}

/// A player with ratings, and the results of all online games.
#[derive(Serialize, ToSchema)]
#[schema(as = Profile)]
pub struct ProfileView {
    #[serde(flatten)]
    player: PlayerView,
    /// Whether the player has a username or is an app's own user, and so can be rated.
    has_login: bool,
    /// By variant, for those in which the player has had a rated game.
    ratings: BTreeMap<String, RatingView>,
    wins: u32,
    draws: u32,
    losses: u32,
}

impl From<&Profile> for ProfileView {
    fn from(Profile { player, ratings }: &Profile) -> ProfileView {
        let Results { wins, draws, losses } = player.results;
        let ratings = ratings.iter().map(|&(variant, rating)| (variant.id(), rating.into())).collect();
        ProfileView { player: player.into(), has_login: player.has_login(), ratings, wins, draws, losses }
    }
}
