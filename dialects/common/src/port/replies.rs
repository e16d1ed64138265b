//! The replies of the source's library, in words that fit any thing.
//!
//! What the target's library lacks, such as seats and lamps, comes along as rules. Their replies are
//! standard ones and may change, and most of those rules' length only serves their wording.

use koine_core::story::*;
use koine_formatter::german::{self, Article, Case, Gender};

use super::logic::{always_stops, fold, tidy};
use super::{Draft, unused};

const REFUSED: &str = "Das geht nicht.";
const DONE: &str = "Gut.";
/// After one of these, "das" does not stand for a thing.
const PREPOSITIONS: [&str; 6] = ["an", "auf", "in", "unter", "hinter", "durch"];

/// Words that fit any thing in place of a part that names one or agrees with it.
pub fn for_any_thing(part: &Part) -> Option<String> {
    let gender = |subject: &Subject| match subject {
        Subject::List(_) => Gender::Plural,
        _ => Gender::Neuter,
    };
    Some(match part {
        Part::Noun(_, Article::Indefinite, _) | Part::Count(..) => "so etwas".into(),
        Part::Noun(_, Article::Negative, _) => "nichts dergleichen".into(),
        Part::Noun(_, article, case) => {
            let pronoun = match case {
                Case::Dative => "dem",
                Case::Genitive => "dessen",
                _ => "das",
            };
            format!("{} {pronoun}", article.preposition()).trim().to_owned()
        }
        Part::Pronoun(subject, case) => german::pronoun(gender(subject), *case).into(),
        Part::Agree(subject, one, several) => {
            german::verb_form(gender(subject), one, several).into()
        }
        Part::AgreeWithCount(_, _, several) => several.clone(),
        Part::Label(Expr::State(_)) => "so".into(),
        Part::Label(_) => String::new(),
        _ => return None,
    })
}

impl Draft {
    /// Makes the library's replies name no thing, and joins the rules that then say the same.
    pub fn shorten_replies(&mut self) {
        let story = &mut self.story;
        // A routine without a reply of its own only supplies a word.
        let in_texts = |name: &RoutineName, routine: &Routine| {
            let is_word = |node: Node<'_>| {
                matches!(
                    node,
                    Node::Statement(Statement { action: Action::Print(_, Ending::None), .. })
                )
            };
            !name.as_str().contains(' ') && Node::Block(&routine.body).any(&is_word)
        };
        for (_, routine) in story.routines.iter_mut().filter(|(name, it)| !in_texts(name, it)) {
            shorten(&mut routine.body, false, false);
        }
        for verb in story.verbs.values_mut() {
            verb.hooks.values_mut().for_each(|rules| shorten(rules, false, false));
        }
        tidy(story);
        unused::remove(self);
    }
}

/// `is_refusal` says whether a stop follows the block, and `is_deed` whether something has changed.
fn shorten(block: &mut Block, is_refusal: bool, is_deed: bool) {
    let is_change =
        |effect: Effect<'_>| matches!(effect, Effect::Writes(it, _) if it != Lvalue::Discourse);
    let is_deed = is_deed
        || block
            .iter()
            .any(|it| !matches!(it.action, Action::If(..)) && Node::Statement(it).does(is_change));
    for index in 0..block.len() {
        let is_refusal = block.get(index + 1).map_or(is_refusal, |it| it.action == Action::Stop);
        let statement = &mut block[index];
        match &mut statement.action {
            Action::If(_, then, otherwise) => {
                [then, otherwise].into_iter().for_each(|rules| shorten(rules, is_refusal, is_deed))
            }
            Action::Print(text, Ending::Space | Ending::Line)
                if !statement.at.is_authors() && !text.at.is_authors() && has_subject(text) =>
            {
                let usual = || if is_deed && !is_refusal { DONE } else { REFUSED }.to_owned();
                text.parts = vec![Part::Plain(general(&text.parts).unwrap_or_else(usual))];
            }
            _ => {}
        }
    }
    for statement in std::mem::take(block) {
        push_joined(statement, block);
    }
}

fn has_subject(text: &Text) -> bool {
    Node::Text(text).any(&|node| {
        matches!(
            node,
            Node::Part(Part::Noun(Subject::Thing(_), ..) | Part::Agree(Subject::Thing(_), ..))
        )
    })
}

/// The sentence about "das", if it reads well so.
fn general(parts: &[Part]) -> Option<String> {
    let is_noun = |it: &&Part| Node::Part(it).any(&|it| matches!(it, Node::Part(Part::Noun(..))));
    if parts.iter().filter(is_noun).count() > 1 {
        return None;
    }
    let mut sentence = String::new();
    for part in parts {
        let last = sentence.split_whitespace().next_back().unwrap_or_default();
        sentence += &match part {
            Part::Plain(words) => words.clone(),
            Part::Capital(inner) => super::wording::capitalised(&general(inner)?),
            Part::Noun(_, article, case)
                if !article.preposition().is_empty()
                    || matches!(case, Case::Dative | Case::Genitive)
                    || PREPOSITIONS.contains(&last) =>
            {
                return None;
            }
            Part::Label(_) => return None,
            other => for_any_thing(other)?,
        };
    }
    Some(sentence)
}

/// Adds the statement, without a test that no longer makes a difference.
fn push_joined(statement: Statement, out: &mut Block) {
    let is_librarys = |it: &Statement| !it.at.is_authors();
    match (statement.action, out.last_mut().filter(|last| is_librarys(last))) {
        (action, _) if statement.at.is_authors() => out.push(action.at(statement.at)),
        (Action::If(_, then, otherwise), _) if then == otherwise => out.extend(then),
        (
            Action::If(test, then, otherwise),
            Some(Statement { action: Action::If(earlier, same, none), .. }),
        ) if then == *same && always_stops(&then) && none.is_empty() => {
            (*earlier, *none) = (fold(earlier.clone().or(test)), otherwise);
        }
        (action, _) => out.push(action.at(statement.at)),
    }
}
