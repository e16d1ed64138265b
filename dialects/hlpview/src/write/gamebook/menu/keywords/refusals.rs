//! The author's replies that only say no, such as "You find nothing" to DIG.

use std::collections::{HashMap, HashSet};

use koine_core::story::*;

use super::super::lexicon::Lexicon;
use super::demands::{Rule, Situation};

/// The texts that a verb draws whatever its object and wherever it is said, or wherever something is lacking.
pub fn texts(story: &Story, lexicon: &Lexicon, rules: &[Rule<'_>]) -> HashSet<Vec<Part>> {
    let rules = || rules.iter().filter(|it| it.is_authors && !it.body.is_empty());
    let (mut uses, mut guarded) = (HashMap::<_, usize>::new(), HashSet::new());
    for rule in rules() {
        let verbs: HashSet<_> = rule.demands.iter().filter_map(|it| it.parts[0].as_ref()).collect();
        verbs.into_iter().for_each(|verb| *uses.entry(verb).or_default() += 1);
        let lacks = rule.demands.iter().filter(|it| it.situation == Situation::Lacking);
        guarded.extend(lacks.filter_map(|it| it.bare_verb()));
    }
    // A verb of the author's own with a single reply, such as LEGEND, was made to tell something.
    let is_stock = |verb: &VerbName| {
        story.grammar != Grammar::Keywords
            || uses.get(&Value::Verb(verb.clone())) != Some(&1)
            || lexicon.transitive.has_verb(story, verb)
            || lexicon.intransitive.has_verb(story, verb)
    };
    let refuses = |verb: &VerbName, situation| match situation {
        _ if lexicon.informing.has_verb(story, verb) => false,
        // What is left after a guard is the verb's true reply.
        Situation::Any => is_stock(verb) && !guarded.contains(verb),
        Situation::Lacking => true,
        Situation::Particular => false,
    };
    let changes = |it| matches!(it, Effect::Writes(..) | Effect::Jumps(Jump::End));
    let refusing = rules().filter(|rule| {
        rule.demands.iter().any(|it| it.bare_verb().is_some_and(|verb| refuses(verb, it.situation)))
            && !rule.body.iter().any(|it| Node::Statement(it).does(changes))
    });
    let text = |it: &&Statement| match &it.action {
        Action::Print(text, _) => Some(text.parts.clone()),
        _ => None,
    };
    refusing.flat_map(|rule| rule.body.iter().filter_map(text)).collect()
}
