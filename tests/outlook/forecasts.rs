//! The analysis on simulated markets whose truth is known.

use cropdesk::analysis::Progress;
use cropdesk::analysis::outlook::{Fitted, Model, Origins, Outlook, Settings, Span};
use cropdesk::market::{Day, Every, Market, Quote};

use crate::samples::*;
use crate::support::{assert_close, day, on_threads};

const END: &str = "2021-12-31";

/// Four series, with every quote after `origin` put through `change`.
fn altered(origin: Day, change: impl Fn(Quote) -> Option<Quote>) -> Market {
    let quotes =
        |seed| seasonal(seed, END).into_iter().filter_map(|q| if q.day > origin { change(q) } else { Some(q) });
    market(Every::Day, (0..4).map(|seed| quotes(seed).collect()))
}

fn whole() -> Market {
    altered(day(END), Some)
}

fn printed(outlook: &Outlook) -> String {
    serde_json::to_string(outlook).unwrap()
}

#[test]
fn nothing_after_the_origin_changes_its_outlook() {
    let cases = [(Every::Month, "2019-06-30"), (Every::Month, "2019-12-12"), (Every::Week, "2018-05-16")];
    for (every, origin) in cases.map(|(every, origin)| (every, day(origin))) {
        let of = |market, as_of| outlook_by(&market, 1, Settings { every, ..Settings::default() }, as_of).unwrap();
        let expected = of(whole(), Some(origin));
        assert_eq!(printed(&of(altered(origin, |_| None), None)), printed(&expected));
        assert_eq!(printed(&of(altered(origin, |quote| Some(quote.scaled(3.0))), Some(origin))), printed(&expected));
        // A new currency rescales earlier prices there and back, which rounds.
        let rebased = of(altered(origin, |quote| Some(quote.scaled(50.0))), Some(origin));
        assert_close(&forecasts(&rebased), &forecasts(&expected), 1e-4);
    }
}

#[test]
fn bands_from_few_errors_never_narrow_with_the_horizon() {
    for seed in 0..8 {
        let steps = alone(Every::Day, seasonal(seed, "2016-08-31")).unwrap().steps;
        let widths: Vec<f64> = steps.iter().map(|step| step.high80 / step.low80).collect();
        assert!(widths.is_sorted_by(|a, b| *a <= b + 1e-9), "{widths:?}");
    }
}

#[test]
fn the_backtest_repeats_the_live_forecast_of_every_model() {
    let origin = day("2019-08-31");
    let (then, later) = (altered(origin, |_| None), altered(origin, |quote| Some(quote.scaled(3.0))));
    for model in Model::ALL {
        let settings = Settings { model, ..Settings::default() };
        let span = Span { from: Some(origin), to: Some(origin) };
        let trials = replay(&later, settings, None, |replay| replay.trials(2, span, 12).unwrap());
        let steps: Vec<_> = trials.iter().map(|trial| trial.step).collect();
        assert_eq!(steps, outlook_by(&then, 2, settings, None).unwrap().steps, "{model}");
    }
}

#[test]
fn kept_fits_change_no_result() {
    let update = |fitted: Fitted, market: &Market| {
        fitted.update(market.get(1).unwrap(), &Origins::new(market, Settings::default(), None), &Progress::default())
    };
    let now = whole();
    let expected = format!("{:?}", update(Fitted::default(), &now));
    let corrected = altered(day("2018-03-10"), |quote| Some(quote.scaled(1.1)));
    for before in [altered(day("2020-10-20"), |_| None), corrected, whole()] {
        assert_eq!(format!("{:?}", update(update(Fitted::default(), &before), &now)), expected);
    }
}

#[test]
fn a_new_day_needs_only_the_bases_of_the_last_month_end() {
    let until = |last: &str| {
        let market = altered(day(last), |_| None);
        let origins = Origins::new(&market, Settings::default(), None);
        (origins.digest(&market), market, origins)
    };
    let (digest, eve, _) = until("2020-04-30");
    let bases = replay(&eve, Settings::default(), None, |replay| replay.bases(&[1]));
    for last in ["2020-05-01", "2020-05-17", "2020-05-30"] {
        let (now, market, origins) = until(last);
        assert_eq!(now, digest);
        let kept = bases.outlook(market.get(1).unwrap(), &origins).unwrap();
        assert_eq!(printed(&kept), printed(&outlook(&market, 1).unwrap()));
    }
    assert_ne!(until("2020-05-31").0, digest);
}

