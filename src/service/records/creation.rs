//! Making a record: to type into, or as a copy of a game or a save, with its notes.

use super::{Annotated, Records};
use crate::game::{Game, GameId, Header, Refusal, Time};
use crate::record::{GameResult, Notes, Record, tags};
use crate::service::call::resource;
use crate::service::games::access::load_own;
use crate::service::{Call, Origin, Result, Seated};
use crate::store::RecordColumns;
use crate::text::Title;

pub(in crate::service) fn archived(id: GameId, record: Record, now: Time) -> (Game, Notes) {
    let Record { history, result, tags, notes, .. } = record;
    let (title, names) = (tags::title(&tags).map(Title::start_of), tags::players(&tags, history.variant()));
    (Game::archive(id, history, result.map(GameResult::outcome), Header { tags, names }, title, now), notes)
}

impl Records {
    pub async fn create_record(
        &self,
        call: &Call,
        origin: &Origin,
        title: Option<Title>,
        changes: &tags::Changes,
    ) -> Result<Seated<Game>> {
        let _turn = self.loaded.take(call.player().as_str()).await?;
        let create = async {
            let Annotated { snapshot, mut tags, notes } = self.copy(&call.caller, origin).await?;
            // It may have been cut before its end.
            tags.remove("Result");
            let (history, result) =
                (snapshot.line.history().clone(), snapshot.outcome.as_ref().and_then(GameResult::of));
            let (tags, result) = tags::edit((&tags, result), changes, history.variant())
                .map_err(|message| Refusal::Invalid { field: "tags", message })?;
            let id = GameId::random(&mut rand::rng());
            let (mut game, notes) =
                archived(id.clone(), Record::new(history, result, tags, notes), (self.clock)());
            game.state.title = title.map(String::from).or(game.state.title);

            let (columns, player) = (RecordColumns::of(&game, notes), call.player().clone());
            let storage = self.limits.storage_of(&call.caller);
            call.transact(&self.store, id.as_str(), async move |mut tx| {
                storage.add(&mut tx, 1, columns.bytes()).await?;
                Ok(tx.insert_records(&player, &[&columns]).await?)
            })
            .await?;
            Ok(id)
        };
        let id = call.create_once(&self.store, create, async |used| resource(&used)).await?;
        load_own(&self.store, &call.caller, &id, None).await
    }
}
