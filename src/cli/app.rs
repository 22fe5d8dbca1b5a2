//! The flags that join the server to an app: its users' JWTs, and its webhook.

use std::sync::Arc;

use anyhow::{anyhow, bail};
use clap::Args;

use crate::service::{AppUsers, JwtKeys, Outbound, Receiver};

#[derive(Args)]
#[command(next_help_heading = "An app's own users and webhook")]
pub struct App {
    /// Take as players the bearers of JWTs with this `iss`
    #[arg(long, env = "QIJU_JWT_ISSUER", value_name = "ISSUER")]
    jwt_issuer: Option<String>,
    /// The `aud` that those JWTs must have
    #[arg(long, env = "QIJU_JWT_AUDIENCE", value_name = "AUDIENCE")]
    jwt_audience: Option<String>,
    /// The secret that signs them with HS256, of 32 bytes or more
    #[arg(long, env = "QIJU_JWT_SECRET", hide_env_values = true, value_name = "SECRET")]
    jwt_secret: Option<String>,
    /// Or the set of public keys that signs them with RS256, ES256 or EdDSA
    #[arg(long, env = "QIJU_JWKS", value_name = "FILE|URL")]
    jwks: Option<String>,
    /// Where to send webhooks about online games and challenges
    #[arg(
        long,
        env = "QIJU_WEBHOOK",
        hide_env_values = true,
        value_name = "URL",
        requires = "webhook_secret"
    )]
    webhook: Option<String>,
    /// The secret that signs them: whsec_ and 24 or more bytes in base 64
    #[arg(
        long,
        env = "QIJU_WEBHOOK_SECRET",
        hide_env_values = true,
        value_name = "SECRET",
        requires = "webhook"
    )]
    webhook_secret: Option<String>,
}

impl App {
    /// Call it before the database is located, whose `sslrootcert` takes the place of the system's authorities.
    pub fn outbound(&self) -> anyhow::Result<Option<Outbound>> {
        let is_needed = self.jwks.is_some() || self.webhook.is_some();
        is_needed.then(Outbound::new).transpose().map_err(anyhow::Error::msg)
    }

    pub async fn users(&self, outbound: Option<Outbound>) -> anyhow::Result<Option<Arc<AppUsers>>> {
        let given = |flag: &Option<String>| flag.clone().filter(|value| !value.is_empty());
        let (flag, issuer, audience, keys) =
            match ([&self.jwt_issuer, &self.jwt_audience, &self.jwt_secret, &self.jwks].map(given), outbound)
            {
                ([None, None, None, None], _) => return Ok(None),
                ([Some(issuer), Some(audience), Some(secret), None], _) => {
                    ("--jwt-secret", issuer, audience, JwtKeys::Secret(secret))
                }
                ([Some(issuer), Some(audience), None, Some(place)], Some(outbound)) => {
                    ("--jwks", issuer, audience, JwtKeys::Set(place, outbound))
                }
                _ => bail!("JWTs need --jwt-issuer, --jwt-audience, and either --jwt-secret or --jwks"),
            };
        let users =
            AppUsers::new(issuer, audience, keys).await.map_err(|reason| anyhow!("{flag}: {reason}"))?;
        Ok(Some(users.into()))
    }

    pub fn receiver(&self, outbound: Option<Outbound>) -> anyhow::Result<Option<Arc<Receiver>>> {
        let (Some(url), Some(secret), Some(outbound)) = (&self.webhook, &self.webhook_secret, outbound)
        else {
            return Ok(None);
        };
        Ok(Some(
            Receiver::new(url, secret, outbound).map_err(|reason| anyhow!("--webhook: {reason}"))?.into(),
        ))
    }
}
