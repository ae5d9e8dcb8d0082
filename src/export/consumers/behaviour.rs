//! Predictions, crossed answers, channels and lapsed customers as tables.

use super::{ANSWER, CHOSEN, COLUMN, CONSUMERS, READS, SEGMENT, SEGMENT_NAME, chosen, name, term};
use crate::analysis::consumers::lapsed::{Customer, Lapsed};
use crate::analysis::consumers::{Channels, Cross, Prediction, Segment};
use crate::catalogue::{label, say};
use crate::export::{Cell, Column, Table, Tone, column};
use crate::market::words;
use crate::row;
use crate::wording::consumers::behaviour as wording;

const STRENGTH: Column = column!("strength", consumers_column_strength);
const P_VALUE: Column = column!("p_value", consumers_column_p);
const FACTOR: Column = column!("factor", consumers_column_factor);
pub const AUC: Column = column!("auc", consumers_column_auc);
/// Those of `lapsed_table` that a narrow window does without.
pub const LAPSED_DETAILS: [Column; 4] = [SEGMENT_NAME, TOTAL, column!(first), DAYS_AWAY];
const TOTAL: Column = column!("total", consumers_column_total);
const DAYS_AWAY: Column = column!("days_away", consumers_column_days_away);

pub fn scores_table(prediction: &Prediction) -> Table {
    let amounts = prediction.answers.is_empty();
    Table::of(&prediction.scores)
        .column(column!(model), |score| wording::model(prediction, score.model))
        .column_if(amounts, column!("mean_error", consumers_column_mean_error), |score| {
            score.mean_absolute_error.map(Cell::Price)
        })
        .column_if(amounts, column!("rms_error", consumers_column_rms_error), |score| Cell::Price(score.error))
        .column_if(!amounts, column!("accuracy", consumers_column_accuracy), |score| score.accuracy.map(Cell::Percent))
        .column_if(!amounts, AUC, |score| score.auc.map(|auc| Cell::Number(auc, 2)))
        .column_if(!amounts, column!("brier", consumers_column_brier), |score| Cell::Number(score.error, 3))
        .column(column!("skill", consumers_column_skill), |score| Cell::Percent(score.skill))
        .column(CHOSEN, |score| chosen(score.model == prediction.best))
        .done()
}

/// A row for each band and answer.
pub fn crosses_table(crosses: &[Cross]) -> Table {
    let cells = crosses.iter().flat_map(|cross| {
        (0..cross.bands.len()).flat_map(move |band| (0..cross.answers.len()).map(move |answer| (cross, band, answer)))
    });
    Table::of(cells)
        .column(COLUMN, |&(cross, ..)| &cross.column)
        .column(ANSWER, |&(cross, _, answer)| cross.answers[answer].to_string())
        .column(column!("by", consumers_column_by), |&(cross, ..)| &cross.by)
        .column(column!("band", consumers_column_band), |&(cross, band, _)| cross.bands[band].to_string())
        .column(CONSUMERS, |&(cross, band, answer)| cross.counts[band][answer])
        .column(column!(share), |&(cross, band, answer)| Cell::Percent(cross.share(band, answer)))
        .column(STRENGTH, |(cross, ..)| Cell::Number(cross.strength, 2))
        .column(P_VALUE, |(cross, ..)| Cell::Number(cross.p_value, 3))
        .done()
}

/// For reading: each answer's share within each band.
pub fn cross_grid(cross: &Cross) -> Table {
    let mut grid = Table::of(0..cross.bands.len())
        .column(Column::named(&cross.by), |&band| cross.bands[band].to_string())
        .column(CONSUMERS, |&band| cross.consumers(band));
    for (at, answer) in cross.answers.iter().enumerate() {
        grid = grid.column(Column::named(answer.to_string()), |&band| Cell::Percent(cross.share(band, at)));
    }
    grid.done()
}

/// A row for each factor and channel.
pub fn channels_table(channels: &Channels) -> Table {
    let cells = channels.factors.iter().flat_map(|factor| (0..channels.names.len()).map(move |at| (factor, at)));
    Table::of(cells)
        .column(FACTOR, |&(factor, _)| &factor.name)
        .column(column!("channel", consumers_column_channel), |&(_, at)| channels.names[at].to_string())
        .column(CONSUMERS, |&(_, at)| channels.consumers[at])
        .column(READS, |&(factor, at)| &factor.shown[at])
        .column(column!("mean", consumers_model_average), |&(factor, at)| Cell::Price(factor.means[at]))
        .column(STRENGTH, |(factor, _)| Cell::Number(factor.strength, 2))
        .column(P_VALUE, |(factor, _)| Cell::Number(factor.p_value, 3))
        .column(column!("lead", consumers_column_blank), |&(factor, at)| {
            (factor.leader == Some(at)).then(|| term(("highest", label!(consumers_highest))))
        })
        .done()
}

/// For reading: a column for each channel, with a star on the highest.
pub fn channels_grid(channels: &Channels) -> Table {
    let mut grid = Table::of(&channels.factors).column(FACTOR, |factor| factor.name.clone());
    for (at, channel) in channels.names.iter().enumerate() {
        grid = grid.column(Column::named(channel.to_string()), |factor| match &factor.shown[at] {
            text if factor.leader == Some(at) => Cell::Toned(format!("{text} *"), Tone::Accent),
            text => text.into(),
        });
    }
    let mut grid = grid.done();
    let sizes = channels.consumers.iter().map(|&size| words::count(size).into());
    grid.rows.insert(0, row![say!(consumers_column_consumers)].into_iter().chain(sizes).collect());
    grid
}

/// `segment` gives a customer's segment, if they have one.
pub fn lapsed_table<'a>(lapsed: &Lapsed, segment: impl Fn(&Customer) -> Option<&'a Segment>) -> Table {
    let monthly = column!("monthly", consumers_column_monthly);
    let monthly = if lapsed.priced { monthly } else { monthly.headed(say!(consumers_column_monthly_items)) };
    Table::of(&lapsed.customers)
        .column(column!("customer", consumers_column_customer), |customer| customer.id.clone())
        .column(monthly, |customer| Cell::Price(customer.monthly))
        .column(TOTAL, |customer| Cell::Price(customer.total))
        .column(column!("visits", consumers_column_visits), |customer| customer.visits)
        .column(column!("usual_gap", consumers_column_usual_gap), |customer| Cell::Number(customer.usual_gap, 0))
        .column(column!(first), |customer| customer.first)
        .column(column!("last", consumers_column_last), |customer| customer.last)
        .column(DAYS_AWAY, |customer| Cell::Count(customer.days_away.into()))
        .column(SEGMENT, |customer| segment(customer).map(|segment| segment.number))
        .column(SEGMENT_NAME, |customer| segment(customer).map(name))
        .done()
}
