//! `import`.

use anyhow::Result;

use crate::jobs::Work;

#[derive(clap::Subcommand)]
pub enum Command {
    Import,
}

pub fn run(_command: Command, _work: &Work) -> Result<()> {
    anyhow::bail!("not built yet")
}
