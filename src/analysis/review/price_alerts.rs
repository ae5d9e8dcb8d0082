//! The alerts that a series' own quotes give.

use super::alert::{Episode, kept_for, steps};
use super::moves::large_moves;
use super::{Alert, Bounds, Indicator, Kind, Score};
use crate::market::{Day, Doubt, Every, Periods, Quotes, Series, Suspect, words};

/// Moves are judged by at most ten years, and daily ones by two.
const DAYS_READ: [i32; 3] = [3 * 365, 4 * 365, 13 * 365];
/// A month's mean says little before this many of its days have passed.
const SETTLED_AFTER: i32 = 7;
/// A mean that wavers around a threshold is one alert until it has been under it for this long.
const INDICATOR_CALM_DAYS: i32 = 45;
const LIMIT_CALM_DAYS: i32 = 7;
const FURTHER_PAST_LIMIT: f64 = 0.1;

/// `months` holds the monthly means of `quotes`.
pub(super) fn price_alerts(series: &Series, quotes: Quotes, months: &Periods, bounds: Bounds) -> Vec<Alert> {
    let Some((last, _)) = quotes.last() else { return Vec::new() };
    let every = series.key.every;
    let read = quotes.days.partition_point(|&day| day < last - DAYS_READ[every as usize]);
    let (days, prices) = (quotes.days[read..].to_vec(), quotes.prices[read..].to_vec());
    let mut alerts = large_moves(series, &days, &prices);
    alerts.extend([Indicator::Alps, Indicator::Ifpa].into_iter().filter_map(|indicator| {
        high_month(series, indicator, monthly_scores(indicator, every, months.clone(), &days, &prices))
    }));
    let limits = [(Kind::Floor, bounds.0), (Kind::Ceiling, bounds.1)];
    alerts.extend(limits.into_iter().filter_map(|(kind, limit)| crossing(series, kind, limit?, &days, &prices)));
    alerts.extend(suspects(series, quotes, last - kept_for(every)));
    alerts
}

/// The score as it stood at each quote, newest first, from the month's mean so far.
fn monthly_scores<'a>(
    indicator: Indicator,
    every: Every,
    Periods { first: first_month, means: mut months, .. }: Periods,
    days: &'a [Day],
    prices: &'a [f64],
) -> impl Iterator<Item = (Day, Option<Score>)> + 'a {
    (0..days.len()).rev().filter_map(move |at| {
        let month = Every::Month.period(days[at]);
        let start = Every::Month.start(month);
        if month < first_month || (every == Every::Day && days[at] - start + 1 < SETTLED_AFTER) {
            return None;
        }
        months.truncate((month - first_month) as usize);
        months.push(crate::methods::stats::mean(&prices[days.partition_point(|&day| day < start)..=at]));
        Some((days[at], indicator.score(&months).ok().filter(|score| indicator.level(score.value) > 0)))
    })
}

/// Only while it holds.
fn high_month(
    series: &Series,
    indicator: Indicator,
    scores: impl Iterator<Item = (Day, Option<Score>)>,
) -> Option<Alert> {
    let mut scores = scores.peekable();
    let &(latest, _) = scores.peek().filter(|(_, score)| score.is_some())?;
    let episode = Episode::latest(scores, latest, INDICATOR_CALM_DAYS, series.key.every)?;
    let (kind, label, usually) = match indicator {
        Indicator::Alps => (Kind::Alps, "ALPS", "its trend and season give"),
        Indicator::Ifpa => (Kind::Ifpa, "IFPA", "its usual growth at this time of year gives"),
    };
    let (alert, _) = episode.alert(series, kind, |score| indicator.level(score.value));
    let Score { value, price, usual } = episode.last().1;
    let phase = indicator.phase(value);
    let headline = match indicator {
        Indicator::Alps => format!("dear for the season ({label} {phase})"),
        Indicator::Ifpa => format!("price growth {} ({label})", phase.to_lowercase()),
    };
    let so_far = if series.key.every < Every::Month && latest < Every::Month.end(Every::Month.period(latest)) {
        " so far"
    } else {
        ""
    };
    let against = if usual > 0.0 { format!(", where {usually} {}", words::price(usual)) } else { String::new() };
    let scale = if indicator == Indicator::Alps { "Alert from 1, Crisis from 2" } else { "abnormal from 1" };
    let detail = format!(
        "{} averages {}{so_far}{against}. {label} score {value:.1} ({scale}).",
        latest.format("%B"),
        words::price(price)
    );
    Some(Alert { size: value, ..alert }.saying(headline, detail))
}

fn crossing(series: &Series, kind: Kind, limit: f64, days: &[Day], prices: &[f64]) -> Option<Alert> {
    let (every, sign, side) = (series.key.every, if kind == Kind::Floor { -1 } else { 1 }, kind.name());
    let past = |price: f64| (price / limit).powi(sign);
    let readings = days.iter().zip(prices).rev().map(|(&day, &price)| (day, (past(price) > 1.0).then_some(price)));
    let episode = Episode::latest(readings, *days.last()? - kept_for(every), LIMIT_CALM_DAYS, every)?;
    let (alert, _) = episode.alert(series, kind, |&price| steps(past(price), FURTHER_PAST_LIMIT));
    let &(day, price) = episode.last();
    let way = if kind == Kind::Floor { "below" } else { "above" };
    let [price_text, limit_text, now] = [price, limit, prices[prices.len() - 1]].map(words::price);
    let headline = format!("{}{price_text}, {way} its {side} of {limit_text}", if alert.open { "" } else { "was " });
    let detail = format!(
        "{} {way} the {side} on {}; first crossed on {}.{}",
        words::size_of_change(price / limit - 1.0),
        every.label(day),
        every.label(alert.began),
        if alert.open { String::new() } else { format!(" Now back at {now}.") }
    );
    // Another limit is another alert.
    Some(Alert { id: format!("{} {limit}", alert.id), size: past(price), ..alert }.saying(headline, detail))
}

fn suspects(series: &Series, quotes: Quotes, oldest: Day) -> Vec<Alert> {
    let recent = series.doubts.iter().filter(|doubt| doubt.day >= oldest);
    let alert = |&Doubt { day, price, suspect }: &Doubt| {
        let price = words::price(price);
        let grounds = format!("the quote before was {}", words::price(quotes.until(day).last()?.1));
        let alert = Alert::on(series, Kind::Suspect, day);
        let alert = Alert { id: format!("{} {day}", alert.id), size: f64::from(suspect == Suspect::Jump), ..alert };
        let detail = format!(
            "Quoted at {price} for {}, but {grounds}. It is left out until it is confirmed.",
            series.key.every.label(day)
        );
        Some(alert.saying(format!("suspect {price}"), detail))
    };
    recent.filter_map(alert).collect()
}
