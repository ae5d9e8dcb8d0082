//! Nothing looks ahead, and no skill is found where there is none.

use cropdesk::analysis::trend::{Call, Model, Mood, Moods};
use cropdesk::market::{Day, Every, Quote};

use crate::simulated::{Prices, caller, day, market, scores, settings, until, walks};

/// With gaps, ranges, volumes, one product in two varieties, and a series that starts later.
fn lifelike(every: Every, steps: usize) -> Prices {
    let mut prices = walks(6, every, steps, |series, step| 0.004 * ((step + 9 * series) as f64 / 30.0).sin());
    prices[1].0.product = "Crop00 Red".into();
    prices[5].1.drain(..steps * 19 / 20);
    for (series, (_, quotes)) in prices.iter_mut().enumerate().take(4) {
        quotes.retain(|quote| every != Every::Day || quote.day.weekday() != series);
        for quote in quotes {
            let wobble = f64::from(quote.day.0 % 11) / 100.0;
            (quote.low, quote.high) = (Some(quote.price * (0.95 - wobble)), Some(quote.price * 1.1));
            quote.volume = Some(100.0 + 900.0 * wobble);
        }
    }
    prices
}

fn posts(last: Day) -> Moods {
    let mood = |day: i32| Mood { day: Day(day), bullish: day as u32 % 5, bearish: day as u32 % 3 };
    [(1, (day("2020-01-01").0..=last.0).map(mood).collect())].into_iter().collect()
}

/// Every model's calls for the first three series at `origin`: live if the market ends there, or else backtested.
fn calls(prices: &Prices, origin: Day) -> Vec<Call> {
    let market = market(prices);
    let moods = posts(market.last_day().unwrap());
    let (caller, mut window) = caller(&market, &moods, origin);
    window.to = origin;
    let cases = market.iter().take(3).flat_map(|series| Model::ALL.map(|model| (series, settings(5, model))));
    let call = |(series, settings)| {
        if market.last_day() == Some(origin) {
            return caller.call(series, settings).unwrap();
        }
        caller.backtest(series, settings, &[], window).unwrap().calls.remove(0).call
    };
    cases.map(call).collect()
}

#[test]
fn deleting_or_changing_what_follows_an_origin_leaves_its_call_unchanged() {
    // Two of the origins fall in the first days of a model, when its training is closest to them.
    let cases = [(Every::Day, 1200, "2023-01-01"), (Every::Week, 230, "2023-06-05"), (Every::Month, 130, "2029-01-01")];
    for (every, steps, origin) in cases {
        let (prices, origin) = (lifelike(every, steps), day(origin));
        let mut changed = prices.clone();
        for quote in changed.iter_mut().flat_map(|(_, quotes)| quotes).filter(|quote| quote.day > origin) {
            *quote = Quote { volume: Some(1.0), ..quote.scaled(f64::from(2 + quote.day.0 % 7)) };
        }
        let expected = calls(&until(&prices, origin), origin);
        assert_eq!(calls(&prices, origin), expected, "{every}");
        assert_eq!(calls(&changed, origin), expected, "{every}");
    }
}

#[test]
fn random_walks_show_no_skill_beyond_the_last_quote() {
    let scores = scores(&walks(30, Every::Day, 1820, |_, _| 0.0), &Moods::default(), "2023-01-01");
    let [default, last_quote, last_move, guess] = [0, 1, 2, 3].map(|at| scores[at].accuracy());
    // In a random walk the last quote's lead and the next change correlate by sqrt(13/33), and one change and
    // the next by 8/33. Their signs then agree with odds of 1/2 + asin(r)/pi.
    assert!((last_quote - 0.716).abs() < 0.025 && (last_move - 0.578).abs() < 0.025, "{last_quote} {last_move}");
    assert!((guess - 0.5).abs() < 0.025, "{guess}");
    assert!((-0.02..0.008).contains(&(default - last_quote)), "{default} against {last_quote}");
    for tenth in scores[0].tenths.iter().filter(|tenth| tenth.calls >= 500) {
        assert!((tenth.stated() - tenth.came_true()).abs() < 0.05, "{tenth:?}");
    }
}

#[test]
fn weekly_random_walks_get_odds_near_even() {
    let own = scores(&walks(30, Every::Week, 260, |_, _| 0.0), &Moods::default(), "2023-01-01").remove(0);
    assert!((own.accuracy() - 0.5).abs() < 0.025 && own.brier() < 0.254, "{} {}", own.accuracy(), own.brier());
}

#[test]
fn calls_are_the_same_on_any_number_of_threads() {
    let (prices, origin) = (lifelike(Every::Day, 1200), day("2023-03-05"));
    let on = |threads| {
        rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| calls(&prices, origin))
    };
    assert_eq!(on(1), on(3));
}
