//! Running statements on sets of values, and keeping what can happen.

use indexmap::IndexMap;
use koine_core::story::*;

use super::conditions::{Outcome, negate};
use super::facts::{Facts, Flow, Summaries, Tracked};
use super::operands::{MustBeConstant, substitute};
use super::survey::{Cell, Survey};
use super::values::{Code, Values};
use crate::passes::edit::{returns, rewrite_operands, rolls, size};

/// A library routine that folds to no more statements than this takes the place of its call.
const SMALL: usize = 4;
/// Larger routines are not tried.
const LARGEST_TRIED: usize = 1500;
/// Nor is any, once the tries add up to this many statements.
const MOST_TRIED: usize = 200_000;

pub(super) struct Interpreter<'a> {
    pub survey: Survey<'a>,
    pub summaries: Summaries,
    /// What holds whenever a routine is entered, for those that can be.
    pub entries: IndexMap<usize, Facts>,
    pub must_be_constant: Option<MustBeConstant<'a>>,
    /// Whether calls may be replaced by what they come to.
    pub folds_calls: bool,
    /// How many statements have been tried for that.
    pub tried: usize,
}

impl Interpreter<'_> {
    pub fn enter(&mut self, routine: &RoutineName, facts: &Facts) {
        let Some(position) = self.survey.story.routines.get_index_of(routine) else { return };
        let known = self.entries.get(&position).cloned();
        let joined = self.survey.join(known.clone(), Some(facts.clone()));
        self.survey.grown |= joined != known;
        self.entries.extend(joined.map(|facts| (position, facts)));
    }

    /// The folded block. `flow` goes from the facts before it to those after it.
    pub fn block(&mut self, block: &Block, flow: &mut Flow) -> Block {
        let mut out = Block::new();
        for statement in block {
            let Some(facts) = flow.take() else { break };
            *flow = self.statement(statement, facts, &mut out);
        }
        out
    }

    /// Notes the calls that a text makes.
    pub fn text(&mut self, text: &Text) {
        Node::Text(text).walk(&mut |node, _| {
            let Node::Part(Part::Call(name, arguments)) = node else { return };
            let routine = self.survey.story.routines.get(name);
            let parameters = routine.iter().flat_map(|routine| &routine.parameters);
            for (parameter, argument) in parameters.zip(arguments) {
                let values = self.survey.values(argument, &Facts::default());
                self.store(parameter, values, &mut Facts::default());
            }
            self.enter(name, &Facts::default());
        });
    }

    fn store(&mut self, name: &VariableName, values: Values, facts: &mut Facts) {
        let Some((position, _, variable)) = self.survey.story.variables.get_full(name) else {
            return;
        };
        let values = match variable.kind.range() {
            Some((0, 1)) if values.bounds().is_none() => Values::truths(),
            Some(_) if values.bounds().is_none() => Values::numbers(),
            Some((min, max)) => {
                let numbers = values.codes().filter_map(Code::number);
                numbers.map(|n| Code::Number(n.clamp(min, max))).collect()
            }
            None => values,
        };
        self.survey.allow_variable(position, &values);
        facts.set(Tracked::Variable(position), values);
    }

    fn statement(&mut self, statement: &Statement, facts: Facts, out: &mut Block) -> Flow {
        let story = self.survey.story;
        let at = statement.at;
        if let Action::If(condition, then, otherwise) = &statement.action {
            let Outcome { condition, mut yes, mut no } = self.condition(condition, &facts);
            let (then, otherwise) = (self.block(then, &mut yes), self.block(otherwise, &mut no));
            branch(condition, then, otherwise, at, out);
            return self.survey.join(yes, no);
        }
        let mut after = facts.clone();
        after.forget(&self.summaries.within(Node::Statement(statement), story));
        let action = match &statement.action {
            Action::While(condition, body) => {
                if self.condition(condition, &facts).condition == Condition::NEVER {
                    return Some(facts);
                }
                let Outcome { condition, mut yes, no } = self.condition(condition, &after);
                out.push(Action::While(condition, self.block(body, &mut yes)).at(at));
                return no;
            }
            Action::ForEach(variable, members, condition, body) => {
                let mut inside = after.clone();
                let values = self.survey.catalogue.select(|value| match members {
                    Members::Things => matches!(value, Value::Thing(_)),
                    Members::Directions => matches!(value, Value::Direction(_)),
                });
                let is_idle = values.is_empty();
                self.store(variable, values, &mut inside);
                self.store(variable, Values::one(Code::NOTHING), &mut after);
                let Outcome { condition, mut yes, .. } = self.condition(condition, &inside);
                if is_idle || condition == Condition::NEVER {
                    Action::Set(variable.clone(), Expr::NOTHING)
                } else {
                    let body = self.block(body, &mut yes);
                    Action::ForEach(variable.clone(), *members, condition, body)
                }
            }
            Action::Attempt(body) => Action::Attempt(self.block(body, &mut Some(facts))),
            Action::Offer(label, button, body) => {
                self.text(label);
                Action::Offer(label.clone(), *button, self.block(body, &mut Some(Facts::default())))
            }
            Action::Call(routine, _) => {
                if let Some((body, flow)) = self.folded_call(routine, &facts) {
                    out.extend(body);
                    return flow;
                }
                self.enter(routine, &facts);
                statement.action.clone()
            }
            // A text may call a routine before it evaluates its next operand.
            Action::Print(..) => return self.simple(statement.clone(), after, out),
            action if action.does(|it| matches!(it, Effect::Dispatches(..) | Effect::Unknown)) => {
                return self.simple(statement.clone(), facts, out).map(|_| after);
            }
            _ => return self.simple(statement.clone(), facts, out),
        };
        out.push(action.at(at));
        Some(after)
    }

    /// The callee's body folded with these facts, if that is small enough to inline.
    fn folded_call(&mut self, name: &RoutineName, facts: &Facts) -> Option<(Block, Flow)> {
        let routine = self.survey.story.routines.get(name).filter(|routine| routine.library)?;
        if !self.folds_calls || self.tried > MOST_TRIED {
            return None;
        }
        let size_before = size(&routine.body);
        self.tried += size_before;
        if size_before > LARGEST_TRIED {
            return None;
        }
        let mut flow = Some(facts.clone());
        self.folds_calls = false;
        let mut body = self.block(&routine.body, &mut flow);
        self.folds_calls = true;
        if body.pop_if(|last| last.action == Action::Return).is_some() {
            let mut after = facts.clone();
            after.forget(&self.summaries.within(Node::Block(&routine.body), self.survey.story));
            flow = Some(after);
        }
        (size(&body) <= SMALL && !returns(Node::Block(&body))).then_some((body, flow))
    }

    /// A statement without blocks.
    fn simple(&mut self, mut statement: Statement, mut facts: Facts, out: &mut Block) -> Flow {
        rewrite_operands(&mut statement, &mut |node| self.fold(node, &facts));
        let mut split = Block::new();
        if let Some((operand, values)) = self.operand_to_split(Node::Statement(&statement), &facts)
        {
            let mut cases: IndexMap<Block, Vec<Code>> = IndexMap::new();
            for code in values.codes() {
                let (mut case, constant) = (statement.clone(), self.constant(code, &operand));
                rewrite_operands(&mut case, &mut |node| substitute(node, &operand, &constant));
                let mut block = Block::new();
                self.simple(case, facts.clone(), &mut block);
                cases.entry(block).or_default().push(code);
            }
            for (block, codes) in cases {
                let test = self.is_among(&operand, &codes, &facts);
                branch(test, block, Block::new(), Span::LIBRARY, &mut split);
            }
            self.apply(&mut statement.action, &mut facts);
        } else if self.apply(&mut statement.action, &mut facts) {
            split.push(statement.clone());
        }
        out.extend(split);
        Some(facts).filter(|_| !statement.action.jumps())
    }

    /// Notes what an action changes. False if it can change nothing.
    fn apply(&mut self, action: &mut Action, facts: &mut Facts) -> bool {
        let (story, values) = (self.survey.story, |expr: &Expr| self.survey.values(expr, facts));
        let apply =
            if let Action::Add(..) = action { i32::saturating_add } else { i32::saturating_sub };
        match action {
            Action::Set(name, value) => {
                let (old, new) = (values(&Expr::variable(&*name)), values(value));
                let is_library = story.variables.get(&*name).is_some_and(|it| it.library);
                let is_idle = is_library && old.only().is_some() && old == new;
                self.store(name, new, facts);
                return !is_idle && *value != Expr::variable(&*name);
            }
            Action::Add(name, amount) | Action::Subtract(name, amount) => {
                let known = |expr: &Expr| values(expr).only().and_then(Code::number);
                let sum = known(&Expr::variable(&*name)).zip(known(amount));
                let sum = sum.map(|(old, amount)| apply(old, amount));
                let new = sum.map_or_else(Values::numbers, |sum| Values::one(Code::Number(sum)));
                self.store(name, new, facts);
                // With the sum stored outright, the steps before it can go.
                if let Some(sum) = sum {
                    *action = Action::Set(name.clone(), sum.into());
                }
            }

            Action::Print(text, _) => self.text(text),
            action => {
                let mut changes = true;
                action.own_effects(|effect| {
                    if let Effect::Writes(lvalue, new) = effect {
                        changes &= self.write(lvalue, new, facts);
                    }
                });
                return changes;
            }
        }
        true
    }

    /// Notes a write. False if there is no such lvalue.
    fn write(&mut self, lvalue: Lvalue<'_>, new: NewValue<'_>, facts: &mut Facts) -> bool {
        let values = |expr: &Expr| self.survey.values(expr, facts);
        let new = match new {
            NewValue::Of(expr) => values(expr),
            NewValue::HolderOf(thing) => values(&thing.clone().holder()),
            NewValue::Truth(on) => Values::one(Code::Number(on.into())),
            NewValue::Computed if lvalue == Lvalue::Here => self.survey.places.clone(),
            NewValue::Computed => Values::numbers(),
        };
        let cells: Vec<Cell> = match lvalue {
            Lvalue::Holder(things) => values(things).codes().map(Cell::Holder).collect(),
            Lvalue::State(things) => values(things).codes().map(Cell::State).collect(),
            Lvalue::Attribute(owners, name) => {
                let index = self.survey.story.attributes.get_index_of(name).unwrap_or(usize::MAX);
                values(owners).codes().map(|owner| Cell::Attribute(owner, index)).collect()
            }
            Lvalue::Exit(places, ways) => Cell::exits(&values(places), &values(ways)).collect(),
            Lvalue::Variable(name) => {
                self.store(name, new, facts);
                return true;
            }
            Lvalue::Here => {
                // A value that is no place leaves the player where they are.
                let is_place = |&code: &Code| self.survey.place(code).is_some();
                let mut places: Values = new.codes().filter(is_place).collect();
                if places.is_empty() {
                    return false;
                }
                if places != new {
                    places.add(&values(&Expr::Here));
                }
                facts.set(Tracked::Here, places);
                return true;
            }
            Lvalue::Trail | Lvalue::Offers | Lvalue::Discourse => return true,
        };
        cells.into_iter().filter(|&cell| self.survey.allow(cell, &new)).count() > 0
    }
}

/// Adds an `if`, or as little of it as is needed.
pub(super) fn branch(
    condition: Condition,
    then: Block,
    otherwise: Block,
    at: Span,
    out: &mut Block,
) {
    let is_same = then.len() == otherwise.len()
        && size(&then) == size(&otherwise)
        && without_positions(&then) == without_positions(&otherwise);
    if condition == Condition::ALWAYS || (is_same && !rolls(&condition)) {
        out.extend(then);
    } else if condition == Condition::NEVER {
        out.extend(otherwise);
    } else if then.is_empty() && !otherwise.is_empty() {
        out.push(Action::If(negate(condition), otherwise, then).at(at));
    } else {
        out.push(Action::If(condition, then, otherwise).at(at));
    }
}

/// A copy by which blocks can be compared, whether or not the story has positions.
fn without_positions(block: &Block) -> Block {
    let mut block = block.clone();
    NodeMut::Block(&mut block).rewrite(&mut |mut node| {
        node.span().into_iter().for_each(|at| *at = Span { origin: at.origin, ..Span::LIBRARY })
    });
    block
}
