use cropdesk::methods::gsom::{Codebook, Errors, Growth, Lattice, Map, Place, Points, Settings, growth_threshold};
use cropdesk::methods::stats::generator;
use proptest::prelude::*;
use rand::RngExt;

use crate::support::cases;

fn uniform(rows: usize, dimensions: usize, seed: u64) -> Points {
    let mut random = generator(seed);
    Points::new(dimensions, (0..rows * dimensions).map(|_| random.random()).collect())
}

/// Every node with its distance from the row, nearest first.
fn by_distance(codebook: &Codebook, nodes: usize, row: &[f32]) -> Vec<(f64, usize)> {
    let gaps = |node| codebook.weights(node).into_iter().zip(row).map(|(a, b)| f64::from(a - b).powi(2));
    let mut all: Vec<_> =
        (0..nodes).map(|node| (gaps(node).filter(|gap| !gap.is_nan()).sum::<f64>().sqrt(), node)).collect();
    all.sort_by(|a, b| a.0.total_cmp(&b.0));
    all
}

/// Nodes of one dimension, with no error yet and a threshold of 1.
fn growth(nodes: &[(Place, f32)]) -> Growth {
    let lattice = Lattice::from(nodes.iter().map(|node| node.0).collect::<Vec<_>>());
    let codebook = Codebook::new(&Points::new(1, nodes.iter().map(|node| node.1).collect()));
    Growth { map: Map { lattice, codebook }, errors: vec![0.0; nodes.len()], threshold: 1.0, max_nodes: 100 }
}

fn weight(growth: &Growth, place: Place) -> f32 {
    growth.map.codebook.weights(growth.map.lattice.node(place).unwrap())[0]
}

proptest! {
    #![proptest_config(cases(64))]
    #[test]
    fn the_two_best_nodes_are_those_of_brute_force(nodes in 2..70usize, dimensions in 1..24usize, seed: u64, blank in 1..40usize) {
        let codebook = Codebook::new(&uniform(nodes, dimensions, seed));
        let mut row = uniform(1, dimensions, !seed).row(0).to_vec();
        row.get_mut(blank).into_iter().for_each(|value| *value = f32::NAN);
        let expected = by_distance(&codebook, nodes, &row);
        let distance = |node| expected.iter().find(|other| other.1 == node).unwrap().0;
        let (best, second, square) = codebook.nearest_two(&row);
        prop_assert_ne!(best, second);
        for (found, wanted) in [(distance(best), expected[0].0), (distance(second), expected[1].0), (f64::from(square).sqrt(), expected[0].0)] {
            prop_assert!((found - wanted).abs() <= 2e-4 * wanted);
        }
    }
}

#[test]
fn the_threshold_is_minus_d_ln_sf() {
    assert!((growth_threshold(6, 0.5) - 4.158_883).abs() < 1e-5);
}

#[test]
fn the_winner_moves_most_and_gathers_its_squared_distance() {
    let line: Vec<(Place, f32)> = (0..10).map(|x| ((x, 0), 0.9 - 0.1 * f32::from(x))).collect();
    let mut growth = growth(&line);
    growth.show(&[1.0]);
    // The paper's loop: the rate decays and the neighbourhood shrinks after each update.
    let (mut expected, mut rate): (Vec<f32>, _) = (line.iter().map(|node| node.1).collect(), 0.3);
    for reach in [2, 1, 0] {
        rate *= 0.9 * (1.0 - 3.8 / 10.0);
        expected[..=reach].iter_mut().for_each(|weight| *weight += rate * (1.0 - *weight));
    }
    (0..10).for_each(|x| assert!((weight(&growth, (x, 0)) - expected[x as usize]).abs() < 1e-6));
    assert!((growth.errors[0] - 0.01).abs() < 1e-5);
}

#[test]
fn a_boundary_node_grows_between_along_or_around_its_neighbours() {
    let mut growth = growth(&[((0, 0), 0.5), ((1, 0), 0.4), ((0, 2), 0.8), ((1, 1), 0.1), ((1, 2), 0.9)]);
    growth.errors[0] = 1.0;
    growth.show(&[0.5]);
    let at = |place| weight(&growth, place);
    assert_eq!(growth.map.nodes(), 8);
    assert!((at((0, 1)) - (at((0, 0)) + at((0, 2))) / 2.0).abs() < 1e-6);
    assert!((at((-1, 0)) - (2.0 * at((0, 0)) - at((1, 0)))).abs() < 1e-6);

    let mut corner = self::growth(&[((0, 0), 0.5), ((0, 1), 0.3), ((5, 5), 0.9), ((5, 6), 0.9)]);
    corner.errors[0] = 1.0;
    corner.show(&[0.5]);
    assert!((weight(&corner, (1, 0)) - (2.0 * weight(&corner, (0, 0)) - weight(&corner, (0, 1)))).abs() < 1e-6);
}

#[test]
fn an_inner_node_shares_its_error() {
    let mut growth = growth(&[((0, 0), 0.5), ((1, 0), 0.9), ((0, 1), 0.9), ((-1, 0), 0.1), ((0, -1), 0.1)]);
    growth.errors = vec![1.0, 0.2, 0.4, 0.0, 0.5];
    growth.show(&[0.5]);
    assert_eq!(growth.map.nodes(), 5);
    growth
        .errors
        .iter()
        .zip([0.5, 0.22, 0.44, 0.0, 0.55])
        .for_each(|(found, wanted)| assert!((found - wanted).abs() < 1e-6));
}

#[test]
fn a_higher_spread_grows_more_nodes_up_to_the_limit() {
    let points = uniform(300, 3, 1);
    let nodes =
        |spread, most| Map::fit(&points, &Settings { passes: 2, starts: 1, ..Settings::new(spread, most) }).nodes();
    let sizes = [0.01, 0.3, 0.8].map(|spread| nodes(spread, 2000));
    assert!(sizes[0] < sizes[1] && sizes[1] < sizes[2], "{sizes:?}");
    assert_eq!([nodes(0.9, 4), nodes(0.9, 37)], [4, 37]);
}

#[test]
fn the_errors_follow_their_definitions() {
    let points = uniform(400, 4, 2);
    let map = Map::fit(&points, &Settings::new(0.9, 60));
    let (mut distance, mut torn) = (0.0, 0.0);
    for row in points.rows() {
        let best = by_distance(&map.codebook, map.nodes(), row);
        let [a, b] = [0, 1].map(|rank| map.lattice.places()[best[rank].1]);
        distance += best[0].0 / 400.0;
        torn += f64::from((a.0 - b.0).abs() > 1 || (a.1 - b.1).abs() > 1) / 400.0;
    }
    let errors = Errors::of(&map.place_all(&points));
    assert!((errors.quantisation - distance).abs() < 1e-4 && (errors.topographic - torn).abs() < 0.003);
}
