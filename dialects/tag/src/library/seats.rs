//! Seats, beds, platforms and vehicles. `aSitz` is what the player is in or on, and `bSitz` how.

use super::names::{BED, CHAIR, PLATFORM, VEHICLE};
use super::*;
use crate::syntax::built_in::*;

pub(super) const SIT: &str = "setzen";
pub(super) const LIE: &str = "liegen";
pub(super) const ENTER: &str = "betreten";
pub(super) const RISE: &str = "aufstehen";
const CLIMB: &str = "klettern";

pub(super) const SETTLE: &str = "take seat";
const LEAVE: &str = "leave seat";
/// The value of `bSitz` that is asked for.
pub(super) const WANTED: &str = "wanted posture";

const STANDING: i32 = 0;
const SITTING: i32 = 1;
const LYING: i32 = 2;
const KINDS: [&str; 4] = [CHAIR, BED, PLATFORM, VEHICLE];

/// Where the player finds room, things do too.
pub(super) fn declare(story: &mut Story) {
    let kinds = Vec::from_iter(KINDS.into_iter().filter(|it| usage::has_attribute(story, it)));
    for thing in story.things.values_mut().filter(|thing| !usage::has(thing, PERSON)) {
        if kinds.iter().any(|kind| usage::has(thing, kind)) {
            usage::give(thing, if usage::has(thing, IN_OBJECT) { CONTAINER } else { SUPPORTER });
        }
    }
}

/// An author who sets `aSitz` in a rule for one of these commands can leave the rest to the library.
pub(super) fn are_used(survey: &Survey) -> bool {
    let is_named = [SIT, LIE, ENTER, RISE].iter().any(|name| survey.usage.names(name));
    KINDS.iter().any(|kind| survey.has(kind)) || is_named && survey.uses(SEAT)
}

pub(super) fn is_resting() -> Condition {
    (!var(SEAT).is(Expr::NOTHING)).or(!var(POSTURE).is(STANDING))
}

fn drives(survey: &Survey) -> Condition {
    survey.has_any(var(SEAT), &[VEHICLE])
}

/// Says the words, and then where the player is.
fn say_where(words: &str) -> Block {
    let [inside, on_top] =
        ["[im aSitz]", "auf [dem aSitz]"].map(|x| vec![say(&format!("{words} {x}."))]);
    vec![either(var(SEAT).has(IN_OBJECT), inside, on_top)]
}

/// Says the words, and then where the player has gone.
fn say_whither(words: &str) -> Block {
    let [into, onto] =
        ["[ins aSitz]", "auf [den aSitz]"].map(|x| vec![say(&format!("{words} {x}."))]);
    vec![either(var(SEAT).has(IN_OBJECT), into, onto)]
}

pub(super) fn stand() -> Block {
    vec![Statement::set(SEAT, Expr::NOTHING), Statement::set(POSTURE, STANDING)]
}

pub(super) fn routines(survey: &Survey) -> Routines {
    if are_used(survey) {
        vec![(SETTLE, settle(survey)), (LEAVE, leave(survey))]
    } else {
        Vec::new()
    }
}

fn settle(survey: &Survey) -> Block {
    let is_there = var(SEAT).is(object());
    let held = Condition::Is(object().holder(), vec![Value::Carried.into(), Value::Worn.into()]);
    let changes_seat = (!is_there.clone()).and(!var(SEAT).is(Expr::NOTHING));
    let steps_in = command_is(survey, ENTER);
    vec![
        stop_if(is_there.and(var(POSTURE).is(var(WANTED))), say_where("Du [sitz]st schon")),
        refuse(held, "Dazu musst du [den aObj] erst hinstellen."),
        refuse(
            is_shut(object()).and(object().has(IN_OBJECT)),
            "[Der aObj] [ist aObj] geschlossen.",
        ),
        Statement::when(changes_seat, leave_first(survey)),
        Statement::set(SEAT, object()),
        Statement::set(POSTURE, var(WANTED)),
        either(steps_in, say_whither("Du steigst"), say_whither("Du [setz]st dich")),
    ]
}

fn leave(survey: &Survey) -> Block {
    let inside = || var(SEAT).has(IN_OBJECT);
    let step_out = either(
        inside(),
        vec![say("Du steigst aus [dem aSitz].")],
        vec![say("Du steigst [vom aSitz].")],
    );
    let climbs = var(POSTURE).is(STANDING).or(survey.has_any(var(SEAT), &[PLATFORM, VEHICLE]));
    let rules = vec![
        refuse(is_shut(var(SEAT)).and(inside()), "[Der aSitz] [ist aSitz] geschlossen."),
        either(climbs, vec![step_out], vec![say("Du stehst auf.")]),
    ];
    [rules, stand()].concat()
}

/// The player gets up unasked, unless that would slip past a rule of the author's.
fn leave_first(survey: &Survey) -> Block {
    if !survey.usage.names(RISE) && !survey.usage.declares(RISE) {
        return vec![Statement::call(LEAVE)];
    }
    let on_the_floor = refuse(var(SEAT).is(Expr::NOTHING), "Dazu musst du erst aufstehen.");
    vec![on_the_floor, say("Dazu musst du erst [den aSitz] verlassen."), Action::Stop.into()]
}

pub(super) fn before_walking(survey: &Survey) -> Block {
    only(
        are_used(survey),
        [Statement::when(is_resting().and(!drives(survey)), leave_first(survey))],
    )
}

