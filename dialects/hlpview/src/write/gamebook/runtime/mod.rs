//! The BASIC that every book has, and what the rest of the writer must know of it.
//!
//! | File | Its job |
//! |---|---|
//! | `play.prg` | Follows a link: plays a turn, or offers the answers to a question |
//! | `trial.prg` | Carries out a command in silence, hashes what came of it, and takes it back |
//! | `survey.prg` | Lists what is in view, and one command for each outcome that is worth a link |
//! | `menus.prg` | Makes the pages of the place, its things and the inventory from those lists |
//! | `text.prg` | Wraps text and links into rows |
//! | `paging.prg` | Cuts the rows into pages, and hands them to the viewer |
//!
//! A `{name}` in them is filled in for each story. Their variables begin with [`LAYOUT`](crate::extension::LAYOUT),
//! and the world's do not.

use indexmap::{IndexMap, IndexSet};
use koine_core::story::*;

use super::world::LARGEST;

const FILES: [&str; 6] = [
    include_str!("play.prg"),
    include_str!("trial.prg"),
    include_str!("survey.prg"),
    include_str!("menus.prg"),
    include_str!("text.prg"),
    include_str!("paging.prg"),
];

/// The viewer has 23 rows of 32 cells above its buttons, and leaves an empty row after a full one.
/// These are what Koine's browser shows inside its border.
pub const WIDTH: usize = 30;
pub const HEIGHT: usize = 22;
pub const LINKS_A_PAGE: usize = 14;
/// The rows of one turn's text, and the acts of one turn. Each takes one of the console's 4,096 strings.
pub const MOST_ROWS: usize = 2000;
pub const MOST_ACTS: usize = 1000;

/// The runtime's variables that last from one link to the next.
const LASTING: &str = "K_HERE K_STAGE K_OPENED K_PHASE K_WAIT K_DEPTH K_HIGHEST K_OPTIONAL \
    K_QUESTION K_SPAN K_NOTED K_LISTED K_TOP K_ROWS K_TEXT K_PAUSED K_RETURNS K_QUOTE$";

/// Begins the name of a story's variable that is one of the runtime's, and of what no rule knows.
pub const SIGIL: char = '@';
/// A thing or word, and a verb, that no rule knows.
pub const PHANTOM: &str = "@phantom";

// The command on offer.
pub const VERB: &str = "@K_VERB";
pub const ONE: &str = "@K_ONE";
pub const TWO: &str = "@K_TWO";
pub const THREE: &str = "@K_THREE";
pub const WAY: &str = "@K_WAY";
pub const PREPOSITION: &str = "@K_JOINT";
pub const ACTOR: &str = "@K_ACTOR";
pub const PATTERN: &str = "@K_PATTERN";
pub const NUMBER: &str = "@K_COUNT";
/// Which phrase says it, and which name its first word has in that.
pub const FORM: &str = "@K_FORM";
pub const NAME: &str = "@K_NAME";
/// When it gets a link without changing anything.
pub const HOW: &str = "@K_HOW";

// A topic that is being noted.
pub const TOPIC: &str = "@K_TOPIC";
pub const OWNER: &str = "@K_OWNER";
pub const WHERE: &str = "@K_WHERE";
pub const TITLE: &str = "@K_TITLE";
/// Whether links share rows, as on a place's page.
pub const FLOWS: &str = "@K_FLOWS";
pub const DARK: &str = "@K_DARK";

// What a trial finds out.
pub const REPLY: &str = "@K_REPLY";
pub const CROWDED: &str = "@K_CROWDED";
pub const HANDLING: &str = "@K_HANDLING";

// The question that waits, and the answer whose link is being written.
pub const QUESTION: &str = "@K_QUESTION";
pub const ANSWER: &str = "@K_ANSWER";

/// Gives the story the variables that it shares with the runtime.
pub fn declare(story: &mut Story) -> Vec<VariableName> {
    let references = [VERB, ONE, TWO, THREE, WAY, PREPOSITION, ACTOR, TOPIC, OWNER, WHERE];
    let numbers = [
        PATTERN, NUMBER, FORM, NAME, HOW, TITLE, FLOWS, DARK, REPLY, CROWDED, HANDLING, QUESTION,
        ANSWER,
    ];
    let number = Kind::Number { min: 0, max: LARGEST };
    let all = references.map(|it| (it, Kind::Reference)).into_iter();
    let declare = |(name, kind): (&str, Kind)| {
        story
            .variables
            .insert(name.into(), Variable { library: true, kind, ..Variable::default() });
        name.into()
    };
    all.chain(numbers.map(|it| (it, number))).map(declare).collect()
}

/// The runtime's variable for a part of the command, as an expression.
pub fn offered(field: Field) -> &'static str {
    let name = match field {
        Field::Verb => VERB,
        Field::First => ONE,
        Field::Second => TWO,
        Field::Third => THREE,
        Field::Direction => WAY,
        Field::Preposition => PREPOSITION,
        Field::Number => NUMBER,
        Field::Pattern => PATTERN,
        Field::Actor => ACTOR,
        Field::Trailing => "K_ONE > 0",
    };
    name.trim_start_matches(SIGIL)
}

/// A call of one of the runtime's routines.
pub fn call(label: &str) -> Statement {
    Action::Foreign(ForeignCall { name: label.into(), argument: String::new(), rest: Block::new() })
        .into()
}

/// The variables that a link does not inherit. Clearing them first shows the explorer that they
/// tell no states apart.
pub fn temporaries() -> IndexSet<&'static str> {
    let code = FILES.iter().flat_map(|file| file.lines()).filter(|line| !line.starts_with('\''));
    let code = code.flat_map(|line| line.split('"').step_by(2));
    let words = code.flat_map(|it| it.split_inclusive('[')).flat_map(|code| {
        code.split(|it: char| !it.is_ascii_alphanumeric() && !"_$@[".contains(it))
    });
    let is_lasting = |name: &str| LASTING.split_whitespace().any(|it| it == name);
    words.filter(|it| it.starts_with("K_") && !it.ends_with('[') && !is_lasting(it)).collect()
}

/// The arrays, for a story with so many values, topics and cells that a trial can change.
pub fn arrays(values: usize, topics: usize, cells: usize) -> Vec<(&'static str, usize)> {
    let acts = MOST_ACTS + 1;
    let groups = [
        ("K_ROW$ K_SIZES K_TALLS K_LINKS K_STOPS", MOST_ROWS + acts + 4 * topics + 100),
        ("K_HOMES K_ALSOS K_NEEDS K_KEYS K_SAIDS", acts),
        ("K_LIST", 11 * acts),
        ("K_TOPICS K_TITLES K_WHERES K_PAGES", topics + 1),
        ("K_SEEN K_CALLED", values),
        ("K_KEPT K_CELLS K_OLD", cells + 1),
        ("K_BACK", koine_core::limits::NESTING + 2),
    ];
    groups
        .into_iter()
        .flat_map(|(names, length)| names.split(' ').map(move |it| (it, length)))
        .collect()
}

/// The runtime's lines, with each `{name}` replaced.
pub fn listing(values: &IndexMap<&str, String>) -> String {
    let mut text = FILES.join("\n");
    for (name, value) in values {
        text = text.replace(&format!("{{{name}}}"), value);
    }
    text
}
