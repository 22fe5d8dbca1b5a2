//! Tournaments and their arbiters. Whatever changes one, apart from a game's own result, first locks its row.

use sqlx::{AssertSqlSafe, FromRow, query, query_as, query_scalar};

use crate::game::{EntrantId, GameId, InviteCode, PlayerId, ShareKey, Terms, Time, TournamentId};
use crate::store::db::sql;
use crate::store::stored::{count, parse, read_regulations, read_terms, regulations_text, terms_text};
use crate::store::{Db, Notice, Page, PageRequest, StoreError, Tx};
use crate::tournament::{Regulations, Status};

/// A tournament without its entrants and rounds.
#[derive(Clone, Debug)]
pub struct Charter {
    pub id: TournamentId,
    pub version: u64,
    pub name: String,
    pub maker: PlayerId,
    pub arbiters: Vec<PlayerId>,
    pub terms: Terms,
    pub regulations: Regulations,
    pub invite: InviteCode,
    pub share_key: Option<ShareKey>,
    pub created_at: Time,
    /// How many rounds are paired, and how many it has in all.
    pub paired: usize,
    pub length: usize,
    pub has_pending_games: bool,
    /// The entrant that the reader is.
    pub own_entrant: Option<EntrantId>,
}

impl Charter {
    pub fn status(&self) -> Status {
        Status::of(self.paired, self.length, self.has_pending_games)
    }
}

/// For the reader `$1`.
const SELECT: &str = "
    SELECT t.id, t.version, t.name, t.maker, t.terms, t.regulations, t.invite, t.share_key, t.created_at, t.paired, t.length,
           (SELECT string_agg(player, ' ') FROM arbiters WHERE tournament = t.id) AS arbiters,
           (SELECT id FROM pairings WHERE tournament = t.id AND result IS NULL AND second IS NOT NULL LIMIT 1) AS pending,
           (SELECT id FROM entrants WHERE player = $1 AND tournament = t.id) AS own_entrant
    FROM tournaments t";

/// Those in which the player `$1` is an arbiter or an entrant.
const JOINED: &str = "SELECT tournament FROM arbiters WHERE player = $1 UNION SELECT tournament FROM entrants WHERE player = $1";

#[derive(FromRow)]
struct CharterRow {
    id: String,
    version: i64,
    name: String,
    maker: String,
    terms: String,
    regulations: String,
    invite: String,
    share_key: Option<String>,
    created_at: i64,
    paired: i64,
    length: i64,
    arbiters: Option<String>,
    pending: Option<String>,
    own_entrant: Option<String>,
}

impl CharterRow {
    fn read(self) -> Result<Charter, StoreError> {
        let mut arbiters = Vec::from_iter(self.arbiters.iter().flat_map(|ids| ids.split(' ')));
        arbiters.sort_by_key(|&id| (id != self.maker, id));
        Ok(Charter {
            id: parse("id", &self.id)?,
            version: count("version", self.version)?,
            maker: parse("maker", &self.maker)?,
            arbiters: arbiters.into_iter().map(|id| parse("player", id)).collect::<Result<_, _>>()?,
            name: self.name,
            terms: read_terms(&self.terms)?,
            regulations: read_regulations(&self.regulations)?,
            invite: parse("invite", &self.invite)?,
            share_key: self.share_key.map(|key| parse("share_key", &key)).transpose()?,
            created_at: Time(self.created_at),
            paired: count("paired", self.paired)?,
            length: count("length", self.length)?,
            has_pending_games: self.pending.is_some(),
            own_entrant: self.own_entrant.map(|id| parse("id", &id)).transpose()?,
        })
    }
}

impl Db {
    pub async fn charter(
        &mut self,
        id: &TournamentId,
        reader: Option<&PlayerId>,
    ) -> Result<Option<Charter>, StoreError> {
        let find = format!("{SELECT} WHERE t.id = $2");
        let row = sql!(self.fetch_optional(
            query_as(AssertSqlSafe(&*find)).bind(reader.map(PlayerId::as_str)).bind(id.as_str())
        ))?;
        row.map(CharterRow::read).transpose()
    }

    pub async fn charters(
        &mut self,
        player: &PlayerId,
        page: &PageRequest,
    ) -> Result<Page<Charter>, StoreError> {
        let list = format!(
            "{SELECT} WHERE t.id IN ({JOINED}) AND (t.created_at, t.id) < ($2, $3) ORDER BY t.created_at DESC, t.id DESC LIMIT $4"
        );
        let rows = sql!(
            self.fetch_all(
                query_as(AssertSqlSafe(&*list))
                    .bind(player.as_str())
                    .bind(page.after.rank)
                    .bind(&page.after.id)
                    .bind(page.rows_to_fetch())
            )
        )?;
        Ok(page.page(rows, CharterRow::read))
    }

    /// In the order of their ids.
    pub async fn joined_tournaments(&mut self, player: &PlayerId) -> Result<Vec<TournamentId>, StoreError> {
        let find = format!("{JOINED} ORDER BY 1");
        let ids: Vec<String> =
            sql!(self.fetch_all(query_scalar(AssertSqlSafe(&*find)).bind(player.as_str())))?;
        ids.iter().map(|id| parse("tournament", id)).collect()
    }

