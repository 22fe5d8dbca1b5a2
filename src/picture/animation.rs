//! A game as an animated GIF. All frames share one palette, so nothing flickers, and each holds only what changed.

use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, Ordering};

use gif::{DisposalMethod, Encoder, Frame, Repeat};
use resvg::tiny_skia::Pixmap;

use super::Scene;
use super::raster::render;
use crate::rules::Position;

/// A longer game is shown in even steps of several plies.
pub const MOST_FRAMES: usize = 300;

const SCALE: f32 = 0.8;

/// In hundredths of a second.
const MOVE_DELAY: u16 = 90;
const FINAL_DELAY: u16 = 400;

/// Stands for a pixel that is as in the frame before.
const UNCHANGED: u8 = u8::MAX;

/// The colours of the marks for the last move and for check, which few frames have, but which must stay true.
const MARKS: [Colour; 8] = [
    [23, 105, 194],
    [240, 30, 16],
    [240, 90, 60],
    [238, 140, 95],
    [229, 50, 45],
    [211, 217, 119],
    [173, 173, 69],
    [130, 153, 166],
];

type Colour = [u8; 3];

fn colours(pixels: &Pixmap) -> impl Iterator<Item = Colour> {
    pixels.pixels().iter().map(|pixel| [pixel.red(), pixel.green(), pixel.blue()])
}

fn distance(a: Colour, b: Colour) -> u32 {
    a.into_iter().zip(b).map(|(a, b)| u32::from(a.abs_diff(b)).pow(2)).sum()
}

/// The commonest colours that differ enough from each other.
fn palette(samples: &[Pixmap]) -> Vec<Colour> {
    const LEAST_DISTANCE: u32 = 60;
    let mut counts = HashMap::<Colour, u32>::new();
    samples.iter().flat_map(colours).for_each(|colour| *counts.entry(colour).or_default() += 1);
    let mut ranked: Vec<_> = counts.into_iter().collect();
    ranked.sort_unstable_by_key(|&(colour, count)| (u32::MAX - count, colour));
    let mut palette = MARKS.to_vec();
    for (colour, _) in ranked {
        if palette.len() < usize::from(UNCHANGED)
            && palette.iter().all(|&chosen| distance(chosen, colour) >= LEAST_DISTANCE)
        {
            palette.push(colour);
        }
    }
    palette
}

/// `None` if it was cancelled.
pub fn gif(game: &Position, is_flipped: bool, cancelled: &AtomicBool) -> Option<Vec<u8>> {
    let draw = |ply| render(&Scene::new(&game.until(ply), is_flipped), SCALE);
    let ends = [draw(0)?, draw(game.ply())?];
    let (width, height, palette) = (ends[0].width() as usize, ends[0].height(), palette(&ends));
    let mut table = palette.concat();
    table.resize(3 * 256, 0);
    let mut encoder = Encoder::new(Vec::new(), width as u16, height as u16, &table).ok()?;
    encoder.set_repeat(Repeat::Infinite).ok()?;

    let (mut nearest, mut shown) = (HashMap::new(), vec![None; width * height as usize]);
    for ply in (0..game.ply()).step_by(game.ply().div_ceil(MOST_FRAMES - 1).max(1)).chain([game.ply()]) {
        let pixels = draw(ply).filter(|_| !cancelled.load(Ordering::Relaxed))?;
        let index = |(colour, shown): (Colour, &mut Option<Colour>)| {
            if shown.replace(colour) == Some(colour) {
                return UNCHANGED;
            }
            *nearest.entry(colour).or_insert_with(|| {
                (0..palette.len()).min_by_key(|&index| distance(palette[index], colour)).unwrap_or(0) as u8
            })
        };
        let indices: Vec<u8> = colours(&pixels).zip(&mut shown).map(index).collect();
        let has_changed = |&index: &u8| index != UNCHANGED;
        let (top, bottom) = (
            indices.iter().position(has_changed).unwrap_or(0) / width,
            indices.iter().rposition(has_changed).unwrap_or(0) / width,
        );
        let frame = Frame {
            delay: if ply == game.ply() { FINAL_DELAY } else { MOVE_DELAY },
            dispose: DisposalMethod::Keep,
            transparent: Some(UNCHANGED),
            top: top as u16,
            width: width as u16,
            height: (bottom - top + 1) as u16,
            buffer: indices[top * width..(bottom + 1) * width].into(),
            ..Frame::default()
        };
        encoder.write_frame(&frame).ok()?;
    }
    encoder.into_inner().ok()
}
