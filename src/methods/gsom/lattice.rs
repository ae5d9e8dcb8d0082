//! The square grid on which nodes grow.

use foldhash::HashMap;
use serde::{Deserialize, Serialize};

/// Across, then down.
pub type Place = (i16, i16);

pub(super) const SIDES: [Place; 4] = [(1, 0), (0, 1), (-1, 0), (0, -1)];

pub(super) fn step(from: Place, by: Place) -> Place {
    (from.0 + by.0, from.1 + by.1)
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "Vec<Place>", into = "Vec<Place>")]
pub struct Lattice {
    places: Vec<Place>,
    nodes: HashMap<Place, usize>,
}

impl From<Vec<Place>> for Lattice {
    fn from(places: Vec<Place>) -> Lattice {
        Lattice { nodes: places.iter().copied().zip(0..).collect(), places }
    }
}

impl From<Lattice> for Vec<Place> {
    fn from(lattice: Lattice) -> Vec<Place> {
        lattice.places
    }
}

impl Lattice {
    pub fn places(&self) -> &[Place] {
        &self.places
    }

    pub fn node(&self, place: Place) -> Option<usize> {
        self.nodes.get(&place).copied()
    }

    pub(super) fn push(&mut self, place: Place) {
        self.nodes.insert(place, self.places.len());
        self.places.push(place);
    }

    /// The nodes on a node's four sides.
    pub fn neighbours(&self, node: usize) -> impl Iterator<Item = usize> {
        SIDES.into_iter().filter_map(move |side| self.node(step(self.places[node], side)))
    }

    /// Whether each is among the other's 8 neighbours.
    pub fn touching(&self, a: usize, b: usize) -> bool {
        let a = self.places[a];
        let b = self.places[b];
        (a.0 - b.0).abs().max((a.1 - b.1).abs()) <= 1
    }

    /// Every node's cell in the smallest rectangle that holds them all, and that rectangle's width and height.
    pub fn cells(&self) -> (Vec<(usize, usize)>, (usize, usize)) {
        let corner = self.places.iter().fold((0, 0), |low, place| (place.0.min(low.0), place.1.min(low.1)));
        let cells: Vec<_> =
            self.places.iter().map(|at| ((at.0 - corner.0) as usize, (at.1 - corner.1) as usize)).collect();
        let size = cells.iter().fold((0, 0), |size, cell| (size.0.max(cell.0 + 1), size.1.max(cell.1 + 1)));
        (cells, size)
    }
}
