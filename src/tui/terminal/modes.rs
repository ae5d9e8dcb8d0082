//! Raw mode and the alternate screen, left again however the console ends.

use std::io::{self, stdout};

use crossterm::cursor::{Hide, Show};
use crossterm::event::{DisableBracketedPaste, EnableBracketedPaste};
use crossterm::style::{Attribute, Print, SetAttribute};
use crossterm::{execute, terminal};

/// Makes the keypad send digits.
const NUMERIC_KEYPAD: &str = "\x1b>";
/// Writes an ellipsis and asks where the cursor is, then asks for the colour of the background. Nothing waits for the
/// answers: they arrive as `Input`s, if at all.
const QUESTIONS: &str = "\x1b[2H…\x1b[6n\x1b]11;?\x1b\\\x1b[2K";

pub struct Modes(());

impl Modes {
    pub fn enter() -> io::Result<Modes> {
        // Other threads' panics become their jobs' errors, and must not print over the screen.
        let (console, report) = (std::thread::current().id(), std::panic::take_hook());
        std::panic::set_hook(Box::new(move |panic| {
            if std::thread::current().id() == console {
                restore();
                report(panic);
            }
        }));
        set()?;
        Ok(Modes(()))
    }

    /// Asks what the environment does not say. The first frame then clears the screen.
    pub fn ask_about_terminal(&self) -> io::Result<()> {
        execute!(stdout(), Print(QUESTIONS))
    }

    /// Stops the process as Ctrl-Z would have, and returns when the shell continues it.
    pub fn suspend(&self) -> io::Result<()> {
        restore();
        // SAFETY: no pointers are involved. The whole group stops, as it would from the terminal's own Ctrl-Z.
        unsafe { libc::kill(0, libc::SIGTSTP) };
        set()
    }
}

impl Drop for Modes {
    fn drop(&mut self) {
        restore();
    }
}

/// Lines do not wrap, so a name that the terminal measures differently cannot spill onto the next row.
fn set() -> io::Result<()> {
    terminal::enable_raw_mode()?;
    execute!(
        stdout(),
        terminal::EnterAlternateScreen,
        Hide,
        terminal::DisableLineWrap,
        EnableBracketedPaste,
        Print(NUMERIC_KEYPAD)
    )
}

fn restore() {
    if terminal::is_raw_mode_enabled().unwrap_or(false) {
        // After a hang-up both fail, and there is no terminal left to restore.
        let _ = execute!(
            stdout(),
            SetAttribute(Attribute::Reset),
            DisableBracketedPaste,
            terminal::EnableLineWrap,
            // The Linux console has no alternate screen.
            terminal::Clear(terminal::ClearType::All),
            crossterm::cursor::MoveTo(0, 0),
            terminal::LeaveAlternateScreen,
            Show
        );
        let _ = terminal::disable_raw_mode();
    }
}
