//! Posts that a person has brought back from among the adverts.

use std::collections::BTreeSet;

use anyhow::Result;

use crate::store::Store;

/// They are settings, named by the post's digest, so that they are undone and sent like any other.
const KEPT: &str = "sentiment.kept.";

impl Store {
    /// By `Post::digest`.
    pub fn kept_posts(&self) -> Result<BTreeSet<u64>> {
        Ok(self.settings()?.keys().filter_map(|name| name.strip_prefix(KEPT)?.parse().ok()).collect())
    }

    pub fn keep_posts(&self, digests: &BTreeSet<u64>) -> Result<()> {
        digests.iter().try_for_each(|digest| self.set_setting(&format!("{KEPT}{digest}"), Some("true")))
    }
}
