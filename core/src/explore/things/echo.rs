//! Whether the goal may repeat a thing's name or description.

use super::*;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Echo {
    /// For its name, and then by name for each hook that only prints: whether that holds the goal.
    Whole(bool, Vec<HookName>),
    /// The goal may begin or end within a description, or differ from it in spelling.
    DescriptionInPart,
    NameInPart,
}

impl Echo {
    pub fn of(thing: &Thing, goal: Option<(&str, &Goal)>) -> Echo {
        let Some((spelled, goal)) = goal else { return Echo::Whole(false, Vec::new()) };
        let wanted = words(spelled);
        let is_partly_in = |text: &str| !goal.is_in(text) && overlap(&wanted, &words(text));
        let (label, plural) = (thing.label.excerpt(), thing.plural.as_deref().unwrap_or_default());
        if is_partly_in(&label) || overlap(&wanted, &words(plural)) {
            return Echo::NameInPart;
        }
        let mut holding = Vec::new();
        for (name, body) in thing.hooks.iter().filter(|(_, body)| only_prints(body)) {
            let texts = body.iter().filter_map(|statement| match &statement.action {
                Action::Print(text, _) => Some(text.excerpt()),
                _ => None,
            });
            let text = Vec::from_iter(texts).join(" ");
            if is_partly_in(&text) {
                return Echo::DescriptionInPart;
            }
            holding.extend(goal.is_in(&text).then(|| name.clone()));
        }
        Echo::Whole(goal.is_in(&label), holding)
    }
}

fn words(text: &str) -> Vec<String> {
    let words = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    words.map(crate::command::fold_keyword).collect()
}

/// Whether the two can be laid over each other so that all the words that meet agree.
fn overlap(goal: &[String], text: &[String]) -> bool {
    const LONGEST_ENDING: usize = 3;
    let agree = |index: usize, own: &str| {
        let (word, is_first, is_last) = (&*goal[index], index == 0, index + 1 == goal.len());
        let is_inflected = |ending: &str| {
            ending.len() <= LONGEST_ENDING.min(own.len()) && ending.chars().all(char::is_alphabetic)
        };
        word.strip_prefix(own).is_some_and(is_inflected)
            || (is_first && own.ends_with(word))
            || (is_last && own.starts_with(word))
            || (is_first && is_last && own.contains(word))
    };
    let meet = |from: usize, text: &[String]| {
        !text.is_empty() && (from..goal.len()).zip(text).all(|(index, own)| agree(index, own))
    };
    (0..goal.len()).any(|from| meet(from, text))
        || (1..text.len()).any(|from| !goal.is_empty() && meet(0, &text[from..]))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_goal_overlaps_a_name_only_where_all_words_agree() {
        let overlaps = |goal| overlap(&words(goal), &words("the old lamp"));
        for goal in ["You have: the old lamp.", "amp, a key", "I see the ol", "the olden lamps"] {
            assert!(overlaps(goal), "{goal}");
        }
        for goal in ["You have won the game", "the old man", "a new lamp!", ""] {
            assert!(!overlaps(goal), "{goal}");
        }
    }
}
