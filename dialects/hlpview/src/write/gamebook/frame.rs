//! What joins a story's routines to the runtime: the pages, the set-up, and the runtime's blanks.

use indexmap::IndexMap;
use koine_core::story::*;

use super::code::Generator;
use super::limits::Memory;
use super::listing::{Line, ROOM};
use super::menu::Menu;
use super::runtime::{self, PHANTOM};
use super::world::{Table, names};
use crate::basic::SET_UP;
use crate::extension::{MAKES_ROOM, SPARE};
use crate::read::settings::TITLE;
use crate::write::characters;

/// A string holds 256 characters, and the console spells some letters with several.
const LONGEST_TITLE: usize = 80;

pub struct Frame<'a, 's> {
    pub generator: &'a mut Generator<'s>,
    pub menu: &'a Menu,
    /// The story's own temporaries, which a command expects to find cleared.
    pub temporaries: &'a [VariableName],
}

fn routine(label: &str, statements: impl IntoIterator<Item = String>) -> Vec<Line> {
    let body = statements.into_iter().map(Line::Simple);
    [Line::Label(label.into())]
        .into_iter()
        .chain(body)
        .chain([Line::Final("RETURN".into())])
        .collect()
}

/// The label of each place's page.
fn page_labels(story: &Story) -> Vec<String> {
    let mut names = names(16);
    let label = |(name, place): (&PlaceName, &Place)| {
        let words = Some(place.label.excerpt())
            .filter(|it| !it.is_empty() && name.as_str().parse::<i32>().is_ok());
        let wanted =
            format!("P_{}", words.as_deref().unwrap_or(name.as_str()).trim_start_matches('@'));
        format!("@{}", names.allocate(&wanted, "P").to_uppercase())
    };
    story.places.iter().map(label).collect()
}

/// Every link leads to one page that plays the turn, and then jumps to the place's page.
pub fn pages(story: &Story) -> String {
    format!(
        "'Each link leads here, with what it does in a flag.\n\
         @K_TURN\nDATA \"\\P[@K_PLAY]\", \"\"\n\n\
         'Each place shows the rows that are due.\n\
         {}\nDATA \"\\P[@K_TELL]\", \"\"\n",
        page_labels(story).join("\n")
    )
}

impl Frame<'_, '_> {
    /// The routines that the runtime calls, and that differ from story to story. They come after the
    /// story's, since they make only the tables that those have used.
    pub fn routines(&mut self, start: &PlaceName) -> Vec<Vec<Line>> {
        self.generator.world.table(Table::Holder);
        let world = &self.generator.world;
        let variables = &world.story.variables;
        let clear = |name| format!("{} = 0", world.variable(name));
        let own =
            self.temporaries.iter().filter_map(|name| Some((name, variables.get(name)?.field)));
        let load = own.map(|(name, field)| {
            format!("{} = {}", world.variable(name), field.map_or("0", runtime::offered))
        });
        let scratch = variables.iter().filter(|(_, it)| it.scratch).map(|(name, _)| clear(name));
        let reset = runtime::temporaries().into_iter();
        let reset =
            reset.map(|it| format!("{it} = {}", if it.ends_with('$') { "\"\"" } else { "0" }));
        vec![
            routine("@K_LOAD", load),
            routine("@K_FORGET", scratch),
            routine("@K_RESET", reset),
            self.generator.undo.routines(),
            self.set_up(start),
        ]
    }

    fn arrays(&self) -> Vec<(String, usize)> {
        let Generator { world, undo, .. } = &*self.generator;
        let story = world.story;
        let topics = story.things.len() + story.words.len();
        let own = runtime::arrays(world.numbering.values().len() + 1, topics, undo.cells);
        let own = own.into_iter().chain([("K_PAGE$", story.places.len() + 1)]);
        own.map(|(name, length)| (name.into(), length)).chain(world.arrays()).collect()
    }

    pub fn memory(&self) -> Memory {
        let (arrays, own) = (self.arrays(), self.generator.world.story.variables.len());
        Memory {
            variables: own + arrays.len() + runtime::temporaries().len(),
            array_elements: arrays.iter().map(|it| it.1).sum(),
        }
    }

    fn set_up(&mut self, start: &PlaceName) -> Vec<Line> {
        let arrays = self.arrays();
        let world = &mut self.generator.world;
        let story = world.story;
        let mut statements = vec![
            "HLP_START_L$ = \"@K_TURN\"".into(),
            "HLP_DEL_DBLNL = 0".into(),
            format!("{TITLE} = \"\""),
        ];
        let title = story.presentation.title.iter().flat_map(|it| it.chars()).take(LONGEST_TITLE);
        let title = characters::expressions(&String::from_iter(title), ROOM - 2 * TITLE.len() - 6);
        statements.extend(title.iter().map(|it| format!("{TITLE} = {TITLE} + {it}")));
        statements.extend(arrays.iter().map(|(name, length)| format!("DIM {name}[{length}]")));
        statements.push("K_QUOTE$ = CHR$(34)".into());
        statements
            .push(format!("K_HERE = {}", world.numbering.number(&Value::Place(start.clone()))));
        let pages = world.places().zip(page_labels(story));
        statements.extend(pages.map(|(place, page)| format!("K_PAGE$[{place}] = \"{page}\"")));
        statements.extend(world.set_up());
        routine(SET_UP, statements)
    }

    pub fn runtime(&self) -> String {
        let world = &self.generator.world;
        let number = |value| world.numbering.number(&value).to_string();
        let mut blanks = IndexMap::from([
            ("width", runtime::WIDTH.to_string()),
            ("height", runtime::HEIGHT.to_string()),
            ("links", runtime::LINKS_A_PAGE.to_string()),
            ("rows", runtime::MOST_ROWS.to_string()),
            ("acts", runtime::MOST_ACTS.to_string()),
            ("gap", world.story.presentation.format.blank_lines.min(2).to_string()),
            ("spare", SPARE.into()),
            ("makes room", MAKES_ROOM.into()),
            ("carried", number(Value::Carried)),
            ("worn", number(Value::Worn)),
            ("idle", number(Value::Verb(PHANTOM.into()))),
            ("phantom", world.phantom().to_string()),
        ]);
        let routines = self.menu.routines.iter();
        blanks
            .extend(routines.map(|(&blank, name)| (blank, self.generator.label(name).to_owned())));
        let phrases = self.menu.lexicon.phrases.blanks();
        blanks.extend(phrases.map(|(blank, phrase)| (blank, characters::expression(phrase))));
        runtime::listing(&blanks)
    }
}
