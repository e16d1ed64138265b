//! What every game can do: the order of a turn, descriptions, and the standard verbs.

use koine_common::build::*;
use koine_core::story::*;

use crate::syntax::game::Settings;
use crate::syntax::names::{self, numbered};

// System messages.
pub const NOT_UNDERSTOOD: i32 = 1;
pub const NOT_HERE: i32 = 2;
pub const CANNOT: i32 = 3;
pub const HANDS_FULL: i32 = 4;
pub const NO_EXIT: i32 = 5;
pub const NOT_HELD: i32 = 6;
pub const NOTHING_SPECIAL: i32 = 7;
pub const TIME_PASSES: i32 = 9;
pub const DONE: i32 = 10;
pub const YOU_SEE: i32 = 11;
const YOU_HAVE: i32 = 12;
const BEING_WORN: i32 = 13;
pub const EMPTY_LIST: i32 = 14;
const EXITS: i32 = 19;

/// The system messages that the library prints.
pub const REPLIES: [i32; 14] = [
    NOT_UNDERSTOOD,
    NOT_HERE,
    CANNOT,
    HANDS_FULL,
    NO_EXIT,
    NOT_HELD,
    NOTHING_SPECIAL,
    TIME_PASSES,
    DONE,
    YOU_SEE,
    YOU_HAVE,
    BEING_WORN,
    EMPTY_LIST,
    EXITS,
];

/// The numbers of the reserved verbs.
pub mod verb {
    pub const INVENTORY: i32 = 11;
    pub const DESCRIBE: i32 = 12;
    pub const EXAMINE: i32 = 13;
    pub const GET: i32 = 14;
    pub const DROP: i32 = 15;
    pub const WEAR: i32 = 16;
    pub const REMOVE: i32 = 17;
    pub const WAIT: i32 = 18;
    pub const SAVE: i32 = 21;
    pub const LOAD: i32 = 22;
    pub const QUIT: i32 = 23;
}

// Variables.
const DIRECTION: &str = "the direction";
const TRAILING: &str = "more words";
const OBJECT: &str = "the object";
const EACH: &str = "each object";
const WAY: &str = "each way";
const LISTED: &str = "list begun";

// Routines.
const PREPARE: &str = "before a command";
const RESPOND: &str = "after a command";
const STANDARD: &str = "standard action";
const VIEW: &str = "show location";

pub fn is_held(thing: Expr) -> Condition {
    Condition::Is(thing.holder(), vec![Value::Carried.into(), Value::Worn.into()])
}

pub fn is_present(thing: Expr) -> Condition {
    Condition::Is(thing.holder(), vec![Expr::Here, Value::Carried.into(), Value::Worn.into()])
}

pub fn is_full(settings: &Settings) -> Condition {
    Condition::Greater(carried(), settings.max_items.saturating_sub(1).into())
}

/// Adds the library to a story that has the author's part.
pub fn install(story: &mut Story, settings: &Settings) {
    let has_nameless = story.things.values().any(|thing| thing.label.parts.is_empty());
    let attributes = [
        (names::DARK, Some(Role::Dark)),
        (names::PORTABLE, None),
        (names::WEARABLE, None),
        (names::LIGHT, Some(Role::Light)),
    ];
    for (name, role) in
        attributes.into_iter().chain(has_nameless.then_some((names::NAMELESS, None)))
    {
        let attribute = Attribute { library: true, of_places: name == names::DARK, role };
        story.attributes.insert(name.into(), attribute);
    }
    declare_variables(story);

    let has_darkness = story.texts.contains_key(names::DARKNESS);
    let describe_if_due = || Statement::when(is_set(names::VIEW_DUE), vec![Statement::call(VIEW)]);
    let prepare = vec![
        Statement::set(names::VIEW_DUE, Expr::variable(names::BEGINNING)),
        Action::Attempt(vec![Statement::call(names::EVENTS)]).into(),
        Statement::set(names::BEGINNING, 0),
        describe_if_due(),
    ];
    let attempt = vec![Statement::call(names::ACTIONS), Statement::call(STANDARD)];
    let routines = [
        (PREPARE, prepare),
        (RESPOND, vec![Action::Attempt(attempt).into(), describe_if_due()]),
        (STANDARD, standard_action(story, settings)),
        (VIEW, view(settings, has_darkness, has_nameless)),
        (names::DESCRIBE, vec![Statement::set(names::VIEW_DUE, 0), Statement::call(VIEW)]),
        (names::INVENTORY, inventory(has_nameless)),
    ];
    story.routines.extend(routines.map(|(name, body)| (name.into(), Routine::library(body))));
    story
        .routines
        .extend(HANDLINGS.map(|(handling, _, name)| (name.into(), operation(handling, settings))));
    story.handlers = HANDLINGS.map(|(handling, verb, _)| handler(handling, verb)).into();
    story.turn = Turn {
        start: None,
        prepare: Some(PREPARE.into()),
        respond: Some(RESPOND.into()),
        view: Some(VIEW.into()),
    };
}

