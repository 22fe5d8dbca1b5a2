//! Points, held exactly, and what each result is worth.

use std::fmt;
use std::iter::Sum;
use std::ops::Add;

use super::{Fate, Refusal};
use crate::rules::{Color, Side, Variant, message};

/// A score or the value of a tie-break. Results are worth whole tenths, so hundredths hold their halves too.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Points(u32);

impl Points {
    pub const ZERO: Points = Points(0);

    pub(super) const fn whole(count: u32) -> Points {
        Points(count * 100)
    }

    pub fn to_f64(self) -> f64 {
        f64::from(self.0) / 100.0
    }

    pub(super) fn tenths(self) -> u32 {
        self.0 / 10
    }

    pub(super) fn half(self) -> Points {
        Points(self.0 / 2)
    }
}

impl Add for Points {
    type Output = Points;

    fn add(self, other: Points) -> Points {
        Points(self.0 + other.0)
    }
}

impl Sum for Points {
    fn sum<I: Iterator<Item = Points>>(points: I) -> Points {
        points.fold(Points::ZERO, Add::add)
    }
}

/// With no more decimals than it needs.
impl fmt::Display for Points {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.to_f64().fmt(f)
    }
}

/// The points for a win, a draw and a loss, which never rise in that order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scoring {
    win: Points,
    draw: Points,
    loss: Points,
}

impl Scoring {
    pub const MOST_FOR_A_WIN: u32 = 10;

    pub(super) const CHESS: Scoring = Scoring { win: Points(100), draw: Points(50), loss: Points::ZERO };
    const XIANGQI: Scoring = Scoring { win: Points(200), draw: Points(100), loss: Points::ZERO };

    pub fn usual_for(variant: Variant) -> Scoring {
        if variant.color(Side::First) == Color::Red { Scoring::XIANGQI } else { Scoring::CHESS }
    }

    /// For a win, a draw and a loss.
    pub fn new(points: [f64; 3]) -> Result<Scoring, Refusal> {
        let most = Scoring::MOST_FOR_A_WIN;
        let exact = |value: f64| {
            let tenths = (value * 10.0).round();
            let fits = (0.0..=f64::from(most)).contains(&value) && (value * 10.0 - tenths).abs() < 1e-6;
            fits.then(|| Points(tenths as u32 * 10))
        };
        let message = match points.map(exact) {
            [Some(win), Some(draw), Some(loss)] if win >= draw && draw >= loss && win > loss => {
                return Ok(Scoring { win, draw, loss });
            }
            [Some(_), Some(_), Some(_)] => message!(
                "`points` are for a win, a draw and a loss: a win must be worth more than a loss, and a draw lie between.",
                "`points` 依次是胜、和、负的得分：胜应高于负，和应介于两者之间。"
            ),
            _ => message!(
                "Each of `points` must be from 0 to {most}, with one decimal at most.",
                "`points` 的每一项应在 0 到 {most} 之间，最多一位小数。"
            ),
        };
        Err(Refusal::Invalid { field: "points", message })
    }

    /// What [`Scoring::new`] takes.
    pub fn to_f64s(self) -> [f64; 3] {
        [self.win, self.draw, self.loss].map(Points::to_f64)
    }

    /// The points for a loss are for playing, so whoever stays away goes without them.
    pub fn of(self, fate: Fate) -> Points {
        match fate {
            Fate::Win | Fate::ForfeitWin | Fate::Bye => self.win,
            Fate::Draw => self.draw,
            Fate::Loss => self.loss,
            Fate::ForfeitLoss | Fate::Absent | Fate::NotEntered | Fate::Pending => Points::ZERO,
        }
    }
}
