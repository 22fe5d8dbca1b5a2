//! What an organiser chooses, and which of it can still change.

use super::Loaded;
use crate::game::{PlayerId, Refusal, Terms, TimeControl};
use crate::rules::{Variant, message};
use crate::service::{Charter, Result};
use crate::store::Tx;
use crate::text::Title;
use crate::tournament::{self, Conflict, Regulations, Schedule, Scoring, System, Tiebreak};

pub const MOST_ARBITERS: usize = 20;

/// `None` leaves a part as it is, or as is usual.
#[derive(Clone, Default)]
pub struct Plan {
    pub name: Option<Title>,
    pub system: Option<System>,
    pub rounds: Option<Option<usize>>,
    pub is_double: Option<bool>,
    pub points: Option<[f64; 3]>,
    pub tiebreaks: Option<Vec<Tiebreak>>,
    pub variant: Option<Variant>,
    pub size: Option<usize>,
    pub control: Option<Option<TimeControl>>,
    pub is_rated: Option<bool>,
    /// Beside the maker.
    pub arbiters: Option<Vec<PlayerId>>,
}

impl Plan {
    pub(super) fn terms(&self, old: Option<Terms>) -> Result<Terms> {
        let variant = self.variant.or(old.map(Terms::variant)).unwrap_or_default();
        let size = self.size.or(old.filter(|old| old.variant() == variant).and_then(Terms::size));
        let control = self.control.unwrap_or(old.and_then(Terms::control));
        Ok(Terms::new(variant, size, control, self.is_rated.unwrap_or(old.is_some_and(Terms::is_rated)))?)
    }

    pub(super) fn regulations(&self, old: Option<&Regulations>, variant: Variant) -> Result<Regulations> {
        let system = self.system.or(old.map(Regulations::system)).unwrap_or(System::Swiss);
        let same = old.filter(|old| old.system() == system);
        let rounds = self.rounds.unwrap_or(same.and_then(|old| old.schedule().rounds()));
        let schedule = Schedule::new(
            system,
            rounds,
            self.is_double.unwrap_or(same.is_some_and(|old| old.schedule().is_double())),
        )?;
        let scoring = self.points.map(Scoring::new).transpose()?.or(old.map(Regulations::scoring));
        let tiebreaks = self.tiebreaks.clone().or(same.map(|old| old.tiebreaks().to_vec()));
        Ok(Regulations::new(schedule, scoring.unwrap_or(Scoring::usual_for(variant)), tiebreaks)?)
    }
}

impl Loaded {
    /// Once a round is paired only the clock can change, for the rounds to come.
    pub(super) fn change_terms(&mut self, new: Terms) -> Result<()> {
        let fixed = |terms: Terms| (terms.variant(), terms.size(), terms.is_rated());
        if self.charter.paired > 0 && fixed(new) != fixed(self.charter.terms) {
            let message = message!(
                "`variant`, `size` and `rated` cannot change once a round is paired.",
                "已经编排对阵，不能再更改 `variant`、`size` 和 `rated`。"
            );
            return Err(tournament::Refusal::Conflict(Conflict::Started, message).into());
        }
        let guest = self.entrants().find(|one| one.registration.is_guest && !one.entrant.is_withdrawn);
        if let Some(name) = guest.filter(|_| new.is_rated()).map(|guest| guest.entrant.name) {
            let message = message!(
                "{name} has entered as a guest, and cannot be rated.",
                "{name}是以游客身份报名的，不能计等级分。"
            );
            return Err(Refusal::Invalid { field: "rated", message }.into());
        }
        self.charter.terms = new;
        Ok(())
    }
}

/// The maker stays an arbiter.
pub(super) async fn appoint(tx: &mut Tx, charter: &mut Charter, mut others: Vec<PlayerId>) -> Result<()> {
    let invalid = |message| Err(Refusal::Invalid { field: "arbiters", message }.into());
    others.retain(|player| *player != charter.maker);
    others.sort();
    others.dedup();
    charter.arbiters.retain(|player| *player == charter.maker);
    if !(1..=MOST_ARBITERS).contains(&(charter.arbiters.len() + others.len())) {
        return invalid(message!(
            "A tournament has 1 to {MOST_ARBITERS} arbiters.",
            "一场比赛应有 1 到 {MOST_ARBITERS} 名裁判。"
        ));
    }
    for player in others {
        if tx.player(&player).await?.is_none() {
            return invalid(message!("No player has the id `{player}`.", "没有编号为 `{player}` 的棋手。"));
        }
        charter.arbiters.push(player);
    }
    Ok(tx.set_arbiters(charter).await?)
}
