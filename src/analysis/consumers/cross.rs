//! One answer against income, or against any other column: the paper's Figure 10.

use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use statrs::distribution::{ChiSquared, ContinuousCDF};

use super::variables::Reader;
use super::{Kind, Variable};
use crate::analysis::{Outcome, Reason};
use crate::market::consumers::{Column, Role, Table};
use crate::market::words::percent;

/// A variable's values as a few ordered or named groups.
pub(super) struct Grouping<'a> {
    pub labels: Vec<String>,
    reader: Reader<'a>,
    /// The highest value of each group of numbers but the last.
    edges: Option<Vec<f64>>,
}

impl<'a> Grouping<'a> {
    /// Numbers go into `most` groups of like size, or one for each value where they are that few.
    pub fn new(variable: &Variable, column: &'a Column, most: usize) -> Grouping<'a> {
        let reader = variable.reader(column);
        if !variable.levels.is_empty() {
            return Grouping { labels: variable.levels.clone(), reader, edges: None };
        }
        let every = column.values.len().div_ceil(20_011).max(1);
        let mut values: Vec<f64> = (0..column.values.len())
            .step_by(every)
            .map(|row| reader.get(row))
            .filter(|value| !value.is_nan())
            .collect();
        values.sort_unstable_by(f64::total_cmp);
        let mut edges = values.clone();
        edges.dedup();
        let exact = edges.len() <= most.max(7) && every == 1 || variable.stepped && edges.len() <= 7;
        if !exact {
            edges =
                (1..=most).filter_map(|part| values.get((part * values.len() / most).max(1) - 1).copied()).collect();
            edges.dedup();
        }
        let show = |value: f64| match value.fract() {
            0.0 if variable.kind == Kind::Number && value.abs() < 100.0 => value.to_string(),
            _ => variable.show(value),
        };
        let label = |at: usize| {
            let lowest = values[if at == 0 { 0 } else { values.partition_point(|&value| value <= edges[at - 1]) }];
            match () {
                _ if lowest == edges[at] => show(lowest),
                _ if at == 0 => format!("up to {}", show(edges[0])),
                _ if at + 1 == edges.len() => format!("over {}", show(edges[at - 1])),
                _ => format!("{} to {}", show(lowest), show(edges[at])),
            }
        };
        let labels = (0..edges.len()).map(label).collect();
        edges.pop();
        Grouping { labels, reader, edges: Some(edges) }
    }

    pub fn get(&self, row: usize) -> Option<usize> {
        let value = Some(self.reader.get(row)).filter(|value| !value.is_nan())?;
        Some(self.edges.as_ref().map_or(value as usize, |edges| edges.partition_point(|&edge| edge < value)))
    }

    pub fn all(&self, rows: usize) -> Vec<Option<u8>> {
        (0..rows).map(|row| self.get(row).map(|group| group as u8)).collect()
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Cross {
    pub column: String,
    pub by: String,
    pub answers: Vec<String>,
    pub bands: Vec<String>,
    /// Consumers, for each band and then each answer.
    pub counts: Vec<Vec<usize>>,
    /// Cramér's V.
    pub strength: f64,
    /// Of Pearson's chi-squared test.
    pub p_value: f64,
}

impl Cross {
    /// `by` is a column's name, its bands, and each row's band.
    pub(super) fn new(variable: &Variable, column: &Column, by: (&str, &[String], &[Option<u8>])) -> Cross {
        let answers = Grouping::new(variable, column, 4);
        let mut counts = vec![vec![0; answers.labels.len()]; by.1.len()];
        for (row, band) in by.2.iter().enumerate() {
            band.zip(answers.get(row)).into_iter().for_each(|(band, answer)| counts[usize::from(band)][answer] += 1);
        }
        let across: Vec<f64> = counts.iter().map(|band| band.iter().sum::<usize>() as f64).collect();
        let down: Vec<f64> =
            (0..answers.labels.len()).map(|at| counts.iter().map(|band| band[at] as f64).sum()).collect();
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
            answers: answers.labels,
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

    /// Dozens of answers are looked through at once, so the usual 5% would pass several by chance.
    pub fn link(&self) -> &'static str {
        match self.strength {
            _ if self.p_value > 0.01 => "none",
            0.3.. => "strong",
            0.15.. => "clear",
            _ => "slight",
        }
    }

    pub fn test(&self) -> String {
        let chance = if self.p_value < 0.001 { "p < 0.001".into() } else { format!("p = {:.3}", self.p_value) };
        format!("Cramér's V {:.2}, {chance}", self.strength)
    }

    pub fn sentence(&self) -> String {
        let largest = (0..self.bands.len()).map(|band| self.consumers(band)).max().unwrap_or(0);
        let bands = || (0..self.bands.len()).filter(|&band| self.consumers(band) >= largest.min(20));
        let ends = |answer: usize| {
            let order = |a: &usize, b: &usize| self.share(*a, answer).total_cmp(&self.share(*b, answer));
            let (low, high) = (bands().min_by(order)?, bands().max_by(order)?);
            Some((self.share(high, answer) - self.share(low, answer), answer, low, high))
        };
        // Of a yes and a no, whose ranges are equal, the yes is told.
        let widest = (0..self.answers.len())
            .filter_map(ends)
            .reduce(|best, next| if next.0 > best.0 - 1e-9 { next } else { best });
        match widest.filter(|_| self.link() != "none") {
            None => format!("{} has no clear link with {} ({}).", self.column, self.by, self.test()),
            Some((_, answer, low, high)) => format!(
                "{} is \"{}\" for {} where {} is \"{}\", and for {} where it is \"{}\": a {} link.",
                self.column,
                self.answers[answer],
                percent(self.share(high, answer)),
                self.by,
                self.bands[high],
                percent(self.share(low, answer)),
                self.bands[low],
                self.link(),
            ),
        }
    }
}

/// Crosses the `chosen` columns, or else every described one, with `by` or else the income. The strongest first.
pub fn cross(table: &Table, variables: &[Variable], chosen: &[usize], by: Option<usize>) -> Outcome<Vec<Cross>> {
    let by = by.or_else(|| variables.iter().position(|variable| variable.role == Role::Income));
    let by = by.ok_or_else(|| {
        Reason::new("no column has the role of income; give one that role, or cross by another column (--by)")
    })?;
    let all: Vec<usize> = (0..variables.len()).filter(|&at| at != by && variables[at].described()).collect();
    let chosen = if chosen.is_empty() { &all } else { chosen };
    if let Some(unfit) = chosen.iter().chain([&by]).map(|&at| &variables[at]).find(|variable| !variable.kind.usable()) {
        return Err(Reason::Prose(format!("\"{}\" cannot be crossed: it reads as {}", unfit.name, unfit.kind.name())));
    }
    let grouping = Grouping::new(&variables[by], &table.columns[by], 5);
    let bands = (variables[by].name.as_str(), &grouping.labels[..], &grouping.all(table.rows())[..]);
    let mut crosses: Vec<Cross> =
        chosen.par_iter().map(|&at| Cross::new(&variables[at], &table.columns[at], bands)).collect();
    crosses.sort_by(|a, b| (a.link() == "none").cmp(&(b.link() == "none")).then(b.strength.total_cmp(&a.strength)));
    Ok(crosses)
}
