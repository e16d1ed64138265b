//! Generated stories with all that the relaxed reading treats in a way of its own.

use super::generate::{Author, PLACES, WORDS, var};
use crate::story::*;

/// Some are within the range that the reading follows exactly, and some are not.
const AMOUNTS: [i32; 8] = [-30, -2, 1, 15, 17, 20, 35, 40];

fn chest() -> Expr {
    Value::Thing(WORDS[1].into()).into()
}

fn set(name: &str, value: impl Into<Expr>) -> Statement {
    Statement::set(name, value)
}

impl Author {
    /// Adds the variables and states, a signal's event, and the attempt around a command.
    pub(super) fn machinery(
        &mut self,
        story: &mut Story,
        prepare: &mut Block,
        respond: &mut Block,
    ) {
        let lasting = |kind, initial| Variable { kind, initial, ..Variable::default() };
        let kept = if self.below(3) == 0 { Value::Nothing } else { Value::Place(PLACES[1].into()) };
        let variables = [
            ("big", lasting(Kind::Number { min: -40, max: 40 }, Value::Number(self.amount()))),
            ("signal", lasting(Kind::Flag, Value::Nothing)),
            ("kept", lasting(Kind::Place, kept)),
            ("room", Variable::scratch(Kind::Place)),
            ("spare", Variable::scratch(Kind::Number { min: 0, max: 3 })),
        ];
        story.variables.extend(variables.map(|(name, variable)| (name.into(), variable)));
        for (name, closed) in [("open", false), ("shut", true)] {
            story.states.insert(name.into(), ThingState { closed, ..ThingState::default() });
        }
        for (name, role) in [("clear", Role::Transparent), ("atop", Role::OnTop)] {
            let attribute = Attribute { role: Some(role), ..Attribute::default() };
            story.attributes.insert(name.into(), attribute);
        }
        story.things[1].state = Some(self.pick(&["open", "shut"]).into());
        if self.below(3) == 0 {
            story.things[0].holder = Value::Thing(WORDS[1].into());
        }
        let event = vec![self.statement(1), set("signal", 0).action.at(self.at())];
        prepare.push(Statement::when(var("signal").is(1), event));
        if self.below(2) == 0 {
            *respond = vec![Action::Attempt(std::mem::take(respond)).into(), self.statement(0)];
        }
    }

    fn amount(&mut self) -> i32 {
        AMOUNTS[self.below(AMOUNTS.len() as u32) as usize]
    }

    pub(super) fn gauge(&mut self) -> Condition {
        match self.below(12) {
            0 => var("big").is(self.amount()),
            1 => Condition::Less(var("big"), self.amount().into()),
            2 => Condition::Greater(var("big"), var("a")),
            3 => var("signal").is(1),
            4 => Condition::Visible(self.thing()),
            5 => Condition::Reachable(self.thing()),
            6 => Condition::Lit,
            7 => Expr::Count(Box::new(Value::Carried.into())).is(self.below(3)),
            8 => var("kept").is(Expr::Here),
            9 => self.thing().holder().is(Value::Carried),
            10 => Condition::Less(var("a"), self.below(4).into()),
            _ => var("first").is(Value::Word(self.pick(&WORDS).into())),
        }
    }

    pub(super) fn mechanism(&mut self, depth: u32) -> Action {
        match self.below(18) {
            0 | 1 => {
                let other = self.pick(&["b", "c"]);
                let swap = [set("spare", var("a")), set("a", var(other)), set(other, var("spare"))];
                self.for_a_while(&swap, depth)
            }
            2 | 3 => {
                let go = Action::Go(var("kept")).into();
                self.for_a_while(&[set("room", Expr::Here), go, set("kept", var("room"))], depth)
            }
            4 => Action::Set("signal".into(), 1.into()),
            5 if depth < 3 => Action::Attempt(vec![
                self.rule(Condition::ALWAYS, depth + 1),
                self.statement(depth + 1),
            ]),
            6 => Action::Stop,
            7 => {
                let holder = if self.below(2) == 0 { Expr::Here } else { Value::Carried.into() };
                let count = vec![Action::Add("c".into(), 1.into()).into()];
                let is_held = var("each").holder().is(holder);
                let each = Action::ForEach("each".into(), Members::Things, is_held, count);
                Action::If(Condition::ALWAYS, vec![set("c", 0), each.into()], Vec::new())
            }
            8 => Action::Add("big".into(), self.amount().into()),
            9 => Action::Set("big".into(), self.amount().into()),
            10 => match self.below(3) {
                0 => Action::Roll("big".into(), 0.into(), 35.into()),
                1 => Action::Set("a".into(), var("big")),
                _ => Action::Subtract("big".into(), var("a")),
            },
            11 => {
                Action::SetState(chest(), Value::State(self.pick(&["open", "shut"]).into()).into())
            }
            12 => {
                let holders = [chest(), self.place(), Expr::NOTHING, var("kept")];
                Action::Move(self.thing(), holders[self.below(4) as usize].clone())
            }
            13 => {
                let name = self.pick(&["light", "clear", "atop"]).into();
                Action::SetAttribute(self.thing(), name, self.below(3) > 0)
            }
            14 => Action::Swap(self.thing(), self.thing()),
            15 => {
                let target = if self.below(2) == 0 { Expr::NOTHING } else { self.place() };
                Action::SetExit(self.place(), Value::Direction("on".into()).into(), target)
            }
            16 => Action::Go(if self.below(2) == 0 { var("kept") } else { self.thing().holder() }),
            _ => Action::SetAttribute(Expr::Here, "dark".into(), self.below(2) == 0),
        }
    }

    /// Makes a swap, does something, and mostly swaps back.
    fn for_a_while(&mut self, swap: &[Statement], depth: u32) -> Action {
        let mut block = swap.to_vec();
        block.extend((depth < 3).then(|| self.statement(depth + 1)));
        if self.below(4) > 0 {
            block.extend_from_slice(swap);
        }
        Action::If(Condition::ALWAYS, block, Vec::new())
    }
}
