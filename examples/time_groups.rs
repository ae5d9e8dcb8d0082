//! Times recurrence analysis for bench/groups.py: `time_groups FILE THRESHOLD`, at dimension 4 and delay 25.

use std::time::Instant;

use cropdesk::methods::rqa::{Embedding, LineRules, Metric, Space};

const EMBEDDING: Embedding = Embedding { dimension: 4, delay: 25 };
const EPOCH: usize = 180;

/// The fastest of three runs, and its result.
fn timed<T>(work: impl Fn() -> T) -> (f64, T) {
    let once = || {
        let start = Instant::now();
        let result = work();
        (start.elapsed().as_secs_f64(), result)
    };
    [once(), once()].into_iter().fold(once(), |best, run| if run.0 < best.0 { run } else { best })
}

fn main() -> anyhow::Result<()> {
    let [_, file, threshold] = &std::env::args().collect::<Vec<_>>()[..] else { anyhow::bail!("give FILE THRESHOLD") };
    let prices = std::fs::read_to_string(file)?.lines().map(str::parse).collect::<Result<Vec<f64>, _>>()?;
    let (threshold, rules): (f64, _) = (threshold.parse()?, LineRules::default());
    let space = || Space::new(&prices, EMBEDDING, Metric::Euclidean);
    let starts = 0..(prices.len() + 1).saturating_sub(EPOCH);
    let windows: Vec<_> = starts.map(|start| start..start + EPOCH - EMBEDDING.span()).collect();
    let (whole_seconds, whole) = timed(|| space().lines(threshold, &rules).measures(&rules));
    let (epoch_seconds, epochs) = timed(|| space().epochs(&windows, threshold, &rules));
    let (search_seconds, found) = timed(|| space().threshold(0.02));
    let result = serde_json::json!({
        "whole_seconds": whole_seconds,
        "epoch_seconds": epoch_seconds,
        "search_seconds": search_seconds,
        "vectors": space().vectors(),
        "whole": whole,
        "last_epoch": epochs.last().map(|(_, measures)| measures),
        "threshold": found,
    });
    println!("{result}");
    Ok(())
}
