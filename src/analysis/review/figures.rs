//! A price against the day, week, month, year and five years before.

use serde::{Deserialize, Serialize};

use crate::market::{Day, Every, Periods, Quotes};

/// Changes are fractions, taken at the series' last quote. None where there is nothing to compare with.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Figures {
    pub date: Day,
    pub price: f64,
    /// The date of the previous quote.
    pub previous: Option<Day>,
    /// Against the previous quote.
    pub day: Option<f64>,
    /// The last 7 days against the 7 before.
    pub week: Option<f64>,
    /// This month's mean so far against last month's.
    pub month: Option<f64>,
    /// Against the same month a year ago.
    pub year: Option<f64>,
    /// Against the mean of that month in each of the five years before.
    pub five_years: Option<f64>,
}

impl Figures {
    /// `months` holds the monthly means of `quotes`.
    pub fn new(quotes: Quotes, months: &Periods, every: Every) -> Option<Figures> {
        let (date, price) = quotes.last()?;
        let week = |last: Day| quotes.between(last - 6, last).mean().filter(|_| every != Every::Month);
        let month = |back: i32| months.get(Every::Month.period(date) - back);
        let change = |now: Option<f64>, before: Option<f64>| Some(now? / before? - 1.0);
        let five_years: Option<f64> = (1..=5).map(|years| month(12 * years)).sum();
        Some(Figures {
            date,
            price,
            previous: quotes.days.iter().nth_back(1).copied(),
            day: change(Some(price), quotes.prices.iter().nth_back(1).copied()),
            week: change(week(date), week(date - 7)),
            month: change(month(0), month(1)),
            year: change(month(0), month(12)),
            five_years: change(month(0), five_years.map(|total| total / 5.0)),
        })
    }

    /// Day, week, month, year and five years.
    pub fn changes(&self) -> [Option<f64>; 5] {
        [self.day, self.week, self.month, self.year, self.five_years]
    }
}
