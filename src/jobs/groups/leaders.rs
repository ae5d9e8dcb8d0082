//! Finds the markets of one product, and which of them lead.

use anyhow::Result;
use foldhash::HashSet;

use crate::analysis::leaders::{Report, Settings};
use crate::jobs::Work;
use crate::market::{Series, Summary, fold};

pub struct Leaders {
    /// The product, or the family if several of its products were taken in.
    pub subject: String,
    pub report: Report,
}

/// For the product or family that a command names.
pub fn named(work: &Work, product: &str, level: Option<&str>, settings: Settings) -> Result<Leaders> {
    let family = work.select_family(product)?;
    let mut series: Vec<_> = family.iter().collect();
    series.retain(|series| level.is_none_or(|level| fold(&series.key.level) == fold(level)));
    leaders(work, &series, settings)
}

/// For a view: the markets of one series' product, or of its family if no other market has that product. The
/// series that stand for the markets come too.
pub fn around(work: &Work, own: &Summary) -> Result<(Leaders, Vec<Series>)> {
    let all = work.summaries()?;
    let family: Vec<&Summary> = all.iter().filter(|other| other.family == own.family && !other.is_combined()).collect();
    let product: Vec<&Summary> = family.iter().copied().filter(|other| other.key.product == own.key.product).collect();
    let chosen = if markets(&product) > 1 { product } else { family };
    let mut series: Vec<Series> =
        chosen.into_iter().map(|summary| work.quick_series(summary)).collect::<Result<_>>()?;
    let leaders = leaders(work, &series.iter().collect::<Vec<_>>(), Settings::default())?;
    let used: HashSet<_> = leaders.report.markets.iter().map(|market| market.series).collect();
    series.retain(|series| used.contains(&series.id));
    Ok((leaders, series))
}

fn markets(series: &[&Summary]) -> usize {
    series.iter().map(|series| &series.key.market).collect::<HashSet<_>>().len()
}

fn leaders(work: &Work, series: &[&Series], settings: Settings) -> Result<Leaders> {
    let report = Report::new(series, settings, work.progress)?;
    let ids: HashSet<_> = report.markets.iter().map(|market| market.series).collect();
    let used: Vec<&&Series> = series.iter().filter(|series| ids.contains(&series.id)).collect();
    let one_product = used.iter().all(|series| series.key.product == used[0].key.product);
    let subject = if one_product { &used[0].key.product } else { &used[0].family };
    Ok(Leaders { subject: subject.clone(), report })
}
