//! The routines behind the text commands that choose their words at run time.

use indexmap::{IndexMap, IndexSet};
use koine_core::story::*;
use koine_formatter::Numeral;
use koine_formatter::german::{Article, Case};

use super::names::block_and_number;

/// The attribute of the objects that `ObjListe` chose.
pub(crate) const IN_LIST: &str = "in list";
/// The attribute of a seat that the player is in, not on.
pub(crate) const IN_OBJECT: &str = "InObj";
/// The variable for the command's preposition.
pub(crate) const PREPOSITION: &str = "the preposition";
/// The variable for which of the command's patterns fitted.
pub(crate) const PATTERN: &str = "the pattern";
/// The variable for the command's number.
pub(crate) const NUMBER: &str = "the number";
/// The variable that `[@]` prints.
pub(super) const STATEMENT: &str = "Aussage";
/// The block that holds the footnotes.
pub(super) const FOOTNOTES: u8 = 255;

const STATE_OWNER: &str = "thing to report";
const BLOCK: &str = "block to print";
const ENTRY: &str = "text to print";
const BYTE: Kind = Kind::Number { min: 0, max: 255 };
const INTEGER: Kind = Kind::Number { min: i32::MIN, max: i32::MAX };

/// A library routine that a text command calls.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Helper {
    /// `[Zeit]`
    Time,
    /// `[sitz]`
    Resting,
    /// `[sitz]s`, where "sitz" swallows the s.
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

    fn routine(self, story: &Story) -> Routine {
        let (parameters, body): (&[&str], _) = match self {
            Helper::Time => (&[], time()),
            Helper::Resting => (&[], by_posture(["steh", "sitz", "lieg"])),
            Helper::RestingWithS => (&[], by_posture(["stehs", "sitz", "liegs"])),
            Helper::Settling => (&[], by_posture(["stell", "setz", "leg"])),
            Helper::SettlingWithS => (&[], by_posture(["stells", "setz", "legs"])),
            Helper::InOrOn => {
                let inside = Expr::variable("aSitz").has(IN_OBJECT);
                (&[], either(inside, say(["in".into()]), say(["auf".into()])))
            }
            Helper::Sentence => (&[], sentence(story)),
            Helper::State => (&[STATE_OWNER], state_sentence(story)),
            Helper::BlockText => (&[BLOCK, ENTRY], numbered_text(story)),
        };
        let parameters = parameters.iter().map(|&name| name.into()).collect();
        Routine { parameters, ..Routine::library(body) }
    }
}

/// Adds the routines that the story's texts call, and what those need and the story lacks.
pub(crate) fn add_library(story: &mut Story) {
    let mut used = IndexSet::new();
    story.walk(&mut |node, _| {
        if let Node::Part(Part::Call(name, _)) = node {
            used.extend(Helper::named(name));
        }
    });
    add(story, used);
}

/// Adds all that any text could need.
pub(super) fn add_whole_library(story: &mut Story) {
    add(story, ROUTINES.map(|(helper, _)| helper));
    let names = ["aObj", "aObj2", "aRitg", PREPOSITION, PATTERN, STATEMENT].map(VariableName::from);
    for (name, variable) in names.iter().filter_map(predefined) {
        story.variables.entry(name).or_insert(variable);
    }
    add_attribute(story, IN_LIST.into());
}

fn add_attribute(story: &mut Story, name: AttributeName) {
    story.attributes.entry(name).or_insert(Attribute { library: true, ..Attribute::default() });
}

