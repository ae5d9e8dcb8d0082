//! An alert as a few words that follow its name, and its grounds in a sentence or two.

use chrono::{DateTime, Local};

use super::bulletin::{period_from, span};
use crate::analysis::groups::Change;
use crate::analysis::review::{Alert, Anomaly, Crossing, Finding, Lateness, Move, Score, Span, Version};
use crate::analysis::trend::{SURGE, SurgeWarning};
use crate::catalogue::{calendar, say, sentences};
use crate::market::words::{self, percent, price, size_of_change};
use crate::market::{Day, Every};
use crate::wording::trend::{surge_record, time_ahead};

impl Alert {
    /// The series, market or topic that it is about.
    pub fn title(&self) -> String {
        match self.finding {
            _ if !self.name.is_empty() => self.name.clone(),
            Finding::Late(_) => say!(review_the_market),
            _ => say!(review_series_count, count = self.series.len()),
        }
    }

    /// "up 44% in a day, to 141"
    pub fn headline(&self) -> String {
        let every = self.every;
        match &self.finding {
            Finding::Conflict { versions } => {
                let prices = versions.iter().map(|version| exact(version.price));
                say!(
                    review_conflict,
                    prices = prices.reduce(|first, next| say!(review_or, first, next)).unwrap_or_default()
                )
            }
            Finding::Republished { fixed, published } => {
                say!(review_republished, fixed = exact(fixed.price), published = exact(published.price))
            }
            Finding::Correction { count: 1, before, after, .. } => {
                say!(review_corrected, before = exact(*before), after = exact(after.price))
            }
            Finding::Correction { count, .. } => say!(review_corrected_many, count),
            Finding::Limit(crossing) => {
                let floor = crossing.price < crossing.limit;
                say!(
                    review_limit,
                    floor,
                    open = self.open,
                    price = price(crossing.price),
                    limit = price(crossing.limit)
                )
            }
            Finding::Suspect { price: quoted, suspect, .. } => {
                say!(review_suspect, price = price(*quoted), reason = suspect.reason())
            }
            Finding::SourceFailing { times, .. } => say!(review_source_failing, times),
            Finding::SourceStale => say!(review_source_stale, newest = self.day),
            Finding::Late(Lateness { sent: Some((sent, usual)), .. }) => say!(review_late_partly, sent, usual),
            Finding::Late(late) => say!(review_late, missed = market_periods(every, late.missed)),
            Finding::Move(moved) => {
                let size = size_of_change(moved.ratio - 1.0);
                let price = price(moved.reached());
                let price = if moved.span == Span::Week { say!(review_week_mean, price) } else { price };
                say!(review_move, up = moved.ratio > 1.0, size, span = moved.span.words(every), price)
            }
            Finding::Unquoted { missed, .. } => say!(review_unquoted, missed = market_periods(every, *missed)),
            Finding::Arrivals { now, usual } if now < usual => say!(review_arrivals_low, share = percent(now / usual)),
            Finding::Arrivals { now, usual } => say!(review_arrivals_high, times = words::number(now / usual, 1)),
            Finding::Surge(surge) => {
                say!(review_surge, odds = percent(surge.probability), span = time_ahead(every, surge.ahead))
            }
            Finding::High { anomaly: Anomaly::Alps, score, .. } => {
                say!(review_alps, phase = Anomaly::Alps.phase(score.value).label())
            }
            Finding::High { anomaly: Anomaly::Ifpa, .. } => say!(review_ifpa),
            Finding::Unusual { excess, .. } => {
                say!(review_unusual, dear = *excess > 0.0, size = size_of_change(*excess))
            }
            Finding::Band { actual, forecast, .. } => {
                say!(review_band, above = actual > forecast, actual = price(*actual), forecast = price(*forecast))
            }
            Finding::Sentiment { bullish, bearish, .. } => say!(review_sentiment, bullish = bullish > bearish),
            Finding::Behaviour(change) => say!(review_behaviour, steadier = change.steadier()),
        }
    }

