//! Identifiers that neither the compiler nor the standard library has taken.
//!
//! `library-names.txt` lists the names that version 6.12 of the library and the compiler define or look
//! for, and `library-verbs.txt` the words of each of its verbs.

use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;

use koine_common::passes::{NameRules, Names};
use koine_common::port::standard::*;
use koine_common::port::wording::capitalised;
use koine_common::port::{Draft, Space, Standard};
use koine_core::story::*;

use super::runtime;

const KEYWORDS: &str = "a abbreviate address alias an array attribute box break buffer char child \
    children class constant continue default dictionary do elder eldest else end endif equal extend \
    fake_action first font for give glk global has hasnt held if ifdef iffalse ifndef ifnot iftrue \
    import in include indirect inversion jump last lesseq link lowstring message meta metaclass move multi \
    nearby new_line notin number object objectloop ofclass only or origsource parent print print_ret \
    private property provides quit random read release remove replace restore return reverse rfalse \
    rtrue save scope serial sibling sp spaces special statusline string stub style switch switches \
    system_file table the to topic trace undef until verb version while with younger youngest zcharacter";

/// On Glulx, the library and `infglk.h` have many names that begin so.
const GLULX: [&str; 5] = ["gg", "glk", "gestalt", "rom", "style"];

/// The names that a port declares itself.
const OWN: &str = "Room Thing Beginning FirstRules LastRules AfterRules EachTurn WayName IsWay Respell \
    LibraryKeyboard Capacity_now variables each way";

/// The actions that the library relies on, so that a story's verb of that name must get another.
const KEPT_ACTIONS: &str = "Go GoIn Look Examine Take Drop Wear Disrobe Inv InvTall InvWide Wait Save \
    Restore Quit Restart Score FullScore Version Enter Exit Remove Transfer Prompt Going Order Receive \
    LetGo ThrownAt TheSame PluralFound Miscellany ListMiscellany NotUnderstood";

static TAKEN: LazyLock<HashSet<String>> = LazyLock::new(|| {
    let lists = [include_str!("library-names.txt"), KEYWORDS, OWN];
    let names = lists.into_iter().flat_map(str::split_whitespace).chain(runtime::names());
    names.map(str::to_ascii_lowercase).collect()
});

fn is_taken(name: &str) -> bool {
    TAKEN.contains(&name.to_ascii_lowercase())
}

const RULES: NameRules = NameRules {
    longest: 32,
    allows: |letter| letter.is_ascii_alphanumeric() || letter == '_',
    fold: str::to_ascii_lowercase,
    is_reserved: is_taken,
};

/// The library's name for each direction: its object and its property begin so.
const WAYS: [(Bearing, &str); 12] = {
    use Bearing::*;
    [
        (North, "n"),
        (South, "s"),
        (East, "e"),
        (West, "w"),
        (NorthEast, "ne"),
        (NorthWest, "nw"),
        (SouthEast, "se"),
        (SouthWest, "sw"),
        (Up, "u"),
        (Down, "d"),
        (In, "in"),
        (Out, "out"),
    ]
};

/// The library's own names for the standard ones of a draft.
const STANDARD: [(Space, &str, &str); 25] = [
    (Space::Variable, VERB, "action"),
    (Space::Variable, NOUN, "noun"),
    (Space::Variable, SECOND, "second"),
    (Space::Variable, THIRD, "third"),
    (Space::Routine, START, "Beginning"),
    (Space::Routine, FIRST, "FirstRules"),
    (Space::Routine, LAST, "LastRules"),
    (Space::Routine, AFTERWARDS, "AfterRules"),
    (Space::Routine, EACH_TURN, "EachTurn"),
    (Space::Hook, DESCRIPTION, "description"),
    (Space::Hook, INITIAL, "initial"),
    (Space::Hook, HOLDING, "contents_text"),
    (Space::Hook, BEFORE, "before"),
    (Space::Hook, AFTER, "after"),
    (Space::Hook, ORDERS, "orders"),
    (Space::Attribute, LIGHT, "light"),
    (Space::Attribute, FIXED, "static"),
    (Space::Attribute, CLOTHING, "clothing"),
    (Space::Attribute, CONTAINER, "container"),
    (Space::Attribute, SUPPORTER, "supporter"),
    (Space::Attribute, TRANSPARENT, "transparent"),
    (Space::Attribute, PERSON, "animate"),
    (Space::State, OPEN, "Open_state"),
    (Space::State, CLOSED, "Closed_state"),
    (Space::State, LOCKED, "Locked_state"),
];

/// The library's actions for a standard command, the usual one first.
pub(super) fn library_actions(standard: Standard) -> &'static [&'static str] {
    match standard {
        Standard::Go => &["Go"],
        Standard::Look => &["Look"],
        Standard::Inventory => &["Inv"],
        Standard::Examine => &["Examine"],
        Standard::Take => &["Take"],
        Standard::Drop => &["Drop", "Insert", "PutOn"],
        Standard::Wear => &["Wear"],
        Standard::Remove => &["Disrobe"],
        Standard::Wait => &["Wait"],
        Standard::Open => &["Open"],
        Standard::Close => &["Close"],
        Standard::Save => &["Save"],
        Standard::Load => &["Restore"],
        Standard::Quit => &["Quit"],
    }
}

