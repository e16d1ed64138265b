//! Statements with constant operands as MAC's rules.

use indexmap::IndexSet;
use koine_common::port::logic::{always_stops, conjuncts, fold};
use koine_common::port::standard::{INVENTORY, LOOK};
use koine_core::story::*;

use super::sections::Numbers;
use crate::syntax::game::{Argument, Body, Link, Phase, Rule, Term, Test, USUAL_TERMS};
use crate::syntax::vocabulary::Keyword;
use crate::write::terms::{push, term, test};

/// The variable that stands for MAC's `verb`, and is compared with numbers.
pub(super) const TYPED_VERB: &str = "mac verb";
/// The same for `noun`, `noun2` and `noun3`.
pub(super) const TYPED_NOUNS: [&str; 3] = ["mac noun", "mac noun2", "mac noun3"];
const BEGIN: &str = "mac begin";
const MOVE: &str = "mac move";

/// The calls that are MAC's own operations. The last four take a thing.
pub(super) const OPERATIONS: [(&str, Keyword); 8] = [
    (LOOK, Keyword::Describe),
    (INVENTORY, Keyword::Inventory),
    (SYSMSG, Keyword::Sysmsg),
    (TO_STANDARD, Keyword::Break),
    (GET, Keyword::Get),
    (DROP, Keyword::Drop),
    (WEAR, Keyword::Wear),
    (REMOVE, Keyword::Remove),
];
pub(super) const SYSMSG: &str = "mac sysmsg";
/// It leaves the command to MAC's standard action.
pub(super) const TO_STANDARD: &str = "mac break";
pub(super) const GET: &str = "mac get";
pub(super) const DROP: &str = "mac drop";
pub(super) const WEAR: &str = "mac wear";
pub(super) const REMOVE: &str = "mac remove";

/// The flag of a line that takes no turn.
pub(super) const IDLE: &str = "mac idle";

/// Whether the test is of what only MAC's own parser tells.
pub(super) fn is_macs_own(test: &Condition) -> bool {
    let (Condition::Is(Expr::Variable(name), _) | Condition::Greater(Expr::Variable(name), _)) =
        test
    else {
        return false;
    };
    [TYPED_VERB, BEGIN, MOVE, IDLE].contains(&name.as_str())
}

/// MAC's `begin`.
pub(super) fn at_beginning() -> Condition {
    Expr::variable(BEGIN).is_positive()
}

/// MAC's `move`.
pub(super) fn moves() -> Condition {
    Expr::variable(MOVE).is_positive()
}

/// The statement that prints a system message.
pub(super) fn sysmsg(number: i32) -> Statement {
    Action::Call(SYSMSG.into(), vec![number.into()]).into()
}

/// How a stop is said.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Manner {
    /// A line that runs ends the section, unless it says `continue`.
    Acting,
    /// All lines run, up to a `halt`.
    Plain,
}

pub(super) struct Emitter<'a> {
    pub numbers: Numbers<'a>,
    pub messages: IndexSet<Vec<Part>>,
    /// Where each message stands in the source.
    pub positions: Vec<Span>,
    depth: usize,
}

fn stops(node: Node<'_>) -> bool {
    node.does(|effect| matches!(effect, Effect::Jumps(Jump::Stop | Jump::End)))
}

fn block_of(grouping: Grouping, mut rules: Vec<Rule>, tests: Vec<Test>) -> Rule {
    let is_alone = rules.len() == 1;
    match rules.pop_if(|only| is_alone && (only.tests.is_empty() || tests.is_empty())) {
        Some(only) if tests.is_empty() => only,
        Some(only) => Rule { tests, ..only },
        None => Rule { tests, at: Span::default(), body: Body::Block(grouping, rules) },
    }
}

/// The rules, after which the actions go on.
fn continuing(mut rules: Vec<Rule>) -> Vec<Rule> {
    /// With more lines, one `continue` for all of them reads better.
    const MOST_LINES: usize = 4;
    let go_on = Term::bare(Keyword::Continue);
    let has_room = |rule: &Rule| {
        matches!(&rule.body, Body::Line(terms) if terms.len() < USUAL_TERMS) && !rule.repeats()
    };
    if rules.len() > MOST_LINES || !rules.iter().all(has_room) {
        push(&mut rules, go_on);
        return vec![block_of(Grouping::All, rules, Vec::new())];
    }
    for rule in &mut rules {
        if let Body::Line(terms) = &mut rule.body {
            terms.push(go_on);
        }
    }
    rules
}

