//! The event loop: keys, signals and notices in, the newest frame out.

use std::io::{IsTerminal, Write, stdin, stdout};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use tokio::signal::unix::{SignalKind, signal};
use tokio::sync::{Notify, mpsc};
use tokio::time::{sleep_until, timeout};

use super::terminal::{self, Encoder, Input, Link, Modes};
use super::theme::{Charts, Looks, Theme};
use super::{App, Request};
use crate::catalogue::say;
use crate::jobs::yield_to_keys;
use crate::store::Store;

/// How long a frame waits for a quick read, to avoid drawing the view empty and then again full.
const READ_WAIT: Duration = Duration::from_millis(12);
const FIRST_READ_WAIT: Duration = Duration::from_millis(40);
const PROGRESS_EVERY: Duration = Duration::from_secs(1);
/// The place is saved once keys pause, because a link can drop without a hang-up.
const SAVE_AFTER: Duration = Duration::from_secs(2);
/// What a signal leaves for each waiting write to finish. One that is cut short is rolled back whole.
const LAST_WRITES: Duration = Duration::from_millis(600);

/// Runs the console until the user quits, importing what arrives in `watched` meanwhile.
pub fn run(store: &Store, looks: &Looks, watched: Option<PathBuf>) -> Result<()> {
    let theme = Theme::load(looks)?;
    ensure!(stdin().is_terminal() && stdout().is_terminal(), say!(console_needs_terminal));
    // The demo may have started the pool already.
    let _ = rayon::ThreadPoolBuilder::new().start_handler(|_| yield_to_keys()).build_global();
    let woken = Arc::new(Notify::new());
    let waker = woken.clone();
    let app = App::new(store, theme, Arc::new(move || waker.notify_one()))?;
    let _watching = watched.map(|folder| super::tabs::data::watch(store, folder, app.reporter())).transpose()?;
    crate::jobs::pull::keep_pulling(store, app.reporter())?;
    tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(Console::run(app, &woken))
}

enum Ending {
    Asked,
    Signalled,
}

struct Console {
    app: App,
    encoder: Encoder,
    link: Link,
    inputs: mpsc::Receiver<Input>,
    size: (u16, u16),
}

impl Console {
    async fn run(app: App, woken: &Notify) -> Result<()> {
        let (mut terminated, mut hung_up) = (signal(SignalKind::terminate())?, signal(SignalKind::hangup())?);
        let (mut interrupted, mut aborted) = (signal(SignalKind::interrupt())?, signal(SignalKind::quit())?);
        let mut stopped = async || {
            tokio::select! { _ = terminated.recv() => {}, _ = hung_up.recv() => {}, _ = interrupted.recv() => {}, _ = aborted.recv() => {} }
        };
        let modes = Modes::enter()?;
        if app.theme.charts != Charts::Ascii {
            modes.ask_about_terminal()?;
        }
        let (send, inputs) = mpsc::channel(1024);
        std::thread::spawn(move || terminal::listen(|input| send.blocking_send(input).is_ok()));
        let mut console =
            Console { app, encoder: Encoder::default(), link: Link::new(Instant::now()), inputs, size: (0, 0) };
        let ending = tokio::select! {
            ending = console.follow(&modes, woken) => ending,
            () = stopped() => Ok(Ending::Signalled),
        };
        console.app.save_place();
        let asked = matches!(ending, Ok(Ending::Asked));
        console.collect_receipts(if asked { Duration::MAX } else { LAST_WRITES / 3 }).await;
        drop(modes);
        let written = async {
            while let left @ 1.. = console.app.writes() {
                let next = async {
                    while console.app.writes() == left {
                        woken.notified().await;
                    }
                };
                if timeout(if asked { Duration::MAX } else { LAST_WRITES }, next).await.is_err() {
                    break;
                }
            }
        };
        tokio::select! {
            () = written => {}
            () = stopped() => {}
        }
        ending.and(console.app.last_writes())
    }

