//! Every series' standing on one day, and the alerts that its prices give. The same for every user.

use std::collections::BTreeMap;

use foldhash::{HashMap, HashSet};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::importance::most_important_first;
use super::price_alerts::Monthly;
use super::standing::{Surroundings, stand};
use super::{Alert, Bounds, ClosedDays, Kind, Rhythm, Scope, Standing};
use crate::analysis::trend::Brief;
use crate::market::{Day, Every, Freshness, Market, Periods, Premium, Series, SeriesId, Summary, newest_day};

/// An alert is fresh only if it is at most this many periods old, and its price can still stand for the present one.
const FRESH_PERIODS: i32 = 3;

pub type SeriesSet = HashSet<SeriesId>;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Review {
    /// The day of the newest quotes.
    pub day: Day,
    /// The series that had a quote by then, in the market's order.
    pub standings: Vec<Standing>,
    pub markets: Vec<Rhythm>,
    pub alerts: Vec<Alert>,
    /// Empty until the models have been read.
    pub calls: BTreeMap<SeriesId, Brief>,
}

/// What the models add to a review.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct FromModels {
    pub alerts: Vec<Alert>,
    pub calls: BTreeMap<SeriesId, Brief>,
}

impl Review {
    pub fn new(market: &Market, bounds: &HashMap<SeriesId, Bounds>) -> Review {
        let Some((accepted, reached)) = market.last_day().zip(market.day_reached(None)) else {
            return Review::default();
        };
        // A day on which every quote is in doubt must still be reviewed.
        let doubted = market.quoted().flat_map(|series| &series.doubts).map(|doubt| doubt.day);
        let day = doubted.filter(|&day| day <= Day::today() + 1).fold(accepted, Day::max);
        let markets = Rhythm::all(market, day);
        let rhythms = by_series(&markets);
        let national = market.iter().filter(|series| Scope::of(series) == Scope::Country);
        let national: HashMap<SeriesId, (&Series, Periods)> =
            national.map(|series| (series.id, (series, series.history.all().means(Every::Month)))).collect();
        let wider = wider_series(market);
        let monthly = market.quoted().filter(|series| series.key.every == Every::Month);
        let newest_month = newest_day(monthly.map(|series| series.history.all().days)).unwrap_or(day);
        let each = market.series.par_iter().filter_map(|series| {
            let within = wider.get(&series.id).cloned().unwrap_or_default();
            let all = within.iter().find_map(|id| national.get(id)).filter(|_| !series.is_combined());
            let around = Surroundings {
                newest: if series.key.every == Every::Month { newest_month } else { day },
                reached,
                bounds: bounds.get(&series.id).copied().unwrap_or_default(),
                rhythm: rhythms.get(&series.id).copied(),
                within,
                all: all.map(|(series, months)| Monthly { series, months }),
                real: market.real(series),
            };
            stand(series, around)
        });
        let (mut standings, alerts): (Vec<_>, Vec<_>) = each.unzip();
        let unusual = unusual_among_peers(&mut standings);
        let stands = |alert: &Alert| alert.kind() != Kind::Unusual || unusual.contains(&alert.series[0]);
        let mut review = Review { day, standings, markets, ..Review::default() };
        review.add(alerts.into_iter().flatten().filter(stands));
        review
    }

    /// Notes which of them came with their market's latest prices, and drops those of series that are not here.
    pub fn add(&mut self, alerts: impl IntoIterator<Item = Alert>) {
        let rhythms = by_series(&self.markets);
        let latest = |standing: &Standing| match rhythms.get(&standing.id) {
            Some(market) => (standing.id, (market.every, market.latest())),
            None => (standing.id, (standing.key.every, standing.key.every.period(standing.figures.date))),
        };
        let latest: HashMap<_, _> = self.standings.iter().map(latest).collect();
        self.alerts.extend(alerts.into_iter().filter_map(|mut alert| {
            alert.series.retain(|id| latest.contains_key(id));
            let (every, latest) = latest[alert.series.first()?];
            let age = self.day - alert.day;
            let recent = age <= FRESH_PERIODS * every.days() && Freshness::of(every, age) == Freshness::Current;
            let fresh = recent && every.period(alert.day) >= latest;
            Some(Alert { fresh, ..alert })
        }));
    }

    pub fn add_models(&mut self, FromModels { alerts, calls }: FromModels) {
        self.add(alerts);
        self.calls = calls;
    }

