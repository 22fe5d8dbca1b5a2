//! Loading a game for someone. One that they may not see is not found.

use crate::game::{Game, GameId, Line, PlayerId, Ply, Refusal, Seat, ShareKey, StateConflict};
use crate::rules::message;
use crate::service::{Caller, Error, Result, Seated, Viewer};
use crate::store::{Store, StoredGame};

pub async fn stored(store: &Store, id: &GameId) -> Result<Option<StoredGame>> {
    Ok(store.game(id).await?)
}

pub async fn load(store: &Store, viewer: &Viewer, id: &GameId) -> Result<Seated<Game>> {
    seen_by(store, stored(store, id).await?, viewer).await
}

/// The caller's game, unless it has changed since the version that the caller names.
pub async fn load_own(
    store: &Store,
    caller: &Caller,
    id: &GameId,
    version: Option<u64>,
) -> Result<Seated<Game>> {
    let seated = played_by(stored(store, id).await?, caller)?;
    if version.is_some_and(|version| !seated.game.state.is_known_at(version)) {
        Err(stale(seated))
    } else {
        Ok(seated)
    }
}

/// For the server's own work, through any seat.
pub async fn load_any(store: &Store, id: &GameId) -> Result<Option<Seated<Game>>> {
    Ok(stored(store, id).await?.map(|stored| stored.into_seated(0)).transpose()?)
}

/// From the viewer's seat, by a player's share key, in a collection, or else as one who follows its tournament or has set
/// its problem.
pub async fn seen_by(store: &Store, stored: Option<StoredGame>, viewer: &Viewer) -> Result<Seated<Game>> {
    let stored = stored.ok_or_else(Error::no_such_game)?;
    let (player, key) = match viewer {
        Viewer::Player(caller) => match place_of(&stored, caller) {
            Err(Error::NotFound(_)) if caller.is_proven() => (Some(&caller.player), None),
            place => return Ok(stored.into_seated(place?)?),
        },
        Viewer::Spectator(key) => {
            match stored.occupants.iter().position(|one| one.share_key.as_ref() == Some(key)) {
                Some(place) => return Ok(Seated { seat: None, ..stored.into_seated(place)? }),
                None => (None, Some(key)),
            }
        }
    };
    Box::pin(seen_from_outside(store, stored, player, key)).await
}

async fn seen_from_outside(
    store: &Store,
    stored: StoredGame,
    player: Option<&PlayerId>,
    key: Option<&ShareKey>,
) -> Result<Seated<Game>> {
    let mut db = store.read().await?;
    let collector = db.collector_of(&stored.id, key).await?;
    match stored.occupants.iter().position(|one| Some(&one.player) == collector.as_ref()) {
        Some(place) => Ok(Seated { seat: None, is_published: key.is_none(), ..stored.into_seated(place)? }),
        None if db.follows_game(&stored.id, player, key).await? => Ok(stored.into_watched()?),
        None => match player {
            Some(player) if db.has_set_game(&stored.id, player).await? => Ok(stored.into_watched()?),
            _ => Err(Error::no_such_game()),
        },
    }
}

fn played_by(stored: Option<StoredGame>, caller: &Caller) -> Result<Seated<Game>> {
    let stored = stored.ok_or_else(Error::no_such_game)?;
    let place = place_of(&stored, caller)?;
    Ok(stored.into_seated(place)?)
}

/// Which of the game's occupants the caller is. Without a token its id is the only proof, so it must be a secret.
pub fn place_of(stored: &StoredGame, caller: &Caller) -> Result<usize> {
    let mut occupants = stored.occupants.iter().enumerate();
    let (place, own) = occupants
        .find(|(_, one)| one.player == caller.player && !one.has_left)
        .ok_or_else(Error::no_such_game)?;
    if !caller.is_proven() && (own.seat != Seat::Owner || own.has_shared) {
        return Err(Error::needs_token(message!(
            "Others know the id of a game that is online or has been shared, so it takes a token.",
            "联机对局和分享过的对局，别人也知道它的编号，所以需要令牌。"
        )));
    }
    Ok(place)
}

/// The ply that an address names, which is `None` if it is no number.
pub fn named_ply(line: &Line, number: Option<usize>) -> Result<Ply> {
    let played = line.ply();
    let unknown = || message!("This game has the plies 0 to {played}.", "本局的步数范围是 0 到 {played}。");
    number.and_then(|number| line.ply_numbered(number)).ok_or_else(|| Error::NotFound(unknown()))
}

pub fn stale(seated: Seated<Game>) -> Error {
    let refusal = stale_version(seated.game.state.version);
    Error::refused_by(seated, refusal)
}

pub fn stale_version(version: u64) -> Refusal {
    StateConflict::StaleVersion.because(message!(
        "The game has changed and is now at version {version}. Look at it again before you act.",
        "对局已有变化，当前版本是 {version}。请先查看最新局面再操作。"
    ))
}
