//! Loading a save for someone. Its key shows a problem's position alone, until the reader has tried it.

use super::standing;
use crate::game::{Attempt, GoalState, PlayerId, Problem, Save, SaveId, ShareKey};
use crate::rules::message;
use crate::service::{Caller, Cursor, Error, PageRequest, Result, Viewer};
use crate::store::Store;

/// So many of a reader's latest tries are looked at.
const TRIES: u16 = 50;

/// Someone who reads a save.
#[derive(Clone, Debug)]
pub enum Reader {
    Owner(Caller),
    /// With the player who brings it, if there is a token too.
    Key(ShareKey, Option<PlayerId>),
}

impl Reader {
    pub fn viewer(&self) -> Viewer {
        match self {
            Reader::Owner(caller) => Viewer::Player(caller.clone()),
            Reader::Key(key, _) => Viewer::Spectator(key.clone()),
        }
    }
}

pub struct Opened {
    pub save: Save,
    /// Its moves have been left out, and so must its comments be.
    pub hides_solution: bool,
}

pub async fn own(store: &Store, caller: &Caller, id: &SaveId) -> Result<Save> {
    let save = store.read().await?.save(id, &caller.player).await?.ok_or_else(Error::no_such_save)?;
    if save.was_shared && !caller.is_proven() { Err(takes_token()) } else { Ok(save) }
}

/// Without a token its id is the only proof, so it must be a secret.
pub async fn require_token_if_shared(store: &Store, caller: &Caller, id: &SaveId) -> Result<()> {
    if !caller.is_proven() && store.read().await?.has_shared_save(id, &caller.player).await? {
        return Err(takes_token());
    }
    Ok(())
}

fn takes_token() -> Error {
    Error::needs_token(message!(
        "Others know the id of a save that has been shared, so it takes a token.",
        "分享过的存档，别人也知道它的编号，所以需要令牌。"
    ))
}

pub async fn open(store: &Store, reader: &Reader, id: &SaveId) -> Result<Opened> {
    let (key, player) = match reader {
        Reader::Owner(caller) => {
            return Ok(Opened { save: own(store, caller, id).await?, hides_solution: false });
        }
        Reader::Key(key, player) => (key, player.as_ref()),
    };
    let mut db = store.read().await?;
    let owner = db.sharer_of_save(id, key).await?.ok_or_else(Error::no_such_save)?;
    let mut save = db.save(id, &owner).await?.ok_or_else(Error::no_such_save)?;
    // Without a token, the id of the owner's game is all that it takes to play in it.
    save.source = None;
    let Some(problem) = save.problem.as_ref().filter(|_| player != Some(&owner)) else {
        return Ok(Opened { save, hides_solution: false });
    };
    let latest = PageRequest { after: Cursor::default(), limit: TRIES };
    let has_tried = player.is_some()
        && db.attempts(id, player, &latest).await?.items.iter().any(|attempt| has_ended_at(attempt, problem));
    if !has_tried {
        save.snapshot = problem.snapshot();
    }
    Ok(Opened { save, hides_solution: !has_tried })
}

fn has_ended_at(Attempt { game, start_fen, ply, .. }: &Attempt, problem: &Problem) -> bool {
    *start_fen == problem.position.fen()
        && standing(game, start_fen, *ply).is_some_and(|standing| standing.state != GoalState::Open)
}
