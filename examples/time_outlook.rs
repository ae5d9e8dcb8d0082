//! Times the automatic ARIMA fit for bench/outlook.py.
//!
//! Reads a JSON file with a list of monthly log prices for each fit, and prints the mean seconds of a fit and
//! each fit's forecasts.

use std::time::Instant;

use anyhow::{Context, Result};
use cropdesk::methods::arima::Arima;

const ROUNDS: usize = 5;

fn main() -> Result<()> {
    let path = std::env::args().nth(1).context("usage: time_outlook FILE")?;
    let samples: Vec<Vec<f64>> = serde_json::from_str(&std::fs::read_to_string(path)?)?;
    let forecast = |logs: &Vec<f64>| Arima::choose(logs, 12).map(|model| model.forecast(logs, 6));
    let (started, mut forecasts) = (Instant::now(), Vec::new());
    for _ in 0..ROUNDS {
        forecasts = samples.iter().map(forecast).collect();
    }
    let seconds = started.elapsed().as_secs_f64() / (ROUNDS * samples.len()) as f64;
    println!("{}", serde_json::json!({ "seconds": seconds, "forecasts": forecasts }));
    Ok(())
}