fn declare_variables(story: &mut Story) {
    let variables = [
        (names::VERB, parsed(Field::Verb, Kind::Reference)),
        (names::NOUNS[0], parsed(Field::First, Kind::Reference)),
        (names::NOUNS[1], parsed(Field::Second, Kind::Reference)),
        (names::NOUNS[2], parsed(Field::Third, Kind::Reference)),
        (DIRECTION, parsed(Field::Direction, Kind::Reference)),
        (TRAILING, parsed(Field::Trailing, Kind::Flag)),
        (OBJECT, Variable::scratch(Kind::Thing)),
        (EACH, Variable::scratch(Kind::Thing)),
        (WAY, Variable::scratch(Kind::Reference)),
        (LISTED, Variable::scratch(Kind::Flag)),
        (names::VIEW_DUE, Variable::scratch(Kind::Flag)),
        (names::BEGINNING, lasting(Kind::Flag, Value::Number(1))),
    ];
    story.variables.extend(variables.map(|(name, variable)| (name.into(), variable)));
}

fn each() -> Expr {
    Expr::variable(EACH)
}

fn sysmsg(number: i32, ending: Ending) -> Statement {
    Statement::print(vec![Part::Include(names::text(names::SYSMSG, number))], ending)
}

fn say(number: i32) -> Statement {
    sysmsg(number, Ending::Line)
}

/// Runs the block for each object that the command's noun names and that meets the condition.
fn for_named(condition: Condition, body: Block) -> Statement {
    let is_named = Expr::Noun(Box::new(each())).is(Expr::variable(names::NOUNS[0]));
    Action::ForEach(EACH.into(), Members::Things, is_named.and(condition), body).into()
}

/// Without this test, a command with no noun would name the objects that have none.
fn has_noun() -> Condition {
    !Expr::variable(names::NOUNS[0]).is(Expr::NOTHING)
}

fn standard_action(story: &Story, settings: &Settings) -> Block {
    let way = || Expr::Here.exit(Expr::variable(DIRECTION));
    let walk = either(
        Condition::IsPlace(way()),
        vec![Action::Go(way()).into(), Statement::set(names::VIEW_DUE, 1)],
        vec![say(NO_EXIT)],
    );
    let moves = story.directions.values().filter_map(|direction| direction.verb.clone());
    let mut cases: Vec<(Vec<Expr>, Block)> = vec![
        (vec![Expr::NOTHING], vec![say(NOT_UNDERSTOOD)]),
        (moves.map(|name| Value::Verb(name).into()).collect(), vec![walk]),
    ];
    let service = |service| vec![Action::Service(service).into()];
    let simple = [
        (verb::INVENTORY, vec![Statement::call(names::INVENTORY)]),
        (verb::DESCRIBE, vec![Statement::set(names::VIEW_DUE, 1)]),
        (verb::EXAMINE, examine()),
        (verb::WAIT, vec![say(TIME_PASSES)]),
        (verb::SAVE, service(Service::Save)),
        (verb::LOAD, service(Service::Load)),
        (verb::QUIT, service(Service::Quit)),
    ];
    let handled =
        HANDLINGS.into_iter().map(|(handling, verb, _)| (verb, command(handling, settings)));
    for (number, body) in handled.chain(simple) {
        let name: VerbName = numbered(number);
        cases.extend(
            story.verbs.contains_key(&name).then(|| (vec![Value::Verb(name).into()], body)),
        );
    }
    let cases = cases.into_iter().filter(|(verbs, _)| !verbs.is_empty());
    let cases =
        cases.map(|(verbs, body)| stop_if(Condition::Is(Expr::variable(names::VERB), verbs), body));
    cases.chain([say(CANNOT)]).collect()
}

fn examine() -> Block {
    let describe = either(
        Condition::HasHook(each(), names::DESCRIPTION.into()),
        vec![Action::Run(each(), names::DESCRIPTION.into()).into()],
        vec![say(NOTHING_SPECIAL)],
    );
    let search = for_named(is_present(each()), vec![describe, Action::Stop.into()]);
    vec![either(
        is_set(TRAILING),
        vec![Statement::when(has_noun().and(Condition::Lit), vec![search]), say(NOT_HERE)],
        vec![Statement::set(names::VIEW_DUE, 1)],
    )]
}

/// The ways of moving an object. Each is both a standard verb and an operation that rules can use.
const HANDLINGS: [(Handling, i32, &str); 4] = [
    (Handling::Take, verb::GET, names::GET),
    (Handling::Drop, verb::DROP, names::DROP),
    (Handling::Wear, verb::WEAR, names::WEAR),
    (Handling::Remove, verb::REMOVE, names::REMOVE),
];

fn handler(handling: Handling, verb: i32) -> Handler {
    let with = match handling {
        Handling::Take => Some(names::PORTABLE.into()),
        Handling::Wear => Some(names::WEARABLE.into()),
        Handling::Drop | Handling::Remove => None,
    };
    Handler { with, ..Handler::new(handling, numbered::<VerbName>(verb)) }
}

