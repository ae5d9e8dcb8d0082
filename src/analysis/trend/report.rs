//! A series' live calls, with their reasons, their record and any warning of a surge.

use serde::{Deserialize, Serialize};

use super::backtest::SPANS_OF_WARNINGS;
use super::forecaster::Subject;
use super::labels::Labels;
use super::{Ahead, Call, Driver, Forecaster, Lean, Model, Record, Records, Settings, SurgeRecord};
use crate::analysis::Outcome;
use crate::market::{Day, Every, Series};

/// A surge takes time, and a warning of one is of use only well before it.
const SURGE_HORIZON: Ahead = Ahead::Four;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Report {
    pub every: Every,
    pub settings: Settings,
    pub last_quote: f64,
    pub quoted_on: Day,
    /// The days by which that quote is behind the rest of the store.
    pub age: i32,
    pub horizons: [Horizon; 3],
    /// Whether the store has any indicator that concerns the series.
    pub has_indicators: bool,
    pub warning: Option<SurgeWarning>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Horizon {
    pub call: Call,
    pub record: Record,
    /// Whether the model's record over the whole store is clearly better than a coin's.
    pub has_skill: bool,
    /// The strongest first. Only the default model gives them.
    pub drivers: Vec<Driver>,
    /// The names of the indicators that have helped in the past, and so feed this call.
    pub indicators: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct SurgeWarning {
    /// The first origin of this run of warnings. A whole week or month without one ends a run.
    pub began: Day,
    pub ahead: Ahead,
    pub probability: f64,
    /// Of all the series of its period.
    pub record: SurgeRecord,
}

/// What other views show of a report.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Brief {
    pub origin: Day,
    pub every: Every,
    pub ahead: Ahead,
    pub base: f64,
    pub expected: f64,
    /// Of any rise, and of any fall.
    pub p_up: f64,
    pub p_down: f64,
    pub lean: Lean,
    /// Of this series' own calls.
    pub poor_record: bool,
    pub warning: Option<SurgeWarning>,
}

impl Brief {
    /// The last day of the week or month that it is about.
    pub fn due(&self) -> Day {
        let count = self.ahead.count() as i32;
        if self.every == Every::Month {
            Every::Month.end(Every::Month.period(self.origin) + count)
        } else {
            self.origin + 7 * count
        }
    }
}

impl Horizon {
    pub fn lean(&self) -> Lean {
        match self.call.forecast.map(|forecast| forecast.lean()) {
            Some(lean) if self.has_skill || lean == Lean::Unchanged => lean,
            _ => Lean::Unclear,
        }
    }

    /// Of what `lean` says.
    pub fn odds(&self) -> Option<f64> {
        self.call.forecast?.probability_of(self.lean())
    }
}

impl Report {
    pub fn at(&self, ahead: Ahead) -> &Horizon {
        &self.horizons[ahead.place()]
    }

    pub fn brief(&self, ahead: Ahead) -> Option<Brief> {
        let horizon = self.at(ahead);
        let forecast = horizon.call.forecast?;
        Some(Brief {
            origin: horizon.call.origin,
            every: self.every,
            ahead,
            base: horizon.call.base,
            expected: forecast.expected,
            p_up: forecast.p_rise,
            p_down: forecast.p_fall,
            lean: horizon.lean(),
            poor_record: horizon.record.is_poor(),
            warning: self.warning,
        })
    }
}

impl Forecaster<'_> {
    /// Needs the models of `Window::reported`.
    pub fn report(&self, series: &Series, settings: Settings, records: &Records) -> Outcome<Report> {
        let timeline = self.live_timeline(series)?;
        let subject = Subject::new(self, series, &timeline);
        let step = subject.live_step();
        let horizon = |ahead: Ahead| -> Outcome<Horizon> {
            Ok(Horizon {
                call: subject.live_call(settings, ahead)?,
                record: records.of(series)[ahead.place()],
                has_skill: records.total[ahead.place()].beats_a_coin,
                drivers: Vec::new(),
                indicators: Vec::new(),
            })
        };
        let mut horizons = [horizon(Ahead::One)?, horizon(Ahead::Two)?, horizon(Ahead::Four)?];
        if settings.model == Model::Default {
            let model = subject.model(step)?;
            let query = subject.query(step);
            for (horizon, drivers) in horizons.iter_mut().zip(model.drivers(&query)) {
                horizon.drivers = drivers;
                horizon.indicators = model.indicators_used(&query, horizon.call.question.ahead);
            }
        }
        let known = timeline.known(step);
        let quoted_on = known.days[known.len() - 1];
        let record = records.total[SURGE_HORIZON.place()].prices.surges;
        Ok(Report {
            every: timeline.every,
            settings,
            last_quote: timeline.last_price(step) * series.scale_on(quoted_on),
            quoted_on,
            age: (self.panel.today() - quoted_on).max(0),
            has_indicators: self.indicators.any_for(series, timeline.origin(step)),
            warning: subject.surge_warning(&horizons[SURGE_HORIZON.place()].call, settings, record),
            horizons,
        })
    }
}

impl Subject<'_> {
    fn surge_warning(&self, live: &Call, settings: Settings, record: SurgeRecord) -> Option<SurgeWarning> {
        let forecast = live.forecast.filter(|forecast| forecast.warns_of_surge())?;
        let labels = Labels::new(self.timeline, settings, SURGE_HORIZON);
        let earliest = self.forecaster.panel.refit(live.origin - SPANS_OF_WARNINGS * self.timeline.called().days());
        let warned = |step: &usize| {
            let Ok(origin) = labels.origin(*step) else { return false };
            let call = self.calls(&labels, &[settings.model], &[origin]).remove(0).remove(0);
            call.is_ok_and(|call| call.forecast.is_some_and(|forecast| forecast.warns_of_surge()))
        };
        let earlier_warning = |&step: &usize| {
            let quoted =
                (step.saturating_sub(self.timeline.span)..step).filter(|&at| !self.timeline.prices[at].is_nan());
            quoted.filter(|&at| self.timeline.origin(at) >= earliest).find(warned)
        };
        let first = std::iter::successors(Some(self.live_step()), earlier_warning).last()?;
        Some(SurgeWarning {
            began: self.timeline.origin(first),
            ahead: SURGE_HORIZON,
            probability: forecast.p_surge,
            record,
        })
    }
}
