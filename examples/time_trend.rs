//! Times VMD for bench/trend.py: `time_trend FILE`, where the file is a JSON list of equally long windows.

use std::hint::black_box;
use std::time::Instant;

use anyhow::Context;
use cropdesk::methods::vmd::Vmd;

const REPEATS: usize = 20;

fn main() -> anyhow::Result<()> {
    let file = std::env::args().nth(1).context("give a file of windows")?;
    let windows: Vec<Vec<f64>> = serde_json::from_slice(&std::fs::read(file)?)?;
    let vmd = Vmd::new(windows.first().context("the file has no windows")?.len());
    let pass = |_| {
        let start = Instant::now();
        windows.iter().for_each(|window| drop(black_box(vmd.split(window))));
        start.elapsed().as_secs_f64()
    };
    let best = (0..REPEATS).map(pass).fold(f64::INFINITY, f64::min);
    println!("{}", serde_json::json!({ "seconds": best / windows.len() as f64 }));
    Ok(())
}
