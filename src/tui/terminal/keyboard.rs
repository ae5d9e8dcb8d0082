//! Bytes from the terminal to keys.
//!
//! crossterm's reader spins for ever after a hang-up, and reads a sequence that a slow link has split as Esc and
//! letters. This one ends on a hang-up and waits for the rest of a sequence.

use std::fmt;
use std::time::Duration;

/// How long a lone Esc waits to see whether it begins a sequence.
const ESC_WAIT: Duration = Duration::from_millis(60);
/// How long a sequence that has begun waits for its end.
const SEQUENCE_WAIT: Duration = Duration::from_secs(2);
/// The rest of a paste must not be read as keys, however long the link stalls. Ctrl-C abandons it.
const PASTE_START: &[u8] = b"\x1b[200~";
const LONGEST_PASTE: usize = 1 << 20;
const PASTE_END: &[u8] = b"\x1b[201~";

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Key {
    Char(char),
    Ctrl(char),
    /// Alt and a character; or Esc and a character that a slow link has run together.
    Alt(char),
    /// One of `Key::NAMES`.
    Named(&'static str),
    Paste(String),
}

impl Key {
    pub const NAMES: [&str; 15] = [
        "up",
        "down",
        "left",
        "right",
        "home",
        "end",
        "pageup",
        "pagedown",
        "enter",
        "esc",
        "tab",
        "shift-tab",
        "backspace",
        "delete",
        "f1",
    ];

    /// The reverse of `to_string`.
    pub fn from_name(name: &str) -> Option<Key> {
        let single = |text: &str| text.parse::<char>().ok();
        match name {
            "space" => Some(Key::Char(' ')),
            _ if name.starts_with("ctrl-") => single(&name[5..]).map(Key::Ctrl),
            _ if name.starts_with("alt-") => single(&name[4..]).map(Key::Alt),
            _ => single(name).map(Key::Char).or(Key::NAMES.into_iter().find(|known| *known == name).map(Key::Named)),
        }
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Key::Char(' ') => f.write_str("space"),
            Key::Char(c) => write!(f, "{c}"),
            Key::Ctrl(c) => write!(f, "ctrl-{c}"),
            Key::Alt(c) => write!(f, "alt-{c}"),
            Key::Named(name) => f.write_str(name),
            Key::Paste(_) => f.write_str("paste"),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Input {
    Key(Key),
    /// The terminal has drawn everything up to a probe.
    Receipt,
    /// The answer to `Modes`' question: whether a symbol of ambiguous width took two cells.
    WideSymbols(bool),
    /// The answer to its other question.
    LightBackground(bool),
    HungUp,
}

#[derive(Default)]
pub struct Decoder {
    pending: Vec<u8>,
    after_lone_esc: bool,
}

impl Decoder {
    pub fn feed(&mut self, bytes: &[u8]) -> Vec<Input> {
        // The tail of a sequence whose Esc was given up on: nobody types two characters in one instant.
        if std::mem::take(&mut self.after_lone_esc) && matches!(bytes, [b'[', _, ..] | [b'O', b'A'..=b'H']) {
            self.pending.push(0x1b);
        }
        if bytes == b"\x03" {
            self.pending.clear();
        }
        self.pending.extend(bytes);
        let (mut inputs, mut start) = (Vec::new(), 0);
        while let Some((input, length)) = decode(&self.pending[start..]) {
            inputs.extend(input);
            start += length;
        }
        self.pending.drain(..start);
        inputs
    }

    /// How long to wait for more bytes before calling `give_up`; None for ever.
    pub fn patience(&self) -> Option<Duration> {
        (!self.pending.is_empty() && !self.pending.starts_with(PASTE_START)).then_some(if self.pending == [0x1b] {
            ESC_WAIT
        } else {
            SEQUENCE_WAIT
        })
    }

    pub fn give_up(&mut self) -> Vec<Input> {
        self.after_lone_esc = std::mem::take(&mut self.pending) == [0x1b];
        self.after_lone_esc.then_some(Input::Key(Key::Named("esc"))).into_iter().collect()
    }
}

/// The first input and the bytes that it takes; None if they are not all here yet.
fn decode(bytes: &[u8]) -> Option<(Option<Input>, usize)> {
    let named = |name, length| Some((Some(Input::Key(Key::Named(name))), length));
    match *bytes {
        [] | [0x1b] | [0x1b, b'O'] | [0x1b, b'[', b'['] => None,
        [0x1b, b'[', b'2', b'0', b'0', b'~', ..] => {
            let end = memchr::memmem::find(bytes, PASTE_END)?;
            let text =
                String::from_utf8_lossy(&bytes[6..end.min(LONGEST_PASTE)]).replace("\r\n", "\n").replace('\r', "\n");
            Some((Some(Input::Key(Key::Paste(text))), end + PASTE_END.len()))
        }
        // The Linux console's function keys.
        [0x1b, b'[', b'[', last, ..] => Some(((last == b'A').then_some(Input::Key(Key::Named("f1"))), 4)),
        // The keypad, in application mode.
        [0x1b, b'O', last @ b'j'..=b'y', ..] => Some((Some(Input::Key(Key::Char((last - 0x40).into()))), 3)),
        [0x1b, b'O', b'X', ..] => Some((Some(Input::Key(Key::Char('='))), 3)),
        [0x1b, b'O', last, ..] => Some((sequence(&[], last), 3)),
        [0x1b, b']'] => None,
        [0x1b, b']', b'1', ref rest @ ..] => {
            let end = memchr::memchr2(0x07, b'\\', rest)?;
            Some((background(&rest[..end]), end + 4))
        }
        [0x1b, b'[', ref rest @ ..] => {
            let end = rest.iter().position(|byte| !(0x20..0x40).contains(byte))?;
            Some((sequence(&rest[..end], rest[end]), end + 3))
        }
        // The Linux console's Shift-Tab.
        [0x1b, b'\t', ..] => named("shift-tab", 2),
        [0x1b, 0x7f, ..] => Some((Some(Input::Key(Key::Ctrl('w'))), 2)),
        [0x1b, byte @ b' '..=b'~', ..] => Some((Some(Input::Key(Key::Alt(byte.into()))), 2)),
        [0x1b, ..] => named("esc", 1),
        [b'\r', b'\n', ..] => named("enter", 2),
        [b'\r' | b'\n', ..] => named("enter", 1),
        [b'\t', ..] => named("tab", 1),
        [0x7f | 0x08, ..] => named("backspace", 1),
        [byte @ 0..0x20, ..] => Some((Some(Input::Key(Key::Ctrl((byte | 0x60).into()))), 1)),
        _ => {
            let head = &bytes[..bytes.len().min(4)];
            match head.utf8_chunks().next()?.valid().chars().next() {
                Some(c) => Some((Some(Input::Key(Key::Char(c))), c.len_utf8())),
                None => Some((None, str::from_utf8(head).err()?.error_len()?)),
            }
        }
    }
}

/// From "1;rgb:ffff/ffff/dddd". Green is most of a colour's brightness.
fn background(report: &[u8]) -> Option<Input> {
    let green = report.split(|&byte| byte == b'/').nth(1)?;
    Some(Input::LightBackground(char::from(*green.first()?).to_digit(16)? >= 8))
}

fn sequence(parameters: &[u8], last: u8) -> Option<Input> {
    let name = match (parameters.split(|&byte| byte == b';').next()?, last) {
        (_, b'n') => return Some(Input::Receipt),
        // The symbol was written on the second row, which tells the answer from F3 with a modifier.
        (b"2", b'R') => return Some(Input::WideSymbols(parameters == b"2;3")),
        (_, b'A') => "up",
        (_, b'B') => "down",
        (_, b'C') => "right",
        (_, b'D') => "left",
        (_, b'M') => "enter",
        (_, b'Z') => "shift-tab",
        (_, b'H') | (b"1" | b"7", b'~') => "home",
        (_, b'F') | (b"4" | b"8", b'~') => "end",
        (_, b'P') | (b"11", b'~') => "f1",
        (b"3", b'~') => "delete",
        (b"5", b'~') => "pageup",
        (b"6", b'~') => "pagedown",
        _ => return None,
    };
    Some(Input::Key(Key::Named(name)))
}

/// Reads standard input until it closes or `send` answers false. Run it on a thread of its own.
pub fn listen(send: impl Fn(Input) -> bool) {
    let (mut decoder, mut bytes) = (Decoder::default(), [0u8; 4096]);
    loop {
        let mut terminal = libc::pollfd { fd: libc::STDIN_FILENO, events: libc::POLLIN, revents: 0 };
        let patience = decoder.patience().map_or(-1, |wait| wait.as_millis() as i32);
        // SAFETY: both calls are given pointers to live buffers, with their true lengths.
        let count = unsafe {
            match libc::poll(&mut terminal, 1, patience) {
                0 => None,
                ..0 => Some(-1),
                _ => Some(libc::read(terminal.fd, bytes.as_mut_ptr().cast(), bytes.len())),
            }
        };
        let inputs = match count {
            None => decoder.give_up(),
            Some(count @ 1..) => decoder.feed(&bytes[..count as usize]),
            Some(-1) if std::io::Error::last_os_error().kind() == std::io::ErrorKind::Interrupted => continue,
            Some(_) => {
                send(Input::HungUp);
                return;
            }
        };
        if !inputs.into_iter().all(&send) {
            return;
        }
    }
}
