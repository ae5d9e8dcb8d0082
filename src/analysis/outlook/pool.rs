//! A panel with every model's forecasts from every period end, and the bands of the chosen model.

use super::bands::Bands;
use super::panel::{Case, Panel};
use super::pooled::Pooled;
use super::projection::{Ahead, Projection};
use super::{Model, NoForecast};

/// The share of the structural model's fading that is believed even of a series on which that model has no skill.
const LEAST_FADING: f64 = 0.3;

pub struct Pool<'a> {
    pub panel: Panel<'a>,
    pub pooled: Pooled,
    bands: Bands,
}

/// As a log change from the latest price.
fn forecast(pooled: &Pooled, model: Model, case: Case, step: usize) -> Option<f64> {
    let means = &case.member.means;
    let standing = case.standing();
    match model {
        Model::Default => Some(pooled.guarded(case, step)),
        Model::Pooled => Some(pooled.regressed(case, step)),
        Model::Structural if means.is_fixed(case.place) => Some(0.0),
        Model::Structural => standing.change_from_latest(case.reading().path[step].into()),
        Model::Arima | Model::Svr | Model::ArimaSvr | Model::Ets => {
            case.member.fitted?.forecast(model, means, case.place, step)
        }
        Model::Latest => Some(0.0),
        Model::Last => standing.change_from_latest(0.0),
        Model::LastYear => {
            let earlier = (case.place + step + 1).checked_sub(means.settings.years(1));
            let change = earlier.and_then(|place| standing.change_from_latest(means.logs[place] - standing.level));
            change.or(standing.change_from_latest(0.0))
        }
    }
}

impl<'a> Pool<'a> {
    pub fn new(panel: Panel<'a>) -> Pool<'a> {
        let pooled = Pooled::new(&panel);
        let model = panel.settings.model;
        let bands = Bands::new(&panel, &pooled.evidence, |case, step| forecast(&pooled, model, case, step));
        Pool { panel, pooled, bands }
    }

    /// As a log change from the latest price.
    pub fn forecast(&self, model: Model, case: Case, step: usize) -> Option<f64> {
        forecast(&self.pooled, model, case, step)
    }

    /// The share of the chosen model's forecast that is kept. Only the default falls back to no change.
    pub fn credit(&self, case: Case) -> f64 {
        if self.panel.settings.model == Model::Default { self.pooled.credit(case) } else { 1.0 }
    }

    /// The chosen model's, unless it could not be fitted.
    pub fn projection(&self, case: Case) -> Option<Projection> {
        let settings = self.panel.settings;
        let evidence = &self.pooled.evidence;
        let context = &evidence.contexts[case.row];
        let boldness = context.mobility * context.familiarity * self.credit(case);
        let fading = boldness * (LEAST_FADING + (1.0 - LEAST_FADING) * evidence.trust(case));
        let ahead = |step: usize| {
            let carry = step.checked_sub(1).map_or(1.0, |before| case.reading().carry[before]);
            Some(Ahead {
                change: self.forecast(settings.model, case, step)?,
                widths: self.bands.widths(&self.panel, evidence, case, step),
                scale: self.bands.scale(case, step),
                persistence: 1.0 - fading * (1.0 - f64::from(carry).clamp(0.0, 1.0)),
                in_season: !evidence.peers.out_of_season(case, step),
            })
        };
        Some(Projection {
            every: settings.every,
            period: case.period(),
            latest: case.standing().latest,
            boldness,
            limits: context.limits,
            ahead: (0..settings.longest_horizon()).map(ahead).collect::<Option<_>>()?,
        })
    }

    /// The member at the end of `period`.
    pub fn at(&self, index: usize, period: i32) -> Result<(Case<'_>, Projection), NoForecast> {
        let settings = self.panel.settings;
        let every = settings.every;
        let member = &self.panel.members[index];
        let case = self.panel.case(index, period).ok_or_else(|| {
            let known =
                member.means.periods().zip(&member.means.logs).filter(|(at, log)| *at <= period && !log.is_nan());
            match known.count() {
                has if has < settings.fewest() => NoForecast::TooShort { every, needs: settings.fewest(), has },
                _ => NoForecast::JustResumed { every },
            }
        })?;
        let projection = self.projection(case).ok_or(NoForecast::TooShortFor { every, model: settings.model })?;
        Ok((case, projection))
    }
}
