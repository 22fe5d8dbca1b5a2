//! Writes the moves of PGN and of labelled text, with their numbers, glyphs, comments and variations.

use std::time::Duration;

use super::wrapping::{self, LINE_WIDTH};
use crate::record::tree::{Node, Step, Tree};
use crate::record::{Evaluation, Record, glyphs};
use crate::rules::Notation;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Layout {
    /// PGN's export format, in which comments are wrapped too.
    Chess,
    /// Xiangqi programs expect a line for each round of moves, and ICCS in the form `H2-E2`.
    Xiangqi,
    /// The same for people, who know `!` and not `$1`.
    Labelled,
    Gomoku,
}

/// `ending` is the last token, if any.
pub fn write(record: &Record, notation: Notation, layout: Layout, ending: Option<&str>) -> String {
    let (tree, has_rounds) =
        (Tree::of(record, notation), matches!(layout, Layout::Xiangqi | Layout::Labelled));
    let start = record.history.start_fen();
    let first_number =
        start.rsplit(' ').next().and_then(|number| number.parse().ok()).filter(|_| !has_rounds);
    let offset = 2 * first_number.unwrap_or(1_usize) - 1 + record.history.turn_at(0) as usize;
    let mut lines = Lines { text: String::new(), width: 0, wraps_comments: layout == Layout::Chess };
    lines.comment(tree.0[0].comment);
    let (mut needs_number, mut depth) = (true, 0);
    tree.walk(|step| match step {
        Step::Open | Step::Close => {
            let opens = matches!(step, Step::Open);
            lines.word(" ", if opens { "(" } else { ")" });
            (needs_number, depth) = (true, if opens { depth + 1 } else { depth - 1 });
        }
        Step::Move(node) => {
            let (round, is_first_side) = ((node.ply + offset) / 2, (node.ply + offset).is_multiple_of(2));
            if is_first_side && has_rounds && depth == 0 {
                lines.end();
            }
            lines.comment(node.introduction);
            let number = match (is_first_side, needs_number && (!has_rounds || depth > 0 || node.ply == 1)) {
                (true, _) => format!("{round}. "),
                (false, true) => format!("{round}... "),
                (false, false) => String::new(),
            };
            let text = match node
                .notation
                .split_at_checked(2)
                .filter(|_| has_rounds && notation == Notation::Iccs)
            {
                Some((from, to)) if to.len() == 2 => format!("{from}-{to}").to_uppercase(),
                _ => node.notation.to_string(),
            };
            let (sign, numbered) = match node.glyphs {
                [first, others @ ..] if layout == Layout::Labelled && glyphs::is_move_mark(*first) => {
                    (glyphs::sign(*first).unwrap_or_default(), others)
                }
                all => ("", all),
            };
            lines.word(" ", &format!("{number}{text}{sign}"));
            numbered.iter().for_each(|glyph| lines.word(" ", &format!("${glyph}")));
            let comment =
                if depth == 0 { with_commands(record, node) } else { node.comment.map(String::from) };
            needs_number = comment.is_some();
            lines.comment(comment.as_deref());
        }
    });
    ending.into_iter().for_each(|token| lines.word(" ", token));
    lines.text
}

/// The comment on a move of the main line, after the `[%eval]` and `[%clk]` that it does not yet have.
fn with_commands(record: &Record, node: &Node) -> Option<String> {
    let evaluation = record.evaluations.get(&node.ply).map(|evaluation| match *evaluation {
        Evaluation::Centipawns(score) => ("[%eval", format!("{:.2}", f64::from(score) / 100.0)),
        Evaluation::MateIn(moves) => ("[%eval", format!("#{moves}")),
    });
    let clock = record.clocks.get(&node.ply).map(|&left| ("[%clk", clock_text(left)));
    let commands = evaluation.into_iter().chain(clock);
    let commands =
        commands.filter(|(opening, _)| node.comment.is_none_or(|comment| !comment.contains(opening)));
    let parts: Vec<_> = commands
        .map(|(opening, value)| format!("{opening} {value}]"))
        .chain(node.comment.map(String::from))
        .collect();
    (!parts.is_empty()).then(|| parts.join(" "))
}

fn clock_text(left: Duration) -> String {
    let (seconds, fraction) = (left.as_secs(), format!(".{:03}", left.subsec_millis()));
    let fraction = fraction.trim_end_matches('0').trim_end_matches('.');
    format!("{}:{:02}:{:02}{fraction}", seconds / 3_600, seconds / 60 % 60, seconds % 60)
}

struct Lines {
    text: String,
    /// Of the last line, in characters.
    width: usize,
    wraps_comments: bool,
}

impl Lines {
    /// `joint` stands before the word, unless a line end does.
    fn word(&mut self, joint: &str, word: &str) {
        let width = |line: Option<&str>| line.map_or(0, |line| line.chars().count());
        if self.width + joint.len() + width(word.split('\n').next()) > LINE_WIDTH {
            self.end();
        } else if self.width > 0 {
            self.text.push_str(joint);
            self.width += joint.len();
        }
        self.text.push_str(word);
        self.width = if word.contains('\n') { 0 } else { self.width } + width(word.rsplit('\n').next());
    }

    fn end(&mut self) {
        if std::mem::take(&mut self.width) > 0 {
            self.text.push('\n');
        }
    }

    fn comment(&mut self, comment: Option<&str>) {
        let Some(comment) = comment else { return };
        if !self.wraps_comments {
            return self.word(" ", &format!("{{{comment}}}"));
        }
        for piece in wrapping::pieces(comment) {
            let braced = format!("{{{piece}}}");
            let (mut joint, mut rest) = (" ", braced.as_str());
            while !rest.is_empty() {
                let (word, next_joint, after) = wrapping::first_word(rest);
                self.word(joint, word);
                (joint, rest) = (next_joint, after);
            }
        }
    }
}
