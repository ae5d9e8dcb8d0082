//! The trend job: keeps the models and each series' report current, and issues the calls.

use anyhow::{Error, Result};
use foldhash::{HashMap, HashSet};
use rayon::prelude::*;

use super::{Job, Setting, Work, guarded};
use crate::analysis::trend::paper::{Experiment, Trial, run_trial};
use crate::analysis::trend::{
    Backtest, Call, Caller, Classes, FixedCuts, IssuedCall, IssuedRecord, Model, Mood, Moods, Pool, Report, Score,
    Settings, Window,
};
use crate::analysis::{Outcome, Reason};
use crate::catalogue::label;
use crate::market::{Day, Series, SeriesId};
use crate::store::Store;

pub const JOB: Job = Job { settings: &[&CLASSES, &MODEL, &CUTS], ..Job::new("Trend", label!(job_trend), 1, run) };

const REPORTS: &str = "trend";

const CLASSES: Setting<Classes> = Setting {
    name: "trend.classes",
    default: "3",
    about: label!(trend_setting_classes),
    parse: |text| text.parse().map_err(Error::msg),
};
const MODEL: Setting<Model> = Setting {
    name: "trend.model",
    default: "default",
    about: label!(trend_setting_model),
    parse: |text| text.parse().map_err(Error::msg),
};
const CUTS: Setting<Option<FixedCuts>> =
    Setting { name: "trend.cuts", default: "own", about: label!(trend_setting_cuts), parse: cuts };

fn cuts(text: &str) -> Result<Option<FixedCuts>> {
    (text != CUTS.default).then(|| text.parse().map_err(Error::msg)).transpose()
}

/// The settings that everyone shares.
pub fn settings(store: &Store) -> Result<Settings> {
    Ok(Settings { classes: CLASSES.get(store)?, model: MODEL.get(store)?, cuts: CUTS.get(store)? })
}

/// Each series' report, or why it has none, as the job last left them.
pub fn stored_reports(work: &Work) -> Result<HashMap<SeriesId, Outcome<Report>>> {
    work.stored_all(REPORTS)
}

fn run(work: &Work) -> Result<()> {
    let (settings, moods, summaries) = (settings(work.store)?, moods(work)?, work.summaries()?);
    let each =
        summaries.iter().map(|series| (series.id, &series.name, &series.key, series.digest, moods.get(&series.id)));
    let inputs = (JOB.version, settings, each.collect::<Vec<_>>());
    work.cached("trend-job", "", inputs, || {
        let pools = Pool::all(work.market()?, &moods, None);
        let digests: HashMap<_, _> = pools.iter().map(|pool| (pool.every, pool.digest())).collect();
        let window = |pool: &Pool| (settings.model == Model::Default).then(|| Window::record(pool));
        let callers = pools.into_iter().map(|pool| Ok((pool.every, caller(work, window(&pool), pool)?)));
        let callers: HashMap<_, _> = callers.collect::<Result<_>>()?;
        work.each_series(
            REPORTS,
            |series| (JOB.version, settings, digests[&series.key.every]),
            |series| callers[&series.key.every].report(series, settings),
        )?;
        let reports = stored_reports(work)?.into_iter().filter_map(|(id, report)| Some((id, report.ok()?)));
        let calls: Vec<_> = reports.map(|(id, report)| (id, report.call.origin, IssuedCall::from(&report))).collect();
        work.store.issue(REPORTS, work.revision()?, &calls)
    })
}

/// The posts about each series, counted by the word list alone: a trained labeller has seen later posts.
fn moods(work: &Work) -> Result<Moods> {
    let ledger = super::sentiment::past_only_ledger(work)?;
    let (mut moods, mut topics) = (Moods::default(), HashMap::default());
    for series in work.summaries()? {
        let Some(topic) = ledger.of_product(&series.key.product) else { continue };
        let days = topic.days.iter().map(|(&day, tally)| Mood { day, bullish: tally.bullish, bearish: tally.bearish });
        let mood: &std::sync::Arc<[Mood]> = topics.entry(&topic.name).or_insert_with(|| days.collect());
        moods.insert(series.id, mood.clone());
    }
    Ok(moods)
}

/// With the default models for a window's origins. Each is refitted only if history before its date has changed.
fn caller<'a>(work: &Work, window: Option<Window>, pool: Pool<'a>) -> Result<Caller<'a>> {
    let mut caller = Caller::new(pool);
    let refits = window.map_or(Vec::new(), |window| caller.refits(window));
    work.progress.begin(refits.len());
    for refit in refits {
        let (key, inputs) = (format!("{} {refit}", caller.pool.every), (JOB.version, caller.pool.digest_before(refit)));
        let model = work.cached("trend-model", &key, inputs, || Ok(caller.fit(refit, work.progress)?))?;
        caller.hold(refit, model);
        work.progress.advance(1);
    }
    Ok(caller)
}

/// One person's question, which leaves the shared reports as they are and issues nothing.
#[derive(Clone, Debug, Hash)]
pub struct Request {
    /// These select the output. Every series is learnt from.
    pub series: Vec<SeriesId>,
    pub settings: Settings,
    pub as_of: Option<Day>,
}

pub type Each<T> = HashMap<SeriesId, Outcome<T>>;

