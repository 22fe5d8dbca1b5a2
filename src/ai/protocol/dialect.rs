//! What an engine says in UCI and in UCCI, where the two differ.

use std::fmt::Display;

use super::say;
use crate::ai::{Analysis, Assessment};
use crate::rules::GameHistory;

/// UCCI has no word for a mate; by custom it is a score this high, less the plies that it takes.
const UCCI_MATE: i32 = 10_000;

/// UCI's word for a pass, and for no move at all.
pub const NULL_MOVE: &str = "0000";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Dialect {
    Uci,
    Ucci,
}

impl Dialect {
    pub fn complain(self, complaint: impl Display) {
        let kind = if self == Dialect::Uci { "string" } else { "message" };
        say(format_args!("info {kind} {complaint}"));
    }

    pub fn report(self, Analysis { lines, depth, nodes, time }: &Analysis) {
        for (line, number) in lines.iter().zip(1..) {
            let rank = if lines.len() > 1 { format!(" multipv {number}") } else { String::new() };
            let moves = line.moves.iter().map(|mv| mv.as_str()).collect::<Vec<_>>().join(" ");
            let (score, time) = (self.score(line.score), time.as_millis());
            say(format_args!("info depth {depth}{rank} score {score} nodes {nodes} time {time} pv {moves}"));
        }
    }

    /// The last report of a search, and its move with the reply to ponder on.
    pub fn answer(self, history: &GameHistory, analysis: &Analysis) {
        self.report(analysis);
        match analysis.lines.first().map(|best| &best.moves[..]) {
            Some([best, reply, ..]) => say(format_args!("bestmove {best} ponder {reply}")),
            Some([best]) => say(format_args!("bestmove {best}")),
            _ => {
                if let Some(outcome) = history.standing().filter(|_| history.legal_moves().is_empty()) {
                    let score = outcome.winner.map_or(Assessment::Centipawns(0), |_| Assessment::Mate(0));
                    say(format_args!("info depth 0 score {}", self.score(score)));
                }
                self.answer_no_move();
            }
        }
    }

    pub fn answer_no_move(self) {
        match self {
            Dialect::Uci => say(format_args!("bestmove {NULL_MOVE}")),
            Dialect::Ucci => say("nobestmove"),
        }
    }

    fn score(self, score: Assessment) -> String {
        match (self, score) {
            (Dialect::Uci, Assessment::Centipawns(score)) => format!("cp {score}"),
            (Dialect::Uci, Assessment::Mate(moves)) => format!("mate {moves}"),
            (Dialect::Ucci, Assessment::Centipawns(score)) => {
                score.clamp(-UCCI_MATE / 2, UCCI_MATE / 2).to_string()
            }
            (Dialect::Ucci, Assessment::Mate(moves @ 1..)) => (UCCI_MATE - (2 * moves - 1)).to_string(),
            (Dialect::Ucci, Assessment::Mate(moves)) => (-UCCI_MATE - 2 * moves).to_string(),
        }
    }
}
