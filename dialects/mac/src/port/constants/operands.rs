//! The value of an operand, or else the cell whose values make its cases.

use std::hash::Hash;
use std::rc::Rc;

use indexmap::{IndexMap, IndexSet};
use koine_common::port::standard::{NOUN, SECOND, VERB};
use koine_common::port::{Command, Operand, Slot, Standard};
use koine_core::story::*;

use super::Constants;
use super::facts::*;

/// A value, or the first cell that it depends on and that is not known.
pub(super) type Known<T> = Result<T, Cell>;

/// The most numbers that an operand gets a case for.
const MOST_NUMBERS: i32 = 255;

/// Whether no sentence of the command has this thing. Rules give going its vehicle.
fn lacks(command: &Command, operand: Operand) -> bool {
    !command.forms.is_empty()
        && command.standard != Some(Standard::Go)
        && command.patterns().all(|it| Slot::range(it, operand).is_none())
}

impl Constants<'_> {
    /// The least and the most that a variable for numbers can be here.
    pub(super) fn range(&self, name: &VariableName, facts: &Facts) -> Option<(i32, i32)> {
        let number = |value: &Value| if let Value::Number(number) = value { *number } else { 0 };
        let variable = self.story.variables.get(name).or(self.found.variables.get(name))?;
        let (min, max) = variable.kind.range()?;
        Some(match facts.get(&Cell::Variable(name.clone())) {
            Some(&Fact::Between(low, high)) => (low, high),
            Some(Fact::Among(values)) => {
                let numbers = || values.iter().map(number);
                (numbers().min().unwrap_or(min), numbers().max().unwrap_or(max))
            }
            None if self.story.variables.contains_key(name) && !self.changing.contains(name) => {
                (number(&variable.initial), number(&variable.initial))
            }
            None => (min.max(0), max),
        })
    }

    /// The values that the cell can have here.
    pub(super) fn values(&self, cell: &Cell, facts: &Facts) -> Values {
        if let Cell::Variable(name) = cell {
            if let Some((_, member)) = self.members.iter().rfind(|(known, _)| known == name) {
                return Rc::new([member.clone()].into());
            }
            if let Some((low, high)) = self.range(name, facts) {
                let numbers = low..=high.min(low.saturating_add(MOST_NUMBERS));
                return Rc::new(numbers.map(|number| normal(&Value::Number(number))).collect());
            }
        }
        let values = match facts.get(cell) {
            Some(Fact::Among(values)) => values.clone(),
            _ => self.found.possible.get(cell, self.story),
        };
        self.within_shape(cell, values, facts)
    }

    /// A verb's patterns say whether it has a thing.
    fn within_shape(&self, cell: &Cell, values: Values, facts: &Facts) -> Values {
        const MOST_COPIED: usize = 256;
        let operand = match cell {
            _ if !self.keeps_shapes || facts.is_rephrased => return values,
            _ if cell.is_variable(VERB) => return self.verbs_with_second(values, facts),
            _ if cell.is_variable(NOUN) => Operand::Noun,
            _ if cell.is_variable(SECOND) => Operand::Second,
            _ => return values,
        };
        let Some(Fact::Among(verbs)) = facts.get(&Cell::Variable(VERB.into())) else {
            return values;
        };
        let command = |verb: &Value| match verb {
            Value::Verb(name) => self.draft.commands.get(name).filter(|it| !it.forms.is_empty()),
            _ => None,
        };
        let Some(commands) = verbs.iter().map(command).collect::<Option<Vec<_>>>() else {
            return values;
        };
        if commands.iter().all(|it| lacks(it, operand)) && values.contains(&Value::Nothing) {
            Rc::new([Value::Nothing].into())
        } else if commands.iter().all(|it| it.needs(operand))
            && (2..MOST_COPIED).contains(&values.len())
        {
            Rc::new(values.iter().filter(|it| **it != Value::Nothing).cloned().collect())
        } else {
            values
        }
    }

    /// The verbs that the command can have, given whether it has a second thing.
    fn verbs_with_second(&self, verbs: Values, facts: &Facts) -> Values {
        let second = facts.get(&Cell::Variable(SECOND.into()));
        if !matches!(second, Some(Fact::Among(things)) if !things.contains(&Value::Nothing)) {
            return verbs;
        }
        let is_single = |verb: &Value| match verb {
            Value::Verb(name) => {
                self.draft.commands.get(name).is_some_and(|it| lacks(it, Operand::Second))
            }
            _ => false,
        };
        Rc::new(verbs.iter().filter(|verb| !is_single(verb)).cloned().collect())
    }

    /// The same, with each place where a thing can be in any.
    pub(super) fn cases(&self, cell: &Cell, facts: &Facts) -> Values {
        let values = self.values(cell, facts);
        if !matches!(cell, Cell::Holder(_)) || !values.contains(&ANY_PLACE) {
            return values;
        }
        let places = self.story.places.keys().cloned().map(Value::Place);
        Rc::new(values.iter().filter(|it| **it != ANY_PLACE).cloned().chain(places).collect())
    }

    pub(super) fn read(&self, cell: Cell, facts: &Facts) -> Known<Value> {
        if let Cell::Variable(name) = &cell
            && self.range(name, facts).is_some_and(|(low, high)| low < high)
        {
            return Err(cell);
        }
        let values = self.values(&cell, facts);
        values
            .first()
            .filter(|it| {
                values.len() == 1 && (**it != ANY_PLACE || !matches!(cell, Cell::Holder(_)))
            })
            .cloned()
            .ok_or(cell)
    }

    /// The cell that the expression reads, once its operands are known. `Ok(Err(_))` is a constant.
    pub(super) fn locate(&self, expr: &Expr, facts: &Facts) -> Known<Result<Cell, Value>> {
        let thing = |expr: &Expr| {
            Ok(if let Value::Thing(name) = self.value(expr, facts)? { Some(name) } else { None })
        };
        let declared = |expr: &Expr| Ok(thing(expr)?.and_then(|name| self.story.things.get(&name)));
        Ok(match expr {
            Expr::Value(value) => Err(normal(value)),
            Expr::Variable(name) => Ok(Cell::Variable(name.clone())),
            Expr::Here => Ok(Cell::Here),
            Expr::Holder(of) => thing(of)?.map(Cell::Holder).ok_or(Value::Nothing),
            Expr::State(of) => thing(of)?.map(Cell::State).ok_or(Value::Nothing),
            Expr::Noun(of) => Err(declared(of)?
                .and_then(|it| it.noun.clone())
                .map(Value::Word)
                .unwrap_or_default()),
            Expr::Property(of, name) => Err(declared(of)?
                .and_then(|it| it.properties.get(&**name))
                .map(normal)
                .unwrap_or_default()),
            Expr::Exit(place, way) => match (self.value(way, facts)?, self.value(place, facts)?) {
                (Value::Direction(way), Value::Place(place)) => Ok(Cell::Exit(place, way)),
                _ => Err(Value::Nothing),
            },
            // A count has been worked out before its statement.
            Expr::Count(_) => Err(Value::Nothing),
        })
    }

    pub(super) fn value(&self, expr: &Expr, facts: &Facts) -> Known<Value> {
        self.locate(expr, facts)?.map_or_else(Ok, |cell| self.read(cell, facts))
    }

    /// A constant, or a variable that MAC can read as it is.
    pub(super) fn operand(&self, expr: &Expr, facts: &Facts) -> Known<Expr> {
        match (self.value(expr, facts), expr) {
            (Err(_), Expr::Variable(name)) if self.is_stored(name) => Ok(expr.clone()),
            (value, _) => value.map(Expr::from),
        }
    }

    /// Whether the variable is one in MAC too. The verb and a keyword story's nouns can only be tested.
    fn is_stored(&self, name: &VariableName) -> bool {
        let is_field = self.story.variables.get(name).is_some_and(|it| it.field.is_some());
        let has_things = matches!(self.story.grammar, Grammar::Sentences(_));
        !is_field || has_things && [NOUN, SECOND].contains(&name.as_str())
    }

    /// What `case` gives for each value of the cell, with the values that give the same.
    pub(super) fn group<T: Eq + Hash>(
        &mut self,
        cell: &Cell,
        facts: &Facts,
        case: &mut dyn FnMut(&mut Self, Facts) -> T,
    ) -> IndexMap<T, IndexSet<Value>> {
        let mut groups: IndexMap<T, IndexSet<Value>> = IndexMap::new();
        for value in self.cases(cell, facts).iter() {
            let Some(left) = self.steps.checked_sub(1) else { break };
            self.steps = left;
            let outcome = case(self, facts.with(cell, value));
            groups.entry(outcome).or_default().insert(value.clone());
        }
        groups
    }

    /// The shortest test that the cell has one of these values.
    pub(super) fn is_among(
        &self,
        cell: &Cell,
        wanted: &IndexSet<Value>,
        facts: &Facts,
    ) -> Condition {
        if let Cell::Variable(name) = cell
            && let Some((low, high)) = self.range(name, facts).filter(|(low, high)| low < high)
        {
            let number =
                |value: &Value| if let Value::Number(number) = value { *number } else { 0 };
            let within = wanted.iter().filter(|it| (low..=high).contains(&number(it)));
            return koine_common::port::logic::fold(cell.is(within.cloned().collect()));
        }
        let all = self.values(cell, facts);
        let is_anywhere = matches!(cell, Cell::Holder(_)) && all.contains(&ANY_PLACE);
        let is_possible =
            |it: &&Value| all.contains(*it) || is_anywhere && matches!(it, Value::Place(_));
        let those = Vec::from_iter(wanted.iter().filter(is_possible).cloned());
        // Eight exclusions fit on a line, and only one alternative.
        let others = || Vec::from_iter(all.iter().filter(|it| !wanted.contains(*it)).cloned());
        match those.len() {
            0 => Condition::NEVER,
            _ if is_anywhere => cell.is(those),
            count if count == all.len() => Condition::ALWAYS,
            count if count > 2 && all.len() - count < count => !cell.is(others()),
            _ => cell.is(those),
        }
    }
}
