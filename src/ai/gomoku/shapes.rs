//! Pattern tables: what a stone on an empty point would make of each line through it, and of all four.

use std::sync::LazyLock;

use super::evaluation;

/// What a stone makes on one line. An open shape becomes the next open one with another stone, and a closed
/// shape only the next closed one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Shape {
    #[default]
    Dead,
    /// Six or more, where that does not win.
    Overline,
    ClosedOne,
    OpenOne,
    ClosedTwo,
    OpenTwo,
    ClosedThree,
    OpenThree,
    ClosedFour,
    OpenFour,
    Five,
}

use Shape::*;

pub const SHAPES: [Shape; 11] = [
    Dead,
    Overline,
    ClosedOne,
    OpenOne,
    ClosedTwo,
    OpenTwo,
    ClosedThree,
    OpenThree,
    ClosedFour,
    OpenFour,
    Five,
];

/// A line is seen this far to each side: four points for a five, and one more to tell it from a six.
pub const SIGHT: isize = 5;

/// A line's code has a ternary digit for each point in sight: empty, own or blocked.
pub const OWN: u16 = 1;
pub const BLOCKED: u16 = 2;
const CODES: usize = 3_usize.pow(2 * SIGHT as u32);

/// The place value of the point at an offset other than zero.
pub const fn place(offset: isize) -> u16 {
    3_u16.pow((offset + SIGHT - (offset > 0) as isize) as u32)
}

pub fn offsets(reach: isize) -> impl Iterator<Item = isize> {
    (-reach..=reach).filter(|&offset| offset != 0)
}

/// By a line's code.
pub fn line_shapes(allows_overline: bool) -> &'static [Shape] {
    static TABLES: [LazyLock<Vec<Shape>>; 2] =
        [LazyLock::new(|| classify_lines(false)), LazyLock::new(|| classify_lines(true))];
    &TABLES[usize::from(allows_overline)]
}

/// Another own stone raises the code, so going downwards finds every follow-up already classified.
fn classify_lines(allows_overline: bool) -> Vec<Shape> {
    let mut shapes = vec![Dead; CODES];
    let places: Vec<u16> = offsets(SIGHT).map(place).collect();
    for code in (0..CODES).rev() {
        let digits: [u16; 2 * SIGHT as usize] = std::array::from_fn(|index| code as u16 / places[index] % 3);
        let (before, after) = digits.split_at(SIGHT as usize);
        let run = 1
            + before.iter().rev().take_while(|&&digit| digit == OWN).count()
            + after.iter().take_while(|&&digit| digit == OWN).count();
        let follow_ups = || {
            (1..digits.len() - 1)
                .filter(|&index| digits[index] == 0)
                .map(|index| shapes[code + usize::from(places[index])])
        };
        shapes[code] = match (run, follow_ups().max()) {
            (6.., _) if !allows_overline => Overline,
            (5.., _) => Five,
            (_, Some(Five)) if follow_ups().filter(|&shape| shape == Five).count() > 1 => OpenFour,
            (_, Some(Five)) => ClosedFour,
            (_, Some(best)) if best >= ClosedTwo => SHAPES[best as usize - 2],
            _ => Dead,
        };
    }
    shapes
}

/// How hard a stone forces the opponent.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Threat {
    #[default]
    None,
    Three,
    Four,
    /// An open four, or two fours: only a five at once can answer it.
    Winning,
    Five,
}

pub const THREATS: usize = Threat::Five as usize + 1;

/// What an empty point is to one side.
#[derive(Clone, Copy, Debug, Default)]
pub struct Prospect {
    pub threat: Threat,
    /// Only the referee can tell whether it is a foul.
    pub may_be_foul: bool,
    /// For ordering moves. Zero for a point that is in line with none of the side's stones.
    pub urgency: i16,
    /// For the evaluation: if the side is to move, and if not.
    pub worth: [i16; 2],
}

pub fn prospect_index([a, b, c, d]: [Shape; 4]) -> usize {
    ((a as usize * SHAPES.len() + b as usize) * SHAPES.len() + c as usize) * SHAPES.len() + d as usize
}

/// By [`prospect_index`].
pub fn prospects(has_fouls: bool) -> &'static [Prospect] {
    static TABLES: [LazyLock<Vec<Prospect>>; 2] =
        [LazyLock::new(|| classify_points(false)), LazyLock::new(|| classify_points(true))];
    &TABLES[usize::from(has_fouls)]
}

fn classify_points(has_fouls: bool) -> Vec<Prospect> {
    let shapes =
        |index: usize| [3, 2, 1, 0].map(|power| SHAPES[index / SHAPES.len().pow(power) % SHAPES.len()]);
    (0..SHAPES.len().pow(4)).map(|index| classify_point(shapes(index), has_fouls)).collect()
}

/// Whether the shapes are, or nearly always are, one of renju's fouls.
pub fn look_foul(shapes: [Shape; 4]) -> bool {
    let count = |wanted: &[Shape]| shapes.iter().filter(|shape| wanted.contains(shape)).count();
    !shapes.contains(&Five)
        && (shapes.contains(&Overline) || count(&[ClosedFour, OpenFour]) > 1 || count(&[OpenThree]) > 1)
}

fn classify_point(mut shapes: [Shape; 4], has_fouls: bool) -> Prospect {
    const URGENCY: [i16; SHAPES.len()] = [0, 0, 0, 0, 3, 12, 14, 42, 36, 1_000, 4_000];
    const DOUBLE_THREAT_URGENCY: i16 = 250;

    shapes.sort_unstable_by(|a, b| b.cmp(a));
    let threat = match shapes {
        [Five, ..] => Threat::Five,
        [OpenFour, ..] | [ClosedFour, ClosedFour, ..] => Threat::Winning,
        [ClosedFour, ..] => Threat::Four,
        [OpenThree, ..] => Threat::Three,
        _ => Threat::None,
    };
    let is_suspect = has_fouls && look_foul(shapes);
    let bonus = if shapes[1] >= OpenThree { DOUBLE_THREAT_URGENCY } else { 0 };
    Prospect {
        threat,
        // Two fours on one line look like an open four.
        may_be_foul: is_suspect || has_fouls && threat == Threat::Winning,
        urgency: if is_suspect {
            1
        } else {
            shapes.iter().map(|&shape| URGENCY[shape as usize]).sum::<i16>() + bonus
        },
        worth: if is_suspect { [0; 2] } else { evaluation::worth(shapes) },
    }
}
