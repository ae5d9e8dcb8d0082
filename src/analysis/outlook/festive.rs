//! Festivals that move. The season already holds their effect at its usual dates, so what counts is how much more or
//! less of a festival falls in a period than fell in it in earlier years.

use std::array::from_fn;
use std::ops::RangeInclusive;

use super::Settings;
use super::context::Context;
use super::panel::{Case, Panel};
use super::peers::Peers;
use crate::market::Festival;
use crate::methods::timeseries::STEPS;

/// The days around each festival in which it may move prices. Dashain's run on to Diwali, and Ramadan's to its Eid.
const WINDOWS: [(Festival, RangeInclusive<i32>); 7] = [
    (Festival::Dashain, -10..=20),
    (Festival::LunarNewYear, -14..=7),
    (Festival::MidAutumn, -14..=0),
    (Festival::Easter, -14..=0),
    (Festival::OrthodoxEaster, -14..=0),
    (Festival::Ramadan, -7..=30),
    (Festival::EidAlAdha, -14..=0),
];
const USUAL_YEARS: usize = 5;
/// The weights of no effect at all, and of the panel's effect, in whole moves of a festival into or out of a period.
const PRIOR_FOR_PANEL: f64 = 4.0;
const PRIOR_FOR_FAMILY: f64 = 8.0;
/// A family's series move together, so n of them count as n to this power.
const FAMILY_POWER: f64 = 0.2;
/// In units of a usual change.
const LARGEST_SURPRISE: f64 = 3.0;

type ByFestival = [f64; WINDOWS.len()];

/// The share of the period's days that lie in each window.
fn exposure(period: i32, settings: Settings) -> ByFestival {
    let start = settings.every.start(period);
    let end = settings.every.end(period);
    WINDOWS.map(|(festival, days)| {
        let Some(date) = festival.nearest(start) else { return 0.0 };
        let overlap = end.min(date + *days.end()) - start.max(date + *days.start()) + 1;
        f64::from(overlap.max(0)) / f64::from(end - start + 1)
    })
}

/// A regression through the origin for each festival.
#[derive(Clone, Copy, Default)]
struct Slopes {
    products: ByFestival,
    squares: ByFestival,
}

impl Slopes {
    fn learn(&mut self, shift: &ByFestival, surprise: f64, weight: f64) {
        for (at, shift) in shift.iter().enumerate() {
            self.products[at] += weight * shift * surprise;
            self.squares[at] += weight * shift * shift;
        }
    }

    fn shrunk(&self, prior: &ByFestival, weight: f64) -> ByFestival {
        from_fn(|at| (self.products[at] + weight * prior[at]) / (self.squares[at] + weight))
    }
}

pub struct Festive {
    first: i32,
    /// By period, and on beyond the panel's last: the exposure less that of earlier years.
    unusual: Vec<ByFestival>,
    /// By row: each festival's effect as it was known then, in units of a usual change.
    effects: Vec<[f32; WINDOWS.len()]>,
}

impl Festive {
    /// Learns from the surprises that the structural model met when a festival came or went at an unusual time.
    pub fn learn(panel: &Panel, peers: &Peers, contexts: &[Context]) -> Festive {
        let settings = panel.settings;
        let unusual = |period: i32| {
            let earlier: [_; USUAL_YEARS] = from_fn(|at| exposure(period - settings.years(at + 1) as i32, settings));
            let now = exposure(period, settings);
            from_fn(|at| now[at] - earlier.iter().map(|year| year[at]).sum::<f64>() / USUAL_YEARS as f64)
        };
        let first = panel.periods.start - 1;
        let unusual = (first..panel.periods.end + STEPS as i32).map(unusual).collect();
        let mut festive = Festive { first, unusual, effects: vec![Default::default(); panel.rows()] };
        let families = &peers.families.numbers;
        let mut of_family = vec![Slopes::default(); peers.families.values.len()];
        let mut of_panel = Slopes::default();
        for period in panel.periods.clone() {
            let shift = festive.shift(period - 1, period);
            let outcomes: Vec<_> = panel.outcomes(period, 0).filter(|(case, _)| case.is_evidence()).collect();
            let mut counts = vec![0.0; of_family.len()];
            outcomes.iter().for_each(|(case, _)| counts[families[case.index]] += 1.0);
            for &(case, outcome) in &outcomes {
                let surprise = (outcome - f64::from(case.reading().path[0])) / contexts[case.row].volatility;
                let surprise = surprise.clamp(-LARGEST_SURPRISE, LARGEST_SURPRISE);
                let family = families[case.index];
                of_family[family].learn(&shift, surprise, f64::powf(counts[family], FAMILY_POWER - 1.0));
                of_panel.learn(&shift, surprise, 1.0 / outcomes.len() as f64);
            }
            let shared = of_panel.shrunk(&ByFestival::default(), PRIOR_FOR_PANEL);
            for case in panel.cases(period) {
                let effects = of_family[families[case.index]].shrunk(&shared, PRIOR_FOR_FAMILY);
                festive.effects[case.row] = effects.map(|effect| effect as f32);
            }
        }
        festive
    }

    fn shift(&self, from: i32, to: i32) -> ByFestival {
        let [from, to] = [from, to].map(|period| &self.unusual[(period - self.first) as usize]);
        from_fn(|at| to[at] - from[at])
    }

    /// The move to expect from the festivals, in units of a usual change.
    pub fn effect(&self, case: Case, step: usize) -> f64 {
        let priced = case.period() - case.standing().gap as i32;
        let shift = self.shift(priced, case.period() + step as i32 + 1);
        shift.iter().zip(self.effects[case.row]).map(|(shift, effect)| shift * f64::from(effect)).sum()
    }
}
