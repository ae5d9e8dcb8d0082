use std::collections::BTreeMap;

use cropdesk::analysis::Progress;
use cropdesk::analysis::review::{Kind, Reader, Today};
use cropdesk::jobs::{Work, review};
use cropdesk::market::Day;

use crate::support::{Office, day, shared};

/// Replaying the models takes a second for each day, so they join on one day in this many, on every weekday in turn.
const MODELS_EVERY: usize = 12;

/// The median, the 90th percentile and the most.
fn spread(mut counts: Vec<usize>) -> [usize; 3] {
    counts.sort_unstable();
    [50, 90, 100].map(|share| counts[(counts.len() - 1) * share / 100])
}

/// A user who reviews every day from 2023-08-01 and marks everything seen.
#[test]
#[ignore = "needs ../shared"]
fn kalimatis_last_year_is_a_short_queue_that_holds_the_missing_onion_and_its_surge() {
    let office = Office::new();
    office.run(&["import", "prices", &shared("data/prices/kalimati-2014-2024.csv")]);
    let store = office.store();
    let progress = Progress::default();
    let work = Work::new(&store, &progress);
    let first = day("2023-08-01");
    let mut reader = Reader { since: Some(first), ..Reader::default() };
    let mut of_prices = Vec::new();
    let mut with_models = Vec::new();
    let mut kinds = BTreeMap::<_, usize>::new();
    let mut onions = Vec::new();
    for (number, as_of) in (first.0..=day("2024-07-31").0).map(Day).enumerate() {
        if number % MODELS_EVERY == 0 {
            let whole = review::current(&work, None, Some(as_of), Some(&|warning| panic!("{warning}"))).unwrap();
            with_models.push(whole.queue().len());
        }
        let today = Today::new(review::current(&work, None, Some(as_of), None).unwrap().review, reader.clone());
        let queue = today.queue();
        of_prices.push(queue.len());
        let leading = queue.iter().filter(|item| item.title() == "Onion Dry (Indian)");
        onions.extend(leading.map(|item| (as_of, item.first().kind())));
        for alert in today.new_alerts() {
            *kinds.entry(alert.token()).or_default() += 1;
            reader.marks.insert(alert.id.clone(), alert.mark());
        }
    }
    let [of_prices, with_models] = [of_prices, with_models].map(spread);
    println!("new items a day (median, 90th percentile, most): {of_prices:?}, with models {with_models:?}; {kinds:?}");
    for (date, kind) in [("2023-10-26", Kind::Rise), ("2023-12-07", Kind::Unquoted), ("2023-12-11", Kind::Rise)] {
        assert!(onions.contains(&(day(date), kind)), "no {kind:?} on {date} in {onions:?}");
    }
    assert!(of_prices[0] <= 4 && with_models[0] <= 4);
}
