//! Reading and editing the move tree of a game or a save.
//!
//! An edit names nodes and is made on the tree as it is then, so those of two devices are both kept.

use super::Records;
use super::notes::{comment_bytes, require_room};
use crate::game::{Game, GameId, Refusal, Save, SaveId, Snapshot, StateConflict};
use crate::record::{EditError, EditableTree, MainLine, Notes, TreeEdit, TreeNode};
use crate::rules::{GameHistory, Notation, message};
use crate::service::error::until_settled;
use crate::service::games::Change;
use crate::service::games::access::{load, load_own};
use crate::service::pool::Lane;
use crate::service::{Call, Caller, Error, Reader, Result, Viewer};
use crate::store::{NotesColumn, SaveColumns, VersionedNotes};

pub struct MoveTree {
    /// Rises with every change of the tree, and of its game or save.
    pub version: u64,
    pub nodes: Vec<TreeNode>,
}

pub struct EditedTree {
    pub version: u64,
    /// `None` if it has been deleted.
    pub node: Option<TreeNode>,
    pub has_changed: bool,
}

/// A tree as it is stored.
struct Lines {
    history: GameHistory,
    notes: Notes,
    main_line: MainLine,
}

impl Lines {
    fn of_game(game: &Game, notes: Notes) -> Lines {
        let main_line = match &game.state {
            state if state.is_record() => MainLine::Free,
            state if state.is_settled() => MainLine::Fixed,
            _ => MainLine::Growing,
        };
        Lines { history: game.history().clone(), notes, main_line }
    }

    fn of_save(save: &Save, notes: Notes) -> Lines {
        Lines { history: save.snapshot.line.history().clone(), notes, main_line: MainLine::Free }
    }

    fn tree(&self) -> EditableTree<'_> {
        EditableTree::new(&self.history, &self.notes, self.main_line)
    }

    /// The node that the edit is about, and the new lines unless nothing has changed.
    fn edited(&self, edit: &TreeEdit, notation: Notation) -> Result<(Option<TreeNode>, Option<Lines>)> {
        let mut tree = self.tree();
        let (id, has_changed) = tree.edit(edit)?;
        let node = tree.nodes(Some(id), notation).pop();
        if !has_changed {
            return Ok((node, None));
        }
        let (moves, notes) = tree.into_lines();
        require_room(comment_bytes(&self.notes), &notes)?;
        let history = self.history.with_moves(&moves).ok_or_else(|| Error::Damaged("notes".into()))?;
        Ok((node, Some(Lines { history, notes, main_line: self.main_line })))
    }
}

impl From<EditError> for Error {
    fn from(error: EditError) -> Error {
        let fixed = |message| Error::from(StateConflict::MainLineFixed.because(message));
        match error {
            EditError::NoSuchNode => Error::no_such_node(),
            EditError::Move(error) => Refusal::Move(error).into(),
            EditError::TooLarge(failure) => Error::Record(failure),
            EditError::Root => {
                let message =
                    message!("The root is no move: it takes only a comment.", "根节点不是着法，只能加注释。");
                Refusal::Invalid { field: "node", message }.into()
            }
            EditError::MainLineFixed => fixed(message!(
                "The moves of a game that was played cannot change. Make a copy `from` it with the mode `record`, or save it.",
                "实战对局的着法不能修改。可以用 `from` 和 `record` 模式复制为棋谱，或者存档后再修改。"
            )),
            EditError::Unfinished => {
                fixed(message!("A game takes variations once it is finished.", "对局结束后才能添加变着。"))
            }
        }
    }
}

fn require_version(seen: Option<u64>, version: u64) -> Result<()> {
    if seen.is_none_or(|seen| seen == version) {
        return Ok(());
    }
    Err(Error::from(StateConflict::StaleVersion.because(message!(
        "The tree has changed and is now at version {version}. Look at it again before you change it.",
        "棋谱已有变化，当前版本是 {version}。请先查看最新内容再修改。"
    ))))
}

