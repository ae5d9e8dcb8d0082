//! `trend`, `backtest trend` and `indicators`.

use anyhow::{Result, ensure};

use super::output::{self, Output, TOLD_APART, in_order, note};
use super::quotes::select_or_note;
use crate::analysis::Reason;
use crate::analysis::trend::paper::{Experiment, Study};
use crate::analysis::trend::{Against, Ahead, Classes, FixedCuts, Model, NoCall, Report, Score, Settings};
use crate::catalogue::{list, say, sentences};
use crate::export::{Table, trend as tables};
use crate::jobs::Work;
use crate::jobs::trend::{self, Each, Request};
use crate::market::{Day, Every, Indicator, Summary, fold};
use crate::wording::trend as wording;

#[derive(clap::Args)]
struct Choices {
    /// Part of a series' name
    filter: Option<String>,
    /// How many weeks ahead; months, for a monthly series
    #[arg(long, value_enum, default_value_t)]
    ahead: Ahead,
    /// What the later mean is compared with [default: price; mean for the paper's models and last-quote]
    #[arg(long, value_enum)]
    against: Option<Against>,
    /// How many classes, 2 to 5; 2 and 4 mean "if it moves" [default: the setting trend.classes]
    #[arg(long, value_name = "2..5", value_parser = trend::parse_classes)]
    classes: Option<Classes>,
    /// default, paper-lr, paper-svm, paper-boost, last-quote, past-years, back-to-mean, same-as-last or most-frequent
    #[arg(long, value_name = "NAME")]
    model: Option<Model>,
    /// Fixed class boundaries in percent, such as 2,8: steady within 2%, sharp beyond 8%
    #[arg(long, value_name = "STEADY,SHARP", value_parser = trend::parse_cuts)]
    cuts: Option<FixedCuts>,
    /// Use only what was known on this date
    #[arg(long, value_name = "DATE")]
    as_of: Option<Day>,
    #[command(flatten)]
    output: Output,
}

impl Choices {
    fn request(&self, work: &Work) -> Result<(Vec<Summary>, Request)> {
        let series = select_or_note(work, self.filter.as_deref())?;
        let shared = trend::settings(work.store)?;
        let model = self.model.unwrap_or(shared.model);
        let settings = Settings {
            classes: self.classes.unwrap_or(shared.classes),
            model,
            cuts: self.cuts.or(shared.cuts),
            against: self.against.unwrap_or(model.usual_question()),
        };
        let ids = series.iter().map(|series| series.id).collect();
        Ok((series, Request { series: ids, settings, ahead: self.ahead, as_of: self.as_of }))
    }
}

/// The results in the list's order. The reasons of the other series go to standard error.
fn answered<T>(series: &[Summary], mut each: Each<T>) -> Vec<(&Summary, T)> {
    let outcomes = series.iter().filter_map(|series| Some((series, each.remove(&series.id)?)));
    let given = outcomes.filter_map(|(series, outcome)| {
        Some((series, outcome.inspect_err(|reason| note(format!("{}: {reason}", series.name))).ok()?))
    });
    given.collect()
}

/// A market has many series out of season, and a line for each would bury the calls.
fn without_the_quiet<T>(series: &[Summary], mut each: Each<T>) -> Each<T> {
    let is_quiet = |series: &&Summary| matches!(each.get(&series.id), Some(Err(Reason::Trend(NoCall::Quiet { .. }))));
    let quiet: Vec<_> = series.iter().filter(is_quiet).collect();
    if quiet.len() > TOLD_APART {
        note(say!(
            trend_many_quiet,
            count = quiet.len(),
            names = list(quiet[..2].iter().map(|one| format!("\"{}\"", one.name)))
        ));
        quiet.iter().for_each(|series| _ = each.remove(&series.id));
    }
    each
}

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    choices: Choices,
    /// List the calls as they were issued, and how they came out
    #[arg(long, conflicts_with_all = ["against", "classes", "model", "cuts", "as_of"])]
    issued: bool,
}

