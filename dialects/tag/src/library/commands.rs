//! What the built-in commands do. A refusal stops the command, as `Bed` does.

use super::describe::contents_of_object;
use super::*;
use crate::syntax::built_in::*;

pub(super) const WALK_ON: &str = "walk on";
pub(super) const PUT_THING: &str = "put thing";
pub(super) const TAKE_THING: &str = "take thing";

pub(super) fn routines(survey: &Survey) -> Routines {
    let no_footnote = vec!["Diese Fußnote ist noch nicht vorgekommen.".into()];
    let footnote = Part::FootnoteText(var(NUMBER), no_footnote);
    let unlocking = [
        vec![refuse(!in_state(LOCKED), "[Der aObj] [ist aObj] gar nicht abgeschlossen.")],
        turn_key(CLOSED, "Du hast [den aObj] mit [dem y] aufgeschlossen."),
    ];
    let locking = [
        vec![
            refuse(in_state(LOCKED), "[Der aObj] [ist aObj] schon abgeschlossen."),
            refuse(in_state(OPEN), "Dazu musst du [den aObj] erst schließen."),
            refuse(!in_state(CLOSED), "[Der aObj] [hat aObj] kein Schloss."),
        ],
        turn_key(LOCKED, "Du hast [den aObj] mit [dem y] abgeschlossen."),
    ];
    vec![
        (WALK_ON, walk(survey)),
        ("examine thing", examine(survey)),
        ("read thing", read(survey)),
        (TAKE_THING, take(survey)),
        (PUT_THING, put(survey)),
        ("open thing", open(survey)),
        ("close thing", close()),
        ("unlock thing", unlocking.concat()),
        ("lock thing", locking.concat()),
        ("wear thing", clothes::wear(survey)),
        ("take off thing", clothes::take_off(survey)),
        ("let time pass", vec![say("Die Zeit vergeht.")]),
        ("show footnote", vec![Statement::print(vec![footnote], Ending::Space)]),
    ]
}

pub(super) fn is_at(holder: Value) -> Condition {
    object().holder().is(holder)
}

fn in_state(state: &str) -> Condition {
    object().state().is(Value::State(state.into()))
}

fn set_state(state: &str) -> Statement {
    Action::SetState(object(), Value::State(state.into()).into()).into()
}

pub(super) fn move_to(holder: impl Into<Expr>) -> Statement {
    Action::Move(object(), holder.into()).into()
}

fn mark(attribute: &str, on: bool) -> Statement {
    Action::SetAttribute(object(), attribute.into(), on).into()
}

fn needs_light(survey: &Survey) -> Block {
    only(survey.has(DARK), [too_dark()])
}

pub(super) fn needs_free_hand(survey: &Survey) -> Block {
    let has_room = Condition::Less(carried(), var(CAPACITY));
    only(survey.uses(CAPACITY), [refuse(!has_room, "Du trägst schon zu viel mit dir herum.")])
}

pub(super) fn needs_in_hand() -> Statement {
    refuse(!is_at(Value::Carried), "Du hast [den aObj] nicht in der Hand.")
}

fn walk(survey: &Survey) -> Block {
    let go = vec![Action::Go(var(TARGET)).into(), Statement::set(SHOWN, Expr::NOTHING)];
    let way = vec![
        Action::Run(var(TARGET), PERFORM.into()).into(),
        stop_if(var(SHOWN).is(Expr::Here), Vec::new()),
    ];
    let mut block = vec![
        Statement::set(TARGET, Expr::Here.exit(var(HEADING))),
        refuse(var(TARGET).is(Expr::NOTHING), "In diese Richtung kannst du nicht gehen."),
    ];
    block.extend([doors::pass(survey), seats::before_walking(survey)].concat());
    match survey.has_ways {
        true => block.push(either(Condition::IsPlace(var(TARGET)), go, way)),
        false => block.extend(go),
    }
    block
}

fn examine(survey: &Survey) -> Block {
    let mut plain = vec![say("[Am aObj] fällt dir nichts Besonderes auf.")];
    if !survey.told_states.is_empty() {
        let state =
            Statement::print(vec![Part::Label(object().state()), ".".into()], Ending::Space);
        let has_state = Condition::Is(object().state(), survey.told_states.clone());
        plain = vec![either(has_state, vec![say("[Der aObj] [ist aObj]"), state], plain)];
    }
    plain = doors::describe(survey, lamps::describe(survey, plain));
    if survey.has_only_writing {
        plain = survey.run_or(object(), WRITING, plain);
    }
    [needs_light(survey), survey.run_or(object(), DESCRIPTION, plain), contents_of_object(survey)]
        .concat()
}

fn read(survey: &Survey) -> Block {
    let blank = vec![say("Auf [dem aObj] steht nichts.")];
    [needs_light(survey), survey.run_or(object(), WRITING, blank)].concat()
}

