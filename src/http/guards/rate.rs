//! Rate limits, by player and by address.

use std::hash::Hash;
use std::net::{IpAddr, Ipv6Addr, SocketAddr};
use std::num::NonZeroU32;
use std::sync::atomic::{AtomicU32, Ordering};

use actix_web::body::MessageBody;
use actix_web::dev::{ServiceRequest, ServiceResponse};
use actix_web::middleware::Next;
use actix_web::{HttpMessage, HttpRequest};
use governor::clock::Clock;
use governor::{DefaultKeyedRateLimiter, Quota, RateLimiter};

use super::identity::authenticate;
use crate::game::PlayerId;
use crate::http::request::query_value;
use crate::http::{Code, Members, Problem, Shared};
use crate::rules::message;

/// Callers whose allowance is full again are forgotten after this many checks, which bounds the memory.
const CHECKS_BETWEEN_PURGES: u32 = 1 << 16;

struct Limiter<K: Clone + Eq + Hash> {
    allowances: Option<DefaultKeyedRateLimiter<K>>,
    checks: AtomicU32,
}

impl<K: Clone + Eq + Hash> Limiter<K> {
    /// No limit if `rate` is zero.
    fn new(per: fn(NonZeroU32) -> Quota, rate: u32, burst: u32) -> Limiter<K> {
        let quota = NonZeroU32::new(rate)
            .zip(NonZeroU32::new(burst))
            .map(|(rate, burst)| per(rate).allow_burst(burst));
        Limiter { allowances: quota.map(RateLimiter::keyed), checks: AtomicU32::new(0) }
    }

    fn admit(&self, caller: &K) -> Result<(), Problem> {
        let Some(allowances) = &self.allowances else { return Ok(()) };
        if self.checks.fetch_add(1, Ordering::Relaxed).is_multiple_of(CHECKS_BETWEEN_PURGES) {
            allowances.retain_recent();
        }
        allowances.check_key(caller).map_err(|refusal| {
            let seconds = refusal.wait_time_from(allowances.clock().now()).as_secs() + 1;
            let detail = message!(
                "Too many requests. Try again in {seconds} s.",
                "请求太频繁，请 {seconds} 秒后再试。"
            );
            Code::RateLimited
                .with(detail, Members { retry_after_seconds: Some(seconds), ..Members::default() })
        })
    }
}

pub struct RateLimits {
    players: Limiter<PlayerId>,
    addresses_without_token: Limiter<IpAddr>,
    addresses_with_token: Limiter<IpAddr>,
    signups: Limiter<IpAddr>,
}

impl RateLimits {
    /// A caller that has been quiet may use this many seconds of its allowance at once.
    pub const BURST_SECONDS: u32 = 2;
    /// A club or a campus shares one address, so that address gets the allowance of this many players.
    pub const PLAYERS_PER_ADDRESS: u32 = 10;
    pub const SIGNUPS_PER_MINUTE: u32 = 10;
    pub const SIGNUP_BURST: u32 = 100;

    pub fn new(per_second: u32) -> RateLimits {
        fn limiter<K: Clone + Eq + Hash>(rate: u32) -> Limiter<K> {
            Limiter::new(Quota::per_second, rate, rate.saturating_mul(RateLimits::BURST_SECONDS))
        }
        let signups = if per_second == 0 { 0 } else { RateLimits::SIGNUPS_PER_MINUTE };
        RateLimits {
            players: limiter(per_second),
            addresses_without_token: limiter(per_second),
            addresses_with_token: limiter(per_second.saturating_mul(RateLimits::PLAYERS_PER_ADDRESS)),
            signups: Limiter::new(Quota::per_minute, signups, RateLimits::SIGNUP_BURST),
        }
    }

    pub fn admit_signup(&self, request: &HttpRequest) -> Result<(), Problem> {
        self.signups.admit(&client_address(request))
    }

    /// A message on a socket counts as a request.
    pub fn admit_message(&self, player: Option<&PlayerId>, address: IpAddr) -> Result<(), Problem> {
        player
            .map_or_else(|| self.addresses_without_token.admit(&address), |player| self.players.admit(player))
    }

    /// A token earns a player's allowance only if it is one. The route that wants the caller finds it with the request.
    async fn admit(&self, request: &HttpRequest) -> Result<(), Problem> {
        let address = client_address(request);
        // A share key makes the server ignore a token.
        if request.headers().contains_key("authorization") && query_value(request, "key").is_none() {
            self.addresses_with_token.admit(&address)?;
            let caller = authenticate(request).await;
            match &caller {
                Ok(caller) => self.players.admit(&caller.player)?,
                Err(_) => self.addresses_without_token.admit(&address)?,
            }
            request.extensions_mut().insert(caller);
            return Ok(());
        }
        self.addresses_without_token.admit(&address)
    }
}

/// Health checks and static files are cheap, and a page needs many at once, so only the API is limited.
pub async fn limit_rate(
    request: ServiceRequest,
    next: Next<impl MessageBody + 'static>,
) -> actix_web::Result<ServiceResponse> {
    if request.match_info().as_str().starts_with("/v1/")
        && let Err(problem) = Shared::of(request.request()).rates.admit(request.request()).await
    {
        return Ok(request.error_response(problem));
    }
    Ok(next.call(request).await?.map_into_boxed_body())
}

/// The nearest sender that is not a trusted proxy. What lies further back, that sender could have made up.
pub fn client_address(request: &HttpRequest) -> IpAddr {
    let proxies = &Shared::of(request).policy.trusted_proxies;
    let lists = request.headers().get_all("x-forwarded-for").filter_map(|list| list.to_str().ok());
    let mut hops: Vec<&str> = lists.flat_map(|list| list.split(',')).map(str::trim).collect();
    let mut address =
        request.peer_addr().map_or(Ipv6Addr::UNSPECIFIED.into(), |peer| peer.ip().to_canonical());
    while proxies.iter().any(|proxy| proxy.contains(&address))
        && let Some(hop) = hops.pop()
        && let Ok(earlier) =
            hop.parse::<IpAddr>().or_else(|_| hop.parse().map(|with_port: SocketAddr| with_port.ip()))
    {
        address = earlier.to_canonical();
    }
    match address {
        // One subscriber commonly holds a whole /64.
        IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
        IpAddr::V4(_) => address,
    }
}
