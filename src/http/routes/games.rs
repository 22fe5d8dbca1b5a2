//! Creating, listing, changing and deleting games.

use actix_web::web::Data;
use actix_web::{HttpResponse, HttpResponseBuilder, delete, get, patch, post};
use serde::Deserialize;
use utoipa::{IntoParams, ToSchema};
use utoipa_actix_web::service_config::ServiceConfig;

use super::commands::{Versioned, carry_out};
use super::filters::{Filters, Sorting};
use super::position::PositionRequest;
use super::settings::{self, SideOrRandom};
use crate::game::{Game, GameId, Millis, Mode, SaveId, UndoPolicy};
use crate::http::document::{
    CommandErrors, Conflict, IdPath, ItemErrors, Lang, NotFound, Retry, SpectatorKey, Wait, WriteErrors,
};
use crate::http::request::fields::{self, nullable};
use crate::http::request::{Id, Identifier, Paging, Params, PlayerBody, Style};
use crate::http::views::{
    ClockSettings, GameSummary, GameView, List, copy_answer, game_answer, listing_view,
};
use crate::http::{Answer, Problem};
use crate::record::tags;
use crate::rules::{Variant, message};
use crate::service::{
    Action, Catalog, Choices, Games, Lobby, NewGame, Origin, Proven, Records, Seated, Viewer,
};

pub fn configure(routes: &mut ServiceConfig) {
    routes
        .service(create_game)
        .service(list_games)
        .service(edit_game)
        .service(delete_game)
        .service(restart_game)
        .service(call_off_rematch);
}

/// What to copy a new game from. Name one source.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct Source {
    save: Option<String>,
    game: Option<String>,
    library: Option<String>,
    /// The share key of another player's `save`, or of a `game` that is over.
    key: Option<String>,
    /// How many of its moves to copy. By default all, but of a library entry that is no opening, none. A save with a `goal`
    /// opens as a problem unless this is given.
    ply: Option<usize>,
}

impl TryFrom<Source> for Origin {
    type Error = Problem;

    fn try_from(Source { save, game, library, key, ply }: Source) -> Result<Origin, Problem> {
        match (save, game, library, key) {
            (Some(id), None, None, None) => Ok(Origin::Save { id: Identifier::read(&id)?, ply }),
            (None, Some(id), None, None) => Ok(Origin::Game { id: Identifier::read(&id)?, ply }),
            (None, None, Some(id), None) => Ok(Origin::Library { id, ply }),
            (Some(id), None, None, Some(key)) => {
                let key = key.parse().map_err(|_| SaveId::not_found())?;
                Ok(Origin::SharedSave { id: Identifier::read(&id)?, key, ply })
            }
            (None, Some(id), None, Some(key)) => {
                let key = key.parse().map_err(|_| GameId::not_found())?;
                Ok(Origin::SharedGame { id: Identifier::read(&id)?, key, ply })
            }
            (None, None, Some(_), Some(_)) => Err(fields::exclusive("from.library", "from.key")),
            _ => Err(Problem::invalid(
                "from",
                message!(
                    "`from` must name one `save`, `game` or `library` entry.",
                    "`from` 应指定一个 `save`、`game` 或 `library`。"
                ),
            )),
        }
    }
}

/// A position or a source to start from, and settings. With `from`, the source gives the settings not named.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({"mode": "ai", "level": 3, "side": "red"})))]
struct GameRequest {
    /// `xiangqi` by default.
    variant: Option<Variant>,
    /// The width of a gomoku board, 15 by default.
    size: Option<usize>,
    fen: Option<String>,
    moves: Option<Vec<String>>,
    from: Option<Source>,
    /// In the place of `fen`: an id from `/v1/variants`, or a Chinese name such as 让双马.
    handicap: Option<String>,
    /// `hotseat` by default. A `record` is not played but edited, and takes the notes of its source with it.
    mode: Option<Mode>,
    /// The caller's side; by default the side to move.
    side: Option<SideOrRandom>,
    /// From 0 (random moves) to 10 (full strength); 3 by default.
    #[schema(minimum = 0, maximum = 10)]
    level: Option<i64>,
    /// The longest that the computer thinks; 1,000 by default.
    #[serde(default, deserialize_with = "nullable")]
    #[schema(value_type = Option<u64>)]
    think_ms: Option<Option<Millis>>,
    /// Makes the computer's choices below level 10 repeatable, within one release.
    #[serde(default, deserialize_with = "nullable")]
    #[schema(value_type = Option<u64>)]
    seed: Option<Option<u64>>,
    undo: Option<UndoPolicy>,
    /// Null takes away the clock of a source.
    #[serde(default, deserialize_with = "nullable")]
    #[schema(value_type = Option<ClockSettings>)]
    clock: Option<Option<ClockSettings>>,
    title: Option<String>,
    /// Of a `record`, by PGN's names.
    #[schema(value_type = Option<BTreeMap<String, Option<String>>>)]
    tags: Option<tags::Changes>,
}

