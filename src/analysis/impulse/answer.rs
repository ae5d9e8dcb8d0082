//! The report in words. They say what follows what, never what causes it.

use std::ops::Range;

use super::{Band, Impulse};
use crate::analysis::sentiment::Topics;
use crate::market::words;

/// Consecutive dates at which a response is clearly on one side of zero.
struct Stretch {
    dates: Range<usize>,
    /// Its mean over those dates.
    band: Band,
}

impl Impulse {
    /// A sentence for each of `pairs`.
    pub fn answers(&self) -> Vec<String> {
        self.pairs().into_iter().map(|pair| self.answer(pair)).collect()
    }

    pub fn title(&self) -> String {
        match &self.topic {
            Some(topic) => format!("{} and {}, by {}", self.series, Topics::spoken(topic), self.every),
            None => format!("{}, by {}", self.variables.join(" and "), self.every),
        }
    }

    pub fn convergence(&self) -> String {
        let (draws, worst) = (words::count(self.draws), words::number(self.worst_inefficiency(), 1));
        let verdict = if self.converged { "converged in" } else { "had not converged after" };
        format!("The chain {verdict} {draws} draws; its worst inefficiency is {worst}.")
    }

    /// "bullishness", "attention", "the price" or a series' name.
    pub fn spoken(&self, variable: usize) -> &str {
        if self.topic.is_some() {
            ["bullishness", "attention", "the price"][variable]
        } else {
            &self.variables[variable]
        }
    }

    pub fn answer(&self, (shock, response): (usize, usize)) -> String {
        let (cause, every) = (self.spoken(shock), self.every);
        let subject = if self.topic.is_some() { "a price" } else { self.spoken(response) };
        let typical = self.responses.typical(shock, response);
        let stretches = self.stretches((shock, response));
        let opening = format!("A typical rise in {cause} is followed by {subject}");
        let next = format!(" next {every}");
        let turned = stretches.last().and_then(|now| {
            stretches.iter().rfind(|earlier| earlier.band.sign() != now.band.sign()).map(|earlier| (earlier, now))
        });
        match (turned, stretches.last()) {
            (Some((earlier, now)), _) => format!(
                "{opening} {} {}, but {} {}.",
                size(now.band, &next),
                self.when(now),
                size(earlier.band, ""),
                self.when(earlier)
            ),
            _ if typical.sign() != 0 => {
                let direct = self.responses.direct(shock, response);
                let carried = direct.sign() != typical.sign() && direct.mean.abs() < 0.6 * typical.mean.abs();
                let caveat =
                    if carried { format!(", mostly the same {every}'s move carrying on") } else { String::new() };
                format!("{opening} {}{caveat}.", size(typical, &next))
            }
            (_, Some(only)) => format!("{opening} {}, but only {}.", size(only.band, &next), self.when(only)),
            _ => {
                let [low, high] = [typical.low, typical.high].map(|log| words::change(log.exp_m1()));
                format!("A rise in {cause} has no clear effect on {}{next} ({low} to {high}).", self.spoken(response))
            }
        }
    }

    /// How far to trust the answers.
    pub fn trust(&self) -> String {
        let label = |date: Option<&_>| date.map_or_else(String::new, |&date| self.every.label(date));
        let mut text = format!(
            "From {}, {} to {}; 95% ranges. What follows is not shown to be caused.",
            words::counted(self.observed, self.every.name()),
            label(self.dates.first()),
            label(self.dates.last()),
        );
        if !self.converged {
            text +=
                &format!(" The chain had not converged after {} draws: take these as rough.", words::count(self.draws));
        }
        let wandering =
            self.variables.iter().zip(&self.unit_roots).filter(|(_, test)| test.is_some_and(|test| test.p_value > 0.1));
        let wandering: Vec<&str> = wandering.map(|(name, _)| name.as_str()).collect();
        if !wandering.is_empty() {
            text += &format!(" May not be stationary: {}.", wandering.join(", "));
        }
        text
    }

    /// "Order bi, read, price; 1 lag; learned prior; 10,000 draws."
    pub fn recipe(&self) -> String {
        let order = self.variables.join(if self.topic.is_some() { ", " } else { ", then " });
        let (lags, draws) = (words::counted(self.lags, "lag"), words::counted(self.draws, "draw"));
        format!("Order {order}; {lags}; {} prior; {draws}.", self.prior.name())
    }

    /// A few dates among many are bound to look clear by chance, so a stretch must be a tenth of them.
    fn stretches(&self, pair: (usize, usize)) -> Vec<Stretch> {
        let bands = self.through_time(pair, 1);
        let mut start = 0;
        let stretch = |run: &[Band]| {
            start += run.len();
            let mean = |part: fn(&Band) -> f64| run.iter().map(part).sum::<f64>() / run.len() as f64;
            let band = Band { mean: mean(|band| band.mean), low: mean(|band| band.low), high: mean(|band| band.high) };
            (band.sign() != 0 && run.len() >= (bands.len() / 10).max(6))
                .then_some(Stretch { dates: start - run.len()..start, band })
        };
        bands.chunk_by(|a, b| a.sign() == b.sign()).filter_map(stretch).collect()
    }

    fn when(&self, stretch: &Stretch) -> String {
        let label = |date: usize| self.dates[date].format("%b %Y");
        match stretch.dates.clone() {
            dates if dates.end == self.dates.len() => format!("since {}", label(dates.start)),
            dates if dates.start == 0 => format!("until {}", label(dates.end - 1)),
            dates => format!("from {} to {}", label(dates.start), label(dates.end - 1)),
        }
    }
}

/// "2.0% higher next month (0.5 to 3.4)"
fn size(band: Band, when: &str) -> String {
    let sign = f64::from(band.sign());
    let Band { mean, low, high } = band.map(|log| 100.0 * log.exp_m1() * sign);
    let decimals = if mean < 0.95 { 2 } else { 1 };
    let [mean, low, high] = [mean, low.min(high), low.max(high)].map(|value| words::number(value, decimals));
    format!("{mean}% {}{when} ({low} to {high})", if sign > 0.0 { "higher" } else { "lower" })
}
