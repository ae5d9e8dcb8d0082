//! Bullishness, attention and the price change, one above the other on one calendar.

use super::{Board, SentimentTab};
use crate::analysis::sentiment::{Index, Period, log_changes};
use crate::export::Tone;
use crate::jobs::sentiment::JOB;
use crate::market::words;
use crate::row;
use crate::tui::Desk;
use crate::tui::paint::{Axis, Carve, Chart, Paint, Phrase, Rect};

impl SentimentTab {
    pub(super) fn draw_index(
        &self,
        paint: &mut Paint,
        mut area: Rect,
        desk: &Desk,
        board: &Board,
        index: &Index,
        period: &Period,
    ) {
        let mut list = area.take_left((area.width / 4).clamp(16, 30));
        area.take_left(2);
        let place = board.topics.iter().position(|topic| topic.0 == index.topic);
        paint.rows(&mut list, &["About", "Posts"], board.topics.len(), place, |at| {
            row![&board.topics[at].0, board.topics[at].1]
        });

        let series = self.series(desk);
        let priced = if desk.is_stale(&JOB) {
            "updating".into()
        } else {
            series.map_or("no prices for it".into(), |series| format!("price of {}", series.name))
        };
        paint.heading(&mut area, &format!("{}, by {}", index.topic, index.every), &priced);
        paint.say(&mut area, index.sentence(period));
        let mut foot = board.ledger.judged_by();
        if let Some(selected) = desk.selected().filter(|series| board.ledger.of_product(&series.key.product).is_none())
        {
            foot += &format!(" No posts about {}.", selected.key.product);
        }
        paint.say_below(&mut area, (foot, Tone::Dim));

        // A page of periods at a time, few enough to be told apart.
        let (count, room) = (index.periods.len(), if area.width < 90 { 24 } else { usize::from(area.width) / 24 * 12 });
        let last = count - self.back.min(count - 1) / room * room;
        let shown = &index.periods[last.saturating_sub(room)..last];
        let starts = || shown.iter().map(|period| period.start);
        let column = |value: &dyn Fn(&Period) -> Option<f64>| {
            shown.iter().map(|period| value(period).unwrap_or(f64::NAN)).collect()
        };
        let attention = if period.tally.counted > 0 { "Read, change in views" } else { "Read, change in posts" };
        let mut panels: Vec<(&str, Axis, Vec<f64>)> = vec![
            ("BI, bullishness", Axis::Numbers, column(&|period| period.bi)),
            (attention, Axis::Numbers, column(&|period| index.fair_read(period))),
        ];
        if let Some(prices) = series.filter(|series| series.key.every <= index.every).and(self.prices.get()) {
            panels.push((
                "Price change",
                Axis::Percents,
                log_changes(prices, starts()).into_iter().map(f64::exp_m1).collect(),
            ));
        }
        let parts = panels.len();
        for (part, (title, axis, values)) in panels.into_iter().enumerate() {
            // Each chart's row of dates is covered by the next one's title, so only the last shows them.
            let rows = area.height.saturating_sub(1) / (parts - part) as u16;
            let mut panel = Rect { height: (rows + 1).min(area.height), ..area };
            paint.clear(panel);
            area.take_top(rows);
            let now =
                starts().zip(&values).find(|(start, _)| *start == period.start).map_or(f64::NAN, |(_, &value)| value);
            let now = if axis == Axis::Percents { words::change(now) } else { words::number(now, 2) };
            paint.line(&mut panel, Phrase::from((title, Tone::Series(part))).then(format!("  {now}"), Tone::Plain));
            let chart = Chart::new(Axis::Dates, axis).line("", starts().zip(values), Tone::Series(part)).level(0.0);
            paint.chart(panel, &chart.x_range(shown[0].start, shown[shown.len() - 1].start).cursor(period.start));
        }
    }
}
