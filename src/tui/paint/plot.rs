//! Drawing a `Chart`.

use unicode_width::UnicodeWidthStr;

use super::axis::Tick;
use super::chart::{Band, Span, Trace};
use super::{Axis, Carve, Chart, Dots, Paint, Phrase, Rect, Shade};
use crate::catalogue::say;
use crate::export::Tone;
use crate::tui::theme::Role;

/// Wide enough for most labels, so that the plot does not shift from one series to the next.
const GUTTER: usize = 5;
/// A chart beside the list is redrawn at every move, so a lean one is kept this small.
const LEAN_ROWS: u16 = 6;
const LEAN_COLUMNS: u16 = 32;
/// In a narrower chart an upright rule crowds the lines, and is a tenth of its bytes.
const COLUMNS_FOR_DIVIDES: u16 = 50;
/// A lower chart cannot spare a row for the line of its x axis, or a strip for its bars.
const ROWS_FOR_AXIS: u16 = 10;
const COLUMNS_TO_A_LABEL: usize = 7;

/// The area that holds the lines, and where a point falls in it.
struct Plot {
    area: Rect,
    xs: Span,
    ys: Span,
    /// Dots across and down.
    size: (usize, usize),
}

impl Plot {
    fn dot(&self, x: f64, y: f64) -> (usize, usize) {
        (self.xs.place(x, self.size.0), self.size.1 - 1 - self.ys.place(y, self.size.1))
    }

    fn column(&self, x: f64) -> usize {
        self.column_of(self.xs.place(x, self.size.0))
    }

    fn column_of(&self, dot: usize) -> usize {
        dot * usize::from(self.area.width) / self.size.0
    }

    fn row(&self, y: f64) -> usize {
        self.dot(self.xs.low, y).1 * usize::from(self.area.height) / self.size.1
    }

    fn shows(&self, &(x, y): &(f64, f64)) -> bool {
        self.xs.holds(x) && y.is_finite()
    }

    /// A band's low and high at each dot across.
    fn slices(&self, band: &Band) -> Vec<(usize, f64, f64)> {
        let known = |&&(x, low, high): &&(f64, f64, f64)| self.shows(&(x, low)) && high.is_finite();
        let mut slices = Vec::new();
        for (index, to) in band.points.iter().enumerate().filter(|(_, point)| known(point)) {
            let from = Some(&band.points[index.saturating_sub(1)]).filter(known).unwrap_or(to);
            let left = self.xs.place(from.0, self.size.0);
            let right = self.xs.place(to.0, self.size.0);
            slices.extend((left..=right).map(|dot| {
                let share = if right > left { (dot - left) as f64 / (right - left) as f64 } else { 1.0 };
                (dot, from.1 + (to.1 - from.1) * share, from.2 + (to.2 - from.2) * share)
            }));
        }
        slices
    }

    /// Those with a gap on both sides, which as single dots would be missed.
    fn lone_points(&self, trace: &Trace) -> impl Iterator<Item = (f64, f64)> {
        let runs = trace.points.split(|(_, y)| !y.is_finite());
        runs.filter(|run| run.len() == 1).map(|run| run[0]).filter(|point| self.shows(point))
    }

    fn trace(&self, dots: &mut Dots, trace: &Trace, tone: Tone) {
        let mut before = None;
        for point in &trace.points {
            let here = self.shows(point).then(|| self.dot(point.0, point.1));
            if let Some(here) = here {
                dots.join(before.unwrap_or(here), here, tone);
            }
            before = here;
        }
    }
}

impl Shade {
    fn role(self) -> Role {
        if self == Shade::Dense { Role::DenseBand } else { Role::Band }
    }
}