    pub async fn count_tournaments_by(&mut self, maker: &PlayerId) -> Result<i64, StoreError> {
        sql!(self.fetch_one(
            query_scalar("SELECT COUNT(*) FROM tournaments WHERE maker = $1").bind(maker.as_str())
        ))
    }

    /// Whether anyone with an account is an arbiter or an entrant.
    pub async fn has_members(&mut self, id: &TournamentId) -> Result<bool, StoreError> {
        let find = "SELECT player FROM arbiters WHERE tournament = $1 UNION ALL
                    SELECT player FROM entrants WHERE tournament = $1 AND player IS NOT NULL LIMIT 1";
        let player: Option<String> = sql!(self.fetch_optional(query_scalar(find).bind(id.as_str())))?;
        Ok(player.is_some())
    }

    /// Whether the game is one of a tournament that the player has joined, or that the key opens.
    pub async fn follows_game(
        &mut self,
        game: &GameId,
        player: Option<&PlayerId>,
        key: Option<&ShareKey>,
    ) -> Result<bool, StoreError> {
        let find = format!(
            "SELECT t.id FROM pairings p JOIN tournaments t ON t.id = p.tournament
             WHERE p.game = $2 AND (t.share_key = $3 OR t.id || '' IN ({JOINED})) LIMIT 1"
        );
        let (player, key) = (player.map(PlayerId::as_str), key.map(ShareKey::as_str));
        let id: Option<String> =
            sql!(self.fetch_optional(
                query_scalar(AssertSqlSafe(&*find)).bind(player).bind(game.as_str()).bind(key)
            ))?;
        Ok(id.is_some())
    }
}

impl Tx {
    /// Keeps others from changing it until the commit.
    pub async fn lock_tournament(&mut self, id: &TournamentId) -> Result<(), StoreError> {
        let lock = format!("SELECT id FROM tournaments WHERE id = $1 {}", self.for_no_key_update());
        sql!(self.execute(query(AssertSqlSafe(&*lock)).bind(id.as_str()))).map(drop)
    }

    /// Stores a new tournament, or the next version of one. Its arbiters are [set](Tx::set_arbiters) apart.
    pub async fn put_charter(&mut self, charter: &Charter) -> Result<(), StoreError> {
        let upsert = "INSERT INTO tournaments (id, version, name, maker, terms, regulations, invite, share_key, created_at, paired, length)
                      VALUES ($1, 1, $2, $3, $4, $5, $6, $7, $8, $9, $10)
                      ON CONFLICT (id) DO UPDATE SET version = tournaments.version + 1, name = $2, terms = $4, regulations = $5,
                                                     share_key = $7, paired = $9, length = $10";
        sql!(
            self.execute(
                query(upsert)
                    .bind(charter.id.as_str())
                    .bind(&charter.name)
                    .bind(charter.maker.as_str())
                    .bind(terms_text(charter.terms))
                    .bind(regulations_text(&charter.regulations))
                    .bind(charter.invite.as_str())
                    .bind(charter.share_key.as_ref().map(ShareKey::as_str))
                    .bind(charter.created_at.0)
                    .bind(charter.paired as i64)
                    .bind(charter.length as i64)
            )
        )?;
        self.announce(Notice::Tournament { id: charter.id.clone(), game: None });
        Ok(())
    }

    pub async fn set_arbiters(&mut self, Charter { id, arbiters, .. }: &Charter) -> Result<(), StoreError> {
        sql!(self.execute(query("DELETE FROM arbiters WHERE tournament = $1").bind(id.as_str())))?;
        for player in arbiters {
            let insert = "INSERT INTO arbiters (tournament, player) VALUES ($1, $2)";
            sql!(self.execute(query(insert).bind(id.as_str()).bind(player.as_str())))?;
        }
        Ok(())
    }

    /// With those of its games that nobody else still has.
    pub async fn delete_tournament(&mut self, id: &TournamentId) -> Result<(), StoreError> {
        let lock = format!(
            "SELECT COUNT(*) FROM (
                 SELECT id FROM games WHERE id IN (SELECT game FROM pairings WHERE tournament = $1) ORDER BY id {}) AS locked",
            self.for_update()
        );
        sql!(self.execute(query(AssertSqlSafe(&*lock)).bind(id.as_str())))?;
        let delete_games = "DELETE FROM games WHERE id IN (SELECT game FROM pairings WHERE tournament = $1)
                            AND NOT EXISTS (SELECT 1 FROM seats WHERE game = games.id AND hidden = 0)
                            AND NOT EXISTS (SELECT 1 FROM pairings WHERE game = games.id AND tournament <> $1)";
        sql!(self.execute(query(delete_games).bind(id.as_str())))?;
        self.announce(Notice::Tournament { id: id.clone(), game: None });
        sql!(self.execute(query("DELETE FROM tournaments WHERE id = $1").bind(id.as_str()))).map(drop)
    }
}
