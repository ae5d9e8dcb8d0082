use serde_json::Value;

use crate::simulated::adjusted_rand;
use crate::support::{Office, shared};

fn holding(file: &str) -> Office {
    let office = Office::new();
    office.run(&["import", "consumers", &shared(&format!("data/consumers/{file}.csv"))]);
    office
}

fn report(office: &Office, flags: &[&str]) -> Value {
    serde_json::from_str(&office.run(&[&["consumers", "--format", "json"], flags].concat())).unwrap()
}

#[test]
#[ignore = "needs ../shared"]
fn maps_fit_as_closely_as_minisoms_without_tearing() {
    let wholesale = ("wholesale-customers", "3,4,5,6,7,8", "100", 0.058);
    let marketing = ("marketing-campaign", "Income,10,11,12,13,14,15,16,17,18,19", "225", 0.197);
    for (file, columns, nodes, minisom) in [wholesale, marketing] {
        let report = report(&holding(file), &["--columns", columns, "--scale", "minmax", "--max-nodes", nodes]);
        let [quantisation, topographic] =
            ["quantisation_error", "topographic_error"].map(|name| report[name].as_f64().unwrap());
        println!("{file}: {} nodes, {quantisation:.4}, {topographic:.4}", report["nodes"]);
        assert!(quantisation <= minisom && topographic <= 0.05);
    }
}

#[test]
#[ignore = "needs ../shared"]
fn the_zoos_classes_are_found_as_well_as_by_k_means() {
    // scikit-learn's KMeans, told that there are 7, on columns scaled to 0..1: the mean over ten seeds.
    const K_MEANS: f64 = 0.685;
    let office = holding("zoo");
    for flags in [&[][..], &["--scale", "minmax"], &["--segments", "7"]] {
        let members = office.csv(&[&["consumers", "--members", "--exclude", "label"], flags].concat());
        let [found, classes] =
            ["segment", "label"].map(|name| members.iter().map(|row| &row[name]).collect::<Vec<_>>());
        println!("zoo {flags:?}: {:.3}", adjusted_rand(&found, &classes));
        assert!(adjusted_rand(&found, &classes) >= K_MEANS);
    }
}

#[test]
#[ignore = "needs ../shared"]
fn every_table_gives_a_few_stable_segments_with_names_of_their_own() {
    for file in ["wholesale-customers", "marketing-campaign", "apple-survey", "food-delivery-survey", "groceries"] {
        let report = report(&holding(file), &[]);
        let segments = report["segments"].as_array().unwrap();
        let names: std::collections::BTreeSet<_> = segments.iter().map(|segment| segment["name"].as_str()).collect();
        assert!((2..=6).contains(&segments.len()) && names.len() == segments.len(), "{file}");
        assert!(segments.iter().all(|segment| segment["stability"].as_f64() >= Some(0.6)), "{file}");
    }
}
