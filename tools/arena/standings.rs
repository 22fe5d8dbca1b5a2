//! The challenger's results so far.

use std::fmt;

#[derive(Default)]
pub struct Standings {
    wins: u32,
    draws: u32,
    losses: u32,
}

impl Standings {
    /// `None` is a draw.
    pub fn add(&mut self, has_won: Option<bool>) {
        *match has_won {
            Some(true) => &mut self.wins,
            Some(false) => &mut self.losses,
            None => &mut self.draws,
        } += 1;
    }
}

impl fmt::Display for Standings {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Standings { wins, draws, losses } = *self;
        let games = f64::from(wins + draws + losses);
        let score = (f64::from(wins) + f64::from(draws) / 2.0) / games;
        let variance = (f64::from(wins) + f64::from(draws) / 4.0) / games - score * score;
        let margin_at_95_percent = 1.96 * (variance / games).sqrt();
        write!(
            f,
            "{games} games: +{wins} ={draws} -{losses}, {:.1}% ± {:.1}",
            100.0 * score,
            100.0 * margin_at_95_percent
        )
    }
}
