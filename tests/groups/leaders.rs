//! Which market leads, in simulated countries and real ones.

use std::f64::consts::TAU;

use cropdesk::analysis::Progress;
use cropdesk::analysis::leaders::{Report, Settings};
use cropdesk::market::{Every, Quote, Series, SeriesKey};
use cropdesk::methods::stats::{Generator, generator, mean};
use rand::RngExt;

use crate::simulated::START;
use crate::support::{Office, key, shared};

const LEADER: usize = 2;

fn shock(random: &mut Generator) -> f64 {
    0.04 * random.sample::<f64, _>(rand_distr::StandardNormal)
}

/// Log prices by market. The first `led` markets close `share` of their gap to `LEADER` in each period, and the
/// others keep `memory` of their own last price.
fn country(seed: u64, markets: usize, periods: usize, led: usize, share: f64, memory: f64) -> Vec<Vec<f64>> {
    let mut random = generator(seed);
    let mut prices = vec![vec![0.0; periods]; markets];
    for period in 1..periods {
        for market in 0..markets {
            let [own, leader] = [market, LEADER].map(|market| prices[market][period - 1]);
            let expected = if market < led && market != LEADER { own + share * (leader - own) } else { memory * own };
            prices[market][period] = expected + shock(&mut random);
        }
    }
    prices
}

/// Each market has a level of its own, and quotes in this share of the periods.
fn quoted(logs: &[Vec<f64>], every: Every, reporting: f64) -> Vec<(SeriesKey, Vec<Quote>)> {
    let mut random = generator(1);
    let market = |(market, logs): (usize, &Vec<f64>)| {
        let periods = (every.period(START) - 400..).zip(logs).filter(|_| random.random_bool(reporting));
        let quotes = periods.map(|(period, log)| Quote::new(every.start(period), (50.0 + market as f64) * log.exp()));
        (SeriesKey { market: format!("Town {market:02}"), every, ..key("Maize") }, quotes.collect())
    };
    logs.iter().enumerate().map(market).collect()
}

fn report(logs: &[Vec<f64>], every: Every, reporting: f64) -> Report {
    let each = (0..).zip(quoted(logs, every, reporting));
    let series: Vec<Series> =
        each.map(|(id, (key, quotes))| Series::new(id, key.market.clone(), key, &quotes)).collect();
    Report::new(&series.iter().collect::<Vec<_>>(), Settings::default(), &Progress::default()).unwrap()
}

/// The shares of the markets that follow the planted leader, and the number of other links.
fn links(report: &Report, led: usize) -> (Vec<f64>, usize) {
    let all = report.markets.iter().filter_map(|market| Some((market.series as usize, market.link.as_ref()?)));
    let (right, wrong): (Vec<_>, Vec<_>) = all.partition(|(market, link)| *market < led && link.leader == "Town 02");
    (right.iter().map(|(_, link)| link.share).collect(), wrong.len())
}

#[test]
fn the_planted_leader_and_its_share_are_found() {
    for (every, periods, reporting, least) in [
        (Every::Week, 300, 1.0, 0.99),
        (Every::Week, 300, 0.7, 0.95),
        (Every::Week, 500, 0.34, 0.8),
        (Every::Month, 120, 1.0, 0.9),
        (Every::Day, 400, 0.85, 0.99),
    ] {
        let mut shares = Vec::new();
        let mut wrong = 0;
        for seed in 0..20 {
            let found = links(&report(&country(seed, 12, periods, 9, 0.3, 1.0), every, reporting), 9);
            shares.extend(found.0);
            wrong += found.1;
        }
        println!("{every}, {reporting}: {} of 160 found, {wrong} wrong, share {:.3}", shares.len(), mean(&shares));
        assert!(shares.len() as f64 >= least * 160.0 && wrong <= 5, "{every} {reporting}");
        assert!((mean(&shares) - 0.3).abs() < 0.06, "{every} {reporting}");
    }
}

#[test]
fn unrelated_markets_have_no_leader_whatever_their_seasons() {
    let seasons: [fn(f64) -> f64; 3] = [|_| 0.0, |year| 0.3 * (TAU * year).sin(), |year| 0.5 * year.fract()];
    let mut fooled = 0;
    let mut tried = 0;
    for (every, periods, per_year) in [(Every::Week, 330, 52.18), (Every::Month, 96, 12.0)] {
        for (memory, season) in [1.0, 0.95, 0.6].into_iter().flat_map(|memory| seasons.map(|season| (memory, season))) {
            for seed in 0..10 {
                let mut logs = country(seed + tried, 10, periods, 0, 0.0, memory);
                for (market, logs) in logs.iter_mut().enumerate() {
                    for (period, log) in logs.iter_mut().enumerate() {
                        // Each harvest is a fortnight after the last, and all prices share an inflation.
                        let year = period as f64 / per_year;
                        *log += season(year + market as f64 / 26.0) + 0.1 * year;
                    }
                }
                if report(&logs, every, 0.95).leaders().next().is_some() {
                    println!("fooled: {every}, memory {memory}, season {:.2}", season(0.25));
                    fooled += 1;
                }
            }
            tried += 10;
        }
    }
    println!("a leader in {fooled} of {tried} countries");
    assert!(fooled as u64 * 50 <= tried);
}

#[test]
fn hundreds_of_markets_find_their_leader() {
    let (shares, wrong) = links(&report(&country(1, 200, 260, 150, 0.3, 1.0), Every::Week, 1.0), 150);
    assert!(shares.len() >= 147 && wrong <= 2, "{} found, {wrong} wrong", shares.len());
}

pub fn office() -> Office {
    let office = Office::new();
    office.add(&quoted(&country(3, 6, 300, 5, 0.3, 1.0), Every::Week, 1.0));
    office
}

#[test]
fn the_command_has_the_fixed_fields() {
    let office = office();
    assert!(office.run(&["leaders", "maize", "--format", "csv"]).starts_with("market,leader,share,half_life,p,"));
    let rows = office.csv(&["leaders", "maize"]);
    let pairs: Vec<String> =
        rows.iter().map(|row| format!("{}<{}", row["market"], row["leader"]).replace("Town 0", "")).collect();
    assert_eq!(pairs, ["2<", "0<2", "1<2", "3<2", "4<2", "5<"]);
    let [share, half_life] = ["share", "half_life"].map(|field| rows[1][field].parse::<f64>().unwrap());
    assert!(((1.0 - share).powf(half_life) - 0.5).abs() < 1e-9);
    insta::assert_snapshot!(office.run(&["leaders", "maize"]));
    assert!(office.fail(&["leaders", "maize", "--level", "retail"]).contains("two markets"));
    assert!(office.fail(&["leaders", "maize", "--from", "2016-01-01"]).contains("24 weekly price moves"));
}

#[test]
#[ignore = "needs ../shared"]
fn kano_leads_maiduguri_and_lagos() {
    let office = Office::new();
    office.run(&["import", "prices", &shared("data/countries/fews-nigeria.xlsx")]);
    let rows = office.csv(&["leaders", "Maize Grain (White)"]);
    for (market, share) in [("Maiduguri", 0.37), ("Lagos", 0.19)] {
        let row = rows.iter().find(|row| row["market"].starts_with(market)).unwrap();
        assert!(
            row["leader"].starts_with("Kano") && (row["share"].parse::<f64>().unwrap() - share).abs() < 0.05,
            "{row:?}"
        );
    }
}