pub fn run(args: Args, work: &Work) -> Result<()> {
    let (series, request) = args.choices.request(work)?;
    let output = args.choices.output;
    if args.issued {
        return issued(&series, request.ahead, output, work);
    }
    if !output.for_reading() {
        let calls = answered(&series, request.calls(work)?);
        let rows = calls.iter().map(|(series, call)| tables::call_cells(series, request.settings.model, call));
        return output.table(&Table::new(tables::call_columns(), rows));
    }
    match &answered(&series, without_the_quiet(&series, request.reports(work)?))[..] {
        [] => Ok(()),
        [(series, report)] => in_full(series, report, request.ahead, output),
        reports => {
            output.table(&tables::reports_table(reports, request.ahead))?;
            let every = reports.iter().map(|(_, report)| report.every).min().unwrap_or(Every::Day);
            output::say(format!("\n{}", say!(trend_table_note, ahead = wording::time_ahead(every, request.ahead))))
        }
    }
}

fn in_full(series: &Summary, report: &Report, ahead: Ahead, output: Output) -> Result<()> {
    let horizon = report.at(ahead);
    output::say(format!("{}  {}", series.name, series.key.price_unit()).trim_end())?;
    output::say(format!("{}\n", wording::answer(report, ahead)))?;
    output.table(&tables::horizons_table(report))?;
    let mut lines = vec![String::new()];
    lines.extend(wording::surge_warning(report));
    lines.extend(report.warning.and_then(|warning| wording::surge_record(warning.record)));
    for driver in &horizon.drivers {
        let side = if driver.push > 0.0 { say!(trend_for_a_rise) } else { say!(trend_for_a_fall) };
        lines.push(sentences([side, wording::reason(driver, report.every)]));
    }
    lines.extend(wording::indicators(report, ahead));
    lines.push(wording::record(&horizon.record));
    lines.extend(
        Some(wording::advice(&horizon.record.prices)).filter(|advice| report.settings.advises() && !advice.is_empty()),
    );
    lines.extend(wording::caution(&horizon.record));
    output::say(lines.join("\n"))
}

fn issued(series: &[Summary], ahead: Ahead, output: Output, work: &Work) -> Result<()> {
    let each = trend::issued(work, series)?;
    let records = series.iter().zip(&each).flat_map(|(series, records)| records.iter().map(move |one| (series, one)));
    let records = records.filter(|(_, record)| record.call.question.ahead == ahead);
    output.table(&tables::issued_table(records.clone(), false))?;
    output.words(wording::issued_summary(records.map(|(_, record)| record)))
}

#[derive(clap::Args)]
pub struct BacktestArgs {
    #[command(flatten)]
    choices: Choices,
    /// The first origin [default: two years back, or five for monthly series]
    #[arg(long, value_name = "DATE")]
    from: Option<Day>,
    /// The last origin
    #[arg(long, value_name = "DATE")]
    to: Option<Day>,
    /// A row for each call of the chosen model, in place of the scores
    #[arg(long)]
    detail: bool,
    /// Leave out the paper's models, which take most of the time of `--against mean`
    #[arg(long, conflicts_with = "detail")]
    quick: bool,
    /// The paper's experiments, against the mean on its 7:1:2 split: recipe, features, windows, lags or classes
    /// [default: the last four]
    #[arg(long, value_name = "STUDY", num_args = 0..=1, require_equals = true, value_delimiter = ',')]
    #[arg(conflicts_with_all = ["from", "to", "detail", "quick", "model", "ahead"])]
    experiments: Option<Vec<Study>>,
}

