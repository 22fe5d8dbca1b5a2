//! Seeks and challenges. One that is no longer open is kept for a day, for the repeat of a request.

use sqlx::{AssertSqlSafe, FromRow, query, query_as, query_scalar};

use super::players::{PLAYER_COLUMNS, Player, PlayerRow};
use super::seats::side;
use crate::game::{PlayerId, Seek, SeekId, SeekState, Terms, Time, Wish};
use crate::rules::Variant;
use crate::store::db::sql;
use crate::store::stored::{Word, count, parse, read_terms, terms_text};
use crate::store::{Db, KEY_LIFETIME, Notice, Page, PageRequest, StoreError, Tx};

/// A seek with the player who made it.
#[derive(Clone, Debug)]
pub struct PostedSeek {
    pub seek: Seek,
    pub seeker: Player,
}

fn select() -> String {
    format!(
        "SELECT k.id, k.opponent, k.terms, k.side, k.rating, k.least_rating, k.most_rating, k.takes_bots, k.status,
                k.taker, k.game, k.created_at, k.expires_at, {PLAYER_COLUMNS}
         FROM seeks k JOIN players p ON p.id = k.player"
    )
}

#[derive(FromRow)]
struct SeekRow {
    id: String,
    opponent: Option<String>,
    terms: String,
    side: Option<i64>,
    rating: i64,
    least_rating: Option<i64>,
    most_rating: Option<i64>,
    takes_bots: i64,
    status: String,
    taker: Option<String>,
    game: Option<String>,
    created_at: i64,
    expires_at: i64,
    #[sqlx(flatten)]
    seeker: PlayerRow,
}

impl SeekRow {
    fn read(self, now: Time) -> Result<PostedSeek, StoreError> {
        let seeker = self.seeker.read()?;
        let range =
            |(least, most)| Ok::<_, StoreError>(count("least_rating", least)?..=count("most_rating", most)?);
        let seek = Seek {
            id: parse("id", &self.id)?,
            player: seeker.id.clone(),
            rating: count("rating", self.rating)?,
            is_bot: seeker.is_bot,
            wish: Wish {
                terms: read_terms(&self.terms)?,
                side: self.side.map(side),
                ratings: self.least_rating.zip(self.most_rating).map(range).transpose()?,
                takes_bots: self.takes_bots != 0,
                opponent: self.opponent.map(|id| parse("opponent", &id)).transpose()?,
            },
            state: match self.taker.zip(self.game) {
                Some((taker, game)) => {
                    SeekState::Matched { taker: parse("taker", &taker)?, game: parse("game", &game)? }
                }
                None if self.status == "open" && now.0 < self.expires_at => SeekState::Open,
                None => SeekState::Closed,
            },
            created_at: Time(self.created_at),
            expires_at: Time(self.expires_at),
        };
        Ok(PostedSeek { seek, seeker })
    }
}

fn state_columns(state: &SeekState) -> (&'static str, Option<&str>, Option<&str>) {
    match state {
        SeekState::Open => ("open", None, None),
        SeekState::Matched { taker, game } => ("matched", Some(taker.as_str()), Some(game.as_str())),
        SeekState::Closed => ("closed", None, None),
    }
}

fn rating_columns(wish: &Wish) -> (Option<i64>, Option<i64>) {
    wish.ratings.as_ref().map(|range| (i64::from(*range.start()), i64::from(*range.end()))).unzip()
}

impl Db {
    pub async fn seek(&mut self, id: &SeekId, now: Time) -> Result<Option<PostedSeek>, StoreError> {
        let find = format!("{} WHERE k.id = $1", select());
        let row = sql!(self.fetch_optional(query_as(AssertSqlSafe(&*find)).bind(id.as_str())))?;
        row.map(|row: SeekRow| row.read(now)).transpose()
    }

