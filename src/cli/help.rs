//! The commands' help, and mistakes on the command line, in Chinese.
//!
//! English help stays in the doc comments that define each flag, so its translations are found by their English text.

use std::collections::HashMap;
use std::error::Error as _;
use std::ffi::OsStr;

use clap::builder::StyledStr;
use clap::error::{ContextKind, ErrorKind};
use clap::{Arg, Command, Error};

use super::output::Usage;
use crate::catalogue::{Language, language, say};

struct Translations(HashMap<String, String>);

impl Translations {
    fn of(&self, english: Option<&StyledStr>) -> Option<String> {
        let english = english?.to_string();
        Some(self.0.get(&english).cloned().unwrap_or(english))
    }

    fn command(&self, command: Command) -> Command {
        let about = self.of(command.get_about()).unwrap_or_default();
        let long_about = self.of(command.get_long_about()).unwrap_or_else(|| about.clone());
        let after = self.of(command.get_after_help());
        let layout = format!("{{about-with-newline}}\n{} {{usage}}\n\n{{all-args}}{{after-help}}", say!(usage_heading));
        let command = command.about(about).long_about(long_about).help_template(layout);
        after
            .into_iter()
            .fold(command, Command::after_help)
            .subcommand_help_heading(heading(say!(usage_commands)))
            .mut_args(|argument| self.argument(argument))
            .mut_subcommands(|subcommand| self.command(subcommand))
    }

    /// clap words defaults and choices only in English, so they join the text.
    fn argument(&self, argument: Arg) -> Arg {
        let mut help: Vec<String> = self.of(argument.get_long_help().or(argument.get_help())).into_iter().collect();
        let section = match self.of(argument.get_help_heading().map(|own| StyledStr::from(own.to_owned())).as_ref()) {
            Some(own) => own,
            None if argument.is_positional() => say!(usage_arguments),
            None => say!(usage_options),
        };
        let takes_values = argument.get_action().takes_values();
        if takes_values {
            help.extend(self.notes(&argument));
        }
        let argument = argument.help(help.join(" ")).long_help(None).help_heading(heading(section)).hide_env(true);
        argument.hide_default_value(takes_values).hide_possible_values(takes_values)
    }

    fn notes(&self, argument: &Arg) -> impl Iterator<Item = String> {
        let default = argument.get_default_values().first().filter(|_| !argument.is_hide_default_value_set());
        let choices = argument.get_possible_values().into_iter().filter(|choice| !choice.is_hide_set());
        let choices = choices.map(|choice| match self.of(choice.get_help()) {
            Some(about) => format!("{} ({about})", choice.get_name()),
            None => choice.get_name().into(),
        });
        let choices = choices.reduce(|all, next| format!("{all}, {next}"));
        let notes = [
            argument.get_env().map(OsStr::to_string_lossy).map(|name| say!(usage_variable, name)),
            default.map(|value| say!(usage_default, value = value.to_string_lossy())),
            choices.filter(|_| !argument.is_hide_possible_values_set()).map(|values| say!(usage_choices, values)),
        ];
        notes.into_iter().flatten()
    }
}

/// clap keeps only static headings. The process ends once the help is printed.
fn heading(text: String) -> &'static str {
    text.leak()
}

fn worded(error: &Error) -> Option<String> {
    let part = |kind| error.get(kind).map(ToString::to_string).filter(|text| !text.is_empty());
    let argument = part(ContextKind::InvalidArg);
    let mistake = match (error.kind(), part(ContextKind::InvalidValue)) {
        (ErrorKind::UnknownArgument, _) => say!(usage_unknown, word = argument?),
        (ErrorKind::InvalidSubcommand, _) => say!(usage_unknown, word = part(ContextKind::InvalidSubcommand)?),
        (ErrorKind::ArgumentConflict, _) => {
            say!(usage_conflict, argument = argument?, other = part(ContextKind::PriorArg)?)
        }
        (ErrorKind::MissingRequiredArgument | ErrorKind::InvalidValue, None) => {
            say!(usage_missing, argument = argument?)
        }
        (ErrorKind::InvalidValue | ErrorKind::ValueValidation, Some(value)) => {
            say!(usage_bad_value, value, argument = argument?)
        }
        _ => return None,
    };
    let nearest = [ContextKind::SuggestedArg, ContextKind::SuggestedSubcommand].into_iter().find_map(part);
    let lines = [
        Some(mistake),
        error.source().map(ToString::to_string),
        part(ContextKind::ValidValue).map(|values| say!(usage_choices, values)),
        nearest.map(|word| say!(usage_nearest, word)),
        Some(say!(usage_see_help)),
    ];
    Some(lines.into_iter().flatten().collect::<Vec<_>>().join("\n"))
}

/// For a command line that `command` has not accepted. Help, and any mistake that clap words itself, end the process.
pub(super) fn explain(mut command: Command, error: Error) -> anyhow::Error {
    if language() != Language::Zh {
        error.exit();
    }
    let translations = toml::from_str(include_str!("../../locales/help/zh.toml")).expect("a built-in table");
    // Building adds the help flags, and passes global flags down.
    command.build();
    let error = Translations(translations).command(command).try_get_matches().err().unwrap_or(error);
    worded(&error).map_or_else(|| error.exit(), |mistake| Usage(mistake).into())
}
