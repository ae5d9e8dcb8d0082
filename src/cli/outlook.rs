//! `outlook` and `backtest outlook`.

use std::mem::discriminant;

use anyhow::{Result, ensure};
use rayon::prelude::*;
use serde::Serialize;

use super::output::{Output, TOLD_APART, Usage, in_order, note, say};
use super::quotes::select_or_note;
use crate::analysis::outlook::{Diagnostics, Model, NoForecast, Order, Outlook, Replay, Scored, Settings, Span};
use crate::analysis::trend::Brief;
use crate::analysis::{Progress, Reason};
use crate::catalogue::{calendar, in_english, list, say};
use crate::export::Format;
use crate::export::outlook::*;
use crate::jobs::{Work, outlook};
use crate::market::{Day, Every, Series, SeriesId, Summary, words};
use crate::wording::outlook as wording;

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
    /// default, pooled, structural, arima, svr, arima-svr, ets; or a baseline: latest, last or last-year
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
        let longest = settings.longest_horizon();
        ensure!(
            (1..=longest).contains(&self.horizon),
            Usage(say!(outlook_horizon_range, longest = calendar::span(settings.every, longest)))
        );
        ensure!(
            settings.every == Every::Month || !self.order.is_some_and(Order::is_seasonal),
            Usage(say!(outlook_seasonal_order))
        );
        Ok(settings)
    }

    fn series(&self, work: &Work) -> Result<Vec<Summary>> {
        select_or_note(work, self.filter.as_deref())
    }
}

fn ids(series: &[Summary]) -> Vec<SeriesId> {
    series.iter().map(|series| series.id).collect()
}

/// Notes each remark on standard error, or one line for all of a kind where they are many.
fn remark<T, K: PartialEq>(
    remarks: Vec<(&Summary, T)>,
    kind: impl Fn(&T) -> K,
    one: impl Fn(&T) -> String,
    many: impl Fn(&T, usize, &str) -> String,
) {
    let mut groups: Vec<Vec<(&Summary, T)>> = Vec::new();
    for (series, remark) in remarks {
        match groups.iter_mut().find(|group| kind(&group[0].1) == kind(&remark)) {
            Some(group) => group.push((series, remark)),
            None => groups.push(vec![(series, remark)]),
        }
    }
    for group in groups {
        if group.len() > TOLD_APART {
            let names = list(group[..2].iter().map(|(series, _)| format!("\"{}\"", series.name)));
            note(many(&group[0].1, group.len(), &names));
        } else {
            group
                .iter()
                .for_each(|(series, said)| note(say!(outlook_about_series, series = series.name, text = one(said))));
        }
    }
}

fn give_reasons(reasons: Vec<(&Summary, NoForecast)>) {
    remark(reasons, discriminant, NoForecast::to_string, wording::many_without);
}

pub fn run(Args { forecast: args, diagnostics, issued }: Args, work: &Work) -> Result<()> {
    let settings = args.settings(work)?;
    let series = args.series(work)?;
    if issued {
        return print_issued(&series, settings.every, &args, work);
    }
    let outcomes = outlook::current(work, &ids(&series), settings, args.as_of)?;
    // A series that has ended is shown as of its end only when nothing more current was asked for.
    let current = args.as_of.is_some() || outcomes.values().flatten().any(|outlook| !outlook.ended);
    let mut shown = Vec::new();
    let mut reasons = Vec::new();
    for series in &series {
        match outcomes.get(&series.id).unwrap_or(&Err(Reason::Failed)) {
            Err(Reason::Outlook(reason)) => reasons.push((series, reason.clone())),
            Err(reason) => note(say!(outlook_about_series, series = series.name, text = reason.to_string())),
            Ok(outlook) if outlook.ended && current => reasons.push((series, NoForecast::Ended)),
            Ok(outlook) if outlook.up_to(args.horizon).is_empty() && !diagnostics => {
                reasons.push((series, outlook.out_of_season(args.horizon)));
            }
            Ok(outlook) => shown.push((series, outlook)),
        }
    }
    give_reasons(reasons);
    match (args.output.format, &shown[..]) {
        _ if diagnostics => print_diagnostics(&shown, settings.every, &args, work),
        (Format::Table, []) => Ok(()),
        (Format::Table, [(series, outlook)]) => explain(outlook, &outlook::calls_of(work, series.id)?, &args),
        _ => print_all(&shown, settings.every, &args),
    }
}

fn print_all(shown: &[(&Summary, &Outlook)], every: Every, args: &Forecast) -> Result<()> {
    let notes =
        shown.iter().flat_map(|&(series, outlook)| outlook.notes.iter().map(move |&note| (series, (note, outlook))));
    remark(
        notes.collect(),
        |(note, _)| discriminant(note),
        |&(note, outlook)| wording::note(note, outlook),
        |&(note, _), count, names| wording::many_noted(note, count, names),
    );
    let rows = shown.iter().flat_map(|(series, outlook)| Row::all(series, outlook, args.horizon));
    args.output.table(&if args.output.for_reading() {
        readable_table(rows, every)
    } else {
        forecasts_table(rows, false)
    })
}

