//! Every forecast that the market's series have had, from the first period end to the origin. The outlook and the
//! backtest both read from here, which is why they agree.

use foldhash::HashMap;
use rayon::prelude::*;

use super::means::Means;
use super::panel::{Member, Panel};
use super::pool::Pool;
use super::{Fitted, NoForecast, Origins};
use crate::analysis::{Outcome, Progress};
use crate::market::{Every, Market, Series, SeriesId};

pub struct Replay<'a> {
    pub(super) origins: &'a Origins,
    /// One for each rhythm that the market has.
    pools: Vec<Pool<'a>>,
    /// Each series' pool and its index there.
    seats: HashMap<SeriesId, (usize, usize)>,
}

impl<'a> Replay<'a> {
    /// A series that is not in `fitted` has no forecasts from `Model::FITTED`.
    pub fn new(
        market: &'a Market,
        origins: &'a Origins,
        fitted: &'a HashMap<SeriesId, Fitted>,
        progress: &Progress,
    ) -> Outcome<Replay<'a>> {
        let settings = origins.settings;
        let member = |series: &'a Series| {
            progress.check().ok()?;
            progress.advance(1);
            let origin = origins.of(series.id).ok()?;
            let means = Means::new(series, settings, origins.end(series));
            Some(Member::new(series, origin, means, fitted.get(&series.id)))
        };
        progress.begin(market.series.len());
        let mut replay = Replay { origins, pools: Vec::new(), seats: HashMap::default() };
        for rhythm in Every::ALL {
            let all = market.series.par_iter().filter(|series| series.key.every == rhythm);
            let members: Vec<Member> = all.filter_map(|series| member(series)).collect();
            progress.check()?;
            if !members.is_empty() {
                let pool = replay.pools.len();
                replay
                    .seats
                    .extend(members.iter().enumerate().map(|(index, member)| (member.series.id, (pool, index))));
                replay.pools.push(Pool::new(Panel::new(members, settings)));
            }
        }
        progress.check().map(|()| replay)
    }

    /// A series' pool and its index there.
    pub(super) fn seat(&self, series: SeriesId) -> Result<(&Pool<'a>, usize), NoForecast> {
        self.origins.of(series)?;
        let &(pool, index) = self.seats.get(&series).ok_or(NoForecast::NoQuotes)?;
        Ok((&self.pools[pool], index))
    }
}
