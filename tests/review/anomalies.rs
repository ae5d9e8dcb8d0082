use cropdesk::analysis::review::{Anomaly, Phase, Standing};
use cropdesk::market::{Every, Quote};

use crate::samples::{Prices, monthly, review, wavering};
use crate::support::{Office, daily, day, key, shared};

fn standing(prices: Prices, as_of: Option<&str>) -> Standing {
    review(&[prices], (None, None), as_of.map(day)).standings.remove(0)
}

#[test]
fn comparisons_match_fews_net() {
    let mut prices = vec![f64::NAN; 61];
    for (year, price) in [13695.0, 17060.0, 27055.0, 74400.0, 20600.0, 30210.0].into_iter().enumerate() {
        prices[12 * year] = price;
    }
    prices[59] = 31016.0;
    let figures = standing(monthly("Maize", "2019-03-01", prices), None).figures;
    for (found, published) in [(figures.month, -2.5987), (figures.year, 46.6505), (figures.five_years, -1.1518)] {
        assert!((100.0 * found.unwrap() - published).abs() < 5e-5, "{found:?} against {published}");
    }
    assert_eq!(figures.week, None);
}

#[test]
fn day_is_the_previous_quote_and_week_is_calendar_days() {
    let mut quotes = daily("2024-03-01", [10.0; 7].into_iter().chain([12.0, 12.0, 12.0]));
    quotes.push(Quote::new(day("2024-03-14"), 16.0));
    let figures = standing((key("Leek"), quotes), None).figures;
    assert!((figures.day.unwrap() - 1.0 / 3.0).abs() < 1e-12);
    assert!((figures.week.unwrap() - 0.3).abs() < 1e-12);
    assert_eq!([figures.month, figures.year, figures.five_years], [None; 3]);
}

/// ALPS from statsmodels' `ols("p ~ t + C(month)")`, and IFPA from numpy's `average` with weights 1 to n, on the months from 1998. The first
/// has a month missing.
#[test]
fn scores_match_statsmodels_and_pandas() {
    for (item, as_of, alps, ifpa) in [
        ("Tomatoes", "2026-08-28", 0.667623552, -0.231465292),
        ("Lettuce", "2022-12-28", 4.333323125, 1.880975718),
        ("Potatoes", "2008-09-28", 5.019311067, 3.622875087),
        ("Bananas", "2015-03-28", -1.271186187, -0.433543590),
    ] {
        let rows =
            include_str!("../../data/us-produce-cpi.csv").lines().map(|line| line.split(',').collect::<Vec<_>>());
        let rows = rows.filter(|row| row[2] == item && row[0] >= "1998");
        let quotes = rows.map(|row| Quote::new(day(&format!("{}-01", row[0])), row[3].parse().unwrap()));
        let found =
            standing((cropdesk::market::SeriesKey { every: Every::Month, ..key(item) }, quotes.collect()), Some(as_of));
        assert!((found.scores.alps.unwrap().value - alps).abs() < 1e-8, "{item}");
        assert!((found.scores.ifpa.unwrap().value - ifpa).abs() < 1e-8, "{item}");
    }
}

#[test]
fn too_little_history_gives_a_reason() {
    let months = |count| wavering(50.0, 0.1, count).collect::<Vec<_>>();
    let reason = |anomaly: Anomaly, months: &[f64]| anomaly.score(months).unwrap_err().to_string();
    assert_eq!(reason(Anomaly::Alps, &months(35)), "needs 3 years, has 35 months");
    assert_eq!(reason(Anomaly::Ifpa, &months(59)), "needs 5 years, has 59 months");
    assert!(Anomaly::Alps.score(&months(36)).is_ok() && Anomaly::Ifpa.score(&months(60)).is_ok());
    let mut patchy = months(100);
    patchy[20..51].fill(f64::NAN);
    assert_eq!(reason(Anomaly::Alps, &patchy), "needs prices in 70% of months, has 69%");
    for anomaly in [Anomaly::Alps, Anomaly::Ifpa] {
        assert!(anomaly.score(&[7.3; 80]).is_err(), "a price that never moved has no score");
    }
    let mut first_of_its_month = months(49);
    (0..48).step_by(12).for_each(|at| first_of_its_month[at] = f64::NAN);
    assert_eq!(reason(Anomaly::Alps, &first_of_its_month), "no earlier year has a price for this month");
}

#[test]
fn phases_begin_at_their_thresholds() {
    assert_eq!(
        [0.24, 0.25, 1.0, 2.0].map(|score| Anomaly::Alps.phase(score)),
        [Phase::Normal, Phase::Stress, Phase::Alert, Phase::Crisis]
    );
    assert_eq!(
        [0.49, 0.5, 1.0].map(|score| Anomaly::Ifpa.phase(score)),
        [Phase::Normal, Phase::ModeratelyHigh, Phase::AbnormallyHigh]
    );
    assert_eq!([0.9, 1.0, 2.0].map(|score| Anomaly::Alps.phase(score).level()), [0, 1, 2]);
}

/// WFP's values are those of a fit that ends with the last month that it published.
#[test]
#[ignore = "needs ../shared"]
fn alps_matches_what_wfp_published_for_pakistan() {
    let office = Office::new();
    office.run(&["import", "prices", &shared("data/countries/wfp-pakistan.csv.gz")]);
    let ours = office.csv(&["today", "--prices-only", "--as-of", "2022-04-30"]);
    let file = std::fs::File::open(shared("data/indicators/alps-published-2022.csv.gz")).unwrap();
    let mut published = csv::Reader::from_reader(flate2::read::GzDecoder::new(file));
    let rows = published.deserialize::<std::collections::BTreeMap<String, String>>().map(Result::unwrap);
    let april = rows.filter(|row| {
        row["countryName"] == "Pakistan"
            && row["analysisValuePriceFlag"] == "actual"
            && row["commodityPriceDate"].starts_with("2022-04")
    });
    let gaps: Vec<f64> = april
        .map(|theirs| {
            let own = ours
                .iter()
                .find(|row| row["product"] == theirs["commodityName"] && row["market"] == theirs["marketName"]);
            own.unwrap()["alps"].parse::<f64>().unwrap() - theirs["analysisValuePewiValue"].parse::<f64>().unwrap()
        })
        .collect();
    assert_eq!(gaps.len(), 80);
    assert!(gaps.iter().all(|gap| gap.abs() < 1e-3), "{gaps:?}");
}