    async fn follow(&mut self, modes: &Modes, woken: &Notify) -> Result<Ending> {
        let mut resized = signal(SignalKind::window_change())?;
        self.measure();
        let mut hold = Instant::now() + FIRST_READ_WAIT;
        let (mut progress_due, mut save_due, mut last_key) = (Instant::now(), None, None);
        loop {
            self.app.refresh();
            let now = Instant::now();
            if now >= progress_due || !self.app.working() {
                self.app.note_progress();
                if self.app.working() {
                    progress_due = now + PROGRESS_EVERY;
                }
            }
            if save_due.take_if(|due| now >= *due).is_some() {
                self.app.save_place();
            }
            let held = self.link.busy_until(now).or((self.app.reading() && now < hold).then_some(hold));
            let sketching = self.link.sketching_until(now);
            if held.is_none() && self.inputs.is_empty() {
                let frame = self.app.frame(self.size.0, self.size.1);
                let frame = if sketching.is_some() { self.encoder.only_top(frame, 2) } else { frame };
                let mut bytes = self.encoder.encode(frame);
                self.link.send(&mut bytes, now);
                if write(&bytes).is_err() {
                    return Ok(Ending::Signalled);
                }
                if sketching.is_none() {
                    self.app.shown();
                }
            }
            let due =
                [held, sketching, save_due, self.app.working().then_some(progress_due)].into_iter().flatten().min();
            tokio::select! {
                biased;
                input = self.inputs.recv() => match input {
                    None | Some(Input::HungUp) => return Ok(Ending::Signalled),
                    Some(Input::Receipt) => {
                        self.link.receipt(Instant::now());
                        if self.link.is_crawling() {
                            self.app.suggest_lean();
                        }
                    }
                    Some(Input::LightBackground(light)) => self.app.theme.light_background = light,
                    Some(Input::WideSymbols(wide)) => {
                        self.app.theme.wide_symbols = wide;
                        if wide {
                            self.encoder.forget();
                        }
                    }
                    Some(Input::Key(key)) => {
                        let now = Instant::now();
                        self.link.key_pressed(now, last_key.replace(key.clone()).as_ref() == Some(&key));
                        (hold, save_due) = (now + READ_WAIT, Some(now + SAVE_AFTER));
                        match self.app.press(&key) {
                            None => {}
                            Some(Request::Quit) => return Ok(Ending::Asked),
                            Some(Request::Copy { text, rows }) => self.copy(text, rows)?,
                            Some(Request::Redraw) => self.measure(),
                            Some(Request::Suspend) => {
                                self.collect_receipts(Duration::MAX).await;
                                modes.suspend()?;
                                self.measure();
                            }
                        }
                    }
                },
                _ = resized.recv() => self.measure(),
                () = woken.notified() => {}
                () = sleep_until(due.unwrap_or(now).into()), if due.is_some() => {}
            }
        }
    }

    /// Only tmux says whether it took the text, so otherwise the message promises nothing.
    fn copy(&mut self, text: String, rows: usize) -> Result<()> {
        let desk = &mut self.app.desk;
        if std::env::var_os("TMUX").is_some() {
            desk.write(move |_| {
                terminal::copy_to_tmux(&text).with_context(|| say!(copy_tmux_refused))?;
                Ok(say!(copy_in_tmux, rows))
            });
        } else if let Some(sequence) = terminal::clipboard_sequence(&text) {
            write(sequence.as_bytes())?;
            desk.tell(say!(copy_asked, rows));
        } else {
            desk.warn(say!(copy_too_large));
        }
        Ok(())
    }

    /// Starts afresh at the terminal's size. A serial line has none.
    fn measure(&mut self) {
        let size = crossterm::terminal::window_size().map(|size| (size.columns, size.rows));
        self.size = size.ok().filter(|&(columns, rows)| columns > 0 && rows > 0).unwrap_or((80, 24));
        self.app.resize(self.size.0, self.size.1);
        self.encoder.forget();
    }

    async fn collect_receipts(&mut self, longest: Duration) {
        while let Some(wait) = self.link.owed(Instant::now()) {
            match timeout(wait.min(longest), self.inputs.recv()).await {
                Ok(Some(Input::Receipt)) => self.link.receipt(Instant::now()),
                Ok(None | Some(Input::HungUp)) | Err(_) => return,
                Ok(Some(_)) => {}
            }
        }
    }
}

/// In one piece, so that a frame travels in as few packets as it can.
fn write(bytes: &[u8]) -> std::io::Result<()> {
    use std::os::fd::AsFd;
    if bytes.is_empty() { Ok(()) } else { std::fs::File::from(stdout().as_fd().try_clone_to_owned()?).write_all(bytes) }
}