/// What keeps it from working on an object, and the reply. The first that holds counts.
fn refusals(handling: Handling, variable: &str, settings: &Settings) -> Vec<(Condition, i32)> {
    let it = || Expr::variable(variable);
    let (not_held, full) = ((!is_held(it()), NOT_HELD), (is_full(settings), HANDS_FULL));
    let is_worn = it().holder().is(Value::Worn);
    match handling {
        Handling::Take => vec![
            (is_held(it()), CANNOT),
            (!it().holder().is(Expr::Here), NOT_HERE),
            (!it().has(names::PORTABLE), CANNOT),
            full,
        ],
        Handling::Drop => vec![not_held],
        Handling::Wear => {
            vec![not_held, (is_worn, CANNOT), (!it().has(names::WEARABLE), CANNOT)]
        }
        Handling::Remove => vec![not_held, (!is_worn, CANNOT), full],
    }
}

fn success(handling: Handling, variable: &str) -> Statement {
    let destination = match handling {
        Handling::Take | Handling::Remove => Value::Carried.into(),
        Handling::Drop => Expr::Here,
        Handling::Wear => Value::Worn.into(),
    };
    Action::Move(Expr::variable(variable), destination).into()
}

/// The operation: moves the object without a reply, or says why not and stops.
fn operation(handling: Handling, settings: &Settings) -> Routine {
    let mut body = refuse(refusals(handling, OBJECT, settings));
    body.push(success(handling, OBJECT));
    Routine { parameters: vec![OBJECT.into()], ..Routine::library(body) }
}

/// The verb: of the objects with the noun, moves the first that it can, or else gives the
/// refusal for the first that is present.
fn command(handling: Handling, settings: &Settings) -> Block {
    let absent = if matches!(handling, Handling::Take) { NOT_HERE } else { NOT_HELD };
    let refusals = refusals(handling, EACH, settings);
    let succeeds = Condition::All(refusals.iter().map(|(test, _)| !test.clone()).collect());
    let mut search =
        vec![for_named(succeeds, vec![success(handling, EACH), say(DONE), Action::Stop.into()])];
    if refusals.iter().any(|(_, reply)| *reply != absent) {
        search.push(for_named(is_present(each()), refuse(refusals)));
    }
    vec![Statement::when(has_noun(), search), say(absent)]
}

fn refuse(refusals: Vec<(Condition, i32)>) -> Block {
    refusals.into_iter().map(|(test, reply)| stop_if(test, vec![say(reply)])).collect()
}

/// Prints a member's name, after a comma or, if it is the first, after `opening`.
fn list_item(member: Expr, mut opening: Block) -> Block {
    opening.push(Statement::set(LISTED, 1));
    vec![
        either(is_set(LISTED), vec![Statement::print(vec![", ".into()], Ending::None)], opening),
        Statement::print(vec![Part::Label(member)], Ending::None),
    ]
}

/// A line with a heading and the objects that meet the condition.
fn object_list(
    heading: i32,
    mut condition: Condition,
    suffix: Option<Statement>,
    has_nameless: bool,
) -> Block {
    if has_nameless {
        condition = condition.and(!each().has(names::NAMELESS));
    }
    let mut item = list_item(each(), Vec::new());
    item.extend(suffix);
    vec![
        sysmsg(heading, Ending::Space),
        Statement::set(LISTED, 0),
        Action::ForEach(EACH.into(), Members::Things, condition, item).into(),
        either(is_set(LISTED), vec![end_line()], vec![say(EMPTY_LIST)]),
    ]
}

fn inventory(has_nameless: bool) -> Block {
    let worn = vec![" ".into(), Part::Include(names::text(names::SYSMSG, BEING_WORN))];
    let is_worn = each().holder().is(Value::Worn);
    let suffix = Statement::when(is_worn, vec![Statement::print(worn, Ending::None)]);
    object_list(YOU_HAVE, is_held(each()), Some(suffix), has_nameless)
}

fn view(settings: &Settings, has_darkness: bool, has_nameless: bool) -> Block {
    let mut lit = vec![Action::Run(Expr::Here, names::DESCRIPTION.into()).into()];
    lit.extend(object_list(YOU_SEE, each().holder().is(Expr::Here), None, has_nameless));
    if settings.show_exits {
        let is_open = Condition::IsPlace(Expr::Here.exit(Expr::variable(WAY)));
        let item = list_item(Expr::variable(WAY), vec![sysmsg(EXITS, Ending::Space)]);
        lit.extend([
            Statement::set(LISTED, 0),
            Action::ForEach(WAY.into(), Members::Directions, is_open, item).into(),
            end_line(),
        ]);
    }
    let darkness = Statement::print(vec![Part::Include(names::DARKNESS.into())], Ending::Line);
    vec![either(Condition::Lit, lit, Vec::from_iter(has_darkness.then_some(darkness)))]
}
