//! Turns games into quiet positions, each with what the evaluation counts in it and how it turned out.

use qiju::ai::weights::{FULL_PHASE, FULL_SCALE, Tally, Weighed};
use qiju::rules::{BySide, Position, Setup, Side};

use super::Tuning;
use super::fit::expectation;

/// The first plies say more about fashion than about the position.
const FIRST_PLY: usize = 8;

/// Beyond this lead a search has seen the end, which no evaluation can be asked to.
const DECIDED: f32 = 3_000.0;

pub struct Sample {
    /// By weight: how much more often the first side has it than the second.
    pub counts: Box<[(u16, i16)]>,
    /// From 0 in the endgame to 1.
    pub phase: f32,
    /// By the side that leads.
    pub scale: BySide<f32>,
    /// The first side's share of the point.
    pub target: f32,
}

#[derive(Default)]
struct Counts(Vec<(u16, i16)>);

impl Tally for Counts {
    fn count(&mut self, side: Side, weight: usize, times: i32) {
        self.0.push((weight as u16, if side == Side::First { times } else { -times } as i16));
    }
}

impl Sample {
    fn new(board: &impl Weighed, target: f32) -> Sample {
        let mut counts = Counts::default();
        board.observe(&mut counts);
        counts.0.sort_unstable();
        let merged = counts
            .0
            .chunk_by(|a, b| a.0 == b.0)
            .map(|same| (same[0].0, same.iter().map(|(_, times)| times).sum()));
        Sample {
            counts: merged.filter(|&(_, times)| times != 0).collect(),
            phase: board.phase() as f32 / FULL_PHASE as f32,
            scale: BySide::from_fn(|side| board.scale(side) as f32 / FULL_SCALE as f32),
            target,
        }
    }
}

pub fn collect<B: Weighed>(
    tuning: &Tuning,
    pgn: &str,
    board: fn(&Position) -> Option<&B>,
    samples: &mut Vec<Sample>,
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
        if let Some((position, result)) = start.zip(result) {
            samples.extend(of_game(tuning, (position, &words, result), board));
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
fn of_game<B: Weighed>(
    tuning: &Tuning,
    (mut position, words, result): (Position, &[&str], f32),
    board: fn(&Position) -> Option<&B>,
) -> Vec<Sample> {
    let mut plies = Vec::new();
    for (index, word) in words.iter().enumerate().filter(|(_, word)| !word.starts_with('{')) {
        let Some(before) = board(&position).cloned() else { break };
        let Ok(mv) = before.read_move(word) else { break };
        let lead: Option<f32> =
            words.get(index + 1).and_then(|next| next.strip_prefix('{')?.strip_suffix('}')?.parse().ok());
        let is_open = position.ply() >= FIRST_PLY && lead.is_none_or(|lead| lead.abs() < DECIDED);
        let is_quiet = !before.in_check() && before.captured(mv).is_none() && !before.after(mv).in_check();
        plies.push((lead, (is_open && is_quiet).then_some(before)));
        _ = position.play(word);
    }
    let mut target = result;
    let sample = |(lead, board): (Option<f32>, Option<B>)| {
        target += lead.map_or(0.0, |lead| (1.0 - tuning.hindsight) * (expectation(lead) - target));
        Some(Sample::new(&board?, target))
    };
    plies.into_iter().rev().filter_map(sample).collect()
}
