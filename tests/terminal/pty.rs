//! Runs a program on a pseudo-terminal, and waits on what its screen shows.

use std::io::{Read, Write};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, ExitStatus, MasterPty, PtyPair, PtySize};
use vt100::{Cell, Screen};

use crate::support::{Folder, KOINE};

/// Only a test that fails waits this long.
const PATIENCE: Duration = Duration::from_secs(60);
const BEGIN_UPDATE: &[u8] = b"\x1b[?2026h";
const END_UPDATE: &[u8] = b"\x1b[?2026l";
const STATUS_QUERY: &[u8] = b"\x1b[5n";

pub const UP: &str = "\x1b[A";
pub const DOWN: &str = "\x1b[B";
pub const RIGHT: &str = "\x1b[C";
pub const LEFT: &str = "\x1b[D";
pub const PAGE_UP: &str = "\x1b[5~";
pub const PAGE_DOWN: &str = "\x1b[6~";
pub const ESCAPE: &str = "\x1b";

pub struct Pty {
    pair: PtyPair,
    child: Box<dyn Child + Send + Sync>,
    keyboard: Sender<Vec<u8>>,
    output: Receiver<Vec<u8>>,
    parser: vt100::Parser,
    modes_at_start: String,
    /// All that the program wrote, and how much of it is on the screen.
    written: Vec<u8>,
    shown: usize,
    /// The reply to questions about graphics.
    pub reply: &'static str,
}

fn size((cols, rows): (u16, u16)) -> PtySize {
    PtySize { cols, rows, ..PtySize::default() }
}

fn modes(master: &dyn MasterPty) -> String {
    format!("{:?}", master.get_termios().unwrap())
}

fn last(bytes: &[u8], wanted: &[u8]) -> Option<usize> {
    bytes.windows(wanted.len()).rposition(|window| window == wanted)
}

impl Pty {
    pub fn koine(folder: &Folder, cells: (u16, u16), args: &[&str]) -> Pty {
        Pty::start(folder, cells, &[&[KOINE], args].concat(), &[])
    }

    pub fn start(folder: &Folder, cells: (u16, u16), argv: &[&str], env: &[(&str, &str)]) -> Pty {
        let pair = portable_pty::native_pty_system().openpty(size(cells)).unwrap();
        let modes_at_start = modes(&*pair.master);
        let mut command = CommandBuilder::from_argv(argv.iter().map(Into::into).collect());
        command.cwd(folder.path(""));
        command.env_clear();
        command.env("XDG_DATA_HOME", folder.path("data"));
        let usual = [("TERM", "xterm-256color"), ("COLORTERM", "truecolor")];
        usual.iter().chain(env).for_each(|(name, value)| command.env(name, value));
        let child = pair.slave.spawn_command(command).unwrap();

        let (mut reader, (sender, output)) =
            (pair.master.try_clone_reader().unwrap(), mpsc::channel());
        thread::spawn(move || {
            let mut bytes = [0; 1 << 14];
            while let Ok(count @ 1..) = reader.read(&mut bytes)
                && sender.send(bytes[..count].to_vec()).is_ok()
            {}
        });
        let (mut writer, (keyboard, keys)) = (pair.master.take_writer().unwrap(), mpsc::channel());
        thread::spawn(move || keys.iter().try_for_each(|keys: Vec<u8>| writer.write_all(&keys)));
        Pty {
            pair,
            child,
            keyboard,
            output,
            parser: vt100::Parser::new(cells.1, cells.0, 0),
            modes_at_start,
            written: Vec::new(),
            shown: 0,
            reply: "\x1b[0n",
        }
    }

    pub fn send(&mut self, keys: &str) -> &mut Pty {
        self.keyboard.send(keys.into()).unwrap();
        self
    }

    pub fn resize(&mut self, cells: (u16, u16)) -> &mut Pty {
        self.parser.screen_mut().set_size(cells.1, cells.0);
        self.pair.master.resize(size(cells)).unwrap();
        self
    }

    pub fn signal(&mut self, signal: rustix::process::Signal) -> &mut Pty {
        let id = rustix::process::Pid::from_raw(self.child.process_id().unwrap() as i32);
        rustix::process::kill_process(id.unwrap(), signal).unwrap();
        self
    }

    pub fn screen(&self) -> &Screen {
        self.parser.screen()
    }

