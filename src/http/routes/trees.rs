//! Variations, comments and glyphs, in games and in saves.

use actix_web::http::StatusCode;
use actix_web::http::header::ContentType;
use actix_web::web::Data;
use actix_web::{HttpRequest, HttpResponse, delete, get, patch, post};
use serde::Deserialize;
use utoipa::{IntoParams, ToSchema};
use utoipa_actix_web::service_config::ServiceConfig;

use super::commands::Versioned;
use crate::game::{GameId, SaveId};
use crate::http::document::{
    CommandErrors, Conflict, IdPath, ItemErrors, Lang, NodePath, NotFound, SpectatorKey, WriteErrors,
};
use crate::http::request::fields::{self, nullable};
use crate::http::request::{Id, Params, PlayerBody, Style};
use crate::http::views::{EditedNode, TreeView};
use crate::http::{Answer, Problem};
use crate::record::{NodeEdit, NodeId, TreeEdit, named_glyph};
use crate::rules::{Notation, message};
use crate::service::{EditedTree, MoveTree, Reader, Records, Viewer};
use crate::text::Comment;

pub fn configure(routes: &mut ServiceConfig) {
    routes
        .service(get_game_tree)
        .service(add_game_node)
        .service(change_game_node)
        .service(delete_game_node)
        .service(get_save_tree)
        .service(add_save_node)
        .service(change_save_node)
        .service(delete_save_node);
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({"parent": "0000000000000000", "move": "相三进五"})))]
struct NewNode {
    /// The id of the node after which it is played.
    parent: String,
    /// In any notation of the game.
    #[serde(rename = "move")]
    text: String,
    /// Add it only if the tree still has this version.
    version: Option<u64>,
}

impl NewNode {
    fn edit(&self) -> TreeEdit {
        TreeEdit::Add { parent: NodeId::read(&self.parent), text: self.text.clone(), luck: rand::random() }
    }
}

/// A sign such as `!?` or `±`, or one of PGN's numeric annotation glyphs, as `$14` or 14.
#[derive(Deserialize, ToSchema)]
#[serde(untagged)]
enum Glyph {
    Sign(String),
    Number(i64),
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({"comment": "顺炮", "glyph": "!"})))]
struct NodeChange {
    /// Null or an empty text removes it.
    #[serde(default, deserialize_with = "nullable")]
    #[schema(value_type = Option<String>)]
    comment: Option<Option<String>>,
    /// It takes the place of all that the move has. Null removes them.
    #[serde(default, deserialize_with = "nullable")]
    #[schema(value_type = Option<Glyph>)]
    glyph: Option<Option<Glyph>>,
    /// Makes its line the first continuation at the nearest fork where it is not.
    promote: Option<bool>,
    /// Change it only if the tree still has this version, so that another device's comment is not written over.
    version: Option<u64>,
}

impl NodeChange {
    fn edit(&self) -> Result<NodeEdit, Problem> {
        let comment: Option<Comment> =
            fields::text("comment", self.comment.clone().map(Option::unwrap_or_default))?;
        let read = |glyph: &Option<Glyph>| match glyph {
            None => Some(Vec::new()),
            Some(Glyph::Sign(sign)) if sign.is_empty() => Some(Vec::new()),
            Some(Glyph::Sign(sign)) => named_glyph(sign).map(|glyph| vec![glyph]),
            Some(Glyph::Number(number)) => named_glyph(&number.to_string()).map(|glyph| vec![glyph]),
        };
        let unknown = || {
            let detail = message!(
                "`glyph` must be !, ?, !!, ??, !?, ?! or one from $1 to $255.",
                "`glyph` 应为 !、?、!!、??、!?、?!，或 $1 到 $255。"
            );
            Problem::invalid("glyph", detail)
        };
        let glyphs = self.glyph.as_ref().map(|glyph| read(glyph).ok_or_else(unknown)).transpose()?;
        Ok(NodeEdit { comment: comment.map(String::from), glyphs, promotes: self.promote == Some(true) })
    }
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct TreeVersion {
    /// Delete it only if the tree has this version.
    version: Option<u64>,
}

fn named_node(request: &HttpRequest) -> NodeId {
    NodeId::read(request.match_info().query("node"))
}

fn json(tree: MoveTree) -> Vec<u8> {
    serde_json::to_vec(&TreeView::from(tree)).unwrap_or_default()
}

fn tree_answer(json: Vec<u8>) -> HttpResponse {
    HttpResponse::Ok().content_type(ContentType::json()).body(json)
}

fn edit_answer(
    EditedTree { version, node, has_changed }: EditedTree,
    if_changed: StatusCode,
) -> HttpResponse {
    let Some(node) = node else { return HttpResponse::NoContent().finish() };
    HttpResponse::build(if has_changed { if_changed } else { StatusCode::OK })
        .json(EditedNode::new(node, version))
}

/// Read a game's move tree
///
/// Its moves, with the caller's variations, comments and glyphs.
#[utoipa::path(
    tag = "Annotating",
    security(("token" = []), ()),
    params(IdPath, SpectatorKey, Style),
    responses((status = 200, body = TreeView), ItemErrors)
)]
#[get("/v1/games/{id}/tree")]
async fn get_game_tree(records: Data<Records>, viewer: Viewer, id: Id<GameId>, style: Style) -> Answer {
    Ok(tree_answer(records.game_tree(&viewer, &id.0, style.notation, json).await?))
}

