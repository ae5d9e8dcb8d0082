//! `trend`.

use anyhow::Result;

use crate::jobs::Work;

#[derive(clap::Args)]
pub struct Args {}

pub fn run(_args: Args, _work: &Work) -> Result<()> {
    anyhow::bail!("not built yet")
}

#[derive(clap::Args)]
pub struct BacktestArgs {}

pub fn backtest(_args: BacktestArgs, _work: &Work) -> Result<()> {
    anyhow::bail!("not built yet")
}
