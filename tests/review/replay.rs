use std::collections::BTreeMap;

use cropdesk::analysis::Progress;
use cropdesk::analysis::review::{Kind, Reader, Today};
use cropdesk::jobs::{Work, review};
use cropdesk::market::Day;

use crate::samples::day;
use crate::support::{Office, shared};

/// A user who reviews every day from 2023-08-01 and marks everything seen, with the models' items included.
#[test]
#[ignore = "needs ../shared"]
fn kalimatis_last_year_is_a_short_queue_that_holds_the_onion_surge() {
    let office = Office::new();
    office.run(&["import", "prices", &shared("data/prices/kalimati-2014-2024.csv")]);
    let (store, progress, first) = (office.store(), Progress::default(), day("2023-08-01"));
    let work = Work::new(&store, &progress);
    let mut reader = Reader { since: Some(first), ..Reader::default() };
    let (mut counts, mut kinds, mut onions) = (Vec::new(), BTreeMap::<_, usize>::new(), Vec::new());
    for as_of in (first.0..=day("2024-07-31").0).map(Day) {
        let past = review::current(&work, None, Some(as_of), Some(&|warning| panic!("{warning}"))).unwrap();
        let today = Today::new(past.review, reader.clone());
        counts.push(today.queue().len());
        for alert in today.new_alerts() {
            *kinds.entry(alert.token()).or_default() += 1;
            reader.marks.insert(alert.id.clone(), alert.mark());
            if alert.name == "Onion Dry (Indian)" && (day("2023-10-15")..day("2024-01-01")).contains(&as_of) {
                println!("{as_of} {}", alert.headline());
                onions.push((as_of, alert.kind()));
            }
        }
    }
    counts.sort_unstable();
    let [median, high, most] = [50, 90, 100].map(|share| counts[(counts.len() - 1) * share / 100]);
    println!("new items a day: median {median}, 90th percentile {high}, most {most}; {kinds:?}");
    assert!(median <= 4);
    for (date, kind) in [("2023-10-26", Kind::Rise), ("2023-12-07", Kind::Unquoted), ("2023-12-11", Kind::Rise)] {
        assert!(onions.contains(&(day(date), kind)), "no {kind:?} on {date}");
    }
}
