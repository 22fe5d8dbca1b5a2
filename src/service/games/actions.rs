//! Changing a game: load it, let it decide, and commit only if nobody else has changed it meanwhile.

use std::pin::pin;
use std::sync::OnceLock;

use super::access::{load_own, stale};
use super::{Change, Games, SideChoice};
use crate::game::{Command, Edit, Game, GameId, Header, Mode, OfferKind, Refusal};
use crate::record::{GameResult, tags};
use crate::rules::MoveText;
use crate::service::error::until_settled;
use crate::service::problems::judge::judge_move;
use crate::service::searches::Reservation;
use crate::service::{Call, Caller, Error, Result, Seated};
use crate::text::Title;

/// What a caller asks for. It becomes a [`Command`] once the game is known.
#[derive(Clone, Debug)]
pub enum Action {
    Plain(Command),
    Move(String),
    Resign(Option<SideChoice>),
    Offer(OfferKind),
    Edit {
        title: Option<Option<Title>>,
        mode: Option<Mode>,
        side: Option<SideChoice>,
        level: Option<u8>,
        tags: Option<tags::Changes>,
    },
}

impl Games {
    pub async fn act(
        &self,
        call: &Call,
        id: &GameId,
        version: Option<u64>,
        action: Action,
    ) -> Result<Seated<Game>> {
        let first_seen = OnceLock::new();
        // Pinned here, or each layer that it is handed through would hold a copy of its kilobytes.
        let change = pin!(until_settled(|| self.attempt(call, id, version, &action, &first_seen)));
        let again = async |_| load_own(&self.store, &call.caller, id, None).await;
        Ok(self.computer.with_reply(call, call.change_once(&self.store, change, again).await?).await)
    }

    async fn attempt(
        &self,
        call: &Call,
        id: &GameId,
        version: Option<u64>,
        action: &Action,
        first_seen: &OnceLock<Vec<MoveText>>,
    ) -> Result<Seated<Game>> {
        self.timekeeper.make_up_for_outage().await?;
        let mut seated = load_own(&self.store, &call.caller, id, version).await?;
        // After a lost race the command may be decided again, but never for other moves than it was meant for.
        let moves = seated.game.history().texts();
        let has_moved = first_seen.get_or_init(|| moves.to_vec()) != moves;
        let is_retitled = version.is_some_and(|version| version != seated.game.state.version);
        if has_moved || is_retitled && matches!(action, Action::Edit { .. }) {
            return Err(stale(seated));
        }
        let command = self.command_for(&call.caller, &seated.game, action).await?;

        let now = self.now();
        let (game, seat) = (&mut seated.game, seated.seat.ok_or_else(|| Error::bug("a player has no seat"))?);
        let (read, seating, awaited_computer) =
            (game.revision(), game.state.settings.seating, game.awaits_computer());
        if game.deadline().is_some_and(|deadline| deadline <= now) {
            // The timeout stands although the command comes too late. The next attempt finds the game over.
            Box::pin(self.timekeeper.expire(id)).await?;
            return Err(Error::Overtaken);
        }
        if let Err(refusal) = game.apply(seat, &command, now) {
            return Err(Error::refused_by(seated, refusal));
        }
        let reservation = if game.state.settings.seating != seating {
            Box::pin(self.computer.admit_game(&call.caller, game)).await?
        } else if game.awaits_computer() && !awaited_computer {
            Some(Box::pin(self.computer.admit_reply(&call.caller, game)).await?)
        } else {
            None
        };
        if game.state.settings.goal.is_some() && matches!(command, Command::Move { .. }) {
            Box::pin(judge_move(&self.computer.searches, call.player().as_str(), game)).await?;
        }
        if game.revision() == read {
            call.use_key_alone(&self.store, id.as_str()).await?;
        } else if call.key.is_none() {
            Change::since(read, &seated).commit(&self.store).await?;
        } else {
            let change = Change::since(read, &seated);
            call.transact(&self.store, id.as_str(), async |mut tx| change.write(&mut tx).await).await?;
        }
        reservation.into_iter().for_each(Reservation::keep);
        if seated.game.state.is_record() {
            seated.names = seated.game.state.header.names.clone();
        }
        if seated.game.state.is_rated && seated.game.state.outcome().is_some() {
            // The ratings were settled within the transaction.
            return Box::pin(load_own(&self.store, &call.caller, id, None)).await;
        }
        Ok(seated)
    }

    async fn command_for(&self, caller: &Caller, game: &Game, action: &Action) -> Result<Command> {
        let resolve = |side: &Option<SideChoice>| {
            side.map(|side| side.resolve(game.history().variant(), None)).transpose()
        };
        Ok(match action {
            Action::Plain(command) => command.clone(),
            Action::Move(text) => Command::Move { text: text.clone(), luck: rand::random() },
            Action::Resign(side) => Command::Resign { side: resolve(side)? },
            &Action::Offer(kind) => {
                let computer_would_draw =
                    kind == OfferKind::Draw && self.computer.would_draw(caller, game).await?;
                Command::Offer { kind, computer_would_draw }
            }
            Action::Edit { title, mode, side, level, tags } => {
                let retagged =
                    tags.as_ref().map(|changes| retagged(game, changes)).transpose()?.unwrap_or_default();
                Command::Edit(Edit {
                    title: title.clone().map(|title| title.map(String::from)).or(retagged.title),
                    mode: *mode,
                    side: resolve(side)?,
                    level: *level,
                    header: retagged.header,
                })
            }
        })
    }
}

/// A title that came from the tags follows them.
fn retagged(game: &Game, changes: &tags::Changes) -> Result<Edit> {
    let (state, variant) = (&game.state, game.history().variant());
    let (new, result) =
        tags::edit((&state.header.tags, state.outcome().and_then(GameResult::of)), changes, variant)
            .map_err(|message| Refusal::Invalid { field: "tags", message })?;
    let title_of = |tags| tags::title(tags).map(Title::start_of).map(String::from);
    let title = (state.title == title_of(&state.header.tags)).then(|| title_of(&new));
    let header = Header { names: tags::players(&new, variant), tags: new };
    Ok(Edit { title, header: Some((header, result.map(GameResult::outcome))), ..Edit::default() })
}
