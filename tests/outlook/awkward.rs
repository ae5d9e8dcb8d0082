//! Series as they really come: each gets a sensible forecast or a plain reason.

use cropdesk::analysis::outlook::{Model, Outlook, Settings};
use cropdesk::market::{Day, Every, Quote};
use proptest::prelude::*;

use crate::samples::{alone, close, day, ledger, market, seasonal};

fn forecasts(outlook: &Outlook) -> Vec<f64> {
    outlook.steps.iter().map(|step| step.forecast).collect()
}

fn rescaled(quotes: Vec<Quote>, days: std::ops::RangeInclusive<Day>, factor: f64) -> Vec<Quote> {
    quotes.into_iter().map(|quote| if days.contains(&quote.day) { quote.scaled(factor) } else { quote }).collect()
}

#[test]
fn a_constant_price_stays_under_every_model() {
    let market =
        market(Every::Day, [seasonal(0, "2018-06-12").iter().map(|quote| Quote::new(quote.day, 50.0)).collect()]);
    for model in Model::ALL {
        let outlook = ledger(&market, Settings { model, ..Settings::default() }, None).outlook(0).unwrap();
        assert_eq!(forecasts(&outlook), [50.0; 12], "{model}");
        assert_eq!(outlook.notes, ["The price has not moved for 41 months."]);
    }
}

#[test]
fn a_short_series_says_what_it_needs() {
    assert_eq!(
        alone(Every::Day, seasonal(0, "2015-04-20")).unwrap_err().to_string(),
        "needs 6 months of prices, has 3"
    );
    let young = market(Every::Day, [seasonal(0, "2015-08-31")]);
    assert_eq!(ledger(&young, Settings::default(), None).outlook(0).unwrap().steps.len(), 12);
    let arima = ledger(&young, Settings { model: Model::Arima, ..Settings::default() }, None).outlook(0);
    assert!(arima.unwrap_err().to_string().contains("too few months"));
}

#[test]
fn months_in_which_it_is_never_sold_get_no_forecast() {
    let mut quotes = seasonal(0, "2020-07-31");
    quotes.retain(|quote| (5..=9).contains(&quote.day.month()));
    let outlook = alone(Every::Day, quotes).unwrap();
    assert_eq!(outlook.steps.iter().map(|step| step.period.month()).collect::<Vec<_>>(), [8, 9, 5, 6, 7]);
    // The planted means of those months.
    close(&forecasts(&outlook)[2..], &[77.0, 86.0, 100.0], 18.0);
}

#[test]
fn a_partial_month_is_the_first_horizon_and_narrows_as_it_passes() {
    let first = |last: &str| alone(Every::Day, seasonal(2, last)).unwrap().steps[0];
    let [eve, middle, late] = ["2020-05-31", "2020-06-15", "2020-06-29"].map(first);
    assert!([eve, middle, late].iter().all(|step| step.period == day("2020-06-01")));
    let width = |step: cropdesk::analysis::outlook::Step| step.high80 - step.low80;
    assert!(width(middle) < 0.7 * width(eve) && width(late) < 0.2 * width(middle));
    let june = Quote::resample(&seasonal(2, "2020-06-30"), Every::Month).pop().unwrap().price;
    close(&[late.forecast], &[june], 0.3);
}

#[test]
fn a_monthly_figure_is_not_known_before_its_month_ends() {
    let as_of = |factor| {
        let quotes = rescaled(seasonal(0, "2020-12-31"), day("2020-06-01")..=day("2020-12-31"), factor);
        ledger(&market(Every::Month, [quotes]), Settings::default(), Some(day("2020-06-15"))).outlook(0).unwrap().steps
    };
    assert_eq!(as_of(1.0), as_of(2.0));
    assert_eq!(as_of(1.0), as_of(0.001));
}

