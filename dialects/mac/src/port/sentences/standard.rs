//! The standard commands, where MAC would not carry them out by itself.

use std::collections::HashSet;

use koine_common::build::{carried, either, stop_if};
use koine_common::port::Standard;
use koine_common::port::logic::constant;
use koine_common::port::standard::*;
use koine_core::story::*;
use koine_formatter::german::{Article, Case};

use super::descriptions::{self, EXAMINED};
use super::parser::typed;
use super::turn::{Turn, named, run, say, thing};
use crate::library::{CANNOT, DONE, HANDS_FULL, NOT_HELD, NOT_HERE, NOTHING_SPECIAL, TIME_PASSES};
use crate::port::cells::is_shut;
use crate::port::constants::PUT;
use crate::port::reserved_verb;
use crate::port::rules::{self, sysmsg};

/// The rules that put the noun in the holder, if it is one of these things.
pub(in crate::port) fn put_in(holder: &Value, things: impl Iterator<Item = Expr>) -> Block {
    let rule = |thing: Expr| {
        let put = Action::Move(thing.clone(), holder.clone().into()).into();
        stop_if(
            noun().is(thing.clone()),
            vec![stop_if(!is_held(thing), vec![sysmsg(NOT_HELD)]), put, sysmsg(DONE)],
        )
    };
    things.map(rule).collect()
}

/// The rules that tell which of these things are seen in or on the holder.
pub(in crate::port) fn tell_contents(story: &Story, holder: &Value, things: &[Expr]) -> Block {
    let Some(declared) =
        (if let Value::Thing(name) = holder { story.things.get(name) } else { None })
    else {
        return Block::new();
    };
    let is_within = |thing: &Expr| thing.clone().holder().is(holder.clone());
    let rules = match things {
        [] => return Block::new(),
        _ if declared.hooks.contains_key(HOLDING) => {
            let mark = |thing: &Expr, on| {
                vec![Action::SetAttribute(thing.clone(), LISTED.into(), on).into()]
            };
            let member = Expr::variable("listed thing");
            let clear = Action::ForEach(
                "listed thing".into(),
                Members::Things,
                Condition::ALWAYS,
                mark(&member, false),
            );
            let marks = things.iter().map(|it| Statement::when(is_within(it), mark(it, true)));
            let tell = Block::from_iter(
                [clear.into()]
                    .into_iter()
                    .chain(marks)
                    .chain([run(holder.clone().into(), HOLDING)]),
            );
            vec![Statement::when(Condition::Any(things.iter().map(is_within).collect()), tell)]
        }
        _ => {
            let word = if has(declared, PERSON) {
                "Dabei"
            } else if has(declared, SUPPORTER) {
                "Darauf"
            } else {
                "Darin"
            };
            let tell = |it: &Expr| {
                let is = Part::Agree(Subject::Thing(it.clone()), " ist ".into(), " sind ".into());
                vec![say(vec![
                    word.into(),
                    is,
                    named(it, Article::Indefinite, Case::Nominative),
                    ".".into(),
                ])]
            };
            things.iter().map(|thing| Statement::when(is_within(thing), tell(thing))).collect()
        }
    };
    let hides = !has(declared, TRANSPARENT) && !has(declared, SUPPORTER);
    vec![Statement::when(if hides { !is_shut(holder) } else { Condition::ALWAYS }, rules)]
}

