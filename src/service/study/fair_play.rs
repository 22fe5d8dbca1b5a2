//! The computer gives a player no help with an online game that is under way: not in the game itself, and not in
//! its position, however that came here.

use super::likeness::{images, is_near};
use crate::game::{PlayerId, Refusal, State};
use crate::rules::{GameHistory, Handicap, Setup, message};
use crate::service::Result;
use crate::store::Store;

/// So many first plies are common to unrelated games.
const OPENING_PLIES: usize = 6;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Help {
    /// A hint, or the lines of one position.
    Analysis,
    /// Of every position in a game.
    Review,
    /// The computer starts to play a side from here.
    TakeOver,
    /// It answers a move in a game that it plays already.
    Reply,
}

pub fn require_no_rival(game: &State) -> std::result::Result<(), Refusal> {
    if game.is_online() && game.outcome().is_none() {
        return Err(Refusal::Forbidden(message!(
            "The computer gives no help in an online game until it is over.",
            "联机对局结束之前不能使用电脑提示或复盘分析。"
        )));
    }
    Ok(())
}

pub async fn allow(store: &Store, player: &PlayerId, asked: &GameHistory, help: Help) -> Result<()> {
    // A game against the computer can always begin, whatever else its player is beginning.
    let free_plies = match help {
        Help::Analysis | Help::Review => None,
        Help::TakeOver => Some(0),
        Help::Reply => Some(OPENING_PLIES),
    };
    if free_plies.is_some_and(|plies| asked.ply() <= plies && has_ordinary_start(asked)) {
        return Ok(());
    }
    let live = store.read().await?.live_online_games(player).await?;
    if live.is_empty() {
        return Ok(());
    }
    let images = images(&asked.rows());
    let passed = if help == Help::Review { asked.frames(Default::default()) } else { Vec::new() };
    let is_about = |ply: usize, game: &GameHistory| {
        let (rows, fen) = (game.rows(), game.fen());
        images.iter().any(|image| is_near(image, &rows))
            || ply > OPENING_PLIES && passed.iter().any(|(_, passed)| board_of(passed) == board_of(&fen))
    };
    if live.iter().any(|(ply, last_move)| is_about(*ply, last_move.history())) {
        return Err(Refusal::Forbidden(message!(
            "This is, or nearly is, the position of an online game that you are playing. The computer gives no help with it until that game is over.",
            "这个局面与你正在下的联机对局相同或相近。该对局结束之前，电脑不能提供帮助。"
        ))
        .into());
    }
    Ok(())
}

fn has_ordinary_start(history: &GameHistory) -> bool {
    let (variant, start) = (history.variant(), history.start_fen());
    Handicap::of(variant, &start).is_some()
        || GameHistory::new(Setup { variant, size: history.size(), fen: None })
            .is_ok_and(|usual| usual.fen() == start)
}

fn board_of(fen: &str) -> Option<&str> {
    fen.split(' ').next()
}
