//! `leaders`.

use anyhow::Result;

use super::output::{Output, in_order, note, say};
use crate::analysis::leaders::Settings;
use crate::export::leaders as tables;
use crate::jobs::Work;
use crate::jobs::groups::leaders::{self as job, Leaders};
use crate::market::{Day, Every};
use crate::wording::groups::leaders as wording;

#[derive(clap::Args)]
pub struct Args {
    /// A product or a family, quoted in several markets
    product: String,
    /// Compare only this trade level, such as wholesale [default: the one most quoted, where a market has it]
    #[arg(long, value_name = "LEVEL")]
    level: Option<String>,
    /// The period in which a gap closes [default: the series' own]
    #[arg(long, value_name = "PERIOD")]
    every: Option<Every>,
    /// The first date to include [default: 6 years of days, 10 of weeks or 20 of months]
    #[arg(long, value_name = "DATE")]
    from: Option<Day>,
    /// The last date to include
    #[arg(long, visible_alias = "as-of", value_name = "DATE")]
    to: Option<Day>,
    #[command(flatten)]
    output: Output,
}

pub fn run(args: Args, work: &Work) -> Result<()> {
    let Args { product, level, every, from, to, output } = args;
    in_order(from, to)?;
    let Leaders { subject, report } = job::named(work, &product, level.as_deref(), Settings { every, from, to })?;
    output.words(wording::answer(&subject, &report))?;
    if output.for_reading() {
        say("")?;
        output.table(&tables::brief(&report, true))?;
        say("")?;
        say(wording::basis(&report))?;
    } else {
        output.table(&tables::table(&report))?;
    }
    if !report.skipped.is_empty() {
        note(wording::skipped(&report));
    }
    Ok(())
}
