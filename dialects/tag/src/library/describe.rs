//! Describing a room, what a thing holds, and what the player has.

use super::*;
use crate::syntax::built_in::*;
use crate::syntax::features::{ATTACHED, HANGING, INTERIOR};

pub(super) const DESCRIBE: &str = "describe place";
/// Whether the description has listed things before it comes to the persons.
pub(super) const HAS_LISTED: &str = "has listed";
pub(super) const CONTENTS: &str = "list contents";

pub(super) fn routines(survey: &Survey) -> Routines {
    vec![
        (DESCRIBE, place(survey)),
        (CONTENTS, contents(survey)),
        ("list possessions", inventory(survey)),
    ]
}

/// Tells what is to be seen in and on `aObj`.
pub(super) fn contents_of_object(survey: &Survey) -> Block {
    only(survey.has_holders, [Statement::set(HOLDER, var(OBJECT)), Statement::call(CONTENTS)])
}

fn place(survey: &Survey) -> Block {
    let bold = |on| Part::Control(Control::Bold(on));
    let title =
        |name| Statement::print(vec![PARAGRAPH, bold(true), name, bold(false)], Ending::Line);
    let here = |name| var(name).holder().is(Expr::Here);
    let unmoved = var(ITEM).has(UNMOVED);
    let introduced = each_item(here(ITEM).and(unmoved.clone()), survey.run(var(ITEM), UNTIL_MOVED));
    let mut listed = if survey.has(UNMOVED) { here(ITEM).and(!unmoved) } else { here(ITEM) };
    if seats::are_used(survey) {
        listed = listed.and(!var(ITEM).is(var(SEAT)));
    }
    let holders = [CONTAINER, SUPPORTER, PERSON].into_iter().filter(|kind| survey.has(kind));
    let holders: Vec<_> = holders.map(|kind| var(HOLDER).has(kind)).collect();
    // Something may hang on any object.
    let lists_contents = survey.has_holders && (survey.has(ATTACHED) || !holders.is_empty());
    let holds = match survey.has(ATTACHED) {
        true => here(HOLDER),
        false => Condition::Any(holders).and(here(HOLDER)),
    };
    let tell_contents = |holds| {
        let call = vec![Statement::call(CONTENTS)];
        only(lists_contents, [Action::ForEach(HOLDER.into(), Members::Things, holds, call).into()])
    };
    let tell = || vec![say("Hier [ist 0] [liste 0].")];
    let listings = if survey.has(PERSON) {
        let is_person = |name| var(name).has(PERSON);
        let besides = vec![say("Außerdem [ist 0] [liste 0] hier.")];
        vec![
            list(listed.clone().and(!is_person(ITEM)), tell()),
            vec![Statement::set(HAS_LISTED, var(FOUND))],
            tell_contents(holds.and(!is_person(HOLDER))),
            list(listed.and(is_person(ITEM)), vec![either(var(HAS_LISTED).is(1), besides, tell())]),
            tell_contents(here(HOLDER).and(is_person(HOLDER))),
        ]
    } else {
        vec![list(listed, tell()), tell_contents(holds)]
    };
    let lit = [
        vec![title(Part::Label(Expr::Here))],
        survey.run_or(var(SEAT), INTERIOR, survey.run(Expr::Here, DESCRIPTION)),
        vec![end_line()],
        seats::describe(survey),
        only(survey.has(UNMOVED), [introduced]),
        listings.concat(),
    ];
    let dark =
        vec![title("Im Dunkeln".into()), say("Hier ist es so dunkel, dass du nichts siehst.")];
    let mut block = lit.concat();
    if survey.has(DARK) {
        block = vec![either(Condition::Lit, block, dark)];
    }
    block.push(end_line());
    block
}

fn contents(survey: &Survey) -> Block {
    let holder = || var(HOLDER);
    let held = var(ITEM).holder().is(holder());
    let on_top = var(ITEM).has(ON_TOP);
    let has_tops = survey.has(ON_TOP) || survey.has(SUPPORTER);
    let on_it = survey.run_or(holder(), ON_IT, vec![say("Auf [dem y] [ist 0] [liste 0].")]);
    let mut inside = vec![say("[Im y] [ist 0] [liste 0].")];
    if survey.has(PERSON) {
        let with_them = vec![say("[Der y] [hat y] [liste 1] bei sich.")];
        inside = vec![either(holder().has(PERSON), with_them, inside)];
    }
    let inside = survey.run_or(holder(), WITH_THEM, survey.run_or(holder(), INSIDE, inside));
    let within = if has_tops { held.clone().and(!on_top.clone()) } else { held.clone() };
    let seen_within = within.and(Condition::Visible(var(ITEM)));
    let (mut lying, mut hanging) = (held.clone().and(on_top), Vec::new());
    if survey.has(ATTACHED) {
        let tell = survey.run_or(holder(), HANGING, vec![say("[Am y] [ist 0] [liste 0].")]);
        hanging = list(held.and(var(ITEM).has(ATTACHED)), tell);
        lying = lying.and(!var(ITEM).has(ATTACHED));
    }
    [only(has_tops, list(lying, on_it)), hanging, list(seen_within, inside)].concat()
}

/// Marks the things that meet the condition for `[liste]`, runs `tell` if there are any, and
/// clears the marks.
fn list(members: Condition, mut tell: Block) -> Block {
    let mark = |on| Statement::from(Action::SetAttribute(var(ITEM), IN_LIST.into(), on));
    let sort = either(members, vec![mark(true), Statement::set(FOUND, 1)], vec![mark(false)]);
    tell.push(each_item(Condition::ALWAYS, vec![mark(false)]));
    vec![
        Statement::set(FOUND, 0),
        each_item(Condition::ALWAYS, vec![sort]),
        Statement::when(var(FOUND).is(1), tell),
    ]
}

fn inventory(survey: &Survey) -> Block {
    let holder = || var(ITEM).holder();
    let heading = vec![say("Du hast folgendes bei dir:"), Statement::set(FOUND, 1)];
    let line = |name: Block| {
        let worn = Statement::when(holder().is(Value::Worn), vec![say("(angezogen)")]);
        [vec![Statement::when(var(FOUND).is(0), heading.clone()), end_line()], name, vec![worn]]
            .concat()
    };
    let plain = || line(vec![say("[:][einen x]")]);
    // Alike things share a line, but what is worn is not counted with what is held.
    let counted = [Value::Carried, Value::Worn].into_iter().map(|place| {
        let bullet = || Statement::print(vec!["[:]".into()], Ending::None);
        survey.alike.each_entry(&holder().is(place), |name| line(vec![bullet(), name]))
    });
    let has = Condition::Is(holder(), vec![Value::Carried.into(), Value::Worn.into()]);
    let lines = counted.collect::<Option<Vec<_>>>().map(|both| both.concat());
    let end = either(var(FOUND).is(0), vec![say("Du hast nichts bei dir.")], vec![end_line()]);
    let lines = lines.unwrap_or_else(|| vec![each_item(has, plain())]);
    [vec![Statement::set(FOUND, 0)], lines, vec![end]].concat()
}
