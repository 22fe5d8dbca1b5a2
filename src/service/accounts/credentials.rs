//! What a player types to sign in. The secrets cannot be printed, so none can reach a log.

use std::ops::RangeInclusive;

use rand::seq::IndexedRandom;
use unicode_normalization::UnicodeNormalization;

use super::digest;
use crate::game::Refusal;
use crate::rules::{is_invisible, message};

#[derive(Clone, Debug)]
pub struct Username(String);

impl Username {
    pub const LENGTHS: RangeInclusive<usize> = 2..=30;

    pub fn new(text: &str) -> Result<Username, Refusal> {
        let name: String = text.trim().nfc().collect();
        require_length("username", &name, Username::LENGTHS)?;
        let is_unseen =
            |c: char| c.is_control() || c.is_whitespace() && c != ' ' || is_invisible(c) || is_filler(c);
        let compared: String = name.nfkc().collect();
        if compared.contains(is_unseen)
            || compared.contains("  ")
            || !compared.contains(char::is_alphanumeric)
        {
            let message = message!(
                "A `username` needs a letter or a digit, and can have no invisible characters or double spaces.",
                "`username` 须含有文字或数字，且不能有不可见的字符或连续的空格。"
            );
            return Err(Refusal::Invalid { field: "username", message });
        }
        Ok(Username(name))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

/// More characters that show nothing, with which one name could pass for another.
fn is_filler(c: char) -> bool {
    matches!(c, '\u{34f}' | '\u{115f}' | '\u{1160}' | '\u{17b4}' | '\u{17b5}' | '\u{180b}'..='\u{180f}')
        || matches!(c, '\u{61c}' | '\u{206a}'..='\u{206f}' | '\u{2800}' | '\u{e0000}'..='\u{e01ef}')
}

/// In NFKC, since two keyboards can type one letter differently.
#[derive(Clone, PartialEq, Eq)]
pub struct Password(String);

impl Password {
    pub const LENGTHS: RangeInclusive<usize> = 8..=256;

    pub fn new(text: &str) -> Result<Password, Refusal> {
        require_length("password", text, Password::LENGTHS).map(|()| Password::offered(text))
    }

    /// One that is only to be checked.
    pub fn offered(text: &str) -> Password {
        Password(text.chars().take(Password::LENGTHS.end() + 1).nfkc().collect())
    }

    pub(super) fn random() -> Password {
        Password(random_groups(4))
    }

    pub fn reveal(&self) -> &str {
        &self.0
    }
}

/// 100 random bits, to be written down.
pub struct RecoveryCode(String);

impl RecoveryCode {
    pub(super) fn random() -> RecoveryCode {
        RecoveryCode(random_groups(5))
    }

    pub fn offered(text: String) -> RecoveryCode {
        RecoveryCode(text)
    }

    pub fn reveal(self) -> String {
        self.0
    }

    /// Case, width and separators make no difference, nor do the letters that look like 0 and 1.
    pub(super) fn hash(&self) -> String {
        let plain = String::from_iter(self.0.nfkc().filter(char::is_ascii_alphanumeric)).to_ascii_uppercase();
        digest(&[plain.replace('O', "0").replace(['I', 'L'], "1").as_bytes()])
    }
}

/// Of four characters each, from Crockford's base 32.
fn random_groups(count: usize) -> String {
    let character = || b"0123456789ABCDEFGHJKMNPQRSTVWXYZ".choose(&mut rand::rng()).copied().map(char::from);
    Vec::from_iter((0..count).map(|_| String::from_iter(std::iter::from_fn(character).take(4)))).join("-")
}

fn require_length(field: &'static str, text: &str, lengths: RangeInclusive<usize>) -> Result<(), Refusal> {
    let (length, least, most) = (text.chars().count(), lengths.start(), lengths.end());
    let message = message!(
        "A `{field}` has {least} to {most} characters, and this one has {length}.",
        "`{field}` 应有 {least} 到 {most} 个字符，现在是 {length} 个。"
    );
    if lengths.contains(&length) { Ok(()) } else { Err(Refusal::Invalid { field, message }) }
}
