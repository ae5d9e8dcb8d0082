//! The regular customers who have stopped coming.

use serde::Serialize;

use super::NoSegments;
use crate::analysis::Outcome;
use crate::market::Day;
use crate::market::consumers::{Table, Visit};
use crate::methods::stats::quantile;

/// The days on which a customer must have come to be a regular.
pub const FEWEST_VISITS: usize = 4;
/// A customer who still came at their old rate would stay away so long less often than this.
const CHANCE: f64 = 0.02;
/// An absence counts only when it is this many times the customer's longest before, and longer than a holiday.
const LONGER: f64 = 1.5;
const SHORTEST_ABSENCE: i32 = 21;
const MONTH: f64 = 30.0;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Lapsed {
    /// The day of the newest purchase, up to which absences are counted.
    pub as_of: Day,
    pub regulars: usize,
    /// Whether purchases have amounts; otherwise each counts as one item.
    pub priced: bool,
    /// What all the regulars, lapsed or not, spent in a month while they came.
    pub regulars_monthly: f64,
    /// The largest loss first.
    pub customers: Vec<Customer>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Customer {
    pub id: String,
    /// Their row in the table of consumers.
    #[serde(skip)]
    pub row: usize,
    /// What they spent in 30 days, while they came.
    pub monthly: f64,
    pub total: f64,
    pub visits: usize,
    /// The mean number of days between visits.
    pub usual_gap: f64,
    pub first: Day,
    pub last: Day,
    pub days_away: i32,
}

impl Lapsed {
    /// From a table with a row for each purchase.
    pub fn new(purchases: &Table) -> Outcome<Lapsed> {
        let book = purchases.visits().ok_or(NoSegments::NoDatedPurchases)?;
        let as_of = last_day(&book.visits).ok_or(NoSegments::NoDatedPurchases)?;
        let mut lapsed =
            Lapsed { as_of, regulars: 0, priced: book.priced, regulars_monthly: 0.0, customers: Vec::new() };
        for own in book.visits.chunk_by(|a, b| a.customer == b.customer) {
            let own = &own[..own.partition_point(|visit| visit.day <= as_of)];
            if own.len() < FEWEST_VISITS {
                continue;
            }
            let customer = Customer::new(book.customers.text(own[0].customer).into_owned(), own, as_of);
            lapsed.regulars += 1;
            lapsed.regulars_monthly += customer.monthly;
            if customer.has_stopped(own) {
                lapsed.customers.push(customer);
            }
        }
        lapsed.customers.sort_by(|a, b| b.monthly.total_cmp(&a.monthly));
        Ok(lapsed)
    }

    pub fn monthly(&self) -> f64 {
        self.customers.iter().map(|customer| customer.monthly).sum()
    }
}

/// One purchase with a slip in its year must not make everyone else look long gone.
fn last_day(visits: &[Visit]) -> Option<Day> {
    const STRAY_AFTER: f64 = 90.0;
    let mut days: Vec<f64> = visits.iter().map(|visit| visit.day.0.into()).collect();
    let limit = quantile(&mut days, 0.99) + STRAY_AFTER;
    visits.iter().map(|visit| visit.day).filter(|day| f64::from(day.0) <= limit).max()
}

impl Customer {
    fn new(id: String, visits: &[Visit], as_of: Day) -> Customer {
        let first = visits[0].day;
        let last = visits[visits.len() - 1].day;
        let usual_gap = f64::from(last - first) / (visits.len() - 1) as f64;
        let total: f64 = visits.iter().map(|visit| visit.amount).sum();
        Customer {
            id,
            row: visits[0].customer,
            monthly: total / visits.len() as f64 * MONTH / usual_gap,
            total,
            visits: visits.len(),
            usual_gap,
            first,
            last,
            days_away: as_of - last,
        }
    }

    /// Visits come at random, at a rate that is known only from the customer's own gaps.
    fn has_stopped(&self, visits: &[Visit]) -> bool {
        let span = f64::from(self.last - self.first);
        let away = f64::from(self.days_away);
        let chance = (span / (span + away)).powi(self.visits as i32 - 1);
        let longest = visits.windows(2).map(|pair| pair[1].day - pair[0].day).max().unwrap_or(0);
        chance < CHANCE && away > LONGER * f64::from(longest) && self.days_away >= SHORTEST_ABSENCE
    }
}