/// The number of the library's verb that has this word.
pub(super) fn library_verb(word: &str) -> Option<usize> {
    static VERBS: LazyLock<HashMap<String, usize>> = LazyLock::new(|| {
        let verbs = include_str!("library-verbs.txt").split(',').enumerate();
        let words = |(number, words): (_, &'static str)| {
            words.split_whitespace().map(move |it| (dictionary_key(it), number))
        };
        verbs.flat_map(words).collect()
    });
    VERBS.get(&dictionary_key(word)).copied()
}

/// What the Z-machine's dictionary keeps of a word: nine letters, of which a digit takes two and any
/// other sign four.
pub(super) fn dictionary_key(word: &str) -> String {
    let mut room = 9;
    let fits = |letter: &char| {
        let has_room = room > 0;
        room -= match letter {
            'a'..='z' => 1,
            '0'..='9' | '-' | '\'' | '?' | '!' => 2,
            _ => 4,
        };
        has_room
    };
    word.chars().take_while(fits).collect()
}

pub(super) struct Identifiers {
    names: Names,
    used: HashSet<String>,
    known: HashMap<(Space, String), String>,
    /// The directions that the library has.
    ways: HashMap<DirectionName, &'static str>,
}

impl Identifiers {
    pub fn of(draft: &Draft) -> Identifiers {
        let story = &draft.story;
        let mut free = Vec::from(WAYS);
        let mut take =
            |bearing| Some(free.remove(free.iter().position(|(it, _)| Some(*it) == bearing)?).1);
        let ways = story
            .directions
            .iter()
            .filter_map(|(name, it)| Some((name.clone(), take(it.bearing)?)));
        let known =
            STANDARD.map(|(space, name, own)| ((space, name.to_owned()), own.to_owned())).into();
        let mut all = Identifiers {
            names: Names::new(RULES),
            used: HashSet::new(),
            known,
            ways: ways.collect(),
        };
        all.known.insert((Space::Attribute, LISTED.into()), "listed".into());
        all.known.extend(
            draft.score.iter().map(|name| ((Space::Variable, name.to_string()), "score".into())),
        );
        story.places.keys().for_each(|name| _ = all.get(Space::Place, name.as_str()));
        story.things.keys().for_each(|name| _ = all.get(Space::Thing, name.as_str()));
        all
    }

    /// A new identifier. One that is taken gets the suffix.
    pub fn fresh(&mut self, wanted: &str, suffix: &str) -> String {
        let spelt =
            Names::new(NameRules { is_reserved: |_| false, ..RULES }).allocate(wanted, suffix);
        // The compiler and the library keep names with two underscores for themselves.
        let mut words = Vec::from_iter(spelt.split('_').filter(|word| !word.is_empty()));
        if words.first().is_some_and(|first| GLULX.contains(&first.to_ascii_lowercase().as_str())) {
            words.insert(0, "the");
        }
        let wanted = words.join("_");
        let is_free = !is_taken(&wanted) && !self.used.contains(&wanted.to_lowercase());
        let name = self
            .names
            .allocate(&if is_free { wanted } else { format!("{wanted}_{suffix}") }, suffix);
        self.used.insert(name.to_lowercase());
        name
    }

    pub fn get(&mut self, space: Space, name: &str) -> String {
        if let Some(known) = self.known.get(&(space, name.to_owned())) {
            return known.clone();
        }
        let suffix = match space {
            Space::Place => "room",
            Space::Thing => "obj",
            Space::Direction => "way",
            Space::Attribute => "attr",
            Space::State => "state",
            Space::Variable => "var",
            Space::Text | Space::Hook => "text",
            Space::Routine | Space::Verb => "rule",
        };
        let own = if space == Space::Verb { self.action(name) } else { self.fresh(name, suffix) };
        self.known.insert((space, name.to_owned()), own.clone());
        own
    }

    /// A verb of the story's has the library's action of its name, where that only replies.
    fn action(&mut self, verb: &str) -> String {
        let wanted = capitalised(verb);
        let routine = format!("{wanted}Sub");
        let is_kept =
            KEPT_ACTIONS.split_whitespace().any(|kept| kept.eq_ignore_ascii_case(&wanted));
        if is_taken(&routine) && !is_kept && self.used.insert(routine.to_lowercase()) {
            return wanted;
        }
        let mut spelt = Names::new(NameRules { longest: 24, is_reserved: |_| false, ..RULES });
        let stem = spelt.allocate(&wanted, "Verb");
        let suffixes =
            ["".into(), "Verb".into()].into_iter().chain((2..).map(|it: u32| it.to_string()));
        let is_free = |it: &String| {
            !is_taken(&format!("{it}Sub"))
                && !self.used.contains(&format!("{it}sub").to_lowercase())
        };
        let action = suffixes.map(|suffix| format!("{stem}{suffix}")).find(is_free).unwrap_or(stem);
        self.fresh(&format!("{action}Sub"), "");
        action
    }

    /// Whether the library has a routine for this action, which the story's is to replace.
    pub fn is_library_action(action: &str) -> bool {
        is_taken(&format!("{action}Sub"))
    }

    pub fn is_library_way(&self, name: &DirectionName) -> bool {
        self.ways.contains_key(name)
    }

    /// A direction's object, and its property.
    pub fn way(&mut self, name: &DirectionName) -> (String, String) {
        match self.ways.get(name) {
            Some(short) => (format!("{short}_obj"), format!("{short}_to")),
            None => {
                let own = name.as_str().to_lowercase();
                (
                    self.get(Space::Direction, &format!("{own}_obj")),
                    self.get(Space::Direction, &format!("{own}_to")),
                )
            }
        }
    }
}
