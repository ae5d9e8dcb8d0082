//! `trend` and `backtest trend`.

use anyhow::Result;

use super::output::{NO_PRICES, Output, in_order, note, say};
use crate::analysis::trend::paper::{Experiment, Study};
use crate::analysis::trend::{Class, Classes, FixedCuts, IssuedRecord, Model, Score, Settings};
use crate::export::trend::{self as tables, CALL_FIELDS};
use crate::export::{Cell, Format, Table};
use crate::jobs::Work;
use crate::jobs::trend::{self, Each, Request};
use crate::market::{Day, Summary};

#[derive(clap::Args)]
struct Choices {
    /// Part of a series' name
    filter: Option<String>,
    /// How many classes, 2 to 5; 2 and 4 mean "if it moves" [default: the setting trend.classes]
    #[arg(long, value_name = "2..5")]
    classes: Option<Classes>,
    /// default, paper-lr, paper-svm, paper-boost, last-quote, same-as-last or most-frequent
    #[arg(long, value_name = "NAME")]
    model: Option<Model>,
    /// Fixed class boundaries in percent, such as 2,8: steady within 2%, sharp beyond 8%
    #[arg(long, value_name = "STEADY,SHARP")]
    cuts: Option<FixedCuts>,
    /// Use only what was known on this date
    #[arg(long, value_name = "DATE")]
    as_of: Option<Day>,
    #[command(flatten)]
    output: Output,
}

impl Choices {
    fn request(&self, work: &Work) -> Result<(Vec<Summary>, Request)> {
        let series = work.select(self.filter.as_deref())?;
        if series.is_empty() {
            note(NO_PRICES);
        }
        let shared = trend::settings(work.store)?;
        let settings = Settings {
            classes: self.classes.unwrap_or(shared.classes),
            model: self.model.unwrap_or(shared.model),
            cuts: self.cuts.or(shared.cuts),
        };
        let request = Request { series: series.iter().map(|series| series.id).collect(), settings, as_of: self.as_of };
        Ok((series, request))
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

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    choices: Choices,
    /// List the calls as they were issued, and how they came out
    #[arg(long, conflicts_with_all = ["classes", "model", "cuts", "as_of"])]
    issued: bool,
}

pub fn run(args: Args, work: &Work) -> Result<()> {
    let (series, request) = args.choices.request(work)?;
    let output = args.choices.output;
    if args.issued {
        let records = trend::issued(work, &request.series)?;
        output.table(&tables::issued_table(records.iter()))?;
        return output.words(IssuedRecord::summary(&records));
    }
    if !output.for_reading() {
        let calls = answered(&series, request.calls(work)?);
        let rows = calls.iter().map(|(series, call)| tables::call_cells(series, request.settings.model, call));
        return output.table(&Table::new(CALL_FIELDS, rows));
    }
    let reports = answered(&series, request.reports(work)?);
    if reports.is_empty() {
        return Ok(());
    }
    output.table(&tables::reports_table(reports.iter().map(|(_, report)| report)))?;
    match &reports[..] {
        [(_, report)] => say(format!("\n{}", tables::report_words(report))),
        _ => say("\nA call compares the next 7 days' mean (or the next week's or month's price) with `mean`, not\n\
                  with the `last` quote. It was `right` in that share of its last calls; `baseline` is the best\n\
                  simple rule on the same ones."),
    }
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
    /// Leave out the paper's models, which take most of the time
    #[arg(long, conflicts_with = "detail")]
    quick: bool,
    /// The paper's experiments on its 7:1:2 split: recipe, features, windows, lags or classes [default: the last four]
    #[arg(long, value_name = "STUDY", num_args = 0..=1, require_equals = true, value_delimiter = ',')]
    #[arg(conflicts_with_all = ["from", "to", "detail", "quick", "model"])]
    experiments: Option<Vec<Study>>,
}

pub fn backtest(args: BacktestArgs, work: &Work) -> Result<()> {
    in_order(args.from, args.to)?;
    let (series, request) = args.choices.request(work)?;
    let output = args.choices.output;
    if let Some(studies) = &args.experiments {
        return experiments(if studies.is_empty() { &Study::VARIED } else { studies }, &series, &request, output, work);
    }
    let wanted = |model: &Model| !args.detail && (!args.quick || model.is_baseline() || *model == Model::Default);
    let rivals: Vec<_> = Model::ALL.into_iter().filter(wanted).collect();
    let backtests = answered(&series, request.backtest(work, &rivals, args.from, args.to)?);
    if args.detail {
        let fields = [&CALL_FIELDS[..], &["actual"]].concat();
        let mut printer = output.printer(&fields)?;
        for (series, backtest) in &backtests {
            for past in &backtest.calls {
                let mut row = tables::call_cells(series, request.settings.model, &past.call);
                row.push(Cell::from(past.actual.unwrap_or(Class::Steady).name()));
                printer.row(&row)?;
            }
        }
        return Ok(printer.finish()?);
    }
    let scores = Score::totals(backtests.iter().flat_map(|(_, backtest)| &backtest.scores));
    let table = tables::scores_table(&scores, output.for_reading());
    match (output.format, scores.first()) {
        (Format::Table, Some(own)) => {
            say(format!("{}\n", Score::verdict(&scores)))?;
            output.table(&table.without(&["unmoved"]))?;
            say("\nIn percent, with a 95% interval. `chosen` is the first model on that row's calls.")?;
            say("\nWhat was called, and what came true:")?;
            output.table(&tables::confusion_table(own))?;
            say("\nThe odds that were given, and how often they came true:")?;
            output.table(&tables::calibration_table(own))
        }
        (Format::Table, None) => say(Score::verdict(&scores)),
        _ => output.table(&table),
    }
}

fn experiments(studies: &[Study], series: &[Summary], request: &Request, output: Output, work: &Work) -> Result<()> {
    let trials: Vec<_> = studies.iter().flat_map(|study| study.trials(request.settings.classes)).collect();
    let each = answered(series, request.experiments(work, &trials)?);
    let totals = Experiment::totals(&trials, each.iter().flat_map(|(_, experiments)| experiments));
    if !output.for_reading() {
        return output.table(&tables::experiments_table(&totals));
    }
    output.table(&tables::experiments_summary(&totals))?;
    say(format!("\n{}", Experiment::NOTE))
}
