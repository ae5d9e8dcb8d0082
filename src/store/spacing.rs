//! Telling a file's period from the spacing of its dates.

use crate::market::{Day, Every};

/// With fewer dates in every series, a file is too short to overrule the series that it matches.
pub(super) const ENOUGH_DATES: usize = 12;
/// The fewest days between two weekly quotes, and between two monthly ones.
pub(super) const WEEKLY_GAP: i32 = 5;
pub(super) const MONTHLY_GAP: i32 = 25;

#[derive(Default)]
pub(super) struct Spacing {
    gaps: usize,
    short: usize,
    weekly: usize,
    monthly: usize,
    longest: usize,
}

impl Spacing {
    /// Takes in one series' dates, and gives their own period if they keep to one strictly.
    pub fn add(&mut self, mut days: Vec<Day>) -> Option<Every> {
        days.sort_unstable();
        days.dedup();
        self.longest = self.longest.max(days.len());
        for pair in days.windows(2) {
            let gap = pair[1] - pair[0];
            self.gaps += 1;
            self.short += usize::from(gap < WEEKLY_GAP);
            self.weekly += usize::from((WEEKLY_GAP..=9).contains(&gap) || gap % 7 == 0);
            self.monthly += usize::from(gap >= MONTHLY_GAP);
        }
        let kept = |gaps: std::ops::RangeInclusive<i32>| {
            days.len() >= ENOUGH_DATES
                && days.windows(2).filter(|pair| gaps.contains(&(pair[1] - pair[0]))).count() * 10
                    >= (days.len() - 1) * 9
        };
        [(Every::Day, 1..=4), (Every::Week, 7..=7), (Every::Month, 28..=31)]
            .into_iter()
            .find_map(|(every, gaps)| kept(gaps).then_some(every))
    }

    pub fn certain(&self) -> bool {
        self.longest >= ENOUGH_DATES
    }

    /// Whether the dates say nothing of the period: one to a series, or two that are well apart.
    pub fn silent(&self) -> bool {
        self.longest < 3 && self.short == 0
    }

    /// Whether the dates leave room for a series with this period.
    pub fn allows(&self, every: Every) -> bool {
        match every {
            Every::Day => true,
            Every::Week => self.short * 10 <= self.gaps,
            Every::Month => self.monthly * 10 >= self.gaps * 9,
        }
    }

    pub fn likeliest(&self) -> Every {
        // One gap is no rhythm.
        if self.longest < 3 {
            Every::Day
        } else if self.allows(Every::Month) {
            Every::Month
        } else if self.allows(Every::Week) && self.weekly * 10 >= self.gaps * 7 {
            Every::Week
        } else {
            Every::Day
        }
    }
}
