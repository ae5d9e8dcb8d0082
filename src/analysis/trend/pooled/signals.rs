//! The default model's features at one origin, sorted by what the desk would call them.

use serde::{Deserialize, Serialize};

use super::Festival;
use super::crowd::{Circle, Crowd, Others};
use super::habits::{Habits, causes, habits};
use super::seasons::{Seasons, festive_lags, solar_lags};
use super::track::{State, Track, level_off, sign, soften};
use crate::analysis::trend::paper::Decomposer;
use crate::analysis::trend::steps::Steps;
use crate::analysis::trend::{Mood, Pool};
use crate::market::Series;
use crate::methods::stats::extent;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Theme {
    LastQuote,
    Momentum,
    Level,
    Season,
    Festival(Option<Festival>),
    Market,
    Related,
    Range,
    Volume,
    Modes,
    Posts,
    Habit,
}

/// A run of columns on one theme.
pub struct Group {
    pub theme: Theme,
    pub columns: std::ops::Range<usize>,
    /// The one figure that best sums the theme up for a reader.
    pub figure: f64,
}

pub struct Signals {
    pub state: State,
    pub habits: Habits,
    /// The usual move at this date.
    pub season: f64,
    /// The usual size of the move at this date, against that of the year.
    pub season_size: f64,
    /// NaN is unknown.
    pub row: Vec<f64>,
    pub groups: Vec<Group>,
}

impl Signals {
    pub const WIDTH: usize = 94;

    /// The first column of a theme is the one to which each series may respond in its own way.
    fn add<const N: usize>(&mut self, theme: Theme, figure: f64, values: [f64; N]) {
        self.groups.push(Group { theme, columns: self.row.len()..self.row.len() + N, figure });
        self.row.extend(values.map(|value| if value.is_finite() { value } else { f64::NAN }));
    }
}

