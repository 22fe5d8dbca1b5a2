//! Ratings, and the leaderboard. They are written only for a player who is [held](Tx::hold_player).

use sqlx::{AssertSqlSafe, FromRow, query, query_as};

use super::players::{PLAYER_COLUMNS, Player, PlayerRow};
use crate::game::{PlayerId, Rating, Time};
use crate::rules::Variant;
use crate::store::db::sql;
use crate::store::stored::{Word, count, word};
use crate::store::{Db, Page, PageRequest, StoreError, Tx};

/// Every column is an integer or a text, so a fraction is kept in these parts of one.
const PARTS: f64 = 1e9;

const RATING_COLUMNS: &str = "r.variant, r.rating, r.deviation, r.volatility, r.games, r.rated_at";

#[derive(FromRow)]
struct RatingRow {
    variant: String,
    rating: i64,
    deviation: i64,
    volatility: i64,
    games: i64,
    rated_at: i64,
}

#[derive(FromRow)]
struct RankedRow {
    #[sqlx(flatten)]
    player: PlayerRow,
    #[sqlx(flatten)]
    rating: RatingRow,
}

impl RatingRow {
    fn read(self, now: Time) -> Result<(Variant, Rating), StoreError> {
        let [value, deviation, volatility] =
            [self.rating, self.deviation, self.volatility].map(|parts| parts as f64 / PARTS);
        let rating = Rating {
            value,
            deviation,
            volatility,
            games: count("games", self.games)?,
            at: Time(self.rated_at),
        };
        Ok((word("variant", &self.variant)?, rating.idle_until(now)))
    }
}

impl Db {
    /// In each variant of which the player has had a rated game.
    pub async fn ratings(
        &mut self,
        player: &PlayerId,
        now: Time,
    ) -> Result<Vec<(Variant, Rating)>, StoreError> {
        let find = format!("SELECT {RATING_COLUMNS} FROM ratings r WHERE player = $1");
        let rows: Vec<RatingRow> =
            sql!(self.fetch_all(query_as(AssertSqlSafe(&*find)).bind(player.as_str())))?;
        rows.into_iter().map(|row| row.read(now)).collect()
    }

    pub async fn rating(
        &mut self,
        player: &PlayerId,
        variant: Variant,
        now: Time,
    ) -> Result<Rating, StoreError> {
        let own = self.ratings(player, now).await?.into_iter().find(|(played, _)| *played == variant);
        Ok(own.map_or(Rating::NEWCOMER.idle_until(now), |(_, rating)| rating))
    }

    pub async fn leaderboard(
        &mut self,
        variant: Variant,
        has_provisional: bool,
        now: Time,
        page: &PageRequest,
    ) -> Result<Page<(Player, Rating)>, StoreError> {
        // An expression, so that the planner walks the ratings in their order and not by when they lapse.
        let settled = "r.settled_until IS NOT NULL AND r.settled_until + 0 > $5";
        let list = format!(
            "SELECT r.player AS id, r.rating AS rank, {RATING_COLUMNS}, {PLAYER_COLUMNS}
             FROM ratings r JOIN players p ON p.id = r.player
             WHERE r.variant = $1 AND r.is_listed = 1 AND (r.rating, r.player) < ($2, $3) AND {}
             ORDER BY r.rating DESC, r.player DESC LIMIT $4",
            if has_provisional { "$5 = $5" } else { settled }
        );
        let rows = sql!(
            self.fetch_all(
                query_as(AssertSqlSafe(&*list))
                    .bind(variant.word())
                    .bind(page.after.rank)
                    .bind(&page.after.id)
                    .bind(page.rows_to_fetch())
                    .bind(now.0)
            )
        )?;
        Ok(page.page(rows, |RankedRow { player, rating }| Ok((player.read()?, rating.read(now)?.1))))
    }
}

impl Tx {
    pub async fn set_rating(
        &mut self,
        player: &PlayerId,
        variant: Variant,
        rating: Rating,
    ) -> Result<(), StoreError> {
        let upsert = "INSERT INTO ratings (player, variant, rating, deviation, volatility, games, rated_at, settled_until, is_listed)
                      SELECT id, $2, $3, $4, $5, $6, $7, $8, (1 - is_bot) * (1 - is_banned) FROM players WHERE id = $1
                      ON CONFLICT (player, variant) DO UPDATE
                      SET rating = $3, deviation = $4, volatility = $5, games = $6, rated_at = $7, settled_until = $8";
        let [value, deviation, volatility] =
            [rating.value, rating.deviation, rating.volatility].map(|number| (number * PARTS).round() as i64);
        sql!(
            self.execute(
                query(upsert)
                    .bind(player.as_str())
                    .bind(variant.word())
                    .bind(value)
                    .bind(deviation)
                    .bind(volatility)
                    .bind(i64::from(rating.games))
                    .bind(rating.at.0)
                    .bind(rating.settled_until().map(|time| time.0))
            )
        )
        .map(drop)
    }

    pub(super) async fn list_ratings(
        &mut self,
        player: &PlayerId,
        is_listed: bool,
    ) -> Result<(), StoreError> {
        let update = "UPDATE ratings SET is_listed = $2 WHERE player = $1 AND is_listed <> $2";
        sql!(self.execute(query(update).bind(player.as_str()).bind(i64::from(is_listed)))).map(drop)
    }

    /// Takes some of those that idle time has unsettled out of the leaderboard's index, and says how many.
    pub async fn unsettle_ratings(&mut self, now: Time) -> Result<u64, StoreError> {
        let update = format!(
            "UPDATE ratings SET settled_until = NULL WHERE (player, variant) IN (
                 SELECT player, variant FROM ratings WHERE settled_until <= $1 LIMIT 1000 {})",
            self.for_update_unless_held()
        );
        sql!(self.execute(query(AssertSqlSafe(&*update)).bind(now.0)))
    }
}
