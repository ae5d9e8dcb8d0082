//! An origin inside a period. The forecast from the last period end is moved to the latest price, less as much of
//! the surprise as has faded in the past by the same stage of a period. The errors left over give the bands.

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::bands::{Histogram, Sides, Widths};
use super::panel::Case;
use super::pool::Pool;
use super::projection::{Ahead, Projection};
use super::{Model, Settings};
use crate::market::{Day, Quotes};
use crate::methods::timeseries::{Coefficients, MedianRegression, Prior};

const YEARS: usize = 5;
/// A sample of this many series teaches as much as more would.
const TEACHERS: usize = 100;
/// The equal parts of a period that are learnt apart.
const STAGES: usize = 4;
const PRIOR_OUTCOMES: f64 = 20.0;

/// For the surprise, the last quote against the last few and against the period so far, and the expected slope.
const PRIORS: [Prior; INPUTS] =
    [Prior::new(-0.2, 1.0), Prior::new(-0.3, 1.0), Prior::new(0.0, 1.0), Prior::new(0.0, 1.0)];
const INPUTS: usize = 4;

/// A period so far, in log changes from the latest price before it.
struct News {
    /// The share of the period still to come.
    left: f64,
    mean: f64,
    last: f64,
    last_few: f64,
    latest: f64,
}

/// How news changes the forecast of one step.
struct Update {
    /// The new forecast before the regression, as a log change from the newest quote.
    plain: f64,
    inputs: [f64; INPUTS],
    scale: Sides,
}

impl News {
    /// None without a quote between the projection's origin and `day`.
    fn new(projection: &Projection, quotes: Quotes, day: Day) -> Option<News> {
        let start = projection.every.start(projection.period + 1);
        let end = projection.every.end(projection.period + 1);
        let quotes = quotes.between(start, day);
        let (last_day, latest) = quotes.last()?;
        let change = |price: f64| (price / projection.latest).ln();
        Some(News {
            left: f64::from(end - day) / f64::from(end - start + 1),
            mean: change(quotes.mean()?),
            last: change(latest),
            last_few: change(quotes.since(last_day - 2).mean()?),
            latest,
        })
    }

