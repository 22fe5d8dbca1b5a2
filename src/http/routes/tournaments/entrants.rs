//! A tournament's entry list.

use actix_web::web::Data;
use actix_web::{HttpResponse, delete, get, patch, post};
use serde::Deserialize;
use utoipa::ToSchema;
use utoipa_actix_web::service_config::ServiceConfig;

use crate::game::{EntrantId, InviteCode, TournamentId};
use crate::http::Answer;
use crate::http::document::{
    Conflict, EntrantPath, IdPath, InvitePath, ItemErrors, Lang, NotFound, PublicErrors, Retry, SpectatorKey,
    WriteErrors,
};
use crate::http::request::fields::{self, nullable};
use crate::http::request::{Id, Identifier, PartId, PlayerBody};
use crate::http::views::{EntrantView, List, TournamentView};
use crate::service::{EntryEdit, Proven, Tournaments, Viewer};

pub fn configure(routes: &mut ServiceConfig) {
    routes
        .service(preview_tournament)
        .service(enter)
        .service(list_entrants)
        .service(edit_entrant)
        .service(withdraw_entrant);
}

/// Preview a tournament by its invitation
///
/// Needs no token. It shows the name and the terms, and none of the entrants.
#[utoipa::path(
    tag = "Tournaments",
    security(()),
    params(IdPath, InvitePath, Lang),
    responses((status = 200, body = TournamentView), PublicErrors, NotFound)
)]
#[get("/v1/tournaments/{id}/invites/{code}")]
async fn preview_tournament(
    tournaments: Data<Tournaments>,
    id: Id<TournamentId>,
    code: PartId<InviteCode>,
) -> Answer {
    Ok(HttpResponse::Ok().json(TournamentView::from(&tournaments.preview(&id.0, &code.0).await?)))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({"name": "甲", "team": "三年级"})))]
struct EntrantRequest {
    /// With it the caller enters. Without it an arbiter enters someone at a real board.
    invite: Option<String>,
    /// By default the caller's own.
    name: Option<String>,
    /// For the seeding. By default the caller's own, if there is one.
    rating: Option<u32>,
    /// A Swiss keeps those of one team apart where it can.
    team: Option<String>,
    /// The rounds in which the entrant is not to play.
    absent: Option<Vec<usize>>,
}

/// Enter a tournament
///
/// A late entrant scores nothing for the rounds missed. One who has left and enters again is the same entrant.
#[utoipa::path(
    tag = "Tournaments",
    security(("token" = [])),
    params(IdPath, Lang, Retry),
    request_body = EntrantRequest,
    responses((status = 201, body = EntrantView), WriteErrors, NotFound, Conflict)
)]
#[post("/v1/tournaments/{id}/entrants")]
async fn enter(
    tournaments: Data<Tournaments>,
    id: Id<TournamentId>,
    sent: PlayerBody<EntrantRequest>,
) -> Answer {
    let EntrantRequest { invite, name, rating, team, absent } = sent.body;
    let entry = EntryEdit {
        name: fields::name("name", name)?,
        rating: rating.map(Some),
        team: fields::text("team", team)?.map(Some),
        absent: absent.map(FromIterator::from_iter),
        is_withdrawn: None,
    };
    let invite = invite.as_deref().map(Identifier::read).transpose()?;
    Ok(HttpResponse::Created()
        .json(EntrantView::from(tournaments.enter(&sent.call, &id.0, invite, entry).await?)))
}

/// List a tournament's entrants
///
/// All of them, in the order of entry.
#[utoipa::path(
    tag = "Tournaments",
    security(("token" = [])),
    params(IdPath, SpectatorKey, Lang),
    responses((status = 200, body = List<EntrantView>), ItemErrors)
)]
#[get("/v1/tournaments/{id}/entrants")]
async fn list_entrants(tournaments: Data<Tournaments>, viewer: Viewer, id: Id<TournamentId>) -> Answer {
    Ok(HttpResponse::Ok()
        .json(List::whole(tournaments.entries(&viewer, &id.0).await?.entrants().map(EntrantView::from))))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({"absent": [3]})))]
struct EntrantChange {
    /// It changes in the entrant's games too.
    name: Option<String>,
    #[serde(default, deserialize_with = "nullable")]
    #[schema(value_type = Option<u32>)]
    rating: Option<Option<u32>>,
    #[serde(default, deserialize_with = "nullable")]
    #[schema(value_type = Option<String>)]
    team: Option<Option<String>>,
    absent: Option<Vec<usize>>,
    /// False undoes a withdrawal.
    withdrawn: Option<bool>,
}

/// Change an entry
///
/// It holds from the next round on. Entrants can change their own `team`, `absent` and `withdrawn`.
#[utoipa::path(
    tag = "Tournaments",
    security(("token" = [])),
    params(IdPath, EntrantPath, Lang),
    request_body = EntrantChange,
    responses((status = 200, body = EntrantView), WriteErrors, NotFound, Conflict)
)]
#[patch("/v1/tournaments/{id}/entrants/{entrant}")]
async fn edit_entrant(
    tournaments: Data<Tournaments>,
    id: Id<TournamentId>,
    entrant: PartId<EntrantId>,
    sent: PlayerBody<EntrantChange>,
) -> Answer {
    let EntrantChange { name, rating, team, absent, withdrawn } = sent.body;
    let edit = EntryEdit {
        name: fields::name("name", name)?,
        rating,
        team: team.map(|team| fields::text("team", team)).transpose()?,
        absent: absent.map(FromIterator::from_iter),
        is_withdrawn: withdrawn,
    };
    Ok(HttpResponse::Ok().json(EntrantView::from(
        tournaments.amend(&sent.call.caller.try_into()?, &id.0, entrant.0, edit).await?,
    )))
}

/// Withdraw an entrant
///
/// What was played is kept. One whom an arbiter has withdrawn cannot come back without an arbiter.
#[utoipa::path(
    tag = "Tournaments",
    security(("token" = [])),
    params(IdPath, EntrantPath, Lang),
    responses((status = 204, description = "The entrant is paired no more."), ItemErrors)
)]
#[delete("/v1/tournaments/{id}/entrants/{entrant}")]
async fn withdraw_entrant(
    tournaments: Data<Tournaments>,
    caller: Proven,
    id: Id<TournamentId>,
    entrant: PartId<EntrantId>,
) -> Answer {
    tournaments
        .amend(&caller, &id.0, entrant.0, EntryEdit { is_withdrawn: Some(true), ..EntryEdit::default() })
        .await?;
    Ok(HttpResponse::NoContent().finish())
}
