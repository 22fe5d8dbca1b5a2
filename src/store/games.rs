//! Games and their seats.

use super::game_row::{self, select_seated};
use super::sql::{containing, statement, word};
use super::{Clash, Mark, Notice, Page, PageRequest, Seated, Store, StoreError, Write};
use crate::game::{Game, GameId, InviteCode, Mode, PlayerId, Seat, ShareKey, State, Status, Summary};
use crate::rules::Variant;

/// By what right a game is read.
#[derive(Clone, Copy, Debug)]
pub enum Access<'a> {
    Player(&'a PlayerId),
    Spectator(&'a ShareKey),
    /// The server's own, through any seat.
    Server,
}

#[derive(Clone, Debug, Default)]
pub struct GameFilter {
    pub variant: Option<Variant>,
    pub mode: Option<Mode>,
    pub status: Option<Status>,
    pub your_turn: Option<bool>,
    /// Part of the title or of a player's name.
    pub text: Option<String>,
}

/// A page of a player's games, walked through the index that `$indexed` picks.
macro_rules! list_games {
    ($indexed:literal) => {
        select_seated!(
            "g.ply, g.previous_fen, g.last_entry",
            "WHERE s.player = $1 AND s.hidden = 0 AND (s.created_at, s.game) < ($2, $3) ",
            $indexed,
            r" AND ($4 IS NULL OR s.variant = $4)
               AND ($5 IS NULL OR s.mode = $5)
               AND ($6 IS NULL OR s.status = $6)
               AND ($7 IS NULL OR ($7 = 1) =
                    (g.status = 'playing' AND g.reply_lease IS NULL AND COALESCE(s.side, g.turn) = g.turn))
               AND ($8 IS NULL OR LOWER(g.title) LIKE LOWER($8) ESCAPE '\'
                    OR LOWER(g.names) LIKE LOWER($8) ESCAPE '\' OR g.names IS NULL AND EXISTS (
                    SELECT 1 FROM seats o JOIN players q ON q.id = o.player
                    WHERE o.game = g.id AND LOWER(q.name) LIKE LOWER($8) ESCAPE '\'))
             ORDER BY s.created_at DESC, s.game DESC LIMIT $9"
        )
    };
}

impl GameFilter {
    fn status(&self) -> Option<Status> {
        self.status.or((self.your_turn == Some(true)).then_some(Status::Playing))
    }

    /// Most of a large collection is imported records, so the index to walk is one that leaves them out.
    fn query(&self) -> &'static str {
        match (self.status(), self.mode, self.variant) {
            (Some(Status::Waiting | Status::Playing | Status::Paused | Status::Finished), ..)
            | (Some(_), None, None) => {
                list_games!("AND s.status = $6")
            }
            (_, Some(Mode::Hotseat | Mode::Ai | Mode::Online), _) | (_, Some(_), None) => {
                list_games!("AND s.mode = $5")
            }
            (.., Some(_)) => list_games!("AND s.variant = $4"),
            (None, None, None) => list_games!(""),
        }
    }
}

impl Store {
    pub async fn game(&self, id: &GameId, access: Access<'_>) -> Result<Option<Seated<Game>>, StoreError> {
        let id = id.as_str();
        let query = match access {
            Access::Player(player) => statement!(
                select_seated!("g.log", "WHERE s.game = $1 AND s.player = $2 AND s.hidden = 0"),
                id,
                player.as_str()
            ),
            Access::Spectator(key) => {
                statement!(
                    select_seated!("g.log", "WHERE s.game = $1 AND s.share_key = $2"),
                    id,
                    key.as_str()
                )
            }
            Access::Server => statement!(select_seated!("g.log", "WHERE s.game = $1 LIMIT 1"), id),
        };
        let seated = self.one(query, game_row::game).await?;
        let has_seat = matches!(access, Access::Player(_));
        Ok(seated.map(|seated| Seated { seat: seated.seat.filter(|_| has_seat), ..seated }))
    }

    pub async fn game_with_invite(&self, code: &InviteCode) -> Result<Option<GameId>, StoreError> {
        self.one(statement!("SELECT id FROM games WHERE invite = $1", code.as_str()), |row| row.name("id"))
            .await
    }

    pub async fn games(
        &self,
        player: &PlayerId,
        filter: &GameFilter,
        page: &PageRequest,
    ) -> Result<Page<Seated<Summary>>, StoreError> {
        let query = statement!(
            filter.query(),
            player.as_str(),
            page.after.created_at,
            page.after.id.as_str(),
            filter.variant.map(word),
            filter.mode.map(word),
            filter.status().map(word),
            filter.your_turn.map(i64::from),
            filter.text.as_deref().map(containing),
            page.rows_to_fetch(),
        );
        page.page(&self.lists.read(query).await?, game_row::summary)
    }

    pub async fn seat_count(&self, id: &GameId) -> Result<usize, StoreError> {
        Ok(self.all(statement!("SELECT player FROM seats WHERE game = $1", id.as_str())).await?.len())
    }

    pub async fn share_key(&self, id: &GameId, player: &PlayerId) -> Result<Option<ShareKey>, StoreError> {
        let sql = "SELECT share_key FROM seats WHERE game = $1 AND player = $2 AND share_key IS NOT NULL";
        self.one(statement!(sql, id.as_str(), player.as_str()), |row| row.name("share_key")).await
    }
}

impl Write {
    /// Clashes if there is a game with this id.
    #[must_use]
    pub fn insert_game(self, game: &Game) -> Write {
        self.require(game_row::insert(game), Clash::Changed).announce(notice(game))
    }

    /// Clashes unless the stored game is still the one that was `read`.
    #[must_use]
    pub fn update_game(self, game: &Game, read: Mark) -> Write {
        let mut write =
            self.require(game_row::update(game, read.version), Clash::Changed).announce(notice(game));
        let Mark { mode, status, .. } = Mark::of(game);
        if (mode, status) != (read.mode, read.status) {
            let sql = "UPDATE seats SET mode = $2, status = $3 WHERE game = $1";
            write = write.run(statement!(sql, game.state.id.as_str(), word(mode), word(status)));
        }
        if game.state.undone.is_empty() {
            write
        } else {
            write.drop_comments_after(&game.state.id, game.line.ply())
        }
    }

    #[must_use]
    pub fn seat(self, game: &State, player: &PlayerId, seat: Seat) -> Write {
        let side = match seat {
            Seat::Owner => None,
            Seat::Side(side) => Some(side as i64),
        };
        let sql = "INSERT INTO seats (game, player, side, created_at, variant, mode, status)
                   SELECT id, $2, $3, created_at, variant, mode, status FROM games WHERE id = $1";
        self.run(statement!(sql, game.id.as_str(), player.as_str(), side))
    }

    /// Hides a game from a player, and deletes it once nobody sees it.
    #[must_use]
    pub fn leave_game(self, id: &GameId, player: &PlayerId) -> Write {
        let hide =
            "UPDATE seats SET hidden = 1, share_key = NULL WHERE game = $1 AND player = $2 AND hidden = 0";
        let delete = "DELETE FROM games WHERE id = $1 AND NOT EXISTS (SELECT 1 FROM seats WHERE game = $1 AND hidden = 0)";
        self.require(statement!(hide, id.as_str(), player.as_str()), Clash::Changed)
            .run(statement!(delete, id.as_str()))
            .free_room(player, 1)
            .announce(Notice::look_at(id))
    }

    /// A seat that already has a key keeps it.
    #[must_use]
    pub fn share(self, id: &GameId, player: &PlayerId, key: &ShareKey) -> Write {
        let sql = "UPDATE seats SET share_key = COALESCE(share_key, $3) WHERE game = $1 AND player = $2 AND hidden = 0";
        self.require(statement!(sql, id.as_str(), player.as_str(), key.as_str()), Clash::Changed)
    }

    #[must_use]
    pub fn unshare(self, id: &GameId, player: &PlayerId) -> Write {
        let sql = "UPDATE seats SET share_key = NULL WHERE game = $1 AND player = $2 AND hidden = 0";
        self.require(statement!(sql, id.as_str(), player.as_str()), Clash::Changed)
            .announce(Notice::look_at(id))
    }
}

fn notice(game: &Game) -> Notice {
    Notice::Game {
        id: game.state.id.clone(),
        deadline: game.deadline(),
        awaits_computer: game.awaits_computer(),
    }
}
