//! The public keys of an app's sign-in (a JWK set). The last good ones are kept for as long as no others can be had.

use std::num::NonZeroU32;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use governor::{DefaultDirectRateLimiter, Quota, RateLimiter};
use jsonwebtoken::jwk::{AlgorithmParameters, EllipticCurve, Jwk, KeyAlgorithm, PublicKeyUse};
use jsonwebtoken::{Algorithm, DecodingKey};
use serde::Deserialize;

use crate::service::outbound::{Outbound, describe};
use crate::service::{Error, Result, lock};

/// So a key that the app has withdrawn stops working.
const REFRESH_INTERVAL: Duration = Duration::from_secs(300);

/// Tokens that no key fits can make us fetch the set this often, and no more.
const FETCHES: Quota =
    Quota::per_minute(NonZeroU32::new(12).unwrap()).allow_burst(NonZeroU32::new(2).unwrap());

const PATIENCE: Duration = Duration::from_secs(5);
const LARGEST_SET: usize = 1 << 20;

pub struct Key {
    pub id: Option<String>,
    pub algorithm: Algorithm,
    pub key: DecodingKey,
}

pub struct KeySet {
    source: Source,
    keys: Mutex<Arc<[Key]>>,
    /// Held during a fetch, so that those who need the same new key wait for it.
    fetches: tokio::sync::Mutex<DefaultDirectRateLimiter>,
}

enum Source {
    File(String),
    Url(reqwest::Client, String),
}

impl KeySet {
    /// A file has to be sound. A URL may be out of reach for now.
    pub async fn open(place: String, Outbound(client): Outbound) -> std::result::Result<KeySet, String> {
        let is_url = place.starts_with("https://") || place.starts_with("http://");
        let source = if is_url { Source::Url(client, place) } else { Source::File(place) };
        let keys = if is_url { Arc::default() } else { source.fetch().await? };
        Ok(KeySet { source, keys: Mutex::new(keys), fetches: RateLimiter::direct(FETCHES).into() })
    }

    pub fn keys(&self) -> Arc<[Key]> {
        lock(&self.keys).clone()
    }

    /// With no keys at all, no token can be judged.
    pub async fn refreshed(&self) -> Result<Arc<[Key]>> {
        match self.fetches.try_lock() {
            Ok(fetches) if fetches.check().is_ok() => self.refresh().await,
            Ok(_) => {}
            // The fetch that is under way answers for all who wait, whether it fails or not.
            Err(_) => drop(self.fetches.lock().await),
        }
        Some(self.keys()).filter(|keys| !keys.is_empty()).ok_or(Error::Busy)
    }

    pub async fn keep_fresh(&self) {
        loop {
            let fetches = self.fetches.lock().await;
            self.refresh().await;
            drop(fetches);
            tokio::time::sleep(REFRESH_INTERVAL).await;
        }
    }

    async fn refresh(&self) {
        match self.source.fetch().await {
            Ok(keys) => *lock(&self.keys) = keys,
            Err(reason) => {
                tracing::warn!(reason, "the key set was not refreshed, so its last keys stay in use")
            }
        }
    }
}

impl Source {
    async fn fetch(&self) -> std::result::Result<Arc<[Key]>, String> {
        #[derive(Deserialize)]
        struct Set {
            keys: Vec<serde_json::Value>,
        }
        let bytes = match self {
            Source::File(path) => tokio::fs::read(path).await.map_err(|error| error.to_string())?,
            Source::Url(client, url) => download(client, url).await?,
        };
        let set: Set = serde_json::from_slice(&bytes)
            .map_err(|_| "it is no JWK set, which is JSON with a list `keys`")?;
        // A set may hold kinds of key that we do not know (RFC 7517, section 5).
        let keys: Arc<[Key]> =
            set.keys.into_iter().filter_map(|key| usable(serde_json::from_value(key).ok()?)).collect();
        if keys.is_empty() { Err("it has no key for RS256, ES256 or EdDSA".into()) } else { Ok(keys) }
    }
}

async fn download(client: &reqwest::Client, url: &str) -> std::result::Result<Vec<u8>, String> {
    let mut answer = client.get(url).timeout(PATIENCE).send().await.map_err(describe)?;
    if !answer.status().is_success() {
        return Err(format!("its server answered {}", answer.status()));
    }
    let mut bytes = Vec::new();
    while let Some(chunk) = answer.chunk().await.map_err(describe)? {
        bytes.extend(chunk);
        if bytes.len() > LARGEST_SET {
            return Err(format!("it is larger than {LARGEST_SET} bytes"));
        }
    }
    Ok(bytes)
}

fn usable(jwk: Jwk) -> Option<Key> {
    let (algorithm, named) = match &jwk.algorithm {
        AlgorithmParameters::RSA(_) => (Algorithm::RS256, KeyAlgorithm::RS256),
        AlgorithmParameters::EllipticCurve(key) if key.curve == EllipticCurve::P256 => {
            (Algorithm::ES256, KeyAlgorithm::ES256)
        }
        AlgorithmParameters::OctetKeyPair(key) if key.curve == EllipticCurve::Ed25519 => {
            (Algorithm::EdDSA, KeyAlgorithm::EdDSA)
        }
        _ => return None,
    };
    let key = DecodingKey::from_jwk(&jwk).ok()?;
    let signs = jwk.common.public_key_use.is_none_or(|purpose| purpose == PublicKeyUse::Signature);
    (signs && jwk.common.key_algorithm.is_none_or(|own| own == named)).then_some(Key {
        id: jwk.common.key_id,
        algorithm,
        key,
    })
}
