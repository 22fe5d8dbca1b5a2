//! Entering, changing an entry, and withdrawing.

use std::collections::BTreeSet;

use super::loaded::Extent;
use super::rulings::lock_own_game;
use super::{Listed, Loaded, Seen, Tournaments, lock_as_arbiter, only_for_arbiters, seen_by};
use crate::game::{EntrantId, InviteCode, PlayerId, Refusal, Time, TournamentId};
use crate::rules::{Side, message};
use crate::service::accounts::in_good_standing;
use crate::service::call::resource;
use crate::service::error::until_settled;
use crate::service::games::Change;
use crate::service::{Call, Caller, Error, Proven, Registration, Result, Viewer};
use crate::store::Tx;
use crate::tournament::{EntrantName, Entry, HIGHEST_RATING, Number, TeamName};

/// `None` leaves a part as it is.
#[derive(Clone, Default)]
pub struct EntryEdit {
    pub name: Option<EntrantName>,
    pub rating: Option<Option<u32>>,
    pub team: Option<Option<TeamName>>,
    pub absent: Option<BTreeSet<usize>>,
    pub is_withdrawn: Option<bool>,
}

impl EntryEdit {
    fn over(self, old: Entry) -> Entry {
        Entry {
            name: self.name.unwrap_or(old.name),
            rating: self.rating.unwrap_or(old.rating),
            team: self.team.unwrap_or(old.team),
            absent: self.absent.unwrap_or(old.absent),
        }
    }
}

impl Tournaments {
    pub async fn preview(&self, id: &TournamentId, invite: &InviteCode) -> Result<Seen> {
        let charter = self.store.read().await?.charter(id, None).await?;
        let charter = charter.filter(|charter| charter.invite == *invite);
        Ok(Seen { charter: charter.ok_or_else(Error::no_such_invitation)?, is_arbiter: false })
    }

    /// With an `invite` the caller enters, and without one an arbiter enters someone at a real board.
    pub async fn enter(
        &self,
        call: &Call,
        id: &TournamentId,
        invite: Option<InviteCode>,
        entry: EntryEdit,
    ) -> Result<Listed> {
        Proven::try_from(call.caller.clone())?;
        let enter = until_settled(|| async {
            let own = self
                .store
                .read()
                .await?
                .charter(id, Some(call.player()))
                .await?
                .and_then(|charter| charter.own_entrant);
            let entrant =
                own.filter(|_| invite.is_some()).unwrap_or_else(|| EntrantId::random(&mut rand::rng()));
            let (caller, id, invite, entry, now) =
                (call.caller.clone(), id.clone(), invite.clone(), entry.clone(), (self.clock)());
            call.transact(&self.store, &entrant.to_string(), async move |mut tx| match invite {
                Some(invite) => {
                    enter_oneself(&mut tx, &caller.player, (&id, invite), entrant, entry, now).await
                }
                None => {
                    let charter = lock_as_arbiter(&mut tx, &caller, &id).await?;
                    let loaded = Loaded::read(&mut tx, charter, Extent::Entries).await?;
                    let registration = Registration {
                        id: entrant,
                        player: None,
                        is_bot: false,
                        is_guest: false,
                        is_taken_out: false,
                    };
                    loaded.add(&mut tx, entry.over(Entry::default()), registration).await
                }
            })
            .await
        });
        let again = async |used| {
            let loaded = self.entries(&Viewer::Player(call.caller.clone()), id).await?;
            loaded.listed(loaded.number_of(&resource(&used)?).ok_or_else(Error::no_such_entrant)?)
        };
        call.create_once(&self.store, enter, again).await
    }

    /// An entrant can change their own absences and team, leave, and come back. The rest is for an arbiter.
    pub async fn amend(
        &self,
        caller: &Proven,
        id: &TournamentId,
        entrant: EntrantId,
        edit: EntryEdit,
    ) -> Result<Listed> {
        let (viewer, id, now) = (Viewer::Player(Caller::clone(caller)), id.clone(), (self.clock)());
        self.store
            .transact(async move |mut tx| {
                tx.lock_tournament(&id).await?;
                let seen = seen_by(&mut tx, &viewer, &id).await?;
                let is_own = seen.charter.own_entrant.as_ref() == Some(&entrant);
                let mut loaded = Loaded::read(&mut tx, seen.charter, Extent::Entries).await?;
                let number = loaded.number_of(&entrant).ok_or_else(Error::no_such_entrant)?;
                let old = loaded.listed(number)?;
                let is_for_arbiters =
                    !is_own || edit.name.is_some() || edit.rating.is_some() || old.registration.is_taken_out;
                if is_for_arbiters && !seen.is_arbiter {
                    return Err(only_for_arbiters());
                }
                if let Some(is_withdrawn) = edit.is_withdrawn {
                    loaded.set_withdrawn(number, is_withdrawn, !is_own)?;
                }
                let name = loaded.tournament.amend(number, edit.over(old.entrant.entry()))?.name.clone();
                if name != old.entrant.name {
                    rename_in_games(&mut tx, &id, number, &name, now).await?;
                }
                loaded.store_entrant(&mut tx, number).await
            })
            .await
    }
}

