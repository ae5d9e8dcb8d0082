//! Turning a table's rows into points between 0 and 1.

use std::str::FromStr;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::variables::{Kind, Reader, Variable};
use crate::market::consumers::{Summed, Table};
use crate::market::words::{Expected, one_of};
use crate::methods::gsom::{Field, Points, bell_fits, relevance};
use crate::methods::stats::{extent, mean, variance};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Scale {
    /// Long tails are drawn in, extremes capped, and columns weighted by how much they have to say.
    #[default]
    Robust,
    /// From the lowest value to the highest, as in the paper.
    MinMax,
    /// Three standard deviations either side of the mean.
    Standard,
    Rank,
}

impl Scale {
    pub const ALL: [Scale; 4] = [Scale::Robust, Scale::MinMax, Scale::Standard, Scale::Rank];

    pub fn name(self) -> &'static str {
        ["robust", "minmax", "standard", "rank"][self as usize]
    }
}

impl FromStr for Scale {
    type Err = Expected;

    fn from_str(name: &str) -> Result<Scale, Expected> {
        one_of(name, &Scale::ALL, Scale::name)
    }
}

/// Takes a value to 0..1.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Curve {
    /// Straight from `low` to `high` if `bend` is 0, and more like a logarithm the larger it is.
    Bent { low: f64, high: f64, bend: f64 },
    /// Evenly spaced quantiles.
    Ranks(Vec<f64>),
}

impl Curve {
    pub fn fit(values: impl Iterator<Item = f64>, scale: Scale) -> Curve {
        let mut values: Vec<f64> = values.filter(|value| !value.is_nan()).collect();
        values.sort_unstable_by(f64::total_cmp);
        let straight = |low, high| Curve::Bent { low, high, bend: 0.0 };
        let Some(last) = values.len().checked_sub(1) else { return straight(0.0, 1.0) };
        let quantiles = |count: usize| (0..=count).map(|at| values[at * last / count]).collect::<Vec<_>>();
        match scale {
            Scale::MinMax => straight(values[0], values[last]),
            Scale::Standard => {
                let centre = mean(&values);
                let reach = 3.0 * variance(&values).sqrt();
                straight(centre - reach, centre + reach)
            }
            Scale::Rank => Curve::Ranks(quantiles(last.clamp(1, 256))),
            Scale::Robust => {
                let cut = (values.len() / 100).max(1).min(last / 4);
                let cut = if values[cut] < values[last - cut] { cut } else { 0 };
                let [low, high] = [values[cut], values[last - cut]];
                let typical = quantiles(last.clamp(1, 400));
                // Never more than a logarithm's bend, which would magnify the differences among small buyers.
                let most = if low > 0.0 { (high / low - 1.0).min(100.0) } else { 30.0 };
                let tried = [0.0, 1.0, 3.0, 10.0, 30.0, 100.0]
                    .map(|bend: f64| (bend.min(most), likelihood(&typical, low, high, bend.min(most))));
                let best =
                    tried.into_iter().fold(tried[0], |best, next| if next.1 > best.1 + 0.005 { next } else { best });
                Curve::Bent { low, high, bend: best.0 }
            }
        }
    }

    pub fn apply(&self, value: f64) -> f64 {
        match self {
            _ if value.is_nan() => value,
            Curve::Bent { low, high, .. } if high <= low => 0.5,
            &Curve::Bent { low, high, bend } => {
                let share = ((value - low) / (high - low)).clamp(0.0, 1.0);
                if bend == 0.0 { share } else { (1.0 + bend * share).ln() / (1.0 + bend).ln() }
            }
            Curve::Ranks(steps) => {
                let ends = steps.partition_point(|&step| step < value) + steps.partition_point(|&step| step <= value);
                ends as f64 / (2 * steps.len()) as f64
            }
        }
    }
}

/// Box and Cox's measure of a bend, with two bells allowed so that two kinds of buyer are not taken for a long tail.
fn likelihood(sorted: &[f64], low: f64, high: f64, bend: f64) -> f64 {
    let bent: Vec<f64> = sorted.iter().map(|&value| Curve::Bent { low, high, bend }.apply(value)).collect();
    let (one, two) = bell_fits(&bent);
    let stretch = if bend == 0.0 { 0.0 } else { (bend / bend.ln_1p()).ln() - bend.ln_1p() * mean(&bent) };
    one.max(two) + stretch
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Feature {
    variable: Variable,
    curve: Curve,
    /// For a product, the column of which it is taken as a share.
    whole: Option<String>,
    factor: f32,
}

/// The cells of one feature in some table.
struct Source<'a> {
    reader: Reader<'a>,
    whole: Option<&'a [f64]>,
}

impl Source<'_> {
    fn get(&self, row: usize) -> f64 {
        let value = self.reader.get(row);
        self.whole.map_or(value, |whole| if whole[row] > 0.0 { value / whole[row] } else { f64::NAN })
    }
}

impl Feature {
    /// A category takes a dimension for each answer; two answers need only one.
    fn width(&self) -> usize {
        if self.variable.kind == Kind::Category && self.variable.levels.len() > 2 {
            self.variable.levels.len()
        } else {
            1
        }
    }