impl GameRequest {
    /// Refuses a field that means nothing in its mode.
    fn check_mode(&self) -> Result<(), Problem> {
        let of_play = [
            ("side", self.side.is_some()),
            ("level", self.level.is_some()),
            ("think_ms", self.think_ms.flatten().is_some()),
            ("seed", self.seed.flatten().is_some()),
            ("undo", self.undo.is_some()),
            ("clock", matches!(self.clock, Some(Some(_)))),
        ];
        match (self.mode == Some(Mode::Record), of_play.into_iter().find(|&(_, is_given)| is_given)) {
            (true, Some((field, _))) => Err(Problem::invalid(
                field,
                message!(
                    "A `record` is not played, so it has no `{field}`.",
                    "`record` 不用于对弈，没有 `{field}`。"
                ),
            )),
            (false, _) if self.tags.is_some() => Err(Problem::invalid(
                "tags",
                message!("`tags` needs the mode `record`.", "`tags` 须与 `record` 模式一起使用。"),
            )),
            _ => Ok(()),
        }
    }
}

impl TryFrom<GameRequest> for NewGame {
    type Error = Problem;

    fn try_from(mut request: GameRequest) -> Result<NewGame, Problem> {
        let GameRequest { variant, size, fen, moves, .. } = request;
        let mut position = PositionRequest { variant, size, fen, moves };
        if let Some(name) = &request.handicap {
            if request.from.is_some() || position.fen.is_some() {
                return Err(fields::exclusive(
                    "handicap",
                    if request.from.is_some() { "from" } else { "fen" },
                ));
            }
            let handicap = settings::handicap(name, variant)?;
            (position.variant, position.fen) = (Some(handicap.variant), Some(handicap.fen()));
        }
        let origin = match (request.from, position.given()) {
            (Some(_), Some(field)) => return Err(fields::exclusive("from", field)),
            (Some(source), None) => source.try_into()?,
            (None, _) => Origin::Described(position.into()),
        };
        let choices = Choices {
            times: request.clock.iter_mut().flatten().next().map_or(Ok(Vec::new()), settings::take_times)?,
            mode: request.mode,
            side: request.side.map(Into::into),
            level: settings::level(request.level)?,
            think: request.think_ms.map(|time| settings::think("think_ms", time)).transpose()?,
            seed: request.seed,
            undo: request.undo,
            control: request.clock.map(settings::control).transpose()?,
        };
        Ok(NewGame { origin, choices, title: fields::text("title", request.title)? })
    }
}

/// Start a game
///
/// From the usual start, a FEN and moves, a save, or any ply of another game.
#[utoipa::path(
    tag = "Games",
    security(("token" = []), ()),
    params(Style, Wait, Retry),
    request_body = GameRequest,
    responses((status = 201, body = GameView), WriteErrors, NotFound)
)]
#[post("/v1/games")]
async fn create_game(
    games: Data<Games>,
    records: Data<Records>,
    style: Style,
    sent: PlayerBody<GameRequest>,
) -> Answer {
    sent.body.check_mode()?;
    let tags = sent.body.tags.clone().unwrap_or_default();
    let new: NewGame = sent.body.try_into()?;
    if new.choices.mode == Some(Mode::Record) {
        let seated = records.create_record(&sent.call, &new.origin, new.title, &tags).await?;
        return Ok(game_answer(created(&seated), &seated, style, games.now()));
    }
    // If the source cannot be read, either the game is refused for that or this repeats a request that has made it.
    let left_out = records.left_behind(&sent.call.caller, &new.origin).await.unwrap_or_default();
    let seated = games.create(&sent.call, new).await?;
    Ok(copy_answer(created(&seated), &seated, &left_out, style, games.now()))
}

