//! Where a chart's labels go and what they say.

use crate::market::{Day, Every, words};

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

impl Axis {
    /// Round values from `low` to `high`: at most about `most` of them.
    pub(super) fn ticks(self, low: f64, high: f64, most: usize) -> Vec<(f64, String)> {
        let least_step = (high - low) / most.max(1) as f64;
        if matches!(self, Axis::Dates | Axis::Months) {
            return self.date_ticks(Day(low.ceil() as i32), Day(high as i32), least_step);
        }
        let power = 10f64.powf(least_step.log10().floor());
        let step = [1.0, 2.0, 5.0].into_iter().find(|size| size * power >= least_step).unwrap_or(10.0) * power;
        let step = if self == Axis::Counts { step.max(1.0) } else { step };
        let (scale, unit) = match self {
            Axis::Percents => (100.0, "%"),
            _ if step >= 1e8 => (1e-9, "G"),
            _ if step >= 1e5 => (1e-6, "M"),
            _ if step >= 1e3 && high >= 1e4 => (1e-3, "k"),
            _ => (1.0, ""),
        };
        let decimals = (-(step * scale * 1.001).log10().floor()).clamp(0.0, 8.0) as usize;
        let values = (0..=most).map(|index| ((low / step).ceil() + index as f64) * step);
        let values = values.take_while(|&value| value <= high + step * 1e-9);
        values.map(|value| (value, words::number(value * scale, decimals) + unit)).collect()
    }

    fn date_ticks(self, first: Day, last: Day, least_days: f64) -> Vec<(f64, String)> {
        if least_days <= 14.0 && self == Axis::Dates {
            let step = [1, 2, 7].into_iter().find(|&step| f64::from(step) >= least_days).unwrap_or(14);
            let days = (first.0..=last.0).filter(|day| (day + 3) % step == 0);
            return days.map(|day| (day.into(), Day(day).format("%-d %b"))).collect();
        }
        let steps = [1, 2, 3, 4, 6, 12, 24, 60, 120, 240, 600];
        let step = steps.into_iter().find(|&months| f64::from(months) * 30.4 >= least_days).unwrap_or(1200);
        let months = Every::Month.period(first - 1) + 1..=Every::Month.period(last);
        let label = |month: i32| {
            let day = Every::Month.start(month);
            (day.0.into(), day.format(if month % 12 == 0 && self == Axis::Dates { "%Y" } else { "%b" }))
        };
        months.filter(|month| month % step == 0).map(label).collect()
    }
}
