//! Simulated forum posts.

use crate::market::Day;
use crate::store::Store;

pub fn add(_store: &Store, _first: Day, _last: Day) -> anyhow::Result<()> {
    Ok(())
}
