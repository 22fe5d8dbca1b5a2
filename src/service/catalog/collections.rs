//! Collections themselves: their names, their places and who may read them.

use std::collections::HashMap;

use super::Catalog;
use crate::game::{CollectionId, PlayerId, Refusal, ShareKey, Time};
use crate::index::Run;
use crate::rules::message;
use crate::service::call::resource;
use crate::service::{Call, Caller, Error, Proven, Result, Viewer};
use crate::store::{Collection, Db, Store, Tx};
use crate::text::{CollectionNote, Title};

pub const MOST_COLLECTIONS: usize = 10_000;
pub const DEEPEST_COLLECTION: usize = 32;

/// As one viewer sees it: without a parent that they may not see, and public if any above it is.
pub struct SeenCollection {
    pub collection: Collection,
    pub is_own: bool,
}

/// `None` leaves a part as it is.
#[derive(Clone, Debug, Default)]
pub struct CollectionEdit {
    pub name: Option<Title>,
    pub note: Option<Option<CollectionNote>>,
    pub parent: Option<Option<CollectionId>>,
    pub is_public: Option<bool>,
}

/// A collection and those above it, as far as the viewer may see them. It is never empty.
pub(super) async fn visible_lineage(
    store: &Store,
    viewer: &Viewer,
    id: &CollectionId,
) -> Result<Vec<Collection>> {
    if let Viewer::Player(caller) = viewer {
        Proven::try_from(caller.clone())?;
    }
    let mut lineage = store.read().await?.lineage(id).await?;
    let opens = |one: &Collection| match viewer {
        Viewer::Player(caller) => one.player == caller.player || one.is_public,
        Viewer::Spectator(key) => one.share_key.as_ref() == Some(key),
    };
    lineage.truncate(1 + lineage.iter().rposition(opens).ok_or_else(Error::no_such_collection)?);
    Ok(lineage)
}

/// A collection that the player may change, and those above it.
pub(in crate::service) async fn own_lineage(
    db: &mut Db,
    player: &PlayerId,
    id: &CollectionId,
) -> Result<Vec<Collection>> {
    let lineage = db.lineage(id).await?;
    match lineage.first() {
        Some(own) if own.player == *player => Ok(lineage),
        _ if lineage.iter().any(|one| one.is_public) => Err(Error::from(Refusal::Forbidden(message!(
            "A public collection can be changed only by its owner.",
            "公开的棋谱集只有它的主人才能修改。"
        )))),
        _ => Err(Error::no_such_collection()),
    }
}

pub(in crate::service) fn require_levels(levels: usize, field: &'static str) -> Result<()> {
    let message = || {
        message!("Collections can be {DEEPEST_COLLECTION} deep.", "棋谱集最多嵌套 {DEEPEST_COLLECTION} 层。")
    };
    if levels <= DEEPEST_COLLECTION {
        Ok(())
    } else {
        Err(Refusal::Invalid { field, message: message() }.into())
    }
}

/// For a player whose row is locked.
pub(super) async fn make(
    tx: &mut Tx,
    caller: &Caller,
    id: CollectionId,
    edit: CollectionEdit,
    now: Time,
) -> Result<()> {
    if tx.count_collections(&caller.player).await? >= caller.allowance(MOST_COLLECTIONS) {
        return Err(Error::from(Refusal::Forbidden(message!(
            "You have {MOST_COLLECTIONS} collections, which is as many as one player may. Delete some first.",
            "你的棋谱集已达上限 {MOST_COLLECTIONS} 个，请先删除一些。"
        ))));
    }
    let (player, name) = (caller.player.clone(), String::new());
    let blank = Collection {
        id,
        player,
        parent: None,
        name,
        note: None,
        is_public: false,
        share_key: None,
        created_at: now,
    };
    change(tx, blank, edit).await
}

async fn change(tx: &mut Tx, mut collection: Collection, edit: CollectionEdit) -> Result<()> {
    if let Some(Some(parent)) = &edit.parent {
        let above = own_lineage(tx, &collection.player, parent).await?;
        if above.iter().any(|one| one.id == collection.id) {
            let message =
                message!("A collection cannot lie under itself.", "棋谱集不能放到它自己或它的下级之中。");
            return Err(Refusal::Invalid { field: "parent", message }.into());
        }
        require_levels(above.len() + tx.levels_of(&collection.id).await?.max(1), "parent")?;
    }
    collection.name = edit.name.map_or(collection.name, String::from);
    collection.note = edit.note.map_or(collection.note, |note| note.map(String::from));
    collection.parent = edit.parent.unwrap_or(collection.parent);
    collection.is_public = edit.is_public.unwrap_or(collection.is_public);
    Ok(tx.put_collection(&collection).await?)
}

/// Every player's list shows it, so that is the operator's decision.
fn require_right_to_publish(caller: &Caller, edit: &CollectionEdit) -> Result<()> {
    if edit.is_public == Some(true) && !caller.is_operator() {
        return Err(Error::from(Refusal::Forbidden(message!(
            "Only the server's owner can make a collection public. Share it by a key instead.",
            "只有服务器的主人才能公开棋谱集。可以改用密钥分享。"
        ))));
    }
    Ok(())
}

impl Catalog {
    pub async fn collection(&self, viewer: &Viewer, id: &CollectionId) -> Result<SeenCollection> {
        Ok(seen(visible_lineage(&self.store, viewer, id).await?, viewer).swap_remove(0))
    }

