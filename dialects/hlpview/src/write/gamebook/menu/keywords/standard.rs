//! The commands that every story has: its ways, the library's verbs, and waiting.

use koine_common::passes::edit::Additions;
use koine_core::story::*;

use super::super::{Try, set_verb, try_way};
use super::Rows;
use crate::write::gamebook::runtime::{self, FORM, HOW, ONE, PHANTOM, WAY};

fn at_hand(thing: Expr) -> Condition {
    Condition::Is(thing.holder(), vec![Expr::Here, Value::Carried.into(), Value::Worn.into()])
}

impl Rows<'_> {
    /// True exits come first, so that another way to the same place is the synonym.
    pub(super) fn ways(&mut self) -> Block {
        let (mut exits, mut others) = (Block::new(), Block::new());
        for (name, direction) in &self.phrasing.story.directions {
            let Some(verb) = &direction.verb else { continue };
            let spelling = match direction.label.excerpt().to_lowercase() {
                label if label.chars().count() > 1 => label,
                _ => self.phrasing.verb(verb, None, ""),
            };
            let way = Value::Direction(name.clone());
            let form = Statement::set(FORM, self.phrasing.form(&spelling, None, &[]));
            let command = vec![set_verb(verb), Statement::set(WAY, way.clone()), form];
            let is_exit = Condition::IsPlace(Expr::Here.exit(way));
            exits.push(Statement::when(is_exit.clone(), [command.clone(), try_way(4)].concat()));
            let places = self.barred.get(verb).into_iter().flatten();
            let is_barred = Condition::Any(
                places
                    .map(|it| {
                        it.map_or(Condition::ALWAYS, |it| Expr::Here.is(Value::Place(it.clone())))
                    })
                    .collect(),
            );
            let hear = Statement::when(is_barred, vec![Statement::set(HOW, 2)]);
            others.push(Statement::when(
                !is_exit,
                [command, vec![hear, runtime::call("@K_TRY_WAY")]].concat(),
            ));
        }
        [exits, others].concat()
    }

    /// The library's verbs, on each thing at hand.
    pub(super) fn handling(&mut self, additions: &mut Additions) -> Block {
        let thing = additions.scratch("thing at hand", Kind::Thing);
        let noun = || Expr::Noun(Box::new(Expr::variable(&thing)));
        let (mut body, any) = (Block::new(), WordName::from(PHANTOM));
        for verb in &self.handlers {
            let spelling = self.phrasing.verb(verb, Some(""), "");
            let form = Statement::set(FORM, self.phrasing.form(&spelling, Some(&any), &[]));
            body.extend([set_verb(verb), Statement::set(ONE, noun()), form, Try::Act.call()]);
        }
        let is_named = at_hand(Expr::variable(&thing)).and(!noun().is(Expr::NOTHING));
        vec![Action::ForEach(thing.clone(), Members::Things, is_named, body).into()]
    }

    pub(super) fn waiting(&mut self) -> Block {
        let (story, phrases) = (self.phrasing.story, &self.phrasing.lexicon.phrases);
        let waits = |it: &&VerbName| self.phrasing.verb(it, None, "") == phrases.wait;
        let own = story.verbs.keys().find(waits).map(|it| (it.clone(), phrases.wait, Try::Wait));
        let idle = (
            PHANTOM.into(),
            if own.is_some() { phrases.do_nothing } else { phrases.wait },
            Try::Idle,
        );
        let row = |(verb, spelling, how): (VerbName, &str, Try)| {
            [
                set_verb(&verb),
                Statement::set(FORM, self.phrasing.form(spelling, None, &[])),
                how.call(),
            ]
        };
        own.into_iter().chain([idle]).flat_map(row).collect()
    }
}
