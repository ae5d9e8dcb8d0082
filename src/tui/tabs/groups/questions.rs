//! What the tab asks for.

use super::GroupsTab;
use crate::analysis::groups::Cut;
use crate::catalogue::say;
use crate::jobs::AnySetting;
use crate::jobs::groups::{JOB, read};
use crate::tui::Desk;

pub(super) fn ask_height(desk: &mut Desk) {
    desk.ask(&say!(groups_ask_height), "", |tab: &mut GroupsTab, text, desk| {
        match (!text.trim().is_empty()).then(|| read::height(text)).transpose() {
            Ok(height) => tab.cuts[tab.basis as usize] = Some(height.map(Cut::Height)),
            Err(error) => desk.warn(say!(groups_cannot_cut, error = error.to_string())),
        }
    });
}

pub(super) fn ask_setting(desk: &mut Desk) {
    let choices = JOB.settings.iter().map(|&setting| (format!("{:<17} {}", setting.name(), setting.about()), setting));
    desk.choose(&say!(groups_ask_setting), choices, |_: &mut GroupsTab, setting, desk| ask_value(setting, desk));
}

fn ask_value(setting: &'static dyn AnySetting, desk: &mut Desk) {
    let name = setting.name();
    let question = say!(groups_ask_value, name, default = setting.default());
    desk.ask(&question, "", move |tab: &mut GroupsTab, text, desk| {
        let value = Some(text.trim().to_owned()).filter(|text| !text.is_empty());
        tab.cuts = [None; 2];
        desk.write(move |work| {
            setting.set(work.store, value.as_deref())?;
            Ok(say!(groups_setting_is, name, value = setting.text(work.store)?))
        });
    });
}
