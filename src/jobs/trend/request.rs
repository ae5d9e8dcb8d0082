//! One person's question, which leaves the shared reports as they are and issues nothing.

use anyhow::Result;
use foldhash::{HashMap, HashSet};
use rayon::prelude::*;

use super::models::{hold_models, post_counts, prepared};
use super::{JOB, VERSION, settings, stored_reports};
use crate::analysis::trend::paper::{Experiment, Trial, run_trial};
use crate::analysis::trend::{Ahead, Backtest, Call, Forecaster, Model, Panel, Report, Score, Settings, Window};
use crate::analysis::{Outcome, Reason};
use crate::jobs::{Cache, Work, guarded};
use crate::market::{Day, Series, SeriesId};

/// The last one asked for of one series, and of several.
const SCOREBOARDS: Cache<Vec<Score>> = Cache::new("trend-scoreboard", VERSION);

#[derive(Clone, Debug, Hash)]
pub struct Request {
    /// These select the output. Every series is learnt from.
    pub series: Vec<SeriesId>,
    pub settings: Settings,
    pub ahead: Ahead,
    pub as_of: Option<Day>,
}

pub type Each<T> = HashMap<SeriesId, Outcome<T>>;

/// In parallel. A panic becomes that series' reason.
fn each_series<T: Send>(work: &Work, series: &[&Series], compute: impl Fn(&Series) -> Outcome<T> + Sync) -> Each<T> {
    let progress = work.progress;
    progress.begin(series.len());
    let each = series.par_iter().with_max_len(1).map(|series| {
        let outcome = guarded(|| Ok(progress.check().and_then(|()| compute(series))));
        progress.advance(1);
        (series.id, outcome.unwrap_or(Err(Reason::Failed)))
    });
    each.collect()
}

impl Request {
    /// `answer` is given each panel that has any of the series, with those series.
    fn each_panel<T>(&self, work: &Work, answer: impl Fn(Panel, &[&Series]) -> Result<Each<T>>) -> Result<Each<T>> {
        let posts = post_counts(work)?;
        let wanted: HashSet<_> = self.series.iter().collect();
        let mut results = Each::default();
        for panel in Panel::all(work.market()?, &posts, self.as_of) {
            let chosen: Vec<_> = panel.series.iter().copied().filter(|series| wanted.contains(&series.id)).collect();
            if !chosen.is_empty() {
                results.extend(answer(panel, &chosen)?);
            }
        }
        work.progress.check()?;
        Ok(results)
    }

    /// The shared reports, brought up to date, if they answer this request.
    fn shared(&self, work: &Work) -> Result<Option<Each<Report>>> {
        if self.as_of.is_some() || self.settings != settings(work.store)? || !work.shares_results() {
            return Ok(None);
        }
        work.update(&JOB)?;
        stored_reports(work).map(Some)
    }

    pub fn reports(&self, work: &Work) -> Result<Each<Report>> {
        if let Some(reports) = self.shared(work)? {
            return Ok(reports);
        }
        self.each_panel(work, |panel, chosen| {
            let (forecaster, records) = prepared(work, panel, chosen, self.settings)?;
            Ok(each_series(work, chosen, |series| forecaster.report(series, self.settings, &records)))
        })
    }

    /// Without their records, which would need the models of earlier years.
    pub fn calls(&self, work: &Work) -> Result<Each<Call>> {
        if let Some(reports) = self.shared(work)? {
            let call = |report: Report| report.at(self.ahead).call.clone();
            return Ok(reports.into_iter().map(|(id, report)| (id, report.map(call))).collect());
        }
        self.each_panel(work, |panel, chosen| {
            let window = Window::live(&panel);
            let mut forecaster = Forecaster::new(panel);
            if self.settings.model == Model::Default {
                hold_models(work, &mut forecaster, window)?;
            }
            Ok(each_series(work, chosen, |series| forecaster.call(series, self.settings, self.ahead)))
        })
    }

    pub fn backtest(
        &self,
        work: &Work,
        rivals: &[Model],
        from: Option<Day>,
        to: Option<Day>,
    ) -> Result<Each<Backtest>> {
        self.each_panel(work, |panel, chosen| {
            let window = Window::new(&panel, from, to);
            let mut forecaster = Forecaster::new(panel);
            if self.settings.model == Model::Default || rivals.contains(&Model::Default) {
                hold_models(work, &mut forecaster, window)?;
            }
            Ok(each_series(work, chosen, |series| {
                forecaster.backtest(series, self.settings, self.ahead, rivals, window)
            }))
        })
    }

    /// Every model's recent record, added up over the series.
    pub fn scoreboard(&self, work: &Work) -> Result<Vec<Score>> {
        let key = if self.series.len() == 1 { "one" } else { "all" };
        SCOREBOARDS.get(work, key, (self, work.revision()?), || {
            let rivals: Vec<Model> = Model::field(self.settings.against).collect();
            let mut each = self.backtest(work, &rivals, None, None)?;
            let each: Vec<_> = self.series.iter().filter_map(|id| each.remove(id)).collect();
            if let [Err(reason)] = &each[..] {
                return Err(reason.clone().into());
            }
            Ok(Score::totals(each.iter().flatten().flat_map(|backtest| &backtest.scores)))
        })
    }

    /// For each series, the result of each trial that it could run; or why it could run none.
    pub fn experiments(&self, work: &Work, trials: &[Trial]) -> Result<Each<Vec<Experiment>>> {
        self.each_panel(work, |panel, chosen| {
            Ok(each_series(work, chosen, |series| {
                let each: Vec<_> =
                    trials.par_iter().map(|&trial| run_trial(&panel, series, trial, self.settings)).collect();
                if each.iter().any(Result::is_ok) {
                    Ok(each.into_iter().flatten().collect())
                } else {
                    each.into_iter().collect()
                }
            }))
        })
    }
}
