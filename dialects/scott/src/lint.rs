//! Likely mistakes in a database that plays.

use koine_common::Sources;

use crate::syntax::database::*;
use crate::syntax::vocabulary::Vocabulary;

pub fn check(database: &Database, vocabulary: &Vocabulary, sources: &mut Sources<'_>) {
    idle_rules(database, vocabulary, sources);
    for item in database.items.iter().filter(|item| vocabulary.nouns_of(item).is_empty()) {
        if let Some(word) = &item.word {
            sources
                .warning(item.text.at, format!("GET and DROP cannot find this item by `{word}`"))
                .hint("the word between the strokes must be among the nouns, and not as a synonym");
        }
    }
    let (wanted, at) = (database.header.treasures, database.header.treasures_at);
    let marked = database.treasure_count();
    if marked < wanted {
        sources
            .warning(at, format!("a full score takes {wanted} treasures, but there are {marked}"))
            .hint("a treasure's text begins with `*`");
    }
}

fn idle_rules(database: &Database, vocabulary: &Vocabulary, sources: &mut Sources<'_>) {
    let mut is_continued = false;
    for rule in &database.rules {
        let hint = match rule.trigger {
            Trigger::Continuation if is_continued => continue,
            Trigger::Continuation => {
                "with verb 0 and noun 0, it must follow a rule with operation 73"
            }
            Trigger::Command { verb: GO, noun: Some(WordNumber(..=DIRECTIONS)) } => {
                "going in a direction tries no rule"
            }
            _ => "its verb or noun is a synonym, is missing, or is hidden by an earlier word",
        };
        let is_head = rule.trigger != Trigger::Continuation;
        is_continued = is_head && rule.continues();
        // Games fill their tables with rules that do nothing.
        if !(rule.operations.is_empty() || is_head && vocabulary.reaches(rule.trigger)) {
            sources.warning(rule.at, "this rule never runs").hint(hint);
        }
    }
}
