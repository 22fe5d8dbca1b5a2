//! Our engine in UCI and UCCI. In both, xiangqi moves are ICCS, with ranks 0 to 9.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use super::go::Go;
use super::{NAME, say};
use crate::ai::{Analysis, Assessment, Engine, Limits};
use crate::rules::{Position, Setup, SetupError, Variant};

/// UCCI has no word for a mate; by custom it is a score this high, less the plies that it takes.
const UCCI_MATE: i32 = 10_000;

/// A search that runs while we go on listening.
struct Thinking {
    thread: JoinHandle<Engine>,
    stop: Arc<AtomicBool>,
    is_open_ended: bool,
}

struct Conversation {
    variant: Variant,
    is_ucci: bool,
    ucci_time_unit: Duration,
    lines: usize,
    /// `None` after a position that could not be read, so that we never answer for an older one.
    position: Option<Position>,
    engine: Option<Engine>,
    thinking: Option<Thinking>,
}

pub fn speak(variant: Variant, input: impl Iterator<Item = io::Result<String>>) -> io::Result<()> {
    let position = read_position(variant, &[]).ok();
    let mut talk = Conversation {
        variant,
        is_ucci: false,
        ucci_time_unit: Duration::from_secs(1),
        lines: 1,
        position,
        engine: None,
        thinking: None,
    };
    for line in input {
        match line?.split_whitespace().collect::<Vec<_>>()[..] {
            [] | ["debug", ..] => {}
            [protocol @ ("uci" | "ucci")] => talk.introduce(protocol),
            ["isready"] => say("readyok"),
            ["ucinewgame"] | ["setoption", "newgame"] => drop(talk.take_engine()),
            ["setoption", "name", name, "value", value] | ["setoption", name, value] => talk.set(name, value),
            ["setoption", ..] => {}
            ["position", ref words @ ..] => {
                let position = read_position(talk.variant, words);
                talk.position = position
                    .inspect_err(|error| say(format_args!("info string {}", error.message().en)))
                    .ok();
            }
            ["go", ref words @ ..] => talk.go(words),
            ["stop" | "ponderhit", ..] => talk.finish(true),
            ["quit"] => {
                talk.finish(true);
                talk.is_ucci.then(|| say("bye"));
                break;
            }
            [unknown, ..] => say(format_args!("info string unknown command {unknown}")),
        }
    }
    talk.finish(false);
    Ok(())
}

/// The manager is the referee here, so a repetition among the moves does not end them.
fn read_position(variant: Variant, words: &[&str]) -> Result<Position, SetupError> {
    let (start, moves) =
        words.split_at(words.iter().position(|&word| word == "moves").unwrap_or(words.len()));
    let fen = start.strip_prefix(&["fen"]).map(|fields| fields.join(" "));
    let mut position = Position::new(Setup { variant, size: None, fen: fen.as_deref() })?;
    for (ply, text) in moves.iter().enumerate().skip(1) {
        position.play(text).map_err(|error| SetupError::Move { ply, error })?;
    }
    Ok(position)
}

impl Conversation {
    fn introduce(&mut self, protocol: &str) {
        self.is_ucci = protocol == "ucci";
        say(format_args!("id name {NAME}\nid author the qiju project"));
        if self.is_ucci {
            say("option usemillisec type check default false\noption newgame type button");
        } else {
            say(format_args!("option name MultiPV type spin default 1 min 1 max {}", Limits::MAX_LINES));
        }
        if matches!(self.variant, Variant::Chess | Variant::Chess960) {
            say(format_args!(
                "option name UCI_Chess960 type check default {}",
                self.variant == Variant::Chess960
            ));
        }
        say(format_args!("{protocol}ok"));
    }

    fn set(&mut self, name: &str, value: &str) {
        let is_on = matches!(value, "true" | "on");
        match name.to_ascii_lowercase().as_str() {
            "multipv" => self.lines = value.parse().unwrap_or(1).clamp(1, Limits::MAX_LINES),
            "usemillisec" => self.ucci_time_unit = Duration::from_millis(if is_on { 1 } else { 1_000 }),
            "uci_chess960" if matches!(self.variant, Variant::Chess | Variant::Chess960) => {
                self.variant = if is_on { Variant::Chess960 } else { Variant::Chess };
            }
            _ => {}
        }
    }

    fn go(&mut self, words: &[&str]) {
        let mut engine = self.take_engine().unwrap_or_else(Engine::for_whole_game);
        let is_ucci = self.is_ucci;
        let no_move = if is_ucci { "nobestmove" } else { "bestmove (none)" };
        let Some(position) = self.position.clone() else { return say(no_move) };
        let Go { limits, is_open_ended } = Go::read(words, position.turn(), self.ucci_time_unit);
        let (limits, stop) = (Limits { lines: self.lines, ..limits }, Arc::<AtomicBool>::default());
        let stopped = stop.clone();
        let thread = thread::spawn(move || {
            let analysis =
                engine.analyse_aloud(&position, limits, &stopped, &mut |so_far| report(&so_far, is_ucci));
            while is_open_ended && !stopped.load(Ordering::Relaxed) {
                thread::park();
            }
            report(&analysis, is_ucci);
            say(analysis
                .lines
                .first()
                .map_or(no_move.to_owned(), |best| format!("bestmove {}", best.moves[0])));
            engine
        });
        self.thinking = Some(Thinking { thread, stop, is_open_ended });
    }

    fn take_engine(&mut self) -> Option<Engine> {
        self.finish(false);
        self.engine.take()
    }

    /// Waits for the search, and first stops it if asked to or if nothing else would.
    fn finish(&mut self, at_once: bool) {
        if let Some(Thinking { thread, stop, is_open_ended }) = self.thinking.take() {
            stop.store(at_once || is_open_ended, Ordering::Relaxed);
            thread.thread().unpark();
            self.engine = thread.join().ok();
        }
    }
}

fn report(Analysis { lines, depth, nodes, time }: &Analysis, is_ucci: bool) {
    for (line, number) in lines.iter().zip(1..) {
        let score = match (line.score, is_ucci) {
            (Assessment::Centipawns(score), false) => format!("cp {score}"),
            (Assessment::Mate(moves), false) => format!("mate {moves}"),
            (Assessment::Centipawns(score), true) => score.clamp(-UCCI_MATE / 2, UCCI_MATE / 2).to_string(),
            (Assessment::Mate(moves), true) => {
                (moves.signum() * UCCI_MATE - 2 * moves + i32::from(moves > 0)).to_string()
            }
        };
        let rank = if lines.len() > 1 { format!(" multipv {number}") } else { String::new() };
        let moves = line.moves.iter().map(|mv| mv.as_str()).collect::<Vec<_>>().join(" ");
        say(format_args!(
            "info depth {depth}{rank} score {score} nodes {nodes} time {} pv {moves}",
            time.as_millis()
        ));
    }
}
