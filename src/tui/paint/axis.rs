//! Where a chart's labels go and what they say.

use super::chart::Span;
use crate::catalogue::calendar;
use crate::market::{Day, Every, words};

const DAY_STEPS: [i32; 4] = [1, 2, 7, 14];
const MONTH_STEPS: [i32; 12] = [1, 2, 3, 4, 6, 12, 24, 60, 120, 240, 600, 1200];
const DAYS_IN_A_MONTH: f64 = 30.4;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Axis {
    #[default]
    Numbers,
    /// Labelled only at whole numbers.
    Counts,
    /// Fractions, labelled in per cent.
    Percents,
    /// Values are days, as `Day` counts them.
    Dates,
    /// As dates, without years, for laying years over each other.
    Months,
}

pub(super) struct Tick {
    pub value: f64,
    pub label: String,
    pub is_year: bool,
}

impl Axis {
    /// Round values: at most about `most` of them, and never just one, which would give no scale.
    pub(super) fn ticks(self, span: Span, most: usize) -> Vec<Tick> {
        let spaced = |most: usize| {
            let least_step = (span.high - span.low) / most.max(1) as f64;
            match self {
                Axis::Dates | Axis::Months => {
                    self.dates(Day(span.low.ceil() as i32), Day(span.high as i32), least_step)
                }
                _ => self.numbers(span, least_step, most),
            }
        };
        Some(spaced(most)).filter(|ticks| ticks.len() > 1).unwrap_or_else(|| spaced(most * 2))
    }

    /// The year in which an axis of dates begins, if none of its ticks names one.
    pub(super) fn corner(self, span: Span, ticks: &[Tick]) -> Option<String> {
        let needed = self == Axis::Dates && !ticks.iter().any(|tick| tick.is_year);
        needed.then(|| Day(span.low as i32).year().to_string())
    }

    /// In at most four cells: "950", "12k", "1.5M".
    pub(super) fn brief(value: f64) -> String {
        let units = [(1e9, "G"), (1e6, "M"), (1e3, "k")];
        let (size, unit) = units.into_iter().find(|&(size, _)| value >= size * 0.9995).unwrap_or((1.0, ""));
        words::number(value / size, (value / size < 9.95).into()) + unit
    }

    fn numbers(self, span: Span, least_step: f64, most: usize) -> Vec<Tick> {
        let power = 10f64.powf(least_step.log10().floor());
        // A step of 25 needs no more digits than one of 20, but a step of 2.5 does.
        let sizes: &[f64] = if power >= 10.0 && self != Axis::Percents && span.high < 1e4 {
            &[1.0, 2.0, 2.5, 5.0]
        } else {
            &[1.0, 2.0, 5.0]
        };
        let step = sizes.iter().copied().find(|size| size * power >= least_step).unwrap_or(10.0) * power;
        let step = if self == Axis::Counts { step.max(1.0) } else { step };
        let (scale, unit) = match self {
            Axis::Percents => (100.0, "%"),
            _ if step >= 1e8 => (1e-9, "G"),
            _ if step >= 1e5 => (1e-6, "M"),
            _ if step >= 1e3 && span.high >= 1e4 => (1e-3, "k"),
            _ => (1.0, ""),
        };
        let decimals = (-(step * scale * 1.001).log10().floor()).clamp(0.0, 8.0) as usize;
        let values = (0..=most).map(|index| ((span.low / step).ceil() + index as f64) * step);
        let values = values.take_while(|&value| value <= span.high + step * 1e-9);
        values
            .map(|value| Tick { value, label: words::number(value * scale, decimals) + unit, is_year: false })
            .collect()
    }

    fn dates(self, first: Day, last: Day, least_days: f64) -> Vec<Tick> {
        let day_step = DAY_STEPS.into_iter().find(|&step| f64::from(step) >= least_days);
        if let Some(step) = day_step.filter(|_| self == Axis::Dates) {
            // Day 0 is a Thursday, so weeks are marked on Mondays.
            let days = (first.0..=last.0).filter(|day| (day + 3) % step == 0).map(Day);
            return days
                .map(|day| Tick { value: day.into(), label: calendar::day_and_month(day), is_year: false })
                .collect();
        }
        let step = MONTH_STEPS.into_iter().find(|&months| f64::from(months) * DAYS_IN_A_MONTH >= least_days);
        let months = Every::Month.period(first - 1) + 1..=Every::Month.period(last);
        let tick = |month: i32| {
            let day = Every::Month.start(month);
            let is_year = day.month() == 1 && self == Axis::Dates;
            let label = if is_year { day.year().to_string() } else { calendar::month_short(day.month()) };
            Tick { value: day.into(), label, is_year }
        };
        months.filter(|month| step.is_some_and(|step| month % step == 0)).map(tick).collect()
    }
}
