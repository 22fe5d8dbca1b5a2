//! The settings of a game as callers write them, and their ranges.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::ai::MAX_LEVEL;
use crate::game::{Millis, TimeControl};
use crate::http::Problem;
use crate::http::request::fields::within;
use crate::http::views::ClockSettings;
use crate::rules::{Color, Handicap, Variant, message};
use crate::service::SideChoice;

pub const LONGEST_THINK: Millis = Millis::seconds(30);
pub const LONGEST_CLOCK: Millis = Millis::days(30);

/// A side, or `random`.
#[derive(Clone, Copy, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum SideOrRandom {
    Red,
    White,
    Black,
    Random,
}

impl From<SideOrRandom> for SideChoice {
    fn from(side: SideOrRandom) -> SideChoice {
        match side {
            SideOrRandom::Red => SideChoice::Color(Color::Red),
            SideOrRandom::White => SideChoice::Color(Color::White),
            SideOrRandom::Black => SideChoice::Color(Color::Black),
            SideOrRandom::Random => SideChoice::Random,
        }
    }
}

impl From<Option<Color>> for SideOrRandom {
    fn from(color: Option<Color>) -> SideOrRandom {
        match color {
            Some(Color::Red) => SideOrRandom::Red,
            Some(Color::White) => SideOrRandom::White,
            Some(Color::Black) => SideOrRandom::Black,
            None => SideOrRandom::Random,
        }
    }
}

pub fn level(level: Option<i64>) -> Result<Option<u8>, Problem> {
    Ok(within("level", level, 0..=MAX_LEVEL.into())?.map(|level| level as u8))
}

pub fn handicap(name: &str, variant: Option<Variant>) -> Result<&'static Handicap, Problem> {
    let fits = |handicap: &&Handicap| variant.is_none_or(|variant| variant == handicap.variant);
    Handicap::named(name).filter(fits).ok_or_else(|| {
        let detail =
            match Handicap::all().filter(fits).map(|handicap| handicap.id).collect::<Vec<_>>().join(", ") {
                none if none.is_empty() => message!(
                    "Only xiangqi and chess have a `handicap`; /v1/variants lists them.",
                    "只有象棋和国际象棋可以设 `handicap`，见 /v1/variants。"
                ),
                known => message!("`handicap` must be one of {known}.", "`handicap` 应为以下之一：{known}。"),
            };
        Problem::invalid("handicap", detail)
    })
}

pub fn think(field: &str, time: Option<Millis>) -> Result<Option<Millis>, Problem> {
    duration(field, time, 1, LONGEST_THINK)
}

pub fn control(clock: Option<ClockSettings>) -> Result<Option<TimeControl>, Problem> {
    let Some(ClockSettings { initial_ms, increment_ms, per_move_ms, remaining_ms }) = clock else {
        return Ok(None);
    };
    if remaining_ms.is_some() {
        let detail = message!(
            "Only a game that you make yourself can give its sides different times.",
            "只有自己创建的对局才能给双方不同的用时。"
        );
        return Err(Problem::invalid("clock.remaining_ms", detail));
    }
    Ok(Some(TimeControl {
        initial: duration("clock.initial_ms", Some(initial_ms), 1, LONGEST_CLOCK)?.unwrap_or_default(),
        increment: duration("clock.increment_ms", increment_ms, 0, LONGEST_CLOCK)?.unwrap_or_default(),
        per_move: duration("clock.per_move_ms", per_move_ms, 1, LONGEST_CLOCK)?,
    }))
}

/// Takes the times of single sides out of a clock.
pub fn take_times(clock: &mut ClockSettings) -> Result<Vec<(Color, Millis)>, Problem> {
    let times = Vec::from_iter(clock.remaining_ms.take().unwrap_or_default());
    times
        .iter()
        .try_for_each(|&(_, time)| duration("clock.remaining_ms", Some(time), 1, LONGEST_CLOCK).map(drop))?;
    Ok(times)
}

pub fn duration(
    field: &str,
    time: Option<Millis>,
    least: u64,
    most: Millis,
) -> Result<Option<Millis>, Problem> {
    Ok(within(field, time.map(|time| time.0), least..=most.0)?.map(Millis))
}
