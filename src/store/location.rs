//! Where the data lives.

use std::fmt;
use std::path::{Path, PathBuf};

use super::postgres::Address;

#[derive(Clone)]
pub enum Location {
    File(PathBuf),
    Postgres(Box<Address>),
}

impl Location {
    /// A refusal never repeats `text`, which can hold a password.
    pub fn new(text: &Path) -> Result<Location, String> {
        const WANTED: &str = "give the path of a SQLite file, or a URL that starts with postgres://";
        let shown = text.to_string_lossy();
        let is_keyword_list = shown
            .split(' ')
            .any(|word| ["host=", "dbname=", "password="].iter().any(|key| word.starts_with(key)));
        match shown.split_once(':') {
            Some(("postgres" | "postgresql", rest)) if rest.starts_with("//") => {
                Ok(Location::Postgres(Box::new(Address::new(&shown, |name| std::env::var(name).ok())?)))
            }
            Some(("postgres" | "postgresql", _)) => Err(WANTED.into()),
            _ if is_keyword_list || shown.contains("://") => Err(WANTED.into()),
            _ => Ok(Location::File(text.to_owned())),
        }
    }

    /// With a way round a pooler in transaction mode, for what needs a session of its own.
    pub fn with_direct(self, direct: Location) -> Result<Location, String> {
        match (self, direct) {
            (Location::Postgres(pooled), Location::Postgres(direct)) => {
                Ok(Location::Postgres(Box::new(pooled.with_direct(*direct))))
            }
            _ => Err("both it and the database must be postgres:// URLs".into()),
        }
    }

    /// The file of authorities that alone may vouch for the PostgreSQL server.
    pub fn root_certificates(&self) -> Option<&Path> {
        if let Location::Postgres(address) = self { address.root_certificates() } else { None }
    }
}

/// It leaves out the parts of a URL that can hold a password.
impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Location::File(path) => path.display().fmt(f),
            Location::Postgres(address) => address.fmt(f),
        }
    }
}
