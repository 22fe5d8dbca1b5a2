//! A tournament's entry list.

use sqlx::{FromRow, query, query_as};

use crate::game::{EntrantId, PlayerId, TournamentId};
use crate::store::db::sql;
use crate::store::stored::{count, from_json, parse, to_json};
use crate::store::{Db, StoreError, Tx};
use crate::tournament::Entrant;

/// What is known of an entrant beyond what pairing needs.
#[derive(Clone, Debug)]
pub struct Registration {
    pub id: EntrantId,
    /// `None` for someone at a real board.
    pub player: Option<PlayerId>,
    pub is_bot: bool,
    pub is_guest: bool,
    /// An arbiter has withdrawn the entrant, so only an arbiter can undo that.
    pub is_taken_out: bool,
}

#[derive(FromRow)]
struct EntrantRow {
    number: i64,
    id: String,
    player: Option<String>,
    is_bot: Option<i64>,
    login: Option<String>,
    name: String,
    rating: Option<i64>,
    team: Option<String>,
    absent: String,
    withdrawn: i64,
    entered_at: i64,
}

impl EntrantRow {
    fn read(self) -> Result<(Entrant, Registration), StoreError> {
        let entrant = Entrant {
            number: count("number", self.number)?,
            name: self.name,
            rating: self.rating.map(|rating| count("rating", rating)).transpose()?,
            team: self.team,
            absent: from_json("absent", &self.absent)?,
            is_withdrawn: self.withdrawn > 0,
            entered_at: count("entered_at", self.entered_at)?,
        };
        let registration = Registration {
            id: parse("id", &self.id)?,
            is_guest: self.player.is_some() && self.login.is_none(),
            player: self.player.map(|id| parse("player", &id)).transpose()?,
            is_bot: self.is_bot == Some(1),
            is_taken_out: self.withdrawn > 1,
        };
        Ok((entrant, registration))
    }
}

impl Db {
    pub async fn entrants(&mut self, id: &TournamentId) -> Result<Vec<(Entrant, Registration)>, StoreError> {
        let find = "SELECT e.number, e.id, e.player, p.is_bot, COALESCE(p.username_key, p.subject) AS login, e.name, e.rating,
                           e.team, e.absent, e.withdrawn, e.entered_at
                    FROM entrants e LEFT JOIN players p ON p.id = e.player WHERE e.tournament = $1 ORDER BY e.number";
        sql!(self.fetch_all(query_as(find).bind(id.as_str())))?.into_iter().map(EntrantRow::read).collect()
    }
}

impl Tx {
    pub async fn put_entrant(
        &mut self,
        id: &TournamentId,
        entrant: &Entrant,
        registration: &Registration,
    ) -> Result<(), StoreError> {
        let upsert = "INSERT INTO entrants (tournament, number, id, player, name, rating, team, absent, withdrawn, entered_at)
                      VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10)
                      ON CONFLICT (tournament, number) DO UPDATE SET name = $5, rating = $6, team = $7, absent = $8, withdrawn = $9";
        sql!(
            self.execute(
                query(upsert)
                    .bind(id.as_str())
                    .bind(i64::from(entrant.number))
                    .bind(registration.id.as_str())
                    .bind(registration.player.as_ref().map(PlayerId::as_str))
                    .bind(&entrant.name)
                    .bind(entrant.rating.map(i64::from))
                    .bind(&entrant.team)
                    .bind(to_json(&entrant.absent))
                    .bind(
                        i64::from(entrant.is_withdrawn)
                            + i64::from(entrant.is_withdrawn && registration.is_taken_out)
                    )
                    .bind(entrant.entered_at as i64)
            )
        )
        .map(drop)
    }
}
