//! What is known of the world: anywhere in the story, and at one point of a rule.

use std::collections::HashMap;
use std::rc::Rc;

use indexmap::IndexSet;
use koine_common::port::Draft;
use koine_common::port::standard::{self, CLOTHING, NOUN, SECOND, THIRD, VERB, WAY};
use koine_core::story::*;

/// Only so many facts are kept at a point, so that a long list of rules takes linear time.
const MOST_FACTS: usize = 32;

/// Something that holds one value at a time.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(in crate::port) enum Cell {
    Variable(VariableName),
    Here,
    Holder(ThingName),
    State(ThingName),
    /// It holds 1 or nothing.
    Attribute(Value, AttributeName),
    Exit(PlaceName, DirectionName),
}

pub(in crate::port) type Values = Rc<IndexSet<Value>>;

pub(super) const YES: Value = Value::Number(1);

/// The value with the number 0 as nothing.
pub(super) fn normal(value: &Value) -> Value {
    if *value == Value::Number(0) { Value::Nothing } else { value.clone() }
}

impl Cell {
    pub fn is_variable(&self, variable: &str) -> bool {
        matches!(self, Cell::Variable(name) if name.as_str() == variable)
    }

    /// The cell that a test or a change with constant operands is about.
    pub fn of(lvalue: Lvalue<'_>) -> Option<Cell> {
        use {Expr::Value as Is, Value::*};
        Some(match lvalue {
            Lvalue::Variable(name) => Cell::Variable(name.clone()),
            Lvalue::Here => Cell::Here,
            Lvalue::Holder(Is(Thing(name))) => Cell::Holder(name.clone()),
            Lvalue::State(Is(Thing(name))) => Cell::State(name.clone()),
            Lvalue::Attribute(Is(owner), name) => Cell::Attribute(owner.clone(), name.clone()),
            Lvalue::Exit(Is(Place(place)), Is(Direction(way))) => {
                Cell::Exit(place.clone(), way.clone())
            }
            _ => return None,
        })
    }

    /// The cell that an expression with constant operands reads.
    pub fn read_by(expr: &Expr) -> Option<Cell> {
        let mut cell = None;
        Node::Expr(expr).own_effects(|effect| cell = effect.lvalue().and_then(Cell::of));
        cell
    }

    /// The test that it holds one of the values.
    pub fn is(&self, values: Vec<Value>) -> Condition {
        let thing = |name: &ThingName| Expr::from(Value::Thing(name.clone()));
        let subject = match self {
            Cell::Variable(name) => Expr::variable(name),
            Cell::Here => Expr::Here,
            Cell::Holder(name) => thing(name).holder(),
            Cell::State(name) => thing(name).state(),
            Cell::Exit(place, way) => {
                Expr::from(Value::Place(place.clone())).exit(Value::Direction(way.clone()))
            }
            Cell::Attribute(owner, name) => {
                let has = Expr::from(owner.clone()).has(name);
                return if values.contains(&YES) { has } else { !has };
            }
        };
        Condition::Is(subject, values.into_iter().map(Expr::from).collect())
    }

    /// What it holds as the story begins.
    pub fn initial(&self, story: &Story) -> Value {
        let thing = |name: &ThingName| story.things.get(name);
        let value = match self {
            Cell::Variable(name) => story.variables.get(name).map(|it| it.initial.clone()),
            Cell::Here => story.start.clone().map(Value::Place),
            Cell::Holder(name) => thing(name).map(|thing| thing.holder.clone()),
            Cell::State(name) => thing(name).and_then(|it| it.state.clone()).map(Value::State),
            Cell::Exit(place, way) => story
                .places
                .get(place)
                .map(|it| it.exits.get(way).unwrap_or(&it.other_exits).clone()),
            Cell::Attribute(owner, name) => {
                let attributes = match owner {
                    Value::Thing(owner) => thing(owner).map(|thing| &thing.attributes),
                    Value::Place(owner) => story.places.get(owner).map(|place| &place.attributes),
                    _ => None,
                };
                attributes.is_some_and(|all| all.contains(name)).then_some(YES)
            }
        };
        normal(&value.unwrap_or_default())
    }
}

/// Stands among a thing's holders for every place.
pub(super) const ANY_PLACE: Value = Value::Number(-1);

/// The values that each cell can ever have.
#[derive(Clone, Default)]
pub(in crate::port) struct Possible {
    cells: HashMap<Cell, Values>,
    /// For each thing, those that can be in or on it.
    contents: HashMap<Value, IndexSet<ThingName>>,
    /// Whether a value has been added since this was last cleared.
    pub(super) has_grown: bool,
}

