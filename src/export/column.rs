//! A table's column: the field that scripts know it by, and the heading that people read.

use std::borrow::Cow;

use crate::catalogue::Label;

/// `column!(price)` has the heading `column_price`; `column!("p_up", trend_odds_up)` names its own.
macro_rules! column_of {
    ($field:literal, $heading:ident) => {
        $crate::export::Column::new($field, $crate::catalogue::label!($heading))
    };
    ($field:ident) => {{
        let _ = $crate::catalogue::messages::columns::$field {};
        let heading = $crate::catalogue::Label::unchecked(concat!("column_", stringify!($field)));
        $crate::export::Column::new(stringify!($field), heading)
    }};
}

pub(crate) use column_of as column;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Column {
    field: Cow<'static, str>,
    heading: Heading,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Heading {
    Message(Label),
    Text(String),
}

impl Column {
    pub const fn new(field: &'static str, heading: Label) -> Column {
        Column { field: Cow::Borrowed(field), heading: Heading::Message(heading) }
    }

    /// One that the data names, such as a survey's question, a series or a month.
    pub fn named(name: impl Into<String>) -> Column {
        let name = name.into();
        Column { field: name.clone().into(), heading: Heading::Text(name) }
    }

    /// The same field under a heading with figures in it.
    pub fn headed(self, heading: impl Into<String>) -> Column {
        Column { heading: Heading::Text(heading.into()), ..self }
    }

    /// In CSV and JSON, whatever the language.
    pub fn field(&self) -> &str {
        &self.field
    }

    pub fn heading(&self) -> String {
        match &self.heading {
            Heading::Message(label) => label.text(),
            Heading::Text(text) => text.clone(),
        }
    }
}
