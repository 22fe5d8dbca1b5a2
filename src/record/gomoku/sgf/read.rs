//! Reads one tree of SGF.

use std::collections::BTreeSet;

use super::go::other_game;
use super::properties::{GLYPHS, IDLE, INCREMENT, LABEL_OPENING, RULES, TAGS};
use super::syntax::{Name, Token, point, tokens, unescaped};
use crate::record::date::Date;
use crate::record::draft::{Draft, NodeId, ROOT};
use crate::record::gomoku::{checked_size, point_name};
use crate::record::omissions::listed;
use crate::record::parts::{Part, line_ends};
use crate::record::result::StatedResult;
use crate::record::{Cause, Failure, GameResult, MOST_NODES, tags};
use crate::rules::gomoku::DEFAULT_SIZE;
use crate::rules::{Side, Variant, excerpt, message};

/// On boards up to this size `tt` is a pass.
const LARGEST_WITH_TT_PASS: usize = 19;

/// Where a line has come to.
#[derive(Clone, Copy)]
struct Place {
    node: NodeId,
    turn: Side,
    /// Who has passed since. That ends a game if no stone follows.
    passed: Option<Side>,
}

struct Reader {
    draft: Draft,
    size: usize,
    /// The start, with `1` for an empty point.
    rows: Vec<Vec<char>>,
    place: Place,
    forks: Vec<Place>,
    /// Where the first branch has no move, the line ends, and the other branches have no move to differ from.
    dead_ends: Vec<NodeId>,
    /// A branch has opened, and has had no move yet.
    is_before_branch: bool,
    /// The comments of nodes that stand before a branch's first move.
    introduction: Vec<String>,
    /// The present node's, which can stand before its move.
    comments: Vec<String>,
    labels: Vec<String>,
    glyphs: Vec<u8>,
    unknown: BTreeSet<Name>,
}

pub fn read(Part { text, first_line }: Part) -> Result<Draft, Failure> {
    let values = || {
        tokens(text).filter_map(|(_, token)| {
            if let Token::Value(name, value) = token { Some((name, value)) } else { None }
        })
    };
    let stated_size = values().find(|(name, _)| name.as_str() == "SZ").map(|(_, size)| {
        let (width, height) = size.split_once(':').unwrap_or((size, size));
        width.trim().parse().ok().filter(|_| width.trim() == height.trim())
    });
    let seems_foreign = other_game(text, stated_size.flatten());
    let size = checked_size(stated_size.unwrap_or(Some(DEFAULT_SIZE))).map_err(|failure| {
        seems_foreign.clone().map_or(failure, |reason| Cause::UnreadableRecord.because(reason))
    })?;
    let first_mover =
        values().find_map(|(name, value)| side(if name.as_str() == "PL" { value } else { &name }));
    let turn = first_mover.unwrap_or(Side::First);
    let mut reader = Reader {
        draft: Draft { variant: Some(Variant::Gomoku), size: Some(size), seems_foreign, ..Draft::new() },
        size,
        rows: vec![vec!['1'; size]; size],
        place: Place { node: ROOT, turn, passed: None },
        forks: Vec::new(),
        dead_ends: Vec::new(),
        is_before_branch: false,
        introduction: Vec::new(),
        comments: Vec::new(),
        labels: Vec::new(),
        glyphs: Vec::new(),
        unknown: BTreeSet::new(),
    };
    let (mut line, mut counted) = (first_line, 0);
    for (offset, token) in tokens(text) {
        line += line_ends(&text[std::mem::replace(&mut counted, offset)..offset]);
        reader.draft.source_line = Some(line);
        if !matches!(token, Token::Value(..)) {
            reader.end_node();
        }
        match token {
            Token::Open if reader.forks.len() > MOST_NODES => return Err(Failure::cut_short()),
            Token::Open => {
                reader.is_before_branch |= reader.draft.nodes[reader.place.node].next.is_some();
                reader.forks.push(reader.place);
            }
            Token::Close => {
                reader.close();
                if reader.forks.is_empty() {
                    reader.check_tail(&text[offset + 1..]);
                    break;
                }
            }
            Token::Value(name, value) => reader.property(name, value)?,
            Token::Node => {}
        }
    }
    Ok(reader.finish(turn))
}