    pub fn detail(&self) -> String {
        let every = self.every;
        let date = calendar::period(every, self.day);
        match &self.finding {
            Finding::Conflict { versions } => {
                say!(
                    review_conflict_detail,
                    date,
                    versions = crate::catalogue::list(versions.iter().map(Version::words))
                )
            }
            Finding::Republished { fixed, published } => {
                say!(review_republished_detail, date, fixed = fixed.words(), published = published.words())
            }
            Finding::Correction { count, before, after, batch } => {
                say!(review_corrected_detail, count, batch, date, before = exact(*before), after = after.words())
            }
            Finding::Limit(crossing) => self.crossing_detail(crossing),
            Finding::Suspect { price: quoted, before, .. } => {
                say!(review_suspect_detail, date, price = price(*quoted), before = price(*before))
            }
            Finding::SourceFailing { failure, .. } => say!(review_source_failing_detail, failure),
            Finding::SourceStale => say!(review_source_stale_detail),
            Finding::Late(late) => {
                let last = period_from(every, late.last);
                say!(review_late_detail, last, partly = late.sent.is_some(), usual = late.usual)
            }
            Finding::Move(moved) => moved.detail(date),
            Finding::Unquoted { last, price: quoted, .. } => {
                say!(review_unquoted_detail, last = calendar::period(every, *last), price = price(*quoted))
            }
            Finding::Arrivals { now, usual } => {
                say!(review_arrivals_detail, every, now = price(*now), usual = price(*usual))
            }
            Finding::Surge(surge) => surge_detail(surge, every),
            Finding::High { anomaly, score, real, on } => high_detail(*anomaly, score, *real, every, *on),
            Finding::Unusual { excess, on } => {
                let month = calendar::long_month(*on);
                say!(review_unusual_detail, month, dear = *excess > 0.0, size = size_of_change(*excess))
            }
            Finding::Band { every, actual, band: (low, high), .. } => {
                let period = calendar::period(*every, self.began);
                say!(review_band_detail, every, period, actual = price(*actual), low = price(*low), high = price(*high))
            }
            Finding::Sentiment { every, bullish, bearish } => say!(review_sentiment_detail, every, bullish, bearish),
            Finding::Behaviour(change) => behaviour_detail(change, date),
        }
    }

    fn crossing_detail(&self, crossing: &Crossing) -> String {
        let crossed = say!(
            review_limit_detail,
            floor = crossing.price < crossing.limit,
            size = size_of_change(crossing.price / crossing.limit - 1.0),
            on = calendar::period(self.every, crossing.on),
            began = calendar::period(self.every, self.began),
        );
        sentences(
            [crossed].into_iter().chain((!self.open).then(|| say!(review_limit_back, price = price(crossing.latest)))),
        )
    }
}

/// "3 market days", "2 weeks"
fn market_periods(every: Every, count: usize) -> String {
    if every == Every::Day { say!(review_market_days, count) } else { calendar::span(every, count) }
}

/// With its cents, since two versions of a quote may differ only there.
fn exact(quoted: Option<f64>) -> String {
    match quoted {
        Some(quoted) if (1.0..1000.0).contains(&quoted) => words::number(quoted, 2),
        Some(quoted) => price(quoted),
        None => say!(review_no_price),
    }
}

impl Version {
    fn words(&self) -> String {
        let time = DateTime::from_timestamp(self.time, 0).unwrap_or_default().with_timezone(&Local);
        let day = Day::from(time.date_naive());
        say!(review_version, price = exact(self.price), user = self.user, source = self.source, day)
    }
}

impl Span {
    /// "a week", "3 days"
    fn words(self, every: Every) -> String {
        let (every, count) = self.length(every);
        span(every, count)
    }
}

impl Move {
    fn detail(&self, date: String) -> String {
        let up = self.ratio > 1.0;
        let bar = size_of_change(if up { self.bar } else { self.bar.recip() } - 1.0);
        let of_week = self.span == Span::Week;
        let what = if of_week {
            say!(review_move_of_week, date, mean = price(self.reached()), before = price(self.from))
        } else {
            say!(review_move_of_quote, date, from = price(self.from), to = price(self.to))
        };
        let habit =
            if self.by_habit { say!(review_move_habit, up, of_week, bar) } else { say!(review_move_no_habit, bar) };
        sentences([what, habit])
    }
}

fn surge_detail(surge: &SurgeWarning, every: Every) -> String {
    let odds = percent(surge.probability);
    let warning = say!(review_surge_detail, odds, size = percent(SURGE), span = time_ahead(every, surge.ahead));
    sentences([warning, surge_record(surge.record).unwrap_or_else(|| say!(review_surge_no_record))])
}

fn high_detail(anomaly: Anomaly, score: &Score, real: Option<f64>, every: Every, on: Day) -> String {
    let so_far = every < Every::Month && on < Every::Month.end(Every::Month.period(on));
    let mean = say!(review_month_mean, month = calendar::long_month(on), price = price(score.price), so_far);
    let value = words::number(score.value, 1);
    let usual = price(score.usual.max(0.0));
    let method = match anomaly {
        Anomaly::Alps => say!(review_alps_detail, usual, value),
        Anomaly::Ifpa => say!(review_ifpa_detail, usual, value),
    };
    let real = real.map(|value| say!(review_after_inflation, phase = anomaly.phase(value).label()));
    sentences([mean, method].into_iter().chain(real))
}

fn behaviour_detail(change: &Change, date: String) -> String {
    let size = size_of_change(change.tolerance);
    let quotes = market_periods(change.every, change.out_of);
    say!(
        review_behaviour_detail,
        date,
        any = size == "0%",
        size,
        moved = change.moved,
        quotes,
        usually = change.usually
    )
}
