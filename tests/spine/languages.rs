//! Choosing a language, and patching its catalogue.

use crate::support::{BINARY, Office, Pty, daily, key};

fn stall() -> Office {
    let office = Office::new();
    office.add(&[(key("Okra"), daily("2024-01-01", [10.0, 12.0]))]);
    office
}

#[test]
fn the_flag_wins_then_the_variable_then_the_file_then_the_locale() {
    let office = stall();
    let chinese = |args: &[&str], variables: &[(&str, &str)]| {
        let output = office.command(&[&["keys"], args].concat()).envs(variables.iter().copied()).output().unwrap();
        assert!(output.status.success());
        String::from_utf8(output.stdout).unwrap().contains("退出")
    };
    assert!(chinese(&[], &[("LANG", "zh_CN.UTF-8")]));
    assert!(!chinese(&[], &[("LANG", "zh_CN.GBK")]));
    assert!(!chinese(&[], &[("LANG", "zh_CN.UTF-8"), ("LC_ALL", "C")]));
    office.file("config/settings.toml", "lang = \"zh\"\n");
    assert!(chinese(&[], &[]));
    assert!(!chinese(&[], &[("CROPDESK_LANG", "en")]));
    assert!(chinese(&["--lang=zh"], &[("CROPDESK_LANG", "en")]));
    assert_eq!(office.output(&["keys", "--lang", "tlh"]).status.code(), Some(2));
}

#[test]
fn csv_and_json_are_the_same_in_every_language() {
    let office = stall();
    for command in ["keys", "series", "today", "batches"] {
        for format in ["csv", "json"] {
            let printed = |language| office.run(&[command, "--format", format, "--lang", language]);
            assert_eq!(printed("zh"), printed("en"), "{command}");
        }
    }
}

#[test]
fn two_users_of_one_store_each_have_their_language_and_colours() {
    let office = stall();
    for (language, tab, rise) in [("zh", "[2 价格]", 1), ("en", "[2 Prices]", 2)] {
        let mut console = Pty::spawn(&office, &[BINARY], &[("CROPDESK_LANG", language), ("CROPDESK_USER", language)]);
        console.wait_for("[1 ").send("2").wait_for(tab).wait_for("Okra").send("t").wait_for("2024-01-01");
        console.send("j").wait_for("> 2024-01-01");
        assert_eq!(console.colour_of("+20%"), vt100::Color::Idx(rise));
    }
}

#[test]
fn a_users_catalogue_patches_the_built_in_one() {
    let office = stall();
    office.file("config/locales/zh.ftl", "global_key_quit = 收工\n");
    let keys = office.run(&["keys", "--lang", "zh"]);
    assert!(keys.contains("收工") && keys.contains("挂起"));
    office.file("config/locales/en.ftl", "global_key_quit = Leave\nbroken {\n");
    let error = office.fail(&["keys"]);
    assert!(error.contains("en.ftl") && error.contains("line 2"), "{error}");
}
