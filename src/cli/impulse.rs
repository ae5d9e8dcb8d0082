//! `impulse`.

use anyhow::{Context, Result, ensure};
use clap::{ValueEnum, value_parser};

use super::output::{Output, Usage, note};
use crate::analysis::impulse::{Impulse, MOST_LAGS, MOST_VARIABLES, NoResponse, Pair, Prior, Settings};
use crate::catalogue::{say, sentences};
use crate::export::impulse::{self as tables, RESPONSE_COLUMNS, response_rows};
use crate::jobs::{Work, impulse, sentiment};
use crate::market::{Day, Every};
use crate::wording::impulse as wording;

#[derive(clap::Args)]
pub struct Args {
    /// The series whose price is to be explained
    filter: String,
    /// Use another series or an indicator in place of posts; may repeat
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
    /// Leave the season in and the prices' levels out, as the paper does
    #[arg(long)]
    unadjusted: bool,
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
    ensure!(args.with.len() < MOST_VARIABLES, Usage(NoResponse::TooMany.to_string()));
    let settings = Settings {
        lags: args.lags.map(usize::from),
        draws: args.draws as usize,
        prior: args.prior,
        unadjusted: args.unadjusted,
    };
    let series = work.select_one(&args.filter)?;
    let outcome = if args.with.is_empty() {
        let counts = sentiment::counts(work)?;
        let product = &series.key.product;
        let topic = match &args.posts {
            Some(topic) => counts.find(topic)?,
            None => counts
                .of_product(product)
                .with_context(|| say!(impulse_choose_other, reason = counts.lacks(product).to_string()))?,
        };
        impulse::of_posts(work, &series, topic, args.every, settings)?
    } else {
        let others = args.with.iter().map(|filter| impulse::other(work, &series, filter));
        impulse::beside(work, &series, &others.collect::<Result<Vec<_>>>()?, args.every, settings)?
    };
    outcome.context(series.name)
}

pub fn run(args: Args, work: &Work) -> Result<()> {
    let report = fit(&args, work)?;
    let output = args.output;
    let place = |&day: &Day| {
        let outside =
            || say!(impulse_outside, day, first = report.dates[0], last = report.dates[report.dates.len() - 1]);
        report.place(day).with_context(outside)
    };
    let chosen = args.at.iter().map(place).collect::<Result<Vec<_>>>()?;
    let Some(part) = args.show.or((!output.for_reading()).then_some(Part::Responses)) else {
        return summarise(&report, &chosen, output);
    };
    if output.for_reading() || !report.converged {
        note(sentences([wording::recipe(&report), wording::convergence(&report)]));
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
    let pairs: Vec<_> = (0..count * count).map(|pair| Pair { shock: pair / count, response: pair % count }).collect();
    let mut printer = output.printer(&RESPONSE_COLUMNS)?;
    response_rows(report, &dates, &pairs).try_for_each(|row| printer.row(&row))?;
    printer.finish()?;
    if !output.for_reading() {
        note(wording::findings(report).join("\n"));
    }
    Ok(())
}

fn summarise(report: &Impulse, chosen: &[usize], output: Output) -> Result<()> {
    output.words(format!("{}\n\n{}\n", wording::title(report), wording::findings(report).join("\n")))?;
    output.words(say!(impulse_summary, chosen = !chosen.is_empty(), every = report.every))?;
    output.table(&tables::summary_table(report, if chosen.is_empty() { &report.largest_rises } else { chosen }))?;
    let shocks = (0..report.variables.len()).filter(|&shock| report.pairs().iter().any(|pair| pair.shock == shock));
    let rises = shocks.filter_map(|shock| wording::typical_rise(report, shock));
    output.words(format!("\n{}", sentences(rises.chain([wording::trust(report)]))))
}
