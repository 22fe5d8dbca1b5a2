//! Saves (残局): named copies that outlive the game they came from.

use super::{Annotated, Records};
use crate::game::{GameId, GoalKind, Problem, Save, SaveId, Snapshot, StateConflict};
use crate::record::{Notes, Tags, left_out_of_copy};
use crate::rules::{Message, message};
use crate::service::call::resource;
use crate::service::error::until_settled;
use crate::service::games::access::load_own;
use crate::service::problems::access::{self, Opened};
use crate::service::problems::judge::require_solution;
use crate::service::{Call, Caller, Error, Origin, Page, PageRequest, Proven, Reader, Result, SaveFilter};
use crate::store::SaveColumns;
use crate::text::{Note, Title};

#[derive(Clone, Debug)]
pub struct NewSave {
    pub name: Title,
    pub note: Option<Note>,
    pub origin: Origin,
    /// With the ply at which it is set.
    pub goal: Option<(GoalKind, Option<usize>)>,
}

/// `None` leaves a part as it is.
#[derive(Clone, Debug)]
pub struct SaveEdit {
    pub name: Option<Title>,
    pub note: Option<Option<Note>>,
    pub origin: Option<Origin>,
    pub goal: Option<Option<(GoalKind, Option<usize>)>>,
    /// The one that the caller has seen.
    pub version: Option<u64>,
}

impl Records {
    pub async fn save(&self, reader: &Reader, id: &SaveId) -> Result<Save> {
        Ok(access::open(&self.store, reader, id).await?.save)
    }

    pub async fn saves(
        &self,
        caller: &Proven,
        filter: &SaveFilter,
        page: &PageRequest,
    ) -> Result<Page<Save>> {
        self.lists.saves(&caller.player, filter, page).await
    }

    pub(super) async fn save_with_notes(&self, reader: &Reader, id: &SaveId) -> Result<(Save, Tags, Notes)> {
        until_settled(|| async {
            let Opened { save, hides_solution } = access::open(&self.store, reader, id).await?;
            if hides_solution {
                return Ok((save, Tags::new(), Notes::default()));
            }
            let (tags, notes) = self.store.read().await?.save_notes(id, save.version).await?;
            Ok((save, tags, notes))
        })
        .await
    }

    pub async fn annotated_save(&self, reader: &Reader, id: &SaveId) -> Result<Annotated> {
        let (Save { name, snapshot, .. }, mut tags, notes) = self.save_with_notes(reader, id).await?;
        tags.insert("Title".into(), name);
        Ok(Annotated { snapshot, tags, notes })
    }

    /// What a game that is opened from `origin` does not take with it: it has the moves alone.
    pub async fn left_behind(&self, caller: &Caller, origin: &Origin) -> Result<Vec<Message>> {
        let turn = self.loaded.take_regardless(caller.player.as_str());
        let (tags, notes) = match origin {
            Origin::Game { id, .. } => {
                let (_turn, seated) = (turn.await?, load_own(&self.store, caller, id, None).await?);
                let notes = self.notes(&seated).await?.notes;
                (seated.game.state.header.tags, notes)
            }
            // The save still has its tags, and most are those that a game gets by itself.
            Origin::Save { id, .. } => {
                let _turn = turn.await?;
                (Tags::new(), self.annotated_save(&Reader::Owner(caller.clone()), id).await?.notes)
            }
            Origin::Described(_)
            | Origin::Library { .. }
            | Origin::SharedGame { .. }
            | Origin::SharedSave { .. } => return Ok(Vec::new()),
        };
        Ok(left_out_of_copy((&tags, &notes), (&Tags::new(), &Notes::default())))
    }

    /// Tags, comments and variations are copied too, as far as the copied moves go.
    pub(super) async fn copy(&self, caller: &Caller, origin: &Origin) -> Result<Annotated> {
        let (whole, ply) = match origin {
            Origin::Game { id, ply } => {
                let read = || async { self.annotated(&load_own(&self.store, caller, id, None).await?).await };
                (until_settled(read).await?, *ply)
            }
            Origin::Save { id, ply } => {
                (self.annotated_save(&Reader::Owner(caller.clone()), id).await?, *ply)
            }
            _ => {
                let snapshot = origin.snapshot(&self.store, caller, (self.clock)()).await?;
                (Annotated { snapshot, tags: Tags::new(), notes: Notes::default() }, None)
            }
        };
        let snapshot = whole.snapshot.at(ply)?;
        Ok(Annotated { notes: whole.notes.until(snapshot.line.ply()), snapshot, tags: whole.tags })
    }

    async fn copy_to_save(&self, caller: &Caller, origin: &Origin) -> Result<(Snapshot, SaveColumns)> {
        let Annotated { snapshot, tags, notes } = self.copy(caller, origin).await?;
        let columns = SaveColumns::of(source(origin), &snapshot, &tags, notes);
        Ok((snapshot, columns))
    }

