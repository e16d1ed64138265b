//! A dry run of the start-up code, to learn the viewer's settings.

use koine_core::story::{Presentation, Span};
use koine_core::{Datum, Fault};

use crate::basic::library::{
    COLLAPSE, HISTORY, LINK_COLOUR, SLOTS, START, SWAP_QUOTES, TAB, TEXT_COLOUR,
};
use crate::basic::program::Slot;
use crate::basic::{DryRun, Outcome, Position, Program, Run, SET_UP, START_UP, names};
use crate::extension::MAIN_PROGRAM;
use crate::syntax::console;
use crate::syntax::escape::{self, Piece};

/// The variable that holds the title. It is Koine's own, and means nothing to the viewer.
pub const TITLE: &str = "HLP_TITLE$";
const USUAL_HISTORY: u8 = 8;
const WIDEST_TAB: u8 = 16;
/// How often start-up code that rolls dice is run, to see whether they choose the first page.
const TRIALS: u8 = 8;

pub struct Settings {
    /// `HLP_START_L$` in capitals, if the book sets it.
    pub start: Option<String>,
    /// The label that the main program gives to the viewer, and the call that does.
    pub viewed: Option<(String, Span)>,
    /// `HLP_GRP_CMAP_L$` in capitals: the label of the pictures' colours.
    pub colour_table: Option<String>,
    pub swap_quotes: bool,
    /// How many pages `@PREV` can go back.
    pub history: u8,
    pub presentation: Presentation,
    /// The name and the position of the call that runs this code in play.
    pub call: Option<(&'static str, Span)>,
    /// The variables that the code changed.
    pub changed: Vec<Slot>,
    /// Whether it did more than set variables to fixed values.
    pub has_effects: bool,
    /// Whether it rolled dice.
    rolled: bool,
    /// What stopped the set-up routine. The settings are then those reached so far.
    pub fault: Option<Fault>,
    /// What went wrong in the main program.
    pub skipped: Vec<Fault>,
}

pub fn dry_run(program: &Program, has_picture: &dyn Fn(&str) -> bool) -> Settings {
    dry_run_with(program, has_picture, 0)
}

fn dry_run_with(program: &Program, has_picture: &dyn Fn(&str) -> bool, seed: u8) -> Settings {
    let mut skipped = Vec::new();
    if let Some(first) = program.main {
        let mut host = DryRun::with_seed(has_picture, seed);
        let mut run = Run::new(program, Position::at(START_UP), &mut host);
        match run.finish_starting(&mut skipped) {
            Err(endless) if run.is_in_main_program() => {
                let message = "the main program never gets to the viewer, so it is not run";
                skipped = vec![Fault::new(message, endless.at)];
            }
            outcome => {
                let settings = Settings::after(program, run, outcome);
                let call = Some((MAIN_PROGRAM, program.code[first].at));
                let (has_effects, rolled) = (host.has_effects(), host.rolled);
                return Settings { call, skipped, has_effects, rolled, ..settings };
            }
        }
    }
    let mut host = DryRun::with_seed(has_picture, seed);
    let label = program.label(SET_UP);
    let mut run = Run::new(program, label.map(Position::at).unwrap_or_default(), &mut host);
    let outcome = if label.is_some() { run.finish() } else { Ok(Outcome::Returned) };
    let settings = Settings::after(program, run, outcome);
    let call = label.map(|label| (SET_UP, label.at));
    Settings { call, skipped, has_effects: host.has_effects(), rolled: host.rolled, ..settings }
}

impl Settings {
    /// Whether other dice give another first page.
    pub fn starts_by_chance(&self, program: &Program, has_picture: &dyn Fn(&str) -> bool) -> bool {
        let mut others = (1..TRIALS).map(|seed| dry_run_with(program, has_picture, seed));
        self.rolled && others.any(|other| other.first_page() != self.first_page())
    }

    fn first_page(&self) -> Option<&String> {
        self.start.as_ref().or(self.viewed.as_ref().map(|(page, _)| page))
    }

    /// The settings in a finished run's variables.
    fn after(program: &Program, run: Run<'_>, outcome: Result<Outcome, Fault>) -> Settings {
        let Run { mut store, at, .. } = run;
        let changed = store.bindings.iter().filter(|binding| binding.changed);
        let changed: Vec<Slot> = changed.map(|binding| Slot(binding.slot)).collect();
        // An author may also have edited the viewer's own set-up routine.
        let is_set = |slot: Slot| {
            let usual = names::preset(program.variable_name(slot)).map(|it| it.datum);
            let first = &program.variables[slot.0].first.datum;
            changed.contains(&slot) || *first != usual.unwrap_or(Datum::Number(0))
        };
        let label = |text: &str| Some(text.trim().to_uppercase()).filter(|it| !it.is_empty());
        let start =
            store.get(START, 0).text().ok().filter(|_| is_set(START)).and_then(|it| label(it));
        let colour_table = program.variables.get_index_of("HLP_GRP_CMAP_L$");
        let colour_table =
            colour_table.and_then(|slot| label(store.get(Slot(slot), 0).text().ok()?));
        let title = program.variables.get_index_of(TITLE);
        let title = title.and_then(|slot| Some(plain(store.get(Slot(slot), 0).text().ok()?)));
        let viewed = match &outcome {
            Ok(Outcome::Viewing(Some(page))) => label(page).map(|page| (page, at)),
            _ => None,
        };
        let mut number = |slot| store.number(slot).map_or(0, |number| number.floor());
        let byte = |number: i32| number.clamp(0, u8::MAX.into()) as u8;

        let mut presentation = Presentation::default();
        presentation.title = title.filter(|it| !it.is_empty());
        presentation.two_screens = true;
        presentation.format.tab = byte(number(TAB)).clamp(1, WIDEST_TAB);
        presentation.dialogues.slots = byte(number(SLOTS)).max(1);
        // The usual colours suit only the console's black screen, so the player's own stand in.
        let mut colour =
            |slot| console::colour(number(slot).try_into().ok().filter(|_| is_set(slot))?);
        (presentation.foreground, presentation.link_colour) =
            (colour(TEXT_COLOUR), colour(LINK_COLOUR));
        // The length counts the current page, and the viewer takes 0 for its usual length.
        let history = match number(HISTORY) {
            0 => USUAL_HISTORY - 1,
            length => byte(length - 1),
        };
        let mut is_on = |slot| store.number(slot).is_ok_and(|number| number.is_true());
        presentation.format.collapse_empty_lines = is_on(COLLAPSE);
        Settings {
            start,
            viewed,
            colour_table,
            swap_quotes: is_on(SWAP_QUOTES),
            history,
            presentation,
            call: None,
            changed,
            has_effects: false,
            rolled: false,
            fault: outcome.err(),
            skipped: Vec::new(),
        }
    }
}

/// What a string shows, without the escapes that do more than stand for a character.
fn plain(string: &str) -> String {
    let text = |(_, piece)| if let Piece::Text(text) = piece { Some(text) } else { None };
    escape::pieces(string, Span::LIBRARY).into_iter().filter_map(text).collect()
}
