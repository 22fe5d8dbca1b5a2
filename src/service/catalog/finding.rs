//! Which games meet some criteria. The index answers for most, and the few that it does not are replayed, so a search
//! sees every change at once and a move writes nothing more for it.

use std::ops::Range;
use std::sync::Arc;

use super::Catalog;
use super::collections::visible_lineage;
use crate::game::{CollectionId, PlayerId, Seat};
use crate::index::{Builder, Criteria, Detail, Garbled, Hits, Numbers, Query, RANGE, Run, Sitting};
use crate::rules::message;
use crate::service::error::until_settled;
use crate::service::{Error, Proven, Result, Viewer};
use crate::store::{Db, IndexState, IndexVersion, Job, NumberedGame};

pub(super) const GAMES_AT_ONCE: usize = 500;

/// The games that a search may look at.
pub(super) struct Scope {
    /// Under whose name the work is counted.
    pub holder: String,
    pub owner: PlayerId,
    pub is_own: bool,
    /// Of a collection. Without one, all of the owner's games.
    pub runs: Option<Vec<Run>>,
}

impl Scope {
    pub fn own(player: &PlayerId, runs: Option<Vec<Run>>) -> Scope {
        Scope { holder: player.to_string(), owner: player.clone(), is_own: true, runs }
    }
}

#[derive(Default)]
pub(super) struct Found {
    pub hits: Hits,
    /// The number and id of each game that cannot be read, and so may or may not meet the criteria.
    pub damaged: Vec<(u32, String)>,
}

/// As many as are fetched at once, and all of one [`RANGE`].
pub(super) fn in_chunks(numbers: &Numbers) -> Vec<Vec<u32>> {
    let numbers = Vec::from_iter(numbers);
    let ranges = numbers.chunk_by(|one, next| one / RANGE == next / RANGE);
    ranges.flat_map(|range| range.chunks(GAMES_AT_ONCE)).map(Vec::from).collect()
}

/// Says whether it did. A damaged game cannot be added.
pub(super) fn add_game(
    builder: &mut Builder,
    player: &PlayerId,
    game: NumberedGame,
    takes_unfinished: bool,
) -> bool {
    let number = game.number;
    let Some(seated) = game.read(player).ok().filter(|one| takes_unfinished || one.game.state.is_settled())
    else {
        return false;
    };
    let (seat, rivals) = (seated.seat.unwrap_or(Seat::Owner), seated.rival_ids());
    builder.add(number, &Sitting { game: &seated.game, player, seat, rivals });
    true
}

impl Catalog {
    /// A key without a collection stands for the one that it opens.
    pub(super) async fn scope(&self, viewer: &Viewer, collection: Option<&CollectionId>) -> Result<Scope> {
        let id = match (collection, viewer) {
            (Some(id), _) => id.clone(),
            (None, Viewer::Player(caller)) => {
                return Ok(Scope::own(&Proven::try_from(caller.clone())?.player, None));
            }
            (None, Viewer::Spectator(key)) => {
                self.store.read().await?.collection_with_key(key).await?.ok_or_else(|| {
                    Error::Unauthorized(message!(
                        "This key opens no collection. Your own games take a token.",
                        "这个密钥不属于任何棋谱集。查看自己的对局需要令牌。"
                    ))
                })?
            }
        };
        let owner = visible_lineage(&self.store, viewer, &id).await?.swap_remove(0).player;
        let runs = self.lists.read(viewer.holder(), async move |mut db| db.runs_under(&id).await).await?;
        let (holder, is_own) = (viewer.holder().to_owned(), viewer.player() == Some(&owner));
        Ok(Scope { holder, owner, is_own, runs: Some(runs) })
    }

    pub(super) async fn find(&self, scope: &Scope, criteria: &Criteria, detail: Detail) -> Result<Found> {
        let owner = scope.owner.clone();
        let accounts = match criteria.names_anyone() {
            true => self.lists.read(&scope.holder, async move |mut db| db.names_met_by(&owner).await).await?,
            false => Vec::new(),
        };
        let criteria = criteria.clone();
        let query =
            Arc::new(self.in_pool(&scope.holder, move || Query::new(&criteria, &accounts, detail)).await?);
        until_settled(|| self.attempt(scope, &query)).await
    }

