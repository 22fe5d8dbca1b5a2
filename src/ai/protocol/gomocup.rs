//! Our engine in the Gomocup protocol. A point is `column,row`, from 0 at the top left.

use std::io;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::time::Duration;

use super::{MOST_THREADS, say};
use crate::ai::table::{MEGABYTE, Table};
use crate::ai::{Engine, SearchLimits, SearchOptions};
use crate::rules::gomoku::{Board, Point, Rule, SIZES};
use crate::rules::{Board as _, GameHistory, History, Side, Variant};

/// The bits of `INFO rule`.
const EXACTLY_FIVE: u64 = 1;
const CONTINUOUS: u64 = 2;
const RENJU: u64 = 4;
const CARO: u64 = 8;

/// Managers forfeit a late move, so this share of the time for a move is all that we use.
const TIME_SHARE: f32 = 0.93;

/// The table gets one part in so many of `INFO max_memory`. The search for threats has another, and the program the rest.
const MEMORY_PARTS: usize = 4;

/// A game is short, so its clock is shared among fewer moves than in chess.
const MOVES_TO_GO: u32 = 15;

/// The third field of a line of `BOARD`.
#[derive(Clone, Copy)]
enum Stone {
    Own,
    Opponents,
    /// In a continuous game, part of a line that has won, or a foul. It counts for nobody.
    Spent,
}

/// Why a command cannot be obeyed.
type Complaint = &'static str;

struct Conversation {
    /// A manager does not listen after `INFO`, so a complaint about the rule waits until a move is asked for.
    rule: Result<Rule, Complaint>,
    size: Option<usize>,
    stones: Vec<(Point, Stone)>,
    turn_time: Duration,
    time_left: Option<Duration>,
    has_match_limit: bool,
    threads: usize,
    most_table_bytes: usize,
    engine: Option<Engine>,
}

pub fn speak(variant: Variant, input: impl Iterator<Item = io::Result<String>>) -> io::Result<()> {
    let mut talk = Conversation {
        rule: Ok(variant.gomoku_rule().unwrap_or(Rule::Freestyle)),
        size: None,
        stones: Vec::new(),
        turn_time: Duration::from_secs(1),
        time_left: None,
        has_match_limit: true,
        threads: 1,
        most_table_bytes: Table::USUAL_BYTES,
        engine: None,
    };
    let mut lines = input.map_while(Result::ok).map(|line| line.trim().to_ascii_uppercase());
    while let Some(line) = lines.next() {
        let (command, argument) = line.split_once(char::is_whitespace).unwrap_or((&line, ""));
        let answer = match command {
            "" => continue,
            "END" => break,
            "INFO" => {
                talk.note(argument.trim());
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
                    .filter(|(width, height)| width.trim() == height.trim())
                    .and_then(|(width, _)| width.trim().parse().ok()),
            ),
            "RESTART" => talk.start(talk.size),
            "BEGIN" => talk.play(),
            "TURN" => {
                talk.rule.and_then(|_| talk.place(argument, Stone::Opponents)).and_then(|()| talk.play())
            }
            "BOARD" => talk.set_up(lines.by_ref().take_while(|line| line != "DONE").collect()),
            "TAKEBACK" => talk.take_back(argument),
            _ => {
                // Its lines are one command, and get one answer.
                if command == "SWAP2BOARD" {
                    lines.find(|line| line == "DONE");
                }
                say(format_args!("UNKNOWN {command}"));
                continue;
            }
        };
        say(answer.unwrap_or_else(|complaint| format!("ERROR {complaint}")));
    }
    Ok(())
}

type Answer = Result<String, Complaint>;

fn read_rule(bits: u64) -> Result<Rule, Complaint> {
    match bits & !CONTINUOUS {
        0 => Ok(Rule::Freestyle),
        EXACTLY_FIVE => Ok(Rule::Exact),
        bits if bits & !EXACTLY_FIVE == RENJU => Ok(Rule::Renju),
        bits if bits & CARO != 0 => {
            Err("caro is not supported: the rules are freestyle, exactly five and renju")
        }
        _ => Err("that rule is not supported: the rules are freestyle, exactly five and renju"),
    }
}

