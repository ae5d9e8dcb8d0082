//! What Today asks on its bottom line, and what it does with the replies.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use super::TodayTab;
use crate::analysis::review::bulletin::period_of;
use crate::analysis::review::{Alert, Finding, Kind};
use crate::catalogue::{calendar, say};
use crate::config::expand_home;
use crate::export::bulletin::{Form, render};
use crate::export::{Readers, save};
use crate::jobs::review::bulletin::{Request, compose};
use crate::jobs::review::typing::{read_quote, usual_price};
use crate::jobs::review::{self, closed};
use crate::market::{Day, Every, Quote, Summary};
use crate::store::review::Limits;
use crate::tui::Desk;
use crate::tui::tabs::ask_fix;

/// Whether the alert is about one quote.
pub(super) fn can_fix(alert: &Alert) -> bool {
    use Kind::*;
    alert.series.len() == 1 && matches!(alert.kind(), Conflict | Republished | Suspect | Rise | Fall | Correction)
}

/// None, having said why, for a reply that is neither a price nor empty.
fn read_price(text: &str, series: &Summary, day: Day, desk: &mut Desk) -> Option<Option<Quote>> {
    let given = !matches!(text, "" | "-");
    let read = given.then(|| read_quote(text, &series.key, day, Some(usual_price(series)))).transpose();
    read.map_err(|mistake| desk.warn(say!(today_nothing_changed, mistake = mistake.to_string()))).ok()
}

/// Calls `then` with the limit that is typed, or with none.
fn ask_limit(
    question: &str,
    series: Summary,
    now: Option<f64>,
    desk: &mut Desk,
    then: impl FnOnce(Option<f64>, Summary, &mut Desk) + 'static,
) {
    let initial = now.map(|price| price.to_string()).unwrap_or_default();
    desk.ask(question, &initial, move |_: &mut TodayTab, text, desk| {
        if let Some(quote) = read_price(text, &series, series.last, desk) {
            then(quote.map(|quote| quote.price), series, desk);
        }
    });
}

impl TodayTab {
    pub(super) fn ask_fix(&self, series: Summary, desk: &mut Desk) {
        if let Some(alert) = self.alert() {
            ask_fix(desk, &series, alert.day);
        }
    }

    pub(super) fn ask_note(&self, series: Summary, desk: &mut Desk) {
        let day = self.alert().map_or(series.last, |alert| alert.day);
        let question = say!(today_ask_note, date = calendar::period(series.key.every, day));
        desk.ask(&question, "", move |_: &mut TodayTab, text, desk| {
            if !text.is_empty() {
                let text = text.to_owned();
                desk.write(move |work| work.store.add_note(series.id, day, &text).map(|_| say!(today_noted)));
            }
        });
    }

    pub(super) fn ask_limits(&self, series: Summary, desk: &mut Desk) {
        let standing = self.list.today().and_then(|today| today.review.standing(series.id));
        let (floor, ceiling) = standing.map(|standing| standing.bounds).unwrap_or_default();
        ask_limit(&say!(today_ask_floor, name = series.name), series, floor, desk, move |floor, series, desk| {
            ask_limit(
                &say!(today_ask_ceiling, name = series.name),
                series,
                ceiling,
                desk,
                move |ceiling, series, desk| {
                    desk.write(move |work| work.store.set_limits(series.id, Limits { floor, ceiling }));
                },
            );
        });
    }

    /// The days that the late markets under the cursor have missed so far.
    pub(super) fn mark_closed(&self, desk: &Desk) {
        let closure = |alert: &Alert| match alert.finding {
            Finding::Late(late) => Some((alert.name.clone(), alert.day..=late.due)),
            _ => None,
        };
        let closures: Vec<_> = self.alerts().iter().filter_map(closure).collect();
        desk.write(move |work| closed::mark(work, &closures, true));
    }

    /// Its period, the analyst's paragraph, and then its file.
    pub(super) fn ask_bulletin(&self, desk: &mut Desk) {
        let Some(today) = self.list.today() else { return };
        let usual = period_of(today, None);
        let mut periods: Vec<_> = Every::ALL.into_iter().filter_map(|every| period_of(today, Some(every))).collect();
        periods.dedup();
        periods.sort_by_key(|&period| Some(period) != usual);
        let choices = periods.into_iter().map(|(every, day)| (say!(today_period, every), (every, day)));
        desk.choose(&say!(today_ask_period), choices, |_: &mut TodayTab, (every, day), desk| {
            desk.ask(&say!(today_ask_comment), "", move |_: &mut TodayTab, comment, desk| {
                let comment = (!comment.is_empty()).then(|| comment.to_owned());
                ask_file(Request { every: Some(every), comment, ..Request::default() }, day, desk);
            });
        });
    }
}

/// Of the series that the filter shows.
fn ask_file(request: Request, day: Day, desk: &mut Desk) {
    desk.ask(&say!(today_ask_file), &format!("bulletin-{day}.html"), |_: &mut TodayTab, name, desk| {
        let path = PathBuf::from(name);
        let shown: Vec<_> = desk.shown().filter(|series| !series.is_combined()).map(|series| series.id).collect();
        desk.write(move |work| {
            let form = Form::of_file(&path).with_context(|| say!(today_unknown_ending))?;
            let path = unused(path)?;
            let mut today = review::current(work, None, None, None)?;
            today.choose(shown);
            let warn = |warning: String| log::warn!("{warning}");
            let bulletin = compose(work, &today, request, if form.has_outlook() { Some(&warn) } else { None })?;
            save(&path, &render(&bulletin, form)?, Readers::Anyone)?;
            Ok(say!(today_wrote, path))
        });
    });
}

/// In full, where no file is yet.
fn unused(path: PathBuf) -> Result<PathBuf> {
    let path = std::path::absolute(expand_home(&path))?;
    ensure!(!path.exists(), say!(today_file_exists, path));
    Ok(path)
}
