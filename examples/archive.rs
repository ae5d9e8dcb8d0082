//! Prints a simulated national archive as CSV, for the benchmark: `archive MARKETS FIRST_DAY LAST_DAY`.
//!
//! Each market has 50 products with 2,000 quotes each, and the rows are in date order, as a ministry's are.

use std::io::{BufWriter, Write, stdout};

use anyhow::{Result, anyhow, bail};
use cropdesk::demo::prices::{CROPS, Crop};
use cropdesk::market::Day;

const PRODUCTS: usize = 50;
const QUOTES: usize = 2000;

fn main() -> Result<()> {
    let args: Vec<String> = std::env::args().skip(1).collect();
    let [markets, first, last] = &args[..] else { bail!("usage: archive MARKETS FIRST_DAY LAST_DAY") };
    let day = |text: &str| text.parse::<Day>().map_err(|error| anyhow!(error));
    let (first, last, end) = (day(first)?, day(last)?, day("2026-06-30")?);
    let mut rows = Vec::new();
    for series in 0..markets.parse::<usize>()? * PRODUCTS {
        let crop = &CROPS[series % PRODUCTS % CROPS.len()];
        let quotes = Crop { price: crop.price * 20.0, ..*crop }.quotes(100 + series as u64, end - 4000, last.max(end));
        let kept = &quotes[quotes.partition_point(|quote| quote.day <= end).saturating_sub(QUOTES)..];
        rows.extend(kept.iter().filter(|quote| (first..=last).contains(&quote.day)).map(|&quote| (series, quote)));
    }
    rows.sort_by_key(|(_, quote)| quote.day);
    let mut out = BufWriter::new(stdout().lock());
    writeln!(out, "date,product,market,unit,low,high,price")?;
    for (series, quote) in rows {
        let (product, market) = (series % PRODUCTS, series / PRODUCTS);
        let (crop, kind) = (CROPS[product % CROPS.len()].name, ["", " large", " small"][product / CROPS.len()]);
        let [low, high] = [quote.low, quote.high].map(Option::unwrap_or_default);
        writeln!(out, "{},{crop}{kind},Simulated {market:02},kg,{low},{high},{}", quote.day, quote.price)?;
    }
    Ok(out.flush()?)
}
