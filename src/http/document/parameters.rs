//! The parameters that many routes share, and that extractors read for them: `params(IdPath, Style, Retry)`.

#![expect(dead_code, reason = "only their schemas are used")]

use utoipa::IntoParams;
use utoipa::openapi::path::{Parameter, ParameterIn};

use crate::http::request::Style;
use crate::rules::{Language, Notation};

#[derive(IntoParams)]
#[into_params(parameter_in = Path)]
pub struct IdPath {
    /// The id that the resource was given.
    id: String,
}

#[derive(IntoParams)]
#[into_params(parameter_in = Path)]
pub struct InvitePath {
    /// The `invite` of a waiting game, or of a tournament.
    code: String,
}

#[derive(IntoParams)]
#[into_params(parameter_in = Path)]
pub struct PlyPath {
    /// How many moves have been played.
    ply: usize,
}

#[derive(IntoParams)]
#[into_params(parameter_in = Path)]
pub struct EntrantPath {
    /// The entrant's id.
    entrant: String,
}

#[derive(IntoParams)]
#[into_params(parameter_in = Path)]
pub struct PairingPath {
    /// The pairing's id.
    pairing: String,
}

#[derive(IntoParams)]
#[into_params(parameter_in = Path)]
pub struct GamePath {
    /// The game's id.
    game: String,
}

#[derive(IntoParams)]
#[into_params(parameter_in = Path)]
pub struct NodePath {
    /// The node's id.
    node: String,
}

#[derive(IntoParams)]
#[into_params(parameter_in = Path)]
pub struct RoundPath {
    /// Counted from 1.
    number: usize,
}

#[derive(IntoParams)]
#[into_params(parameter_in = Query)]
pub struct SpectatorKey {
    /// A share key, in the place of a token.
    key: Option<String>,
}

#[derive(IntoParams)]
#[into_params(parameter_in = Query)]
pub struct Wait {
    /// Whether the answer waits for the computer's move.
    #[param(default = true)]
    wait: Option<bool>,
}

#[derive(IntoParams)]
#[into_params(parameter_in = Header)]
pub struct Retry {
    /// Makes a retry safe: for 24 hours, a repeat of the request changes nothing and answers with the resource as it is.
    #[param(rename = "Idempotency-Key", min_length = 1, max_length = 255, nullable = false)]
    key: Option<String>,
}

#[derive(IntoParams)]
#[into_params(parameter_in = Query)]
pub struct Lang {
    /// The language of messages. It overrides `Accept-Language`.
    lang: Option<Language>,
}

#[derive(IntoParams)]
#[into_params(parameter_in = Query)]
struct MoveNotation {
    /// How xiangqi moves are written; `chinese` by default.
    notation: Option<Notation>,
}

impl IntoParams for Style {
    fn into_params(place: impl Fn() -> Option<ParameterIn>) -> Vec<Parameter> {
        [MoveNotation::into_params(&place), Lang::into_params(&place)].concat()
    }
}
