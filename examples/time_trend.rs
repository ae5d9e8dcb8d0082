//! Times for bench/trend.py.
//!
//! - `time_trend vmd FILE`, where the file is a JSON list of equally long windows.
//! - `time_trend fit STORE REFIT TABLE` fits the default model of that date and backtests its year. It writes what
//!   the model learnt from to TABLE, for a peer: rows of little-endian `f32`, the three moves and then the features.

use std::hint::black_box;
use std::time::Instant;

use anyhow::{Context, Result, bail};
use cropdesk::analysis::Progress;
use cropdesk::analysis::trend::{Forecaster, Panel, PostCounts, Settings, Window};
use cropdesk::jobs::Work;
use cropdesk::market::Day;
use cropdesk::methods::vmd::Vmd;
use cropdesk::store::Store;
use serde_json::{Value, json};

const REPEATS: usize = 20;

fn vmd(file: &str) -> Result<Value> {
    let windows: Vec<Vec<f64>> = serde_json::from_slice(&std::fs::read(file)?)?;
    let vmd = Vmd::new(windows.first().context("the file has no windows")?.len());
    let pass = |_| {
        let start = Instant::now();
        windows.iter().for_each(|window| drop(black_box(vmd.split(window))));
        start.elapsed().as_secs_f64()
    };
    let best = (0..REPEATS).map(pass).fold(f64::INFINITY, f64::min);
    Ok(json!({ "seconds": best / windows.len() as f64 }))
}

fn fit(store: &str, refit: Day, table: &str) -> Result<Value> {
    let store = Store::open(store.as_ref())?;
    let progress = Progress::default();
    let work = Work::new(&store, &progress);
    let posts = PostCounts::default();
    let panel = Panel::all(work.market()?, &posts, None).into_iter().next().context("the store has no prices")?;

    let start = Instant::now();
    let mut forecaster = Forecaster::new(panel);
    forecaster.hold(refit, forecaster.fit(refit, &progress)?);
    let year = Window { from: refit, to: refit + 364 };
    let each = forecaster.panel.series.iter().filter(|series| !series.is_combined());
    let backtests =
        each.flat_map(|series| forecaster.backtest(series, Settings::default(), Default::default(), &[], year));
    let origins: usize = backtests.map(|backtest| backtest.calls.len()).sum();
    let seconds = start.elapsed().as_secs_f64();

    let rows = forecaster.training_rows(refit, &progress);
    std::fs::write(table, rows.iter().flatten().flat_map(|value| value.to_le_bytes()).collect::<Vec<u8>>())?;
    Ok(json!({ "seconds": seconds, "origins": origins, "rows": rows.len() }))
}

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let timing = match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["vmd", file] => vmd(file)?,
        ["fit", store, refit, table] => fit(store, refit.parse().map_err(anyhow::Error::msg)?, table)?,
        _ => bail!("usage: time_trend vmd FILE | fit STORE REFIT TABLE"),
    };
    println!("{timing}");
    Ok(())
}
