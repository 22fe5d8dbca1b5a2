//! Tokens, and the hash by which they are stored.

use std::fmt;

use rand::RngExt;
use sha2::{Digest, Sha256};

use crate::store::TokenHash;

/// 256 random bits, shown to their owner once.
pub struct Token(String);

impl Token {
    pub(super) fn random() -> Token {
        Token(hex::encode(rand::rng().random::<[u8; 32]>()))
    }

    pub fn reveal(self) -> String {
        self.0
    }

    /// Our own have no dots.
    pub(super) fn as_jwt(&self) -> Option<&str> {
        self.0.contains('.').then_some(&self.0)
    }

    /// A token cannot be guessed, so it needs neither salt nor a slow hash.
    pub(super) fn hash(&self) -> TokenHash {
        TokenHash(digest(&[self.0.as_bytes()]))
    }
}

impl From<&str> for Token {
    fn from(text: &str) -> Token {
        Token(text.to_owned())
    }
}

impl fmt::Debug for Token {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("Token(hidden)")
    }
}

/// SHA-256 of a list of byte strings, in hexadecimal.
pub fn digest(parts: &[&[u8]]) -> String {
    let with_length =
        |hash: Sha256, part: &&[u8]| hash.chain_update((part.len() as u64).to_le_bytes()).chain_update(part);
    hex::encode(parts.iter().fold(Sha256::new(), with_length).finalize())
}
