//! Work that outlives a request. A server renews the lease of a job that it works on, and any may take over one whose
//! lease has lapsed.

use sqlx::{query, query_as};

use crate::game::{GameId, PlayerId, Time};
use crate::store::db::sql;
use crate::store::{Db, Notice, StoreError, Tx};

const MOST_AT_ONCE: i64 = 16;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Job {
    Review(GameId),
    /// Bring the search index up to the player's games.
    Index(PlayerId),
    /// Fold the `search` column of every row, which a migration's SQL cannot do.
    FoldSearchText(SearchedTable),
    /// Pass on a notice of a command, which has no other way to reach the servers.
    Relay(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SearchedTable(&'static str);

impl Job {
    pub(super) fn columns(&self) -> (&'static str, &str) {
        match self {
            Job::Review(game) => ("review", game.as_str()),
            Job::Index(player) => ("index", player.as_str()),
            Job::FoldSearchText(table) => ("fold_search_text", table.0),
            Job::Relay(word) => ("relay", word),
        }
    }

    fn read((kind, subject): (String, String)) -> Option<Job> {
        match kind.as_str() {
            "review" => subject.parse().ok().map(Job::Review),
            "index" => subject.parse().ok().map(Job::Index),
            "fold_search_text" => {
                let table = ["players", "saves"].into_iter().find(|table| *table == subject)?;
                Some(Job::FoldSearchText(SearchedTable(table)))
            }
            "relay" => Some(Job::Relay(subject)),
            _ => None,
        }
    }
}

impl Db {
    /// Some of the jobs that nobody has worked on since `time`.
    pub async fn neglected_jobs(&mut self, time: Time) -> Result<Vec<Job>, StoreError> {
        let find = "SELECT kind, subject FROM jobs WHERE lease <= $1 ORDER BY lease LIMIT $2";
        let rows = sql!(self.fetch_all(query_as(find).bind(time.0).bind(MOST_AT_ONCE)))?;
        Ok(rows.into_iter().filter_map(Job::read).collect())
    }
}

impl Tx {
    /// This server starts on it after the commit.
    pub async fn add_job(&mut self, job: Job, now: Time) -> Result<(), StoreError> {
        let insert = "INSERT INTO jobs (kind, subject, lease) VALUES ($1, $2, $3)
                      ON CONFLICT (kind, subject) DO UPDATE SET lease = $3";
        let (kind, subject) = job.columns();
        sql!(self.execute(query(insert).bind(kind).bind(subject).bind(now.0)))?;
        self.announce(Notice::Job(job));
        Ok(())
    }

    /// For the next sweep of any server, unless one is at it already.
    pub async fn leave_job(&mut self, job: &Job) -> Result<(), StoreError> {
        let insert = "INSERT INTO jobs (kind, subject, lease) VALUES ($1, $2, 0) ON CONFLICT (kind, subject) DO NOTHING";
        let (kind, subject) = job.columns();
        sql!(self.execute(query(insert).bind(kind).bind(subject))).map(drop)
    }

    /// Leaves what this transaction has announced since its `first` notice for a server's next sweep.
    pub(in crate::store) async fn leave_notices(&mut self, first: usize) -> Result<(), StoreError> {
        // Only online games: nobody watches what is being imported.
        let is_wanted =
            |notice: &&Notice| !matches!(notice, Notice::Game { players, .. } if players.is_empty());
        for word in Vec::from_iter(self.notices()[first..].iter().filter(is_wanted).filter_map(Notice::word))
        {
            self.add_job(Job::Relay(word), Time(0)).await?;
        }
        Ok(())
    }

    pub async fn relay(&mut self, word: String) -> Result<(), StoreError> {
        self.announce(Notice::from_word(&word));
        self.finish_job(&Job::Relay(word)).await
    }

    pub async fn renew_job(&mut self, job: &Job, now: Time) -> Result<(), StoreError> {
        let (update, (kind, subject)) =
            ("UPDATE jobs SET lease = $3 WHERE kind = $1 AND subject = $2", job.columns());
        sql!(self.execute(query(update).bind(kind).bind(subject).bind(now.0))).map(drop)
    }

    pub async fn finish_job(&mut self, job: &Job) -> Result<(), StoreError> {
        let (delete, (kind, subject)) = ("DELETE FROM jobs WHERE kind = $1 AND subject = $2", job.columns());
        sql!(self.execute(query(delete).bind(kind).bind(subject))).map(drop)
    }
}
