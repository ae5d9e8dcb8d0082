//! Real files against `expected.csv`, with no flags but those that its notes call for.

use std::collections::BTreeSet;
use std::path::PathBuf;

use crate::reader::{Read, read_path};

fn flags(file: &str) -> &'static str {
    match file.split_once('/').unwrap().1 {
        "nhrdf-onion-monthly.csv" | "nhrdf-onion-daily-2020.csv" => "--product onion",
        "korea-garlic-monthly.csv" => {
            "--product garlic --date-order ym --column price=retailPrice --column price=wholesalePrice"
        }
        "korea-cp949.csv" => "--column price=마늘가격",
        "usda-pumpkins.csv" => "--product pumpkins",
        "fred-tomatoes.csv" => "--product tomatoes --column price=APU0000712311",
        "fao-index.csv" => "--date-order ym",
        "kalimati-mdy.csv" => "--date-order mdy",
        "xinfadi-swapped.csv" => "--column price=最高价 --column high=平均价",
        "xinfadi-headerless.csv" => {
            "--column product=2 --column low=7 --column high=8 --column price=9 --column unit=12 --column date=13"
        }
        _ => "",
    }
}

#[test]
#[ignore = "needs ../shared"]
fn every_file_matches_its_expected_values() {
    let data = PathBuf::from(crate::support::shared("data"));
    type Spot = (String, String, String, usize, String, String, f64, String);
    let spots: Vec<Spot> =
        csv::Reader::from_path(data.join("expected.csv")).unwrap().deserialize().map(Result::unwrap).collect();
    assert!(spots.len() >= 87);
    for spots in spots.chunk_by(|a, b| a.0 == b.0) {
        let (file, first, last, count, ..) = &spots[0];
        let read: Read = read_path(&data.join(file), flags(file)).unwrap_or_else(|error| panic!("{file}: {error}"));
        let days: BTreeSet<String> = read.days().into_iter().collect();
        assert_eq!((days.first(), days.last(), days.len()), (Some(first), Some(last), *count), "{file}");
        for (.., product, date, price, _) in spots {
            let found = read.rows.iter().any(|(series, row)| {
                (product.is_empty() || read.sources[*series].key.product == *product)
                    && (row.quote.price / price - 1.0).abs() < 1e-8
                    && row.quote.day.to_string() == *date
            });
            assert!(found, "{file}: {product} on {date} at {price}");
        }
    }
}
