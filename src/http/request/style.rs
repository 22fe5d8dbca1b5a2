//! How the caller wants its answer written.

use std::cmp::Reverse;
use std::future::{Ready, ready};

use actix_web::dev::Payload;
use actix_web::http::header::{Accept, AcceptLanguage, Quality, QualityItem};
use actix_web::{FromRequest, HttpMessage, HttpRequest};
use serde::Deserialize;

use super::{Params, query_value};
use crate::http::Problem;
use crate::rules::{Language, Notation, message};

#[derive(Clone, Copy, Debug, Hash)]
pub struct Style {
    pub language: Language,
    pub notation: Notation,
    /// A board for the terminal instead of JSON.
    pub is_plain: bool,
}

#[derive(Deserialize)]
struct Wishes {
    notation: Option<Notation>,
    lang: Option<String>,
}

impl Style {
    pub fn wording(self) -> (Notation, Language) {
        (self.notation, self.language)
    }

    /// Never fails, so that even a refusal of `notation` comes in the caller's language.
    pub fn lenient(request: &HttpRequest) -> Style {
        let notation = Params::<Wishes>::of(request).ok().and_then(|Params(wishes)| wishes.notation);
        let named = query_value(request, "lang").and_then(|tag| language(&tag));
        let accepted = || {
            let AcceptLanguage(tags) = request.get_header()?;
            preferred(tags, |tag| language(tag.item()?.primary_language()))
        };
        Style {
            language: named.or_else(accepted).unwrap_or_default(),
            notation: notation.unwrap_or_default(),
            is_plain: preferred_media_type(request, &["application/json", "text/plain"])
                == Some("text/plain"),
        }
    }

    fn strict(request: &HttpRequest) -> Result<Style, Problem> {
        let Params(Wishes { lang, .. }) = Params::of(request)?;
        if lang.is_some_and(|tag| language(&tag).is_none()) {
            return Err(Problem::invalid(
                "lang",
                message!("`lang` must be `zh` or `en`.", "`lang` 应为 `zh` 或 `en`。"),
            ));
        }
        Ok(Style::lenient(request))
    }
}

impl FromRequest for Style {
    type Error = Problem;
    type Future = Ready<Result<Style, Problem>>;

    fn from_request(request: &HttpRequest, _: &mut Payload) -> Self::Future {
        ready(Style::strict(request))
    }
}

fn language(tag: &str) -> Option<Language> {
    match tag.split(['-', '_']).next()?.to_ascii_lowercase().as_str() {
        "en" => Some(Language::En),
        "zh" => Some(Language::Zh),
        _ => None,
    }
}

/// Which of the `offered` types the caller has named and likes best.
pub fn preferred_media_type(request: &HttpRequest, offered: &[&'static str]) -> Option<&'static str> {
    let Accept(types) = request.get_header()?;
    preferred(types, |named| offered.iter().copied().find(|offered| *offered == named.essence_str()))
}

/// Of the entries that `known` recognises, the first with the highest weight.
fn preferred<E, T>(entries: Vec<QualityItem<E>>, known: impl Fn(&E) -> Option<T>) -> Option<T> {
    let wanted = entries.iter().filter(|entry| entry.quality > Quality::ZERO);
    let weighed = wanted.filter_map(|entry| Some((known(&entry.item)?, entry.quality)));
    weighed.min_by_key(|&(_, weight)| Reverse(weight)).map(|(choice, _)| choice)
}
