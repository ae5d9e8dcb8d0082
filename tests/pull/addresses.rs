use std::io::Write;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::time::{Duration, Instant};

use cropdesk::jobs::pull::{Trouble, troubles};
use cropdesk::market::Day;

use crate::server::{Server, ago, answer, assert_fails_whole, ok};
use crate::support::{Office, Pty};

fn table(prices: &[u32]) -> String {
    let rows = prices.iter().zip(0..).map(|(price, at)| format!("{},Onion,Central,kg,{price}\n", ago(9) + at));
    ["date,product,market,unit,price\n".into()].into_iter().chain(rows).collect()
}

fn office(server: &Server, flags: &[&str]) -> Office {
    let office = Office::new();
    office.run(&[&["pull", "add", "central", &format!("{}/prices.csv", server.origin)], flags].concat());
    office
}

#[test]
fn nothing_is_fetched_until_a_pull_and_an_unchanged_source_writes_no_batch() {
    let server = Server::start(|asked| match asked.headers.get("if-none-match") {
        Some(_) => answer(304, &[], ""),
        None => answer(200, &["ETag: \"one\""], table(&[40, 41])),
    });
    let office = office(&server, &[]);
    assert!(server.asked().is_empty());
    office.run(&["pull"]);
    let revision = office.store().revision().unwrap();
    assert_eq!(office.run(&["pull"]), "central: nothing new\n");
    assert_eq!(server.asked()[1].headers["if-none-match"], "\"one\"");
    server.now(|_| ok(table(&[40, 41])));
    assert_eq!(office.run(&["pull"]), "central: nothing new\n");
    assert_eq!(
        (office.stored(&["price"]), office.store().revision().unwrap()),
        (vec!["40".into(), "41".into()], revision)
    );
}

#[test]
fn a_compressed_reply_is_asked_for_and_read_with_the_answers_given() {
    let server = Server::start(|asked| {
        assert!(asked.headers["accept-encoding"].contains("gzip"));
        let mut packed = flate2::write::GzEncoder::new(Vec::new(), Default::default());
        packed.write_all(b"date;price\n01/02/2024;4,5\n").unwrap();
        answer(200, &["Content-Encoding: gzip"], packed.finish().unwrap())
    });
    let office = office(&server, &["--product", "Leek", "--date-order", "mdy"]);
    office.run(&["pull"]);
    assert_eq!(office.stored(&["product", "date", "price"]), ["Leek 2024-01-02 4.5"]);
}

#[test]
fn an_address_may_hold_posts_or_an_indicator() {
    let feed = "<?xml version=\"1.0\"?><rss version=\"2.0\"><channel><title>News</title><item><title>Onion prices soar</title>\
                <pubDate>Mon, 01 Jul 2024 08:00:00 GMT</pubDate></item></channel></rss>";
    let server = Server::start(move |_| ok(feed));
    assert!(office(&server, &["--kind", "posts"]).run(&["pull"]).contains("1 post"));
    server.now(|_| ok("date,cpi\n2024-01,100\n2024-02,101.5\n"));
    let office = office(&server, &["--kind", "cpi"]);
    office.run(&["pull"]);
    assert_eq!(office.store().indicators().unwrap()[0].values, [100.0, 101.5]);
}

#[test]
fn a_bad_reply_stores_nothing_and_the_next_pull_loses_no_day() {
    let server = Server::start(|_| ok(table(&[40])));
    let office = office(&server, &[]);
    office.run(&["pull"]);
    let whole = ok(table(&[40, 41, 42]));
    let unframed = format!("HTTP/1.0 200 OK\r\nContent-Type: text/csv\r\n\r\n{}", table(&[40, 41, 42]));
    let bad = [
        (whole[..whole.len() - 2].to_vec(), "cut short"),
        (unframed.as_bytes()[..unframed.len() - 2].to_vec(), "cut short"),
        (ok("<html><body>Down for maintenance</body></html>"), "not"),
        (answer(202, &[], ""), "empty"),
        (answer(404, &[], "gone"), "HTTP 404"),
        (ok(table(&[40, 41]).replace("price", "volume")), "layout has changed"),
        (answer(429, &["Retry-After: 3600"], ""), "wait of 60 min"),
        (answer(302, &["Location: file:///etc/passwd"], ""), "not safe"),
    ];
    for (reply, reason) in bad {
        server.now(move |_| reply.clone());
        assert_fails_whole(&office, reason);
    }
    assert_eq!(office.csv(&["pull", "list"])[0]["state"], "failed");
    assert!(matches!(troubles(&office.store(), Day::today()).unwrap()[..], [(_, Trouble::Failing { times: 8, .. })]));
    let item = &office.csv(&["today", "--queue", "--prices-only"])[0];
    assert_eq!([&item["alert"], &item["what"]], ["source", "its last 8 pulls have failed"]);
    server.now(move |_| whole.clone());
    office.run(&["pull"]);
    assert_eq!(office.stored(&["price"]), ["40", "41", "42"]);
    assert_eq!(troubles(&office.store(), Day::today()).unwrap(), []);
    assert!(matches!(troubles(&office.store(), Day::today() + 60).unwrap()[..], [(_, Trouble::Stale { .. })]));
}

#[test]
fn a_short_retry_after_is_waited_for_and_retries_are_bounded() {
    static TRIES: AtomicUsize = AtomicUsize::new(0);
    let server = Server::start(|_| {
        if TRIES.fetch_add(1, SeqCst) == 0 { answer(503, &["Retry-After: 2"], "") } else { ok(table(&[40])) }
    });
    let office = office(&server, &[]);
    let started = Instant::now();
    office.run(&["pull"]);
    assert!(started.elapsed() >= Duration::from_secs(2));
    server.now(|_| answer(503, &["Retry-After: 0"], ""));
    server.asked();
    office.fail(&["pull"]);
    assert_eq!(server.asked().len(), 3);
}

#[test]
fn the_proxy_variables_are_followed() {
    let publisher = Server::start(|_| ok(table(&[40])));
    let proxy = Server::start(|_| answer(403, &[], ""));
    let output = office(&publisher, &[]).command(&["pull"]).env("http_proxy", &proxy.origin).output().unwrap();
    assert!(!output.status.success() && publisher.asked().is_empty() && !proxy.asked().is_empty());
}

#[test]
fn a_pulled_price_arrives_in_the_consoles_with_no_key_pressed_and_is_fetched_once() {
    let server = Server::start(|_| ok(table(&[40, 41, 43])));
    let office = Office::new();
    let mut consoles = [Pty::open(&office), Pty::open(&office)];
    consoles.iter_mut().for_each(|console| _ = console.wait_for("pull add"));
    office.run(&["pull", "add", "central", &server.origin]);
    consoles.iter_mut().for_each(|console| _ = console.wait_for("Onion"));
    assert_eq!(server.asked().len(), 1);
}
