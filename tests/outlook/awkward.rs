//! Series as they really come: each gets a sensible forecast or a plain reason.

use cropdesk::analysis::Reason;
use cropdesk::analysis::outlook::{Model, NoForecast, Note, Settings, Span, Step};
use cropdesk::market::{Day, Every, Quote};
use cropdesk::wording::outlook as wording;
use proptest::prelude::*;

use crate::samples::*;
use crate::support::{assert_close, day};

fn rescaled(quotes: Vec<Quote>, days: std::ops::RangeInclusive<Day>, factor: f64) -> Vec<Quote> {
    quotes.into_iter().map(|quote| if days.contains(&quote.day) { quote.scaled(factor) } else { quote }).collect()
}

#[test]
fn a_constant_price_stays_under_every_model() {
    let market =
        market(Every::Day, [seasonal(0, "2018-06-12").iter().map(|quote| Quote::new(quote.day, 50.0)).collect()]);
    for model in Model::ALL {
        let outlook = outlook_by(&market, 0, Settings { model, ..Settings::default() }, None).unwrap();
        assert_eq!(forecasts(&outlook), [50.0; 12], "{model}");
        assert_eq!(outlook.notes, [Note::Fixed(41)]);
    }
}

#[test]
fn a_short_series_says_what_it_needs_and_cites_no_record() {
    let reason = alone(Every::Day, seasonal(0, "2015-04-20")).unwrap_err();
    assert_eq!(reason.to_string(), "An outlook needs 6 months of prices; this has 3.");
    let young = market(Every::Day, [seasonal(0, "2015-08-31")]);
    let default = outlook(&young, 0).unwrap();
    assert_eq!(default.steps.len(), 12);
    assert_eq!(wording::record(&default, 6), "Too few past forecasts to judge it by yet.");
    assert_eq!(wording::coverage(&default.record.up_to(6)), "");
    assert_eq!(default.season, None);
    let arima = outlook_by(&young, 0, Settings { model: Model::Arima, ..Settings::default() }, None);
    assert!(matches!(arima, Err(Reason::Outlook(NoForecast::TooShortFor { .. }))));
    let older = alone(Every::Day, seasonal(0, "2016-08-31")).unwrap();
    assert!(wording::record(&older, 6).starts_with("Since Jun 2015"));
}

#[test]
fn months_in_which_it_is_never_sold_get_no_forecast() {
    let mut quotes = seasonal(0, "2020-07-31");
    quotes.retain(|quote| (5..=9).contains(&quote.day.month()));
    let outlook = alone(Every::Day, quotes).unwrap();
    assert_eq!(outlook.steps.iter().map(|step| step.period.month()).collect::<Vec<_>>(), [8, 9, 5, 6, 7]);
    // The planted means of those months.
    assert_close(&forecasts(&outlook)[2..], &[77.0, 86.0, 100.0], 18.0);
}

#[test]
fn a_month_that_was_only_unreported_is_not_out_of_season() {
    let whole = |seed| monthly(walk(seed, 60, 0.0, 0.03));
    let quarterly = |seed| whole(seed).into_iter().filter(|quote| quote.day.month() % 3 == 0).collect::<Vec<_>>();
    let months = |market| outlook(&country(market), 0).unwrap().steps.len();
    assert_eq!(months([("Salt", 0, quarterly(0)), ("Maize", 0, quarterly(1))]), 12, "the market did not report");
    assert_eq!(months([("Salt", 0, quarterly(0)), ("Salt", 1, whole(1))]), 12, "another market had it");
    assert_eq!(months([("Mango", 0, quarterly(0)), ("Maize", 0, whole(1))]), 4);
}

#[test]
fn one_odd_june_is_no_season() {
    for years in [3, 5, 8] {
        let mut logs: Vec<f64> = noise(1).take(12 * years).map(|shock| 0.02 * shock).collect();
        logs[17] += 1.5;
        let season = alone(Every::Month, monthly(logs)).unwrap().season;
        assert!(season.as_ref().is_none_or(|season| !season.dear.contains(&5)), "{season:?}");
    }
}

#[test]
fn a_partial_month_is_the_first_horizon_and_narrows_as_it_passes() {
    let first = |last: &str| alone(Every::Day, seasonal(2, last)).unwrap().steps[0];
    let [eve, middle, late] = ["2020-05-31", "2020-06-15", "2020-06-29"].map(first);
    assert!([eve, middle, late].iter().all(|step| step.period == day("2020-06-01")));
    let width = |step: Step| step.high80 - step.low80;
    assert!(width(middle) < 0.7 * width(eve) && width(late) < 0.2 * width(middle));
    let june = Quote::resample(&seasonal(2, "2020-06-30"), Every::Month).pop().unwrap().price;
    assert_close(&[late.forecast], &[june], 0.3);
}

#[test]
fn changes_are_measured_from_the_latest_price() {
    let quotes = rescaled(seasonal(2, "2020-06-20"), day("2020-06-05")..=day("2020-06-20"), 1.6);
    let last = quotes[quotes.len() - 1];
    let glance = alone(Every::Day, quotes).unwrap().glance();
    let july = glance.headline().unwrap();
    assert_eq!((glance.latest.day, glance.latest.price, july.period), (last.day, last.price, day("2020-07-01")));
    assert_eq!(glance.change(july), july.forecast / last.price - 1.0);
}

