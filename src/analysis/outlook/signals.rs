//! The signals that the pooled regression weighs. Each is a log change from the latest price that some argument would
//! expect, so with no signal the forecast is no change.

use serde::{Deserialize, Serialize};

use super::context::{Context, contexts};
use super::festive::Festive;
use super::panel::{Case, Panel};
use super::peers::Peers;
use super::skill::skills;
use crate::methods::timeseries::Prior;

/// The signals in the groups that a reader is told of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Driver {
    Season,
    Festivals,
    /// The pull back to its usual level.
    UsualLevel,
    LatestQuotes,
    OtherMarkets,
    Inflation,
}

impl Driver {
    pub const ALL: [Driver; 6] = {
        use Driver::*;
        [Season, Festivals, UsualLevel, LatestQuotes, OtherMarkets, Inflation]
    };
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Signal {
    /// The part of the last days' departure from the period's mean that is expected to fade.
    FadingQuotes,
    LastQuote,
    LastFewDays,
    LastMoreDays,
    /// Part of a late rise is the rise that the structural model expected anyway.
    Foreseen,
    /// How this period has ended against its mean in earlier years.
    UsualEnding,
    LastChange,
    RecentMedian,
    /// The structural model's forecast, as far as that model has earned trust.
    Structural,
    OwnSeason,
    FamilySeason,
    CurrencySeason,
    Festivals,
    Reversion,
    Anomaly,
    RealLevel,
    ProductChange,
    FamilyChange,
    RecentGap,
    UsualGap,
    MedianMarket,
    MissedMove,
    CurrencyChange,
    Inflation,
    /// Prices rise more often than they fall, the more so the more they move.
    Creep,
}

pub const COUNT: usize = 25;

/// Each signal with the coefficient that a new desk starts from, and how freely its own prices may change that.
/// Inflation is given little freedom, since a store holds few spells of it to learn from.
pub const SIGNALS: [(Signal, Driver, Prior); COUNT] = [
    (Signal::FadingQuotes, Driver::LatestQuotes, Prior::new(0.8, 0.7)),
    (Signal::LastQuote, Driver::LatestQuotes, Prior::new(-0.2, 1.0)),
    (Signal::LastFewDays, Driver::LatestQuotes, Prior::new(0.3, 1.0)),
    (Signal::LastMoreDays, Driver::LatestQuotes, Prior::new(0.2, 1.0)),
    (Signal::Foreseen, Driver::LatestQuotes, Prior::new(-0.2, 0.7)),
    (Signal::UsualEnding, Driver::Season, Prior::new(0.0, 1.0)),
    (Signal::LastChange, Driver::LatestQuotes, Prior::new(0.0, 1.0)),
    (Signal::RecentMedian, Driver::LatestQuotes, Prior::new(0.0, 1.0)),
    (Signal::Structural, Driver::UsualLevel, Prior::new(1.0, 0.3)),
    (Signal::OwnSeason, Driver::Season, Prior::new(0.3, 0.5)),
    (Signal::FamilySeason, Driver::Season, Prior::new(0.25, 0.5)),
    (Signal::CurrencySeason, Driver::Season, Prior::new(0.25, 0.4)),
    (Signal::Festivals, Driver::Festivals, Prior::new(0.8, 0.5)),
    (Signal::Reversion, Driver::UsualLevel, Prior::new(0.05, 0.3)),
    (Signal::Anomaly, Driver::UsualLevel, Prior::new(0.0, 0.5)),
    (Signal::RealLevel, Driver::UsualLevel, Prior::new(0.2, 0.3)),
    (Signal::ProductChange, Driver::OtherMarkets, Prior::new(0.0, 1.0)),
    (Signal::FamilyChange, Driver::OtherMarkets, Prior::new(0.0, 1.0)),
    (Signal::RecentGap, Driver::OtherMarkets, Prior::new(0.1, 1.0)),
    (Signal::UsualGap, Driver::OtherMarkets, Prior::new(0.3, 1.0)),
    (Signal::MedianMarket, Driver::OtherMarkets, Prior::new(0.1, 0.5)),
    (Signal::MissedMove, Driver::OtherMarkets, Prior::new(0.7, 0.0)),
    (Signal::CurrencyChange, Driver::Inflation, Prior::new(0.1, 0.5)),
    (Signal::Inflation, Driver::Inflation, Prior::new(0.5, 0.2)),
    (Signal::Creep, Driver::Inflation, Prior::new(0.03, 0.02)),
];

/// The structural model is trusted in full from this skill on.
const SKILL_FOR_TRUST: f64 = 0.2;
/// A gap closes by 1/e in this many months, if it closes.
const CLOSING_MONTHS: f64 = 3.0;
/// An unproven season is held within this many usual errors, so that one step in the past is not expected yearly.
const LARGEST_SEASON: f64 = 3.0;

/// Everything that the signals are made from.
pub struct Evidence {
    pub peers: Peers,
    /// By row.
    pub contexts: Vec<Context>,
    structural_skills: Vec<f32>,
    festive: Festive,
}

impl Evidence {
    pub fn new(panel: &Panel) -> Evidence {
        let peers = Peers::new(panel);
        let contexts = contexts(panel, &peers);
        let errors = |case: Case, step: usize, outcome: f64| {
            let from_mean = outcome + case.standing().late.last;
            [from_mean - f64::from(case.reading().path[step]), from_mean]
        };
        let (structural_skills, festive) =
            rayon::join(|| skills(panel, &peers, &contexts, errors), || Festive::learn(panel, &peers, &contexts));
        Evidence { peers, contexts, structural_skills, festive }
    }