#[test]
fn a_change_of_currency_only_changes_the_currency() {
    for every in [Every::Day, Every::Month] {
        let plain = alone(every, seasonal(3, "2020-12-31")).unwrap();
        let changed = rescaled(seasonal(3, "2020-12-31"), day("2015-01-01")..=day("2020-06-30"), 1000.0);
        let changed = alone(every, changed).unwrap();
        close(&forecasts(&changed), &forecasts(&plain), 4.0);
        assert!(changed.notes[0].contains("Jul 2020); older prices are rescaled"));
    }
    let just_now = rescaled(seasonal(3, "2020-07-31"), day("2015-01-01")..=day("2020-06-30"), 1000.0);
    assert!(alone(Every::Month, just_now).unwrap_err().to_string().contains("Jul 2020"));
}

#[test]
fn a_product_that_was_away_when_the_currency_changed_waits_for_a_quote() {
    let old = |seed, last| rescaled(seasonal(seed, last), day("2015-01-01")..=day("2016-06-30"), 1000.0);
    let market = market(Every::Month, [old(0, "2016-09-30"), old(1, "2016-09-30"), old(2, "2016-04-30")]);
    let reason = ledger(&market, Settings::default(), None).outlook(2).unwrap_err();
    assert!(reason.to_string().ends_with("since its market changed currency"));
}

#[test]
fn a_slipped_decimal_point_is_left_out() {
    let slipped = rescaled(seasonal(4, "2020-12-31"), day("2020-12-31")..=day("2020-12-31"), 100.0);
    let slipped = alone(Every::Day, slipped).unwrap();
    close(&forecasts(&slipped), &forecasts(&alone(Every::Day, seasonal(4, "2020-12-31")).unwrap()), 5.0);
    assert_eq!(slipped.notes, ["The quote of 31 Dec 2020 looks like a slip and is left out."]);
}

#[test]
fn a_series_that_has_ended_keeps_its_own_origin() {
    let market = market(Every::Day, [seasonal(0, "2020-12-31"), seasonal(1, "2020-12-20"), seasonal(2, "2018-03-10")]);
    let ledger = ledger(&market, Settings::default(), None);
    let origin = |id| ledger.outlook(id).map(|outlook| (outlook.origin, outlook.ended)).unwrap();
    assert_eq!([origin(1), origin(2)], [(day("2020-12-31"), false), (day("2018-03-31"), true)]);
}

#[test]
fn one_misdated_quote_moves_no_other_series() {
    let mut all: Vec<_> = (0..10).map(|seed| seasonal(seed, "2015-10-20")).collect();
    all[3].push(Quote::new(day("2025-10-20"), 100.0));
    let market = market(Every::Day, all);
    let ledger = ledger(&market, Settings::default(), None);
    assert_eq!(ledger.outlook(0).unwrap().origin, day("2015-10-20"));
    let trials = ledger.trials(0, Default::default(), 6).unwrap();
    assert!(trials.iter().all(|trial| trial.actual.is_some() == (trial.step.period < day("2015-10-01"))));
}

#[test]
fn an_outcome_is_checked_against_the_band_of_its_eve() {
    let shocked = rescaled(seasonal(6, "2020-12-10"), day("2020-11-01")..=day("2020-11-30"), 2.5);
    let checks = alone(Every::Day, shocked).unwrap().checks;
    assert_eq!(checks[0].step, alone(Every::Day, seasonal(6, "2020-10-31")).unwrap().steps[0]);
    assert!(checks[0].complete && checks[0].outside() && !checks[1].complete);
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
        if let Ok(outlook) = ledger(&market, Settings { every, model, order: None }, None).outlook(0) {
            for step in &outlook.steps {
                let prices = [step.low95, step.low80, step.forecast, step.high80, step.high95];
                prop_assert!(prices[0] > 0.0 && prices.is_sorted() && prices[4].is_finite(), "{step:?}");
                prop_assert!(!outlook.sentence(step).contains(" -"));
            }
        }
    }
}