/// Reads one series' signals.
pub struct Reader<'a> {
    steps: &'a Steps<'a>,
    track: Track,
    habits: Vec<Habits>,
    seasons: Seasons,
    circles: [(Theme, Others<'a>); 2],
    mood: &'a [Mood],
}

impl<'a> Reader<'a> {
    pub fn new(pool: &Pool<'a>, crowd: &'a Crowd, series: &Series, steps: &'a Steps) -> Reader<'a> {
        let track = Track::new(steps);
        let circles = [(Theme::Market, Circle::Market), (Theme::Related, Circle::Product)];
        Reader {
            steps,
            habits: habits(steps, &track),
            seasons: Seasons::new(&track, steps.span),
            circles: circles.map(|(theme, circle)| (theme, crowd.around(series, circle))),
            mood: pool.mood(series),
            track,
        }
    }

    pub fn signals(&self, step: usize) -> Signals {
        let (state, habits) = (self.track.states[step], self.habits[step]);
        let season = self.seasons.cautious(&self.seasons.moves, step as isize, &solar_lags(), 10.0);
        let season_size = self.seasons.cautious(&self.seasons.sizes, step as isize, &solar_lags(), 14.0);
        let mut signals = Signals {
            state,
            habits,
            season,
            season_size,
            row: Vec::with_capacity(Signals::WIDTH),
            groups: Vec::with_capacity(20),
        };
        self.latest_quotes(step, &mut signals);
        self.momentum(step, &mut signals);
        self.level(step, &mut signals);
        self.season(step, &mut signals);
        self.festivals(step, &mut signals);
        for (theme, others) in &self.circles {
            let [gap, moved, change, level, plain_change] = others.signs(self.steps, &self.track, step);
            signals.add(*theme, plain_change, [gap + moved, moved, level, state.liveliness * gap]);
            signals.add(*theme, plain_change, [change]);
        }
        self.range(step, &mut signals);
        self.volume(step, &mut signals);
        let decomposer = Decomposer::usual();
        let modes = decomposer.window(self.steps, step).map_or([f64::NAN; 4], |window| decomposer.measures(&window));
        let [lf, rp, dp, fc] = modes;
        signals.add(Theme::Modes, dp, [state.measure(dp), soften(lf), rp, fc]);
        self.posts(step, &mut signals);
        let Habits { drift, lean, unrest, jitter, quiet_for, .. } = habits;
        let sizes = [state.scale, (unrest + 0.003) / state.scale, jitter / state.scale, 1.0 + quiet_for].map(f64::ln);
        let [scale, unrest, jitter, quiet] = sizes;
        let causes = causes(&self.track, step);
        let [gap, change, level] = std::array::from_fn(|at| habits.response[at] * causes[at]);
        signals.add(
            Theme::Habit,
            lean,
            [
                drift,
                lean,
                gap,
                change,
                level,
                state.measure(state.gap) * (habits.surprise - state.scale.ln()),
                scale,
                unrest,
                jitter,
                quiet,
                state.liveliness,
            ],
        );
        signals
    }

    fn latest_quotes(&self, step: usize, signals: &mut Signals) {
        let (state, habits) = (signals.state, signals.habits);
        let above = |price: f64| (price - state.level) / state.scale;
        let quote = |back| soften(above(self.track.earlier(step, back, |then| then.last)));
        let gap = state.measure(state.gap);
        let columns = [
            level_off(4.0 * state.gap / state.scale),
            gap,
            sign(state.gap),
            sign(state.gap) * (1.0 - state.liveliness),
            gap * state.liveliness,
            gap.abs(),
            soften(state.gap / habits.jitter),
            soften(state.gap / 0.05),
            gap * level_off(habits.unrest / state.scale - 1.0),
            level_off(2.0 * above(habits.smoothed[0])),
            level_off(2.0 * above(habits.smoothed[1])),
            quote(1),
            quote(2),
            quote(4),
            habits.follow_through * state.measure(state.last - habits.smoothed[1]),
            habits.weekday,
        ];
        // A weekly or monthly quote is its own mean.
        signals.add(Theme::LastQuote, state.gap, if self.steps.span > 1 { columns } else { columns.map(|_| 0.0) });
    }

    fn momentum(&self, step: usize, signals: &mut Signals) {
        let (state, habits, span) = (signals.state, signals.habits, self.steps.span);
        let since = |back| state.measure(state.last - self.track.earlier(step, back, |then| then.last));
        let earlier = |spans: usize| state.measure(self.track.earlier(step, spans * span, |then| then.change));
        let (change, last_move) = (state.measure(state.change), state.measure(habits.last_move));
        let lively = state.liveliness;
        signals.add(
            Theme::Momentum,
            state.change,
            [change, sign(state.change), change.abs(), change * lively, earlier(1), earlier(2), since(7), since(14)],
        );
        signals.add(
            Theme::Momentum,
            state.change,
            [
                since(1),
                since(1) * lively,
                since(1) * habits.follow_through,
                since(3),
                last_move,
                last_move * lively,
                sign(last_move) / (1.0 + habits.quiet_for / 5.0),
                habits.push[0],
                habits.push[1],
            ],
        );
    }

    fn level(&self, step: usize, signals: &mut Signals) {
        let (state, lengths) = (signals.state, self.track.lengths);
        let above = |length| state.measure(self.track.above_mean(step, length));
        let place = |length: usize| {
            let states = self.track.states[(step + 1).saturating_sub(length)..=step].iter().rev();
            let (low, high) = extent(states.step_by(1 + length / 60).map(|then| then.last));
            if high > low { (state.last - low) / (high - low) - 0.5 } else { 0.0 }
        };
        let figure = self.track.above_mean(step, lengths.medium);
        let (short, medium) = (above(lengths.short), above(lengths.medium));
        signals.add(Theme::Level, figure, [short, short * state.liveliness, short.abs(), place(lengths.short)]);
        signals.add(Theme::Level, figure, [medium, medium.abs()]);
        signals.add(Theme::Level, figure, [above(lengths.year), above(3 * lengths.year), place(lengths.year)]);
    }

    fn season(&self, step: usize, signals: &mut Signals) {
        let (seasons, state, lags) = (&self.seasons, signals.state, solar_lags());
        let (now, span) = (step as isize, self.steps.span as isize);
        let moves = |at, reach| seasons.cautious(&seasons.moves, at, &lags, reach);
        let above = |length| self.track.above_mean(step, length);
        let lengths = self.track.lengths;
        let figure = seasons.usual(&seasons.raw_moves, now, &lags, 7.0);
        signals.add(
            Theme::Season,
            figure,
            [
                signals.season,
                signals.season * state.liveliness,
                moves(now, 2.0),
                moves(now, 22.0),
                moves(now - span * 3 / 2, 7.0),
                moves(now + 2 * span, 7.0),
                seasons.cautious(&seasons.moves, now, &lags[..2], 10.0),
                seasons.cautious(&seasons.directions, now, &lags, 7.0),
                seasons.cautious(&seasons.surprises, now, &lags, 7.0),
                state.measure(seasons.cautious(&seasons.raw_moves, now, &lags, 14.0)),
            ],
        );
        let shortfalls = [
            seasons.usual(&seasons.above_year, now + span, &lags, 7.0) - above(lengths.year),
            seasons.usual(&seasons.above_recent, now, &lags, 4.0) - above(2 * lengths.short),
            seasons.usual(&seasons.levels, now + span * 3 / 2, &lags[..3], 7.0) - state.level,
        ];
        signals.add(Theme::Season, figure, shortfalls.map(|shortfall| state.measure(shortfall)));
    }

    /// How the move at this distance from a festival has differed from the season's.
    fn festivals(&self, step: usize, signals: &mut Signals) {
        let seasons = &self.seasons;
        let middle = self.steps.end(step) + (self.steps.end(step + self.steps.span) - self.steps.end(step)) / 2;
        for festivals in [&[Festival::LunarNewYear, Festival::Dashain][..], &[Festival::Easter], &[Festival::Eid]] {
            let near = festive_lags(festivals, middle);
            let (figure, extra) = near.map_or((f64::NAN, 0.0), |(_, lags)| {
                let usual = seasons.cautious(&seasons.moves, step as isize, &lags, 1.0);
                (seasons.usual(&seasons.raw_moves, step as isize, &lags, 1.0), usual - signals.season)
            });
            signals.add(Theme::Festival(near.map(|near| near.0)), figure, [extra]);
        }
    }

    fn range(&self, step: usize, signals: &mut Signals) {
        let (known, state) = (self.steps.known(step), signals.state);
        let width = |at: usize| f64::from(known.highs[at] - known.lows[at]) / known.prices[at];
        let place = |at: usize| {
            ((known.prices[at] - f64::from(known.lows[at])) / f64::from(known.highs[at] - known.lows[at]))
                .clamp(0.0, 1.0)
        };
        let newest = known.len() - 1;
        let unusual = |value: &dyn Fn(usize) -> f64, count| value(newest) - recent_mean(newest, count, value);
        let widening = unusual(&|at| width(at).clamp(0.0, 2.0), 20);
        let edge = |prices: &[f32]| state.measure(unusual(&|at| f64::from(prices[at]), 7) / known.prices[newest]);
        let columns =
            [widening, state.measure(width(newest)), unusual(&place, 20), edge(known.lows), edge(known.highs)];
        signals.add(Theme::Range, widening, columns);
    }

    fn volume(&self, step: usize, signals: &mut Signals) {
        let (known, span) = (self.steps.known(step), self.steps.span);
        let newest = known.len() - 1;
        let mean = |last: usize, count| recent_mean(last, count, &|at| f64::from(known.volumes[at]));
        let (latest, week) = (f64::from(known.volumes[newest]), mean(newest, span));
        let ratios = [
            week / mean(newest, 4 * span),
            week / mean(newest.saturating_sub(span), span),
            latest / week,
            week / mean(newest, 13 * span),
        ];
        let logs = ratios.map(|ratio| ratio.ln().clamp(-1.5, 1.5));
        signals.add(Theme::Volume, logs[0], logs);
    }

    /// The sentiment index of the last span, and of the last four.
    fn posts(&self, step: usize, signals: &mut Signals) {
        let origin = self.steps.origin(step);
        let known = &self.mood[..self.mood.partition_point(|mood| mood.day <= origin)];
        let index = |spans: i32| {
            let start = origin - spans * self.steps.span as i32 * self.steps.every.days();
            let recent = known.iter().rev().take_while(|mood| mood.day > start);
            let (bullish, bearish) = recent.fold((0, 0), |(up, down), mood| (up + mood.bullish, down + mood.bearish));
            ((1.0 + f64::from(bullish)) / (1.0 + f64::from(bearish))).ln()
        };
        signals.add(Theme::Posts, index(1), [index(1), index(4)]);
    }
}

/// The mean of the known values among the `count` that end on `last`.
fn recent_mean(last: usize, count: usize, value: &dyn Fn(usize) -> f64) -> f64 {
    let known = ((last + 1).saturating_sub(count)..=last).map(value).filter(|value| value.is_finite());
    let (sum, count) = known.fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    sum / count
}