impl<'a> Emitter<'a> {
    pub fn new(numbers: Numbers<'a>) -> Emitter<'a> {
        Emitter { numbers, messages: IndexSet::new(), positions: Vec::new(), depth: 0 }
    }

    pub fn section(&mut self, block: &[Statement], phase: Phase) -> Vec<Rule> {
        self.block(block, if phase == Phase::Actions { Manner::Acting } else { Manner::Plain })
    }

    fn block(&mut self, block: &[Statement], manner: Manner) -> Vec<Rule> {
        let block = self.without_else(block);
        let mut out = Vec::new();
        if manner == Manner::Plain {
            block.iter().for_each(|statement| self.statement(statement, manner, &mut out));
            return out;
        }
        let is_rule =
            |it: &Statement| matches!(it.action, Action::If(..)) && stops(Node::Statement(it));
        for run in block.chunk_by(|one, next| !is_rule(one) && !is_rule(next)) {
            if is_rule(&run[0]) {
                self.statement(&run[0], manner, &mut out);
            } else {
                out.extend(self.run(run));
            }
        }
        out
    }

    /// Statements that all run, as rules of the actions.
    fn run(&mut self, run: &[Statement]) -> Vec<Rule> {
        if !always_stops(run) {
            return continuing(self.block(run, Manner::Plain));
        }
        let run =
            &run[..run.len() - usize::from(run.last().is_some_and(|it| it.action == Action::Stop))];
        let rules = self.block(run, Manner::Plain);
        let is_sure =
            rules.iter().any(|rule| rule.tests.is_empty() && matches!(rule.body, Body::Line(_)));
        vec![match is_sure {
            true => block_of(Grouping::All, rules, Vec::new()),
            false if rules.is_empty() => {
                block_of(Grouping::All, vec![line(Term::bare(Keyword::Halt))], Vec::new())
            }
            false => Rule {
                tests: Vec::new(),
                at: Span::default(),
                body: Body::Block(Grouping::Claim, rules),
            },
        }]
    }

    /// MAC has no `else`. The other case follows one that stops, or else tests again, or tests a flag.
    fn without_else(&mut self, block: &[Statement]) -> Block {
        let mut out = Block::new();
        for statement in block {
            let (test, then, otherwise) = match &statement.action {
                Action::If(test, then, otherwise) if !otherwise.is_empty() => {
                    (test, then, otherwise)
                }
                _ => {
                    out.push(statement.clone());
                    continue;
                }
            };
            let when = |test: Condition, rules: &Block| {
                Action::If(fold(test), rules.clone(), Block::new()).at(statement.at)
            };
            if always_stops(then) {
                out.push(when(test.clone(), then));
                out.extend(self.without_else(otherwise));
            } else if always_stops(otherwise) {
                out.push(when(!test.clone(), otherwise));
                out.extend(self.without_else(then));
            } else if !disturbs(then, test) {
                out.extend([when(test.clone(), then), when(!test.clone(), otherwise)]);
            } else {
                let flag = VariableName::from(format!("case {}", self.depth + 1));
                out.extend([
                    Statement::set(&flag, 0),
                    when(test.clone(), &vec![Statement::set(&flag, 1)]),
                    when(Expr::variable(&flag).is_positive(), then),
                    when(Expr::variable(&flag).is(0), otherwise),
                ]);
            }
        }
        out
    }

    fn statement(&mut self, statement: &Statement, manner: Manner, out: &mut Vec<Rule>) {
        let first = out.len();
        match &statement.action {
            Action::If(condition, then, _) => {
                self.governed(Link::If, condition, then, statement.at, manner, out)
            }
            Action::While(condition, body) => {
                self.governed(Link::While, condition, body, statement.at, Manner::Plain, out)
            }
            action => {
                // A rule with a comment of its own begins a line.
                self.operations(action, statement.at)
                    .into_iter()
                    .for_each(|operation| push(out, Term { at: statement.at, ..operation }));
            }
        }
        if let Some(test) = out.get_mut(first).and_then(|rule| rule.tests.first_mut()) {
            test.at = statement.at;
        }
    }

    /// The block's rules, each with the condition, if they can do without the block. They can if
    /// there is one, or if they are the two cases of one statement.
    fn sharing(&mut self, condition: &Condition, body: &Block, at: Span) -> Option<Block> {
        let body = self.without_else(Some(body).filter(|it| it.len() <= 2)?);
        let case = |rule: &'_ Statement| match &rule.action {
            Action::If(inner, then, _) => Some((inner.clone(), then.clone())),
            _ => None,
        };
        let cases = body.iter().map(case).collect::<Option<Vec<_>>>()?;
        match &cases[..] {
            [_] => {}
            [(_, first), _] if body.iter().all(|it| it.at == at) && !disturbs(first, condition) => {
            }
            _ => return None,
        }
        let most = if cases.len() == 1 { usize::MAX } else { 1 };
        let rule = |(inner, rules): (Condition, Block)| {
            let both = fold(condition.clone().and(inner));
            self.formula(&both, false).lines().filter(|lines| lines.len() <= most)?;
            Some(Action::If(both, rules, Block::new()).at(at))
        };
        cases.into_iter().map(rule).collect()
    }

