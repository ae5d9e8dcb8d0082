//! Duplicates, labels and undo, and counts that are kept up to date piece by piece.

use cropdesk::analysis::Progress;
use cropdesk::analysis::sentiment::PostCounts;
use cropdesk::import::{Input, Options};
use cropdesk::jobs::{Work, sentiment};
use cropdesk::market::posts::{Lean, Tally};
use cropdesk::store::posts::ImportedPosts;
use proptest::prelude::*;

use crate::support::{Office, cases};

pub fn import(office: &Office, file: &str) -> ImportedPosts {
    let input = Input::new(office.folder().join(office.file("posts.csv", file)));
    sentiment::import(&office.store(), &input, &Options::default(), false).unwrap().0
}

fn with_work<T>(office: &Office, read: fn(&Work) -> anyhow::Result<T>) -> T {
    read(&Work::new(&office.store(), &Progress::default())).unwrap()
}

fn total(counts: &PostCounts) -> Tally {
    let mut total = Tally::default();
    counts.named("all").into_iter().flat_map(|topic| topic.days.values()).for_each(|tally| total.add(tally));
    total
}

#[test]
fn duplicates_and_adverts_are_set_aside_and_a_second_crawl_only_updates() {
    let office = Office::new();
    let file = "date,author,text,views\n2024-01-02,Zebedee,Garlic up,10\n2024-01-02,Ann,garlic  UP,10\n\
                2024-01-03,Ann,Garlic up,5\n2024-01-03,Bot,Click here for garlic tips,900\n";
    assert_eq!(import(&office, file).sentence(), "2 posts added; set aside 1 duplicate and 1 advert; 0 skipped");
    assert_eq!(import(&office, file).batch, None);
    assert_eq!(import(&office, &file.replace(",5\n", ",70\n")).updated, 1);
    assert_eq!(
        total(&with_work(&office, sentiment::counts)),
        Tally { bullish: 2, views: 80, counted: 2, ..Tally::default() }
    );
    for entry in std::fs::read_dir(office.folder()).unwrap().map(Result::unwrap) {
        if entry.file_name().to_string_lossy().starts_with("store") && entry.path().is_file() {
            assert!(!String::from_utf8_lossy(&std::fs::read(entry.path()).unwrap()).contains("Zebedee"));
        }
    }
}

#[test]
fn a_person_s_label_outlasts_a_later_file_until_it_is_undone() {
    let office = Office::new();
    import(&office, "date,text\n2024-01-02,Garlic up\n");
    office.store().label_post(1, Lean::Bearish).unwrap();
    import(&office, "date,text,label\n2024-01-02,Garlic up,neutral\n");
    assert_eq!(total(&with_work(&office, sentiment::counts)).bearish, 1);
    office.store().undo(Some(2)).unwrap();
    assert_eq!(total(&with_work(&office, sentiment::counts)).bullish, 1);
}

#[test]
fn counts_for_forecasts_owe_nothing_to_labels() {
    let office = Office::new();
    import(&office, "date,text,label\n2024-01-02,teji,\n2024-01-02,prices up,bearish\n");
    let examples = (0..10).map(|number| format!("teji {number},bullish\nmandi {number},bearish\n"));
    assert_eq!(import(&office, &format!("text,label\n{}", examples.collect::<String>())).examples, 20);
    let [taught, listed] =
        [sentiment::counts, sentiment::past_only_counts].map(|read| total(&with_work(&office, read)));
    assert_eq!((taught.bullish, taught.bearish, taught.neutral), (1, 1, 0));
    assert_eq!((listed.bullish, listed.bearish, listed.neutral), (1, 0, 1));
}

#[test]
fn a_batch_s_sightings_rebuild_its_posts_in_another_store() {
    let (here, there) = (Office::new(), Office::new());
    import(&here, "date,text,views,product,label\n2024-01-02,Garlic up,4,Onion,bearish\n");
    there.store().set_setting("sentiment.word.teji", Some("bullish")).unwrap();
    here.store().sightings(1).unwrap().iter().for_each(|post| there.store().restore_post(1, post).unwrap());
    assert_eq!(there.store().post(1).unwrap().unwrap(), here.store().post(1).unwrap().unwrap());
}

proptest! {
    #![proptest_config(cases(6))]
    #[test]
    fn counting_piece_by_piece_equals_counting_afresh(
        steps in prop::collection::vec((prop::collection::vec((1..6u32, 0..4usize, 0..3u32), 1..6), any::<bool>()), 2..5),
    ) {
        let office = Office::new();
        for (rows, undone) in steps {
            let texts = ["garlic up", "onions fall", "garlic and onion", "glut"];
            let rows: String = rows.iter().map(|(day, text, views)| format!("2024-01-0{day},{},{views}\n", texts[*text])).collect();
            let batch = import(&office, &format!("date,text,views\n{rows}")).batch;
            with_work(&office, sentiment::counts);
            if undone && batch.is_some() {
                office.store().undo(batch).unwrap();
            }
        }
        let kept = with_work(&office, sentiment::counts);
        office.store().clear_results().unwrap();
        prop_assert_eq!(kept, with_work(&office, sentiment::counts));
    }
}
