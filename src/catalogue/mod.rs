//! The words that users read: Fluent messages from `locales/`, in the user's language.

mod argument;
pub mod calendar;
mod language;

use std::fmt;

pub use argument::Argument;
pub use language::{Language, choose, in_english, language};

#[allow(non_camel_case_types)]
pub(crate) mod messages {
    include!(concat!(env!("OUT_DIR"), "/messages.rs"));
}

/// A message in words: `say!(prices_wrote, rows = table.len(), path)`. The compiler checks the id and the arguments.
macro_rules! say {
    ($id:ident $(, $name:ident $(= $value:expr)?)* $(,)?) => {{
        let _ = $crate::catalogue::messages::$id { $($name: ()),* };
        $crate::catalogue::word(
            stringify!($id),
            &[$((stringify!($name), &$crate::catalogue::say!(@value $name $($value)?) as &dyn $crate::catalogue::Argument)),*],
        )
    }};
    (@value $name:ident) => { $name };
    (@value $name:ident $value:expr) => { $value };
}

/// A message without arguments, as a constant that is worded when it is shown.
macro_rules! label {
    ($id:ident) => {{
        let _ = $crate::catalogue::messages::$id {};
        $crate::catalogue::Label::unchecked(stringify!($id))
    }};
}

pub(crate) use {label, say};

pub(crate) fn word(id: &str, arguments: &[(&str, &dyn Argument)]) -> String {
    language::format(id, None, arguments).unwrap_or_else(|| id.into())
}

/// Made by `label!`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Label(&'static str);

impl Label {
    pub(crate) const fn unchecked(id: &'static str) -> Label {
        Label(id)
    }

    pub fn text(self) -> String {
        word(self.0, &[])
    }

    /// The message's `.short` form, where it has one.
    pub fn short(self) -> Option<String> {
        language::format(self.0, Some("short"), &[])
    }
}

impl fmt::Display for Label {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.text())
    }
}

/// "a", "a and b", "a, b and c".
pub fn list(items: impl IntoIterator<Item = impl Into<String>>) -> String {
    let mut items: Vec<String> = items.into_iter().map(Into::into).collect();
    let Some(last) = items.pop() else { return String::new() };
    match items.into_iter().reduce(|first, next| say!(list_next, first, next)) {
        Some(first) => say!(list_last, first, last),
        None => last,
    }
}

/// One after another, with whatever the language puts between sentences. Empty ones are left out.
pub fn sentences(each: impl IntoIterator<Item = impl Into<String>>) -> String {
    let said = each.into_iter().map(Into::into).filter(|sentence: &String| !sentence.is_empty());
    said.reduce(|first, next| say!(sentence_next, first, next)).unwrap_or_default()
}
