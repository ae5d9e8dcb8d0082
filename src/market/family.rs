//! What a product and its varieties go by together: "Maize" for "Maize (white)".

use std::collections::BTreeMap;

use super::{fold, tidy};

/// The desk's own choices, by folded product. Any other product's family follows from its name.
#[derive(Clone, Debug, Default, Hash)]
pub struct Families(pub BTreeMap<String, String>);

impl Families {
    pub fn of(&self, product: &str) -> String {
        let chosen = (!self.0.is_empty()).then(|| self.0.get(&fold(product))).flatten();
        chosen.cloned().unwrap_or_else(|| by_name(product))
    }
}

fn by_name(product: &str) -> String {
    let Some((head, inside)) = product.split_once(['(', '（']).filter(|(head, _)| !head.trim().is_empty()) else {
        return product.into();
    };
    let head = head.trim();
    if include_str!("../../data/words/kinds-of-goods.txt").lines().any(|kind| kind.eq_ignore_ascii_case(head)) {
        let first = inside.split([',', ')', '）']).next().unwrap_or_default();
        return format!("{head} ({})", tidy(first));
    }
    head.into()
}
