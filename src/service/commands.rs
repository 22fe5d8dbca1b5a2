//! Changing a game: load it, let it decide, and commit only if nobody else has changed it meanwhile.

use std::pin::pin;
use std::sync::OnceLock;

use super::error::until_settled;
use super::{Call, Error, Result, Seated, Service, SideChoice};
use crate::game::{Command, Conflict, Edit, Game, GameId, Mode, OfferKind, PlayerId, Refusal};
use crate::rules::{MoveText, message};
use crate::store::{Mark, Write};

/// A command as a caller gives it, before the game that it is for is known.
#[derive(Clone, Debug)]
pub enum Order {
    Plain(Command),
    Move(String),
    Resign(Option<SideChoice>),
    Offer(OfferKind),
    Edit { title: Option<Option<String>>, mode: Option<Mode>, side: Option<SideChoice>, level: Option<u8> },
}

impl Service {
    pub async fn command(
        &self,
        call: &Call,
        id: &GameId,
        version: Option<u64>,
        order: Order,
    ) -> Result<Seated<Game>> {
        let first_seen = OnceLock::new();
        // Pinned here, or each layer that it is handed through would hold a copy of its kilobytes.
        let change = pin!(until_settled(|| self.attempt(call, id, version, &order, &first_seen)));
        self.game_once(call, change).await
    }

    async fn attempt(
        &self,
        call: &Call,
        id: &GameId,
        version: Option<u64>,
        order: &Order,
        first_seen: &OnceLock<Vec<MoveText>>,
    ) -> Result<Seated<Game>> {
        self.make_up_for_outage().await?;
        let mut seated = self.game_at_version(&call.player, id, version).await?;
        // After a lost race the command may be decided again, but never for other moves than it was meant for.
        let moves = seated.game.position().texts();
        if first_seen.get_or_init(|| moves.to_vec()) != moves {
            return Err(stale(seated));
        }
        let command = self.command_for(&seated.game, order).await?;

        let now = self.now();
        let (game, seat) = (&mut seated.game, seated.seat.ok_or(Error::Internal)?);
        let (read, awaited_computer) = (Mark::of(game), game.awaits_computer());
        if game.expire(now) {
            // The timeout stands although the command comes too late. The next attempt finds the game over.
            Box::pin(self.expire(id)).await?;
            return Err(Error::Overtaken);
        }
        if let Err(refusal) = game.apply(seat, &command, now) {
            return Err(Error::refused_by(seated, refusal));
        }
        if game.awaits_computer() && !awaited_computer {
            self.admit_reply(&call.player)?;
        }
        let has_changed = game.state.version != read.version;
        let write = if has_changed { Write::default().update_game(game, read) } else { Write::default() };
        self.commit_call(call, write, id.as_str()).await?;
        Ok(seated)
    }

    async fn command_for(&self, game: &Game, order: &Order) -> Result<Command> {
        let resolve = |side: &Option<SideChoice>| {
            side.map(|side| side.resolve(game.position().variant(), None)).transpose()
        };
        Ok(match order {
            Order::Plain(command) => command.clone(),
            Order::Move(text) => Command::Move { text: text.clone(), luck: rand::random() },
            Order::Resign(side) => Command::Resign { side: resolve(side)? },
            &Order::Offer(kind) => {
                let computer_would_draw = kind == OfferKind::Draw && self.computer_would_draw(game).await?;
                Command::Offer { kind, computer_would_draw }
            }
            Order::Edit { title, mode, side, level } => {
                Command::Edit(Edit { title: title.clone(), mode: *mode, side: resolve(side)?, level: *level })
            }
        })
    }

    /// The player's game, unless it has another version than the one that the caller names.
    pub(super) async fn game_at_version(
        &self,
        player: &PlayerId,
        id: &GameId,
        version: Option<u64>,
    ) -> Result<Seated<Game>> {
        let seated = self.own_game(player, id).await?;
        if version.is_some_and(|version| version != seated.game.state.version) {
            Err(stale(seated))
        } else {
            Ok(seated)
        }
    }
}

fn stale(seated: Seated<Game>) -> Error {
    let refusal = stale_version(seated.game.state.version);
    Error::refused_by(seated, refusal)
}

pub(super) fn stale_version(version: u64) -> Refusal {
    Conflict::StaleVersion.because(message!(
        "The game has changed and is now at version {version}. Look at it again before you act.",
        "对局已有变化，当前版本是 {version}。请先查看最新局面再操作。"
    ))
}
