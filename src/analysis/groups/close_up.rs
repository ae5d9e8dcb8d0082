//! One series' epoch curves, recurrence plots, and the curves behind its delay and dimension.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::choice::{Chooser, FEW_FALSE, HIGHEST_DIMENSION};
use super::plot::part;
use super::record::Record;
use super::{Embedding, Measures, Plot, Settings, Study, Window};
use crate::analysis::Outcome;
use crate::market::{Day, Series};
use crate::methods::rqa::Space;

/// An epoch that gaps leave with fewer vectors says too little.
const FEWEST_IN_AN_EPOCH: usize = 10;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Epoch {
    pub first: Day,
    pub last: Day,
    pub vectors: usize,
    pub measures: Measures,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Curves {
    /// Mutual information in nats, from lag 0.
    pub information: Vec<f64>,
    pub longest_delay: usize,
    /// Shares from dimension 1, for as long as any vector has a neighbour.
    pub false_neighbours: Vec<f64>,
    /// The share at which a dimension is enough.
    pub few_false: f64,
}

pub struct CloseUp {
    pub(super) record: Record,
    pub(super) space: Space,
    pub(super) embedding: Embedding,
    pub(super) threshold: f64,
    settings: Settings,
}

impl CloseUp {
    pub fn new(series: &Series, settings: &Settings) -> Outcome<CloseUp> {
        let record = Record::new(series, settings)?;
        let (embedding, space, threshold) = Chooser::new(&record, settings).choose()?;
        Ok(CloseUp { record, space, embedding, threshold, settings: *settings })
    }

    /// Takes over the choices that a study has made.
    pub fn of(series: &Series, settings: &Settings, study: &Study) -> Outcome<CloseUp> {
        let record = Record::new(series, settings)?;
        let space = Space::new(&record.levels(settings), study.embedding, settings.metric);
        Ok(CloseUp { record, space, embedding: study.embedding, threshold: study.threshold, settings: *settings })
    }

    pub fn measures(&self) -> Measures {
        let rules = self.settings.rules();
        self.space.lines(self.strict_threshold(), &rules).measures(&rules)
    }

    /// At the whole series' threshold. There are none if the series is shorter than an epoch, or an epoch than a vector.
    pub fn epochs(&self) -> Vec<Epoch> {
        let record = &self.record;
        let span = self.embedding.span();
        let quotes = record.windows(self.settings.epoch(record.every), self.settings.step(record.every));
        let vectors: Vec<_> = quotes.iter().map(|run| run.start..run.end.saturating_sub(span).max(run.start)).collect();
        let measured = self.space.epochs(&vectors, self.strict_threshold(), &self.settings.rules());
        let epochs = quotes.iter().zip(measured).map(|(run, (vectors, measures))| Epoch {
            first: record.days[run.start],
            last: record.days[run.end - 1],
            vectors,
            measures,
        });
        epochs.filter(|epoch| epoch.vectors >= FEWEST_IN_AN_EPOCH).collect()
    }

    pub fn curves(&self) -> Curves {
        let chooser = Chooser::new(&self.record, &self.settings);
        let Embedding { dimension, delay } = self.embedding;
        let longest_delay = chooser.longest_delay();
        let dimensions = 1..=dimension.max(HIGHEST_DIMENSION);
        Curves {
            information: chooser.information(2 * longest_delay.max(delay).max(3)),
            longest_delay,
            false_neighbours: dimensions
                .map_while(|dimension| chooser.false_neighbours(Embedding { dimension, delay }))
                .collect(),
            few_false: FEW_FALSE,
        }
    }

    /// Each quote's day and price, with NaN at a gap.
    pub fn prices(&self) -> impl Iterator<Item = (Day, f64)> {
        self.record.days.iter().copied().zip(self.record.prices.iter().copied())
    }

    /// The last `count` of those.
    pub fn recent(&self, count: usize) -> Vec<(Day, f64)> {
        self.prices().skip(self.record.prices.len().saturating_sub(count)).collect()
    }

    /// A square of the matrix, in `size` by `size` cells.
    pub fn plot(&self, window: Window, size: usize) -> Plot {
        let side = self.record.prices.len().saturating_sub(self.embedding.span()).max(1);
        let cells = |start: f64| -> Vec<Range<usize>> {
            let place = |share: f64| (share * side as f64).round() as usize;
            let places = place(start).min(side - 1)..place(start + window.side).min(side);
            (0..size).map(|cell| part(places.clone(), cell, size)).collect()
        };
        let rows = cells(window.row);
        let columns = cells(window.column);
        let day = |cell: &Range<usize>| self.record.days.get(cell.start).copied().unwrap_or_default();
        Plot {
            shares: self.space.plot(&rows, &columns, self.strict_threshold()),
            rows: rows.iter().map(day).collect(),
            columns: columns.iter().map(day).collect(),
        }
    }

    /// A typed threshold often equals distances that occur, and rounding must not let some of those in.
    fn strict_threshold(&self) -> f64 {
        if self.settings.threshold.is_some() { self.space.just_under(self.threshold) } else { self.threshold }
    }
}
