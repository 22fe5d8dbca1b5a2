//! A `postgres://` URL and the `PG…` variables, read as libpq reads them. The driver passes over what it does not
//! know, so a security setting that it would not honour is refused here.

use std::collections::BTreeMap;
use std::fmt;
use std::path::{Path, PathBuf};

use sqlx::ConnectOptions;
use sqlx::postgres::{PgConnectOptions, PgSslMode};
use url::Url;

use crate::store::OpenError;

/// What the driver reads by itself.
#[rustfmt::skip]
const PASSED_ON: [&str; 13] = [
    "host", "hostaddr", "port", "dbname", "user", "password", "application_name", "options",
    "sslcert", "ssl-cert", "sslkey", "ssl-key", "statement-cache-capacity",
];

/// libpq's settings that have no bearing on who can read or forge the traffic.
#[rustfmt::skip]
const PASSED_OVER: [&str; 16] = [
    "connect_timeout", "client_encoding", "fallback_application_name", "keepalives", "keepalives_idle",
    "keepalives_interval", "keepalives_count", "tcp_user_timeout", "target_session_attrs", "load_balance_hosts",
    "sslcompression", "sslnegotiation", "sslsni", "krbsrvname", "gsslib", "gssdelegation",
];

/// Settings that the driver lacks, each with its variable and the values that ask for no more than we do anyway.
const UNSUPPORTED: [(&str, &str, &[&str]); 12] = [
    ("channel_binding", "PGCHANNELBINDING", &["disable", "prefer"]),
    ("gssencmode", "PGGSSENCMODE", &["disable", "prefer"]),
    ("require_auth", "PGREQUIREAUTH", &[]),
    ("requirepeer", "PGREQUIREPEER", &[]),
    ("requiressl", "PGREQUIRESSL", &["0"]),
    ("service", "PGSERVICE", &[]),
    ("ssl_max_protocol_version", "PGSSLMAXPROTOCOLVERSION", &["TLSv1.3"]),
    ("ssl_min_protocol_version", "PGSSLMINPROTOCOLVERSION", &["TLSv1", "TLSv1.1", "TLSv1.2"]),
    ("sslcertmode", "PGSSLCERTMODE", &["allow"]),
    ("sslcrl", "PGSSLCRL", &[]),
    ("sslcrldir", "PGSSLCRLDIR", &[]),
    ("sslpassword", "", &[]),
];

#[derive(Clone)]
pub struct Address {
    pooled: Server,
    direct: Option<Server>,
}

#[derive(Clone)]
struct Server {
    options: PgConnectOptions,
    /// The only authorities to trust, if not the system's.
    roots: Option<PathBuf>,
}

impl Address {
    /// A refusal names the setting and never its value, which can be a secret.
    pub fn new(url: &str, variable: impl Fn(&str) -> Option<String>) -> Result<Address, String> {
        let mut url = Url::parse(url).map_err(|error| format!("it is no URL: {error}"))?;
        let (passed_on, mut ours): (Vec<_>, BTreeMap<_, _>) = {
            let is_passed_on =
                |(name, _): &(String, _)| PASSED_ON.contains(&name.as_str()) || name.starts_with("options[");
            let (passed_on, ours): (Vec<_>, Vec<_>) = url.query_pairs().into_owned().partition(is_passed_on);
            (passed_on, ours.into_iter().collect())
        };
        let mut take = |names: &[&str], fallback: &str| {
            let given = names.iter().filter_map(|name| ours.remove(*name)).last();
            given.or_else(|| variable(fallback)).filter(|value| !value.is_empty())
        };
        for (name, fallback, harmless) in UNSUPPORTED {
            if take(&[name], fallback).is_some_and(|value| !harmless.contains(&value.as_str())) {
                let also = if fallback.is_empty() { String::new() } else { format!(" ({fallback})") };
                return Err(format!("the setting {name}{also} cannot be honoured, so no connection is made"));
            }
        }
        let mode = take(&["ssl-mode", "sslmode"], "PGSSLMODE");
        let roots = take(&["ssl-ca", "ssl-root-cert", "sslrootcert"], "PGSSLROOTCERT");
        let home = variable("HOME").map(|home| Path::new(&home).join(".postgresql"));
        let (mode, roots) = verification(mode, roots, home)?;
        if let Some(name) = ours.keys().find(|name| !PASSED_OVER.contains(&name.as_str())) {
            return Err(format!("the setting {name} is unknown"));
        }

        url.query_pairs_mut().clear().extend_pairs(passed_on);
        let options = PgConnectOptions::from_url(&url).map_err(|error| error.to_string())?;
        let name = options.get_application_name().unwrap_or("qiju").to_owned();
        // The roots come from SSL_CERT_FILE, so the driver is to add none. Poolers refuse `extra_float_digits`.
        let options = options.ssl_mode(mode).ssl_root_cert_from_pem(Vec::new()).extra_float_digits(None);
        let options = options.application_name(&name).disable_statement_logging();
        Ok(Address { pooled: Server { options, roots }, direct: None })
    }

    pub(in crate::store) fn with_direct(self, direct: Address) -> Address {
        Address { direct: Some(direct.pooled), ..self }
    }

