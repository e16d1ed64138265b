//! The author's part of a game, for a port.
//!
//! The light's time, the score and the fall in the dark are the interpreter's, but they are puzzles
//! too, so they come along as rules.

use koine_common::build::{carried, either, is_set, lasting, stop_if};
use koine_common::passes::edit::replace_statements;
use koine_common::passes::{lower_typed_nouns, two_words_to_keywords};
use koine_common::port::standard::*;
use koine_common::port::{self, Command, Draft, Space, Standard, logic};
use koine_core::story::*;

use crate::library::{self, view};
use crate::syntax::database as db;
use crate::syntax::names;

const GO: &str = "library go";
const IS_DARKENED: &str = "rooms darkened";

pub fn draft(story: &Story) -> Draft {
    let mut draft = Draft { story: story.clone(), lists_exits: true, ..Draft::default() };
    draft.losses.extend(lower_typed_nouns(&mut draft.story));
    draft.losses.extend(two_words_to_keywords(&mut draft.story));
    draft.story.turn = Turn::default();
    capacity(&mut draft);
    let saving = drop_saving(&mut draft);
    replace_library(&mut draft);
    declare_verbs(&mut draft, &saving);
    for thing in draft.story.things.values_mut() {
        thing.attributes.extend(thing.noun.is_none().then(|| FIXED.into()));
        thing.attributes.extend(thing.label.parts.is_empty().then(|| UNLISTED.into()));
    }
    // A room's text is its description, and too long for a title.
    draft.story.places.values_mut().for_each(|place| place.label = Text::default());
    let reply = |words: &str| Passage { library: true, text: words.into() };
    let replies = [(REFUSAL, "I can't do that now."), (ABSENCE, "I see nothing like that.")];
    draft.story.texts.extend(replies.map(|(name, words)| (name.into(), reply(words))));

    port::rename(&mut draft, &|space, name| {
        let new = match (space, name) {
            (Space::Variable, names::VERB) => VERB,
            (Space::Variable, names::NOUN) => NOUN,
            (Space::Variable, library::WAY) => WAY,
            (Space::Routine, names::COMMANDS) => FIRST,
            (Space::Hook, names::DESCRIPTION) => DESCRIPTION,
            _ => return None,
        };
        Some(new.into())
    });
    draft.story.variables.retain(|_, variable| variable.field.is_none());
    draft.story.variables.extend(variables());
    port::lower_verdicts(&mut draft.story);
    add_look(&mut draft);
    add_turn(&mut draft);
    draft
}

/// The limit is taken from the test that GET makes. No other library counts exactly.
fn capacity(draft: &mut Draft) {
    let mut limit = None;
    logic::replace_conditions(&mut draft.story, &mut |condition| match condition {
        Condition::Is(count, values)
            if *count == carried()
                && let [Expr::Value(Value::Number(most))] = values[..] =>
        {
            limit = Some(most.into());
            Some(Condition::Greater(carried(), most.saturating_sub(1).into()))
        }
        _ => None,
    });
    draft.capacity = limit;
}

/// Removes the rules that save the game, and gives the verbs that have no others.
fn drop_saving(draft: &mut Draft) -> Vec<VerbName> {
    let saves = |node: Node<'_>| {
        matches!(node, Node::Statement(Statement { action: Action::Service(_), .. }))
    };
    let verb_of = |rule: &Statement| match &rule.action {
        Action::If(test, ..) => match logic::conjuncts(test).first()? {
            Condition::Is(_, values) if let [Expr::Value(Value::Verb(verb))] = &values[..] => {
                Some(verb.clone())
            }
            _ => None,
        },
        _ => None,
    };
    let mut verbs = Vec::new();
    let book = draft.story.routines.get_mut(names::COMMANDS).and_then(|it| it.body.first_mut());
    if let Some(Statement { action: Action::Group(_, rules), .. }) = book {
        let saving = rules.extract_if(.., |rule| Node::Statement(rule).any(&saves));
        verbs.extend(saving.filter_map(|rule| verb_of(&rule)));
        verbs.retain(|verb| rules.iter().all(|rule| verb_of(rule).as_ref() != Some(verb)));
    }
    replace_statements(&mut draft.story, &mut |statement, out| {
        out.extend((!matches!(statement.action, Action::Service(_))).then_some(statement))
    });
    verbs
}

fn is_redraw(statement: &Statement) -> bool {
    statement.action.target().is_some_and(|name| name.as_str() == view::DUE)
}

/// Whether a command's rule shows the room anew, or brings something into it, and stays there.
fn calls_for_look(condition: &Condition, body: &Block) -> bool {
    let is_tested = |thing: &Expr| {
        Node::Condition(condition).any(&|node| matches!(node, Node::Expr(it) if it == thing))
    };
    let has = |test: &dyn Fn(&Statement) -> bool| {
        Node::Block(body).any(&|node| matches!(node, Node::Statement(it) if test(it)))
    };
    let appears = |statement: &Statement| match &statement.action {
        Action::Move(thing, Expr::Here) => !is_tested(thing),
        Action::Step(_, steps) => steps.iter().any(is_redraw),
        _ => false,
    };
    has(&appears) && !has(&|it| matches!(it.action, Action::Go(_) | Action::End(_)))
}

