//! One request, made politely: paced, retried a few times, limited in time and size, and whole or not at all.

use std::fs::File;
use std::io::{self, Read, Seek};
use std::sync::Arc;
use std::time::{Duration, Instant};

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use ureq::http::Response;
use ureq::tls::TlsConfig;
use ureq::{Agent, Body};
use url::Url;

use super::{Failure, Key};

const TRIES: u32 = 3;
const MOST_REDIRECTS: usize = 5;
/// A longer `Retry-After` puts off the source's next run instead.
const LONGEST_WAIT: Duration = Duration::from_secs(60);
/// One country of FEWS NET can be 216 MB, and take minutes to begin.
const MOST_MEGABYTES: u64 = 1024;
const CONNECT_TIME: Duration = Duration::from_secs(30);
const ANSWER_TIME: Duration = Duration::from_secs(10 * 60);
const BODY_TIME: Duration = Duration::from_secs(60 * 60);

/// What lets a publisher answer "not modified".
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Validators {
    etag: Option<String>,
    modified: Option<String>,
}

pub struct Client {
    agent: Agent,
    key: Option<Key>,
    /// Between requests, and the first wait before a retry.
    pause: Duration,
    last: Option<Instant>,
}

/// Only the web: a source must never name a local file.
pub fn web_address(text: &str) -> Option<Url> {
    Url::parse(text).ok().filter(|url| matches!(url.scheme(), "http" | "https"))
}

impl Client {
    /// It follows the usual proxy variables, and checks certificates against Mozilla's roots.
    pub fn new(pause: Duration, key: Option<Key>) -> Client {
        #[expect(
            deprecated,
            reason = "ring lacks post-quantum key exchange, but builds in seconds, and the prices are public"
        )]
        let provider = Arc::new(rustls::crypto::ring::default_provider());
        let tls = TlsConfig::builder().unversioned_rustls_crypto_provider(provider);
        let config = Agent::config_builder()
            .tls_config(tls.build())
            .user_agent(concat!("cropdesk/", env!("CARGO_PKG_VERSION")))
            .http_status_as_error(false)
            .max_redirects(0)
            .timeout_resolve(Some(CONNECT_TIME))
            .timeout_connect(Some(CONNECT_TIME))
            .timeout_recv_response(Some(ANSWER_TIME))
            .timeout_recv_body(Some(BODY_TIME))
            .timeout_global(Some(ANSWER_TIME + BODY_TIME));
        Client { agent: config.build().into(), key, pause, last: None }
    }

    /// The body, in a temporary file; None if it is as `known` describes it. A form makes the request a POST.
    pub fn fetch(
        &mut self,
        url: &Url,
        form: &[(String, String)],
        known: &Validators,
    ) -> Result<Option<(File, Validators)>, Failure> {
        let mut tried = 1;
        loop {
            let failure = match self.follow(url.clone(), form, known) {
                Err(failure) if tried < TRIES => failure,
                ended => return ended,
            };
            let wait = match failure {
                Failure::AskedToWait { seconds } => Duration::from_secs(seconds),
                Failure::Unreachable | Failure::Cut | Failure::Status(408 | 429 | 500..) => {
                    self.pause * 2u32.pow(tried)
                }
                _ => return Err(failure),
            };
            if wait > LONGEST_WAIT {
                return Err(failure);
            }
            std::thread::sleep(wait);
            tried += 1;
        }
    }

    fn follow(
        &mut self,
        mut url: Url,
        mut form: &[(String, String)],
        known: &Validators,
    ) -> Result<Option<(File, Validators)>, Failure> {
        for _ in 0..=MOST_REDIRECTS {
            let response = self.send(&url, form, known)?;
            let header = |name: &str| Some(response.headers().get(name)?.to_str().ok()?.to_owned());
            match response.status().as_u16() {
                200 => {
                    let validators = Validators { etag: header("etag"), modified: header("last-modified") };
                    return Ok(Some((save(response)?, validators)));
                }
                304 if *known != Validators::default() => return Ok(None),
                202 | 204 => return Err(Failure::Empty),
                status @ (301..=303 | 307 | 308) => {
                    form = if status >= 307 { form } else { &[] };
                    url = self.redirect(&url, header("location"), form).ok_or(Failure::Redirected)?;
                }
                status => {
                    let seconds = header("retry-after").and_then(|text| seconds_to_wait(&text));
                    return Err(seconds.map_or(Failure::Status(status), |seconds| Failure::AskedToWait { seconds }));
                }
            }
        }
        Err(Failure::Redirected)
    }

    /// None where following it would give up encryption, or take the key to another origin.
    fn redirect(&self, from: &Url, location: Option<String>, form: &[(String, String)]) -> Option<Url> {
        let to = web_address(from.join(&location?).ok()?.as_str())?;
        let carries_key = self.key.as_ref().is_some_and(|key| key.is_in(&to) || !form.is_empty());
        let weakened = from.scheme() == "https" && to.scheme() != "https";
        (!weakened && (to.origin() == from.origin() || !carries_key)).then_some(to)
    }

    fn send(&mut self, url: &Url, form: &[(String, String)], known: &Validators) -> Result<Response<Body>, Failure> {
        if let Some(last) = self.last {
            std::thread::sleep(self.pause.saturating_sub(last.elapsed()));
        }
        self.last = Some(Instant::now());
        let sent = if form.is_empty() {
            let conditions = [("if-none-match", &known.etag), ("if-modified-since", &known.modified)];
            let given = conditions.into_iter().filter_map(|(name, value)| Some((name, value.as_ref()?)));
            given.fold(self.agent.get(url.as_str()), |request, (name, value)| request.header(name, value)).call()
        } else {
            self.agent.post(url.as_str()).send_form(form.iter().cloned())
        };
        sent.map_err(|error| match error {
            ureq::Error::Timeout(_) => Failure::TimedOut,
            ureq::Error::Rustls(_) | ureq::Error::Tls(_) => Failure::Certificate,
            ureq::Error::Io(error) if error.get_ref().is_some_and(|cause| cause.is::<rustls::Error>()) => {
                Failure::Certificate
            }
            _ => Failure::Unreachable,
        })
    }
}

