//! Turns games into quiet positions, each with how it turned out.

use std::path::Path;

use anyhow::Context;
use qiju::rules::{Board, Position, Setup};

use super::Tuning;

/// The lead, in centipawns, that makes the odds e to 1. It fixes the scale of the weights.
pub const SPREAD: f32 = 200.0;

/// The last games, one in this many, are kept out of the fit, to show whether it generalises.
const HELD_OUT: usize = 25;

/// The first plies say more about fashion than about the position.
const FIRST_PLY: usize = 8;

/// Beyond this lead a search has seen the end, which no evaluation can be asked to.
const DECIDED: f32 = 3_000.0;

/// A position, and the first side's share of the point.
pub type Example<B> = (B, f32);

pub fn expectation(lead: f32) -> f32 {
    1.0 / (1.0 + (-lead / SPREAD).exp())
}

/// The positions to fit, and those that are held out.
pub fn read<B: Board>(
    tuning: &Tuning,
    board: fn(&Position) -> Option<&B>,
) -> anyhow::Result<[Vec<Example<B>>; 2]> {
    let mut examples = Vec::new();
    for path in &tuning.games {
        collect(tuning, &read_text(path)?, board, &mut examples);
    }
    let held_out = examples.split_off(examples.len() - examples.len() / HELD_OUT);
    eprintln!("{} positions, and {} held out", examples.len(), held_out.len());
    Ok([examples, held_out])
}

pub fn read_text(path: &Path) -> anyhow::Result<String> {
    std::fs::read_to_string(path).with_context(|| path.display().to_string())
}

fn collect<B: Board>(
    tuning: &Tuning,
    pgn: &str,
    board: fn(&Position) -> Option<&B>,
    examples: &mut Vec<Example<B>>,
) {
    let (mut fen, mut result, mut words) = (None, None, Vec::new());
    for line in pgn.lines().chain(["["]) {
        if !line.starts_with('[') {
            words.extend(line.split_whitespace().filter(|word| !word.ends_with('.')));
            continue;
        }
        let start = (!words.is_empty())
            .then(|| Position::new(Setup { variant: tuning.variant, size: None, fen }).ok())
            .flatten();
        if let Some((start, result)) = start.as_ref().and_then(board).zip(result) {
            examples.extend(of_game(tuning, start.clone(), &words, result));
        }
        words.clear();
        match line.split('"').collect::<Vec<_>>()[..] {
            ["[FEN ", value, ..] => fen = Some(value),
            ["[Result ", value, ..] => {
                result = ["0-1", "1/2-1/2", "1-0"]
                    .iter()
                    .position(|&known| known == value)
                    .map(|halves| halves as f32 / 2.0)
            }
            _ => {}
        }
    }
}

/// A position's target blends the scores that followed it, the nearer the more, and at last the result (TD(λ)).
/// That keeps most of what the result says, without the noise of the mistakes in between.
fn of_game<B: Board>(tuning: &Tuning, mut board: B, words: &[&str], result: f32) -> Vec<Example<B>> {
    let mut plies = Vec::new();
    for (index, word) in words.iter().enumerate().filter(|(_, word)| !word.starts_with('{')) {
        let Ok(mv) = board.read_move(word) else { break };
        let lead: Option<f32> =
            words.get(index + 1).and_then(|next| next.strip_prefix('{')?.strip_suffix('}')?.parse().ok());
        let is_open = plies.len() >= FIRST_PLY && lead.is_none_or(|lead| lead.abs() < DECIDED);
        let next = board.after(mv);
        let is_quiet = !board.in_check() && board.captured(mv).is_none();
        plies.push((lead, (is_open && is_quiet).then_some(board)));
        board = next;
    }
    let mut target = result;
    let example = |(lead, board): (Option<f32>, Option<B>)| {
        target += lead.map_or(0.0, |lead| (1.0 - tuning.hindsight) * (expectation(lead) - target));
        Some((board?, target))
    };
    plies.into_iter().rev().filter_map(example).collect()
}