/// What one of the commands does with something that is made for it.
pub(super) fn cases(survey: &Survey, command: &str) -> Vec<Case> {
    let settle = |kinds: &[&str], posture: i32| {
        let is_there = (!object().is(Expr::NOTHING)).and(var(SEAT).is(object()));
        let mut fits = survey.has_any(object(), kinds);
        if posture != STANDING && command != ENTER {
            fits = fits.or(is_there.and(survey.has_any(object(), &[PLATFORM])));
        }
        (fits, vec![Statement::set(WANTED, posture), Statement::call(SETTLE)])
    };
    let is_elsewhere = !Condition::Is(object(), vec![Expr::NOTHING, var(SEAT)]);
    match command {
        _ if !are_used(survey) => Vec::new(),
        SIT => vec![settle(&[CHAIR, BED, VEHICLE], SITTING)],
        LIE => vec![settle(&[BED], LYING)],
        ENTER => {
            let (is_vehicle, drive) = settle(&[VEHICLE], SITTING);
            let has_deck = survey.has_any(object(), &[PLATFORM]);
            vec![(is_vehicle.and(!has_deck), drive), settle(&KINDS, STANDING)]
        }
        RISE => vec![(is_resting().and(!is_elsewhere), vec![Statement::call(LEAVE)])],
        _ => Vec::new(),
    }
}

/// Whether the command is of use only to be turned into another.
pub(super) fn rephrases(survey: &Survey, command: &str) -> bool {
    command == CLIMB && are_used(survey)
}

/// Each way of getting into or out of a thing becomes one command, so that one rule catches all.
pub(super) fn rephrase(survey: &Survey) -> Block {
    if !are_used(survey) {
        return Vec::new();
    }
    let is = |name| command_is(survey, name);
    let is_a = |kinds: &[&str]| survey.has_any(object(), kinds);
    let alone = || object().is(Expr::NOTHING);
    let assume = |name, kinds: &[&str]| {
        let is_free = var(ITEM).holder().is(Expr::Here).and(survey.has_any(var(ITEM), kinds));
        let is_better = alone().or(var(ITEM).is(var(SEAT)));
        let choose = each_item(is_free.and(is_better), vec![Statement::set(OBJECT, var(ITEM))]);
        Statement::when(is(name).and(alone()), vec![choose])
    };
    let walks = || var(COMMAND).is(verb(WALK));
    let heads = |name: &str| var(HEADING).is(Value::Direction(name.into()));
    let no_exit = Expr::Here.exit(var(HEADING)).is(Expr::NOTHING);
    let is_on_top = !var(SEAT).has(IN_OBJECT);
    let gets_off = (walks().and(!var(SEAT).is(Expr::NOTHING)))
        .and(heads("Raus").or(heads("R").and(is_on_top)))
        .and(no_exit.or(heads("Raus").and(var(SEAT).has(IN_OBJECT)).and(!drives(survey))));
    let gets_in = is_a(&[VEHICLE]).and(!var(SEAT).is(object()));
    let is_furniture = || is(ENTER).and(object().has(IN_OBJECT)).and(!is_a(&[PLATFORM, VEHICLE]));
    let rules = [
        vec![assume(SIT, &[CHAIR]), assume(SIT, &KINDS[..2]), assume(LIE, &[BED])],
        vec![assume(ENTER, &[VEHICLE])],
        instead(survey, is(CLIMB).and(is_a(&KINDS)), ENTER),
        instead(survey, is(SIT).and(gets_in), ENTER),
        instead(survey, is_furniture().and(is_a(&[BED])), LIE),
        instead(survey, is_furniture().and(is_a(&[CHAIR])), SIT),
        instead(survey, gets_off, RISE),
        vec![Statement::when(is(RISE).and(alone()), vec![Statement::set(OBJECT, var(SEAT))])],
        only(
            survey.has(VEHICLE),
            [Statement::when(walks().and(drives(survey)), vec![Statement::set(SECOND, var(SEAT))])],
        ),
    ];
    rules.concat()
}

/// A vehicle goes where the player goes. Any other seat that is left behind is left.
pub(super) fn follow_player(survey: &Survey) -> Block {
    let has_moved = || !var(SHOWN).is(Expr::Here);
    let is_gone = (!var(SEAT).is(Expr::NOTHING)).and(!Condition::Visible(var(SEAT)));
    let travels = drives(survey).and(has_moved()).and(Condition::IsPlace(var(SEAT).holder()));
    let moved = Action::SetAttribute(var(SEAT), UNMOVED.into(), false).into();
    let travel = vec![Action::Move(var(SEAT), Expr::Here).into(), moved];
    let follow = if survey.has(VEHICLE) { vec![either(travels, travel, stand())] } else { stand() };
    only(are_used(survey), [Statement::when(is_gone, follow)])
}

/// Nobody picks up what they sit on.
pub(super) fn before_taking(survey: &Survey) -> Block {
    only(are_used(survey), [stop_if(var(SEAT).is(object()), say_where("Du [sitz]st gerade"))])
}

/// The line of a room's description that says where the player is.
pub(super) fn describe(survey: &Survey) -> Block {
    let tell = say_where("Du [sitz]st");
    only(are_used(survey), [Statement::when(!var(SEAT).is(Expr::NOTHING), tell)])
}
