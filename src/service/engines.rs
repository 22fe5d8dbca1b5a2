//! Who thinks at full strength: the operator's outside engine if there is one and it behaves, or else ours.

use std::path::PathBuf;
use std::process::Command;
use std::sync::Mutex;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use super::lock;
use crate::ai::protocol::Outside;
use crate::ai::{self, Analysis, Engine, Limits, MAX_LEVEL};
use crate::rules::{MoveText, Position, Variant};

/// How long an outside engine may overrun its time before it counts as hung.
const GRACE: Duration = Duration::from_secs(1);

/// An engine that has failed is left alone this long, so that not every move waits for it to fail again.
const REST: Duration = Duration::from_secs(30);

struct Stable {
    variant: Variant,
    program: PathBuf,
    /// At most one for each thread of the pool.
    idle: Mutex<Vec<Outside>>,
    failed_at: Mutex<Option<Instant>>,
}

pub struct Engines(Vec<Stable>);

impl Engines {
    pub fn new(programs: Vec<(Variant, PathBuf)>) -> Engines {
        let stable = |(variant, program)| Stable {
            variant,
            program,
            idle: Mutex::default(),
            failed_at: Mutex::default(),
        };
        Engines(programs.into_iter().map(stable).collect())
    }

    pub fn analyse(&self, position: &Position, limits: Limits, cancelled: &AtomicBool) -> Analysis {
        self.ask_outside(position, limits, cancelled)
            .unwrap_or_else(|| Engine::default().analyse(position, limits, cancelled))
    }

    pub fn choose(
        &self,
        position: &Position,
        (level, seed): (u8, u64),
        time: Duration,
        cancelled: &AtomicBool,
    ) -> Option<MoveText> {
        match (level == MAX_LEVEL)
            .then(|| self.ask_outside(position, Limits::within(time), cancelled))
            .flatten()
        {
            Some(analysis) => analysis.lines.first().map(|best| best.moves[0]),
            None => Engine::default().choose(position, (level, seed), time, cancelled).map(|(mv, _)| mv),
        }
    }

    fn ask_outside(&self, position: &Position, limits: Limits, cancelled: &AtomicBool) -> Option<Analysis> {
        let stable = self.0.iter().find(|stable| stable.variant == position.variant())?;
        if lock(&stable.failed_at).is_some_and(|at| at.elapsed() < REST) {
            return None;
        }
        let idle = lock(&stable.idle).pop();
        let answer = idle
            .map_or_else(|| Outside::start(&mut Command::new(&stable.program), stable.variant, GRACE), Ok)
            .and_then(|mut engine| {
                let analysis = engine.analyse(position, limits, cancelled)?;
                lock(&stable.idle).push(engine);
                Ok(analysis)
            });
        let analysis = answer.inspect_err(|error| {
            tracing::warn!(program = %stable.program.display(), %error, "the built-in engine stands in for the outside one");
            *lock(&stable.failed_at) = Some(Instant::now());
        });
        // Another engine may not know our rules of repetition, or give as many lines as were asked for.
        let sound = ai::sound_moves(position);
        analysis.ok().filter(|analysis| {
            analysis.lines.len() >= limits.lines.min(sound.len())
                && analysis.lines.first().is_some_and(|best| sound.contains(&best.moves[0]))
        })
    }
}
