//! One price for many markets that do not all report: `log price = series effect + period effect`.
//!
//! The series' effects are refitted as each month begins, on the three years before it. A period's effect comes from
//! those who reported in it, so an absent dear market does not lower it, and no later quote changes it. A market that
//! was above its usual place is expected to stay so for a while, so its coming and going does not move it either.

use std::collections::VecDeque;

use super::matched::Matched;
use super::{Day, Every, Freshness, Quote, Quotes, jumped};

const WINDOW_MONTHS: i32 = 36;
/// A series that joins late, or has been silent this long, gains or loses its weight over this many months, so that
/// a change of sample does not read as a change of price.
const PHASING_MONTHS: i32 = 12;
/// Of alternating least squares, which starts each month from the last month's effects.
const SWEEPS: usize = 6;
/// A day on which fewer than this share of the usual markets report is left out.
const THINNEST_DAY: f64 = 0.2;
/// A week or a month is too much to lose, so it is left out only if it has fewer than this many markets, and fewer
/// than one in this many of the usual ones.
const ENOUGH_MARKETS: u32 = 3;
/// Holds the persistence toward 0, as ten deviations of a tenth that did not last would.
const PRIOR_SQUARES: f64 = 0.1;
/// How fast the usual number of markets follows the actual one.
const USUAL_SMOOTHING: f64 = 0.2;

pub(super) struct Member<'a> {
    pub quotes: Quotes<'a>,
    /// To the common unit.
    pub factor: f64,
    /// Numbered from 0. A market's varieties share its weight.
    pub market: usize,
}

/// A member's log price in one period or month.
#[derive(Clone, Copy)]
pub(super) struct Report {
    pub member: u32,
    pub log: f64,
}

#[derive(Clone, Copy)]
struct Standing {
    effect: f64,
    joined: i32,
    last_seen: i32,
    last_period: usize,
    /// This month's log prices so far.
    sum: f64,
    count: u32,
}

struct Fit<'a> {
    members: &'a [Member<'a>],
    /// None until a member reports, and once it has left the window.
    standings: Vec<Option<Standing>>,
    /// The mean log prices of the months before this one.
    window: VecDeque<(i32, Vec<Report>)>,
    founded: i32,
    month: i32,
    /// The weighted mean of the effects.
    level: f64,
    /// The number, day and effect of the last period.
    latest: Option<(usize, Day, f64)>,
    /// How far each member was above its two effects in that period; if it was absent, how far it was expected to be.
    deviations: Vec<f64>,
    /// How many members have a weight.
    active: usize,
    persistence: Persistence,
}

/// The least-squares AR(1) coefficient of the members' deviations.
#[derive(Default)]
struct Persistence {
    products: f64,
    squares: f64,
}

impl Persistence {
    fn learn(&mut self, before: f64, now: f64) {
        self.products += before * now;
        self.squares += before * before;
    }

    fn after(&self, periods: usize) -> f64 {
        (self.products / (self.squares + PRIOR_SQUARES)).clamp(0.0, 1.0).powi(periods as i32)
    }
}

/// Each period's price, dated on its newest quote, with the number of markets that reported in it.
pub(super) fn combine(members: &[Member], every: Every) -> Vec<(Quote, u32)> {
    let mut fit = Fit::new(members);
    let mut matched = Matched::new(members.len());
    let mut counted = vec![usize::MAX; members.len()];
    let mut usual = 0.0;
    let mut prices = Vec::new();
    for (place, (day, reports)) in by_period(members, every).into_iter().enumerate() {
        if reports.is_empty() {
            continue;
        }
        let Some(estimate) = fit.add(place, day, &reports, every) else { continue };
        let mut first_of_market =
            |report: &Report| std::mem::replace(&mut counted[members[report.member as usize].market], place) != place;
        let markets = reports.iter().filter(|report| first_of_market(report)).count() as u32;
        let enough = match every {
            Every::Day => f64::from(markets) >= THINNEST_DAY * usual,
            _ => markets >= ENOUGH_MARKETS || f64::from(markets * ENOUGH_MARKETS) >= usual,
        };
        if enough {
            prices.push((Quote::new(day, matched.hold(estimate, &reports).exp()), markets));
        }
        usual += USUAL_SMOOTHING * (f64::from(markets) - usual);
    }
    prices
}

