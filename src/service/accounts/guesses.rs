//! Slows down the guessing of passwords and recovery codes. Only wrong ones count, and only against the address that
//! they came from, so a stranger cannot lock an owner out.

use std::collections::HashMap;
use std::net::IpAddr;

use super::digest;
use crate::game::{Millis, Time};
use crate::service::{Error, Result};
use crate::store::username_key;

/// For one name from one address.
pub const GUESSES_AT_ONCE: u64 = 10;

/// One try at one username.
#[derive(Clone)]
pub struct Guess {
    pub address: IpAddr,
    name: String,
}

impl Guess {
    pub fn new(address: IpAddr, username: &str) -> Guess {
        Guess { address, name: digest(&[username_key(username).as_bytes()]) }
    }

    fn counts(&self) -> [Count; 3] {
        let Guess { address, name } = self.clone();
        [Count::NameFromAddress(name.clone(), address), Count::Address(address), Count::Name(name)]
    }
}

#[derive(PartialEq, Eq, Hash)]
enum Count {
    NameFromAddress(String, IpAddr),
    Address(IpAddr),
    Name(String),
}

impl Count {
    /// How many wrong guesses are free, and how soon each is forgiven.
    fn allowance(&self) -> (u64, Millis) {
        match self {
            Count::NameFromAddress(..) => (GUESSES_AT_ONCE, Millis::seconds(30)),
            // A school shares one.
            Count::Address(_) => (200, Millis::seconds(2)),
            Count::Name(_) => (50, Millis::seconds(30)),
        }
    }
}

#[derive(Default)]
pub struct Guesses {
    /// When all the wrong guesses of each count will have been forgiven.
    forgiven_at: HashMap<Count, Time>,
}

impl Guesses {
    pub fn allow(&self, guess: &Guess, now: Time) -> Result<()> {
        let debt = |count: &Count| self.forgiven_at.get(count).map_or(Millis::ZERO, |at| at.since(now));
        let wait = |count: &Count| {
            let (free, each) = count.allowance();
            debt(count) - Millis((free - 1) * each.0)
        };
        let [own, address, name] = guess.counts();
        // While many addresses guess at a name, each gets one try at a time. So the owner, at another, is still heard.
        match wait(&own).max(wait(&address)).max(wait(&name).min(debt(&own))) {
            Millis::ZERO => Ok(()),
            wait => Err(Error::Guessing(wait)),
        }
    }

    pub fn note_wrong(&mut self, guess: &Guess, now: Time) {
        // Before the table would grow, so that it holds little more than what still counts.
        if self.forgiven_at.len() + 3 > self.forgiven_at.capacity() {
            self.forgiven_at.retain(|_, at| *at > now);
            self.forgiven_at.reserve(self.forgiven_at.len());
        }
        for count in guess.counts() {
            let (free, each) = count.allowance();
            let at = self.forgiven_at.entry(count).or_insert(now);
            *at = (now.max(*at) + each).min(now + Millis((free + 1) * each.0));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn many_addresses_together_get_one_try_each_and_the_owner_is_still_heard() {
        let (mut guesses, from) =
            (Guesses::default(), |last: u8| Guess::new([10, 0, 0, last].into(), "名字"));
        for last in 0..60 {
            guesses.allow(&from(last), Time(0)).unwrap();
            guesses.note_wrong(&from(last), Time(0));
        }
        assert!(matches!(guesses.allow(&from(0), Time(0)), Err(Error::Guessing(Millis(30_000)))));
        assert!(guesses.allow(&from(200), Time(0)).is_ok() && guesses.allow(&from(0), Time(30_000)).is_ok());
    }
}
