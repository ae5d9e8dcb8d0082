//! `--by`, `--watchlist`, `--real` and `--in`, which the gateway carries out for every command that has them.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;
use clap::{ArgMatches, Args, Command, FromArgMatches};

use super::output::note;
use crate::catalogue::{calendar, say};
use crate::jobs::{By, Lens, Work};
use crate::market::{Day, Every, Terms, fold, tidy};
use crate::wording::country::taken_in;

/// The commands that take all four flags, and those that take only the terms.
const BY_AND_TERMS: [&str; 9] =
    ["series", "prices", "today", "trend", "outlook", "backtest", "bulletin", "impulse", "ratio"];
const TERMS_ONLY: [&str; 3] = ["markets", "basket", "margins"];

#[derive(Args)]
#[command(about = None, long_about = None)]
struct ByArgs {
    /// Give combined series in place of the markets' own
    #[arg(long, value_enum)]
    by: Option<By>,
    /// Only the series on your watchlist
    #[arg(long)]
    watchlist: bool,
}

#[derive(Args)]
#[command(about = None, long_about = None)]
struct TermsArgs {
    /// Take out inflation: give prices at those of the CPI's last month
    #[arg(long)]
    real: bool,
    /// Convert prices to this currency, such as USD
    #[arg(long = "in", value_name = "CURRENCY")]
    in_currency: Option<String>,
}

pub fn add_flags(mut all: Command) -> Command {
    for name in BY_AND_TERMS {
        all = all.mut_subcommand(name, |command| add(add(command, ByArgs::augment_args), TermsArgs::augment_args));
    }
    for name in TERMS_ONLY {
        all = all.mut_subcommand(name, |command| add(command, TermsArgs::augment_args));
    }
    all
}

fn add(command: Command, flags: fn(Command) -> Command) -> Command {
    if command.has_subcommands() {
        return command.mut_subcommands(|inner| add(inner, flags));
    }
    command.args(flags(Command::new("")).get_arguments().cloned())
}

#[derive(Default)]
pub struct Viewing {
    pub lens: Lens,
    pub filter: Option<String>,
}

/// From the whole command line.
pub fn read(all: &ArgMatches) -> Viewing {
    let Some((name, outer)) = all.subcommand() else { return Default::default() };
    let own = outer.subcommand().map_or(outer, |(_, inner)| inner);
    if !BY_AND_TERMS.contains(&name) && !TERMS_ONLY.contains(&name) {
        return Default::default();
    }
    let terms = TermsArgs::from_arg_matches(own).ok().map(|TermsArgs { real, in_currency }| Terms {
        real,
        currency: in_currency.map(|code| tidy(&code).to_uppercase()),
        as_published: name == "backtest",
    });
    let lens = Lens {
        by: own.try_get_one::<By>("by").ok().flatten().copied(),
        watched: own.try_get_one::<bool>("watchlist").ok().flatten() == Some(&true),
        terms: terms.unwrap_or_default(),
        as_of: own.try_get_one::<Day>("as_of").ok().flatten().copied(),
    };
    let filter = ["filter", "product"].into_iter().find_map(|id| own.try_get_one::<String>(id).ok()?.cloned());
    Viewing { lens, filter }
}

/// Says on standard error what the flags took in and what they left out.
pub fn explain(work: &Work, filter: Option<&str>) -> Result<()> {
    let lens = work.lens();
    if lens.by.is_none() && lens.terms.is_as_quoted() {
        return Ok(());
    }
    let families: BTreeSet<_> = work.select(filter)?.iter().map(|series| fold(&series.family)).collect();
    let mut quoted = work.through(Lens::default()).select(None)?;
    quoted.retain(|series| filter.is_none() || families.contains(&fold(&series.family)));
    let mut remarks = BTreeSet::new();
    if lens.by.is_some() {
        let mut products: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
        quoted.iter().for_each(|series| products.entry(&series.family).or_default().push(&series.key.product));
        remarks.extend(products.into_iter().map(|(family, products)| taken_in(family, products)));
    }
    let indicators = work.known_indicators()?;
    for series in &quoted {
        match lens.terms.conversion(&series.key, &indicators) {
            Err(lacking) => remarks.insert(say!(terms_left_out, reason = lacking.to_string())),
            Ok(conversion) => {
                let cpi = conversion.cpi.zip(conversion.base());
                remarks.extend(
                    cpi.map(|(cpi, base)| say!(terms_base, month = calendar::long_month(base), cpi = cpi.key.name)),
                );
                let rate = conversion.from;
                let assumed = rate.into_iter().chain(conversion.cpi).map(|used| &used.key.currency);
                let assumed = assumed.filter(|currency| series.key.currency.is_empty() && !currency.is_empty());
                remarks.extend(assumed.map(|currency| say!(terms_currency_assumed, currency)));
                let ends = rate.and_then(|rate| rate.days.last());
                let ends = ends.filter(|&&last| Every::Month.period(last) < Every::Month.period(series.last));
                remarks.extend(ends.map(|&last| say!(terms_rate_carried, month = calendar::long_month(last))));
                let unreached = conversion.quote(crate::market::Quote::new(series.last, series.price)).is_none();
                unreached && lens.as_of.is_none() && remarks.insert(say!(terms_ends_early))
            }
        };
    }
    remarks.iter().filter(|remark| !remark.is_empty()).for_each(note);
    Ok(())
}
