//! The trend job: keeps the models and each series' report current, and issues the calls.

mod models;
mod request;
mod settings;

use anyhow::Result;
use foldhash::HashMap;

use models::{post_counts, prepared};
pub use request::{Each, Request};
pub use settings::{parse_classes, parse_cuts, settings};

use super::{Cache, Job, SeriesCache, Work};
use crate::analysis::trend::{Ahead, Brief, Issue, JudgedCall, Model, Panel, Picture, PostCounts, Report, Settings};
use crate::catalogue::label;
use crate::market::{Day, Indicator, Series, SeriesId, Summary};

/// Of the job and of everything that it caches.
const VERSION: u32 = 5;

pub const JOB: Job = Job { settings: settings::ALL, ..Job::new("Trend", label!(job_trend), VERSION, run) };

const REPORTS: SeriesCache<Report> = SeriesCache::new("trend", VERSION);
/// Holds only the inputs of the last whole run, so that the next need not read any quotes to see that they stand.
const LAST_RUN: Cache<()> = Cache::new("trend-job", VERSION);
/// The kind under which the store keeps the issued calls.
const ISSUED: &str = "trend";

fn run(work: &Work) -> Result<()> {
    let settings = settings(work.store)?;
    let posts = post_counts(work)?;
    let each_posts: Vec<_> = work.summaries()?.iter().map(|series| posts.get(&series.id)).collect();
    LAST_RUN.get(work, "", (settings, work.market_digest()?, each_posts), || {
        let mut panels = HashMap::default();
        for panel in Panel::all(work.market()?, &posts, None) {
            let series = panel.series.clone();
            panels.insert(panel.every, (panel.digest(), prepared(work, panel, &series, settings)?));
        }
        REPORTS.refresh(
            work,
            |series| (settings, panels[&series.key.every].0),
            |series| {
                let (_, (forecaster, records)) = &panels[&series.key.every];
                forecaster.report(series, settings, records)
            },
        )?;
        issue(work)
    })
}

fn issue(work: &Work) -> Result<()> {
    let reports = stored_reports(work)?;
    let called = work.market()?.iter().filter_map(|series| Some((series.id, reports.get(&series.id)?.as_ref().ok()?)));
    let issues: Vec<_> = called.map(|(id, report)| (id, report.horizons[0].call.origin, Issue::from(report))).collect();
    work.store.issue(ISSUED, work.revision()?, &issues)
}

/// Each series' report, or why it has none, as the job last left them.
pub fn stored_reports(work: &Work) -> Result<Each<Report>> {
    REPORTS.all(work)
}

/// One series' report as the job last left it, for a view of another analysis.
pub fn stored_report(work: &Work, series: SeriesId) -> Result<Option<Report>> {
    Ok(REPORTS.last(work, series)?.and_then(Result::ok))
}

/// The default model's headline call and any surge warning, for each series that has a call.
pub fn briefs(work: &Work, as_of: Option<Day>) -> Result<HashMap<SeriesId, Brief>> {
    let shared = settings(work.store)?;
    let settings = if shared.model == Model::Default { shared } else { Settings::default() };
    let series = work.summaries()?.iter().map(|series| series.id).collect();
    let reports = Request { series, settings, ahead: Ahead::HEADLINE, as_of }.reports(work)?.into_iter();
    Ok(reports.filter_map(|(id, report)| Some((id, report.ok()?.brief(Ahead::HEADLINE)?))).collect())
}

pub fn picture(work: &Work, series: &Summary) -> Result<Picture> {
    Ok(Picture::new(&work.quick_series(series)?))
}

/// For each of these series, every call that was issued, with its verdict.
pub fn issued(work: &Work, wanted: &[Summary]) -> Result<Vec<Vec<JudgedCall>>> {
    let market = work.market()?;
    let no_posts = PostCounts::default();
    let panels: HashMap<_, _> = Panel::all(market, &no_posts, None).into_iter().map(|one| (one.every, one)).collect();
    let by_id: HashMap<_, _> = market.iter().map(|series| (series.id, series)).collect();
    let of_series = |summary: &Summary| {
        let Some(series) = by_id.get(&summary.id) else { return Ok(Vec::new()) };
        let issues = work.store.issued::<Issue>(ISSUED, series.id)?.into_iter();
        let calls = issues.flat_map(|issue| issue.forecast.calls(issue.origin, issue.batch, issue.time)).collect();
        let mut arrivals = Vec::new();
        for &source in if series.is_combined() { &series.members[..] } else { std::slice::from_ref(&series.id) } {
            arrivals.extend(work.store.entries(source)?.iter().map(|(batch, entry)| (entry.day, *batch)));
        }
        Ok(panels[&series.key.every].judge(series, calls, arrivals))
    };
    wanted.iter().map(of_series).collect()
}

/// A series' clean quotes, and the indicators that concern it.
pub fn indicators_beside(work: &Work, series: &Summary) -> Result<(Series, Vec<Indicator>)> {
    let concerned = work.indicators()?.iter().filter(|indicator| indicator.key.concerns(&series.key));
    Ok((work.quick_series(series)?, concerned.cloned().collect()))
}
