//! `impulse`.

use anyhow::Result;

use crate::jobs::Work;

#[derive(clap::Args)]
pub struct Args {}

pub fn run(_args: Args, _work: &Work) -> Result<()> {
    anyhow::bail!("not built yet")
}
