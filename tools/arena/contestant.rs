//! Who can play in the arena.

use std::process::Command;
use std::str::FromStr;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use anyhow::{Context, bail};
use qiju::ai::protocol::{Outside, Pipe};
use qiju::ai::{Analysis, Assessment, Engine, SearchLimits};
use qiju::rules::gomoku::{Point, Rule};
use qiju::rules::{Board as _, GameHistory, Variant};

/// Nobody forfeits on time here: an engine that hangs ends the match, and one that is merely late plays on.
const PATIENCE: Duration = Duration::from_secs(600);

/// A search for so many nodes may take this many times as many to finish its depth.
const OVERRUN: u64 = 4;

#[derive(Clone, PartialEq)]
pub enum Contestant {
    /// Our engine as `qiju engine` runs it, remembering from move to move.
    Qiju,
    /// A level as the server plays it, starting afresh with each move.
    Level(u8),
    /// Our engine, deepening until it has searched this many positions.
    Nodes(u64),
    Uci(String),
    Gomocup(String),
}

impl FromStr for Contestant {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> anyhow::Result<Contestant> {
        Ok(match text.split_once(':').unwrap_or((text, "")) {
            ("qiju", "") => Contestant::Qiju,
            ("level", level) => Contestant::Level(level.parse()?),
            ("nodes", nodes) => Contestant::Nodes(nodes.parse()?),
            ("uci", command) => Contestant::Uci(command.to_owned()),
            ("gomocup", command) => Contestant::Gomocup(command.to_owned()),
            _ => bail!("see --help for the kinds of contestant"),
        })
    }
}

/// Gives a move and, if it has one, its score.
pub type Mover = Box<dyn FnMut(&GameHistory) -> anyhow::Result<(String, Option<Assessment>)>>;

static NEVER: AtomicBool = AtomicBool::new(false);

impl Contestant {
    pub fn sit_down(&self, variant: Variant, time: Duration, seed: u64) -> anyhow::Result<Mover> {
        Ok(match *self {
            Contestant::Qiju => built_in(SearchLimits::within(time)),
            Contestant::Nodes(nodes) => {
                let limits = SearchLimits {
                    enough_nodes: nodes,
                    nodes: nodes.saturating_mul(OVERRUN),
                    ..SearchLimits::within(PATIENCE)
                };
                built_in(limits)
            }
            Contestant::Level(level) => Box::new(move |history| {
                let time = if level < qiju::ai::MAX_LEVEL { PATIENCE } else { time };
                let (mv, score) =
                    Engine::default().choose(history, (level, seed), time, &NEVER).context("no move")?;
                Ok((mv.to_string(), score))
            }),
            Contestant::Uci(ref line) => {
                let mut parts = line.split(',');
                let mut program = command(parts.next().unwrap_or_default());
                let options: Vec<_> = parts
                    .filter_map(|option| option.split_once('='))
                    .map(|(name, value)| (name.to_owned(), value.to_owned()))
                    .collect();
                let mut engine = Outside::start(&mut program, variant, &options, PATIENCE)?;
                Box::new(move |history| best(engine.analyse(history, SearchLimits::within(time), &NEVER)?))
            }
            Contestant::Gomocup(ref line) => {
                let pipe = Pipe::open(&mut command(line))?;
                let mut has_started = false;
                Box::new(move |history| Ok((gomocup_move(&pipe, history, time, &mut has_started)?, None)))
            }
        })
    }
}

fn built_in(limits: SearchLimits) -> Mover {
    let mut engine = Engine::for_whole_game(None);
    Box::new(move |history| best(engine.analyse(history, limits, &NEVER)))
}

fn best(analysis: Analysis) -> anyhow::Result<(String, Option<Assessment>)> {
    analysis.lines.first().map(|line| (line.moves[0].to_string(), Some(line.score))).context("no move")
}

fn command(line: &str) -> Command {
    let mut words = line.split_whitespace();
    let mut command = Command::new(words.next().unwrap_or_default());
    command.args(words);
    command
}

fn gomocup_move(
    pipe: &Pipe,
    history: &GameHistory,
    time: Duration,
    has_started: &mut bool,
) -> anyhow::Result<String> {
    let GameHistory::Gomoku(history) = history else { bail!("a Gomocup engine plays only gomoku") };
    let (board, top) = (history.board(), history.board().size() as i8 - 1);
    if !std::mem::replace(has_started, true) {
        let rule = match board.rule() {
            Rule::Freestyle => 0,
            Rule::Exact => 1,
            Rule::Renju => 4,
        };
        pipe.send(format_args!(
            "START {}\nINFO rule {rule}\nINFO timeout_match 0\nINFO timeout_turn {}",
            board.size(),
            time.as_millis()
        ));
    }
    pipe.send("BOARD");
    for &point in history.moves() {
        pipe.send(format_args!(
            "{},{},{}",
            point.column,
            top - point.row,
            if board.stone(point) == Some(board.turn()) { 1 } else { 2 }
        ));
    }
    pipe.send("DONE");
    loop {
        let line = pipe.receive(Instant::now() + PATIENCE)?;
        anyhow::ensure!(!line.starts_with("ERROR"), "{line}");
        if let Some((Ok(column), Ok(from_top))) =
            line.split_once(',').map(|(x, y)| (x.parse(), y.parse::<i8>()))
        {
            return Ok(Point { column, row: top - from_top }.to_string());
        }
    }
}
