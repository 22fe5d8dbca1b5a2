//! Sentences for people. Each is written in both languages where it arises, so neither can be forgotten.

use serde::Deserialize;
use utoipa::ToSchema;

/// The language of messages and help texts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Language {
    #[default]
    En,
    Zh,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Message {
    pub en: String,
    pub zh: String,
}

impl Message {
    pub fn text(&self, language: Language) -> &str {
        match language {
            Language::En => &self.en,
            Language::Zh => &self.zh,
        }
    }
}

/// Builds a [`Message`] from an English and a Chinese format string.
macro_rules! message {
    ($en:literal, $zh:literal $(,)?) => {
        $crate::rules::Message { en: format!($en), zh: format!($zh) }
    };
}
pub(crate) use message;
