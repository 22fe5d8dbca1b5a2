//! Following every board of a tournament, and its table.

use std::sync::Arc;

use super::backlog::Backlog;
use super::{Admission, Streams};
use crate::game::{Game, TournamentId};
use crate::service::hub::{Owner, Subject};
use crate::service::tournaments::{Seen, seen_by};
use crate::service::{Result, Seated, Viewer};

pub enum TournamentUpdate {
    /// Its entrants, rounds or results may have changed.
    Table(Box<Seen>),
    Game(Box<Seated<Game>>),
}

pub struct Broadcast {
    streams: Arc<Streams>,
    admission: Admission,
    id: TournamentId,
    backlog: Backlog,
}

impl Streams {
    pub async fn follow_tournament(
        self: &Arc<Streams>,
        viewer: Viewer,
        id: TournamentId,
    ) -> Result<Broadcast> {
        seen_by(&mut self.store.read().await?, &viewer, &id).await?;
        Ok(Broadcast {
            admission: self.admit(viewer, None)?,
            backlog: Backlog::new(self.hub.inbox(Owner::Tournament(id.clone()))),
            streams: self.clone(),
            id,
        })
    }
}

impl Broadcast {
    /// Fails when the stream has to end.
    pub async fn next(&mut self) -> Result<TournamentUpdate> {
        loop {
            // Boxed, or every idle stream would hold the kilobytes that a query takes.
            let found = Box::pin(self.catch_up()).await;
            if let Some(update) = self.backlog.or_wait(found, &mut self.admission, &self.streams).await? {
                return Ok(update);
            }
        }
    }

    async fn catch_up(&mut self) -> Result<Option<TournamentUpdate>> {
        self.admission.confirm(&self.streams).await?;
        while self.backlog.has_missed_changes || !self.backlog.unread.is_empty() {
            // Before every event, since the key or the right to follow may have been taken away.
            let seen = self.seen().await?;
            let update = match self.backlog.unread.front() {
                Some(Subject::Game(id)) => {
                    let game = self.streams.load(id).await?.and_then(|stored| stored.into_watched().ok());
                    game.map(Box::new).map(TournamentUpdate::Game)
                }
                _ => Some(TournamentUpdate::Table(seen.into())),
            };
            self.backlog.unread.pop_front();
            if update.is_some() {
                return Ok(update);
            }
        }
        Ok(None)
    }

    /// After missed changes, the table and the latest round are to be read again.
    async fn seen(&mut self) -> Result<Seen> {
        let _turn = self.streams.reads.acquire().await;
        let db = &mut self.streams.store.read().await?;
        let seen = seen_by(db, &self.admission.viewer, &self.id).await?;
        if self.backlog.has_missed_changes {
            let boards = db.boards(&self.id, seen.charter.paired..=seen.charter.paired).await?;
            let games = boards.into_iter().filter_map(|board| board.game).map(Subject::Game);
            self.backlog.unread = [Subject::Table].into_iter().chain(games).collect();
            self.backlog.has_missed_changes = false;
        }
        Ok(seen)
    }
}
