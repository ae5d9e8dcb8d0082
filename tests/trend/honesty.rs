//! Nothing looks ahead, and no skill is found where there is none.

use cropdesk::analysis::trend::{Against, Ahead, Call, Lean, Model, PostCount, PostCounts};
use cropdesk::market::{Day, Every, Indicator, Market, Quote};

use crate::simulated::{Prices, forecaster, market, reports, scores, settings, shock, until, walks, weather};
use crate::support::{day, on_threads};

fn rain(days: usize) -> Indicator {
    weather("Rain", (0..days).map(|step| shock(50, step)))
}

/// With gaps, ranges, volumes, one product in three markets that report on different days, a series that starts
/// later, and prices that rise after rain.
fn lifelike(every: Every, steps: usize) -> Prices {
    let days = every.days() as usize;
    let rained = |step: usize| (2..5).map(|back| shock(50, (step * days).saturating_sub(days + back))).sum::<f64>();
    let mut prices =
        walks(6, every, steps, |series, step| 0.004 * ((step + 9 * series) as f64 / 30.0).sin() + 0.01 * rained(step));
    prices[5].1.drain(..steps * 19 / 20);
    for (series, market) in [(1, "Hills"), (4, "Port"), (5, "Border")] {
        prices[series].0.product = "Crop00".into();
        prices[series].0.market = market.into();
    }
    if every != Every::Day {
        prices[4].1.iter_mut().for_each(|quote| quote.day = quote.day + 3);
    }
    for (series, (_, quotes)) in prices.iter_mut().enumerate().take(4) {
        quotes.retain(|quote| every != Every::Day || quote.day.weekday() != series);
        for quote in quotes {
            let wobble = f64::from(quote.day.0 % 11) / 100.0;
            quote.low = Some(quote.price * (0.95 - wobble));
            quote.high = Some(quote.price * 1.1);
            quote.volume = Some(100.0 + 900.0 * wobble);
        }
    }
    prices
}

fn posts(last: Day) -> PostCounts {
    let count = |day: i32| PostCount { day: Day(day), bullish: day as u32 % 5, bearish: day as u32 % 3 };
    [(1, (day("2020-01-01").0..=last.0).map(count).collect())].into_iter().collect()
}

/// Every model's calls for the first three series at `origin`: live if the market ends there, or else backtested.
fn calls(prices: &Prices, rain: Indicator, origin: Day) -> Vec<Call> {
    let market = Market { indicators: vec![rain], ..market(prices) };
    let posts = posts(market.last_day().unwrap());
    let (forecaster, mut window) = forecaster(&market, &posts, origin);
    window.to = origin;
    let questions = Model::ALL.map(|model| (model, Ahead::One)).into_iter().chain([(Model::Default, Ahead::Four)]);
    let mut calls = Vec::new();
    for (model, ahead) in questions {
        for series in market.iter().take(3) {
            calls.push(if market.last_day() == Some(origin) {
                forecaster.call(series, settings(5, model), ahead).unwrap()
            } else {
                forecaster.backtest(series, settings(5, model), ahead, &[], window).unwrap().calls.remove(0).call
            });
        }
    }
    calls
}

#[test]
fn deleting_or_changing_what_follows_an_origin_leaves_its_call_unchanged() {
    // Two of the origins fall in the first days of a model, when its training is closest to them.
    let cases = [(Every::Day, 1200, "2023-01-01"), (Every::Week, 230, "2023-06-05"), (Every::Month, 130, "2029-01-01")];
    for (every, steps, origin) in cases {
        let prices = lifelike(every, steps);
        let origin = day(origin);
        let mut changed = prices.clone();
        for quote in changed.iter_mut().flat_map(|(_, quotes)| quotes).filter(|quote| quote.day > origin) {
            *quote = Quote { volume: Some(1.0), ..quote.scaled(1.2 + f64::from(quote.day.0 % 7) / 10.0) };
        }
        // A day's weather is known on the next, so the origin's own must not count either.
        let known = (origin - day("2020-01-06")) as usize;
        let mut flood = rain(4000);
        flood.values[known..].fill(90.0);
        let expected = calls(&until(&prices, origin), rain(known), origin);
        assert_eq!(calls(&prices, rain(4000), origin), expected, "{every}");
        assert_eq!(calls(&changed, flood, origin), expected, "{every}");
        if every == Every::Day {
            assert_ne!(calls(&prices, rain(0), origin), expected, "the rain was not used");
        }
    }
}

#[test]
fn random_walks_show_no_skill() {
    let market = market(&walks(30, Every::Day, 1820, |_, _| 0.0));
    let no_posts = PostCounts::default();
    let fitted = forecaster(&market, &no_posts, day("2023-01-01"));
    for ahead in Ahead::ALL {
        let own = &scores(&fitted, Against::Price, ahead)[0];
        assert!(own.interval().0 < 0.5 && own.brier() < 0.253, "{ahead:?} {} {}", own.accuracy(), own.brier());
        assert!(
            own.prices.error_to_no_change() < 1.005 && (0.76..0.84).contains(&own.prices.share_in_band()),
            "{:?}",
            own.prices
        );
    }
    for report in reports(&fitted.0) {
        assert!(report.horizons.iter().all(|horizon| horizon.lean() == Lean::Unclear) && report.warning.is_none());
    }

    let scores = scores(&fitted, Against::Mean, Ahead::One);
    let [default, last_quote, last_move, guess] = [0, 1, 2, 3].map(|at| scores[at].accuracy());
    // In a random walk the last quote's lead and the next change correlate by sqrt(13/33), and one change and
    // the next by 8/33. Their signs then agree with odds of 1/2 + asin(r)/pi.
    assert!((last_quote - 0.716).abs() < 0.025 && (last_move - 0.578).abs() < 0.025, "{last_quote} {last_move}");
    assert!((guess - 0.5).abs() < 0.025, "{guess}");
    assert!((-0.02..0.008).contains(&(default - last_quote)), "{default} against {last_quote}");
    for decile in scores[0].deciles.iter().filter(|decile| decile.calls >= 500) {
        assert!((decile.stated() - decile.came_true()).abs() < 0.05, "{decile:?}");
    }
}

#[test]
fn weekly_random_walks_get_odds_near_even() {
    let market = market(&walks(30, Every::Week, 260, |_, _| 0.0));
    let own =
        scores(&forecaster(&market, &PostCounts::default(), day("2023-01-01")), Against::Price, Ahead::One).remove(0);
    assert!((own.accuracy() - 0.5).abs() < 0.025 && own.brier() < 0.254, "{} {}", own.accuracy(), own.brier());
}

#[test]
fn calls_are_the_same_on_any_number_of_threads() {
    let prices = lifelike(Every::Day, 1200);
    let on = |threads| on_threads(threads, || calls(&prices, rain(1200), day("2023-03-05")));
    assert_eq!(on(1), on(3));
}
