//! Collections of games.

use actix_web::web::Data;
use actix_web::{HttpResponse, delete, get, patch, post, put};
use serde::Deserialize;
use utoipa::{IntoParams, ToSchema};
use utoipa_actix_web::service_config::ServiceConfig;

use super::invites::Share;
use crate::game::{CollectionId, GameId};
use crate::http::document::{GamePath, IdPath, ItemErrors, Lang, NotFound, Retry, SpectatorKey, WriteErrors};
use crate::http::request::fields::{self, nullable};
use crate::http::request::{Id, Identifier, Nothing, Paging, Params, PartId, PlayerBody};
use crate::http::views::{CollectionView, List};
use crate::http::{Answer, Problem};
use crate::service::{Catalog, CollectionEdit, Proven, SeenCollection, Viewer};

pub fn configure(routes: &mut ServiceConfig) {
    routes
        .service(create_collection)
        .service(list_collections)
        .service(get_collection)
        .service(edit_collection)
        .service(delete_collection)
        .service(add_to_collection)
        .service(take_from_collection)
        .service(share_collection)
        .service(unshare_collection);
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({"name": "全国个人赛"})))]
struct CollectionRequest {
    name: String,
    note: Option<String>,
    /// The id of the collection that it lies in.
    parent: Option<String>,
    /// Lets every player read it, with its comments. Only the server's owner can do that.
    public: Option<bool>,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({"note": "1956 年至今"})))]
struct CollectionChange {
    name: Option<String>,
    /// Null removes it.
    #[serde(default, deserialize_with = "nullable")]
    #[schema(value_type = Option<String>)]
    note: Option<Option<String>>,
    /// Null moves it to the top.
    #[serde(default, deserialize_with = "nullable")]
    #[schema(value_type = Option<String>)]
    parent: Option<Option<String>>,
    public: Option<bool>,
}

impl TryFrom<CollectionChange> for CollectionEdit {
    type Error = Problem;

    fn try_from(CollectionChange { name, note, parent, public }: CollectionChange) -> Result<Self, Problem> {
        Ok(CollectionEdit {
            name: fields::name("name", name)?,
            note: note.map(|note| fields::text("note", note)).transpose()?,
            parent: parent.map(|id| id.as_deref().map(Identifier::read).transpose()).transpose()?,
            is_public: public,
        })
    }
}

async fn counted(
    catalog: &Catalog,
    viewer: &Viewer,
    seen: SeenCollection,
) -> Result<CollectionView, Problem> {
    let games = catalog.count_games(viewer, &seen).await?;
    Ok(CollectionView::new(seen, games))
}

async fn view(catalog: &Catalog, viewer: Viewer, id: &CollectionId) -> Result<CollectionView, Problem> {
    counted(catalog, &viewer, catalog.collection(&viewer, id).await?).await
}

/// Make a collection
///
/// Fill it with `POST /v1/imports?collection=`, or game by game.
#[utoipa::path(
    tag = "Database",
    security(("token" = [])),
    params(Lang, Retry),
    request_body = CollectionRequest,
    responses((status = 201, body = CollectionView), WriteErrors, NotFound)
)]
#[post("/v1/collections")]
async fn create_collection(catalog: Data<Catalog>, sent: PlayerBody<CollectionRequest>) -> Answer {
    let CollectionRequest { name, note, parent, public } = sent.body;
    let change = CollectionChange { name: Some(name), note: Some(note), parent: Some(parent), public };
    let id = catalog.create_collection(&sent.call, change.try_into()?).await?;
    let made = view(&catalog, Viewer::Player(sent.call.caller), &id).await?;
    Ok(HttpResponse::Created().insert_header(("location", format!("/v1/collections/{id}"))).json(made))
}

/// List collections
///
/// The caller's own, oldest first, and then the public ones. With a key, those that it opens.
#[utoipa::path(
    tag = "Database",
    security(("token" = [])),
    params(Paging, SpectatorKey, Lang),
    responses((status = 200, body = List<CollectionView>), ItemErrors)
)]
#[get("/v1/collections")]
async fn list_collections(catalog: Data<Catalog>, viewer: Viewer, paging: Params<Paging>) -> Answer {
    let (page, next) = paging.0.of_fixed_list(catalog.collections(&viewer).await?, |_| true)?;
    let mut items = Vec::new();
    for seen in page {
        items.push(counted(&catalog, &viewer, seen).await?);
    }
    Ok(HttpResponse::Ok().json(List::new(items, next)))
}

