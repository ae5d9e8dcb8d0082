//! What a column's header suggests, by the word lists of `data/consumers/headers.toml`.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;

use crate::market::fold;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Hint {
    Id,
    Customer,
    Tag,
    Counter,
    Contact,
    Remark,
    Date,
    Outcome,
    Income,
    Price,
    Age,
    Birth,
    Channel,
    Outlet,
    Buying,
    Category,
    Spending,
    Quantity,
    Total,
    Measure,
    Product,
    Tick,
    Filler,
    Paperwork,
    Stamp,
    Progress,
    Fieldwork,
    Form,
}

static LISTS: LazyLock<BTreeMap<Hint, Vec<String>>> = LazyLock::new(|| {
    toml::from_str(include_str!("../../../data/consumers/headers.toml")).expect("the built-in word lists are valid")
});

impl Hint {
    /// Whether one word of a header is on this list.
    pub fn covers(self, word: &str) -> bool {
        let word = word.to_lowercase();
        LISTS[&self].iter().any(|entry| match (entry.strip_suffix('*'), entry.strip_prefix('*')) {
            (Some(start), _) => word.starts_with(start),
            (_, Some(end)) => word.ends_with(end),
            _ if entry.starts_with(|c| c >= '\u{2e80}') => word.contains(entry.as_str()),
            _ => word == *entry,
        })
    }

    pub fn within(self, header: &str) -> bool {
        words(header).iter().any(|word| self.covers(word))
    }
}

/// `MntWines_2` gives `Mnt`, `Wines` and `2`.
pub fn words(header: &str) -> Vec<&str> {
    let mut words = Vec::new();
    for run in header.split(|c: char| c.is_whitespace() || c.is_ascii_punctuation()).filter(|run| !run.is_empty()) {
        let mut start = 0;
        for (before, (at, next)) in run.chars().zip(run.char_indices().skip(1)) {
            if before.is_lowercase() && next.is_uppercase() || before.is_ascii_digit() != next.is_ascii_digit() {
                words.push(&run[start..at]);
                start = at;
            }
        }
        words.push(&run[start..]);
    }
    words
}

/// Whether every word of the header is on one of these lists.
pub fn only(header: &str, hints: &[Hint]) -> bool {
    words(header).iter().all(|word| hints.iter().any(|hint| hint.covers(word)))
}

/// "Customer", "Member number" or "Name", but not "Customer age".
pub fn names_someone(header: &str) -> bool {
    only(header, &[Hint::Id, Hint::Customer, Hint::Tag])
}

/// For each header, whether its column records how, when or where a form was filled in, and not an answer.
pub fn paperwork<'a>(headers: impl Iterator<Item = &'a str> + Clone) -> Vec<bool> {
    // A tool may put a group's name first: `meta/instanceID`.
    let bare = |header: &str| words(&fold(header.rsplit(['/', ':']).next().unwrap_or(header))).concat();
    let numbers_forms = |header: &str| Hint::Form.within(header) && only(header, &[Hint::Form, Hint::Tag]);
    let surely = |header: &str| {
        let short = words(header).len() <= 4;
        header.starts_with('_')
            || Hint::Paperwork.covers(&bare(header))
            || short && Hint::Fieldwork.within(header)
            || numbers_forms(header) && Hint::Tag.within(header)
    };
    // "Status" and "Timestamp" mean more in a list of customers or of their purchases.
    let of_customers = headers.clone().any(|header| names_someone(header) && Hint::Customer.within(header));
    let of_purchases =
        headers.clone().any(|header| Hint::Product.within(header) && only(header, &[Hint::Product, Hint::Tag]));
    let stamped = headers.clone().next().is_some_and(|first| Hint::Stamp.covers(&bare(first)));
    let from_a_tool = headers.clone().any(|header| Hint::Paperwork.covers(&bare(header)));
    let is_form = !of_purchases && (from_a_tool || stamped && !of_customers);
    let in_a_form =
        |header: &str| [Hint::Stamp, Hint::Progress].iter().any(|hint| hint.covers(&words(header).concat()));
    headers.map(|header| surely(header) || is_form && in_a_form(header)).collect()
}
