//! Saves (残局): named copies that outlive the game they came from.

use super::{Annotated, Call, Error, Origin, Page, PageRequest, Result, SaveFilter, Service};
use crate::game::{GameId, PlayerId, Save, SaveId};
use crate::record::{Notes, Tags};
use crate::rules::message;
use crate::store::Write;

#[derive(Clone, Debug)]
pub struct NewSave {
    pub name: String,
    pub note: Option<String>,
    pub origin: Origin,
}

/// `None` leaves a part as it is.
#[derive(Clone, Debug)]
pub struct SaveEdit {
    pub name: Option<String>,
    pub note: Option<Option<String>>,
    pub origin: Option<Origin>,
}

impl Service {
    pub async fn save(&self, player: &PlayerId, id: &SaveId) -> Result<Save> {
        self.store.save(id, player).await?.ok_or_else(no_such_save)
    }

    pub async fn saves(
        &self,
        player: &PlayerId,
        filter: &SaveFilter,
        page: &PageRequest,
    ) -> Result<Page<Save>> {
        Ok(self.store.saves(player, filter, page).await?)
    }

    pub async fn annotated_save(&self, player: &PlayerId, id: &SaveId) -> Result<Annotated> {
        let Save { name, snapshot, .. } = self.save(player, id).await?;
        let (mut tags, notes) = self.store.save_notes(id).await?.ok_or_else(no_such_save)?;
        tags.insert("Title".into(), name);
        Ok(Annotated { snapshot, tags, notes })
    }

    /// A game's tags, comments and variations are saved with it, as far as the saved moves go.
    async fn to_save(&self, player: &PlayerId, origin: &Origin) -> Result<Annotated> {
        let Origin::Game { id, ply } = origin else {
            return Ok(Annotated {
                snapshot: self.snapshot(player, origin).await?,
                tags: Tags::new(),
                notes: Notes::default(),
            });
        };
        let Annotated { snapshot, tags, notes } = self.annotated(&self.own_game(player, id).await?).await?;
        let snapshot = snapshot.at(*ply)?;
        Ok(Annotated { notes: notes.until(snapshot.line.ply()), snapshot, tags })
    }

    pub async fn create_save(&self, call: &Call, NewSave { name, note, origin }: NewSave) -> Result<Save> {
        let create = async {
            let Annotated { snapshot, tags, notes } = self.to_save(&call.player, &origin).await?;
            let (id, source) = (SaveId::random(&mut rand::rng()), source(&origin).cloned());
            let save = Save { id, name, note, created_at: self.now(), source, snapshot };
            self.commit_call(
                call,
                self.adding_for(&call.player, 1).insert_save(&save, &call.player, (&tags, &notes)),
                save.id.as_str(),
            )
            .await?;
            Ok(save)
        };
        self.once(call, create, async |id| self.save(&call.player, &id.into()).await).await
    }

    pub async fn edit_save(&self, player: &PlayerId, id: &SaveId, edit: SaveEdit) -> Result<Save> {
        let note = edit.note.as_ref().map(Option::as_deref);
        let mut write = Write::default().label_save(id, player, edit.name.as_deref(), note);
        if let Some(origin) = &edit.origin {
            let Annotated { snapshot, tags, notes } = self.to_save(player, origin).await?;
            write = write.overwrite_save(id, source(origin), &snapshot, (&tags, &notes));
        }
        self.commit_to_save(write).await?;
        self.save(player, id).await
    }

    pub async fn delete_save(&self, player: &PlayerId, id: &SaveId) -> Result<()> {
        self.commit_to_save(Write::default().delete_save(id, player)).await
    }

    async fn commit_to_save(&self, write: Write) -> Result<()> {
        match self.store.commit(write).await.map_err(Error::from) {
            Err(Error::Overtaken) => Err(no_such_save()),
            other => other,
        }
    }
}

fn source(origin: &Origin) -> Option<&GameId> {
    match origin {
        Origin::Game { id, .. } => Some(id),
        _ => None,
    }
}

fn no_such_save() -> Error {
    Error::NotFound(message!("You have no save with this id.", "找不到这个存档。"))
}
