//! The computer's part in live games.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::time::{Duration, Instant};

use tokio_util::sync::CancellationToken;

use super::Change;
use super::access::{load_any, load_own};
use crate::ai::{Assessment, SearchLimits};
use crate::game::{ClockReading, Command, Game, GameId, Millis, Seat, Settings};
use crate::rules::MoveText;
use crate::service::error::until_settled;
use crate::service::hub::{Hub, Topic};
use crate::service::pool::Lane;
use crate::service::problems::judge::judge_move;
use crate::service::searches::{Reservation, Searches};
use crate::service::study::fair_play::{self, Help};
use crate::service::upkeep::{Timekeeper, Work};
use crate::service::{Call, Caller, Error, Result, Seated, WallClock};
use crate::store::Store;

/// A caller waits for the reply at most this much longer than the computer may think.
const PATIENCE: Millis = Millis::seconds(20);

/// Well within a caller's [`PATIENCE`].
const LONGEST_WAIT_FOR_TABLES: Duration = Duration::from_secs(15);

/// The time for a move that is found outside the pool because the clock cannot wait for it.
const HASTY_MOVE: Duration = Duration::from_millis(2);

/// The computer takes a draw unless it leads by more than this many centipawns.
const DRAW_MARGIN: i32 = 20;
const DRAW_SEARCH: SearchLimits =
    SearchLimits { nodes: 30_000, ..SearchLimits::within(Duration::from_millis(300)) };

pub struct Computer {
    pub store: Store,
    pub clock: WallClock,
    pub hub: Arc<Hub>,
    pub searches: Arc<Searches>,
    pub timekeeper: Arc<Timekeeper>,
    pub stopping: CancellationToken,
}

