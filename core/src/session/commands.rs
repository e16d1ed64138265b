//! The player's commands, which begin with `/` and take no turn, and the author's `%`.

use koine_formatter::Paragraph;

use super::frame::{Frame, Request};
use super::game::Refusal;
use super::{SaveName, Session};
use crate::Item;
use crate::compile::ids::{CARRIED, WORN};
use crate::story::{Grammar, Value};

const HELP: &str = "\
/undo             take back the last move
/save [NAME]      save the game
/load [NAME]      load a saved game; also /restore
/restart          begin again
/transcript FILE  write the game's text to a file
/help             show this list
/quit             leave";

impl Session {
    pub(super) fn player_command(&mut self, line: &str) -> Result<(), Refusal> {
        let (word, argument) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let argument = argument.trim();
        match word.to_lowercase().as_str() {
            "undo" => self.undo()?,
            "save" => {
                let name = SaveName::typed(argument).map_err(Refusal::Error)?;
                let written = self.snapshot().and_then(|save| self.storage.write(&name, &save));
                written.map_err(|cause| Refusal::Error(format!("Cannot save {name}: {cause}.")))?;
                self.reply().notices.push(format!("Saved as {name}."));
            }
            "load" | "restore" => self.load(argument)?,
            "restart" => self.play("", |turn| turn.restart())?,
            "transcript" if argument.is_empty() => {
                return Err(Refusal::Error("Name a file, as in /transcript game.txt".into()));
            }
            "transcript" => self.reply().request = Some(Request::Transcript(argument.into())),
            "help" | "?" => {
                let how = match self.machine.story().grammar {
                    Grammar::Links => {
                        "Follow a link by its number or its text, or type prev, back or next."
                    }
                    _ => "Type what you want to do, in the story's language.",
                };
                self.show(&format!("{how}\n{HELP}"));
            }
            "quit" | "exit" => self.reply().request = Some(Request::Quit),
            _ => return Err(Refusal::Error("There is no such command. /help lists them.".into())),
        }
        Ok(())
    }

    fn undo(&mut self) -> Result<(), Refusal> {
        if self.history.is_empty() {
            return Err(Refusal::Error("There is nothing to undo.".into()));
        }
        self.history.take_back();
        self.rewind();
        let frame = &mut self.game.frame;
        (frame.error, frame.request, frame.notices) = (None, None, vec!["Undone.".into()]);
        self.aside = None;
        Ok(())
    }

    fn load(&mut self, typed: &str) -> Result<(), Refusal> {
        let mut name = SaveName::typed(typed).map_err(Refusal::Error)?;
        let saves = self.storage.list();
        if !saves.contains(&name) {
            let slot = typed.parse().map(SaveName::Slot).ok().filter(|slot| saves.contains(slot));
            name = slot.ok_or_else(|| {
                let mut names: Vec<_> = saves.iter().map(SaveName::to_string).collect();
                names.sort();
                let others = if names.is_empty() {
                    String::new()
                } else {
                    format!(" Saved are: {}.", names.join(", "))
                };
                Refusal::Error(format!("There is no save {name}.{others}"))
            })?;
        }
        self.play("", |turn| {
            turn.frame.notices.push(format!("Loaded {name}."));
            let loaded = turn.read(&name).and_then(|save| turn.load(&save));
            loaded.map_err(|cause| Refusal::Error(format!("Cannot load {name}: {cause}.")))
        })
    }

    /// `%` shows the place and the load; `%N` the thing named N and the author's Nth variable.
    pub(super) fn debug_command(&mut self, argument: &str) -> Result<(), Refusal> {
        let (story, layout) = (self.machine.story(), &self.machine.program.layout);
        let cells = &self.game.state.world.cells;
        let holders = layout.holders(cells);
        if argument.is_empty() {
            let count = |wanted| holders.iter().filter(|&&holder| holder == wanted).count();
            self.show(&format!(
                "Location {}. Carried: {}. Worn: {}.",
                self.place(),
                count(CARRIED),
                count(WORN)
            ));
            return Ok(());
        }
        let name_of = |id| match layout.ids.value(story, id) {
            Value::Nothing => "nowhere (0)".into(),
            Value::Carried => "carried (-1)".into(),
            Value::Worn => "worn (-2)".into(),
            Value::Place(name) => format!("location {name}"),
            Value::Thing(name) => format!("object {name}"),
            other => format!("{other:?}"),
        };
        let thing = story.things.get_full(argument).map(|(index, name, thing)| {
            format!("Object {name} ({}): {}.", thing.label.excerpt(), name_of(holders[index]))
        });
        let mut own = (1..).zip(
            story
                .variables
                .iter()
                .zip(&layout.slots)
                .filter(|((_, variable), _)| !variable.library),
        );
        let variable = own.find(|(number, ((name, _), _))| {
            argument.parse() == Ok(*number) || name.as_str() == argument
        });
        let variable = variable.map(|(number, ((name, variable), slot))| {
            let value = cells[slot.cell as usize];
            let value =
                if variable.kind.range().is_some() { value.to_string() } else { name_of(value) };
            format!("Variable {number} ({name}): {value}.")
        });
        let lines: Vec<_> = thing.into_iter().chain(variable).collect();
        if lines.is_empty() {
            return Err(Refusal::Error("There is no such object or variable.".into()));
        }
        self.show(&lines.join("\n"));
        Ok(())
    }

    fn reply(&mut self) -> &mut Frame {
        self.aside.insert(self.game.frame.silent())
    }

    fn show(&mut self, text: &str) {
        self.reply().items.extend(text.lines().map(|line| Item::Paragraph(Paragraph::plain(line))));
    }
}
