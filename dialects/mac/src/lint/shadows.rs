//! Rules that can never run, because an earlier one always acts or breaks when they would.
//!
//! A rule's conditions are put in disjunctive normal form: alternatives, each a set of facts. The
//! rule is shadowed if each alternative is subsumed by one of an earlier rule that ends the list.

use std::collections::HashMap;

use koine_common::Sources;
use koine_core::story::{Grouping, Span};

use crate::syntax::game::{Argument, Body, DIRECTIONS, Link, Phase, Rule, Term};
use crate::syntax::vocabulary::{Keyword, Role};

/// Rules with more alternatives or facts than these are left alone, to keep the search short.
const MOST_ALTERNATIVES: usize = 16;
const MOST_FACTS: usize = 12;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Fact {
    keyword: Keyword,
    arguments: [Argument; 2],
    negated: bool,
}

/// A rule that lets no later one run.
#[derive(Clone, Copy)]
struct Blocker {
    at: Span,
    breaks: bool,
}

/// Sorted sets of facts as a trie, each with the rule that it belongs to. Node 0 is the root.
#[derive(Default)]
struct SetTrie {
    edges: HashMap<(usize, Fact), usize>,
    rules: HashMap<usize, Blocker>,
}

impl SetTrie {
    fn insert(&mut self, facts: &[Fact], blocker: Blocker) {
        let node = facts.iter().fold(0, |node, &fact| {
            let new = self.edges.len() + 1;
            *self.edges.entry((node, fact)).or_insert(new)
        });
        self.rules.entry(node).or_insert(blocker);
    }

    /// A rule whose facts are all among these.
    fn find(&self, node: usize, mut facts: &[Fact]) -> Option<Blocker> {
        let mut found = self.rules.get(&node).copied();
        while let (None, Some((&fact, rest))) = (found, facts.split_first()) {
            found = self.edges.get(&(node, fact)).and_then(|&next| self.find(next, rest));
            facts = rest;
        }
        found
    }
}

pub fn tests_command(keyword: Keyword) -> bool {
    matches!(
        keyword,
        Keyword::Verb | Keyword::Noun | Keyword::Noun2 | Keyword::Noun3 | Keyword::Move
    )
}

/// What a rule must do to end the list that it is in.
#[derive(Clone, Copy, PartialEq, Eq)]
enum EndsAt {
    /// `[Events]`.
    Break,
    /// A `{+` block in `[Actions]`.
    Act,
    /// `[Actions]` itself.
    Either,
}

pub fn check(rules: &[Rule], phase: Phase, sources: &mut Sources<'_>) {
    match phase {
        Phase::Events => list(rules, EndsAt::Break, sources),
        Phase::Actions => {
            list(rules, EndsAt::Either, sources);
            inner_lists(rules, sources);
        }
    }
}

fn inner_lists(rules: &[Rule], sources: &mut Sources<'_>) {
    for rule in rules {
        if let Body::Block(grouping, inner) = &rule.body {
            if *grouping == Grouping::First {
                list(inner, EndsAt::Act, sources);
            }
            inner_lists(inner, sources);
        }
    }
}

