//! Reviews of games: a search of each position, from which each move is then [graded](grade).

mod grade;

use std::sync::atomic::AtomicBool;
use std::time::Duration;

pub use grade::{Grade, GradedMove, grade_moves, turning_point};

use super::score::FOUL;
use super::{Assessment, Engine, SearchLimits, SearchOptions};
use crate::rules::{GameHistory, MoveText};

/// A node budget, so that load does not change a review.
const EFFORT: SearchLimits = SearchLimits { nodes: 80_000, ..SearchLimits::within(Duration::from_secs(5)) };

/// What the search of one position found.
#[derive(Clone, Copy, Debug)]
pub struct Finding {
    pub score: Assessment,
    /// `None` where the game is over.
    pub best: Option<MoveText>,
    /// What the move that was played here was worth on average, if it turned a piece up. Luck is no mistake.
    pub before_luck: Option<Assessment>,
}

impl Finding {
    fn new(score: Assessment, best: Option<MoveText>) -> Finding {
        Finding { score, best, before_luck: None }
    }

    /// What the move that led from this position to `next` is worth to its player.
    fn score_of_move_to(&self, next: &Finding) -> Assessment {
        match next.score.before_the_move() {
            mate @ Assessment::Mate(_) => mate,
            score => self.before_luck.unwrap_or(score),
        }
    }
}

/// The findings for the positions after each of `plies` moves.
pub fn examine(
    engine: Engine,
    game: &GameHistory,
    plies: impl Iterator<Item = usize>,
    cancelled: &AtomicBool,
) -> Vec<Finding> {
    let mut reviewer = Reviewer { game, engine, cancelled };
    // Backwards, since what followed a move is the best test of it.
    let mut findings: Vec<(usize, Finding)> = Vec::new();
    for ply in plies.collect::<Vec<_>>().into_iter().rev() {
        let next = findings.last().filter(|(later, _)| *later == ply + 1).map(|&(_, next)| next);
        findings.push((ply, reviewer.examine(ply, next)));
    }
    findings.into_iter().rev().map(|(_, finding)| finding).collect()
}

struct Reviewer<'a> {
    game: &'a GameHistory,
    engine: Engine,
    cancelled: &'a AtomicBool,
}

impl Reviewer<'_> {
    fn examine(&mut self, ply: usize, next: Option<Finding>) -> Finding {
        let history = self.game.until(ply);
        let Some(&text) = self.game.texts().get(ply) else { return self.first_look(&history) };
        let played = as_chosen(self.game, text);
        let found =
            if played == text { self.first_look(&history) } else { self.look_before_luck(&history, played) };
        let was_best = found.best == Some(played);
        let next = next.unwrap_or_else(|| self.first_look(&self.game.until(ply + 1)));
        let score = found.score_of_move_to(&next);
        let as_played = Finding { score, best: Some(played), ..found };
        if was_best && grade::is_refuted(found.score, score) {
            // The search fell for the same trap as the player, so it is asked for its second choice.
            let others: Vec<_> = history.legal_moves().into_iter().filter(|&mv| mv != played).collect();
            let other = self.search(&history, Some(&others));
            return other
                .filter(|other| other.score.centipawns() > score.centipawns())
                .map_or(as_played, |other| Finding { before_luck: found.before_luck, ..other });
        }
        let mates_as_soon =
            matches!(score, Assessment::Mate(1..)) && score.centipawns() >= found.score.centipawns();
        if mates_as_soon { as_played } else { found }
    }

    fn first_look(&mut self, history: &GameHistory) -> Finding {
        // A record may play on past a repetition, so only at the end does one count.
        let outcome = if history.ply() == self.game.ply() { history.verdict() } else { None };
        let score = match outcome.as_ref().and_then(|outcome| outcome.winner) {
            Some(winner) if winner == history.turn() => Assessment::Centipawns(FOUL),
            Some(_) => Assessment::Mate(0),
            None => Assessment::Centipawns(0),
        };
        outcome.is_none().then(|| self.search(history, None)).flatten().unwrap_or(Finding::new(score, None))
    }

    /// Weighs a move that turned a piece up against the best one, at one depth.
    fn look_before_luck(&mut self, history: &GameHistory, played: MoveText) -> Finding {
        // What it remembers of the later positions would give the piece away.
        self.engine = Engine::default();
        let found = self.first_look(history);
        let rivals = [played, found.best.unwrap_or(played)];
        let options = SearchOptions { root_moves: Some(&rivals), ..SearchOptions::default() };
        let limits = SearchLimits { lines: rivals.len(), ..EFFORT };
        let lines = self.engine.analyse_with(history, limits, self.cancelled, options).lines;
        let before_luck = lines.iter().find(|line| line.moves[0] == played).map(|line| line.score);
        lines.first().map_or(found, |best| Finding {
            score: best.score,
            best: Some(best.moves[0]),
            before_luck,
        })
    }

    fn search(&mut self, history: &GameHistory, root_moves: Option<&[MoveText]>) -> Option<Finding> {
        let options = SearchOptions { root_moves, ..SearchOptions::default() };
        let analysis = self.engine.analyse_with(history, EFFORT, self.cancelled, options);
        analysis.lines.first().map(|line| Finding::new(line.score, Some(line.moves[0])))
    }
}

/// A move of the log without what its player could not choose: in jieqi, the letter of the piece turned up.
fn as_chosen(game: &GameHistory, mut played: MoveText) -> MoveText {
    if game.variant().has_chance() && played.ends_with(char::is_alphabetic) {
        played.pop();
    }
    played
}
