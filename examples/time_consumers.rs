//! Times one map, for bench/consumers.py: `time_consumers FILE NODES`, where FILE holds rows of values from 0 to 1.

use std::time::Instant;

use anyhow::{Context, Result};
use cropdesk::analysis::consumers::USUAL_SPREAD;
use cropdesk::methods::gsom::{Errors, Map, Points, Settings};

fn main() -> Result<()> {
    let args: Vec<String> = std::env::args().skip(1).collect();
    let [file, nodes] = &args[..] else { anyhow::bail!("usage: time_consumers FILE NODES") };
    let text = std::fs::read_to_string(file)?;
    let dimensions = text.lines().next().context("the file is empty")?.split(' ').count();
    let points = Points::new(dimensions, text.split_whitespace().map(str::parse).collect::<Result<_, _>>()?);
    let settings = Settings::new(USUAL_SPREAD, nodes.parse()?);
    let timed = |_| {
        let started = Instant::now();
        let map = Map::fit(&points, &settings);
        (started.elapsed(), map)
    };
    let (time, map) = (0..5).map(timed).min_by_key(|run| run.0).context("no run")?;
    let Errors { quantisation, topographic } = Errors::of(&map.place_all(&points));
    let result = serde_json::json!({
        "seconds": time.as_secs_f64(), "nodes": map.nodes(), "quantisation": quantisation, "topographic": topographic,
    });
    println!("{result}");
    Ok(())
}
