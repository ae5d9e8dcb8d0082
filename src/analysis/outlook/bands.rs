//! Bands from past errors. A series' volatility and its own errors say how large its errors run. Those of the whole
//! panel say how many times that size is exceeded, on each side apart, by a tenth and by a fortieth of them.

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::panel::{Case, Panel};
use super::signals::Evidence;
use crate::methods::timeseries::Ewma;

/// The share of outcomes meant to fall on each side of the 80% and the 95% band.
const TAILS: [f64; 2] = [0.1, 0.025];
/// However one-sided the errors, each band reaches this many usual errors from the forecast.
const LEAST_MULTIPLES: [f64; 2] = [0.1, 0.25];
const MEMORY_MONTHS: f64 = 36.0;

/// The last bin ends at eight usual errors, and takes all that are larger: the step of a price that had stood still
/// is hundreds of them, and says nothing of the next error.
const BINS: usize = 56;
const BINS_AN_OCTAVE: f64 = 8.0;
/// The bin that starts at an error of the usual size.
const USUAL_BIN: f64 = 32.0;
/// Series move together, so the n errors of one period count as n to this power.
const PERIOD_POWER: f64 = 0.3;
/// Until errors are known they are taken to follow Laplace's law, with the weight of this many.
const PRIOR_ERRORS: f64 = 10.0;
/// A run of errors on one side is often chance, so the two sides are drawn together with the weight of this many.
const PRIOR_EVEN_ERRORS: f64 = 10.0;

/// A value for outcomes below the forecast, and one for those above.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Sides {
    pub below: f32,
    pub above: f32,
}

impl Sides {
    pub fn map(self, change: impl Fn(f64) -> f64) -> Sides {
        Sides { below: change(self.below.into()) as f32, above: change(self.above.into()) as f32 }
    }

    pub fn max(self, other: Sides) -> Sides {
        Sides { below: self.below.max(other.below), above: self.above.max(other.above) }
    }

    pub fn times(self, other: Sides) -> Sides {
        Sides { below: self.below * other.below, above: self.above * other.above }
    }
}

/// For the 80% and the 95% band.
pub type Widths = [Sides; 2];

/// How often errors of each size have come, in units of the size that was expected.
#[derive(Clone)]
struct Counts {
    below: [f64; BINS],
    above: [f64; BINS],
    /// With the errors that are too small for any bin.
    total: f64,
}

impl Counts {
    const NONE: Counts = Counts { below: [0.0; BINS], above: [0.0; BINS], total: 0.0 };

    fn all(&mut self) -> impl Iterator<Item = &mut f64> {
        self.below.iter_mut().chain(&mut self.above).chain([&mut self.total])
    }
}

#[derive(Clone)]
pub struct Histogram {
    past: Counts,
    this_period: Counts,
    prior: [f64; BINS],
}

fn edge(bin: f64) -> f64 {
    ((bin - USUAL_BIN) / BINS_AN_OCTAVE).exp2()
}

impl Histogram {
    pub fn new() -> Histogram {
        let beyond = |bin: usize| (-edge(bin as f64)).exp();
        let prior = std::array::from_fn(|bin| PRIOR_ERRORS / 2.0 * (beyond(bin) - beyond(bin + 1)));
        Histogram { past: Counts::NONE, this_period: Counts::NONE, prior }
    }

    pub fn learn(&mut self, error: f64, scale: Sides) {
        let Counts { below, above, total } = &mut self.this_period;
        let (side, scale) = if error < 0.0 { (below, scale.below) } else { (above, scale.above) };
        let bin = (error.abs() / f64::from(scale)).log2() * BINS_AN_OCTAVE + USUAL_BIN;
        if bin >= 0.0 {
            side[(bin as usize).min(BINS - 1)] += 1.0;
        }
        *total += 1.0;
    }

    /// To be called after the errors of each period. The earlier ones keep `decay` of their weight.
    pub fn close_period(&mut self, decay: f64) {
        let weight = self.this_period.total.max(1.0).powf(PERIOD_POWER - 1.0);
        for (past, new) in self.past.all().zip(self.this_period.all()) {
            *past = *past * decay + std::mem::take(new) * weight;
        }
    }

    /// The size that a share `tail` of all errors exceed on this side.
    fn exceeded(&self, side: &[f64; BINS], tail: f64) -> f64 {
        let mut wanted = tail * (self.past.total + PRIOR_ERRORS);
        for bin in (0..BINS).rev() {
            let count = side[bin] + self.prior[bin];
            if count >= wanted {
                return edge((bin + 1) as f64 - wanted / count);
            }
            wanted -= count;
        }
        0.0
    }

    /// The bands' half-widths, in units of the size that is expected.
    pub fn multiples(&self) -> Widths {
        let evenness = PRIOR_EVEN_ERRORS / (PRIOR_EVEN_ERRORS + self.past.total);
        [0, 1].map(|band| {
            let multiple = |side| self.exceeded(side, TAILS[band]).max(LEAST_MULTIPLES[band]) as f32;
            let sides = Sides { below: multiple(&self.past.below), above: multiple(&self.past.above) };
            let even = f64::from(sides.below * sides.above).sqrt();
            sides.map(|side| side * (even / side).powf(evenness))
        })
    }
}

