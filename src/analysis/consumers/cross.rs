//! One answer against income, or against any other column: the paper's Figure 10.

use rayon::prelude::*;
use serde::Serialize;
use statrs::distribution::{ChiSquared, ContinuousCDF};

use super::bands::{Band, Banding};
use super::{NoSegments, Purpose, Variable};
use crate::analysis::Outcome;
use crate::market::consumers::{Column, Role, Table};

/// Dozens of answers are looked through at once, so the usual 5% would pass several by chance.
const CHANCE: f64 = 0.01;
/// A band with fewer consumers than this has shares too rough to quote.
const FEWEST_TO_QUOTE: usize = 20;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Cross {
    pub column: String,
    pub by: String,
    pub answers: Vec<Band>,
    pub bands: Vec<Band>,
    /// Consumers, for each band and then each answer.
    pub counts: Vec<Vec<usize>>,
    /// Cramér's V.
    pub strength: f64,
    /// Of Pearson's chi-squared test.
    pub p_value: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Link {
    None,
    Slight,
    Clear,
    Strong,
}

/// The answer whose share differs most between two bands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Contrast {
    pub answer: usize,
    pub lowest: usize,
    pub highest: usize,
}

impl Cross {
    /// `by` is a column's name, its bands, and each row's band.
    fn new(variable: &Variable, column: &Column, by: (&str, &[Band], &[Option<u8>])) -> Cross {
        let answers = Banding::new(variable, column, 4);
        let mut counts = vec![vec![0; answers.bands.len()]; by.1.len()];
        for (row, band) in by.2.iter().enumerate() {
            band.zip(answers.get(row)).into_iter().for_each(|(band, answer)| counts[usize::from(band)][answer] += 1);
        }
        let across: Vec<f64> = counts.iter().map(|band| band.iter().sum::<usize>() as f64).collect();
        let down: Vec<f64> =
            (0..answers.bands.len()).map(|at| counts.iter().map(|band| band[at] as f64).sum()).collect();
        let total: f64 = across.iter().sum();
        let mut statistic = 0.0;
        for (band, across) in counts.iter().zip(&across) {
            let cells = band.iter().zip(&down).map(|(&count, down)| (count as f64, across * down / total));
            statistic +=
                cells.filter(|cell| cell.1 > 0.0).map(|(count, even)| (count - even).powi(2) / even).sum::<f64>();
        }
        let free = |totals: &[f64]| totals.iter().filter(|&&total| total > 0.0).count().saturating_sub(1) as f64;
        Cross {
            column: variable.name.clone(),
            by: by.0.into(),
            answers: answers.bands,
            bands: by.1.to_vec(),
            strength: (statistic / (total * free(&across).min(free(&down))).max(1.0)).sqrt(),
            p_value: ChiSquared::new(free(&across) * free(&down)).map_or(1.0, |chance| chance.sf(statistic)),
            counts,
        }
    }

    pub fn consumers(&self, band: usize) -> usize {
        self.counts[band].iter().sum()
    }

    pub fn share(&self, band: usize, answer: usize) -> f64 {
        self.counts[band][answer] as f64 / self.consumers(band) as f64
    }

    pub fn link(&self) -> Link {
        match self.strength {
            _ if self.p_value > CHANCE => Link::None,
            0.3.. => Link::Strong,
            0.15.. => Link::Clear,
            _ => Link::Slight,
        }
    }

    /// None where there is no link.
    pub fn contrast(&self) -> Option<Contrast> {
        let largest = (0..self.bands.len()).map(|band| self.consumers(band)).max()?;
        let bands = (0..self.bands.len()).filter(|&band| self.consumers(band) >= largest.min(FEWEST_TO_QUOTE));
        let contrast = |answer: usize| {
            let order = |a: &usize, b: &usize| self.share(*a, answer).total_cmp(&self.share(*b, answer));
            Some(Contrast { answer, lowest: bands.clone().min_by(order)?, highest: bands.clone().max_by(order)? })
        };
        let range = |own: Contrast| self.share(own.highest, own.answer) - self.share(own.lowest, own.answer);
        // Of a yes and a no, whose ranges are equal, the yes is told.
        let wider = |best, next| if range(next) > range(best) - 1e-9 { next } else { best };
        (0..self.answers.len()).filter_map(contrast).reduce(wider).filter(|_| self.link() != Link::None)
    }
}

/// Crosses the `chosen` columns, or else every described one, with `by` or else the income. The strongest first.
pub fn cross(table: &Table, variables: &[Variable], chosen: &[usize], by: Option<usize>) -> Outcome<Vec<Cross>> {
    let income = || variables.iter().position(|variable| variable.role == Role::Income);
    let by = by.or_else(income).ok_or(NoSegments::NoIncome)?;
    let all: Vec<usize> = (0..variables.len()).filter(|&at| at != by && variables[at].described()).collect();
    let chosen = if chosen.is_empty() { &all } else { chosen };
    if let Some(unfit) = chosen.iter().chain([&by]).map(|&at| &variables[at]).find(|variable| !variable.kind.usable()) {
        return Err(unfit.unfit(Purpose::Cross).into());
    }
    let banding = Banding::new(&variables[by], &table.columns[by], 5);
    let bands = (variables[by].name.as_str(), &banding.bands[..], &banding.all(table.rows())[..]);
    let mut crosses: Vec<Cross> =
        chosen.par_iter().map(|&at| Cross::new(&variables[at], &table.columns[at], bands)).collect();
    let unlinked = |cross: &Cross| cross.link() == Link::None;
    crosses.sort_by(|a, b| unlinked(a).cmp(&unlinked(b)).then(b.strength.total_cmp(&a.strength)));
    Ok(crosses)
}
