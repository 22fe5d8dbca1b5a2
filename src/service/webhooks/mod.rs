//! Telling an app what its users should hear, by the Standard Webhooks specification. A webhook is stored with the
//! change that it tells of, and the [`Courier`] delivers it afterwards.

mod courier;

pub(super) use courier::Courier;
pub use courier::Receiver;
use serde_json::{Value, json};

use super::Result;
use crate::game::{Event, Game, GameId, Phase, PlayerId, Seek, Time};
use crate::rules::{BySide, Side};
use crate::store::Tx;

const OFFER: &str = "game.offer";

/// About an online game, for the player of one side.
pub(super) struct Webhook {
    kind: &'static str,
    to: Side,
    game: GameId,
    version: u64,
    at: Time,
}

impl Webhook {
    pub fn all_for(game: &Game, events: &[Event]) -> Vec<Webhook> {
        let mut told = Vec::new();
        for event in events {
            match *event {
                Event::Started => told.extend(Side::BOTH.map(|side| ("game.started", side))),
                Event::Finished | Event::Corrected => {
                    told.extend(Side::BOTH.map(|side| ("game.finished", side)))
                }
                Event::Offered { by } => told.push((OFFER, !by)),
                Event::Moved
                | Event::TookBack { .. }
                | Event::Revised
                | Event::ModeOrStatusChanged
                | Event::Invited => {}
            }
        }
        let begins_turn = |event: &Event| {
            matches!(
                event,
                Event::Started | Event::Moved | Event::TookBack { .. } | Event::ModeOrStatusChanged
            )
        };
        if game.state.phase == Phase::Playing && events.iter().any(begins_turn) {
            told.push(("game.your_turn", game.progress().turn));
        }
        told.into_iter().map(|(kind, to)| Webhook::new(kind, to, game)).collect()
    }

    pub fn offer(game: &Game, by: Side) -> Webhook {
        Webhook::new(OFFER, !by, game)
    }

    fn new(kind: &'static str, to: Side, Game { state, .. }: &Game) -> Webhook {
        Webhook { kind, to, game: state.id.clone(), version: state.version, at: state.updated_at }
    }

    pub async fn store(&self, tx: &mut Tx, rivals: &BySide<Option<PlayerId>>) -> Result<()> {
        let Some(player) = &rivals[self.to] else { return Ok(()) };
        store(tx, self.kind, player, self.at, json!({"game": self.game.as_str(), "version": self.version}))
            .await
    }
}

pub(super) async fn store_challenge(tx: &mut Tx, seek: &Seek) -> Result<()> {
    let Some(player) = &seek.wish.opponent else { return Ok(()) };
    store(
        tx,
        "seek.received",
        player,
        seek.created_at,
        json!({"game": null, "version": null, "seek": seek.id.as_str()}),
    )
    .await
}

async fn store(tx: &mut Tx, kind: &str, player: &PlayerId, now: Time, mut data: Value) -> Result<()> {
    if !tx.keeps_webhooks() {
        return Ok(());
    }
    let Some(player) = tx.player(player).await? else { return Ok(()) };
    (data["player"], data["subject"]) = (player.id.as_str().into(), player.subject.into());
    let body = json!({"type": kind, "timestamp": now.to_string(), "data": data});
    Ok(tx.insert_webhook(&player.id, &body.to_string(), now).await?)
}
