//! What follows a shock: in words, through time, and at chosen dates.

use crate::analysis::Reason;
use crate::analysis::impulse::{Band, Impulse, SHOWN_HORIZONS, Settings};
use crate::export::impulse::{RESPONSE_FIELDS, response_rows};
use crate::export::{Table, Tone};
use crate::jobs::{impulse, sentiment};
use crate::market::{Every, SeriesId, Summary, words};
use crate::tui::paint::{Axis, Chart, Paint, Rect, Shade};
use crate::tui::{Desk, Slot, Step};

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Picture {
    /// One lag through time, with its band.
    #[default]
    Lag,
    Lags,
    LargestRises,
    /// Every horizon from one date, with its band.
    Date,
}

#[derive(Default)]
pub struct Responses {
    pub(super) slot: Slot<Impulse>,
    pub settings: Settings,
    /// The series that the selected one is compared with, in place of posts.
    versus: Option<SeriesId>,
    /// Counts round the report's pairs.
    pub pair: usize,
    picture: Picture,
    /// A place in `SHOWN_HORIZONS`.
    lag: usize,
    /// A place in the report's dates; by default, that of the latest of the largest rises.
    date: Option<usize>,
}

/// With the estimate as a line over its band.
pub fn banded<X: Into<f64> + Copy>(chart: Chart, points: impl IntoIterator<Item = (X, Band)>) -> Chart {
    let points: Vec<_> = points.into_iter().collect();
    let chart = chart.band(points.iter().map(|&(x, band)| (x, band.low, band.high)), Shade::Light);
    chart.line("", points.iter().map(|&(x, band)| (x, band.mean)), Tone::Accent)
}

impl Responses {
    pub fn report(&self) -> Option<&Impulse> {
        self.slot.get()
    }

    pub fn compare(&mut self, versus: Option<SeriesId>) {
        (self.versus, self.pair, self.date) = (versus, 0, None);
    }

    /// `subject` is a series and the topic of its posts.
    pub fn refresh(&mut self, desk: &Desk, subject: Option<(Summary, String)>, every: Every) {
        let settings = self.settings;
        if let Some(both) = self.versus.and_then(|id| Some([desk.selected()?.clone(), desk.find(id)?.clone()])) {
            let key = (both[0].id, both[1].id, every, settings);
            return self.slot.compute(desk, key, move |work| Ok(impulse::of_series(work, &both, every, settings)??));
        }
        let key = (subject.as_ref().map(|(series, topic)| (series.id, topic.clone())), every, settings);
        self.slot.compute(desk, key, move |work| {
            let unpriced = "No price series goes with these posts. Import its prices, or import the posts again with \
                            --product and the product's name.";
            let (series, topic) = subject.ok_or(Reason::new(unpriced))?;
            Ok(impulse::of_posts(work, &series, sentiment::ledger(work)?.find(&topic)?, every, settings)??)
        });
    }

    pub fn next_picture(&mut self) {
        self.picture = match self.picture {
            Picture::Lag => Picture::Lags,
            Picture::Lags => Picture::LargestRises,
            Picture::LargestRises => Picture::Date,
            Picture::Date => Picture::Lag,
        };
    }

    pub fn shift(&mut self, by: isize) {
        match (self.picture, self.report()) {
            (Picture::LargestRises | Picture::Date, Some(report)) => {
                self.date = Some(Step::By(by).from(self.date(report), report.dates.len()));
                self.picture = Picture::Date;
            }
            _ => (self.picture, self.lag) = (Picture::Lag, Step::By(by).from(self.lag, SHOWN_HORIZONS.len())),
        }
    }

    pub fn step(&mut self, step: Step) {
        let pairs = self.report().map_or(1, |report| report.pairs().len());
        self.pair = step.from(self.pair % pairs, pairs);
    }

    fn date(&self, report: &Impulse) -> usize {
        self.date.or(report.largest_rises.last().copied()).unwrap_or(0).min(report.dates.len() - 1)
    }

    pub fn table(&self) -> Option<Table> {
        let report = self.report()?;
        let dates: Vec<usize> = (0..report.dates.len()).collect();
        Some(Table::new(RESPONSE_FIELDS, response_rows(report, &dates, &report.pairs())))
    }

    pub fn draw(&self, paint: &mut Paint, mut area: Rect) {
        let Some(report) = self.slot.or_explain(paint, area) else { return };
        let pairs = report.pairs();
        let pair = pairs[self.pair % pairs.len()];
        paint.heading(&mut area, &report.title(), "");
        for other in pairs {
            paint.put(area, 0, 0, if other == pair { ">" } else { "" }, Tone::Plain);
            let mut indented = Rect { x: area.x + 2, width: area.width.saturating_sub(2), ..area };
            paint.say(&mut indented, report.answer(other));
            (area.y, area.height) = (indented.y, indented.height);
        }
        let tone = if report.converged { Tone::Dim } else { Tone::Warning };
        paint.say_below(&mut area, (format!("{} {}", report.trust(), report.recipe()), tone));
        let (caption, chart) = self.chart(report, pair);
        let caption = format!("Change in {} {caption}", report.spoken(pair.1));
        paint.line(&mut area, (caption, Tone::Heading));
        paint.chart(area, &chart.level(0.0));
    }

    fn chart(&self, report: &Impulse, pair: (usize, usize)) -> (String, Chart) {
        let (every, shock) = (report.every, report.spoken(pair.0));
        let through_time = |lag| report.dates.iter().copied().zip(report.through_time(pair, lag));
        let from_date = |date| (0..).zip(report.responses.at(date, pair.0, pair.1).iter().copied());
        let (dated, counted) = (Chart::new(Axis::Dates, Axis::Percents), Chart::new(Axis::Counts, Axis::Percents));
        match self.picture {
            Picture::Lag => {
                let lag = SHOWN_HORIZONS[self.lag];
                (
                    format!("{} after a rise in {shock}", words::counted(lag, every.name())),
                    banded(dated, through_time(lag)),
                )
            }
            Picture::Lags => {
                let line = |chart: Chart, (place, lag)| {
                    let means = through_time(lag).map(|(day, band)| (day, band.mean));
                    chart.line(&words::counted(lag, every.name()), means, Tone::Series(place))
                };
                (format!("after a rise in {shock}"), SHOWN_HORIZONS.into_iter().enumerate().fold(dated, line))
            }
            Picture::LargestRises => {
                let line = |chart: Chart, (place, &date): (usize, &usize)| {
                    let means = from_date(date).map(|(horizon, band)| (horizon, band.mean));
                    chart.line(&every.label(report.dates[date]), means, Tone::Series(place))
                };
                (
                    format!("by {every}s after, at its three largest rises"),
                    report.largest_rises.iter().enumerate().fold(counted, line),
                )
            }
            Picture::Date => {
                let date = self.date(report);
                (
                    format!("by {every}s after a rise in {}", every.label(report.dates[date])),
                    banded(counted, from_date(date)),
                )
            }
        }
    }
}
