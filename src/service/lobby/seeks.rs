//! Finding an opponent. A seek and the game that it leads to are stored in one transaction, so it never leads to two.

use rand::RngExt;

use super::Lobby;
use crate::game::{
    Game, GameId, Millis, PlayerId, Refusal, Seek, SeekId, SeekState, StateConflict, Terms, Time, Wish,
};
use crate::rules::{BySide, Message, Side, Variant, message};
use crate::service::accounts::in_good_standing;
use crate::service::call::resource;
use crate::service::error::until_settled;
use crate::service::games::Change;
use crate::service::games::access::load_own;
use crate::service::limits::Storage;
use crate::service::webhooks::store_challenge;
use crate::service::{
    Call, Error, Page, PageRequest, Player, PostedSeek, Proven, Result, Seated, SideChoice,
};
use crate::store::{Db, Tx, Usage};

/// To one player within [`CHALLENGE_PERIOD`], of those that lead to no game. Each may ring that player's phone.
pub const MOST_CHALLENGES: i64 = 10;
const CHALLENGE_PERIOD: Millis = Millis::minutes(10);

pub struct NewSeek {
    pub terms: Terms,
    pub side: SideChoice,
    pub ratings: Option<std::ops::RangeInclusive<i32>>,
    pub takes_bots: bool,
    pub opponent: Option<PlayerId>,
}

impl Lobby {
    pub async fn seek(&self, caller: &Proven, id: &SeekId) -> Result<PostedSeek> {
        let posted = self.store.read().await?.seek(id, (self.clock)()).await?;
        posted.filter(|posted| posted.seek.is_visible_to(&caller.player)).ok_or_else(Error::no_such_seek)
    }

    pub async fn seeks(
        &self,
        caller: &Proven,
        variant: Option<Variant>,
        page: PageRequest,
    ) -> Result<Page<PostedSeek>> {
        let (player, now) = (caller.player.clone(), (self.clock)());
        let list = async move |mut db: Db| db.seeks(&player, variant, now, &page).await;
        self.games.lists.read(caller.player.as_str(), list).await
    }

    pub async fn post_seek(&self, call: &Call, new: NewSeek) -> Result<PostedSeek> {
        let caller = Proven::try_from(call.caller.clone())?;
        let NewSeek { terms, side, ratings, takes_bots, opponent } = new;
        let side = (side != SideChoice::Random).then(|| side.resolve(terms.variant(), None)).transpose()?;
        let wish = Wish { terms, side, ratings, takes_bots, opponent };
        let post = until_settled(|| async {
            let posting = Posting {
                id: SeekId::random(&mut rand::rng()),
                player: caller.player.clone(),
                wish: wish.clone(),
                storage: self.games.limits.storage_of(&caller),
                most_open: caller.allowance(self.games.limits.open_seeks_per_player),
                now: (self.clock)(),
            };
            call.transact(&self.store, &posting.id.to_string(), async |mut tx| {
                posting.carry_out(&mut tx).await
            })
            .await
        });
        call.create_once(&self.store, post, async |used| self.seek(&caller, &resource(&used)?).await).await
    }

    pub async fn accept_seek(&self, call: &Call, id: &SeekId) -> Result<Seated<Game>> {
        let caller = Proven::try_from(call.caller.clone())?;
        let accept = until_settled(|| async {
            let seek = self.seek(&caller, id).await?.seek;
            match &seek.state {
                _ if seek.player == caller.player => {
                    return Err(taken(message!("This is your own seek.", "这是你自己的约战。")));
                }
                SeekState::Matched { taker, game } if *taker == caller.player => {
                    call.use_key_alone(&self.store, game.as_str()).await?;
                    return Ok(game.clone());
                }
                SeekState::Matched { .. } => {
                    return Err(taken(message!(
                        "Someone else has accepted this seek.",
                        "这个约战已经有人应战了。"
                    )));
                }
                SeekState::Closed => {
                    return Err(taken(message!(
                        "This seek was withdrawn or declined, or has lapsed.",
                        "这个约战已撤回、被拒绝或已过期。"
                    )));
                }
                SeekState::Open => {}
            }
            let (taker, storage, now) =
                (caller.player.clone(), self.games.limits.storage_of(&caller), (self.clock)());
            let game = seek.wish.terms.open_game(now, &mut rand::rng())?;
            call.transact(&self.store, &game.state.id.to_string(), async move |mut tx| {
                let [taker, _] = tx.hold_players([&taker, &seek.player]).await?;
                let taker = in_good_standing(taker)?;
                require_login(&taker, seek.wish.terms)?;
                seek.wish.admits(
                    tx.rating(&taker.id, seek.wish.terms.variant(), now).await?.rounded(),
                    taker.is_bot,
                )?;
                take(&mut tx, seek, (&taker.id, None), &storage, &game).await
            })
            .await
        });
        let game = call.change_once(&self.store, accept, async |used| resource(&used)).await?;
        load_own(&self.store, &caller, &game, None).await
    }

    /// By its maker, or by the player whom it challenges.
    pub async fn close_seek(&self, caller: &Proven, id: &SeekId) -> Result<()> {
        until_settled(|| async {
            let seek = self.seek(caller, id).await?.seek;
            match seek.state {
                _ if !seek.parties().contains(&caller.player) => return Err(Error::no_such_seek()),
                SeekState::Matched { .. } => {
                    return Err(taken(message!(
                        "This seek has led to a game already.",
                        "这个约战已经开局了。"
                    )));
                }
                SeekState::Closed => return Ok(()),
                SeekState::Open => {}
            }
            let closed = Seek { state: SeekState::Closed, ..seek };
            let was_open = self.store.transact(async move |mut tx| tx.settle_seek(&closed).await).await?;
            if was_open { Ok(()) } else { Err(Error::Overtaken) }
        })
        .await
    }
}

