//! `outlook` and `backtest outlook`.

use anyhow::{Result, ensure};

use super::output::{NO_PRICES, Output, Usage, in_order, note, say};
use crate::analysis::outlook::{Model, Order, Outlook, Scored, Settings, Span};
use crate::export::outlook::*;
use crate::export::{Cell, Format, Table};
use crate::jobs::{Work, outlook};
use crate::market::{Day, Every, SeriesId, Summary};

#[derive(clap::Args)]
struct Forecast {
    /// Part of a series' name
    filter: Option<String>,
    /// Forecast the mean of each month or each week [default: month]
    #[arg(long, value_name = "PERIOD", value_parser = outlook::period)]
    every: Option<Every>,
    /// How far ahead: up to 12 months or 13 weeks
    #[arg(long, value_name = "N", default_value_t = Settings::USUAL_HORIZON)]
    horizon: usize,
    /// default, pooled, structural, arima, svr, arima-svr, ets, last or last-year
    #[arg(long, value_name = "NAME")]
    model: Option<Model>,
    /// ARIMA's orders as p,d,q or p,d,q,P,D,Q, in place of the automatic choice; the model is then arima
    /// unless named
    #[arg(long)]
    order: Option<Order>,
    /// Use only what was known at the end of this day
    #[arg(long, value_name = "DATE")]
    as_of: Option<Day>,
    #[command(flatten)]
    output: Output,
}

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    forecast: Forecast,
    /// Show the tests, the fitted ARIMA and every model's error; the decomposition as CSV, or everything as JSON
    #[arg(long)]
    diagnostics: bool,
    /// Score the forecasts that were issued at the time
    #[arg(long, conflicts_with_all = ["diagnostics", "as_of", "model", "order"])]
    issued: bool,
}

#[derive(clap::Args)]
pub struct BacktestArgs {
    #[command(flatten)]
    forecast: Forecast,
    /// The earliest origin
    #[arg(long, value_name = "DATE")]
    from: Option<Day>,
    /// The latest origin
    #[arg(long, value_name = "DATE")]
    to: Option<Day>,
    /// Print every forecast beside what came
    #[arg(long)]
    detail: bool,
}

impl Forecast {
    fn settings(&self, work: &Work) -> Result<Settings> {
        let shared = outlook::settings(work.store)?;
        let model = self.model.or(self.order.map(|_| Model::Arima)).unwrap_or(shared.model);
        let settings = Settings { every: self.every.unwrap_or(shared.every), model, order: self.order };
        let (longest, every) = (settings.longest_horizon(), settings.every);
        ensure!((1..=longest).contains(&self.horizon), Usage(format!("--horizon runs from 1 to {longest} {every}s")));
        ensure!(
            every == Every::Month || !self.order.is_some_and(Order::is_seasonal),
            Usage("by the week the season is taken out beforehand, so give --order as p,d,q only".into())
        );
        Ok(settings)
    }

    fn series(&self, work: &Work) -> Result<Vec<Summary>> {
        let series = work.select(self.filter.as_deref())?;
        if series.is_empty() {
            note(NO_PRICES);
        }
        Ok(series)
    }
}

fn ids(series: &[Summary]) -> Vec<SeriesId> {
    series.iter().map(|series| series.id).collect()
}

pub fn run(Args { forecast: args, diagnostics, issued }: Args, work: &Work) -> Result<()> {
    let (settings, series, output) = (args.settings(work)?, args.series(work)?, args.output);
    if issued {
        return print_issued(&series, settings.every, &args, work);
    }
    let outcomes = outlook::current(work, &ids(&series), settings, args.as_of)?;
    // A series that has ended is shown as of its end only when nothing more current was asked for.
    let current = args.as_of.is_some() || outcomes.values().flatten().any(|outlook| !outlook.ended);
    let mut shown = Vec::new();
    for series in &series {
        let reason = match &outcomes[&series.id] {
            Err(reason) => reason.to_string(),
            Ok(outlook) if outlook.ended && current => {
                format!("has had no quote since {}", outlook.origin.format("%b %Y"))
            }
            Ok(outlook) if outlook.up_to(args.horizon).is_empty() && !diagnostics => {
                outlook.out_of_season(args.horizon)
            }
            Ok(outlook) => {
                shown.push((series, outlook));
                continue;
            }
        };
        note(format!("{} {reason}", series.name));
    }
    let outlooks: Vec<&Outlook> = shown.iter().map(|&(_, outlook)| outlook).collect();
    match (output.format, &outlooks[..]) {
        (Format::Table, _) if diagnostics => outlooks.iter().try_for_each(|outlook| diagnose(outlook, &args)),
        _ if diagnostics => output.report(&outlooks, || decomposition_table(&outlooks)),
        (Format::Table, []) => Ok(()),
        (Format::Table, [outlook]) => explain(outlook, &args),
        _ => {
            let rows = shown.iter().flat_map(|(series, outlook)| {
                outlook.notes.iter().for_each(|text| note(format!("{}: {text}", series.name)));
                outlook.up_to(args.horizon).iter().map(|step| step_cells(series, outlook.origin, settings.model, step))
            });
            let table = Table::new(fields(&[]), rows);
            output.table(&table.without(if output.for_reading() { &["product", "model", "horizon"][..] } else { &[] }))
        }
    }
}

