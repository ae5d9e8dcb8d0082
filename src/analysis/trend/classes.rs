//! The classes of a move, and the boundaries between them.

use std::fmt;

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Class {
    SharpDown,
    Down,
    Steady,
    Up,
    SharpUp,
}

impl Class {
    pub fn name(self) -> &'static str {
        match self {
            Class::SharpDown => "sharp-down",
            Class::Down => "down",
            Class::Steady => "steady",
            Class::Up => "up",
            Class::SharpUp => "sharp-up",
        }
    }

    /// 1 for the rising classes, -1 for the falling ones and 0 for steady.
    pub fn direction(self) -> f64 {
        f64::from((self as i8 - Class::Steady as i8).signum())
    }
}

/// How many classes there are: 2 to 5. An even number has no steady class, and so means "if it moves".
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Classes(usize);

impl Classes {
    /// Down or up.
    pub const DIRECTIONS: Classes = Classes(2);
    pub const ALL: [Classes; 4] = [Classes(2), Classes(3), Classes(4), Classes(5)];

    pub fn new(count: usize) -> Option<Classes> {
        (2..=5).contains(&count).then_some(Classes(count))
    }

    pub fn count(self) -> usize {
        self.0
    }

    pub fn has_steady(self) -> bool {
        self.0 % 2 == 1
    }

    /// From falling to rising.
    pub fn all(self) -> &'static [Class] {
        use Class::*;
        match self.0 {
            2 => &[Down, Up],
            3 => &[Down, Steady, Up],
            4 => &[SharpDown, Down, Up, SharpUp],
            _ => &[SharpDown, Down, Steady, Up, SharpUp],
        }
    }

    pub fn place(self, class: Class) -> usize {
        self.all().partition_point(|&other| other < class)
    }
}

impl Default for Classes {
    fn default() -> Classes {
        Classes(3)
    }
}

impl fmt::Display for Classes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Boundaries that are the same for every series, in hundredths of a percent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct FixedCuts {
    steady: u32,
    sharp: u32,
}

impl FixedCuts {
    /// Two rising percentages up to 90, such as "2,8".
    pub fn parse(text: &str) -> Option<FixedCuts> {
        let size = |part: &str| {
            let percent = part.trim().trim_end_matches('%').trim().parse::<f64>().ok()?;
            (0.01..=90.0).contains(&percent).then(|| (percent * 100.0).round() as u32)
        };
        let (steady, sharp) = text.split_once(',')?;
        Some(FixedCuts { steady: size(steady)?, sharp: size(sharp)? }).filter(|cuts| cuts.steady < cuts.sharp)
    }
}

/// A move is steady up to one size and sharp beyond another, where those classes exist. Sizes are fractions.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Cuts {
    pub steady: Option<f64>,
    pub sharp: Option<f64>,
}

impl Cuts {
    /// `sizes` are a series' past moves, without sign or zeros, in rising order. None if there are none.
    pub(super) fn new(classes: Classes, fixed: Option<FixedCuts>, sizes: &[f64]) -> Option<Cuts> {
        let last = sizes.len().checked_sub(1)?;
        let quantile = |share: f64| {
            let place = share * last as f64;
            let below = sizes[place as usize];
            let above = sizes[place.ceil() as usize];
            below + (above - below) * place.fract()
        };
        let (steady, sharp) = match (fixed, classes.count()) {
            (Some(fixed), _) => (f64::from(fixed.steady) / 1e4, f64::from(fixed.sharp) / 1e4),
            (None, 5) => (quantile(0.2), quantile(0.6)),
            (None, _) => (quantile(1.0 / 3.0), quantile(0.5)),
        };
        Some(Cuts { steady: classes.has_steady().then_some(steady), sharp: (classes.count() > 3).then_some(sharp) })
    }

    pub fn classes(self) -> Classes {
        Classes(2 + usize::from(self.steady.is_some()) + 2 * usize::from(self.sharp.is_some()))
    }

    /// The least and the greatest change of a class.
    pub(super) fn bounds(self, class: Class) -> (f64, f64) {
        let steady = self.steady.unwrap_or(0.0);
        let sharp = self.sharp.unwrap_or(f64::INFINITY);
        match class {
            Class::SharpDown => (f64::NEG_INFINITY, -sharp),
            Class::Down => (-sharp, -steady),
            Class::Steady => (-steady, steady),
            Class::Up => (steady, sharp),
            Class::SharpUp => (sharp, f64::INFINITY),
        }
    }

    /// None for no change where there is no steady class.
    pub fn class_of(self, change: f64) -> Option<Class> {
        if change.abs() <= self.steady.unwrap_or(0.0) {
            return self.steady.map(|_| Class::Steady);
        }
        Some(match (change > 0.0, self.sharp.is_some_and(|sharp| change.abs() > sharp)) {
            (true, true) => Class::SharpUp,
            (true, false) => Class::Up,
            (false, false) => Class::Down,
            (false, true) => Class::SharpDown,
        })
    }
}
