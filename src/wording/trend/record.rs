//! How far calls can be trusted.

use super::model_title;
use crate::analysis::trend::{JudgedCall, PriceScore, Record, Score, Verdict};
use crate::catalogue::{say, sentences};
use crate::market::words::{percent, size_of_change};

pub fn record(record: &Record) -> String {
    let Record { calls, right, .. } = *record;
    match record.rule_right {
        _ if calls == 0 => say!(trend_no_record),
        Some(rule_right) => say!(trend_record_beside_rule, right, calls, rule_right),
        None => say!(trend_record, right, calls),
    }
}

/// Why the record is no ground for trust, if it is not.
pub fn caution(record: &Record) -> Option<String> {
    match record.rule_right {
        _ if record.calls == 0 => None,
        _ if record.is_too_short() => Some(say!(trend_too_few_calls)),
        _ if record.accuracy() <= 0.5 => Some(say!(trend_no_better_than_coin)),
        Some(right) if right >= record.right => Some(say!(trend_no_better_than_rule)),
        _ => None,
    }
}

/// What waiting, and buying at once, have saved when they were advised.
pub fn advice(prices: &PriceScore) -> String {
    let waiting = prices.waiting.saved().map(|saved| {
        say!(trend_waiting, times = prices.waiting.times, saved = saved >= 0.0, size = size_of_change(saved))
    });
    let buying = prices.buying.saved().map(|saved| {
        say!(trend_buying, times = prices.buying.times, saved = saved >= 0.0, size = size_of_change(saved))
    });
    sentences([waiting, buying].into_iter().flatten())
}

pub fn advice_in_short(prices: &PriceScore) -> Option<String> {
    let saved = prices.all_advice().saved()?;
    Some(say!(trend_advice, saved = saved >= 0.0, size = size_of_change(saved)))
}

pub fn prices_record(prices: &PriceScore) -> Option<String> {
    let error = prices.error_to_no_change();
    error.is_finite().then(|| say!(trend_prices_record, error = percent(error), held = percent(prices.share_in_band())))
}

/// How the first of `scores` did against the best baseline among the rest.
pub fn verdict(scores: &[Score]) -> String {
    let Some((own, rivals)) = scores.split_first().filter(|(own, _)| own.calls > 0) else {
        return say!(trend_nothing_scored);
    };
    let (low, high) = own.interval();
    let opening = say!(
        trend_score,
        model = model_title(own.model),
        accuracy = percent(own.accuracy()),
        calls = own.calls,
        low = percent(low),
        high = percent(high)
    );
    let standing = Score::best_baseline(rivals).map(|best| {
        let rule = model_title(best.model);
        let accuracy = percent(best.accuracy());
        match best.accuracy() {
            rival if rival < low => say!(trend_score_clearly_ahead, rule, accuracy),
            rival if rival < own.accuracy() => say!(trend_score_ahead, rule, accuracy),
            _ => say!(trend_score_no_better, rule, accuracy),
        }
    });
    let unmoved = (own.unmoved > 0).then(|| say!(trend_score_unmoved, count = own.unmoved));
    let classes = own.classes.all().len();
    let classes = (classes > 2).then(|| say!(trend_score_classes, classes));
    sentences([Some(opening), standing, classes, unmoved].into_iter().flatten())
}

pub fn issued_summary<'a>(records: impl Iterator<Item = &'a JudgedCall> + Clone) -> String {
    let count = |verdict| records.clone().filter(|record| record.verdict == verdict).count();
    let right = count(Verdict::Right);
    let scored = right + count(Verdict::Wrong);
    let open = count(Verdict::Open);
    if scored == 0 {
        return say!(trend_issued_none, open);
    }
    say!(trend_issued_summary, right, scored, share = percent(right as f64 / scored as f64), open)
}
