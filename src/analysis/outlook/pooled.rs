//! The model across series. At each period end it first learns from the outcomes that have just completed and then
//! forecasts, so nothing can look ahead.

use rayon::prelude::*;

use super::panel::{Case, Panel};
use super::signals::{Driver, Evidence, SIGNALS, Signal};
use super::skill::skills;
use crate::methods::timeseries::{Coefficients, MedianRegression};

/// The priors count as much as this many independent outcomes.
const PRIOR_OUTCOMES: f64 = 20.0;
/// Where the regression has erred by more than no change, the default starts to fall back at the first of these
/// shares and has given up at the second. A smaller loss is as likely to be chance.
const DOUBTFUL: f64 = 0.05;
const HOPELESS: f64 = 0.15;

/// One step ahead.
struct Column {
    /// By row.
    forecasts: Vec<f32>,
    /// By period.
    coefficients: Vec<Coefficients>,
}

impl Column {
    fn walk(panel: &Panel, evidence: &Evidence, step: usize) -> Column {
        let mut regression = MedianRegression::new(SIGNALS.map(|(.., prior)| prior), PRIOR_OUTCOMES);
        let mut column = Column { forecasts: vec![0.0; panel.rows()], coefficients: Vec::new() };
        for period in panel.periods.clone() {
            for (case, outcome) in panel.outcomes(period, step) {
                let context = &evidence.contexts[case.row];
                if case.is_evidence() && context.mobility > 0.0 {
                    regression.learn(&evidence.signals(case, step), context.scale(step + 1), outcome);
                }
            }
            let coefficients = regression.refit();
            for case in panel.cases(period) {
                let scale = evidence.contexts[case.row].scale(step + 1);
                column.forecasts[case.row] = coefficients.predict(&evidence.signals(case, step), scale) as f32;
            }
            column.coefficients.push(coefficients.clone());
        }
        column
    }
}

pub struct Pooled {
    pub evidence: Evidence,
    /// By step.
    columns: Vec<Column>,
    /// By row, against no change.
    skills: Vec<f32>,
}

impl Pooled {
    pub fn new(panel: &Panel) -> Pooled {
        let evidence = Evidence::new(panel);
        let steps = (0..panel.settings.longest_horizon()).into_par_iter();
        let columns: Vec<Column> = steps.map(|step| Column::walk(panel, &evidence, step)).collect();
        let errors =
            |case: Case, step: usize, outcome: f64| [outcome - f64::from(columns[step].forecasts[case.row]), outcome];
        let skills = skills(panel, &evidence.peers, &evidence.contexts, errors);
        Pooled { evidence, columns, skills }
    }

    /// The regression's own forecast, as a log change from the latest price.
    pub fn regressed(&self, case: Case, step: usize) -> f64 {
        self.columns[step].forecasts[case.row].into()
    }

    /// The share of the regression's forecast that its record has earned: 0 is no change.
    pub fn credit(&self, case: Case) -> f64 {
        ((HOPELESS + f64::from(self.skills[case.row])) / (HOPELESS - DOUBTFUL)).clamp(0.0, 1.0)
    }

    /// The default's forecast.
    pub fn guarded(&self, case: Case, step: usize) -> f64 {
        self.evidence.contexts[case.row].limits.hold(self.credit(case) * self.regressed(case, step))
    }

    /// What each of `Driver::ALL` adds to the regression's forecast.
    pub fn drivers(&self, panel: &Panel, case: Case, step: usize) -> [f64; Driver::ALL.len()] {
        let context = &self.evidence.contexts[case.row];
        let coefficients = &self.columns[step].coefficients[panel.column(case.period())];
        let signals = self.evidence.signals(case, step);
        let terms = coefficients.terms(&signals, context.scale(step + 1));
        let mut drivers = [0.0; Driver::ALL.len()];
        for (&(signal, driver, _), term) in SIGNALS.iter().zip(terms) {
            drivers[driver as usize] += term;
            let reading = case.reading();
            if signal == Signal::Structural && reading.path[step] != 0.0 {
                // That model's forecast is part season and part return to the usual level.
                let seasonal = term * f64::from(reading.season[step] / reading.path[step]);
                drivers[driver as usize] -= seasonal;
                drivers[Driver::Season as usize] += seasonal;
            }
        }
        drivers
    }
}
