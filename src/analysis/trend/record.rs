//! The record that stands beside a call: how its direction, its advice and its warnings have come out lately.

use std::collections::BTreeMap;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::backtest::finished;
use super::forecaster::Subject;
use super::labels::Labels;
use super::{Ahead, Classes, Forecaster, Model, PriceScore, Score, Settings, Window};
use crate::analysis::{Outcome, Progress};
use crate::market::{Series, SeriesId};

/// A record of fewer calls says nothing either way.
const ENOUGH_CALLS: usize = 20;

/// At one horizon. Origins after which the price did not move have no direction, and are not counted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Record {
    pub calls: usize,
    pub right: usize,
    /// How many of the same calls the best simple rule got right.
    pub rule_right: Option<usize>,
    /// By more than the margin of error.
    pub beats_a_coin: bool,
    pub prices: PriceScore,
}

impl Record {
    fn of(scores: &[Score]) -> Record {
        let Some((own, rivals)) = scores.split_first() else { return Record::default() };
        Record {
            calls: own.calls,
            right: own.right,
            rule_right: Score::best_baseline(rivals).map(|best| best.right),
            beats_a_coin: own.calls >= ENOUGH_CALLS && own.interval().0 > 0.5,
            prices: own.prices,
        }
    }

    pub fn is_too_short(&self) -> bool {
        self.calls < ENOUGH_CALLS
    }

    /// Whether its direction has been right no more often than not, or following its advice has cost money.
    pub fn is_poor(&self) -> bool {
        !self.is_too_short()
            && (self.accuracy() <= 0.5 || self.prices.all_advice().saved().is_some_and(|saved| saved < 0.0))
    }

    pub fn accuracy(&self) -> f64 {
        self.right as f64 / self.calls as f64
    }
}

/// For each horizon.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Records {
    each: BTreeMap<SeriesId, [Record; 3]>,
    /// Of all the series together, but the combined ones.
    pub(super) total: [Record; 3],
}

impl Records {
    pub(super) fn of(&self, series: &Series) -> [Record; 3] {
        self.each.get(&series.id).copied().unwrap_or_default()
    }
}

impl Forecaster<'_> {
    /// Needs the models of `Window::record`, and reads nothing after its end.
    pub fn records(&self, series: &[&Series], settings: Settings, progress: &Progress) -> Outcome<Records> {
        let window = Window::record(&self.panel);
        let quoted =
            series.par_iter().filter(|series| !self.panel.known(series).between(window.from - 6, window.to).is_empty());
        let running = quoted.filter(|_| !progress.cancelled());
        let scored: Vec<_> = running.map(|&series| (series, self.direction_scores(series, settings, window))).collect();
        progress.check()?;
        let evidence = scored.iter().filter(|(series, _)| !series.is_combined());
        let total = |ahead: Ahead| Score::totals(evidence.clone().flat_map(|(_, scores)| &scores[ahead.place()]));
        Ok(Records {
            each: scored
                .iter()
                .map(|(series, scores)| (series.id, scores.each_ref().map(|one| Record::of(one))))
                .collect(),
            total: Ahead::ALL.map(|ahead| Record::of(&total(ahead))),
        })
    }

    fn direction_scores(&self, series: &Series, settings: Settings, window: Window) -> [Vec<Score>; 3] {
        let timeline = self.panel.timeline(series);
        let subject = Subject::new(self, series, &timeline);
        let rules: Vec<Model> = Model::field(settings.against).filter(|model| model.is_baseline()).collect();
        Ahead::ALL.map(|ahead| {
            let labels = Labels::new(&timeline, Settings { classes: Classes::DIRECTIONS, ..settings }, ahead);
            let origins = finished(&labels, window, window.to);
            let backtest = origins.and_then(|origins| subject.backtest(&labels, settings.model, &rules, &origins));
            backtest.map(|backtest| backtest.scores).unwrap_or_default()
        })
    }
}
