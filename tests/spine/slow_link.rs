//! Bytes on the wire.

use std::time::{Duration, Instant};

use cropdesk::tui::terminal::Link;

use crate::support::{BINARY, Office, Pty, View, shared};

const DOWN: &str = "\x1b[B";

/// The bytes of each key after `start`, none over `limit`. A busy machine draws a view twice, first without its data,
/// so the least of a few tries counts.
#[track_caller]
fn costs(console: &mut Pty, start: &str, keys: &[&str], limit: usize) -> Vec<usize> {
    let mut least = vec![usize::MAX; keys.len()];
    for _ in 0..6 {
        console.cost(start);
        least.iter_mut().zip(keys).for_each(|(least, key)| *least = console.cost(key).min(*least));
        if least.iter().all(|&bytes| bytes <= limit) {
            return least;
        }
    }
    panic!("after {start:?}: {least:?}");
}

/// In bytes, at 80x24.
struct Limits {
    first_frame: usize,
    mean_switch: usize,
    any_switch: usize,
    move_with_chart: usize,
    move_in_table: usize,
}

const USUAL: Limits =
    Limits { first_frame: 3000, mean_switch: 1900, any_switch: 3000, move_with_chart: 1500, move_in_table: 200 };
const LEAN: Limits =
    Limits { first_frame: 1800, mean_switch: 1000, any_switch: 1500, move_with_chart: 900, move_in_table: 55 };

fn keeps_to_the_byte_limits(office: &Office, moves: usize) {
    office.run(&["update"]);
    for (lean, limits) in [("false", USUAL), ("true", LEAN)] {
        let mut console = Pty::spawn(office, &[BINARY], &[("CROPDESK_LEAN", lean), ("CROPDESK_USER", lean)]);
        console.wait_for("? help").drain(Duration::from_millis(500));
        assert!(console.bytes.len() <= limits.first_frame, "first frame: {}", console.bytes.len());
        assert_eq!(console.drain(Duration::from_secs(2)), 0);

        let switches = costs(&mut console, "1", &["2", "3", "4", "5", "6", "7", "8", "1"], limits.any_switch);
        assert!(switches.iter().sum::<usize>() <= 8 * limits.mean_switch, "{switches:?}");
        for tab in ["2", "3", "4", "6"] {
            costs(&mut console, &format!("{tab}\x1b[H"), &vec![DOWN; moves], limits.move_with_chart);
        }
        console.cost("2t");
        let moves: Vec<usize> = (0..10).map(|_| console.cost(DOWN)).collect();
        assert!(moves.iter().all(|bytes| (1..=limits.move_in_table).contains(bytes)), "{moves:?}");
    }
}

#[test]
fn a_simulated_market_keeps_to_the_byte_limits() {
    keeps_to_the_byte_limits(&Office::small_market(), 3);
}

#[test]
#[ignore = "needs ../shared"]
fn kalimati_keeps_to_the_byte_limits() {
    let office = Office::new();
    office.run(&["import", "prices", &shared("data/prices/kalimati-2014-2024.csv")]);
    keeps_to_the_byte_limits(&office, 30);
}

#[test]
fn a_link_is_crawling_only_when_frames_keep_arriving_slowly() {
    let crawling = |milliseconds: [u64; 3]| {
        let mut now = Instant::now();
        let mut link = Link::new(now);
        for taken in milliseconds {
            link.send(&mut vec![b' '; 1500], now);
            now += Duration::from_millis(taken);
            link.receipt(now);
        }
        link.is_crawling()
    };
    // 9,600 bit/s; a quick link to a far place; and one with stalls.
    assert_eq!([[1560; 3], [300; 3], [2000, 20, 2000]].map(crawling), [true, false, false]);
}

#[test]
fn lean_is_suggested_once() {
    let office = Office::small_market();
    let mut view = View::open(&office);
    let suggests = |view: &mut View| {
        view.press("2").app.suggest_lean();
        view.screen().contains("--lean")
    };
    assert!(suggests(&mut view) && !suggests(&mut view));
    view.app.save_place();
    view.settle();
    assert!(!suggests(&mut View::open(&office)));
}

/// A key held over a simulated 9,600 bit/s link, with 1,300 bytes to a frame and 40 to its heading.
#[test]
fn the_screen_catches_up_within_two_seconds_of_a_held_key() {
    for (answers, released) in
        [true, false].into_iter().flat_map(|answers| (3000..6000).step_by(200).map(move |at| (answers, at)))
    {
        let start = Instant::now();
        let at = |millisecond: u64| start + Duration::from_millis(millisecond);
        let mut link = Link::new(start);
        if answers {
            link.receipt(start);
        }
        let (mut delivered, mut receipts, mut frames) = (0, Vec::new(), 0);
        let (mut owed_a_frame, mut owed_a_heading) = (false, false);
        for now in 1000..20_000 {
            if now <= released && now % 33 == 0 {
                link.key_pressed(at(now), true);
                (owed_a_frame, owed_a_heading) = (true, true);
            }
            receipts.extract_if(.., |due| answers && *due <= now).for_each(|_| link.receipt(at(now)));
            let sketching = link.sketching_until(at(now)).is_some();
            if (if sketching { owed_a_heading } else { owed_a_frame }) && link.busy_until(at(now)).is_none() {
                let size = if sketching { 40 } else { 1300 };
                let mut frame = vec![b' '; size];
                link.send(&mut frame, at(now));
                delivered = delivered.max(now) + frame.len() as u64 * 1000 / 960;
                receipts.extend((frame.len() > size).then_some(delivered));
                (owed_a_frame, owed_a_heading, frames) = (sketching, false, frames + 1);
            }
        }
        let said = format!("answers {answers}, released at {released}: {frames} frames, the last at {delivered}");
        assert!(!owed_a_frame && frames >= 5 && delivered <= released + 2000, "{said}");
    }
}
