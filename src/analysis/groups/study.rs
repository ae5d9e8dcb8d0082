//! What is kept of one series' recurrence analysis.

use serde::{Deserialize, Serialize};

use super::record::{Record, WIDE_RANGE};
use super::{Change, CloseUp, Embedding, Epoch, Measures, Metric, Settings, change};
use crate::analysis::Outcome;
use crate::market::{Day, Every, Series};
use crate::methods::stats::quantile;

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

/// Why a series' measures may not compare with others'.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Caution {
    /// It may hold for longer than so short a record can show.
    Short,
    /// Tied prices lift the recurrence rate above its aim.
    Tied { reached: f64, aim: f64 },
    /// Its prices range so many times over that, at a threshold in price units, its cheap times pass for still ones.
    Ranging(f64),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Study {
    /// That of the series when it was studied.
    pub digest: u64,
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
        let CloseUp { record, embedding, threshold, .. } = &close_up;
        // A mean changes until its period is over, so marks are taken from the quotes themselves.
        let quoted = Record::as_quoted(series, settings)?;
        let (middle, price_ratio) = record.middle_and_range().unwrap_or_default();
        let coordinates = match settings.metric {
            Metric::Euclidean => (embedding.dimension as f64).sqrt(),
            Metric::Manhattan => embedding.dimension as f64,
            Metric::Max => 1.0,
        };
        Ok(Study {
            digest: series.digest,
            every: record.every,
            first: quoted.days[0],
            last: quoted.days[quoted.days.len() - 1],
            quotes: record.quotes.len(),
            gaps: record.prices.len() - record.quotes.len(),
            vectors: close_up.space.vectors(),
            embedding: *embedding,
            threshold: *threshold,
            band: threshold / coordinates / middle,
            price_ratio,
            measures: close_up.measures(),
            epochs: EpochSpreads::of(&close_up.epochs()),
            changes: change::changes(&quoted),
        })
    }

    /// The change that is news on `day`.
    pub fn recent_change(&self, day: Day) -> Option<&Change> {
        self.changes.iter().rfind(|change| change.is_recent(day))
    }

    pub fn never_moved(&self) -> bool {
        self.measures.rr == 1.0 && self.price_ratio == 1.0
    }

    /// `aim` is the recurrence rate that set the threshold, if one did.
    pub(super) fn cautions(&self, aim: Option<f64>) -> Vec<Caution> {
        let Measures { rr, tt, .. } = self.measures;
        let short = rr < 1.0 && rr * (self.vectors as f64) < 2.0 * tt.max(2.0);
        let tied = aim.filter(|aim| rr > 1.5 * aim && rr < 1.0).map(|aim| Caution::Tied { reached: rr, aim });
        let ranging = (aim.is_none() && self.price_ratio >= WIDE_RANGE).then_some(Caution::Ranging(self.price_ratio));
        [short.then_some(Caution::Short), tied, ranging].into_iter().flatten().collect()
    }
}
