//! What a message can take. Prices and changes are rounded by `market::words` first, so there is no `f64` here.

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use fluent_bundle::FluentValue;
use fluent_bundle::types::{FluentNumber, FluentNumberOptions};

use super::{Label, calendar};
use crate::market::{Day, Every, words};

pub trait Argument {
    fn value(&self) -> FluentValue<'_>;
}

macro_rules! arguments {
    ($($($kind:ty),+ => |$own:ident| $value:expr;)*) => {$($(
        impl Argument for $kind {
            fn value(&self) -> FluentValue<'_> {
                let $own = self;
                $value.into()
            }
        }
    )+)*};
}

arguments! {
    str => |text| text;
    String, Cow<'_, str> => |text| &text[..];
    Path, PathBuf => |path| path.to_string_lossy();
    Label => |label| label.text();
    Day => |day| calendar::date(*day);
    // Selectors: `[day]`, `[week]`, `[month]`; `[yes]`, `[no]`.
    Every => |every| every.name();
    bool => |holds| if *holds { "yes" } else { "no" };
    // Counts take thousands separators. Years, lines and batch numbers do not.
    usize, u64 => |count| number(*count as f64, true);
    u8, u16, u32, i32 => |whole| number(f64::from(*whole), false);
    i64 => |whole| number(*whole as f64, false);
}

impl<T: Argument + ?Sized> Argument for &T {
    fn value(&self) -> FluentValue<'_> {
        (**self).value()
    }
}

/// A selector such as `[7]` matches only a number with Fluent's default options, so one too small to group keeps them.
fn number(value: f64, grouped: bool) -> FluentNumber {
    let use_grouping = grouped || value.abs() < 1000.0;
    FluentNumber::new(value, FluentNumberOptions { use_grouping, ..FluentNumberOptions::default() })
}

/// Fluent leaves the grouping of digits to its caller.
pub(super) fn grouped<M>(value: &FluentValue, _: &M) -> Option<String> {
    match value {
        FluentValue::Number(count) if count.options.use_grouping => Some(words::number(count.value, 0)),
        _ => None,
    }
}
