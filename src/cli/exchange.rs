//! `exchange`.

use anyhow::Result;

use crate::jobs::Work;

#[derive(clap::Subcommand)]
pub enum Command {
    Send,
}

pub fn run(_command: Command, _work: &Work) -> Result<()> {
    anyhow::bail!("not built yet")
}
