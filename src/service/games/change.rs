//! The one place where a game is written, with all that has to go with what happened to it.

use crate::game::{Event, Game, PlayerId, Revision, Seat, Time};
use crate::service::{Result, Seated};
use crate::store::{GameColumns, GameUpdate, Notice, Store, Tx};

/// A game that is ready to be written.
pub struct Change {
    columns: GameColumns,
    /// `None` for a new game.
    read: Option<Revision>,
    events: Vec<Event>,
    players: Vec<PlayerId>,
    /// The player who sits down with this change.
    newcomer: Option<(PlayerId, Seat)>,
    /// What the game counts for against that player's storage.
    pub(in crate::service) bytes: i64,
    deadline: Option<Time>,
    awaits_computer: bool,
}

impl Change {
    pub fn new_game(game: &Game, creator: &PlayerId) -> Change {
        Change::new(game, None, Vec::new()).seating(creator, game.state.settings.seating.creators_seat())
    }

    /// What has become of a game since it was `read`.
    pub fn since(read: Revision, seated: &Seated<Game>) -> Change {
        Change::new(&seated.game, Some(read), seated.players())
    }

    #[must_use]
    pub fn seating(mut self, player: &PlayerId, seat: Seat) -> Change {
        self.players.push(player.clone());
        Change { newcomer: Some((player.clone(), seat)), ..self }
    }

    fn new(game: &Game, read: Option<Revision>, players: Vec<PlayerId>) -> Change {
        let columns = GameColumns::of(game);
        Change {
            bytes: columns.bytes(),
            columns,
            read,
            events: game.events_since(read),
            players,
            newcomer: None,
            deadline: game.deadline(),
            awaits_computer: game.awaits_computer(),
        }
    }

    /// Fails with `Overtaken`, having written nothing, if the game is no longer as it was read or its id is taken.
    pub async fn write(self, tx: &mut Tx) -> Result<()> {
        let id = &self.columns.id;
        match self.read {
            None => tx.insert_game(&self.columns).await?,
            Some(read) => tx.update_game(&self.columns, read).await?,
        }
        if let Some((player, seat)) = &self.newcomer {
            tx.insert_seat(id, player, *seat, self.bytes).await?;
        }
        for event in &self.events {
            match *event {
                Event::ModeOrStatusChanged => tx.refresh_seats(id).await?,
                Event::Invited => tx.update_invite(&self.columns).await?,
                Event::TookBack { to_ply } => tx.delete_comments_after(id, to_ply).await?,
                Event::Started | Event::Moved | Event::Finished => {}
            }
        }
        self.notices().into_iter().for_each(|notice| tx.announce(notice));
        Ok(())
    }

    /// In a transaction of its own.
    pub async fn commit(self, store: &Store) -> Result<()> {
        match self.read {
            // Nothing goes with a move but its row.
            Some(read) if self.events == [Event::Moved] && self.newcomer.is_none() => Ok(store
                .update_game(GameUpdate { notices: self.notices(), game: self.columns, read })
                .await?),
            _ => store.transact(async |mut tx| self.write(&mut tx).await).await,
        }
    }

    fn notices(&self) -> Vec<Notice> {
        let id = || self.columns.id.clone();
        let notices = [
            self.awaits_computer.then(|| Notice::ComputersTurn(id())),
            self.deadline.map(|deadline| Notice::Deadline(id(), deadline)),
            Some(Notice::Game { id: id(), players: self.players.clone() }),
        ];
        notices.into_iter().flatten().collect()
    }
}
