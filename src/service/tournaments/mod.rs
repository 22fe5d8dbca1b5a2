//! Running a tournament. Its arbiters, its entrants and the bearers of its key can read it, and nobody else.

mod entrants;
mod exports;
mod loaded;
mod plan;
mod results;
mod rounds;
mod rulings;

use std::sync::Arc;

pub use entrants::EntryEdit;
pub(super) use entrants::leave;
pub use exports::{TournamentFile, TournamentFormat};
pub use loaded::{Listed, Loaded};
pub use plan::{MOST_ARBITERS, Plan};
pub use results::BoardEdit;
pub use rulings::Instruction;

use self::loaded::Extent;
use self::plan::appoint;
use super::call::resource;
use super::error::until_settled;
use super::{
    Call, Caller, Charter, Error, Games, Page, PageRequest, Proven, Records, Result, Viewer, WallClock,
};
use crate::game::{Decision, InviteCode, Refusal, ShareKey, TournamentId};
use crate::rules::message;
use crate::store::{Db, Notice, Store, Tx};
use crate::text::Title;
use crate::tournament::Tournament;

pub struct Tournaments {
    pub(super) store: Store,
    pub(super) clock: WallClock,
    pub(super) games: Arc<Games>,
    pub(super) records: Arc<Records>,
}

/// A tournament, as one reader sees it.
#[derive(Clone)]
pub struct Seen {
    pub charter: Charter,
    pub is_arbiter: bool,
}

impl Tournaments {
    pub async fn read(&self, viewer: &Viewer, id: &TournamentId) -> Result<Seen> {
        seen_by(&mut self.store.read().await?, viewer, id).await
    }

    pub async fn list(&self, caller: &Proven, page: PageRequest) -> Result<Page<Seen>> {
        let player = caller.player.clone();
        let list = async move |mut db: Db| {
            let Page { items, damaged, next } = db.charters(&player, &page).await?;
            let seen = |charter: Charter| Seen { is_arbiter: charter.arbiters.contains(&player), charter };
            Ok(Page { items: items.into_iter().map(seen).collect(), damaged, next })
        };
        self.games.lists.read(caller.player.as_str(), list).await
    }

    pub async fn create(&self, call: &Call, name: Title, plan: Plan) -> Result<Seen> {
        let (caller, terms) = (Proven::try_from(call.caller.clone())?, plan.terms(None)?);
        let (id, regulations) =
            (TournamentId::random(&mut rand::rng()), plan.regulations(None, terms.variant())?);
        let mut charter = Charter {
            id: id.clone(),
            version: 1,
            name: name.into(),
            maker: caller.player.clone(),
            arbiters: vec![caller.player.clone()],
            terms,
            length: Tournament::new(regulations.clone()).length(),
            regulations,
            invite: InviteCode::random(&mut rand::rng()),
            share_key: None,
            created_at: (self.clock)(),
            paired: 0,
            has_pending_games: false,
            own_entrant: None,
        };
        let most = caller.allowance(self.games.limits.tournaments_per_player);
        let create = call.transact(&self.store, id.as_str(), async move |mut tx| {
            tx.hold_player(&charter.maker).await?;
            if tx.count_tournaments_by(&charter.maker).await? as usize >= most {
                return Err(Error::from(Refusal::Forbidden(message!(
                    "You have made {most} tournaments, which is the most. Delete one first.",
                    "你创建的比赛已达 {most} 场的上限，请先删除一场。"
                ))));
            }
            tx.put_charter(&charter).await?;
            appoint(&mut tx, &mut charter, plan.arbiters.unwrap_or_default()).await?;
            Ok(Seen { charter, is_arbiter: true })
        });
        let viewer = Viewer::Player(call.caller.clone());
        call.create_once(&self.store, create, async |used| self.read(&viewer, &resource(&used)?).await).await
    }

