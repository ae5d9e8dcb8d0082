//! Walks forward through the series that are quoted at one rhythm. At each period end it first learns from the
//! outcomes that have just completed and then forecasts, so nothing can look ahead.

use rayon::prelude::*;

use super::Model;
use super::bands::{Habit, Spreads};
use super::blend::{Blend, Shares};
use super::pooled::{Signs, regression};
use super::sheet::{Sheet, changeovers};
use crate::methods::least_squares::dot;

/// The years over which past errors fade by 1/e.
const WEIGHT_MEMORY: f64 = 6.0;
const BAND_MEMORY: f64 = 3.0;

#[derive(Clone, Copy, Default)]
struct Cell {
    /// What the model across series adds to the structural forecast.
    correction: f32,
    blend: f32,
    /// The expected size of the chosen model's error.
    scale: f32,
}

/// What had been learnt by one period end.
#[derive(Clone, Copy)]
pub struct Lesson {
    pub shares: Shares,
    pub reaches: [f64; 2],
}

/// Everything for one step ahead.
pub struct Column {
    /// By series, then place.
    cells: Vec<Vec<Cell>>,
    /// From the pool's first period on.
    lessons: Vec<Lesson>,
}

pub struct Pool<'a> {
    pub sheets: Vec<Sheet<'a>>,
    /// By series.
    pub changeovers: Vec<Vec<i32>>,
    first: i32,
    columns: Vec<Column>,
}

/// Every member is given the correction, or the latest quotes would count only as much as the pooled model's
/// share. A member that could not be fitted hands its share to that model.
fn members(sheet: &Sheet, place: usize, step: usize, correction: f32) -> Shares {
    let structural = sheet.own_forecast(Model::Structural, place, step).unwrap_or(0.0);
    Model::MEMBERS.map(|model| sheet.own_forecast(model, place, step).unwrap_or(structural) + f64::from(correction))
}

fn forecast(sheet: &Sheet, cell: Cell, model: Model, place: usize, step: usize) -> Option<f64> {
    match model {
        Model::Default => Some(cell.blend.into()),
        Model::Pooled => Some(sheet.own_forecast(model, place, step)? + f64::from(cell.correction)),
        _ => sheet.own_forecast(model, place, step),
    }
}

impl Column {
    fn walk(sheets: &[Sheet], signs: &[Vec<Signs>], periods: std::ops::Range<i32>, step: usize) -> Column {
        let settings = sheets[0].settings;
        let fade = |years: f64| 1.0 - 1.0 / (years * settings.year());
        let mut cells: Vec<Vec<Cell>> = signs.iter().map(|signs| vec![Cell::default(); signs.len()]).collect();
        let (mut pooled, mut blend, mut spreads) = (regression(), Blend::new(), Spreads::new());
        let mut habits = vec![Habit::default(); sheets.len()];
        let mut lessons = Vec::with_capacity(periods.len());
        for period in periods {
            for (index, sheet) in sheets.iter().enumerate() {
                let Some(place) = sheet.origin_place(period - step as i32 - 1) else { continue };
                let Some(outcome) = sheet.prices.outcome(place, step).filter(|_| !sheet.still(place)) else { continue };
                let (cell, spread) = (cells[index][place], sheet.spread(place));
                let standing = &sheet.prices.standings[place];
                if standing.gap == 0 && standing.known > settings.years(1) {
                    let errors = members(sheet, place, step, cell.correction).map(|member| (outcome - member) / spread);
                    let uncorrected = errors[0] + f64::from(cell.correction) / spread;
                    pooled.learn(&signs[index][place].inputs(sheet, place, step), uncorrected);
                    blend.learn(&errors);
                }
                if let Some(forecast) = forecast(sheet, cell, settings.model, place, step) {
                    spreads.learn((outcome - forecast) / f64::from(cell.scale));
                    let error = (outcome - forecast) / sheet.spread_at(place, step);
                    habits[index].learn(error, fade(BAND_MEMORY));
                }
            }
            pooled.refit();
            blend.refit(fade(WEIGHT_MEMORY));
            spreads.fade(fade(BAND_MEMORY));
            lessons.push(Lesson { shares: blend.shares, reaches: spreads.reaches() });
            for (index, sheet) in sheets.iter().enumerate() {
                let Some(place) = sheet.origin_place(period) else { continue };
                let cell = &mut cells[index][place];
                cell.scale = (sheet.spread_at(place, step) * habits[index].size()) as f32;
                if !sheet.still(place) {
                    let inputs = signs[index][place].inputs(sheet, place, step);
                    cell.correction = (pooled.predict(&inputs) * sheet.spread(place)) as f32;
                    cell.blend = dot(&blend.shares, &members(sheet, place, step, cell.correction)) as f32;
                }
            }
        }
        Column { cells, lessons }
    }
}

impl<'a> Pool<'a> {
    /// `sheets` is not empty.
    pub fn new(sheets: Vec<Sheet<'a>>) -> Pool<'a> {
        let first = sheets.iter().map(|sheet| sheet.prices.first).min().unwrap_or(0);
        let end = sheets.iter().map(|sheet| sheet.prices.first + sheet.prices.logs.len() as i32).max().unwrap_or(0);
        let signs = |sheet: &Sheet| (0..sheet.prices.logs.len()).map(|place| Signs::new(sheet, place)).collect();
        let signs: Vec<Vec<Signs>> = sheets.par_iter().map(signs).collect();
        let steps = (0..sheets[0].settings.longest_horizon()).into_par_iter();
        let columns = steps.map(|step| Column::walk(&sheets, &signs, first..end, step)).collect();
        Pool { changeovers: changeovers(&sheets), sheets, first, columns }
    }

    /// As a log change from the latest mean. `place` is one that `Sheet::origin_place` gave.
    pub fn forecast(&self, index: usize, model: Model, place: usize, step: usize) -> Option<f64> {
        forecast(&self.sheets[index], self.columns[step].cells[index][place], model, place, step)
    }

    pub fn scale(&self, index: usize, place: usize, step: usize) -> f64 {
        f64::from(self.columns[step].cells[index][place].scale) * self.sheets[index].youth(place)
    }

    pub fn lesson(&self, index: usize, place: usize, step: usize) -> Lesson {
        self.columns[step].lessons[(self.sheets[index].prices.first - self.first) as usize + place]
    }

    /// The chosen model's forecast, and the half-widths of its bands.
    pub fn guess(&self, index: usize, place: usize, step: usize) -> Option<Guess> {
        let change = self.forecast(index, self.sheets[index].settings.model, place, step)?;
        let scale = self.scale(index, place, step);
        Some(Guess { change, reaches: self.lesson(index, place, step).reaches.map(|reach| reach * scale) })
    }
}

/// A forecast with its bands, all in log changes.
#[derive(Clone, Copy)]
pub struct Guess {
    pub change: f64,
    pub reaches: [f64; 2],
}
