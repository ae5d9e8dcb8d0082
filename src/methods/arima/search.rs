//! Automatic orders after Hyndman and Khandakar: differences by tests, the rest by a stepwise search on AICc.

use super::{Arima, Order};
use crate::methods::timeseries::{difference, fill_gaps, from_partials, kpss, present, seasonal_strength};

/// Enough to rank models: a gain in log-likelihood of about 0.01.
const ROUGH: f64 = 2e-4;
const MOST_MODELS: usize = 60;
/// Changes to the lengths of the AR, MA, seasonal AR and seasonal MA parts, in the order that they are tried.
const MOVES: [[isize; 4]; 16] = [
    [0, 0, -1, 0],
    [0, 0, 0, -1],
    [0, 0, 1, 0],
    [0, 0, 0, 1],
    [0, 0, -1, -1],
    [0, 0, -1, 1],
    [0, 0, 1, -1],
    [0, 0, 1, 1],
    [-1, 0, 0, 0],
    [0, -1, 0, 0],
    [1, 0, 0, 0],
    [0, 1, 0, 0],
    [-1, -1, 0, 0],
    [-1, 1, 0, 0],
    [1, -1, 0, 0],
    [1, 1, 0, 0],
];

fn differencing(values: &[f64], filled: &[f64], period: usize) -> Order {
    let yearly_pairs = present(&difference(values, period)).len();
    let seasonal = period > 1 && yearly_pairs > period && seasonal_strength(filled, period) > 0.64;
    let mut order = Order { seasonal_d: seasonal.into(), ..Order::default() };
    while order.d + order.seasonal_d < 2 {
        let changes = order.difference(filled, period);
        let lags = (3.0 * (changes.len() as f64).sqrt() / 13.0) as usize;
        if kpss(&changes, Some(lags)).is_none_or(|test| test.p_value >= 0.05) {
            break;
        }
        order.d += 1;
    }
    order
}

struct Search {
    changes: Vec<f64>,
    longest: [usize; 4],
    tried: Vec<([usize; 4], bool)>,
    best: Arima,
}

impl Search {
    fn improves(&mut self, lengths: [usize; 4], constant: bool) -> bool {
        let allowed = lengths.iter().zip(self.longest).all(|(&length, longest)| length <= longest);
        if !allowed || self.tried.len() == MOST_MODELS || self.tried.contains(&(lengths, constant)) {
            return false;
        }
        self.tried.push((lengths, constant));
        let [p, q, seasonal_p, seasonal_q] = lengths;
        let start = self.best.reshaped(Order { p, q, seasonal_p, seasonal_q, ..self.best.order }, constant);
        let better = |model: &Arima| model.aicc < self.best.aicc && model.is_sound();
        start.fit_changes(&self.changes, ROUGH).filter(better).map(|model| self.best = model).is_some()
    }
}

impl Arima {
    /// A period of 1 means no season. None for too few values. Gaps are interpolated while the orders are
    /// chosen, and left as gaps for the final estimates.
    pub fn choose(values: &[f64], period: usize) -> Option<Arima> {
        let filled = fill_gaps(values, period);
        let order = differencing(values, &filled, period);
        let third = present(values).len() / 3;
        let seasons = if period > 1 { third / period } else { 0 };
        let highest = Order::HIGHEST.lengths();
        let longest = std::array::from_fn(|part| highest[part].min(if part < 2 { third } else { seasons }));
        let best = Arima::blank(period).reshaped(order, false);
        let mut search = Search { changes: order.difference(&filled, period), longest, tried: Vec::new(), best };
        let constant = order.d + order.seasonal_d < 2;
        // Without its mean an undifferenced model would depend on the currency.
        let optional = order.d + order.seasonal_d == 1;
        for lengths in [[0, 0, 0, 0], [1, 0, 1, 0], [0, 1, 0, 1], [2, 2, 1, 1]] {
            search.improves(std::array::from_fn(|part| longest[part].min(lengths[part])), constant);
        }
        loop {
            let lengths = search.best.order.lengths();
            let constant = search.best.constant.is_some();
            let moved = |by: &[isize; 4]| std::array::from_fn(|part| lengths[part].wrapping_add_signed(by[part]));
            let improved = MOVES.iter().any(|by| search.improves(moved(by), constant));
            if !(improved || optional && search.improves(lengths, !constant)) {
                break;
            }
        }
        Some(search.best).filter(|best| best.aicc.is_finite())?.polish(values, ROUGH / 10.0)
    }

    /// Roots within 1% of the unit circle mean an ill-conditioned fit.
    fn is_sound(&self) -> bool {
        self.partials.iter().zip([1, 1, self.period, self.period]).all(|(partials, gap)| {
            let stretch = |(lag, weight): (i32, f64)| weight * 1.01f64.powi(lag * gap as i32);
            is_stationary((1..).zip(from_partials(partials)).map(stretch).collect())
        })
    }
}

/// Undoes `from_partials` one lag at a time.
fn is_stationary(mut weights: Vec<f64>) -> bool {
    while let Some(partial) = weights.pop() {
        if partial.abs() >= 1.0 {
            return false;
        }
        let shorter = |(front, back): (&f64, &f64)| (front + partial * back) / (1.0 - partial * partial);
        weights = weights.iter().zip(weights.iter().rev()).map(shorter).collect();
    }
    true
}
