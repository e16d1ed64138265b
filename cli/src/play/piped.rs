//! Playing through pipes, in plain text or JSON. Nothing waits and nothing is saved unasked.

use std::io::{Write, stdin, stdout};

use koine_core::{Request, Session};

use super::json::Reply;
use super::lines::Lines;
use super::script::Script;
use super::transcript::Transcript;
use crate::failure::Outcome;
use crate::load::Loaded;

/// Output is held back up to this size while input is already waiting.
const BATCH_BYTES: usize = 1 << 16;

pub fn play(mut session: Session, loaded: &Loaded, width: Option<usize>, json: bool) -> Outcome {
    let script = Script::new(loaded.story(), width);
    let mut transcript = Transcript::new(loaded.title());
    let (mut lines, mut out) = (Lines::new(stdin().lock()), stdout().lock());
    let (mut batch, mut text) = (Vec::new(), String::new());
    loop {
        let request = session.frame().request.clone();
        let started = match &request {
            Some(Request::Transcript(name)) => Some(transcript.start(name)),
            _ => None,
        };
        started.iter().for_each(|(Ok(message) | Err(message))| script.message(message, &mut text));
        script.frame(session.frame(), &mut text);
        let quits = request == Some(Request::Quit);
        text.push_str(if quits { "" } else { &script.prompt });
        let stopped = transcript.record(&text);
        if json {
            let mut reply = Reply::of(&session);
            started.into_iter().chain(stopped.map(Err)).for_each(|message| reply.add(message));
            serde_json::to_writer(&mut batch, &reply).map_err(std::io::Error::from)?;
            batch.push(b'\n');
        } else {
            stopped.iter().for_each(|message| crate::report::error(message));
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
        Script::echo(&line, &mut text);
        session.input(&line);
    }
}
