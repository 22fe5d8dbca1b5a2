//! Hashing and checking passwords with Argon2id, off the async threads and a few at a time.

use std::net::IpAddr;
use std::sync::{Arc, Mutex};

use argon2::Argon2;
use argon2::password_hash::phc::PasswordHash;
use argon2::password_hash::{PasswordHasher, PasswordVerifier};

use super::guesses::{Guess, Guesses};
use super::{Password, RecoveryCode};
use crate::service::turns::Turns;
use crate::service::{Error, Result, WallClock, lock};

/// Each hash takes 19 MiB. As many again are only for addresses that have none running.
const HASHES_AT_ONCE: usize = 2;

pub struct Passwords {
    turns: Turns,
    guesses: Arc<Mutex<Guesses>>,
    clock: WallClock,
}

impl Passwords {
    pub fn new(clock: WallClock, longest_queue: usize) -> Passwords {
        Passwords {
            turns: Turns::new(HASHES_AT_ONCE, HASHES_AT_ONCE, longest_queue),
            guesses: Arc::default(),
            clock,
        }
    }

    pub async fn hash(&self, address: IpAddr, password: Password) -> Result<String> {
        self.in_turn(address, move || hash(&password)).await
    }

    /// With no hash to check against, it takes as long and says no.
    pub async fn check(&self, guess: Guess, password: Password, stored: Option<String>) -> Result<bool> {
        lock(&self.guesses).allow(&guess, (self.clock)())?;
        let (guesses, clock) = (self.guesses.clone(), self.clock.clone());
        self.in_turn(guess.address, move || {
            // Again, since the guesses that were sent together with this one have counted meanwhile.
            lock(&guesses).allow(&guess, clock())?;
            let is_right = match stored {
                Some(stored) => {
                    let stored =
                        PasswordHash::new(&stored).map_err(|_| Error::Damaged("password_hash".into()))?;
                    Argon2::default().verify_password(password.reveal().as_bytes(), &stored).is_ok()
                }
                None => std::hint::black_box(hash(&password)).map(|_| false)?,
            };
            if !is_right {
                lock(&guesses).note_wrong(&guess, clock());
            }
            Ok(is_right)
        })
        .await
    }

    pub fn check_code(&self, guess: &Guess, code: &RecoveryCode, stored: Option<&str>) -> Result<bool> {
        let (is_right, now) = (stored == Some(&code.hash()), (self.clock)());
        let mut guesses = lock(&self.guesses);
        guesses.allow(guess, now)?;
        if !is_right {
            guesses.note_wrong(guess, now);
        }
        Ok(is_right)
    }

    async fn in_turn<T: Send + 'static>(
        &self,
        address: IpAddr,
        work: impl FnOnce() -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let turn = self.turns.take(&address.to_string()).await?;
        let job = tokio::task::spawn_blocking(move || {
            let _turn = turn;
            work()
        });
        job.await.map_err(|_| Error::bug("hashing a password panicked"))?
    }
}

fn hash(password: &Password) -> Result<String> {
    let hash = Argon2::default().hash_password(password.reveal().as_bytes());
    hash.map(|hash| hash.to_string()).map_err(|error| Error::Bug(format!("no password hash: {error}")))
}
