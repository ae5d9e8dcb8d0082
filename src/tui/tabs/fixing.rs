//! The `f` key: a person's word on one quote, wherever it is shown.

use crate::catalogue::{calendar, say};
use crate::jobs::edits;
use crate::market::{Day, Summary};
use crate::store::Fix;
use crate::tui::Desk;

/// Asks for the right price of a quote, or whether to exclude or confirm it. Any answer also settles a conflict.
pub fn ask_fix(desk: &mut Desk, series: &Summary, day: Day) {
    if series.is_combined() {
        return desk.warn(say!(store_fix_combined, name = series.name));
    }
    let series = series.clone();
    let question = say!(data_ask_fix, when = calendar::period(series.key.every, day));
    desk.ask_anywhere(&question, "", move |text, desk| {
        let fix = match text.trim().to_lowercase().as_str() {
            "" => return,
            "x" | "-" => Ok(Fix::Exclude),
            "ok" => Ok(Fix::Confirm),
            _ => edits::read_price(&series, day, text),
        };
        match fix {
            Ok(fix) => desk.write(move |work| edits::fix(work.store, &series, day, fix)),
            Err(mistake) => desk.warn(say!(data_nothing_changed, mistake = mistake.to_string())),
        }
    });
}
