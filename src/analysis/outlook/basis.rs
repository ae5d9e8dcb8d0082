//! What the replay leaves for each series at the last period end. It holds until the next one, or until an older
//! price changes, so a new day costs only its own quotes.

use std::collections::BTreeMap;

use foldhash::HashMap;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::midway::Midway;
use super::pool::Pool;
use super::projection::Projection;
use super::{Driver, Model, NoForecast, Origins, Record, Replay, Season, Settings, Step};
use crate::market::{Every, Freshness, Market, SeriesId};

/// The record covers the forecasts of this many years.
pub(super) const RECORD_YEARS: usize = 5;

/// Prices are in the series' latest currency.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Basis {
    pub projection: Projection,
    /// What was expected of the last complete period on its eve.
    pub previous: Option<Step>,
    /// By step, in the order of `Driver::ALL`. Empty for a model that has none.
    pub drivers: Vec<[f32; Driver::ALL.len()]>,
    pub known: usize,
    /// The periods for which it has stood still, if it is taken to be fixed.
    pub fixed_for: Option<usize>,
    /// The share of the forecast that the default's record has earned.
    pub credit: f64,
    pub familiarity: f64,
    pub season: Option<Season>,
    pub record: Record,
    pub bias: Option<f64>,
    pub last_test: Record,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Bases {
    /// By series and period.
    pub(super) by_series: HashMap<(SeriesId, i32), Result<Basis, NoForecast>>,
    /// By rhythm and `Settings::quarter`.
    pub(super) midways: BTreeMap<(Every, i32), Midway>,
}

impl Bases {
    /// Whether it has every series as of its origin.
    pub fn covers(&self, market: &Market, origins: &Origins) -> bool {
        let mut wanted = market.iter().filter_map(|series| Some((series.id, origins.of(series.id).ok()?.period)));
        wanted.all(|key| self.by_series.contains_key(&key))
    }
}

impl Replay<'_> {
    /// A series whose market is behind the others gets a second basis, for the day that it catches up, and one that is
    /// about to count as ended gets that of its end.
    pub fn bases(&self, series: &[SeriesId]) -> Bases {
        let settings = self.origins.settings;
        let mut wanted = Vec::new();
        let mut midways = BTreeMap::new();
        for (pool, index) in series.iter().filter_map(|&id| self.seat(id).ok()) {
            let member = &pool.panel.members[index];
            let rhythm = member.series.key.every;
            let mut periods = vec![member.origin.period, settings.complete_by(self.origins.end(member.series))];
            periods.dedup();
            let (last, _) = member.series.history.all().last().unwrap_or_default();
            let next_end = settings.every.end(periods[periods.len() - 1] + 1);
            let ending = Freshness::of(rhythm, next_end - last) == Freshness::Ended;
            let own_end = Some(settings.every.period(last)).filter(|own| ending && !periods.contains(own));
            wanted.extend(own_end.map(|period| (pool, index, period)));
            for &period in &periods {
                wanted.push((pool, index, period));
                if rhythm < settings.every && !(member.origin.ended && period == member.origin.period) {
                    let quarter = settings.quarter(period + 1);
                    midways.entry((rhythm, quarter)).or_insert_with(|| Midway::learn(pool, quarter));
                }
            }
        }
        let basis = |(pool, index, period): (&Pool, usize, i32)| {
            ((pool.panel.members[index].series.id, period), pool.basis(index, period))
        };
        Bases { by_series: wanted.into_par_iter().map(basis).collect(), midways }
    }
}

impl Pool<'_> {
    fn basis(&self, index: usize, period: i32) -> Result<Basis, NoForecast> {
        let settings = self.panel.settings;
        let (case, projection) = self.at(index, period)?;
        let eve = self.panel.case(index, period - 1).and_then(|eve| self.projection(eve));
        let drivers = |(step, _)| {
            let regressed = self.pooled.regressed(case, step);
            let kept = if regressed == 0.0 { 0.0 } else { projection.ahead[step].change / regressed };
            self.pooled.drivers(&self.panel, case, step).map(|driver| (driver * kept) as f32)
        };
        let pooled = matches!(settings.model, Model::Default | Model::Pooled);
        let years_ago = |years: usize| period - settings.years(years) as i32;
        let tested = period - Settings::USUAL_HORIZON as i32;
        let last_year =
            self.record(index, years_ago(1) - Settings::USUAL_HORIZON as i32..=period, years_ago(1) + 1..=period);
        let whole_months = Every::Month.start(Every::Month.period(settings.every.end(period) + 1)) - 1;
        Ok(Basis {
            previous: eve.and_then(|eve| eve.steps().next()).filter(|step| step.horizon == 1),
            drivers: projection.ahead.iter().enumerate().filter(|_| pooled).map(drivers).collect(),
            known: case.standing().known,
            fixed_for: case.member.means.is_fixed(case.place).then_some(case.standing().unmoved),
            credit: self.credit(case),
            familiarity: self.pooled.evidence.contexts[case.row].familiarity,
            season: Season::new(case.member.series.history.until(whole_months)),
            record: self.record(index, years_ago(RECORD_YEARS)..=period, i32::MIN..=period),
            bias: last_year.up_to(Settings::USUAL_HORIZON).bias(settings.model),
            last_test: self.record(index, tested..=tested, i32::MIN..=period),
            projection,
        })
    }
}
