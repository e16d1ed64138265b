//! Running the set-up routine ahead of play, to learn the viewer's settings.

use std::collections::BTreeSet;

use koine_core::story::{Presentation, Span};
use koine_core::{Fault, Host, Memory, limits};
use koine_formatter::Colour;

use super::basic::library::{COLLAPSE, HISTORY, SLOTS, START, SWAP_QUOTES};
use super::basic::program::Slot;
use super::basic::{Position, Program, Run, SET_UP};
use super::console;

pub struct Settings {
    /// In capitals.
    pub start: Option<String>,
    pub swap_quotes: bool,
    pub history: u8,
    pub presentation: Presentation,
    /// The variables that the routine changed.
    pub changed: Vec<Slot>,
    /// Whether it did more than set variables to fixed values.
    pub has_effects: bool,
}

/// A world with no pages, whose dice fall the same way at every reading.
#[derive(Default)]
struct Rehearsal {
    flags: BTreeSet<String>,
    memory: Memory,
    rolled: bool,
    steps: u32,
}

/// The settings are those reached so far if the routine fails.
pub fn rehearse(program: &Program) -> (Settings, Option<Fault>) {
    let mut host = Rehearsal::default();
    let label = program.label(SET_UP);
    let mut run = Run::new(program, label.map(Position::at).unwrap_or_default(), &mut host);
    let fault = label.and_then(|_| run.finish().err());
    let changed = run.store.entries.iter().filter(|entry| entry.changed);
    let changed: Vec<Slot> = changed.map(|entry| Slot(entry.slot)).collect();
    let start = run.store.get(START, 0).text().map(|label| label.trim().to_uppercase()).ok();
    let mut number = |slot| run.store.number(slot).map_or(0, |number| number.floor());
    let byte = |number: i32| number.clamp(0, u8::MAX.into()) as u8;

    let mut presentation = Presentation::default();
    presentation.two_screens = true;
    presentation.format.collapse_empty_lines = number(COLLAPSE) != 0;
    presentation.dialogues.slots = byte(number(SLOTS)).max(1);
    let mut colour = |words: &[&str]| -> Option<Colour> {
        let slot =
            changed.iter().find(|&&slot| names_colour(program.variable_name(slot), words))?;
        console::colour(number(*slot).try_into().ok()?)
    };
    presentation.link_colour = colour(&["LINK", "LNK", "L"]);
    // One without the other could be unreadable on the player's own background.
    if let (Some(text), Some(behind)) = (colour(&["", "TEXT", "TXT", "FG"]), colour(&["BG"]))
        && text != behind
    {
        (presentation.foreground, presentation.background) = (Some(text), Some(behind));
    }
    let (swap_quotes, history) = (number(SWAP_QUOTES) != 0, byte(number(HISTORY)));
    let start = start.filter(|label| !label.is_empty());
    let has_effects = host.rolled || !host.flags.is_empty();
    (Settings { start, swap_quotes, history, presentation, changed, has_effects }, fault)
}

/// Whether the name is `HLP_`, then `COL` or `COLOR` with one of these words before or after it.
fn names_colour(name: &str, words: &[&str]) -> bool {
    name.strip_prefix("HLP_").filter(|name| name.contains("COL")).is_some_and(|name| {
        words.contains(&name.replacen("COLOR", "COL", 1).replacen("COL", "", 1).trim_matches('_'))
    })
}

impl Host for Rehearsal {
    fn place(&self) -> &str {
        ""
    }

    fn has_place(&self, _: &str) -> bool {
        false
    }

    fn flag(&self, name: &str) -> bool {
        self.flags.contains(name)
    }

    fn set_flag(&mut self, name: &str, on: bool) {
        _ = if on { self.flags.insert(name.into()) } else { self.flags.remove(name) };
    }

    fn flags(&self) -> Vec<String> {
        self.flags.iter().cloned().collect()
    }

    fn memory(&self) -> &Memory {
        &self.memory
    }

    fn memory_mut(&mut self) -> &mut Memory {
        &mut self.memory
    }

    fn roll(&mut self, sides: u32) -> u32 {
        use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
        self.rolled = true;
        self.steps = self.steps.saturating_add(1);
        let mixed = BuildHasherDefault::<DefaultHasher>::default().hash_one(self.steps);
        (mixed % u64::from(sides.max(1))) as u32
    }

    fn spend(&mut self, steps: u32) -> Result<(), Fault> {
        self.steps = self.steps.saturating_add(steps);
        match self.steps {
            0..=limits::TURN_STEPS => Ok(()),
            _ => Err(Fault::new("it runs past the limit of 10 million steps", Span::default())),
        }
    }
}
