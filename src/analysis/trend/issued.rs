//! Calls as they were issued, and how they came out.

use serde::{Deserialize, Serialize};

use super::timeline::Timeline;
use super::{Against, Ahead, Call, Class, Cuts, Model, Panel, Question, Report};
use crate::market::{Day, Series};

/// What is kept of one series' calls at one origin, for good: a form may be added, but never changed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Issue {
    /// A call for each horizon.
    Horizons { model: Model, against: Against, base: f64, calls: Box<[KeptCall; 3]> },
    /// One call of next week's mean against the last, which is all that release 0.1 issued.
    Single { model: Model, call: SingleCall, mean: f64 },
}

/// All numbers, and rounded: finer figures would mean nothing, take room, and be issued again for every late quote.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct KeptCall {
    /// Its place among the classes.
    class: usize,
    odds: f64,
    cuts: Cuts,
    /// The expected price and the ends of its band.
    prices: Option<[f64; 3]>,
    surge: Option<f64>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SingleCall {
    class: Class,
    odds: Vec<f64>,
    cuts: Cuts,
}

fn to_decimals(value: f64, decimals: i32) -> f64 {
    let factor = 10f64.powi(decimals.abs());
    if decimals >= 0 { (value * factor).round() / factor } else { (value / factor).round() * factor }
}

fn to_4_digits(price: f64) -> f64 {
    to_decimals(price, 3 - price.log10().floor() as i32)
}

impl From<&Call> for KeptCall {
    fn from(call: &Call) -> KeptCall {
        let rounded = |cut: Option<f64>| cut.map(|cut| to_decimals(cut, 4));
        KeptCall {
            class: call.cuts.classes().place(call.class),
            odds: to_decimals(call.probability(), 2),
            cuts: Cuts { steady: rounded(call.cuts.steady), sharp: rounded(call.cuts.sharp) },
            prices: call.forecast.map(|forecast| [forecast.expected, forecast.low80, forecast.high80].map(to_4_digits)),
            surge: call.forecast.map(|forecast| to_decimals(forecast.p_surge, 2)),
        }
    }
}

impl From<&Report> for Issue {
    fn from(report: &Report) -> Issue {
        let first = &report.horizons[0].call;
        let calls = Box::new(report.horizons.each_ref().map(|horizon| KeptCall::from(&horizon.call)));
        Issue::Horizons {
            model: report.settings.model,
            against: first.question.against,
            base: to_4_digits(first.base),
            calls,
        }
    }
}

/// One call of an issue, with where it came from.
#[derive(Clone, Debug, PartialEq)]
pub struct IssuedCall {
    pub origin: Day,
    /// The newest batch that the call knew of.
    pub batch: i64,
    /// Seconds since 1970.
    pub time: i64,
    pub model: Model,
    pub question: Question,
    pub base: f64,
    pub class: Class,
    pub probability: f64,
    cuts: Cuts,
    /// The expected price and the ends of its band.
    pub prices: Option<[f64; 3]>,
    pub p_surge: Option<f64>,
}

impl Issue {
    /// A call that names a class it does not have, as in a damaged store, is left out.
    pub fn calls(self, origin: Day, batch: i64, time: i64) -> Vec<IssuedCall> {
        let unpack = |model, question, base, kept: KeptCall| {
            let KeptCall { class, odds: probability, cuts, prices, surge: p_surge } = kept;
            let class = *cuts.classes().all().get(class)?;
            Some(IssuedCall { origin, batch, time, model, question, base, class, probability, cuts, prices, p_surge })
        };
        match self {
            Issue::Horizons { model, against, base, calls } => {
                let each = Ahead::ALL.into_iter().zip(*calls);
                each.filter_map(|(ahead, kept)| unpack(model, Question { against, ahead }, base, kept)).collect()
            }
            Issue::Single { model, call: SingleCall { class, odds, cuts }, mean } => {
                let class = cuts.classes().place(class);
                let kept = odds.get(class).map(|&odds| KeptCall { class, odds, cuts, prices: None, surge: None });
                kept.and_then(|kept| unpack(model, Question::PAPERS, mean, kept)).into_iter().collect()
            }
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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

#[derive(Clone, Debug, PartialEq)]
pub struct JudgedCall {
    pub call: IssuedCall,
    pub actual: Option<Class>,
    pub verdict: Verdict,
}

impl Panel<'_> {
    /// Gives each of a series' issued calls its verdict, by its own question. Those of one origin come oldest first.
    /// `arrivals` are the day and batch of every quote.
    pub fn judge(&self, series: &Series, mut calls: Vec<IssuedCall>, mut arrivals: Vec<(Day, i64)>) -> Vec<JudgedCall> {
        // A call proves that the quote of its origin had arrived, even if that batch was undone since.
        arrivals.extend(calls.iter().map(|call| (call.origin, call.batch)));
        arrivals.sort_unstable();
        calls.sort_by_key(|call| (call.origin, call.question));
        let timeline = self.timeline(series);
        let same_question = calls.chunk_by(|a, b| (a.origin, a.question) == (b.origin, b.question));
        same_question.flat_map(|calls| self.judge_together(series, &timeline, calls, &arrivals)).collect()
    }

    fn judge_together(
        &self,
        series: &Series,
        timeline: &Timeline,
        calls: &[IssuedCall],
        arrivals: &[(Day, i64)],
    ) -> Vec<JudgedCall> {
        let IssuedCall { origin, question, .. } = calls[0];
        let period = self.every.period(origin);
        let end = period + timeline.target(0, question) as i32;
        let until = |period: i32| arrivals.partition_point(|(day, _)| *day <= self.every.end(period));
        let first_of_outcome = arrivals[until(period)..until(end)].iter().map(|(_, batch)| *batch).min();
        let in_time = calls.partition_point(|call| first_of_outcome.is_none_or(|batch| call.batch < batch));
        let outcome = timeline.find(origin).and_then(|step| timeline.outcome(step, question, self.settled(series)));
        let judged = calls.iter().enumerate().map(|(at, call)| {
            let actual = outcome.and_then(|change| call.cuts.class_of(change));
            let verdict = match (outcome, actual) {
                _ if at >= in_time => Verdict::Late,
                _ if at + 1 < in_time => Verdict::Replaced,
                (None, _) if self.every.period(self.reached) <= end => Verdict::Open,
                (None, _) => Verdict::Unquoted,
                (_, None) => Verdict::Unmoved,
                (_, Some(actual)) if actual == call.class => Verdict::Right,
                _ => Verdict::Wrong,
            };
            JudgedCall { call: call.clone(), actual, verdict }
        });
        judged.collect()
    }
}
