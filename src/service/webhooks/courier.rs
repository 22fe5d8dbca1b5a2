//! Delivers stored webhooks, at least once each. No request waits for it.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use tokio::sync::Notify;
use tokio::task::JoinSet;
use url::Url;

use crate::game::{Millis, Time};
use crate::service::outbound::{Outbound, describe};
use crate::service::{Result, WallClock};
use crate::store::{Delivery, Store, Tx};

const DELIVERIES_AT_ONCE: usize = 32;
const PATIENCE: Duration = Duration::from_secs(15);

/// If a server dies with a webhook on the way, it is sent again after this long.
const LEASE: Millis = Millis::seconds(20);

/// Finds what has become due again, and what other processes have stored.
const LOOK_INTERVAL: Duration = Duration::from_millis(500);

/// The wait after a failure doubles from a second up to this.
const LONGEST_WAIT: Millis = Millis::minutes(15);

/// 24 bytes in base 64, the least that the specification allows.
const SHORTEST_SECRET: usize = 32;

/// Where the operator wants webhooks to go.
pub struct Receiver {
    url: Url,
    signer: standardwebhooks::Webhook,
    client: reqwest::Client,
}

impl Receiver {
    /// It fails with a sentence for the operator, which repeats neither URL nor secret.
    pub fn new(url: &str, secret: &str, Outbound(client): Outbound) -> std::result::Result<Receiver, String> {
        let url = Url::parse(url).ok().filter(|url| ["http", "https"].contains(&url.scheme()));
        let signer = standardwebhooks::Webhook::new(secret).ok();
        let signer = signer
            .filter(|_| secret.trim_start_matches("whsec_").trim_end_matches('=').len() >= SHORTEST_SECRET);
        Ok(Receiver {
            url: url.ok_or("its URL must begin with http:// or https://")?,
            signer: signer.ok_or("its secret must be whsec_ and 24 or more bytes in base 64, as from `openssl rand -base64 32`")?,
            client,
        })
    }

    async fn send(&self, Delivery { id, body, .. }: &Delivery, now: Time) -> std::result::Result<(), String> {
        let seconds = now.0 / 1_000;
        let signature = self.signer.sign(id, seconds, body.as_bytes()).map_err(|error| error.to_string())?;
        let request = (self.client.post(self.url.clone()))
            .timeout(PATIENCE)
            .header("content-type", "application/json")
            .header("webhook-id", id)
            .header("webhook-timestamp", seconds)
            .header("webhook-signature", signature);
        let status = request.body(body.clone()).send().await.map_err(describe)?.status();
        if status.is_success() { Ok(()) } else { Err(format!("it answered {status}")) }
    }
}

pub struct Courier {
    store: Store,
    clock: WallClock,
    receiver: Arc<Receiver>,
    is_failing: AtomicBool,
}

impl Courier {
    pub fn new(store: Store, clock: WallClock, receiver: Arc<Receiver>) -> Arc<Courier> {
        Arc::new(Courier { store, clock, receiver, is_failing: AtomicBool::new(false) })
    }

    /// It runs until it is dropped. `stored` is notified after each commit that has a webhook.
    pub async fn run(self: Arc<Courier>, stored: Arc<Notify>) {
        let mut deliveries = JoinSet::new();
        loop {
            while deliveries.try_join_next().is_some() {}
            // If the database fails, that is logged by those who need it more.
            for delivery in self.claim(DELIVERIES_AT_ONCE - deliveries.len()).await.unwrap_or_default() {
                deliveries.spawn(self.clone().deliver(delivery));
            }
            tokio::select! {
                () = stored.notified() => {}
                Some(_) = deliveries.join_next() => {}
                () = tokio::time::sleep(LOOK_INTERVAL) => {}
            }
        }
    }

    async fn claim(&self, most: usize) -> Result<Vec<Delivery>> {
        let now = (self.clock)();
        if most == 0 || !self.store.read().await?.has_due_webhooks(now).await? {
            return Ok(Vec::new());
        }
        Ok(self
            .store
            .transact(async move |mut tx| tx.claim_webhooks(now, now + LEASE, most as i64).await)
            .await?)
    }

    async fn deliver(self: Arc<Courier>, delivery: Delivery) {
        let sent = self.receiver.send(&delivery, (self.clock)()).await;
        if let (false, Err(reason)) = (self.is_failing.swap(sent.is_err(), Ordering::Relaxed), &sent) {
            tracing::warn!(reason, "webhooks are not being taken; each is tried again for a day");
        }
        let again =
            (self.clock)() + Millis::seconds(1 << (delivery.attempts - 1).clamp(0, 20)).min(LONGEST_WAIT);
        let note = async move |mut tx: Tx| match sent {
            Ok(()) => tx.delete_webhook(&delivery.id).await,
            Err(_) => tx.put_off_webhook(&delivery.id, again).await,
        };
        // If this fails the lease lapses, and the webhook is sent again.
        _ = self.store.transact(note).await;
    }
}
