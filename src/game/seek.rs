//! A wish for an opponent: anyone who fits, or one player, which is a challenge.

use std::ops::RangeInclusive;

use super::{GameId, Millis, PlayerId, Refusal, SeekId, Terms, Time};
use crate::rules::{Side, message};

/// Nobody is paired for a timed game with someone who has long gone.
pub const TIMED_SEEK_LIFETIME: Millis = Millis::minutes(10);
pub const UNTIMED_SEEK_LIFETIME: Millis = Millis::days(7);

#[derive(Clone, Debug)]
pub struct Wish {
    pub terms: Terms,
    /// The seeker's. `None` leaves it to the opponent, or to chance.
    pub side: Option<Side>,
    pub ratings: Option<RangeInclusive<i32>>,
    pub takes_bots: bool,
    pub opponent: Option<PlayerId>,
}

#[derive(Clone, Debug)]
pub struct Seek {
    pub id: SeekId,
    pub player: PlayerId,
    /// The player's, when the seek was made.
    pub rating: i32,
    pub is_bot: bool,
    pub wish: Wish,
    pub state: SeekState,
    pub created_at: Time,
    pub expires_at: Time,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SeekState {
    Open,
    Matched {
        taker: PlayerId,
        game: GameId,
    },
    /// Withdrawn, declined or lapsed.
    Closed,
}

impl Wish {
    pub fn lifetime(&self) -> Millis {
        if self.terms.control().is_some() { TIMED_SEEK_LIFETIME } else { UNTIMED_SEEK_LIFETIME }
    }

    /// Whether it can be accepted by a player of this rating and kind. Whoever is challenged can.
    pub fn admits(&self, rating: i32, is_bot: bool) -> Result<(), Refusal> {
        if self.opponent.is_some() {
            return Ok(());
        }
        if is_bot && !self.takes_bots {
            return Err(Refusal::Forbidden(message!(
                "This seek is not open to bots.",
                "这个约战不接受机器人。"
            )));
        }
        match self
            .ratings
            .clone()
            .filter(|ratings| !ratings.contains(&rating))
            .map(RangeInclusive::into_inner)
        {
            Some((least, most)) => Err(Refusal::Forbidden(message!(
                "This seek is for ratings from {least} to {most}, and yours is {rating}.",
                "这个约战只接受 {least} 到 {most} 分的对手，你的等级分是 {rating}。"
            ))),
            None => Ok(()),
        }
    }
}

impl Seek {
    /// Its maker, the player whom it challenges, and whoever has taken it.
    pub fn parties(&self) -> Vec<PlayerId> {
        let taker = if let SeekState::Matched { taker, .. } = &self.state { Some(taker) } else { None };
        [&self.player].into_iter().chain(self.wish.opponent.as_ref().or(taker)).cloned().collect()
    }

    pub fn is_visible_to(&self, player: &PlayerId) -> bool {
        self.wish.opponent.is_none() || self.parties().contains(player)
    }

    /// Its game, which only the two who play it learn of.
    pub fn game_of(&self, player: &PlayerId) -> Option<&GameId> {
        let SeekState::Matched { game, .. } = &self.state else { return None };
        self.parties().contains(player).then_some(game)
    }
}
