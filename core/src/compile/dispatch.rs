//! Finds rules by verb, or by place.
//!
//! In a run of rules that each demand certain verbs, the machine goes straight from one rule for
//! the command's verb to the next. It does the same for the player's place in a run of rules that
//! demand many different places. The order of rules, and so the story's meaning, is unchanged.

use rustc_hash::FxHashSet;

use super::Compiler;
use super::ids::Id;
use super::layout::Cell;
use super::ops::{Op, Pc, RuleTable};
use crate::story::{Action, Condition, Expr, Node, Statement, Value};

/// Shorter runs are quicker to try one by one.
const SHORTEST_RUN: usize = 4;
/// Among fewer places, the verb tells rules apart as well.
const FEWEST_PLACES: usize = 32;

/// What a rule may demand.
#[derive(Clone, Copy)]
enum Selector {
    Verb,
    Place,
}

impl Compiler<'_> {
    pub(super) fn block(&mut self, block: &[Statement]) {
        self.rules(block, &Self::statement);
    }

    pub(super) fn rules(&mut self, block: &[Statement], compile: &dyn Fn(&mut Self, &Statement)) {
        let (mut done, mut start) = (0, 0);
        while block.len() >= start + FEWEST_PLACES {
            let demands = self.demands_of(&block[start..], Selector::Place);
            let end = start + demands.len();
            if FxHashSet::from_iter(demands.iter().flatten()).len() >= FEWEST_PLACES {
                self.rules_by_verb(&block[done..start], compile);
                self.run_by_place(&block[start..end], &demands, compile);
                done = end;
            }
            start = end + 1;
        }
        self.rules_by_verb(&block[done..], compile);
    }

    fn run_by_place(
        &mut self,
        rules: &[Statement],
        demands: &[Vec<Id>],
        compile: &dyn Fn(&mut Self, &Statement),
    ) {
        let (mut links, mut table) = (Vec::new(), Vec::new());
        for (rule, places) in rules.iter().zip(demands) {
            links.push(self.forward(Op::Jump(0)));
            table.extend(places.iter().map(|&place| (place, self.pc())));
            compile(self, rule);
        }
        table.sort_unstable();
        let (rules, to) = (RuleTable::from(table), self.pc());
        for pc in links {
            self.code.ops[pc as usize] = Op::SkipElsewhere { rules: rules.clone(), to };
        }
    }

    fn rules_by_verb(&mut self, mut block: &[Statement], compile: &dyn Fn(&mut Self, &Statement)) {
        while let Some(first) = block.first() {
            let demands: Vec<_> = match block.len() {
                SHORTEST_RUN.. => self.demands_of(block, Selector::Verb),
                _ => Vec::new(),
            };
            if demands.len() >= SHORTEST_RUN {
                self.run_by_verb(block, &demands, compile);
                block = &block[demands.len()..];
            } else {
                compile(self, first);
                block = &block[1..];
            }
        }
    }

    fn run_by_verb(
        &mut self,
        rules: &[Statement],
        demands: &[Vec<Id>],
        compile: &dyn Fn(&mut Self, &Statement),
    ) {
        let verb = self
            .layout
            .verb
            .as_ref()
            .and_then(|name| self.find_slot(name))
            .unwrap_or_default()
            .cell;
        let mut links = vec![(self.forward(Op::Jump(0)), None)];
        let mut table = Vec::new();
        for (rule, verbs) in rules.iter().zip(demands) {
            table.extend(verbs.iter().map(|&verb| (verb, self.pc())));
            compile(self, rule);
            let only = verbs.first().copied().filter(|_| verbs.len() == 1);
            links.push((self.forward(Op::Jump(0)), only));
        }
        table.sort_unstable();
        let (rules, end) = (RuleTable::from(table), self.pc());
        for (pc, only) in links {
            self.code.ops[pc as usize] = match only {
                // After a rule for one verb, the verb is known.
                Some(known) => Op::Jump(match next_rule(&rules, known, pc) {
                    Some(next) => next + Pc::from(self.demands(next, verb, known)),
                    None => end,
                }),
                None => Op::Select { verb, rules: rules.clone(), to: end },
            };
        }
    }

    /// Whether this op only goes on if the cell has the value.
    fn demands(&self, pc: Pc, wanted_cell: Cell, wanted: Id) -> bool {
        matches!(self.code.ops.get(pc as usize),
            Some(&Op::BranchCell { cell, value, when: false, .. }) if (cell, value) == (wanted_cell, wanted))
    }

    /// What each rule demands, up to the first that demands nothing.
    fn demands_of(&self, rules: &[Statement], selector: Selector) -> Vec<Vec<Id>> {
        let demand = |rule: &Statement| match &rule.action {
            Action::If(test, _, otherwise) if otherwise.is_empty() => self.demand(test, selector),
            _ => None,
        };
        rules.iter().map_while(demand).collect()
    }

    /// The verbs or places without which the condition is false before it rolls any dice.
    fn demand(&self, condition: &Condition, selector: Selector) -> Option<Vec<Id>> {
        match condition {
            Condition::Is(subject, values) => {
                let is_selector = match (selector, subject) {
                    (Selector::Verb, Expr::Variable(name)) => {
                        self.layout.verb.as_ref() == Some(name)
                    }
                    (Selector::Place, Expr::Here) => true,
                    _ => false,
                };
                let constant = |value: &Expr| match value {
                    Expr::Value(value @ (Value::Verb(_) | Value::Place(_) | Value::Nothing)) => {
                        self.layout.ids.of(self.story, value).ok()
                    }
                    _ => None,
                };
                is_selector.then(|| values.iter().map(constant).collect())?
            }
            Condition::All(terms) => {
                let rolls = |node: Node<'_>| matches!(node, Node::Condition(Condition::Chance(..)));
                for term in terms {
                    match self.demand(term, selector) {
                        None if !Node::Condition(term).any(&rolls) => {}
                        found => return found,
                    }
                }
                None
            }
            Condition::Any(terms) => terms
                .iter()
                .map(|term| self.demand(term, selector))
                .collect::<Option<Vec<_>>>()
                .map(|all| all.concat()),
            _ => None,
        }
    }
}

/// The first rule for this verb or place that lies after `pc`.
#[inline]
pub(crate) fn next_rule(rules: &[(Id, Pc)], wanted: Id, pc: Pc) -> Option<Pc> {
    let next = rules.get(rules.partition_point(|rule| *rule <= (wanted, pc)))?;
    (next.0 == wanted).then_some(next.1)
}
