use cropdesk::analysis::review::{Indicator, Standing};
use cropdesk::market::{Every, Quote};

use crate::samples::{Prices, day, monthly, review, wavering};
use crate::support::{daily, key};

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

/// ALPS from statsmodels' `ols("p ~ t + C(month)")`, and IFPA from pandas, on the months from 1998. The first
/// has a month missing.
#[test]
fn scores_match_statsmodels_and_pandas() {
    for (item, as_of, alps, ifpa) in [
        ("Tomatoes", "2026-08-28", 0.667623552, -0.179721162),
        ("Lettuce", "2022-12-28", 4.333323125, 1.548361304),
        ("Potatoes", "2008-09-28", 5.019311067, 3.660267063),
        ("Bananas", "2015-03-28", -1.271186187, -0.499019020),
    ] {
        let rows =
            include_str!("../../data/us-produce-cpi.csv").lines().map(|line| line.split(',').collect::<Vec<_>>());
        let rows = rows.filter(|row| row[2] == item && row[0] >= "1998");
        let quotes = rows.map(|row| Quote::new(day(&format!("{}-01", row[0])), row[3].parse().unwrap()));
        let found =
            standing((cropdesk::market::SeriesKey { every: Every::Month, ..key(item) }, quotes.collect()), Some(as_of));
        assert!((found.alps.unwrap().value - alps).abs() < 1e-8, "{item}");
        assert!((found.ifpa.unwrap().value - ifpa).abs() < 1e-8, "{item}");
    }
}

#[test]
fn too_little_history_gives_a_reason() {
    let months = |count| wavering(50.0, 0.1, count).collect::<Vec<_>>();
    let reason = |indicator: Indicator, months: &[f64]| indicator.score(months).unwrap_err().to_string();
    assert_eq!(reason(Indicator::Alps, &months(35)), "needs 3 years, has 35 months");
    assert_eq!(reason(Indicator::Ifpa, &months(59)), "needs 5 years, has 59 months");
    assert!(Indicator::Alps.score(&months(36)).is_ok() && Indicator::Ifpa.score(&months(60)).is_ok());
    let mut patchy = months(100);
    patchy[20..51].fill(f64::NAN);
    assert_eq!(reason(Indicator::Alps, &patchy), "needs prices in 70% of months, has 69%");
    for indicator in [Indicator::Alps, Indicator::Ifpa] {
        assert!(indicator.score(&[7.3; 80]).is_err(), "a price that never moved has no score");
    }
    let mut first_of_its_month = months(49);
    (0..48).step_by(12).for_each(|at| first_of_its_month[at] = f64::NAN);
    assert_eq!(reason(Indicator::Alps, &first_of_its_month), "no earlier year has a price for this month");
}

#[test]
fn phases_begin_at_their_thresholds() {
    assert_eq!(
        [0.24, 0.25, 1.0, 2.0].map(|score| Indicator::Alps.phase(score)),
        ["Normal", "Stress", "Alert", "Crisis"]
    );
    assert_eq!(
        [0.49, 0.5, 1.0].map(|score| Indicator::Ifpa.phase(score)),
        ["Normal", "Moderately high", "Abnormally high"]
    );
    assert_eq!([0.9, 1.0, 2.0].map(|score| Indicator::Alps.level(score)), [0, 1, 2]);
}
