//! Blocks that are nested deeper than the original allows, as flags.

use koine_core::story::Span;

use super::variables::Variables;
use super::{term, test};
use crate::syntax::game::{Argument, Body, Link, Rule, USUAL_DEPTH};
use crate::syntax::vocabulary::Keyword;
use crate::write::terms::when;

/// Loops stay blocks, so some depth is left for them.
const DEEPEST: usize = USUAL_DEPTH - 3;

pub fn limit(rules: &mut Vec<Rule>, variables: &mut Variables<'_>) {
    flatten(rules, 0, variables);
}

fn flatten(rules: &mut Vec<Rule>, depth: usize, variables: &mut Variables<'_>) {
    for mut rule in std::mem::take(rules) {
        let stays = depth < DEEPEST || rule.repeats();
        if let Body::Block(_, inner) = &mut rule.body {
            flatten(inner, depth + 1, variables);
        }
        match rule.body {
            Body::Block(_, inner) if !stays => {
                let flag = variables.temporary("within", depth);
                let set = |value| term(Keyword::Set, flag, Argument::Number(value));
                let is_within = term(Keyword::Flag, flag, Argument::MISSING);
                rules.push(Rule {
                    tests: Vec::new(),
                    at: Span::default(),
                    body: Body::Line(vec![set(0)]),
                });
                rules.push(Rule { tests: rule.tests, ..when(is_within, set(1)) });
                for mut rule in inner {
                    // What an inner flag governs is covered once that flag is.
                    let is_reset = matches!(&rule.body, Body::Line(terms) if terms.len() == 1 && rule.tests.is_empty() && is_deeper(terms[0].arguments[0], depth, variables));
                    let is_covered = rule
                        .tests
                        .iter()
                        .flat_map(|test| &test.terms)
                        .any(|term| is_deeper(term.arguments[0], depth, variables));
                    if !is_reset && !is_covered {
                        let link = if rule.tests.is_empty() { Link::If } else { Link::And };
                        rule.tests.push(test(link, vec![is_within]));
                    }
                    rules.push(rule);
                }
            }
            _ => rules.push(rule),
        }
    }
}

fn is_deeper(argument: Argument, depth: usize, variables: &Variables<'_>) -> bool {
    variables.temporary_index(argument, "within").is_some_and(|index| index > depth)
}
