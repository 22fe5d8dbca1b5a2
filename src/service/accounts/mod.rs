//! Players: how they come to be, how they show who they are, and what others see of them.

mod app_users;
mod credentials;
mod deletion;
mod guesses;
mod key_set;
mod logins;
mod operator;
mod passwords;
mod profiles;
mod sessions;
mod token;

use std::sync::Arc;

pub use app_users::{AppUsers, JwtKeys};
pub use credentials::{Password, RecoveryCode, Username};
pub use guesses::GUESSES_AT_ONCE;
pub use logins::{NewLogin, SignIn, SignedIn};
pub use operator::Renaming;
pub(super) use profiles::in_good_standing;
pub use profiles::{PlayerEdit, Profile};
pub use sessions::MOST_SESSIONS;
pub(super) use sessions::confirm;
pub use token::{Token, digest};

use self::passwords::Passwords;
use super::call::is_random_uuid;
use super::lists::Lists;
use super::{Call, Caller, Games, IdempotencyKey, Player, Result, WallClock};
use crate::game::PlayerId;
use crate::store::{Session, Store, Tx, UsedKey};
use crate::text::PlayerName;

pub struct Accounts {
    store: Store,
    clock: WallClock,
    /// For resigning the games of an account that is deleted.
    games: Arc<Games>,
    lists: Lists,
    passwords: Passwords,
    app_users: Option<Arc<AppUsers>>,
}

impl Accounts {
    pub(super) fn new(games: Arc<Games>, app_users: Option<Arc<AppUsers>>) -> Accounts {
        let (store, clock, lists) = (games.store.clone(), games.clock.clone(), games.lists.clone());
        let passwords = Passwords::new(clock.clone(), games.limits.queued_jobs);
        Accounts { store, clock, games, lists, passwords, app_users }
    }

    /// A repeat is answered with the same token, so only a `key` that cannot be guessed counts. The token follows from
    /// the key, of which a hash is stored, and from a seed that is stored for a day. Neither alone gives it away.
    pub async fn register(
        &self,
        name: Option<PlayerName>,
        key: Option<IdempotencyKey>,
    ) -> Result<(Player, Token)> {
        let key = key.filter(|key| is_random_uuid(&key.name));
        let secret = key.as_ref().map(|key| key.name.clone()).unwrap_or_default();
        let token_of = |seed: &str| Token::from(&*digest(&[secret.as_bytes(), seed.as_bytes()]));
        let key = key.map(|key| IdempotencyKey { name: digest(&[key.name.as_bytes()]), ..key });
        let (seed, now) = (Token::random().reveal(), (self.clock)());
        let call = Call::new(Caller::tokenless(), key, false, now);

        let player = Player::guest(PlayerId::random(&mut rand::rng()), name.map(String::from), now);
        let token = token_of(&seed);
        let register = call.transact(&self.store, &seed, async move |mut tx: Tx| {
            tx.insert_player(&player).await?;
            tx.insert_session(&Session::new(None, now), &player.id, &token.hash()).await?;
            Ok((player, token))
        });
        let again = async |used: UsedKey| {
            let token = token_of(&used.resource);
            Ok((self.player(&self.authenticate(&token).await?.try_into()?).await?, token))
        };
        call.change_once(&self.store, register, again).await
    }
}
