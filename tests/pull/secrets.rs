use serde_json::json;

use crate::server::{Server, ago, answer, assert_fails_whole, ok};
use crate::support::Office;

#[test]
fn a_key_is_sent_and_reaches_no_store_log_message_or_change_file() {
    let server =
        Server::start(|asked| ok(json!({"status": "error", "message": format!("bad key {}", asked.get("api-key"))})));
    let office = server.office("datagovin", &[&format!("from={}", ago(0))]);
    let said = office.fail(&["pull"]) + &office.run(&["pull", "list"]) + &office.run(&["batches"]);
    assert_eq!(server.asked()[0].get("api-key"), "s3cret");
    assert!(said.contains("reports an error") && !said.contains("s3cret"));
    let log = office.folder().join(".local/share/cropdesk/cropdesk.log");
    for file in [office.db(), log] {
        assert!(!String::from_utf8_lossy(&std::fs::read(file).unwrap()).contains("s3cret"));
    }
    office.run(&["import", "prices", office.file("p.csv", "date,product,price\n2024-01-01,Leek,4\n")]);
    office.run(&["send", "changes.cropdesk"]);
    let other = Office::new();
    other.run(&["receive", office.folder().join("changes.cropdesk").to_str().unwrap()]);
    assert!(other.csv(&["pull", "list"]).is_empty());
}

#[test]
fn a_key_follows_no_redirect_to_another_origin() {
    let elsewhere = Server::start(|_| ok("{}"));
    let origin = elsewhere.origin.clone();
    let server =
        Server::start(move |asked| answer(302, &[&format!("Location: {origin}/?k={}", asked.get("api-key"))], ""));
    assert_fails_whole(&server.office("datagovin", &[&format!("from={}", ago(0))]), "not safe");
    assert!(elsewhere.asked().is_empty());
}

#[test]
fn a_shared_source_cannot_send_a_user_s_key_to_another_address() {
    let elsewhere = Server::start(|_| ok("{}"));
    let office = Office::new();
    office.file("config/secrets.toml", "\"http://127.0.0.1:1\" = \"s3cret\"");
    office.run(&["pull", "add", "india", "datagovin", &format!("address={}", elsewhere.origin)]);
    office.run(&["pull", "add", "other", &format!("{}/?key={{key}}", elsewhere.origin)]);
    let output = office.command(&["pull"]).env("CROPDESK_KEY_DATAGOVIN", "s3cret").output().unwrap();
    assert_eq!(String::from_utf8_lossy(&output.stderr).matches("needs your key").count(), 2);
    assert!(elsewhere.asked().is_empty());
}

#[test]
fn neither_a_local_file_nor_a_written_key_can_be_a_source() {
    let office = Office::new();
    for what in ["file:///etc/passwd", "/etc/passwd", "http://me:pw@127.0.0.1:1/", "http://127.0.0.1:1/?api_key=abc"] {
        office.fail(&["pull", "add", "x", what]);
    }
    assert!(office.fail(&["pull", "add", "x", "datagovin", "api-key=abc"]).contains("never stored"));
    assert!(office.fail(&["pull", "add", "x", "kalimati", "address=file:///etc"]).contains("http"));
    assert!(office.fail(&["pull", "add", "../x", "http://127.0.0.1:1/"]).contains("name"));
    assert!(office.csv(&["pull", "list"]).is_empty());
}