    pub fn text(&self) -> String {
        let rows: Vec<_> = self.screen().rows(0, u16::MAX).collect();
        rows.iter().map(|row| format!("{}\n", row.trim_end())).collect()
    }

    pub fn written(&self) -> String {
        String::from_utf8_lossy(&self.written).into()
    }

    /// The row and column where the text last starts. What precedes it in its row must be narrow.
    pub fn position(&self, text: &str) -> Option<(u16, u16)> {
        let rows = self.screen().rows(0, u16::MAX).zip(0..);
        rows.filter_map(|(row, y)| Some((y, row[..row.find(text)?].chars().count() as u16))).last()
    }

    pub fn cell(&self, text: &str) -> Option<&Cell> {
        self.position(text).and_then(|(row, column)| self.screen().cell(row, column))
    }

    pub fn cells(&self) -> impl Iterator<Item = &Cell> {
        let (rows, columns) = self.screen().size();
        (0..rows).flat_map(move |y| (0..columns).filter_map(move |x| self.screen().cell(y, x)))
    }

    #[track_caller]
    pub fn click(&mut self, text: &str) -> &mut Pty {
        let (row, column) = self.shows(text).position(text).unwrap();
        self.send(&format!("\x1b[<0;{0};{1}M\x1b[<0;{0};{1}m", column + 1, row + 1))
    }

    #[track_caller]
    pub fn until(&mut self, what: &str, holds: impl Fn(&Pty) -> bool) -> &mut Pty {
        let began = Instant::now();
        while !holds(self) {
            match self.output.recv_timeout(PATIENCE.saturating_sub(began.elapsed())) {
                Ok(bytes) => self.receive(&bytes),
                Err(_) => panic!("waited in vain for {what:?} on:\n{}", self.text()),
            }
        }
        self
    }

    /// Like a terminal, it shows no half of an update.
    fn receive(&mut self, bytes: &[u8]) {
        let overlap = self.written.len().saturating_sub(STATUS_QUERY.len() - 1);
        self.written.extend(bytes);
        if last(&self.written[overlap..], STATUS_QUERY).is_some() {
            self.send(self.reply);
        }
        let new = &self.written[self.shown..];
        let open = last(new, BEGIN_UPDATE).filter(|&begin| last(new, END_UPDATE) < Some(begin));
        let whole = open.unwrap_or(new.len());
        self.parser.process(&new[..whole]);
        self.shown += whole;
    }

    #[track_caller]
    pub fn shows(&mut self, text: &str) -> &mut Pty {
        self.until(text, |pty| pty.text().contains(text))
    }

    #[track_caller]
    pub fn hides(&mut self, text: &str) -> &mut Pty {
        self.until(&format!("no {text}"), |pty| !pty.text().contains(text))
    }

    /// Waits for the cursor to stand after a prompt with this input.
    #[track_caller]
    pub fn prompts(&mut self, input: &str) -> &mut Pty {
        let wanted = format!("> {input}");
        self.until(&wanted, |pty| {
            let (row, column) = pty.screen().cursor_position();
            let line = pty.screen().contents_between(row, 0, row, column);
            !pty.screen().hide_cursor() && line.trim_end().ends_with(wanted.trim_end())
        })
    }

    #[track_caller]
    pub fn is_restored(&mut self) -> &mut Pty {
        self.until("the ordinary screen", |pty| {
            let screen = pty.screen();
            !(screen.alternate_screen() || screen.hide_cursor() || screen.bracketed_paste())
                && screen.mouse_protocol_mode() == vt100::MouseProtocolMode::None
        })
    }

    pub fn has_its_first_modes(&self) -> bool {
        modes(&*self.pair.master) == self.modes_at_start
    }

    /// Kills the program, and takes in what it had written by then.
    pub fn kill(&mut self) -> &mut Pty {
        self.signal(rustix::process::Signal::KILL).child.wait().unwrap();
        while let Ok(bytes) = self.output.recv_timeout(Duration::from_millis(10)) {
            self.receive(&bytes);
        }
        self
    }

    /// Waits for the end, after which the terminal must be as it was.
    #[track_caller]
    pub fn ends(&mut self) -> ExitStatus {
        let status = self.is_restored().child.wait().unwrap();
        assert!(self.has_its_first_modes());
        status
    }
}

impl Drop for Pty {
    fn drop(&mut self) {
        if let Ok(None) = self.child.try_wait() {
            self.signal(rustix::process::Signal::KILL).child.wait().unwrap();
        }
    }
}
