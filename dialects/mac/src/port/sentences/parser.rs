//! The first rules of the actions, which work out the command from the words that MAC has found.

use indexmap::{IndexMap, IndexSet};
use koine_common::build::stop_if;
use koine_common::port::logic::tidy_below;
use koine_common::port::standard::*;
use koine_common::port::{Command, Operand, Slot, Standard};
use koine_core::story::*;

use super::nouns::Nouns;
use super::verbs::{NO_VERB, Reading, Verbs};
use crate::library::{self, verb as reserved};
use crate::port::constants::{Cell, Findings};
use crate::port::rules::{IDLE, TO_STANDARD, TYPED_NOUNS, TYPED_VERB, moves, sysmsg};
use crate::port::{Plan, Sections};

/// The flag of a verb whose things may be anywhere.
pub(super) const TOPIC: &str = "topic";

pub(in crate::port) struct Parser {
    pub(super) verbs: Verbs,
    pub(super) nouns: Nouns,
}

pub(super) fn typed(verb: i32) -> Condition {
    Expr::variable(TYPED_VERB).is(verb)
}

/// The test that one of these nouns is among those at these positions.
pub(super) fn said(nouns: &[i32], positions: std::ops::Range<usize>) -> Condition {
    let is = |slot: &&str| {
        Condition::Is(Expr::variable(*slot), nouns.iter().map(|&it| it.into()).collect())
    };
    Condition::Any(TYPED_NOUNS[positions].iter().map(is).collect())
}

pub(super) fn verb(name: &VerbName) -> Expr {
    Value::Verb(name.clone()).into()
}

impl Parser {
    pub fn connect(&self, plan: &Plan, sections: &mut Sections, found: &mut Findings) {
        let (draft, story) = (&plan.draft, &plan.draft.story);
        let go = draft.verb(Standard::Go);
        for (place, way) in &found.forced_exits {
            let target = Cell::Exit(place.clone(), way.clone()).initial(story);
            let goes =
                (draft.command_is(&[Standard::Go]).and(Expr::Here.is(Value::Place(place.clone()))))
                    .and(Expr::variable(WAY).is(Value::Direction(way.clone())));
            let walk = || stop_if(goes, vec![Action::Go(target.clone().into()).into()]);
            sections.actions.extend(matches!(target, Value::Place(_)).then(walk));
        }
        let sets_way = |it: Effect<'_>| matches!(it, Effect::Writes(Lvalue::Variable(it), _) if it.as_str() == WAY);
        let keeps_way = uses(Node::Block(&sections.events), WAY)
            || Node::Block(&sections.actions).does(sets_way)
            || !self.verbs.other_ways.is_empty()
            || !self.nouns.ways.is_empty();

        // A command that is all that one verb means is tested by that verb.
        let mut kept = found.reassigned.clone();
        Node::Block(&sections.events).walk(&mut |node, _| {
            if let Node::Expr(Expr::Value(value @ Value::Verb(_))) = node {
                kept.insert(value.clone());
            }
        });
        kept.extend(go.filter(|_| !self.verbs.other_ways.is_empty()).cloned().map(Value::Verb));
        let mut tests: IndexMap<&VerbName, Option<Condition>> = IndexMap::new();
        for (&number, commands) in &self.verbs.meanings {
            for command in commands {
                let is_plain =
                    commands.len() == 1 && number != NO_VERB && !tests.contains_key(command);
                tests.insert(command, is_plain.then(|| typed(number)));
            }
        }
        tests.extend(go.map(|go| (go, Some(moves()))));
        let plain =
            tests.into_iter().filter(|(name, _)| !kept.contains(&Value::Verb((*name).clone())));
        let plain = IndexMap::<&VerbName, Condition>::from_iter(
            plain.filter_map(|(name, it)| Some((name, it?))),
        );

        let ways = || plan.ways.iter().chain(&self.verbs.other_ways);
        let mut rules = Block::from_iter(
            [NOUN, SECOND, VERB, WAY, IDLE, TOPIC].map(|it| Statement::set(it, 0)),
        );
        rules.extend(self.find_things(plan));
        rules.extend(self.find_command(&plain));
        let others = self.verbs.other_ways.values().map(|&number| typed(number));
        let goes =
            go.filter(|go| !plain.contains_key(go)).map(|go| vec![Statement::set(VERB, verb(go))]);
        rules.extend(goes.map(|set| Statement::when(others.fold(moves(), Condition::or), set)));
        if keeps_way {
            let set =
                |way: &DirectionName| vec![Statement::set(WAY, Value::Direction(way.clone()))];
            rules.extend(ways().map(|(way, &number)| Statement::when(typed(number), set(way))));
            rules.extend(
                self.nouns
                    .ways
                    .iter()
                    .map(|(way, &it)| Statement::when(said(&[it], 1..3).and(!moves()), set(way))),
            );
        }
        rules.extend(self.order_things(plan));
        rules.extend(self.refusals(plan));
        sections.actions.splice(..0, rules);

        let test = |subject: &Expr, value: &Expr| match value {
            Expr::Value(Value::Verb(name)) if let Some(test) = plain.get(name) => test.clone(),
            Expr::Value(Value::Direction(name)) if is_variable(subject, WAY) && !keeps_way => {
                plan.ways.get(name).map_or(Condition::NEVER, |&number| typed(number))
            }
            _ if is_variable(subject, WAY) && !keeps_way => !moves(),
            _ => subject.clone().is(value.clone()),
        };
        NodeMut::Block(&mut sections.actions).rewrite(&mut |node| {
            if let NodeMut::Condition(condition) = node
                && let Condition::Is(subject, values) = condition
                && [VERB, WAY].iter().any(|it| is_variable(subject, it))
            {
                *condition =
                    Condition::Any(values.iter().map(|value| test(subject, value)).collect());
            }
        });
        tidy_below(NodeMut::Block(&mut sections.actions));
    }

