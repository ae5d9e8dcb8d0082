//! The series of one rhythm side by side, period by period.

use std::ops::Range;

use super::means::{Means, Standing};
use super::origins::Origin;
use super::{Fitted, Settings};
use crate::market::Series;
use crate::methods::timeseries::{Reading, structural};

/// One series, with everything that is known about it alone.
pub struct Member<'a> {
    pub series: &'a Series,
    pub origin: Origin,
    pub means: Means,
    /// The structural model's, by place.
    pub readings: Vec<Reading>,
    pub fitted: Option<&'a Fitted>,
}

impl<'a> Member<'a> {
    pub fn new(series: &'a Series, origin: Origin, means: Means, fitted: Option<&'a Fitted>) -> Member<'a> {
        let readings = structural(&means.logs, means.settings.year());
        Member { series, origin, means, readings, fitted }
    }

    /// The last period that is over for this series. Another market in the store may have gone further.
    pub fn last_complete(&self) -> i32 {
        if self.origin.ended { i32::MAX } else { self.origin.period }
    }
}

/// One series at one period end from which it can be forecast.
#[derive(Clone, Copy)]
pub struct Case<'a> {
    pub member: &'a Member<'a>,
    /// The member's index in the panel.
    pub index: usize,
    pub place: usize,
    /// Numbers every place of every member, for tables with a value to a case.
    pub row: usize,
}

impl<'a> Case<'a> {
    pub fn period(self) -> i32 {
        self.member.means.first + self.place as i32
    }

    pub fn standing(self) -> &'a Standing {
        &self.member.means.standings[self.place]
    }

    pub fn reading(self) -> &'a Reading {
        &self.member.readings[self.place]
    }

    /// Whether others may learn from it. A combined series only repeats what its markets said.
    pub fn is_evidence(self) -> bool {
        !self.member.series.is_combined()
    }
}

pub struct Panel<'a> {
    pub settings: Settings,
    pub members: Vec<Member<'a>>,
    pub periods: Range<i32>,
    /// The row of each member's first place, and then the number of rows.
    first_rows: Vec<usize>,
    /// By period: the members that can be forecast from its end.
    roster: Vec<Vec<usize>>,
}

/// From the first period of any of them to the last.
pub fn span<'a>(means: impl Iterator<Item = &'a Means>) -> Range<i32> {
    let each = means.map(Means::periods).filter(|periods| !periods.is_empty());
    each.reduce(|a, b| a.start.min(b.start)..a.end.max(b.end)).unwrap_or_default()
}

impl<'a> Panel<'a> {
    pub fn new(members: Vec<Member<'a>>, settings: Settings) -> Panel<'a> {
        let periods = span(members.iter().map(|member| &member.means));
        let mut roster = vec![Vec::new(); periods.len()];
        let mut first_rows = vec![0];
        for (index, Member { means, .. }) in members.iter().enumerate() {
            first_rows.push(first_rows[index] + means.logs.len());
            for (_, period) in means.periods().enumerate().filter(|&(place, _)| means.can_forecast(place)) {
                roster[(period - periods.start) as usize].push(index);
            }
        }
        Panel { settings, members, periods, first_rows, roster }
    }

    pub fn rows(&self) -> usize {
        self.first_rows[self.members.len()]
    }

    /// The index of `period` in a table with a value for each of `periods`.
    pub fn column(&self, period: i32) -> usize {
        (period - self.periods.start) as usize
    }

    pub fn case(&self, index: usize, period: i32) -> Option<Case<'_>> {
        let member = &self.members[index];
        let place = member.means.place(period).filter(|&place| member.means.can_forecast(place))?;
        Some(Case { member, index, place, row: self.first_rows[index] + place })
    }

    pub fn cases(&self, period: i32) -> impl Iterator<Item = Case<'_>> + Clone {
        let roster = self.periods.contains(&period).then(|| &self.roster[self.column(period)]);
        roster.into_iter().flatten().filter_map(move |&index| self.case(index, period))
    }

    /// The cases whose outcome at `step` is known from the end of `period`, with that outcome. A forecast from
    /// inside a gap is left out, since it only repeats an older one.
    pub fn outcomes(&self, period: i32, step: usize) -> impl Iterator<Item = (Case<'_>, f64)> {
        let fresh = self.cases(period - step as i32 - 1).filter(|case| case.standing().gap == 0);
        fresh.filter_map(move |case| Some((case, case.member.means.outcome(case.place, step)?)))
    }
}
