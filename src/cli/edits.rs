//! `history` and `fix` for one quote, and `edit` for a series.

use anyhow::{Result, ensure};

use super::output::{self, Output};
use crate::catalogue::say;
use crate::jobs::{Work, edits, records};
use crate::market::{Day, Every, SeriesKey, tidy};
use crate::store::{Edit, Fix};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Show every value that one quote has had
    History {
        /// Part of a series' name
        series: String,
        /// Such as 2024-07-31
        date: Day,
        #[command(flatten)]
        output: Output,
    },
    /// Correct, exclude or confirm one quote; that stands when a file repeats the old price
    Fix(FixArgs),
    /// Rename, merge, rescale or hide a series; each is a batch that can be undone
    #[command(subcommand)]
    Edit(EditCommand),
}

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("verdict").required(true))]
pub struct FixArgs {
    /// Part of a series' name
    series: String,
    /// Such as 2024-07-31; in a weekly or monthly series, any day of the period
    date: Day,
    /// The right price, or a range such as 40-50
    #[arg(group = "verdict")]
    price: Option<String>,
    /// Keep the quote on record, and out of every analysis
    #[arg(long, group = "verdict")]
    exclude: bool,
    /// The price is right, however it looks
    #[arg(long, group = "verdict")]
    confirm: bool,
}

#[derive(clap::Subcommand)]
pub enum EditCommand {
    /// Change parts of a series' key; files that use the old one still land in it
    Rename(RenameArgs),
    /// Show one series' quotes in another; where both have a date, the later batch stands
    Merge {
        from: String,
        into: String,
        /// Multiplies the first one's prices; needed when units or currencies differ
        #[arg(long)]
        factor: Option<f64>,
    },
    /// Multiply the prices up to a date, after a change of currency or unit
    Rescale {
        series: String,
        /// The last date in the old currency or unit
        #[arg(long, value_name = "DATE")]
        to: Day,
        /// What to multiply them by
        #[arg(long)]
        factor: f64,
    },
    /// Leave a series out of every list and analysis
    Hide { series: String },
    /// Bring a hidden series back
    Show { series: String },
}

#[derive(clap::Args)]
pub struct RenameArgs {
    series: String,
    #[arg(long)]
    product: Option<String>,
    #[arg(long)]
    variety: Option<String>,
    #[arg(long)]
    market: Option<String>,
    #[arg(long)]
    level: Option<String>,
    #[arg(long)]
    unit: Option<String>,
    #[arg(long)]
    currency: Option<String>,
    #[arg(long, value_name = "PERIOD")]
    every: Option<Every>,
    /// Multiplies the prices, for a new unit or currency
    #[arg(long, default_value_t = 1.0)]
    factor: f64,
}

pub fn run(command: Command, work: &Work) -> Result<()> {
    let store = work.store;
    match command {
        Command::History { series, date, output } => {
            let series = edits::find_any(store, &series)?;
            let table = records::history_table(store, series.id, date)?;
            ensure!(!table.rows.is_empty(), say!(store_never_quoted, name = series.name, date));
            output.table(&table)
        }
        Command::Fix(FixArgs { series, date, price, exclude, .. }) => {
            let series = edits::find_any(store, &series)?;
            let fix = match price {
                Some(price) => edits::read_price(&series, date, &price)?,
                None if exclude => Fix::Exclude,
                None => Fix::Confirm,
            };
            output::say(edits::fix(store, &series, date, fix)?)
        }
        Command::Edit(command) => output::say(edit(command, work)?),
    }
}

fn edit(command: EditCommand, work: &Work) -> Result<String> {
    let store = work.store;
    let find = |filter: &str| edits::find_any(store, filter);
    match command {
        EditCommand::Rename(args) => {
            let series = find(&args.series)?;
            let part = |new: Option<String>, old: String| new.map_or(old, |new| tidy(&new));
            let to = SeriesKey {
                product: part(args.product, series.key.product),
                variety: part(args.variety, series.key.variety),
                market: part(args.market, series.key.market),
                level: part(args.level, series.key.level),
                unit: part(args.unit, series.key.unit),
                currency: part(args.currency, series.key.currency),
                every: args.every.unwrap_or(series.key.every),
            };
            store.edit_series(series.id, Edit::Rename { to, factor: args.factor })
        }
        EditCommand::Merge { from, into, factor } => edits::merge(store, &find(&from)?, &find(&into)?, factor),
        EditCommand::Rescale { series, to, factor } => {
            store.edit_series(find(&series)?.id, Edit::Rescale { last: to, factor })
        }
        EditCommand::Hide { series } => store.edit_series(find(&series)?.id, Edit::Hide),
        EditCommand::Show { series } => store.edit_series(find(&series)?.id, Edit::Show),
    }
}