impl Conversation {
    fn note(&mut self, info: &str) {
        let Some((key, Ok(value))) =
            info.split_once(char::is_whitespace).map(|(key, value)| (key, value.trim().parse::<i64>()))
        else {
            return;
        };
        let value = value.clamp(0, u32::MAX.into()) as u64;
        match key {
            "TIMEOUT_TURN" => self.turn_time = Duration::from_millis(value),
            "TIMEOUT_MATCH" => self.has_match_limit = value > 0,
            "TIME_LEFT" => self.time_left = Some(Duration::from_millis(value)),
            "THREAD_NUM" => self.threads = (value as usize).clamp(1, MOST_THREADS),
            "MAX_MEMORY" => {
                let allowed = (value as usize / MEMORY_PARTS).max(MEGABYTE);
                // 0 is no limit.
                let most = if value == 0 { Table::USUAL_BYTES } else { allowed };
                self.engine.take_if(|_| most != self.most_table_bytes);
                self.most_table_bytes = most;
            }
            "RULE" => self.rule = read_rule(value),
            _ => {}
        }
    }

    fn start(&mut self, size: Option<usize>) -> Answer {
        self.size =
            Some(size.filter(|size| SIZES.contains(size)).ok_or("the board must be a square from 5 to 20")?);
        (self.stones, self.engine) = Default::default();
        Ok("OK".into())
    }

    fn point(&self, text: &str) -> Result<Point, Complaint> {
        let size = self.size.ok_or("START comes first")? as i8;
        let number = |text: &str| text.trim().parse().ok().filter(|number| (0..size).contains(number));
        let (column, from_top) = text
            .split_once(',')
            .and_then(|(column, from_top)| number(column).zip(number(from_top)))
            .ok_or("that is not a point of the board")?;
        Ok(Point { column, row: size - 1 - from_top })
    }

    fn place(&mut self, text: &str, stone: Stone) -> Result<(), Complaint> {
        let point = self.point(text)?;
        if self.stones.iter().any(|&(taken, _)| taken == point) {
            return Err("that point is taken");
        }
        self.stones.push((point, stone));
        Ok(())
    }

    fn set_up(&mut self, lines: Vec<String>) -> Answer {
        self.stones.clear();
        for line in lines.iter().filter(|line| !line.is_empty()) {
            match line.rsplit_once(',').map(|(point, field)| (point, field.trim())) {
                Some((point, "1")) => self.place(point, Stone::Own),
                Some((point, "2")) => self.place(point, Stone::Opponents),
                Some((point, "3")) => self.place(point, Stone::Spent),
                _ => Err("a line of BOARD is a column, a row, and 1, 2 or 3"),
            }?;
        }
        self.play()
    }

    fn take_back(&mut self, text: &str) -> Answer {
        let point = self.point(text)?;
        let index = self.stones.iter().position(|&(taken, _)| taken == point).ok_or("that point is empty")?;
        self.stones.remove(index);
        Ok("OK".into())
    }

    fn play(&mut self) -> Answer {
        let size = self.size.ok_or("START comes first")?;
        let mut board = Board::empty(self.rule?, size);
        let own = Side::BOTH[self.stones.len() % 2];
        for &(point, stone) in &self.stones {
            match stone {
                Stone::Own => board.put(own, point),
                Stone::Opponents => board.put(!own, point),
                Stone::Spent => board.block(point),
            }
        }
        if board.turn() != own {
            board.pass();
        }
        let turn_time = self.turn_time.mul_f32(TIME_SHARE);
        let limits = match self.time_left.filter(|_| self.has_match_limit) {
            Some(left) => SearchLimits::on_clock(left, Duration::ZERO, Some(MOVES_TO_GO)).at_most(turn_time),
            None => SearchLimits::within(turn_time),
        };
        let (helpers, never) = (AtomicUsize::new(self.threads - 1), AtomicBool::new(false));
        let options = SearchOptions { helpers: Some(&helpers), ..SearchOptions::default() };
        let engine =
            self.engine.get_or_insert_with(|| Engine::default().with_table_of_at_most(self.most_table_bytes));
        let analysis =
            engine.analyse_with(&GameHistory::Gomoku(History::new(board.clone())), limits, &never, options);
        let point = analysis
            .lines
            .first()
            .and_then(|best| board.point(&best.moves[0]))
            .ok_or("there is no legal move")?;
        self.stones.push((point, Stone::Own));
        Ok(format!("{},{}", point.column, size as i8 - 1 - point.row))
    }
}
