//! What a call says.

use super::terms::{class_label, elapsed};
use crate::analysis::trend::{Against, Ahead, Call, Class, Cuts, Lean, Report, SURGE, SurgeRecord, called};
use crate::catalogue::{calendar, say, sentences};
use crate::market::words::{percent, price, size_of_change};
use crate::market::{Day, Every};

/// "2 weeks".
pub fn time_ahead(every: Every, ahead: Ahead) -> String {
    calendar::span(called(every), ahead.count())
}

/// What a call is measured from, and when that was.
fn base(report: &Report, call: &Call) -> String {
    let price = price(call.base);
    match (report.every, call.question.against) {
        (Every::Day, Against::Mean) => say!(trend_base_mean, price),
        (Every::Month, _) => say!(trend_base_month, price, month = calendar::month(report.quoted_on)),
        _ if report.quoted_on == Day::today() => say!(trend_base_today, price),
        _ => say!(trend_base_dated, price, date = calendar::day_and_month(report.quoted_on)),
    }
}

/// The call, and what must be known of the price that it is measured from.
pub fn answer(report: &Report, ahead: Ahead) -> String {
    sentences([Some(call(report, ahead)), old_quote(report), already_moved(report, ahead)].into_iter().flatten())
}

fn call(report: &Report, ahead: Ahead) -> String {
    let horizon = report.at(ahead);
    let time = time_ahead(report.every, ahead);
    let base = base(report, &horizon.call);
    let Some(forecast) = horizon.call.forecast.filter(|_| report.settings.advises()) else {
        return class_answer(&horizon.call, &time, &base);
    };
    let expected = price(forecast.expected);
    let odds = horizon.odds().map(percent).unwrap_or_default();
    match horizon.lean() {
        Lean::Dearer => say!(trend_dearer, time, expected, base, odds),
        Lean::Cheaper => say!(trend_cheaper, time, expected, base, odds),
        Lean::Unchanged => say!(trend_unchanged, time, base, odds),
        Lean::Unclear => say!(trend_unclear, time, base),
    }
}

fn class_answer(call: &Call, time: &str, base: &str) -> String {
    let odds = percent(call.probability());
    let rises = call.class.direction() > 0.0;
    match Extent::of(call.class, call.cuts) {
        Extent::Within(size) => say!(trend_class_steady, time, size, base, odds),
        Extent::Beyond(size) => say!(trend_class_beyond, time, size, rises, base, odds),
        Extent::Between(least, most) => say!(trend_class_between, time, least, most, rises, base, odds),
        Extent::UpTo(size) => say!(trend_class_up_to, time, size, rises, base, odds),
        Extent::Any => say!(trend_class_side, time, rises, base, odds),
    }
}

/// "fall over 4%", "within 4%".
pub fn class_in_figures(class: Class, cuts: Cuts) -> String {
    let rises = class.direction() > 0.0;
    match Extent::of(class, cuts) {
        Extent::Within(size) => say!(trend_figures_steady, size),
        Extent::Beyond(size) => say!(trend_figures_beyond, size, rises),
        Extent::Between(least, most) => say!(trend_figures_between, least, most, rises),
        Extent::UpTo(size) => say!(trend_figures_up_to, size, rises),
        Extent::Any => class_label(class).text(),
    }
}

/// The sizes of move that a class covers.
enum Extent {
    Within(String),
    Beyond(String),
    Between(String, String),
    UpTo(String),
    Any,
}

impl Extent {
    fn of(class: Class, cuts: Cuts) -> Extent {
        match (class, cuts.steady.map(size_of_change), cuts.sharp.map(size_of_change)) {
            (Class::Steady, Some(size), _) => Extent::Within(size),
            (Class::SharpUp | Class::SharpDown, _, Some(size)) | (_, Some(size), None) => Extent::Beyond(size),
            (_, Some(least), Some(most)) => Extent::Between(least, most),
            (_, None, Some(size)) => Extent::UpTo(size),
            (_, None, None) => Extent::Any,
        }
    }
}

/// How much of a call against the mean is already in the last quote.
fn already_moved(report: &Report, ahead: Ahead) -> Option<String> {
    let call = &report.at(ahead).call;
    let gap = report.last_quote / call.base - 1.0;
    (gap * call.class.direction() >= 0.0005)
        .then(|| say!(trend_already, price = price(report.last_quote), size = size_of_change(gap), above = gap > 0.0))
}

/// When other series have been quoted since.
fn old_quote(report: &Report) -> Option<String> {
    let is_old = report.age > 1 && report.age >= report.every.days();
    is_old.then(|| say!(trend_old_quote, age = elapsed(report.age, report.every)))
}

pub fn surge_warning(report: &Report) -> Option<String> {
    let warning = report.warning?;
    let time = time_ahead(report.every, warning.ahead);
    Some(say!(trend_surge_warning, odds = percent(warning.probability), size = percent(SURGE), time))
}

pub fn surge_record(record: SurgeRecord) -> Option<String> {
    let SurgeRecord { warnings, came_true, surges, missed } = record;
    (warnings > 0).then(|| say!(trend_surge_record, warnings, came_true, surges, missed))
}
