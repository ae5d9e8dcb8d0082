//! An item of several alerts in one line, and its weightiest parts in a few more.

use foldhash::HashSet;

use crate::analysis::review::{Alert, Finding, Item, Kind, Subject};
use crate::catalogue::{Label, label, list, say, sentences};
use crate::market::words::price;

/// The kinds that a line has room to count.
const KINDS_NAMED: usize = 2;
const PARTS_NAMED: usize = 3;

impl Kind {
    fn label(self) -> Label {
        match self {
            Kind::Conflict => label!(review_kind_conflict),
            Kind::Republished => label!(review_kind_republished),
            Kind::Floor | Kind::Ceiling => label!(review_kind_limit),
            Kind::Suspect => label!(review_kind_suspect),
            Kind::Source => label!(review_kind_source),
            Kind::Late => label!(review_kind_late),
            Kind::Rise => label!(review_kind_rise),
            Kind::Fall => label!(review_kind_fall),
            Kind::Unquoted => label!(review_kind_unquoted),
            Kind::LowArrivals => label!(review_kind_low_arrivals),
            Kind::HighArrivals => label!(review_kind_high_arrivals),
            Kind::Surge => label!(review_kind_surge),
            Kind::Alps => label!(review_kind_alps),
            Kind::Ifpa => label!(review_kind_ifpa),
            Kind::Unusual => label!(review_kind_unusual),
            Kind::Band => label!(review_kind_band),
            Kind::Correction => label!(review_kind_correction),
            Kind::Sentiment => label!(review_kind_sentiment),
            Kind::Behaviour => label!(review_kind_behaviour),
        }
    }
}

impl Item {
    pub fn title(&self) -> String {
        let count = self.counts.iter().map(|(_, count)| count).sum::<usize>();
        match &self.subject {
            Subject::First | Subject::Spike => self.first().title(),
            Subject::Market(name) if name.is_empty() => say!(review_the_market),
            Subject::Product(name) | Subject::Market(name) => name.clone(),
            Subject::Several if self.first().kind() == Kind::Late => say!(review_markets_count, count),
            Subject::Several | Subject::Spikes => say!(review_series_count, count),
            Subject::Earlier => say!(review_earlier),
        }
    }

    pub fn headline(&self) -> String {
        let findings = (&self.first().finding, self.parts.get(1).map(|part| &part.finding));
        match (&self.subject, findings) {
            (Subject::Spike, (Finding::Move(out), Some(Finding::Move(back)))) => {
                say!(review_spike, up = out.ratio > 1.0, peak = price(out.to), price = price(back.to))
            }
            (Subject::First | Subject::Spike, (_, None)) => self.first().headline(),
            (Subject::First | Subject::Spike, _) => {
                say!(review_and_related, headline = self.first().headline(), count = self.parts.len() - 1)
            }
            (Subject::Product(_), _) => self.counted(|what, count| say!(review_in_markets, what, count)),
            (Subject::Market(_), _) => self.counted(|what, count| say!(review_in_products, what, count)),
            (Subject::Several, _) => self.first().kind().label().text(),
            (Subject::Spikes, _) => say!(review_spikes),
            (Subject::Earlier, _) => say!(review_earlier_moves, count = self.parts.len()),
        }
    }

    /// The first kind in full, and the next in brief.
    fn counted(&self, in_full: impl Fn(Label, usize) -> String) -> String {
        let mut counts = self.counts.iter().take(KINDS_NAMED).map(|&(kind, count)| (kind.label(), count));
        let first = counts.next().map(|(what, count)| in_full(what, count)).unwrap_or_default();
        counts.fold(first, |first, (what, count)| say!(review_and_in, first, what, count))
    }

    pub fn detail(&self) -> String {
        if let [only] = &self.parts[..] {
            return only.detail();
        }
        if matches!(self.subject, Subject::Market(_)) {
            let mut seen = HashSet::default();
            let names = self.parts.iter().map(Alert::title).filter(|title| seen.insert(title.clone()));
            return say!(review_products, names = list(names));
        }
        let named = self.parts.iter().take(PARTS_NAMED);
        sentences(named.map(|part| say!(review_part, title = part.title(), headline = part.headline())))
    }
}