    pub(in crate::store) fn root_certificates(&self) -> Option<&Path> {
        self.pooled.roots.as_deref().or_else(|| self.direct.as_ref()?.roots.as_deref())
    }

    pub(super) fn pooled(&self) -> Result<PgConnectOptions, OpenError> {
        self.pooled.checked()
    }

    /// For what needs a session of its own: migrations, copies and `LISTEN`.
    pub(super) fn direct(&self) -> Result<PgConnectOptions, OpenError> {
        self.direct.as_ref().unwrap_or(&self.pooled).checked()
    }
}

impl Server {
    /// The driver always trusts the process's own roots, so those have to be the ones that were asked for.
    fn checked(&self) -> Result<PgConnectOptions, OpenError> {
        let trusted =
            std::env::var_os("SSL_CERT_FILE").filter(|_| std::env::var_os("SSL_CERT_DIR").is_none());
        match &self.roots {
            Some(roots) if trusted.as_deref() != Some(roots.as_os_str()) => {
                Err(OpenError::Setting("one process can trust only one sslrootcert".into()))
            }
            _ => Ok(self.options.clone()),
        }
    }
}

/// The mode, and the file that alone is to be trusted. `home` is where libpq looks for files that are not named.
fn verification(
    mode: Option<String>,
    roots: Option<String>,
    home: Option<PathBuf>,
) -> Result<(PgSslMode, Option<PathBuf>), String> {
    use PgSslMode::*;
    let unknown = |_| "sslmode (PGSSLMODE) must be disable, allow, prefer, require, verify-ca or verify-full";
    let mode: Option<PgSslMode> = mode.map(|mode| mode.parse().map_err(unknown)).transpose()?;
    if roots.as_deref() == Some("system") {
        let is_full = mode.is_none_or(|mode| matches!(mode, VerifyFull));
        return if is_full {
            Ok((VerifyFull, None))
        } else {
            Err("sslrootcert=system needs sslmode=verify-full".into())
        };
    }
    let at_home = |name| home.as_ref().map(|home| home.join(name)).filter(|file| file.exists());
    match (mode.unwrap_or(Prefer), roots.map(PathBuf::from).or_else(|| at_home("root.crt"))) {
        (mode @ (Disable | Allow | Prefer), _) | (mode @ (Require | VerifyFull), None) => Ok((mode, None)),
        (VerifyCa, None) => Err("sslmode=verify-ca needs an sslrootcert".into()),
        (_, Some(roots)) if !roots.is_file() => {
            Err(format!("the sslrootcert {} is missing", roots.display()))
        }
        (_, Some(_)) if at_home("root.crl").is_some() => {
            Err("the revocations in ~/.postgresql/root.crl cannot be honoured, so no connection is made"
                .into())
        }
        (Require | VerifyCa, roots) => Ok((VerifyCa, roots)),
        (VerifyFull, roots) => Ok((VerifyFull, roots)),
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let options = &self.pooled.options;
        write!(
            f,
            "postgres://{}:{}/{}",
            options.get_host(),
            options.get_port(),
            options.get_database().unwrap_or_default()
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(query: &str, variables: &[(&str, &str)]) -> Result<(String, bool), String> {
        let variable =
            |name: &str| variables.iter().find(|(known, _)| *known == name).map(|(_, value)| (*value).into());
        let Server { options, roots } =
            Address::new(&format!("postgres://me@host/games?{query}"), variable)?.pooled;
        Ok((format!("{:?}", options.get_ssl_mode()), roots.is_some()))
    }

    #[test]
    fn a_named_authority_is_verified_against_and_trusted_alone() {
        for (query, mode, is_alone) in [
            ("sslmode=require&connect_timeout=3&channel_binding=prefer", "Require", false),
            ("sslmode=require&sslrootcert=Cargo.toml", "VerifyCa", true),
            ("sslmode=verify-full&sslrootcert=Cargo.toml", "VerifyFull", true),
            ("sslmode=verify-full", "VerifyFull", false),
            ("sslrootcert=system", "VerifyFull", false),
        ] {
            assert_eq!(read(query, &[]), Ok((mode.into(), is_alone)), "{query}");
        }
        let variables = [("PGSSLMODE", "require"), ("PGSSLROOTCERT", "Cargo.toml")];
        assert_eq!(read("", &variables), Ok(("VerifyCa".into(), true)));
    }

    #[test]
    fn what_cannot_be_honoured_is_refused_by_name_and_not_by_value() {
        for (query, variables, name) in [
            ("sslpassword=secret", &[][..], "sslpassword"),
            ("channel_binding=require", &[], "channel_binding"),
            ("sslmod=secret", &[], "sslmod"),
            ("sslmode=secret", &[], "sslmode"),
            ("sslmode=verify-ca", &[], "sslrootcert"),
            ("sslmode=require&sslrootcert=nowhere.pem", &[], "nowhere.pem"),
            ("sslmode=require&sslrootcert=system", &[], "verify-full"),
            ("", &[("PGSSLMODE", "verify_full")], "PGSSLMODE"),
            ("", &[("PGCHANNELBINDING", "require")], "PGCHANNELBINDING"),
        ] {
            let refusal = read(query, variables).unwrap_err();
            assert!(refusal.contains(name) && !refusal.contains("secret"), "{refusal}");
        }
    }
}