    /// The fingerprint and the number of each of these games that is a record.
    pub(in crate::service) async fn fingerprints(
        &self,
        player: &PlayerId,
        games: Range<u32>,
    ) -> Result<Vec<(u64, u32)>> {
        let scope = Scope::own(player, Some(vec![Run { place: 0, games }]));
        Ok(self.find(&scope, &Criteria::default(), Detail::Fingerprints).await?.hits.values)
    }

    pub(super) async fn index_state(&self, holder: &str, player: &PlayerId) -> Result<IndexState> {
        let owner = player.clone();
        match self.lists.read(holder, async move |mut db| db.index_state(&owner).await).await {
            Err(Error::Damaged(part)) if part == "index" => Err(self.give_up_index(player, None).await),
            state => state,
        }
    }

    /// Its caller is to start again. What seemed to be damage may only be that the index has changed since it was `read`.
    async fn give_up_index(&self, player: &PlayerId, read: Option<IndexVersion>) -> Error {
        let player = player.clone();
        let forgotten = self.store.transact(async move |mut tx| {
            if let Some(read) = read {
                tx.raise_index_version(&player, read).await?;
            }
            tracing::error!(%player, "the search index is damaged, and is built anew");
            Ok(tx.forget_index(&player).await?)
        });
        forgotten.await.err().unwrap_or(Error::Overtaken)
    }

    async fn attempt(&self, scope: &Scope, query: &Arc<Query>) -> Result<Found> {
        let Scope { holder, owner, .. } = scope;
        let state = self.index_state(holder, owner).await?;
        if state.is_behind() {
            // A search does not fail because nothing can be written.
            let job = Job::Index(owner.clone());
            _ = self.store.transact(async move |mut tx| tx.leave_job(&job).await).await;
        }
        let IndexState { version, mut segments, mut pending, .. } = state;
        if let Some(games) = scope.runs.as_ref().map(Run::union) {
            segments.iter_mut().for_each(|(_, segment)| segment.games &= &games);
            pending &= games;
        }
        segments.retain(|(_, segment)| !segment.games.is_empty());

        let mut found = Found::default();
        while !segments.is_empty() {
            let mut some = segments.split_off(if query.reads_text() { segments.len() - 1 } else { 0 });
            let (player, asking, query) = (owner.clone(), query.clone(), query.clone());
            let fetch = async move |mut db: Db| {
                db.fetch_buckets(&player, &mut some, |segment| asking.buckets(segment.size))
                    .await
                    .map(|()| some)
            };
            let some = self.lists.read(holder, fetch).await?;
            let run = move || {
                some.iter().try_for_each(|(_, segment)| query.run(segment, &mut found.hits)).map(|()| found)
            };
            found = match self.in_pool(holder, run).await? {
                Ok(found) => found,
                Err(Garbled) => return Err(self.give_up_index(owner, Some(version)).await),
            };
        }
        for numbers in in_chunks(&pending) {
            let (games, player, query) =
                (self.fetch(holder, owner, numbers).await?, owner.clone(), query.clone());
            let replayed = self.in_pool(holder, move || found.with_replayed(games, &player, &query)).await?;
            found = replayed.map_err(|Garbled| Error::bug("a new segment cannot be read"))?;
        }
        Ok(found)
    }

    pub(in crate::service) async fn fetch(
        &self,
        holder: &str,
        player: &PlayerId,
        numbers: Vec<u32>,
    ) -> Result<Vec<NumberedGame>> {
        let player = player.clone();
        self.lists.read(holder, async move |mut db| db.numbered_games(&player, &numbers).await).await
    }
}

impl Found {
    /// They become a segment for a moment, so that a game is judged in one way, whether it has been indexed or not.
    fn with_replayed(
        mut self,
        games: Vec<NumberedGame>,
        player: &PlayerId,
        query: &Query,
    ) -> std::result::Result<Found, Garbled> {
        let mut builder = Builder::new(query.reads_boards);
        for game in games {
            let place = (game.number, game.id.clone());
            self.damaged.extend((!add_game(&mut builder, player, game, true)).then_some(place));
        }
        query.run(&builder.finish(), &mut self.hits).map(|()| self)
    }
}
