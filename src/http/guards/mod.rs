//! Who may call, and how often.

mod identity;
mod query;
mod rate;

pub use identity::{Tokenless, bar_to_local, bearer_token, identify, recognise};
use ipnet::IpNet;
pub use query::{IGNORED_PARAMETERS, check_query};
pub use rate::{RateLimits, client_address, limit_rate};

/// Who may become a player. An app's own users always may.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Signup {
    #[default]
    Open,
    WithKey(String),
    Closed,
}

/// What the operator chose about access.
#[derive(Clone, Debug, Default)]
pub struct Policy {
    pub tokenless: Tokenless,
    /// Requests a second for each player, and for each address that brings no token. Zero means no limit.
    pub rate_limit: u32,
    pub trusted_proxies: Vec<IpNet>,
    pub signup: Signup,
    pub cors_origins: Vec<String>,
}
