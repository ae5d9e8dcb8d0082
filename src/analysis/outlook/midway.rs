//! An origin inside a period. The forecast from the last period end is moved by what the quotes since then have
//! shown, as far as such news has held in the past by the same day; the errors left over give the bands.

use super::bands::Spreads;
use super::pool::{Guess, Pool};
use super::pooled::Regression;
use super::{Model, Settings};
use crate::market::{Day, Every};

const YEARS: usize = 5;
/// A sample of this many series teaches as much as more would.
const TEACHERS: usize = 150;

/// A period so far, in log changes from the latest complete mean.
struct News {
    /// The share of the period still to come.
    left: f64,
    mean: f64,
    last: f64,
    last_few: f64,
    /// The forecasts for this period and the next.
    expected: [f64; 2],
}

impl News {
    fn new(pool: &Pool, index: usize, place: usize, days: (Day, Day), left: f64) -> Option<News> {
        let sheet = &pool.sheets[index];
        let quotes = sheet.prices.quotes().between(days.0, days.1);
        let change = |price: f64| price.ln() - sheet.prices.standings[place].level;
        let (day, last) = quotes.last()?;
        let expected = |step| pool.forecast(index, sheet.settings.model, place, step);
        Some(News {
            left,
            mean: change(quotes.mean()?),
            last: change(last),
            last_few: change(quotes.since(day - 2).mean()?),
            expected: [expected(0)?, expected(1)?],
        })
    }

    /// The part of the update that is arithmetic, the regression's inputs, and the size of error to expect.
    fn terms(&self, pool: &Pool, index: usize, place: usize, step: usize) -> (f64, [f64; 4], f64) {
        let (left, now) = (self.left, self.expected[0]);
        let (sure, reach, remaining) = match step.checked_sub(1) {
            None => ((1.0 - left) * (self.mean - now), left, left.powf(1.2)),
            Some(before) => {
                let carry = f64::from(pool.sheets[index].track.readings[place].carry[before]).clamp(0.05, 1.2);
                (0.0, carry, ((step as f64 + left) / (step as f64 + 1.0)).sqrt())
            }
        };
        let slope = self.expected[1] / 2.0;
        let surprise = self.last - now - slope * (0.5 - left);
        // A price that has just stepped far beyond its usual errors is no longer measured by them.
        let scale = pool.scale(index, place, step).max(surprise.abs() / 5.0) * remaining;
        let inputs = [surprise, self.last - self.last_few, self.last - self.mean, slope * (1.0 - left)];
        (sure, inputs.map(|input| input * reach / scale), scale)
    }
}

/// The first day of `period`, the day `elapsed` days into it, and the share that is left then.
fn part(every: Every, period: i32, elapsed: i32) -> ((Day, Day), f64) {
    let (start, end) = (every.start(period), every.end(period));
    let day = (start + (elapsed - 1)).min(end - 1);
    ((start, day), f64::from(end - day) / f64::from(end - start + 1))
}

pub struct Midway {
    period: i32,
    elapsed: i32,
    steps: Vec<(Regression<4>, [f64; 2])>,
}

impl Midway {
    /// None where there is nothing to add: at a period's end, for series quoted once a period, and for baselines.
    pub fn learn(pool: &Pool, origin: Day) -> Option<Midway> {
        let settings: Settings = pool.sheets[0].settings;
        let (every, period) = (settings.every, settings.every.period(origin));
        let finer = pool.sheets[0].series.key.every < every;
        if !finer || origin == every.end(period) || Model::BASELINES.contains(&settings.model) {
            return None;
        }
        let elapsed = origin - every.start(period) + 1;
        let fresh =
            |step: usize| (Regression::new([0.8, -0.3, 0.0, if step == 0 { 0.5 } else { 0.0 }], 20.0), Spreads::new());
        let mut steps: Vec<_> = (0..settings.longest_horizon()).map(fresh).collect();
        for past in period - settings.years(YEARS) as i32..period {
            let (days, left) = part(every, past, elapsed);
            let places = pool.sheets.iter().enumerate().filter_map(|(index, sheet)| {
                sheet.origin_place(past - 1).filter(|&place| !sheet.still(place)).map(|place| (index, place))
            });
            let stride = places.clone().count().div_ceil(TEACHERS).max(1);
            for (index, place) in places.step_by(stride) {
                let Some(news) = News::new(pool, index, place, days, left) else { continue };
                // Only periods that were complete at the origin.
                for (step, (regression, spreads)) in steps.iter_mut().enumerate().take((period - past) as usize) {
                    let outcome = pool.sheets[index].prices.outcome(place, step);
                    if let (Some(outcome), Some(old)) = (outcome, pool.forecast(index, settings.model, place, step)) {
                        let (sure, inputs, scale) = news.terms(pool, index, place, step);
                        let target = (outcome - old - sure) / scale;
                        spreads.learn(target - regression.predict(&inputs));
                        regression.learn(&inputs, target);
                    }
                }
            }
            steps.iter_mut().for_each(|(regression, _)| regression.refit());
        }
        let steps = steps.into_iter().map(|(regression, spreads)| (regression, spreads.reaches())).collect();
        Some(Midway { period, elapsed, steps })
    }

    /// None for a series without a quote in the period so far.
    pub fn guess(&self, pool: &Pool, index: usize, place: usize, step: usize) -> Option<Guess> {
        let sheet = &pool.sheets[index];
        let (days, left) = part(sheet.settings.every, self.period, self.elapsed);
        let (sure, inputs, scale) = News::new(pool, index, place, days, left)?.terms(pool, index, place, step);
        let (regression, reaches) = &self.steps[step];
        let change =
            pool.forecast(index, sheet.settings.model, place, step)? + sure + regression.predict(&inputs) * scale;
        Some(Guess { change, reaches: reaches.map(|reach| reach * scale) })
    }
}