    /// The open ones that the player may see.
    pub async fn seeks(
        &mut self,
        player: &PlayerId,
        variant: Option<Variant>,
        now: Time,
        page: &PageRequest,
    ) -> Result<Page<PostedSeek>, StoreError> {
        let list = format!(
            "{} WHERE k.status = 'open' AND (k.created_at, k.id) < ($1, $2) AND k.expires_at + 0 > $3
                  AND ($4 IS NULL OR k.variant = $4) AND (COALESCE(k.opponent, $5) = $5 OR k.player = $5)
                ORDER BY k.created_at DESC, k.id DESC LIMIT $6",
            select()
        );
        let rows = sql!(
            self.fetch_all(
                query_as(AssertSqlSafe(&*list))
                    .bind(page.after.rank)
                    .bind(&page.after.id)
                    .bind(now.0)
                    .bind(variant.map(Word::word))
                    .bind(player.as_str())
                    .bind(page.rows_to_fetch())
            )
        )?;
        Ok(page.page(rows, |row: SeekRow| row.read(now)))
    }

    /// The open ones that the player has made, and up to `most` challenges to the player.
    pub async fn open_seeks_of(&mut self, player: &PlayerId, most: i64) -> Result<Vec<SeekId>, StoreError> {
        let find = "SELECT id FROM seeks WHERE player = $1 AND status = 'open' UNION ALL
                    SELECT id FROM (SELECT id FROM seeks WHERE opponent = $1 AND status = 'open' LIMIT $2) AS challenges";
        let ids: Vec<String> = sql!(self.fetch_all(query_scalar(find).bind(player.as_str()).bind(most)))?;
        ids.iter().map(|id| parse("id", id)).collect()
    }

    pub async fn count_open_seeks(&mut self, player: &PlayerId, now: Time) -> Result<i64, StoreError> {
        let find = "SELECT COUNT(*) FROM seeks WHERE player = $1 AND status = 'open' AND expires_at > $2";
        sql!(self.fetch_one(query_scalar(find).bind(player.as_str()).bind(now.0)))
    }

    /// Of those since `time` that have led to no game.
    pub async fn count_challenges(
        &mut self,
        player: &PlayerId,
        opponent: &PlayerId,
        time: Time,
    ) -> Result<i64, StoreError> {
        let find =
            "SELECT COUNT(*) FROM seeks WHERE player = $1 AND opponent = $2 AND status IN ('open', 'closed')
                    AND expires_at > $3 AND created_at > $3";
        sql!(self.fetch_one(query_scalar(find).bind(player.as_str()).bind(opponent.as_str()).bind(time.0)))
    }

    /// The oldest open public seek of another player that suits this one, and is suited by it.
    pub async fn fitting_seek(&mut self, seek: &Seek) -> Result<Option<Seek>, StoreError> {
        let find = "SELECT id FROM seeks WHERE status = 'open' AND opponent IS NULL AND terms = $1
                      AND (least_rating IS NULL OR $2 BETWEEN least_rating AND most_rating)
                      AND ($3 IS NULL OR rating BETWEEN $3 AND $4) AND COALESCE(side <> $5, TRUE)
                      AND is_bot <= $6 AND takes_bots >= $7 AND expires_at + 0 > $8 AND player <> $9
                    ORDER BY created_at LIMIT 1";
        let (wish, (least, most)) = (&seek.wish, rating_columns(&seek.wish));
        let id: Option<String> = sql!(
            self.fetch_optional(
                query_scalar(find)
                    .bind(terms_text(wish.terms))
                    .bind(i64::from(seek.rating))
                    .bind(least)
                    .bind(most)
                    .bind(wish.side.map(|side| side as i64))
                    .bind(i64::from(wish.takes_bots))
                    .bind(i64::from(seek.is_bot))
                    .bind(seek.created_at.0)
                    .bind(seek.player.as_str())
            )
        )?;
        let Some(id) = id else { return Ok(None) };
        Ok(self.seek(&parse("id", &id)?, seek.created_at).await?.map(|posted| posted.seek))
    }

    pub async fn has_lapsed_seeks(&mut self, now: Time) -> Result<bool, StoreError> {
        let find = "SELECT id FROM seeks WHERE status = 'open' AND expires_at <= $1 LIMIT 1";
        let id: Option<String> = sql!(self.fetch_optional(query_scalar(find).bind(now.0)))?;
        Ok(id.is_some())
    }
}

impl Tx {
    /// Seeks on the same terms take turns, or two that arrive together would each miss the other.
    pub async fn lock_terms(&mut self, terms: Terms) -> Result<(), StoreError> {
        if let Db::Postgres(_) = **self {
            let lock = "SELECT pg_advisory_xact_lock(hashtextextended($1, 0))";
            sql!(self.execute(query(lock).bind(terms_text(terms))))?;
        }
        Ok(())
    }

