//! Random, opaque names for stored things. Each kind has its own type, so that none stands in for another, and each
//! holds only letters and digits, so that it is safe in a header, a log or a notification.

use std::fmt;
use std::str::FromStr;

use rand::distr::{Alphanumeric, SampleString};

const LONGEST: usize = 32;

#[derive(Debug, thiserror::Error)]
#[error("an id is up to {LONGEST} letters and digits")]
pub struct MalformedId;

macro_rules! random_name {
    ($(#[$doc:meta])* $name:ident, $length:literal) => {
        $(#[$doc])*
        #[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(String);

        impl $name {
            pub fn random(chance: &mut impl rand::Rng) -> $name {
                $name(Alphanumeric.sample_string(chance, $length))
            }

            pub fn as_str(&self) -> &str {
                &self.0
            }
        }

        impl FromStr for $name {
            type Err = MalformedId;

            fn from_str(text: &str) -> Result<$name, MalformedId> {
                let is_sound = (1..=LONGEST).contains(&text.len()) && text.bytes().all(|byte| byte.is_ascii_alphanumeric());
                if is_sound { Ok($name(text.to_owned())) } else { Err(MalformedId) }
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str(&self.0)
            }
        }
    };
}

random_name!(GameId, 12);
random_name!(SaveId, 12);
random_name!(CollectionId, 12);
random_name!(PlayerId, 12);
random_name!(SessionId, 12);
random_name!(SeekId, 12);
random_name!(TournamentId, 12);
random_name!(EntrantId, 12);
random_name!(PairingId, 12);
random_name!(
    /// Gives the empty seat of an online game to whoever brings it first, or a place in a tournament.
    InviteCode,
    16
);
random_name!(
    /// Lets anyone watch one game or tournament, or read one collection.
    ShareKey,
    24
);

impl PlayerId {
    const LOCAL: &str = "local";

    /// The server's owner.
    pub fn local() -> PlayerId {
        PlayerId(PlayerId::LOCAL.to_owned())
    }

    pub fn is_local(&self) -> bool {
        self.0 == PlayerId::LOCAL
    }
}
