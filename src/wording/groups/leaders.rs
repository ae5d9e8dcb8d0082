//! Words for `analysis::leaders`.

use std::fmt;

use super::calendar;
use crate::analysis::leaders::{FEWEST_MOVES, Link, Market, NoLeaders, Report};
use crate::catalogue::{list, say, sentences};
use crate::market::{Every, words};

const MOST_NAMED: usize = 3;

impl fmt::Display for NoLeaders {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&match *self {
            NoLeaders::OneMarket => say!(leaders_one_market),
            NoLeaders::TooShort(every) => {
                say!(leaders_too_short, moves = FEWEST_MOVES, frequency = calendar::frequency(every), every)
            }
        })
    }
}

/// "Of 16 markets for Maize, 9 follow a leader: Kano leads 5 and Dandume leads 4."
pub fn answer(subject: &str, report: &Report) -> String {
    let markets = report.markets.len();
    let following = report.markets.iter().filter(|market| market.link.is_some()).count();
    if following == 0 {
        let together = report.markets.iter().any(|market| market.moves_with.is_some());
        return say!(leaders_none, subject, markets, together);
    }
    let leads = |market: &Market| say!(leaders_leads, market = market.name, followers = market.followers);
    let others = report.leaders().count().saturating_sub(MOST_NAMED);
    let named = report.leaders().take(MOST_NAMED).map(leads).chain((others > 0).then(|| say!(leaders_others, others)));
    say!(
        leaders_found,
        subject,
        markets,
        following,
        leaders = named.reduce(|first, next| say!(leaders_next, first, next)).unwrap_or_default()
    )
}

/// "1.6 weeks"
pub fn half_life(link: &Link, every: Every) -> String {
    let periods = link.half_life();
    match periods {
        ..1.0 => say!(leaders_within_a_period, every),
        _ => say!(leaders_periods, every, count = words::number(periods, usize::from(periods < 10.0))),
    }
}

/// One market's place among the others.
pub fn market(market: &Market, every: Every) -> String {
    let name = &market.name;
    let leads = (market.followers > 0).then(|| say!(leaders_market_leads, name, followers = market.followers));
    let follows = market.link.as_ref().map(|link| {
        say!(
            leaders_market_follows,
            name,
            leader = link.leader,
            every,
            share = words::percent(link.share),
            leader_share = words::percent(link.leader_share),
            half_life = half_life(link, every),
        )
    });
    let rivals = market.link.as_ref().filter(|link| !link.rivals.is_empty());
    let rivals = rivals.map(|link| say!(leaders_rivals, rivals = list(&link.rivals), count = link.rivals.len()));
    let alone = (leads.is_none() && follows.is_none()).then(|| say!(leaders_market_alone, name));
    let partner = market.moves_with.as_ref().filter(|_| follows.is_none());
    let partner = partner.map(|(other, r)| say!(leaders_moves_with, other, correlation = words::number(*r, 2)));
    sentences([follows, rivals, leads, alone, partner].into_iter().flatten())
}

/// How far to trust it.
pub fn basis(report: &Report) -> String {
    let [first, last] = [report.first, report.last].map(calendar::month);
    let basis = say!(leaders_basis, frequency = calendar::frequency(report.every), first, last);
    let short = report.is_short().then(|| say!(leaders_short_record));
    sentences([basis].into_iter().chain(short))
}

/// Empty if no market was left out.
pub fn skipped(report: &Report) -> String {
    let count = report.skipped.len();
    let markets = list(report.skipped.iter().take(MOST_NAMED));
    if count == 0 { String::new() } else { say!(leaders_skipped, count, markets, all = count <= MOST_NAMED) }
}
