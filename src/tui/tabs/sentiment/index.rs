//! Bullishness, attention and the price change, one above the other on one calendar.

use std::collections::BTreeMap;

use super::SentimentTab;
use crate::analysis::sentiment::{Index, Period, PostCounts, price_changes};
use crate::catalogue::{say, sentences};
use crate::export::Tone;
use crate::jobs::sentiment::JOB;
use crate::market::{Day, Every, words};
use crate::row;
use crate::tui::Desk;
use crate::tui::paint::{Axis, Carve, Chart, Paint, Phrase, Rect};
use crate::wording::sentiment as wording;

/// The charts show a page of periods at a time, few enough to be told apart: these, to every so many columns.
const PAGE_STEP: usize = 12;
const COLUMNS_TO_A_STEP: usize = 24;

/// As fractions, by the first day of the period.
pub type PriceChanges = BTreeMap<Day, f64>;

pub struct Entry {
    pub topic: String,
    posts: usize,
    pub weeks: Index,
    pub months: Index,
}

/// The counts, and every index of them, largest topic first.
pub struct Board {
    pub counts: PostCounts,
    pub entries: Vec<Entry>,
    pub adverts: usize,
}

impl Board {
    pub fn new(counts: PostCounts) -> Board {
        let entries = counts.topics().into_iter().map(|topic| Entry {
            topic: topic.name.clone(),
            posts: topic.posts(),
            weeks: Index::new(topic, Every::Week, None),
            months: Index::new(topic, Every::Month, None),
        });
        Board { entries: entries.collect(), adverts: counts.adverts(), counts }
    }
}

/// One chart's title, and its value in each period.
type Strip<'a> = (String, &'a dyn Fn(&Period) -> Option<f64>);

impl SentimentTab {
    pub(super) fn refresh_prices(&mut self, desk: &Desk) {
        let every = self.every();
        let Some(series) = self.series.clone() else { return };
        self.prices.compute(desk, (series.id, series.digest, every), move |work| {
            Ok(price_changes(&work.quick_series(&series)?.history.all().means(every)))
        });
    }

    pub(super) fn draw_index(&self, paint: &mut Paint, mut area: Rect, desk: &Desk, board: &Board, index: &Index) {
        let width = (area.width / 4).clamp(16, 30);
        let mut list = paint.pane_left(&mut area, width);
        paint.list(
            &mut list,
            &[say!(sentiment_title_about), say!(sentiment_title_posts)],
            board.entries.len(),
            Some(self.row(board)),
            |at| row![wording::topic(&board.entries[at].topic), board.entries[at].posts],
        );

        let remark = match &self.series {
            _ if desk.is_stale(&JOB) => say!(sentiment_updating),
            Some(series) => say!(sentiment_price_of, series = series.name),
            None => say!(sentiment_unpriced),
        };
        paint.heading(
            &mut area,
            &say!(sentiment_index_title, topic = wording::topic(&index.topic), every = index.every),
            &remark,
        );
        paint.say(&mut area, wording::period(index, self.period(index)));
        let unmentioned = self.unmentioned.iter().map(|product| say!(sentiment_unmentioned, product));
        let set_aside = (board.adverts > 0).then(|| say!(sentiment_set_aside, count = board.adverts));
        let foot = [wording::judged_by(&board.counts.validation)].into_iter().chain(set_aside).chain(unmentioned);
        paint.say_below(&mut area, (sentences(foot), Tone::Dim));

        let prices = self.series.as_ref().filter(|series| series.key.every <= index.every).and(self.prices.get());
        let attention = |period: &Period| index.fair_read(period).map(f64::exp_m1);
        let price = |period: &Period| prices?.get(&period.start).copied();
        let strips: [Strip; 3] = [
            (say!(sentiment_chart_balance), &Period::balance),
            (say!(sentiment_chart_attention, viewed = self.period(index).tally.counted > 0), &attention),
            (say!(sentiment_chart_price), &price),
        ];
        self.draw_strips(paint, area, index, &strips[..if prices.is_some() { 3 } else { 2 }]);
    }

    fn draw_strips(&self, paint: &mut Paint, mut area: Rect, index: &Index, strips: &[Strip]) {
        let count = index.periods.len();
        let page = PAGE_STEP * (usize::from(area.width) / COLUMNS_TO_A_STEP).max(2);
        let last = count - self.back.min(count - 1) / page * page;
        let shown = &index.periods[last.saturating_sub(page)..last];
        let chosen = self.period(index);
        for (place, (title, value)) in strips.iter().enumerate() {
            // Each chart's row of dates is covered by the next one's title, so only the last shows them.
            let rows = area.height.saturating_sub(1) / (strips.len() - place) as u16;
            let mut panel = Rect { height: (rows + 1).min(area.height), ..area };
            paint.clear(panel);
            area.take_top(rows);
            let now = value(chosen).map(words::change).unwrap_or_default();
            paint.line(&mut panel, Phrase::from((title, Tone::Series(place))).then(format!("  {now}"), Tone::Plain));
            let points = shown.iter().map(|period| (period.start, value(period).unwrap_or(f64::NAN)));
            let chart = Chart::new(Axis::Dates, Axis::Percents).line("", points, Tone::Series(place)).level(0.0);
            paint.chart(panel, &chart.x_range(shown[0].start, shown[shown.len() - 1].start).cursor(chosen.start));
        }
    }
}