pub fn backtest(args: BacktestArgs, work: &Work) -> Result<()> {
    in_order(args.from, args.to)?;
    let (series, request) = args.choices.request(work)?;
    let output = args.choices.output;
    if let Some(studies) = &args.experiments {
        ensure!(args.choices.against != Some(Against::Price), output::Usage(say!(trend_experiments_need_mean)));
        return experiments(if studies.is_empty() { &Study::VARIED } else { studies }, &series, &request, output, work);
    }
    let wanted = |model: &Model| !(args.detail || args.quick && model.is_papers());
    let rivals: Vec<_> = Model::field(request.settings.against).filter(wanted).collect();
    let backtests = answered(&series, request.backtest(work, &rivals, args.from, args.to)?);
    if args.detail {
        let mut printer = output.printer(&tables::scored_columns())?;
        for (series, backtest) in &backtests {
            for scored in &backtest.calls {
                printer.row(&tables::scored_cells(series, request.settings.model, scored))?;
            }
        }
        return Ok(printer.finish()?);
    }
    let scores = Score::totals(backtests.iter().flat_map(|(_, backtest)| &backtest.scores));
    if output.for_reading() {
        scoreboard(&scores, request.settings.against, output)
    } else {
        output.table(&tables::scores_table(&scores, false))
    }
}

fn scoreboard(scores: &[Score], against: Against, output: Output) -> Result<()> {
    output::say(wording::verdict(scores))?;
    let Some(own) = scores.first() else { return Ok(()) };
    if let Some(prices) = wording::prices_record(&own.prices).filter(|_| against == Against::Price) {
        output::say(format!("{prices}\n{}", wording::advice(&own.prices)).trim_end())?;
    }
    output::say("")?;
    output.table(&tables::scores_table(scores, true))?;
    output::say(format!("\n{}\n\n{}", say!(trend_scores_note), say!(trend_confusion)))?;
    output.table(&tables::confusion_table(own))?;
    output::say(format!("\n{}", say!(trend_calibration)))?;
    output.table(&tables::calibration_table(own))
}

fn experiments(studies: &[Study], series: &[Summary], request: &Request, output: Output, work: &Work) -> Result<()> {
    let trials: Vec<_> = studies.iter().flat_map(|study| study.trials(request.settings.classes)).collect();
    let each = answered(series, request.experiments(work, &trials)?);
    let totals = Experiment::totals(&trials, each.iter().flat_map(|(_, experiments)| experiments));
    if !output.for_reading() {
        return output.table(&tables::experiments_table(&totals));
    }
    output.table(&tables::experiments_summary(&totals))?;
    output::say(format!("\n{}", say!(trend_experiments_note)))
}

#[derive(clap::Args)]
pub struct IndicatorsArgs {
    /// Part of an indicator's name, or its kind, market or currency
    filter: Option<String>,
    /// A row for each figure, with the day from which it could be known
    #[arg(long)]
    figures: bool,
    #[command(flatten)]
    output: Output,
}

pub fn indicators(args: IndicatorsArgs, work: &Work) -> Result<()> {
    let all = work.indicators()?;
    let filter = args.filter.unwrap_or_default();
    let wanted = fold(&filter);
    let mut chosen: Vec<&Indicator> = all.iter().filter(|indicator| fold(&indicator.key.name) == wanted).collect();
    if chosen.is_empty() {
        let matches = |Indicator { key, .. }: &&Indicator| {
            [&key.name, key.kind.name(), &key.market, &key.currency].iter().any(|part| fold(part).contains(&wanted))
        };
        chosen = all.iter().filter(matches).collect();
    }
    if all.is_empty() {
        note(say!(trend_no_indicators_stored));
    } else {
        ensure!(!chosen.is_empty(), say!(trend_no_such_indicator, filter, names = nearest_names(all, &wanted)));
    }
    args.output.table(&if args.figures { tables::figures_table(&chosen) } else { tables::indicators_table(&chosen) })
}

fn nearest_names(indicators: &[Indicator], wanted: &str) -> String {
    let mut names: Vec<&str> = indicators.iter().map(|indicator| &indicator.key.name[..]).collect();
    names.sort_by_cached_key(|name| (strsim::levenshtein(&fold(name), wanted), *name));
    names.dedup();
    list(names.iter().take(3).map(|name| format!("\"{name}\"")))
}
