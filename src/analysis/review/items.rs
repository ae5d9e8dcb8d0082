//! One event is one item: how alerts are gathered, and in which order they are read.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use foldhash::{HashMap, HashSet};

use super::alert::CALM_DAYS;
use super::{Alert, Finding, Kind, Scope, Standing, Today};
use crate::market::{Day, SeriesId, fold};

/// More items of one routine kind than this, such as late markets, are one.
const MOST_APART: usize = 3;
/// This many products that move alike in one market are one event, apart from staples and those watched.
const MARKET_WIDE: usize = 4;
/// A move is a return if it leaves at most this share of the move before it.
const RETURNED: f64 = 0.5;

/// What an item is about.
#[derive(Clone, Debug, PartialEq)]
pub enum Subject {
    /// That of its first part. Any others tell more of the same product.
    First,
    /// A move and its return, which are the first two parts.
    Spike,
    /// A family of products in several markets.
    Product(String),
    /// Several products of one market.
    Market(String),
    /// Alerts of one kind about unrelated series.
    Several,
    /// Moves that came back, in several markets.
    Spikes,
    /// Moves that were over long before the user came back.
    Earlier,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Item {
    pub subject: Subject,
    /// The weightiest first. Never empty.
    pub parts: Vec<Alert>,
    /// For each kind among the parts, how many markets have it, or series unless the subject is a product.
    pub counts: Vec<(Kind, usize)>,
}

impl Item {
    pub fn first(&self) -> &Alert {
        &self.parts[0]
    }

    /// Each part as an item of its own.
    pub fn opened(&self) -> Vec<Item> {
        let alone =
            |part: &Alert| Item { subject: Subject::First, parts: vec![part.clone()], counts: vec![(part.kind(), 1)] };
        self.parts.iter().map(alone).collect()
    }

    /// When its newest part was raised.
    pub fn day(&self) -> Day {
        self.parts.iter().map(|part| part.day).max().unwrap_or_default()
    }
}

/// Alerts of one theme and one family tell of the same event.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Theme {
    Dearer,
    Cheaper,
    Supply,
    Spike,
    Earlier,
    /// A kind whose alerts stand apart unless there are many.
    Routine(Kind),
}

struct Gathering<'a> {
    today: &'a Today,
    standings: HashMap<SeriesId, &'a Standing>,
}

type Groups<'a, K> = BTreeMap<K, Vec<&'a Alert>>;

pub(super) fn gather<'a>(alerts: impl Iterator<Item = &'a Alert>, today: &'a Today) -> Vec<Item> {
    let gathering = Gathering { today, standings: today.review.by_id() };
    let mut items = Vec::new();
    let mut by_market: BTreeMap<_, Vec<Vec<&Alert>>> = BTreeMap::new();
    for ((theme, _), parts) in gathering.by_event(alerts) {
        let stands_out = |part: &&Alert| today.reader.watches(part) || gathering.of(part).is_staple();
        match theme {
            Theme::Routine(Kind::Floor | Kind::Ceiling | Kind::Source) => items.extend(gathering.apart(parts)),
            Theme::Routine(_) if parts.len() <= MOST_APART => items.extend(gathering.apart(parts)),
            Theme::Routine(_) => items.push(gathering.item(Subject::Several, parts)),
            Theme::Earlier => items.push(gathering.item(Subject::Earlier, parts)),
            Theme::Spike => items.extend(gathering.spikes(parts)),
            _ => match gathering.markets(&parts).into_iter().collect::<Vec<_>>()[..] {
                [market] if !parts.iter().any(stands_out) => by_market.entry((theme, market)).or_default().push(parts),
                [] | [_] => items.push(gathering.item(Subject::First, parts)),
                _ => items.push(gathering.item(Subject::Product(gathering.of(parts[0]).family.clone()), parts)),
            },
        }
    }
    for ((_, market), products) in by_market {
        if products.len() >= MARKET_WIDE {
            items.push(gathering.item(Subject::Market(market.into()), products.concat()));
        } else {
            items.extend(products.into_iter().map(|parts| gathering.item(Subject::First, parts)));
        }
    }
    items.sort_by_cached_key(|item| gathering.rank(item));
    items
}

