//! Who thinks at full strength: the operator's outside engine if there is one and it behaves, or else ours. Where an
//! endgame table has the position, always ours.

use std::path::PathBuf;
use std::process::Command;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use super::endgames::ending_of;
use super::warm::WarmEngines;
use super::{Limits, lock};
use crate::ai::protocol::Outside;
use crate::ai::{self, Analysis, Engine, MAX_LEVEL, SearchLimits, SearchOptions};
use crate::endgame::Tables;
use crate::game::GameId;
use crate::rules::{GameHistory, MoveText, Variant};

/// How long an outside engine may overrun its time before it counts as hung.
const GRACE: Duration = Duration::from_secs(1);

/// An engine that has failed is left alone this long, so that not every move waits for it to fail again.
const REST: Duration = Duration::from_secs(30);

/// An engine that the operator has named.
#[derive(Clone, Debug)]
pub struct OutsideEngine {
    pub variant: Variant,
    pub program: PathBuf,
    /// Names and values, which each of its processes is given at its start.
    pub options: Vec<(String, String)>,
}

/// The running processes of one outside engine.
struct ProcessPool {
    engine: OutsideEngine,
    /// At most one for each thread that searches.
    idle: Mutex<Vec<Outside>>,
    failed_at: Mutex<Option<Instant>>,
}

pub struct Engines {
    outside: Vec<ProcessPool>,
    tables: Option<Arc<Tables>>,
    hash_bytes: usize,
    warm: WarmEngines,
}

impl Engines {
    pub fn new(outside: Vec<OutsideEngine>, tables: Option<Arc<Tables>>, limits: Limits) -> Engines {
        let pool = |engine| ProcessPool { engine, idle: Mutex::default(), failed_at: Mutex::default() };
        let (hash_bytes, warm) = (limits.hash_bytes, WarmEngines::new(limits.hash_cache_bytes));
        Engines { outside: outside.into_iter().map(pool).collect(), tables, hash_bytes, warm }
    }

    pub fn own(&self) -> Engine {
        Engine::with_tables(self.tables.clone()).with_table_of_at_most(self.hash_bytes)
    }

    pub fn analyse(
        &self,
        history: &GameHistory,
        limits: SearchLimits,
        (cancelled, helpers): (&AtomicBool, &AtomicUsize),
        progress: &mut dyn FnMut(Analysis),
    ) -> Analysis {
        self.ask_outside(history, limits, cancelled, progress).unwrap_or_else(|| {
            let options = SearchOptions {
                helpers: Some(helpers),
                progress: Some(progress),
                ..SearchOptions::default()
            };
            self.own().analyse_with(history, limits, cancelled, options)
        })
    }

    /// Below the top level every search starts afresh, so that a seed replays the game.
    pub fn choose(
        &self,
        (game, history): (GameId, &GameHistory),
        player @ (level, _): (u8, u64),
        limits: SearchLimits,
        (cancelled, helpers): (&AtomicBool, &AtomicUsize),
    ) -> Option<MoveText> {
        let choose =
            |engine: &mut Engine| Some(engine.choose_with(history, player, limits, cancelled, helpers)?.0);
        if level < MAX_LEVEL {
            return choose(&mut self.own());
        }
        if let Some(analysis) = self.ask_outside(history, limits, cancelled, &mut |_| {}) {
            return analysis.lines.first().map(|best| best.moves[0]);
        }
        let mut engine = self.warm.take(&game).unwrap_or_else(|| self.own().for_whole_game());
        let chosen = choose(&mut engine);
        self.warm.keep(game, engine);
        chosen
    }

    fn ask_outside(
        &self,
        history: &GameHistory,
        limits: SearchLimits,
        cancelled: &AtomicBool,
        progress: &mut dyn FnMut(Analysis),
    ) -> Option<Analysis> {
        let pool = self.outside.iter().find(|pool| pool.engine.variant == history.variant())?;
        if self.tables.as_ref().zip(ending_of(history)).is_some_and(|(tables, ending)| tables.covers(ending))
        {
            return None;
        }
        // Another engine may not know our rules of repetition, or give as many lines as were asked for.
        let sound = ai::sound_moves(history);
        let will_do = |analysis: &Analysis| {
            analysis.lines.len() >= limits.lines.min(sound.len())
                && analysis.lines.first().is_some_and(|best| sound.contains(&best.moves[0]))
        };
        let mut progress = |so_far| Some(so_far).into_iter().filter(will_do).for_each(&mut *progress);
        pool.analyse(history, limits, cancelled, &mut progress).filter(will_do)
    }
}

impl ProcessPool {
    /// `None` if the engine fails, or is resting after a failure.
    fn analyse(
        &self,
        history: &GameHistory,
        limits: SearchLimits,
        cancelled: &AtomicBool,
        progress: &mut dyn FnMut(Analysis),
    ) -> Option<Analysis> {
        if lock(&self.failed_at).is_some_and(|at| at.elapsed() < REST) {
            return None;
        }
        let OutsideEngine { variant, program, options } = &self.engine;
        let idle = lock(&self.idle).pop();
        let answer = idle
            .map_or_else(|| Outside::start(&mut Command::new(program), *variant, options, GRACE), Ok)
            .and_then(|mut process| {
                let analysis = process.analyse_with(history, limits, cancelled, progress)?;
                lock(&self.idle).push(process);
                Ok(analysis)
            });
        answer
            .inspect_err(|error| {
                tracing::warn!(program = %program.display(), %error, "the built-in engine stands in for the outside one");
                *lock(&self.failed_at) = Some(Instant::now());
            })
            .ok()
    }
}