fn side(letter: &str) -> Option<Side> {
    match letter.trim() {
        "B" | "1" => Some(Side::First),
        "W" | "2" => Some(Side::Second),
        _ => None,
    }
}

impl Reader {
    fn property(&mut self, name: Name, value: &str) -> Result<(), Failure> {
        match name.as_str() {
            "B" => self.play(Side::First, value)?,
            "W" => self.play(Side::Second, value)?,
            "AB" => self.set_up('b', value),
            "AW" => self.set_up('w', value),
            "AE" => self.set_up('1', value),
            "C" | "N" | "GC" => self.comments.push(unescaped(value)),
            "LB" => {
                match value.split_once(':').and_then(|(at, label)| Some((point(at)?, unescaped(label)))) {
                    Some(((column, row), label)) => {
                        let at = point_name(column, row, self.size);
                        self.labels.push(format!("{LABEL_OPENING}{at} {}]", label.replace('\n', " ")));
                    }
                    None => drop(self.unknown.insert(name)),
                }
            }
            "RE" => self.result(value),
            "RU" => {
                let rules = RULES.iter().find(|(name, _)| name.eq_ignore_ascii_case(value.trim()));
                self.draft.variant = rules.map(|&(_, variant)| variant).or(self.draft.variant);
            }
            "DT" => {
                let date = Date::read(value).filter(|date| date.sgf() == value.trim());
                self.draft.tag("Date", &date.map_or_else(|| unescaped(value), Date::pgn));
            }
            "OT" if value.ends_with(INCREMENT) && self.draft.tags.contains_key("TimeControl") => {
                let control =
                    format!("{}+{}", self.draft.tags["TimeControl"], value.trim_end_matches(INCREMENT));
                self.draft.tag("TimeControl", &control);
            }
            other => {
                let is_glyph =
                    |&(known, emphasis): &(&str, &str)| known == other && (emphasis == "2") == (value == "2");
                if let Some((_, tag)) = TAGS.iter().find(|(known, _)| *known == other) {
                    self.draft.tag(tag, &unescaped(value));
                } else if let Some(index) = GLYPHS.iter().position(is_glyph) {
                    self.glyphs.push(index as u8 + 1);
                } else if !IDLE.contains(&other) {
                    self.unknown.insert(name);
                }
            }
        }
        Ok(())
    }

    fn play(&mut self, side: Side, value: &str) -> Result<(), Failure> {
        let Place { node, turn, passed } = self.place;
        if matches!(value.trim(), "" | "pass") || value == "tt" && self.size <= LARGEST_WITH_TT_PASS {
            self.place.passed.get_or_insert(side);
            return Ok(());
        }
        // A pass in mid-game, or one side moving twice, keeps its SGF spelling, which the referee will refuse.
        let letter = |side: Side| ['B', 'W'][side as usize];
        let text = match (passed, point(value).filter(|_| side == turn)) {
            (Some(passer), _) => format!("{}[]", letter(passer)),
            (None, Some((column, row))) => point_name(column, row, self.size),
            (None, None) => format!("{}[{value}]", letter(side)),
        };
        self.place = Place { node: self.draft.add(node, &text)?, turn: !turn, passed: None };
        self.introduction.drain(..).for_each(|comment| self.draft.introduce(self.place.node, &comment));
        self.is_before_branch = false;
        Ok(())
    }

