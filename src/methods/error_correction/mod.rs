//! Error correction between two prices: how much of the gap to the other each closes in a period.
//!
//! A follower's move is regressed on its gap to the leader, on both prices' previous moves, and on the season.
//! That alone would find a leader for any price that returns to its own usual level, so a second regression frees
//! the follower's level and a trend, and asks whether the leader's level still matters. A link must pass both.

mod season;

use statrs::distribution::{ContinuousCDF, StudentsT};

use self::season::Removed;
pub use self::season::Season;
use super::correlation::Correlation;
use super::least_squares::{Fit, LeastSquares};
use super::stats::mean;

/// Quotes farther apart than this many periods make no move, and an older quote is no guide to a price.
const LONGEST_STEP: usize = 4;
pub const FEWEST_MOVES: usize = 24;
/// Between unrelated random walks the gap's t has about this mean, as a Dickey-Fuller statistic does.
const GAP_T_MEAN: f64 = 1.0;
/// Between unrelated prices that return slowly to their levels, the leader's t is this much wider than a normal.
const LEVEL_T_SPREAD: f64 = 1.15;
/// Lets a regression be solved when one price never moves between two of its moves.
const RIDGE: f64 = 1e-9;
const BISECTIONS: usize = 24;

/// The columns of a row. The regressors of the gap's regression come first.
const GAP: usize = 0;
const GAP_REGRESSORS: usize = 3;
const ALL_REGRESSORS: usize = 5;
const MOVE: usize = 5;
type Row = [f64; 6];

/// From one quote to the next, by their periods.
#[derive(Clone, Copy)]
struct Step {
    /// The quote before, or `from` again if there is none near.
    before: usize,
    from: usize,
    to: usize,
}

/// One market's log prices on a run of periods that all markets share.
pub struct LogPrices {
    /// NaN where there is no quote.
    quoted: Vec<f64>,
    /// The newest quote, while it is recent.
    latest: Vec<f64>,
    steps: Vec<Step>,
}

/// How a follower moves toward a leader.
#[derive(Clone, Copy, Debug)]
pub struct Adjustment {
    /// The gap's coefficient over its standard error.
    pub t: f64,
    /// The chance of so much evidence between unrelated prices.
    pub p: f64,
    pub moves: usize,
}

impl LogPrices {
    /// A price for each period, or NaN.
    pub fn new(prices: impl Iterator<Item = f64>) -> LogPrices {
        let quoted: Vec<f64> = prices.map(f64::ln).collect();
        let periods: Vec<usize> = (0..quoted.len()).filter(|&period| !quoted[period].is_nan()).collect();
        let mut latest = vec![f64::NAN; quoted.len()];
        for &period in &periods {
            latest[period..quoted.len().min(period + LONGEST_STEP)].fill(quoted[period]);
        }
        let mut steps = Vec::new();
        for run in periods.chunk_by(|earlier, later| later - earlier <= LONGEST_STEP) {
            let step = |at: usize| Step { before: run[at.saturating_sub(2)], from: run[at - 1], to: run[at] };
            steps.extend((1..run.len()).map(step));
        }
        LogPrices { quoted, latest, steps }
    }

    pub fn moves(&self) -> usize {
        self.steps.len()
    }

    fn change(&self, step: &Step) -> f64 {
        self.quoted[step.to] - self.quoted[step.from]
    }

    fn gap_to(&self, leader: &LogPrices, step: &Step) -> f64 {
        leader.latest[step.from] - self.quoted[step.from]
    }

    /// Of the two prices' moves between the same periods.
    pub fn comovement(&self, other: &LogPrices) -> Correlation {
        Correlation::of(self.steps.iter().map(|step| (self.change(step), other.change(step))))
    }

    /// Of this price's move with its gap to the leader: a quick guide to which leaders are worth a regression.
    pub fn attraction(&self, leader: &LogPrices) -> Correlation {
        Correlation::of(self.steps.iter().map(|step| (self.change(step), self.gap_to(leader, step))))
    }

    /// None if the two were quoted together too seldom.
    pub fn adjustment(&self, leader: &LogPrices, seasons: &[Season]) -> Option<Adjustment> {
        let sample = self.sample(leader, seasons)?;
        let gap = sample.regress(GAP_REGRESSORS)?;
        let t = gap.coefficients[GAP] / sample.standard_error(&gap);
        let moves = sample.rows.len();
        let sample = sample.without_erratic_seasons();
        let level = sample.regress(ALL_REGRESSORS)?;
        let level_t = level.coefficients[GAP] / sample.standard_error(&level).max(sample.robust_error(&level)?);
        let z = (t - GAP_T_MEAN).min(level_t / LEVEL_T_SPREAD);
        let chance = StudentsT::new(0.0, 1.0, sample.degrees_of_freedom(&level)).ok()?;
        (t.is_finite() && level_t.is_finite()).then(|| Adjustment { t, p: chance.sf(z), moves })
    }

