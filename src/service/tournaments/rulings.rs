//! An arbiter's rulings on games that are played online.

use std::sync::OnceLock;

use super::{Tournaments, as_arbiter, lock_as_arbiter, only_for_arbiters};
use crate::game::{Decision, Game, GameId, Millis, Refusal, Time, TournamentId};
use crate::rules::{Color, Variant, message};
use crate::service::error::until_settled;
use crate::service::games::Change;
use crate::service::games::access::{load, load_any, stale};
use crate::service::games::origin::side_of;
use crate::service::{Call, Caller, Error, Proven, Result, Seated, Viewer};
use crate::store::Tx;
use crate::text::RulingNote;

/// A round's clocks start this long after the arbiter's word, so that none runs while its games are being stored.
const START_LEAD: Millis = Millis::seconds(2);

/// A [`Decision`] as a caller names it, with colours for sides.
#[derive(Clone, Copy)]
pub enum Instruction {
    Plain(Decision),
    AddTime(Color, Millis),
    Win(Color),
}

impl Instruction {
    fn decision(self, variant: Variant) -> Result<Decision> {
        Ok(match self {
            Instruction::Plain(decision) => decision,
            Instruction::AddTime(color, time) => {
                Decision::AddTime { side: side_of(variant, color, "side")?, time }
            }
            Instruction::Win(color) => Decision::Result { winner: Some(side_of(variant, color, "winner")?) },
        })
    }
}

impl Tournaments {
    pub async fn rule(
        &self,
        call: &Call,
        id: &GameId,
        version: Option<u64>,
        instruction: Instruction,
        note: Option<RulingNote>,
    ) -> Result<Seated<Game>> {
        Proven::try_from(call.caller.clone())?;
        let (viewer, first_seen) = (Viewer::Player(call.caller.clone()), OnceLock::new());
        let rule = until_settled(|| async {
            let tournament = load(&self.store, &viewer, id).await?.game.state.tournament;
            match as_arbiter(
                &mut self.store.read().await?,
                &call.caller,
                &tournament.ok_or_else(only_for_arbiters)?,
            )
            .await
            {
                Err(Error::NotFound(_)) => return Err(only_for_arbiters()),
                charter => charter?,
            };
            let mut seated = self.up_to_date(id).await?.ok_or_else(Error::no_such_game)?;
            require_impartial(&call.caller, &seated)?;
            let (decision, read) =
                (instruction.decision(seated.game.history().variant())?, seated.game.revision());
            // After a lost race, an undo would take back other moves than it was meant for.
            let moves = seated.game.history().texts();
            let has_moved = first_seen.get_or_init(|| moves.to_vec()) != moves
                && matches!(decision, Decision::Undo { .. });
            if has_moved || version.is_some_and(|version| !seated.game.state.is_known_at(version)) {
                return Err(stale(seated));
            }
            if let Err(refusal) = seated.game.rule(decision, note.clone(), (self.clock)()) {
                return Err(Error::refused_by(seated, refusal));
            }
            let change = Change::since(read, &seated);
            call.transact(&self.store, id.as_str(), async |mut tx| change.write(&mut tx).await).await
        });
        call.change_once(&self.store, rule, async |_| Ok(())).await?;
        load(&self.store, &viewer, id).await
    }

    /// All the clocks of the latest round that are not yet running start at one instant.
    pub async fn start_clocks(&self, caller: &Proven, id: &TournamentId, round: usize) -> Result<()> {
        let (caller, id, clock) = (Caller::clone(caller), id.clone(), self.clock.clone());
        self.games.timekeeper.beat().await?;
        self.store
            .transact(async move |mut tx| {
                let charter = lock_as_arbiter(&mut tx, &caller, &id).await?;
                if round == 0 || round != charter.paired {
                    return Err(Error::NotFound(message!(
                        "Only the latest round can be started.",
                        "只能给最新的一轮开钟。"
                    )));
                }
                rule_on_all(&mut tx, &id, Decision::Start, clock() + START_LEAD).await
            })
            .await
    }

    /// A game from no seat. A flag that has fallen comes before any ruling.
    pub(super) async fn up_to_date(&self, id: &GameId) -> Result<Option<Seated<Game>>> {
        self.games.timekeeper.make_up_for_outage().await?;
        let seated = load_any(&self.store, id).await?;
        if seated
            .as_ref()
            .and_then(|seated| seated.game.deadline())
            .is_some_and(|deadline| deadline <= (self.clock)())
        {
            self.games.timekeeper.expire(id).await?;
            return Err(Error::Overtaken);
        }
        Ok(seated.map(|seated| Seated { player: None, seat: None, ..seated }))
    }
}

/// On each game under way that can take it. The decision must be none that gives a result.
pub(super) async fn rule_on_all(tx: &mut Tx, id: &TournamentId, decision: Decision, at: Time) -> Result<()> {
    for game in tx.pending_games(id).await? {
        let Some(mut seated) = lock_own_game(tx, id, &game).await? else { continue };
        let read = seated.game.revision();
        if seated.game.state.is_under_way()
            && seated.game.rule(decision, None, at).is_ok()
            && seated.game.revision() != read
        {
            Change::since(read, &seated).write(tx).await?;
        }
    }
    Ok(())
}

/// Locks a game, and gives it unless it is only a record. A damaged one must not hold up the others.
pub(super) async fn lock_own_game(
    tx: &mut Tx,
    id: &TournamentId,
    game: &GameId,
) -> Result<Option<Seated<Game>>> {
    tx.lock_game(game, None).await?;
    let seated = tx.game(game).await?.and_then(|stored| stored.into_watched().ok());
    Ok(seated.filter(|seated| seated.game.state.tournament.as_ref() == Some(id)))
}

pub(super) fn require_impartial(arbiter: &Caller, seated: &Seated<Game>) -> Result<()> {
    if seated.rival_ids().0.contains(&Some(arbiter.player.clone())) {
        let message = message!(
            "You play in this game, so another arbiter has to rule on it.",
            "你是本局的棋手，须由另一位裁判裁决。"
        );
        return Err(Refusal::Forbidden(message).into());
    }
    Ok(())
}
