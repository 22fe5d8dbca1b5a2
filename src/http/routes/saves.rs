//! Saves (残局).

use actix_web::web::Data;
use actix_web::{HttpResponse, delete, get, patch, post};
use serde::Deserialize;
use utoipa::{IntoParams, ToSchema};
use utoipa_actix_web::service_config::ServiceConfig;

use super::position::PositionRequest;
use crate::game::{GoalKind, SaveId};
use crate::http::document::{
    Conflict, IdPath, ItemErrors, Lang, NotFound, ReadErrors, Retry, SpectatorKey, WriteErrors,
};
use crate::http::request::fields::{self, nullable};
use crate::http::request::{Id, Identifier, Paging, Params, PlayerBody, Style};
use crate::http::views::{List, SaveView, save_answer};
use crate::http::{Answer, Problem};
use crate::rules::{Variant, message};
use crate::service::{Caller, NewSave, Origin, Proven, Reader, Records, SaveEdit, SaveFilter};
use crate::text::Title;

pub fn configure(routes: &mut ServiceConfig) {
    routes.service(create_save).service(list_saves).service(get_save).service(edit_save).service(delete_save);
}

/// A name, and either a `game` or a position.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({"name": "七星聚会", "fen": "4rk3/3P5/4bP3/9/9/8P/9/1p2p2C1/3p1p3/4K1RR1 w"})))]
struct SaveRequest {
    name: String,
    note: Option<String>,
    /// The id of the game to copy, with its settings and time left.
    game: Option<String>,
    /// How many of the game's moves to copy; all by default.
    ply: Option<usize>,
    variant: Option<Variant>,
    size: Option<usize>,
    fen: Option<String>,
    moves: Option<Vec<String>>,
    /// Makes it a problem, for the side to move.
    goal: Option<GoalKind>,
    /// How many of the moves come before the problem; all by default. The rest are its solution.
    goal_ply: Option<usize>,
}

fn posed(goal: Option<GoalKind>, ply: Option<usize>) -> Result<Option<(GoalKind, Option<usize>)>, Problem> {
    if goal.is_none() && ply.is_some() {
        return Err(Problem::invalid(
            "goal_ply",
            message!("`goal_ply` needs a `goal`.", "`goal_ply` 须与 `goal` 一起使用。"),
        ));
    }
    Ok(goal.map(|kind| (kind, ply)))
}

fn from_game(game: Option<String>, ply: Option<usize>) -> Result<Option<Origin>, Problem> {
    if game.is_none() && ply.is_some() {
        return Err(Problem::invalid(
            "ply",
            message!("`ply` needs a `game`.", "`ply` 须与 `game` 一起使用。"),
        ));
    }
    game.map(|id| Ok(Origin::Game { id: Identifier::read(&id)?, ply })).transpose()
}

/// Save a game or a position
///
/// A save is a copy: undoing or deleting the game leaves it whole. Open it with `from` in `POST /v1/games`.
#[utoipa::path(
    tag = "Saves",
    security(("token" = []), ()),
    params(Style, Retry),
    request_body = SaveRequest,
    responses((status = 201, body = SaveView), WriteErrors, NotFound)
)]
#[post("/v1/saves")]
async fn create_save(records: Data<Records>, style: Style, sent: PlayerBody<SaveRequest>) -> Answer {
    let SaveRequest { name, note, game, ply, variant, size, fen, moves, goal, goal_ply } = sent.body;
    let position = PositionRequest { variant, size, fen, moves };
    let origin = match (from_game(game, ply)?, position.given()) {
        (Some(_), Some(field)) => return Err(fields::exclusive("game", field)),
        (origin, _) => origin.unwrap_or_else(|| Origin::Described(position.into())),
    };
    let name = fields::name("name", Some(name))?.unwrap_or_default();
    let save = records
        .create_save(
            &sent.call,
            NewSave { name, note: fields::text("note", note)?, origin, goal: posed(goal, goal_ply)? },
        )
        .await?;
    let mut response = HttpResponse::Created();
    response.insert_header(("location", format!("/v1/saves/{}", save.id)));
    Ok(save_answer(response, &save, style))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Filter {
    /// Only saves of this variant.
    variant: Option<Variant>,
    /// Part of the name or of the note.
    q: Option<String>,
    /// Only saves that have a `goal`, or only those that have none.
    problem: Option<bool>,
}

/// List my saves
///
/// Newest first.
#[utoipa::path(
    tag = "Saves",
    security(("token" = [])),
    params(Filter, Paging, Style),
    responses((status = 200, body = List<SaveView>), ReadErrors)
)]
#[get("/v1/saves")]
async fn list_saves(
    records: Data<Records>,
    caller: Proven,
    style: Style,
    filter: Params<Filter>,
    paging: Params<Paging>,
) -> Answer {
    let Filter { variant, q, problem } = filter.0;
    let filter = SaveFilter { variant, text: fields::text("q", q)?.map(Title::into), is_problem: problem };
    let page = records.saves(&caller, &filter, &paging.0.request()?).await?;
    Ok(HttpResponse::Ok().json(List::of(&page, |save| SaveView::new(save, style))))
}

