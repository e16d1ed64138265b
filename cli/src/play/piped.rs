//! Playing through pipes, in plain text or JSON. Nothing waits.

use std::io::{Write, stdin, stdout};

use koine_core::json::Reply;
use koine_core::{Request, Script, Session};

use super::lines::Lines;
use super::recorder::Recorder;
use crate::failure::Outcome;
use crate::load::Loaded;

/// Output is held back up to this size while input is already waiting.
const BATCH_BYTES: usize = 1 << 16;

pub fn play(session: &mut Session, loaded: &Loaded, width: Option<usize>, json: bool) -> Outcome {
    let mut script = Script::new(&**session.engine(), width);
    let mut recorder = Recorder::new(loaded, width);
    let (mut lines, mut out) = (Lines::new(stdin().lock()), stdout().lock());
    let (mut batch, mut text) = (Vec::new(), String::new());
    loop {
        recorder.follow(session);
        session.store();
        let quits = session.frame().request == Some(Request::Quit);
        script.locale = session.locale();
        script.upper_window(session.upper_window(), &mut text);
        script.frame(session.frame(), &mut text);
        recorder.take_over(session, &text);
        if json {
            serde_json::to_writer(&mut batch, &Reply::of(session)).map_err(std::io::Error::from)?;
            batch.push(b'\n');
        } else {
            text.push_str(if quits { "" } else { &script.prompt });
            batch.extend_from_slice(text.as_bytes());
        }
        if quits || batch.len() > BATCH_BYTES || !lines.has_line() {
            out.write_all(&batch)?;
            out.flush()?;
            batch.clear();
        }
        if quits {
            return Ok(());
        }
        let Some(line) = lines.next()? else {
            return Ok(out.write_all(if json { b"" } else { b"\n" })?);
        };
        text.clear();
        Script::echo(line.trim_ascii_end(), &mut text);
        session.input(&line);
    }
}
