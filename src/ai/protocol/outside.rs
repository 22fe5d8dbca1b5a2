//! Another program's UCI or UCCI engine. Nothing that it says is used before our referee has checked it.

use std::collections::BTreeMap;
use std::io;
use std::process::Command;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use super::Pipe;
use crate::ai::{Analysis, Assessment, Limits, Variation};
use crate::rules::{MoveText, Position, Variant};

/// Engines that load a network take a while.
const STARTING_TIME: Duration = Duration::from_secs(5);

/// How often a wait looks whether it was cancelled.
const POLL: Duration = Duration::from_millis(20);

/// UCCI engines each have their own number for a mate, and all are above this.
const LARGEST_SCORE: i32 = 9_000;

pub struct Outside {
    pipe: Pipe,
    is_ucci: bool,
    /// How long it may take to obey `stop`.
    grace: Duration,
}

impl Outside {
    pub fn start(command: &mut Command, variant: Variant, grace: Duration) -> io::Result<Outside> {
        let mut engine = Outside { pipe: Pipe::open(command)?, is_ucci: false, grace };
        // UCCI comes first, because an engine that knows both may count xiangqi's ranks from 1 in UCI.
        if variant == Variant::Xiangqi {
            engine.pipe.send("ucci");
            engine.is_ucci = engine.until_ready()?;
        }
        if !engine.is_ucci {
            engine.pipe.send("uci");
        }
        if variant == Variant::Chess960 {
            engine.set("UCI_Chess960", "true");
        }
        engine.until_ready()?;
        Ok(engine)
    }

    pub fn set(&self, name: &str, value: &str) {
        self.pipe.send(if self.is_ucci {
            format!("setoption {name} {value}")
        } else {
            format!("setoption name {name} value {value}")
        });
    }

    /// Says whether the engine confirmed UCCI meanwhile.
    fn until_ready(&self) -> io::Result<bool> {
        self.pipe.send("isready");
        let (latest, mut is_ucci) = (Instant::now() + STARTING_TIME.max(self.grace), false);
        loop {
            match self.pipe.receive(latest)?.as_str() {
                "readyok" => return Ok(is_ucci),
                line => is_ucci |= line == "ucciok",
            }
        }
    }

    /// After an error the engine is in no known state, and must be dropped.
    pub fn analyse(
        &mut self,
        position: &Position,
        limits: Limits,
        cancelled: &AtomicBool,
    ) -> io::Result<Analysis> {
        let began = Instant::now();
        self.ask(position, limits);
        let (mut analysis, mut lines, mut stopped_at) = (Analysis::default(), BTreeMap::new(), None);
        let best = loop {
            let now = Instant::now();
            if stopped_at.is_none()
                && (cancelled.load(Ordering::Relaxed) || now >= began + limits.time + POLL)
            {
                self.pipe.send("stop");
                stopped_at = Some(now);
            }
            let line = match self.pipe.receive(stopped_at.map_or(now + POLL, |at| at + self.grace)) {
                Err(error) if error.kind() == io::ErrorKind::TimedOut && stopped_at.is_none() => continue,
                line => line?,
            };
            match line.split_whitespace().collect::<Vec<_>>()[..] {
                ["bestmove", best, ..] => break best.to_owned(),
                ["nobestmove", ..] => break String::new(),
                ["info", ref words @ ..] => {
                    lines.extend(read_info(words, &mut analysis).filter(|(rank, _)| *rank <= limits.lines))
                }
                _ => {}
            }
        };

        let illegal = || io::Error::other(format!("the engine's move \"{best}\" is not legal"));
        let best =
            checked(position, std::slice::from_ref(&best), Assessment::Centipawns(0)).ok_or_else(illegal)?;
        analysis.lines =
            lines.into_values().filter_map(|(moves, score)| checked(position, &moves, score)).collect();
        // The move counts, also where a weakened engine plays another than the line that it shows.
        if analysis.lines.first().is_none_or(|line| line.moves[0] != best.moves[0]) {
            let score = analysis.lines.first().map_or(best.score, |line| line.score);
            analysis.lines.retain(|line| line.moves[0] != best.moves[0]);
            analysis.lines.insert(0, Variation { score, ..best });
        }
        analysis.lines.truncate(limits.lines);
        Ok(Analysis { time: began.elapsed(), ..analysis })
    }

    fn ask(&self, position: &Position, limits: Limits) {
        let moves: String = position.texts().iter().map(|mv| format!(" {mv}")).collect();
        let depth = (limits.depth < Limits::MAX_DEPTH).then(|| format!("depth {} ", limits.depth));
        let nodes = (limits.nodes < u64::MAX).then(|| format!("nodes {} ", limits.nodes));
        self.set("MultiPV", &limits.lines.to_string());
        self.pipe.send(format_args!(
            "position fen {}{}{moves}",
            position.start_fen(),
            if moves.is_empty() { "" } else { " moves" }
        ));
        self.pipe.send(format_args!(
            "go {}{}movetime {}",
            depth.unwrap_or_default(),
            nodes.unwrap_or_default(),
            limits.time.as_millis().max(1)
        ));
    }
}

/// Notes the depth and nodes of an `info`, and returns its line with that line's rank.
fn read_info(words: &[&str], analysis: &mut Analysis) -> Option<(usize, (Vec<String>, Assessment))> {
    let after = |name: &str| words.iter().position(|&word| word == name).map(|index| &words[index + 1..]);
    let number = |name: &str| after(name)?.first()?.parse::<u64>().ok();
    analysis.nodes = number("nodes").unwrap_or(analysis.nodes);
    let score = match *after("score")? {
        ["mate", moves, ..] => Assessment::Mate(moves.parse::<i16>().ok()?.into()),
        ["cp", score, ..] | [score, ..] => {
            Assessment::Centipawns(score.parse::<i32>().ok()?.clamp(-LARGEST_SCORE, LARGEST_SCORE))
        }
        [] => return None,
    };
    let moves = after("pv")?.iter().map(|&mv| mv.to_owned()).collect();
    analysis.depth = number("depth").map_or(analysis.depth, |depth| depth.min(u8::MAX.into()) as u8);
    Some((number("multipv").unwrap_or(1) as usize, (moves, score)))
}

/// The legal beginning of a line, if it has one. A top score whose line ends in a win becomes a mate.
fn checked(position: &Position, texts: &[String], score: Assessment) -> Option<Variation> {
    let (mut future, mut outcome) = (position.clone(), None);
    let mut moves: Vec<MoveText> = Vec::new();
    for text in texts {
        let Some(mv) = outcome.is_none().then(|| future.play(text).ok()).flatten() else { break };
        moves.push(mv);
        outcome = future.verdict();
    }
    let score = match (score, future.standing().and_then(|outcome| outcome.winner)) {
        (Assessment::Centipawns(top), Some(winner)) if top.abs() == LARGEST_SCORE => {
            Assessment::Mate(moves.len().div_ceil(2) as i32 * if winner == position.turn() { 1 } else { -1 })
        }
        _ => score,
    };
    (!moves.is_empty()).then_some(Variation { moves, score })
}
