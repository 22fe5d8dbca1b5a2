//! Who is owed which side. Only games that were played count.

use std::cmp::Ordering;

use crate::rules::Side;
use crate::tournament::MOST_ROUNDS;

const _: () = assert!(MOST_ROUNDS <= u128::BITS as usize, "each game needs a bit");

/// The sides that an entrant has had.
#[derive(Clone, Copy, Debug, Default)]
pub struct Colours {
    /// A bit for each game, set if the entrant moved first. The latest is the lowest.
    firsts: u128,
    games: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Strength {
    /// The sides are level, and it is the other's turn.
    Mild,
    /// One side is a game behind.
    Strong,
    /// The other side would be three ahead, or come for the third time running.
    Absolute,
}

#[derive(Clone, Copy, Debug)]
pub struct Claim {
    pub side: Side,
    pub strength: Strength,
}

impl Colours {
    #[must_use]
    pub fn after(self, side: Side) -> Colours {
        Colours { firsts: self.firsts << 1 | u128::from(side == Side::First), games: self.games + 1 }
    }

    /// `None` before the first game.
    pub fn claim(self) -> Option<Claim> {
        let (last, firsts) = (self.side(0)?, self.firsts.count_ones());
        let seconds = self.games - firsts;
        let behind = if firsts > seconds { Side::Second } else { Side::First };
        let (side, strength) = match firsts.abs_diff(seconds) {
            2.. => (behind, Strength::Absolute),
            _ if self.side(1) == Some(last) => (!last, Strength::Absolute),
            1 => (behind, Strength::Strong),
            0 => (!last, Strength::Mild),
        };
        Some(Claim { side, strength })
    }

    /// The only side that the entrant may have next, if there is only one.
    pub fn bound_to(self) -> Option<Side> {
        self.claim().filter(|claim| claim.strength == Strength::Absolute).map(|claim| claim.side)
    }

    /// The side that is due against a lower-placed opponent. `None` if neither has played.
    pub fn due_against(self, lower: Colours) -> Option<Side> {
        let (own, theirs) = match (self.claim(), lower.claim()) {
            (Some(own), Some(theirs)) if own.side == theirs.side => (own, theirs),
            (Some(own), _) => return Some(own.side),
            (None, theirs) => return theirs.map(|claim| !claim.side),
        };
        Some(match own.strength.cmp(&theirs.strength) {
            Ordering::Greater => own.side,
            Ordering::Less => !own.side,
            // They swap the sides of the last time that theirs differed.
            Ordering::Equal => {
                let mut both = (0..).map_while(|ago| self.side(ago).zip(lower.side(ago)));
                both.find(|(own, theirs)| own != theirs).map_or(own.side, |(_, theirs)| theirs)
            }
        })
    }

    fn side(self, games_ago: u32) -> Option<Side> {
        (games_ago < self.games)
            .then(|| if self.firsts >> games_ago & 1 == 1 { Side::First } else { Side::Second })
    }
}
