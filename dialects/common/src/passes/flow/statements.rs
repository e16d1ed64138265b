//! Running statements on sets of values, and keeping what can happen.

use std::cell::RefCell;

use indexmap::IndexMap;
use koine_core::story::*;
use rustc_hash::FxHashMap;

use super::calls::Candidate;
use super::conditions::{Outcome, negate};
use super::facts::{Facts, Flow};
use super::operands::{MustBeConstant, substitute};
use super::summaries::Summaries;
use super::survey::Survey;
use super::values::{Chunk, Code, Values};
use crate::passes::edit::{rewrite_operands, rolls, size};

/// For each chunk, the values for which a test can hold and those for which it can fail.
type Sorted = FxHashMap<Chunk, (Values, Values)>;

pub(super) struct Interpreter<'a> {
    pub survey: Survey<'a>,
    pub summaries: Summaries,
    /// What holds whenever each routine is entered.
    pub entries: Vec<Flow>,
    /// The tests that have been tried on many values in this round.
    pub sorted: RefCell<FxHashMap<Condition, Sorted>>,
    /// Whether the folded rules are wanted, or only what they can do.
    pub rewrites: bool,
    pub must_be_constant: Option<MustBeConstant<'a>>,
    /// For each routine, whether a call may be replaced by what it comes to. Empty if none may.
    pub candidates: Vec<Option<Candidate<'a>>>,
}

impl Interpreter<'_> {
    pub fn enter(&mut self, routine: &RoutineName, facts: &Facts) {
        let Some(position) = self.survey.story.routines.get_index_of(routine) else { return };
        let entry = &mut self.entries[position];
        self.survey.world.grown |= match entry {
            Some(known) => self.survey.widen(known, facts),
            None => entry.replace(facts.clone()).is_none(),
        };
    }

    /// Those of the facts that still hold once the node has run.
    pub fn after(&self, node: Node<'_>, facts: &Facts) -> Facts {
        let (writes, mut after) = (self.summaries.within(self.survey.story, node), facts.clone());
        after.forget(&|subject| self.summaries.contains(&writes, subject));
        after
    }

    /// The folded block. `flow` goes from the facts before it to those after it.
    pub fn block(&mut self, block: &Block, flow: &mut Flow) -> Block {
        let mut out = Block::with_capacity(if self.rewrites { block.len() } else { 0 });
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
                self.store(parameter, values, None, &mut Facts::default());
            }
            self.enter(name, &Facts::default());
        });
    }

    fn statement(&mut self, statement: &Statement, facts: Facts, out: &mut Block) -> Flow {
        let at = statement.at;
        if let Action::If(condition, then, otherwise) = &statement.action {
            let Outcome { condition, mut yes, mut no } = self.condition(condition, &facts);
            let (then, otherwise) = (self.block(then, &mut yes), self.block(otherwise, &mut no));
            if self.rewrites {
                branch(condition, then, otherwise, at, out);
            }
            return self.survey.join(yes, no);
        }
        let is_opaque = |effect| {
            matches!(effect, Effect::Controls | Effect::Prints | Effect::Calls(_))
                || matches!(effect, Effect::Dispatches(..) | Effect::Unknown)
        };
        if !statement.action.does(is_opaque) {
            return self.simple(statement.clone(), facts, out);
        }
        let mut after = self.after(Node::Statement(statement), &facts);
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
                let values = match members {
                    Members::Things => self.survey.world.things.clone(),
                    Members::Directions => self.survey.world.directions.clone(),
                };
                let is_idle = values.is_empty();
                self.store(variable, values, None, &mut inside);
                self.store(variable, Values::one(Code::NOTHING), None, &mut after);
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
            Action::Print(text, _) if !self.rewrites => {
                self.text(text);
                return Some(after);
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

    /// A statement without blocks.
    fn simple(&mut self, mut statement: Statement, mut facts: Facts, out: &mut Block) -> Flow {
        let goes_on = !statement.action.jumps();
        if !self.rewrites {
            self.apply(&mut statement.action, &mut facts);
            return goes_on.then_some(facts);
        }
        rewrite_operands(&mut statement, &mut |node| self.fold(node, &facts));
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
                branch(test, block, Block::new(), Span::LIBRARY, out);
            }
            self.apply(&mut statement.action, &mut facts);
        } else if self.apply(&mut statement.action, &mut facts) {
            out.push(statement);
        }
        goes_on.then_some(facts)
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
