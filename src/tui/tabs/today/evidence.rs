//! The grounds for one item, or the standing of one watched series.

use super::TodayTab;
use crate::analysis::review::{Alert, Kind, Standing};
use crate::catalogue::{calendar, say};
use crate::export::prices::quotes_table;
use crate::export::review::{CHANGES, tone};
use crate::export::{Table, Tone, column};
use crate::jobs::records::history_table;
use crate::market::{Day, Doubt, Every, Quote, SeriesKey, Summary, words};
use crate::store::review::Note;
use crate::tui::paint::{Carve, Chart, Paint, Phrase, Rect};
use crate::tui::{Desk, Slot};
use crate::wording::review::unusualness;

const NOTES_SHOWN: usize = 2;
/// In fewer rows than this, the scores would leave none for the chart.
const ROOM_FOR_SCORES: u16 = 14;

pub(super) struct Evidence {
    name: String,
    /// Its period is that of the means that are drawn.
    key: SeriesKey,
    means: Vec<Quote>,
    doubts: Vec<Doubt>,
    notes: Vec<Note>,
    /// Every value that a corrected or disputed quote has had.
    versions: Option<Table>,
}

impl Evidence {
    pub fn request(slot: &mut Slot<Evidence>, series: &Summary, alert: Option<&Alert>, desk: &Desk) {
        let series = series.clone();
        let day = alert.map(|alert| alert.day);
        let (every, days) = match (alert.map(Alert::kind), series.key.every) {
            (Some(Kind::Alps | Kind::Ifpa | Kind::Unusual), _) | (_, Every::Month) => (Every::Month, 5 * 365),
            (None, _) | (_, Every::Week) => (Every::Week, 365),
            _ => (Every::Day, 90),
        };
        let has_versions =
            |alert: &Alert| matches!(alert.kind(), Kind::Conflict | Kind::Republished | Kind::Correction);
        let disputed = alert.is_some_and(|alert| has_versions(alert) && alert.series.len() == 1);
        slot.read(desk, (series.id, day, every, disputed), move |work| {
            let first = every.start(every.period(day.unwrap_or(series.last).min(series.last) - days));
            let clean = work.quick_series(&series)?;
            let quotes: Vec<Quote> = clean.history.all().since(first).iter().collect();
            Ok(Evidence {
                means: Quote::resample(&quotes, every),
                doubts: clean.doubts.into_iter().filter(|doubt| doubt.day >= first).collect(),
                notes: work.store.notes(series.id)?.into_iter().filter(|note| note.day >= first).collect(),
                versions: day.filter(|_| disputed).map(|day| history_table(work.store, series.id, day)).transpose()?,
                name: series.name,
                key: SeriesKey { every, ..series.key },
            })
        });
    }

    pub fn table(&self) -> Table {
        self.versions.clone().unwrap_or_else(|| quotes_table(&self.name, &self.key, &self.means))
    }

    /// It runs on to `today`, so that a missing price shows as a gap.
    fn chart(&self, alert: Option<&Alert>, standing: &Standing, today: Day) -> Chart {
        let every = self.key.every;
        let start = |day: Day| every.start(every.period(day));
        let days: Vec<Day> = self.means.iter().map(|mean| mean.day).collect();
        let points =
            self.means.iter().zip(every.gaps(&days)).flat_map(|(mean, gap)| {
                gap.then_some((mean.day, f64::NAN)).into_iter().chain([(mean.day, mean.price)])
            });
        let mut chart = Chart::dated().line("", points, Tone::Series(0));
        chart = chart.bars(self.means.iter().filter_map(|mean| Some((mean.day, mean.volume?))));
        if let (Some(&first), false) = (days.first(), standing.quiet) {
            chart = chart.x_range(first, start(today.max(standing.figures.date)));
        }
        let (floor, ceiling) = standing.bounds;
        for limit in floor.into_iter().chain(ceiling).filter(|_| alert.is_none_or(|alert| alert.kind().needs_action()))
        {
            chart = chart.level(limit);
        }
        for note in &self.notes {
            chart = chart.mark(start(note.day), '*', Tone::Accent);
        }
        for doubt in &self.doubts {
            chart = chart.mark(start(doubt.day), '?', Tone::Warning);
        }
        match alert {
            Some(alert) => chart.cursor(start(alert.day)),
            None => chart,
        }
    }
}

/// "Change +4.2%  Week -1.0% ..."
fn comparisons(standing: &Standing) -> Phrase {
    let changes =
        CHANGES.into_iter().zip(standing.figures.changes()).filter_map(|(column, change)| Some((column, change?)));
    changes.fold(Phrase::default(), |phrase, (column, change)| {
        phrase.then(column.heading() + " ", Tone::Dim).then(words::change(change) + "  ", Tone::of_change(change))
    })
}

fn draw_answer(paint: &mut Paint, area: &mut Rect, alert: Option<&Alert>, standing: &Standing) {
    paint.heading(area, &alert.map_or(standing.name.clone(), Alert::title), &standing.key.price_unit());
    let date = |day: Day| calendar::period(standing.key.every, day);
    let Some(alert) = alert else {
        let figures = standing.figures;
        paint.line(area, say!(today_last_price, price = words::price(figures.price), date = date(figures.date)));
        if let Some(doubt) = standing.doubt {
            paint.say(
                area,
                (say!(today_doubted, price = words::price(doubt.price), date = date(doubt.day)), Tone::Warning),
            );
        }
        return;
    };
    paint.line(area, (words::capitalised(&alert.headline()), tone(alert)));
    paint.say(area, alert.detail());
    if alert.name != standing.name {
        paint.line(area, (say!(today_one_of_its_series, name = standing.name), Tone::Dim));
    }
}

impl TodayTab {
    pub(super) fn draw_evidence(&self, paint: &mut Paint, mut area: Rect, desk: &Desk) {
        let Some((series, today)) = self.series(desk).zip(self.list.today()) else {
            return paint.say(&mut area, self.alert().map(Alert::detail).unwrap_or_default());
        };
        let Some(standing) = today.review.standing(series.id) else { return };
        let alert = self.alert();
        draw_answer(paint, &mut area, alert, standing);
        let roomy = area.height >= ROOM_FOR_SCORES;
        for line in unusualness(standing).into_iter().rev().filter(|_| roomy) {
            paint.say_below(&mut area, (line, Tone::Dim));
        }
        paint.say_below(&mut area, comparisons(standing));
        let Some(evidence) = self.evidence.or_explain(paint, area) else { return };
        for note in evidence.notes.iter().rev().take(NOTES_SHOWN) {
            let by = say!(today_note, date = calendar::date_near(note.day, today.review.day), user = note.user);
            paint.line(&mut area.take_bottom(1), Phrase::from((by + " ", Tone::Accent)).then(&note.text, Tone::Plain));
        }
        if let Some(versions) = &evidence.versions {
            paint.table(&mut area, &versions.clone().without(&[column!(date), column!(volume)]), None);
        }
        let every = evidence.key.every;
        paint.line(
            &mut area,
            (if every == series.key.every { String::new() } else { say!(today_means, every) }, Tone::Dim),
        );
        paint.chart(area, &evidence.chart(alert, standing, today.review.day));
    }
}
