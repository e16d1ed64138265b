//! Finds rules by verb.
//!
//! In a run of rules that each demand certain verbs, the machine goes straight from one rule for
//! the command's verb to the next. The order of rules, and so the story's meaning, is unchanged.

use super::Compiler;
use super::ids::Id;
use super::layout::Cell;
use super::ops::{Op, Pc, RuleTable};
use crate::story::{Action, Condition, Expr, Node, Statement, Value};

/// Shorter runs are quicker to try one by one.
const SHORTEST_RUN: usize = 4;

impl Compiler<'_> {
    pub(super) fn block(&mut self, block: &[Statement]) {
        self.rules(block, &Self::statement);
    }

    pub(super) fn rules(
        &mut self,
        mut block: &[Statement],
        compile: &dyn Fn(&mut Self, &Statement),
    ) {
        while let Some(first) = block.first() {
            let demands: Vec<_> = match block.len() {
                SHORTEST_RUN.. => block.iter().map_while(|rule| self.verbs_of_rule(rule)).collect(),
                _ => Vec::new(),
            };
            if demands.len() >= SHORTEST_RUN {
                self.run_of_rules(block, &demands, compile);
                block = &block[demands.len()..];
            } else {
                compile(self, first);
                block = &block[1..];
            }
        }
    }

    fn run_of_rules(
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

    fn verbs_of_rule(&self, rule: &Statement) -> Option<Vec<Id>> {
        match &rule.action {
            Action::If(condition, _, otherwise) if otherwise.is_empty() => self.verbs_of(condition),
            _ => None,
        }
    }

    /// The verbs without which the condition is false before it rolls any dice.
    fn verbs_of(&self, condition: &Condition) -> Option<Vec<Id>> {
        match condition {
            Condition::Is(Expr::Variable(name), verbs)
                if self.layout.verb.as_ref() == Some(name) =>
            {
                let constant = |verb: &Expr| match verb {
                    Expr::Value(value @ (Value::Verb(_) | Value::Nothing)) => {
                        self.layout.ids.of(self.story, value).ok()
                    }
                    _ => None,
                };
                verbs.iter().map(constant).collect()
            }
            Condition::All(terms) => {
                let rolls = |node: Node<'_>| matches!(node, Node::Condition(Condition::Chance(..)));
                for term in terms {
                    match self.verbs_of(term) {
                        None if !Node::Condition(term).any(&rolls) => {}
                        found => return found,
                    }
                }
                None
            }
            Condition::Any(terms) => terms
                .iter()
                .map(|term| self.verbs_of(term))
                .collect::<Option<Vec<_>>>()
                .map(|all| all.concat()),
            _ => None,
        }
    }
}

/// The first rule for this verb that lies after `pc`.
#[inline]
pub(crate) fn next_rule(rules: &[(Id, Pc)], verb: Id, pc: Pc) -> Option<Pc> {
    let next = rules.get(rules.partition_point(|rule| *rule <= (verb, pc)))?;
    (next.0 == verb).then_some(next.1)
}