#[test]
fn a_series_that_begins_inside_the_month_calls_for_no_replay() {
    let with = |new: &[Quote]| {
        let all = market(Every::Day, [seasonal(0, "2018-05-10"), new.to_vec()]);
        let all: Market = all.iter().filter(|series| !series.history.all().is_empty()).cloned().collect();
        let origins = Origins::new(&all, Settings::default(), None);
        (all, origins)
    };
    let (before, old) = with(&[]);
    let (after, new) = with(&[Quote::new(day("2018-05-10"), 80.0)]);
    let bases = replay(&before, Settings::default(), None, |replay| replay.bases(&[0]));
    assert!(old.digest(&before) == new.digest(&after) && bases.covers(&after, &new));
    let reason = bases.outlook(after.get(1).unwrap(), &new).unwrap_err();
    assert!(matches!(reason, cropdesk::analysis::outlook::NoForecast::TooShort { has: 0, .. }), "{reason:?}");
}

#[test]
fn a_series_that_comes_to_count_as_ended_calls_for_no_replay() {
    let until = |last: &str| {
        let all = market(Every::Day, [seasonal(0, last), seasonal(1, "2018-05-10")]);
        let origins = Origins::new(&all, Settings::default(), None);
        (all, origins)
    };
    let (before, old) = until("2019-05-02");
    let (after, new) = until("2019-05-20");
    let bases = replay(&before, Settings::default(), None, |replay| replay.bases(&[0, 1]));
    assert!(old.digest(&before) == new.digest(&after) && bases.covers(&after, &new));
    let kept = bases.outlook(after.get(1).unwrap(), &new).unwrap();
    assert!(kept.ended);
    assert_eq!(printed(&kept), printed(&outlook(&after, 1).unwrap()));
}

#[test]
fn the_number_of_threads_changes_nothing() {
    let on = |threads| {
        on_threads(threads, || printed(&outlook_by(&whole(), 1, Settings::default(), Some(day("2020-02-11"))).unwrap()))
    };
    assert_eq!(on(1), on(3));
}

#[test]
fn on_seasonal_prices_it_beats_the_baselines_and_its_bands_hold() {
    let score = score(&market(Every::Day, (0..16).map(|seed| seasonal(seed, END))), "2018-01-01");
    for baseline in Model::BASELINES {
        assert!(score.of(Model::Default).mean() < 0.85 * score.of(baseline).mean(), "{baseline}");
    }
    assert_close(&score.coverage(), &[0.8, 0.95], 0.04);
}

#[test]
fn on_random_walks_it_shows_no_skill_beyond_the_last_quote() {
    let score = score(&market(Every::Day, (0..16).map(|seed| simulated(seed, END, 0.0, 1.0))), "2018-01-01");
    let ratio = score.of(Model::Default).mean() / score.of(Model::Latest).mean();
    assert!((0.98..1.05).contains(&ratio), "{ratio}");
}

#[test]
fn the_planted_dear_and_cheap_months_are_named() {
    let season = alone(Every::Day, seasonal(1, END)).unwrap().season.unwrap();
    assert!(season.dear.contains(&9) && season.dear.iter().all(|month| (7..=11).contains(month)), "{season:?}");
    assert!(season.cheap.contains(&3) && season.cheap.iter().all(|month| (1..=5).contains(month)), "{season:?}");
    let flat = alone(Every::Day, simulated(1, END, 0.0, 0.5)).unwrap();
    assert_eq!(cropdesk::wording::outlook::season(flat.season.as_ref()), "No month is reliably dear or cheap.");
}

#[test]
fn a_forecast_scales_with_the_currency() {
    let forecasts = |factor: f64| {
        let quotes = seasonal(5, "2019-04-17").into_iter().map(|quote| quote.scaled(factor)).collect();
        alone(Every::Day, quotes).unwrap().steps.iter().map(|step| step.forecast / factor).collect::<Vec<_>>()
    };
    assert_close(&forecasts(1000.0), &forecasts(1.0), 0.05);
}

#[test]
fn a_market_that_catches_up_needs_no_replay() {
    let stores = |late: &[Quote]| {
        let mut all = market(Every::Day, [seasonal(0, "2018-05-10"), [&seasonal(1, "2018-03-20"), late].concat()]);
        std::sync::Arc::make_mut(&mut all.series[1]).key.market = "Elsewhere".into();
        let origins = Origins::new(&all, Settings::default(), None);
        (all, origins)
    };
    let (before, old) = stores(&[]);
    let (after, new) = stores(&[Quote::new(day("2018-05-11"), 80.0)]);
    let bases = replay(&before, Settings::default(), None, |replay| replay.bases(&[0, 1]));
    assert!(old.digest(&before) == new.digest(&after) && bases.covers(&after, &new));
    assert_eq!(printed(&bases.outlook(after.get(1).unwrap(), &new).unwrap()), printed(&outlook(&after, 1).unwrap()));
}
