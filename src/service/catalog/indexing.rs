//! Bringing a player's index up to their games.
//!
//! The games that are pending in one range become a new segment, together with those of every segment there that is
//! not much larger. So a range has few segments, and a game is indexed again only a few times.

use super::Catalog;
use super::finding::{add_game, in_chunks};
use crate::game::PlayerId;
use crate::index::{Builder, Numbers, RANGE, Segment};
use crate::service::{Error, Result};
use crate::store::{IndexState, IndexUpdate, IndexVersion, NumberedGame};

/// Of buckets, so that live games can write in between.
const BYTES_PER_TRANSACTION: usize = 512 << 10;

/// One pass over a player's pending games.
struct Pass<'a> {
    catalog: &'a Catalog,
    player: &'a PlayerId,
    state: IndexState,
}

impl Catalog {
    /// It does nothing while few games are pending.
    pub(in crate::service) async fn index(&self, player: &PlayerId) -> Result<()> {
        if !self.store.read().await?.is_index_behind(player).await? {
            return Ok(());
        }
        let _turn = self.building.take_regardless(player.as_str()).await?;
        let pass = async {
            let state = self.index_state(player.as_str(), player).await?;
            if state.is_behind() { Pass { catalog: self, player, state }.run().await } else { Ok(()) }
        };
        match pass.await {
            // Another process has taken over.
            Err(Error::Overtaken) => Ok(()),
            ended => ended,
        }
    }

    /// After work that stands whether this succeeds or not. If not, the next search sees to it.
    pub(in crate::service) async fn index_if_possible(&self, player: &PlayerId) {
        if let Err(error) = self.index(player).await {
            tracing::warn!(?error, "games are left to be indexed later");
        }
    }
}

impl Pass<'_> {
    async fn run(mut self) -> Result<()> {
        let mut due = &self.state.pending - &self.state.unfinished;
        while let Some(lowest) = due.min() {
            let (start, mut range) = (lowest / RANGE * RANGE, Numbers::new());
            range.insert_range(start..start + RANGE);
            self.index_range(&range, &due & &range).await?;
            self.delete_unused_segments().await?;
            due -= range;
        }
        Ok(())
    }

    async fn index_range(&mut self, range: &Numbers, mut wanted: Numbers) -> Result<()> {
        let IndexState { segments, changed, next_number, .. } = &mut self.state;
        // One that has lost all its games is of no range any more.
        let mut segments = Vec::from_iter(
            segments.extract_if(.., |(_, old)| old.games.is_subset(range)).map(|(id, old)| (id, old.games)),
        );
        segments.sort_by_key(|(_, games)| games.len());
        for (_, games) in &mut segments {
            if games.len() <= 2 * wanted.len() {
                wanted |= std::mem::take(games);
            }
        }
        let mut update = IndexUpdate {
            indexed_to: range.max().map_or(0, |last| last + 1).min(*next_number),
            segments,
            seen: changed.iter().map(|(&changes, games)| (changes, games & range)).collect(),
            left_out: Numbers::new(),
        };

        let (catalog, player, new_builder) =
            (self.catalog, self.player, || Builder::for_many(wanted.len() as usize));
        let mut builder = new_builder();
        for numbers in in_chunks(&wanted) {
            if builder.is_full() {
                update.segments.push(self.write(builder).await?);
                builder = new_builder();
            }
            let (games, owner) = (catalog.fetch(player.as_str(), player, numbers).await?, player.clone());
            let (filled, left_out) =
                catalog.in_pool(player.as_str(), move || fill(builder, &owner, games)).await?;
            builder = filled;
            update.left_out |= left_out;
        }
        if !builder.is_empty() {
            update.segments.push(self.write(builder).await?);
        }
        let (player, read) = (player.clone(), self.state.version);
        self.state.version =
            catalog.store.transact(async move |mut tx| tx.update_index(&player, update, read).await).await?;
        Ok(())
    }

    async fn write(&mut self, builder: Builder) -> Result<(IndexVersion, Numbers)> {
        let (store, player, read) = (&self.catalog.store, self.player.clone(), self.state.version);
        let Segment { games, size, buckets } =
            self.catalog.in_pool(player.as_str(), || builder.finish()).await?;
        let id = store.transact(async move |mut tx| tx.begin_segment(&player, size, read).await).await?;
        self.state.version = id;

        let mut buckets = Vec::from_iter(buckets);
        buckets.sort_unstable_by_key(|&(bucket, _)| bucket);
        let mut buckets = buckets.into_iter().peekable();
        while buckets.peek().is_some() {
            let (mut some, mut bytes, player) = (Vec::new(), 0, self.player.clone());
            while let Some(bucket) = buckets.next_if(|_| bytes < BYTES_PER_TRANSACTION) {
                bytes += bucket.1.len();
                some.push(bucket);
            }
            store.transact(async move |mut tx| tx.insert_buckets(&player, id, &some).await).await?;
        }
        Ok((id, games))
    }

    async fn delete_unused_segments(&self) -> Result<()> {
        loop {
            let (store, player, read) = (&self.catalog.store, self.player.clone(), self.state.version);
            if !store.transact(async move |mut tx| tx.delete_unused_segments(&player, read).await).await? {
                return Ok(());
            }
        }
    }
}

/// With the games that cannot be indexed yet.
fn fill(mut builder: Builder, player: &PlayerId, games: Vec<NumberedGame>) -> (Builder, Numbers) {
    let mut left_out = Numbers::new();
    for game in games {
        let number = game.number;
        left_out.extend((!add_game(&mut builder, player, game, false)).then_some(number));
    }
    (builder, left_out)
}
