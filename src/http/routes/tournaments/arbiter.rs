//! An arbiter's rulings on a game.

use actix_web::web::Data;
use actix_web::{HttpResponse, post};
use serde::Deserialize;
use utoipa::ToSchema;
use utoipa_actix_web::service_config::ServiceConfig;

use crate::game::{Decision, GameId, Millis};
use crate::http::document::{CommandErrors, IdPath, Retry};
use crate::http::request::fields::{self, nullable};
use crate::http::request::{Id, PlayerBody, Style};
use crate::http::routes::settings::{LONGEST_CLOCK, duration};
use crate::http::views::{ArbiterAction, GameView, game_answer};
use crate::http::{Answer, Problem};
use crate::rules::{Color, MAX_PLIES, message};
use crate::service::{Games, Instruction, Tournaments};

pub fn configure(routes: &mut ServiceConfig) {
    routes.service(rule_on_game);
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({"action": "pause", "note": "网络故障"})))]
struct RulingRequest {
    action: ArbiterAction,
    /// For `undo`; 1 by default.
    plies: Option<usize>,
    /// For `add_time`.
    side: Option<Color>,
    ms: Option<Millis>,
    /// For `result`. Null is a draw.
    #[serde(default, deserialize_with = "nullable")]
    #[schema(value_type = Option<Color>)]
    winner: Option<Option<Color>>,
    /// Both players see it.
    note: Option<String>,
    version: Option<u64>,
}

impl RulingRequest {
    fn instruction(&self) -> Result<Instruction, Problem> {
        let given = [
            ("plies", self.plies.is_some(), ArbiterAction::Undo),
            ("side", self.side.is_some(), ArbiterAction::AddTime),
            ("ms", self.ms.is_some(), ArbiterAction::AddTime),
            ("winner", self.winner.flatten().is_some(), ArbiterAction::Result),
        ];
        if let Some((field, ..)) =
            given.into_iter().find(|&(_, is_given, action)| is_given && action != self.action)
        {
            return Err(Problem::invalid(
                field,
                message!("This `action` takes no `{field}`.", "这个 `action` 不接受 `{field}`。"),
            ));
        }
        Ok(Instruction::Plain(match self.action {
            ArbiterAction::Start => Decision::Start,
            ArbiterAction::Pause => Decision::Pause,
            ArbiterAction::Resume => Decision::Resume,
            ArbiterAction::Abort => Decision::Abort,
            ArbiterAction::Undo => {
                Decision::Undo { plies: fields::within("plies", self.plies, 1..=MAX_PLIES)?.unwrap_or(1) }
            }
            ArbiterAction::AddTime => {
                let time = duration("ms", self.ms, 1, LONGEST_CLOCK)?.ok_or_else(|| fields::missing("ms"))?;
                return Ok(Instruction::AddTime(self.side.ok_or_else(|| fields::missing("side"))?, time));
            }
            ArbiterAction::Result => match self.winner {
                Some(Some(winner)) => return Ok(Instruction::Win(winner)),
                Some(None) => Decision::Result { winner: None },
                None => {
                    let detail =
                        message!("Give the `winner`, or null for a draw.", "请给出 `winner`；和棋用 null。");
                    return Err(Problem::invalid("winner", detail));
                }
            },
        }))
    }
}

/// Rule on a game
///
/// For an arbiter of its tournament who does not play in it. The ruling joins the game's `rulings`. A finished game
/// takes only a correction of its result, which changes the standings and no rating.
#[utoipa::path(
    tag = "Tournaments",
    security(("token" = [])),
    params(IdPath, Style, Retry),
    request_body = RulingRequest,
    responses((status = 200, body = GameView), CommandErrors)
)]
#[post("/v1/games/{id}/arbiter")]
async fn rule_on_game(
    tournaments: Data<Tournaments>,
    games: Data<Games>,
    id: Id<GameId>,
    style: Style,
    sent: PlayerBody<RulingRequest>,
) -> Answer {
    let (instruction, version) = (sent.body.instruction()?, sent.call.seen_version(sent.body.version));
    let seated = tournaments
        .rule(&sent.call, &id.0, version, instruction, fields::text("note", sent.body.note)?)
        .await?;
    Ok(game_answer(HttpResponse::Ok(), &seated, style, games.now()))
}
