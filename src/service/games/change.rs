//! The one place where a game is opened or changed, with all that has to go with what happened to it.

use super::results;
use crate::game::{Event, Game, GoalState, PlayerId, Revision, SaveId, Seat, Time, TournamentId};
use crate::rules::{BySide, Side};
use crate::service::webhooks::Webhook;
use crate::service::{Result, Seated, standing};
use crate::store::{GameColumns, GameUpdate, Notice, Store, Tx};
use crate::tournament::PairingResult;

/// A game that is ready to be written.
pub struct Change {
    columns: GameColumns,
    /// `None` for a new game.
    read: Option<Revision>,
    events: Vec<Event>,
    /// Of an online game.
    rivals: BySide<Option<PlayerId>>,
    /// The players who sit down with this change.
    newcomers: Vec<(PlayerId, Seat)>,
    /// What the game counts for against each newcomer's storage.
    pub(in crate::service) bytes: i64,
    /// An online game that starts or finishes. Its ratings can be known only within the transaction.
    unsettled: Option<Box<Game>>,
    webhooks: Vec<Webhook>,
    tournament: Option<TournamentId>,
    /// For its pairing there, if this change decides it.
    result: Option<PairingResult>,
    /// The save whose problem it is a try at.
    problem: Option<SaveId>,
    /// The library's problem that it plays, and whether this change solves it.
    lesson: Option<(&'static str, bool)>,
    deadline: Option<Time>,
    awaits_computer: bool,
}

impl Change {
    pub fn new_game(game: &Game, creator: &PlayerId) -> Change {
        Change::new(game, None).seating(creator, game.state.settings.seating.creators_seat())
    }

    /// A new online game that has both its players.
    pub fn paired(game: &Game, players: &BySide<PlayerId>) -> Change {
        let sides = Side::BOTH.into_iter();
        sides.fold(Change::new(game, None), |change, side| change.seating(&players[side], Seat::Side(side)))
    }

    /// What has become of a game since it was `read`.
    pub fn since(read: Revision, seated: &Seated<Game>) -> Change {
        Change { rivals: seated.rival_ids(), ..Change::new(&seated.game, Some(read)) }
    }

    #[must_use]
    pub fn seating(mut self, player: &PlayerId, seat: Seat) -> Change {
        if let Seat::Side(side) = seat {
            self.rivals[side] = Some(player.clone());
        }
        self.newcomers.push((player.clone(), seat));
        self
    }

    /// Of something that the game itself does not show.
    #[must_use]
    pub(in crate::service) fn telling(mut self, webhook: Option<Webhook>) -> Change {
        self.webhooks.extend(webhook);
        self
    }

    fn new(game: &Game, read: Option<Revision>) -> Change {
        let (columns, events, is_online) =
            (GameColumns::of(game), game.events_since(read), game.state.is_online());
        let is_unsettled =
            is_online && (events.contains(&Event::Started) || events.contains(&Event::Finished));
        Change {
            bytes: columns.bytes(),
            columns,
            read,
            rivals: BySide::default(),
            newcomers: Vec::new(),
            unsettled: is_unsettled.then(|| Box::new(game.clone())),
            webhooks: if is_online { Webhook::all_for(game, &events) } else { Vec::new() },
            tournament: game.state.tournament.clone(),
            result: results::of_pairing(game, &events),
            problem: game.state.problem.clone(),
            lesson: lesson(game),
            events,
            deadline: game.deadline(),
            awaits_computer: game.awaits_computer(),
        }
    }

    /// Fails with `Overtaken`, having written nothing, if the game is no longer as it was read or its id is taken.
    pub async fn write(mut self, tx: &mut Tx) -> Result<()> {
        if let (Some(game), [Some(first), Some(second)]) = (&mut self.unsettled, &self.rivals.0) {
            Box::pin(results::settle(tx, game, BySide([first, second]))).await?;
            self.columns = GameColumns::of(game);
        }
        let id = &self.columns.id;
        match self.read {
            None => tx.insert_game(&self.columns).await?,
            Some(read) => tx.update_game(&self.columns, read).await?,
        }
        for (player, seat) in &self.newcomers {
            tx.insert_seat(id, player, *seat, self.bytes).await?;
            if let Some(save) = &self.problem {
                tx.insert_attempt(id, save, player).await?;
            }
            if let Some((entry, _)) = self.lesson {
                tx.mark_tried(player, entry).await?;
            }
        }
        if let Some((entry, true)) = self.lesson {
            tx.mark_solved(id, entry).await?;
        }
        for event in &self.events {
            match *event {
                Event::ModeOrStatusChanged => tx.refresh_seats(id).await?,
                Event::Invited => tx.update_invite(&self.columns).await?,
                Event::TookBack { to_ply } => tx.cut_notes_after(id, to_ply).await?,
                Event::Revised => tx.distrust_index_on_game(id).await?,
                Event::Started
                | Event::Moved
                | Event::Offered { .. }
                | Event::Finished
                | Event::Corrected => {}
            }
        }
        if self.problem.is_some() && self.events.iter().any(|event| matches!(event, Event::TookBack { .. })) {
            tx.count_undo(id).await?;
        }
        if let Some(result) = self.result {
            tx.set_result_of_game(id, result).await?;
        }
        for webhook in &self.webhooks {
            Box::pin(webhook.store(tx, &self.rivals)).await?;
        }
        self.notices().into_iter().for_each(|notice| tx.announce(notice));
        Ok(())
    }

    /// In a transaction of its own.
    pub async fn commit(self, store: &Store) -> Result<()> {
        let is_only_its_row = self.events == [Event::Moved]
            && self.newcomers.is_empty()
            && (self.webhooks.is_empty() || !store.keeps_webhooks());
        match self.read {
            Some(read) if is_only_its_row => Ok(store
                .update_game(GameUpdate { notices: self.notices(), game: self.columns, read })
                .await?),
            _ => store.transact(async |mut tx| self.write(&mut tx).await).await,
        }
    }

    fn notices(&self) -> Vec<Notice> {
        let id = || self.columns.id.clone();
        let tournament = |game| self.tournament.clone().map(|id| Notice::Tournament { id, game });
        let notices = [
            self.tournament.as_ref().and_then(|_| tournament(Some(id()))),
            self.result.and_then(|_| tournament(None)),
            self.awaits_computer.then(|| Notice::ComputersTurn(id())),
            self.deadline.map(|deadline| Notice::Deadline(id(), deadline)),
            Some(Notice::Game { id: id(), players: self.rivals.0.iter().flatten().cloned().collect() }),
        ];
        notices.into_iter().flatten().collect()
    }
}

fn lesson(game: &Game) -> Option<(&'static str, bool)> {
    // Most games have no goal, and then their FEN need not be written.
    game.state.settings.goal?;
    let standing = standing(&game.state, &game.history().start_fen(), game.line.ply())?;
    Some((&standing.entry?.id, standing.state == GoalState::Achieved))
}