/// A new seek, on its way into the store.
struct Posting {
    id: SeekId,
    player: PlayerId,
    wish: Wish,
    storage: Storage,
    most_open: usize,
    now: Time,
}

impl Posting {
    async fn carry_out(self, tx: &mut Tx) -> Result<PostedSeek> {
        let Posting { id, player, wish, storage, most_open, now } = self;
        let (terms, is_public) = (wish.terms, wish.opponent.is_none());
        if is_public {
            tx.lock_terms(terms).await?;
        }
        let seeker = in_good_standing(tx.player(&player).await?)?;
        require_login(&seeker, terms)?;
        let rating = tx.rating(&player, terms.variant(), now).await?.rounded();
        let (is_bot, expires_at) = (seeker.is_bot, now + wish.lifetime());
        let mut seek =
            Seek { id, player, rating, is_bot, wish, state: SeekState::Open, created_at: now, expires_at };
        let fitting = if is_public { tx.fitting_seek(&seek).await? } else { None };

        // Only now is it known who the second player is, and players are held in the order of their ids.
        let other = fitting.as_ref().map(|fitting| &fitting.player).or(seek.wish.opponent.as_ref());
        let [held, other] = tx.hold_players([&seek.player, other.unwrap_or(&seek.player)]).await?;
        if held.is_none_or(|held| (held.is_bot, held.is_banned) != (is_bot, false)) {
            return Err(Error::Overtaken);
        }
        if let Some(fitting) = fitting {
            let (game, taker) = (terms.open_game(now, &mut rand::rng())?, fitting.player.clone());
            let game = take(tx, fitting, (&seek.player, seek.wish.side), &storage, &game).await?;
            seek.state = SeekState::Matched { taker, game };
        } else {
            storage.require_room(tx).await?;
            require_few_open(tx, &seek, most_open).await?;
        }
        if !is_public {
            require_challengeable(tx, &seek, other).await?;
            store_challenge(tx, &seek).await?;
        }
        tx.insert_seek(&seek).await?;
        Ok(PostedSeek { seek, seeker })
    }
}

/// Gives a seek its game, against a taker who may want a side. Both players are held.
async fn take(
    tx: &mut Tx,
    seek: Seek,
    (taker, takers_side): (&PlayerId, Option<Side>),
    takers_storage: &Storage,
    game: &Game,
) -> Result<GameId> {
    let seek =
        Seek { state: SeekState::Matched { taker: taker.clone(), game: game.state.id.clone() }, ..seek };
    if !tx.settle_seek(&seek).await? {
        return Err(Error::Overtaken);
    }
    let by_chance = || Side::BOTH[rand::rng().random_range(0..2)];
    let seekers_side = seek.wish.side.or(takers_side.map(|side| !side)).unwrap_or_else(by_chance);
    let players = BySide::from_fn(|side| if side == seekers_side { &seek.player } else { taker }.clone());
    let change = Change::paired(game, &players);
    takers_storage.add(tx, 1, change.bytes).await?;
    // The seeker had room when the seek was made.
    tx.add_usage(&seek.player, Usage { items: 1, bytes: change.bytes }).await?;
    change.write(tx).await?;
    Ok(game.state.id.clone())
}

fn require_login(player: &Player, terms: Terms) -> Result<()> {
    if terms.is_rated() && !player.has_login() { Err(Error::LoginRequired) } else { Ok(()) }
}

async fn require_few_open(tx: &mut Tx, seek: &Seek, most: usize) -> Result<()> {
    if (tx.count_open_seeks(&seek.player, seek.created_at).await? as usize) < most {
        return Ok(());
    }
    Err(Error::TooMany(message!(
        "You have {most} open seeks, which is the most. Withdraw one first.",
        "你已有 {most} 个约战在等待，不能再多了。请先撤回一个。"
    )))
}

async fn require_challengeable(tx: &mut Tx, seek: &Seek, opponent: Option<Player>) -> Result<()> {
    let opponent = opponent.filter(|opponent| !opponent.is_banned).ok_or_else(Error::no_such_player)?;
    let invalid = |message| Err(Refusal::Invalid { field: "opponent", message }.into());
    if opponent.id == seek.player {
        return invalid(message!("You cannot challenge yourself.", "不能向自己挑战。"));
    }
    if require_login(&opponent, seek.wish.terms).is_err() {
        return invalid(message!(
            "This player is a guest, and cannot play a rated game.",
            "对方是游客，不能下计等级分的对局。"
        ));
    }
    if tx.count_challenges(&seek.player, &opponent.id, seek.created_at - CHALLENGE_PERIOD).await?
        >= MOST_CHALLENGES
    {
        return Err(Error::TooMany(message!(
            "This player has not accepted your last {MOST_CHALLENGES} challenges. Try again in ten minutes.",
            "对方没有接受你最近的 {MOST_CHALLENGES} 次挑战，请十分钟后再试。"
        )));
    }
    Ok(())
}

fn taken(message: Message) -> Error {
    StateConflict::SeatTaken.because(message).into()
}
