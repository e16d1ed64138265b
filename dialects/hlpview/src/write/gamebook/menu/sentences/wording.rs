//! What the author's rules ask about a sentence.

use std::collections::HashSet;

use indexmap::IndexSet;
use koine_common::Loss;
use koine_core::story::*;

/// How many assignments a typed number is followed through.
const LONGEST_CHAIN: usize = 3;

pub struct Wording<'a> {
    /// The verbs that they name, and the things that they compare an object with.
    pub verbs: HashSet<&'a VerbName>,
    pub things: IndexSet<&'a Value>,
    /// The verbs whose rules may depend on the preposition, so that each pattern is tried.
    pub particular: HashSet<&'a VerbName>,
    /// What they compare a typed number with, and its neighbours where the order counts.
    pub numbers: IndexSet<Expr>,
}

impl<'a> Wording<'a> {
    pub fn of(story: &'a Story, losses: &mut Vec<Loss>) -> Wording<'a> {
        let variables = |fields: &[Field]| {
            Vec::from_iter(fields.iter().filter_map(|&it| story.field(it)).map(Expr::variable))
        };
        let objects = variables(&[Field::First, Field::Second]);
        let wording = variables(&[Field::Preposition, Field::Pattern]);
        let reads_wording = |node: Node<'_>| matches!(node, Node::Expr(it) if wording.contains(it));
        let (mut verbs, mut things, mut author_reads_wording) =
            (HashSet::new(), IndexSet::new(), false);
        story.walk(&mut |node, at| match node {
            _ if !at.is_authors() => {}
            Node::Expr(Expr::Value(Value::Verb(verb))) => _ = verbs.insert(verb),
            Node::Condition(Condition::Is(object, others)) if objects.contains(object) => {
                things.extend(others.iter().filter_map(|it| match it {
                    Expr::Value(thing @ Value::Thing(_)) => Some(thing),
                    _ => None,
                }));
            }
            _ => author_reads_wording |= reads_wording(node),
        });
        let reading = CallGraph::of(story).reaching(|body| body.any(&reads_wording));
        let reads = |body: &Block| {
            Node::Block(body).any(&reads_wording)
                || Node::Block(body).callees().into_iter().any(|name| reading.contains(name))
        };
        let particular = story
            .verbs
            .iter()
            .filter(|(_, it)| author_reads_wording || it.hooks.values().any(reads));
        let particular = particular.map(|(name, _)| name).collect();
        Wording { verbs, things, particular, numbers: numbers(story, losses) }
    }
}

fn numbers(story: &Story, losses: &mut Vec<Loss>) -> IndexSet<Expr> {
    let mut holding: HashSet<&VariableName> = story.field(Field::Number).into_iter().collect();
    let mut first_use = None;
    for _ in 0..LONGEST_CHAIN {
        story.walk(&mut |node, at| match node {
            _ if !at.is_authors() => {}
            Node::Statement(Statement {
                action:
                    Action::Set(name, Expr::Variable(it)) | Action::Add(name, Expr::Variable(it)),
                ..
            }) if holding.contains(it) => _ = holding.insert(name),
            Node::Expr(Expr::Variable(name)) if holding.contains(name) => {
                _ = first_use.get_or_insert(at)
            }
            _ => {}
        });
    }
    let Some(at) = first_use else { return IndexSet::new() };
    losses.push(Loss::new(
        "a reader cannot type a number: links offer those that the rules test for",
        at,
    ));

    let is_typed = |it: &Expr| matches!(it, Expr::Variable(name) if holding.contains(name));
    let (mut fixed, mut others) = (IndexSet::from([1]), IndexSet::new());
    story.walk(&mut |node, _| {
        let (compared, around) = match node {
            Node::Condition(Condition::Is(a, others)) => {
                ([a].into_iter().chain(others).collect(), 0..=0)
            }
            Node::Condition(Condition::Less(a, b) | Condition::Greater(a, b)) => {
                (vec![a, b], -1..=1)
            }
            _ => return,
        };
        if !compared.iter().any(|it| is_typed(it)) {
            return;
        }
        for expr in compared.into_iter().filter(|it| !is_typed(it)) {
            let variable =
                if let Expr::Variable(name) = expr { story.variables.get(name) } else { None };
            let value = if let Expr::Value(value) = expr {
                Some(value)
            } else {
                variable.map(|it| &it.initial)
            };
            if let Some(Value::Number(number)) = value {
                fixed.extend(
                    around.clone().map(|by| number.saturating_add(by)).filter(|&it| it >= 0),
                );
            }
            // A combination that the dice chose is known only in play.
            others.extend(variable.filter(|it| it.kind != Kind::Constant).map(|_| expr.clone()));
        }
    });
    fixed.sort();
    fixed.into_iter().map(Expr::from).chain(others).collect()
}
