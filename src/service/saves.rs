//! Saves (残局): named copies that outlive the game they came from.

use super::{Call, Error, Origin, Page, PageRequest, Result, SaveFilter, Service};
use crate::game::{GameId, PlayerId, Save, SaveId};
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

    pub async fn create_save(&self, call: &Call, NewSave { name, note, origin }: NewSave) -> Result<Save> {
        let create = async {
            let snapshot = self.snapshot(&call.player, &origin).await?;
            let (id, source) = (SaveId::random(&mut rand::rng()), source(&origin).cloned());
            let save = Save { id, name, note, created_at: self.now(), source, snapshot };
            self.commit_call(
                call,
                self.adding_for(&call.player).insert_save(&save, &call.player),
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
            write = write.overwrite_save(id, source(origin), &self.snapshot(player, origin).await?);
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
