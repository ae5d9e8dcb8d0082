//! The model's tests and estimates, a page at a time.

use super::responses::{Responses, banded};
use crate::analysis::impulse::Impulse;
use crate::catalogue::say;
use crate::export::impulse::{
    PARAMETER_DETAILS, checks_table, lag_table, parameters_table, residuals_table, unit_roots_table, volatility_table,
};
use crate::export::{Table, Tone};
use crate::tui::paint::{Axis, Carve, Chart, Paint, Phrase, Rect, Shade};
use crate::wording::impulse as wording;

/// In columns: a window this wide has room for the whole table of parameters.
const WIDE: u16 = 120;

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

    fn name(self) -> String {
        match self {
            Page::Tests => say!(impulse_page_tests),
            Page::Residuals => say!(impulse_page_residuals),
            Page::Parameters => say!(impulse_page_parameters),
            Page::Volatility => say!(impulse_page_volatility),
            Page::Check => say!(impulse_page_check),
        }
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
            true => names.then(format!("[{}] ", other.name()), Tone::Heading),
            false => names.then(format!("{} ", other.name()), Tone::Dim),
        };
        paint.line(&mut area, PAGES.iter().fold(Phrase::default(), name));
        let Some(report) = self.slot.or_explain(paint, area) else { return };
        let cursor = cursor.min(page.rows(report).saturating_sub(1));
        // The price comes first.
        let variable = (report.target + cursor) % report.variables.len();
        match page {
            Page::Tests => {
                paint.say(&mut area, wording::recipe(report));
                area.take_top(1);
                paint.table(&mut area, &unit_roots_table(report), None);
                area.take_top(1);
                paint.table(&mut area, &lag_table(report), None);
            }
            Page::Residuals => draw_residuals(paint, area, report, variable),
            Page::Parameters => draw_parameters(paint, area, report, cursor),
            Page::Volatility => {
                paint.say(&mut area, say!(impulse_volatility_about, name = report.variables[variable].name));
                let path = report.dates.iter().copied().zip(report.volatility[variable].iter().copied());
                paint.chart(area, &banded(Chart::dated(), path).level(0.0));
            }
            Page::Check => {
                paint.say(&mut area, say!(impulse_check_about, every = report.every));
                area.take_top(1);
                paint.table(&mut area, &checks_table(report), Some(cursor));
            }
        }
    }
}

fn draw_residuals(paint: &mut Paint, mut area: Rect, report: &Impulse, variable: usize) {
    let name = &report.variables[variable].name;
    let all = report.recursive_residuals[variable].len();
    paint.say(
        &mut area,
        say!(impulse_residuals_about, name, outside = report.breaks(variable), all, expected = (all + 10) / 20),
    );
    let points = || report.recursive_residuals[variable].iter().map(|point| (report.dates[point.row], point));
    let chart =
        Chart::dated().band(points().map(|(day, point)| (day, -2.0 * point.error, 2.0 * point.error)), Shade::Light);
    paint.chart(area, &chart.line("", points().map(|(day, point)| (day, point.residual)), Tone::Series(0)));
}

fn draw_parameters(paint: &mut Paint, mut area: Rect, report: &Impulse, cursor: usize) {
    paint.say(&mut area, wording::convergence(report));
    let parameter = &report.parameters[cursor];
    let mut below = area.take_bottom(area.height * 2 / 5);
    let hidden = if area.width < WIDE { &PARAMETER_DETAILS[..] } else { &[] };
    paint.table(&mut area, &parameters_table(report).without(hidden), Some(cursor));
    paint.heading(
        &mut below,
        &say!(impulse_trace_title, name = parameter.name, state = wording::state(report, parameter.state)),
        "",
    );
    let spacing = report.draws as f64 / parameter.trace.len() as f64;
    let trace = parameter.trace.iter().enumerate().map(|(point, &draw)| (point as f64 * spacing, draw.into()));
    paint.chart(below, &Chart::new(Axis::Counts, Axis::Numbers).line("", trace, Tone::Series(0)));
}
