//! Texts that users write, each with its limit in its type. Whatever stores one takes such a type, so no way in can
//! forget the limit. What is read back is a plain string, since earlier releases have stored longer ones.

use std::ops::Deref;

/// Of at most `LONGEST` characters.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Text<const LONGEST: usize>(String);

pub type PlayerName = Text<50>;
/// What its player calls the device of a session.
pub type DeviceName = Text<100>;
/// Of a game, or the name of a save or a collection.
pub type Title = Text<200>;
/// On an arbiter's ruling.
pub type RulingNote = Text<500>;
/// On a collection.
pub type CollectionNote = Text<2_000>;
/// On a save.
pub type Note = Text<10_000>;
/// On a ply. The longest that we have seen in an annotated book has some 6,000 characters.
pub type Comment = Text<50_000>;

impl<const LONGEST: usize> Text<LONGEST> {
    pub const LONGEST: usize = LONGEST;

    pub fn fits(text: &str) -> bool {
        text.len() <= LONGEST || text.chars().nth(LONGEST).is_none()
    }

    pub fn new(text: String) -> Option<Self> {
        Self::fits(&text).then_some(Text(text))
    }

    /// As much of `text` as fits.
    pub fn start_of(text: &str) -> Self {
        Text(text.chars().take(LONGEST).collect())
    }
}

impl<const LONGEST: usize> Deref for Text<LONGEST> {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl<const LONGEST: usize> From<Text<LONGEST>> for String {
    fn from(text: Text<LONGEST>) -> String {
        text.0
    }
}
