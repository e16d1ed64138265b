//! What the interpreter does by itself: the order of a turn, the light, and the score.
//! [`verbs`] has the standard commands, and [`view`] the descriptions.

mod verbs;
pub mod view;

use koine_common::build::*;
use koine_core::story::*;
use koine_formatter::Numeral;

use crate::read::lower::Game;
use crate::syntax::database::*;
use crate::syntax::names::{self, NOUN, VERB};

// Variables.
pub const WAY: &str = "the way";
const MORE_WORDS: &str = "more words";
const EACH: &str = "each item";
const STORED: &str = "treasures stored";
const LIGHT_LEFT: &str = "light left";
const LIGHT_SPENT: &str = "light spent";

// Routines.
const PREPARE: &str = "before a command";
pub const RESPOND: &str = "after a command";
const WALK: &str = "walk";
const UNMATCHED: &str = "standard action";
const VIEW: &str = "show room";
/// Describes the room if it has changed.
pub const REFRESH: &str = "show changed room";
pub const INVENTORY: &str = "inventory";
pub const SCORE: &str = "score";
pub const REFILL: &str = "refill light";
pub const DIE: &str = "die";
/// What is said as the game ends.
pub const FAREWELL: &str = "farewell";

/// What is said of a step in the dark where there is no exit.
pub const FALL: &str = "I stumble, and the fall kills me.";

/// With fewer turns of light than this, the player is warned at every fifth.
const DIM: i32 = 25;

/// Adds the library to a story that has the author's part.
pub fn install(game: &Game<'_>, story: &mut Story) {
    declare_variables(game, story);
    let attempt =
        vec![Statement::call(WALK), Statement::call(names::COMMANDS), Statement::call(UNMATCHED)];
    let mut respond = vec![Action::Attempt(attempt).into()];
    respond.extend(burn_light(game).into_iter().chain(verbs::look(game)));
    let routines = [
        // Occurrences often move the player or put out the light, so the room is shown after them.
        (PREPARE, vec![Statement::call(names::OCCURRENCES), Statement::call(REFRESH)]),
        (RESPOND, respond),
        (WALK, verbs::walk(game)),
        (UNMATCHED, verbs::unmatched(game)),
        (VIEW, view::room(game)),
        (REFRESH, view::refresh(game)),
        (INVENTORY, view::inventory()),
        (SCORE, score(game)),
        (REFILL, refill(game)),
        (DIE, vec![say("That was the death of me."), set(names::flag(DARK), false)]),
        (FAREWELL, vec![Statement::call(REFRESH), say("The game is over.")]),
    ];
    story.routines.extend(routines.map(|(name, body)| (name.into(), Routine::library(body))));
    let handlers = [
        (Handling::Take, Some(GET)),
        (Handling::Drop, Some(DROP)),
        (Handling::Wear, game.vocabulary.verb("wear")),
        (Handling::Remove, game.vocabulary.verb("remove")),
    ];
    let handler =
        |(handling, verb): (_, Option<_>)| Some(Handler::new(handling, names::verb(verb?)));
    story.handlers = handlers.into_iter().filter_map(handler).collect();
    story.turn = Turn {
        start: None,
        prepare: Some(PREPARE.into()),
        respond: Some(RESPOND.into()),
        view: Some(VIEW.into()),
    };
}

fn declare_variables(game: &Game<'_>, story: &mut Story) {
    for flag in [DARK, LIGHT_OUT] {
        let variable = Variable { at: Span::AUTHOR, kind: Kind::Flag, ..Variable::default() };
        story.variables.entry(names::flag(flag)).or_insert(variable);
    }
    let up_to = |max| Kind::Number { min: 0, max };
    let light_time = game.database.header.light_time.unwrap_or(0);
    let variables = [
        (VERB, parsed(Field::Verb, Kind::Reference)),
        (NOUN, parsed(Field::First, Kind::Reference)),
        (WAY, parsed(Field::Direction, Kind::Reference)),
        (MORE_WORDS, parsed(Field::Trailing, Kind::Flag)),
        (EACH, Variable::scratch(Kind::Thing)),
        (STORED, Variable::scratch(up_to(game.database.treasure_count() as i32))),
        (view::EACH_WAY, Variable::scratch(Kind::Reference)),
        (view::LISTED, Variable::scratch(Kind::Flag)),
        (view::DUE, lasting(Kind::Flag, Value::Number(1))),
        (view::WAS_DARK, lasting(Kind::Flag, Value::Number(0))),
        (LIGHT_LEFT, lasting(up_to(light_time), Value::Number(light_time))),
        (LIGHT_SPENT, lasting(Kind::Flag, Value::Number(0))),
    ];
    story.variables.extend(variables.map(|(name, variable)| (name.into(), variable)));
}

