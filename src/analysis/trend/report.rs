//! A series' live call, with its reasons, its picture and its record.

use serde::{Deserialize, Serialize};

use super::paper::{Decomposer, WINDOW};
use super::steps::Ruler;
use super::{Backtest, Call, Caller, Driver, Model, Score, Settings, Window};
use crate::analysis::{Outcome, Reason};
use crate::market::{Day, Every, Series};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Report {
    pub series: String,
    pub product: String,
    /// Such as "Rs/kg".
    pub unit: String,
    pub every: Every,
    pub model: Model,
    pub call: Call,
    /// The mean that the next one is compared with.
    pub mean: f64,
    pub last_quote: f64,
    /// The strongest first. Only the default model gives them.
    pub drivers: Vec<Driver>,
    /// The recent record of this model, then of each baseline on the same weeks.
    pub scores: Vec<Score>,
    /// Whether each of those calls was right, oldest first.
    pub hits: Vec<bool>,
    pub picture: Picture,
}

/// The latest means, with their two modes where there are enough of them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Picture {
    pub days: Vec<Day>,
    /// NaN where there was no quote.
    pub means: Vec<f32>,
    pub slow: Vec<f32>,
    pub fast: Vec<f32>,
}

impl Caller<'_> {
    /// The live call alone, which needs only the models of `Window::live`.
    pub fn call(&self, series: &Series, settings: Settings) -> Outcome<Call> {
        Ok(self.recent_calls(series, settings, 0)?.remove(0))
    }

    /// The calls made on the quotes of the `days` before the live call, oldest first, and then the live call.
    /// Any `days` at all reach back to the week or month before.
    pub fn recent_calls(&self, series: &Series, settings: Settings, days: i32) -> Outcome<Vec<Call>> {
        let ruler = Ruler::new(self.pool.steps(series), settings);
        let live = self.live_step(&ruler)?;
        let earlier = live.saturating_sub(self.pool.periods_in(days) as usize)..live;
        let quoted = earlier.filter(|&step| !ruler.steps.prices[step].is_nan());
        let mut origins: Vec<_> = quoted.filter_map(|step| Some((step, ruler.cuts(step).ok()?))).collect();
        origins.push((live, ruler.cuts(live)?));
        let calls = self.calls(series, &ruler, &[settings.model], &origins).remove(0);
        calls[origins.len() - 1].as_ref().map_err(Reason::clone)?;
        Ok(calls.into_iter().flatten().collect())
    }

    /// Needs the models of `Window::record`.
    pub fn report(&self, series: &Series, settings: Settings) -> Outcome<Report> {
        let ruler = Ruler::new(self.pool.steps(series), settings);
        let step = self.live_step(&ruler)?;
        let live = (step, ruler.cuts(step)?);
        let mut past = self.finished(&ruler, Window::record(&self.pool)).unwrap_or_default();
        past.retain(|origin| origin.0 < step);
        let baselines: Vec<_> = Model::ALL.into_iter().filter(|model| model.is_baseline()).collect();
        let models = self.field(settings.model, &baselines);
        let calls = self.calls(series, &ruler, &models, &[&past[..], &[live]].concat());
        let call = calls[0][past.len()].clone()?;
        let record = Backtest::score(&ruler, &models, &past, &calls);
        Ok(Report {
            series: series.name.clone(),
            product: series.key.product.clone(),
            unit: series.key.price_unit(),
            every: series.key.every,
            model: settings.model,
            call,
            mean: ruler.steps.means[step],
            last_quote: ruler.steps.last_price(step),
            drivers: if settings.model == Model::Default { self.drivers(series, &ruler, step)? } else { Vec::new() },
            hits: record.calls.iter().filter_map(|past| Some(past.actual? == past.call.class)).collect(),
            scores: record.scores.into_iter().map(Score::compact).collect(),
            picture: Picture::new(&ruler, step),
        })
    }
}

impl Picture {
    fn new(Ruler { steps, .. }: &Ruler, step: usize) -> Picture {
        let shown: Vec<usize> = (0..WINDOW).rev().filter_map(|back| step.checked_sub(back * steps.span)).collect();
        let narrowed = |values: Vec<f64>| values.into_iter().map(|value| value as f32).collect();
        let modes = Decomposer::usual().modes(steps, step).map(|modes| (narrowed(modes.slow), narrowed(modes.fast)));
        let (slow, fast) = modes.unwrap_or_default();
        Picture {
            days: shown.iter().map(|&step| steps.end(step)).collect(),
            means: shown.iter().map(|&step| steps.means[step] as f32).collect(),
            slow,
            fast,
        }
    }
}

impl Report {
    /// The baseline that was right most often.
    pub fn best_baseline(&self) -> Option<&Score> {
        self.scores[1..].iter().rev().max_by_key(|score| score.right)
    }

    /// Whether the model was right more often than every baseline on this series.
    pub fn beats_baselines(&self) -> bool {
        self.best_baseline().is_some_and(|best| self.scores[0].right > best.right)
    }
}