    pub async fn insert_seek(&mut self, seek: &Seek) -> Result<(), StoreError> {
        let insert = "INSERT INTO seeks (id, player, opponent, variant, terms, side, rating, is_bot, least_rating, most_rating,
                                         takes_bots, status, taker, game, created_at, expires_at)
                      VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15, $16)";
        let (wish, (least, most), (status, taker, game)) =
            (&seek.wish, rating_columns(&seek.wish), state_columns(&seek.state));
        sql!(
            self.execute(
                query(insert)
                    .bind(seek.id.as_str())
                    .bind(seek.player.as_str())
                    .bind(wish.opponent.as_ref().map(PlayerId::as_str))
                    .bind(wish.terms.variant().word())
                    .bind(terms_text(wish.terms))
                    .bind(wish.side.map(|side| side as i64))
                    .bind(i64::from(seek.rating))
                    .bind(i64::from(seek.is_bot))
                    .bind(least)
                    .bind(most)
                    .bind(i64::from(wish.takes_bots))
                    .bind(status)
                    .bind(taker)
                    .bind(game)
                    .bind(seek.created_at.0)
                    .bind(seek.expires_at.0)
            )
        )?;
        self.announce(Notice::Seek { id: seek.id.clone(), players: seek.parties() });
        Ok(())
    }

    /// Gives a seek its last state. Says whether it was still open.
    pub async fn settle_seek(&mut self, seek: &Seek) -> Result<bool, StoreError> {
        let update = "UPDATE seeks SET status = $2, taker = $3, game = $4 WHERE id = $1 AND status = 'open'";
        let (status, taker, game) = state_columns(&seek.state);
        let settled =
            sql!(self.execute(query(update).bind(seek.id.as_str()).bind(status).bind(taker).bind(game)))?;
        self.announce(Notice::Seek { id: seek.id.clone(), players: seek.parties() });
        Ok(settled == 1)
    }

    /// Those that the player has made, and the challenges to the player.
    pub async fn close_seeks_of(&mut self, player: &PlayerId) -> Result<(), StoreError> {
        let close = format!(
            "UPDATE seeks SET status = 'closed' WHERE id IN (
                 SELECT id FROM seeks WHERE player = $1 AND status = 'open' OR opponent = $1 AND status = 'open' ORDER BY id || '' {})
             RETURNING id, player, opponent",
            self.for_update()
        );
        let closed = sql!(self.fetch_all(query_as(AssertSqlSafe(&*close)).bind(player.as_str())))?;
        self.announce_seeks(closed).map(drop)
    }

    /// Closes some of them, and says how many.
    pub async fn close_lapsed_seeks(&mut self, now: Time) -> Result<u64, StoreError> {
        let close = format!(
            "UPDATE seeks SET status = 'closed' WHERE id IN (
                 SELECT id FROM seeks WHERE status = 'open' AND expires_at <= $1 LIMIT 1000 {})
             RETURNING id, player, opponent",
            self.for_update_unless_held()
        );
        let closed = sql!(self.fetch_all(query_as(AssertSqlSafe(&*close)).bind(now.0)))?;
        self.announce_seeks(closed)
    }

    /// Deletes some of them, and says how many.
    pub async fn forget_old_seeks(&mut self, now: Time) -> Result<u64, StoreError> {
        let delete = format!(
            "DELETE FROM seeks WHERE id IN (
                 SELECT id FROM seeks WHERE status IN ('matched', 'closed') AND expires_at < $1 LIMIT 1000 {})",
            self.for_update_unless_held()
        );
        sql!(self.execute(query(AssertSqlSafe(&*delete)).bind((now - KEY_LIFETIME).0)))
    }

    fn announce_seeks(&mut self, rows: Vec<(String, String, Option<String>)>) -> Result<u64, StoreError> {
        for (id, player, opponent) in &rows {
            let players = [player]
                .into_iter()
                .chain(opponent)
                .map(|id| parse("player", id))
                .collect::<Result<_, _>>()?;
            self.announce(Notice::Seek { id: parse("id", id)?, players });
        }
        Ok(rows.len() as u64)
    }
}
