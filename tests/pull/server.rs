//! A publisher on loopback, which can also misbehave below the level of HTTP.

use std::collections::BTreeMap;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::{Arc, Mutex};

use cropdesk::market::Day;

use crate::support::Office;

#[derive(Clone, Debug, Default)]
pub struct Asked {
    pub method: String,
    pub path: String,
    /// Of the query and the form together.
    pub values: BTreeMap<String, String>,
    /// By lower-case name.
    pub headers: BTreeMap<String, String>,
}

impl Asked {
    pub fn get(&self, name: &str) -> &str {
        self.values.get(name).map_or("", String::as_str)
    }

    pub fn origin(&self) -> String {
        format!("http://{}", self.headers["host"])
    }
}

pub fn answer(status: u16, headers: &[&str], body: impl AsRef<[u8]>) -> Vec<u8> {
    let body = body.as_ref();
    let headers: String = headers.iter().map(|header| format!("{header}\r\n")).collect();
    [
        format!("HTTP/1.1 {status} X\r\nConnection: close\r\nContent-Length: {}\r\n{headers}\r\n", body.len())
            .as_bytes(),
        body,
    ]
    .concat()
}

pub fn ok(body: impl ToString) -> Vec<u8> {
    answer(200, &[], body.to_string())
}

type Handler = Arc<dyn Fn(&Asked) -> Vec<u8> + Send + Sync>;

pub struct Server {
    pub origin: String,
    asked: Arc<Mutex<Vec<Asked>>>,
    handler: Arc<Mutex<Handler>>,
}

impl Server {
    pub fn start(handler: impl Fn(&Asked) -> Vec<u8> + Send + Sync + 'static) -> Server {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let origin = format!("http://{}", listener.local_addr().unwrap());
        let server = Server { origin, asked: Arc::default(), handler: Arc::new(Mutex::new(Arc::new(handler))) };
        let (log, handler) = (server.asked.clone(), server.handler.clone());
        std::thread::spawn(move || {
            for mut stream in listener.incoming().flatten() {
                let Some(asked) = read(&stream) else { continue };
                log.lock().unwrap().push(asked.clone());
                let handler = handler.lock().unwrap().clone();
                let _ = stream.write_all(&handler(&asked));
            }
        });
        server
    }

    pub fn now(&self, handler: impl Fn(&Asked) -> Vec<u8> + Send + Sync + 'static) {
        *self.handler.lock().unwrap() = Arc::new(handler);
    }

    /// The requests since this was last called.
    pub fn asked(&self) -> Vec<Asked> {
        std::mem::take(&mut self.asked.lock().unwrap())
    }

    /// An office with one source, "feed", of this publisher at this server.
    pub fn office(&self, publisher: &str, values: &[&str]) -> Office {
        let office = Office::new();
        office.file("config/secrets.toml", format!("\"{}\" = \"s3cret\"", self.origin));
        office.file("config/publishers.toml", include_str!("../../docs/examples/publishers.toml"));
        office.run(
            &[&["pull", "add", "feed", publisher, &format!("address={}", self.origin), "pause=0"], values].concat(),
        );
        office
    }
}

fn read(stream: &TcpStream) -> Option<Asked> {
    let mut reader = BufReader::new(stream);
    let mut lines = reader.by_ref().lines().map_while(Result::ok).take_while(|line| !line.is_empty());
    let first = lines.next()?;
    let headers: BTreeMap<_, _> = lines
        .filter_map(|line| line.split_once(": ").map(|(name, value)| (name.to_lowercase(), value.to_owned())))
        .collect();
    let mut form = vec![0; headers.get("content-length").map_or(0, |length| length.parse().unwrap())];
    reader.read_exact(&mut form).ok()?;
    let [method, target, _] = first.split(' ').collect::<Vec<_>>()[..] else { return None };
    let (path, query) = target.split_once('?').unwrap_or((target, ""));
    let values = url::form_urlencoded::parse(query.as_bytes()).chain(url::form_urlencoded::parse(&form));
    let values = values.map(|(name, value)| (name.into(), value.into())).collect();
    Some(Asked { method: method.into(), path: path.into(), values, headers })
}

pub fn ago(days: i32) -> Day {
    Day::today() - days
}

/// A pull that must fail for this reason, and write no batch.
#[track_caller]
pub fn assert_fails_whole(office: &Office, reason: &str) {
    let before = office.store().revision().unwrap();
    let error = office.fail(&["pull"]);
    assert!(error.contains(reason), "{error}");
    assert_eq!(office.store().revision().unwrap(), before);
}