    /// A player's own and the public ones, or those that a key opens.
    pub async fn collections(&self, viewer: &Viewer) -> Result<Vec<SeenCollection>> {
        let all = match viewer.clone() {
            Viewer::Player(caller) => {
                let player = Proven::try_from(caller)?.player.clone();
                self.lists
                    .read(viewer.holder(), async move |mut db| db.collections_for(&player).await)
                    .await?
            }
            Viewer::Spectator(key) => {
                let all =
                    self.lists.read(viewer.holder(), async move |mut db| db.collections_behind(&key).await);
                Some(all.await?).filter(|all| !all.is_empty()).ok_or_else(Error::no_such_collection)?
            }
        };
        Ok(seen(all, viewer))
    }

    /// How many games it has, with those under it.
    pub async fn count_games(
        &self,
        viewer: &Viewer,
        SeenCollection { collection, .. }: &SeenCollection,
    ) -> Result<u64> {
        let id = collection.id.clone();
        self.lists
            .read(viewer.holder(), async move |mut db| Ok(Run::union(&db.runs_under(&id).await?).len()))
            .await
    }

    pub async fn create_collection(&self, call: &Call, edit: CollectionEdit) -> Result<CollectionId> {
        let (caller, id) = (Proven::try_from(call.caller.clone())?, CollectionId::random(&mut rand::rng()));
        require_right_to_publish(&caller, &edit)?;
        let (storage, now, made) = (self.limits.storage_of(&caller), (self.clock)(), id.clone());
        let create = call.transact(&self.store, id.as_str(), async move |mut tx| {
            storage.lock(&mut tx).await?;
            make(&mut tx, &caller, made.clone(), edit, now).await.map(|()| made)
        });
        call.create_once(&self.store, create, async |used| resource(&used)).await
    }

    /// The player's first of this name at the top, which is made if there is none.
    pub async fn collection_named(&self, caller: &Proven, name: Title) -> Result<CollectionId> {
        let (storage, caller, now) = (self.limits.storage_of(caller), caller.clone(), (self.clock)());
        self.store
            .transact(async move |mut tx| {
                storage.lock(&mut tx).await?;
                find_or_make(&mut tx, &caller, None, name, now).await
            })
            .await
    }

    pub async fn edit_collection(
        &self,
        caller: &Proven,
        id: &CollectionId,
        edit: CollectionEdit,
    ) -> Result<()> {
        let allowed = require_right_to_publish(caller, &edit);
        self.with_own(caller, id, async move |mut tx, collection| {
            allowed?;
            change(&mut tx, collection, edit).await
        })
        .await
    }

    /// The same key, until it is revoked.
    pub async fn share_collection(&self, caller: &Proven, id: &CollectionId) -> Result<ShareKey> {
        let fresh = ShareKey::random(&mut rand::rng());
        self.with_own(caller, id, async move |mut tx, mut collection| {
            let key = collection.share_key.get_or_insert(fresh).clone();
            tx.put_collection(&collection).await?;
            Ok(key)
        })
        .await
    }

    pub async fn unshare_collection(&self, caller: &Proven, id: &CollectionId) -> Result<()> {
        self.with_own(caller, id, async move |mut tx, collection| {
            Ok(tx.put_collection(&Collection { share_key: None, ..collection }).await?)
        })
        .await
    }

    /// A transaction in which none of the caller's collections can change otherwise.
    pub(super) async fn with_own<T, F>(
        &self,
        caller: &Proven,
        id: &CollectionId,
        work: impl FnOnce(Tx, Collection) -> F + Send + 'static,
    ) -> Result<T>
    where
        F: Future<Output = Result<T>> + Send + 'static,
        T: Send + 'static,
    {
        let (storage, player, id) = (self.limits.storage_of(caller), caller.player.clone(), id.clone());
        self.store
            .transact(async move |mut tx| {
                storage.lock(&mut tx).await?;
                let collection = own_lineage(&mut tx, &player, &id).await?.swap_remove(0);
                work(tx, collection).await
            })
            .await
    }
}

pub(super) async fn find_or_make(
    tx: &mut Tx,
    caller: &Caller,
    parent: Option<CollectionId>,
    name: Title,
    now: Time,
) -> Result<CollectionId> {
    if let Some(found) = tx.collection_named(&caller.player, parent.as_ref(), &name).await? {
        return Ok(found);
    }
    let id = CollectionId::random(&mut rand::rng());
    let edit = CollectionEdit { name: Some(name), parent: Some(parent), ..CollectionEdit::default() };
    make(tx, caller, id.clone(), edit, now).await.map(|()| id)
}

/// `all` has every collection above them that the viewer may see.
fn seen(all: Vec<Collection>, viewer: &Viewer) -> Vec<SeenCollection> {
    let by_id: HashMap<_, _> = all.iter().map(|one| (&one.id, one)).collect();
    let parent = |one: &Collection| by_id.get(one.parent.as_ref()?).copied();
    let see = |one: &Collection| SeenCollection {
        is_own: viewer.player() == Some(&one.player),
        collection: Collection {
            parent: parent(one).map(|parent| parent.id.clone()),
            is_public: one.is_public
                || std::iter::successors(parent(one), |one| parent(one)).any(|above| above.is_public),
            ..one.clone()
        },
    };
    all.iter().map(see).collect()
}