    pub async fn edit(&self, caller: &Proven, id: &TournamentId, plan: Plan) -> Result<Seen> {
        let (caller, id) = (Caller::clone(caller), id.clone());
        self.store
            .transact(async move |mut tx| {
                let charter = lock_as_arbiter(&mut tx, &caller, &id).await?;
                let mut loaded = Loaded::read(&mut tx, charter, Extent::Entries).await?;
                loaded.change_terms(plan.terms(Some(loaded.charter.terms))?)?;
                let charter = &mut loaded.charter;
                loaded
                    .tournament
                    .regulate(plan.regulations(Some(&charter.regulations), charter.terms.variant())?)?;
                charter.name = plan.name.map_or(charter.name.clone(), String::from);
                if let Some(arbiters) = plan.arbiters {
                    appoint(&mut tx, charter, arbiters).await?;
                }
                loaded.store_charter(&mut tx).await?;
                Ok(Seen {
                    is_arbiter: loaded.charter.arbiters.contains(&caller.player),
                    charter: loaded.charter,
                })
            })
            .await
    }

    /// Its games stay with their players. Those under way are aborted, since nobody could rule on them any more.
    pub async fn delete(&self, caller: &Proven, id: &TournamentId) -> Result<()> {
        until_settled(|| async {
            let (caller, id, now) = (Caller::clone(caller), id.clone(), (self.clock)());
            self.store
                .transact(async move |mut tx| {
                    lock_as_arbiter(&mut tx, &caller, &id).await?;
                    rulings::rule_on_all(&mut tx, &id, Decision::Abort, now).await?;
                    Ok(tx.delete_tournament(&id).await?)
                })
                .await
        })
        .await
    }

    /// The same key, until it is revoked.
    pub async fn share(&self, caller: &Proven, id: &TournamentId) -> Result<ShareKey> {
        let (caller, id, fresh) = (Caller::clone(caller), id.clone(), ShareKey::random(&mut rand::rng()));
        self.store
            .transact(async move |mut tx| {
                let mut charter = lock_as_arbiter(&mut tx, &caller, &id).await?;
                let key = charter.share_key.get_or_insert(fresh).clone();
                tx.put_charter(&charter).await?;
                Ok(key)
            })
            .await
    }

    pub async fn unshare(&self, caller: &Proven, id: &TournamentId) -> Result<()> {
        let (caller, id) = (Caller::clone(caller), id.clone());
        self.store
            .transact(async move |mut tx| {
                let charter = lock_as_arbiter(&mut tx, &caller, &id).await?;
                tx.put_charter(&Charter { share_key: None, ..charter }).await?;
                // The streams of single boards look at their key when they are woken.
                for id in tx.pending_games(&id).await? {
                    tx.announce(Notice::Game { id, players: Vec::new() });
                }
                Ok(())
            })
            .await
    }
}

pub(super) async fn seen_by(db: &mut Db, viewer: &Viewer, id: &TournamentId) -> Result<Seen> {
    if let Viewer::Player(caller) = viewer {
        Proven::try_from(caller.clone())?;
    }
    let charter = db.charter(id, viewer.player()).await?.ok_or_else(Error::no_such_tournament)?;
    let is_arbiter = viewer.player().is_some_and(|player| charter.arbiters.contains(player));
    let has_key = matches!(viewer, Viewer::Spectator(key) if charter.share_key.as_ref() == Some(key));
    if is_arbiter || has_key || charter.own_entrant.is_some() {
        Ok(Seen { charter, is_arbiter })
    } else {
        Err(Error::no_such_tournament())
    }
}

async fn as_arbiter(db: &mut Db, caller: &Caller, id: &TournamentId) -> Result<Charter> {
    let Seen { charter, is_arbiter } = seen_by(db, &Viewer::Player(caller.clone()), id).await?;
    if is_arbiter { Ok(charter) } else { Err(only_for_arbiters()) }
}

async fn lock_as_arbiter(tx: &mut Tx, caller: &Caller, id: &TournamentId) -> Result<Charter> {
    tx.lock_tournament(id).await?;
    as_arbiter(tx, caller, id).await
}

fn only_for_arbiters() -> Error {
    Refusal::Forbidden(message!(
        "Only an arbiter of the tournament can do this.",
        "只有这场比赛的裁判才能这样做。"
    ))
    .into()
}
