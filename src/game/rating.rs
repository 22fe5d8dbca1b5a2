//! Glicko-2 ratings. Each game is a period of its own, and a rating grows uncertain while its player is idle.

use skillratings::Outcomes;
use skillratings::glicko2::{Glicko2Config, Glicko2Rating, glicko2_rating_period};

use super::{Millis, Time};
use crate::rules::{BySide, Side};

/// Points to one unit of Glicko-2's own scale.
const SCALE: f64 = 173.7178;

/// So much idle time counts as one period without a game. It takes a deviation from 60 to 110 in about a year.
const IDLE_PERIOD: Millis = Millis::days(5);

/// One player's, in one variant.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rating {
    pub value: f64,
    pub deviation: f64,
    pub volatility: f64,
    pub games: u32,
    /// When the deviation held.
    pub at: Time,
}

/// A side's rating in one game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RatingChange {
    pub before: i32,
    /// `None` until the game has been rated.
    pub by: Option<i32>,
}

impl Rating {
    /// A rating with a larger deviation is provisional.
    pub const SETTLED_DEVIATION: f64 = 110.0;

    pub const NEWCOMER: Rating =
        Rating { value: 1500.0, deviation: 350.0, volatility: 0.06, games: 0, at: Time(0) };

    pub fn rounded(self) -> i32 {
        self.value.round() as i32
    }

    pub fn is_provisional(self) -> bool {
        self.deviation > Rating::SETTLED_DEVIATION
    }

    #[must_use]
    pub fn idle_until(self, now: Time) -> Rating {
        let periods = now.since(self.at).0 as f64 / IDLE_PERIOD.0 as f64;
        let deviation = (self.deviation.powi(2) + periods * self.variance_of_a_period()).sqrt();
        Rating { deviation: deviation.min(Rating::NEWCOMER.deviation), at: now.max(self.at), ..self }
    }

    /// When idle time will have made it provisional, unless it is already.
    pub fn settled_until(self) -> Option<Time> {
        let periods =
            (Rating::SETTLED_DEVIATION.powi(2) - self.deviation.powi(2)) / self.variance_of_a_period();
        (!self.is_provisional()).then(|| self.at + Millis((periods * IDLE_PERIOD.0 as f64) as u64))
    }

    pub fn after_game(before: BySide<Rating>, winner: Option<Side>) -> BySide<Rating> {
        BySide::from_fn(|side| {
            let outcome = match winner {
                None => Outcomes::DRAW,
                Some(winner) if winner == side => Outcomes::WIN,
                Some(_) => Outcomes::LOSS,
            };
            before[side].after_period(&[(before[!side].into(), outcome)])
        })
    }

    fn after_period(self, games: &[(Glicko2Rating, Outcomes)]) -> Rating {
        let Glicko2Rating { rating, deviation, volatility } =
            glicko2_rating_period(&self.into(), games, &Glicko2Config::new());
        let games = self.games + games.len() as u32;
        Rating { value: rating.max(0.0), deviation, volatility, games, at: self.at }
    }

    fn variance_of_a_period(self) -> f64 {
        (self.volatility * SCALE).powi(2)
    }
}

impl From<Rating> for Glicko2Rating {
    fn from(Rating { value, deviation, volatility, .. }: Rating) -> Glicko2Rating {
        Glicko2Rating { rating: value, deviation, volatility }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rating(value: f64, deviation: f64) -> Rating {
        Rating { value, deviation, ..Rating::NEWCOMER }
    }

    /// From Mark Glickman, "Example of the Glicko-2 system", which rounds as it goes.
    #[test]
    fn the_worked_example_of_the_paper_comes_out() {
        let after = rating(1500.0, 200.0).after_period(&[
            (rating(1400.0, 30.0).into(), Outcomes::WIN),
            (rating(1550.0, 100.0).into(), Outcomes::LOSS),
            (rating(1700.0, 300.0).into(), Outcomes::LOSS),
        ]);
        assert!((after.value - 1464.06).abs() < 0.02 && (after.deviation - 151.52).abs() < 0.01, "{after:?}");
        assert!((after.volatility - 0.05999).abs() < 0.000_01, "{after:?}");
    }

    #[test]
    fn idle_time_unsettles_a_rating_when_it_says_and_never_beyond_a_newcomers() {
        let settled = rating(1800.0, 60.0);
        let lapse = settled.settled_until().unwrap();
        assert!(!settled.idle_until(lapse - Millis::days(1)).is_provisional());
        assert!(settled.idle_until(lapse + Millis::days(1)).is_provisional());
        assert_eq!(settled.idle_until(Time(i64::MAX)).deviation, 350.0);
        assert_eq!(Rating::NEWCOMER.settled_until(), None);
    }
}
