//! The server's own requests, which go only to addresses that its operator has given.

use reqwest::redirect::Policy;
use rustls::{ClientConfig, RootCertStore};

#[derive(Clone)]
pub struct Outbound(pub(super) reqwest::Client);

impl Outbound {
    /// It trusts the authorities that the system has at this moment.
    #[expect(
        deprecated,
        reason = "the database driver uses ring too, and its successor would be a second library in C"
    )]
    pub fn new() -> Result<Outbound, String> {
        let mut authorities = RootCertStore::empty();
        authorities.add_parsable_certificates(rustls_native_certs::load_native_certs().certs);
        let client = reqwest::Client::builder()
            .tls_backend_preconfigured(
                ClientConfig::builder().with_root_certificates(authorities).with_no_client_auth(),
            )
            .redirect(Policy::none())
            .user_agent(concat!("qiju/", env!("CARGO_PKG_VERSION")));
        client.build().map(Outbound).map_err(describe)
    }
}

/// With its causes, and without the URL, which can hold a secret.
pub fn describe(error: reqwest::Error) -> String {
    format!("{:#}", anyhow::Error::from(error.without_url()))
}
