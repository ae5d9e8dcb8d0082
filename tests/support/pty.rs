//! The real binary on a pty, behind a terminal emulator.

use std::fs::File;
use std::io::{Read, Write};
use std::num::NonZeroU16;
use std::os::fd::{AsRawFd, BorrowedFd};
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, ExitStatus, MasterPty, PtySize, native_pty_system};
use unicode_width::UnicodeWidthStr;

use super::{BINARY, Office};

/// Generous, because tests share the machine.
const PATIENCE: Duration = Duration::from_secs(120);

pub struct Pty {
    master: Option<(Box<dyn MasterPty + Send>, File)>,
    child: Box<dyn Child + Send + Sync>,
    pub terminal: vt100::Parser,
    /// Everything that the program has written.
    pub bytes: Vec<u8>,
}

fn size(columns: u16, rows: u16) -> (PtySize, NonZeroU16, NonZeroU16) {
    (PtySize { rows, cols: columns, ..PtySize::default() }, rows.try_into().unwrap(), columns.try_into().unwrap())
}

impl Pty {
    /// The console at 80x24, once it has drawn its first frame.
    pub fn open(office: &Office) -> Pty {
        let mut pty = Pty::spawn(office, &[BINARY], &[]);
        pty.wait_for("? help");
        pty
    }

    pub fn spawn(office: &Office, argv: &[&str], variables: &[(&str, &str)]) -> Pty {
        let (size, rows, columns) = size(80, 24);
        let pair = native_pty_system().openpty(size).unwrap();
        let mut command = CommandBuilder::from_argv(argv.iter().map(Into::into).collect());
        command.env_clear();
        command.cwd(office.folder());
        office.environment().into_iter().for_each(|(name, value)| command.env(name, value));
        variables.iter().for_each(|(name, value)| command.env(name, value));
        let child = pair.slave.spawn_command(command).unwrap();
        // SAFETY: the master owns this descriptor, and lives while it is copied.
        let line = unsafe { BorrowedFd::borrow_raw(pair.master.as_raw_fd().unwrap()) }.try_clone_to_owned().unwrap();
        let terminal = vt100::Parser::new(rows, columns, 0);
        Pty { master: Some((pair.master, line.into())), child, terminal, bytes: Vec::new() }
    }

    /// Takes in what arrives within `wait`, and answers probes as a terminal would. False if nothing did.
    fn pump(&mut self, wait: Duration) -> bool {
        let Some((_, line)) = &mut self.master else { return false };
        let mut ready = libc::pollfd { fd: line.as_raw_fd(), events: libc::POLLIN, revents: 0 };
        let mut bytes = vec![0; 1 << 16];
        // SAFETY: one live pollfd.
        let count = if unsafe { libc::poll(&mut ready, 1, wait.as_millis() as i32) } > 0 {
            line.read(&mut bytes).unwrap_or(0)
        } else {
            0
        };
        let seen = self.bytes.len().saturating_sub(3);
        self.bytes.extend(&bytes[..count]);
        self.terminal.process(&bytes[..count]);
        for _ in memchr::memmem::find_iter(&self.bytes[seen..], b"\x1b[5n") {
            let _ = line.write_all(b"\x1b[0n");
        }
        count > 0
    }

    pub fn screen(&self) -> String {
        self.terminal.screen().rows(0, u16::MAX).collect::<Vec<_>>().join("\n")
    }

    /// The colour of the first cell of `text`, where it first stands on the screen.
    #[track_caller]
    pub fn colour_of(&self, text: &str) -> vt100::Color {
        let screen = self.screen();
        let place = |(row, line): (u16, &str)| Some((row, line[..line.find(text)?].width() as u16));
        let (row, column) = (0..).zip(screen.lines()).find_map(place).unwrap();
        self.terminal.screen().cell(row, column).unwrap().fgcolor()
    }

    pub fn send(&mut self, text: &str) -> &mut Pty {
        self.master.as_mut().unwrap().1.write_all(text.as_bytes()).unwrap();
        self
    }

    #[track_caller]
    pub fn wait_until(&mut self, what: &str, seen: impl Fn(&str) -> bool) -> &mut Pty {
        let started = Instant::now();
        while !seen(&self.screen()) {
            assert!(started.elapsed() < PATIENCE, "never saw {what} in\n{}", self.screen());
            self.pump(Duration::from_millis(50));
        }
        self
    }

    #[track_caller]
    pub fn wait_for(&mut self, text: &str) -> &mut Pty {
        self.wait_until(text, |screen| screen.contains(text))
    }

    /// Reads until `quiet` has passed in silence, and gives the number of bytes that came.
    pub fn drain(&mut self, quiet: Duration) -> usize {
        let before = self.bytes.len();
        while self.pump(quiet) {}
        self.bytes.len() - before
    }

    /// The bytes that a key costs.
    pub fn cost(&mut self, key: &str) -> usize {
        let before = self.bytes.len();
        self.send(key).pump(Duration::from_secs(2));
        self.drain(Duration::from_millis(200));
        self.bytes.len() - before
    }

    pub fn resize(&mut self, columns: u16, rows: u16) {
        let (size, rows, columns) = size(columns, rows);
        self.terminal.set_size(rows, columns);
        self.master.as_ref().unwrap().0.resize(size).unwrap();
    }

    pub fn signal(&self, signal: i32) {
        // SAFETY: no pointers are involved, and the process is this test's own child.
        unsafe { libc::kill(self.child.process_id().unwrap() as i32, signal) };
    }

    pub fn hang_up(&mut self) {
        self.master = None;
    }

    /// Whether typing is echoed, the cursor shows and the shell's screen is back.
    pub fn restored(&self) -> bool {
        let mut modes = std::mem::MaybeUninit::<libc::termios>::zeroed();
        // SAFETY: a zeroed termios is valid, and tcgetattr only fills it in.
        let modes = unsafe {
            libc::tcgetattr(self.master.as_ref().unwrap().1.as_raw_fd(), modes.as_mut_ptr());
            modes.assume_init()
        };
        let screen = self.terminal.screen();
        modes.c_lflag & libc::ECHO != 0
            && !screen.alternate_screen()
            && !screen.hide_cursor()
            && !screen.bracketed_paste()
    }

    #[track_caller]
    pub fn wait_for_exit(&mut self) -> ExitStatus {
        let started = Instant::now();
        loop {
            if let Some(status) = self.child.try_wait().unwrap() {
                self.drain(Duration::ZERO);
                return status;
            }
            assert!(started.elapsed() < PATIENCE, "the program never ended:\n{}", self.screen());
            if !self.pump(Duration::from_millis(10)) {
                std::thread::sleep(Duration::from_millis(5));
            }
        }
    }
}

impl Drop for Pty {
    fn drop(&mut self) {
        // A child that has been waited for no longer owns its id.
        let (Ok(None), Some(child)) = (self.child.try_wait(), self.child.process_id()) else { return };
        // A dying shell takes the terminal back, and a job that then restores it is stopped with nobody to continue it.
        let foreground = self.master.as_ref().and_then(|(master, _)| master.process_group_leader());
        if let Some(job) = foreground.filter(|&group| group != child as i32) {
            // SAFETY: no pointers are involved, and the group runs on this test's own pty.
            unsafe { libc::killpg(job, libc::SIGKILL) };
        }
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
