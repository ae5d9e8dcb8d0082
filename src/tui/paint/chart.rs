//! Line charts with bands, levels, marks and a cursor.

use unicode_width::UnicodeWidthStr;

use super::{Axis, Carve, Paint, Phrase, Rect};
use crate::export::Tone;
use crate::market::{Day, Periods};

/// Wide enough for most labels, so that the plot does not shift from one series to the next.
const GUTTER: usize = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shade {
    Light,
    Dense,
}

/// Points are x, low and high.
type Band = (Vec<(f64, f64, f64)>, Shade);

struct Trace {
    label: String,
    points: Vec<(f64, f64)>,
    tone: Tone,
}

/// Later lines and bands are drawn over earlier ones. A value that is NaN is a gap.
#[derive(Default)]
pub struct Chart {
    x_axis: Axis,
    y_axis: Axis,
    traces: Vec<Trace>,
    bands: Vec<Band>,
    levels: Vec<f64>,
    marks: Vec<(f64, char, Tone)>,
    cursor: Option<f64>,
    x_range: Option<(f64, f64)>,
    y_range: Option<(f64, f64)>,
    plain: bool,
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
        self.bands.push((points.into_iter().map(|(x, low, high)| (x.into(), low, high)).collect(), shade));
        self
    }

    /// A level to compare with, such as zero. It is always in view.
    pub fn level(mut self, y: f64) -> Chart {
        self.levels.push(y);
        self
    }

    /// A symbol on the bottom row.
    pub fn mark(mut self, x: impl Into<f64>, symbol: char, tone: Tone) -> Chart {
        self.marks.push((x.into(), symbol, tone));
        self
    }

    pub fn cursor(self, x: impl Into<f64>) -> Chart {
        Chart { cursor: Some(x.into()), ..self }
    }

    /// By default, all the points.
    pub fn x_range<X: Into<f64>>(self, low: X, high: X) -> Chart {
        Chart { x_range: Some((low.into(), high.into())), ..self }
    }

    /// By default, what lies in the range of x.
    pub fn y_range(self, low: f64, high: f64) -> Chart {
        Chart { y_range: Some((low, high)), ..self }
    }

    /// Without colours, which are a fifth of a small chart's bytes.
    pub fn plain(mut self) -> Chart {
        self.traces.iter_mut().for_each(|trace| trace.tone = Tone::Plain);
        Chart { plain: true, ..self }
    }

    fn points(&self) -> impl Iterator<Item = (f64, f64)> {
        let lines = self.traces.iter().flat_map(|trace| trace.points.iter().copied());
        let bands = self.bands.iter().flat_map(|band| &band.0).flat_map(|&(x, low, high)| [(x, low), (x, high)]);
        lines.chain(bands).filter(|(x, y)| x.is_finite() && y.is_finite())
    }
}

impl From<Day> for f64 {
    fn from(day: Day) -> f64 {
        day.0.into()
    }
}

/// Never empty: a single value gets room on both sides.
fn span(values: impl Iterator<Item = f64>, room: impl Fn(f64) -> f64) -> Option<(f64, f64)> {
    let (low, high) = values.map(|value| (value, value)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))?;
    Some(if high - low > high.abs() * 1e-9 { (low, high) } else { (low - room(low), high + room(high)) })
}

/// The place, among `count`, of a value in a range.
fn place(value: f64, (low, high): (f64, f64), count: usize) -> usize {
    (((value - low) / (high - low)).clamp(0.0, 1.0) * count.saturating_sub(1) as f64).round() as usize
}

