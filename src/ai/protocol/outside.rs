//! Another program's UCI or UCCI engine. Nothing that it says is used before our referee has checked it.

use std::collections::BTreeMap;
use std::io;
use std::process::Command;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use super::Pipe;
use super::dialect::{Dialect, NULL_MOVE};
use crate::ai::{Analysis, Assessment, PrincipalVariation, SearchLimits};
use crate::rules::{GameHistory, MoveText, Variant};

/// Engines that load a network take a while.
const STARTING_TIME: Duration = Duration::from_secs(5);

/// How often a wait looks whether it was cancelled.
const POLL: Duration = Duration::from_millis(20);

/// UCCI engines each have their own number for a mate, and all are above this.
const LARGEST_SCORE: i32 = 9_000;

pub struct Outside {
    pipe: Pipe,
    dialect: Dialect,
    /// How long it may take to obey `stop`.
    grace: Duration,
}

impl Outside {
    /// `options` are names and values, such as `Threads` and `2`. An error holds what the engine said last.
    pub fn start(
        command: &mut Command,
        variant: Variant,
        options: &[(String, String)],
        grace: Duration,
    ) -> io::Result<Outside> {
        let mut engine = Outside { pipe: Pipe::open(command)?, dialect: Dialect::Uci, grace };
        engine.prepare(variant, options).map_err(|error| engine.pipe.explain(&error))?;
        Ok(engine)
    }

    fn prepare(&mut self, variant: Variant, options: &[(String, String)]) -> io::Result<()> {
        let mut offered = Vec::new();
        // UCCI comes first, because an engine that knows both may count xiangqi's ranks from 1 in UCI.
        if variant == Variant::Xiangqi {
            self.pipe.send("ucci");
            self.until_ready(|line| offered.extend(option_name(line)))?;
        }
        if self.dialect == Dialect::Uci {
            self.pipe.send("uci");
            self.until_ready(|line| offered.extend(option_name(line)))?;
        }
        if variant == Variant::Chess960 {
            self.set("UCI_Chess960", "true");
        }
        for (name, value) in options {
            if !offered.iter().any(|known| known.eq_ignore_ascii_case(name)) {
                tracing::warn!(
                    option = name,
                    offered = offered.join(", "),
                    "the outside engine offers no such option"
                );
            }
            self.set(name, value);
        }
        self.until_ready(|_| {})
    }

    fn set(&self, name: &str, value: &str) {
        self.pipe.send(match self.dialect {
            Dialect::Uci => format!("setoption name {name} value {value}"),
            Dialect::Ucci => format!("setoption {name} {value}"),
        });
    }

    /// Reads all that the engine has yet to say about earlier commands.
    fn until_ready(&mut self, mut hear: impl FnMut(&str)) -> io::Result<()> {
        self.pipe.send("isready");
        let latest = Instant::now() + STARTING_TIME.max(self.grace);
        loop {
            match self.receive(latest)?.as_str() {
                "readyok" => return Ok(()),
                "ucciok" => self.dialect = Dialect::Ucci,
                line => hear(line),
            }
        }
    }

    /// Engines explain their failures on standard output too, as `info string` or in plain words.
    fn receive(&self, latest: Instant) -> io::Result<String> {
        let line = self.pipe.receive(latest)?;
        let mut words = line.split_whitespace();
        match (words.next().unwrap_or_default(), words.next()) {
            ("info", Some("string" | "message")) => self.pipe.keep_remark(&line),
            ("info" | "id" | "option" | "uciok" | "ucciok" | "readyok" | "bestmove" | "nobestmove", _) => {}
            _ => self.pipe.keep_remark(&line),
        }
        Ok(line)
    }

    /// There are no lines if the engine has no move, which is no failure: it may have been stopped at once, or
    /// the game may be over by its own rules. An error ends the engine, and holds what it said last.
    pub fn analyse(
        &mut self,
        history: &GameHistory,
        limits: SearchLimits,
        cancelled: &AtomicBool,
    ) -> io::Result<Analysis> {
        self.analyse_with(history, limits, cancelled, &mut |_| {})
    }

    /// `progress` hears of the lines whenever the engine has given all that were asked for.
    pub fn analyse_with(
        &mut self,
        history: &GameHistory,
        limits: SearchLimits,
        cancelled: &AtomicBool,
        progress: &mut dyn FnMut(Analysis),
    ) -> io::Result<Analysis> {
        let limits = limits.at_most(limits.even_time());
        self.search(history, limits, cancelled, progress).map_err(|error| self.pipe.explain(&error))
    }

