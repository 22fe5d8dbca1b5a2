//! One game: its opening, its moves and its result.

use std::fmt::Write;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use anyhow::anyhow;
use qiju::ai::{Assessment, Engine, SearchLimits};
use qiju::rules::gomoku::Point;
use qiju::rules::{BySide, Ending, GameHistory, Outcome, Setup, Side};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::Match;
use super::cores::on_cores;

const OPENING_PLIES: std::ops::RangeInclusive<usize> = 6..=9;
const OPENING_STONES: std::ops::RangeInclusive<usize> = 4..=7;
const OPENING_LEVEL: u8 = 2;
const BALANCE_CHECK: SearchLimits =
    SearchLimits { nodes: 10_000, ..SearchLimits::within(Duration::from_secs(600)) };

/// In gomoku a level-looking opening is often a forced win, which only a deeper look shows.
const DEEP_BALANCE_CHECK: SearchLimits = SearchLimits { nodes: 50_000, ..BALANCE_CHECK };

/// A game is won once both engines have seen the same side this far ahead for this many plies.
const WINNING_LEAD: i32 = 900;
const WINNING_PLIES: usize = 8;

/// From this ply on, a game is drawn once both have seen it this level for this many plies.
const EARLIEST_DRAW: usize = 100;
const LEVEL_LEAD: i32 = 20;
const LEVEL_PLIES: usize = 20;

/// Plausible random moves that leave the game about level.
pub fn opening(rules: &Match, seed: u64) -> anyhow::Result<GameHistory> {
    let (mut chance, never) = (Xoshiro256PlusPlus::seed_from_u64(seed), AtomicBool::new(false));
    loop {
        let fen = rules.variant.draw_start(&mut chance);
        let setup = Setup { variant: rules.variant, size: None, fen: fen.as_deref() };
        let mut history = GameHistory::new(setup).map_err(|error| anyhow!(error.message().en))?;
        if let Some(size) = history.size() {
            // Scattered in a window, since good moves from the centre lead to a win for black.
            let corner = [(); 2].map(|()| chance.random_range(0..size as i8 - 6));
            for _ in 0..chance.random_range(OPENING_STONES) {
                let [column, row] = corner.map(|least| least + chance.random_range(0..7));
                _ = history.play(&Point { column, row }.to_string());
            }
        } else {
            for _ in 0..chance.random_range(OPENING_PLIES) {
                let chosen = Engine::default().choose(
                    &history,
                    (OPENING_LEVEL, chance.random()),
                    BALANCE_CHECK.time,
                    &never,
                );
                _ = chosen.map(|(mv, _)| history.play_live(&mv, chance.random()));
            }
        }
        let is_level = |limits| {
            let lines = Engine::default().analyse(&history, limits, &never).lines;
            lines.first().is_some_and(|best| best.score.centipawns().abs() <= rules.balance)
        };
        if history.verdict().is_none()
            && is_level(BALANCE_CHECK)
            && (history.size().is_none() || is_level(DEEP_BALANCE_CHECK))
        {
            return Ok(history);
        }
    }
}

struct Clock {
    /// `None` if time cannot be saved.
    left: Option<Duration>,
    for_each_move: Duration,
}

impl Clock {
    fn new(rules: &Match, odds: u32) -> Clock {
        let time = |millis| Duration::from_millis(millis) * odds;
        Clock { left: rules.clock.map(time), for_each_move: time(rules.millis) }
    }

    fn limits(&self) -> SearchLimits {
        self.left.map_or(SearchLimits::within(self.for_each_move), |left| {
            SearchLimits::on_clock(left, self.for_each_move, None)
        })
    }

    fn charge(&mut self, spent: Duration) {
        self.left = self.left.map(|left| left.saturating_sub(spent) + self.for_each_move);
    }
}

pub struct Played {
    history: GameHistory,
    /// For each move, its mover's opinion, as the first side's lead.
    leads: Vec<Option<i32>>,
    pub winner: Option<Side>,
}

pub fn play(
    rules: &Match,
    mut history: GameHistory,
    challengers_side: Side,
    seed: u64,
) -> anyhow::Result<Played> {
    let contestant = |side| if side == challengers_side { &rules.challenger } else { &rules.opponent };
    let seat = |side| contestant(side).sit_down(rules.variant, seed);
    let mut clocks = BySide::from_fn(|side| Clock::new(rules, contestant(side).time_odds()));
    let mut movers = BySide([seat(Side::First)?, seat(Side::Second)?]);
    let mut chance = Xoshiro256PlusPlus::seed_from_u64(!seed);
    let mut leads = vec![None; history.ply()];
    let winner = loop {
        let mover = history.turn();
        let (text, score) = on_cores(contestant(mover).threads(), || {
            let began = Instant::now();
            movers[mover](&history, clocks[mover].limits()).inspect(|_| clocks[mover].charge(began.elapsed()))
        })?;
        history
            .play_live(&text, chance.random())
            .map_err(|error| anyhow!("{text} in {}: {}", history.fen(), error.message().en))?;
        leads.push(
            score.map(Assessment::centipawns).map(|score| if mover == Side::First { score } else { -score }),
        );
        // Gomoku games are short and their scores swing, so they are played out.
        let adjudged = || adjudicate(&leads).filter(|_| history.size().is_none());
        if let Some(outcome) = history.verdict().or_else(adjudged) {
            break outcome.winner;
        }
    };
    Ok(Played { history, leads, winner })
}

/// The result, if the engines agree on it.
fn adjudicate(leads: &[Option<i32>]) -> Option<Outcome> {
    let last = |plies: usize, holds: &dyn Fn(i32) -> bool| {
        leads.iter().rev().take(plies).all(|lead| lead.is_some_and(holds))
    };
    let is_level = leads.len() >= EARLIEST_DRAW && last(LEVEL_PLIES, &|lead| lead.abs() <= LEVEL_LEAD);
    match (
        last(WINNING_PLIES, &|lead| lead >= WINNING_LEAD),
        last(WINNING_PLIES, &|lead| lead <= -WINNING_LEAD),
    ) {
        (true, _) => Some(Outcome::win(Side::First, Ending::Resignation)),
        (_, true) => Some(Outcome::win(Side::Second, Ending::Resignation)),
        _ => is_level.then(|| Outcome::draw(Ending::Agreement)),
    }
}

impl Played {
    pub fn pgn(&self) -> String {
        let result = self.winner.map_or("1/2-1/2", |winner| ["1-0", "0-1"][winner as usize]);
        let mut pgn = format!("[FEN \"{}\"]\n[Result \"{result}\"]\n\n", self.history.start_fen());
        for (mv, lead) in self.history.texts().iter().zip(&self.leads) {
            _ = write!(pgn, "{mv} {}", lead.map(|lead| format!("{{{lead}}} ")).unwrap_or_default());
        }
        pgn + result + "\n\n"
    }
}