fn seconds_to_wait(retry_after: &str) -> Option<u64> {
    let until =
        || Some((DateTime::parse_from_rfc2822(retry_after).ok()?.timestamp() - Utc::now().timestamp()).max(0) as u64);
    retry_after.trim().parse().ok().or_else(until)
}

fn save(response: Response<Body>) -> Result<File, Failure> {
    let most = MOST_MEGABYTES << 20;
    let too_large = Failure::TooLarge { megabytes: MOST_MEGABYTES };
    if response.body().content_length().is_some_and(|length| length > most) {
        return Err(too_large);
    }
    let has = |name: &str| response.headers().contains_key(name);
    let framed = has("content-length") || has("transfer-encoding") || has("content-encoding");
    let is_csv = response.body().mime_type().is_none_or(|kind| kind.contains("csv") || kind == "text/plain");
    let mut file = tempfile::tempfile().map_err(|_| Failure::Disk)?;
    let size =
        io::copy(&mut response.into_body().into_reader().take(most + 1), &mut file).map_err(|error| {
            match error.kind() {
                io::ErrorKind::StorageFull => Failure::Disk,
                io::ErrorKind::TimedOut => Failure::TimedOut,
                _ => Failure::Cut,
            }
        })?;
    let mut last = [0];
    match size {
        0 => return Err(Failure::Empty),
        _ if size > most => return Err(too_large),
        _ => file
            .seek_relative(-1)
            .and_then(|()| file.read_exact(&mut last))
            .and_then(|()| file.rewind())
            .map_err(|_| Failure::Disk)?,
    }
    // Where only the closing of the connection ends a table, an unfinished line is the one sign of a cut.
    if !framed && is_csv && !b"\n}]".contains(&last[0]) { Err(Failure::Cut) } else { Ok(file) }
}