impl Request {
    /// `window` gives the origins at which the default model will be asked for a call.
    fn each<T: Send>(
        &self,
        work: &Work,
        window: impl Fn(&Pool) -> Option<Window>,
        compute: impl Fn(&Caller, &Series) -> Outcome<T> + Sync,
    ) -> Result<Each<T>> {
        let (moods, progress) = (moods(work)?, work.progress);
        let wanted: HashSet<_> = self.series.iter().collect();
        let mut results = Each::default();
        for pool in Pool::all(work.market()?, &moods, self.as_of) {
            let chosen: Vec<_> = pool.series.iter().copied().filter(|series| wanted.contains(&series.id)).collect();
            if chosen.is_empty() {
                continue;
            }
            let caller = caller(work, window(&pool), pool)?;
            progress.begin(chosen.len());
            let each = chosen.par_iter().with_max_len(1).map(|series| {
                let outcome = guarded(|| Ok(progress.check().and_then(|()| compute(&caller, series))));
                progress.advance(1);
                (series.id, outcome.unwrap_or_else(|error| Err(Reason::Prose(error.to_string()))))
            });
            results.extend(each.collect::<Vec<_>>());
        }
        progress.check()?;
        Ok(results)
    }

    fn if_default(&self, window: Window) -> Option<Window> {
        (self.settings.model == Model::Default).then_some(window)
    }

    /// The shared reports, brought up to date, if they answer this request.
    fn shared(&self, work: &Work) -> Result<Option<Each<Report>>> {
        if self.as_of.is_some() || self.settings != settings(work.store)? || work.store.read_only() {
            return Ok(None);
        }
        work.update(&JOB)?;
        stored_reports(work).map(Some)
    }

    pub fn reports(&self, work: &Work) -> Result<Each<Report>> {
        let window = |pool: &Pool| self.if_default(Window::record(pool));
        let own = || self.each(work, window, |caller, series| caller.report(series, self.settings));
        self.shared(work)?.map_or_else(own, Ok)
    }

    /// Without their records, which would need the models of earlier years.
    pub fn calls(&self, work: &Work) -> Result<Each<Call>> {
        if let Some(reports) = self.shared(work)? {
            return Ok(reports.into_iter().map(|(id, report)| (id, report.map(|report| report.call))).collect());
        }
        self.each(
            work,
            |pool| self.if_default(Window::live(pool, 0)),
            |caller, series| caller.call(series, self.settings),
        )
    }

    /// Each series' calls of the last `days`, oldest first and ending with the live one.
    pub fn recent_calls(&self, work: &Work, days: i32) -> Result<Each<Vec<Call>>> {
        let window = |pool: &Pool| self.if_default(Window::live(pool, days));
        self.each(work, window, |caller, series| caller.recent_calls(series, self.settings, days))
    }

    pub fn backtest(
        &self,
        work: &Work,
        rivals: &[Model],
        from: Option<Day>,
        to: Option<Day>,
    ) -> Result<Each<Backtest>> {
        let window = |pool: &Pool| Window::new(pool, from, to);
        let default = self.settings.model == Model::Default || rivals.contains(&Model::Default);
        self.each(
            work,
            |pool| default.then(|| window(pool)),
            |caller, series| caller.backtest(series, self.settings, rivals, window(&caller.pool)),
        )
    }

    /// Every model's recent record, added up over the series. The last one asked for is kept.
    pub fn scoreboard(&self, work: &Work) -> Result<Vec<Score>> {
        let key = if self.series.len() == 1 { "one" } else { "all" };
        work.cached("trend-scoreboard", key, (JOB.version, self, work.revision()?), || {
            let mut each = self.backtest(work, &Model::ALL, None, None)?;
            let each: Vec<_> = self.series.iter().filter_map(|id| each.remove(id)).collect();
            if let [Err(reason)] = &each[..] {
                return Err(reason.clone().into());
            }
            Ok(Score::totals(each.iter().flatten().flat_map(|backtest| &backtest.scores)))
        })
    }

    /// For each series, each trial's result.
    pub fn experiments(&self, work: &Work, trials: &[Trial]) -> Result<Each<Vec<Experiment>>> {
        self.each(
            work,
            |_| None,
            |caller, series| {
                let run = |&trial| run_trial(&caller.pool, series, trial, self.settings);
                let each: Vec<_> = trials.par_iter().map(run).collect();
                if each.iter().any(Result::is_ok) {
                    Ok(each.into_iter().flatten().collect())
                } else {
                    each.into_iter().collect()
                }
            },
        )
    }
}

/// Every call that was issued for these series, with its verdict.
pub fn issued(work: &Work, series: &[SeriesId]) -> Result<Vec<IssuedRecord>> {
    let (market, moods) = (work.market()?, Moods::default());
    let pools: HashMap<_, _> = Pool::all(market, &moods, None).into_iter().map(|pool| (pool.every, pool)).collect();
    let mut records = Vec::new();
    for series in series.iter().filter_map(|&id| market.get(id)) {
        let issued = work.store.issued(REPORTS, series.id)?.into_iter();
        let issued: Vec<_> = issued.map(|issued| (issued.batch, issued.time, issued.forecast)).collect();
        let arrivals = work.store.entries(series.id)?.iter().map(|(batch, entry)| (entry.day, *batch)).collect();
        records.extend(pools[&series.key.every].judge(series, &issued, arrivals));
    }
    Ok(records)
}
