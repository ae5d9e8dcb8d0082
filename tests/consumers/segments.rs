use cropdesk::analysis::Progress;
use cropdesk::analysis::consumers::{Settings, Structure, study};
use cropdesk::demo::consumers::simulate;
use cropdesk::market::consumers::{Column, Table};
use cropdesk::methods::stats::Generator;
use rand::RngExt;

use crate::simulated::{adjusted_rand, numbers, segments_of, studied};
use crate::support::{normal, on_threads};

fn recovered(table: &Table, planted: &[usize]) -> f64 {
    let study = studied(table);
    assert_eq!(study.report.structure, Structure::Distinct);
    adjusted_rand(&segments_of(&study, table), planted)
}

#[test]
fn the_surveys_planted_segments_are_recovered() {
    for seed in 1..=3 {
        let (table, planted) = simulate(900, seed);
        let index = recovered(&table, &planted);
        println!("seed {seed}: {index:.3}");
        assert!(index >= 0.9, "{index}");
    }
}

#[test]
fn from_two_to_eight_blobs_are_found_among_columns_of_noise() {
    for count in [2, 5, 8] {
        let table = numbers(800, 1, |random, row| {
            let mut values: Vec<f64> = (0..8).map(|at| 6.0 * f64::from(row % count == at) + normal(random)).collect();
            values.extend([
                random.random::<f64>(),
                random.random_range(0..2).into(),
                random.random_range(18..80).into(),
            ]);
            values
        });
        let planted: Vec<usize> = (0..800).map(|row| row % count).collect();
        assert!(recovered(&table, &planted) >= 0.9, "{count}");
    }
}

#[test]
fn segments_in_a_cross_are_found_though_their_columns_are_not_correlated() {
    let centres = [(0.0, 0.0), (-6.0, -6.0), (-6.0, 6.0), (6.0, -6.0), (6.0, 6.0), (0.0, 0.0)];
    let table = numbers(240, 1, |random, row| {
        let (x, y) = centres[row % 6];
        vec![x + 1.8 * normal(random), y + normal(random), random.random_range(0..2).into()]
    });
    assert!(recovered(&table, &(0..240).map(|row| row % 6 % 5).collect::<Vec<_>>()) >= 0.9);
}

#[test]
fn one_huge_buyer_does_not_take_the_map_over() {
    let buyer = |random: &mut _, row: usize| {
        let size = if row == 0 { 1e5 } else { 1.0 };
        (0..4).map(|at| size * (4.0 + 2.0 * f64::from(row % 3 == at) + 0.3 * normal(random)).exp()).collect()
    };
    assert!(recovered(&numbers(450, 2, buyer), &(0..450).map(|row| row % 3).collect::<Vec<_>>()) >= 0.95);
}

#[test]
fn noise_has_no_segments_and_says_so() {
    let kinds: [fn(&mut Generator) -> f64; 4] =
        [normal, |random| random.random(), |random| normal(random).exp(), |random| random.random_range(1..=5).into()];
    for (seed, kind) in (0..).zip(kinds) {
        let report = studied(&numbers(400, seed, |random, _| (0..5).map(|_| kind(random)).collect())).report;
        assert_eq!((report.structure, report.segments.len()), (Structure::None, 1), "kind {seed}");
        assert!(cropdesk::wording::consumers::verdict(&report).starts_with("No real segments"));
    }
}

#[test]
fn small_tables_of_noise_seldom_show_segments() {
    let noise =
        |seed| numbers(40, seed, |random, _| vec![normal(random), normal(random), random.random(), random.random()]);
    let fooled = (0..40).filter(|&seed| studied(&noise(seed)).report.has_segments()).count();
    println!("fooled by {fooled} of 40");
    assert!(fooled <= 2);
}

#[test]
fn one_correlated_cloud_is_not_called_distinct() {
    let cloud = numbers(600, 3, |random, _| {
        let shared = normal(random);
        (0..5).map(|_| shared + 0.6 * normal(random)).collect()
    });
    assert_eq!(studied(&cloud).report.structure, Structure::Gradual);
}