impl<'a> Gathering<'a> {
    /// Of an alert about a series.
    fn of(&self, alert: &Alert) -> &'a Standing {
        self.standings[&alert.series[0]]
    }

    fn by_event(&self, alerts: impl Iterator<Item = &'a Alert>) -> Groups<'a, (Theme, String)> {
        let spikes = self.spike_pairs();
        let mut groups: Groups<_> = BTreeMap::new();
        let mut paired = HashSet::default();
        for alert in alerts {
            let theme = self.theme(alert);
            let pair = matches!(alert.finding, Finding::Move(_)).then(|| spikes.get(&alert.series[0])).flatten();
            match (theme, pair) {
                (Theme::Earlier | Theme::Routine(_), _) => {
                    groups.entry((theme, String::new())).or_default().push(alert)
                }
                (_, Some(_)) if !paired.insert(alert.series[0]) => {}
                (_, Some(pair)) => groups.entry((Theme::Spike, String::new())).or_default().extend(pair),
                (_, None) => groups.entry((theme, fold(&self.of(alert).family))).or_default().push(alert),
            }
        }
        groups
    }

    fn theme(&self, alert: &Alert) -> Theme {
        let past = !alert.open && self.today.review.day - alert.day > CALM_DAYS.max(2 * alert.every.days());
        match (alert.kind(), alert.finding.dearer()) {
            (Kind::Rise | Kind::Fall, _) if past && !self.today.reader.watches(alert) => Theme::Earlier,
            (Kind::Unquoted | Kind::LowArrivals | Kind::HighArrivals, _) => Theme::Supply,
            (_, Some(true)) => Theme::Dearer,
            (_, Some(false)) => Theme::Cheaper,
            (kind, None) => Theme::Routine(kind),
        }
    }

    /// The series whose last large move soon took back the one before, with those two in order.
    fn spike_pairs(&self) -> HashMap<SeriesId, [&'a Alert; 2]> {
        let mut moves = HashMap::default();
        let mut pairs = HashMap::default();
        for alert in self.today.review.alerts.iter().filter(|alert| matches!(alert.finding, Finding::Move(_))) {
            let Some(other) = moves.insert(alert.series[0], alert) else { continue };
            let [out, back] = if other.day < alert.day { [other, alert] } else { [alert, other] };
            let (Finding::Move(first), Finding::Move(second)) = (&out.finding, &back.finding) else { continue };
            let soon = back.day - out.day <= CALM_DAYS.max(out.every.days() + 1);
            if soon && (second.to / first.from).ln().abs() <= RETURNED * (first.to / first.from).ln().abs() {
                pairs.insert(alert.series[0], [out, back]);
            }
        }
        pairs
    }

    /// `parts` come in pairs.
    fn spikes(&self, parts: Vec<&Alert>) -> Vec<Item> {
        let item = |subject: Subject, parts: &[&Alert]| Item {
            subject,
            parts: parts.iter().copied().cloned().collect(),
            counts: vec![(parts[0].kind(), parts.len() / 2)],
        };
        let (watched, others): (Vec<_>, Vec<_>) = parts.into_iter().partition(|part| self.today.reader.watches(part));
        if others.len() / 2 <= MOST_APART {
            return watched.chunks(2).chain(others.chunks(2)).map(|pair| item(Subject::Spike, pair)).collect();
        }
        watched.chunks(2).map(|pair| item(Subject::Spike, pair)).chain([item(Subject::Spikes, &others)]).collect()
    }

    fn apart(&self, parts: Vec<&Alert>) -> Vec<Item> {
        parts.into_iter().map(|part| self.item(Subject::First, vec![part])).collect()
    }

    /// A combined series is no market.
    fn markets(&self, parts: &[&Alert]) -> HashSet<&'a str> {
        let quoted = parts.iter().map(|part| self.of(part)).filter(|standing| standing.scope == Scope::Market);
        quoted.map(|standing| standing.key.market.as_str()).collect()
    }

    fn weight(&self, alert: &Alert) -> f64 {
        alert.size * if alert.kind().needs_action() { 1.0 } else { self.of(alert).importance }
    }

    fn item(&self, subject: Subject, mut parts: Vec<&Alert>) -> Item {
        parts.sort_by_cached_key(|part| {
            let unwatched = !self.today.reader.watches(part);
            let scope = part.series.first().map(|id| self.standings[id].scope);
            (unwatched, scope, rank_of(part.kind()), descending(self.weight(part)), &part.id)
        });
        let mut kinds: Groups<Kind> = BTreeMap::new();
        for part in &parts {
            kinds.entry(part.kind()).or_default().push(part);
        }
        let count = |parts: &[&Alert]| match subject {
            Subject::Product(_) => self.markets(parts).len(),
            _ => parts.len(),
        };
        let counts = kinds.iter().map(|(&kind, parts)| (kind, count(parts))).filter(|(_, count)| *count > 0).collect();
        Item { parts: parts.into_iter().cloned().collect(), counts, subject }
    }

    fn rank(&self, item: &Item) -> impl Ord + use<> {
        let kind = item.parts.iter().map(|part| rank_of(part.kind())).min();
        let watched = item.parts.iter().any(|part| self.today.reader.watches(part));
        let routine = !item.first().kind().needs_action();
        let over = matches!(item.subject, Subject::Earlier | Subject::Spikes);
        let weight = item.parts.iter().map(|part| self.weight(part).powi(2)).sum::<f64>().sqrt();
        (routine, routine && !watched, over, kind, descending(weight), item.first().id.clone())
    }
}

/// Rises and falls rank together.
fn rank_of(kind: Kind) -> Kind {
    if kind == Kind::Fall { Kind::Rise } else { kind }
}

/// The bits of numbers that are not negative sort as the numbers do.
fn descending(weight: f64) -> Reverse<u64> {
    Reverse(weight.max(0.0).to_bits())
}