fn set(flag: impl Into<VariableName>, on: bool) -> Statement {
    Statement::set(flag, i32::from(on))
}

pub fn is_verb(number: WordNumber) -> Condition {
    Expr::variable(VERB).is(Value::Verb(names::verb(number)))
}

pub fn is_noun(numbers: impl IntoIterator<Item = WordNumber>) -> Condition {
    let nouns = numbers.into_iter().map(|number| Value::Word(names::word(number)).into());
    Condition::Is(Expr::variable(NOUN), nouns.collect())
}

/// The holders of an item that is present.
pub fn at_hand() -> Vec<Expr> {
    vec![Expr::Here, Value::Carried.into()]
}

pub fn is_present(item: ItemNumber) -> Condition {
    Condition::Is(Expr::from(item).holder(), at_hand())
}

/// Hands are full at exactly the limit. A player whom a rule has loaded past it can take more.
pub fn unless_full(game: &Game<'_>, block: Block) -> Statement {
    let is_full = carried().is(game.database.header.carry_limit);
    either(is_full, vec![say("My hands are full.")], block)
}

/// Marks the room to be described again before the next command.
pub fn redraw() -> Statement {
    set(view::DUE, true)
}

fn is_dark(game: &Game<'_>) -> Condition {
    let unlit = game.light().map_or(Condition::ALWAYS, |light| !is_present(light));
    is_set(names::flag(DARK)).and(unlit)
}

fn say(words: &str) -> Statement {
    Statement::print(vec![words.into()], Ending::Line)
}

fn each() -> Expr {
    Expr::variable(EACH)
}

fn for_each_item(condition: Condition, body: Block) -> Statement {
    Action::ForEach(EACH.into(), Members::Things, condition, body).into()
}

/// Counts down the light's time. As in the original, [`LIGHT_OUT`] is set twice: on the turn that
/// reaches 0, and on the next.
fn burn_light(game: &Game<'_>) -> Option<Statement> {
    let light = game.database.header.light_time.and(game.light())?;
    let left = || Expr::variable(LIGHT_LEFT);
    let tell = |words| Statement::when(is_present(light), vec![say(words)]);
    let warnings = (5..DIM).step_by(5).map(Expr::from).collect();
    let dim = vec![Action::Subtract(LIGHT_LEFT.into(), 1.into()).into()];
    let burn = vec![
        either(left().is(0), vec![set(LIGHT_SPENT, true)], dim),
        Statement::when(
            left().is(0),
            vec![set(names::flag(LIGHT_OUT), true), tell("My light is used up.")],
        ),
        Statement::when(Condition::Is(left(), warnings), vec![tell("My light is failing.")]),
    ];
    let is_gone = Expr::from(light).holder().is(game.holder(Location::Room(NOWHERE)));
    Some(Statement::when((!is_gone).and(!is_set(LIGHT_SPENT)), burn))
}

fn refill(game: &Game<'_>) -> Block {
    let take = |light: ItemNumber| Action::Move(light.into(), Value::Carried.into()).into();
    let mut block = vec![
        Statement::set(LIGHT_LEFT, game.database.header.light_time.unwrap_or(0)),
        set(LIGHT_SPENT, false),
        set(names::flag(LIGHT_OUT), false),
    ];
    block.extend(game.light().map(take));
    block
}

fn score(game: &Game<'_>) -> Block {
    let Header { treasures, treasures_at, treasure_room, .. } = game.database.header;
    if treasures == 0 {
        return vec![say("There are no treasures to score with.")];
    }
    let stored = || Expr::variable(STORED);
    let is_stored = each().has(names::TREASURE).and(each().holder().is(game.holder(treasure_room)));
    let tally = vec![
        "Treasures stored: ".into(),
        Part::Number(stored(), Numeral::Digits),
        Part::Plain(format!(" of {treasures}.")),
    ];
    let count = vec![Action::Add(STORED.into(), 1.into()).into()];
    let mut block = vec![
        Statement::set(STORED, 0),
        // The loop counts as the author's, so the explorer and a gamebook let things be dropped
        // there.
        for_each_item(is_stored, count).action.at(treasures_at),
        Statement::print(tally, Ending::Line),
    ];
    // Stories have no division, so there is a line for each count.
    block.extend((0..=game.database.treasure_count() as i32).map(|count| {
        let points = count as usize * 100 / treasures;
        Statement::when(stored().is(count), vec![say(&format!("Score: {points} out of 100."))])
    }));
    let win = vec![
        Statement::call(REFRESH),
        say("Well done. The game is won."),
        Action::End(None).at(treasures_at),
    ];
    block.push(Statement::when(stored().is(treasures as i32), win));
    block
}