#[test]
fn a_monthly_figure_is_not_known_before_its_month_ends() {
    let as_of = |factor| {
        let quotes = rescaled(seasonal(0, "2020-12-31"), day("2020-06-01")..=day("2020-12-31"), factor);
        let market = market(Every::Month, [quotes]);
        forecasts(&outlook_by(&market, 0, Settings::default(), Some(day("2020-06-15"))).unwrap())
    };
    assert_eq!(as_of(1.0), as_of(2.0));
    // Earlier prices are rescaled there and back, which rounds.
    assert_close(&as_of(1.0), &as_of(0.001), 1e-5);
}

#[test]
fn a_change_of_currency_only_changes_the_currency() {
    for every in [Every::Day, Every::Month] {
        let plain = alone(every, seasonal(3, "2020-12-31")).unwrap();
        let changed = rescaled(seasonal(3, "2020-12-31"), day("2015-01-01")..=day("2020-06-30"), 1000.0);
        let changed = alone(every, changed).unwrap();
        assert_close(&forecasts(&changed), &forecasts(&plain), 4.0);
        assert!(matches!(changed.notes[0], Note::Rebased(day) if day.year() == 2020));
    }
    let just_now = rescaled(seasonal(3, "2020-07-31"), day("2015-01-01")..=day("2020-06-30"), 1000.0);
    assert!(alone(Every::Month, just_now).unwrap().notes.contains(&Note::Doubted(day("2020-07-01"))));
}

#[test]
fn a_product_that_was_away_when_the_currency_changed_waits_for_a_quote() {
    let old = |seed, last| rescaled(seasonal(seed, last), day("2015-01-01")..=day("2016-06-30"), 1000.0);
    let market = market(Every::Month, [old(0, "2016-09-30"), old(1, "2016-09-30"), old(2, "2016-04-30")]);
    assert_eq!(outlook(&market, 2).unwrap_err(), NoForecast::OldCurrency.into());
}

#[test]
fn a_slipped_decimal_point_is_left_out() {
    let slipped = rescaled(seasonal(4, "2020-12-31"), day("2020-12-31")..=day("2020-12-31"), 100.0);
    let slipped = alone(Every::Day, slipped).unwrap();
    assert_close(&forecasts(&slipped), &forecasts(&alone(Every::Day, seasonal(4, "2020-12-31")).unwrap()), 5.0);
    assert_eq!(slipped.notes, [Note::Doubted(day("2020-12-31"))]);
}

#[test]
fn a_series_that_has_ended_keeps_its_own_origin() {
    let market = market(Every::Day, [seasonal(0, "2020-12-31"), seasonal(1, "2020-12-20"), seasonal(2, "2018-03-10")]);
    let origin = |id| outlook(&market, id).map(|outlook| (outlook.origin, outlook.ended)).unwrap();
    assert_eq!([origin(1), origin(2)], [(day("2020-12-31"), false), (day("2018-03-31"), true)]);
}

#[test]
fn one_misdated_quote_moves_no_other_series() {
    let mut all: Vec<_> = (0..10).map(|seed| seasonal(seed, "2015-10-20")).collect();
    all[3].push(Quote::new(day("2025-10-20"), 100.0));
    let market = market(Every::Day, all);
    assert_eq!(outlook(&market, 0).unwrap().origin, day("2015-10-20"));
    let trials = replay(&market, Settings::default(), None, |replay| replay.trials(0, Span::default(), 6).unwrap());
    assert!(trials.iter().all(|trial| trial.actual.is_some() == (trial.step.period < day("2015-10-01"))));
}

#[test]
fn an_outcome_is_checked_against_the_band_of_its_eve() {
    let shocked = rescaled(seasonal(6, "2020-12-10"), day("2020-11-01")..=day("2020-11-30"), 2.5);
    let checks = alone(Every::Day, shocked).unwrap().checks;
    assert_eq!(checks[0].step, alone(Every::Day, seasonal(6, "2020-10-31")).unwrap().steps[0]);
    assert!(checks[0].complete && checks[0].surprising() && !checks[1].complete);
}

proptest! {
    #![proptest_config(crate::support::cases(48))]

    #[test]
    fn any_quotes_give_ordered_positive_prices_or_a_reason(
        moves in prop::collection::vec((prop_oneof![8 => 1..40, 1 => 100..900], prop_oneof![Just(0.0), -0.5..0.5, -9.0..9.0]), 1..90),
        model in prop::sample::select(Model::ALL.to_vec()),
        rhythm in prop::sample::select(Every::ALL.to_vec()),
        every in prop::sample::select(vec![Every::Week, Every::Month]),
    ) {
        let mut today = day("2001-01-01");
        let quote = |&(days, log): &(i32, f64)| {
            today = today + days;
            Quote::new(today, log.exp())
        };
        let market = market(rhythm, [moves.iter().map(quote).collect()]);
        if let Ok(outlook) = outlook_by(&market, 0, Settings { every, model, order: None }, None) {
            for step in &outlook.steps {
                let prices = [step.low95, step.low80, step.forecast, step.high80, step.high95];
                prop_assert!(prices[0] > 0.0 && prices.is_sorted() && prices[4].is_finite(), "{step:?}");
                prop_assert!(!wording::answer(&outlook, step, &[]).contains(" -"));
            }
        }
    }
}