    async fn pose(
        &self,
        caller: &Caller,
        snapshot: &Snapshot,
        goal: Option<(GoalKind, Option<usize>)>,
    ) -> Result<Option<Problem>> {
        let Some((kind, ply)) = goal else { return Ok(None) };
        let problem = Problem::new(kind, snapshot, ply)?;
        require_solution(&self.store, &self.searches, caller, &problem).await?;
        Ok(Some(problem))
    }

    pub async fn create_save(
        &self,
        call: &Call,
        NewSave { name, note, origin, goal }: NewSave,
    ) -> Result<Save> {
        let _turn = self.loaded.take(call.player().as_str()).await?;
        let create = async {
            let (snapshot, columns) = self.copy_to_save(&call.caller, &origin).await?;
            let (id, source) = (SaveId::random(&mut rand::rng()), source(&origin).cloned());
            let (name, note) = (name.into(), note.map(String::from));
            let now = (self.clock)();
            let save = Save {
                id: id.clone(),
                name,
                note,
                version: 1,
                created_at: now,
                updated_at: now,
                source,
                problem: self.pose(&call.caller, &snapshot, goal).await?,
                was_shared: false,
                snapshot,
            };
            let (player, storage) = (call.player().clone(), self.limits.storage_of(&call.caller));
            call.transact(&self.store, id.as_str(), async move |mut tx| {
                storage.lock(&mut tx).await?;
                tx.insert_save(&save, &player, &columns).await?;
                if save.problem.is_some() {
                    tx.set_problem(&save.id, save.problem.as_ref()).await?;
                }
                let bytes = tx.weigh_save(&save.id).await?;
                storage.add(&mut tx, 1, bytes).await?;
                Ok(save)
            })
            .await
        };
        call.create_once(&self.store, create, async |used| {
            access::own(&self.store, &call.caller, &resource(&used)?).await
        })
        .await
    }

    pub async fn edit_save(&self, caller: &Caller, id: &SaveId, edit: SaveEdit) -> Result<Save> {
        let _turn = self.loaded.take(caller.player.as_str()).await?;
        access::require_token_if_shared(&self.store, caller, id).await?;
        let (snapshot, columns) = match &edit.origin {
            Some(origin) => Some(self.copy_to_save(caller, origin).await?),
            None => None,
        }
        .unzip();
        let problem = match (edit.goal, snapshot) {
            (None, None) => None,
            (Some(goal), Some(snapshot)) => Some(self.pose(caller, &snapshot, goal).await?),
            (Some(goal), None) => {
                Some(self.pose(caller, &access::own(&self.store, caller, id).await?.snapshot, goal).await?)
            }
            // A problem stays one, or its key would give away what is saved over it.
            (None, Some(snapshot)) => {
                let old = self.store.read().await?.goal_of_save(id, &caller.player).await?;
                Some(self.pose(caller, &snapshot, old.map(|kind| (kind, None))).await?)
            }
        };
        let (id, player, storage) = (id.clone(), caller.player.clone(), self.limits.storage_of(caller));
        let now = (self.clock)();
        self.store
            .transact(async move |mut tx| {
                storage.lock(&mut tx).await?;
                let (version, name, note) = tx.lock_save(&id, &player).await?.ok_or_else(Error::no_such_save)?;
                if edit.version.is_some_and(|seen| seen.cast_signed() != version) {
                    return Err(Error::from(StateConflict::StaleVersion.because(message!(
                        "The save has changed and is now at version {version}. Look at it again before you change it.",
                        "存档已有变化，当前版本是 {version}。请先查看最新内容再修改。"
                    ))));
                }
                let note = edit.note.map_or(note, |note| note.map(String::from));
                tx.label_save(&id, &edit.name.map_or(name, String::from), note.as_deref(), now).await?;
                if let Some(columns) = &columns {
                    tx.overwrite_save(&id, columns).await?;
                }
                if let Some(problem) = &problem {
                    tx.set_problem(&id, problem.as_ref()).await?;
                }
                let growth = tx.weigh_save(&id).await?;
                storage.add(&mut tx, 0, growth).await?;
                tx.save(&id, &player).await?.ok_or_else(Error::no_such_save)
            })
            .await
    }

    pub async fn delete_save(&self, caller: &Caller, id: &SaveId) -> Result<()> {
        access::require_token_if_shared(&self.store, caller, id).await?;
        let (id, player, storage) = (id.clone(), caller.player.clone(), self.limits.storage_of(caller));
        self.store
            .transact(async move |mut tx| {
                storage.lock(&mut tx).await?;
                let bytes = tx.delete_save(&id, &player).await?.ok_or_else(Error::no_such_save)?;
                storage.add(&mut tx, -1, -bytes).await
            })
            .await
    }
}

fn source(origin: &Origin) -> Option<&GameId> {
    if let Origin::Game { id, .. } = origin { Some(id) } else { None }
}
