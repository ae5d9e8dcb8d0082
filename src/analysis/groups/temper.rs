//! How still a group's prices are, on a scale of words.

use serde::{Deserialize, Serialize};

/// By trapping time. The scale is fixed, so that a word means the same in every market.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Temper {
    Jumpy,
    Restless,
    Changeable,
    Calm,
    Steady,
    Fixed,
}

/// Tells apart the groups that share a temper.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Degree {
    Fairly,
    Plain,
    Very,
    /// So many share it that only their figures tell them apart.
    Unnamed,
}

impl Temper {
    pub(super) fn of(hold: f64) -> Temper {
        match hold {
            ..3.5 => Temper::Jumpy,
            ..5.0 => Temper::Restless,
            ..8.0 => Temper::Changeable,
            ..12.0 => Temper::Calm,
            ..40.0 => Temper::Steady,
            _ => Temper::Fixed,
        }
    }

    /// A degree for each of `count` groups of this temper, the steadiest first.
    pub(super) fn degrees(self, count: usize) -> Vec<Degree> {
        let mut degrees = match count {
            1 => vec![Degree::Plain],
            2 => vec![Degree::Fairly, Degree::Very],
            3 => vec![Degree::Fairly, Degree::Plain, Degree::Very],
            _ => vec![Degree::Unnamed; count],
        };
        if self >= Temper::Calm {
            degrees.reverse();
        }
        degrees
    }
}
