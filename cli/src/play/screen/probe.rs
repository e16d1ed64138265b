//! Asks the terminal about its graphics.
//!
//! `ratatui-image` can do this itself, but drops what is typed meanwhile, and leaves a thread
//! reading the keyboard for good if no answer comes.

use std::io::{self, Write, stdin, stdout};
use std::time::{Duration, Instant};

use crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers};
use ratatui_image::picker::cap_parser::{Parser, QueryStdioOptions, Response};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::retry_on_intr;

const PATIENCE: Duration = Duration::from_secs(1);
const CTRL_C: u8 = 3;

/// The answers, and the keys that came among them.
pub fn ask() -> io::Result<(Vec<Response>, Vec<Event>)> {
    stdout().write_all(Parser::query(false, QueryStdioOptions::default()).as_bytes())?;
    stdout().flush()?;
    let (input, began) = (stdin(), Instant::now());
    let (mut parser, mut answers, mut bytes) = (Parser::new(), Vec::new(), Vec::new());
    while answers.last() != Some(&Response::Status)
        && let Some(Ok(left)) = PATIENCE.checked_sub(began.elapsed()).map(Timespec::try_from)
        && retry_on_intr(|| poll(&mut [PollFd::new(&input, PollFlags::IN)], Some(&left)))? > 0
    {
        // One at a time, so that all that follows the last answer stays unread.
        let mut byte = [0];
        if retry_on_intr(|| rustix::io::read(&input, &mut byte))? == 0 {
            break;
        }
        answers.extend(parser.push(byte[0].into()));
        bytes.extend(byte);
    }
    Ok((answers, keys(&bytes)))
}

fn keys(bytes: &[u8]) -> Vec<Event> {
    if bytes.contains(&CTRL_C) {
        return vec![Event::Key(KeyEvent::new(KeyCode::Char('c'), KeyModifiers::CONTROL))];
    }
    let typed = anstream::adapter::strip_str(&String::from_utf8_lossy(bytes)).to_string();
    let code = |c| match c {
        '\r' | '\n' => KeyCode::Enter,
        '\t' => KeyCode::Tab,
        c => KeyCode::Char(c),
    };
    typed.chars().map(|c| Event::Key(code(c).into())).collect()
}