/// One who has entered before gets the same entrant back.
async fn enter_oneself(
    tx: &mut Tx,
    player: &PlayerId,
    (id, invite): (&TournamentId, InviteCode),
    entrant: EntrantId,
    entry: EntryEdit,
    now: Time,
) -> Result<Listed> {
    tx.lock_tournament(id).await?;
    let charter = tx.charter(id, Some(player)).await?.filter(|charter| charter.invite == invite);
    let mut loaded =
        Loaded::read(tx, charter.ok_or_else(Error::no_such_invitation)?, Extent::Entries).await?;
    let (player, terms) = (in_good_standing(tx.player(player).await?)?, loaded.charter.terms);
    if terms.is_rated() && !player.has_login() {
        return Err(Error::LoginRequired);
    }
    if let Some(own) = &loaded.charter.own_entrant {
        // Another request of the same player has entered since this one looked.
        let number = loaded.number_of(&entrant).filter(|_| *own == entrant).ok_or(Error::Overtaken)?;
        if loaded.listed(number)?.registration.is_taken_out {
            let message =
                message!("An arbiter has withdrawn you from this tournament.", "裁判已让你退出这场比赛。");
            return Err(Refusal::Forbidden(message).into());
        }
        loaded.set_withdrawn(number, false, false)?;
        return loaded.store_entrant(tx, number).await;
    }
    let rating = tx.rating(&player.id, terms.variant(), now).await?;
    let usual = Entry {
        name: EntrantName::start_of(
            player.name.as_deref().or(player.username.as_deref()).unwrap_or_default(),
        ),
        rating: (rating.games > 0).then(|| rating.rounded().unsigned_abs().min(HIGHEST_RATING)),
        ..Entry::default()
    };
    let (is_bot, is_guest) = (player.is_bot, !player.has_login());
    let registration =
        Registration { id: entrant, player: Some(player.id), is_bot, is_guest, is_taken_out: false };
    loaded.add(tx, entry.over(usual), registration).await
}

/// For an account that is being deleted. It locks the tournament.
pub(in crate::service) async fn leave(tx: &mut Tx, id: &TournamentId, player: &PlayerId) -> Result<()> {
    tx.lock_tournament(id).await?;
    let Some(charter) = tx.charter(id, Some(player)).await? else { return Ok(()) };
    let mut loaded = Loaded::read(tx, charter, Extent::Entries).await?;
    let Some(number) = loaded.charter.own_entrant.as_ref().and_then(|own| loaded.number_of(own)) else {
        return Ok(());
    };
    loaded.tournament.withdraw(number)?;
    loaded.store_entrant(tx, number).await.map(drop)
}

async fn rename_in_games(
    tx: &mut Tx,
    id: &TournamentId,
    number: Number,
    name: &str,
    now: Time,
) -> Result<()> {
    for (game, is_first) in tx.games_of_entrant(id, number).await? {
        let Some(mut seated) = lock_own_game(tx, id, &game).await? else { continue };
        let read = seated.game.revision();
        seated.game.name_player(if is_first { Side::First } else { Side::Second }, name, now);
        Change::since(read, &seated).write(tx).await?;
    }
    Ok(())
}

impl Loaded {
    async fn add(mut self, tx: &mut Tx, entry: Entry, registration: Registration) -> Result<Listed> {
        let number = self.tournament.enter(entry)?.number;
        self.registrations.insert(number, registration);
        self.store_entrant(tx, number).await
    }

    fn set_withdrawn(&mut self, number: Number, is_withdrawn: bool, is_by_another: bool) -> Result<()> {
        let registration = self.registrations.get_mut(&number).ok_or_else(Error::no_such_entrant)?;
        if !is_withdrawn && registration.is_guest && self.charter.terms.is_rated() {
            return Err(Error::LoginRequired);
        }
        registration.is_taken_out = is_withdrawn && is_by_another;
        Ok(if is_withdrawn { self.tournament.withdraw(number) } else { self.tournament.rejoin(number) }
            .map(drop)?)
    }

    async fn store_entrant(mut self, tx: &mut Tx, number: Number) -> Result<Listed> {
        let listed = self.listed(number)?;
        tx.put_entrant(&self.charter.id, &listed.entrant, &listed.registration).await?;
        self.store_charter(tx).await.map(|()| listed)
    }
}
