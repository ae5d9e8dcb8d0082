//! How the forecast and its record look.

use super::{OutlookTab, View, diagnostics};
use crate::analysis::outlook::{Outlook, Scored, Step};
use crate::analysis::trend::Brief;
use crate::catalogue::{calendar, label, say, sentences};
use crate::export::outlook::{period_column, steps_table};
use crate::export::{Cell, Column, Table, Tone, column};
use crate::jobs::outlook::JOB;
use crate::market::{Day, words};
use crate::row;
use crate::tui::Desk;
use crate::tui::paint::{Carve, Chart, Paint, Rect, Shade};
use crate::wording::outlook as wording;

/// From this height on there is room for the full table and for blank rows.
const ROOMY: u16 = 30;
/// The chart's columns for each past period that it shows.
const COLUMNS_A_PERIOD: usize = 3;

impl OutlookTab {
    pub(super) fn draw_view(&self, paint: &mut Paint, mut area: Rect, desk: &Desk) {
        if self.view == View::List || desk.selected().is_none() {
            self.draw_list(paint, &mut area, desk);
        } else {
            area.take_left(1);
        }
        let Some(series) = desk.selected() else { return };
        let remark = match self.outlook(desk) {
            _ if self.own.is_none() && desk.is_stale(&JOB) => say!(outlook_updating),
            outlook => outlook.map(wording::remark).unwrap_or_default(),
        };
        paint.heading(&mut area, &series.name, &remark);
        if self.view == View::Issued {
            return self.draw_issued(paint, area);
        }
        let outlook = match self.outcome(desk) {
            Some(Ok(outlook)) => outlook,
            Some(Err(reason)) => return paint.say(&mut area, reason.to_string()),
            None if self.own.is_some() => return self.computed.or_explain(paint, area).map_or((), drop),
            None if self.stored.get().is_some() => return desk.explain_missing(&JOB, paint, area),
            None => return self.stored.or_explain(paint, area).map_or((), drop),
        };
        if matches!(self.view, View::List | View::Table) {
            return self.draw_forecast(outlook, self.calls(series.id), paint, area);
        }
        let Some(found) = self.diagnostics.or_explain(paint, area) else { return };
        match self.view {
            View::Scoreboard => diagnostics::draw_scoreboard(outlook, found, self.horizon(), paint, area),
            View::Decomposition => diagnostics::draw_decomposition(outlook, found, paint, area),
            _ => diagnostics::draw_tests(found, paint, area),
        }
    }

    /// Every series' change from its latest price to the period that the selected one speaks of.
    fn draw_list(&self, paint: &mut Paint, area: &mut Rect, desk: &Desk) {
        let settings = self.settings();
        let live = self.glances().into_iter().flat_map(|glances| glances.values()).filter(|glance| !glance.ended);
        let selected = self.outlook(desk).filter(|outlook| !outlook.ended).map(|outlook| outlook.origin);
        let origin = selected.or_else(|| live.map(|glance| glance.origin).max());
        let period = origin.map(|origin| settings.period(origin, self.cursor(origin)));
        let title = period.map(|period| wording::short_period(settings.every, period)).unwrap_or_default();
        paint.series_list(area, desk, &say!(outlook_list_title), &[(&title, 6)], |series| {
            let Some(glance) = self.glances().and_then(|glances| glances.get(&series.id)) else { return Vec::new() };
            match glance.steps.iter().find(|step| Some(step.period) == period) {
                _ if glance.ended => row![Cell::Toned(say!(outlook_cell_ended), Tone::Dim)],
                // A change from a price of long ago says little.
                Some(_) if desk.is_quiet(series) => row![Cell::Toned(say!(outlook_cell_quiet), Tone::Dim)],
                Some(step) if step.opposed_by(self.calls(series.id), &glance.latest, settings.every).is_some() => {
                    row![Cell::Toned(say!(outlook_cell_open), Tone::Dim)]
                }
                Some(step) => row![Cell::Change(glance.change(step))],
                None => Vec::new(),
            }
        });
    }

