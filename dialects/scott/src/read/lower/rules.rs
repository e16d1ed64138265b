//! Lowers the table of rules to two routines: the rules for commands, and the occurrences, which
//! are tried before each command.

use indexmap::IndexMap;
use koine_common::build::{carried, is_set};
use koine_core::story::*;
use koine_formatter::Control;

use super::Game;
use crate::library::{self, is_present, redraw};
use crate::syntax::database::*;
use crate::syntax::names::{self, COUNTER};

/// A counter stops at -1, and is a 16-bit number in the original interpreters.
const COUNT: Kind = Kind::Number { min: -1, max: i16::MAX as i32 };
const PAUSE_SECONDS: u32 = 2;

pub fn add(game: &Game<'_>, story: &mut Story) {
    let mut lowering = Lowering { game, variables: &mut story.variables };
    let (mut occurrences, mut commands) = (Block::new(), Block::new());
    let chains = game.database.chains().filter(|(head, _)| game.vocabulary.reaches(head.trigger));
    for (head, continuations) in chains {
        let mut body = lowering.operations(head);
        for rule in continuations.iter().filter(|rule| !rule.operations.is_empty()) {
            let own = lowering.operations(rule);
            body.push(lowering.rule(rule, own));
        }
        if let Trigger::Command { .. } = head.trigger {
            let acts = Action::Step(Verdict::Acted, body).at(head.at);
            commands.push(lowering.rule(head, vec![acts]));
        } else {
            occurrences.push(lowering.rule(head, body));
        }
    }
    let at = game.database.rules.first().map(|rule| rule.at).unwrap_or_default();
    let commands = vec![Action::Group(Grouping::Book, commands).at(at)];
    for (name, body) in [(names::OCCURRENCES, occurrences), (names::COMMANDS, commands)] {
        story.routines.insert(name.into(), Routine { at, body, ..Routine::default() });
    }
}

/// A database declares no flags, counters or spare rooms, so each is declared at its first use.
struct Lowering<'a> {
    game: &'a Game<'a>,
    variables: &'a mut IndexMap<VariableName, Variable>,
}

