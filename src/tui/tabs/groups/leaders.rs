//! The markets of the selected series' product: which lead, and how fast the others follow.

use super::GroupsTab;
use crate::analysis::leaders::{Market, Report};
use crate::catalogue::{say, sentences};
use crate::export::{Tone, leaders as tables};
use crate::jobs::groups::leaders as job;
use crate::market::{Day, Every, Series};
use crate::tui::paint::{Carve, Chart, Paint, Rect};
use crate::tui::{Desk, Step};
use crate::wording::groups::leaders as wording;

/// From this width on, the chart stands beside the table and not under it.
const WIDE: u16 = 130;
const TABLE_WIDTH: u16 = 66;
/// Few enough that a lag of one period can be seen.
const CHARTED_PERIODS: i32 = 60;
const FEWEST_ROWS: u16 = 8;
const SMALLEST_CHART: u16 = 6;

impl GroupsTab {
    pub(super) fn request_leaders(&mut self, desk: &Desk) {
        // Moving among the markets selects their series, which may be of other products of the family.
        let markets = self.leaders.get().map_or(&[][..], |(leaders, _)| &leaders.report.markets);
        if desk.selected().is_none_or(|selected| markets.iter().all(|market| market.series != selected.id)) {
            self.led = desk.selected().cloned();
        }
        let Some(own) = self.led.clone() else { return };
        self.leaders.compute(desk, own.key.product.clone(), move |work| job::around(work, &own));
    }

    pub(super) fn step_market(&self, step: Step, desk: &mut Desk) {
        let Some((leaders, _)) = self.leaders.get() else { return desk.step(step) };
        let markets = &leaders.report.markets;
        let at = step.from(cursor(&leaders.report, desk).unwrap_or(0), markets.len());
        desk.select(markets[at].series);
    }

    pub(super) fn draw_leaders(&self, paint: &mut Paint, mut area: Rect, desk: &Desk) {
        let named = self.leaders.get().map(|(leaders, _)| &leaders.subject);
        let Some(subject) = named.or(desk.selected().map(|series| &series.key.product)) else { return };
        paint.heading(&mut area, &say!(leaders_title, subject), "");
        let Some((leaders, series)) = self.leaders.or_explain(paint, area) else { return };
        let report = &leaders.report;
        paint.say(&mut area, wording::answer(subject, report));
        paint.say_below(&mut area, (sentences([wording::basis(report), wording::skipped(report)]), Tone::Dim));

        let at = cursor(report, desk).unwrap_or(0);
        let wide = area.width >= WIDE;
        let rows = (area.height * 2 / 5).max(FEWEST_ROWS).min(report.markets.len() as u16 + 1);
        let mut table = if wide { paint.pane_left(&mut area, TABLE_WIDTH) } else { area.take_top(rows) };
        paint.table(&mut table, &tables::brief(report, false), Some(at));
        // A fixed height, so that the chart keeps its place from one market to the next.
        paint.say(&mut area.take_top(if wide { 4 } else { 3 }), wording::market(&report.markets[at], report.every));
        if area.height >= SMALLEST_CHART {
            paint.chart(area, &chart(report, &report.markets[at], series));
        }
    }
}

fn cursor(report: &Report, desk: &Desk) -> Option<usize> {
    let selected = &desk.selected()?.key.market;
    report.markets.iter().position(|market| market.name == *selected)
}

/// A market beside its leader, or else beside a follower or the market that it moves with.
fn chart(report: &Report, market: &Market, series: &[Series]) -> Chart {
    let leader = market.link.as_ref().map(|link| &link.leader);
    let led = |other: &&Market| other.link.as_ref().is_some_and(|link| link.leader == market.name);
    let follower = report.markets.iter().find(led).map(|follower| &follower.name);
    let other = leader.or(follower).or(market.moves_with.as_ref().map(|(name, _)| name));
    let find = |market: &Market| series.iter().find(|series| series.id == market.series);
    let Some(own) = find(market) else { return Chart::dated() };
    let last = own.history.until(report.last).last().map_or(report.last, |(day, _)| day);
    let prices = recent(own, report.every, last);
    let chart = Chart::dated().line(&market.name, prices.iter().copied(), Tone::Series(0));
    let Some(other) = other.and_then(|name| find(report.market(name)?)) else { return chart };
    let theirs = recent(other, report.every, last);
    // Another unit or currency is drawn to this market's scale.
    let scale = if other.key.price_unit() == own.key.price_unit() { 1.0 } else { level(&prices) / level(&theirs) };
    chart.line(&other.key.market, theirs.iter().map(|&(day, price)| (day, price * scale)), Tone::Series(1))
}

fn recent(series: &Series, every: Every, last: Day) -> Vec<(Day, f64)> {
    let means = series.history.all().between(last - CHARTED_PERIODS * every.days(), last).means(every);
    let quoted = means.means.iter().enumerate().filter(|(_, mean)| !mean.is_nan());
    quoted.map(|(index, &mean)| (means.start(index), mean)).collect()
}

fn level(prices: &[(Day, f64)]) -> f64 {
    prices.iter().map(|(_, price)| price).sum::<f64>() / prices.len() as f64
}