    fn draw_forecast(&self, outlook: &Outlook, calls: &[Brief], paint: &mut Paint, mut area: Rect) {
        let horizon = self.horizon();
        let cursor = self.cursor(outlook.origin);
        let roomy = area.height >= ROOMY;
        let full = self.view == View::Table || roomy;
        let step = outlook.step(cursor);
        let answer = step
            .map_or_else(|| outlook.out_of_season(cursor).to_string(), |step| wording::answer(outlook, step, calls));
        paint.say(&mut area, answer);
        outlook.notes.iter().for_each(|&note| paint.say(&mut area, (wording::note(note, outlook), Tone::Warning)));
        if full {
            let coverage = wording::coverage(&outlook.record.up_to(horizon));
            paint.say_below(&mut area, sentences([coverage, wording::season(outlook.season.as_ref())]));
        }
        if self.view == View::List || roomy {
            paint.say_below(&mut area, wording::record(outlook, horizon));
        }
        area.take_bottom(roomy.into());
        if full {
            paint.table(&mut area.take_bottom(horizon as u16 + 1), &steps_table(outlook, horizon), Some(cursor - 1));
        } else {
            draw_strip(outlook, horizon, cursor, paint, area.take_bottom(2));
        }
        area.take_bottom(roomy.into());
        area.take_top(roomy.into());
        paint.chart(area, &fan(outlook, horizon, usize::from(area.width) / COLUMNS_A_PERIOD, full, step));
    }

    fn draw_issued(&self, paint: &mut Paint, mut area: Rect) {
        let Some(scored) = self.issued.or_explain(paint, area) else { return };
        let every = self.settings().every;
        if every != self.shared_settings().every && scored.is_empty() {
            let command = format!("cropdesk settings outlook.every {every}");
            return paint.empty(area, &say!(outlook_not_issued, every), &[&command]);
        }
        paint.say(&mut area, wording::issued(&Scored::score(scored), every));
        area.take_top(1);
        if scored.is_empty() {
            return;
        }
        let columns = [
            period_column(every),
            column!("horizon", outlook_column_ahead),
            column!("origin", outlook_column_from),
            column!(forecast),
            column!("band80", outlook_column_band80),
            column!(actual),
            column!("miss", outlook_column_miss),
        ];
        paint.rows(&mut area, &columns.map(|column| column.heading()), scored.len(), Some(self.row), |index| {
            let Scored { origin, step, actual, .. } = scored[index];
            row![
                calendar::period(every, step.period),
                step.horizon,
                calendar::date(origin),
                Cell::Price(step.forecast),
                wording::band(step.low80, step.high80),
                Cell::Price(actual),
                Cell::Change(actual / step.forecast - 1.0)
            ]
        });
    }
}

/// The periods across, with their forecasts. Turns a page to keep the cursor in view.
fn draw_strip(outlook: &Outlook, horizon: usize, cursor: usize, paint: &mut Paint, mut area: Rect) {
    let widest = outlook.up_to(horizon).iter().map(|step| words::price(step.forecast).len()).fold(6, usize::max);
    let fits = (usize::from(area.width) / (widest + 1)).max(1);
    let first = (cursor - 1) / fits * fits + 1;
    let shown = first..=horizon.min(first + fits - 1);
    let title = |at| Column::named(wording::short_period(outlook.settings.every, outlook.period(at)));
    let cell = |at| outlook.step(at).map_or(label!(outlook_cell_unsold).into(), |step| Cell::Price(step.forecast));
    paint.table(&mut area, &Table::new(shown.clone().map(title), [shown.map(cell).collect()]), None);
}

/// The recent means up to the latest price, and from there the forecast inside its bands. A mean stands in the
/// middle of its period. The 95% band would flatten a small chart.
fn fan(outlook: &Outlook, horizon: usize, periods: usize, both_bands: bool, cursor: Option<&Step>) -> Chart {
    let Outlook { recent, latest, .. } = outlook;
    let every = outlook.settings.every;
    let middle = |period: Day| period + every.days() / 2;
    let now = if latest.every == every { middle(every.start(every.period(latest.day))) } else { latest.day };
    let first = recent.means.len().saturating_sub(periods);
    let means = (first..recent.means.len()).map(|at| (middle(recent.start(at)), recent.means[at]));
    let past = means.filter(|&(day, _)| day < now).chain([(now, latest.price)]);
    let steps =
        (1..=horizon).map(|at| (middle(outlook.period(at)), outlook.step(at).map_or([f64::NAN; 5], Step::prices)));
    let ahead: Vec<_> = [(now, [latest.price; 5])].into_iter().chain(steps.filter(|&(day, _)| day > now)).collect();
    let band = |low: usize| ahead.iter().map(move |&(day, prices)| (day, prices[low], prices[low + 1]));
    let mut chart = Chart::dated();
    // A band that reaches far beyond the other would flatten the prices.
    let top = |low: usize| band(low).map(|(.., high)| high).fold(0.0, f64::max);
    if both_bands && top(3) < 1.5 * top(1) {
        chart = chart.band(band(3), Shade::Light);
    }
    chart = chart.band(band(1), Shade::Dense).line("", past, Tone::Series(0));
    chart = chart.line("", ahead.iter().map(|&(day, prices)| (day, prices[0])), Tone::Series(1)).divide(now);
    cursor.into_iter().fold(chart, |chart, step| chart.cursor(middle(step.period).max(now)))
}
