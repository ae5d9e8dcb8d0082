//! The grounds for one item, or the standing of one watched series.

use super::TodayTab;
use super::views::indented;
use crate::analysis::prices::PriceLine;
use crate::analysis::review::{Alert, Indicator, Kind, Standing};
use crate::export::prices::quotes_table;
use crate::export::review::{COMPARISONS, phase, tone};
use crate::export::{Table, Tone};
use crate::jobs::ledger::history_table;
use crate::market::{Day, Every, Summary, words};
use crate::store::review::Note;
use crate::tui::paint::{Carve, Chart, Paint, Phrase, Rect};
use crate::tui::{Desk, Slot};

const NOTES_SHOWN: usize = 2;

pub(super) struct Evidence {
    line: PriceLine,
    /// The first day drawn.
    first: Day,
    notes: Vec<Note>,
    /// Every value that a corrected or disputed quote has had.
    versions: Option<Table>,
}

impl Evidence {
    pub fn request(slot: &mut Slot<Evidence>, series: &Summary, alert: Option<&Alert>, desk: &Desk) {
        let (series, day) = (series.clone(), alert.map(|alert| alert.day));
        let (every, days) = match (alert.map(|alert| alert.kind), series.key.every) {
            (Some(Kind::Alps | Kind::Ifpa), _) | (_, Every::Month) => (Every::Month, 5 * 365),
            (None, _) | (_, Every::Week) => (Every::Week, 365),
            _ => (Every::Day, 90),
        };
        let disputed = alert
            .is_some_and(|alert| matches!(alert.kind, Kind::Conflict | Kind::Correction) && alert.series.len() == 1);
        slot.read(desk, (series.id, day, every, disputed), move |work| {
            let (store, id) = (work.store, series.id);
            let versions = day.filter(|_| disputed).map(|day| history_table(store, id, day)).transpose()?;
            let first =
                (day.unwrap_or(series.last).min(series.last) - days).max(every.start(every.period(series.first)));
            Ok(Evidence {
                line: PriceLine::new(series, store.quotes(id)?, every),
                first,
                notes: store.notes(id)?,
                versions,
            })
        });
    }

    pub fn table(&self) -> Table {
        let PriceLine { series, quotes, every, .. } = &self.line;
        let key = crate::market::SeriesKey { every: *every, ..series.key.clone() };
        let shown = &quotes[quotes.partition_point(|quote| quote.day < self.first)..];
        self.versions.clone().unwrap_or_else(|| quotes_table(&series.name, &key, shown))
    }

    fn chart(&self, alert: Option<&Alert>, standing: Option<&Standing>) -> Chart {
        let line = &self.line;
        let mut chart = Chart::dated().line("", line.prices(self.first, line.series.last), Tone::Series(0));
        let (floor, ceiling) = standing.map(|standing| standing.bounds).unwrap_or_default();
        for limit in floor.into_iter().chain(ceiling).filter(|_| alert.is_none_or(|alert| alert.kind.waits())) {
            chart = chart.level(limit);
        }
        for note in &self.notes {
            chart = chart.mark(line.every.start(line.every.period(note.day)), '*', Tone::Accent);
        }
        match alert.and_then(|alert| line.quotes.get(line.index_at(alert.day))) {
            Some(quote) => chart.cursor(quote.day),
            None => chart,
        }
    }
}

/// "Day +4.2%  Week -1.0% ..."
fn comparisons(standing: &Standing) -> Phrase {
    let changes =
        COMPARISONS[2..].iter().zip(standing.figures.changes()).filter_map(|(name, change)| Some((name, change?)));
    changes.fold(Phrase::default(), |phrase, (name, change)| {
        phrase.then(format!("{name} "), Tone::Dim).then(format!("{}  ", words::change(change)), Tone::of_change(change))
    })
}

impl TodayTab {
    pub(super) fn draw_evidence(&self, paint: &mut Paint, area: Rect, desk: &Desk) {
        let (Some(series), Some(today)) = (self.list.series(desk), self.list.today()) else { return };
        let (mut area, alert, standing) = (indented(area), self.list.alert(), today.review.standing(series.id));
        paint.heading(&mut area, alert.map_or(&series.name, |alert| &alert.name), &series.key.price_unit());
        match alert {
            Some(alert) => {
                paint.line(&mut area, (&alert.headline, tone(alert)));
                paint.say(&mut area, &alert.detail);
            }
            None => paint
                .line(&mut area, format!("{} ({}).", words::price(series.price), series.key.every.label(series.last))),
        }
        if alert.is_some_and(|alert| alert.name != series.name) {
            paint.line(&mut area, (format!("One of its series: {}", series.name), Tone::Dim));
        }
        area.take_top(1);
        if let Some(standing) = standing {
            let (alps, ifpa) = (phase(Indicator::Alps, &standing.alps), phase(Indicator::Ifpa, &standing.ifpa));
            paint.say_below(&mut area, format!("ALPS: {alps}. IFPA: {ifpa}."));
            paint.say_below(&mut area, comparisons(standing));
        }
        let Some(evidence) = self.evidence.or_explain(paint, area) else { return };
        for note in evidence.notes.iter().rev().take(NOTES_SHOWN).filter(|note| note.day >= evidence.first) {
            let said = Phrase::from((format!("* {}, {}: ", note.day.format("%-d %b"), note.user), Tone::Accent));
            paint.line(&mut area.take_bottom(1), said.then(&note.text, Tone::Plain));
        }
        if let Some(versions) = &evidence.versions {
            paint.table(&mut area, &versions.clone().without(&["batch", "date", "volume"]), None);
            area.take_top(1);
        }
        if evidence.line.every != series.key.every {
            paint.line(&mut area, (format!("{} means", evidence.line.every.adjective()), Tone::Dim));
        }
        paint.chart(area, &evidence.chart(alert, standing));
    }
}