    fn find_command(&self, plain: &IndexMap<&VerbName, Condition>) -> Block {
        /// The verbs that mean a command when they have so many things.
        type Meanings<'a> = IndexMap<(usize, &'a VerbName), Vec<Expr>>;
        let mut by_cue = IndexMap::<Option<&String>, Meanings<'_>>::new();
        by_cue.entry(None).or_default();
        for Reading { verb, cue, things, command } in &self.verbs.readings {
            if !plain.contains_key(command) {
                by_cue
                    .entry(cue.as_ref())
                    .or_default()
                    .entry((*things, command))
                    .or_default()
                    .push((*verb).into());
            }
        }
        let mut rules = Block::new();
        for (cue, mut readings) in by_cue {
            readings.sort_by_key(|(things, _), _| *things);
            let rule = |((things, command), verbs): ((usize, &VerbName), Vec<Expr>)| {
                let has_things = [Condition::ALWAYS, !noun().is(0), !second().is(0)];
                let is_meant = Condition::Is(Expr::variable(TYPED_VERB), verbs)
                    .and(has_things[things].clone());
                Statement::when(is_meant, vec![Statement::set(VERB, verb(command))])
            };
            let own = Block::from_iter(readings.into_iter().map(rule));
            match cue.and_then(|cue| Some((self.nouns.cues.get(cue)?, self.verbs.cues.get(cue)?))) {
                Some((&noun, (_, leads))) => {
                    rules.push(Statement::when(said(&[noun], usize::from(!leads)..3), own))
                }
                None => rules.extend(own),
            }
        }
        rules
    }

    /// What is not understood takes no turn, and no rule of the author's sees it.
    fn refusals(&self, plan: &Plan) -> Block {
        let idle = || Statement::set(IDLE, 1);
        let services = [reserved::SAVE, reserved::LOAD, reserved::QUIT].map(Expr::from);
        let is_service = Condition::Is(Expr::variable(TYPED_VERB), services.into());
        let has_cue =
            self.verbs.meanings.get(&NO_VERB).is_some_and(|commands| !commands.is_empty());
        let is_unknown = typed(NO_VERB).and(if has_cue {
            Expr::variable(VERB).is(0)
        } else {
            Condition::ALWAYS
        });
        let lacks = |operand: Operand, thing: Expr| {
            let needs = |command: &Command| {
                command
                    .patterns()
                    .all(|it| Slot::range(it, operand).is_some_and(|it| it != Range::Topic))
            };
            let (needing, others): (Vec<_>, Vec<_>) =
                plan.draft.commands.iter().partition(|(_, it)| needs(it));
            let is = |commands: Vec<(&VerbName, _)>| {
                Condition::Is(
                    Expr::variable(VERB),
                    IndexSet::<Expr>::from_iter(commands.into_iter().map(|it| verb(it.0)))
                        .into_iter()
                        .collect(),
                )
            };
            let is_needed = if needing.len() <= 2 { is(needing) } else { !is(others) };
            stop_if(is_needed.and(thing.is(0)), vec![idle(), sysmsg(library::NOT_HERE)])
        };
        vec![
            Statement::when(is_service, vec![idle(), Statement::call(TO_STANDARD)]),
            stop_if(is_unknown, vec![idle(), sysmsg(library::NOT_UNDERSTOOD)]),
            lacks(Operand::Noun, noun()),
            lacks(Operand::Second, second()),
        ]
    }
}
