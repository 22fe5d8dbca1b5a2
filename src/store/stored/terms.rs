//! The terms of a game that is yet to be played. Equal terms have the same text, so it also serves as a key.

use serde::{Deserialize, Serialize};

use super::game::StoredControl;
use super::words::Spelt;
use super::{from_json, to_json};
use crate::game::Terms;
use crate::rules::Variant;
use crate::store::StoreError;

#[derive(Serialize, Deserialize)]
struct StoredTerms {
    variant: Spelt<Variant>,
    size: Option<usize>,
    control: Option<StoredControl>,
    rated: bool,
}

pub fn terms_text(terms: Terms) -> String {
    to_json(&StoredTerms {
        variant: Spelt(terms.variant()),
        size: terms.size(),
        control: terms.control().map(Into::into),
        rated: terms.is_rated(),
    })
}

pub fn read_terms(text: &str) -> Result<Terms, StoreError> {
    let StoredTerms { variant, size, control, rated } = from_json("terms", text)?;
    Terms::new(variant.0, size, control.map(Into::into), rated).map_err(|_| StoreError::damaged("terms"))
}
