//! Predictions, crossed answers, channels and lapsed customers in words.

use std::fmt;

use serde::{Serialize, Serializer};

use crate::analysis::consumers::lapsed::{FEWEST_VISITS, Lapsed};
use crate::analysis::consumers::{Band, Basis, Channels, Cross, FEWEST_TO_LEAD, Learner, Link, Prediction};
use crate::catalogue::{Label, label, list, say, sentences};
use crate::market::words::{number, percent, price};

impl fmt::Display for Band {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&match self {
            Band::Exactly(value) => value.clone(),
            Band::UpTo(high) => say!(consumers_band_up_to, high),
            Band::Between(low, high) => say!(consumers_band_between, low, high),
            Band::Over(low) => say!(consumers_band_over, low),
        })
    }
}

impl Serialize for Band {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl Serialize for Basis {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&basis(self))
    }
}

pub fn model(prediction: &Prediction, model: Learner) -> Label {
    match (model, prediction.answers.is_empty()) {
        (Learner::Plain, true) => label!(consumers_model_average),
        (Learner::Plain, false) => label!(consumers_model_commonest),
        (Learner::Map, _) => label!(consumers_model_map),
        (Learner::Linear, true) => label!(consumers_model_linear),
        (Learner::Linear, false) => label!(consumers_model_logistic),
        (Learner::Trees, _) => label!(consumers_model_trees),
    }
}

pub fn prediction(prediction: &Prediction) -> String {
    let [plain, best] = [Learner::Plain, prediction.best].map(|model| &prediction.scores[model as usize]);
    let column = &prediction.column;
    let model = model(prediction, prediction.best);
    if prediction.best == Learner::Plain {
        return say!(consumers_predicted_not, column, model);
    }
    if let Some((ours, plain)) = best.accuracy.zip(plain.accuracy) {
        return say!(consumers_predicted_answer, column, model, ours = percent(ours), plain = percent(plain));
    }
    let [ours, plain] = [best, plain].map(|score| price(score.mean_absolute_error.unwrap_or_default()));
    say!(consumers_predicted_amount, column, model, ours, plain)
}

/// Empty where no model leans on anything.
pub fn drivers(prediction: &Prediction) -> String {
    let columns = list(prediction.drivers.iter().take(4).map(|(column, _)| column));
    if columns.is_empty() { columns } else { say!(consumers_drivers, columns) }
}

pub fn scoring(prediction: &Prediction) -> String {
    say!(consumers_scoring, consumers = prediction.consumers)
}

pub fn link(cross: &Cross) -> Label {
    match cross.link() {
        Link::None => label!(consumers_link_none),
        Link::Slight => label!(consumers_link_slight),
        Link::Clear => label!(consumers_link_clear),
        Link::Strong => label!(consumers_link_strong),
    }
}

pub fn cross_test(cross: &Cross) -> String {
    let p = if cross.p_value < 0.001 { "< 0.001".into() } else { format!("= {:.3}", cross.p_value) };
    say!(consumers_cross_test, strength = number(cross.strength, 2), p)
}

pub fn cross(cross: &Cross) -> String {
    let Cross { column, by, .. } = cross;
    let Some(contrast) = cross.contrast() else {
        return say!(consumers_cross_none, column, by, test = cross_test(cross));
    };
    say!(
        consumers_cross,
        column,
        by,
        answer = cross.answers[contrast.answer].to_string(),
        high = percent(cross.share(contrast.highest, contrast.answer)),
        high_band = cross.bands[contrast.highest].to_string(),
        low = percent(cross.share(contrast.lowest, contrast.answer)),
        low_band = cross.bands[contrast.lowest].to_string(),
        link = link(cross),
    )
}

fn basis(basis: &Basis) -> String {
    match basis {
        Basis::Column(column) => say!(consumers_basis_column, column),
        Basis::Purchases => say!(consumers_basis_purchases),
        Basis::Ratings => say!(consumers_basis_ratings),
    }
}

/// How to read the table of channels.
pub fn channels_key(channels: &Channels) -> String {
    let small = channels.consumers.iter().any(|&size| size < FEWEST_TO_LEAD);
    say!(consumers_channels_key, basis = basis(&channels.basis), small, fewest = FEWEST_TO_LEAD)
}

/// Where each channel leads.
pub fn channels(channels: &Channels) -> Vec<String> {
    let leads = |(at, channel): (usize, &Band)| {
        let own = channels.factors.iter().filter(|factor| factor.leader == Some(at)).take(3);
        let factors = list(own.map(|factor| &factor.name));
        (!factors.is_empty()).then(|| say!(consumers_channel_leads, channel = channel.to_string(), factors))
    };
    let said: Vec<String> = channels.names.iter().enumerate().filter_map(leads).collect();
    if said.is_empty() { vec![say!(consumers_channels_even)] } else { said }
}

pub fn lapsed(lapsed: &Lapsed) -> String {
    let regulars = lapsed.regulars;
    let count = lapsed.customers.len();
    if count == 0 {
        return say!(consumers_lapsed_none, regulars);
    }
    let monthly = price(lapsed.monthly());
    let share = percent(lapsed.monthly() / lapsed.regulars_monthly);
    sentences([
        say!(consumers_lapsed, count, regulars),
        say!(consumers_lapsed_loss, priced = lapsed.priced, monthly, share),
    ])
}

pub fn lapsed_rule(lapsed: &Lapsed) -> String {
    say!(consumers_lapsed_rule, visits = FEWEST_VISITS, date = lapsed.as_of)
}
