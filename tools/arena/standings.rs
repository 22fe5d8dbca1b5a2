//! The challenger's results so far, and the sequential test (SPRT) of whether it is stronger.

use std::fmt;
use std::str::FromStr;

use anyhow::{Context, ensure};

/// The log-likelihood ratio at which a hypothesis is accepted. Either error then has a chance of 5%.
const CONVINCING: f64 = 2.944;

/// With fewer pairs, their variance is not known well enough.
const FEWEST_PAIRS: u32 = 20;

/// The two gains in Elo between which a test decides.
#[derive(Clone, Copy)]
pub struct Hypotheses([f64; 2]);

impl FromStr for Hypotheses {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> anyhow::Result<Hypotheses> {
        let (low, high) = text.split_once(',').context("write it like 0,10")?;
        let [low, high] = [low.parse()?, high.parse()?];
        ensure!(low < high, "the smaller gain comes first");
        Ok(Hypotheses([low, high]))
    }
}

#[derive(Default)]
pub struct Standings {
    /// Games, by the challenger's half points.
    games: [u32; 3],
    /// The same for the two games of each opening. They are not independent, so the statistics count these.
    pairs: [u32; 5],
    test: Option<Hypotheses>,
}

impl Standings {
    pub fn new(test: Option<Hypotheses>) -> Standings {
        Standings { test, ..Standings::default() }
    }

    pub fn add(&mut self, half_points: [usize; 2]) {
        half_points.iter().for_each(|&game| self.games[game] += 1);
        self.pairs[half_points[0] + half_points[1]] += 1;
    }

    /// The challenger's share of the points, and the variance of that estimate.
    fn score(&self) -> (f64, f64) {
        let count = f64::from(self.pairs.iter().sum::<u32>());
        let mean_of = |value: &dyn Fn(f64) -> f64| {
            let shares = (0..).map(|half_points| f64::from(half_points) / 4.0);
            shares.zip(self.pairs).map(|(share, pairs)| value(share) * f64::from(pairs)).sum::<f64>() / count
        };
        let score = mean_of(&|share| share);
        (score, mean_of(&|share| (share - score).powi(2)) / count)
    }

    fn log_likelihood_ratio(&self, Hypotheses(gains): Hypotheses) -> f64 {
        let ([low, high], (score, variance)) =
            (gains.map(|elo| 1.0 / (1.0 + 10_f64.powf(-elo / 400.0))), self.score());
        (high - low) * (2.0 * score - low - high) / (2.0 * variance.max(1e-9))
    }

    /// Whether the larger gain is accepted, once the test is decided.
    pub fn verdict(&self) -> Option<bool> {
        let ratio = self.log_likelihood_ratio(self.test?);
        (self.pairs.iter().sum::<u32>() >= FEWEST_PAIRS && ratio.abs() >= CONVINCING).then_some(ratio > 0.0)
    }
}

impl fmt::Display for Standings {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let ([losses, draws, wins], (score, variance)) = (self.games, self.score());
        let (games, margin_at_95_percent) = (wins + draws + losses, 1.96 * variance.sqrt());
        write!(
            f,
            "{games} games: +{wins} ={draws} -{losses}, {:.1}% ± {:.1}, {:+.0} Elo",
            100.0 * score,
            100.0 * margin_at_95_percent,
            400.0 * (score / (1.0 - score)).log10()
        )?;
        let Some(test @ Hypotheses([low, high])) = self.test else { return Ok(()) };
        let verdict =
            self.verdict().map_or("undecided", |has_passed| if has_passed { "passed" } else { "failed" });
        write!(f, "; SPRT [{low}, {high}] {verdict}, LLR {:.2}", self.log_likelihood_ratio(test))
    }
}

#[cfg(test)]
mod tests {
    use rand::rngs::Xoshiro256PlusPlus;
    use rand::{RngExt, SeedableRng};

    use super::*;

    #[test]
    fn a_test_errs_about_once_in_twenty() {
        let mut chance = Xoshiro256PlusPlus::seed_from_u64(1);
        for (score, expected) in [(0.5, 2..=20), (0.5431, 180..=198)] {
            let mut passes = || {
                let mut standings = Standings::new("0,30".parse().ok());
                loop {
                    let mut game =
                        || usize::from(chance.random_bool(score)) + usize::from(chance.random_bool(score));
                    standings.add([game(), game()]);
                    if let Some(verdict) = standings.verdict() {
                        break verdict;
                    }
                }
            };
            let passed = (0..200).filter(|_| passes()).count();
            assert!(expected.contains(&passed), "{passed} of 200 at {score}");
        }
    }
}