    fn search(
        &mut self,
        history: &GameHistory,
        limits: SearchLimits,
        cancelled: &AtomicBool,
        progress: &mut dyn FnMut(Analysis),
    ) -> io::Result<Analysis> {
        // In UCCI a `stop` that crossed the last answer gets one of its own, which is not for this search.
        self.until_ready(|_| {})?;
        let began = Instant::now();
        self.ask(history, limits);
        let (mut analysis, mut lines, mut stopped_at) = (Analysis::default(), BTreeMap::new(), None);
        let last_rank = limits.lines.min(history.legal_moves().len());
        let best = loop {
            let now = Instant::now();
            if stopped_at.is_none()
                && (cancelled.load(Ordering::Relaxed) || now >= began + limits.time + POLL)
            {
                self.pipe.send("stop");
                stopped_at = Some(now);
            }
            let line = match self.receive(stopped_at.map_or(now + POLL, |at| at + self.grace)) {
                Err(error) if error.kind() == io::ErrorKind::TimedOut && stopped_at.is_none() => continue,
                line => line?,
            };
            match line.split_whitespace().collect::<Vec<_>>()[..] {
                ["nobestmove", ..] | ["bestmove", NULL_MOVE | "(none)" | "NULL", ..] => {
                    return Ok(Analysis { time: began.elapsed(), ..analysis });
                }
                ["bestmove", best, ..] => break best.to_owned(),
                ["info", "string" | "message", ..] => {}
                ["info", ref words @ ..] => {
                    let told = read_info(words, &mut analysis).filter(|(rank, _)| *rank <= limits.lines);
                    let Some((rank, (moves, score))) = told else { continue };
                    lines.insert(rank, checked(history, &moves, score));
                    if rank == last_rank && lines.values().all(Option::is_some) {
                        let lines = lines.values().flatten().cloned().collect();
                        progress(Analysis { lines, time: began.elapsed(), ..analysis });
                    }
                }
                _ => {}
            }
        };

        let illegal = || io::Error::other(format!("the engine's move \"{best}\" is not legal"));
        let best =
            checked(history, std::slice::from_ref(&best), Assessment::Centipawns(0)).ok_or_else(illegal)?;
        analysis.lines = lines.into_values().flatten().collect();
        // The move counts, also where a weakened engine plays another than the line that it shows.
        if analysis.lines.first().is_none_or(|line| line.moves[0] != best.moves[0]) {
            let score = analysis.lines.first().map_or(best.score, |line| line.score);
            analysis.lines.retain(|line| line.moves[0] != best.moves[0]);
            analysis.lines.insert(0, PrincipalVariation { score, ..best });
        }
        analysis.lines.truncate(limits.lines);
        Ok(Analysis { time: began.elapsed(), ..analysis })
    }

    fn ask(&self, history: &GameHistory, limits: SearchLimits) {
        let moves: String = history.texts().iter().map(|mv| format!(" {mv}")).collect();
        let depth = (limits.depth < SearchLimits::MAX_DEPTH).then(|| format!("depth {} ", limits.depth));
        let nodes = (limits.nodes < u64::MAX).then(|| format!("nodes {} ", limits.nodes));
        self.set("MultiPV", &limits.lines.to_string());
        self.pipe.send(format_args!(
            "position fen {}{}{moves}",
            history.start_fen(),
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

/// The name in UCI's `option name NAME type …` or UCCI's `option NAME type …`.
fn option_name(line: &str) -> Option<String> {
    let (name, _) = line.strip_prefix("option ")?.split_once(" type ")?;
    Some(name.strip_prefix("name ").unwrap_or(name).trim().to_owned())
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
fn checked(history: &GameHistory, texts: &[String], score: Assessment) -> Option<PrincipalVariation> {
    let (mut future, mut outcome) = (history.clone(), None);
    let mut moves: Vec<MoveText> = Vec::new();
    for text in texts {
        let Some(mv) = outcome.is_none().then(|| future.play(text).ok()).flatten() else { break };
        moves.push(mv);
        outcome = future.verdict();
    }
    let score = match (score, future.standing().and_then(|outcome| outcome.winner)) {
        (Assessment::Centipawns(top), Some(winner)) if top.abs() == LARGEST_SCORE => {
            Assessment::Mate(moves.len().div_ceil(2) as i32 * if winner == history.turn() { 1 } else { -1 })
        }
        _ => score,
    };
    (!moves.is_empty()).then_some(PrincipalVariation { moves, score, is_exact: false })
}
