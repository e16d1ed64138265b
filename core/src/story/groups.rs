//! Turns groups and verdicts into plain `if`s, for the machine and for writers alike.
//!
//! A group's verdict so far is a scratch number that only rises: none, acted, continued.
//! The usual rule, a condition and one step, needs no variable at all.

use super::*;

const ACTED: i32 = 1;
const CONTINUED: i32 = 2;

/// Lowers books one after another, and knows the variables that this took.
#[derive(Default)]
pub(crate) struct Lowering {
    pub(crate) variables: Vec<VariableName>,
    /// Books can call each other, so each has variables of its own, from this index on.
    base: usize,
}

impl Lowering {
    fn book(&mut self, rules: Block) -> Block {
        self.base = self.variables.len();
        rules.into_iter().flat_map(|rule| self.entry(rule)).collect()
    }

    /// One rule of the book whose variables begin at this index.
    pub(crate) fn rule(&mut self, rule: Statement, base: usize) -> Block {
        self.base = base;
        self.entry(rule)
    }

    fn variable(&mut self, depth: usize) -> VariableName {
        while self.variables.len() <= self.base + depth {
            self.variables.push(format!("verdict {}", self.variables.len() + 1).into());
        }
        self.variables[self.base + depth].clone()
    }

    /// One statement of a book. Its condition stays outermost, where rules are found by verb.
    fn entry(&mut self, rule: Statement) -> Block {
        match rule.action {
            Action::If(condition, mut then, otherwise)
                if then.len() == 1 && otherwise.is_empty() =>
            {
                let then = self.entry(then.remove(0));
                vec![Action::If(condition, then, otherwise).at(rule.at)]
            }
            Action::Step(verdict, mut body) => {
                body.reserve_exact(1);
                body.extend((verdict == Verdict::Acted).then(|| Action::Stop.at(rule.at)));
                body
            }
            // Ending at the first statement that acted is what the book does anyway.
            Action::Group(Grouping::First, body) => {
                body.into_iter().flat_map(|rule| self.entry(rule)).collect()
            }
            action => {
                let verdict = self.variable(0);
                let mut out = vec![Statement::set(&verdict, 0)];
                self.judge(vec![action.at(rule.at)], 0, &mut out);
                out.push(Statement::when(is(&verdict, ACTED), vec![Action::Stop.at(rule.at)]));
                out
            }
        }
    }

    /// Runs all the statements, raising the verdict at this depth.
    fn judge(&mut self, block: Block, depth: usize, out: &mut Block) {
        let verdict = self.variable(depth);
        for Statement { at, action } in block {
            let mut nested = |block| {
                let mut lowered = Vec::new();
                self.judge(block, depth, &mut lowered);
                lowered
            };
            match action {
                Action::If(condition, then, otherwise) => {
                    out.push(Action::If(condition, nested(then), nested(otherwise)).at(at));
                }
                Action::While(condition, body) => {
                    out.push(Action::While(condition, nested(body)).at(at))
                }
                Action::Step(Verdict::Acted, body) => {
                    out.extend(body.into_iter().chain([acted(&verdict)]))
                }
                Action::Step(Verdict::Continued, body) => {
                    out.extend(body.into_iter().chain([Statement::set(&verdict, CONTINUED)]));
                }
                Action::Group(Grouping::All, body) => out.extend(nested(body)),
                Action::Group(Grouping::Claim, body) => {
                    out.extend(nested(body).into_iter().chain([acted(&verdict)]));
                }
                Action::Group(Grouping::First, body) => self.first(body, depth, out),
                action => out.push(action.at(at)),
            }
        }
    }

    fn first(&mut self, block: Block, depth: usize, out: &mut Block) {
        let continues = |node: Node<'_>| {
            matches!(
                node,
                Node::Statement(Statement { action: Action::Step(Verdict::Continued, _), .. })
            )
        };
        let (outer, passed, own) =
            (self.variable(depth), self.variable(depth + 1), self.variable(depth + 2));
        let mut settled = vec![];
        if Node::Block(&block).any(&continues) {
            out.push(Statement::set(&passed, 0));
            settled.push(Statement::when(is(&passed, 1), vec![Statement::set(&outer, CONTINUED)]));
        }
        out.push(Statement::set(&own, 0));
        for statement in block {
            let may_continue = Node::Statement(&statement).any(&continues);
            let mut lowered = Vec::new();
            self.judge(vec![statement], depth + 2, &mut lowered);
            if may_continue {
                let pass = vec![Statement::set(&passed, 1), Statement::set(&own, 0)];
                lowered.push(Statement::when(is(&own, CONTINUED), pass));
            }
            out.push(Statement::when(is(&own, 0), lowered));
        }
        out.push(Action::If(is(&own, ACTED), vec![acted(&outer)], settled).into());
    }
}

fn is(variable: &VariableName, value: i32) -> Condition {
    Expr::variable(variable).is(value)
}

fn acted(verdict: &VariableName) -> Statement {
    Statement::when(is(verdict, 0), vec![Statement::set(verdict, ACTED)])
}

impl Story {
    /// Replaces every [`Action::Group`] and [`Action::Step`] by plain rules that do the same.
    pub fn lower_groups(&mut self) {
        let mut lowering = Lowering::default();
        self.rewrite(&mut |node| {
            if let NodeMut::Statement(Statement {
                action: Action::Group(grouping @ Grouping::Book, body),
                ..
            }) = node
            {
                (*grouping, *body) = (Grouping::All, lowering.book(std::mem::take(body)));
            }
        });
        self.rewrite(&mut |node| {
            let NodeMut::Block(block) = node else { return };
            for statement in std::mem::take(block) {
                match statement.action {
                    Action::Group(_, body) | Action::Step(_, body) => block.extend(body),
                    _ => block.push(statement),
                }
            }
        });
        let verdict = Variable::scratch(Kind::Number { min: 0, max: CONTINUED });
        self.variables.extend(lowering.variables.into_iter().map(|name| (name, verdict.clone())));
    }
}