fn title(outlook: &Outlook) -> String {
    say!(outlook_title, series = outlook.series, remark = wording::remark(outlook))
}

fn explain(outlook: &Outlook, calls: &[Brief], args: &Forecast) -> Result<()> {
    say(title(outlook))?;
    outlook.headline(args.horizon).map(|step| say(wording::answer(outlook, step, calls))).transpose()?;
    outlook.notes.iter().try_for_each(|&note| say(wording::note(note, outlook)))?;
    say("")?;
    args.output.table(&steps_table(outlook, args.horizon))?;
    say("")?;
    let coverage = wording::coverage(&outlook.record.up_to(args.horizon));
    let below = [wording::season(outlook.season.as_ref()), wording::record(outlook, args.horizon), coverage];
    below.into_iter().filter(|line| !line.is_empty()).try_for_each(say)
}

#[derive(Serialize)]
struct Diagnosed<'a> {
    #[serde(flatten)]
    outlook: &'a Outlook,
    product: &'a str,
    unit: String,
    diagnostics: Diagnostics,
}

impl<'a> Diagnosed<'a> {
    fn new(series: &Series, outlook: &'a Outlook, progress: &Progress) -> Diagnosed<'a> {
        let diagnostics = Diagnostics::new(series, outlook, progress);
        Diagnosed { outlook, product: &outlook.key.product, unit: in_english(|| outlook.key.price_unit()), diagnostics }
    }
}

fn print_diagnostics(shown: &[(&Summary, &Outlook)], every: Every, args: &Forecast, work: &Work) -> Result<()> {
    let progress = work.progress;
    let series =
        shown.iter().map(|&(series, outlook)| Ok((work.series(series)?, outlook))).collect::<Result<Vec<_>>>()?;
    let all: Vec<Diagnosed> =
        series.par_iter().map(|(series, outlook)| Diagnosed::new(series, outlook, progress)).collect();
    if !args.output.for_reading() {
        let each = shown.iter().zip(&all).map(|(&(series, _), diagnosed)| (series, &diagnosed.diagnostics));
        return args.output.report(&all, || decomposition_table(each, every));
    }
    for Diagnosed { outlook, diagnostics, .. } in &all {
        say(format!("{}\n{}\n", title(outlook), wording::season(outlook.season.as_ref())))?;
        args.output.table(&stationarity_table(diagnostics))?;
        say(format!("\n{}", say!(outlook_correlations, chance = words::number(diagnostics.chance, 2))))?;
        args.output.table(&correlations_table(diagnostics))?;
        say(format!("\n{}\n", wording::fits(diagnostics).join("\n")))?;
        args.output.table(&models_table(diagnostics, every, args.horizon))?;
        say(say!(outlook_models_key, span = calendar::span(every, args.horizon)) + "\n")?;
    }
    Ok(())
}

fn print_issued(series: &[Summary], every: Every, args: &Forecast, work: &Work) -> Result<()> {
    let mut all = Vec::new();
    for series in series {
        let scored = outlook::scored(work, &*work.series(series)?, every)?.into_iter();
        all.extend(scored.filter(|scored| scored.step.horizon <= args.horizon).map(|scored| (series, scored)));
    }
    args.output.table(&forecasts_table(all.iter().map(|(series, scored)| Row::issued(series, scored)), true))?;
    args.output.words(wording::issued(&Scored::score(all.iter().map(|(_, scored)| scored)), every))
}

pub fn backtest(BacktestArgs { forecast: args, from, to, detail }: BacktestArgs, work: &Work) -> Result<()> {
    in_order(from, to)?;
    let settings = args.settings(work)?;
    let series = args.series(work)?;
    let span = Span { from, to };
    if detail {
        let print = |replay: &Replay| print_trials(replay, &series, span, settings.model, &args);
        return outlook::replay(work, settings, args.as_of, &[], print);
    }
    let ids = ids(&series);
    let backtest = outlook::replay(work, settings, args.as_of, &ids, |replay| Ok(replay.backtest(&ids, span)))?;
    let unscored = series.iter().filter_map(|series| Some((series, backtest.unscored.get(&series.id)?.clone())));
    give_reasons(unscored.collect());
    args.output.words(wording::backtest(&backtest, args.horizon))?;
    args.output.table(&scores_table(&backtest.record, settings.model, args.horizon, backtest.scored == 1))
}

/// Series by series, since a national archive has millions.
fn print_trials(replay: &Replay, series: &[Summary], span: Span, model: Model, args: &Forecast) -> Result<()> {
    let mut printer = args.output.printer(&forecasts_table([], true).columns)?;
    let mut reasons = Vec::new();
    for series in series {
        let trials = replay.trials(series.id, span, args.horizon);
        let trials = trials.map_err(|reason| reasons.push((series, reason))).unwrap_or_default();
        let rows = trials.into_iter().filter(|trial| trial.actual.is_some()).map(|trial| Row {
            actual: trial.actual,
            ..Row::new(series, trial.origin, model, trial.step, trial.latest)
        });
        forecasts_table(rows, true).rows.iter().try_for_each(|row| printer.row(row))?;
    }
    printer.finish()?;
    give_reasons(reasons);
    Ok(())
}
