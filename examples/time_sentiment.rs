//! Times the classifier for bench/sentiment.py: `time_sentiment TRAIN.csv TEST.csv ROWS.txt`.
//!
//! ROWS.txt gets the features of every example, so that scikit-learn can be given the very same ones.

use std::io::Write;
use std::time::Instant;

use cropdesk::market::posts::Lean;
use cropdesk::methods::text::{Classifier, Lexicon, Text, Training, Vocabulary};

fn sided(path: &str) -> anyhow::Result<Vec<(String, i8)>> {
    let rows: Vec<(String, String)> = csv::Reader::from_path(path)?.deserialize().collect::<Result<_, _>>()?;
    let sides = rows.into_iter().filter_map(|(text, label)| Some((text, label.parse::<Lean>().ok()? as i8)));
    Ok(sides.filter(|example| example.1 != 0).collect())
}

fn main() -> anyhow::Result<()> {
    let [_, train, test, rows] = &std::env::args().collect::<Vec<_>>()[..] else { anyhow::bail!("give three files") };
    let (train, test) = (sided(train)?, sided(test)?);
    let examples: Vec<_> = train.iter().map(|(text, side)| (text.as_str(), *side)).collect();
    let run = || {
        let start = Instant::now();
        let lexicon = Lexicon::new(&[]);
        let classifier = Classifier { model: Training::new(&lexicon, &examples).model, lexicon };
        let score = |text: &Text| classifier.judge(text, &classifier.lexicon.read(text)).score;
        let right = test.iter().filter(|(text, side)| score(&Text::new(text)) * f32::from(*side) > 0.0);
        (right.count() as f64 / test.len() as f64, start.elapsed().as_secs_f64())
    };
    // Only the first run loads the Chinese dictionary.
    let (accuracy, cold) = run();
    let seconds = (0..3).map(|_| run().1).fold(f64::INFINITY, f64::min);

    let texts = Lexicon::new(&[]).read_all(train.iter().chain(&test).map(|example| example.0.as_str()));
    let mut file = std::io::BufWriter::new(std::fs::File::create(rows)?);
    for columns in Vocabulary::learn(&texts).1 {
        writeln!(file, "{}", columns.iter().map(u32::to_string).collect::<Vec<_>>().join(" "))?;
    }
    file.flush()?;
    println!("{}", serde_json::json!({ "seconds": seconds, "cold_seconds": cold, "accuracy": accuracy }));
    Ok(())
}
