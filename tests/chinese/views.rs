use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::fmt::Write;

use cropdesk::catalogue::{Language, choose};
use cropdesk::market::{Day, Quote, SeriesKey};
use cropdesk::tui::Key;
use regex::Regex;

use crate::catalogue::chinese_text;
use crate::latin_words;
use crate::support::{Office, View};

const LAST_DAY: &str = "2019-06-30";

/// Simulated prices at three markets, with posts and a survey, and no Latin letter in any of them.
fn chinese_office() -> Office {
    let office = Office::new();
    let last: Day = LAST_DAY.parse().unwrap();
    let simulated = cropdesk::demo::prices::simulate(last);
    let places =
        [("大蒜", "北市"), ("大蒜", "南市"), ("大蒜", "东市"), ("洋葱", "北市"), ("土豆", "北市"), ("番茄", "北市")];
    let series = places.iter().zip(simulated).map(|(&(product, market), (_, quotes)): (_, (_, Vec<Quote>))| {
        let key =
            SeriesKey { product: product.into(), market: market.into(), unit: "斤".into(), ..SeriesKey::default() };
        (key, quotes)
    });
    office.add(&series.collect::<Vec<_>>());

    let mut posts = String::from("日期,内容,阅读量\n");
    let opinions = ["大蒜要涨价，货源紧张", "大蒜行情下跌，走货不快", "今天大蒜上市了"];
    for number in 0..2000 {
        let opinion = opinions[(number * number / 7 % 3) as usize];
        writeln!(posts, "{},{opinion}{number},{}", last - number / 3, 50 + number * 37 % 400).unwrap();
    }
    let mut survey = String::from("编号,年龄,月收入,购买渠道,每月花费,是否网购\n");
    for number in 0..240 {
        let kind = number % 3;
        let figures =
            [25 + kind * 15 + number % 7, 3000 + kind * 3000 + number * 13 % 900, 100 + kind * 150 + number % 40];
        let [age, income, spending] = figures;
        let channel = ["菜市场", "超市", "网店"][(kind + usize::from(number % 10 == 0)) % 3];
        writeln!(survey, "{number},{age},{income},{channel},{spending},{}", ["否", "是"][kind / 2]).unwrap();
    }
    office.run(&["import", "posts", office.file("帖子.csv", posts)]);
    office.run(&["import", "consumers", office.file("问卷.csv", survey)]);
    office.run(&["update", "--lang", "zh"]);
    office
}

/// Undo would leave nothing to look at, and other folders are not the test's own.
const NOT_PRESSED: [&str; 3] = ["undo", "parent", "type-path"];
/// Names of keys, users, sources and publishers; values of `--column`; and statisticians' own terms.
const UNTRANSLATED: &str = "space ctrl desk test typed words config \
    wfp fewsnet fpma datagovin taiwan kalimati xinfadi fred worldbank ecb nasa \
    dollars flag high ignore latitude longitude low volume ar ma Ad";

/// Each tab's keys.
fn keys_by_tab(office: &Office) -> Vec<BTreeSet<String>> {
    let mut tabs: Vec<(String, BTreeSet<String>)> = Vec::new();
    for row in office
        .csv(&["keys"])
        .iter()
        .filter(|row| row["tab"] != "global" && !NOT_PRESSED.contains(&row["action"].as_str()))
    {
        if tabs.last().is_none_or(|(tab, _)| *tab != row["tab"]) {
            tabs.push((row["tab"].clone(), BTreeSet::new()));
        }
        let first_key = row["keys"].trim_start_matches('\'').split(' ').next().map(String::from);
        tabs.last_mut().unwrap().1.extend(first_key);
    }
    tabs.into_iter().map(|(_, keys)| keys).collect()
}

fn in_chinese(key: &str) -> &str {
    let names = [("enter", "回车"), ("space", "空格"), ("left", "向左"), ("right", "向右"), ("backspace", "退格")];
    names.into_iter().find(|(name, _)| *name == key).map_or(key, |(_, chinese)| chinese)
}

fn leave_views(view: &mut View) -> &mut View {
    for _ in 0..4 {
        view.app.press(&Key::Named("esc"));
    }
    view
}

/// Presses every key in every view of every tab. A view is known by its help, which lists the keys that it offers.
fn tour(office: &Office, mut look: impl FnMut(&str, &str)) {
    let mut view = View::open(office);
    for (tab, keys) in (1..).zip(keys_by_tab(office)) {
        let mut helps = BTreeSet::new();
        let mut ways = VecDeque::from([tab.to_string()]);
        while let Some(way) = ways.pop_front() {
            leave_views(&mut view);
            view.app.press(&Key::from_name(&tab.to_string()).unwrap());
            leave_views(&mut view);
            view.resize(80, 24).press(&way);
            look(&way, &view.screen());
            look(&way, &view.resize(160, 50).settle().screen());
            let help = view.press("?").screen();
            if help.contains("本页按键") && helps.insert(help.clone()) {
                look(&way, &help);
                let offered =
                    |key: &&String| help.lines().any(|line| line.starts_with(&format!("│  {} ", in_chinese(key))));
                ways.extend(keys.iter().filter(offered).map(|key| format!("{way} {key}")));
                // The pages of one view share their help.
                ways.extend(
                    (2..6).filter(|_| offered(&&"right".into())).map(|count| way.clone() + &" right".repeat(count)),
                );
            }
        }
    }
    for way in ["2 >", "M", "D", "*", "W", "/", ":", "E"] {
        look(way, &leave_views(&mut view).press(way).screen());
    }
}

#[test]
fn no_view_has_english_left() {
    choose(Language::Zh, None).unwrap();
    let filled = chinese_office();
    // The file picker opens here.
    std::env::set_current_dir(filled.folder()).unwrap();
    // What the translations keep on purpose, such as flags and their values; and the names of keys and files.
    let helps = [&["outlook"][..], &["consumers"], &["import", "prices"]];
    let helps = helps.map(|command| filled.run(&[command, &["--help", "--lang", "zh"]].concat())).join(" ");
    let kept = [chinese_text(), helps, Key::NAMES.join(" "), filled.db().display().to_string(), UNTRANSLATED.into()];
    let allowed: BTreeSet<&str> = kept.iter().flat_map(|text| latin_words(text)).collect();
    // What users type as it stands: commands, and the names of files, settings and models such as "paper-lr".
    let typed = Regex::new(r"cropdesk [ -~]*|\.tmp\w+|[a-z]+([-._][a-z0-9]+)+").unwrap();
    let mut english = BTreeMap::new();
    let mut screens = 0;
    for office in [&Office::new(), &filled] {
        tour(office, |way, screen| {
            screens += 1;
            for line in screen.lines() {
                for word in latin_words(&typed.replace_all(line, " ")).filter(|word| !allowed.contains(word)) {
                    english.entry(word.to_owned()).or_insert_with(|| format!("{way}: {}", line.trim()));
                }
            }
        });
    }
    assert!(screens > 300, "only {screens} screens");
    assert!(english.is_empty(), "{:#?}", english.values().collect::<BTreeSet<_>>());
}
