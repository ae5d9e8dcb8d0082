//! Leading and following markets as a table.

use super::{Cell, Column, Table, column};
use crate::analysis::leaders::{Link, Market, Report};
use crate::catalogue::say;
use crate::wording::groups::leaders as wording;

const LEADER: Column = column!("leader", leaders_column_leader);
const SHARE: Column = column!("share", leaders_column_share);
const HALF_LIFE: Column = column!("half_life", leaders_column_half_life);
const FOLLOWERS: Column = column!("followers", leaders_column_followers);
const MOVES_WITH: Column = column!("moves_with", leaders_column_moves_with);
const CORRELATION: Column = column!("correlation", leaders_column_correlation);

fn of_link<C>(cell: impl Fn(&Link) -> C) -> impl Fn(&&Market) -> Option<C> {
    move |market| market.link.as_ref().map(&cell)
}

fn partner(market: &&Market) -> Option<String> {
    market.moves_with.as_ref().map(|(other, _)| other.clone())
}

fn correlation(market: &&Market) -> Option<Cell> {
    market.moves_with.as_ref().map(|&(_, r)| Cell::Number(r, 2))
}

pub fn table(report: &Report) -> Table {
    Table::of(&report.markets)
        .column(column!(market), |market| market.name.clone())
        .column(LEADER, of_link(|link| link.leader.clone()))
        .column(SHARE, of_link(|link| Cell::Percent(link.share)))
        .column(HALF_LIFE, of_link(|link| Cell::Number(link.half_life(), 1)))
        .column(column!("p", leaders_column_p), of_link(|link| Cell::Number(link.p, 3)))
        .column(column!("leader_share", leaders_column_leader_share), of_link(|link| Cell::Percent(link.leader_share)))
        .column(column!("rivals", leaders_column_rivals), of_link(|link| link.rivals.join("; ")))
        .column(column!("moves", leaders_column_moves), of_link(|link| link.moves))
        .column(FOLLOWERS, |market| market.followers)
        .column(MOVES_WITH, partner)
        .column(CORRELATION, correlation)
        .column(column!(every), |_| report.every.name())
        .column(column!(series), |market| market.series_name.clone())
        .column(column!(region), |market| market.region.clone())
        .done()
}

/// For reading. `wide` adds what a narrow window has no room for.
pub fn brief(report: &Report, wide: bool) -> Table {
    let every = report.every;
    Table::of(&report.markets)
        .column(column!(market), |market| market.name.clone())
        .column(FOLLOWERS, |market| (market.followers > 0).then_some(market.followers))
        .column(LEADER, of_link(|link| link.leader.clone()))
        .column(SHARE.headed(say!(leaders_column_share_every, every)), of_link(|link| Cell::Percent(link.share)))
        .column(HALF_LIFE, of_link(|link| wording::half_life(link, every)))
        .column_if(wide, MOVES_WITH, partner)
        .column_if(wide, CORRELATION, correlation)
        .done()
}