/// Read a collection
///
/// Its games are at `GET /v1/games?collection=`.
#[utoipa::path(
    tag = "Database",
    security(("token" = [])),
    params(IdPath, SpectatorKey, Lang),
    responses((status = 200, body = CollectionView), ItemErrors)
)]
#[get("/v1/collections/{id}")]
async fn get_collection(catalog: Data<Catalog>, viewer: Viewer, id: Id<CollectionId>) -> Answer {
    Ok(HttpResponse::Ok().json(view(&catalog, viewer, &id.0).await?))
}

/// Change a collection
///
/// Renames it, or moves it with all that lies under it.
#[utoipa::path(
    tag = "Database",
    security(("token" = [])),
    params(IdPath, Lang),
    request_body = CollectionChange,
    responses((status = 200, body = CollectionView), WriteErrors, NotFound)
)]
#[patch("/v1/collections/{id}")]
async fn edit_collection(
    catalog: Data<Catalog>,
    id: Id<CollectionId>,
    sent: PlayerBody<CollectionChange>,
) -> Answer {
    catalog.edit_collection(&sent.call.caller.clone().try_into()?, &id.0, sent.body.try_into()?).await?;
    Ok(HttpResponse::Ok().json(view(&catalog, Viewer::Player(sent.call.caller), &id.0).await?))
}

/// What becomes of the games of a collection that is deleted.
#[derive(Clone, Copy, PartialEq, Eq, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum GameFate {
    Keep,
    Delete,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Deletion {
    /// `keep` by default. Games that are in another collection too, and online games under way, always stay.
    games: Option<GameFate>,
}

/// Delete a collection
///
/// With those under it. If the request is cut short, send it again.
#[utoipa::path(
    tag = "Database",
    security(("token" = [])),
    params(IdPath, Deletion, Lang),
    responses((status = 204, description = "It is gone."), ItemErrors)
)]
#[delete("/v1/collections/{id}")]
async fn delete_collection(
    catalog: Data<Catalog>,
    caller: Proven,
    id: Id<CollectionId>,
    deletion: Params<Deletion>,
) -> Answer {
    catalog.delete_collection(&caller, &id.0, deletion.0.games == Some(GameFate::Delete)).await?;
    Ok(HttpResponse::NoContent().finish())
}

/// Put a game into a collection
///
/// At its end. A game can be in several.
#[utoipa::path(
    tag = "Database",
    security(("token" = [])),
    params(IdPath, GamePath, Lang),
    responses((status = 204, description = "It is there."), ItemErrors)
)]
#[put("/v1/collections/{id}/games/{game}")]
async fn add_to_collection(
    catalog: Data<Catalog>,
    caller: Proven,
    id: Id<CollectionId>,
    game: PartId<GameId>,
) -> Answer {
    catalog.add_to_collection(&caller, &id.0, game.0).await?;
    Ok(HttpResponse::NoContent().finish())
}

/// Take a game out of a collection
///
/// The game itself stays, also in any collection under this one.
#[utoipa::path(
    tag = "Database",
    security(("token" = [])),
    params(IdPath, GamePath, Lang),
    responses((status = 204, description = "It is not there."), ItemErrors)
)]
#[delete("/v1/collections/{id}/games/{game}")]
async fn take_from_collection(
    catalog: Data<Catalog>,
    caller: Proven,
    id: Id<CollectionId>,
    game: PartId<GameId>,
) -> Answer {
    catalog.take_from_collection(&caller, &id.0, game.0).await?;
    Ok(HttpResponse::NoContent().finish())
}

/// Share a collection
///
/// The key opens it, those under it, their games without comments, and searches, exports and the explorer within them.
/// It is the same until the caller revokes it.
#[utoipa::path(
    tag = "Database",
    security(("token" = [])),
    params(IdPath, Lang),
    responses((status = 200, body = Share), WriteErrors, NotFound)
)]
#[post("/v1/collections/{id}/share")]
async fn share_collection(catalog: Data<Catalog>, id: Id<CollectionId>, sent: PlayerBody<Nothing>) -> Answer {
    let key = catalog.share_collection(&sent.call.caller.try_into()?, &id.0).await?;
    Ok(HttpResponse::Ok().json(Share { key: key.to_string() }))
}

/// Stop sharing a collection
///
/// Its key opens nothing any more.
#[utoipa::path(
    tag = "Database",
    security(("token" = [])),
    params(IdPath, Lang),
    responses((status = 204, description = "It has no key."), ItemErrors)
)]
#[delete("/v1/collections/{id}/share")]
async fn unshare_collection(catalog: Data<Catalog>, caller: Proven, id: Id<CollectionId>) -> Answer {
    catalog.unshare_collection(&caller, &id.0).await?;
    Ok(HttpResponse::NoContent().finish())
}
