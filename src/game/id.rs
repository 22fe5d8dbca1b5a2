//! Random, opaque names for stored things. Each kind has its own type, so that none stands in for another.

use std::fmt;

use rand::distr::{Alphanumeric, SampleString};
use serde::{Deserialize, Serialize};

macro_rules! random_name {
    ($(#[$doc:meta])* $name:ident, $length:literal) => {
        $(#[$doc])*
        #[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
        pub struct $name(String);

        impl $name {
            pub fn random(chance: &mut impl rand::Rng) -> $name {
                $name(Alphanumeric.sample_string(chance, $length))
            }

            pub fn as_str(&self) -> &str {
                &self.0
            }
        }

        impl From<String> for $name {
            fn from(text: String) -> $name {
                $name(text)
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
random_name!(PlayerId, 12);
random_name!(
    /// Gives the empty seat of an online game to whoever brings it first.
    InviteCode,
    16
);
random_name!(
    /// Lets anyone watch one game.
    ShareKey,
    24
);

impl PlayerId {
    const LOCAL: &str = "local";

    /// The player who calls from the server's own machine without a token.
    pub fn local() -> PlayerId {
        PlayerId(PlayerId::LOCAL.to_owned())
    }

    pub fn is_local(&self) -> bool {
        self.0 == PlayerId::LOCAL
    }
}