impl Possible {
    /// What the parser and the library bring about, and the rules that name their cells outright.
    pub(super) fn of(draft: &Draft, rules: [&Block; 2]) -> Possible {
        let (story, mut possible) = (&draft.story, Possible::default());
        let mut add = |cell: Cell, values: &mut dyn Iterator<Item = Value>| {
            values.for_each(|value| possible.add(&cell, &value, story));
        };
        let variable = |name: &str| Cell::Variable(name.into());
        add(Cell::Here, &mut story.places.keys().cloned().map(Value::Place));
        add(variable(VERB), &mut story.verbs.keys().cloned().map(Value::Verb));
        add(variable(WAY), &mut story.directions.keys().cloned().map(Value::Direction));
        for name in [NOUN, SECOND, THIRD] {
            match story.grammar {
                Grammar::Sentences(_) => {
                    let named = story.things.iter().filter(|(_, thing)| thing.noun.is_some());
                    add(variable(name), &mut named.map(|(name, _)| Value::Thing(name.clone())))
                }
                _ => add(variable(name), &mut story.words.keys().cloned().map(Value::Word)),
            }
        }
        for (name, thing) in &story.things {
            let is_held = matches!(thing.holder, Value::Carried | Value::Worn);
            let moves = [Value::Carried, ANY_PLACE]
                .into_iter()
                .filter(|_| is_held || standard::is_portable(thing));
            let worn = standard::has(thing, CLOTHING).then_some(Value::Worn);
            add(Cell::Holder(name.clone()), &mut moves.chain(worn).chain([thing.holder.clone()]));
        }
        for (door, sides) in &draft.doors {
            add(Cell::Holder(door.clone()), &mut sides.iter().cloned().map(Value::Place));
        }
        let mut note = |effect: Effect<'_>| {
            let Effect::Writes(lvalue, new) = effect else { return };
            let value = match new {
                NewValue::Of(Expr::Value(Value::Routine(_))) if lvalue == Lvalue::Here => return,
                NewValue::Of(Expr::Value(value)) => value.clone(),
                NewValue::Truth(on) => Value::Number(on.into()),
                _ => return,
            };
            Cell::of(lvalue)
                .into_iter()
                .for_each(|cell| add(cell, &mut [value.clone()].into_iter()));
        };
        story.effects(&mut note);
        rules.into_iter().for_each(|block| Node::Block(block).effects(&mut note));
        possible
    }

    pub fn get(&self, cell: &Cell, story: &Story) -> Values {
        self.cells.get(cell).cloned().unwrap_or_else(|| Rc::new([cell.initial(story)].into()))
    }

    /// The things that can be in or on this one.
    pub fn contents(&self, holder: &Value) -> Vec<Expr> {
        let things = self.contents.get(holder).into_iter().flatten();
        things.map(|name| Value::Thing(name.clone()).into()).collect()
    }

    pub(super) fn add(&mut self, cell: &Cell, value: &Value, story: &Story) {
        let value = normal(value);
        if let (Cell::Holder(thing), Value::Thing(_)) = (cell, &value) {
            self.contents.entry(value.clone()).or_default().insert(thing.clone());
        }
        let initial = || Rc::new([cell.initial(story)].into());
        let values = self.cells.entry(cell.clone()).or_insert_with(initial);
        if !values.contains(&value) {
            self.has_grown |= Rc::make_mut(values).insert(value);
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Fact {
    Among(Values),
    /// A number from the first to the second.
    Between(i32, i32),
}

/// What is known at one point.
#[derive(Clone, Default)]
pub(super) struct Facts {
    pub known: Vec<(Cell, Fact)>,
    /// Whether the world has changed since the outermost rule began.
    pub has_changed: bool,
    /// Whether the command has.
    pub is_rephrased: bool,
}

impl Facts {
    pub fn get(&self, cell: &Cell) -> Option<&Fact> {
        self.known.iter().find(|(known, _)| known == cell).map(|(_, fact)| fact)
    }

    pub fn set(&mut self, cell: &Cell, fact: Fact) {
        self.forget(&|known| known == cell);
        self.known.drain(..self.known.len().saturating_sub(MOST_FACTS));
        self.known.push((cell.clone(), fact));
    }

    pub fn with(&self, cell: &Cell, value: &Value) -> Facts {
        let mut facts = self.clone();
        facts.set(cell, Fact::Among(Rc::new([value.clone()].into())));
        facts
    }

    pub fn forget(&mut self, which: &dyn Fn(&Cell) -> bool) {
        self.known.retain(|(cell, _)| !which(cell));
    }

    /// What is known after either of two ways. `None` is a way that is not taken.
    pub fn join(one: Option<Facts>, other: Option<Facts>) -> Option<Facts> {
        /// A wider set is no longer worth knowing.
        const MOST_VALUES: usize = 64;
        let (one, other) = match (one, other) {
            (Some(one), Some(other)) => (one, other),
            (one, other) => return one.or(other),
        };
        let both = one.known.into_iter().filter_map(|(cell, fact)| {
            let fact = match (fact, other.get(&cell)?) {
                (Fact::Among(a), Fact::Among(b)) if Rc::ptr_eq(&a, b) => Fact::Among(a),
                (Fact::Among(a), Fact::Among(b)) if a.len() + b.len() <= 2 * MOST_VALUES => {
                    Fact::Among(Rc::new(a.union(b).cloned().collect()))
                }
                (Fact::Between(a, b), &Fact::Between(c, d)) => Fact::Between(a.min(c), b.max(d)),
                _ => return None,
            };
            Some((cell, fact))
        });
        Some(Facts {
            known: both.collect(),
            has_changed: one.has_changed || other.has_changed,
            is_rephrased: one.is_rephrased || other.is_rephrased,
        })
    }
}