impl Turn<'_> {
    /// MAC carries out its own verbs, unless the command came by another verb or a shared noun.
    pub(super) fn standard_commands(&self) -> Block {
        let (draft, story) = (self.draft, &self.draft.story);
        let those = |test: &dyn Fn(&ThingName, &Thing) -> bool| {
            let things = story.things.iter().filter(|(name, it)| test(name, it));
            Condition::Is(noun(), things.map(|(name, _)| thing(name)).collect())
        };
        let mut assigned = HashSet::new();
        story.effects(&mut |effect| match effect {
            Effect::Writes(Lvalue::Variable(name), NewValue::Of(verb)) if name.as_str() == VERB => {
                _ = assigned.insert(verb)
            }
            _ => {}
        });
        let is_foreign = |standard: Standard| {
            let is_met = |it: &&VerbName| {
                self.verbs.is_foreign(it, standard)
                    || assigned.contains(&Expr::from(Value::Verb((*it).clone())))
            };
            let verb = draft.verb(standard).filter(is_met).and(reserved_verb(standard));
            let has_words = |verb: &i32| self.verbs.meanings.contains_key(verb);
            verb.map_or(Condition::NEVER, |it| !typed(it).and(constant(has_words(&it))))
        };
        let is_full = draft
            .capacity
            .clone()
            .map_or(Condition::NEVER, |most| !Condition::Less(carried(), most));
        let is_clothing: fn(&Thing) -> bool = |it| has(it, CLOTHING) || it.holder == Value::Worn;
        let is_worn = noun().holder().is(Value::Worn);
        let mut rules = self.putting();
        if !matches!(draft.capacity, None | Some(Expr::Value(_))) {
            rules.push(stop_if(
                self.is(Standard::Take).and(is_full.clone()),
                vec![sysmsg(HANDS_FULL)],
            ));
        }
        let portable: fn(&Thing) -> bool = is_portable;
        for (standard, operation, fits, succeeds) in [
            (Standard::Take, rules::GET, portable, (!is_held(noun())).and(!is_full.clone())),
            (Standard::Drop, rules::DROP, portable, is_held(noun())),
            (Standard::Wear, rules::WEAR, is_clothing, noun().holder().is(Value::Carried)),
            (Standard::Remove, rules::REMOVE, is_clothing, is_worn.and(!is_full)),
        ] {
            let is_meant = self.is(standard).and(those(&|_, thing| fits(thing)));
            rules.push(Statement::when(
                is_meant.clone().and(succeeds),
                self.done(draft.verb(standard)),
            ));
            let is_missed = (is_foreign(standard).and(those(&|_, thing| fits(thing))))
                .or(those(&|name, thing| fits(thing) && self.nouns.has_several(name)));
            let operate = vec![Action::Call(operation.into(), vec![noun()]).into(), sysmsg(DONE)];
            rules.push(stop_if(self.is(standard).and(is_missed), operate));
        }
        let examine = vec![
            stop_if(
                if descriptions::has_darkness(story) { !Condition::Lit } else { Condition::NEVER },
                vec![sysmsg(NOT_HERE)],
            ),
            either(
                Condition::HasHook(noun(), EXAMINED.into()),
                vec![run(noun(), EXAMINED)],
                vec![sysmsg(NOTHING_SPECIAL)],
            ),
            Statement::call(CONTENTS),
        ];
        for (standard, when, own) in [
            (Standard::Examine, those(&|_, thing| has(thing, EXAMINED)), examine),
            (Standard::Look, is_foreign(Standard::Look), vec![Statement::call(LOOK)]),
            (
                Standard::Inventory,
                is_foreign(Standard::Inventory),
                vec![Statement::call(INVENTORY)],
            ),
            (Standard::Wait, is_foreign(Standard::Wait), vec![sysmsg(TIME_PASSES)]),
        ] {
            rules.push(Statement::when(self.is(standard), self.done(draft.verb(standard))));
            rules.push(stop_if(self.is(standard).and(when), own));
        }
        rules
    }

    /// What cannot be kept in a thing is dropped beside it, unless that could be carried off.
    fn putting(&self) -> Block {
        let holds = second().has(CONTAINER).or(second().has(SUPPORTER));
        let is_shut = Condition::Is(
            second().state(),
            [CLOSED, LOCKED].map(|it| Value::State(it.into()).into()).into(),
        );
        let rules = vec![
            stop_if((!holds).or(is_shut.and(!second().has(SUPPORTER))), vec![sysmsg(CANNOT)]),
            Statement::when(is_held(noun()), self.done(self.draft.verb(Standard::Drop))),
            Statement::call(PUT),
            stop_if(!second().has(FIXED), vec![sysmsg(CANNOT)]),
        ];
        vec![Statement::when(self.is(Standard::Drop).and(!second().is(0)), rules)]
    }
}
