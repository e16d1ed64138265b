//! The rules of places, things and verbs as MAC's two lists.

use std::collections::HashSet;

use indexmap::IndexMap;
use koine_common::build::{is_set, lasting, stop_if};
use koine_common::port::standard::*;
use koine_common::port::{Draft, Operand, Slot, Standard, by_verb};
use koine_core::story::*;
use koine_formatter::german::{Article, Case};

use super::descriptions::{self};
use super::nouns::Nouns;
use super::verbs::Verbs;
use crate::library::NOT_HERE;
use crate::port::Sections;
use crate::port::cells::is_shut;
use crate::port::rules::{IDLE, at_beginning, sysmsg};

/// The flag of a command that was carried out, so that the rules for afterwards are due.
const CARRIED_OUT: &str = "carried out";

pub(super) fn thing(name: &ThingName) -> Expr {
    Value::Thing(name.clone()).into()
}

pub(super) fn run(owner: Expr, hook: &str) -> Statement {
    Action::Run(owner, hook.into()).into()
}

pub(super) fn say(parts: Vec<Part>) -> Statement {
    Statement::print(parts, Ending::Line)
}

pub(super) fn named(thing: &Expr, article: Article, case: Case) -> Part {
    Part::Noun(Subject::Thing(thing.clone()), article, case)
}

pub(super) struct Turn<'a> {
    pub draft: &'a Draft,
    pub verbs: &'a Verbs,
    pub nouns: &'a Nouns,
    /// The verbs that a rule for afterwards can see. `None` if it can see any.
    followed: Option<HashSet<Expr>>,
}

pub(super) fn sections(
    draft: &mut Draft,
    verbs: &Verbs,
    nouns: &Nouns,
    ways: &IndexMap<DirectionName, i32>,
) -> Sections {
    let examine = draft
        .verb(Standard::Examine)
        .filter(|it| verbs.is_foreign(it, Standard::Examine))
        .is_some();
    let is_examined = |name: &ThingName| examine || nouns.has_several(name);
    let descriptions = descriptions::separate(draft, &is_examined);
    draft.story.variables.insert(CARRIED_OUT.into(), lasting(Kind::Flag, Value::Nothing));

    let (story, mut followed) = (&draft.story, Some(HashSet::new()));
    for (general, cases) in
        story.hooks().filter_map(|hooks| hooks.get(AFTER)).map(|rules| by_verb(rules))
    {
        followed.take_if(|_| general.iter().any(|it| it.at.is_authors()));
        followed
            .iter_mut()
            .for_each(|all| all.extend(cases.iter().flat_map(|case| case.verbs.clone())));
    }
    let turn = Turn { draft, verbs, nouns, followed };
    let call = |name: &str| {
        Block::from_iter(story.routines.contains_key(name).then(|| Statement::call(name)))
    };
    let actions = [
        vec![Statement::set(CARRIED_OUT, 0)],
        descriptions.before_command,
        turn.own_commands(true),
        turn.out_of_reach(),
        call(FIRST),
        vec![run(Expr::Here, BEFORE), run(noun(), BEFORE)],
        call(LAST),
        turn.own_commands(false),
        turn.exits(ways),
        turn.standard_commands(),
    ];
    let attempt = |rules: Block| vec![Action::Attempt(rules).into()];
    let afterwards = [vec![run(Expr::Here, AFTER), run(noun(), AFTER)], call(AFTERWARDS)].concat();
    let has_turn = (!at_beginning()).and(!is_set(IDLE));
    let events = [
        vec![Statement::when(
            at_beginning(),
            [attempt(call(START)), descriptions.at_start].concat(),
        )],
        turn.follow_doors(),
        descriptions.after_command,
        vec![Statement::when(is_set(CARRIED_OUT).and(has_turn.clone()), attempt(afterwards))],
        vec![Statement::when(has_turn, attempt(call(EACH_TURN)))],
    ];
    Sections { events: events.concat(), actions: actions.concat() }
}

impl Turn<'_> {
    pub(super) fn is(&self, standard: Standard) -> Condition {
        self.draft.command_is(&[standard])
    }

    pub(super) fn done(&self, verb: Option<&VerbName>) -> Block {
        let is_followed = |verb: &VerbName| {
            self.followed.as_ref().is_none_or(|it| it.contains(&Value::Verb(verb.clone()).into()))
        };
        Block::from_iter(
            verb.filter(|verb| is_followed(verb)).map(|_| Statement::set(CARRIED_OUT, 1)),
        )
    }

    fn own_commands(&self, are_free: bool) -> Block {
        // Many of the library's only reply, and all in the same words.
        let (mut rules, mut replies) = (Block::new(), IndexMap::<Block, Vec<Expr>>::new());
        for (name, _) in self.draft.commands.iter().filter(|(_, it)| it.is_free == are_free) {
            let Some(verb) = self.draft.story.verbs.get(name) else { continue };
            let hook =
                [PERFORM, FALLBACK].into_iter().find_map(|it| Some((it, verb.hooks.get(it)?)));
            let Some((hook, own)) = hook else { continue };
            let (value, done) = (Expr::from(Value::Verb(name.clone())), self.done(Some(name)));
            let body = match &own[..] {
                _ if are_free => vec![Statement::set(IDLE, 1), run(value, hook)],
                [reply @ Statement { action: Action::Print(..), at }, rest @ ..]
                    if done.is_empty()
                        && !at.is_authors()
                        && rest.iter().all(|it| it.action == Action::Stop) =>
                {
                    replies.entry(vec![reply.clone()]).or_default().push(value);
                    continue;
                }
                _ => [vec![run(value, hook)], done].concat(),
            };
            rules.push(Statement { at: verb.at, ..stop_if(verb_is(name), body) });
        }
        let reply = |(reply, verbs)| stop_if(Condition::Is(Expr::variable(VERB), verbs), reply);
        rules.into_iter().chain(replies.into_iter().map(reply)).collect()
    }

    /// MAC's `present` heeds neither darkness nor glass.
    fn out_of_reach(&self) -> Block {
        let (story, commands) = (&self.draft.story, &self.draft.commands);
        let unless = |test: &dyn Fn(Range) -> bool| {
            let has = |pattern| Slot::range(pattern, Operand::Noun).is_some_and(test);
            let verbs = commands.iter().filter(|(_, command)| command.patterns().any(has));
            !Condition::Is(
                Expr::variable(VERB),
                verbs.map(|(name, _)| Value::Verb(name.clone()).into()).collect(),
            )
        };
        let mut rules = Block::new();
        if descriptions::has_darkness(story) {
            let is_felt = self
                .draft
                .player
                .iter()
                .map(|it| noun().is(thing(it)))
                .fold(is_held(noun()), Condition::or);
            let is_unseen =
                (!Condition::Lit).and(!noun().is(0)).and(unless(&Range::is_anywhere)).and(!is_felt);
            rules.push(stop_if(is_unseen, vec![Statement::set(IDLE, 1), sysmsg(NOT_HERE)]));
        }
        for (name, _) in story.things.iter().filter(|(_, thing)| has(thing, TRANSPARENT)) {
            let is_behind =
                noun().holder().is(thing(name)).and(is_shut(&Value::Thing(name.clone())));
            let reply = say(vec!["Daran kommst du nicht heran.".into()]);
            rules.push(stop_if(
                is_behind.and(unless(&|range| range != Range::Reach)),
                vec![Statement::set(IDLE, 1), reply],
            ));
        }
        rules
    }
}
