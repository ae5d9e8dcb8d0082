//! A simulated country of six markets in two regions, from January 2019 to July 2024.

use cropdesk::market::{Every, Indicator, IndicatorKey, IndicatorKind};

use crate::support::{Office, day};

const MARKETS: [(&str, &str); 6] =
    [("Aba", "South"), ("Ife", "South"), ("Oyo", "South"), ("Biu", "North"), ("Jos", "North"), ("Kano", "North")];

/// Prices hold near 100 but for a wobble, and are multiplied by `shock` of the market and the months from the end.
fn country(shock: impl Fn(&str, i32) -> f64) -> Office {
    let mut file = String::from("date,region,market,product,unit,currency,price\n");
    for (number, (market, region)) in (0..).zip(MARKETS) {
        for month in 0..67 {
            let price = (100.0 + 2.0 * (f64::from(month) * 2.4 + f64::from(number)).sin()) * shock(market, 66 - month);
            file += &format!(
                "{}-{:02},{region},{market},Maize (white),kg,NGN,{price:.2}\n",
                2019 + month / 12,
                month % 12 + 1
            );
        }
    }
    let office = Office::new();
    office.run(&["import", "prices", office.file("prices.csv", file)]);
    office
}

fn unwrapped(office: &Office, args: &[&str]) -> String {
    office.run(&[&["bulletin"], args].concat()).split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn a_bulletin_leads_with_the_country_and_counts_a_crisis_however_old() {
    let office = country(|_, back| if back < 4 { 1.5 } else { 1.0 });
    let text = unwrapped(&office, &["--prices-only"]);
    for said in ["In all 6 markets", "Maize: 150 NGN per kg across 6 markets", "up 50% on the year", "North 1"] {
        assert!(text.contains(said), "no {said:?} in {text}");
    }
    let rows = office.csv(&["bulletin"]);
    assert_eq!((rows.len(), rows[0]["market"].as_str(), rows[0]["region"].as_str()), (6, "Aba", "South"));
}

#[test]
fn a_rise_in_every_market_is_one_item_and_one_headline_and_the_country_is_no_market() {
    let office = country(|_, back| if back == 0 { 1.5 } else { 1.0 });
    let queue = office.csv(&["today", "--queue", "--prices-only"]);
    assert!(queue.len() == 1 && queue[0]["what"].starts_with("large rise in 6 markets"), "{queue:?}");
    let text = unwrapped(&office, &["--prices-only"]);
    assert!(text.contains("Headlines Maize rose 50% in a month, to 150 NGN per kg across 6 markets. 6 markets saw a rise of 10% or more. Main"), "{text}");
}

#[test]
fn without_a_cpi_a_market_is_unusual_only_if_it_has_left_the_others() {
    let inflation = |back: i32| 1.1f64.powi(0.max(6 - back));
    let office = country(|market, back| inflation(back) * if market == "Kano" && back == 0 { 3.0 } else { 1.0 });
    let rows = office.csv(&["today", "--prices-only"]);
    let unusual = rows.iter().filter(|row| row["alerts"].contains("unusual")).map(|row| row["market"].as_str());
    assert_eq!(unusual.collect::<Vec<_>>(), ["Kano"]);
    assert!(unwrapped(&office, &["--prices-only"]).contains("does not explain: White maize in Kano:"));
}

#[test]
fn a_crisis_that_is_only_inflation_is_none_in_real_terms() {
    let inflation = |back: i32| 1.1f64.powi(0.max(6 - back));
    let office = country(|_, back| inflation(back));
    let first = Every::Month.period(day("2019-01-01"));
    let cpi = Indicator {
        key: IndicatorKey { kind: IndicatorKind::Cpi, name: "CPI".into(), every: Every::Month, ..Default::default() },
        days: (0..67).map(|month| Every::Month.start(first + month)).collect(),
        values: (0..67).map(|month| 100.0 * inflation(66 - month)).collect(),
    };
    office.store().add_indicators("cpi.csv", vec![cpi], &[], Default::default()).unwrap();
    let steady = country(|_, _| 1.0).csv(&["today", "--prices-only"]);
    for (row, steady) in office.csv(&["today", "--prices-only"]).iter().zip(steady) {
        let gap = row["real_alps"].parse::<f64>().unwrap() - steady["alps"].parse::<f64>().unwrap();
        assert!(row["alps_phase"] == "Crisis" && gap.abs() < 0.02 && !row["real_ifpa"].is_empty(), "{row:?}");
    }
    let text = unwrapped(&office, &["--prices-only"]);
    assert!(unwrapped(&office, &["--prices-only", "--real"]).contains("All prices are in real terms"));
    assert!(text.contains("In all 6 markets") && text.contains("After inflation, none is at crisis level"), "{text}");
}

#[test]
fn the_page_has_the_seasons_and_the_outlook_with_its_band() {
    let page = country(|_, _| 1.0).run(&["bulletin", "--format", "html"]);
    for part in ["2019–2023 range", "class=\"last\"", "class=\"ahead\"", "<h2>By region</h2>", "<th>Oct 2024</th>"] {
        assert!(page.contains(part), "no {part:?}");
    }
    assert!(!page.contains("NaN"));
}

#[test]
fn a_bulletin_comes_in_spanish_french_and_chinese_with_their_own_figures() {
    let office = country(|_, back| if back == 0 { 1.5 } else { 1.0 });
    for (language, said) in [("es", "por kg"), ("fr", "en hausse de"), ("zh", "同比上涨")] {
        let text = office.run(&["bulletin", "--prices-only", "--format", "markdown", "--lang", language])
            + &unwrapped(&office, &["--prices-only", "--lang", language]);
        assert!(text.contains(said) && ![" the ", " and ", " of "].iter().any(|word| text.contains(word)), "{text}");
    }
    let messages = country(|_, _| 12.5).run(&["bulletin", "--format", "sms", "--lang", "fr"]);
    assert!(messages.lines().all(|line| line.contains(" : 1 2") && !line.contains('\u{a0}')), "{messages}");
}

#[test]
fn every_message_of_a_bulletin_is_in_every_language() {
    let ids = |language: &str| -> Vec<String> {
        let text = std::fs::read_to_string(format!("{}/locales/{language}/bulletin.ftl", env!("CARGO_MANIFEST_DIR")));
        let lines = text.unwrap();
        let own = lines.lines().filter(|line| line.starts_with("bulletin_") || line.starts_with("phase_"));
        own.map(|line| line.split(' ').next().unwrap().to_owned()).collect()
    };
    for language in ["es", "fr", "zh"] {
        assert_eq!(ids(language), ids("en"), "{language}");
    }
}

#[test]
fn one_market_or_all_together_are_shown_as_asked_for() {
    let office = country(|_, back| if back == 0 { 1.5 } else { 1.0 });
    let kano = unwrapped(&office, &["Kano", "--prices-only"]);
    assert!(kano.starts_with("Market bulletin, Kano, July 2024") && kano.contains("White maize rose"), "{kano}");
    let parts = office.csv(&["today", "--by", "all", "--parts", "--prices-only"]);
    assert!(!parts.is_empty() && parts.iter().all(|row| row["series"] == "Maize, all markets"), "{parts:?}");
}
