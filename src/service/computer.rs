//! The computer's part in live games.

use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use rand::RngExt;

use super::error::until_settled;
use super::hub::Topic;
use super::pool::Priority;
use super::{Error, Result, Seated, Service};
use crate::ai::{Assessment, Engine, Limits};
use crate::game::{Command, Game, GameId, Millis, PlayerId, Seat, Settings};
use crate::rules::{MoveText, message};
use crate::store::{Access, Mark, Write};

/// A caller waits for the reply at most this much longer than the computer may think.
const PATIENCE: Millis = Millis::seconds(20);

/// Under a clock, the computer plans as if this many moves remained.
const MOVES_TO_PLAN_FOR: u32 = 25;

/// The time for a move that is found outside the pool because the clock cannot wait for it.
const HASTY_MOVE: Duration = Duration::from_millis(2);

/// The computer takes a draw unless it leads by more than this many centipawns.
const DRAW_MARGIN: i32 = 20;
const DRAW_JUDGEMENT: Limits = Limits { nodes: 30_000, ..Limits::within(Duration::from_millis(300)) };

impl Service {
    /// Refuses a change that would call on the computer while it has no room for another search.
    pub(super) fn admit_reply(&self, player: &PlayerId) -> Result<()> {
        self.require_search_allowance(player)?;
        self.pool.require_room(Priority::Reply)
    }

    pub(super) fn require_search_allowance(&self, player: &PlayerId) -> Result<()> {
        let most = self.limits.searches_per_player;
        if player.is_local() || self.searches.of(player.as_str()) < most {
            return Ok(());
        }
        Err(Error::TooMany(message!(
            "The computer is already thinking about {most} positions of yours. Wait for one of them.",
            "电脑已在为你思考 {most} 个局面，请等其中一个结束。"
        )))
    }

    /// The game once the computer has moved. The caller's change is stored already, so nothing here fails it.
    pub(super) async fn after_reply(&self, mut seated: Seated<Game>) -> Seated<Game> {
        let (id, ply) = (seated.game.state.id.clone(), seated.game.line.ply());
        let mut changed = self.hub.subscribe(Topic::Game(id.clone()));
        let patience = tokio::time::sleep((thinking_time(&seated.game) + PATIENCE).into());
        tokio::pin!(patience);
        while let Ok(newer) = self.own_game(&seated.player, &id).await {
            seated = newer;
            if !seated.game.awaits_computer() || seated.game.line.ply() != ply {
                break;
            }
            tokio::select! {
                () = changed.woken() => {}
                () = &mut patience => break,
                () = self.stopping.cancelled() => break,
            }
        }
        seated
    }

    /// Plays the computer's move, if it is to move. The search starts again whenever its question changes.
    pub(super) async fn reply(&self, id: &GameId) -> Result<()> {
        let mut changed = self.hub.subscribe(Topic::Game(id.clone()));
        while let Some(Seated { game, player, .. }) = self.store.game(id, Access::Server).await? {
            if !game.awaits_computer() {
                break;
            }
            let _counted = self.searches.count(player.as_str());
            let outdated = async {
                changed.woken().await;
                while self.still_asking(&game).await?.is_some() {
                    changed.woken().await;
                }
                Ok::<_, Error>(())
            };
            tokio::select! {
                chosen = self.choose(&game) => {
                    let chosen = chosen?;
                    until_settled(|| self.play_reply(&game, chosen)).await?;
                }
                outdated = outdated => outdated?,
            }
        }
        Ok(())
    }

    /// The game as it is now, if it still wants the move that `asked` did.
    async fn still_asking(&self, asked: &Game) -> Result<Option<Game>> {
        let game = self.store.game(&asked.state.id, Access::Server).await?.map(|seated| seated.game);
        let is_same =
            |game: &Game| game.state.settings == asked.state.settings && game.line.has_moves_of(&asked.line);
        Ok(game.filter(|game| game.awaits_computer() && is_same(game)))
    }

    async fn play_reply(&self, asked: &Game, chosen: MoveText) -> Result<()> {
        self.make_up_for_outage().await?;
        let Some(mut game) = self.still_asking(asked).await? else { return Ok(()) };
        let (now, read) = (self.now(), Mark::of(&game));
        if game.expire(now) {
            self.expire(&game.state.id).await?;
            return Err(Error::Overtaken);
        }
        let reply = Command::Move { text: chosen.to_string(), luck: rand::random() };
        game.apply(Seat::Side(game.progress().turn), &reply, now)?;
        Ok(self.store.commit(Write::default().update_game(&game, read)).await?)
    }

    async fn choose(&self, game: &Game) -> Result<MoveText> {
        let settings = game.state.settings;
        let seed = settings.seed.unwrap_or_else(|| rand::rng().random());
        let position = || game.position().clone();
        let search = |time: Duration, latest: Option<Instant>| {
            let (position, engines) = (position(), self.engines.clone());
            move |cancelled: &AtomicBool| {
                let time =
                    latest.map_or(time, |latest| time.min(latest.saturating_duration_since(Instant::now())));
                engines.choose(&position, (settings.level, seed), time, cancelled)
            }
        };
        let mut time = Duration::from(thinking_time(game));
        let reading =
            game.state.reading(game.progress(), self.now()).filter(|reading| reading.running.is_some());
        let Some((reading, control)) = reading.zip(settings.control) else {
            return self.pool.run(Priority::Reply, search(time, None)).await?.ok_or(Error::Internal);
        };

        let (left, allowed) =
            (Duration::from(reading.remaining[game.progress().turn]), Duration::from(reading.for_this_move));
        time = time.min(left / MOVES_TO_PLAN_FOR + Duration::from(control.increment) / 2);
        let pooled = self.pool.run(Priority::Reply, search(time, Some(Instant::now() + allowed / 2)));
        let chosen = match tokio::time::timeout(allowed * 2 / 3, pooled).await {
            Ok(chosen) => chosen?,
            Err(_) => {
                let position = position();
                let hasty = move || {
                    Engine::default().choose(
                        &position,
                        (settings.level, seed),
                        HASTY_MOVE,
                        &AtomicBool::new(false),
                    )
                };
                tokio::task::spawn_blocking(hasty).await.map_err(|_| Error::Internal)?.map(|(mv, _)| mv)
            }
        };
        chosen.ok_or(Error::Internal)
    }

    pub(super) async fn computer_would_draw(&self, game: &Game) -> Result<bool> {
        let computer = game.state.settings.seating.computer().filter(|_| game.state.outcome().is_none());
        let Some(computer) = computer else { return Ok(false) };
        let position = game.position().clone();
        let sign = if position.turn() == computer { 1 } else { -1 };
        let analysis = self.pool.run(Priority::Brief, move |cancelled| {
            Engine::default().analyse(&position, DRAW_JUDGEMENT, cancelled)
        });
        Ok(analysis.await?.lines.first().is_some_and(|best| match best.score {
            Assessment::Centipawns(lead) => sign * lead <= DRAW_MARGIN,
            Assessment::Mate(moves) => sign * moves < 0,
        }))
    }
}

pub(super) fn thinking_time(game: &Game) -> Millis {
    game.state.settings.think.unwrap_or(Settings::DEFAULT_THINK)
}
