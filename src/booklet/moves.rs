//! A game's moves as a book sets them: the main line in two columns, broken by its comments, diagrams and variations.
//!
//! A variation is a paragraph, and those within it stand in brackets, so the page is no deeper for a deep tree.

use std::fmt::Write;

use super::diagrams::Diagrams;
use super::html::Escaped;
use crate::record::{Node, Record, Step, Tree, glyph_sign};
use crate::rules::{Color, Notation, Side};

const VARIATION: &str = "<p class=\"variation\">";

pub fn write(record: &Record, notation: Notation, diagrams: &mut Diagrams) -> String {
    let tree = Tree::of(record, notation);
    let mut writer = Writer { html: String::new(), numbers: Numbers::of(record), at: At::BetweenRows };
    writer.annotate(diagrams.after(0, ""), record.notes.comments.get(&0).map(String::as_str));
    tree.walk(|step| match (step, writer.at) {
        (Step::Open, _) => writer.open_variation(),
        (Step::Close, _) => writer.close_variation(),
        (Step::Move(node), At::Variation { depth, follows_move }) => {
            writer.side_move(node, depth, follows_move)
        }
        (Step::Move(node), _) => writer.main_move(node, diagrams),
    });
    writer.end_row();
    writer.html
}

/// A comment without the commands, such as `[%clk 0:05:00]`, that programs leave in it. `None` if that is all.
pub fn prose(comment: &str) -> Option<String> {
    let (mut prose, mut rest) = (String::new(), comment);
    while let Some((before, command)) = rest.split_once("[%")
        && let Some((_, after)) = command.split_once(']')
    {
        prose += before;
        rest = after;
    }
    Some((prose + rest).trim().to_owned()).filter(|prose| !prose.is_empty())
}

struct Numbers {
    /// The plies before the game's first, counted from the first side's move 1.
    earlier_plies: usize,
    /// Gomoku counts stones, as its diagrams do, where the others count pairs of moves.
    counts_plies: bool,
}

impl Numbers {
    fn of(record: &Record) -> Numbers {
        let (history, variant) = (&record.history, record.history.variant());
        // Only chess goes on from the number in its FEN.
        let in_fen = history.start_fen().rsplit(' ').next().and_then(|number| number.parse::<u32>().ok());
        let first = in_fen.filter(|_| variant.color(Side::First) == Color::White).unwrap_or(1);
        let earlier_plies = 2 * first.saturating_sub(1) as usize + history.turn_at(0) as usize;
        Numbers { earlier_plies, counts_plies: variant.gomoku_rule().is_some() }
    }

    fn is_first_side(&self, ply: usize) -> bool {
        (self.earlier_plies + ply) % 2 == 1
    }

    fn number(&self, ply: usize) -> usize {
        if self.counts_plies { ply } else { (self.earlier_plies + ply).div_ceil(2) }
    }

    /// Such as `12.Nf3` or `12…Nf6`.
    fn with_move(&self, node: &Node) -> String {
        let stop = if self.counts_plies || self.is_first_side(node.ply) { '.' } else { '…' };
        format!("{}{stop}{}", self.number(node.ply), judged(node))
    }
}

/// A move with its signs. `!` and `?` cling to it, and those that judge the position stand apart.
fn judged(node: &Node) -> String {
    let signs = node.glyphs.iter().filter_map(|&glyph| glyph_sign(glyph));
    let signs = signs.flat_map(|sign| [if sign.starts_with(['!', '?']) { "" } else { "\u{a0}" }, sign]);
    format!("{}{}", node.notation, String::from_iter(signs))
}

#[derive(Clone, Copy)]
enum At {
    BetweenRows,
    /// In a row that has the first side's move.
    HalfRow,
    Variation {
        depth: usize,
        follows_move: bool,
    },
}

struct Writer {
    html: String,
    numbers: Numbers,
    at: At,
}

impl Writer {
    fn main_move(&mut self, node: &Node, diagrams: &mut Diagrams) {
        let (number, is_first_side) = (self.numbers.number(node.ply), self.numbers.is_first_side(node.ply));
        let label =
            if is_first_side || self.numbers.counts_plies { format!("{number}.") } else { String::new() };
        match self.at {
            At::HalfRow => {}
            _ if is_first_side => self.html += "<p class=\"row\">",
            _ if self.numbers.counts_plies => self.html += "<p class=\"row\"><i></i><b>…</b>",
            _ => _ = write!(self.html, "<p class=\"row\"><i>{number}.</i><b>…</b>"),
        }
        _ = write!(self.html, "<i>{label}</i><b>{}</b>", judged(node));
        self.at = At::HalfRow;
        if !is_first_side {
            self.end_row();
        }
        self.annotate(diagrams.after(node.ply, &self.numbers.with_move(node)), node.comment);
    }

    fn annotate(&mut self, diagram: Option<String>, comment: Option<&str>) {
        let comment =
            comment.and_then(prose).map(|prose| format!("<p class=\"comment\">{}</p>\n", Escaped(&prose)));
        for block in [diagram, comment].into_iter().flatten() {
            self.end_row();
            self.html += &block;
        }
    }

    fn end_row(&mut self) {
        if let At::HalfRow = self.at {
            self.html += "</p>\n";
            self.at = At::BetweenRows;
        }
    }

    fn open_variation(&mut self) {
        self.end_row();
        let (depth, opening) = match self.at {
            At::Variation { depth, .. } => (depth + 1, " ("),
            _ => (1, VARIATION),
        };
        self.html += opening;
        self.at = At::Variation { depth, follows_move: false };
    }

    fn close_variation(&mut self) {
        let (at, closing) = match self.at {
            At::Variation { depth: depth @ 2.., .. } => {
                (At::Variation { depth: depth - 1, follows_move: false }, ")")
            }
            _ => (At::BetweenRows, "</p>\n"),
        };
        self.html += closing;
        self.at = at;
    }

    fn side_move(&mut self, node: &Node, depth: usize, follows_move: bool) {
        let (introduction, comment) = (node.introduction.and_then(prose), node.comment.and_then(prose));
        let needs_number = !follows_move || self.numbers.counts_plies || self.numbers.is_first_side(node.ply);
        let text = if needs_number { self.numbers.with_move(node) } else { judged(node) };
        self.at = At::Variation { depth, follows_move: comment.is_none() };
        let remark = |prose: String| Escaped(&prose).to_string();
        for word in [introduction.map(remark), Some(format!("<b>{text}</b>")), comment.map(remark)]
            .into_iter()
            .flatten()
        {
            let is_at_opening = self.html.ends_with(" (") || self.html.ends_with(VARIATION);
            _ = write!(self.html, "{}{word}", if is_at_opening { "" } else { " " });
        }
    }
}
