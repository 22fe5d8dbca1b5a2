//! Following a game as it changes. A watcher subscribes first and reads afterwards, so it misses nothing.

use std::sync::Arc;
use std::time::Duration;

use tokio::sync::Semaphore;
use tokio::time::{Instant, sleep, sleep_until};
use tokio_util::sync::CancellationToken;

use super::access;
use crate::game::{Game, GameId};
use crate::rules::message;
use crate::service::accounts::confirm;
use crate::service::hub::{Hub, SharedLoad, Subscription, Topic};
use crate::service::quota::{Permit, Quota};
use crate::service::{Limits, Result, Seated, Viewer};
use crate::store::{Store, StoredGame};

const REST_AFTER_FAILURE: Duration = Duration::from_secs(1);

/// A command beside the server can end a token, and sends no notice.
const TOKEN_CHECK_INTERVAL: Duration = Duration::from_secs(60);

/// However many streams wake together, they leave most connections to the moves.
const READS_AT_ONCE: usize = 2;

pub struct Watchers {
    store: Store,
    hub: Arc<Hub>,
    limits: Limits,
    pub(in crate::service) streams: Quota,
    reads: Semaphore,
    draining: CancellationToken,
}

pub struct Watcher {
    all: Arc<Watchers>,
    viewer: Viewer,
    id: GameId,
    game_changed: Subscription,
    account_changed: Subscription,
    /// When the token is next looked up.
    token_check: Instant,
    /// Given by the last wake-up of the game.
    shared_load: Option<SharedLoad>,
    /// The newest that it has read. A load that others share can be older.
    version: u64,
    /// The last read failed, so a change may not have been seen.
    is_behind: bool,
    _permit: Permit,
}

impl Watchers {
    pub(in crate::service) fn new(
        store: Store,
        hub: Arc<Hub>,
        limits: Limits,
        draining: CancellationToken,
    ) -> Watchers {
        Watchers {
            store,
            hub,
            limits,
            streams: Quota::new(limits.streams),
            reads: Semaphore::new(READS_AT_ONCE),
            draining,
        }
    }

    pub async fn watch(self: &Arc<Watchers>, viewer: Viewer, id: GameId) -> Result<Watcher> {
        let owner = access::seen_by(self.load(&id).await?, &viewer)?.player;
        let (holder, most) = match &viewer {
            Viewer::Player(caller) => {
                (caller.player.as_str(), caller.allowance(self.limits.streams_per_player))
            }
            Viewer::Spectator(key) => (key.as_str(), self.limits.streams_per_share_key),
        };
        let too_many = || {
            message!(
                "At most {most} streams and long polls can be open at once. Close one first.",
                "最多只能同时打开 {most} 个事件流或长轮询，请先关闭一个。"
            )
        };
        Ok(Watcher {
            _permit: self.streams.take(holder, most, too_many)?,
            game_changed: self.hub.subscribe(Topic::Game(id.clone())),
            account_changed: self.hub.subscribe(Topic::Account(owner)),
            all: self.clone(),
            viewer,
            id,
            token_check: Instant::now(),
            shared_load: None,
            version: 0,
            is_behind: false,
        })
    }

    async fn load(&self, id: &GameId) -> Result<Option<StoredGame>> {
        let _turn = self.reads.acquire().await;
        access::stored(&self.store, id).await
    }
}

impl Watcher {
    /// The game as it is now. Fails once the viewer's token, key or game is gone.
    pub async fn read(&mut self) -> Result<Seated<Game>> {
        self.is_behind = true;
        if self.token_check <= Instant::now() {
            if let Viewer::Player(caller) = &self.viewer {
                let _turn = self.all.reads.acquire().await;
                confirm(&self.all.store, caller).await?;
            }
            self.token_check = Instant::now() + TOKEN_CHECK_INTERVAL;
        }
        let load = self.shared_load.take().unwrap_or_default();
        let mut seated =
            access::seen_by(load.get_or_try_init(|| self.all.load(&self.id)).await?.clone(), &self.viewer)?;
        if seated.game.state.version < self.version {
            seated = access::seen_by(self.all.load(&self.id).await?, &self.viewer)?;
        }
        (self.version, self.is_behind) = (seated.game.state.version, false);
        Ok(seated)
    }

    /// Waits until a new [`read`](Watcher::read) may give something else. `false` means that the server is
    /// stopping. Nothing is lost if the wait is given up.
    pub async fn woken(&mut self) -> bool {
        tokio::select! {
            load = self.game_changed.woken() => self.shared_load = Some(load),
            _ = self.account_changed.woken() => self.token_check = Instant::now(),
            () = sleep_until(self.token_check), if !self.is_behind && matches!(self.viewer, Viewer::Player(_)) => {}
            () = sleep(REST_AFTER_FAILURE), if self.is_behind => {}
            () = self.all.draining.cancelled() => return false,
        }
        true
    }
}