impl Computer {
    /// Refuses to sit down at a game that it could not, or should not, play.
    pub async fn admit_game(&self, caller: &Caller, game: &Game) -> Result<Option<Reservation<'_>>> {
        if game.state.settings.seating.computer().is_none() || game.state.outcome().is_some() {
            return Ok(None);
        }
        fair_play::allow(&self.store, &caller.player, game.history(), Help::TakeOver).await?;
        game.awaits_computer().then(|| self.reserve(caller, game)).transpose()
    }

    /// Refuses a move that it could not, or should not, answer.
    pub async fn admit_reply(&self, caller: &Caller, game: &Game) -> Result<Reservation<'_>> {
        fair_play::allow(&self.store, &caller.player, game.history(), Help::Reply).await?;
        self.reserve(caller, game)
    }

    fn reserve(&self, caller: &Caller, game: &Game) -> Result<Reservation<'_>> {
        self.searches.pool.require_room(lane(game), caller.player.as_str())?;
        self.searches.reserve(caller, Work::Reply(game.state.id.clone()))
    }

    /// The game once the computer has moved, if the call waits for that. The caller's change is stored already, so
    /// nothing here fails it.
    pub async fn with_reply(&self, call: &Call, seated: Seated<Game>) -> Seated<Game> {
        if call.waits && seated.game.awaits_computer() {
            Box::pin(self.wait(&call.caller, seated)).await
        } else {
            seated
        }
    }

    async fn wait(&self, caller: &Caller, mut seated: Seated<Game>) -> Seated<Game> {
        let (id, ply) = (seated.game.state.id.clone(), seated.game.line.ply());
        let mut changed = self.hub.subscribe(Topic::Game(id.clone()));
        let patience = tokio::time::sleep((thinking_time(&seated.game) + PATIENCE).into());
        tokio::pin!(patience);
        while let Ok(newer) = load_own(&self.store, caller, &id, None).await {
            seated = newer;
            if !seated.game.awaits_computer() || seated.game.line.ply() != ply {
                break;
            }
            tokio::select! {
                _ = changed.woken() => {}
                () = &mut patience => break,
                () = self.stopping.cancelled() => break,
            }
        }
        seated
    }

    /// Plays the computer's move, if it is to move. The search starts again whenever its question changes.
    pub async fn reply(&self, id: &GameId) -> Result<()> {
        let mut reserved = self.searches.claim(&Work::Reply(id.clone()));
        let mut changed = self.hub.subscribe(Topic::Game(id.clone()));
        while let Some(Seated { game, player: Some(player), .. }) = load_any(&self.store, id).await? {
            if !game.awaits_computer() {
                break;
            }
            let _permit =
                reserved.take().unwrap_or_else(|| self.searches.running.take_regardless(player.as_str()));
            let outdated = async {
                changed.woken().await;
                while self.still_asking(&game).await?.is_some() {
                    changed.woken().await;
                }
                Ok::<_, Error>(())
            };
            let chosen = tokio::select! {
                chosen = self.choose(&game, player.as_str()) => chosen?,
                outdated = outdated => {
                    outdated?;
                    continue;
                }
            };
            until_settled(|| self.play_reply(&game, chosen, player.as_str())).await?;
        }
        Ok(())
    }

    /// The game as it is now, if it still wants the move that `asked` did.
    async fn still_asking(&self, asked: &Game) -> Result<Option<Seated<Game>>> {
        let is_same =
            |game: &Game| game.state.settings == asked.state.settings && game.line.has_moves_of(&asked.line);
        let seated = load_any(&self.store, &asked.state.id).await?;
        Ok(seated.filter(|Seated { game, .. }| game.awaits_computer() && is_same(game)))
    }

    async fn play_reply(&self, asked: &Game, chosen: MoveText, holder: &str) -> Result<()> {
        self.timekeeper.make_up_for_outage().await?;
        let Some(mut seated) = self.still_asking(asked).await? else { return Ok(()) };
        let (game, now) = (&mut seated.game, (self.clock)());
        if game.deadline().is_some_and(|deadline| deadline <= now) {
            self.timekeeper.expire(&game.state.id).await?;
            return Err(Error::Overtaken);
        }
        let (read, reply) =
            (game.revision(), Command::Move { text: chosen.to_string(), luck: rand::random() });
        game.apply(Seat::Side(game.progress().turn), &reply, now)?;
        judge_move(&self.searches, holder, game).await?;
        Change::since(read, &seated).commit(&self.store).await
    }

    async fn choose(&self, game: &Game, holder: &str) -> Result<MoveText> {
        let (settings, pool) = (game.state.settings, &self.searches.pool);
        if settings.level == Settings::FULL_STRENGTH {
            self.wait_for_tables(game, holder).await;
        }
        let seed = settings.seed.unwrap_or_else(rand::random);
        let no_move = || Error::bug("the computer found no move");
        let search = |limits: SearchLimits, latest: Option<Instant>| {
            let (id, history, engines) =
                (game.state.id.clone(), game.history().clone(), self.searches.engines.clone());
            let choose = move |cancelled: &AtomicBool, helpers: &AtomicUsize| {
                let limits = latest.map_or(limits, |latest| {
                    limits.at_most(latest.saturating_duration_since(Instant::now()))
                });
                engines.choose((id, &history), (settings.level, seed), limits, (cancelled, helpers))
            };
            pool.run_with_helpers(lane(game), holder, lane(game) == Lane::Reply, choose)
        };
        let time = Duration::from(thinking_time(game));
        let reading =
            game.state.reading(game.progress(), (self.clock)()).filter(|reading| reading.running.is_some());
        let Some((reading, control)) = reading.zip(settings.control) else {
            return search(SearchLimits::within(time), None).await?.ok_or_else(no_move);
        };

        let (left, allowed) =
            (Duration::from(reading.remaining[game.progress().turn]), Duration::from(reading.for_this_move));
        let limits = SearchLimits::on_clock(left, control.increment.into(), None).at_most(time);
        let pooled = search(limits, Some(Instant::now() + allowed / 2));
        let chosen = match tokio::time::timeout(allowed * 2 / 3, pooled).await {
            Ok(chosen) => chosen?,
            Err(_) => {
                let (history, mut engine) = (game.history().clone(), self.searches.engines.own());
                let hasty = move || {
                    engine.choose(&history, (settings.level, seed), HASTY_MOVE, &AtomicBool::new(false))
                };
                tokio::task::spawn_blocking(hasty).await.ok().flatten().map(|(mv, _)| mv)
            }
        };
        chosen.ok_or_else(no_move)
    }

    /// The computer can play without them, so it waits only for a small part of what its clock allows.
    async fn wait_for_tables(&self, game: &Game, holder: &str) {
        let reading = game.state.reading(game.progress(), (self.clock)());
        let spare = |reading: ClockReading| {
            SearchLimits::on_clock(reading.for_this_move.into(), Duration::ZERO, None).even_time()
        };
        let time =
            reading.map_or(LONGEST_WAIT_FOR_TABLES, |reading| spare(reading).min(LONGEST_WAIT_FOR_TABLES));
        let provided = self.searches.endgames.provide_regardless(holder, game.history());
        _ = tokio::time::timeout(time, provided).await;
    }

    pub async fn would_draw(&self, caller: &Caller, game: &Game) -> Result<bool> {
        let computer = game.state.settings.seating.computer().filter(|_| game.state.outcome().is_none());
        let Some(computer) = computer else { return Ok(false) };
        let history = game.history().clone();
        let sign = if history.turn() == computer { 1 } else { -1 };
        let _permit = self.searches.admit(caller)?;
        self.searches.endgames.provide(caller.player.as_str(), &history).await?;
        let mut engine = self.searches.engines.own();
        let search = move |cancelled: &AtomicBool| engine.analyse(&history, DRAW_SEARCH, cancelled);
        let analysis = self.searches.pool.run(Lane::Brief, caller.player.as_str(), search).await?;
        Ok(analysis.lines.first().is_some_and(|best| match best.score {
            Assessment::Centipawns(lead) => sign * lead <= DRAW_MARGIN,
            Assessment::Mate(moves) => sign * moves < 0,
        }))
    }
}

fn lane(game: &Game) -> Lane {
    if game.state.settings.level < Settings::FULL_STRENGTH { Lane::QuickReply } else { Lane::Reply }
}

pub fn thinking_time(game: &Game) -> Millis {
    game.state.settings.think.unwrap_or(Settings::DEFAULT_THINK)
}
