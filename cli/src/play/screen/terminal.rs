//! Takes the terminal over, and gives it back on every way out.

use std::collections::VecDeque;
use std::io::{self, BufWriter, Stdout, stdout};
use std::mem::ManuallyDrop;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::time::Duration;

use crossterm::event::{
    self, DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture,
    Event,
};
use crossterm::style::{Attribute, Print, SetAttribute};
use crossterm::terminal::{
    BeginSynchronizedUpdate, EndSynchronizedUpdate, EnterAlternateScreen, LeaveAlternateScreen,
    SetTitle, disable_raw_mode, enable_raw_mode,
};
use crossterm::{cursor, execute, queue};
use ratatui::backend::CrosstermBackend;

use super::graphics::Graphics;

const PUSH_TITLE: &str = "\x1b[22;0t";
const POP_TITLE: &str = "\x1b[23;0t";

/// The panic hook must know whether there is anything to give back.
static IS_TAKEN: AtomicBool = AtomicBool::new(false);

pub struct Terminal {
    /// Its own `drop` would panic on a terminal that has hung up.
    screen: ManuallyDrop<ratatui::Terminal<CrosstermBackend<BufWriter<Stdout>>>>,
    title: String,
    /// The signal that asked the process to end, or 0.
    signal: Arc<AtomicUsize>,
    typed_ahead: VecDeque<Event>,
}

impl Terminal {
    pub fn enter(title: String) -> io::Result<Terminal> {
        let signal = Arc::default();
        #[cfg(unix)]
        {
            use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
            for number in [SIGHUP, SIGINT, SIGQUIT, SIGTERM] {
                signal_hook::flag::register_usize(number, Arc::clone(&signal), number as usize)?;
            }
        }
        let report = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            give_back();
            report(panic);
        }));
        let backend = CrosstermBackend::new(BufWriter::with_capacity(1 << 16, stdout()));
        let mut terminal = Terminal {
            screen: ManuallyDrop::new(ratatui::Terminal::new(backend)?),
            title: title.replace('\n', " "),
            signal,
            typed_ahead: VecDeque::new(),
        };
        terminal.take()?;
        // The first look for events starts to listen for resizes, so it precedes the first drawing.
        event::poll(Duration::ZERO)?;
        Ok(terminal)
    }

    fn take(&mut self) -> io::Result<()> {
        enable_raw_mode()?;
        IS_TAKEN.store(true, Ordering::SeqCst);
        execute!(
            stdout(),
            EnterAlternateScreen,
            Print(PUSH_TITLE),
            SetTitle(&self.title),
            EnableBracketedPaste,
            EnableMouseCapture
        )?;
        self.wipe()
    }

    /// Makes the next drawing start from an empty screen.
    pub fn wipe(&mut self) -> io::Result<()> {
        let size = self.screen.size()?;
        self.screen.resize(size.into())
    }

    pub fn draw(&mut self, paint: impl FnOnce(&mut ratatui::Frame<'_>)) -> io::Result<()> {
        queue!(self.screen.backend_mut(), BeginSynchronizedUpdate)?;
        self.screen.draw(paint)?;
        execute!(self.screen.backend_mut(), EndSynchronizedUpdate)
    }

    pub fn event(&mut self, patience: Duration) -> io::Result<Option<Event>> {
        match self.typed_ahead.pop_front() {
            None if event::poll(patience)? => event::read().map(Some),
            event => Ok(event),
        }
    }

    /// Finds out how pictures can be shown.
    pub fn graphics(&mut self) -> io::Result<Graphics> {
        #[cfg(unix)]
        if Graphics::is_worth_asking() {
            let (answers, typed) = super::probe::ask()?;
            self.typed_ahead.extend(typed);
            // A terminal may have printed a question that it did not understand.
            self.wipe()?;
            return Ok(Graphics::choose(&answers));
        }
        Ok(Graphics::choose(&[]))
    }

    /// Stops the job, as Ctrl-Z does in other programs, and returns when it is continued.
    pub fn suspend(&mut self) -> io::Result<()> {
        give_back();
        #[cfg(unix)]
        rustix::process::kill_current_process_group(rustix::process::Signal::TSTP)?;
        self.take()
    }

    /// Whether a signal has come, or the other end has hung up.
    pub fn is_gone(&self) -> bool {
        self.signal.load(Ordering::SeqCst) != 0 || !io::IsTerminal::is_terminal(&io::stdin())
    }

    /// Gives the terminal back. After a signal, the process then ends as that signal demands.
    pub fn close(self) {
        give_back();
        #[cfg(unix)]
        if let Ok(signal @ 1..) = i32::try_from(self.signal.load(Ordering::SeqCst)) {
            let _ = signal_hook::low_level::emulate_default_handler(signal);
        }
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        give_back();
    }
}

/// Errors are ignored: a terminal that fails here is no longer there.
fn give_back() {
    if IS_TAKEN.swap(false, Ordering::SeqCst) {
        let _ = execute!(
            stdout(),
            EndSynchronizedUpdate,
            DisableMouseCapture,
            DisableBracketedPaste,
            SetAttribute(Attribute::Reset),
            Print(POP_TITLE),
            LeaveAlternateScreen,
            cursor::Show
        );
        let _ = disable_raw_mode();
    }
}

#[cfg(all(test, unix))]
mod tests {
    use std::io::Read;

    use portable_pty::{CommandBuilder, PtySize, native_pty_system};

    use super::*;

    /// No input makes the player panic, so this test runs itself on a terminal and panics there.
    #[test]
    fn a_panic_is_reported_on_the_ordinary_screen() {
        const IS_INNER: &str = "KOINE_TEST_PANICS";
        if std::env::var_os(IS_INNER).is_some() {
            let _terminal = Terminal::enter("Title".into()).unwrap();
            panic!("on purpose");
        }
        let pty = native_pty_system().openpty(PtySize::default()).unwrap();
        let before = pty.master.get_termios().unwrap();
        let mut command = CommandBuilder::new(std::env::current_exe().unwrap());
        command.args(["--nocapture", "a_panic_is_reported_on_the_ordinary_screen"]);
        command.env(IS_INNER, "1");
        let mut child = pty.slave.spawn_command(command).unwrap();
        drop(pty.slave);
        let mut output = String::new();
        pty.master.try_clone_reader().unwrap().read_to_string(&mut output).unwrap();
        assert!(!child.wait().unwrap().success());
        let (_, after_leaving) = output.split_once("\x1b[?1049l").unwrap();
        assert!(after_leaving.contains("on purpose"), "{output}");
        assert_eq!(pty.master.get_termios().unwrap(), before);
    }
}
