//! Taking the season out of a regression's columns, so that two harvests a month apart do not pass for a lead.

use std::f64::consts::TAU;

use super::Row;
use crate::methods::least_squares::LeastSquares;

/// With fewer rows than this to each period of the year, their means would take most of the evidence with them.
const FEWEST_YEARS: f64 = 2.5;
const MOST_HARMONICS: usize = 3;
const ROWS_FOR_A_HARMONIC: usize = 12;

/// Where in the year a period lies.
#[derive(Clone, Copy, Debug)]
pub struct Season {
    /// The day, week or month of the year, from 0.
    pub period: usize,
    /// The share of the year that has passed.
    pub phase: f64,
}

/// Gives the number of terms that it fitted. A long record loses the mean of each period of the year, which removes
/// a season of any shape; a short or sparse one loses a few harmonics.
pub(super) fn remove(rows: &mut [Row], seasons: &[Season]) -> Option<usize> {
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
    Some(occupied)
}

fn remove_harmonics(rows: &mut [Row], seasons: &[Season]) -> Option<usize> {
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
    Some(terms)
}

/// A constant, then the sine and cosine of each harmonic.
fn waves(phase: f64) -> [f64; 1 + 2 * MOST_HARMONICS] {
    let mut waves = [1.0; 1 + 2 * MOST_HARMONICS];
    for harmonic in 1..=MOST_HARMONICS {
        (waves[2 * harmonic - 1], waves[2 * harmonic]) = (TAU * harmonic as f64 * phase).sin_cos();
    }
    waves
}
