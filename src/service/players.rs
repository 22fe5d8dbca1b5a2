//! Guests and their tokens.

use std::fmt;

use rand::RngExt;
use sha2::{Digest, Sha256};

use super::error::until_settled;
use super::{Call, Caller, Cursor, Error, GameFilter, Order, PageRequest, Player, Result, Service};
use crate::game::{Mode, PlayerId, Status};
use crate::rules::message;
use crate::store::{TokenHash, Write};

/// An account's games go so many to a transaction, so that live games can write in between.
const DELETED_AT_ONCE: u16 = 200;

/// 256 random bits, shown to their owner once.
pub struct Token(String);

impl Token {
    fn random() -> Token {
        Token(hex(&rand::rng().random::<[u8; 32]>()))
    }

    pub fn reveal(self) -> String {
        self.0
    }

    /// A token cannot be guessed, so it needs neither salt nor a slow hash.
    fn hash(&self) -> TokenHash {
        TokenHash(digest(&[self.0.as_bytes()]))
    }
}

impl From<&str> for Token {
    fn from(text: &str) -> Token {
        Token(text.to_owned())
    }
}

impl fmt::Debug for Token {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("Token(hidden)")
    }
}

/// SHA-256 of a list of byte strings, in hexadecimal.
pub fn digest(parts: &[&[u8]]) -> String {
    let with_length =
        |hash: Sha256, part: &&[u8]| hash.chain_update((part.len() as u64).to_le_bytes()).chain_update(part);
    hex(&parts.iter().fold(Sha256::new(), with_length).finalize())
}

fn hex(bytes: &[u8]) -> String {
    let nibbles = bytes.iter().flat_map(|byte| [byte >> 4, byte & 0xf]);
    nibbles.filter_map(|nibble| char::from_digit(nibble.into(), 16)).collect()
}

impl Service {
    pub async fn register(&self, name: Option<String>) -> Result<(Player, Token)> {
        let (player, token) = (Player { id: PlayerId::random(&mut rand::rng()), name }, Token::random());
        self.store.commit(Write::default().insert_player(&player, &token.hash(), self.now())).await?;
        Ok((player, token))
    }

    pub async fn authenticate(&self, token: &Token) -> Result<Caller> {
        let hash = token.hash();
        let bearer = self.store.bearer(&hash).await?.ok_or_else(unknown_token)?;
        if bearer.is_replacement {
            self.store.commit(Write::default().adopt_token(&bearer.player, &hash)).await?;
        }
        Ok(Caller { player: bearer.player, token: Some(hash) })
    }

    /// Fails if the caller's token has ended since it was checked.
    pub(super) async fn confirm(&self, caller: &Caller) -> Result<()> {
        let Some(hash) = &caller.token else { return Ok(()) };
        self.store.bearer(hash).await?.map(drop).ok_or_else(unknown_token)
    }

    pub async fn player(&self, id: &PlayerId) -> Result<Player> {
        self.store.player(id).await?.ok_or_else(unknown_token)
    }

    pub async fn rename_player(&self, id: &PlayerId, name: Option<&str>) -> Result<()> {
        Ok(self.store.commit(Write::default().rename_player(id, name)).await?)
    }

    /// The old token works until the new one is first used, so an answer lost on the way locks nobody out.
    pub async fn replace_token(&self, id: &PlayerId) -> Result<Token> {
        let token = Token::random();
        self.store.commit(Write::default().prepare_token(id, &token.hash())).await?;
        Ok(token)
    }

    /// The token ends last, so that a deletion that is cut short can be asked for again.
    pub async fn delete_player(&self, id: &PlayerId) -> Result<()> {
        until_settled(|| async {
            self.player(id).await?;
            self.resign_online_games(id).await?;
            self.repeat_until_clash(|| Write::default().delete_own_games(id, DELETED_AT_ONCE.into())).await?;
            Ok(self.store.commit(Write::default().delete_player(id)).await?)
        })
        .await
    }

    async fn resign_online_games(&self, player: &PlayerId) -> Result<()> {
        let filter =
            GameFilter { mode: Some(Mode::Online), status: Some(Status::Playing), ..GameFilter::default() };
        let call = Call { player: player.clone(), key: None, waits: false };
        let mut next = Some(Cursor::default());
        while let Some(after) = next {
            let page = self.games(player, &filter, &PageRequest { after, limit: DELETED_AT_ONCE }).await?;
            for seated in page.items {
                match self.command(&call, &seated.game.state.id, None, Order::Resign(None)).await {
                    // The game has ended or moved on. If it is still open, the deletion will start again.
                    Ok(_) | Err(Error::Refused(..)) => {}
                    Err(error) => return Err(error),
                }
            }
            next = page.next;
        }
        Ok(())
    }
}

fn unknown_token() -> Error {
    Error::Unauthorized(message!(
        "This token is unknown or has been replaced. POST /v1/players gives a new player.",
        "令牌无效或已被替换。可以用 POST /v1/players 创建新棋手。"
    ))
}
