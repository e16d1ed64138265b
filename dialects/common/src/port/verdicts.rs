//! Groups and verdicts as the plainest rules that do the same.
//!
//! [`Story::lower_groups`] keeps a verdict in a variable, which nobody wants to edit. Most groups
//! need none: a rule that acts simply stops.

use koine_core::story::*;

use super::logic::always_stops;

const ACTED: &str = "acted";

/// Replaces the groups of every routine.
pub fn lower_verdicts(story: &mut Story) {
    let mut has_flag = false;
    story.rewrite(&mut |node| {
        let NodeMut::Block(block) = node else { return };
        for statement in std::mem::take(block) {
            match statement.action {
                Action::Group(Grouping::Book, rules) => {
                    block.extend(rules.into_iter().flat_map(|it| in_book(it, &mut has_flag)))
                }
                _ => block.push(statement),
            }
        }
    });
    story.variables.extend(has_flag.then(|| (flag(), Variable::scratch(Kind::Flag))));
    story.lower_groups();
}

fn flag() -> VariableName {
    format!("rule {ACTED}").into()
}

fn gives(node: Node<'_>, verdict: Verdict) -> bool {
    node.any(&|node| match node {
        Node::Statement(Statement { action: Action::Step(own, _), .. }) => *own == verdict,
        Node::Statement(Statement { action: Action::Group(Grouping::Claim, _), .. }) => {
            verdict == Verdict::Acted
        }
        _ => false,
    })
}

/// Whether the statement gives a verdict whenever it runs.
fn always_judges(statement: &Statement) -> bool {
    match &statement.action {
        Action::Step(..) | Action::Group(Grouping::Claim, _) => true,
        Action::Group(_, body) => body.iter().any(always_judges),
        _ => false,
    }
}

/// The rule, with a stop where it has acted.
fn in_book(rule: Statement, has_flag: &mut bool) -> Block {
    let (at, node) = (rule.at, Node::Statement(&rule));
    let (acts, continues) = (gives(node, Verdict::Acted), gives(node, Verdict::Continued));
    let is_sure = always_judges(&rule);
    let stopped = |mut block: Block| {
        block.extend((!always_stops(&block)).then(|| Action::Stop.at(at)));
        block
    };
    match rule.action {
        Action::If(condition, mut then, otherwise) if then.len() == 1 && otherwise.is_empty() => {
            vec![Action::If(condition, in_book(then.remove(0), has_flag), otherwise).at(at)]
        }
        Action::Group(Grouping::First, body) => {
            body.into_iter().flat_map(|rule| in_book(rule, has_flag)).collect()
        }
        action if !acts => silent(action.at(at), &Block::new()),
        action if !continues && is_sure => stopped(silent(action.at(at), &Block::new())),
        action if !continues => {
            *has_flag = true;
            let marked = silent(action.at(at), &vec![Statement::set(flag(), 1)]);
            let stop = Statement::when(Expr::Variable(flag()).is(1), vec![Action::Stop.at(at)]);
            [vec![Statement::set(flag(), 0)], marked, vec![stop]].concat()
        }
        action => vec![Action::Group(Grouping::Book, vec![action.at(at)]).at(at)],
    }
}

/// A statement whose steps all give one verdict, without groups. `mark` follows each step.
fn silent(Statement { at, action }: Statement, mark: &Block) -> Block {
    let all = |block: Block| Block::from_iter(block.into_iter().flat_map(|it| silent(it, mark)));
    match action {
        Action::Step(_, body) => [body, mark.clone()].concat(),
        Action::If(condition, then, otherwise) => {
            vec![Action::If(condition, all(then), all(otherwise)).at(at)]
        }
        Action::While(condition, body) => vec![Action::While(condition, all(body)).at(at)],
        Action::Group(Grouping::First, body) if gives(Node::Block(&body), Verdict::Acted) => {
            body.into_iter().rfold(Block::new(), |rest, rule| first_of(rule, rest, mark))
        }
        Action::Group(Grouping::Claim, body) => [all(body), mark.clone()].concat(),
        Action::Group(_, body) => all(body),
        other => vec![other.at(at)],
    }
}

/// Runs `rest` only if the rule has not acted.
fn first_of(rule: Statement, rest: Block, mark: &Block) -> Block {
    let at = rule.at;
    match rule.action {
        _ if rest.is_empty() || always_judges(&rule) => silent(rule, mark),
        Action::If(condition, mut then, otherwise) if then.len() == 1 && otherwise.is_empty() => {
            vec![Action::If(condition, first_of(then.remove(0), rest.clone(), mark), rest).at(at)]
        }
        Action::Group(Grouping::First, body) => {
            body.into_iter().rfold(rest, |rest, rule| first_of(rule, rest, mark))
        }
        _ => [silent(rule, mark), rest].concat(),
    }
}