fn title(outlook: &Outlook) -> String {
    format!("{} ({})", outlook.series, outlook.remark())
}

fn explain(outlook: &Outlook, args: &Forecast) -> Result<()> {
    let answer = outlook.headline(args.horizon).map(|step| outlook.answer(step));
    let above = [title(outlook)].into_iter().chain(answer).chain(outlook.notes.iter().cloned());
    say(above.collect::<Vec<_>>().join("\n") + "\n")?;
    args.output.table(&steps_table(outlook, args.horizon))?;
    let below = [String::new(), outlook.season_sentence(), outlook.record_sentence(args.horizon)];
    say(below.into_iter().chain(outlook.bands_sentence(args.horizon)).collect::<Vec<_>>().join("\n"))
}

fn diagnose(outlook: &Outlook, args: &Forecast) -> Result<()> {
    let diagnostics = &outlook.diagnostics;
    say(format!("{}\n{}\n", title(outlook), outlook.season_sentence()))?;
    args.output.table(&stationarity_table(diagnostics))?;
    say(format!("\nCorrelations of the changes; up to {:.2} could be chance.", diagnostics.chance))?;
    args.output.table(&correlations_table(diagnostics))?;
    say(format!("\n{}\n", diagnostics.sentences().join("\n")))?;
    args.output.table(&models_table(outlook, args.horizon))?;
    say(format!("{MODELS_KEY}\n"))
}

fn print_issued(series: &[Summary], every: Every, args: &Forecast, work: &Work) -> Result<()> {
    let mut all = Vec::new();
    for series in series {
        let scored = outlook::scored(work, series, every)?.into_iter();
        all.extend(scored.filter(|scored| scored.step.horizon <= args.horizon).map(|scored| (series, scored)));
    }
    args.output.table(&issued_table(all.iter().map(|(series, scored)| (*series, scored))))?;
    args.output.words(Scored::sentence(&all.iter().map(|&(_, scored)| scored).collect::<Vec<_>>(), every))
}

pub fn backtest(BacktestArgs { forecast: args, from, to, detail }: BacktestArgs, work: &Work) -> Result<()> {
    in_order(from, to)?;
    let (settings, series, output) = (args.settings(work)?, args.series(work)?, args.output);
    let (ledger, span) = (outlook::ledger(work, settings, args.as_of)?, Span { from, to });
    if detail {
        let columns = fields(&["actual"]);
        let mut printer = output.printer(&columns)?;
        for series in &series {
            let trials = ledger.trials(series.id, span, args.horizon);
            let trials = trials.inspect_err(|reason| note(format!("{} {reason}", series.name))).unwrap_or_default();
            for trial in trials.iter().filter(|trial| trial.actual.is_some()) {
                let mut cells = step_cells(series, trial.origin, settings.model, &trial.step);
                cells.push(trial.actual.map(Cell::Price).into());
                printer.row(&cells)?;
            }
        }
        return Ok(printer.finish()?);
    }
    let backtest = ledger.backtest(&ids(&series), span);
    for series in series.iter().filter(|series| !backtest.series.contains(&series.id)) {
        let reason = ledger.trials(series.id, span, args.horizon).err();
        note(format!(
            "{} {}",
            series.name,
            reason.map_or("has no outcome to score yet".into(), |reason| reason.to_string())
        ));
    }
    output.words(backtest.sentence(args.horizon))?;
    output.table(&scores_table(&backtest.record, &settings, args.horizon, backtest.series.len() == 1))
}