/// Every period from the first to the last, with the day of its newest quote.
fn by_period(members: &[Member], every: Every) -> Vec<(Day, Vec<Report>)> {
    let periods = |end: fn(&[Day]) -> Option<&Day>| {
        members.iter().filter_map(move |member| Some(every.period(*end(member.quotes.days)?)))
    };
    let (Some(first), Some(last)) = (periods(<[Day]>::first).min(), periods(<[Day]>::last).max()) else {
        return Vec::new();
    };
    let mut all = vec![(Day(i32::MIN), Vec::new()); (last - first + 1) as usize];
    for (member, Member { quotes, factor, .. }) in (0..).zip(members) {
        for (&day, price) in quotes.days.iter().zip(quotes.prices) {
            let (newest, reports) = &mut all[(every.period(day) - first) as usize];
            *newest = day.max(*newest);
            reports.push(Report { member, log: (price * factor).ln() });
        }
    }
    all
}

impl<'a> Fit<'a> {
    fn new(members: &'a [Member<'a>]) -> Fit<'a> {
        Fit {
            members,
            standings: vec![None; members.len()],
            window: VecDeque::new(),
            founded: 0,
            month: i32::MIN,
            level: 0.0,
            latest: None,
            deviations: vec![0.0; members.len()],
            active: 0,
            persistence: Persistence::default(),
        }
    }

    /// Takes in a period, and gives its log price. None if only newcomers reported, who cannot show how prices moved.
    fn add(&mut self, period: usize, day: Day, reports: &[Report], every: Every) -> Option<f64> {
        let month = Every::Month.period(day);
        let new_month = month != self.month;
        if new_month {
            self.begin_month(month);
        }
        self.forget_the_long_silent(reports);
        let recent = self.latest.filter(|&(_, last, _)| Freshness::of(every, day - last) < Freshness::Quiet);
        let lasting = self.latest.map_or(0.0, |(last, ..)| self.persistence.after(period - last));
        let linked = self.period_effect(reports).map(|effect| effect - lasting * self.excess_deviation(reports));
        let period_effect = linked.or(recent.map(|(.., effect)| effect)).unwrap_or_else(|| {
            // Nothing links these markets to the earlier ones, so the series starts afresh at their own level.
            *self = Fit { founded: month, month, ..Fit::new(self.members) };
            0.0
        });
        self.carry_deviations(period, reports, period_effect, lasting);
        let mut joined = false;
        for report in reports {
            let standing = self.standings[report.member as usize].get_or_insert_with(|| {
                joined = true;
                let effect = report.log - period_effect;
                Standing { effect, joined: month, last_seen: month, last_period: period, sum: 0.0, count: 0 }
            });
            standing.last_seen = month;
            standing.last_period = period;
            standing.sum += report.log;
            standing.count += 1;
        }
        if new_month || joined {
            self.level = self.mean_effect();
            self.active = self.standings.iter().flatten().filter(|standing| self.weight(standing) > 0.0).count();
        }
        self.latest = Some((period, day, period_effect));
        (linked.is_some() || recent.is_none()).then_some(self.level + period_effect)
    }

    /// Where a member stood over a year ago says little of where it stands now, so it comes back as a newcomer.
    fn forget_the_long_silent(&mut self, reports: &[Report]) {
        for &Report { member, .. } in reports {
            let is_stale = |standing: &mut Standing| self.month - standing.last_seen > PHASING_MONTHS;
            if self.standings[member as usize].take_if(is_stale).is_some() {
                self.window.iter_mut().for_each(|(_, means)| means.retain(|mean| mean.member != member));
                self.deviations[member as usize] = 0.0;
            }
        }
    }

    /// By how much the last deviations of those who report exceed everyone's, on average.
    fn excess_deviation(&self, reports: &[Report]) -> f64 {
        let known = reports.iter().filter(|report| self.standings[report.member as usize].is_some());
        let add = |(sum, count), report: &Report| (sum + self.deviations[report.member as usize], count + 1);
        let (theirs, count): (f64, usize) = known.fold((0.0, 0), add);
        theirs / count as f64 - self.deviations.iter().sum::<f64>() / self.active.max(count) as f64
    }

    fn carry_deviations(&mut self, period: usize, reports: &[Report], period_effect: f64, lasting: f64) {
        let known = reports.iter().filter_map(|report| {
            let standing = self.standings[report.member as usize].as_ref()?;
            Some((report.member as usize, standing, report.log - standing.effect - period_effect))
        });
        // So few cannot tell their own deviations from the period's effect.
        if reports.len() >= ENOUGH_MARKETS as usize {
            for (member, _, now) in known.clone().filter(|(_, standing, _)| standing.last_period + 1 == period) {
                self.persistence.learn(self.deviations[member], now);
            }
        }
        // Rounded off, since arithmetic on vanishing floats is slow.
        self.deviations.iter_mut().for_each(|deviation| *deviation = (1.0 + *deviation * lasting) - 1.0);
        known.for_each(|(member, _, now)| self.deviations[member] = now);
    }

    /// None if no member that has an effect is among them.
    fn period_effect(&self, reports: &[Report]) -> Option<f64> {
        let residuals = reports.iter().filter_map(|report| {
            self.standings[report.member as usize].as_ref().map(|standing| report.log - standing.effect)
        });
        let (sum, count) = residuals.fold((0.0, 0.0), |(sum, count), residual| (sum + residual, count + 1.0));
        (count > 0.0).then(|| sum / count)
    }

    fn begin_month(&mut self, month: i32) {
        let mut means = Vec::new();
        for (member, standing) in (0..).zip(&mut self.standings) {
            if let Some(standing) = standing.as_mut().filter(|standing| standing.count > 0) {
                means.push(Report { member, log: standing.sum / f64::from(standing.count) });
                standing.sum = 0.0;
                standing.count = 0;
            }
            standing.take_if(|standing| month - standing.last_seen > WINDOW_MONTHS);
        }
        self.window.push_back((self.month, means));
        self.window.retain(|(earlier, _)| *earlier >= month - WINDOW_MONTHS);
        self.month = month;
        let before = self.standings.clone();
        (0..SWEEPS).for_each(|_| self.sweep());
        // What an effect has taken in is no longer a deviation from it.
        let latest = self.latest.map_or(0, |(period, ..)| period);
        for ((deviation, before), now) in self.deviations.iter_mut().zip(before).zip(&self.standings) {
            *deviation = before.zip(*now).map_or(0.0, |(before, now)| {
                *deviation - (now.effect - before.effect) * self.persistence.after(latest - now.last_period)
            });
        }
    }

    fn sweep(&mut self) {
        let mut totals = vec![(0.0, 0.0); self.members.len()];
        for (_, reports) in &self.window {
            let Some(month_effect) = self.period_effect(reports) else { continue };
            for report in reports {
                let (sum, count) = &mut totals[report.member as usize];
                *sum += report.log - month_effect;
                *count += 1.0;
            }
        }
        for (standing, (sum, count)) in self.standings.iter_mut().zip(totals) {
            if let Some(standing) = standing.as_mut().filter(|_| count > 0.0) {
                standing.effect = sum / count;
            }
        }
    }

    fn weight(&self, standing: &Standing) -> f64 {
        let share = |months: i32| (f64::from(months) / f64::from(PHASING_MONTHS)).clamp(0.0, 1.0);
        let founder = standing.joined < self.founded + PHASING_MONTHS;
        let arrived = if founder { 1.0 } else { share(self.month - standing.joined + 1) };
        arrived * share(2 * PHASING_MONTHS - (self.month - standing.last_seen))
    }

    /// Over the markets, each at the mean of its varieties. A series that is plainly in another unit is left out.
    fn mean_effect(&self) -> f64 {
        let standings = self.members.iter().zip(&self.standings);
        let weighed = standings.filter_map(|(member, standing)| Some((member.market, standing.as_ref()?)));
        let mut active: Vec<_> = weighed.filter(|(_, standing)| self.weight(standing) > 0.0).collect();
        let middle = active.len() / 2;
        let median = active.select_nth_unstable_by(middle, |a, b| a.1.effect.total_cmp(&b.1.effect)).1.1.effect;
        active.retain(|(_, standing)| !jumped(standing.effect.exp(), median.exp()));
        active.sort_by_key(|(market, _)| *market);
        let mut sum = 0.0;
        let mut total_weight = 0.0;
        for market in active.chunk_by(|a, b| a.0 == b.0) {
            let varieties: f64 = market.iter().map(|(_, standing)| self.weight(standing)).sum();
            let effects: f64 = market.iter().map(|(_, standing)| self.weight(standing) * standing.effect).sum();
            sum += varieties.min(1.0) * effects / varieties;
            total_weight += varieties.min(1.0);
        }
        sum / total_weight
    }
}
