//! Who thinks at full strength: the operator's outside engine if there is one and it behaves, or else ours. Where an
//! endgame table has the position, always ours.

use std::path::PathBuf;
use std::process::Command;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use super::endgames::ending_of;
use super::lock;
use crate::ai::protocol::Outside;
use crate::ai::{self, Analysis, Engine, MAX_LEVEL, SearchLimits};
use crate::endgame::Tables;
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
}

impl Engines {
    pub fn new(outside: Vec<OutsideEngine>, tables: Option<Arc<Tables>>) -> Engines {
        let pool = |engine| ProcessPool { engine, idle: Mutex::default(), failed_at: Mutex::default() };
        Engines { outside: outside.into_iter().map(pool).collect(), tables }
    }

    pub fn own(&self) -> Engine {
        Engine::with_tables(self.tables.clone())
    }

    pub fn analyse(&self, history: &GameHistory, limits: SearchLimits, cancelled: &AtomicBool) -> Analysis {
        self.ask_outside(history, limits, cancelled)
            .unwrap_or_else(|| self.own().analyse(history, limits, cancelled))
    }

    pub fn choose(
        &self,
        history: &GameHistory,
        (level, seed): (u8, u64),
        time: Duration,
        cancelled: &AtomicBool,
    ) -> Option<MoveText> {
        match (level == MAX_LEVEL)
            .then(|| self.ask_outside(history, SearchLimits::within(time), cancelled))
            .flatten()
        {
            Some(analysis) => analysis.lines.first().map(|best| best.moves[0]),
            None => self.own().choose(history, (level, seed), time, cancelled).map(|(mv, _)| mv),
        }
    }

    fn ask_outside(
        &self,
        history: &GameHistory,
        limits: SearchLimits,
        cancelled: &AtomicBool,
    ) -> Option<Analysis> {
        let pool = self.outside.iter().find(|pool| pool.engine.variant == history.variant())?;
        if self.tables.as_ref().zip(ending_of(history)).is_some_and(|(tables, ending)| tables.covers(ending))
        {
            return None;
        }
        let analysis = pool.analyse(history, limits, cancelled);
        // Another engine may not know our rules of repetition, or give as many lines as were asked for.
        let sound = ai::sound_moves(history);
        analysis.filter(|analysis| {
            analysis.lines.len() >= limits.lines.min(sound.len())
                && analysis.lines.first().is_some_and(|best| sound.contains(&best.moves[0]))
        })
    }
}

impl ProcessPool {
    /// `None` if the engine fails, or is resting after a failure.
    fn analyse(
        &self,
        history: &GameHistory,
        limits: SearchLimits,
        cancelled: &AtomicBool,
    ) -> Option<Analysis> {
        if lock(&self.failed_at).is_some_and(|at| at.elapsed() < REST) {
            return None;
        }
        let OutsideEngine { variant, program, options } = &self.engine;
        let idle = lock(&self.idle).pop();
        let answer = idle
            .map_or_else(|| Outside::start(&mut Command::new(program), *variant, options, GRACE), Ok)
            .and_then(|mut process| {
                let analysis = process.analyse(history, limits, cancelled)?;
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
