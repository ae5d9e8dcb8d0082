//! Times the TVP-VAR for bench/impulse.py: `time_impulse DATES LAGS PRIOR`, with 11,000 sweeps, bands and diagnostics.

use std::time::Instant;

use cropdesk::methods::stats::generator;
use cropdesk::methods::tvp_var::estimate;
use rand::RngExt;
use rand_distr::StandardNormal;

fn main() -> anyhow::Result<()> {
    let [_, dates, lags, prior] = &std::env::args().collect::<Vec<_>>()[..] else {
        anyhow::bail!("give DATES LAGS PRIOR")
    };
    let (dates, lags): (usize, usize) = (dates.parse()?, lags.parse()?);
    // Like the paper's: persistent bullishness, attention that swings back, and a price that follows bullishness.
    let (mut random, mut last, mut series) = (generator(1), [0.0; 3], vec![Vec::new(); 3]);
    for _ in 0..dates + lags {
        let [bi, read, price]: [f64; 3] = std::array::from_fn(|_| random.sample(StandardNormal));
        last = [
            0.3 * last[0] + 0.5 * bi,
            -0.3 * last[1] + 0.4 * read,
            0.3 * last[2] + 0.04 * last[0] + 0.02 * bi + 0.08 * price,
        ];
        series.iter_mut().zip(last).for_each(|(values, value)| values.push(value));
    }
    let start = Instant::now();
    let posterior = estimate(&series.into(), lags, prior.parse()?, 10_000, &|| true);
    let posterior = posterior.map_err(|failure| anyhow::anyhow!("{failure:?}"))?;
    let seconds = start.elapsed().as_secs_f64();
    let worst = posterior.summaries.iter().map(|summary| summary.inefficiency).fold(0.0, f64::max);
    println!("{}", serde_json::json!({ "seconds": seconds, "inefficiency": worst, "draws": posterior.draws }));
    Ok(())
}