#[test]
fn sizes_shares_and_profiles_are_those_of_the_members() {
    let (table, _) = simulate(500, 4);
    let study = studied(&table);
    let own = segments_of(&study, &table);
    let sum = |name: &str, segment: Option<usize>| -> f64 {
        let values = table.column(name).unwrap().values.iter().zip(&own);
        values.filter(|(_, own)| segment.is_none_or(|segment| segment == **own)).map(|(value, _)| value).sum()
    };
    let spent = |segment| {
        ["Vegetable spend", "Fruit spend", "Organic spend"].map(|name| sum(name, segment)).iter().sum::<f64>()
    };
    for (at, segment) in study.report.segments.iter().enumerate() {
        assert_eq!(segment.size, own.iter().filter(|&&own| own == at).count());
        assert!((segment.spending_share.unwrap() - spent(Some(at)) / spent(None)).abs() < 1e-12);
        let age = segment.profile.iter().find(|found| found.column == "Age").unwrap();
        assert!((age.value - sum("Age", Some(at)) / segment.size as f64).abs() < 1e-9);
        assert!((age.average - sum("Age", None) / 500.0).abs() < 1e-9);
        assert!(segment.stability > 0.85);
    }
}

#[test]
fn an_opened_segment_shows_the_finer_ones_inside_it() {
    let table = numbers(600, 7, |random, row| {
        let inner = if row % 2 == 0 { 7.0 * (row / 2 % 2) as f64 } else { 3.5 };
        [60.0 * (row % 2) as f64, 60.0 * (row % 2) as f64, 60.0 * (row % 2) as f64, inner]
            .map(|centre| centre + normal(random))
            .into()
    });
    let outer = study(
        "test",
        &table,
        &Settings { segments: Some(2), ..Settings::default() },
        &Default::default(),
        &Progress::default(),
    )
    .unwrap();
    let part = outer.part(&table, segments_of(&outer, &table)[0]);
    assert_eq!(part.rows(), 300);
    assert!(recovered(&part, &(0..300).map(|row| row % 2).collect::<Vec<_>>()) >= 0.95);
}

#[test]
fn the_number_of_threads_changes_nothing() {
    let (table, _) = simulate(300, 8);
    let on = |threads| on_threads(threads, || postcard::to_stdvec(&studied(&table)).unwrap());
    assert!(on(1) == on(3));
}

#[test]
fn a_blank_row_is_not_placed_and_too_few_rows_give_a_reason() {
    let mut table = numbers(40, 9, |random, row| vec![if row == 0 { f64::NAN } else { normal(random) }; 2]);
    let found = studied(&table);
    assert_eq!((found.report.consumers, found.report.unplaced, found.members(&table)[0]), (39, 1, None));
    table.columns = vec![Column::numbers("q", vec![1.5, 2.5, 3.5])];
    let reason = study("test", &table, &Settings::default(), &Default::default(), &Progress::default()).unwrap_err();
    assert_eq!(reason.to_string(), "a map needs 10 consumers, has 3");
}

proptest::proptest! {
    #![proptest_config(crate::support::cases(24))]
    #[test]
    fn any_small_table_gives_a_study_or_a_reason(rows in 10..30usize, columns in 1..4usize, values in 1..5u32, seed: u64, count in 1..13usize) {
        let cell = |random: &mut Generator| if random.random_bool(0.2) { f64::NAN } else { random.random_range(0..values).into() };
        let table = numbers(rows, seed, |random, _| (0..columns).map(|_| cell(random)).collect());
        let settings = Settings { segments: (count > 1).then_some(count), ..Settings::default() };
        if let Ok(study) = study("test", &table, &settings, &Default::default(), &Progress::default()) {
            let sizes: usize = study.report.segments.iter().map(|segment| segment.size).sum();
            proptest::prop_assert_eq!(sizes + study.report.unplaced, rows);
        }
    }
}
