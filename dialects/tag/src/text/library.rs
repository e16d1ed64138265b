//! The routines behind the text commands that choose their words at run time.

use indexmap::{IndexMap, IndexSet};
use koine_common::build::either;
use koine_core::story::*;
use koine_formatter::Numeral;
use koine_formatter::german::{Article, Case};

use super::names::block_and_number;
use crate::syntax::built_in::{self, *};

/// The block that holds the footnotes.
pub(super) const FOOTNOTES: u8 = 255;

const STATE_OWNER: &str = "thing to report";
const BLOCK: &str = "block to print";
const TEXT: &str = "text to print";

/// A library routine that a text command calls.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Helper {
    /// `[Zeit]`
    Time,
    /// `[sitz]`
    Resting,
    /// `[sitz]s`. The s depends on the stem: "stehst" and "liegst", but "sitzt".
    RestingWithS,
    /// `[setz]`
    Settling,
    /// `[setz]s`
    SettlingWithS,
    /// `[in]`
    InOrOn,
    /// `[Befsatz]`
    Sentence,
    /// `[Zust Obj]`
    State,
    /// `[Text Bl Nr]` with a variable.
    BlockText,
}

const ROUTINES: [(Helper, &str); 9] = [
    (Helper::Time, "print time"),
    (Helper::Resting, "print resting stem"),
    (Helper::RestingWithS, "print resting stem with s"),
    (Helper::Settling, "print settling stem"),
    (Helper::SettlingWithS, "print settling stem with s"),
    (Helper::InOrOn, "print in or on"),
    (Helper::Sentence, "print command"),
    (Helper::State, "print state sentence"),
    (Helper::BlockText, "print numbered text"),
];

impl Helper {
    pub fn named(name: &RoutineName) -> Option<Helper> {
        ROUTINES.iter().find(|(_, known)| *known == name.as_str()).map(|&(helper, _)| helper)
    }

    fn name(self) -> RoutineName {
        ROUTINES.iter().find(|(helper, _)| *helper == self).map_or("", |&(_, name)| name).into()
    }

    pub fn call(self, arguments: Vec<Expr>) -> Part {
        Part::Call(self.name(), arguments)
    }

    /// If the part is a verb's stem, makes it print the s that follows it too.
    pub fn absorb_s(part: &mut Part) -> bool {
        match part {
            Part::Capital(inner) => inner.first_mut().is_some_and(Helper::absorb_s),
            Part::Call(name, _) => {
                *name = match Helper::named(name) {
                    Some(Helper::Resting) => Helper::RestingWithS.name(),
                    Some(Helper::Settling) => Helper::SettlingWithS.name(),
                    _ => return false,
                };
                true
            }
            _ => false,
        }
    }

    /// Whether the part begins with a digit or a capital anyway.
    pub fn ignores_capital(part: &Part) -> bool {
        let Part::Call(name, _) = part else { return false };
        matches!(Helper::named(name), Some(Helper::Time | Helper::State))
    }

    fn add_to(self, story: &mut Story) {
        let body = match self {
            Helper::Time => time(),
            Helper::Resting => by_posture(["steh", "sitz", "lieg"]),
            Helper::RestingWithS => by_posture(["stehs", "sitz", "liegs"]),
            Helper::Settling => by_posture(["stell", "setz", "leg"]),
            Helper::SettlingWithS => by_posture(["stells", "setz", "legs"]),
            Helper::InOrOn => {
                let inside = Expr::variable(SEAT).has(IN_OBJECT);
                vec![either(inside, say(["in".into()]), say(["auf".into()]))]
            }
            Helper::Sentence => sentence(story),
            Helper::State => state_sentence(story),
            Helper::BlockText => numbered_text(story),
        };
        let parameters: &[_] = match self {
            Helper::State => &[(STATE_OWNER, Kind::Thing)],
            Helper::BlockText => &[(BLOCK, INTEGER), (TEXT, INTEGER)],
            _ => &[],
        };
        for &(name, kind) in parameters {
            story.variables.entry(name.into()).or_insert(Variable::scratch(kind));
        }
        let parameters = parameters.iter().map(|&(name, _)| name.into()).collect();
        story.routines.insert(self.name(), Routine { parameters, ..Routine::library(body) });
    }
}

/// Adds the routines that a TAG story's texts call.
pub(crate) fn add_library(story: &mut Story) {
    let mut used = IndexSet::new();
    story.walk(&mut |node, _| {
        if let Node::Part(Part::Call(name, _)) = node {
            used.extend(Helper::named(name));
        }
    });
    used.into_iter().for_each(|helper| helper.add_to(story));
}

/// Tells `[Befsatz]` of new commands, if the story uses it.
pub(crate) fn renew_sentence(story: &mut Story) {
    if story.routines.contains_key(&Helper::Sentence.name()) {
        Helper::Sentence.add_to(story);
    }
}

