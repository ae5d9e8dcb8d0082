//! Where the outlook and the trend's calls speak of the same weeks. They are separate models, so now and then they
//! lean apart, and then the outlook claims no direction.

use super::{Latest, Step};
use crate::analysis::trend::{Brief, Lean};
use crate::market::{Day, Every};

/// A smaller change from the latest price is spoken of as none.
pub const LEVEL: f64 = 0.005;

/// The middle of the week or month that a call is about.
fn middle(call: &Brief) -> Day {
    let count = call.ahead.count() as i32;
    match call.every {
        Every::Month => Every::Month.start(Every::Month.period(call.origin) + count) + 14,
        _ => call.origin + (7 * count - 3),
    }
}

impl Step {
    /// The furthest call that falls in this step's period and leans the other way, unless another leans with it.
    /// A call from another price is out of date, or answers another question.
    pub fn opposed_by<'a>(&self, calls: &'a [Brief], latest: &Latest, every: Every) -> Option<&'a Brief> {
        let (along, against) = match latest.change_to(self) {
            change if change >= LEVEL => (Lean::Dearer, Lean::Cheaper),
            change if change <= -LEVEL => (Lean::Cheaper, Lean::Dearer),
            _ => return None,
        };
        let calls = calls.iter().filter(|call| (call.base / latest.price - 1.0).abs() < 1e-6);
        let mut calls = calls.filter(|call| every.period(middle(call)) == every.period(self.period));
        if calls.clone().any(|call| call.lean == along) { None } else { calls.rfind(|call| call.lean == against) }
    }
}