    /// `value` is a point, or two corners of a rectangle.
    fn set_up(&mut self, stone: char, value: &str) {
        let (first, last) = value.split_once(':').unwrap_or((value, value));
        let on_board = |value| point(value).filter(|&(column, row)| column.max(row) < self.size);
        let Some((first, last)) = on_board(first).zip(on_board(last)).filter(|_| self.draft.nodes.len() == 1)
        else {
            let value = excerpt(value);
            let warning = message!(
                "The set-up at [{value}] is left out: it follows the first move, or is off the board.",
                "[{value}] 处的摆子未保留：它在开局之后或棋盘之外。"
            );
            return self.draft.warn_at(self.place.node, warning);
        };
        for row in &mut self.rows[first.1.min(last.1)..=first.1.max(last.1)] {
            row[first.0.min(last.0)..=first.0.max(last.0)].fill(stone);
        }
    }

    fn result(&mut self, value: &str) {
        let text = value.trim().to_ascii_uppercase();
        let (winner, reason) = text.split_once('+').unwrap_or((&text, ""));
        self.draft.result = match winner {
            "0" | "DRAW" | "D" | "JIGO" => Some(StatedResult::Plain(GameResult::Draw)),
            "B" | "W" => side(winner).map(|side| StatedResult::Plain(GameResult::Win(side))),
            _ => StatedResult::read(value),
        };
        if matches!(reason, "T" | "TIME") {
            self.draft.tag("Termination", tags::TIME_FORFEIT);
        }
    }

    fn end_node(&mut self) {
        let comments = self.comments.drain(..).chain(self.labels.drain(..));
        if self.is_before_branch {
            self.introduction.extend(comments);
        } else {
            comments.for_each(|comment| self.draft.comment(self.place.node, &comment));
        }
        self.glyphs.drain(..).for_each(|glyph| self.draft.glyph(self.place.node, glyph));
    }

    fn close(&mut self) {
        if self.place.passed.is_some() {
            let warning = message!("The passes that end this line are left out.", "结尾的停着未保留。");
            self.draft.warn_at(self.place.node, warning);
        }
        self.introduction.drain(..).for_each(|comment| self.draft.comment(self.place.node, &comment));
        self.is_before_branch = false;
        let fork = self.forks.pop().unwrap_or(self.place);
        self.dead_ends.extend(self.draft.nodes[fork.node].next.is_none().then_some(fork.node));
        self.place = fork;
    }

    /// Text may follow a tree, but stones there mean that a bracket has closed it too early.
    fn check_tail(&mut self, tail: &str) {
        if tail.contains("B[") || tail.contains("W[") {
            self.draft.warnings.push(message!(
                "Moves follow the bracket that closes the record, and are left out.",
                "棋谱的右括号之后还有着法，未予导入。"
            ));
        }
    }

    fn finish(mut self, turn: Side) -> Draft {
        self.end_node();
        let Reader { mut draft, rows, forks, dead_ends, unknown, .. } = self;
        for node in dead_ends {
            if draft.nodes[node].next.take().is_some() {
                let ply = draft.nodes[node].ply;
                draft.warnings.push(message!(
                    "A branch that follows the end of its line, after ply {ply}, is left out.",
                    "第 {ply} 步之后着法已结束，接在那里的分支未保留。"
                ));
            }
        }
        if !forks.is_empty() {
            draft.warnings.push(message!(
                "The file ends inside the record, so its last part may be missing.",
                "文件在棋谱中间结束，后面的内容可能已丢失。"
            ));
        }
        if let Some(names) = listed(unknown) {
            draft
                .warnings
                .push(message!("These properties are left out: {names}.", "以下属性未保留：{names}。"));
        }
        let row = |row: &Vec<char>| {
            row.chunk_by(|a, b| (*a, *b) == ('1', '1'))
                .map(|run| if run[0] == '1' { run.len().to_string() } else { run[0].into() })
                .collect::<String>()
        };
        let board = rows.iter().map(row).collect::<Vec<_>>().join("/");
        Draft { fen: Some(format!("{board} {}", ['b', 'w'][turn as usize])), ..draft }
    }
}
