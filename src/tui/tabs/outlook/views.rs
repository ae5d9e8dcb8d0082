//! How the forecast and its record look.

use super::{OutlookTab, View, diagnostics};
use crate::analysis::outlook::{Outlook, Scored, Step};
use crate::export::outlook::{MODELS_KEY, models_table, steps_table};
use crate::export::{Cell, Table, Tone};
use crate::jobs::outlook::JOB;
use crate::market::{Day, Every, words};
use crate::row;
use crate::tui::Desk;
use crate::tui::paint::{Carve, Chart, Paint, Rect, Shade, list_change};

/// From this height on there is room for the full table and for blank rows.
const ROOMY: u16 = 32;

impl OutlookTab {
    pub(super) fn draw_view(&self, paint: &mut Paint, mut area: Rect, desk: &Desk) {
        if self.view == View::List || desk.selected().is_none() {
            self.draw_list(paint, &mut area, desk);
        } else {
            area.take_left(1);
        }
        let Some(series) = desk.selected() else { return };
        let remark = match self.outlook(desk) {
            _ if self.own.is_none() && desk.is_stale(&JOB) => "updating".into(),
            outlook => outlook.map(Outlook::remark).unwrap_or_default(),
        };
        paint.heading(&mut area, &series.name, &remark);
        if self.view == View::Issued {
            return self.draw_issued(paint, area);
        }
        let outlook = match self.outcome(desk) {
            Some(Ok(outlook)) => outlook,
            Some(Err(reason)) => return paint.say(&mut area, format!("No outlook: this series {reason}.")),
            None if self.own.is_some() => return self.computed.or_explain(paint, area).map_or((), drop),
            None if self.stored.get().is_some() => return desk.explain_missing(&JOB, paint, area),
            None => return self.stored.or_explain(paint, area).map_or((), drop),
        };
        match self.view {
            View::Scoreboard => self.draw_scoreboard(outlook, paint, area),
            View::Decomposition => diagnostics::draw_decomposition(outlook, paint, area),
            View::Tests => diagnostics::draw_tests(outlook, paint, area),
            _ => self.draw_forecast(outlook, paint, area),
        }
    }

    fn draw_list(&self, paint: &mut Paint, area: &mut Rect, desk: &Desk) {
        let title = format!("Next {}", self.settings().every);
        let title = self.cursor.map_or(title, |cursor| format!("{} ahead", cursor.min(self.horizon())));
        let width = area.width;
        paint.series_list(area, desk, &title, &[("  Chg", 5)], |series| {
            let Some(glance) = self.glances().and_then(|glances| glances.get(&series.id)) else { return Vec::new() };
            match glance.changes.iter().find(|(horizon, _)| *horizon == self.cursor(glance.origin)) {
                _ if glance.ended => row![Cell::Toned("ended".into(), Tone::Dim)],
                // A change from a price of long ago says little.
                Some(_) if desk.is_quiet(series) => row![Cell::Toned(series.last.format("%b%y"), Tone::Dim)],
                Some(&(_, change)) => row![list_change(change.into(), width)],
                None => row!["  off"],
            }
        });
    }

    fn draw_forecast(&self, outlook: &Outlook, paint: &mut Paint, mut area: Rect) {
        let (horizon, cursor, roomy) = (self.horizon(), self.cursor(outlook.origin), area.height >= ROOMY);
        let step = outlook.steps.iter().find(|step| step.horizon == cursor);
        let answer = step.map_or_else(|| format!("It {}.", outlook.out_of_season(cursor)), |step| outlook.answer(step));
        let top = area.y;
        paint.say(&mut area, answer);
        // The chart starts on the same row for most series, so that less is redrawn.
        area.take_top((top + 2).saturating_sub(area.y));
        outlook.notes.iter().for_each(|note| paint.say(&mut area, (note, Tone::Warning)));
        let table = steps_table(outlook, horizon);
        let full = self.view == View::Table || roomy;
        if let Some(bands) = outlook.bands_sentence(horizon).filter(|_| full || area.height > 17) {
            paint.say_below(&mut area, bands);
        }
        if self.view == View::List || roomy {
            paint.say_below(&mut area, outlook.record_sentence(horizon));
            paint.say_below(&mut area, outlook.season_sentence());
        }
        area.take_bottom(roomy.into());
        if full {
            paint.table(&mut area.take_bottom(horizon as u16 + 1), &table, Some(cursor - 1));
        } else {
            area.take_bottom((area.height > 10).into());
            draw_strip(outlook, horizon, cursor, paint, area.take_bottom(2));
        }
        area.take_bottom(roomy.into());
        if full {
            paint.chart(area, &fan(outlook, horizon, usize::from(area.width) / 3, true, step));
        } else if area.height >= 4 {
            // A small window is often on a slow link, and this chart is sent again for every series.
            area.take_top((area.height > 7).into());
            let small = area.take_top(7).take_left(36);
            paint.chart(small, &fan(outlook, horizon, 12, false, step).plain());
        }
    }

