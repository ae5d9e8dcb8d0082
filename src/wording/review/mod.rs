//! Words for `analysis::review`.

mod alerts;
pub mod bulletin;
mod items;

use std::fmt;

use crate::analysis::review::{Anomaly, NoScore, Phase, Pulse, Review, Scores, Standing};
use crate::catalogue::{Label, calendar, label, say, sentences};
use crate::market::{Day, Every, words};

impl Phase {
    pub fn label(self) -> Label {
        match self {
            Phase::Normal => label!(phase_normal),
            Phase::Stress => label!(phase_stress),
            Phase::Alert => label!(phase_alert),
            Phase::Crisis => label!(phase_crisis),
            Phase::ModeratelyHigh => label!(phase_moderately_high),
            Phase::AbnormallyHigh => label!(phase_abnormally_high),
        }
    }
}

impl fmt::Display for NoScore {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&match *self {
            NoScore::Short { years, months } => say!(review_score_short, years, months),
            NoScore::Patchy { percent } => say!(review_score_patchy, percent),
            NoScore::FirstOfItsMonth => say!(review_score_first_of_its_month),
            NoScore::Flat => say!(review_score_flat),
            NoScore::NoBase { months_back } => say!(review_score_no_base, months_back),
            NoScore::FewYears { years } => say!(review_score_few_years, years),
        })
    }
}

/// The phase, or the reason why there is none.
pub fn phase(scores: &Scores, anomaly: Anomaly) -> String {
    scores.of(anomaly).map_or_else(|reason| reason.to_string(), |score| anomaly.phase(score.value).label().text())
}

/// What ALPS and IFPA say of a series, and how it stands against all markets: a line for each.
pub fn unusualness(standing: &Standing) -> Vec<String> {
    let line = |anomaly: Anomaly| {
        let nominal = phase(&standing.scores, anomaly);
        let phase = match standing.real_scores.and_then(|real| real.phase(anomaly)) {
            Some(real) => say!(review_phase_and_real, nominal, real = real.label()),
            None => nominal,
        };
        if anomaly == Anomaly::Alps { say!(review_alps_line, phase) } else { say!(review_ifpa_line, phase) }
    };
    let premium = standing.premium.map(|premium| {
        say!(review_premium_line, change = words::change(premium.excess()), unusual = premium.is_unusual())
    });
    Anomaly::ALL.map(line).into_iter().chain(premium).collect()
}

impl Review {
    /// "Wed 31 Jul 2024", or "July 2024" if every market is monthly.
    pub fn date(&self) -> String {
        if self.markets.iter().all(|market| market.every == Every::Month) {
            return calendar::long_month(self.day);
        }
        say!(review_day, weekday = calendar::weekday(self.day), day = self.day)
    }
}

/// The date of a quote, without its year if that is the year of `today`.
pub fn date_near(every: Every, day: Day, today: Day) -> String {
    if every == Every::Month { calendar::month(day) } else { calendar::date_near(day, today) }
}

impl Pulse {
    pub fn sentence(&self) -> String {
        let size = words::size_of_change(self.change);
        let way = match size.as_str() {
            "0%" => "level",
            _ if self.change > 0.0 => "up",
            _ => "down",
        };
        let overall = match self.away_since {
            Some(since) => say!(review_pulse_since, way, size, since),
            None => say!(review_pulse, way, size, step = self.step),
        };
        let counts = say!(review_pulse_counts, rose = self.rose, fell = self.fell, steady = self.steady());
        sentences([overall].into_iter().chain((self.moves.len() > 1).then_some(counts)))
    }
}
