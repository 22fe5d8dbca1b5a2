//! Turns games into positions, each with how it turned out.

use anyhow::{Context, anyhow};
use qiju::record::{self, Hints, Record};
use qiju::rules::gomoku::Board;
use qiju::rules::{Board as _, GameHistory, Side, Variant};

use super::Tuning;

/// The lead, in centipawns, that makes the odds e to 1. It fixes the scale of the weights.
pub const SPREAD: f32 = 200.0;

/// The last games, one in this many, are kept out of the fit, to show whether it generalises.
const HELD_OUT: usize = 25;

/// The first plies say more about fashion than about the position.
const FIRST_PLY: usize = 8;

/// Beyond this lead a search has seen the end, which no evaluation can be asked to.
const DECIDED: f32 = 3_000.0;

/// A position, and its mover's share of the point.
pub type Example = (Board, f32);

pub fn expectation(lead: f32) -> f32 {
    1.0 / (1.0 + (-lead / SPREAD).exp())
}

/// The positions to fit, and those that are held out.
pub fn read(tuning: &Tuning) -> anyhow::Result<[Vec<Example>; 2]> {
    let mut examples = Vec::new();
    for path in &tuning.games {
        let name = || path.display().to_string();
        let bytes = std::fs::read(path).with_context(name)?;
        for part in parts(&bytes, record::LARGEST_FILE) {
            collect(tuning, part, &mut examples).with_context(name)?;
        }
    }
    let held_out = examples.split_off(examples.len() - examples.len() / HELD_OUT);
    eprintln!("{} positions, and {} held out", examples.len(), held_out.len());
    Ok([examples, held_out])
}

/// The arena writes more than one file of records may hold, so such a file is cut before a game's first tag.
fn parts(mut bytes: &[u8], largest: usize) -> impl Iterator<Item = &[u8]> {
    std::iter::from_fn(move || {
        let cut =
            bytes.get(..largest).and_then(|head| head.array_windows().rposition(|three| three == b"\n\n["));
        bytes.split_off(..cut.map_or(bytes.len(), |at| at + 2)).filter(|part| !part.is_empty())
    })
}

fn collect(tuning: &Tuning, bytes: &[u8], examples: &mut Vec<Example>) -> anyhow::Result<()> {
    let hints = Hints { variant: Some(Variant::Gomoku), ..Hints::default() };
    let file = record::File::open(bytes.to_vec(), hints).map_err(|failure| anyhow!(failure.message.en))?;
    for index in 0..file.count() {
        match file.read(index) {
            Ok(reading) => examples.extend(of_game(tuning, &reading.record).into_iter().flatten()),
            Err(failure) => eprintln!("a game is left out: {}", failure.message.en),
        }
    }
    Ok(())
}

/// A position's target blends the scores that followed it, the nearer the more, and at last the result (TD(λ)).
/// That keeps most of what the result says, without the noise of the mistakes in between.
/// `None` for a game without a result, or of another variant.
fn of_game(tuning: &Tuning, record: &Record) -> Option<Vec<Example>> {
    let result = record.result?.winner().map_or(0.5, |winner| [1.0, 0.0][winner as usize]);
    let GameHistory::Gomoku(history) = &record.history else { return None };
    let (mut board, mut plies) = (history.start().clone(), Vec::new());
    for (&mv, ply) in history.moves().iter().zip(1..) {
        let comment = record.notes.comments.get(&ply);
        let lead = comment.and_then(|comment| comment.trim().parse::<i32>().ok()).map(|lead| lead as f32);
        let is_open = plies.len() >= FIRST_PLY && lead.is_none_or(|lead| lead.abs() < DECIDED);
        let next = board.after(mv);
        plies.push((lead, is_open.then_some(board)));
        board = next;
    }
    let mut target = result;
    let example = |(lead, board): (Option<f32>, Option<Board>)| {
        target += lead.map_or(0.0, |lead| (1.0 - tuning.hindsight) * (expectation(lead) - target));
        let board = board?;
        let share = if board.turn() == Side::First { target } else { 1.0 - target };
        Some((board, share))
    };
    Some(plies.into_iter().rev().filter_map(example).collect())
}

#[cfg(test)]
mod tests {
    use clap::Parser;

    use super::*;

    const OPENING: &str = "h8 a1 h10 a3 h12 a5 j8 a7";

    #[test]
    fn a_target_blends_the_scores_after_a_position_with_the_result() {
        let pgn = format!(
            "[Result \"0-1\"]\n\n{OPENING} l8 {{0}} a9 {{a quiet move}} 0-1\n\n[Result \"*\"]\n\n{OPENING} l8 *\n"
        );
        let (tuning, mut examples) = (Tuning::parse_from(["tune", "-", "--hindsight", "0.5"]), Vec::new());
        collect(&tuning, pgn.as_bytes(), &mut examples).unwrap();
        assert_eq!(examples.iter().map(|(_, target)| *target).collect::<Vec<_>>(), [1.0, 0.25]);
    }

    #[test]
    fn a_large_file_is_cut_between_games() {
        let game = "[FEN \"x\"]\n[Result \"1-0\"]\n\ne2e4 1-0\n\n";
        let file = game.repeat(5);
        let lengths: Vec<_> = parts(file.as_bytes(), game.len() * 5 / 2).map(<[u8]>::len).collect();
        assert_eq!(lengths, [2, 2, 1].map(|games| games * game.len()));
    }
}
