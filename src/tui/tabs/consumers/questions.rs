//! What the tab asks for, and what it does with the replies.

use super::map::Colouring;
use super::{Action, ConsumersTab, SPREADS, View, Wish};
use crate::analysis::consumers::{MOST_SEGMENTS, Scale};
use crate::catalogue::say;
use crate::jobs::consumers as job;
use crate::market::consumers::Role;
use crate::tui::{Desk, Tab};
use crate::wording::consumers as wording;

/// Choices that stand for themselves.
fn named(names: impl Iterator<Item = String>) -> impl Iterator<Item = (String, String)> {
    names.map(|name| (name.clone(), name))
}

fn or_automatic<T>(choices: impl Iterator<Item = (String, T)>) -> impl Iterator<Item = (String, Option<T>)> {
    [(say!(consumers_automatic), None)].into_iter().chain(choices.map(|(label, choice)| (label, Some(choice))))
}

impl ConsumersTab {
    pub(super) fn ask(&self, action: Action, desk: &mut Desk) {
        match action {
            Action::Colour => {
                let choices = Colouring::choices(self.columns().map_or(&[], Vec::as_slice));
                desk.choose(&say!(consumers_ask_colour), choices, |tab: &mut Self, colouring, _| {
                    tab.colouring = colouring
                });
            }
            Action::Predict => self.ask_column(say!(consumers_ask_target), desk, |tab, column| {
                tab.target = column;
                tab.view = View::Predict;
            }),
            Action::CrossBy => self.ask_column(say!(consumers_ask_by), desk, |tab, column| tab.by = Some(column)),
            Action::ChannelColumn => {
                self.ask_column(say!(consumers_ask_channel), desk, |tab, column| tab.channel = Some(column));
            }
            Action::Table => {
                let tables = named(self.tables.get().into_iter().flatten().map(|table| table.name.clone()));
                desk.choose(&say!(consumers_ask_table), tables, |tab: &mut Self, table, desk| tab.resume(&table, desk));
            }
            Action::Place => {
                let file = self.newcomers.as_deref().unwrap_or("");
                desk.ask(&say!(consumers_ask_file), file, |tab: &mut Self, file, _| {
                    tab.newcomers = Some(file.trim().into());
                    tab.show(View::Members);
                });
            }
            Action::SetRole => self.ask_role(desk),
            Action::Rename => self.ask_name(desk),
            Action::Count => {
                let counts = (2..=MOST_SEGMENTS).map(|count| (count.to_string(), count));
                ask_wish(say!(consumers_ask_count), or_automatic(counts), desk, |wish, count| wish.segments = count);
            }
            Action::Spread => {
                let spreads = SPREADS.iter().map(f64::to_string).zip(0..);
                ask_wish(say!(consumers_ask_spread), or_automatic(spreads), desk, |wish, spread| wish.spread = spread);
            }
            Action::Scale => {
                let scales = Scale::ALL.into_iter().map(|scale| (wording::scale(scale).text(), scale));
                ask_wish(say!(consumers_ask_scale), scales, desk, |wish, scale| wish.scale = scale);
            }
            _ => {}
        }
    }

    fn ask_column(&self, question: String, desk: &mut Desk, take: fn(&mut ConsumersTab, String)) {
        let usable = self.columns().into_iter().flatten().filter(|variable| variable.kind.usable());
        desk.choose(
            &question,
            named(usable.map(|variable| variable.name.clone())),
            move |tab: &mut Self, column, _| {
                take(tab, column);
                tab.row = 0;
            },
        );
    }

    fn ask_role(&self, desk: &mut Desk) {
        let Some(variable) = self.columns().and_then(|columns| columns.get(self.row)) else { return };
        let column = variable.name.clone();
        let choice = |role: Role| {
            let (name, meaning) = wording::role(role);
            (say!(consumers_role_choice, name, meaning), Some(role))
        };
        let choices = Role::ALL.map(choice).into_iter().chain([(say!(consumers_role_automatic), None)]);
        desk.choose(&say!(consumers_ask_role, column), choices, |tab: &mut Self, role, desk| {
            tab.wish.open.clear();
            let wish = tab.wish.clone();
            desk.write(move |work| {
                job::set_roles(work, &wish.request(work)?.table, &[(column, role)])?;
                Ok(say!(consumers_saved))
            });
        });
    }

    fn ask_name(&self, desk: &mut Desk) {
        let Some(segment) = self.selected() else { return };
        let number = segment.number.to_string();
        desk.ask(&say!(consumers_ask_name), &segment.name.to_string(), |tab: &mut Self, name, desk| {
            let wish = tab.wish.clone();
            let name = name.to_owned();
            desk.write(move |work| {
                wish.request(work)?.rename(work, &number, &name)?;
                Ok(say!(consumers_renamed))
            });
        });
    }
}

/// Other settings give other segments, so the opened ones are gone.
fn ask_wish<T: 'static>(
    question: String,
    choices: impl Iterator<Item = (String, T)>,
    desk: &mut Desk,
    take: fn(&mut Wish, T),
) {
    desk.choose(&question, choices, move |tab: &mut ConsumersTab, choice, _| {
        take(&mut tab.wish, choice);
        tab.wish.open.clear();
    });
}
