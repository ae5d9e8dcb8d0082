//! Holding frames back while the link is behind, so that only the newest is sent.
//!
//! Buffers in the kernel and in sshd accept many seconds of output on a slow link, so a write that returns says
//! nothing. The terminal is asked for a receipt instead. One that gives none is paced for 9,600 bit/s while keys
//! repeat.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

/// A device status request, which every VT100 descendant answers.
const PROBE: &[u8] = b"\x1b[5n";
/// Bytes that may be on their way when another frame is sent.
const WINDOW: usize = 400;
/// Small frames share a probe.
const PROBE_EVERY: usize = 200;
/// After this a receipt is taken as lost.
const RECEIPT_WAIT: Duration = Duration::from_secs(4);
const SLOW_BYTES_A_SECOND: f64 = 900.0;
/// A receipt that takes this long shows a slow link.
const SLOW_RECEIPT: Duration = Duration::from_millis(250);
/// A link is crawling when this many frames in a row each take this long, and arrive this slowly.
const CRAWLING_FRAMES: usize = 3;
const CRAWLING_RECEIPT: Duration = Duration::from_millis(400);
const CRAWLING_BYTES_A_SECOND: f64 = 4000.0;
/// Headings are sent no more often than this, or they would fill a slow link by themselves.
const SKETCH_EVERY: Duration = Duration::from_millis(150);
/// Keys closer together than this are a held key.
const REPEAT: Duration = Duration::from_millis(70);

pub struct Link {
    answers: bool,
    /// When each unanswered probe was sent, and the bytes that it covers.
    probes: VecDeque<(Instant, usize)>,
    unprobed: usize,
    /// When a slow link would have delivered everything sent since a key went down.
    drained: Instant,
    last_key: Instant,
    last_sent: Instant,
    repeating: bool,
    slow: bool,
    /// How many frames in a row have crawled.
    crawled: usize,
    /// The bytes of the last whole frame.
    whole: usize,
}

impl Link {
    pub fn new(now: Instant) -> Link {
        Link {
            answers: false,
            probes: VecDeque::new(),
            unprobed: 0,
            drained: now,
            last_key: now,
            last_sent: now,
            repeating: false,
            slow: true,
            crawled: 0,
            whole: 0,
        }
    }

    /// `again` tells whether it is the same key as the last.
    pub fn key_pressed(&mut self, now: Instant, again: bool) {
        self.repeating = again && now <= self.last_key + REPEAT;
        if now > self.last_key + REPEAT {
            self.drained = now;
        }
        self.last_key = now;
    }

    pub fn receipt(&mut self, now: Instant) {
        self.answers = true;
        // A few bytes come back soon on any link.
        let Some((sent, bytes)) = self.probes.pop_front().filter(|&(_, bytes)| bytes > WINDOW) else { return };
        let taken = now.saturating_duration_since(sent);
        self.slow = taken >= SLOW_RECEIPT;
        let crawled = taken >= CRAWLING_RECEIPT && (bytes as f64) < CRAWLING_BYTES_A_SECOND * taken.as_secs_f64();
        self.crawled = if crawled { self.crawled + 1 } else { 0 };
    }

    /// Whether the user would be better off with fewer bytes.
    pub fn is_crawling(&self) -> bool {
        self.crawled >= CRAWLING_FRAMES
    }

    /// While a key is held on a slow link, only the heading should be sent, so that the link is free for the frame
    /// that the user stops at. Gives the time at which the key counts as released.
    pub fn sketching_until(&self, now: Instant) -> Option<Instant> {
        Some(self.last_key + REPEAT)
            .filter(|&until| self.repeating && self.slow && self.whole > PROBE_EVERY && now < until)
    }

    /// How long to wait at exit for receipts, which would otherwise be typed into the shell.
    pub fn owed(&self, now: Instant) -> Option<Duration> {
        let wait = if self.answers { RECEIPT_WAIT / 2 } else { Duration::from_millis(300) };
        self.probes.back().and_then(|(sent, _)| (*sent + wait).checked_duration_since(now))
    }

    /// When to ask again, if a frame should not be sent now.
    pub fn busy_until(&mut self, now: Instant) -> Option<Instant> {
        if let Some(released) = self.sketching_until(now).filter(|_| now < self.last_sent + SKETCH_EVERY) {
            return Some(released.min(self.last_sent + SKETCH_EVERY));
        }
        let until = if self.answers {
            self.probes.retain(|(sent, _)| now < *sent + RECEIPT_WAIT);
            let travelling: usize = self.probes.iter().map(|(_, bytes)| bytes).sum();
            self.probes.front().filter(|_| travelling > WINDOW)?.0 + RECEIPT_WAIT
        } else {
            let slack = Duration::from_secs_f64(WINDOW as f64 / 2.0 / SLOW_BYTES_A_SECOND);
            self.drained.checked_sub(slack)?.min(self.last_key + REPEAT)
        };
        (until > now).then_some(until)
    }

    /// Counts a frame that is about to be written, and adds a probe to it when one is due.
    pub fn send(&mut self, frame: &mut Vec<u8>, now: Instant) {
        self.drained = self.drained.max(now) + Duration::from_secs_f64(frame.len() as f64 / SLOW_BYTES_A_SECOND);
        self.unprobed += frame.len();
        self.last_sent = now;
        if !frame.is_empty() && self.sketching_until(now).is_none() {
            self.whole = frame.len();
        }
        if !frame.is_empty() && self.unprobed >= PROBE_EVERY && (self.answers || self.probes.is_empty()) {
            frame.extend(PROBE);
            self.probes.push_back((now, std::mem::take(&mut self.unprobed)));
        }
    }
}
