//! The Sentiment tab.

use cropdesk::demo::prices::simulate;

use crate::storing::import;
use crate::support::{Office, View};

/// Three years of garlic prices, and posts whose lean wanders from month to month.
fn office() -> Office {
    let office = Office::new();
    office.add(&simulate("2019-06-30".parse().unwrap())[..2]);
    let texts = [
        "Frost damaged the garlic crop",
        "大蒜库存增加",
        "Garlic prices will not fall",
        "Any news of garlic?",
        "Garlic glut",
    ];
    let row = |day: usize| {
        let date = "2016-07-01".parse::<cropdesk::market::Day>().unwrap() + day as i32;
        format!("{date},{},{}\n", texts[day * day % (7 + day / 30 % 5) % 5], 50 + day * day % 397)
    };
    import(&office, &format!("date,text,views\n{}", (0..1095).step_by(2).map(row).collect::<String>()));
    office
}

#[test]
fn an_empty_tab_says_what_it_needs() {
    assert!(View::open(&Office::new()).press("5").screen().contains("cropdesk import posts FILE"));
}

#[test]
fn each_view_reads_well_and_fits_any_window() {
    let office = office();
    let mut view = View::open(&office);
    insta::assert_snapshot!("index", view.press("5").screen());
    insta::assert_snapshot!("posts", view.press("left enter down").screen());
    insta::assert_snapshot!("responses", view.press("esc i").screen());
    insta::assert_snapshot!("parameters", view.press("d right right").screen());
    for key in "right right right right esc c c c left s esc L s esc n esc b esc enter esc p".split(' ') {
        view.press(key);
        for (columns, rows) in [(200, 60), (12, 5), (60, 20)] {
            let screen = view.resize(columns, rows).screen();
            assert!(columns < 60 || screen.lines().filter(|line| !line.is_empty()).count() > 3, "{key}: {screen}");
        }
    }
}

#[test]
fn one_key_labels_the_least_certain_post_and_the_model_retrains() {
    let office = office();
    let mut view = View::open(&office);
    assert!(view.press("5 L").screen().contains("Any news of garlic?"));
    assert!(view.press("+ + + + + - - - - -").screen().contains("which 10 labels have not clearly beaten"));
    assert_eq!(
        office.csv(&["sentiment", "posts", "--limit", "1000"]).iter().filter(|row| row["by"] == "desk").count(),
        10
    );
}

#[test]
fn an_advert_is_brought_back_with_one_key() {
    let office = Office::new();
    import(&office, "date,text\n2024-01-02,Garlic up\n2024-01-02,Click here for garlic tips\n");
    let mut view = View::open(&office);
    assert!(view.press("5").screen().contains("1 advert is set aside"));
    assert!(view.press("A").screen().contains("Click here for garlic tips"));
    assert!(view.press("enter").screen().contains("No post is set aside"));
    assert!(view.press("esc").screen().contains("1 bullish, 0 bearish, 1 neutral"));
}
