//! Following all of one player's online games and seeks.

use std::collections::{HashMap, VecDeque};
use std::sync::Arc;

use super::backlog::Backlog;
use super::{Admission, Streams};
use crate::game::{PlayerId, SeekState, Summary, Time};
use crate::service::hub::{Owner, Subject};
use crate::service::{Caller, PostedSeek, Proven, Result, Seated, Viewer};
use crate::store::StoreError;

/// A stream begins with at most so many games, the newest, and so many challenges.
pub const MOST_FIRST_EVENTS: usize = 1_000;

pub enum Update {
    Game(Box<Seated<Summary>>),
    Seek(Box<PostedSeek>),
    /// The id of a game or a seek that was open, and has been deleted.
    Gone(String),
    /// All that was open at the beginning has been told.
    Ready,
}

pub struct Feed {
    streams: Arc<Streams>,
    admission: Admission,
    player: PlayerId,
    backlog: Backlog,
    /// What was open when it was last told, with a game's version and the beginning of its turn.
    open: HashMap<Subject, (u64, Time)>,
    is_ready: bool,
}

impl Streams {
    pub fn follow(self: &Arc<Streams>, caller: &Proven) -> Result<Feed> {
        let player = caller.player.clone();
        Ok(Feed {
            admission: self.admit(Viewer::Player(Caller::clone(caller)), None)?,
            backlog: Backlog::new(self.hub.inbox(Owner::Player(player.clone()))),
            streams: self.clone(),
            player,
            open: HashMap::new(),
            is_ready: false,
        })
    }
}

impl Feed {
    /// Fails when the stream has to end.
    pub async fn next(&mut self) -> Result<Update> {
        loop {
            // Boxed, or every idle stream would hold the kilobytes that a query takes.
            let found = Box::pin(self.catch_up()).await;
            if let Some(update) = self.backlog.or_wait(found, &mut self.admission, &self.streams).await? {
                return Ok(update);
            }
        }
    }

    /// The next thing to tell, if there is one.
    async fn catch_up(&mut self) -> Result<Option<Update>> {
        self.admission.confirm(&self.streams).await?;
        if self.backlog.has_missed_changes {
            self.backlog.unread = self.all_subjects().await?;
            self.backlog.has_missed_changes = false;
        }
        while let Some(subject) = self.backlog.unread.front().cloned() {
            let update = self.read(subject).await?;
            self.backlog.unread.pop_front();
            if update.is_some() {
                return Ok(update);
            }
        }
        Ok((!std::mem::replace(&mut self.is_ready, true)).then_some(Update::Ready))
    }

    /// What is open, and what was.
    async fn all_subjects(&self) -> Result<VecDeque<Subject>> {
        let _turn = self.streams.reads.acquire().await;
        let (mut db, most) = (self.streams.store.read().await?, MOST_FIRST_EVENTS as i64);
        let games = db.unfinished_online_games(&self.player, most).await?.into_iter().map(Subject::Game);
        let seeks = db.open_seeks_of(&self.player, most).await?.into_iter().map(Subject::Seek);
        let new = games.chain(seeks).filter(|subject| !self.open.contains_key(subject));
        Ok(self.open.keys().cloned().chain(new).collect())
    }

    async fn read(&mut self, subject: Subject) -> Result<Option<Update>> {
        let _turn = self.streams.reads.acquire().await;
        let mut db = self.streams.store.read().await?;
        let (id, found) = match &subject {
            Subject::Game(id) => (
                id.as_str(),
                db.game_summary(&self.player, id).await.map(|game| game.map(Box::new).map(Update::Game)),
            ),
            Subject::Seek(id) => (
                id.as_str(),
                db.seek(id, (self.streams.clock)()).await.map(|seek| seek.map(Box::new).map(Update::Seek)),
            ),
            Subject::Table => return Ok(None),
        };
        let update = match found {
            Ok(Some(update)) => update,
            Ok(None) => return Ok(self.open.remove(&subject).map(|_| Update::Gone(id.to_owned()))),
            // It must not keep the player from hearing of the others.
            Err(StoreError::Damaged(_)) => return Ok(None),
            Err(error) => return Err(error.into()),
        };
        let Some(mark) = update.mark_while_open() else {
            self.open.remove(&subject);
            return Ok(Some(update));
        };
        Ok((self.open.insert(subject, mark) != Some(mark)).then_some(update))
    }
}

impl Update {
    fn mark_while_open(&self) -> Option<(u64, Time)> {
        match self {
            Update::Game(seated) => {
                let state = &seated.game.state;
                state.outcome().is_none().then_some((state.version, state.stopwatch.since))
            }
            Update::Seek(posted) => (posted.seek.state == SeekState::Open).then(Default::default),
            Update::Gone(_) | Update::Ready => None,
        }
    }
}
