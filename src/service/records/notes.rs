//! What players write about their games. It is its writer's own: a spectator sees only the variations of a record,
//! unless the game is in a public collection.

use super::Records;
use crate::game::{Game, GameId};
use crate::record::{MOST_COMMENT_BYTES, Notes, too_many_comments};
use crate::service::error::until_settled;
use crate::service::games::Change;
use crate::service::games::access::{load_own, named_ply};
use crate::service::{Caller, Error, Result, Seated};
use crate::store::{NotesColumn, VersionedNotes};
use crate::text::Comment;

pub(super) fn comment_bytes(notes: &Notes) -> usize {
    notes.all_comments().map(String::len).sum()
}

/// Notes that were over the limit already can still be shortened.
pub(super) fn require_room(before: usize, notes: &Notes) -> Result<()> {
    if comment_bytes(notes) > before.max(MOST_COMMENT_BYTES) {
        Err(Error::Record(too_many_comments()))
    } else {
        Ok(())
    }
}

impl Records {
    /// Fails with `Overtaken` if a record has been given another main line since it was read.
    pub(super) async fn notes(&self, seated: &Seated<Game>) -> Result<VersionedNotes> {
        let (state, sees_all) = (&seated.game.state, seated.seat.is_some() || seated.is_published);
        let Some(writer) = seated.player.as_ref().filter(|_| sees_all || state.is_record()) else {
            return Ok(VersionedNotes::default());
        };
        let stored =
            self.store.read().await?.notes(&state.id, writer).await?.ok_or_else(Error::no_such_game)?;
        if state.is_record() && stored.game_version != state.version {
            return Err(Error::Overtaken);
        }
        let notes = stored.notes.until(seated.game.line.ply());
        Ok(VersionedNotes { notes: if sees_all { notes } else { notes.without_comments() }, ..stored })
    }

    /// The game's version stays.
    pub async fn comment(
        &self,
        caller: &Caller,
        id: &GameId,
        version: Option<u64>,
        ply: Option<usize>,
        text: &Comment,
    ) -> Result<()> {
        let _turn = self.loaded.take(caller.player.as_str()).await?;
        until_settled(|| async {
            let seated = load_own(&self.store, caller, id, version).await?;
            let ply = named_ply(&seated.game.line, ply)?.number();
            let VersionedNotes { mut notes, version, .. } = self.notes(&seated).await?;
            let before = comment_bytes(&notes);
            match text.trim() {
                "" => notes.comments.remove(&ply),
                text => notes.comments.insert(ply, text.to_owned()),
            };
            require_room(before, &notes)?;
            self.write_notes(caller, (id, seated.game.state.version), (NotesColumn::of(notes), version), None)
                .await
        })
        .await
    }

    /// With any change to the game that goes with them. Each comes with the version at which it was read.
    pub(super) async fn write_notes(
        &self,
        caller: &Caller,
        (id, game_version): (&GameId, u64),
        (notes, version): (NotesColumn, u64),
        change: Option<Change>,
    ) -> Result<()> {
        let (id, player, storage) = (id.clone(), caller.player.clone(), self.limits.storage_of(caller));
        self.store
            .transact(async move |mut tx| {
                storage.lock(&mut tx).await?;
                tx.lock_game(&id, Some(game_version)).await?;
                if let Some(change) = change {
                    change.write(&mut tx).await?;
                }
                let growth = tx.put_notes(&id, &player, &notes, version).await?;
                tx.add_to_seat(&id, &player, growth).await?.then_some(()).ok_or_else(Error::no_such_game)?;
                storage.add(&mut tx, 0, growth).await
            })
            .await
    }
}
