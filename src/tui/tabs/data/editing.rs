//! The questions that lead to a rename, a merge or a rescale.

use super::DataTab;
use crate::catalogue::{Label, label, say};
use crate::jobs::edits;
use crate::market::{Day, SeriesKey, Summary, fold, tidy};
use crate::store::Edit;
use crate::tui::Desk;

/// In the order of `SeriesKey::parts`.
pub const PARTS: [Label; 7] = [
    label!(column_product),
    label!(column_variety),
    label!(column_market),
    label!(column_level),
    label!(column_unit),
    label!(column_currency),
    label!(column_every),
];

pub fn rename(series: Summary, desk: &mut Desk) {
    let parts = PARTS.into_iter().zip(series.key.parts());
    let choices: Vec<_> = parts.map(|(part, value)| say!(data_part, part, value)).zip(0..).collect();
    desk.choose(&say!(data_ask_part), choices, |_: &mut DataTab, part: usize, desk| {
        let now = series.key.parts()[part].to_owned();
        desk.ask_anywhere(&say!(data_ask_new, part = PARTS[part]), &now, move |text, desk| {
            match with_part(&series.key, part, text) {
                Ok(to) => rename_to(series, to, desk),
                Err(mistake) => refuse(mistake.to_string(), desk),
            }
        });
    });
}

fn with_part(key: &SeriesKey, part: usize, text: &str) -> Result<SeriesKey, crate::market::words::Expected> {
    let mut key = key.clone();
    let SeriesKey { product, variety, market, level, unit, currency, every } = &mut key;
    match [product, variety, market, level, unit, currency].into_iter().nth(part) {
        Some(part) => *part = tidy(text),
        None => *every = text.parse()?,
    }
    Ok(key)
}

fn rename_to(series: Summary, to: SeriesKey, desk: &mut Desk) {
    let key = to.clone();
    convert(&series.key, &key, "1", desk, move |factor, desk| {
        desk.write(move |work| work.store.edit_series(series.id, Edit::Rename { to, factor }));
    });
}

pub fn merge(series: Summary, all: &[Summary], desk: &mut Desk) {
    let others = all.iter().filter(|other| other.id != series.id).map(|other| (other.name.clone(), other.clone()));
    let others: Vec<_> = others.collect();
    desk.choose(&say!(data_ask_merge, name = series.name), others, |_: &mut DataTab, into: Summary, desk| {
        convert(&series.key.clone(), &into.key.clone(), "", desk, move |factor, desk| {
            desk.write(move |work| edits::merge(work.store, &series, &into, Some(factor)));
        });
    });
}

pub fn rescale(series: &Summary, desk: &mut Desk) {
    let id = series.id;
    desk.ask_anywhere(&say!(data_ask_last_day), &series.first.to_string(), move |text, desk| {
        match text.parse::<Day>() {
            Ok(last) => ask_factor(&say!(data_ask_rescale, last), "", desk, move |factor, desk| {
                desk.write(move |work| work.store.edit_series(id, Edit::Rescale { last, factor }));
            }),
            Err(mistake) => refuse(mistake.to_string(), desk),
        }
    });
}

/// Asks for a factor only if the unit or the currency differs.
fn convert(
    from: &SeriesKey,
    to: &SeriesKey,
    usual: &str,
    desk: &mut Desk,
    then: impl FnOnce(f64, &mut Desk) + 'static,
) {
    if fold(&from.price_unit()) == fold(&to.price_unit()) {
        return then(1.0, desk);
    }
    ask_factor(&say!(data_ask_factor, from = from.price_unit(), to = to.price_unit()), usual, desk, then);
}

fn ask_factor(question: &str, usual: &str, desk: &mut Desk, then: impl FnOnce(f64, &mut Desk) + 'static) {
    desk.ask_anywhere(question, usual, |text, desk| match text.parse() {
        Ok(factor) => then(factor, desk),
        Err(_) => refuse(say!(data_factor_not_number), desk),
    });
}

fn refuse(mistake: String, desk: &mut Desk) {
    desk.warn(say!(data_nothing_changed, mistake));
}
