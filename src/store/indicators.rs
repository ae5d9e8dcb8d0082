//! Indicators. Each is stored as a series of a trade level that no file can name, and so has the batches, undo and
//! exchange of prices.

use anyhow::Result;

use super::{Imported, Intake, IntakeRules, Skipped, Store};
use crate::market::{Indicator, IndicatorKey, IndicatorKind, PriceSink, SeriesKey};

/// It starts with a code point that Unicode keeps out of text.
const LEVEL: &str = "\u{fdd0}indicator";

pub(super) fn is_indicator(key: &SeriesKey) -> bool {
    key.level == LEVEL
}

pub(super) fn series_key(key: IndicatorKey) -> SeriesKey {
    let IndicatorKey { kind, name, market, currency, every } = key;
    let variety = kind.name().into();
    SeriesKey { product: name, variety, market, level: LEVEL.into(), unit: String::new(), currency, every }
}

fn indicator_key(key: SeriesKey) -> IndicatorKey {
    let kind = IndicatorKind::ALL.into_iter().find(|kind| kind.name() == key.variety).unwrap_or_default();
    IndicatorKey { kind, name: key.product, market: key.market, currency: key.currency, every: key.every }
}

impl Store {
    /// In the order of their keys.
    pub fn indicators(&self) -> Result<Vec<Indicator>> {
        self.snapshot(|| {
            let reader = self.reader()?;
            let mut indicators = Vec::new();
            for (id, _) in self.indicator_digests()? {
                let (days, values) =
                    reader.marked(id)?.into_iter().map(|(figure, _)| (figure.day, figure.price)).unzip();
                indicators.push(Indicator { key: indicator_key(self.stored_key(id)?), days, values });
            }
            indicators.sort_by(|a, b| a.key.cmp(&b.key));
            Ok(indicators)
        })
    }

    /// A number and a digest for each indicator. They change whenever `indicators` would, and read no figures.
    pub fn indicator_digests(&self) -> Result<Vec<(i64, u64)>> {
        let sql = "SELECT id, digest FROM series CROSS JOIN summaries ON series = id WHERE level = ? ORDER BY identity";
        self.rows(sql, [LEVEL], |row| Ok((row.get(0)?, row.get::<_, i64>(1)? as u64)))
    }

    /// One file's indicators, as one batch.
    pub fn add_indicators(
        &self,
        source: &str,
        indicators: Vec<Indicator>,
        skipped: &[Skipped],
        rules: IntakeRules,
    ) -> Result<Imported> {
        let mut intake = Intake::default();
        indicators.into_iter().for_each(|indicator| intake.indicator(indicator));
        skipped.iter().for_each(|row| intake.skip(row.line, row.reason.clone()));
        intake.commit(self, source, rules)
    }
}
