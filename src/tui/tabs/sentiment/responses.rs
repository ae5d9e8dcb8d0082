//! What follows a shock: in words, through time, and at chosen dates.

use super::{SentimentTab, View};
use crate::analysis::Reason;
use crate::analysis::impulse::{Band, Impulse, NoResponse, Pair, Prior, SHOWN_HORIZONS, Settings};
use crate::catalogue::{calendar, say, sentences};
use crate::export::impulse::{RESPONSE_COLUMNS, response_rows};
use crate::export::{Table, Tone};
use crate::jobs::impulse::Other;
use crate::jobs::{impulse, sentiment};
use crate::market::{Every, IndicatorKey, SeriesId, Summary};
use crate::tui::paint::{Axis, Chart, Paint, Rect, Shade};
use crate::tui::{Desk, Slot, Step};
use crate::wording::impulse as wording;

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

/// What the selected series is set beside, in place of posts.
#[derive(Clone, Hash)]
pub enum Versus {
    Series(SeriesId),
    Indicator(IndicatorKey),
}

#[derive(Default)]
pub struct Responses {
    pub(super) slot: Slot<Impulse>,
    indicators: Slot<Vec<IndicatorKey>>,
    settings: Settings,
    versus: Option<Versus>,
    /// Counts round the report's findings.
    finding: usize,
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
    chart.line("", points.iter().map(|&(x, band)| (x, band.mean)), Tone::Series(0))
}

impl Responses {
    pub fn report(&self) -> Option<&Impulse> {
        self.slot.get()
    }

    pub fn compare(&mut self, versus: Option<Versus>) {
        self.versus = versus;
        self.finding = 0;
        self.date = None;
    }

    pub fn read_indicators(&mut self, desk: &Desk) {
        self.indicators.compute(desk, (), impulse::indicators);
    }

    pub fn has_others(&self, desk: &Desk) -> bool {
        desk.selected().is_some() && desk.series().len() + self.indicators.get().map_or(0, Vec::len) > 1
    }

    pub fn choose_other(&self, desk: &mut Desk) {
        let Some(own) = desk.selected() else { return };
        let indicators =
            self.indicators.get().into_iter().flatten().map(|key| (key.title(), Versus::Indicator(key.clone())));
        let others = desk.series().iter().filter(|series| series.id != own.id);
        let choices: Vec<_> =
            indicators.chain(others.map(|series| (series.name.clone(), Versus::Series(series.id)))).collect();
        desk.choose(&say!(impulse_compare_with, series = own.name), choices, |tab: &mut SentimentTab, versus, _| {
            tab.responses.compare(Some(versus));
            tab.show(View::Responses);
        });
    }

    fn other(&self, desk: &Desk) -> Option<Other> {
        Some(match self.versus.as_ref()? {
            Versus::Series(id) => Other::Series(desk.find(*id)?.clone().into()),
            Versus::Indicator(key) => Other::Indicator(key.clone()),
        })
    }

    /// `subject` is a series and the topic of its posts.
    pub fn refresh(&mut self, desk: &Desk, subject: Option<(Summary, String)>, every: Every) {
        let settings = self.settings;
        if let Some((series, other)) = desk.selected().cloned().zip(self.other(desk)) {
            let key = (series.id, self.versus.clone(), every, settings);
            return self
                .slot
                .compute(desk, key, move |work| Ok(impulse::beside(work, &series, &[other], every, settings)??));
        }
        let key = (subject.as_ref().map(|(series, topic)| (series.id, topic.clone())), every, settings);
        self.slot.compute(desk, key, move |work| {
            let (series, topic) = subject.ok_or(Reason::from(NoResponse::Unpriced))?;
            Ok(impulse::of_posts(work, &series, sentiment::counts(work)?.find(&topic)?, every, settings)??)
        });
    }

    pub fn switch_prior(&mut self) {
        self.settings.prior = if self.settings.prior == Prior::Paper { Prior::Learned } else { Prior::Paper };
    }

    pub fn next_finding(&mut self) {
        self.finding += 1;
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
            _ => {
                self.lag = Step::By(by).from(self.lag, SHOWN_HORIZONS.len());
                self.picture = Picture::Lag;
            }
        }
    }

    pub fn step(&mut self, step: Step) {
        let findings = self.report().map_or(1, |report| report.findings.len());
        self.finding = step.from(self.finding % findings, findings);
    }

    fn date(&self, report: &Impulse) -> usize {
        self.date.or(report.largest_rises.last().copied()).unwrap_or(0).min(report.dates.len() - 1)
    }

    pub fn table(&self) -> Option<Table> {
        let report = self.report()?;
        let dates: Vec<usize> = (0..report.dates.len()).collect();
        Some(Table::new(RESPONSE_COLUMNS, response_rows(report, &dates, &report.pairs())))
    }

    pub fn draw(&self, paint: &mut Paint, mut area: Rect) {
        let Some(report) = self.slot.or_explain(paint, area) else { return };
        let pair = report.findings[self.finding % report.findings.len()].pair;
        paint.heading(&mut area, &wording::title(report), "");
        for finding in &report.findings {
            paint.put(area, 0, 0, if finding.pair == pair { ">" } else { "" }, Tone::Accent);
            let mut indented = Rect { x: area.x + 2, width: area.width.saturating_sub(2), ..area };
            paint.say(&mut indented, wording::finding(report, finding));
            area = Rect { y: indented.y, height: indented.height, ..area };
        }
        let trust = sentences(wording::typical_rise(report, pair.shock).into_iter().chain([wording::trust(report)]));
        paint.say_below(&mut area, (trust, if report.converged { Tone::Dim } else { Tone::Warning }));
        paint.heading(&mut area, &self.caption(report, pair), "");
        paint.chart(area, &self.chart(report, pair).level(0.0));
    }

    fn caption(&self, report: &Impulse, pair: Pair) -> String {
        let every = report.every;
        let shock = wording::variable(&report.variables[pair.shock]);
        let response = wording::variable(&report.variables[pair.response]);
        match self.picture {
            Picture::Lag => {
                say!(impulse_chart_lag, response, shock, span = calendar::span(every, SHOWN_HORIZONS[self.lag]))
            }
            Picture::Lags => say!(impulse_chart_lags, response, shock),
            Picture::LargestRises => say!(impulse_chart_rises, response, every),
            Picture::Date => say!(
                impulse_chart_date,
                response,
                every,
                date = calendar::period(every, report.dates[self.date(report)])
            ),
        }
    }

    fn chart(&self, report: &Impulse, pair: Pair) -> Chart {
        let from_date = |date| (0..).zip(report.after(date, pair).iter().copied());
        let dated = Chart::new(Axis::Dates, Axis::Percents);
        let counted = Chart::new(Axis::Counts, Axis::Percents);
        match self.picture {
            Picture::Lag => banded(dated, report.through_time(pair, SHOWN_HORIZONS[self.lag])),
            Picture::Lags => SHOWN_HORIZONS.into_iter().enumerate().fold(dated, |chart, (place, lag)| {
                let means = report.through_time(pair, lag).map(|(day, band)| (day, band.mean));
                chart.line(&calendar::span(report.every, lag), means, Tone::Series(place))
            }),
            Picture::LargestRises => report.largest_rises.iter().enumerate().fold(counted, |chart, (place, &date)| {
                let means = from_date(date).map(|(horizon, band)| (horizon, band.mean));
                chart.line(&calendar::period(report.every, report.dates[date]), means, Tone::Series(place))
            }),
            Picture::Date => banded(counted, from_date(self.date(report))),
        }
    }
}
