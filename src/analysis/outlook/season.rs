//! The months that are usually dear or cheap.

use serde::{Deserialize, Serialize};

use crate::market::{Day, Every, Quotes, words};
use crate::methods::stats::{deviation, extent};
use crate::methods::timeseries::{decompose, present};

const YEARS: i32 = 10;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Season {
    /// Each month against the year around it, from January: 0.2 is a fifth dearer. None for a month never quoted.
    pub effects: [Option<f64>; 12],
    /// The months that stand out, by more than chance would give. 0 is January.
    pub dear: Vec<usize>,
    pub cheap: Vec<usize>,
}

impl Season {
    /// None for less than three years.
    pub(super) fn new(quotes: Quotes) -> Option<Season> {
        let months =
            quotes.since(Every::Month.start(Every::Month.period(quotes.last()?.0) - 12 * YEARS)).means(Every::Month);
        let logs: Vec<f64> = months.means.iter().map(|mean| mean.ln()).collect();
        let parts = decompose(&logs, 12).filter(|_| logs.len() >= 36)?;
        let place = |month: usize| (month as i32 - months.first).rem_euclid(12) as usize;
        let remainders = present(&parts.remainder);
        let freedom = remainders.len().checked_sub(present(&parts.season).len()).filter(|&freedom| freedom > 2)?;
        let noise = deviation(&remainders) * (remainders.len() as f64 / freedom as f64).sqrt();
        let (lowest, highest) = extent(parts.season.iter().copied());
        let standing_out = |peak: f64| {
            let stands_out = |&month: &usize| {
                let effect = parts.season[place(month)];
                let years = parts.remainder[place(month)..].iter().step_by(12).filter(|value| !value.is_nan()).count();
                effect / peak >= 0.55 && effect.abs() > (2.2 * noise / (years as f64).sqrt()).max(0.01)
            };
            (0..12).filter(stands_out).collect()
        };
        let effects = std::array::from_fn(|month| Some(parts.season[place(month)].exp_m1()).filter(|e| !e.is_nan()));
        Some(Season { effects, dear: standing_out(highest), cheap: standing_out(lowest) })
    }

    /// "Jan" for 0.
    pub fn month_name(month: usize) -> String {
        Day::format(Every::Month.start(month as i32), "%b")
    }

    /// "Sep-Nov (+31%)", with the largest effect among them.
    fn describe(&self, months: &[usize]) -> Option<String> {
        let effects = months.iter().filter_map(|&month| self.effects[month]);
        let largest = effects.max_by(|a, b| a.abs().total_cmp(&b.abs()))?;
        let has = |month: usize| months.contains(&(month % 12));
        let runs = months.iter().filter(|&&month| !has(month + 11)).map(|&start| {
            match (start..start + 12).take_while(|&month| has(month)).last().filter(|&end| end > start) {
                Some(end) => format!("{}-{}", Season::month_name(start), Season::month_name(end)),
                None => Season::month_name(start),
            }
        });
        Some(format!("{} ({})", runs.collect::<Vec<_>>().join(", "), words::change(largest)))
    }

    pub fn sentence(&self) -> String {
        match (self.describe(&self.dear), self.describe(&self.cheap)) {
            (Some(dear), Some(cheap)) => format!("Usually dear {dear}, cheap {cheap}."),
            (Some(dear), None) => format!("Usually dear {dear}."),
            (None, Some(cheap)) => format!("Usually cheap {cheap}."),
            (None, None) => "No month is reliably dear or cheap.".into(),
        }
    }
}
