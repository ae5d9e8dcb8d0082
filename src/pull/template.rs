//! Text with blanks: `{$name}` takes a source's value, `{name}` a row's field, and `{@name}` the field that a value names.

use std::collections::BTreeMap;

use super::Failure;
use crate::market::fold;

/// A row's field by name; None if its layout has no such field.
pub(super) type Fields<'a> = &'a dyn Fn(&str) -> Option<String>;

pub(super) const NO_FIELDS: Fields = &|_| None;

/// What the user gave, the defaults, and what each request adds: `from`, `to`, `page` and `key`.
#[derive(Clone, Default)]
pub struct Values(pub BTreeMap<String, String>);

impl Values {
    pub(super) fn with(&self, name: &str, value: impl ToString) -> Values {
        let mut values = self.clone();
        values.0.insert(name.into(), value.to_string());
        values
    }

    pub(super) fn get(&self, name: &str) -> &str {
        self.0.get(name).map_or("", String::as_str)
    }

    /// Adds `country.iso3`, `.iso2`, `.currency` and `.slug`, from a code or a name. False if it is not known.
    pub(super) fn add_country(&mut self) -> bool {
        let wanted = fold(self.get("country")).replace('-', "");
        let lines = include_str!("../../data/countries.txt").lines().filter(|line| !line.starts_with('#'));
        let mut countries = lines.map(|line| line.split(' ').collect::<Vec<_>>());
        let found = countries.find(|parts| [0, 1, 3].iter().any(|&part| fold(parts[part]).replace('-', "") == wanted));
        let code = wanted.to_uppercase();
        // Any other country can be named by its three letters, for the publishers that need no more.
        let known = found.or((code.len() == 3).then(|| vec![code.as_str()]));
        let Some(parts) = known else { return false };
        for (name, part) in ["iso3", "iso2", "currency", "slug"].into_iter().zip(parts) {
            self.0.entry(format!("country.{name}")).or_insert(part.into());
        }
        true
    }

    /// `{a|b}` takes whichever field there is.
    pub(super) fn fill(&self, template: &str, row: Fields) -> Result<String, Failure> {
        let mut filled = String::new();
        let mut rest = template;
        while let Some((before, (blank, after))) = rest.split_once('{').and_then(|(a, b)| Some((a, b.split_once('}')?)))
        {
            filled.push_str(before);
            if let Some(name) = blank.strip_prefix('$') {
                filled.push_str(self.get(name));
            } else {
                let field = blank.strip_prefix('@').map_or(blank, |name| self.get(name));
                filled += &field.split('|').find_map(row).ok_or_else(|| Failure::Layout { field: field.into() })?;
            }
            rest = after;
        }
        Ok(filled + rest)
    }
}

/// In any letter case. A `*` at either end of `pattern` stands for any text.
pub(super) fn matches(text: &str, pattern: &str) -> bool {
    let text = text.trim().to_lowercase();
    let core = pattern.trim_matches('*').to_lowercase();
    match (pattern.starts_with('*'), pattern.ends_with('*')) {
        (true, true) => text.contains(&core),
        (true, false) => text.ends_with(&core),
        (false, true) => text.starts_with(&core),
        (false, false) => text == core,
    }
}