fn created(seated: &Seated<Game>) -> HttpResponseBuilder {
    let mut response = HttpResponse::Created();
    response.insert_header(("location", format!("/v1/games/{}", seated.game.state.id)));
    response
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Counting {
    /// Whether the answer has a `total`.
    count: Option<bool>,
}

/// List and search games
///
/// The caller's own, or those of a collection. Newest first by default, and without their moves.
#[utoipa::path(
    tag = "Games",
    security(("token" = [])),
    params(Filters, Sorting, Counting, Paging, SpectatorKey, Style),
    responses((status = 200, body = List<GameSummary>), ItemErrors)
)]
#[get("/v1/games")]
async fn list_games(
    (catalog, games): (Data<Catalog>, Data<Games>),
    viewer: Viewer,
    style: Style,
    (filters, sorting, counting): (Params<Filters>, Params<Sorting>, Params<Counting>),
    paging: Params<Paging>,
) -> Answer {
    let search = filters.0.search(sorting.0.sort.unwrap_or_default())?;
    let listing =
        catalog.search(&viewer, &search, &paging.0.request()?, counting.0.count == Some(true)).await?;
    Ok(HttpResponse::Ok().json(listing_view(&listing, style, games.now())))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({"mode": "ai", "side": "red", "level": 5})))]
struct GameEdit {
    /// Null removes it.
    #[serde(default, deserialize_with = "nullable")]
    #[schema(value_type = Option<String>)]
    title: Option<Option<String>>,
    /// `hotseat` or `ai`.
    mode: Option<Mode>,
    /// The caller's side against the computer. It stays as it is, or else is the side to move.
    side: Option<SideOrRandom>,
    #[schema(minimum = 0, maximum = 10)]
    level: Option<i64>,
    /// Of a record: those to set, and null for those to remove. `Result` sets its result.
    #[schema(value_type = Option<BTreeMap<String, Option<String>>>)]
    tags: Option<tags::Changes>,
    version: Option<u64>,
}

/// Change a game's title, mode or tags
///
/// Switches between two players and the computer in mid-game.
#[utoipa::path(
    tag = "Games",
    security(("token" = []), ()),
    params(IdPath, Style, Wait),
    request_body = GameEdit,
    responses((status = 200, body = GameView), CommandErrors)
)]
#[patch("/v1/games/{id}")]
async fn edit_game(games: Data<Games>, id: Id<GameId>, style: Style, sent: PlayerBody<GameEdit>) -> Answer {
    let GameEdit { title, mode, side, level, tags, version } = sent.body;
    let title = title.map(|title| fields::text("title", title)).transpose()?;
    let version = sent.call.seen_version(version);
    let action =
        Action::Edit { title, mode, side: side.map(Into::into), level: settings::level(level)?, tags };
    carry_out(&games, &sent.call, &id.0, version, action, style).await
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct AtVersion {
    /// Delete the game only if it has this version.
    version: Option<u64>,
}

/// Delete a game
///
/// Its saves stay. An online game cannot be deleted while it is played, and afterwards is only hidden from the caller.
#[utoipa::path(
    tag = "Games",
    security(("token" = []), ()),
    params(IdPath, AtVersion, Lang),
    responses((status = 204, description = "It is gone."), CommandErrors)
)]
#[delete("/v1/games/{id}")]
async fn delete_game(
    games: Data<Games>,
    id: Id<GameId>,
    query: Params<AtVersion>,
    sent: PlayerBody<Versioned>,
) -> Answer {
    games
        .delete(&sent.call.caller, &id.0, sent.call.seen_version(sent.body.version.or(query.0.version)))
        .await?;
    Ok(HttpResponse::NoContent().finish())
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({"swap_sides": true})))]
struct RestartRequest {
    swap_sides: Option<bool>,
    version: Option<u64>,
}

/// Start again
///
/// A new game with the same start and settings. On a finished online game this proposes a rematch, which the
/// other player joins with the same call.
#[utoipa::path(
    tag = "Games",
    security(("token" = []), ()),
    params(IdPath, Style, Wait, Retry),
    request_body = RestartRequest,
    responses((status = 201, body = GameView), CommandErrors)
)]
#[post("/v1/games/{id}/restart")]
async fn restart_game(
    games: Data<Games>,
    lobby: Data<Lobby>,
    id: Id<GameId>,
    style: Style,
    sent: PlayerBody<RestartRequest>,
) -> Answer {
    let RestartRequest { swap_sides, version } = sent.body;
    let seated = lobby.restart(&sent.call, &id.0, version, swap_sides.unwrap_or(false)).await?;
    Ok(game_answer(created(&seated), &seated, style, games.now()))
}

/// Cancel or decline a rematch
///
/// The waiting game is aborted, and this game's `rematch` is null again.
#[utoipa::path(
    tag = "Online",
    security(("token" = [])),
    params(IdPath, Lang),
    responses((status = 204, description = "No rematch is waiting."), ItemErrors, Conflict)
)]
#[delete("/v1/games/{id}/rematch")]
async fn call_off_rematch(lobby: Data<Lobby>, caller: Proven, id: Id<GameId>) -> Answer {
    lobby.call_off_rematch(&caller, &id.0).await?;
    Ok(HttpResponse::NoContent().finish())
}
