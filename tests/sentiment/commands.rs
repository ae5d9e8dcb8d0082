//! The real binary, from file to responses.

use crate::support::{Office, shared};

#[test]
fn the_index_has_the_fixed_fields_and_leaves_gaps_empty() {
    let office = Office::new();
    let file =
        office.file("p.csv", "date,text,views\n2024-01-02,prices up,10\n2024-03-02,glut,20\n2024-04-02,hello,20\n");
    office.run(&["import", "posts", file, "--product", "大蒜"]);
    let expected = format!(
        "period,bullish,bearish,neutral,views,bi,read\n2024-01-01,1,0,0,10,{0},\n2024-02-01,0,0,0,,,\n\
         2024-03-01,0,1,0,20,-{0},\n2024-04-01,0,0,1,20,0,0\n",
        2f64.ln()
    );
    assert_eq!(office.run(&["sentiment", "index", "Garlic", "--format", "csv"]), expected);
    assert!(office.fail(&["sentiment", "index", "onion"]).contains("there are posts under \"garlic\""));
}

#[test]
fn a_file_is_labelled_in_order_with_the_desk_s_words() {
    let office = Office::new();
    let labels =
        |file| -> Vec<_> { office.csv(&["sentiment", "label", file]).iter().map(|row| row["label"].clone()).collect() };
    let plain = office.file("plain.txt", "teji\nonions fall\nteji\n=SUM(1) up\n");
    assert_eq!(labels(plain), ["neutral", "bearish", "neutral", "bullish"]);
    office.run(&["sentiment", "lexicon", "--add", "Teji=bullish"]);
    assert_eq!(labels(office.file("headed.csv", "text\nteji\nonions fall\n")), ["bullish", "bearish"]);
    assert!(office.run(&["sentiment", "lexicon", "--format", "csv"]).contains("teji,bullish,1,desk"));
    office.run(&["sentiment", "lexicon", "--remove", "teji"]);
    assert_eq!(labels(plain)[0], "neutral");
}

#[test]
fn the_demo_s_planted_effect_is_found_in_garlic_alone() {
    let office = Office::demo();
    let garlic = office.run(&["impulse", "garlic", "--draws", "1000"]);
    assert!(
        garlic.contains("A typical rise in bullishness is followed by a price") && garlic.contains("higher next month")
    );
    assert!(garlic.contains("A rise in attention has no clear effect"), "{garlic}");
    assert_eq!(office.run(&["impulse", "onion", "--draws", "1000"]).matches("no clear effect").count(), 2);
    let rows = office.csv(&["impulse", "garlic", "--draws", "1000", "--at", "2020-05-17"]);
    assert_eq!(rows.len(), 9 * 13);
    let first = ["date", "shock", "response", "horizon"].map(|field| rows[0][field].as_str());
    assert_eq!(first, ["2020-05-01", "bi", "bi", "0"]);
    assert_eq!(office.csv(&["impulse", "garlic", "--with", "potato", "--draws", "200"])[13]["response"], "Potato");
    assert!(office.fail(&["impulse", "potato"]).contains("--with"));
    assert!(office.fail(&["impulse", "garlic", "--with", "garlic"]).contains("named twice"));
    assert_eq!(office.output(&["impulse", "garlic", "--draws", "999999999"]).status.code(), Some(2));
}

#[test]
#[ignore = "needs ../shared"]
fn real_posts_go_from_file_to_responses() {
    let cases = [
        ("gold-headlines", "gold-price-monthly", "Price", "month"),
        ("guba-index-posts", "csi300-daily", "close_price", "month"),
        ("guba-000831-posts", "guba-000831-daily", "close", "week"),
    ];
    for (posts, prices, column, every) in cases {
        let office = Office::new();
        let [posts, prices] = [posts, prices].map(|name| shared(&format!("data/text/{name}.csv")));
        office.run(&["import", "posts", &posts, "--product", "Asset"]);
        office.run(&["import", "prices", &prices, "--product", "Asset", "--column", &format!("price={column}")]);
        let rows = office.csv(&["impulse", "asset", "--every", every, "--draws", "1000"]);
        assert!(rows.len() >= 40 * 9 * 13 && rows.iter().all(|row| row["mean"].parse::<f64>().unwrap().is_finite()));
    }
}

#[test]
fn a_plain_file_is_a_text_to_each_line() {
    let office = Office::new();
    let lines =
        ["Garlic steady at first, then prices soar", "\"Onions slump", "Buyers stay away, stocks pile up, prices fall"];
    for count in 1..=3 {
        let labelled = office.csv(&["sentiment", "label", office.file("news.txt", lines[..count].join("\n"))]);
        assert_eq!(labelled.iter().map(|row| &row["text"]).collect::<Vec<_>>(), lines[..count]);
    }
}

#[test]
fn an_undone_file_takes_its_label_and_views_with_it() {
    let office = Office::new();
    office.run(&[
        "import",
        "posts",
        office.file("a.csv", "date,text,views,label\n2024-01-05,lorries at the gate,900,bullish\n"),
    ]);
    office.run(&["import", "posts", office.file("b.csv", "date,text,product\n2024-01-05,lorries at the gate,leek\n")]);
    office.run(&["undo", "1"]);
    let month = &office.csv(&["sentiment", "index"])[0];
    assert_eq!([&month["bullish"], &month["neutral"]], ["0", "1"]);
    assert_ne!(month["views"], "900");
}

#[test]
fn what_is_set_aside_can_be_listed_brought_back_and_set_aside_again() {
    let office = Office::new();
    let file = format!("{}2023-10-25,大蒜代办 电话13812345678\n", include_str!("farm/adverts.csv"));
    office.run(&["import", "posts", office.file("posts.csv", file)]);
    let counted = || office.csv(&["sentiment", "posts"]).len();
    let aside = || office.csv(&["sentiment", "posts", "garlic", "--set-aside"]);
    assert_eq!((counted(), aside().len()), (5, 1));
    assert!(office.run(&["sentiment", "index"]).contains("1 advert is set aside"));
    assert!(office.run(&["sentiment", "restore", &aside()[0]["post"]]).contains("1 post brought back"));
    assert_eq!((counted(), aside().len()), (6, 0));
    assert_eq!(office.csv(&["sentiment", "index", "garlic"])[0]["neutral"], "1");
    office.run(&["undo"]);
    assert_eq!(counted(), 5);
    assert!(office.fail(&["sentiment", "restore", "99"]).contains("no post 99"));
}
