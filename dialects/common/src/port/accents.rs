//! Some editors save a letter and its accent apart, and no target's parser takes that for a letter.

use koine_core::story::*;
use unicode_normalization::UnicodeNormalization;

use super::{Draft, Slot};

/// Joins each letter and its accents, in texts and in the player's words.
pub(super) fn compose(draft: &mut Draft) {
    let join = |text: &mut String| *text = text.nfc().collect();
    let story = &mut draft.story;
    story.rewrite(&mut |node| {
        if let NodeMut::Part(Part::Plain(text)) = node {
            join(text);
        }
    });
    for Thing { vocabulary, plural, .. } in story.things.values_mut() {
        let nouns = vocabulary.nouns.iter_mut().map(|(noun, _)| noun);
        nouns
            .chain(&mut vocabulary.adjectives)
            .chain(&mut vocabulary.prefixes)
            .chain(plural)
            .for_each(join);
    }
    story.verbs.values_mut().flat_map(|verb| &mut verb.spellings).for_each(join);
    story.words.values_mut().flat_map(|word| &mut word.spellings).for_each(join);
    story.directions.values_mut().flat_map(|way| &mut way.spellings).for_each(join);
    for form in draft.commands.values_mut().flat_map(|command| &mut command.forms) {
        form.spellings.iter_mut().for_each(join);
        for slot in form.patterns.iter_mut().flatten() {
            if let Slot::Word(spellings) = slot {
                spellings.iter_mut().for_each(join);
            }
        }
    }
}
