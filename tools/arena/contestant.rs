//! Who can play in the arena.

use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::str::FromStr;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::time::{Duration, Instant};

use anyhow::{Context, bail};
use qiju::ai::network::Network;
use qiju::ai::protocol::{Outside, Pipe};
use qiju::ai::{Analysis, Assessment, Engine, SearchLimits, SearchOptions};
use qiju::rules::gomoku::{Point, Rule};
use qiju::rules::{Board as _, GameHistory, Variant, chess, gomoku, xiangqi};

/// Nobody forfeits on time here: an engine that hangs ends the match, and one that is merely late plays on.
const PATIENCE: Duration = Duration::from_secs(600);

/// A search for so many nodes may take this many times as many to finish its depth.
const OVERRUN: u64 = 4;

#[derive(Clone, PartialEq)]
pub enum Contestant {
    /// Our engine as `qiju engine` runs it, remembering from move to move.
    Qiju(Settings),
    /// A level as the server plays it, starting afresh with each move.
    Level(u8),
    Uci(String),
    Gomocup(String),
}

#[derive(Clone, Default, PartialEq)]
pub struct Settings {
    /// It deepens until it has searched this many positions, whatever the time.
    nodes: Option<u64>,
    helpers: usize,
    /// How many times the match's time it gets.
    time_odds: Option<u32>,
    /// On a clock, it takes its share for each move, whether the best one is stable or not.
    is_even: bool,
    network: Option<PathBuf>,
}

impl FromStr for Contestant {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> anyhow::Result<Contestant> {
        Ok(match text.split_once(':').unwrap_or((text, "")) {
            ("qiju", settings) => Contestant::Qiju(settings.parse()?),
            ("level", level) => Contestant::Level(level.parse()?),
            ("uci", command) => Contestant::Uci(command.to_owned()),
            ("gomocup", command) => Contestant::Gomocup(command.to_owned()),
            _ => bail!("see --help for the kinds of contestant"),
        })
    }
}

impl FromStr for Settings {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> anyhow::Result<Settings> {
        let mut settings = Settings::default();
        for setting in text.split_terminator(',') {
            match setting.split_once('=').unwrap_or((setting, "")) {
                ("nodes", nodes) => settings.nodes = Some(nodes.parse()?),
                ("threads", threads) => settings.helpers = threads.parse::<NonZero<usize>>()?.get() - 1,
                ("odds", times) => settings.time_odds = Some(times.parse()?),
                ("even", "") => settings.is_even = true,
                ("network", path) => settings.network = Some(path.into()),
                _ => bail!("see --help for the settings"),
            }
        }
        Ok(settings)
    }
}

/// Gives a move and, if it has one, its score.
pub type Mover = Box<dyn FnMut(&GameHistory, SearchLimits) -> anyhow::Result<(String, Option<Assessment>)>>;

static NEVER: AtomicBool = AtomicBool::new(false);

impl Contestant {
    pub fn sit_down(&self, variant: Variant, seed: u64) -> anyhow::Result<Mover> {
        Ok(match *self {
            Contestant::Qiju(ref settings) => settings.clone().sit_down(variant)?,
            Contestant::Level(level) => Box::new(move |history, limits| {
                let time = if level < qiju::ai::MAX_LEVEL { PATIENCE } else { limits.even_time() };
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
                Box::new(move |history, limits| best(engine.analyse(history, limits, &NEVER)?))
            }
            Contestant::Gomocup(ref line) => {
                let pipe = Pipe::open(&mut command(line))?;
                let mut has_started = false;
                Box::new(move |history, limits| {
                    Ok((gomocup_move(&pipe, history, limits.even_time(), &mut has_started)?, None))
                })
            }
        })
    }

    pub fn threads(&self) -> usize {
        if let Contestant::Qiju(settings) = self { 1 + settings.helpers } else { 1 }
    }

    pub fn time_odds(&self) -> u32 {
        if let Contestant::Qiju(settings) = self { settings.time_odds.unwrap_or(1) } else { 1 }
    }
}

impl Settings {
    fn sit_down(self, variant: Variant) -> anyhow::Result<Mover> {
        let network = self.network.as_deref().map(|path| read_network(path, variant)).transpose()?;
        let mut engine = Engine::default().for_whole_game().with_network(network.map(Into::into));
        let helpers = AtomicUsize::new(self.helpers);
        Ok(Box::new(move |history, limits| {
            let limits = match self.nodes {
                Some(nodes) => SearchLimits {
                    enough_nodes: nodes,
                    nodes: nodes.saturating_mul(OVERRUN),
                    ..SearchLimits::within(PATIENCE)
                },
                None if self.is_even => SearchLimits::within(limits.even_time()),
                None => limits,
            };
            let options = SearchOptions { helpers: Some(&helpers), ..SearchOptions::default() };
            best(engine.analyse_with(history, limits, &NEVER, options))
        }))
    }
}

fn read_network(path: &Path, variant: Variant) -> anyhow::Result<Network> {
    let bytes = std::fs::read(path).with_context(|| path.display().to_string())?;
    let network = match variant {
        Variant::Xiangqi => Network::read::<xiangqi::Board>(&bytes),
        Variant::Chess | Variant::Chess960 => Network::read::<chess::Board>(&bytes),
        Variant::Gomoku | Variant::GomokuExact | Variant::Renju => Network::read::<gomoku::Board>(&bytes),
        Variant::Jieqi => bail!("jieqi has no network"),
    };
    network.context("the network is for another game or shape")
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
