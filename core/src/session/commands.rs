//! The player's commands, which begin with `/` and take no turn, and the author's `%`.

use std::collections::BTreeSet;

use koine_formatter::Paragraph;

use super::showing::without_pauses;
use super::{Session, SessionError};
use crate::engine::input::Input;
use crate::engine::{Refusal, Start};
use crate::{Expects, Frame, Item, Jump, Message, Request};

const COMMANDS: [&str; 9] =
    ["/undo", "/save", "/load", "/restart", "/games", "/resume", "/transcript", "/help", "/quit"];
const UNLISTED: [&str; 5] = ["/restore", "/?", "/exit", "/key", "/timer"];

impl Session {
    /// The commands that [`input`](Session::input) takes in every story.
    pub fn commands() -> BTreeSet<&'static str> {
        COMMANDS.into()
    }

    /// Whether a line begins with one of them, under any of its names.
    pub(crate) fn is_command(line: &str) -> bool {
        let word = line.split_whitespace().next().unwrap_or_default().to_lowercase();
        COMMANDS.iter().chain(&UNLISTED).any(|command| *command == word)
    }

    pub(super) fn player_command(&mut self, line: &str) -> Result<(), Refusal> {
        let (word, argument) =
            line[1..].split_once(char::is_whitespace).unwrap_or((&line[1..], ""));
        let argument = argument.trim();
        match word.to_lowercase().as_str() {
            "undo" => self.undo()?,
            "save" => self.save(argument)?,
            "load" | "restore" => self.load(line, argument)?,
            "restart" => self.restart(line)?,
            "games" | "resume" if argument.is_empty() => {
                let list = self.list_games();
                self.show(&list);
            }
            "games" | "resume" => self.resume_number(argument)?,
            "transcript" => {
                let request = match argument.to_lowercase().as_str() {
                    "" | "on" => return Err(SessionError::NoTranscriptFile.into()),
                    "off" | "stop" => Request::TranscriptOff,
                    _ => Request::Transcript(argument.into()),
                };
                self.aside().request = Some(request);
            }
            "help" | "?" => {
                let how = self.engine.help();
                self.show(
                    &[how, Message::HelpCommands].map(|it| self.locale().text(it)).join("\n"),
                );
            }
            "quit" | "exit" => self.aside().request = Some(Request::Quit),
            // One that names a key has become an event before it gets here.
            "key" => return Err(Message::NoSuchKey.into()),
            _ => return Err(SessionError::NoSuchCommand.into()),
        }
        Ok(())
    }

    fn undo(&mut self) -> Result<(), SessionError> {
        let line = self.history.take_back().ok_or(SessionError::NothingToUndo)?;
        self.rewind();
        let standing = self.game.frame();
        let notice = match Input::after(standing, &line).text().trim() {
            "" => Message::Undone,
            taken_back => Message::UndoneLine { line: super::echo(taken_back).into() },
        };
        // Showing the earlier reply again would look as if its move had been repeated. So the place
        // is described instead, unless that reply has the links or the question to go on from.
        let is_needed = !(standing.links.is_empty() && standing.buttons.is_empty())
            || standing.expects != Expects::Command
            || self.game.is_disambiguating();
        let items =
            if is_needed { standing.items.clone() } else { self.view().unwrap_or_default() };
        self.reply = Some(Frame {
            items: without_pauses(items),
            notices: vec![self.locale().text(notice)],
            jump: Some(Jump::Undo),
            ..standing.silent()
        });
        self.has_moved = true;
        Ok(())
    }

    fn restart(&mut self, line: &str) -> Result<(), Refusal> {
        let start = Start { seed: self.context.next_seed(self.game.seed()), may_offer_load: false };
        let game = self.engine.clone().start(start, &mut self.context).map_err(Refusal::Fault)?;
        let reply = Frame { jump: Some(Jump::Restart), ..game.frame().clone() };
        self.jump(line, game, reply);
        Ok(())
    }

    pub(super) fn debug_command(&mut self, query: &str) -> Result<(), Refusal> {
        self.show(&self.game.inspect(query).ok_or(SessionError::NothingToInspect)?);
        Ok(())
    }

    fn show(&mut self, text: &str) {
        self.aside().items.extend(text.lines().map(|line| Item::Paragraph(Paragraph::plain(line))));
    }
}