/// The target's library describes rooms and lists what is carried.
fn replace_library(draft: &mut Draft) {
    let story = &mut draft.story;
    let book = story.routines.get_mut(names::COMMANDS).and_then(|it| it.body.first_mut());
    if let Some(Statement { action: Action::Group(_, rules), .. }) = book {
        for rule in rules {
            if let Action::If(condition, body, _) = &mut rule.action
                && calls_for_look(condition, body)
                && let [Statement { action: Action::Step(_, steps), .. }] = &mut body[..]
            {
                steps.push(Statement::call(LOOK));
            }
        }
    }
    if let Some(score) = story.routines.get_mut(library::SCORE) {
        // The count says as much as the line that there is for each percentage.
        let ends = |it: &Statement| Node::Statement(it).does(|it| it == Effect::Jumps(Jump::End));
        score.body.retain(|it| !matches!(it.action, Action::If(..)) || ends(it));
        NodeMut::Block(&mut score.body).rewrite(&mut |node| {
            if let NodeMut::Statement(Statement { action: Action::End(result), .. }) = node {
                *result = Some(WON.into());
            }
        });
    }
    replace_statements(story, &mut |statement, out| match &statement.action {
        Action::Call(name, _) if [library::REFRESH, library::FAREWELL].contains(&name.as_str()) => {
        }
        Action::Call(name, _) if name.as_str() == library::INVENTORY => {
            out.push(Action::Call(INVENTORY.into(), Vec::new()).at(statement.at))
        }
        // No library describes a place by itself once the game is over.
        Action::End(_) if out.iter().any(|it| matches!(it.action, Action::Go(_))) => {
            out.extend([Statement::call(LOOK), statement])
        }
        _ => out.extend((!is_redraw(&statement)).then_some(statement)),
    });
}

/// A direction is typed by itself, or after the game's own verb for going.
fn declare_verbs(draft: &mut Draft, saving: &[VerbName]) {
    let story = &mut draft.story;
    for direction in story.directions.values_mut() {
        let verb = direction.verb.take().and_then(|verb| story.verbs.shift_remove(&verb));
        direction.spellings = verb.map(|verb| verb.spellings).unwrap_or_default();
    }
    let spellings = story.verbs.get(&names::verb(db::GO)).map(|verb| verb.spellings.clone());
    let go = Verb { spellings: spellings.unwrap_or_default(), ..Verb::default() };
    story.verbs.shift_insert(0, GO.into(), go);
    for name in story.verbs.keys() {
        let standard = match name {
            _ if name.as_str() == GO => Some(Standard::Go),
            _ if *name == names::verb(db::GET) => Some(Standard::Take),
            _ if *name == names::verb(db::DROP) => Some(Standard::Drop),
            _ => saving.first().filter(|&verb| verb == name).map(|_| Standard::Save),
        };
        draft.commands.insert(name.clone(), Command::keyword(standard));
    }
}

/// Many games have no rule for LOOK, since the original keeps the room in a window.
fn add_look(draft: &mut Draft) {
    let mut verbs = draft.story.verbs.iter();
    let look = verbs.find(|(_, verb)| verb.spellings.iter().any(|word| word == "look"));
    let is_bare = look.map(|(name, _)| verb_is(name).and(noun().is(Expr::NOTHING)));
    let rule = is_bare.map(|is_bare| stop_if(is_bare, vec![Statement::call(LOOK)]));
    draft.add_rules(FIRST, Vec::from_iter(rule));
}

fn add_turn(draft: &mut Draft) {
    // What follows the attempt at a command is the light's time, and then a description.
    let mut each_turn = draft.take_rules(library::RESPOND);
    each_turn.retain(|it| matches!(it.action, Action::If(..)) && !uses(Node::Statement(it), VERB));
    each_turn.push(Statement::call(names::OCCURRENCES));
    draft.add_rules(EACH_TURN, each_turn);
    draft.add_rules(START, vec![Statement::call(names::OCCURRENCES)]);

    let flag = names::flag(db::DARK);
    let darkens = |effect: Effect<'_>| matches!(effect, Effect::Writes(Lvalue::Variable(name), NewValue::Of(on)) if *name == flag && *on == 1.into());
    if draft.story.does(darkens) {
        add_darkness(draft, &flag);
    }
}

/// One flag darkens every room, and then a step where there is no exit is fatal.
fn add_darkness(draft: &mut Draft, flag: &VariableName) {
    let story = &mut draft.story;
    let light = story.things.get_mut(&names::thing(db::LIGHT));
    light.into_iter().for_each(|light| light.attributes.push(LIGHT.into()));
    story.variables.insert(IS_DARKENED.into(), lasting(Kind::Flag, Value::Nothing));
    let all = |on: bool| {
        let rooms = story.places.keys().map(|name| Value::Place(name.clone()).into());
        let changes = rooms.map(|room| Action::SetAttribute(room, DARK.into(), on).into());
        Block::from_iter(changes.chain([Statement::set(IS_DARKENED, i32::from(on))]))
    };
    let has_changed = !Expr::variable(flag).is(Expr::variable(IS_DARKENED));
    let follow = Statement::when(has_changed, vec![either(is_set(flag), all(true), all(false))]);
    draft.add_rules(names::OCCURRENCES, vec![follow]);

    let is_blocked = Expr::Here.exit(Expr::variable(WAY)).is(Expr::NOTHING);
    let fall = vec![
        Statement::print(vec![library::FALL.into()], Ending::Line),
        Action::End(Some(DIED.into())).into(),
    ];
    let stumbles = draft.command_is(&[Standard::Go]).and(!Condition::Lit).and(is_blocked);
    draft.add_rules(FIRST, vec![Statement::when(stumbles, fall)]);
}
