//! What a line chart holds: lines, bands, levels, marks, bars and a cursor.
//!
//! ratatui's `Chart` has no bands or gaps, and spreads its labels evenly, where these need round values and dates.

use super::Axis;
use crate::export::Tone;
use crate::market::{Day, Periods};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shade {
    Light,
    Dense,
}

pub(super) struct Band {
    /// x, low and high.
    pub points: Vec<(f64, f64, f64)>,
    pub shade: Shade,
}

pub(super) struct Trace {
    pub label: String,
    pub points: Vec<(f64, f64)>,
    pub tone: Tone,
}

pub(super) struct Mark {
    pub x: f64,
    /// None for the bottom row.
    pub y: Option<f64>,
    pub symbol: char,
    pub tone: Tone,
}

/// Later lines and bands are drawn over earlier ones. A value that is NaN is a gap.
#[derive(Default)]
pub struct Chart {
    pub(super) x_axis: Axis,
    pub(super) y_axis: Axis,
    pub(super) traces: Vec<Trace>,
    pub(super) bands: Vec<Band>,
    pub(super) levels: Vec<f64>,
    pub(super) divides: Vec<f64>,
    pub(super) marks: Vec<Mark>,
    pub(super) bars: Vec<(f64, f64)>,
    pub(super) cursor: Option<f64>,
    x_range: Option<(f64, f64)>,
}

impl Chart {
    pub fn new(x_axis: Axis, y_axis: Axis) -> Chart {
        Chart { x_axis, y_axis, ..Chart::default() }
    }

    /// Prices over time.
    pub fn dated() -> Chart {
        Chart::new(Axis::Dates, Axis::Numbers)
    }

    /// Points in the order of x. Lines with a label get a legend, and a letter at their end.
    pub fn line<X: Into<f64>>(mut self, label: &str, points: impl IntoIterator<Item = (X, f64)>, tone: Tone) -> Chart {
        let points = points.into_iter().map(|(x, y)| (x.into(), y)).collect();
        self.traces.push(Trace { label: label.into(), points, tone });
        self
    }

    pub fn periods(self, label: &str, periods: &Periods, tone: Tone) -> Chart {
        self.line(label, periods.means.iter().enumerate().map(|(index, &mean)| (periods.start(index), mean)), tone)
    }

    /// Points are x, low and high.
    pub fn band<X: Into<f64>>(mut self, points: impl IntoIterator<Item = (X, f64, f64)>, shade: Shade) -> Chart {
        let points = points.into_iter().map(|(x, low, high)| (x.into(), low, high)).collect();
        self.bands.push(Band { points, shade });
        self
    }

    /// A level to compare with, such as zero. It is always in view.
    pub fn level(mut self, y: f64) -> Chart {
        self.levels.push(y);
        self
    }

    /// A symbol on the bottom row.
    pub fn mark(mut self, x: impl Into<f64>, symbol: char, tone: Tone) -> Chart {
        self.marks.push(Mark { x: x.into(), y: None, symbol, tone });
        self
    }

    /// A symbol at a point, or at the nearest edge if the point is above or below the chart.
    pub fn spot(mut self, x: impl Into<f64>, y: f64, symbol: char, tone: Tone) -> Chart {
        self.marks.push(Mark { x: x.into(), y: Some(y), symbol, tone });
        self
    }

    /// An upright rule, as between the past and a forecast.
    pub fn divide(mut self, x: impl Into<f64>) -> Chart {
        self.divides.push(x.into());
        self
    }

    /// Volumes, in a strip under the lines with a scale of its own. A low chart leaves them out.
    pub fn bars<X: Into<f64>>(self, points: impl IntoIterator<Item = (X, f64)>) -> Chart {
        Chart { bars: points.into_iter().map(|(x, height)| (x.into(), height)).collect(), ..self }
    }

    pub fn cursor(self, x: impl Into<f64>) -> Chart {
        Chart { cursor: Some(x.into()), ..self }
    }

    /// By default, all the points.
    pub fn x_range<X: Into<f64>>(self, low: X, high: X) -> Chart {
        Chart { x_range: Some((low.into(), high.into())), ..self }
    }

    /// The ranges of x and y. None if no point lies in the range of x.
    pub(super) fn ranges(&self) -> Option<(Span, Span)> {
        let xs = match self.x_range {
            Some((low, high)) => Span::around([low, high].into_iter(), |_| 1.0),
            None => Span::around(self.points().map(|(x, _)| x), |_| 1.0),
        }?;
        let room = |y: f64| (y.abs() * 0.05).max(1e-3);
        let in_view = self.points().filter(|&(x, _)| xs.holds(x)).map(|(_, y)| y);
        let ys = Span::around(in_view.chain(self.levels.iter().copied()), room)?;
        Some((xs, ys))
    }

    fn points(&self) -> impl Iterator<Item = (f64, f64)> {
        let lines = self.traces.iter().flat_map(|trace| trace.points.iter().copied());
        let bands = self.bands.iter().flat_map(|band| &band.points).flat_map(|&(x, low, high)| [(x, low), (x, high)]);
        lines.chain(bands).filter(|(x, y)| x.is_finite() && y.is_finite())
    }
}

impl From<Day> for f64 {
    fn from(day: Day) -> f64 {
        day.0.into()
    }
}

/// A range of values that is never empty.
#[derive(Clone, Copy)]
pub(super) struct Span {
    pub low: f64,
    pub high: f64,
}

impl Span {
    /// A single value gets `room` on both sides.
    fn around(values: impl Iterator<Item = f64>, room: impl Fn(f64) -> f64) -> Option<Span> {
        let spans = values.filter(|value| value.is_finite()).map(|value| Span { low: value, high: value });
        let Span { low, high } = spans.reduce(|a, b| Span { low: a.low.min(b.low), high: a.high.max(b.high) })?;
        let spread = high - low > high.abs() * 1e-9;
        Some(if spread { Span { low, high } } else { Span { low: low - room(low), high: high + room(high) } })
    }

    pub fn holds(self, value: f64) -> bool {
        (self.low..=self.high).contains(&value)
    }

    /// Which of `count` even places is nearest to a value.
    pub fn place(self, value: f64, count: usize) -> usize {
        let share = ((value - self.low) / (self.high - self.low)).clamp(0.0, 1.0);
        (share * count.saturating_sub(1) as f64).round() as usize
    }
}