/// Adds all that any text could need to a story from any dialect.
pub(super) fn add_whole_library(story: &mut Story) {
    ROUTINES.into_iter().for_each(|(helper, _)| helper.add_to(story));
    let built_in = IndexMap::from(built_in::variables());
    let of_command = [COMMAND, OBJECT, SECOND, HEADING, PREPOSITION, PATTERN, NUMBER];
    for name in [MINUTES, HOURS, POSTURE, SEAT].into_iter().chain(of_command).chain([STATEMENT]) {
        story.variables.entry(name.into()).or_insert_with(|| built_in[name].clone());
    }
    for name in [IN_OBJECT, IN_LIST] {
        let attribute = Attribute { library: true, ..Attribute::default() };
        story.attributes.entry(name.into()).or_insert(attribute);
    }
}

fn say(parts: impl Into<Vec<Part>>) -> Block {
    vec![Statement::print(parts.into(), Ending::None)]
}

fn digits(variable: &str) -> Part {
    Part::Number(Expr::variable(variable), Numeral::Digits)
}

fn time() -> Block {
    // Every dialect can print plain digits, but not all can pad them.
    let early = Condition::Less(Expr::variable(MINUTES), 10.into());
    let clock = |colon: &str| say([digits(HOURS), colon.into(), digits(MINUTES)]);
    vec![either(early, clock(":0"), clock(":"))]
}

fn by_posture(stems: [&str; 3]) -> Block {
    let [standing, sitting, lying] = stems.map(|stem| say([stem.into()]));
    let is = |posture: i32| Expr::variable(POSTURE).is(posture);
    vec![either(is(1), sitting, vec![either(is(2), lying, standing)])]
}

fn state_sentence(story: &Story) -> Block {
    let thing = || Expr::variable(STATE_OWNER);
    let named = story.states.iter().filter(|(_, state)| !state.label.parts.is_empty());
    let named = named.map(|(name, _)| Value::State(name.clone()).into()).collect();
    let sentence = say([
        Part::Capital(vec![Part::Pronoun(Subject::Thing(thing()), Case::Nominative)]),
        Part::Agree(Subject::Thing(thing()), " ist ".into(), " sind ".into()),
        Part::Label(thing().state()),
        ".".into(),
    ]);
    vec![Statement::when(Condition::Is(thing().state(), named), sentence)]
}

fn numbered_text(story: &Story) -> Block {
    let mut blocks: IndexMap<u8, Block> = IndexMap::new();
    for name in story.texts.keys() {
        let Some((block, number)) = block_and_number(name.as_str()) else { continue };
        // Parameters are global and the text may call this routine again, so return at once.
        let mut body = say([Part::Include(name.clone())]);
        body.push(Action::Return.into());
        let chosen = Expr::variable(TEXT).is(i32::from(number));
        blocks.entry(block).or_default().push(Statement::when(chosen, body));
    }
    let choose = |(block, body)| Statement::when(Expr::variable(BLOCK).is(i32::from(block)), body);
    blocks.into_iter().map(choose).collect()
}

/// The command as an infinitive. Patterns that print alike share one rule.
fn sentence(story: &Story) -> Block {
    let mut shapes: IndexMap<Vec<Part>, Vec<Condition>> = IndexMap::new();
    for (name, verb) in &story.verbs {
        for (number, pattern) in (1..).zip(&verb.patterns).filter(|(_, p)| !p.is_empty()) {
            let mut chosen = Expr::variable(COMMAND).is(Value::Verb(name.clone()));
            if verb.patterns.len() > 1 {
                chosen = chosen.and(Expr::variable(PATTERN).is(number));
            }
            shapes.entry(shape(pattern)).or_default().push(chosen);
        }
    }
    let rule = |(parts, chosen)| Statement::when(Condition::Any(chosen), say(parts));
    let verb = say([Part::Label(Expr::variable(COMMAND)), ".".into()]);
    shapes.into_iter().map(rule).chain(verb).collect()
}

fn shape(pattern: &[Token]) -> Vec<Part> {
    let mut objects = [OBJECT, SECOND].into_iter();
    let mut parts = Vec::new();
    let mut after_preposition = false;
    for token in pattern {
        match token {
            Token::Thing(case, _) => {
                let Some(object) = objects.next() else { continue };
                let subject = Subject::Thing(Expr::variable(object));
                parts.push(Part::Noun(subject, Article::Definite, *case));
            }
            Token::Preposition(word) => parts.push(Part::Label(Value::Word(word.clone()).into())),
            Token::Direction => {
                parts.extend((!after_preposition).then(|| "nach ".into()));
                parts.push(Part::Label(Expr::variable(HEADING)));
            }
            Token::Number => parts.push(digits(NUMBER)),
        }
        parts.push(" ".into());
        after_preposition = matches!(token, Token::Preposition(_));
    }
    parts
}