    fn update(&self, projection: &Projection, step: usize) -> Update {
        /// A price that has just stepped far beyond its usual errors is no longer measured by them.
        const SHARE_OF_SURPRISE: f64 = 0.2;
        /// A surprise of this many usual errors is taken as half likely to be a lasting step.
        const STEP_ERRORS: f64 = 10.0;
        let left = self.left;
        let ahead = &projection.ahead[step];
        let this_period = &projection.ahead[0];
        // The change a period that was expected, from the period's eve to the middle of the next.
        let slope = projection.ahead[1].change / 1.5;
        let surprise = self.last - this_period.change - slope * (0.5 - left);
        let ordinary = 1.0 / (1.0 + (surprise / f64::from(this_period.scale.below) / STEP_ERRORS).powi(4));
        let (plain, reach, remaining) = if step == 0 {
            let rest = slope * left / 2.0;
            let mean = (1.0 - left) * (self.mean - self.last).exp() + left * rest.exp();
            (mean.ln(), left, left.powf(1.2))
        } else {
            let kept = 1.0 - ordinary * (1.0 - ahead.persistence);
            let remaining = ((step as f64 + left) / (step as f64 + 1.0)).sqrt();
            (ahead.change + kept * surprise - self.last, ahead.persistence, remaining)
        };
        let inputs = [surprise, self.last - self.last_few, self.last - self.mean, slope * (1.0 - left)];
        Update {
            plain,
            inputs: inputs.map(|input| input * reach * ordinary * projection.boldness),
            scale: ahead.scale.map(|scale| scale.max(SHARE_OF_SURPRISE * surprise.abs()) * remaining),
        }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Lesson {
    coefficients: Coefficients,
    multiples: Widths,
}

/// By stage, then by step.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Midway(Vec<Vec<Lesson>>);

impl Settings {
    /// The first period of the quarter that holds `period`. Lessons are renewed at that pace.
    pub(super) fn quarter(&self, period: i32) -> i32 {
        period - period.rem_euclid(self.months(3) as i32)
    }
}

/// A sample of the cases at the eve of `period`.
fn teachers<'a>(pool: &'a Pool, period: i32) -> Vec<(Case<'a>, Projection)> {
    let cases = pool.panel.cases(period - 1).filter(|case| case.is_evidence() && case.standing().gap == 0);
    let cases = cases.filter(|case| !case.member.means.is_fixed(case.place));
    let stride = cases.clone().count().div_ceil(TEACHERS).max(1);
    cases.step_by(stride).filter_map(|case| Some((case, pool.projection(case)?))).collect()
}

/// By step, from the middle of one stage of each period. `past` has the teachers of each period, up to the last
/// whose outcomes may be used.
fn lessons(past: &[Vec<(Case, Projection)>], settings: Settings, stage: usize) -> Vec<Lesson> {
    let days = settings.every.days() as usize;
    let elapsed = (days * (2 * stage + 1)).div_ceil(2 * STAGES).min(days - 1) as i32;
    let fresh = (MedianRegression::new(PRIORS, PRIOR_OUTCOMES), Histogram::new());
    let mut steps = vec![fresh; settings.longest_horizon()];
    for (at, teachers) in past.iter().enumerate() {
        for (case, projection) in teachers {
            let day = settings.every.end(projection.period) + elapsed;
            let Some(news) = News::new(projection, case.member.series.history.all(), day) else { continue };
            for (step, (regression, errors)) in steps.iter_mut().enumerate().take(past.len() - at) {
                let Some(outcome) = case.member.means.outcome(case.place, step) else { continue };
                let Update { plain, inputs, scale } = news.update(projection, step);
                errors.learn(regression.learn(&inputs, scale.below.into(), outcome - news.last - plain), scale);
            }
        }
        for (regression, errors) in &mut steps {
            regression.refit();
            errors.close_period(1.0);
        }
    }
    let lesson = |(mut regression, errors): (MedianRegression<INPUTS>, Histogram)| Lesson {
        coefficients: regression.refit().clone(),
        multiples: errors.multiples(),
    };
    steps.into_iter().map(lesson).collect()
}

impl Midway {
    /// From the periods before `until`.
    pub fn learn(pool: &Pool, until: i32) -> Midway {
        let settings = pool.panel.settings;
        let periods = until - settings.years(YEARS) as i32..until;
        let past: Vec<_> = periods.into_par_iter().map(|period| teachers(pool, period)).collect();
        Midway((0..STAGES).into_par_iter().map(|stage| lessons(&past, settings, stage)).collect())
    }

    /// The projection as it stands at the end of `day`. None if the period has had no quote yet.
    pub fn update(&self, projection: &Projection, model: Model, quotes: Quotes, day: Day) -> Option<Projection> {
        let news = News::new(projection, quotes, day)?;
        let lessons = &self.0[(((1.0 - news.left) * STAGES as f64) as usize).min(STAGES - 1)];
        let ahead = |(step, (old, lesson)): (usize, (&Ahead, &Lesson))| {
            let Update { plain, inputs, scale } = news.update(projection, step);
            let change = plain + lesson.coefficients.predict(&inputs, scale.below.into());
            // A product that is being quoted is in season, whatever earlier years said.
            let old = Ahead { in_season: old.in_season || step == 0, ..*old };
            let widths = lesson.multiples.map(|multiple| multiple.times(scale));
            match model {
                Model::Latest => Ahead { change: 0.0, ..old },
                Model::Last | Model::LastYear => Ahead { change: old.change - news.last, ..old },
                // The first period's mean is partly past, and may lie anywhere.
                Model::Default if step > 0 => Ahead { change: projection.limits.hold(change), widths, ..old },
                _ => Ahead { change, widths, ..old },
            }
        };
        let ahead = projection.ahead.iter().zip(lessons).enumerate().map(ahead).collect();
        Some(Projection { latest: news.latest, ahead, ..*projection })
    }
}
