//! What the Prices tab reads from the store.

use anyhow::{Result, ensure};

use crate::analysis::prices::PriceLine;
use crate::analysis::review::Figures;
use crate::catalogue::say;
use crate::jobs::Work;
use crate::market::{Doubt, Every, Series, Summary};
use crate::store::review::{Limits, Note};

pub(super) struct Loaded {
    /// The selected series, then those that it is compared with. Each has a quote.
    pub lines: Vec<PriceLine>,
    pub figures: Option<Figures>,
    /// The newest quote, if it was left out.
    pub doubted: Option<Doubt>,
    pub notes: Vec<Note>,
    pub limits: Limits,
}

impl Loaded {
    /// `summaries` begins with the selected series.
    pub fn read(work: &Work, summaries: Vec<Summary>, every: Every) -> Result<Loaded> {
        let all: Vec<Series> = summaries.iter().map(|summary| work.quick_series(summary)).collect::<Result<_>>()?;
        let selected = &all[0];
        let history = selected.history.all();
        let doubted = selected.doubted_on(summaries[0].last).copied();
        let lines = summaries.into_iter().zip(&all).map(|(summary, series)| line(work, summary, series, every));
        Ok(Loaded {
            lines: lines.collect::<Result<_>>()?,
            figures: Figures::new(history, &history.means(Every::Month), selected.key.every),
            doubted,
            notes: work.store.notes(selected.id)?,
            limits: work
                .store
                .limits()?
                .remove(&selected.id)
                .filter(|_| work.lens().terms.is_as_quoted())
                .unwrap_or_default(),
        })
    }
}

fn line(work: &Work, summary: Summary, series: &Series, every: Every) -> Result<PriceLine> {
    let converted = !work.lens().terms.is_as_quoted();
    let summary = if converted { series.summary() } else { summary };
    let as_quoted = every <= series.key.every && !series.is_combined() && !converted;
    let quoted: Vec<_> = if as_quoted {
        work.store.marked_quotes(series.id)?.into_iter().map(|(quote, _)| quote).collect()
    } else {
        series.history.all().iter().collect()
    };
    ensure!(!quoted.is_empty(), say!(series_gone));
    Ok(PriceLine::of(summary, series, quoted, every))
}