/// One step ahead.
struct Column {
    /// By row: the size of error to expect.
    scales: Vec<Sides>,
    /// By period, for prices that mostly stand still and for the others, whose errors are differently spread.
    multiples: Vec<[Widths; 2]>,
}

fn kind(case: Case, evidence: &Evidence) -> usize {
    usize::from(evidence.contexts[case.row].mobility >= 0.5)
}

/// The size of error to expect before the series' own errors are consulted.
fn plain_scale(case: Case, evidence: &Evidence, step: usize, forecast: f64) -> f64 {
    /// How far the last quarter's volatility, and the product's in all markets, count against its own of two years.
    const RECENT_POWER: f64 = 0.15;
    const PRODUCT_POWER: f64 = 0.3;
    /// The errors of a seasonal price that comes back grow more slowly with the horizon than a random walk's.
    const DAMPING_BY_SKILL: f64 = 0.7;
    /// A forecast of a large move errs by more.
    const SHARE_OF_MOVE: f64 = 0.1;
    /// A price that has just stepped is no longer measured by its past.
    const SHARE_OF_STEP: f64 = 0.25;
    /// A series in its first year has yet to show what its seasons can do.
    const YOUNG_WIDENING: f64 = 0.4;
    let context = &evidence.contexts[case.row];
    let standing = case.standing();
    let recent = (context.recent_volatility / context.volatility).powf(RECENT_POWER);
    let product = (context.product_volatility / context.volatility).powf(PRODUCT_POWER);
    let years = standing.known as f64 / case.member.means.settings.year();
    let youth = 1.0 + YOUNG_WIDENING * (1.5 - 3.0 * years).exp().min(1.0);
    let damping = ((step + 1) as f64).powf(-DAMPING_BY_SKILL * evidence.structural_skill(case).clamp(0.0, 1.0));
    let usual = context.scale(step + 1 + standing.gap) * recent * product * youth * damping;
    usual.max(SHARE_OF_STEP * standing.late.last.abs()) + SHARE_OF_MOVE * forecast.abs()
}

impl Column {
    fn walk(panel: &Panel, evidence: &Evidence, step: usize, forecast: impl Fn(Case) -> Option<f64>) -> Column {
        /// Neighbouring errors overlap and say little, so a series' own count only slowly.
        const PRIOR_OWN_ERRORS: f64 = 40.0;
        const LARGEST_OWN_ERROR: f64 = 6.0;
        /// Inflation quickens more sharply than it slows: this share of it is added to the upper side.
        const SHARE_OF_INFLATION: f64 = 0.7;
        let decay = panel.settings.decay(MEMORY_MONTHS);
        let mut histograms = [Histogram::new(), Histogram::new()];
        let mut own_errors = vec![Ewma::new(decay); panel.members.len()];
        let mut plain_scales = vec![0.0; panel.rows()];
        let mut column = Column { scales: vec![Sides::default(); panel.rows()], multiples: Vec::new() };
        for period in panel.periods.clone() {
            for (case, outcome) in panel.outcomes(period, step) {
                let Some(error) = forecast(case).map(|forecast| outcome - forecast) else { continue };
                own_errors[case.index].add((error.abs() / plain_scales[case.row]).min(LARGEST_OWN_ERROR));
                if case.is_evidence() {
                    histograms[kind(case, evidence)].learn(error, column.scales[case.row]);
                }
            }
            histograms.iter_mut().for_each(|histogram| histogram.close_period(decay));
            column.multiples.push(histograms.each_ref().map(Histogram::multiples));
            for case in panel.cases(period) {
                plain_scales[case.row] = plain_scale(case, evidence, step, forecast(case).unwrap_or(0.0));
                let scale = plain_scales[case.row] * own_errors[case.index].shrunk(1.0, PRIOR_OWN_ERRORS);
                let inflation = SHARE_OF_INFLATION * evidence.inflation(case).max(0.0) * (step + 1) as f64;
                column.scales[case.row] = Sides { below: scale as f32, above: (scale + inflation) as f32 };
            }
        }
        column
    }
}

pub struct Bands(Vec<Column>);

impl Bands {
    /// Around the forecasts of one model, which are by case and step.
    pub fn new(panel: &Panel, evidence: &Evidence, forecast: impl Fn(Case, usize) -> Option<f64> + Sync) -> Bands {
        let steps = (0..panel.settings.longest_horizon()).into_par_iter();
        Bands(steps.map(|step| Column::walk(panel, evidence, step, |case| forecast(case, step))).collect())
    }

    pub fn scale(&self, case: Case, step: usize) -> Sides {
        self.0[step].scales[case.row]
    }

    /// In logs.
    pub fn widths(&self, panel: &Panel, evidence: &Evidence, case: Case, step: usize) -> Widths {
        let multiples = self.0[step].multiples[panel.column(case.period())][kind(case, evidence)];
        multiples.map(|multiple| multiple.times(self.scale(case, step)))
    }
}
