//! The eight tabs.

mod consumers;
pub(super) mod data;
mod fixing;
mod groups;
mod outlook;
mod prices;
mod sentiment;
mod today;
mod trend;

use anyhow::Result;

use self::fixing::ask_fix;
use super::keymap::Keymap;
use super::tab::AnyTab;
use crate::catalogue::{Label, label};
use crate::export::{Table, column};
use crate::market::Day;
use crate::row;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TabName {
    Today,
    Prices,
    Trend,
    Outlook,
    Sentiment,
    Groups,
    Consumers,
    Data,
}

impl TabName {
    pub const ALL: [TabName; 8] = {
        use TabName::*;
        [Today, Prices, Trend, Outlook, Sentiment, Groups, Consumers, Data]
    };

    pub(super) fn label(self) -> Label {
        match self {
            TabName::Today => label!(tab_today),
            TabName::Prices => label!(tab_prices),
            TabName::Trend => label!(tab_trend),
            TabName::Outlook => label!(tab_outlook),
            TabName::Sentiment => label!(tab_sentiment),
            TabName::Groups => label!(tab_groups),
            TabName::Consumers => label!(tab_consumers),
            TabName::Data => label!(tab_data),
        }
    }

    /// As keys.toml spells it.
    pub(super) fn section(self) -> String {
        format!("{self:?}").to_lowercase()
    }
}

/// Where one tab can send the user, about the selected series.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Destination {
    /// Its first view.
    Tab(TabName),
    /// The price chart, with its cursor on a day or on the newest quote.
    Chart(Option<Day>),
    Markets,
    Typing,
    Epochs,
}

impl Destination {
    pub(super) fn tab(self) -> TabName {
        match self {
            Destination::Tab(tab) => tab,
            Destination::Chart(_) | Destination::Markets => TabName::Prices,
            Destination::Typing => TabName::Today,
            Destination::Epochs => TabName::Groups,
        }
    }
}

/// In the order of `TabName::ALL`.
pub(super) fn all() -> Vec<Box<dyn AnyTab>> {
    vec![
        Box::<today::TodayTab>::default(),
        Box::<prices::PricesTab>::default(),
        Box::<trend::TrendTab>::default(),
        Box::<outlook::OutlookTab>::default(),
        Box::<sentiment::SentimentTab>::default(),
        Box::<groups::GroupsTab>::default(),
        Box::<consumers::ConsumersTab>::default(),
        Box::<data::DataTab>::default(),
    ]
}

pub(super) fn keymap() -> Result<Keymap> {
    let mut keymap = Keymap::new(TabName::ALL.iter().zip(all()).map(|(name, tab)| (name.section(), tab.bindings())));
    keymap.patch_from_user()?;
    Ok(keymap)
}

/// Every action with its keys, the user's own included.
pub fn keys_table() -> Result<Table> {
    let keymap = keymap()?;
    let rows = keymap.0.iter().flat_map(|(section, actions)| {
        actions.iter().map(move |bound| row![section, &bound.name, bound.key_names(), bound.about])
    });
    Ok(Table::new([column!(tab), column!(action), column!(keys), column!(about)], rows))
}
