//! The few colours that stand for all of an animation's.

use std::collections::HashMap;

use resvg::tiny_skia::{Pixmap, PremultipliedColorU8};

/// The index that no colour has.
pub const TRANSPARENT: u8 = u8::MAX;

const LEAST_DISTANCE: u32 = 60;

pub type Colour = [u8; 3];

pub fn colour(pixel: PremultipliedColorU8) -> Colour {
    [pixel.red(), pixel.green(), pixel.blue()]
}

fn distance(a: Colour, b: Colour) -> u32 {
    a.into_iter().zip(b).map(|(a, b)| u32::from(a.abs_diff(b)).pow(2)).sum()
}

pub struct Palette {
    colours: Vec<Colour>,
    /// The answers of [`Palette::nearest`] so far.
    known: HashMap<Colour, u8>,
}

impl Palette {
    /// The commonest colours that differ enough from each other.
    pub fn new(samples: &[Pixmap]) -> Palette {
        let mut counts = HashMap::<Colour, usize>::new();
        for run in samples.iter().flat_map(|sample| sample.pixels().chunk_by(PartialEq::eq)) {
            *counts.entry(colour(run[0])).or_default() += run.len();
        }
        let mut ranked: Vec<_> = counts.into_iter().collect();
        ranked.sort_unstable_by_key(|&(colour, count)| (usize::MAX - count, colour));
        let mut colours = Vec::new();
        for (colour, _) in ranked {
            if colours.len() < usize::from(TRANSPARENT)
                && colours.iter().all(|&chosen| distance(chosen, colour) >= LEAST_DISTANCE)
            {
                colours.push(colour);
            }
        }
        Palette { colours, known: HashMap::new() }
    }

    /// Red, green and blue for each of the 256 indices.
    pub fn table(&self) -> Vec<u8> {
        let mut table = self.colours.concat();
        table.resize(3 * 256, 0);
        table
    }

    pub fn nearest(&mut self, colour: Colour) -> u8 {
        let colours = &self.colours;
        *self.known.entry(colour).or_insert_with(|| {
            (0..colours.len()).min_by_key(|&index| distance(colours[index], colour)).unwrap_or(0) as u8
        })
    }
}
