//! Reads bytes as a file of prices, with no store behind it.

use std::path::Path;

use clap::Parser;
use cropdesk::import::{Input, Options, prices};
use cropdesk::market::{Every, Indicator, PriceRow, PriceSink, Skip, Source};

#[derive(Debug, Default)]
pub struct Read {
    pub sources: Vec<Source>,
    pub rows: Vec<(usize, PriceRow)>,
    pub skipped: Vec<(u32, String)>,
    pub indicators: Vec<Indicator>,
    pub notes: Vec<String>,
}

impl PriceSink for Read {
    fn series(&mut self, source: Source) -> usize {
        self.sources.push(source);
        self.sources.len() - 1
    }

    fn row(&mut self, series: usize, row: PriceRow) -> anyhow::Result<()> {
        self.rows.push((series, row));
        Ok(())
    }

    fn indicator(&mut self, indicator: Indicator) {
        self.indicators.push(indicator);
    }

    fn skip(&mut self, line: u32, reason: Skip) {
        self.skipped.push((line, reason.to_string()));
    }
}

impl Read {
    /// Each quote as "Tomato/Central/kg 2024-01-05 40 [35 45] x120", without the parts that it lacks.
    pub fn quotes(&self) -> Vec<String> {
        let line = |(series, PriceRow { quote, .. }): &(usize, PriceRow)| {
            let source = &self.sources[*series];
            let mut parts = source.key.parts();
            parts[6] = source.every.map_or("", |every| match every {
                Every::Day => "daily",
                Every::Week => "weekly",
                Every::Month => "monthly",
            });
            let name = parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("/");
            let range = quote.low.zip(quote.high).map(|(low, high)| format!(" [{low} {high}]")).unwrap_or_default();
            let volume = quote.volume.map(|volume| format!(" x{volume}")).unwrap_or_default();
            format!("{name} {} {}{range}{volume}", quote.day, quote.price)
        };
        self.rows.iter().map(line).collect()
    }

    pub fn prices(&self) -> Vec<f64> {
        self.rows.iter().map(|(_, row)| row.quote.price).collect()
    }

    pub fn days(&self) -> Vec<String> {
        self.rows.iter().map(|(_, row)| row.quote.day.to_string()).collect()
    }
}

pub fn options(flags: &str) -> Options {
    #[derive(Parser)]
    struct Flags {
        #[command(flatten)]
        options: Options,
    }
    Flags::parse_from(["import"].into_iter().chain(flags.split_whitespace())).options
}

pub fn read_path(path: &Path, flags: &str) -> Result<Read, String> {
    let mut read = Read::default();
    let reading = prices::read(&Input::new(path), &options(flags), &mut read).map_err(|error| format!("{error:#}"))?;
    Ok(Read { notes: reading.notes, ..read })
}

pub fn read_named(name: &str, bytes: impl AsRef<[u8]>, flags: &str) -> Result<Read, String> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join(name), bytes).unwrap();
    read_path(&folder.path().join(name), flags)
}

#[track_caller]
pub fn read(bytes: impl AsRef<[u8]>, flags: &str) -> Read {
    read_named("file.csv", bytes, flags).unwrap()
}

#[track_caller]
pub fn refusal(bytes: impl AsRef<[u8]>, flags: &str) -> String {
    read_named("file.csv", bytes, flags).map(|read| read.quotes()).unwrap_err()
}
