//! Plain mode on a terminal: it only appends, and has line editing and history.

mod keyboard;
mod reader;
mod status;

use std::io::{self, Write, stdout};
use std::time::{Duration, Instant};

use koine_core::{Expects, Frame, Item, Message, Request, ScreenSize, Script, Session};
use ratatui::crossterm::event::{self, Event, KeyCode, KeyModifiers};
use ratatui::crossterm::terminal;

use super::recorder::Recorder;
use crate::failure::Outcome;
use crate::load::Loaded;
use reader::{Answer, Reader};
use status::Status;

/// Longer lines are hard to read.
const WIDEST: usize = 100;
/// How many exchanges of a game on offer are read out.
const RECALLED: usize = 3;

pub fn play(session: &mut Session, loaded: &Loaded, width: Option<usize>) -> Outcome {
    let mut script = Script::new(&**session.engine(), width);
    script.ansi = anstream::AutoStream::choice(&stdout()) != anstream::ColorChoice::Never;
    let mut recorder = Recorder::new(loaded, width);
    let (mut reader, mut status) = (Reader::open(session)?, Status::default());
    let (mut typed_ahead, mut event, mut expected) = (None, None, Expects::Command);
    loop {
        script.layout.width = width.or(columns().map(|columns| (columns - 1).min(WIDEST)));
        if let Some(offer) = session.offer() {
            print(&recall(&script, session, offer))?;
            let question = session.locale().text(Message::AskResume) + " ";
            let Some(Answer::Line(line)) = reader.read(&question, &Frame::default())? else {
                return Ok(());
            };
            typed_ahead = session.reply_to_offer(&line).then_some(line);
        }
        recorder.follow(session);
        session.store();
        script.locale = session.locale();
        let frame = session.frame();
        let is_silent = event.is_some()
            && session.transcript().exchanges().next_back().is_some_and(|last| last.is_silent());
        // A clock in the status line must not talk over everything else.
        let is_unasked =
            is_silent && event == Some(koine_core::Event::Timer) && frame.timer.is_some();
        let window = status.window(session, &mut script, is_unasked);
        let mut messages = Vec::from_iter((!is_unasked).then(|| status.line(session)).flatten());
        let quits = frame.request == Some(Request::Quit);
        if frame.ended() && session.has_moved() && !quits {
            messages.push(script.locale.text(Message::StoryOver));
        }
        // A run of keys, as in a menu, is announced once.
        if frame.expects == Expects::Key && !quits && (event.is_none() || expected != Expects::Key)
        {
            let hints = [Message::PressAKey, Message::ScreenCommands];
            messages.push(hints.map(|hint| script.locale.text(hint)).join("; "));
        }
        expected = frame.expects;
        let has_news = !(is_silent && window.is_empty() && messages.is_empty());
        let joins = window.is_empty() && frame.items.first() == Some(&Item::Join);
        let Some(text) = show(&script, window, frame, &messages)? else { return Ok(()) };
        match &mut reader {
            Reader::Lines(_) => print(&text)?,
            Reader::Keys(keyboard) => {
                keyboard.follow(session);
                if has_news {
                    keyboard.print(&text, joins, messages.is_empty() && may_go_on(frame))?;
                }
            }
        }
        if quits {
            return Ok(());
        }
        let answer = match typed_ahead.take() {
            Some(line) => {
                print(&format!("{}{line}\n", script.prompt))?;
                Some(Answer::Line(line))
            }
            None => reader.read(&script.prompt, frame)?,
        };
        session.resize(room(width));
        event = match answer {
            None => return Ok(()),
            Some(Answer::Line(line)) => {
                session.input(&line);
                None
            }
            Some(Answer::Event(event, typed)) => {
                session.event(event, &typed);
                Some(event)
            }
        };
    }
}

/// The room that a story is told that it has.
pub fn room(width: Option<usize>) -> ScreenSize {
    let usual = ScreenSize::default();
    let columns = width.or(columns().map(|columns| columns.min(WIDEST)));
    let rows = terminal::size().ok().map(|(_, rows)| rows).filter(|&rows| rows > 0);
    ScreenSize {
        columns: columns.and_then(|it| it.try_into().ok()).unwrap_or(usual.columns),
        rows: rows.unwrap_or(usual.rows),
    }
}

fn columns() -> Option<usize> {
    terminal::size().ok().map(|(columns, _)| usize::from(columns)).filter(|&columns| columns > 1)
}

/// The end of the offered game's transcript.
fn recall(script: &Script, session: &Session, offer: &str) -> String {
    let latest = session.transcript().exchanges().rev().filter(|exchange| !exchange.is_silent());
    let (latest, mut text) = (Vec::from_iter(latest.take(RECALLED)), String::new());
    latest.into_iter().rev().for_each(|exchange| script.exchange(exchange, &mut text));
    script.message(offer, &mut text);
    text
}

/// Whether the frame ends with text of the story's, whose line a key may continue.
fn may_go_on(frame: &Frame) -> bool {
    frame.expects == Expects::Key
        && frame.items.last().is_some_and(|last| last.paragraph().is_some())
        && frame.notices.is_empty()
        && frame.error.is_none()
}

/// Prints this text and the frame up to its last pause, and returns the rest. `None` if the player
/// left during a pause.
fn show(
    script: &Script,
    mut text: String,
    frame: &Frame,
    messages: &[String],
) -> io::Result<Option<String>> {
    for item in &frame.items {
        match item {
            Item::Paragraph(paragraph) => script.paragraph(paragraph, &mut text),
            Item::Pause(seconds) => {
                if seconds.is_none() {
                    text += &format!("[{}]", script.locale.text(Message::PressAKey));
                }
                print(&std::mem::take(&mut text))?;
                let stays = pause(seconds.map(|seconds| Duration::from_secs(seconds.into())))?;
                text.push_str(if seconds.is_none() { "\n" } else { "" });
                if !stays {
                    return print(&text).map(|()| None);
                }
            }
            _ => {}
        }
    }
    messages.iter().for_each(|message| script.message(message, &mut text));
    script.closing(frame, &mut text);
    Ok(Some(text))
}

fn print(text: &str) -> io::Result<()> {
    let end = if terminal::is_raw_mode_enabled()? { "\r\n" } else { "\n" };
    stdout().write_all(text.replace('\n', end).as_bytes())?;
    stdout().flush()
}

/// Waits for a key, or at most so long. False after Ctrl-C or Ctrl-D.
fn pause(longest: Option<Duration>) -> io::Result<bool> {
    let began = Instant::now();
    let wait = || loop {
        if let Some(longest) = longest
            && !event::poll(longest.saturating_sub(began.elapsed()))?
        {
            return Ok(true);
        }
        if let Event::Key(key) = event::read()?
            && key.is_press()
        {
            return Ok(!(key.modifiers == KeyModifiers::CONTROL
                && matches!(key.code, KeyCode::Char('c' | 'd'))));
        }
    };
    terminal::enable_raw_mode()?;
    let stays = wait();
    terminal::disable_raw_mode()?;
    stays
}
