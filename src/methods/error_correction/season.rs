//! Taking the season out of a regression's columns, so that two harvests a month apart do not pass for a lead.

use std::f64::consts::TAU;

use super::Row;
use crate::methods::least_squares::LeastSquares;
use crate::methods::stats::mean;

/// With fewer rows than this to each period of the year, their means would take most of the evidence with them.
const FEWEST_YEARS: f64 = 2.5;
const MOST_HARMONICS: usize = 3;
const ROWS_FOR_A_HARMONIC: usize = 12;
const ERRATIC: f64 = 3.0;

/// Where in the year a period lies.
#[derive(Clone, Copy, Debug)]
pub struct Season {
    /// The day, week or month of the year, from 0.
    pub period: usize,
    /// The share of the year that has passed.
    pub phase: f64,
}

/// What stood for the season, and how many terms that took.
#[derive(Clone, Copy)]
pub(super) enum Removed {
    Means(usize),
    Harmonics(usize),
}

impl Removed {
    pub fn terms(self) -> usize {
        let (Removed::Means(terms) | Removed::Harmonics(terms)) = self;
        terms
    }
}

/// The periods of the year whose moves are far larger than the others'.
pub(super) fn erratic(moves: impl Iterator<Item = f64>, seasons: &[Season]) -> Vec<usize> {
    let mut squares = vec![(0.0, 0.0); seasons.iter().map(|season| season.period + 1).max().unwrap_or(0)];
    for (size, season) in moves.zip(seasons) {
        squares[season.period].0 += size * size;
        squares[season.period].1 += 1.0;
    }
    let sizes: Vec<f64> = squares.iter().map(|&(sum, count)| f64::sqrt(sum / count)).collect();
    let usual = mean(&sizes.iter().copied().filter(|size| !size.is_nan()).collect::<Vec<_>>());
    (0..sizes.len()).filter(|&period| sizes[period] > ERRATIC * usual).collect()
}

/// A long record loses the mean of each period of the year, which removes
/// a season of any shape; a short or sparse one loses a few harmonics.
pub(super) fn remove(rows: &mut [Row], seasons: &[Season]) -> Option<Removed> {
    let periods = seasons.iter().map(|season| season.period).max()? + 1;
    let mut totals = vec![(Row::default(), 0.0); periods];
    for (row, season) in rows.iter().zip(seasons) {
        let (sums, count) = &mut totals[season.period];
        sums.iter_mut().zip(row).for_each(|(sum, value)| *sum += value);
        *count += 1.0;
    }
    let occupied = totals.iter().filter(|(_, count)| *count > 0.0).count();
    if (rows.len() as f64) < FEWEST_YEARS * occupied as f64 {
        return remove_harmonics(rows, seasons);
    }
    for (row, season) in rows.iter_mut().zip(seasons) {
        let (sums, count) = &totals[season.period];
        row.iter_mut().zip(sums).for_each(|(value, sum)| *value -= sum / count);
    }
    Some(Removed::Means(occupied))
}

fn remove_harmonics(rows: &mut [Row], seasons: &[Season]) -> Option<Removed> {
    // Over a few months the harmonics are nearly collinear.
    const RIDGE: f64 = 1e-6;
    let terms = 1 + 2 * (rows.len() / ROWS_FOR_A_HARMONIC).min(MOST_HARMONICS);
    let waves: Vec<_> = seasons.iter().map(|season| waves(season.phase)).collect();
    for column in 0..Row::default().len() {
        let mut sums = LeastSquares::new(terms);
        rows.iter().zip(&waves).for_each(|(row, waves)| sums.add(&waves[..terms], row[column]));
        let fit = sums.solve(RIDGE)?;
        rows.iter_mut().zip(&waves).for_each(|(row, waves)| row[column] -= fit.predict(waves));
    }
    Some(Removed::Harmonics(terms))
}

/// A constant, then the sine and cosine of each harmonic.
fn waves(phase: f64) -> [f64; 1 + 2 * MOST_HARMONICS] {
    let mut waves = [1.0; 1 + 2 * MOST_HARMONICS];
    for harmonic in 1..=MOST_HARMONICS {
        (waves[2 * harmonic - 1], waves[2 * harmonic]) = (TAU * harmonic as f64 * phase).sin_cos();
    }
    waves
}
