//! The exits that MAC's table cannot hold, and the doors in them.

use std::collections::HashSet;

use indexmap::IndexMap;
use koine_common::build::{either, stop_if};
use koine_common::port::Standard;
use koine_common::port::standard::*;
use koine_core::story::*;
use koine_formatter::german::{Article, Case};

use super::turn::{Turn, named, run, say, thing};
use crate::port::cells::is_shut;

impl Turn<'_> {
    /// A door is one object, which goes to the side that the player is on.
    pub(super) fn follow_doors(&self) -> Block {
        let follow = |(door, sides): (&ThingName, &[PlaceName; 2])| {
            let sides =
                Vec::from_iter(sides.iter().map(|side| Expr::from(Value::Place(side.clone()))));
            let is_due =
                Condition::Is(Expr::Here, sides).and(!thing(door).holder().is(Expr::NOTHING));
            Statement::when(is_due, vec![Action::Move(thing(door), Expr::Here).into()])
        };
        self.draft.doors.iter().map(follow).collect()
    }

    /// The exits that MAC's table cannot hold: doors, rules, and those that change.
    pub(super) fn exits(&self, ways: &IndexMap<DirectionName, i32>) -> Block {
        let story = &self.draft.story;
        let mut changing = HashSet::new();
        story.effects(&mut |effect| {
            if let Effect::Writes(Lvalue::Exit(place, way), _) = effect {
                changing.insert(
                    [place, way].map(|it| matches!(it, Expr::Value(_)).then(|| it.clone())),
                );
            }
        });
        let mut doors: IndexMap<(&PlaceName, Value), &ThingName> = IndexMap::new();
        for (door, [one, other]) in &self.draft.doors {
            doors.extend(
                [(one, other), (other, one)].map(|(a, b)| ((a, Value::Place(b.clone())), door)),
            );
        }
        let (mut rules, done) = (Block::new(), self.done(self.draft.verb(Standard::Go)));
        for (name, place) in &story.places {
            let here = Expr::from(Value::Place(name.clone()));
            let mut cases: IndexMap<Block, Vec<Expr>> = IndexMap::new();
            for way in ways.keys().chain(self.verbs.other_ways.keys()) {
                let (target, heading) = (
                    place.exits.get(way).unwrap_or(&place.other_exits),
                    Expr::from(Value::Direction(way.clone())),
                );
                let mut operands = [Some(here.clone()), None]
                    .into_iter()
                    .flat_map(|a| [[a.clone(), Some(heading.clone())], [a, None]]);
                let mut own = Block::new();
                if let Some(&door) = doors.get(&(name, target.clone())) {
                    let is_closed =
                        Part::Agree(Subject::Thing(thing(door)), " ist".into(), " sind".into());
                    let reply = vec![
                        Part::Capital(vec![named(
                            &thing(door),
                            Article::Definite,
                            Case::Nominative,
                        )]),
                        is_closed,
                        " geschlossen.".into(),
                    ];
                    let pass = Action::Move(thing(door), target.clone().into()).into();
                    let blocks = stop_if(is_shut(&Value::Thing(door.clone())), vec![say(reply)]);
                    own.push(Statement::when(Condition::Visible(thing(door)), vec![blocks, pass]));
                }
                let take = |exit: Expr| {
                    let walk = [vec![Action::Go(exit.clone()).into()], done.clone()].concat();
                    let follow = vec![
                        run(exit.clone(), PERFORM),
                        Statement::when(!Expr::Here.is(here.clone()), done.clone()),
                    ];
                    stop_if(
                        !exit.clone().is(Expr::NOTHING),
                        vec![either(Condition::IsPlace(exit), walk, follow)],
                    )
                };
                match target {
                    _ if operands.any(|it| changing.contains(&it)) => {
                        own.push(take(here.clone().exit(heading.clone())))
                    }
                    Value::Place(_) if ways.contains_key(way) => own.extend(done.iter().cloned()),
                    _ => own.push(take(target.clone().into())),
                }
                cases.entry(own).or_default().push(heading);
            }
            let goes = self.is(Standard::Go).and(Expr::Here.is(here));
            let rule = |(own, ways)| {
                Statement::when(goes.clone().and(Condition::Is(Expr::variable(WAY), ways)), own)
            };
            rules.extend(cases.into_iter().map(rule));
        }
        rules
    }
}