fn add(story: &mut Story, helpers: impl IntoIterator<Item = Helper>) {
    for helper in helpers {
        let routine = helper.routine(story);
        story.routines.insert(helper.name(), routine);
    }

    let (mut variables, mut attributes) = (IndexMap::new(), IndexSet::new());
    let parameters = story.routines.values().flat_map(|routine| &routine.parameters);
    variables.extend(parameters.filter_map(predefined));
    story.walk(&mut |node, _| match node {
        Node::Expr(Expr::Variable(name)) => variables.extend(predefined(name)),
        Node::Condition(Condition::Has(_, name))
        | Node::Part(
            Part::List(name, _)
            | Part::Noun(Subject::List(name), ..)
            | Part::Pronoun(Subject::List(name), _)
            | Part::Agree(Subject::List(name), ..),
        ) if [IN_LIST, IN_OBJECT].contains(&name.as_str()) => {
            attributes.insert(name.clone());
        }
        _ => {}
    });
    for (name, variable) in variables {
        story.variables.entry(name).or_insert(variable);
    }
    for name in attributes {
        add_attribute(story, name);
    }
}

fn predefined(name: &VariableName) -> Option<(VariableName, Variable)> {
    let field = |kind, field| Variable { field: Some(field), ..Variable::scratch(kind) };
    let kept = |kind| Variable { library: true, kind, ..Variable::default() };
    let variable = match name.as_str() {
        "aObj" => field(Kind::Thing, Field::First),
        "aObj2" => field(Kind::Thing, Field::Second),
        "aBef" => field(Kind::Reference, Field::Verb),
        "aRitg" => field(Kind::Reference, Field::Direction),
        PREPOSITION => field(Kind::Reference, Field::Preposition),
        PATTERN => field(INTEGER, Field::Pattern),
        NUMBER => field(INTEGER, Field::Number),
        "aSitz" => kept(Kind::Thing),
        "bSitz" | "Stunden" | "Minuten" => kept(BYTE),
        STATEMENT => kept(Kind::Reference),
        STATE_OWNER => Variable::scratch(Kind::Thing),
        BLOCK | ENTRY => Variable::scratch(INTEGER),
        _ => return None,
    };
    Some((name.clone(), variable))
}

fn say(parts: impl Into<Vec<Part>>) -> Block {
    vec![Statement::print(parts.into(), Ending::None)]
}

fn either(condition: Condition, then: Block, otherwise: Block) -> Block {
    vec![Action::If(condition, then, otherwise).into()]
}

fn digits(variable: &str) -> Part {
    Part::Number(Expr::variable(variable), Numeral::Digits)
}

fn time() -> Block {
    // Every dialect can print plain digits, but not all can pad them.
    let early = Condition::Less(Expr::variable("Minuten"), 10.into());
    let clock = |colon: &str| say([digits("Stunden"), colon.into(), digits("Minuten")]);
    either(early, clock(":0"), clock(":"))
}

fn by_posture(stems: [&str; 3]) -> Block {
    let [standing, sitting, lying] = stems.map(|stem| say([stem.into()]));
    let is = |posture: i32| Expr::variable("bSitz").is(posture);
    either(is(1), sitting, either(is(2), lying, standing))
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
        // The text may call this routine again, which changes the parameters.
        let mut body = say([Part::Include(name.clone())]);
        body.push(Action::Return.into());
        let chosen = Expr::variable(ENTRY).is(i32::from(number));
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
            let mut chosen = Expr::variable("aBef").is(Value::Verb(name.clone()));
            if verb.patterns.len() > 1 {
                chosen = chosen.and(Expr::variable(PATTERN).is(number));
            }
            shapes.entry(shape(pattern)).or_default().push(chosen);
        }
    }
    let rule = |(parts, chosen)| Statement::when(Condition::Any(chosen), say(parts));
    let verb = say([Part::Label(Expr::variable("aBef")), ".".into()]);
    shapes.into_iter().map(rule).chain(verb).collect()
}

fn shape(pattern: &[Token]) -> Vec<Part> {
    let mut objects = ["aObj", "aObj2"].into_iter();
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
                parts.push(Part::Label(Expr::variable("aRitg")));
            }
            Token::Number => parts.push(digits(NUMBER)),
        }
        parts.push(" ".into());
        after_preposition = matches!(token, Token::Preposition(_));
    }
    parts
}