    /// Adds the markets that are late on `today`. A store whose prices all ended long ago is an archive, and is
    /// judged on its own last day.
    pub fn add_late(&mut self, today: Day, closed: &ClosedDays) {
        let archive = self.markets.iter().all(|market| market.has_closed(today));
        let today = if archive { self.day } else { today.max(self.day) };
        for every in Every::ALL {
            let alike = self.markets.iter().filter(|market| market.every == every);
            let Some(newest) = alike.clone().map(Rhythm::latest).max() else { continue };
            self.alerts.extend(alike.filter_map(|market| market.late(today, newest, closed)));
        }
    }

    /// A stored review names combined series in English. `summaries` have them in the reader's language.
    pub fn rename(&mut self, summaries: &[Summary]) {
        let combined = summaries.iter().filter(|series| series.is_combined());
        let names: HashMap<SeriesId, &String> = combined.map(|series| (series.id, &series.name)).collect();
        let standings = self.standings.iter_mut().map(|standing| (Some(standing.id), &mut standing.name));
        let alerts = self.alerts.iter_mut().map(|alert| (alert.series.first().copied(), &mut alert.name));
        for (id, name) in standings.chain(alerts) {
            if let Some(own) = id.and_then(|id| names.get(&id)) {
                name.clone_from(own);
            }
        }
    }

    pub fn standing(&self, id: SeriesId) -> Option<&Standing> {
        self.standings.iter().find(|standing| standing.id == id)
    }

    pub fn by_id(&self) -> HashMap<SeriesId, &Standing> {
        self.standings.iter().map(|standing| (standing.id, standing)).collect()
    }

    /// These series, and the combined ones that rest on no live market outside them.
    pub fn with_combined(&self, chosen: &SeriesSet) -> SeriesSet {
        let is_covered =
            |standing: &Standing| standing.within.iter().chain([&standing.id]).any(|id| chosen.contains(id));
        let quoted = self.standings.iter().filter(|standing| standing.scope == Scope::Market && !standing.quiet);
        let (inside, outside): (Vec<_>, Vec<_>) = quoted.partition(|standing| is_covered(standing));
        let broken: SeriesSet = outside.iter().flat_map(|standing| &standing.within).copied().collect();
        let wider = inside.iter().flat_map(|standing| &standing.within).filter(|id| !broken.contains(id));
        // Whoever asked for the country has not asked for its regions.
        let parts = self.standings.iter().filter(|standing| standing.within.iter().any(|id| chosen.contains(id)));
        let parts: SeriesSet = parts.map(|standing| standing.id).collect();
        chosen.iter().chain(wider.filter(|id| !parts.contains(id))).copied().collect()
    }

    /// The live series among `shown` that are not part of a wider one there: each product once, in the order
    /// that they deserve.
    pub fn leads(&self, shown: &SeriesSet) -> Vec<&Standing> {
        let live = self.standings.iter().filter(|standing| !standing.quiet && shown.contains(&standing.id));
        let ids: SeriesSet = live.clone().map(|standing| standing.id).collect();
        let leads = live.filter(|standing| !standing.within.iter().any(|id| ids.contains(id)));
        most_important_first(leads, |lead| (&lead.family, lead.prominence()))
    }
}

/// Scores each premium against those of the same product and month, and gives the series that are still unusual.
fn unusual_among_peers(standings: &mut [Standing]) -> SeriesSet {
    let mut peers: HashMap<_, Vec<&mut Premium>> = HashMap::default();
    for standing in standings.iter_mut() {
        let group = (standing.within.first().copied(), Every::Month.period(standing.figures.date));
        peers.entry(group).or_default().extend(&mut standing.premium);
    }
    peers.values_mut().for_each(|premiums| Premium::among(premiums));
    let unusual = standings.iter().filter(|standing| standing.premium.as_ref().is_some_and(Premium::is_unusual));
    unusual.map(|standing| standing.id).collect()
}

/// For each series, the combined ones that it is part of, the widest first.
fn wider_series(market: &Market) -> HashMap<SeriesId, Vec<SeriesId>> {
    let of_scope = |scope: Scope| market.iter().filter(move |series| Scope::of(series) == scope);
    let mut wider: HashMap<SeriesId, Vec<SeriesId>> = HashMap::default();
    for country in of_scope(Scope::Country) {
        wider.extend(country.members.iter().map(|&member| (member, vec![country.id])));
    }
    for region in of_scope(Scope::Region) {
        let country = region.members.first().and_then(|member| wider.get(member)).cloned().unwrap_or_default();
        region.members.iter().for_each(|&member| wider.entry(member).or_default().push(region.id));
        wider.insert(region.id, country);
    }
    wider
}

fn by_series(markets: &[Rhythm]) -> HashMap<SeriesId, &Rhythm> {
    markets.iter().flat_map(|market| market.series.iter().map(move |&id| (id, market))).collect()
}
