//! Our engine in the Gomocup protocol. A point is `column,row`, from 0 at the top left.

use std::io;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use super::say;
use crate::ai::{Engine, Limits};
use crate::rules::gomoku::{Board, Point, Rule, SIZES};
use crate::rules::{Board as _, History, Position, Side, Variant};

/// The bits of `INFO rule`.
const EXACTLY_FIVE: u64 = 1;
const RENJU: u64 = 4;

/// Managers forfeit a late move, so this share of the time for a move is all that we use.
const TIME_SHARE: f32 = 0.93;

struct Conversation {
    rule: Rule,
    size: Option<usize>,
    /// Each with whether it is ours.
    stones: Vec<(Point, bool)>,
    turn_time: Duration,
    time_left: Option<Duration>,
    has_match_limit: bool,
    engine: Engine,
}

pub fn speak(variant: Variant, input: impl Iterator<Item = io::Result<String>>) -> io::Result<()> {
    let mut talk = Conversation {
        rule: variant.gomoku_rule().unwrap_or(Rule::Freestyle),
        size: None,
        stones: Vec::new(),
        turn_time: Duration::from_secs(1),
        time_left: None,
        has_match_limit: true,
        engine: Engine::default(),
    };
    let mut lines = input.map_while(Result::ok).map(|line| line.trim().to_ascii_uppercase());
    while let Some(line) = lines.next() {
        let (command, argument) = line.split_once(' ').unwrap_or((&line, ""));
        let answer = match command {
            "" => continue,
            "END" => break,
            "INFO" => {
                talk.note(argument);
                continue;
            }
            "ABOUT" => Ok(format!(
                r#"name="qiju", version="{}", author="the qiju project""#,
                env!("CARGO_PKG_VERSION")
            )),
            "START" => talk.start(argument.trim().parse().ok()),
            "RECTSTART" => talk.start(
                argument
                    .split_once(',')
                    .filter(|(width, height)| width == height)
                    .and_then(|(width, _)| width.parse().ok()),
            ),
            "RESTART" => talk.start(talk.size),
            "BEGIN" => talk.play(),
            "TURN" => talk.place(argument, false).and_then(|()| talk.play()),
            "BOARD" => talk.set_up(lines.by_ref().take_while(|line| line != "DONE").collect()),
            "TAKEBACK" => talk.take_back(argument),
            _ => {
                say(format_args!("UNKNOWN {command}"));
                continue;
            }
        };
        say(answer.unwrap_or_else(|complaint| format!("ERROR {complaint}")));
    }
    Ok(())
}

type Answer = Result<String, &'static str>;

impl Conversation {
    fn note(&mut self, info: &str) {
        let Some((key, Ok(value))) =
            info.split_once(' ').map(|(key, value)| (key, value.trim().parse::<i64>()))
        else {
            return;
        };
        let value = value.clamp(0, u32::MAX.into()) as u64;
        match key {
            "TIMEOUT_TURN" => self.turn_time = Duration::from_millis(value),
            "TIMEOUT_MATCH" => self.has_match_limit = value > 0,
            "TIME_LEFT" => self.time_left = Some(Duration::from_millis(value)),
            "RULE" if value & RENJU != 0 => self.rule = Rule::Renju,
            "RULE" if value & EXACTLY_FIVE != 0 => self.rule = Rule::Exact,
            "RULE" => self.rule = Rule::Freestyle,
            _ => {}
        }
    }

    fn start(&mut self, size: Option<usize>) -> Answer {
        self.size =
            Some(size.filter(|size| SIZES.contains(size)).ok_or("the board must be a square from 5 to 20")?);
        (self.stones, self.engine) = Default::default();
        Ok("OK".into())
    }

    fn point(&self, text: &str) -> Result<Point, &'static str> {
        let size = self.size.ok_or("START comes first")? as i8;
        let mut numbers = text
            .split(',')
            .map(|number| number.trim().parse().ok().filter(|number| (0..size).contains(number)));
        let (column, from_top) = numbers
            .next()
            .flatten()
            .zip(numbers.next().flatten())
            .ok_or("that is not a point of the board")?;
        Ok(Point { column, row: size - 1 - from_top })
    }

    fn place(&mut self, text: &str, is_ours: bool) -> Result<(), &'static str> {
        let point = self.point(text)?;
        if self.stones.iter().any(|&(taken, _)| taken == point) {
            return Err("that point is taken");
        }
        self.stones.push((point, is_ours));
        Ok(())
    }

    fn set_up(&mut self, stones: Vec<String>) -> Answer {
        self.stones.clear();
        stones
            .iter()
            .filter(|stone| !stone.is_empty())
            .try_for_each(|stone| self.place(stone, stone.ends_with('1')))?;
        self.play()
    }

    fn take_back(&mut self, text: &str) -> Answer {
        let point = self.point(text)?;
        self.stones.retain(|&(taken, _)| taken != point);
        Ok("OK".into())
    }

    fn play(&mut self) -> Answer {
        let size = self.size.ok_or("START comes first")?;
        let mut board = Board::empty(self.rule, size);
        let own = Side::BOTH[self.stones.len() % 2];
        self.stones.iter().for_each(|&(point, is_ours)| board.put(if is_ours { own } else { !own }, point));
        if board.turn() != own {
            board.pass();
        }
        let mut limits = Limits::within(self.turn_time.mul_f32(TIME_SHARE));
        if let Some(left) = self.time_left.filter(|_| self.has_match_limit) {
            limits.time = limits.time.min(left / 12);
        }
        let analysis = self.engine.analyse(
            &Position::Gomoku(History::new(board.clone())),
            limits,
            &AtomicBool::new(false),
        );
        let point = analysis
            .lines
            .first()
            .and_then(|best| board.point(&best.moves[0]))
            .ok_or("there is no legal move")?;
        self.stones.push((point, true));
        Ok(format!("{},{}", point.column, size as i8 - 1 - point.row))
    }
}
