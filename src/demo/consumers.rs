//! A simulated survey.

use crate::store::Store;

pub fn add(_store: &Store) -> anyhow::Result<()> {
    Ok(())
}