impl Paint<'_> {
    /// Fills the area.
    pub fn chart(&mut self, mut area: Rect, chart: &Chart) {
        let Some((xs, ys)) = chart.ranges() else {
            return self.say(&mut area, (say!(chart_nothing_to_draw), Tone::Dim));
        };
        let labelled: Vec<(char, &Trace)> =
            ('a'..).zip(chart.traces.iter().filter(|trace| !trace.label.is_empty())).collect();
        let lean = self.lean();
        if lean && self.beside_series_list() {
            area.height = area.height.min(LEAN_ROWS + labelled.len() as u16);
            area.width = area.width.min(LEAN_COLUMNS);
        }
        let tone_of = |trace: &Trace| if lean && labelled.is_empty() { Tone::Plain } else { trace.tone };
        self.legend(&mut area, &labelled);

        let roomy = area.height >= ROWS_FOR_AXIS && !self.lean();
        let below = area.take_bottom(1 + u16::from(roomy));
        let has_bars = roomy && chart.bars.iter().any(|&(x, height)| xs.holds(x) && height > 0.0);
        let strip = area.take_bottom(if has_bars { (area.height / 5).max(2) } else { 0 });
        let y_ticks = chart.y_axis.ticks(ys, (usize::from(area.height) / 2).clamp(3, 12));
        let gutter = area.take_left(y_ticks.iter().map(|tick| tick.label.width() + 1).fold(GUTTER, usize::max) as u16);
        let letters = area.take_right((!labelled.is_empty()).into());
        if area.is_empty() {
            return;
        }
        let mut lines = self.dots(area);
        let plot = Plot { area, xs, ys, size: lines.size() };

        self.y_axis(&plot, gutter, &y_ticks);
        self.x_axis(&plot, below, chart);
        self.bars(&plot, strip, &chart.bars);
        self.guides(&plot, chart);
        for trace in &chart.traces {
            plot.trace(&mut lines, trace, tone_of(trace));
        }
        self.show_dots(&lines);
        for trace in &chart.traces {
            for (x, y) in plot.lone_points(trace) {
                self.put(area, plot.column(x), plot.row(y), "•", tone_of(trace));
            }
        }
        for (letter, trace) in &labelled {
            if let Some(&(x, y)) = trace.points.iter().rfind(|point| plot.shows(point)) {
                self.put(area.union(letters), plot.column(x) + 1, plot.row(y), &letter.to_string(), trace.tone);
            }
        }
        self.marks(&plot, chart);
        for band in &chart.bands {
            self.tint_band(&plot, band);
        }
    }

    /// Each entry stays on one row.
    fn legend(&mut self, area: &mut Rect, labelled: &[(char, &Trace)]) {
        let mut rows: Vec<Phrase> = Vec::new();
        for (letter, trace) in labelled {
            let entry = format!("{letter} {}  ", trace.label);
            let row = rows.pop_if(|row| row.width() + entry.trim_end().width() <= area.width.into());
            rows.push(row.unwrap_or_default().then(entry, trace.tone));
        }
        let mut strip = area.take_bottom(rows.len() as u16);
        for row in rows {
            self.line(&mut strip, row);
        }
    }

    fn y_axis(&mut self, plot: &Plot, gutter: Rect, ticks: &[Tick]) {
        let width = usize::from(gutter.width).saturating_sub(1);
        for tick in ticks {
            self.put(gutter, 0, plot.row(tick.value), &padded(&tick.label, width), Tone::Dim);
        }
        self.upright(gutter, width);
    }

    fn upright(&mut self, area: Rect, x: usize) {
        if !self.lean() {
            for y in 0..area.height.into() {
                self.put_as(area, x, y, "│", Role::Edge);
            }
        }
    }

    /// `below` is as wide as the whole chart, and has a row for the axis' line if it has two.
    fn x_axis(&mut self, plot: &Plot, mut below: Rect, chart: &Chart) {
        let left = usize::from(plot.area.x - below.x);
        let width = usize::from(plot.area.width);
        let labels = below.take_bottom(1);
        self.put_as(below, left - 1, 0, &format!("└{}", "─".repeat(width)), Role::Edge);
        let caret = chart.cursor.filter(|&x| plot.xs.holds(x)).map(|x| left + plot.column(x));
        let mut free = 0;
        let ticks = chart.x_axis.ticks(plot.xs, width / COLUMNS_TO_A_LABEL);
        if let Some(year) = chart.x_axis.corner(plot.xs, &ticks) {
            free = self.put(labels, 0, 0, &year, Tone::Dim) + 1;
        }
        for tick in ticks {
            let at = left + plot.column(tick.value);
            let length = tick.label.width();
            let start = at.saturating_sub(length / 2).min((left + width).saturating_sub(length));
            // Half a label would be misread.
            let covered = below.is_empty() && caret.is_some_and(|caret| (start..start + length).contains(&caret));
            if start >= free && !covered {
                free = self.put(labels, start, 0, &tick.label, Tone::Dim) + 1;
                self.put_as(below, at, 0, "┬", Role::Edge);
            }
        }
        if let Some(caret) = caret {
            self.put(if below.is_empty() { labels } else { below }, caret, 0, "^", Tone::Heading);
        }
    }

    /// A column shows the mean of the bars that fall in it. `strip` is as wide as the whole chart.
    fn bars(&mut self, plot: &Plot, strip: Rect, bars: &[(f64, f64)]) {
        if strip.is_empty() {
            return;
        }
        let mut columns = vec![Vec::new(); plot.area.width.into()];
        for &(x, height) in bars.iter().filter(|bar| plot.shows(bar)) {
            columns[plot.column(x)].push(height);
        }
        let means: Vec<f64> = columns.iter().map(|bars| bars.iter().sum::<f64>() / bars.len().max(1) as f64).collect();
        let tallest = means.iter().copied().fold(0.0, f64::max);
        let left = usize::from(plot.area.x - strip.x);
        self.put(strip, 0, 0, &padded(&Axis::brief(tallest), left - 1), Tone::Dim);
        self.upright(strip, left - 1);
        let ramp = self.theme.ramp();
        for (column, mean) in means.iter().enumerate() {
            let rows = mean / tallest * f64::from(strip.height);
            for (filled, y) in (0..usize::from(strip.height)).rev().enumerate().filter(|&(up, _)| rows > up as f64) {
                let symbol = ramp.get(((rows - filled as f64) * ramp.len() as f64) as usize).unwrap_or(&'█');
                self.put_as(strip, left + column, y, &symbol.to_string(), Role::Edge);
            }
        }
    }

    /// What lies behind the lines: levels, divides, and the dotted edges of bands that the theme cannot tint.
    fn guides(&mut self, plot: &Plot, chart: &Chart) {
        for &level in &chart.levels {
            self.put(plot.area, 0, plot.row(level), &"-".repeat(plot.area.width.into()), Tone::Dim);
        }
        for &x in chart.divides.iter().filter(|&&x| plot.xs.holds(x) && plot.area.width >= COLUMNS_FOR_DIVIDES) {
            self.upright(plot.area, plot.column(x));
        }
        let mut edges = self.dots(plot.area);
        for band in chart.bands.iter().filter(|band| self.theme.tint(band.shade.role()).is_none()) {
            let spacing = if band.shade == Shade::Dense { 2 } else { 4 };
            for (dot, low, high) in plot.slices(band).into_iter().filter(|slice| slice.0 % spacing == 0) {
                for y in [low, high] {
                    edges.set(dot, plot.dot(plot.xs.low, y).1, Tone::Dim);
                }
            }
        }
        self.show_dots(&edges);
    }

    fn marks(&mut self, plot: &Plot, chart: &Chart) {
        if let Some(cursor) = chart.cursor {
            let points = chart.traces.iter().flat_map(|trace| &trace.points);
            for &(x, y) in points.filter(|point| point.0 == cursor && plot.shows(point)) {
                self.put(plot.area, plot.column(x), plot.row(y), "o", Tone::Heading);
            }
        }
        for mark in chart.marks.iter().filter(|mark| plot.xs.holds(mark.x)) {
            let row = plot.row(mark.y.unwrap_or(plot.ys.low));
            self.put(plot.area, plot.column(mark.x), row, &mark.symbol.to_string(), mark.tone);
        }
    }

    /// A band is a colour behind the cells, so it hides nothing.
    fn tint_band(&mut self, plot: &Plot, band: &Band) {
        for (dot, low, high) in plot.slices(band) {
            let top = plot.row(high.max(low)) as u16;
            let bottom = plot.row(high.min(low)) as u16;
            let x = plot.area.x + plot.column_of(dot) as u16;
            self.tint(Rect::new(x, plot.area.y + top, 1, bottom + 1 - top), band.shade.role());
        }
    }
}

fn padded(label: &str, width: usize) -> String {
    " ".repeat(width.saturating_sub(label.width())) + label
}
