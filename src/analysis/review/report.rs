//! Every series' standing on one day, and the alerts that its prices give. The same for every user.

use foldhash::HashMap;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::price_alerts::price_alerts;
use super::{Alert, Figures, Indicator, Kind, Rhythm, Score};
use crate::analysis::Outcome;
use crate::market::{Day, Every, Market, Series, SeriesId, day_reached, newest_day};

/// A floor and a ceiling.
pub type Bounds = (Option<f64>, Option<f64>);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Standing {
    pub id: SeriesId,
    pub name: String,
    pub product: String,
    /// Such as "Rs/kg".
    pub unit: String,
    pub every: Every,
    pub figures: Figures,
    pub alps: Outcome<Score>,
    pub ifpa: Outcome<Score>,
    pub bounds: Bounds,
    /// Whether it has had no quote for long: it has ended, or is out of season.
    pub quiet: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Review {
    /// The day of the newest quotes.
    pub day: Day,
    /// The series that had a quote by then, in the market's order.
    pub standings: Vec<Standing>,
    pub markets: Vec<Rhythm>,
    pub alerts: Vec<Alert>,
}

fn stand(series: &Series, day: Day, reached: Day, bounds: Bounds) -> Option<(Standing, Vec<Alert>)> {
    let series = &series.until(day)?;
    let (quotes, every) = (series.history.all(), series.key.every);
    let months = quotes.means(Every::Month);
    let figures = Figures::new(quotes, &months, every)?;
    let quiet = every.is_quiet_after(reached - figures.date);
    let alerts = if quiet { Vec::new() } else { price_alerts(series, quotes, &months, bounds) };
    let [alps, ifpa] = [Indicator::Alps, Indicator::Ifpa].map(|indicator| indicator.score(&months.means));
    let (name, product, unit) = (series.name.clone(), series.key.product.clone(), series.key.price_unit());
    Some((Standing { id: series.id, name, product, unit, every, figures, alps, ifpa, bounds, quiet }, alerts))
}

impl Review {
    /// From the quotes up to `as_of`, or all of them.
    pub fn new(market: &Market, bounds: &HashMap<SeriesId, Bounds>, as_of: Option<Day>) -> Review {
        let known = market.iter().map(|series| series.history.until(as_of.unwrap_or(Day(i32::MAX))).days);
        let Some((day, reached)) = newest_day(known.clone()).zip(day_reached(known)) else { return Review::default() };
        let each = market
            .series
            .par_iter()
            .filter_map(|series| stand(series, day, reached, bounds.get(&series.id).copied().unwrap_or_default()));
        let (standings, alerts): (Vec<_>, Vec<_>) = each.unzip();
        let mut review = Review { day, standings, markets: Rhythm::all(market, day), alerts: Vec::new() };
        review.add(alerts.into_iter().flatten());
        review
    }

    /// Notes which of them came with their market's latest prices, and drops those of series that are not here.
    ///
    /// After a large move or a slip, the week ahead is all but sure to differ from the last. A trend call that
    /// says so is the same news again, and is dropped too.
    pub fn add(&mut self, alerts: impl IntoIterator<Item = Alert>) {
        let markets: HashMap<SeriesId, &Rhythm> =
            self.markets.iter().flat_map(|market| market.series.iter().map(move |&id| (id, market))).collect();
        let told: HashMap<_, _> = self.alerts.iter().map(|alert| ((alert.series[0], alert.kind), alert.day)).collect();
        self.alerts.extend(alerts.into_iter().filter_map(|mut alert| {
            alert.series.retain(|id| markets.contains_key(id));
            let id = *alert.series.first()?;
            let causes: &[Kind] = match alert.kind {
                Kind::TrendUp => &[Kind::Rise, Kind::Suspect],
                Kind::TrendDown => &[Kind::Fall, Kind::Suspect],
                _ => &[],
            };
            let repeats = causes.iter().any(|&kind| told.get(&(id, kind)).is_some_and(|&day| alert.day - day < 7));
            let (every, latest) = (markets[&id].every, markets[&id].latest());
            let fresh = every.period(alert.day) >= latest && self.day - alert.day <= 3 * every.days();
            (!repeats).then_some(Alert { fresh, ..alert })
        }));
    }

    /// Adds the markets that are late on `today`. A store whose prices all ended long ago is an archive, and is
    /// judged on its own last day.
    pub fn add_late(&mut self, today: Day) {
        let archive = self.markets.iter().all(|market| market.is_closed(today));
        let today = if archive { self.day } else { today.max(self.day) };
        let newest = Every::ALL
            .map(|every| self.markets.iter().filter(|market| market.every == every).map(Rhythm::latest).max());
        let late = self.markets.iter().filter_map(|market| market.late(today, newest[market.every as usize]?));
        self.alerts.extend(late);
    }

    pub fn standing(&self, id: SeriesId) -> Option<&Standing> {
        self.standings.iter().find(|standing| standing.id == id)
    }
}