    /// The share of the gap that closes in one period. A move over several periods closes more, so this is the
    /// share at which the moves would, on average, close what they did.
    pub fn share_closed(&self, leader: &LogPrices, seasons: &[Season]) -> Option<f64> {
        let closed = self.sample(leader, seasons)?.regress(GAP_REGRESSORS)?.coefficients[GAP].clamp(0.0, 1.0);
        let spans: Vec<i32> = self.shared_steps(leader).map(|step| (step.to - step.from) as i32).collect();
        let closes = |share: f64| 1.0 - mean(&spans.iter().map(|&span| (1.0 - share).powi(span)).collect::<Vec<_>>());
        let halve = |(low, high): (f64, f64), _| {
            let middle = low.midpoint(high);
            if closes(middle) < closed { (middle, high) } else { (low, middle) }
        };
        Some((0..BISECTIONS).fold((0.0, closed), halve).1)
    }

    fn shared_steps(&self, leader: &LogPrices) -> impl Iterator<Item = &Step> {
        self.steps.iter().filter(|step| !leader.latest[step.from].is_nan())
    }

    fn sample(&self, leader: &LogPrices, seasons: &[Season]) -> Option<Sample> {
        let row = |step: &Step| {
            let leaders_move = leader.latest[step.from] - leader.latest[step.before];
            [
                self.gap_to(leader, step),
                self.quoted[step.from] - self.quoted[step.before],
                if leaders_move.is_nan() { 0.0 } else { leaders_move },
                self.quoted[step.from],
                step.from as f64 / self.quoted.len() as f64,
                self.change(step),
            ]
        };
        let shared = self.shared_steps(leader);
        let (mut rows, seasons): (Vec<Row>, Vec<Season>) = shared.map(|step| (row(step), seasons[step.from])).unzip();
        if rows.len() < FEWEST_MOVES {
            return None;
        }
        let removed = season::remove(&mut rows, &seasons)?;
        Some(Sample { rows, seasons, removed })
    }
}

/// A pair's rows, less their season.
struct Sample {
    rows: Vec<Row>,
    seasons: Vec<Season>,
    removed: Removed,
}

impl Sample {
    /// A harvest that falls now in one week and now in the next leaves large moves in both, whatever the mean
    /// removes. Two markets with such harvests would seem linked by those weeks alone.
    fn without_erratic_seasons(self) -> Sample {
        let Removed::Means(means) = self.removed else { return self };
        let erratic = season::erratic(self.rows.iter().map(|row| row[MOVE]), &self.seasons);
        let calm = self.rows.into_iter().zip(self.seasons).filter(|(_, season)| !erratic.contains(&season.period));
        let (rows, seasons) = calm.unzip();
        Sample { rows, seasons, removed: Removed::Means(means - erratic.len()) }
    }

    fn regress(&self, regressors: usize) -> Option<Fit> {
        let mut sums = LeastSquares::new(regressors);
        self.rows.iter().for_each(|row| sums.add(&row[..regressors], row[MOVE]));
        sums.solve(RIDGE)
    }

    fn degrees_of_freedom(&self, fit: &Fit) -> f64 {
        self.rows.len().saturating_sub(self.removed.terms() + fit.coefficients.len()) as f64
    }

    fn standard_error(&self, fit: &Fit) -> f64 {
        let unadjusted = self.rows.len().saturating_sub(fit.coefficients.len()) as f64;
        fit.standard_error(GAP) * (unadjusted / self.degrees_of_freedom(fit)).sqrt()
    }

    /// White's, since a few wild weeks can pass for a link. `fit` has all the regressors.
    fn robust_error(&self, fit: &Fit) -> Option<f64> {
        let mut sums = LeastSquares::new(ALL_REGRESSORS - 1);
        self.rows.iter().for_each(|row| sums.add(&row[GAP + 1..ALL_REGRESSORS], row[GAP]));
        let others = sums.solve(RIDGE)?;
        let score = |row: &Row| (row[GAP] - others.predict(&row[GAP + 1..])) * (row[MOVE] - fit.predict(row));
        let squares: f64 = self.rows.iter().map(|row| score(row).powi(2)).sum();
        Some((squares * self.rows.len() as f64 / self.degrees_of_freedom(fit)).sqrt() / others.rss)
    }
}
