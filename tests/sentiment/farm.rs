//! Accuracy on farm texts, with labels and without. `farm/README.md` describes them.

use std::collections::BTreeMap;

use calamine::Reader;
use cropdesk::analysis::sentiment::{Departure, Example, Judge};
use cropdesk::market::posts::{DeskWords, Lean};
use cropdesk::methods::stats::{generator, mean, share_interval};
use rand::seq::SliceRandom;

use crate::classifier::{public, trained, untrained};
use crate::support::shared;

fn rows<T: serde::de::DeserializeOwned>(file: &str) -> Vec<T> {
    csv::Reader::from_reader(file.as_bytes()).deserialize().map(Result::unwrap).collect()
}

fn cases() -> Vec<Example> {
    rows(include_str!("farm/farm-posts.csv"))
}

fn written(wanted: &str) -> Vec<Example> {
    let all: Vec<(String, Lean, String)> = rows(include_str!("farm/written.csv"));
    all.into_iter().filter(|(.., part)| part == wanted).map(|(text, lean, _)| (text, lean)).collect()
}

fn headlines(wanted: &str) -> Vec<Example> {
    let mut india = csv::Reader::from_path(shared("data/text/india-headlines.csv")).unwrap();
    let mut cepea = calamine::open_workbook_auto(shared("data/text/cepea-news.xlsx")).unwrap();
    let cepea = cepea.worksheet_range_at(0).unwrap().unwrap();
    let texts = BTreeMap::<_, Vec<String>>::from([
        ("india", india.records().map(|row| row.unwrap()[1].into()).collect()),
        ("cepea", cepea.rows().skip(1).map(|row| row[1].to_string()).collect()),
    ]);
    let labels: Vec<(String, usize, String, String)> = rows(include_str!("farm/headline-labels.csv"));
    let scored = labels.iter().filter(|(_, _, part, label)| part == wanted && label != "unclear");
    scored.map(|(source, row, _, label)| (texts[source.as_str()][row - 1].clone(), label.parse().unwrap())).collect()
}

fn accuracy(judge: &Judge, examples: &[Example]) -> f64 {
    examples.iter().filter(|(text, lean)| judge.verdict(text).lean == *lean).count() as f64 / examples.len() as f64
}

/// What random draws of labels add to the accuracy on up to 600 of the other texts.
fn gains(mut examples: Vec<Example>, sizes: &[usize], draws: usize) -> Vec<f64> {
    let mut random = generator(1);
    let list = untrained();
    let mut gains = Vec::new();
    for &size in sizes.iter().cycle().take(sizes.len() * draws) {
        examples.shuffle(&mut random);
        let (labels, rest) = examples.split_at(size);
        let rest = &rest[..rest.len().min(600)];
        gains.push(accuracy(&trained(labels), rest) - accuracy(&list, rest));
    }
    gains
}

#[test]
fn written_farm_texts_are_read_without_labels() {
    for examples in [cases(), written("dev"), written("test")] {
        let accuracy = accuracy(&untrained(), &examples);
        assert!(accuracy >= 0.9, "{accuracy}");
    }
}

#[test]
#[ignore = "needs ../shared"]
fn accuracy_on_the_farm_test_parts() {
    let judge = untrained();
    for part in ["test", "fresh"] {
        let (english, chinese): (Vec<_>, Vec<_>) = written(part).into_iter().partition(|(text, _)| text.is_ascii());
        let all = [headlines(part), written(part)].concat();
        for (name, examples) in [("real", headlines(part)), ("English", english), ("Chinese", chinese), ("all", all)] {
            let accuracy = accuracy(&judge, &examples);
            let count = examples.len() as f64;
            println!("{part}, {name}: {accuracy:.3} {:.3?} of {count}", share_interval(accuracy * count, count));
            assert!(accuracy >= 0.9 || part != "test" || name != "all");
        }
    }
}

#[test]
fn a_few_correct_labels_unteach_nothing() {
    let judge = trained(&cases()[..38]);
    assert_eq!(
        ["大蒜价格暴跌", "Onion prices soar"].map(|text| judge.verdict(text).lean),
        [Lean::Bearish, Lean::Bullish]
    );
    let all = [cases(), written("dev"), written("test")].concat();
    assert!(gains(all, &[10, 38, 100, 200], 3).iter().all(|&gain| gain >= -0.02));
}

#[test]
fn labels_drawn_at_random_get_no_say() {
    let mut examples = written("dev");
    let mut leans: Vec<Lean> = examples.iter().map(|(_, lean)| *lean).collect();
    leans.shuffle(&mut generator(2));
    examples.iter_mut().zip(leans).for_each(|(example, lean)| example.1 = lean);
    assert_eq!(Judge::new(&DeskWords::default()).learn(&examples).validation.departure, Departure::None);
}

#[test]
#[ignore = "needs ../shared"]
fn labels_never_hurt_and_help_on_average() {
    let farm = [headlines("dev"), headlines("test"), written("dev"), written("test"), cases()].concat();
    let unseen = [headlines("fresh"), written("fresh")].concat();
    let mut all = Vec::new();
    for (name, examples) in
        [("farm", farm), ("fresh", unseen), ("gold", public("gold-train")), ("guba", public("guba-train"))]
    {
        let gains = gains(examples, &[10, 20, 38, 60, 100, 200], 20);
        let worst = gains.iter().copied().fold(0.0, f64::min);
        println!("{name}: mean gain {:+.4}, worst {worst:+.4}", mean(&gains));
        assert!(worst >= -0.02, "{name}");
        all.extend(gains);
    }
    assert!(mean(&all) > 0.0);
}
