//! The player's commands, which begin with `/` and take no turn, and the author's `%`.

use koine_formatter::Paragraph;

use super::frame::{Expects, Frame, Jump, Request};
use super::game::{Pending, Refusal};
use super::input::Input;
use super::save::Save;
use super::showing::description;
use super::{SaveName, Session};
use crate::Item;
use crate::compile::ids::{CARRIED, WORN};
use crate::story::{Grammar, Value};

const HELP: &str = "\
/undo             take back the last move
/save [NAME]      save the game
/load [NAME]      load a saved game; also /restore
/restart          begin again
/games            list your other games
/resume N         go on with one of them
/transcript FILE  write the game's text to a file; /transcript off stops
/help             show this list
/quit             leave";

impl Session {
    /// The commands that [`input`](Session::input) takes in every story.
    pub const COMMANDS: [&str; 9] = [
        "/games",
        "/help",
        "/load",
        "/quit",
        "/restart",
        "/resume",
        "/save",
        "/transcript",
        "/undo",
    ];

    pub(super) fn player_command(&mut self, line: &str) -> Result<(), Refusal> {
        let (word, argument) =
            line[1..].split_once(char::is_whitespace).unwrap_or((&line[1..], ""));
        let argument = argument.trim();
        match word.to_lowercase().as_str() {
            "undo" => self.undo()?,
            "save" => {
                let name = SaveName::typed(argument).map_err(Refusal::Error)?;
                let written = self.outside.write(&name, &Save::of(&self.machine, &self.game));
                written.map_err(|cause| Refusal::Error(format!("Cannot save {name}: {cause}.")))?;
                self.aside().notices.push(format!("Saved as {name}."));
            }
            "load" | "restore" => self.load(line, argument)?,
            "restart" => self.play(line, |turn| turn.restart())?,
            "games" | "resume" if argument.is_empty() => {
                let list = self.list_games();
                self.show(&list);
            }
            "games" | "resume" => self.resume_number(argument).map_err(Refusal::Error)?,
            "transcript" => {
                let request = match argument.to_lowercase().as_str() {
                    "" | "on" => {
                        let advice = "Name a file, as in /transcript game.txt";
                        return Err(Refusal::Error(advice.into()));
                    }
                    "off" | "stop" => Request::TranscriptOff,
                    _ => Request::Transcript(argument.into()),
                };
                self.aside().request = Some(request);
            }
            "help" | "?" => {
                let how = match self.machine.story().grammar {
                    Grammar::Links => {
                        "Follow a link by its number or its text, or type prev, back or next."
                    }
                    _ => "Type what you want to do, in the story's language.",
                };
                self.show(&format!("{how}\n{HELP}"));
            }
            "quit" | "exit" => self.aside().request = Some(Request::Quit),
            _ => return Err(Refusal::Error("There is no such command. /help lists them.".into())),
        }
        Ok(())
    }

    fn undo(&mut self) -> Result<(), Refusal> {
        let nothing = || Refusal::Error("There is nothing to undo.".into());
        let line = self.history.take_back().ok_or_else(nothing)?;
        self.rewind();
        let standing = &self.game.frame;
        let notice = match Input::after(standing, &line).text().trim() {
            "" => "Undone.".into(),
            taken_back => format!("Undone. Taken back: {}", super::echo(taken_back)),
        };
        // The reply to the move that stands would read as if that had been made again. It is
        // repeated only where the player could not go on without it.
        let is_needed = !(standing.links.is_empty() && standing.buttons.is_empty())
            || standing.expects != Expects::Command
            || matches!(self.game.pending, Pending::Command(Some(_)));
        let items =
            if is_needed { standing.items.clone() } else { description(&self.machine, &self.game) };
        self.reply = Some(Frame {
            items: items.into_iter().filter(|item| !matches!(item, Item::Pause(_))).collect(),
            notices: vec![notice],
            jump: Some(Jump::Undo),
            ..standing.silent()
        });
        self.has_moved = true;
        Ok(())
    }

    fn load(&mut self, line: &str, typed: &str) -> Result<(), Refusal> {
        let saves = self.saves();
        let slot = |number: &str| number.trim().parse().ok().map(SaveName::Slot);
        let name = match typed.strip_prefix('#').and_then(slot) {
            Some(slot) => slot,
            None => {
                let name = SaveName::typed(typed).map_err(Refusal::Error)?;
                let slot = slot(typed.to_lowercase().trim_start_matches("slot"));
                slot.filter(|slot| saves.contains(slot) && !saves.contains(&name)).unwrap_or(name)
            }
        };
        if !saves.contains(&name) {
            let names = Vec::from_iter(saves.iter().map(SaveName::to_string)).join(", ");
            let others = if names.is_empty() { names } else { format!(" Saved are: {names}.") };
            return Err(Refusal::Error(format!("There is no save {name}.{others}")));
        }
        self.play(line, |turn| {
            turn.frame.notices.push(format!("Loaded {name}."));
            let loaded = turn.outside.read(&name).and_then(|save| turn.load(&save));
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

    fn show(&mut self, text: &str) {
        self.aside().items.extend(text.lines().map(|line| Item::Paragraph(Paragraph::plain(line))));
    }
}
