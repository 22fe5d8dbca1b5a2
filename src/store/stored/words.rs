//! How the values of enums are spelt, in columns and in JSON.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::game::{GoalKind, Mode, OfferKind, Status, UndoPolicy};
use crate::rules::{Ending, Side, Variant};
use crate::tournament::{PairingResult, System, Tiebreak};

pub trait Word: Copy {
    fn word(self) -> &'static str;
    fn from_word(word: &str) -> Option<Self>;
}

macro_rules! words {
    ($($kind:ident { $($value:ident = $word:literal),+ $(,)? })+) => {$(
        impl Word for $kind {
            fn word(self) -> &'static str {
                match self { $($kind::$value => $word),+ }
            }

            fn from_word(word: &str) -> Option<$kind> {
                match word { $($word => Some($kind::$value),)+ _ => None }
            }
        }
    )+};
}

words! {
    Side { First = "first", Second = "second" }
    Mode { Hotseat = "hotseat", Ai = "ai", Online = "online", Record = "record" }
    Status { Waiting = "waiting", Playing = "playing", Paused = "paused", Finished = "finished", Archived = "archived" }
    UndoPolicy { Free = "free", Once = "once", Off = "off" }
    OfferKind { Draw = "draw", Undo = "undo" }
    GoalKind { Win = "win", Draw = "draw" }
    Variant {
        Xiangqi = "xiangqi", Jieqi = "jieqi", Gomoku = "gomoku", GomokuExact = "gomoku_exact", Renju = "renju",
        Chess = "chess", Chess960 = "chess960",
    }
    Ending {
        Checkmate = "checkmate", Stalemate = "stalemate", PerpetualCheck = "perpetual_check",
        PerpetualChase = "perpetual_chase", Repetition = "repetition", MoveLimit = "move_limit",
        InsufficientMaterial = "insufficient_material", FiveInARow = "five_in_a_row", BoardFull = "board_full",
        Resignation = "resignation", Agreement = "agreement", Timeout = "timeout", Aborted = "aborted",
        Recorded = "recorded", Ruling = "ruling",
    }
    System { Swiss = "swiss", RoundRobin = "round_robin" }
    PairingResult {
        First = "first", Draw = "draw", Second = "second", FirstAbsent = "first_absent", SecondAbsent = "second_absent",
        BothAbsent = "both_absent",
    }
    Tiebreak {
        Buchholz = "buchholz", BuchholzCut = "buchholz_cut", SonnebornBerger = "sonneborn_berger",
        Progressive = "progressive", DirectEncounter = "direct_encounter", Wins = "wins", WinsSecond = "wins_second",
    }
}

/// A value that goes into JSON as its [`Word`].
#[derive(Clone, Copy)]
pub struct Spelt<T>(pub T);

impl<T: Word> Serialize for Spelt<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.0.word())
    }
}

impl<'de, T: Word> Deserialize<'de> for Spelt<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Spelt<T>, D::Error> {
        T::from_word(<&str>::deserialize(deserializer)?)
            .map(Spelt)
            .ok_or_else(|| D::Error::custom("unknown word"))
    }
}
