//! What is kept of one series' recurrence analysis.

use serde::{Deserialize, Serialize};

use super::track::Track;
use super::{Change, CloseUp, Curves, Embedding, Epoch, Measures, Metric, Settings, change, naming};
use crate::analysis::Outcome;
use crate::market::{Day, Every, Series, words};
use crate::methods::stats::{median, quantile};

/// The 10th, 50th and 90th percentiles of a measure over the epochs.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Spread {
    pub low: f64,
    pub middle: f64,
    pub high: f64,
}

impl Spread {
    fn of(mut values: Vec<f64>) -> Spread {
        let [low, middle, high] = [0.1, 0.5, 0.9].map(|share| quantile(&mut values, share));
        Spread { low, middle, high }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct EpochSpreads {
    pub det: Spread,
    pub lam: Spread,
    pub l: Spread,
    pub tt: Spread,
}

impl EpochSpreads {
    fn of(epochs: &[Epoch]) -> Option<EpochSpreads> {
        let spread =
            |pick: fn(&Measures) -> f64| Spread::of(epochs.iter().map(|epoch| pick(&epoch.measures)).collect());
        (!epochs.is_empty()).then(|| EpochSpreads {
            det: spread(|measures| measures.det),
            lam: spread(|measures| measures.lam),
            l: spread(|measures| measures.l),
            tt: spread(|measures| measures.tt),
        })
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Study {
    pub every: Every,
    pub first: Day,
    pub last: Day,
    pub quotes: usize,
    pub gaps: usize,
    pub vectors: usize,
    pub embedding: Embedding,
    /// In the series' price unit.
    pub threshold: f64,
    /// The difference in each price that the threshold allows, as a fraction of the median price.
    pub band: f64,
    /// The 95th percentile of the prices over the 5th.
    pub price_ratio: f64,
    pub measures: Measures,
    /// None if the series has no epoch.
    pub epochs: Option<EpochSpreads>,
    /// Oldest first.
    pub changes: Vec<Change>,
}

impl Study {
    pub fn new(series: &Series, settings: &Settings) -> Outcome<Study> {
        let close_up = CloseUp::new(series, settings)?;
        let CloseUp { track, embedding, threshold, .. } = &close_up;
        // A mean changes until its period is over, so marks are taken from the quotes themselves.
        let quoted = Track::new(series, &Settings { every: None, ..*settings })?;
        let mut prices: Vec<f64> = track.stretches().flatten().copied().collect();
        let coordinates = match settings.metric {
            Metric::Euclidean => (embedding.dimension as f64).sqrt(),
            Metric::Manhattan => embedding.dimension as f64,
            Metric::Max => 1.0,
        };
        Ok(Study {
            every: track.every,
            first: quoted.days[0],
            last: quoted.days[quoted.days.len() - 1],
            quotes: prices.len(),
            gaps: track.prices.len() - prices.len(),
            vectors: close_up.space.vectors(),
            embedding: *embedding,
            threshold: *threshold,
            band: threshold / coordinates / median(&mut prices),
            price_ratio: quantile(&mut prices, 0.95) / quantile(&mut prices, 0.05),
            measures: close_up.measures(),
            epochs: EpochSpreads::of(&close_up.epochs()),
            changes: change::changes(&quoted),
        })
    }

    /// The change that is news on `day`.
    pub fn recent_change(&self, day: Day) -> Option<&Change> {
        self.changes.iter().rfind(|change| change.is_recent(day))
    }

    /// "The price holds for about 15 market days, to within 3.1%."
    pub fn sentence(&self) -> String {
        match self.measures {
            Measures { rr: 1.0, .. } if self.price_ratio == 1.0 => "The price has never moved.".into(),
            Measures { tt: 0.0, .. } => "The price never holds still.".into(),
            Measures { tt, .. } => {
                let band = words::size_of_change(self.band);
                format!("The price {}, to within {band}.", naming::holds(tt, self.every, 0))
            }
        }
    }

    /// "From 3,739 daily prices, 2014 to 2024, with 3 gaps."
    pub fn record(&self) -> String {
        let (quotes, period) = (words::count(self.quotes), self.every.adjective());
        let [first, last] =
            [self.first, self.last].map(|day| day.format(if self.last - self.first < 730 { "%b %Y" } else { "%Y" }));
        let gaps = if self.gaps == 0 { String::new() } else { format!(", with {}", words::counted(self.gaps, "gap")) };
        format!("From {quotes} {period} prices, {first} to {last}{gaps}.")
    }

    /// "From 2 Feb 2024 to 31 Jul 2024 it held for about 12 market days; in a usual epoch, 7."
    pub fn epoch_sentence(&self, epoch: &Epoch) -> String {
        let [first, last] = [epoch.first, epoch.last].map(|day| self.every.label(day));
        let held = naming::holds(epoch.measures.tt, self.every, 0).replace("holds", "held");
        let usual = self.epochs.map_or(0.0, |epochs| epochs.tt.middle);
        format!("From {first} to {last} it {held}; in a usual epoch, {}.", words::number(usual.max(1.0), 0))
    }

    /// How the delay, the dimension and the threshold came to be.
    pub fn choices(&self, settings: &Settings, curves: &Curves) -> [String; 3] {
        let Embedding { dimension, delay } = self.embedding;
        let why_delay = match settings.delay {
            Some(_) => "as set",
            None if delay < curves.longest_delay => "the first minimum of the curve below",
            None => "the longest that fits this record; the curve has no minimum before it",
        };
        let few = curves.false_neighbours.get(dimension - 1).is_none_or(|&share| share <= curves.few_false);
        let why_dimension = match (settings.dimension, words::percent(curves.few_false)) {
            (Some(_), _) => "as set".into(),
            (None, most) if few => format!("the first at which no more than {most} of neighbours are false"),
            (None, most) => format!("by default, as none that fits brings false neighbours down to {most}"),
        };
        let aim = settings
            .threshold
            .map_or(format!("aiming at {}%", words::number(settings.rate * 100.0, 1)), |_| "as set".into());
        let (threshold, rate) = (words::price(self.threshold), words::number(self.measures.rr * 100.0, 2));
        let (vectors, theiler) = (words::counted(self.vectors, "vector"), settings.theiler);
        [
            format!("Delay {delay}, {why_delay}."),
            format!("Dimension {dimension}, {why_dimension}."),
            format!(
                "Threshold {threshold} ({aim}) gives a recurrence rate of {rate}% among {vectors}. Theiler window {theiler}."
            ),
        ]
    }

    /// Why its measures may not compare with others'. `rate` is the recurrence rate that was aimed at.
    pub(super) fn cautions(&self, rate: Option<f64>) -> Vec<String> {
        let Measures { rr, tt, .. } = self.measures;
        let mut cautions = Vec::new();
        if rr < 1.0 && rr * (self.vectors as f64) < 2.0 * tt.max(2.0) {
            cautions.push("Its record is short, so it may hold for longer than it seems to.".into());
        }
        if let Some(rate) = rate.filter(|rate| rr > 1.5 * rate && rr < 1.0) {
            let (reached, aim) = (words::percent(rr), words::percent(rate));
            cautions.push(format!("Tied prices lift its recurrence rate to {reached}, against the aim of {aim}."));
        }
        if self.price_ratio >= 10.0 {
            let ratio = words::number(self.price_ratio, 0);
            cautions.push(format!("Its prices range {ratio}-fold, so its cheap times pass for still ones."));
        }
        cautions
    }
}
