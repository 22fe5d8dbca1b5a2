//! Our engine in UCI and UCCI. In both, xiangqi moves are ICCS, with ranks 0 to 9.

use std::io;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::Duration;

use super::dialect::Dialect;
use super::go::Go;
use super::thinking::Thinking;
use super::{MOST_MEGABYTES, MOST_THREADS, NAME, position, say};
use crate::ai::table::{MEGABYTE, Table};
use crate::ai::{Engine, SearchLimits};
use crate::endgame::Tables;
use crate::rules::{GameHistory, Variant};

struct Conversation {
    variant: Variant,
    dialect: Dialect,
    ucci_time_unit: Duration,
    /// In UCCI's batch mode the commands come from a file, so none cuts a search short.
    is_batch: bool,
    lines: usize,
    threads: usize,
    table_bytes: usize,
    /// `None` after a position that could not be read, so that we never answer for an older one.
    history: Option<GameHistory>,
    /// The moves of UCCI's `banmoves`, which last until the next position.
    banned: Vec<String>,
    engine: Option<Engine>,
    tables: Option<Arc<Tables>>,
    thinking: Option<Thinking>,
}

pub fn speak(
    variant: Variant,
    tables: Option<Arc<Tables>>,
    input: impl Iterator<Item = io::Result<String>>,
) -> io::Result<()> {
    let mut talk = Conversation {
        variant,
        dialect: Dialect::Uci,
        ucci_time_unit: Duration::from_secs(1),
        is_batch: false,
        lines: 1,
        threads: 1,
        table_bytes: Table::USUAL_BYTES,
        history: position::read(variant, &["startpos"]).ok(),
        banned: Vec::new(),
        engine: None,
        tables,
        thinking: None,
    };
    for line in input {
        let line = line?;
        let words: Vec<_> = line.split_whitespace().collect();
        // Unknown words before a command are passed over, as UCI asks.
        match ((0..words.len()).find_map(|skipped| talk.obey(&words[skipped..])), words.first()) {
            (Some(ControlFlow::Break(())), _) => break,
            (None, Some(unknown)) => talk.dialect.complain(format_args!("unknown command {unknown}")),
            _ => {}
        }
    }
    talk.finish();
    Ok(())
}

impl Conversation {
    /// `None` if the first word is no command.
    fn obey(&mut self, words: &[&str]) -> Option<ControlFlow<()>> {
        let (&command, rest) = words.split_first()?;
        match command {
            "uci" => self.introduce(Dialect::Uci),
            "ucci" => self.introduce(Dialect::Ucci),
            "debug" | "register" => {}
            "isready" => {
                if self.thinking.is_none() {
                    self.engine = Some(self.take_engine());
                }
                say("readyok");
            }
            "ucinewgame" => self.forget(),
            "setoption" => self.set(rest),
            "position" => {
                let history = position::read(self.variant, rest);
                self.history = history.inspect_err(|complaint| self.dialect.complain(complaint)).ok();
                self.banned.clear();
            }
            "banmoves" => self.banned = rest.iter().map(|&mv| mv.to_owned()).collect(),
            "go" => self.go(rest),
            "ponderhit" => self.thinking.iter_mut().for_each(Thinking::ponder_hit),
            "stop" => {
                let was_idle = self.thinking.as_ref().is_none_or(Thinking::has_answered);
                self.stop();
                // A UCCI manager waits for an answer to every `stop`. In UCI an idle engine says nothing.
                if was_idle && self.dialect == Dialect::Ucci {
                    self.dialect.answer_no_move();
                }
            }
            "quit" => {
                self.stop();
                if self.dialect == Dialect::Ucci {
                    say("bye");
                }
                return Some(ControlFlow::Break(()));
            }
            _ => return None,
        }
        Some(ControlFlow::Continue(()))
    }

    fn plays_chess(&self) -> bool {
        matches!(self.variant, Variant::Chess | Variant::Chess960)
    }

    fn introduce(&mut self, dialect: Dialect) {
        self.dialect = dialect;
        say(format_args!("id name {NAME}\nid author the qiju project"));
        let threads = format!("type spin default 1 min 1 max {MOST_THREADS}");
        let hash = format!("type spin default {} min 1 max {MOST_MEGABYTES}", Table::USUAL_BYTES / MEGABYTE);
        match dialect {
            Dialect::Uci => {
                say(format_args!("option name Threads {threads}\noption name Hash {hash}"));
                say("option name Ponder type check default false");
                say(format_args!(
                    "option name MultiPV type spin default 1 min 1 max {}",
                    SearchLimits::MAX_LINES
                ));
                if self.plays_chess() {
                    let is_on = self.variant == Variant::Chess960;
                    say(format_args!("option name UCI_Chess960 type check default {is_on}"));
                }
                say("uciok");
            }
            Dialect::Ucci => {
                for switch in ["usemillisec", "batch", "ponder"] {
                    say(format_args!("option {switch} type check default false"));
                }
                say(format_args!("option threads {threads}\noption hashsize {hash}"));
                say("option newgame type button\nucciok");
            }
        }
    }

    /// Reads UCI's `name NAME value VALUE` and UCCI's `NAME VALUE`, in any case.
    fn set(&mut self, words: &[&str]) {
        let text = words.join(" ").to_ascii_lowercase();
        let (name, value) = match text.strip_prefix("name ") {
            Some(rest) => rest.split_once(" value ").unwrap_or((rest, "")),
            None => text.split_once(' ').unwrap_or((&text, "")),
        };
        let is_on = matches!(value, "true" | "on" | "1");
        match name {
            "multipv" => self.lines = value.parse().unwrap_or(1).clamp(1, SearchLimits::MAX_LINES),
            "threads" => self.threads = value.parse().unwrap_or(1).clamp(1, MOST_THREADS),
            "hash" | "hashsize" => {
                // In UCCI, 0 leaves the size to the engine.
                let asked = value.parse::<usize>().ok().filter(|&megabytes| megabytes > 0);
                self.table_bytes =
                    asked.map_or(Table::USUAL_BYTES, |asked| asked.min(MOST_MEGABYTES) * MEGABYTE);
                self.forget();
            }
            "usemillisec" => self.ucci_time_unit = Duration::from_millis(if is_on { 1 } else { 1_000 }),
            "batch" => self.is_batch = is_on,
            "newgame" => self.forget(),
            "uci_chess960" if self.plays_chess() => {
                self.variant = if is_on { Variant::Chess960 } else { Variant::Chess };
            }
            // `ponder` only announces `go ponder`, and managers set options that an engine never offered.
            _ => {}
        }
    }

    fn go(&mut self, words: &[&str]) {
        self.finish();
        let Some(history) = self.history.clone() else { return self.dialect.answer_no_move() };
        let mut go = Go::read(words, &history, self.ucci_time_unit);
        go.limits.lines = self.lines;
        go.root_moves.retain(|mv| !self.banned.iter().any(|banned| banned.eq_ignore_ascii_case(mv)));
        self.thinking = Some(Thinking::start(self.take_engine(), self.threads, history, go, self.dialect));
    }

    fn take_engine(&mut self) -> Engine {
        let new = || Engine::with_tables(self.tables.clone()).with_table_of(self.table_bytes);
        self.engine.take().unwrap_or_else(new)
    }

    fn stop(&mut self) {
        self.thinking.iter().filter(|_| !self.is_batch).for_each(Thinking::stop);
        self.finish();
    }

    fn finish(&mut self) {
        if let Some(thinking) = self.thinking.take() {
            self.engine = thinking.finish();
        }
    }

    fn forget(&mut self) {
        self.finish();
        self.engine = None;
    }
}
