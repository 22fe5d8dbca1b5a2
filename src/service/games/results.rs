//! What an online game's result does to its players' records and ratings, and to its tournament.

use crate::game::{Event, Game, PlayerId, Rating, RatingChange};
use crate::rules::{BySide, Ending, Side};
use crate::service::Result;
use crate::store::{Results, Tx};
use crate::tournament::PairingResult;

/// What a tournament's game has just come to. One whose flag falls before any move of theirs has not come.
pub fn of_pairing(game: &Game, events: &[Event]) -> Option<PairingResult> {
    let is_decided = events.contains(&Event::Finished) || events.contains(&Event::Corrected);
    let outcome = game.state.outcome().filter(|_| is_decided && game.state.tournament.is_some())?;
    if !outcome.is_result() {
        return Some(PairingResult::BothAbsent);
    }
    let is_absent = |side: Side| {
        outcome.reason == Ending::Timeout && outcome.winner == Some(!side) && !game.has_moved(side)
    };
    Some(
        PairingResult::of_absence(BySide::from_fn(is_absent))
            .unwrap_or(PairingResult::won_by(outcome.winner)),
    )
}

/// For a game that has just started or finished, in the transaction that stores it. That is undone if the game has
/// been finished by another, so nothing counts twice.
pub async fn settle(tx: &mut Tx, game: &mut Game, players: BySide<&PlayerId>) -> Result<()> {
    let winner = game.state.outcome().filter(|outcome| outcome.is_result()).map(|outcome| outcome.winner);
    if let Some(winner) = winner {
        tx.hold_players(players.0).await?;
        for side in Side::BOTH {
            let [wins, draws, losses] = [Some(side), None, Some(!side)].map(|it| u32::from(it == winner));
            tx.add_results(players[side], Results { wins, draws, losses }).await?;
        }
    }
    if !game.state.is_rated {
        return Ok(());
    }
    let (variant, now) = (game.history().variant(), game.state.updated_at);
    let mut before = BySide([Rating::NEWCOMER; 2]);
    for side in Side::BOTH {
        before[side] = tx.rating(players[side], variant, now).await?;
    }
    let after = winner.filter(|_| game.have_both_moved()).map(|winner| Rating::after_game(before, winner));
    if let Some(after) = after {
        for side in Side::BOTH {
            tx.set_rating(players[side], variant, after[side]).await?;
        }
    }
    game.state.ratings = Some(BySide::from_fn(|side| {
        let before = before[side].rounded();
        RatingChange { before, by: after.map(|after| after[side].rounded() - before) }
    }));
    Ok(())
}
