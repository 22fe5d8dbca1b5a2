//! How the caller wants its answer written.

use std::future::{Ready, ready};

use actix_web::dev::Payload;
use actix_web::{FromRequest, HttpRequest};
use serde::Deserialize;

use super::{Params, header, query_value};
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
    /// Never fails, so that even a refusal of `notation` comes in the caller's language.
    pub fn lenient(request: &HttpRequest) -> Style {
        let notation = Params::<Wishes>::of(request).ok().and_then(|Params(wishes)| wishes.notation);
        let named = query_value(request, "lang").and_then(|tag| language(&tag));
        let is_plain = |media: &str| match media {
            "text/plain" => Some(true),
            "application/json" => Some(false),
            _ => None,
        };
        Style {
            language: named
                .or_else(|| preferred(header(request, "accept-language")?, language))
                .unwrap_or_default(),
            notation: notation.unwrap_or_default(),
            is_plain: header(request, "accept")
                .and_then(|accept| preferred(accept, is_plain))
                .unwrap_or(false),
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

/// Of the entries of an `Accept` header that `known` recognises, the first with the highest weight.
fn preferred<T>(list: &str, known: impl Fn(&str) -> Option<T>) -> Option<T> {
    let weighed = list.split(',').filter_map(|entry| {
        let mut parts = entry.split(';').map(str::trim);
        let choice = known(parts.next()?)?;
        let weight =
            parts.find_map(|part| part.strip_prefix("q=")).map_or(Some(1.0), |q| q.parse::<f32>().ok())?;
        (weight > 0.0).then_some((choice, weight))
    });
    weighed.min_by(|(_, a), (_, b)| b.total_cmp(a)).map(|(choice, _)| choice)
}
