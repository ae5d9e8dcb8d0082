//! Topics, counts and the index, against sums done by hand.

use cropdesk::analysis::impulse::Panel;
use cropdesk::analysis::sentiment::{Index, Judge, PostCounts, Topics};
use cropdesk::market::posts::{DeskWords, Label, Lean, Post};
use cropdesk::market::{Every, Quote, Series, SeriesKey};
use cropdesk::wording;

use crate::impulse::month;

pub fn post(day: &str, text: &str) -> Post {
    Post { day: day.parse().ok(), text: text.into(), ..Post::default() }
}

fn counts(posts: impl IntoIterator<Item = Post>) -> PostCounts {
    let mut counts = PostCounts::default();
    let keywords = [("saffron".into(), "Kesar".into())];
    counts.add(&(1..).zip(posts).collect::<Vec<_>>(), &Judge::new(&DeskWords::default()), &Topics::new(&keywords));
    counts
}

#[test]
fn bi_and_read_follow_the_paper_and_a_month_without_posts_is_a_gap() {
    let viewed = |day, text, views| Post { views: Some(views), ..post(day, text) };
    let counts = counts([
        viewed("2024-01-03", "garlic up", 100),
        viewed("2024-01-31", "garlic surges", 50),
        Post { advert: true, ..viewed("2024-01-31", "garlic up, click here", 9000) },
        Post { label: Some(Label { lean: Lean::Bearish, by_person: true }), ..viewed("2024-02-01", "garlic up", 600) },
        post("2024-04-10", "garlic"),
        post("2024-05-10", "garlic falls"),
        post("2024-05-11", "garlic falls"),
    ]);
    let index = Index::new(counts.find("garlic").unwrap(), Every::Month, None);
    let found: Vec<_> = index.periods.iter().map(|period| (period.bi, period.read)).collect();
    let ln = |ratio: f64| Some(ratio.ln());
    assert_eq!(found, [(ln(3.0), None), (ln(0.5), ln(4.0)), (None, None), (ln(1.0), None), (ln(1.0 / 3.0), ln(2.0))]);
}

#[test]
fn a_post_belongs_to_its_product_or_else_to_those_it_names() {
    let day = "2024-01-03";
    let given = |product: &str| Post { products: vec![product.into()], ..post(day, "onions up") };
    let named = ["大蒜涨了", "Garlic and tomatoes, garlic", "蒜薹便宜", "sweet potatoes", "Saffron", "pineapple"];
    let counts = counts(named.map(|text| post(day, text)).into_iter().chain([given("大蒜"), given("Garlic Green")]));
    let posts = |product| counts.of_product(product).map_or(0, |topic| topic.posts());
    let products =
        ["Garlic Dry Chinese", "garlic green", "Tomato Big", "Potato Red", "Onion Dry", "kesar", "Apple", "all"];
    assert_eq!(products.map(posts), [3, 1, 1, 0, 0, 1, 0, 8]);
}

#[test]
fn a_turn_needs_a_clear_lean_each_way_and_uses_nothing_later() {
    let many = |day, text| std::iter::repeat_n(post(day, text), 6);
    let counts = counts(many("2024-01-03", "up").chain(many("2024-02-03", "down")).chain([post("2024-03-03", "up")]));
    let turn =
        |day: &str| Index::new(counts.find("all").unwrap(), Every::Month, day.parse().ok()).turn().map(|turn| turn.to);
    assert_eq!(["2024-02-02", "2024-02-03", "2024-03-03"].map(turn), [None, Some(Lean::Bearish), None]);
}

#[test]
fn a_month_that_has_only_begun_is_left_out_of_the_model() {
    let days = || (month(0).0..month(6).0 + 3).map(cropdesk::market::Day);
    let counts = counts(days().map(|day| post(&day.to_string(), "garlic up")));
    let quotes: Vec<_> = days().map(|day| Quote::new(day, 2f64.powi(day.month() as i32))).collect();
    let series = Series::new(1, "Garlic".into(), SeriesKey::default(), &quotes);
    let panel = Panel::of_posts(&series, counts.find("garlic").unwrap(), Every::Month).unwrap();
    assert_eq!(panel.starts, (1..6).map(month).collect::<Vec<_>>());
    assert_eq!((panel.values[1][0], panel.values[2][0]), ((28.0f64 / 31.0).ln(), 2f64.ln()));
    let index = Index::new(counts.find("garlic").unwrap(), Every::Month, None);
    let begun = &index.periods[6];
    assert_eq!((begun.read, index.fair_read(begun)), (Some(0.1f64.ln()), None));
    assert!(wording::sentiment::period(&index, begun).contains("partly covered"));
}

/// What one post says of each topic, as "garlic + onion -".
fn leans(post: Post) -> String {
    let counts = counts([post]);
    let topics = counts.topics().into_iter().filter(|topic| topic.name != "all");
    let said = topics.map(|topic| {
        let tally = topic.days.values().next().unwrap();
        format!("{} {}", topic.name, ["-", "0", "+"][(1 + tally.bullish - tally.bearish) as usize])
    });
    said.collect::<Vec<_>>().join(" ")
}

#[test]
fn a_post_leans_separately_for_each_crop() {
    let texts = include_str!("farm/topics.csv").lines().skip(1).map(|line| &line[11..]);
    let expected = [
        "onion + potato -",
        "garlic + ginger -",
        "garlic scape -",
        "",
        "",
        "garlic +",
        "garlic +",
        "pork -",
        "pork -",
        "spring onion -",
    ];
    let more = [
        ("Onion prices soar while potato holds steady", "onion + potato 0"),
        ("Onion and potato prices crash", "onion - potato -"),
        ("Prices rise for garlic, ginger and onion", "garlic + ginger + onion +"),
        ("Tomatoes get costlier onion prices dip", "onion - tomato +"),
        ("A fall in garlic and a rise in ginger", "garlic - ginger +"),
        ("Onion arrivals fall, so growers plant garlic", "garlic 0 onion +"),
        ("大蒜、生姜齐涨，土豆滞销", "garlic + ginger + potato -"),
    ];
    for (text, expected) in texts.zip(expected).chain(more) {
        assert_eq!(leans(post("2024-01-03", text)), expected, "{text}");
    }
    let given = Post { products: vec!["Potato Red".into()], ..post("2024-01-03", "Onions soar, potatoes ease") };
    assert_eq!(leans(given), "Potato Red -");
}