fn take(survey: &Survey) -> Block {
    let mut block = vec![refuse(
        is_at(Value::Carried).or(is_at(Value::Worn)),
        "Du hast [den aObj] schon bei dir.",
    )];
    block.extend(seats::before_taking(survey));
    for (attribute, reply) in [
        (PERSON, "[Der aObj] [wäre/wären aObj] damit kaum einverstanden."),
        (FIXED, "[Der aObj] [lässt/lassen aObj] sich nicht mitnehmen."),
        (IMMOBILE, "[Der aObj] [ist aObj] zu schwer für dich."),
    ] {
        block.extend(only(survey.has(attribute), [refuse(object().has(attribute), reply)]));
    }
    let from_elsewhere = !Condition::Is(var(SECOND), vec![Expr::NOTHING, object().holder()]);
    block.push(refuse(from_elsewhere, "Dort [ist aObj] [der aObj] nicht."));
    let owned = vec![
        Statement::set(HOLDER, object().holder()),
        say("[Der y] [gibt/geben y] [den aObj] nicht her."),
    ];
    let is_owned = object().holder().has(PERSON);
    block.extend(only(survey.has(PERSON) && survey.has_holders, [stop_if(is_owned, owned)]));
    block.extend(needs_free_hand(survey));
    block.extend(burden::needs_strength(survey));
    block.extend([move_to(Value::Carried), mark(ON_TOP, false), mark(UNMOVED, false)]);
    block.push(say("Du hast nun [den aObj]."));
    block
}

fn put(survey: &Survey) -> Block {
    let second = || var(SECOND);
    let on = var(PREPOSITION).is(Value::Word("auf".into()));
    let onto = vec![refuse(!second().has(SUPPORTER), "Auf [den aObj2] kannst du nichts legen.")];
    let into = vec![
        refuse(!second().has(CONTAINER), "[Ins aObj2] kannst du nichts legen."),
        refuse(is_shut(second()), "[Der aObj2] [ist aObj2] geschlossen."),
    ];
    let into = [into, burden::needs_space(survey)].concat();
    // To find a cycle, the first object is moved out of play. If the second then cannot be seen,
    // it is the first or inside it.
    let circular = vec![move_to(Value::Carried), say("Das geht beim besten Willen nicht.")];
    let done = [
        move_to(Value::Nothing),
        stop_if(!Condition::Visible(second()), circular),
        move_to(second()),
        either(
            on.clone(),
            vec![mark(ON_TOP, true), say("Du hast [den aObj] auf [den aObj2] gelegt.")],
            vec![say("Du hast [den aObj] [ins aObj2] gelegt.")],
        ),
    ];
    let can_succeed = survey.has(CONTAINER) || survey.has(SUPPORTER);
    let stow = [vec![either(on, onto, into)], only(can_succeed, done)].concat();
    let drop = vec![move_to(Expr::Here), say("Du hast [den aObj] hingelegt.")];
    vec![
        clothes::must_be_off(survey),
        needs_in_hand(),
        either(second().is(Expr::NOTHING), drop, stow),
        mark(UNMOVED, false),
    ]
}

fn open(survey: &Survey) -> Block {
    let block = vec![
        refuse(in_state(OPEN), "[Der aObj] [ist aObj] schon offen."),
        refuse(in_state(LOCKED), "[Der aObj] [ist aObj] abgeschlossen."),
        refuse(!in_state(CLOSED), "[Der aObj] [lässt/lassen aObj] sich nicht öffnen."),
        set_state(OPEN),
        say("Du hast [den aObj] geöffnet."),
    ];
    [block, contents_of_object(survey)].concat()
}

fn close() -> Block {
    vec![
        refuse(in_state(CLOSED).or(in_state(LOCKED)), "[Der aObj] [ist aObj] schon geschlossen."),
        refuse(!in_state(OPEN), "[Der aObj] [lässt/lassen aObj] sich nicht schließen."),
        set_state(CLOSED),
        say("Du hast [den aObj] geschlossen."),
    ]
}

/// Uses the key that the command names, or else one in the player's hand that fits.
fn turn_key(state: &str, reply: &str) -> Block {
    let fits = |key| Expr::Property(Box::new(var(key)), Box::new(UNLOCKS.into())).is(object());
    let in_hand = |key| var(key).holder().is(Value::Carried);
    let search = each_item(fits(ITEM).and(in_hand(ITEM)), vec![Statement::set(HOLDER, var(ITEM))]);
    let unknown = || var(HOLDER).is(Expr::NOTHING);
    vec![
        Statement::set(HOLDER, var(SECOND)),
        Statement::when(unknown(), vec![search]),
        refuse(unknown(), "Dir fehlt der passende Schlüssel."),
        refuse(!in_hand(HOLDER), "Du hast [den y] nicht in der Hand."),
        refuse(!fits(HOLDER), "[Der y] [passt/passen y] nicht."),
        set_state(state),
        say(reply),
    ]
}
