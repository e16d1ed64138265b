//! The parts of the library that a port takes along, since other libraries have nothing like them.
//!
//! They are picked out of a story's own routines by the variables that they use.

use koine_common::passes::edit::replace_statements;
use koine_common::port::standard::{self, uses};
use koine_common::port::{Form, Operand, Slot, Standard};

use super::commands::{TAKE_THING, WALK_ON};
use super::names::VEHICLE;
use super::stock::{self, REPHRASE};
use super::verbs::{FOOTNOTE, WEAR};
use super::*;
use crate::syntax::built_in::*;

/// The commands that other libraries have too.
pub(crate) const STANDARD: [(&str, Standard); 11] = [
    (WALK, Standard::Go),
    (LOOK, Standard::Look),
    (INVENTORY, Standard::Inventory),
    (EXAMINE, Standard::Examine),
    (TAKE, Standard::Take),
    (DROP, Standard::Drop),
    (WEAR, Standard::Wear),
    (REMOVE, Standard::Remove),
    (WAIT, Standard::Wait),
    ("öffnen", Standard::Open),
    ("schließen", Standard::Close),
];

/// The commands that a port has in another way, or not at all.
pub(crate) const LEFT_OUT: [&str; 3] = [FOOTNOTE, orders::ORDER, EXITS];

/// The command that a door is entered by.
pub(crate) const ENTER: &str = seats::ENTER;

/// Rules for each stage of a turn.
pub(crate) struct Rules {
    /// They turn a command into the one that the author's rules see.
    pub rephrasing: Block,
    /// They take a thing that the command needs in hand.
    pub holding: Block,
    pub before_taking: Block,
    pub before_walking: Block,
    /// They refuse what is too heavy to take.
    pub weighing: Block,
    /// They refuse what is too large to put in.
    pub measuring: Block,
    /// They bring a vehicle along, and leave any other seat.
    pub following: Block,
    pub clock: Block,
}

fn body<'a>(story: &'a Story, routine: &str) -> &'a [Statement] {
    story.routines.get(routine).map_or(&[], |routine| &routine.body)
}

/// The outermost statements of the routine that pass the test.
fn pick(story: &Story, routine: &str, test: &dyn Fn(&Statement) -> bool) -> Block {
    fn gather(block: &[Statement], test: &dyn Fn(&Statement) -> bool, out: &mut Block) {
        for statement in block {
            match test(statement) {
                true => out.push(statement.clone()),
                false => koine_common::passes::edit::blocks(statement)
                    .into_iter()
                    .for_each(|it| gather(it, test, out)),
            }
        }
    }
    let mut picked = Block::new();
    gather(body(story, routine), test, &mut picked);
    picked
}

fn tests(statement: &Statement, variables: &[&str]) -> bool {
    matches!(&statement.action, Action::If(test, ..) if variables.iter().any(|it| uses(Node::Condition(test), it)))
}

fn calls(statement: &Statement, routine: &str) -> bool {
    matches!(&statement.action, Action::Call(name, _) if name.as_str() == routine)
}

impl Rules {
    pub fn of(story: &Story) -> Rules {
        let respond = story.turn.respond.as_ref().map_or("", |name| name.as_str());
        // Doors and orders are the target's affair.
        let is_kept = |it: &&Statement| {
            matches!(it.action, Action::If(..))
                && ![TARGET, orders::ACTOR].iter().any(|name| uses(Node::Statement(it), name))
        };
        let before_turn = body(story, respond).split_last().map_or(&[][..], |(_, before)| before);
        let holds = |it: &Statement| matches!(&it.action, Action::If(_, then, _) if then.iter().any(|it| calls(it, hands::HOLD)));
        let is_owned = |it: &Statement| uses(Node::Statement(it), HOLDER);
        let ticks = |it: &Statement| {
            tests(it, &[MINUTES])
                || it.action.target().is_some_and(|name| [TURNS, MINUTES].contains(&name.as_str()))
        };
        let limit = |routine, check: &'static str, verdict: &'static str| {
            pick(story, routine, &|it| calls(it, check) || tests(it, &[verdict]))
        };
        let measuring = limit(commands::PUT_THING, burden::MEASURE, burden::TOO_LARGE);
        Rules {
            rephrasing: before_turn.iter().filter(is_kept).cloned().collect(),
            holding: pick(story, respond, &holds),
            before_taking: pick(story, TAKE_THING, &|it| tests(it, &[SEAT]) || is_owned(it)),
            before_walking: pick(story, WALK_ON, &|it| tests(it, &[SEAT])),
            weighing: limit(TAKE_THING, burden::WEIGH, burden::TOO_HEAVY),
            measuring: vec![Statement::when(var(SECOND).has(CONTAINER), measuring)],
            following: following(story),
            clock: pick(story, respond, &ticks),
        }
    }
}

