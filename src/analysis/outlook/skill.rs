//! How far a model had beaten a baseline on each series by each period end. A series' own record is short, so it
//! is shrunk toward its product's, and that toward the whole panel's.

use super::Settings;
use super::context::Context;
use super::panel::{Case, Panel};
use super::peers::Peers;

const MEMORY_MONTHS: f64 = 66.0;
/// The weights, in months of errors, of no skill at all, of the panel's skill and of the product's.
const PRIOR_FOR_PANEL: f64 = 10.0;
const PRIOR_FOR_PRODUCT: f64 = 15.0;
const PRIOR_FOR_SERIES: f64 = 30.0;
/// Series move together, so n of them in one period count as n to this power.
const PRODUCT_POWER: f64 = 0.3;
const PANEL_POWER: f64 = 0.2;
/// In units of a usual error, so that one shock does not decide a record.
const LARGEST_GAIN: f64 = 3.0;
const LARGEST_SIZE: f64 = 4.0;

/// Sums of the error that was saved, of the size of the errors, and of their number.
#[derive(Clone, Copy, Default)]
struct Gains {
    gain: f64,
    size: f64,
    count: f64,
}

impl Gains {
    fn add(&mut self, other: Gains, weight: f64) {
        self.gain += weight * other.gain;
        self.size += weight * other.size;
        self.count += weight * other.count;
    }

    /// Fades these sums and takes in a period's, which it leaves empty.
    fn absorb(&mut self, period: &mut Gains, decay: f64, weight: f64, power: f64) {
        let period = std::mem::take(period);
        *self = Gains { gain: self.gain * decay, size: self.size * decay, count: self.count * decay };
        if period.count > 0.0 {
            self.add(period, weight * period.count.max(1.0).powf(power - 1.0));
        }
    }

    fn skill(&self, prior: f64, prior_weight: f64) -> f64 {
        (self.gain + prior * prior_weight) / (self.size + prior_weight)
    }
}

/// By row: the share of the error that was saved, below zero for a model that has lost. `errors` gives the model's
/// error and the baseline's, from a case, a step and the outcome.
pub fn skills(
    panel: &Panel,
    peers: &Peers,
    contexts: &[Context],
    errors: impl Fn(Case, usize, f64) -> [f64; 2],
) -> Vec<f32> {
    let decay = panel.settings.decay(MEMORY_MONTHS);
    let weight = panel.settings.in_months(1);
    let products = &peers.products.numbers;
    // Each is the record so far, then the period under way.
    let mut of_series = vec![[Gains::default(); 2]; panel.members.len()];
    let mut of_product = vec![[Gains::default(); 2]; peers.products.values.len()];
    let mut of_panel = [Gains::default(); 2];
    let mut skills = vec![0.0; panel.rows()];
    for period in panel.periods.clone() {
        for step in 0..Settings::USUAL_HORIZON {
            for (case, outcome) in panel.outcomes(period, step) {
                let scale = contexts[case.row].scale(step + 1);
                let [model, baseline] = errors(case, step, outcome).map(|error| error.abs() / scale);
                let gain = (baseline - model).clamp(-LARGEST_GAIN, LARGEST_GAIN);
                let gains = Gains { gain, size: baseline.midpoint(model).min(LARGEST_SIZE), count: 1.0 };
                let share = 1.0 / Settings::USUAL_HORIZON as f64;
                of_series[case.index][1].add(gains, share);
                if case.is_evidence() {
                    of_product[products[case.index]][1].add(gains, share);
                    of_panel[1].add(gains, share);
                }
            }
        }
        of_series.iter_mut().for_each(|[record, new]| record.absorb(new, decay, weight, 1.0));
        of_product.iter_mut().for_each(|[record, new]| record.absorb(new, decay, weight, PRODUCT_POWER));
        let [record, new] = &mut of_panel;
        record.absorb(new, decay, weight, PANEL_POWER);
        let panel_skill = record.skill(0.0, PRIOR_FOR_PANEL);
        for case in panel.cases(period) {
            let product_skill = of_product[products[case.index]][0].skill(panel_skill, PRIOR_FOR_PRODUCT);
            skills[case.row] = of_series[case.index][0].skill(product_skill, PRIOR_FOR_SERIES) as f32;
        }
    }
    skills
}
