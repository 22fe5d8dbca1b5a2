//! An app's own users. Whoever bears a JWT that the app has signed is a player, made at first use.

use std::sync::Arc;
use std::time::Duration;

use jsonwebtoken::errors::ErrorKind;
use jsonwebtoken::{Algorithm, DecodingKey, Validation, decode, decode_header, get_current_timestamp};
use serde::Deserialize;
use tokio::time::Instant;

use super::key_set::{Key, KeySet};
use super::profiles::in_good_standing;
use crate::game::{PlayerId, Time};
use crate::rules::{Message, message};
use crate::service::call::Proof;
use crate::service::{Caller, Error, Outbound, Player, Result};
use crate::store::Store;
use crate::text::PlayerName;

const SHORTEST_SECRET: usize = 32;

/// As OpenID Connect has it.
const LONGEST_SUBJECT: usize = 255;

/// A stream ends with its JWT, or else after this long.
const LONGEST_LIFE: Duration = Duration::from_secs(365 * 24 * 3_600);

pub enum JwtKeys {
    /// For HS256.
    Secret(String),
    /// The file or URL of a key set.
    Set(String, Outbound),
}

pub struct AppUsers {
    issuer: String,
    audience: String,
    keys: Keys,
}

enum Keys {
    Secret(Arc<[Key]>),
    Set(KeySet),
}

#[derive(Deserialize)]
struct Claims {
    sub: String,
    exp: f64,
    #[serde(default)]
    name: serde_json::Value,
}

impl AppUsers {
    /// It fails with a sentence for the operator.
    pub async fn new(
        issuer: String,
        audience: String,
        keys: JwtKeys,
    ) -> std::result::Result<AppUsers, String> {
        let keys = match keys {
            JwtKeys::Set(place, outbound) => Keys::Set(KeySet::open(place, outbound).await?),
            JwtKeys::Secret(secret) => {
                let key = DecodingKey::from_secret(secret.as_bytes())
                    .ok()
                    .filter(|_| secret.len() >= SHORTEST_SECRET);
                let key = key.ok_or(format!("a secret needs {SHORTEST_SECRET} bytes or more"))?;
                Keys::Secret([Key { id: None, algorithm: Algorithm::HS256, key }].into())
            }
        };
        Ok(AppUsers { issuer, audience, keys })
    }

    /// It runs until it is dropped.
    pub(in crate::service) async fn keep_keys_fresh(self: Arc<AppUsers>) {
        if let Keys::Set(set) = &self.keys {
            set.keep_fresh().await;
        }
    }

    pub(super) async fn authenticate(&self, store: &Store, jwt: &str, now: Time) -> Result<Caller> {
        let Claims { sub, exp, name } = self.verify(jwt).await?;
        if !(1..=LONGEST_SUBJECT).contains(&sub.len()) || sub.contains('\0') {
            return Err(refusal(&ErrorKind::InvalidClaimFormat("sub".into())));
        }
        let mut player = store.read().await?.app_user(&self.issuer, &sub).await?;
        if player.is_none() {
            let name = name
                .as_str()
                .map(|name| name.replace(char::is_control, ""))
                .filter(|name| !name.trim().is_empty());
            let name = name.map(|name| PlayerName::start_of(name.trim()).into());
            let new = Player {
                subject: Some(sub.clone()),
                ..Player::guest(PlayerId::random(&mut rand::rng()), name, now)
            };
            let issuer = self.issuer.clone();
            player = store
                .transact(async move |mut tx| {
                    tx.insert_app_user(&issuer, &new).await?;
                    tx.app_user(&issuer, &sub).await
                })
                .await?;
        }
        let life =
            Duration::from_secs((exp as u64).saturating_add(1).saturating_sub(get_current_timestamp()));
        let proof = Proof::Jwt { expires: Instant::now() + life.min(LONGEST_LIFE) };
        Ok(Caller { player: in_good_standing(player)?.id, proof })
    }

    async fn verify(&self, jwt: &str) -> Result<Claims> {
        let verdict = match &self.keys {
            Keys::Secret(keys) => self.verify_with(keys, jwt),
            Keys::Set(set) => match self.verify_with(&set.keys(), jwt) {
                // The app may have begun to use a new key.
                Err(ErrorKind::InvalidSignature) => self.verify_with(&set.refreshed().await?, jwt),
                verdict => verdict,
            },
        };
        verdict.map_err(|kind| refusal(&kind))
    }

    /// Each key has its algorithm. The token only says which key to try.
    fn verify_with(&self, keys: &[Key], jwt: &str) -> std::result::Result<Claims, ErrorKind> {
        let named = decode_header(jwt).map_err(|_| ErrorKind::InvalidToken)?.kid;
        for key in keys.iter().filter(|key| key.id.is_none() || named.is_none() || key.id == named) {
            let mut rules = Validation::new(key.algorithm);
            rules.set_issuer(&[&self.issuer]);
            rules.set_audience(&[&self.audience]);
            rules.set_required_spec_claims(&["exp", "iss", "aud", "sub"]);
            // The app's clock may be a little ahead, but a token that has expired gets no grace.
            (rules.validate_nbf, rules.reject_tokens_expiring_in_less_than) = (true, rules.leeway);
            match decode(jwt, &key.key, &rules).map_err(|error| error.into_kind()) {
                Err(ErrorKind::InvalidAlgorithm | ErrorKind::InvalidSignature) => {}
                verdict => return verdict.map(|token| token.claims),
            }
        }
        Err(ErrorKind::InvalidSignature)
    }
}

fn refusal(kind: &ErrorKind) -> Error {
    let Message { en, zh } = match kind {
        ErrorKind::ExpiredSignature => return Error::expired_jwt(),
        ErrorKind::InvalidSignature => message!("no key of the app's has signed it", "签名与应用的密钥不符"),
        ErrorKind::ImmatureSignature => message!("its `nbf` is still to come", "还没有到 `nbf` 的时间"),
        ErrorKind::InvalidIssuer => message!("its `iss` is another", "`iss` 不符"),
        ErrorKind::InvalidAudience => message!("its `aud` is another", "`aud` 不符"),
        ErrorKind::MissingRequiredClaim(claim) | ErrorKind::InvalidClaimFormat(claim) => {
            message!("its `{claim}` is missing or unusable", "`{claim}` 缺失或无效")
        }
        ErrorKind::Json(_) => {
            message!("it needs a text `sub` and a number `exp`", "须有文本 `sub` 和数字 `exp`")
        }
        _ => message!("it cannot be read, or is not signed", "无法解析，或者没有签名"),
    };
    Error::Unauthorized(message!("This JWT is refused: {en}.", "JWT 被拒绝：{zh}。"))
}
