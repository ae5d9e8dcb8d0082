//! `impulse`.

use anyhow::{Context, Result, anyhow, ensure};
use clap::{ValueEnum, value_parser};

use super::output::{Output, Usage, note};
use crate::analysis::impulse::{Impulse, MOST_LAGS, MOST_SERIES, Prior, SHOWN_HORIZONS, Settings};
use crate::export::impulse::{self as tables, RESPONSE_FIELDS, response_rows};
use crate::export::{Cell, Table};
use crate::jobs::{Work, impulse, sentiment};
use crate::market::{Day, Every};

#[derive(clap::Args)]
pub struct Args {
    /// The series whose price is to be explained
    filter: String,
    /// Use another series' price in place of posts; may repeat
    #[arg(long, value_name = "FILTER")]
    with: Vec<String>,
    /// Use the posts of this topic, or "all"; by default, those about the series' product
    #[arg(long, value_name = "TOPIC", conflicts_with = "with")]
    posts: Option<String>,
    /// week or month
    #[arg(long, value_name = "PERIOD", default_value = "month", value_parser = Every::week_or_month)]
    every: Every,
    /// By default, Schwarz's criterion chooses
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(1..=MOST_LAGS as i64))]
    lags: Option<u8>,
    /// Draws to keep, after a tenth as many are discarded
    #[arg(long, value_name = "N", default_value_t = 10_000, value_parser = value_parser!(u32).range(100..=200_000))]
    draws: u32,
    /// learned estimates how fast the model drifts; paper all but fixes it
    #[arg(long, value_name = "NAME", default_value = "learned")]
    prior: Prior,
    /// Only the responses to a shock at this date; may repeat
    #[arg(long, value_name = "DATE")]
    at: Vec<Day>,
    /// Print another part of the result
    #[arg(long, value_enum, value_name = "PART")]
    show: Option<Part>,
    #[command(flatten)]
    output: Output,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Part {
    /// Every date, shock, response and horizon, as CSV and JSON give by default
    Responses,
    /// Unit-root tests
    Adf,
    /// LogL, LR, FPE, AIC, SC and HQ by lag
    Lags,
    /// Recursive residuals of the constant VAR
    Residuals,
    /// Posterior and prior of each drift, with Geweke's p-value and inefficiency
    Parameters,
    /// Evenly spaced draws of each parameter
    Traces,
    /// The standard deviation of each shock through time
    Volatility,
    /// The constant VAR on the whole span and on parts of it
    Check,
}

fn fit(args: &Args, work: &Work) -> Result<Impulse> {
    ensure!(args.with.len() < MOST_SERIES, Usage(format!("--with may be given {} times at most", MOST_SERIES - 1)));
    let settings = Settings { lags: args.lags.map(usize::from), draws: args.draws as usize, prior: args.prior };
    let named = [&args.filter].into_iter().chain(&args.with).map(|filter| work.select_one(filter));
    let series = named.collect::<Result<Vec<_>>>()?;
    let outcome = if let [only] = &series[..] {
        let ledger = sentiment::ledger(work)?;
        let product = &only.key.product;
        let topic = match &args.posts {
            Some(topic) => ledger.find(topic)?,
            None => ledger.of_product(product).ok_or_else(|| {
                anyhow!("{}. Choose posts with --posts TOPIC, or another series with --with", ledger.lacks(product))
            })?,
        };
        impulse::of_posts(work, only, topic, args.every, settings)?
    } else {
        impulse::of_series(work, &series, args.every, settings)?
    };
    outcome.with_context(|| series[0].name.clone())
}

pub fn run(args: Args, work: &Work) -> Result<()> {
    let (report, output) = (fit(&args, work)?, args.output);
    let place = |&day: &Day| {
        let (first, last) = (report.dates[0], report.dates[report.dates.len() - 1]);
        report
            .place(day)
            .with_context(|| format!("--at {day} is outside the modelled {}s, {first} to {last}", report.every))
    };
    let chosen = args.at.iter().map(place).collect::<Result<Vec<_>>>()?;
    let Some(part) = args.show.or((!output.for_reading()).then_some(Part::Responses)) else {
        return summarise(&report, &chosen, output);
    };
    if !report.converged {
        note(report.convergence());
    }
    output.table(&match part {
        Part::Responses => return print_responses(&report, chosen, output),
        Part::Adf => tables::unit_roots_table(&report),
        Part::Lags => tables::lag_table(&report),
        Part::Residuals => tables::residuals_table(&report),
        Part::Parameters => tables::parameters_table(&report),
        Part::Traces => tables::traces_table(&report),
        Part::Volatility => tables::volatility_table(&report),
        Part::Check => tables::checks_table(&report),
    })
}

fn print_responses(report: &Impulse, chosen: Vec<usize>, output: Output) -> Result<()> {
    let dates = if chosen.is_empty() { (0..report.dates.len()).collect() } else { chosen };
    let count = report.variables.len();
    let pairs: Vec<_> = (0..count * count).map(|pair| (pair / count, pair % count)).collect();
    let mut printer = output.printer(&RESPONSE_FIELDS)?;
    response_rows(report, &dates, &pairs).try_for_each(|row| printer.row(&row))?;
    printer.finish()?;
    if !output.for_reading() {
        note(report.answers().join("\n"));
    }
    Ok(())
}

fn summarise(report: &Impulse, chosen: &[usize], output: Output) -> Result<()> {
    let (dates, which) = match chosen {
        [] => (&report.largest_rises[..], "the three largest price rises"),
        chosen => (chosen, "the chosen dates"),
    };
    output.words(format!("{}\n\n{}\n\nLog responses at {which}:", report.title(), report.answers().join("\n")))?;
    let shown = |row: &Vec<Cell>| SHOWN_HORIZONS.iter().any(|&horizon| row[3] == horizon.into());
    output.table(&Table::new(RESPONSE_FIELDS, response_rows(report, dates, &report.pairs()).filter(shown)))?;
    output.words(format!("\n{}\n{} {}", report.trust(), report.recipe(), report.convergence()))
}