fn list(rules: &[Rule], ends_at: EndsAt, sources: &mut Sources<'_>) {
    // Blockers that test the world are forgotten after a rule that changes it and lets later rules
    // run. Those that test only the command stay valid.
    let (mut on_command, mut on_world) = (SetTrie::default(), SetTrie::default());
    for rule in rules {
        let alternatives = alternatives(rule).unwrap_or_default();
        let earlier = alternatives.iter().map(|facts| {
            let facts = with_consequences(facts);
            on_command.find(0, &facts).or_else(|| on_world.find(0, &facts))
        });
        if let Some(&[first, ..]) = earlier.collect::<Option<Vec<Blocker>>>().as_deref() {
            let file = if first.at.file == rule.at.file { "" } else { " of another file" };
            let (deed, remedy) = match first.breaks {
                true => ("ends the section", "take the `break` out of it"),
                false => ("acts", "add `continue` to it"),
            };
            let message = format!(
                "this rule never runs: the one on line {}{file} always {deed} first",
                first.at.line
            );
            sources
                .warning(rule.start(), message)
                .see(first.at, format!("this one {deed} first"))
                .hint(format!("move this one above it, or {remedy}"));
        }
        let breaks = ends_at != EndsAt::Act && always_breaks(&rule.body);
        let passes_on = !breaks && (ends_at == EndsAt::Break || rule.has(Keyword::Continue));
        let mut changes = false;
        rule.terms(&mut |term| changes |= changes_world(term));
        if passes_on && changes {
            on_world = SetTrie::default();
        } else if breaks || !passes_on && always_acts(&rule.body) {
            let blocker = Blocker { at: rule.start(), breaks };
            let is_chance = |fact: &Fact| matches!(fact.keyword, Keyword::Random | Keyword::Chance);
            for facts in alternatives.iter().filter(|facts| !facts.iter().any(is_chance)) {
                match facts.iter().all(|fact| tests_command(fact.keyword)) {
                    true => on_command.insert(facts, blocker),
                    false => on_world.insert(facts, blocker),
                }
            }
        }
    }
}

fn changes_world(term: &Term) -> bool {
    use Keyword::*;
    term.keyword.signature().role == Role::Operation
        && !matches!(
            term.keyword,
            Message | Sysmsg | Show | Pause | Describe | Inventory | Continue | Break
        )
}

/// Whether a body that has no `continue` is sure to run a line of operations, or to count as if it
/// had.
fn always_acts(body: &Body) -> bool {
    match body {
        Body::Line(_) | Body::Block(Grouping::Claim, _) => true,
        Body::Block(_, rules) => {
            rules.iter().any(|rule| rule.tests.is_empty() && always_acts(&rule.body))
        }
    }
}

fn always_breaks(body: &Body) -> bool {
    let is_sure = |rule: &Rule| rule.tests.is_empty() && always_breaks(&rule.body);
    match body {
        Body::Line(terms) => terms.iter().any(|term| term.keyword == Keyword::Break),
        Body::Block(Grouping::First, rules) => rules.first().is_some_and(is_sure),
        Body::Block(_, rules) => rules.iter().any(is_sure),
    }
}

/// The conditions in disjunctive normal form, unless that is too large.
fn alternatives(rule: &Rule) -> Option<Vec<Vec<Fact>>> {
    let mut alternatives = vec![Vec::new()];
    for test in &rule.tests {
        let fact = |&Term { keyword, arguments, negated, .. }| Fact { keyword, arguments, negated };
        let facts = test.terms.iter().map(fact);
        match test.link {
            Link::Or => alternatives.push(facts.collect()),
            _ => alternatives.iter_mut().for_each(|known| known.extend(facts.clone())),
        }
        if alternatives.len() > MOST_ALTERNATIVES
            || alternatives.iter().any(|facts| facts.len() > MOST_FACTS)
        {
            return None;
        }
    }
    for facts in &mut alternatives {
        facts.sort();
        facts.dedup();
    }
    Some(alternatives)
}

/// The facts and what follows from them, sorted.
fn with_consequences(facts: &[Fact]) -> Vec<Fact> {
    use Keyword::*;
    let mut all = facts.to_vec();
    for &fact in facts {
        let weaker: &[Keyword] = match (fact.keyword, fact.negated) {
            (Carried | Worn, false) => &[Has, Present, Exists],
            (Has | Here, false) => &[Present, Exists],
            (Present, false) => &[Exists],
            (Exists, true) => &[Present, Here, Has, Carried, Worn],
            (Present, true) => &[Here, Has, Carried, Worn],
            (Has, true) => &[Carried, Worn],
            (Verb, false) if (1..=DIRECTIONS as i32).contains(&fact.arguments[0].number()) => {
                all.push(Fact { keyword: Move, arguments: [Argument::MISSING; 2], negated: false });
                &[]
            }
            _ => &[],
        };
        all.extend(weaker.iter().map(|&keyword| Fact { keyword, ..fact }));
    }
    all.sort();
    all.dedup();
    all
}