impl Records {
    /// `show` runs in the pool, since a tree can be large.
    pub async fn game_tree<T: Send + 'static>(
        &self,
        viewer: &Viewer,
        id: &GameId,
        notation: Notation,
        show: impl FnOnce(MoveTree) -> T + Send + 'static,
    ) -> Result<T> {
        let read = until_settled(|| async {
            let seated = load(&self.store, viewer, id).await?;
            let VersionedNotes { notes, version, .. } = self.notes(&seated).await?;
            Ok((seated.game.state.version + version, Lines::of_game(&seated.game, notes)))
        });
        self.show_tree(viewer.holder(), read, notation, show).await
    }

    pub async fn save_tree<T: Send + 'static>(
        &self,
        reader: &Reader,
        id: &SaveId,
        notation: Notation,
        show: impl FnOnce(MoveTree) -> T + Send + 'static,
    ) -> Result<T> {
        let read = async {
            let (save, _, notes) = self.save_with_notes(reader, id).await?;
            Ok((save.version, Lines::of_save(&save, notes)))
        };
        self.show_tree(reader.viewer().holder(), read, notation, show).await
    }

    async fn show_tree<T: Send + 'static>(
        &self,
        holder: &str,
        read: impl Future<Output = Result<(u64, Lines)>>,
        notation: Notation,
        show: impl FnOnce(MoveTree) -> T + Send + 'static,
    ) -> Result<T> {
        let describe = move |(version, lines): (u64, Lines)| {
            show(MoveTree { version, nodes: lines.tree().nodes(None, notation) })
        };
        self.with_loaded(holder, read, describe).await
    }

    pub async fn edit_game_tree(
        &self,
        call: &Call,
        id: &GameId,
        (edit, seen): (&TreeEdit, Option<u64>),
        notation: Notation,
    ) -> Result<EditedTree> {
        let (caller, holder) = (&call.caller, call.player().as_str());
        let _turn = self.loaded.take(holder).await?;
        until_settled(|| async {
            let mut seated = load_own(&self.store, caller, id, call.seen_version(None)).await?;
            let (VersionedNotes { notes, version, .. }, read) =
                (self.notes(&seated).await?, seated.game.revision());
            require_version(seen, read.version + version)?;
            let (lines, edit) = (Lines::of_game(&seated.game, notes), edit.clone());
            let work = self.searches.pool.run(Lane::Brief, holder, move |_| {
                let (node, new) = lines.edited(&edit, notation)?;
                Result::Ok((node, new.map(|new| (new.history, NotesColumn::of(new.notes)))))
            });
            let (node, new) = work.await??;
            let Some((history, notes)) = new else {
                return Ok(EditedTree { version: read.version + version, node, has_changed: false });
            };
            let change = (history.texts() != seated.game.history().texts()).then(|| {
                seated.game.retrace(history, (self.clock)());
                Change::since(read, &seated)
            });
            self.write_notes(caller, (id, read.version), (notes, version), change).await?;
            Ok(EditedTree { version: seated.game.state.version + version + 1, node, has_changed: true })
        })
        .await
    }

    pub async fn edit_save_tree(
        &self,
        caller: &Caller,
        id: &SaveId,
        (edit, seen): (&TreeEdit, Option<u64>),
        notation: Notation,
    ) -> Result<EditedTree> {
        let _turn = self.loaded.take(caller.player.as_str()).await?;
        until_settled(|| async {
            let (save, tags, notes) = self.save_with_notes(&Reader::Owner(caller.clone()), id).await?;
            let (version, edit) = (save.version, edit.clone());
            require_version(seen, version)?;
            let work = self.searches.pool.run(Lane::Brief, caller.player.as_str(), move |_| {
                let (node, new) = Lines::of_save(&save, notes).edited(&edit, notation)?;
                let columns = |new: Lines| {
                    let snapshot = Snapshot::retraced(save.snapshot, new.history);
                    SaveColumns::of(save.source.as_ref(), &snapshot, &tags, new.notes)
                };
                Result::Ok((node, new.map(columns)))
            });
            let (node, columns) = work.await??;
            let Some(columns) = columns else { return Ok(EditedTree { version, node, has_changed: false }) };
            self.rewrite_save(caller, (id, version), columns).await?;
            Ok(EditedTree { version: version + 1, node, has_changed: true })
        })
        .await
    }

    async fn rewrite_save(
        &self,
        caller: &Caller,
        (id, read): (&SaveId, u64),
        columns: SaveColumns,
    ) -> Result<()> {
        let (id, player, storage) = (id.clone(), caller.player.clone(), self.limits.storage_of(caller));
        let now = (self.clock)();
        self.store
            .transact(async move |mut tx| {
                storage.lock(&mut tx).await?;
                let found = tx.lock_save(&id, &player).await?;
                let (_, name, note) =
                    found.filter(|(version, ..)| *version == read.cast_signed()).ok_or(Error::Overtaken)?;
                tx.label_save(&id, &name, note.as_deref(), now).await?;
                tx.overwrite_save(&id, &columns).await?;
                let growth = tx.weigh_save(&id).await?;
                storage.add(&mut tx, 0, growth).await
            })
            .await
    }
}
