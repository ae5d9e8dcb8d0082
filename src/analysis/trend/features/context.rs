//! The features of what surrounds a price: its peers, its low and high, its volume and the posts about it.

use super::peers::Peers;
use super::seasons::Season;
use super::smoothing::{known_mean, squash};
use super::states::Lengths;
use super::{Benchmark, Features, Reading, Theme};
use crate::market::{Day, Quotes};

/// The mean of what is known of the `count` quotes that end on `last`.
fn recent_mean(last: usize, count: isize, value: impl Fn(usize) -> f64) -> f64 {
    known_mean(((last + 1).saturating_sub(count as usize)..=last).map(value))
}

impl Reading<'_> {
    fn quotes(&self) -> Quotes<'_> {
        self.series.timeline.known(self.step as usize)
    }

    pub(super) fn day(&self) -> Day {
        self.series.timeline.origin(self.step as usize)
    }

    pub(super) fn day_of_last_quote(&self) -> Day {
        let days = self.quotes().days;
        days[days.len() - 1]
    }

    pub(super) fn peers(&self, peers: Peers, benchmark: Option<&Benchmark>, features: &mut Features) {
        let benchmark = benchmark.filter(|benchmark| benchmark.index.shared_from <= self.day());
        let (change, moves) = benchmark.map_or((f64::NAN, [f64::NAN; _]), |benchmark| self.index_moves(benchmark));
        let (spread, spreads) = benchmark.map_or((f64::NAN, [f64::NAN; _]), |benchmark| self.spreads(benchmark));
        if peers == Peers::Market {
            features.add(Theme::Market, change, moves);
            features.add(Theme::Level, f64::NAN, spreads);
        } else {
            features.add(Theme::OtherMarkets, change, moves);
            features.add(Theme::Spread, spread, spreads);
        }
        if matches!(peers, Peers::Product | Peers::Market) {
            let season = benchmark.map_or([f64::NAN; _], |benchmark| self.index_season(benchmark));
            features.add(Theme::Season, f64::NAN, season);
        }
    }

    /// The origin's period, counted from the index's first.
    fn index_step(&self, benchmark: &Benchmark) -> isize {
        (self.series.timeline.every.period(self.day()) - benchmark.index.first_period) as isize
    }

    /// The origin's own period may go on after it, so only the periods before are read whole.
    fn index_moves(&self, benchmark: &Benchmark) -> (f64, [f64; 12]) {
        let Lengths { span, quarter, year, .. } = self.series.lengths;
        let index = benchmark.index;
        let step = self.index_step(benchmark);
        let now = index.level(self.day());
        let since = |steps: isize| now - index.periods.trailing(step - steps, 1);
        let above = |length: isize| now - index.periods.trailing(step - 1, length);
        let values = named! {
            above_span = self.measure(above(span)),
            squashed_above_span = squash(4.0 * above_span),
            above_span_if_lively = self.by_liveliness(above_span),
            since_2_steps = self.measure(since(2)),
            since_4_steps = self.measure(since(4)),
            since_7_steps = self.measure(since(7)),
            since_14_steps = self.measure(since(14)),
            since_28_steps = self.measure(since(28)),
            above_quarter = self.measure(above(quarter)),
            above_year = self.measure(above(year)),
            raw_since_span = since(span),
            since_own_quote = self.measure(now - index.level(self.day_of_last_quote())),
        };
        (since(span), values)
    }

    fn spreads(&self, benchmark: &Benchmark) -> (f64, [f64; 5]) {
        let Lengths { month, quarter, year, .. } = self.series.lengths;
        let now = self.state.last - benchmark.index.level(self.day());
        let above_usual = |length| now - benchmark.spreads.trailing(self.step, length);
        let values = named! {
            by_month = self.measure(above_usual(month)),
            by_month_if_lively = self.by_liveliness(by_month),
            by_7_steps = self.measure(above_usual(7)),
            by_quarter = self.measure(above_usual(quarter)),
            by_year = self.measure(above_usual(year)),
        };
        (above_usual(quarter), values)
    }

    fn index_season(&self, benchmark: &Benchmark) -> [f64; 5] {
        let season = Season::solar(&benchmark.index.periods, self.series.lengths, self.index_step(benchmark));
        let one = season.moves(1);
        let four = season.moves(4);
        named! {
            usual_in_4 = self.measure(four.usual()),
            usual_in_2 = self.measure(season.moves(2).usual()),
            usual_in_1 = self.measure(one.usual()),
            agreement_in_1 = one.agreement(0.05),
            agreement_in_4 = four.agreement(0.1),
        }
    }

    pub(super) fn range(&self, features: &mut Features) {
        let quotes = self.quotes();
        let newest = quotes.len() - 1;
        let low = |at: usize| f64::from(quotes.lows[at]);
        let high = |at: usize| f64::from(quotes.highs[at]);
        let width = |at: usize| ((high(at) - low(at)) / quotes.prices[at]).clamp(0.0, 2.0);
        let place = |at: usize| ((quotes.prices[at] - low(at)) / (high(at) - low(at))).clamp(0.0, 1.0);
        let values = named! {
            widening = width(newest) - recent_mean(newest, 20, width),
            width_now = self.measure(width(newest)),
            unusual_place = place(newest) - recent_mean(newest, 20, place),
            low_above_recent = self.measure((low(newest) - recent_mean(newest, 6, low)) / quotes.prices[newest]),
            high_above_recent = self.measure((high(newest) - recent_mean(newest, 6, high)) / quotes.prices[newest]),
        };
        features.add(Theme::Character, f64::NAN, values);
    }

    pub(super) fn volume(&self, features: &mut Features) {
        let Lengths { span, month, quarter, .. } = self.series.lengths;
        let volumes = self.quotes().volumes;
        let newest = volumes.len() - 1;
        let mean = |last: usize, count| recent_mean(last, count, |at| f64::from(volumes[at]));
        let latest = mean(newest, span);
        let above = |earlier: f64| (latest / earlier).ln().clamp(-1.5, 1.5);
        let values = named! {
            above_month = above(mean(newest, month)),
            above_quarter = above(mean(newest, quarter)),
            above_span_before = above(mean(newest.saturating_sub(span as usize), span)),
            above_last_quote = above(volumes[newest].into()),
        };
        features.add(Theme::Volume, values[0], values);
    }

    pub(super) fn posts(&self, features: &mut Features) {
        let posts = self.series.posts;
        let known = &posts[..posts.partition_point(|count| count.day <= self.day())];
        let sentiment_index = |spans: i32| {
            let start = self.day() - spans * self.series.timeline.called().days();
            let recent = &known[known.partition_point(|count| count.day <= start)..];
            let bullish: u32 = recent.iter().map(|count| count.bullish).sum();
            let bearish: u32 = recent.iter().map(|count| count.bearish).sum();
            (f64::from(1 + bullish) / f64::from(1 + bearish)).ln()
        };
        let values = named! {
            in_span = sentiment_index(1),
            in_4_spans = sentiment_index(4),
        };
        features.add(Theme::Posts, values[0], values);
    }
}