/// Add a move to a game's tree
///
/// After the last move of a record it goes on with the main line, and elsewhere it is a variation. A game that was
/// played takes variations once it is finished.
#[utoipa::path(
    tag = "Annotating",
    security(("token" = []), ()),
    params(IdPath, Style),
    request_body = NewNode,
    responses(
        (status = 201, body = EditedNode),
        (status = 200, description = "It was there already.", body = EditedNode),
        CommandErrors,
    )
)]
#[post("/v1/games/{id}/tree")]
async fn add_game_node(
    records: Data<Records>,
    id: Id<GameId>,
    style: Style,
    sent: PlayerBody<NewNode>,
) -> Answer {
    let edit = (&sent.body.edit(), sent.body.version);
    Ok(edit_answer(
        records.edit_game_tree(&sent.call, &id.0, edit, style.notation).await?,
        StatusCode::CREATED,
    ))
}

/// Change a node of a game's tree
///
/// Sets its comment or glyph, or promotes its line. The moves of a game that was played stay its main line.
#[utoipa::path(
    tag = "Annotating",
    security(("token" = []), ()),
    params(IdPath, NodePath, Style),
    request_body = NodeChange,
    responses((status = 200, body = EditedNode), CommandErrors)
)]
#[patch("/v1/games/{id}/tree/{node}")]
async fn change_game_node(
    records: Data<Records>,
    id: Id<GameId>,
    request: HttpRequest,
    style: Style,
    sent: PlayerBody<NodeChange>,
) -> Answer {
    let edit = (&TreeEdit::Change(named_node(&request), sent.body.edit()?), sent.body.version);
    Ok(edit_answer(records.edit_game_tree(&sent.call, &id.0, edit, style.notation).await?, StatusCode::OK))
}

/// Delete a node of a game's tree
///
/// With all that follows it. Its first alternative takes its place.
#[utoipa::path(
    tag = "Annotating",
    security(("token" = []), ()),
    params(IdPath, NodePath, TreeVersion, Lang),
    responses((status = 204, description = "It is gone."), CommandErrors)
)]
#[delete("/v1/games/{id}/tree/{node}")]
async fn delete_game_node(
    records: Data<Records>,
    id: Id<GameId>,
    request: HttpRequest,
    query: Params<TreeVersion>,
    sent: PlayerBody<Versioned>,
) -> Answer {
    let edit = (&TreeEdit::Delete(named_node(&request)), sent.body.version.or(query.0.version));
    Ok(edit_answer(records.edit_game_tree(&sent.call, &id.0, edit, Notation::Iccs).await?, StatusCode::OK))
}

/// Read a save's move tree
///
/// As a game's.
#[utoipa::path(
    tag = "Annotating",
    security(("token" = []), ()),
    params(IdPath, SpectatorKey, Style),
    responses((status = 200, body = TreeView), ItemErrors)
)]
#[get("/v1/saves/{id}/tree")]
async fn get_save_tree(records: Data<Records>, reader: Reader, id: Id<SaveId>, style: Style) -> Answer {
    Ok(tree_answer(records.save_tree(&reader, &id.0, style.notation, json).await?))
}

/// Add a move to a save's tree
///
/// As to a record's.
#[utoipa::path(
    tag = "Annotating",
    security(("token" = []), ()),
    params(IdPath, Style),
    request_body = NewNode,
    responses(
        (status = 201, body = EditedNode),
        (status = 200, description = "It was there already.", body = EditedNode),
        WriteErrors, NotFound, Conflict,
    )
)]
#[post("/v1/saves/{id}/tree")]
async fn add_save_node(
    records: Data<Records>,
    id: Id<SaveId>,
    style: Style,
    sent: PlayerBody<NewNode>,
) -> Answer {
    let edit = (&sent.body.edit(), sent.body.version);
    Ok(edit_answer(
        records.edit_save_tree(&sent.call.caller, &id.0, edit, style.notation).await?,
        StatusCode::CREATED,
    ))
}

/// Change a node of a save's tree
///
/// As of a record's.
#[utoipa::path(
    tag = "Annotating",
    security(("token" = []), ()),
    params(IdPath, NodePath, Style),
    request_body = NodeChange,
    responses((status = 200, body = EditedNode), WriteErrors, NotFound, Conflict)
)]
#[patch("/v1/saves/{id}/tree/{node}")]
async fn change_save_node(
    records: Data<Records>,
    id: Id<SaveId>,
    request: HttpRequest,
    style: Style,
    sent: PlayerBody<NodeChange>,
) -> Answer {
    let edit = (&TreeEdit::Change(named_node(&request), sent.body.edit()?), sent.body.version);
    Ok(edit_answer(
        records.edit_save_tree(&sent.call.caller, &id.0, edit, style.notation).await?,
        StatusCode::OK,
    ))
}

/// Delete a node of a save's tree
///
/// With all that follows it. Its first alternative takes its place.
#[utoipa::path(
    tag = "Annotating",
    security(("token" = []), ()),
    params(IdPath, NodePath, TreeVersion, Lang),
    responses((status = 204, description = "It is gone."), WriteErrors, NotFound, Conflict)
)]
#[delete("/v1/saves/{id}/tree/{node}")]
async fn delete_save_node(
    records: Data<Records>,
    id: Id<SaveId>,
    request: HttpRequest,
    query: Params<TreeVersion>,
    sent: PlayerBody<Versioned>,
) -> Answer {
    let edit = (&TreeEdit::Delete(named_node(&request)), sent.body.version.or(query.0.version));
    Ok(edit_answer(
        records.edit_save_tree(&sent.call.caller, &id.0, edit, Notation::Iccs).await?,
        StatusCode::OK,
    ))
}
