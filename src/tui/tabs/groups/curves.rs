//! One series' epoch curves under its price, and the curves behind its delay and dimension.

use super::{Detail, GroupsTab, View};
use crate::analysis::groups::{Curves, Epoch, Measures, Panel, Report, Settings, Study};
use crate::catalogue::{Label, label, say};
use crate::export::Tone;
use crate::market::{Day, words};
use crate::tui::Desk;
use crate::tui::paint::{Axis, Carve, Chart, Paint, Phrase, Rect};
use crate::wording::groups as wording;

/// A title, a chart and its dates.
const ROWS_FOR_A_CURVE: u16 = 9;

struct Measure {
    title: Label,
    axis: Axis,
    pick: fn(&Measures) -> f64,
}

const MEASURES: [Measure; 7] = [
    Measure { title: label!(groups_measure_tt), axis: Axis::Numbers, pick: |measures| measures.tt },
    Measure { title: label!(groups_measure_det), axis: Axis::Percents, pick: |measures| measures.det },
    Measure { title: label!(groups_measure_lam), axis: Axis::Percents, pick: |measures| measures.lam },
    Measure { title: label!(groups_measure_l), axis: Axis::Numbers, pick: |measures| measures.l },
    Measure { title: label!(groups_measure_rr), axis: Axis::Percents, pick: |measures| measures.rr },
    Measure { title: label!(groups_measure_lmax), axis: Axis::Numbers, pick: |measures| measures.lmax as f64 },
    Measure { title: label!(groups_measure_entropy), axis: Axis::Numbers, pick: |measures| measures.entropy },
];

impl GroupsTab {
    pub(super) fn draw_detail(&self, report: &Report, paint: &mut Paint, mut area: Rect, desk: &Desk) {
        let remark = match self.view {
            View::Plot => say!(groups_remark_plot),
            View::Epochs => desk.selected().map(|series| series.key.price_unit()).unwrap_or_default(),
            _ => say!(groups_remark_diagnostics),
        };
        let Some((panel, at)) = self.introduce(report, &remark, paint, &mut area, desk) else { return };
        self.draw_close_up(report, (panel, at), paint, area);
    }

    pub(super) fn draw_close_up(&self, report: &Report, (panel, at): (&Panel, usize), paint: &mut Paint, area: Rect) {
        let member = &panel.members[at];
        match self.details.or_explain(paint, area).and_then(|details| details.first()) {
            Some(Detail::Recent(prices)) => {
                paint.chart(area, &Chart::dated().line("", prices.iter().copied(), Tone::Series(0)))
            }
            Some(Detail::Plot(plot)) => self.draw_plot(member, plot, paint, area),
            Some(Detail::Epochs { prices, epochs }) => {
                let length = report.settings.epoch(panel.every);
                self.draw_epochs(&member.study, (prices, epochs, length), paint, area);
            }
            Some(Detail::Curves(curves)) => draw_choices(&member.study, &report.settings, curves, paint, area),
            None => {}
        }
    }

    fn draw_epochs(
        &self,
        study: &Study,
        (prices, epochs, length): (&[(Day, f64)], &[Epoch], usize),
        paint: &mut Paint,
        mut area: Rect,
    ) {
        let current = epochs.get(epochs.len().saturating_sub(1).saturating_sub(self.epochs_back));
        let Some(current) = current else {
            paint.say(&mut area, say!(groups_no_epoch, length));
            return paint.chart(area, &Chart::dated().line("", prices.iter().copied(), Tone::Series(0)));
        };
        paint.say(&mut area.take_top(if area.width >= 100 { 1 } else { 2 }), wording::epoch(study, current));
        let change = study.changes.iter().rfind(|change| change.day <= current.last || self.epochs_back == 0);
        let change =
            change.map_or(say!(groups_no_change), |change| format!("! {}", wording::change(&say!(groups_it), change)));
        paint.say(&mut area.take_bottom(if area.width >= 120 { 1 } else { 2 }), change);

        let frame = |axis: Axis| Chart::new(Axis::Dates, axis).x_range(prices[0].0, prices[prices.len() - 1].0);
        let curves = usize::from(area.height / ROWS_FOR_A_CURVE).clamp(2, 5) - 1;
        let rows = (area.height + 1) / (curves as u16 + 1);
        let price = frame(Axis::Numbers).line("", smoothed(prices, 2 * usize::from(area.width)), Tone::Series(0));
        let price = study.changes.iter().fold(price, |chart, change| chart.mark(change.day, '!', Tone::Warning));
        paint.chart(area.take_top(area.height.saturating_sub(rows * curves as u16)), &price);
        for index in 0..curves {
            let Measure { title, axis, pick } = MEASURES[(self.measure + index) % MEASURES.len()];
            let mut strip = area.take_top(rows);
            let value = pick(&current.measures);
            let value = if axis == Axis::Percents { words::percent(value) } else { words::number(value, 1) };
            let title = Phrase::from((say!(groups_measure_value, title, value), Tone::Series(index + 1)));
            paint.line(&mut strip, title.then(format!("  {}", say!(groups_measure_window, length)), Tone::Dim));
            let points = epochs.iter().enumerate().flat_map(|(at, epoch)| {
                // An off-season is left blank rather than bridged.
                let apart = at > 0 && epoch.last - epochs[at - 1].last > length as i32 * study.every.days() / 3;
                apart.then_some((epoch.last, f64::NAN)).into_iter().chain([(epoch.last, pick(&epoch.measures))])
            });
            paint.chart(strip, &frame(axis).line("", points, Tone::Series(index + 1)).cursor(current.last));
        }
    }
}

/// At most about `count` means of runs of quotes, keeping the gaps: every quote of ten years would be a smear.
fn smoothed(prices: &[(Day, f64)], count: usize) -> Vec<(Day, f64)> {
    let stretches = prices.chunk_by(|a, b| a.1.is_nan() == b.1.is_nan());
    let runs = stretches.flat_map(|stretch| stretch.chunks(prices.len().div_ceil(count.max(1)).max(1)));
    runs.map(|run| (run[run.len() / 2].0, run.iter().map(|point| point.1).sum::<f64>() / run.len() as f64)).collect()
}

fn draw_choices(study: &Study, settings: &Settings, curves: &Curves, paint: &mut Paint, mut area: Rect) {
    let delay = wording::delay_choice(study, settings, curves);
    let dimension = wording::dimension_choice(study, settings, curves);
    paint.say_below(&mut area, wording::threshold_choice(study, settings));
    area.take_bottom(1);
    let mut left = area.take_left(area.width / 2);
    area.take_left(2);
    let points = |values: &[f64], first: u32| (first..).zip(values.iter().copied()).collect::<Vec<_>>();
    let information = Chart::new(Axis::Counts, Axis::Numbers).line("", points(&curves.information, 0), Tone::Series(0));
    let parted =
        Chart::new(Axis::Counts, Axis::Percents).line("", points(&curves.false_neighbours, 1), Tone::Series(1));
    let charts = [
        (&mut left, delay, say!(groups_information_chart), information.cursor(study.embedding.delay as f64)),
        (
            &mut area,
            dimension,
            say!(groups_false_neighbours_chart),
            parted.level(curves.few_false).cursor(study.embedding.dimension as f64),
        ),
    ];
    for (area, choice, title, chart) in charts {
        paint.say(&mut area.take_top(4), choice);
        paint.line(area, (title, Tone::Dim));
        paint.chart(*area, &chart);
    }
}
