//! What only [`Grammar::TwoWords`] has.

use std::collections::HashMap;

use indexmap::IndexSet;
use koine_core::story::*;

use super::edit::{Additions, call_of, field};
use crate::Loss;

/// Prints the command's noun in place of the word as it was typed.
pub fn lower_typed_nouns(story: &mut Story) -> Vec<Loss> {
    let mut places = IndexSet::new();
    story.walk(&mut |node, at| {
        places.extend(matches!(node, Node::Part(Part::TypedNoun)).then_some(at));
    });
    if !places.is_empty() {
        let noun = Expr::Variable(field(story, Field::First, Kind::Reference));
        story.rewrite(&mut |node| {
            if let NodeMut::Part(part @ Part::TypedNoun) = node {
                *part = Part::Label(noun.clone());
            }
        });
    }
    let message = "the noun is repeated in its usual spelling, and only if the story knows it";
    places.into_iter().map(|at| Loss::new(message, at)).collect()
}

/// A spelling as far as its first sign, for a parser that ends a word there.
pub fn up_to_sign(spelling: &str) -> &str {
    let mut runs = spelling.split(|c: char| !c.is_alphanumeric());
    runs.find(|run| !run.is_empty()).unwrap_or(spelling)
}

/// The words that [`up_to_sign`] makes into another verb or noun of the story.
pub fn sign_losses(story: &Story) -> Vec<Loss> {
    let Grammar::TwoWords(grammar) = &story.grammar else { return Vec::new() };
    let verbs = Vec::from_iter(story.verbs.values().map(|verb| (verb.at, &verb.spellings)));
    let nouns = Vec::from_iter(story.words.values().map(|word| (word.at, &word.spellings)));
    let mut losses = Vec::new();
    for entries in [verbs, nouns] {
        let mut first = HashMap::new();
        for (index, &(at, spellings)) in entries.iter().enumerate() {
            for spelling in spellings {
                let short = grammar.stem(up_to_sign(spelling));
                let (owner, other) = *first.entry(short).or_insert((index, spelling));
                if owner != index && grammar.stem(other) != grammar.stem(spelling) {
                    let message = format!("a word ends at a sign, so `{spelling}` means `{other}`");
                    losses.push(Loss::new(message, at));
                }
            }
        }
    }
    losses
}

/// Gives the story [`Grammar::Keywords`], with rules for a line that takes no turn.
pub fn two_words_to_keywords(story: &mut Story) -> Vec<Loss> {
    let Grammar::TwoWords(grammar) = story.grammar.clone() else { return Vec::new() };
    let mut losses = sign_losses(story);
    story.grammar = Grammar::Keywords;
    for (short, verb) in grammar.abbreviations {
        story.verbs.get_mut(&verb).into_iter().for_each(|verb| verb.spellings.push(short.clone()));
    }
    let verbs = story.verbs.values_mut().map(|verb| &mut verb.spellings);
    for spelling in verbs.chain(story.words.values_mut().map(|word| &mut word.spellings)).flatten()
    {
        *spelling = up_to_sign(spelling).to_owned();
    }

    let verb = Expr::Variable(field(story, Field::Verb, Kind::Reference));
    let mut additions = Additions::to(story);
    let idle = additions.lasting("no turn", Kind::Flag, Value::Nothing);
    let object = vec![
        Statement::print(vec![Part::Plain(grammar.objection)], Ending::Line),
        Statement::set(&idle, 1),
    ];
    let respond = Action::If(verb.is(Expr::NOTHING), object, call_of(&story.turn.respond));
    let resume = vec![Statement::set(&idle, 0)];
    let prepare = Action::If(Expr::Variable(idle).is(1), resume, call_of(&story.turn.prepare));
    story.turn.respond = Some(additions.routine("take a command", vec![respond.into()]));
    story.turn.prepare = Some(additions.routine("begin a turn", vec![prepare.into()]));
    additions.finish(story);

    let message = format!(
        "a word is known only as the vocabulary spells it, not by its first {} letters, \
         and an unknown word before a known one is skipped",
        grammar.letters
    );
    losses.push(Loss::new(message, Span::default()));
    losses
}
