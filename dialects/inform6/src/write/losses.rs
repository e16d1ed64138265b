//! What the Z-machine or the runtime does otherwise than the story asks.

use koine_common::Loss;
use koine_common::losses::{self, merged, sentence_key};
use koine_core::story::*;
use koine_formatter::{PROTECTED_SPACE, SOFT_HYPHEN};

use super::sentences;

/// The questions that the runtime asks in the story's words. The interpreter asks the others.
pub(super) const QUESTIONS: [Phrase; 3] =
    [Phrase::ConfirmQuit, Phrase::OfferSave, Phrase::OfferRestart];

const NO_SLOTS: &str = "the interpreter asks for a file, in place of the story's slots";

/// Looks at the story before any pass, while its texts are still the author's.
pub(super) fn of(story: &Story) -> Vec<Loss> {
    let mut losses = settings(story);
    let mut wrapping = vec![
        (SOFT_HYPHEN, "soft hyphens are dropped, here and elsewhere"),
        (PROTECTED_SPACE, "a line may break at a protected space, here and elsewhere"),
    ];
    story.walk(&mut |node, at| match node {
        Node::Statement(statement) => {
            losses.extend(of_action(&statement.action, at).map(|message| Loss::new(message, at)));
        }
        Node::Part(Part::Plain(text)) if at.is_authors() => {
            let used = wrapping.extract_if(.., |(sign, _)| text.trim_start().contains(*sign));
            losses.extend(used.map(|(_, message)| Loss::new(message, at)));
        }
        _ => {}
    });
    if let Grammar::Sentences(language) = &story.grammar {
        let key = |word: &str| sentence_key(word, language);
        for spellings in [losses::verb_spellings(story), losses::thing_spellings(story)] {
            for (one, other) in merged(&spellings, &key, &|word| sentences::fold(word, language)) {
                let (word, other) = (one.word, other.word);
                losses.push(
                    one.loss(format!("signs are ignored, so `{word}` and `{other}` are one word")),
                );
            }
        }
    }
    losses
}

fn of_action(action: &Action, at: Span) -> Option<String> {
    Some(match action {
        Action::End(Some(result)) => format!("the story ends without its result `{result}`"),
        Action::Pause(_) => "a pause only ends the line, and does not wait".into(),
        Action::Service(Service::LoadInPlace(_)) => {
            "play goes on from where the game was saved, so what follows loading is not done".into()
        }
        Action::Service(Service::Save | Service::Load) if at.is_authors() => NO_SLOTS.into(),
        _ => return None,
    })
}

fn settings(story: &Story) -> Vec<Loss> {
    let Presentation { foreground, background, link_colour, dialogues, .. } = &story.presentation;
    let colour = foreground.or(*background).or(*link_colour);
    let message = "the screen's colours become the interpreter's";
    let mut losses = Vec::from_iter(colour.map(|_| Loss::new(message, Span::default())));
    for (_, text) in dialogues.phrases.iter().filter(|(phrase, _)| !QUESTIONS.contains(phrase)) {
        let at = match &text.parts[..] {
            [Part::Include(name)] if let Some(passage) = story.texts.get(name) => passage.text.at,
            _ => text.at,
        };
        let message = "the interpreter saves and loads in its own words, without this text";
        losses.extend(at.is_authors().then(|| Loss::new(message, at)));
    }
    losses
}
