//! What the tab asks for, and what it does with the replies.

use super::map::Colouring;
use super::{Action, ConsumersTab, SPREADS, View, Wish};
use crate::analysis::consumers::{self as analysis, Scale};
use crate::jobs::consumers as job;
use crate::market::consumers::Role;
use crate::tui::{Desk, Tab};

const AUTOMATIC: &str = "auto";

impl ConsumersTab {
    pub(super) fn ask(&mut self, action: Action, desk: &mut Desk) {
        let columns = || self.columns().into_iter().flatten();
        let usable = || columns().filter(|variable| variable.kind.usable()).map(|variable| variable.name.clone());
        let automatic = || std::iter::once(AUTOMATIC.to_string());
        match action {
            Action::Colour => {
                let described = columns().filter(|variable| variable.described()).map(|variable| variable.name.clone());
                desk.choose_text("Colour the map by", Colouring::OWN.map(String::from).into_iter().chain(described))
            }
            Action::Predict => desk.choose_text("Predict which column", usable()),
            Action::CrossBy => desk.choose_text("Cross the answers with", usable()),
            Action::ChannelColumn => desk.choose_text("Which column names the channel", usable()),
            Action::Table => {
                desk.choose_text("Table", self.tables.get().into_iter().flatten().map(|table| &table.name))
            }
            Action::SetRole => {
                let roles = Role::ALL.map(|role| format!("{}: {}", role.name(), role.meaning()));
                let name = columns().nth(self.row).map_or("", |variable| &variable.name);
                desk.choose_text(
                    &format!("The role of {name}"),
                    roles.into_iter().chain([format!("{AUTOMATIC}: goes by the guess")]),
                )
            }
            Action::Count => desk.choose_text(
                "How many segments",
                automatic().chain((2..=analysis::MOST_SEGMENTS).map(|count| count.to_string())),
            ),
            Action::Spread => desk.choose_text(
                "Spread (higher grows more nodes)",
                automatic().chain(SPREADS.map(|spread| spread.to_string())),
            ),
            Action::Scale => desk.choose_text("Scale", Scale::ALL.map(Scale::name)),
            Action::Place => desk.ask_text("File of new consumers", self.newcomers.as_deref().unwrap_or("")),
            _ => desk.ask_text("Name (empty for the made one)", self.selected().map_or("", |segment| &segment.name)),
        }
        self.asked = Some(action);
    }

    pub(super) fn take_answer(&mut self, text: &str, desk: &mut Desk) {
        let wish = self.wish.clone();
        match self.asked.take() {
            Some(Action::Colour) => self.colouring = Colouring::named(text),
            Some(Action::CrossBy) => (self.by, self.row) = (Some(text.into()), 0),
            Some(Action::ChannelColumn) => (self.channel, self.row) = (Some(text.into()), 0),
            Some(Action::Predict) => (self.target, self.view) = (text.into(), View::Predict),
            Some(Action::Place) => (self.newcomers, self.view, self.row) = (Some(text.trim().into()), View::Members, 0),
            Some(Action::Table) => self.resume(text, desk),
            // Other settings give other segments, so the opened ones are gone.
            Some(Action::Count) => self.wish = Wish { segments: text.parse().ok(), open: Vec::new(), ..wish },
            Some(Action::Scale) => {
                self.wish = Wish { scale: text.parse().unwrap_or_default(), open: Vec::new(), ..wish }
            }
            Some(Action::Spread) => {
                self.wish = Wish {
                    spread: SPREADS.iter().position(|spread| spread.to_string() == text),
                    open: Vec::new(),
                    ..wish
                }
            }
            Some(Action::SetRole) => {
                let role = text.split(':').next().and_then(|role| role.parse().ok());
                let Some(column) = self.columns().and_then(|columns| columns.get(self.row)) else { return };
                let roles = [(column.name.clone(), role)];
                self.wish.open.clear();
                desk.write(move |work| {
                    job::set_roles(work, &wish.request(work)?.table, &roles).map(|()| "Saved for everyone.".into())
                });
            }
            Some(_) => {
                let Some(number) = self.selected().map(|segment| segment.number.to_string()) else { return };
                let name = text.to_owned();
                desk.write(move |work| {
                    wish.request(work)?.rename(work, &number, &name).map(|()| "Renamed for everyone.".into())
                });
            }
            None => {}
        }
    }
}
