//! The filters that lists, exports and the explorer share.

use serde::Deserialize;
use utoipa::{IntoParams, ToSchema};

use crate::game::{Mode, Status};
use crate::http::Problem;
use crate::http::request::{Identifier, fields};
use crate::index::{Criteria, Order, Position};
use crate::record::{Date, GameResult};
use crate::rules::{Color, Side, Variant, message};
use crate::service::{Described, Search};
use crate::text::Title;

/// Which side won, by the order in which they move.
#[derive(Clone, Copy, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum ResultFilter {
    First,
    Draw,
    Second,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct Filters {
    /// Only games of this variant. With `fen`, `xiangqi` by default.
    variant: Option<Variant>,
    /// Only games in this mode.
    mode: Option<Mode>,
    /// Only games with this status.
    status: Option<Status>,
    /// Only games in which their owner is, or is not, to move.
    your_turn: Option<bool>,
    /// Part of the title, of a player's name or of a tag, in either script or in pinyin.
    q: Option<String>,
    /// Only games in this collection, or in one under it.
    collection: Option<String>,
    /// A whole name, in either script or in pinyin.
    player: Option<String>,
    /// The side that this `player` had.
    side: Option<Color>,
    /// Part of the event's name.
    event: Option<String>,
    /// Played on this day or later.
    #[param(example = "1998-05-07")]
    since: Option<String>,
    /// Played on this day or earlier.
    #[param(example = "2009-12-31")]
    until: Option<String>,
    /// Only games with this result.
    result: Option<ResultFilter>,
    /// An ECCO or ECO code, or its beginning; or the id of a game's `opening`.
    opening: Option<String>,
    /// A board and side to move that stood on the main line.
    fen: Option<String>,
    /// Also the left-right mirror image of that position.
    mirror: Option<bool>,
    /// The pieces that were on the board at some time: the first mover's, and then the other's.
    #[param(example = "KN-KA")]
    material: Option<String>,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct Sorting {
    /// The order of the games.
    pub sort: Option<Order>,
}

/// A form sends its empty fields too.
fn filled(field: &str, text: Option<String>) -> Result<Option<String>, Problem> {
    Ok(fields::text(field, text)?.map(Title::into).filter(|text: &String| !text.trim().is_empty()))
}

fn date(field: &str, text: Option<String>) -> Result<Option<Date>, Problem> {
    let unreadable = || {
        let detail =
            message!("`{field}` must be a date such as 1998-05-07.", "`{field}` 应为日期，例如 1998-05-07。");
        Problem::invalid(field, detail)
    };
    filled(field, text)?.map(|text| Date::read_whole(&text).ok_or_else(unreadable)).transpose()
}

impl Filters {
    /// That of `fen`, or else the start.
    pub fn position(&self, size: Option<usize>) -> Result<Position, Problem> {
        let fen = self.fen.clone().filter(|fen| !fen.trim().is_empty());
        let described = Described { variant: self.variant.unwrap_or_default(), size, fen, moves: Vec::new() };
        Ok(Position::new(described.resolve()?.0, self.mirror.unwrap_or(false)))
    }

    pub fn search(self, order: Order) -> Result<Search, Problem> {
        let has_fen = self.fen.as_ref().is_some_and(|fen| !fen.trim().is_empty());
        let position = has_fen.then(|| self.position(None)).transpose()?;
        let player = filled("player", self.player)?;
        if player.is_none() && self.side.is_some() {
            return Err(Problem::invalid(
                "side",
                message!("`side` needs a `player`.", "`side` 须与 `player` 一起使用。"),
            ));
        }
        let unreadable = |()| {
            let detail = message!(
                "`material` must list both sides' pieces by their letters, as in KN-KA.",
                "`material` 应以字母列出双方的棋子，例如 KN-KA。"
            );
            Problem::invalid("material", detail)
        };
        let criteria = Criteria {
            variant: self.variant,
            mode: self.mode,
            status: self.status,
            your_turn: self.your_turn,
            text: filled("q", self.q)?,
            player: player.map(|name| (name, self.side)),
            event: filled("event", self.event)?,
            since: date("since", self.since)?,
            until: date("until", self.until)?,
            result: self.result.map(|result| match result {
                ResultFilter::First => GameResult::Win(Side::First),
                ResultFilter::Draw => GameResult::Draw,
                ResultFilter::Second => GameResult::Win(Side::Second),
            }),
            opening: filled("opening", self.opening)?,
            position,
            material: filled("material", self.material)?
                .map(|text| text.parse().map_err(unreadable))
                .transpose()?,
        };
        let collection =
            self.collection.filter(|id| !id.is_empty()).map(|id| Identifier::read(&id)).transpose()?;
        Ok(Search { collection, criteria, order })
    }
}