impl Lowering<'_> {
    fn declare(&mut self, name: VariableName, kind: Kind) -> VariableName {
        let initial = match kind {
            Kind::Place => Value::Place(names::place(NOWHERE)),
            _ => Value::Nothing,
        };
        self.variables.entry(name.clone()).or_insert(Variable {
            at: Span::AUTHOR,
            kind,
            initial,
            ..Variable::default()
        });
        name
    }

    fn flag(&mut self, number: FlagNumber) -> VariableName {
        self.declare(names::flag(number), Kind::Flag)
    }

    fn counter(&mut self) -> VariableName {
        self.declare(COUNTER.into(), COUNT)
    }

    /// The temporary of a swap.
    fn temporary(&mut self, name: &str, kind: Kind) -> VariableName {
        self.variables.entry(name.into()).or_insert(Variable::scratch(kind));
        name.into()
    }

    fn rule(&mut self, rule: &Rule, body: Block) -> Statement {
        let mut terms = Vec::new();
        if let Trigger::Command { verb, noun } = rule.trigger {
            terms.push(library::is_verb(verb));
            terms.extend(noun.map(|noun| library::is_noun([noun])));
        }
        for &Test(fact, holds) in &rule.tests {
            terms.push(if holds { self.fact(fact) } else { !self.fact(fact) });
        }
        // The chance is tested last, so that a rule that fails anyway draws no random number.
        if let Trigger::Occurrence { percent: percent @ ..100 } = rule.trigger {
            terms.push(Condition::Chance(percent.into(), 100.into()));
        }
        Action::If(Condition::All(terms), body, Block::new()).at(rule.at)
    }

    fn fact(&mut self, fact: Fact) -> Condition {
        let game = self.game;
        let is_at = |item: ItemNumber, place| Expr::from(item).holder().is(game.holder(place));
        match fact {
            Fact::Carried(item) => is_at(item, Location::Carried),
            Fact::Here(item) => is_here(item),
            Fact::Present(item) => is_present(item),
            Fact::Nowhere(item) => is_at(item, Location::Room(NOWHERE)),
            Fact::Unmoved(item) => is_at(item, game.database.items[item.0].location),
            Fact::In(room) => Expr::Here.is(game.holder(Location::Room(room))),
            Fact::Flag(number) => is_set(self.flag(number)),
            Fact::CarriesAnything => carried().is_positive(),
            Fact::CounterAbove(count) => {
                Condition::Greater(Expr::Variable(self.counter()), count.into())
            }
            Fact::CounterIs(count) => Expr::Variable(self.counter()).is(count),
        }
    }

    fn operations(&mut self, rule: &Rule) -> Block {
        let mut block = Block::new();
        for &(at, operation) in &rule.operations {
            self.operation(operation, at, &mut block);
        }
        block
    }

    /// The author's statements get the position `at`, and the interpreter's own get none.
    fn operation(&mut self, operation: Operation, at: Span, out: &mut Block) {
        let put = |item: ItemNumber, holder: Expr| Action::Move(item.into(), holder).at(at);
        let print = |part: Part, ending| Action::Print(vec![part].into(), ending).at(at);
        let call = |routine: &str| Action::Call(routine.into(), Vec::new()).at(at);
        // The original always shows the room in a window. Here it is described again if an item
        // appears.
        let notice = |appears: Condition| Statement::when(appears, vec![redraw()]);
        match operation {
            Operation::Message(number) => {
                out.push(print(Part::Include(names::message(number)), Ending::Line));
            }
            Operation::Get(item) => {
                let take = put(item, Value::Carried.into());
                out.push(library::unless_full(self.game, vec![take]));
            }
            Operation::Put(item, location) => {
                out.push(put(item, self.game.holder(location).into()));
                let is_seen = !matches!(location, Location::Carried | Location::Room(NOWHERE));
                out.extend(is_seen.then(|| notice(is_here(item))));
            }
            Operation::PutHere(item) => {
                let was_away = Expr::from(item).holder();
                out.extend([
                    notice(!Condition::Is(was_away, library::at_hand())),
                    put(item, Expr::Here),
                ]);
            }
            Operation::PutWith(item, other) => {
                out.extend([put(item, Expr::from(other).holder()), notice(is_here(item))]);
            }
            Operation::Swap(one, other) => out.extend([
                Action::Swap(one.into(), other.into()).at(at),
                notice(is_here(one).or(is_here(other))),
            ]),
            Operation::Go(room) => out.extend([Action::Go(room.into()).at(at), redraw()]),
            Operation::SetFlag(number, on) => {
                out.push(Action::Set(self.flag(number), i32::from(on).into()).at(at));
            }
            Operation::SetCounter(count) => {
                out.push(Action::Set(self.counter(), count.into()).at(at))
            }
            Operation::Add(count) => out.push(Action::Add(self.counter(), count.into()).at(at)),
            Operation::Subtract(count) => {
                out.push(Action::Subtract(self.counter(), count.into()).at(at));
            }
            Operation::SwapCounter(number) => {
                let spare = self.declare(names::spare_counter(number), COUNT);
                let (counter, kept) = (self.counter(), self.temporary("old count", COUNT));
                out.extend([
                    Statement::set(&kept, Expr::variable(&counter)),
                    Action::Set(counter, Expr::variable(&spare)).at(at),
                    Action::Set(spare, Expr::Variable(kept)).at(at),
                ]);
            }
            Operation::SwapRoom(number) => {
                let spare = self.declare(names::spare_room(number), Kind::Place);
                let kept = self.temporary("old room", Kind::Place);
                out.extend([
                    Statement::set(&kept, Expr::Here),
                    Action::Go(Expr::variable(&spare)).at(at),
                    Action::Set(spare, Expr::Variable(kept)).at(at),
                    redraw(),
                ]);
            }
            Operation::Refill => out.push(call(library::REFILL)),
            Operation::Die => {
                let last = RoomNumber(self.game.database.rooms.len() - 1);
                out.extend([call(library::DIE), Action::Go(last.into()).at(at), redraw()]);
            }
            Operation::End => out.extend([call(library::FAREWELL), Action::End(None).at(at)]),
            Operation::Score => out.push(call(library::SCORE)),
            Operation::Describe => out.push(redraw()),
            Operation::Inventory => out.push(call(library::INVENTORY)),
            Operation::Save => out.push(Action::Service(Service::Save).at(at)),
            // Some games show a room for just as long as a pause lasts.
            Operation::Pause => {
                out.extend([
                    Statement::call(library::REFRESH),
                    Action::Pause(Some(PAUSE_SECONDS)).at(at),
                ]);
            }
            Operation::PrintCounter => {
                let count =
                    Part::Number(Expr::Variable(self.counter()), koine_formatter::Numeral::Digits);
                out.push(print(count, Ending::Space));
            }
            Operation::PrintNoun => out.push(print(Part::TypedNoun, Ending::Space)),
            Operation::PrintNounLine => out.push(print(Part::TypedNoun, Ending::Line)),
            Operation::NewLine => out.push(print(Part::Control(Control::Line), Ending::None)),
            Operation::Continue => {}
        }
    }
}

fn is_here(item: ItemNumber) -> Condition {
    Expr::from(item).holder().is(Expr::Here)
}
