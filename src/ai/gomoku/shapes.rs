//! Pattern tables: what a stone on an empty point would make of each line through it, and of all four.

use std::sync::LazyLock;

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

const SHAPES: [Shape; 11] = [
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
pub const SIGHT: usize = 5;

/// What one side sees from a point in one direction. It has a bit for each own stone, the nearest lowest, and a top
/// bit where something is in the way or the sight ends.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Ray(u8);

const RAYS: u8 = 2 << SIGHT;

impl Ray {
    /// Over empty points, with so many before the edge.
    pub fn clear(points: usize) -> Ray {
        Ray(1 << points.min(SIGHT))
    }

    /// With a stone on the empty point that is `distance` away, which may be out of sight.
    #[inline(always)]
    pub fn with_stone(self, distance: usize, is_own: bool) -> Ray {
        let bit = 1 << (distance - 1);
        let joined = self.0 | if self.0 >= 2 * bit { bit } else { 0 };
        Ray(if is_own { joined } else { self.0.min(self.0 & (bit - 1) | bit) })
    }

    fn run(self) -> u32 {
        self.0.trailing_ones().min(self.0.ilog2())
    }

    /// Only the points that could be in one five with the onlooker.
    fn near(self) -> Ray {
        Ray(if self.0 >> SIGHT == 0 { self.0 } else { self.0 % (RAYS / 4) + RAYS / 4 })
    }

    /// With one more stone on each near point that is empty.
    fn follow_ups(self) -> impl Iterator<Item = Ray> {
        let stones = (0..self.near().0.ilog2()).map(|distance| 1 << distance);
        stones.filter(move |stone| self.0 & stone == 0).map(move |stone| Ray(self.0 | stone))
    }
}

/// What the two rays of one side on one line through a point make.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Line {
    pub shape: Shape,
    /// Tells lines apart by their near points, whichever way round. All that can never hold a five have zero.
    pub pattern: u16,
}

/// One for each two near rays.
pub const PATTERNS: usize = (RAYS as usize / 2) * (RAYS as usize / 2 - 1) / 2;

pub struct Lines([[Line; RAYS as usize]; RAYS as usize]);

impl Lines {
    pub fn where_overline(is_allowed: bool) -> &'static Lines {
        static TABLES: [LazyLock<Lines>; 2] =
            [LazyLock::new(|| Lines::classify(false)), LazyLock::new(|| Lines::classify(true))];
        &TABLES[usize::from(is_allowed)]
    }

    #[inline]
    pub fn of(&self, ahead: Ray, behind: Ray) -> Line {
        self.0[usize::from(ahead.0 % RAYS)][usize::from(behind.0 % RAYS)]
    }

    /// Another own stone raises a ray's number, so going downwards finds every follow-up already classified.
    fn classify(allows_overline: bool) -> Lines {
        let (mut lines, rays) = (Lines([[Line::default(); _]; _]), || (1..RAYS).rev().map(Ray));
        for (ahead, behind) in rays().flat_map(|ahead| rays().map(move |behind| (ahead, behind))) {
            let follow_ups = || {
                let first = ahead.follow_ups().map(|ahead| lines.of(ahead, behind).shape);
                first.chain(behind.follow_ups().map(|behind| lines.of(ahead, behind).shape))
            };
            let shape = match (behind.run() + 1 + ahead.run(), follow_ups().max()) {
                (6.., _) if !allows_overline => Overline,
                (5.., _) => Five,
                (_, Some(Five)) if follow_ups().filter(|&shape| shape == Five).count() > 1 => OpenFour,
                (_, Some(Five)) => ClosedFour,
                (_, Some(best)) if best >= ClosedTwo => SHAPES[best as usize - 2],
                _ => Dead,
            };
            let (one, other) = (u16::from(ahead.near().0), u16::from(behind.near().0));
            let pattern = one.max(other) * (one.max(other) - 1) / 2 + one.min(other) - 1;
            lines.0[usize::from(ahead.0)][usize::from(behind.0)] =
                Line { shape, pattern: if shape > Overline { pattern } else { 0 } };
        }
        lines
    }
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
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Prospect {
    pub threat: Threat,
    /// Only the referee can tell whether it is a foul.
    pub may_be_foul: bool,
    /// A rough guess at its worth. Zero for a point that is in line with none of the side's stones.
    pub urgency: i16,
}

/// The shapes of a point's four lines, in four bits each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Shapes(u16);

impl Shapes {
    #[inline(always)]
    pub fn set(&mut self, direction: usize, shape: Shape) {
        self.0 = self.0 & !(15 << (4 * direction)) | (shape as u16) << (4 * direction);
    }

    #[inline]
    pub fn along(self, direction: usize) -> Shape {
        SHAPES.get(usize::from(self.0 >> (4 * direction) & 15)).copied().unwrap_or_default()
    }

    #[inline]
    pub fn all(self) -> [Shape; 4] {
        std::array::from_fn(|direction| self.along(direction))
    }
}

pub struct Prospects(Box<[Prospect; 1 << u16::BITS]>);

impl Prospects {
    pub fn where_fouls(apply: bool) -> &'static Prospects {
        static TABLES: [LazyLock<Prospects>; 2] =
            [LazyLock::new(|| Prospects::classify(false)), LazyLock::new(|| Prospects::classify(true))];
        &TABLES[usize::from(apply)]
    }

    #[inline(always)]
    pub fn of(&self, shapes: Shapes) -> Prospect {
        self.0[usize::from(shapes.0)]
    }

    fn classify(has_fouls: bool) -> Prospects {
        let all: Vec<_> = (0..=u16::MAX).map(|bits| classify_point(Shapes(bits).all(), has_fouls)).collect();
        Prospects(all.try_into().expect("there is one for each number"))
    }
}

/// Whether the shapes are, or nearly always are, one of renju's fouls.
fn look_foul(shapes: [Shape; 4]) -> bool {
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
    }
}
