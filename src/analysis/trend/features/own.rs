//! The features of a series' own prices.

use std::f64::consts::TAU;

use super::seasons::{Season, Years};
use super::smoothing::{known_mean, sign, soften, squash};
use super::states::{LEAST_VOLATILITY, Lengths};
use super::{Conditions, Features, Reading, Theme};
use crate::analysis::trend::Ahead;
use crate::market::Festival;
use crate::methods::stats::extent;

/// Those of one calendar are never near each other. A store learns which calendars matter to it.
const CALENDARS: [&[Festival]; 4] = [
    &[Festival::LunarNewYear, Festival::Dashain],
    &[Festival::MidAutumn],
    &[Festival::Easter],
    &[Festival::EidAlFitr, Festival::EidAlAdha],
];
/// The highest and lowest price of a window are looked for at this many places.
const SAMPLES_IN_RANGE: isize = 26;

fn by_horizon<T>(figure: impl Fn(isize) -> T) -> [T; 3] {
    Ahead::ALL.map(|ahead| figure(ahead.count() as isize))
}

impl Reading<'_> {
    pub(super) fn above_mean(&self, length: isize) -> f64 {
        self.series.states.above_mean(self.step, length)
    }

    pub(super) fn measure(&self, change: f64) -> f64 {
        self.state.measure(change)
    }

    /// A feature means more or less in a series that seldom moves.
    pub(super) fn by_liveliness(&self, feature: f64) -> f64 {
        feature * (self.state.liveliness - 0.5)
    }

    /// The last quote less that of some steps ago.
    fn since(&self, steps: isize) -> f64 {
        self.measure(self.state.last - self.series.states.last(self.step - steps))
    }

    pub(super) fn conditions(&self, season: &Season) -> Conditions {
        let against_volatility = |size: f64| ((size + LEAST_VOLATILITY) / self.state.volatility).ln();
        let raw_season = season.moves(4).usual();
        Conditions {
            volatility: self.state.volatility,
            liveliness: self.state.liveliness,
            stillness: self.habits.stillness,
            autocorrelation: self.habits.autocorrelation,
            short_volatility: against_volatility(self.habits.short_volatility),
            noise: against_volatility(self.habits.noise),
            outcome_size: against_volatility(self.habits.outcome_size),
            above_week: self.measure(self.state.gap),
            raw_above_year: self.above_mean(self.series.lengths.year),
            season: self.measure(raw_season),
            raw_season,
        }
    }

    pub(super) fn last_quote(&self, features: &mut Features) {
        let gap = self.state.gap;
        let values = named! {
            above_week = self.measure(gap),
            side_of_week = sign(gap),
            squashed_above_week = squash(4.0 * above_week),
            above_week_if_lively = self.by_liveliness(above_week),
            above_week_in_noise = soften(gap / (self.habits.noise + LEAST_VOLATILITY)),
            above_3_steps = self.measure(self.above_mean(3)),
            squashed_above_3_steps = squash(4.0 * above_3_steps),
            above_14_steps = self.measure(self.above_mean(14)),
            expected_spring = self.habits.autocorrelation * above_3_steps,
            response_to_gap = self.habits.responses[0],
            weekday_effect = self.habits.weekday_effect,
        };
        features.add(Theme::LastQuote, gap, values);
    }

    pub(super) fn momentum(&self, features: &mut Features) {
        let span = self.series.lengths.span;
        let before = usize::try_from(self.step - span).map_or(f64::NAN, |then| self.series.states.each[then].change);
        let values = named! {
            since_span = self.since(span),
            squashed_since_span = squash(4.0 * since_span),
            since_span_if_lively = self.by_liveliness(since_span),
            since_1_step = self.since(1),
            since_2_steps = self.since(2),
            since_4_steps = self.since(4),
            since_14_steps = self.since(14),
            since_28_steps = self.since(28),
            change = self.measure(self.state.change),
            change_before = self.measure(before),
            response_to_change = self.habits.responses[1],
            last_move = self.measure(self.habits.last_move),
            last_move_if_lively = self.by_liveliness(last_move),
            side_of_last_move = sign(last_move) / (1.0 + self.habits.steps_unchanged / 5.0),
            balance_of_moves = self.habits.balance_of_moves,
        };
        features.add(Theme::Momentum, self.state.change, values);
    }

    pub(super) fn level(&self, features: &mut Features) {
        let Lengths { month, quarter, year, .. } = self.series.lengths;
        let figure = self.above_mean(quarter);
        let short = named! {
            above_month = self.measure(self.above_mean(month)),
            squashed_above_month = squash(4.0 * above_month),
            above_month_if_lively = self.by_liveliness(above_month),
            raw_above_month = self.above_mean(month),
        };
        let long = named! {
            above_quarter = self.measure(figure),
            above_quarter_if_lively = self.by_liveliness(above_quarter),
            response_to_level = self.habits.responses[2],
            above_year = self.measure(self.above_mean(year)),
            above_3_years = self.measure(self.above_mean(3 * year)),
            raw_above_year = self.above_mean(year),
        };
        features.add(Theme::Level, figure, short);
        features.add(Theme::Level, figure, long);
        features.add(Theme::Level, figure, self.place_in_range(month));
        features.add(Theme::Level, figure, self.place_in_range(year));
    }

    fn place_in_range(&self, length: isize) -> [f64; 3] {
        let steps_back = (0..=length).step_by((length / SAMPLES_IN_RANGE).max(1) as usize);
        let earlier = steps_back.take_while(|&back| back <= self.step);
        let (low, high) = extent(earlier.map(|back| self.series.states.last(self.step - back)));
        named! {
            place = if high - low > 1e-9 { (self.state.last - low) / (high - low) - 0.5 } else { 0.0 },
            above_low = self.measure(self.state.last - low),
            above_high = self.measure(self.state.last - high),
        }
    }

    pub(super) fn season(&self, season: &Season, features: &mut Features) {
        let moves = by_horizon(|spans| season.moves(spans));
        let [one, two, four] = moves;
        let figures = moves.map(Years::mean);
        let short = named! {
            usual_in_1 = self.measure(one.usual()),
            usual_in_1_if_lively = self.by_liveliness(usual_in_1),
            agreement_in_1 = one.agreement(0.05),
            sharply_in_1 = self.measure(season.moves_within(1, 2.0).usual()),
            usual_in_2 = self.measure(two.usual()),
            usual_before = self.measure(season.moves(-3).usual()),
        };
        let long = named! {
            usual_in_4 = self.measure(four.usual()),
            squashed_usual_in_4 = squash(4.0 * usual_in_4),
            usual_in_4_if_lively = self.by_liveliness(usual_in_4),
            raw_usual_in_4 = four.usual(),
            agreement_in_4 = four.agreement(0.1),
            last_year_in_4 = self.measure(four.0[0]),
            broadly_in_4 = self.measure(season.moves_within(4, 14.0).usual()),
            usual_in_8 = self.measure(season.moves(8).usual()),
            change_in_quoting = season.change_in_quoting(),
        };
        let day = self.series.timeline.origin(self.step as usize);
        let angle = TAU * f64::from(day.0) / 365.2425;
        let volatility = self.state.volatility;
        let total_size: f64 = four.0.iter().filter(|moved| !moved.is_nan()).map(|moved| moved.abs()).sum();
        let date = named! {
            years_known = four.count(),
            usual_size = ((total_size / volatility + 2.0) / (years_known + 1.0)).ln(),
            weekday = if self.series.lengths.span > 1 { day.weekday() as f64 } else { 0.0 },
            sine_of_date = angle.sin(),
            cosine_of_date = angle.cos(),
        };
        features.add_by_horizon(Theme::Season, figures, short);
        features.add_by_horizon(Theme::Season, figures, long);
        features.add(Theme::Character, f64::NAN, date);
    }

    pub(super) fn seasonal_gap(&self, season: &Season, features: &mut Features) {
        let Lengths { month, quarter, year, .. } = self.series.lengths;
        let gap = |spans, length| self.above_mean(length) - season.above_mean(spans, length).mean();
        let above_past_years = |spans| self.state.last - known_mean(season.levels(spans).0.into_iter().take(4));
        let values = named! {
            by_year_in_4 = self.measure(gap(4, year)),
            by_year = self.measure(gap(0, year)),
            by_quarter = self.measure(gap(0, quarter)),
            by_month = self.measure(gap(0, month)),
            by_2_months_in_4 = self.measure(gap(4, 2 * month)),
            above_past_years_in_1 = self.measure(above_past_years(1)),
            above_past_years_in_4 = self.measure(above_past_years(4)),
        };
        features.add(Theme::SeasonalGap, gap(0, year), values);
    }

    /// The moves at this distance from a festival, and how they have differed from the season's.
    pub(super) fn festivals(&self, season: &Season, features: &mut Features) {
        let day = self.series.timeline.end(self.step as usize);
        for festivals in CALENDARS {
            let prices = &self.series.states.prices;
            let Some((festival, festive)) = Season::festive(prices, self.series.lengths, self.step, day, festivals)
            else {
                features.add(Theme::Festival(None), f64::NAN, [0.0; 6]);
                continue;
            };
            let moves = by_horizon(|spans| festive.moves_within(spans, 2.0));
            let beyond_season = |usual: f64, spans| usual - self.measure(season.moves(spans).usual());
            let values = named! {
                usual_in_1 = self.measure(moves[0].usual()),
                usual_in_2 = self.measure(moves[1].usual()),
                usual_in_4 = self.measure(moves[2].usual()),
                beyond_season_in_1 = beyond_season(usual_in_1, 1),
                beyond_season_in_2 = beyond_season(usual_in_2, 2),
                beyond_season_in_4 = beyond_season(usual_in_4, 4),
            };
            features.add_by_horizon(Theme::Festival(Some(festival)), moves.map(Years::mean), values);
        }
    }

    pub(super) fn character(&self, features: &mut Features) {
        let Lengths { month, year, .. } = self.series.lengths;
        let habits = &self.habits;
        let conditions = features.conditions;
        let quotes_in = |length| self.series.states.prices.count(self.step + 1 - length, self.step);
        let drift = named! {
            drift = habits.drift,
            balance_of_outcomes = habits.balance_of_outcomes,
        };
        let character = named! {
            volatility = self.state.volatility.ln(),
            short_volatility = conditions.short_volatility,
            noise = conditions.noise,
            outcome_size = conditions.outcome_size,
            liveliness = self.state.liveliness,
            stillness = habits.stillness,
            autocorrelation = habits.autocorrelation,
            time_unchanged = habits.steps_unchanged.ln_1p(),
            age_of_quote = f64::from(self.day() - self.day_of_last_quote()),
            quotes_in_month = quotes_in(month).ln_1p(),
            quotes_in_year = quotes_in(year) / year as f64,
        };
        features.add(Theme::Drift, habits.balance_of_outcomes, drift);
        features.add(Theme::Character, f64::NAN, character);
    }
}
