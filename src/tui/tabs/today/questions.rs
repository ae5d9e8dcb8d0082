//! What Today asks on its bottom line, and what it does with the replies.

use std::path::PathBuf;

use anyhow::{Context, ensure};

use super::Action;
use super::list::List;
use crate::analysis::review::{Alert, Kind};
use crate::export::bulletin::{Form, render};
use crate::export::{Readers, save};
use crate::jobs::review;
use crate::jobs::review::typing::{mended, read_quote, usual_price};
use crate::market::{Day, Quote, Summary};
use crate::store::review::{Limits, Sitting};
use crate::tui::Desk;

/// The reply that withdraws a price, or sets no limit.
const NONE: &str = "-";

/// Each keeps what it was asked about, since the queue may change while the user types.
pub(super) enum Question {
    Fix(Summary, Box<Alert>),
    Note(Summary, Day),
    Floor(Summary, Limits),
    Ceiling(Summary, Limits),
    Watch,
    Bulletin,
}

/// Whether the alert is about one quote.
pub(super) fn can_fix(alert: &Alert) -> bool {
    alert.series.len() == 1
        && matches!(alert.kind, Kind::Conflict | Kind::Suspect | Kind::Rise | Kind::Fall | Kind::Correction)
}

fn ask_limit(side: &str, series: &Summary, now: Option<f64>, desk: &mut Desk) {
    desk.ask_text(
        &format!("{side} for {} (empty for none):", series.name),
        &now.map(|price| price.to_string()).unwrap_or_default(),
    );
}

impl Question {
    pub fn ask(action: Action, series: Summary, list: &List, desk: &mut Desk) -> Option<Question> {
        let day = list.alert().map_or(series.last, |alert| alert.day);
        let when = series.key.every.label(day);
        Some(match action {
            Action::Fix => {
                desk.ask_text(&format!("The right price for {when} ({NONE} removes it):"), "");
                Question::Fix(series, Box::new(list.alert()?.clone()))
            }
            Action::Note => {
                desk.ask_text(&format!("Note for {when}:"), "");
                Question::Note(series, day)
            }
            Action::Limits => {
                let (floor, ceiling) = list.today()?.review.standing(series.id)?.bounds;
                ask_limit("Floor", &series, floor, desk);
                Question::Floor(series, Limits { floor, ceiling })
            }
            Action::Watch => {
                desk.choose_text("Watch:", desk.series().iter().map(|series| series.name.clone()).collect::<Vec<_>>());
                Question::Watch
            }
            Action::Bulletin => {
                desk.ask_text(
                    "Save as (.html .txt .md .sms .xlsx):",
                    &format!("bulletin-{}.html", list.today()?.review.day),
                );
                Question::Bulletin
            }
            _ => return None,
        })
    }

    /// Gives the next question, if there is one.
    pub fn answer(self, text: &str, list: &mut List, desk: &mut Desk) -> Option<Question> {
        self.follow(text, list, desk).unwrap_or_else(|mistake| {
            desk.warn(format!("Nothing changed: {mistake}."));
            None
        })
    }

    fn follow(self, text: &str, list: &mut List, desk: &mut Desk) -> Result<Option<Question>, String> {
        let read = |series: &Summary, day: Day| {
            (!text.is_empty() && text != NONE)
                .then(|| read_quote(text, &series.key, day, Some(usual_price(series))))
                .transpose()
        };
        match self {
            Question::Floor(series, limits) => {
                let floor = read(&series, series.last)?.map(|quote| quote.price);
                ask_limit("Ceiling", &series, limits.ceiling, desk);
                return Ok(Some(Question::Ceiling(series, Limits { floor, ..limits })));
            }
            Question::Ceiling(series, limits) => {
                let ceiling = read(&series, series.last)?.map(|quote| quote.price);
                desk.write(move |work| work.store.set_limits(series.id, Limits { ceiling, ..limits }));
            }
            _ if text.is_empty() => {}
            Question::Fix(series, alert) => {
                fix(&series, &alert, read(&series, alert.day)?, desk);
                list.dismiss(&alert, desk);
            }
            Question::Note(series, day) => {
                let text = text.to_owned();
                desk.write(move |work| {
                    work.store.add_note(series.id, day, &text).map(|_| "Noted; it shows on the chart.".into())
                });
            }
            Question::Watch => {
                if let Some(series) = desk.series().iter().find(|series| series.name == text).cloned() {
                    list.toggle_watched(&series, desk);
                }
            }
            Question::Bulletin => save_bulletin(text.into(), desk),
        }
        Ok(None)
    }
}

fn fix(series: &Summary, alert: &Alert, quote: Option<Quote>, desk: &Desk) {
    let (series, day, disputed) = (series.clone(), alert.day, alert.kind == Kind::Conflict);
    desk.write(move |work| {
        if disputed {
            work.store.settle(series.id, day, quote)?;
        } else {
            let old = work.store.quotes(series.id)?.into_iter().find(|old| old.day == day);
            let quote = quote.map(|new| old.map_or(new, |old| mended(old, new)));
            work.store.type_quote(Sitting::default(), &series.key, day, quote)?;
        }
        let now = quote.map_or("has no price".into(), |quote| format!("is now {}", quote.price));
        Ok(format!("{} {now} for {}. The old value is kept in its history.", series.name, series.key.every.label(day)))
    });
}

/// Of the series that the filter shows.
fn save_bulletin(path: PathBuf, desk: &Desk) {
    let shown = desk.shown().map(|series| series.id).collect();
    desk.write(move |work| {
        let form = Form::of_file(&path).context("End the name in .html, .txt, .md, .sms or .xlsx.")?;
        let home = path.strip_prefix("~").ok().zip(std::env::home_dir());
        let path = std::path::absolute(home.map_or(path.clone(), |(rest, home)| home.join(rest)))?;
        ensure!(!path.exists(), "{} already exists; choose another name", path.display());
        let mut today = review::current(work, None, None, None)?;
        today.narrow(&shown);
        save(&path, &render(&review::bulletin(work, review::TITLE, today)?, form)?, Readers::Anyone)?;
        Ok(format!("Wrote {}", path.display()))
    });
}
