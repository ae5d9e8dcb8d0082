//! A user's keys. Each is bound to one origin by its owner, so no source in a shared store can send it elsewhere.

use std::collections::BTreeMap;

use anyhow::{Result, anyhow};
use url::Url;

use super::Failure;
use crate::catalogue::say;
use crate::config;

/// It has no `Debug` or `Display`, so that it cannot reach a message by accident.
#[derive(Clone)]
pub struct Key(pub(super) String);

impl Key {
    /// From `secrets.toml`. `publisher` is given only if `address` is that publisher's own, whose key may also be in
    /// the environment.
    pub fn find(address: &Url, publisher: Option<&str>) -> Result<Key> {
        let origin = address.origin().ascii_serialization();
        let variable = publisher.map(|name| format!("CROPDESK_KEY_{}", name.to_uppercase().replace('-', "_")));
        if let Some(key) = variable.as_deref().and_then(config::variable) {
            return Ok(Key(key));
        }
        // The parser's own message would quote the line, key and all.
        let parse = |(path, text): (std::path::PathBuf, String)| {
            toml::from_str::<BTreeMap<String, String>>(&text).map_err(|_| anyhow!(say!(pull_bad_secrets, path)))
        };
        let keys = config::user_text("secrets.toml")?.map(parse).transpose()?.unwrap_or_default();
        let key = keys
            .into_iter()
            .find(|(own, key)| !key.is_empty() && Url::parse(own).is_ok_and(|own| own.origin() == address.origin()));
        Ok(Key(key.ok_or(Failure::NoKey { variable, origin })?.1))
    }

    /// `address` with this key wherever its path or query has `{key}`.
    pub fn fill(&self, address: &str) -> String {
        address.replace("{key}", &url::form_urlencoded::byte_serialize(self.0.as_bytes()).collect::<String>())
    }

    pub(super) fn is_in(&self, address: &Url) -> bool {
        [self.0.clone(), self.fill("{key}")].iter().any(|key| address.as_str().contains(key))
    }
}

/// Whether an address has a password or a key written out, which everyone who shares the store would see.
pub fn holds_a_secret(address: &Url) -> bool {
    let secret = |name: &str| {
        let name = name.to_lowercase();
        ["key", "token", "secret", "password", "signature", "auth"].iter().any(|word| name.ends_with(word))
    };
    !address.username().is_empty()
        || address.password().is_some()
        || address.query_pairs().any(|(name, value)| secret(&name) && value != "{key}")
}