fn following(story: &Story) -> Block {
    let is_gone = (!var(SEAT).is(Expr::NOTHING)).and(!Condition::Visible(var(SEAT)));
    let mut follow = seats::stand();
    if usage::has_attribute(story, VEHICLE) {
        let travel = vec![Action::Move(var(SEAT), Expr::Here).into()];
        follow = vec![either(var(SEAT).has(VEHICLE), travel, follow)];
    }
    only(story.routines.contains_key(seats::SETTLE), [Statement::when(is_gone, follow)])
}

/// Leaves taking, listing and going through doors to the target.
pub(crate) fn replace_routines(story: &mut Story) {
    let is_limited = body(story, TAKE_THING).iter().any(|it| tests(it, &[CAPACITY]));
    let is_full = (!Condition::Less(carried(), var(CAPACITY))).and(if is_limited {
        Condition::ALWAYS
    } else {
        Condition::NEVER
    });
    let is_stuck = [FIXED, IMMOBILE, PERSON].into_iter().map(|name| object().has(name));
    let is_stuck =
        Condition::Any(is_stuck.chain([object().holder().has(PERSON), is_full]).collect());
    let mut take = vec![refuse(is_stuck, hands::REFUSAL), commands::move_to(Value::Carried)];
    expand([&mut take].into_iter());
    replace_statements(story, &mut |statement, out| {
        let stores = |name: &str| statement.action.target().is_some_and(|it| it.as_str() == name);
        let is_setting =
            |it: &mut Statement| it.action.target().is_some_and(|it| it.as_str() == HOLDER);
        match &statement.action {
            _ if statement.at.is_authors() => out.push(statement),
            // Only taking a thing unasked keeps `aObj2` meanwhile.
            _ if stores(hands::KEPT) => out.extend(take.iter().cloned()),
            _ if uses(Node::Statement(&statement), hands::KEPT) && stores(SECOND) => {
                out.truncate(out.len().saturating_sub(2));
            }
            Action::Call(name, _) if name.as_str() == describe::CONTENTS => {
                out.pop_if(is_setting);
                out.push(Statement::call(standard::CONTENTS));
            }
            Action::If(_, then, otherwise)
                if then
                    .iter()
                    .any(|it| it.action.target().is_some_and(|it| it.as_str() == SHOWN)) =>
            {
                out.extend(otherwise.iter().cloned())
            }
            _ => out.push(statement),
        }
    });
}

/// The command that a verb is another form of, if it is one.
pub(crate) fn command_of(verb: &Verb) -> Option<VerbName> {
    let mut command = None;
    let rules = verb.hooks.get(REPHRASE).filter(|_| !verb.hooks.contains_key(PERFORM))?;
    Node::Block(rules).walk(&mut |node, _| {
        if let Node::Statement(Statement {
            action: Action::Set(_, Expr::Value(Value::Verb(name))),
            ..
        }) = node
        {
            command = Some(name.clone());
        }
    });
    command
}

/// A verb's words and patterns. A command that other libraries have gets its further words too.
pub(crate) fn form(name: &VerbName, verb: &Verb, story: &Story) -> Form {
    let slots = |(index, pattern): (usize, &Vec<Token>)| {
        let mut operands = [Operand::Noun, Operand::Second];
        if verb.library && stock::is_swapped(name.as_str(), index) {
            operands.reverse();
        }
        let mut operands = operands.into_iter();
        let slot = |token: &Token| match token {
            Token::Thing(case, range) => Some(Slot::Thing(operands.next()?, *case, *range)),
            Token::Preposition(word) => Some(Slot::Word(story.words.get(word)?.spellings.clone())),
            Token::Direction => Some(Slot::Direction),
            Token::Number => None,
        };
        pattern.iter().filter_map(slot).collect()
    };
    let mut patterns: Vec<_> = verb.patterns.iter().enumerate().map(slots).collect();
    patterns.extend(patterns.is_empty().then(Vec::new));
    let mut spellings = verb.spellings.clone();
    if verb.library && STANDARD.iter().any(|(standard, _)| *standard == name.as_str()) {
        spellings.extend(
            stock::free_synonyms(name.as_str(), story).into_iter().filter(|it| !it.contains(' ')),
        );
    }
    Form { spellings, patterns }
}

/// Whether a command of the library's does nothing but reply in this story.
pub(crate) fn is_idle(name: &VerbName, rules: &Block, story: &Story) -> bool {
    let has = |test: &dyn Fn(&Thing) -> bool| story.things.values().any(test);
    match name.as_str() {
        "lesen" => !has(&|thing| thing.hooks.contains_key(WRITING)),
        "aufschließen" | "abschließen" => !has(&|thing| thing.properties.contains_key(UNLOCKS)),
        _ => !Node::Block(rules).does(|effect| match effect {
            Effect::Reads(Lvalue::Variable(name)) => name.as_str() == SCORE,
            Effect::Calls(name) => {
                story.routines.get(name).is_some_and(|it| it.parameters.is_empty())
                    && text::Helper::named(name).is_none()
            }
            effect => matches!(effect, Effect::Writes(lvalue, _) if lvalue != Lvalue::Discourse),
        }),
    }
}
