//! A keyword's spellings for TAG's parser, which compares words in its own way.
//!
//! Keywords lose their accents, so `är` is `ar`. TAG spells them out, so there it is `aer`.

use std::collections::{HashMap, HashSet};

use koine_common::Loss;
use koine_core::fold_keyword;
use koine_core::story::*;

use crate::text;

/// Rewrites the spellings of verbs or of nouns, of which the earlier outrank the later. Each is
/// kept with and without its accents, as far as TAG would not take it for another's.
pub(crate) fn respell(
    mut entries: Vec<(Span, &mut Vec<String>)>,
    language: &Language,
) -> Vec<Loss> {
    let key = |word: &str| match text::fold(word) {
        word if language.reflexives.contains(&word) => language.reflexives[0].clone(),
        word => word,
    };
    // The source too gives a spelling only to the first that has it.
    let mut heard = HashSet::new();
    for (_, spellings) in &mut entries {
        spellings.retain(|word| !word.trim().is_empty() && heard.insert(fold_keyword(word)));
    }
    // Plain spellings choose first, since they have no other way to be typed.
    let mut owners: HashMap<String, (usize, String)> = HashMap::new();
    for form in [fold_keyword, str::to_lowercase] {
        for (index, (_, spellings)) in entries.iter().enumerate() {
            for word in spellings.iter() {
                owners.entry(key(&form(word))).or_insert((index, word.clone()));
            }
        }
    }
    let mut losses = Vec::new();
    for (index, (at, spellings)) in entries.into_iter().enumerate() {
        for word in std::mem::take(spellings) {
            let mut forms = vec![word.to_lowercase(), fold_keyword(&word)];
            forms.dedup();
            let rival = |form: &String| owners.get(&key(form)).filter(|it| it.0 != index);
            let taken_for = forms.iter().find_map(rival).map(|(_, other)| other);
            forms.retain(|form| rival(form).is_none());
            losses.extend(taken_for.map(|other| {
                let way_out = forms.first().map(|form| format!(", so it must be typed `{form}`"));
                let message =
                    format!("TAG takes `{word}` for `{other}`{}", way_out.unwrap_or_default());
                Loss::new(message, at).about(&word)
            }));
            spellings.extend(forms);
        }
    }
    losses
}

/// The nouns that TAG keeps for the player.
pub(super) fn reflexive_nouns(story: &Story, language: &Language) -> Vec<Loss> {
    let mut losses = Vec::new();
    for Word { at, spellings } in story.words.values() {
        for word in spellings.iter().filter(|it| language.reflexives.contains(&fold_keyword(it))) {
            losses.push(Loss::new(format!("TAG takes `{word}` for the player"), *at).about(word));
        }
    }
    losses
}