    fn draw_scoreboard(&self, outlook: &Outlook, paint: &mut Paint, mut area: Rect) {
        let (horizon, settings) = (self.horizon(), outlook.settings);
        paint.say(&mut area, format!("Replayed over the last five years, {}.", settings.ahead(horizon)));
        let sentences = [outlook.record_sentence(horizon)].into_iter().chain(outlook.bands_sentence(horizon));
        paint.say(&mut area, sentences.collect::<Vec<_>>().join(" "));
        area.take_top(1);
        paint.table(&mut area, &models_table(outlook, horizon), Some(settings.model as usize));
        area.take_top((area.height > 3).into());
        paint.say(&mut area, (MODELS_KEY, Tone::Dim));
    }

    fn draw_issued(&self, paint: &mut Paint, mut area: Rect) {
        let Some(scored) = self.issued.or_explain(paint, area) else { return };
        let every = self.settings().every;
        if every != self.shared_settings().every && scored.is_empty() {
            let needs = format!("Forecasts are not issued by the {every}. To change that for everyone:");
            return paint.empty(area, &needs, &[&format!("cropdesk settings outlook.every {every}")]);
        }
        paint.say(&mut area, Scored::sentence(scored, every));
        area.take_top(1);
        if !scored.is_empty() {
            let columns = [every.name(), "ahead", "from", "forecast", "80% band", "actual", "miss"];
            paint.rows(&mut area, &columns, scored.len(), Some(self.row), |index| {
                let Scored { origin, step, actual, .. } = scored[index];
                let band = format!("{} to {}", words::price(step.low80), words::price(step.high80));
                let [forecast, came] = [step.forecast, actual].map(Cell::Price);
                let miss = Cell::Change(actual / step.forecast - 1.0);
                row![every.label(step.period), step.horizon, origin.format("%-d %b"), forecast, band, came, miss]
            });
        }
    }
}

/// The periods across, with their forecasts. Turns a page to keep the cursor in view.
fn draw_strip(outlook: &Outlook, horizon: usize, cursor: usize, paint: &mut Paint, mut area: Rect) {
    let pattern = if outlook.settings.every == Every::Month { "%b" } else { "%-d%b" };
    let widest = outlook.up_to(horizon).iter().map(|step| words::price(step.forecast).len()).fold(5, usize::max);
    let fits = (usize::from(area.width).saturating_sub(8) / (widest + 1)).max(1);
    let first = (cursor - 1) / fits * fits + 1;
    let shown = first..=horizon.min(first + fits - 1);
    let title = |at: usize| format!("{:>widest$}", outlook.period(at).format(pattern));
    let cell = |at| match outlook.steps.iter().find(|step| step.horizon == at) {
        Some(step) => Cell::Price(step.forecast),
        None => format!("{:>widest$}", "off").into(),
    };
    let forecasts = ["forecast".into()].into_iter().chain(shown.clone().map(cell)).collect();
    paint.table(&mut area, &Table::new([String::new()].into_iter().chain(shown.map(title)), [forecasts]), None);
}

/// The recent means, then the forecast inside its bands. The 95% band would flatten a small chart.
fn fan(outlook: &Outlook, horizon: usize, periods: usize, both_bands: bool, cursor: Option<&Step>) -> Chart {
    let recent = &outlook.recent;
    let first = recent.means.len().saturating_sub(periods);
    let past: Vec<(Day, f64)> = (first..recent.means.len()).map(|at| (recent.start(at), recent.means[at])).collect();
    let start = past.last().map(|&(day, mean)| (day, [mean; 5]));
    let prices = |at| outlook.steps.iter().find(|step| step.horizon == at).map_or([f64::NAN; 5], Step::prices);
    let ahead: Vec<_> = start.into_iter().chain((1..=horizon).map(|at| (outlook.period(at), prices(at)))).collect();
    let band = |low: usize| ahead.iter().map(move |&(day, prices)| (day, prices[low], prices[low + 1]));
    let mut chart = Chart::dated();
    if both_bands {
        chart = chart.band(band(3), Shade::Light);
    }
    chart = chart.band(band(1), Shade::Dense).line("", past, Tone::Plain);
    chart = chart.line("", ahead.iter().map(|&(day, prices)| (day, prices[0])), Tone::Accent);
    cursor.into_iter().fold(chart, |chart, step| chart.cursor(step.period))
}
