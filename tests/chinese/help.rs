use std::collections::{BTreeMap, BTreeSet};

use clap::Command;
use cropdesk::cli::Cli;

use crate::has_english_sentence;
use crate::support::Office;

/// Everything that a command's help says, with its subcommands'.
fn english(command: &Command, texts: &mut BTreeSet<String>) {
    let own = [command.get_about(), command.get_long_about(), command.get_after_help()];
    texts.extend(own.into_iter().flatten().map(ToString::to_string));
    for argument in command.get_arguments().filter(|argument| !argument.is_hide_set()) {
        texts.extend(argument.get_long_help().or(argument.get_help()).map(ToString::to_string));
        texts.extend(argument.get_help_heading().map(String::from));
        texts.extend(argument.get_possible_values().iter().filter_map(|choice| Some(choice.get_help()?.to_string())));
    }
    command.get_subcommands().for_each(|subcommand| english(subcommand, texts));
}

#[test]
fn every_line_of_help_has_a_translation_and_none_is_left_over() {
    let mut command = Cli::definition();
    command.build();
    let mut texts = BTreeSet::new();
    english(&command, &mut texts);
    let translations: BTreeMap<String, String> = toml::from_str(include_str!("../../locales/help/zh.toml")).unwrap();
    let missing: Vec<_> = texts.iter().filter(|text| !translations.contains_key(*text)).collect();
    let unused: Vec<_> = translations.keys().filter(|text| !texts.contains(*text)).collect();
    assert!(missing.is_empty() && unused.is_empty(), "missing {missing:#?}, unused {unused:#?}");
}

#[test]
fn every_command_prints_its_help_in_chinese() {
    let office = Office::new();
    let mut waiting = vec![(Vec::new(), Cli::definition())];
    while let Some((path, command)) = waiting.pop() {
        let words: Vec<&str> = path.iter().map(String::as_str).chain(["--help", "--lang", "zh"]).collect();
        let help = office.run(&words);
        assert!(help.contains("用法: cropdesk") && !help.lines().any(has_english_sentence), "{help}");
        waiting
            .extend(command.get_subcommands().map(|sub| ([&path[..], &[sub.get_name().into()]].concat(), sub.clone())));
    }
}

#[test]
fn wrong_usage_is_told_in_chinese() {
    let office = Office::new();
    let told = |args: &[&str]| {
        let output = office.output(&[&["--lang", "zh"], args].concat());
        assert_eq!(output.status.code(), Some(2));
        String::from_utf8(output.stderr).unwrap()
    };
    let error = told(&["series", "--formt", "csv"]);
    assert!(error.contains("无法识别 --formt") && error.contains("--format？"), "{error}");
    assert!(told(&["series", "--format", "pdf"]).contains("[可选：table, csv, json]"));
    assert!(told(&["backup"]).contains("缺少"));
}