    fn governed(
        &mut self,
        link: Link,
        condition: &Condition,
        body: &Block,
        at: Span,
        manner: Manner,
        out: &mut Vec<Rule>,
    ) {
        if let Some(rules) = self.sharing(condition, body, at).filter(|_| link == Link::If) {
            let first = out.len();
            rules.iter().for_each(|rule| self.statement(rule, manner, out));
            let inner = body.first().map_or(at, |rule| rule.at);
            return out[first..].iter_mut().for_each(|rule| rule.at = rule.at.or(inner));
        }
        let formula = self.formula(condition, false);
        let lines = formula.lines().or_else(|| formula.alternatives());
        if let (None, [first, rest @ ..], Link::If) = (&lines, conjuncts(condition), link)
            && !rest.is_empty()
            && self.formula(condition, true).lines().is_none()
        {
            let inner = vec![Statement::when(fold(Condition::All(rest.into())), body.clone())];
            return self.governed(link, first, &inner, at, manner, out);
        }
        self.depth += 1;
        let mut rules = self.block(body, manner);
        self.depth -= 1;
        let mut tests = lines.unwrap_or_else(|| {
            let flag = self.numbers.variable(&"test holds".into());
            let mut before = vec![line(term(Keyword::Set, flag, Argument::MISSING))];
            // The opposite of a condition that lines cannot say is often one that they can.
            let opposite = self.formula(condition, true);
            let negated = opposite.lines().is_some();
            if negated { opposite } else { formula }.raise(flag, &mut before);
            rules.extend(before.iter().filter(|_| link == Link::While).cloned());
            out.extend(if manner == Manner::Acting { continuing(before) } else { before });
            vec![test(link, vec![Term { negated, ..term(Keyword::Flag, flag, Argument::MISSING) }])]
        });
        tests.iter_mut().take(1).for_each(|first| first.link = link);
        let grouping = if manner == Manner::Acting { Grouping::First } else { Grouping::All };
        out.push(block_of(grouping, rules, tests));
    }
}

fn line(operation: Term) -> Rule {
    Rule { tests: Vec::new(), at: Span::default(), body: Body::Line(vec![operation]) }
}

/// Whether the test may come out otherwise after the rules.
fn disturbs(rules: &Block, test: &Condition) -> bool {
    let test = Node::Condition(test);
    let is_of_world = test.does(|effect| !matches!(effect, Effect::Reads(Lvalue::Variable(_))));
    test.does(|effect| effect == Effect::Rolls)
        || Node::Block(rules).does(|effect| match effect {
            Effect::Writes(Lvalue::Variable(name), _) => {
                koine_common::port::standard::uses(test, name.as_str())
            }
            Effect::Writes(Lvalue::Holder(thing), _) => test.does(|it| {
                matches!(it, Effect::Scans(_)) || it == Effect::Reads(Lvalue::Holder(thing))
            }),
            Effect::Writes(..) => is_of_world,
            Effect::Calls(name) => is_of_world && name.as_str() != SYSMSG,
            _ => false,
        })
}