    fn source<'a>(&self, table: &'a Table) -> Option<Source<'a>> {
        let whole = self.whole.as_ref().and_then(|name| table.column(name)).map(|column| &column.values[..]);
        Some(Source { reader: self.variable.reader(table.column(&self.variable.name)?), whole })
    }

    fn write(&self, value: f64, cells: &mut [f32]) {
        match cells {
            _ if value.is_nan() => cells.fill(f32::NAN),
            [cell] => *cell = self.curve.apply(value) as f32 * self.factor,
            _ => {
                cells.fill(0.0);
                cells[value as usize] = self.factor;
            }
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Encoder(Vec<Feature>);

/// An encoder at work on one table. A column that the table lacks is blank throughout.
pub(super) struct Encoding<'a> {
    encoder: &'a Encoder,
    sources: Vec<Option<Source<'a>>>,
}

impl Encoder {
    /// Learns the scale of each variable from `rows`. With `shares`, products count by their share of the basket.
    pub fn fit(table: &Table, variables: &[&Variable], rows: &[usize], scale: Scale, shares: bool) -> Encoder {
        let total = table.columns.iter().find(|column| shares && column.summed == Some(Summed::Total));
        let feature = |variable: &&Variable| {
            let whole = total.filter(|_| variable.summed == Some(Summed::Product)).map(|total| total.name.clone());
            let steps = Curve::Bent { low: 0.0, high: variable.levels.len() as f64 - 1.0, bend: 0.0 };
            let mut feature = Feature { variable: (*variable).clone(), curve: steps, whole, factor: 1.0 };
            if let Some(source) = feature.source(table).filter(|_| variable.levels.is_empty()) {
                feature.curve = match scale {
                    // The extremes of a large table may lie outside its sample.
                    Scale::MinMax if rows.len() < table.rows() => {
                        let (low, high) = extent(source.reader.all());
                        Curve::Bent { low, high, bend: 0.0 }
                    }
                    _ if variable.stepped && scale == Scale::Robust => {
                        Curve::fit(rows.iter().map(|&row| source.get(row)), Scale::MinMax)
                    }
                    _ => Curve::fit(rows.iter().map(|&row| source.get(row)), scale),
                };
            }
            feature
        };
        Encoder(variables.par_iter().map(feature).collect())
    }

    /// Evens out the features' spreads, so that a yes or no does not outweigh an amount, and then quietens those
    /// that go with nothing else. Returns each one's weight.
    pub fn balance(&mut self, points: &Points) -> Vec<f64> {
        const SPREAD: f64 = 0.25;
        const QUIETEST: f64 = 0.2;
        /// The correlation from which a feature counts in full.
        const TELLING: f64 = 0.4;
        let fields = self.fields();
        let strengths = relevance(points, &fields);
        let best = strengths.iter().copied().fold(0.0, f64::max).min(TELLING);
        // Favouring the columns in which a small table happens to show a pattern would make segments of it.
        let chance = (1.5 / (points.count() as f64).sqrt()).clamp(0.05, TELLING);
        let weigh = |((feature, field), strength): ((&mut Feature, Field), f64)| {
            let values = |at| points.column(at).filter(|value| !value.is_nan()).map(f64::from).collect::<Vec<_>>();
            let spread = field.dimensions.map(|at| variance(&values(at))).sum::<f64>().sqrt();
            let weight = if best < chance { 1.0 } else { (strength / best).sqrt().clamp(QUIETEST, 1.0) };
            // A rare yes is not blown up to the spread of a common one.
            let most = if feature.width() > 1 || feature.variable.levels.len() == 2 { 0.55 } else { 1.0 };
            feature.factor = (weight * (SPREAD / spread).min(most)) as f32;
            weight
        };
        self.0.iter_mut().zip(fields).zip(strengths).map(weigh).collect()
    }

    pub fn fields(&self) -> Vec<Field> {
        let mut end = 0;
        let field = |feature: &Feature| {
            end += feature.width();
            let continuous = feature.variable.levels.is_empty() && !feature.variable.stepped && feature.whole.is_none();
            Field { dimensions: end - feature.width()..end, continuous, share: feature.whole.is_some() }
        };
        self.0.iter().map(field).collect()
    }

    pub fn variables(&self) -> impl Iterator<Item = &Variable> {
        self.0.iter().map(|feature| &feature.variable)
    }

    pub fn on<'a>(&'a self, table: &'a Table) -> Encoding<'a> {
        Encoding { encoder: self, sources: self.0.iter().map(|feature| feature.source(table)).collect() }
    }
}

impl Encoding<'_> {
    pub fn points(&self, rows: &[usize]) -> Points {
        let width = self.encoder.0.iter().map(Feature::width).sum();
        let mut values = vec![f32::NAN; rows.len() * width];
        let mut start = 0;
        for (feature, source) in self.encoder.0.iter().zip(&self.sources) {
            let own = start..start + feature.width();
            start = own.end;
            let Some(source) = source else { continue };
            for (cells, &row) in values.chunks_exact_mut(width).zip(rows) {
                feature.write(source.get(row), &mut cells[own.clone()]);
            }
        }
        Points::new(width, values)
    }
}
