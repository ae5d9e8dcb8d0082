//! Calls as they were issued, and how they came out.

use serde::{Deserialize, Serialize};

use super::{Call, Class, Model, Pool, Report};
use crate::market::{Day, Series, words};

/// What is kept of a live call, for good: a field may be added with a default, but never changed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct IssuedCall {
    pub model: Model,
    pub call: Call,
    pub mean: f64,
    pub last_quote: f64,
}

impl From<&Report> for IssuedCall {
    fn from(report: &Report) -> IssuedCall {
        // Finer odds would mean nothing, and every late quote in the market would issue each call again.
        let odds = report.call.odds.iter().map(|odds| (odds * 1e3).round() / 1e3).collect();
        let call = Call { odds, ..report.call.clone() };
        IssuedCall { model: report.model, call, mean: report.mean, last_quote: report.last_quote }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    Right,
    Wrong,
    /// The price did not move, and the call had no steady class.
    Unmoved,
    /// Its week has not ended.
    Open,
    /// Its week ended without a quote.
    Unquoted,
    /// A later call for the same origin is the one that counts.
    Replaced,
    /// Made after part of its outcome had arrived.
    Late,
}

impl Verdict {
    pub fn name(self) -> &'static str {
        match self {
            Verdict::Right => "right",
            Verdict::Wrong => "wrong",
            Verdict::Unmoved => "unmoved",
            Verdict::Open => "open",
            Verdict::Unquoted => "unquoted",
            Verdict::Replaced => "replaced",
            Verdict::Late => "late",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct IssuedRecord {
    pub series: String,
    /// The newest batch that the call knew of.
    pub batch: i64,
    /// Seconds since 1970.
    pub time: i64,
    pub issued: IssuedCall,
    pub actual: Option<Class>,
    pub verdict: Verdict,
}

impl Pool<'_> {
    /// Gives each of a series' issued calls its verdict. They come by origin, then oldest first, each as its batch,
    /// its time and the call. `arrivals` are the day and batch of every quote.
    pub fn judge(
        &self,
        series: &Series,
        issued: &[(i64, i64, IssuedCall)],
        mut arrivals: Vec<(Day, i64)>,
    ) -> Vec<IssuedRecord> {
        // A call proves that the quote of its origin had arrived, even if that batch was undone since.
        arrivals.extend(issued.iter().map(|(batch, _, issued)| (issued.call.origin, *batch)));
        arrivals.sort_unstable();
        let until = |period: i32| arrivals.partition_point(|(day, _)| *day <= self.every.end(period));
        let steps = self.steps(series);
        let mut records = Vec::new();
        for same_origin in issued.chunk_by(|a, b| a.2.call.origin == b.2.call.origin) {
            let origin = same_origin[0].2.call.origin;
            let period = self.every.period(origin);
            let end = period + steps.span as i32;
            let spoilt = arrivals[until(period)..until(end)].iter().map(|(_, batch)| *batch).min();
            let in_time = same_origin.partition_point(|(batch, ..)| spoilt.is_none_or(|spoilt| *batch < spoilt));
            let outcome = steps.find(origin).and_then(|step| steps.outcome(step, self.last));
            for (at, (batch, time, issued)) in same_origin.iter().enumerate() {
                let actual = outcome.and_then(|change| issued.call.cuts.class_of(change));
                let verdict = match (outcome, actual) {
                    _ if at >= in_time => Verdict::Late,
                    _ if at + 1 < in_time => Verdict::Replaced,
                    (None, _) if self.every.period(self.last) <= end => Verdict::Open,
                    (None, _) => Verdict::Unquoted,
                    (_, None) => Verdict::Unmoved,
                    (_, Some(actual)) if actual == issued.call.class => Verdict::Right,
                    _ => Verdict::Wrong,
                };
                let (series, issued) = (series.name.clone(), issued.clone());
                records.push(IssuedRecord { series, batch: *batch, time: *time, issued, actual, verdict });
            }
        }
        records
    }
}

impl IssuedRecord {
    pub fn summary(records: &[IssuedRecord]) -> String {
        let count = |verdict| records.iter().filter(|record| record.verdict == verdict).count();
        let (right, scored) = (count(Verdict::Right), count(Verdict::Right) + count(Verdict::Wrong));
        let open = words::count(count(Verdict::Open));
        if scored == 0 {
            return format!("No issued call has been scored yet. Still open: {open}.");
        }
        let share = words::percent(right as f64 / scored as f64);
        format!(
            "Right in {} of {} as issued ({share}). Still open: {open}.",
            words::count(right),
            words::counted(scored, "call")
        )
    }
}
