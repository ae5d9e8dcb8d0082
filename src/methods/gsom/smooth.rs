//! The smoothing phase: passes without growth, in which each node moves to the mean of the rows around it.

use super::points::Totals;
use super::{Errors, Map, Match, Points};

/// The neighbourhood's last width, in nodes.
const NARROWEST: f32 = 0.5;
/// A wider neighbourhood blurs the map too much to end on.
const WIDEST_KEPT: f32 = 1.5;
/// The topographic error up to which a closer fit is always preferred.
const TOLERATED: f64 = 0.045;

/// A narrower neighbourhood fits the rows better and tears the map more. It narrows with every pass, and the
/// pass that strikes the best balance is kept. Returns its cost too.
pub(super) fn smooth(mut map: Map, points: &Points, passes: usize) -> (Map, f64) {
    let widest = ((map.nodes() as f32).sqrt() / 4.0).max(1.0);
    let mut matches = map.place_all(points);
    let mut best = (f64::INFINITY, map.codebook.clone());
    for pass in 1..=passes {
        let left = 1.0 - pass as f32 / passes as f32;
        let width = NARROWEST * (widest / NARROWEST).powf(left.powf(1.5));
        settle(&mut map, points, &matches, width);
        matches = map.place_all(points);
        let errors = Errors::of(&matches);
        let excess = errors.topographic - TOLERATED;
        let cost = errors.quantisation * if excess > 0.0 { 1.1 + 2.0 * excess } else { 1.0 };
        if width <= WIDEST_KEPT && cost < best.0 {
            best = (cost, map.codebook.clone());
        } else if width < 1.0 && excess > 0.015 && best.0 < 1.1 * errors.quantisation {
            // Only a much closer fit could now make up for the tearing.
            break;
        }
    }
    map.codebook = best.1;
    (map, best.0)
}

fn settle(map: &mut Map, points: &Points, matches: &[Match], width: f32) {
    let (cells, (across, down)) = map.lattice.cells();
    let cell = |node: usize| cells[node].1 * across + cells[node].0;
    let mut totals = Totals::new(across * down, points.dimensions());
    for (row, found) in points.rows().zip(matches) {
        totals.add(cell(found.node.into()), row, 1.0);
    }
    // A Gaussian can be applied along one axis and then the other.
    let stride = 2 * points.dimensions();
    totals.cells.chunks_exact_mut(across * stride).for_each(|line| blur(line, stride, width));
    blur(&mut totals.cells, across * stride, width);
    for node in 0..cells.len() {
        for (dimension, weight) in map.codebook.weights_mut(node).enumerate() {
            *weight = totals.mean(cell(node), dimension).unwrap_or(*weight);
        }
    }
}

fn blur(values: &mut [f32], stride: usize, width: f32) {
    let before = values.to_vec();
    let reach = ((3.5 * width) as usize).min(values.len() / stride - 1);
    for steps in 1..=reach {
        let share = (-0.5 * (steps as f32 / width).powi(2)).exp();
        let shift = steps * stride;
        values[shift..].iter_mut().zip(&before).for_each(|(value, near)| *value += share * near);
        values.iter_mut().zip(&before[shift..]).for_each(|(value, near)| *value += share * near);
    }
}
