//! The questions that lead to a rename, a merge or a rescale.

use super::Action;
use crate::jobs::edits;
use crate::market::{Day, SeriesKey, Summary, fold, tidy};
use crate::store::Edit;
use crate::tui::Desk;

pub struct Editing {
    series: Summary,
    awaits: Question,
}

enum Question {
    Part,
    Value(usize),
    RenameFactor(SeriesKey),
    Target(Vec<Summary>),
    MergeFactor(Box<Summary>),
    LastDay,
    RescaleFactor(Day),
}

impl Editing {
    pub fn begin(action: Action, series: &Summary, all: &[Summary], desk: &mut Desk) -> Editing {
        let awaits = match action {
            Action::Rename => {
                let parts = SeriesKey::FIELDS.into_iter().zip(series.key.parts());
                desk.choose_text("Change which part?", parts.map(|(field, part)| format!("{field}: {part}")));
                Question::Part
            }
            Action::Merge => {
                let others: Vec<Summary> = all.iter().filter(|other| other.id != series.id).cloned().collect();
                desk.choose_text(&format!("Merge {} into:", series.name), others.iter().map(|other| &other.name));
                Question::Target(others)
            }
            _ => {
                desk.ask_text("The last date in the old unit or currency:", &series.first.to_string());
                Question::LastDay
            }
        };
        Editing { series: series.clone(), awaits }
    }

    /// Gives the next question, if there is one.
    pub fn answer(self, text: &str, desk: &mut Desk) -> Option<Editing> {
        let series = self.series.clone();
        let awaits = self.advance(text, desk).unwrap_or_else(|mistake| {
            desk.warn(format!("Nothing was changed: {mistake}."));
            None
        });
        Some(Editing { series, awaits: awaits? })
    }

    fn advance(self, text: &str, desk: &mut Desk) -> Result<Option<Question>, String> {
        let Editing { series, awaits } = self;
        let id = series.id;
        let differs = |key: &SeriesKey| fold(&key.price_unit()) != fold(&series.key.price_unit());
        let ask_factor = |desk: &mut Desk, key: &SeriesKey, usual: &str| {
            desk.ask_text(
                &format!("To turn \"{}\" into \"{}\", multiply prices by:", series.key.price_unit(), key.price_unit()),
                usual,
            );
        };
        let factor = || text.parse::<f64>().map_err(|_| "write the factor as a number, such as 0.01");
        match awaits {
            Question::Part => {
                let part = SeriesKey::FIELDS.iter().position(|field| text.starts_with(field)).unwrap_or(0);
                desk.ask_text(&format!("New {}:", SeriesKey::FIELDS[part]), series.key.parts()[part]);
                return Ok(Some(Question::Value(part)));
            }
            Question::Value(part) => {
                let mut to = series.key.clone();
                let SeriesKey { product, variety, market, level, unit, currency, every } = &mut to;
                match [product, variety, market, level, unit, currency].into_iter().nth(part) {
                    Some(part) => *part = tidy(text),
                    None => *every = text.parse()?,
                }
                if differs(&to) {
                    ask_factor(desk, &to, "1");
                    return Ok(Some(Question::RenameFactor(to)));
                }
                desk.write(move |work| work.store.edit_series(id, Edit::Rename { to, factor: 1.0 }));
            }
            Question::RenameFactor(to) => {
                let edit = Edit::Rename { to, factor: factor()? };
                desk.write(move |work| work.store.edit_series(id, edit));
            }
            Question::Target(others) => {
                let into = others.into_iter().find(|other| other.name == text).ok_or("that series is gone")?;
                if differs(&into.key) {
                    ask_factor(desk, &into.key, "");
                    return Ok(Some(Question::MergeFactor(into.into())));
                }
                desk.write(move |work| edits::merge(work.store, &series, &into, None));
            }
            Question::MergeFactor(into) => {
                let factor = factor()?;
                desk.write(move |work| edits::merge(work.store, &series, &into, Some(factor)));
            }
            Question::LastDay => {
                let day: Day = text.parse()?;
                desk.ask_text(&format!("Multiply the prices up to {day} by:"), "");
                return Ok(Some(Question::RescaleFactor(day)));
            }
            Question::RescaleFactor(day) => {
                let factor = factor()?;
                desk.write(move |work| work.store.rescale(id, day, factor));
            }
        }
        Ok(None)
    }
}
