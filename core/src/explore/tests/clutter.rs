//! Generated stories with things that no rule wants, things that are alike, and a one-way door.

use super::generate::{Author, PLACES, var, verb_is};
use crate::story::*;

const KEY: &str = "ash";
const PEBBLES: [&str; 3] = ["elm", "fir", "yew"];

fn thing(name: &str) -> Expr {
    Value::Thing(name.into()).into()
}

fn has(name: &str) -> Condition {
    thing(name).holder().is(Value::Carried)
}

fn carried() -> Expr {
    Expr::Count(Box::new(Value::Carried.into()))
}

impl Author {
    /// Adds the things, and gives the rules of `prepare` and `respond`.
    pub(super) fn clutter(&mut self, story: &mut Story) -> (Block, Block) {
        let shares_noun = self.below(4) == 0;
        for name in [KEY].into_iter().chain(PEBBLES) {
            let noun = if shares_noun && name != KEY { PEBBLES[0] } else { name };
            let holder = match self.below(6) {
                0 => Value::Carried,
                _ => Value::Place(self.pick(&PLACES).into()),
            };
            let (at, noun) = (self.at(), Some(WordName::from(noun)));
            let mut thing =
                Thing { holder, label: name.into(), noun: noun.clone(), ..Thing::default() };
            let words = if self.below(12) == 0 { "you won" } else { "plain" };
            let description = Action::Print(Text { at, parts: vec![words.into()] }, Ending::Space);
            thing.hooks.insert("description".into(), vec![description.at(at)]);
            story.things.insert(name.into(), thing);
            story
                .words
                .insert(name.into(), Word { spellings: vec![name.into()], ..Word::default() });
        }
        story.words.shift_remove("oak");
        match self.below(3) {
            0 => story.places[PLACES[2]].exits["on"] = Value::Place(PLACES[1].into()),
            1 => story.places[PLACES[2]].exits.clear(),
            _ => {}
        }
        let prepare = Vec::from_iter((self.below(4) == 0).then(|| self.puzzle(Condition::ALWAYS)));
        let mut respond = Vec::new();
        for _ in 0..3 {
            let verb = verb_is(self.pick(&["go", "drop", "say", "say", "say"]));
            match self.below(6) {
                0 => respond.extend(self.for_each_pebble(verb)),
                _ => respond.push(self.puzzle(verb)),
            }
        }
        let test = verb_is("say").and(Expr::Here.is(self.place())).and(self.demand());
        respond.push(
            Statement::when(test, vec![Action::End(None).at(self.at())]).action.at(self.at()),
        );
        respond.extend(self.library());
        (prepare, respond)
    }

    fn demand(&mut self) -> Condition {
        match self.below(12) {
            0 => Condition::Greater(carried(), (1 + self.below(2)).into()),
            1 => Condition::Any(PEBBLES.map(has).into()),
            2 => has(self.pick(&PEBBLES)).or(has(KEY)),
            3..=5 => var("a").is(1),
            6 => !has(KEY),
            _ => has(KEY),
        }
    }

    fn effect(&mut self) -> Statement {
        let action = match self.below(7) {
            0 | 1 => Action::Set("a".into(), 1.into()),
            2 => Action::Go(self.place()),
            3 => Action::Stop,
            _ => self.print(),
        };
        action.at(self.at())
    }

    fn puzzle(&mut self, verb: Condition) -> Statement {
        let mut test = verb.and(Expr::Here.is(self.place()));
        if self.below(4) > 0 {
            test = test.and(self.demand());
        }
        Statement::when(test, vec![self.effect(), self.effect()]).action.at(self.at())
    }

    /// The same rule for each: it takes the pebble that is named, or the first that is at hand.
    fn for_each_pebble(&mut self, verb: Condition) -> Block {
        let (is_named, holders) = (self.below(2) == 0, vec![Value::Carried.into(), Expr::Here]);
        let (place, effect) = (self.place(), self.effect());
        let holders = &holders[..1 + self.below(2) as usize];
        let rule = |name: &str| {
            let mut test = verb.clone().and(Expr::Here.is(place.clone()));
            if is_named {
                test = test.and(var("first").is(Value::Word(name.into())));
            }
            let test = test.and(Condition::Is(thing(name).holder(), holders.into()));
            let loses = matches!(effect.action, Action::Set(..))
                .then(|| Action::Move(thing(name), Expr::NOTHING));
            let body =
                loses.into_iter().map(Statement::from).chain([effect.clone(), Action::Stop.into()]);
            Statement::when(test, body.collect()).action.at(self.at())
        };
        PEBBLES.map(rule).into()
    }

    /// Walking, taking into small hands, dropping, and examining where there is light.
    fn library(&mut self) -> Block {
        let each = || var("each");
        let on = |verb, test: Condition, action: Action| {
            let named = Expr::Noun(Box::new(each())).is(var("first")).and(test);
            let body = vec![action.into(), Action::Stop.into()];
            Statement::when(
                verb_is(verb),
                vec![Action::ForEach("each".into(), Members::Things, named, body).into()],
            )
        };
        let has_room = Condition::Less(carried(), (2 + self.below(3)).into());
        let way = Expr::Here.exit(Value::Direction("on".into()));
        let is_seen = Condition::Visible(each()).and(Condition::Lit);
        vec![
            Statement::when(verb_is("go"), vec![Action::Go(way).into()]),
            on(
                "get",
                each().holder().is(Expr::Here).and(has_room),
                Action::Move(each(), Value::Carried.into()),
            ),
            on("drop", each().holder().is(Value::Carried), Action::Move(each(), Expr::Here)),
            on("rub", is_seen, Action::Run(each(), "description".into())),
        ]
    }
}
