//! Learning from labels, and proposing words.

use cropdesk::analysis::Progress;
use cropdesk::analysis::sentiment::{Departure, Example, Judge, Learner, evaluate};
use cropdesk::market::posts::{DeskWords, Lean, Post};
use cropdesk::methods::stats::{generator, share_interval};
use cropdesk::methods::text::Hyperplane;
use rand::seq::IndexedRandom;

pub fn untrained() -> Judge {
    Judge::new(&DeskWords::default())
}

pub fn trained(examples: &[Example]) -> Judge {
    untrained().taught(untrained().learn(examples))
}

/// Slang that the word list lacks decides each text.
fn slang(count: usize) -> Vec<Example> {
    let mut random = generator(1);
    let mut example = |number: usize| {
        let (word, lean) = [("teji", Lean::Bullish), ("mandi", Lean::Bearish), ("chutti", Lean::Neutral)][number % 3];
        let mut other =
            || *["garlic", "today", "here", "friends", "Indore", "again", "bhai"].choose(&mut random).unwrap();
        (format!("{} {word} {} {}", other(), other(), other()), lean)
    };
    (0..count).map(&mut example).collect()
}

#[test]
fn labels_teach_slang_without_unteaching_the_list() {
    let judge = trained(&slang(30));
    let leans =
        ["teji", "mandi in onion", "chutti", "Frost ruins the crop", "库存增加"].map(|text| judge.verdict(text).lean);
    assert_eq!(leans, [Lean::Bullish, Lean::Bearish, Lean::Neutral, Lean::Bullish, Lean::Bearish]);
    assert_eq!(judge.explain(1, Post::default(), "such Teji now").words[0].0, "Teji");
    assert!(untrained().learn(&slang(9)).model.is_none());
    assert_eq!(untrained().learn(&slang(30)).validation.departure, Departure::Gaps);
}

/// With one column and examples x = 1 and x = -1, minimising w^2 / 2 + 2 (1 - start - w)^2 gives 0.8 (1 - start).
#[test]
fn the_svm_reaches_its_optimum() {
    for start in [0.0, 0.5] {
        let plane = Hyperplane::fit(&[(vec![(0, 1.0)], true, start), (vec![(0, -1.0)], false, -start)], 1);
        assert!((plane.score(&[(0, 1.0)]) - 0.8 * (1.0 - start)).abs() < 0.01);
    }
}

#[test]
fn every_learner_finds_a_planted_word() {
    let evaluation = evaluate(&untrained(), &slang(300), None, &Progress::default()).unwrap();
    let scores: Vec<_> = evaluation.scores.iter().map(|score| (score.learner, score.accuracy > 0.95)).collect();
    let learners =
        [Learner::LinearSvm, Learner::RbfSvm, Learner::Logistic, Learner::Neighbours, Learner::Tree, Learner::Forest]
            .map(|model| (model, true));
    assert_eq!(scores, [&[(Learner::WordList, false)], &learners[..]].concat());
    assert_eq!((evaluation.trained, evaluation.tested), (160, 40));
}

#[test]
fn words_that_keep_company_with_listed_ones_are_proposed() {
    let mut random = generator(2);
    let sides = [["teji", "shortage", "frost", "surge", "mumbai"], ["mandi", "glut", "crash", "cheaper", "delhi"]];
    let mut text = |number: usize| sides[number % 2].sample(&mut random, 4).copied().collect::<Vec<_>>().join(" ");
    let proposals = untrained().propose(&(0..1500).map(&mut text).collect::<Vec<_>>());
    let bullish =
        |word: &str| proposals.iter().find(|found| found.word == word).map(|found| found.bullish > found.bearish);
    assert_eq!([bullish("teji"), bullish("mandi"), bullish("glut")], [Some(true), Some(false), None]);
    assert!(untrained().propose(&["too few words".into()]).is_empty());
}

pub fn public(name: &str) -> Vec<Example> {
    let mut file = csv::Reader::from_path(format!("../shared/data/text/{name}.csv")).unwrap();
    file.deserialize::<(String, String)>()
        .map(Result::unwrap)
        .map(|(text, label)| (text, label.parse().unwrap()))
        .collect()
}

#[test]
#[ignore = "needs ../shared"]
fn accuracy_on_public_test_rows() {
    let mut missed = Vec::new();
    for (name, floors) in [("gold", [0.933, 0.97]), ("guba", [0.795, 0.925])] {
        let test: Vec<_> = public(&format!("{name}-test")).into_iter().filter(|row| row.1 != Lean::Neutral).collect();
        for (judge, floor) in [untrained(), trained(&public(&format!("{name}-train")))].iter().zip(floors) {
            let right =
                test.iter().filter(|(text, lean)| Lean::of_sign(judge.verdict(text).score.into()) == *lean).count();
            let (right, all) = (right as f64, test.len() as f64);
            println!("{name}: {:.4} {:.4?}", right / all, share_interval(right, all));
            missed.extend((right / all < floor).then_some((name, floor)));
        }
    }
    assert_eq!(missed, []);
}
