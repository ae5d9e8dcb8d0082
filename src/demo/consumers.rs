//! A simulated survey of households, with four segments planted in it.

use anyhow::Result;
use rand::RngExt;
use rand_distr::StandardNormal;

use crate::market::consumers::{Column, Layout, Table};
use crate::methods::stats::{Generator, generator};
use crate::store::Store;
use crate::store::consumers::Rules;

pub const TABLE: &str = "simulated survey";
const HOUSEHOLDS: usize = 900;

const INCOMES: [&str; 5] =
    ["Under 20,000", "20,000 to 39,999", "40,000 to 59,999", "60,000 to 89,999", "90,000 or more"];
const AGREEMENT: [&str; 5] = ["Strongly disagree", "Disagree", "Neutral", "Agree", "Strongly agree"];
const CHANNELS: [&str; 4] = ["Supermarket", "Farmers' market", "Roadside vendor", "Online"];
const FACTORS: [&str; 5] = ["Wants low prices", "Wants freshness", "Wants safety", "Wants it nearby", "Wants variety"];
const GOODS: [&str; 3] = ["Vegetable spend", "Fruit spend", "Organic spend"];

/// The typical member of a segment. Incomes and factors are places on their scales.
struct Plan {
    share: f64,
    age: f64,
    people: f64,
    income: f64,
    trips: f64,
    channel: usize,
    factors: [f64; 5],
    spending: [f64; 3],
}

const PLANS: [Plan; 4] = [
    Plan {
        share: 0.34,
        age: 41.0,
        people: 4.4,
        income: 2.4,
        trips: 6.0,
        channel: 0,
        factors: [2.2, 2.0, 3.6, 1.2, 3.7],
        spending: [120.0, 90.0, 18.0],
    },
    Plan {
        share: 0.28,
        age: 66.0,
        people: 2.0,
        income: 1.2,
        trips: 20.0,
        channel: 1,
        factors: [3.0, 3.8, 1.8, 2.6, 1.4],
        spending: [85.0, 30.0, 5.0],
    },
    Plan {
        share: 0.23,
        age: 30.0,
        people: 2.4,
        income: 0.5,
        trips: 10.0,
        channel: 2,
        factors: [3.8, 1.4, 0.8, 3.7, 0.9],
        spending: [35.0, 14.0, 2.0],
    },
    Plan {
        share: 0.15,
        age: 35.0,
        people: 1.8,
        income: 3.6,
        trips: 3.0,
        channel: 3,
        factors: [0.6, 3.0, 3.8, 3.2, 2.4],
        spending: [60.0, 75.0, 110.0],
    },
];

fn near(random: &mut Generator, centre: f64, spread: f64) -> f64 {
    centre + spread * random.sample::<f64, _>(StandardNormal)
}

/// The survey, and the segment that each household was drawn from.
pub fn simulate(households: usize, seed: u64) -> (Table, Vec<usize>) {
    let random = &mut generator(seed);
    let draw = |_| {
        let mut left: f64 = random.random();
        let mut reached = |plan: &Plan| {
            left -= plan.share;
            left < 0.0
        };
        PLANS.iter().position(&mut reached).unwrap_or(0)
    };
    let planted: Vec<usize> = (0..households).map(draw).collect();
    let mut each = |value: &dyn Fn(&mut Generator, &Plan) -> f64| -> Vec<f64> {
        planted.iter().map(|&plan| value(random, &PLANS[plan])).collect()
    };
    let worded = |name: &str, words: &[&'static str], places: Vec<f64>| {
        let word = |place: &f64| if place.is_nan() { "" } else { words[(place.round() as usize).min(words.len() - 1)] };
        Column::of_words(name, places.iter().map(word))
    };
    let mut columns = vec![
        Column::of_words("Household ID", (1..=households).map(|number| format!("H{seed}-{number:04}"))),
        Column::numbers("Age", each(&|random, plan| near(random, plan.age, 6.0).round().max(18.0))),
        Column::numbers("Household size", each(&|random, plan| near(random, plan.people, 0.8).round().max(1.0))),
        // The district has nothing to do with the segments, and some households keep their income to themselves.
        worded("District", &["North", "East", "South", "West"], each(&|random, _| random.random_range(0..4).into())),
        worded(
            "Income",
            &INCOMES,
            each(&|random, plan| if random.random_bool(0.05) { f64::NAN } else { near(random, plan.income, 0.7) }),
        ),
        worded(
            "Channel",
            &CHANNELS,
            each(&|random, plan| {
                if random.random_bool(0.7) { plan.channel as f64 } else { random.random_range(0..4).into() }
            }),
        ),
        Column::numbers("Trips a month", each(&|random, plan| near(random, plan.trips.ln(), 0.3).exp().round())),
    ];
    for (at, name) in GOODS.into_iter().enumerate() {
        columns.push(Column::numbers(
            name,
            each(&|random, plan| near(random, plan.spending[at].ln(), 0.35).exp().round()),
        ));
    }
    for (at, name) in FACTORS.into_iter().enumerate() {
        columns.push(worded(name, &AGREEMENT, each(&|random, plan| near(random, plan.factors[at], 0.7))));
    }
    columns.push(worded(
        "Offer response",
        &["No", "Yes"],
        each(&|random, plan| random.random_bool(0.05 + plan.factors[0].powi(2) / 20.0).into()),
    ));
    (Table { layout: Layout::Keyed(columns[0].name.clone()), columns }, planted)
}

pub fn add(store: &Store) -> Result<()> {
    store.add_consumers(TABLE, super::SOURCE, simulate(HOUSEHOLDS, 1).0, &[], Rules::default()).map(drop)
}