/// Read a save
///
/// Its position, moves and settings. A key shows a problem's position alone, until the token that comes with it is that of
/// a player who has ended a try.
#[utoipa::path(
    tag = "Saves",
    security(("token" = []), ()),
    params(IdPath, SpectatorKey, Style),
    responses((status = 200, body = SaveView), ItemErrors)
)]
#[get("/v1/saves/{id}")]
async fn get_save(records: Data<Records>, reader: Reader, id: Id<SaveId>, style: Style) -> Answer {
    Ok(save_answer(HttpResponse::Ok(), &records.save(&reader, &id.0).await?, style))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({"note": "红先和"})))]
struct SaveChange {
    name: Option<String>,
    /// Null removes it.
    #[serde(default, deserialize_with = "nullable")]
    #[schema(value_type = Option<String>)]
    note: Option<Option<String>>,
    /// The id of a game to save over this save.
    game: Option<String>,
    ply: Option<usize>,
    /// Null makes a problem a plain save again.
    #[serde(default, deserialize_with = "nullable")]
    #[schema(value_type = Option<GoalKind>)]
    goal: Option<Option<GoalKind>>,
    goal_ply: Option<usize>,
    /// Change it only if it still has this version, so that another device's change is not lost.
    version: Option<u64>,
}

/// Change a save
///
/// Renames it, sets its goal, or saves a game over it.
#[utoipa::path(
    tag = "Saves",
    security(("token" = []), ()),
    params(IdPath, Style),
    request_body = SaveChange,
    responses((status = 200, body = SaveView), WriteErrors, NotFound, Conflict)
)]
#[patch("/v1/saves/{id}")]
async fn edit_save(
    records: Data<Records>,
    id: Id<SaveId>,
    style: Style,
    sent: PlayerBody<SaveChange>,
) -> Answer {
    let SaveChange { name, note, game, ply, goal, goal_ply, version } = sent.body;
    let new_goal = posed(goal.flatten(), goal_ply)?;
    let edit = SaveEdit {
        name: fields::name("name", name)?,
        note: note.map(|note| fields::text("note", note)).transpose()?,
        origin: from_game(game, ply)?,
        goal: goal.map(|_| new_goal),
        version,
    };
    Ok(save_answer(HttpResponse::Ok(), &records.edit_save(&sent.call.caller, &id.0, edit).await?, style))
}

/// Delete a save
///
/// Games that were opened from it stay.
#[utoipa::path(
    tag = "Saves",
    security(("token" = []), ()),
    params(IdPath, Lang),
    responses((status = 204, description = "It is gone."), ItemErrors)
)]
#[delete("/v1/saves/{id}")]
async fn delete_save(records: Data<Records>, caller: Caller, id: Id<SaveId>) -> Answer {
    records.delete_save(&caller, &id.0).await?;
    Ok(HttpResponse::NoContent().finish())
}
