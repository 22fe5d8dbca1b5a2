//! Paths, queries and headers.

use std::future::{Ready, ready};
use std::str::FromStr;

use actix_web::dev::Payload;
use actix_web::{FromRequest, HttpRequest};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use utoipa::IntoParams;

use super::fields;
use super::input::Input;
use crate::game::{
    CollectionId, EntrantId, GameId, InviteCode, PairingId, PlayerId, SaveId, SeekId, SessionId, TournamentId,
};
use crate::http::Problem;
use crate::rules::message;
use crate::service::{Error, PageRequest};

pub const LARGEST_PAGE: u16 = 200;
const DEFAULT_PAGE: u16 = 50;

pub fn header<'a>(request: &'a HttpRequest, name: &str) -> Option<&'a str> {
    request.headers().get(name)?.to_str().ok()
}

pub fn query_value(request: &HttpRequest, name: &str) -> Option<String> {
    let mut pairs = form_urlencoded::parse(request.query_string().as_bytes());
    pairs.find_map(|(key, value)| (key == name).then(|| value.into_owned()))
}

/// The name of something that is stored.
pub trait Identifier: FromStr {
    fn not_found() -> Error;

    /// A text that is no id names nothing, like an id that is unknown.
    fn read(text: &str) -> Result<Self, Problem> {
        Ok(text.parse().map_err(|_| Self::not_found())?)
    }
}

macro_rules! identifiers {
    ($($kind:ty => $error:ident),+ $(,)?) => {$(
        impl Identifier for $kind {
            fn not_found() -> Error {
                Error::$error()
            }
        }
    )+};
}

identifiers! {
    GameId => no_such_game,
    SaveId => no_such_save,
    CollectionId => no_such_collection,
    InviteCode => no_such_invitation,
    PlayerId => no_such_player,
    SessionId => no_such_session,
    SeekId => no_such_seek,
    TournamentId => no_such_tournament,
    EntrantId => no_such_entrant,
    PairingId => no_such_pairing,
}

/// The first variable of the route's path.
pub struct Id<T>(pub T);

impl<T: Identifier> FromRequest for Id<T> {
    type Error = Problem;
    type Future = Ready<Result<Id<T>, Problem>>;

    fn from_request(request: &HttpRequest, _: &mut Payload) -> Self::Future {
        ready(T::read(request.match_info().iter().next().map_or("", |(_, id)| id)).map(Id))
    }
}

/// The second variable of the route's path, which names a part of what the first does.
pub struct PartId<T>(pub T);

impl<T: Identifier> FromRequest for PartId<T> {
    type Error = Problem;
    type Future = Ready<Result<PartId<T>, Problem>>;

    fn from_request(request: &HttpRequest, _: &mut Payload) -> Self::Future {
        ready(T::read(request.match_info().iter().nth(1).map_or("", |(_, id)| id)).map(PartId))
    }
}

/// The `{ply}` of the route's path, if it is a number.
pub fn path_ply(request: &HttpRequest) -> Option<usize> {
    request.match_info().get("ply")?.parse().ok()
}

/// Query parameters. Several of these can each read a part of one query.
pub struct Params<T>(pub T);

impl<T: DeserializeOwned> Params<T> {
    pub fn of(request: &HttpRequest) -> Result<Params<T>, Problem> {
        let pairs = form_urlencoded::parse(request.query_string().as_bytes());
        let fields = pairs.into_owned().map(|(name, value)| (name, Input::Word(value)));
        Ok(Params(T::deserialize(Input::Object(fields.collect()))?))
    }
}

impl<T: DeserializeOwned> FromRequest for Params<T> {
    type Error = Problem;
    type Future = Ready<Result<Params<T>, Problem>>;

    fn from_request(request: &HttpRequest, _: &mut Payload) -> Self::Future {
        ready(Params::of(request))
    }
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct Paging {
    /// How many items a page holds.
    #[param(minimum = 1, maximum = 200, default = 50)]
    limit: Option<i64>,
    /// The `next` of the page before.
    cursor: Option<String>,
}

impl Paging {
    pub fn request(self) -> Result<PageRequest, Problem> {
        let (limit, after) = self.read()?;
        Ok(PageRequest { after, limit })
    }

    /// A page of those that fit in a list that never changes, and the cursor of the next. That is a place in the whole
    /// list, so nothing is skipped when an earlier item stops fitting.
    pub fn of_fixed_list<T>(
        self,
        list: impl IntoIterator<Item = T>,
        fits: impl Fn(&T) -> bool,
    ) -> Result<(Vec<T>, Option<String>), Problem> {
        let (limit, skipped): (_, usize) = self.read()?;
        let mut rest = list.into_iter().enumerate().skip(skipped).filter(|(_, item)| fits(item));
        let page = rest.by_ref().take(limit.into()).map(|(_, item)| item).collect();
        Ok((page, rest.next().map(|(place, _)| place.to_string())))
    }

    fn read<C: FromStr + Default>(self) -> Result<(u16, C), Problem> {
        let limit = fields::within("limit", self.limit, 1..=LARGEST_PAGE.into())?
            .map_or(DEFAULT_PAGE, |limit| limit as u16);
        let cursor =
            self.cursor.filter(|cursor| !cursor.is_empty()).map_or(Ok(C::default()), |cursor| cursor.parse());
        let unknown = |_| {
            Problem::invalid(
                "cursor",
                message!("`cursor` must be the `next` of an earlier page.", "`cursor` 应为上一页的 `next`。"),
            )
        };
        Ok((limit, cursor.map_err(unknown)?))
    }
}
