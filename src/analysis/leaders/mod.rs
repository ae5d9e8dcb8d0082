//! Which markets of one product move together, which leads, and how fast a gap closes.

mod links;
mod panel;

use serde::{Deserialize, Serialize};

use self::panel::Panel;
use super::{Outcome, Progress};
use crate::market::{Day, Every, Series, SeriesId};
pub use crate::methods::error_correction::FEWEST_MOVES;

/// Whatever is left unset is chosen from the series.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Settings {
    pub every: Option<Every>,
    pub from: Option<Day>,
    pub to: Option<Day>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum NoLeaders {
    OneMarket,
    /// Fewer than two markets have `FEWEST_MOVES` moves between these periods.
    TooShort(Every),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Report {
    pub every: Every,
    pub first: Day,
    pub last: Day,
    /// Each leader, the largest following first, and then the markets that follow it. Those with neither come last.
    pub markets: Vec<Market>,
    /// The markets that were quoted too seldom.
    pub skipped: Vec<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Market {
    pub name: String,
    pub region: String,
    /// The series that stands for the market.
    pub series: SeriesId,
    pub series_name: String,
    pub followers: usize,
    pub link: Option<Link>,
    /// The market whose moves are most like its own, and their correlation, if that is beyond chance.
    pub moves_with: Option<(String, f64)>,
}

/// How a market follows its leader.
#[derive(Clone, Debug, PartialEq)]
pub struct Link {
    pub leader: String,
    /// Of the gap between the two, what the follower closes in a period, and what the leader does.
    pub share: f64,
    pub leader_share: f64,
    /// The chance of such a link between unrelated markets, allowing for the leaders that were tried.
    pub p: f64,
    pub moves: usize,
    /// Other markets that fit about as well as its leader.
    pub rivals: Vec<String>,
}

impl Link {
    /// The periods until the follower has closed half of a gap.
    pub fn half_life(&self) -> f64 {
        0.5f64.ln() / (1.0 - self.share.min(1.0)).ln()
    }
}

impl Report {
    /// `series` are those of one product or family, in any number of markets.
    pub fn new(series: &[&Series], settings: Settings, progress: &Progress) -> Outcome<Report> {
        let panel = Panel::new(series, settings)?;
        let found = links::find(&panel, progress)?;
        let mut followers = vec![0; found.len()];
        found.iter().filter_map(|own| own.leader).for_each(|leader| followers[leader] += 1);
        let rank = |at: usize| {
            let head = found[at].leader.filter(|_| followers[at] == 0).unwrap_or(at);
            (std::cmp::Reverse(followers[head]), head, head != at)
        };
        let mut order: Vec<usize> = (0..found.len()).collect();
        order.sort_by_key(|&at| rank(at));
        let market = |at: usize| {
            let series = panel.members[at].series;
            Market {
                name: series.key.market.clone(),
                region: series.region.clone(),
                series: series.id,
                series_name: series.name.clone(),
                followers: followers[at],
                link: found[at].link.clone(),
                moves_with: found[at].moves_with.clone(),
            }
        };
        let markets = order.into_iter().map(market).collect();
        Ok(Report { every: panel.every, first: panel.first, last: panel.last, markets, skipped: panel.skipped })
    }

    /// The largest following first.
    pub fn leaders(&self) -> impl Iterator<Item = &Market> {
        self.markets.iter().filter(|market| market.followers > 0)
    }

    pub fn market(&self, name: &str) -> Option<&Market> {
        self.markets.iter().find(|market| market.name == name)
    }

    /// Whether the record is too short to tell a sharp season from a lead.
    pub fn is_short(&self) -> bool {
        self.last - self.first < 3 * 365
    }
}
