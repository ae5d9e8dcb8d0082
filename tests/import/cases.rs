//! Small invented files, each shaped like a real publisher's.

use std::collections::BTreeSet;
use std::path::PathBuf;

use cropdesk::import::{Input, posts};
use cropdesk::market::Skip;
use cropdesk::market::posts::{Post, PostSink};

use crate::reader::{Read, options, read_path};

fn path(file: &str) -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("tests/import/cases").join(file)
}

/// No two of the quotes are of one series and day, and `spots` are among them.
#[track_caller]
fn gives(file: &str, flags: &str, [series, quotes]: [usize; 2], spots: &[&str]) -> Read {
    let read = read_path(&path(file), flags).unwrap();
    let days: BTreeSet<_> = read.rows.iter().map(|(series, row)| (series, row.quote.day)).collect();
    let found = read.quotes();
    assert_eq!([read.sources.len(), days.len(), found.len()], [series, quotes, quotes], "{found:#?}");
    assert!(spots.iter().all(|spot| found.iter().any(|quote| quote == spot)), "{found:#?}");
    read
}

macro_rules! cases {
    ($($name:ident: $file:expr, $flags:expr => $counts:expr, $spots:expr;)*) => {
        $(#[test] fn $name() { gives($file, $flags, $counts, &$spots); })*
    };
}

cases! {
    a_footnote_is_no_month: "footnoted-average.csv", ""
        => [1, 51], ["Barley/monthly 2019-02-01 6", "Barley/monthly 2018-06-01 4.1"];
    crop_years_without_a_header: "marketing-year-header.csv", ""
        => [2, 60], ["Oats/monthly 2020-02-01 3.6", "Rye/monthly 2022-08-01 6.4"];
    countries_under_a_corner: "eurostat-sheet.csv", ""
        => [5, 18], ["Vegetables/Spain/2015=100/monthly 2023-02-01 149.3"];
    countries_under_a_corner_with_the_product_told: "eurostat-sheet.csv", "--product Greens"
        => [5, 18], ["Greens/Malta/2015=100/monthly 2023-04-01 134.4"];
    packed_keys_and_flagged_values: "eurostat-flags.tsv", ""
        => [5, 13], ["CP0117/BE/I15/monthly 2023-02-01 124.1", "CP0117/DK/I15/monthly 2023-03-01 113.4"];
    levels_and_packs_under_other_headers: "level-in-market-type.csv", ""
        => [2, 6], ["Millet/Easton/Wholesale/100 KG/NGN/monthly 2020-01-01 12000", "Millet/Easton/Retail/KG/NGN/monthly 2020-01-01 150"];
    markets_over_spaced_runs: "market-over-middle-column.csv", ""
        => [14, 14], ["Cabbage/Riverside/Kg/$ 2021-07-17 130 [90 150]", "Yam/Hilltop/Kg/$ 2021-07-17 550 [520 560]"];
    imported_is_no_import: "imported-in-header.csv", ""
        => [4, 20], ["Rice (imported)/Easton/retail/kg/CFA/monthly 2020-01-01 410"];
    fields_and_a_code_in_headers: "fpma-headers.csv", ""
        => [3, 15], ["Millet/Easton/retail/kg/CFA Franc BCEAO/monthly 2020-01-01 240"];
    months_and_years_in_headers: "polish-compound-headers.csv", ""
        => [5, 20], ["marchew/PÓŁNOC/1kg/zł/monthly 2018-01-01 2.1", "marchew/CENTRUM/1kg/zł/monthly 2019-02-01 2.54"];
    the_product_in_the_title: "product-in-title.csv", ""
        => [2, 10], ["MILHO/R$ 2023-03-13 85.1", "MILHO/US$ 2023-03-13 16.2"];
    the_product_above_places: "product-above-places.csv", "" => [3, 15], ["Tomates/Norte/weekly 2022-04-04 1.1"];
    twin_columns_in_two_languages: "bilingual-columns.csv", "" => [5, 5], ["Tomato/Catty/$ 2020-06-23 5.1"];
    turkish: "turkish-headers.csv", "" => [6, 6], ["Domates/Doğu/kg 2023-08-14 13 [10 16]"];
    russian_days_in_the_year_of_the_sheet: "russian-dates-across.xlsx", "" => [5, 15], ["Картофель, кг 2022-02-14 41.5"];
    both_decimal_marks: "mixed-decimal-marks.csv", ""
        => [7, 7], ["Tomato/Weston 2023-08-14 13.5", "Tomato/Easton 2023-08-14 12.5"];
    october_without_its_zero: "year-dot-month.csv", "" => [1, 6], ["Carrots, 1kg/dollars/monthly 2021-10-01 3.3"];
    a_doubtful_date_in_the_footer: "footer-date.csv", "" => [5, 5], ["Cabbage 2021-07-17 330 [300 340]"];
    dates_in_the_second_tier: "dates-under-measure-row.csv", "" => [5, 15], ["Rice 2023-02-01 112.7"];
    dates_under_a_wrong_header: "dates-under-indicator-name.csv", "" => [1, 5], ["大蒜/全国 2022-03-11 8.25"];
    years_among_months: "annual-rows-among-months.csv", "" => [1, 4], ["Onions/Norland/LCU/monthly 2020-01-01 400"];
    the_close_is_the_price: "open-high-low-close.csv", "--product Food" => [1, 5], ["Food/Norland 2021-01-01 1.14 [1.08 1.16]"];
    whole_lines_in_quotes: "whole-line-quoted.csv", "" => [1, 5], ["Garlic 2023-02-13 10.5"];
    rows_that_end_early: "ragged.csv", "" => [6, 6], ["Onion/South 2024-07-30 50"];
    thousands_in_a_unit: "thousand.csv", "" => [2, 2], ["Patata/Lleida/1000 kg 2024-07-31 400.5"];
    a_quintal_stays_a_quintal: "quintal.csv", "" => [2, 2], ["Papa/La Terminal/quintal 2024-07-31 300"];
    json_keyed_by_date: "json-keyed-by-date.json", "" => [3, 13], ["Cabbage 2022-05-02 152", "Radish 2022-05-30 150"];
    json_nested_in_markets: "json-nested-markets.json", "" => [6, 6], ["Cebolla/Norte 2024-03-14 2100", "Papa/Sur 2024-03-14 1600"];
    json_with_a_column_list: "json-metadata-columns.json", "" => [5, 5], ["ALHO 2024-03-14 21.5"];
    merged_at_the_end_of_a_row: "merged-last.xlsx", "" => [6, 6], ["Onion/South 2024-07-30 50"];
    merged_at_the_end_of_an_old_row: "merged-last.xls", "" => [6, 6], ["Onion/South 2024-07-30 50"];
    merged_units: "merged-unit.xlsx", "" => [4, 4], ["Egg/dozen 2024-07-30 90", "Onion/kg 2024-07-30 30"];
    currencies_in_number_formats: "fmt-currency.xlsx", "" => [3, 3], ["Tomato/€ 2024-07-30 2", "Tomato/$ 2024-07-30 40"];
    rupees_are_no_seconds: "fmt-rs.xlsx", "" => [3, 3], ["Tomato/Rs 2024-07-30 40.5"];
    a_percentage_by_its_format: "percent-row.xlsx", "" => [3, 3], ["Tomato 2024-07-30 40"];
    hidden_rows_left_out: "hidden.xlsx", "--hidden skip" => [2, 2], ["Tomato 2024-07-30 40"];
    raised_hidden_and_struck_text: "sup.html", ""
        => [4, 4], ["Tomato 2024-07-31 45", "Onion 2024-07-31 30", "Leek 2024-07-31 22", "Potato 2024-07-31 20"];
    the_encoding_that_a_page_declares: "meta-windows-1254.html", "" => [3, 3], ["Soğan 2024-07-31 45", "Şalgam 2024-07-31 45"];
    comments_in_old_xml: "x2003-comment.xml", "" => [4, 4], ["Onion 2024-07-31 30", "Tomato 2024-07-31 45"];
    cdata_in_old_xml: "x2003-cdata.xml", "" => [2, 2], ["Tomato 2024-07-31 45"];
    prefixes_in_old_xml: "x2003-prefix.xml", "" => [2, 2], ["Tomato 2024-07-31 45"];
    a_zip_made_by_macos: "finder.zip", "" => [1, 1], ["Tomato 2024-07-31 45"];
}

#[test]
fn crop_years_across_are_yearly() {
    for flags in ["", "--date 2004-01-01"] {
        assert!(read_path(&path("crop-years-across.csv"), flags).unwrap_err().contains("by year alone"));
    }
}

#[test]
fn a_hidden_row_is_not_averaged_unasked() {
    assert!(read_path(&path("hidden.xlsx"), "").unwrap_err().contains("line 3: this row is hidden"));
    assert_eq!(read_path(&path("hidden.xlsx"), "--hidden read").unwrap().prices(), [40.0, 90.0, 30.0]);
}

fn days_of_posts(file: &str, flags: &str) -> anyhow::Result<Vec<String>> {
    struct Days(Vec<String>);
    impl PostSink for Days {
        fn post(&mut self, post: Post) -> anyhow::Result<()> {
            self.0.extend(post.day.map(|day| day.to_string()));
            Ok(())
        }

        fn skip(&mut self, line: u32, reason: Skip) {
            panic!("line {line}: {reason}");
        }
    }
    let mut days = Days(Vec::new());
    posts::read(&Input::new(path(file)), &options(flags), &mut days).map(|_| days.0)
}

#[test]
fn dates_of_social_media() {
    for flags in ["", "--date 2024-01-03", "--date-order mdy"] {
        let days = days_of_posts("twitter-style-dates.csv", flags).unwrap();
        assert_eq!(days, ["2020-03-17", "2020-03-18", "2021-04-19", "2022-05-28", "2022-05-29"]);
    }
    let days = days_of_posts("edited-date-prefix.csv", "").unwrap();
    assert_eq!(days, (5..=9).map(|day| format!("2024-09-0{day}")).collect::<Vec<_>>());
    assert!(days_of_posts("yearless-posts.csv", "").unwrap_err().to_string().contains("has no year; add --date"));
    let days = days_of_posts("yearless-posts.csv", "--date 2024-01-03").unwrap();
    assert_eq!(days, ["2024-01-03", "2024-01-02", "2023-12-31", "2023-12-30", "2023-12-29"]);
}

#[test]
fn a_feed_is_dated_as_it_writes() {
    let mut expected = ["2024-07-31"; 10];
    expected[8] = "2024-08-01";
    assert_eq!(days_of_posts("dates.rss", "").unwrap(), expected);
}