impl Paint<'_> {
    pub fn chart(&mut self, mut area: Rect, chart: &Chart) {
        let xs: Vec<f64> =
            chart.x_range.map_or_else(|| chart.points().map(|point| point.0).collect(), |(a, b)| vec![a, b]);
        let Some(xs) = span(xs.into_iter(), |_| 1.0) else { return };
        let in_view = |x: f64| (xs.0..=xs.1).contains(&x);
        let values = chart.points().filter(|point| in_view(point.0)).map(|point| point.1);
        let ys = span(values.chain(chart.levels.iter().copied()), |y| (y.abs() * 0.05).max(1e-3));
        let Some(ys) = chart.y_range.or(ys) else {
            return self.say(&mut area, ("Nothing to draw in this stretch.", Tone::Dim));
        };
        let labelled: Vec<(char, &Trace)> =
            ('a'..).zip(chart.traces.iter().filter(|trace| !trace.label.is_empty())).collect();
        if !labelled.is_empty() {
            let entries = labelled.iter().map(|(letter, trace)| (format!("{letter} {}  ", trace.label), trace.tone));
            self.say_below(&mut area, entries.fold(Phrase::default(), |legend, (text, tone)| legend.then(text, tone)));
        }
        let faint = if chart.plain { Tone::Plain } else { Tone::Dim };
        let mut x_labels = area.take_bottom(1);
        let y_ticks = chart.y_axis.ticks(ys.0, ys.1, (usize::from(area.height) / 2).clamp(3, 9));
        let gutter = y_ticks.iter().map(|(_, label)| label.width() + 1).fold(GUTTER, usize::max);
        let y_labels = area.take_left(gutter as u16);
        x_labels.take_left(gutter as u16);
        let letters = area.take_right(if labelled.is_empty() { 0 } else { 1 });
        if area.is_empty() {
            return;
        }

        let mut dots = self.dots(area);
        let (across, down) = dots.size();
        let dot = |x: f64, y: f64| (place(x, xs, across), down - 1 - place(y, ys, down));
        for trace in &chart.traces {
            let mut before = None;
            for &(x, y) in &trace.points {
                let here = (in_view(x) && y.is_finite()).then(|| dot(x, y));
                if let Some(here) = here {
                    dots.join(before.unwrap_or(here), here, trace.tone);
                }
                before = here;
            }
        }
        let cell = |x: f64, y: f64| dots.cell_of(dot(x, y).0, dot(x, y).1);

        for (value, label) in &y_ticks {
            let row = cell(xs.0, *value).1;
            self.put(y_labels, 0, row, &format!("{label:>width$}", width = gutter - 1), faint);
        }
        let caret = chart.cursor.filter(|&x| in_view(x)).map(|x| cell(x, ys.0).0);
        let mut free = 0;
        for (value, label) in chart.x_axis.ticks(xs.0, xs.1, usize::from(area.width) / 8) {
            let column = cell(value, ys.0).0.min(usize::from(area.width).saturating_sub(label.width()));
            // Half a label would be misread.
            let covered = caret.is_some_and(|caret| (column..column + label.width()).contains(&caret));
            if column >= free {
                free = column + label.width() + 1;
                self.put(x_labels, column, 0, if covered { "" } else { &label }, Tone::Dim);
            }
        }
        for &level in &chart.levels {
            self.put(area, 0, cell(xs.0, level).1, &"-".repeat(area.width.into()), Tone::Dim);
        }
        for (points, shade) in &chart.bands {
            let known = |&(x, low, high): &(f64, f64, f64)| in_view(x) && low.is_finite() && high.is_finite();
            for (index, to) in points.iter().enumerate().filter(|(_, point)| known(point)) {
                let from = Some(&points[index.saturating_sub(1)]).filter(|point| known(point)).unwrap_or(to);
                let (left, right) = (cell(from.0, ys.0).0, cell(to.0, ys.0).0);
                for column in left..=right {
                    let share = if right > left { (column - left) as f64 / (right - left) as f64 } else { 1.0 };
                    let row = |from: f64, to: f64| cell(xs.0, from + (to - from) * share).1;
                    for row in row(from.2, to.2)..=row(from.1, to.1) {
                        self.put(area, column, row, if *shade == Shade::Dense { ":" } else { "." }, faint);
                    }
                }
            }
        }
        self.show_dots(&dots);
        for (letter, trace) in labelled {
            if let Some(&(x, y)) = trace.points.iter().rfind(|&&(x, y)| in_view(x) && y.is_finite()) {
                let (column, row) = cell(x, y);
                self.put(area.union(letters), column + 1, row, &letter.to_string(), trace.tone);
            }
        }
        for &(x, symbol, tone) in chart.marks.iter().filter(|mark| in_view(mark.0)) {
            self.put(area, cell(x, ys.0).0, usize::from(area.height) - 1, &symbol.to_string(), tone);
        }
        if let Some(x) = chart.cursor.filter(|&x| in_view(x)) {
            self.put(x_labels, cell(x, ys.0).0, 0, "^", Tone::Heading);
            for trace in &chart.traces {
                if let Some(&(x, y)) = trace.points.iter().find(|point| point.0 == x && point.1.is_finite()) {
                    self.put(area, cell(x, y).0, cell(x, y).1, "o", Tone::Heading);
                }
            }
        }
    }
}
