//! Which positions of a game are drawn: an unusual start, some that are commented on, and the end.

use std::collections::BTreeSet;

use super::moves::prose;
use crate::picture::{Scene, Sheet};
use crate::record::Record;
use crate::rules::{GameHistory, Language, Notation, Setup, message};

/// A game with a comment on every move would otherwise be all diagrams.
const LEAST_PLIES_BETWEEN: usize = 10;
const MOST_FOR_COMMENTS: usize = 8;

pub struct Diagrams<'a> {
    history: &'a GameHistory,
    plies: BTreeSet<usize>,
    language: Language,
    notation: Notation,
    sheet: &'a mut Sheet,
}

impl<'a> Diagrams<'a> {
    pub fn new(
        record: &'a Record,
        language: Language,
        notation: Notation,
        sheet: &'a mut Sheet,
    ) -> Diagrams<'a> {
        Diagrams { history: &record.history, plies: chosen_plies(record), language, notation, sheet }
    }

    /// The position after a ply of the main line, if it is one that is drawn. `last_move` names the ply for the caption.
    pub fn after(&mut self, ply: usize, last_move: &str) -> Option<String> {
        let position = self.history.until(self.plies.take(&ply)?);
        let scene = Scene::new(&position, false).with_notation(self.notation).with_move_numbers(&position);
        let caption = match ply {
            0 => message!("The starting position", "起始局面"),
            _ => message!("After {last_move}", "{last_move} 之后"),
        };
        let (diagram, caption) = (self.sheet.diagram(&scene), caption.text(self.language));
        Some(format!("<figure>{diagram}<figcaption>{caption}</figcaption></figure>\n"))
    }
}

fn chosen_plies(record: &Record) -> BTreeSet<usize> {
    let (history, end) = (&record.history, record.history.ply());
    let gap = LEAST_PLIES_BETWEEN.max(end / (MOST_FOR_COMMENTS + 1) + 1);
    let (mut plies, mut last) = (BTreeSet::new(), 0);
    for (&ply, comment) in &record.notes.comments {
        if ply >= last + gap && ply + gap / 2 <= end && prose(comment).is_some() {
            plies.insert(ply);
            last = ply;
        }
    }
    plies.extend((!has_usual_start(history)).then_some(0));
    plies.extend((end > 0).then_some(end));
    plies
}

fn has_usual_start(history: &GameHistory) -> bool {
    let usual = GameHistory::new(Setup { variant: history.variant(), size: history.size(), fen: None });
    usual.is_ok_and(|usual| usual.rows() == history.until(0).rows())
}
