//! The model's tests and estimates, a page at a time.

use super::responses::{Responses, banded};
use crate::analysis::impulse::Impulse;
use crate::export::impulse::{
    checks_table, lag_table, parameters_table, residuals_table, unit_roots_table, volatility_table,
};
use crate::export::{Table, Tone};
use crate::market::words;
use crate::tui::paint::{Axis, Carve, Chart, Paint, Phrase, Rect, Shade};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Page {
    Tests,
    Residuals,
    Parameters,
    Volatility,
    Check,
}

const PAGES: [Page; 5] = [Page::Tests, Page::Residuals, Page::Parameters, Page::Volatility, Page::Check];

impl Page {
    pub fn turned(self, by: isize) -> Page {
        PAGES[(self as isize + by).rem_euclid(PAGES.len() as isize) as usize]
    }

    /// How many things the cursor moves among.
    pub fn rows(self, report: &Impulse) -> usize {
        match self {
            Page::Parameters => report.parameters.len(),
            Page::Residuals | Page::Volatility => report.variables.len(),
            Page::Check => report.checks.len(),
            Page::Tests => 0,
        }
    }

    pub fn table(self, report: &Impulse) -> Table {
        match self {
            Page::Tests => lag_table(report),
            Page::Residuals => residuals_table(report),
            Page::Parameters => parameters_table(report),
            Page::Volatility => volatility_table(report),
            Page::Check => checks_table(report),
        }
    }
}

impl Responses {
    pub fn draw_page(&self, paint: &mut Paint, mut area: Rect, page: Page, cursor: usize) {
        let name = |names: Phrase, other: &Page| match *other == page {
            true => names.then(format!("[{other:?}] "), Tone::Heading),
            false => names.then(format!("{other:?} "), Tone::Dim),
        };
        paint.line(&mut area, PAGES.iter().fold(Phrase::default(), name));
        let Some(report) = self.slot.or_explain(paint, area) else { return };
        let cursor = cursor.min(page.rows(report).saturating_sub(1));
        // The price comes first.
        let variable = (report.target + cursor) % report.variables.len();
        match page {
            Page::Tests => {
                paint.say(&mut area, report.recipe());
                area.take_top(1);
                paint.table(&mut area, &unit_roots_table(report), None);
                area.take_top(1);
                paint.table(&mut area, &lag_table(report), None);
            }
            Page::Residuals => draw_residuals(paint, area, report, variable),
            Page::Parameters => draw_parameters(paint, area, report, cursor),
            Page::Volatility => {
                let name = &report.variables[variable];
                paint.say(
                    &mut area,
                    format!("The standard deviation of shocks to {name}. Up and down choose the variable."),
                );
                let path = report.dates.iter().copied().zip(report.volatility[variable].iter().copied());
                paint.chart(area, &banded(Chart::dated(), path).level(0.0));
            }
            Page::Check => {
                let about =
                    "An ordinary VAR on all the data and on parts of it should tell the same story. Its log response";
                paint.say(&mut area, format!("{about} one {} after a shock, with a 95% range:", report.every));
                area.take_top(1);
                paint.table(&mut area, &checks_table(report), Some(cursor));
            }
        }
    }
}

fn draw_residuals(paint: &mut Paint, mut area: Rect, report: &Impulse, variable: usize) {
    let (name, (outside, all)) = (&report.variables[variable], report.breaks(variable));
    let verdict = format!("{outside} of {all} recursive residuals of {name} lie beyond two standard errors");
    let expected = words::number(all as f64 / 20.0, 0);
    paint.say(&mut area, format!("{verdict}; a stable VAR leaves about {expected}. Up and down choose the variable."));
    let points = || report.recursive_residuals[variable].iter().map(|point| (report.dates[point.row], point));
    let chart =
        Chart::dated().band(points().map(|(day, point)| (day, -2.0 * point.error, 2.0 * point.error)), Shade::Light);
    paint.chart(area, &chart.line("", points().map(|(day, point)| (day, point.residual)), Tone::Accent));
}

fn draw_parameters(paint: &mut Paint, mut area: Rect, report: &Impulse, cursor: usize) {
    paint.say(&mut area, report.convergence());
    let parameter = &report.parameters[cursor];
    let mut below = area.take_bottom(area.height * 2 / 5);
    let hidden: &[&str] = if area.width < 120 { &["prior_low", "prior_high", "drift_of"] } else { &[] };
    paint.table(&mut area, &parameters_table(report).without(hidden), Some(cursor));
    paint.line(&mut below, (format!("Draws of {}, the drift of {}", parameter.name, parameter.meaning), Tone::Heading));
    let spacing = report.draws as f64 / parameter.trace.len() as f64;
    let trace = parameter.trace.iter().enumerate().map(|(point, &draw)| (point as f64 * spacing, draw.into()));
    paint.chart(below, &Chart::new(Axis::Counts, Axis::Numbers).line("", trace, Tone::Accent));
}