    /// The share of the error of repeating the last mean that the structural model has saved.
    pub fn structural_skill(&self, case: Case) -> f64 {
        self.structural_skills[case.row].into()
    }

    /// From 0 for a staple, which has little season and may not come back, to 1 for seasonal produce.
    pub fn trust(&self, case: Case) -> f64 {
        let earned = (self.structural_skill(case) / SKILL_FOR_TRUST).clamp(0.0, 1.0);
        earned * self.contexts[case.row].familiarity
    }

    /// The drift of all prices in the series' currency, a period.
    pub fn inflation(&self, case: Case) -> f64 {
        self.peers.currencies.of(case.index).at(case.period()).inflation
    }

    /// In the order of `SIGNALS`.
    pub fn signals(&self, case: Case, step: usize) -> [f64; COUNT] {
        let Context { distances, mobility, familiarity, volatility, missed_move, .. } = self.contexts[case.row];
        let means = &case.member.means;
        let reading = case.reading();
        let standing = case.standing();
        let late = standing.late;
        let family = self.peers.families.of(case.index).at(case.period());
        let currency = self.peers.currencies.of(case.index).at(case.period());
        let months = means.settings.in_months(step + 1 + standing.gap);
        let closed = -(-months / CLOSING_MONTHS).exp_m1();
        let largest_season = LARGEST_SEASON * self.contexts[case.row].scale(step + 1 + standing.gap);
        let season = |effect: f32| f64::from(effect).clamp(-largest_season, largest_season);
        let carry = f64::from(reading.carry[step]).clamp(0.0, 1.0);
        let trust = self.trust(case);
        let doubt = 1.0 - trust;
        let value = |signal| match signal {
            Signal::FadingQuotes => {
                let departure = 0.4 * late.last + 0.35 * late.few_days + 0.25 * late.more_days;
                -departure * (1.0 - carry)
            }
            Signal::LastQuote => late.last,
            Signal::LastFewDays => late.few_days - late.last,
            Signal::LastMoreDays => late.more_days - late.last,
            Signal::Foreseen if case.member.series.key.every == means.settings.every || standing.gap > 0 => 0.0,
            Signal::Foreseen => trust * f64::from(reading.path[0]) * carry,
            Signal::UsualEnding => trust * self.contexts[case.row].usual_ending,
            Signal::LastChange => means.change(case.place).unwrap_or(0.0),
            Signal::RecentMedian => distances.to_recent_median,
            Signal::Structural => trust * f64::from(reading.path[step]),
            Signal::OwnSeason => doubt * season(reading.season[step]),
            Signal::FamilySeason => doubt * season(family.season[step]),
            Signal::CurrencySeason => doubt * season(currency.season[step]),
            Signal::Festivals => volatility * self.festive.effect(case, step),
            Signal::Reversion => doubt * f64::from(reading.path[step] - reading.season[step]),
            Signal::Anomaly => reading.anomaly.into(),
            Signal::RealLevel => doubt * closed * distances.to_real_level,
            Signal::ProductChange => self.peers.products.of(case.index).at(case.period()).link.change,
            Signal::FamilyChange => family.link.change,
            Signal::RecentGap => distances.to_recent_gap,
            Signal::UsualGap => closed * distances.to_usual_gap,
            Signal::MedianMarket => closed * distances.to_median_market,
            Signal::MissedMove => missed_move,
            Signal::CurrencyChange => currency.link.change,
            Signal::Inflation => doubt * currency.inflation * (step + 1) as f64,
            Signal::Creep => doubt * volatility * means.settings.in_months(step + 1),
        };
        // Far outside its earlier range, only the currency's drift still says where a price will go.
        SIGNALS
            .map(|(signal, ..)| value(signal) * mobility * if signal == Signal::Inflation { 1.0 } else { familiarity })
    }
}
