//! A keyword story's things, verbs and directions for TAG's parser.

use crate::syntax::built_in::{self as tag};
use crate::text;
use crate::write::{built_in_name, translate};
use koine_common::port::standard::*;
use koine_common::port::{Draft, Standard};
use koine_core::fold_keyword;
use koine_core::story::*;
use koine_formatter::german::{ArticleKind, Case, Gender};
use std::collections::HashSet;

pub(super) fn things(story: &mut Story) {
    let nouns = story.things.values().flat_map(|thing| &thing.vocabulary.nouns);
    let nouns = HashSet::<String>::from_iter(nouns.map(|(noun, _)| fold_keyword(noun)));
    for (name, thing) in &mut story.things {
        (thing.gender, thing.articles) = (Some(Gender::Neuter), ArticleKind::Proper);
        if thing.label.parts.is_empty() {
            thing.label = thing.vocabulary.nouns.first().map_or("?", |(noun, _)| noun).into();
        }
        if has(thing, UNLISTED) {
            thing.attributes.retain(|name| name.as_str() != UNLISTED);
            let silence = vec![Statement::print(Vec::new(), Ending::Space)];
            let is_placed = thing.holder != Value::Nothing;
            thing.hooks.splice(..0, is_placed.then(|| (INITIAL.into(), silence)));
        }
        // A name that lacks its own noun is taken for another word of it, unless it is in a string.
        let label = thing.label.excerpt();
        let words = Vec::from_iter(label.split(|c: char| !c.is_alphanumeric()).map(fold_keyword));
        let is_own = |word: &String| thing.vocabulary.nouns.iter().any(|(noun, _)| noun == word);
        if !words.iter().any(is_own) && words.iter().any(|word| nouns.contains(word)) {
            let string = TextName::from(format!("{name} name"));
            let text =
                std::mem::replace(&mut thing.label, vec![Part::Include(string.clone())].into());
            story.texts.insert(string, Passage { library: false, text });
        }
    }
}

/// Any verb takes any thing, or none, as in the source.
pub(super) fn commands(draft: &mut Draft, with_second: &HashSet<VerbName>) {
    let mut language = text::language(None);
    language.skims = true;
    let thing = Token::Thing(Case::Accusative, Range::Anywhere);
    let commands = &draft.commands;
    let standard = |name: &VerbName| commands.get(name).and_then(|command| command.standard);
    let is_usual = draft.story.texts.get(REFUSAL).is_none_or(|it| !it.text.at.is_authors());
    let refusal = [Statement::print(vec![Part::Include(REFUSAL.into())], Ending::Space)];
    let verbs = &mut draft.story.verbs;
    verbs.retain(|name, _| !standard(name).is_some_and(Standard::is_service));
    // The earlier command wins a word, and those of the library bring short ones, such as `l`.
    verbs.sort_by_cached_key(|name, _| match standard(name) {
        Some(Standard::Look) => 3,
        Some(Standard::Examine) => 2,
        other => u8::from(other.is_some()),
    });
    let mut spellings = Vec::new();
    for (name, verb) in verbs.iter_mut() {
        verb.label = Text::default();
        // TAG has a reply of its own for a command without rules.
        verb.hooks.retain(|_, rules| !is_usual || rules[..] != refusal);
        // The verb for going keeps TAG's pattern, and shares its words with that for going to a thing.
        if standard(name) != Some(Standard::Go) {
            let pair = with_second.contains(name).then(|| vec![thing.clone(); 2]);
            verb.patterns =
                [vec![thing.clone()]].into_iter().chain(pair).chain([Vec::new()]).collect();
            spellings.push((verb.library, verb.at, &mut verb.spellings));
        }
    }
    spellings.sort_by_key(|(is_librarys, ..)| *is_librarys);
    let spellings = spellings.into_iter().map(|(_, at, spellings)| (at, spellings)).collect();
    draft.losses.extend(translate::spellings::respell(spellings, &language));
    verbs.retain(|name, verb| standard(name).is_none() || !verb.spellings.is_empty());
    draft.story.grammar = Grammar::Sentences(Box::new(language));
}

/// A direction that TAG has keeps those of its German words that mean nothing else here.
pub(super) fn directions(story: &mut Story) {
    let verbs = story.verbs.values().flat_map(|verb| &verb.spellings);
    let ways = story.directions.values().flat_map(|direction| &direction.spellings);
    let taken = HashSet::<String>::from_iter(verbs.chain(ways).map(|word| text::fold(word)));
    for direction in story.directions.values_mut() {
        let label = direction.label.excerpt().to_lowercase();
        let typed =
            direction.spellings.iter().flat_map(|word| [word.to_lowercase(), fold_keyword(word)]);
        direction.spellings = indexmap::IndexSet::<String>::from_iter(typed).into_iter().collect();
        // It prints as its first word.
        direction.spellings.sort_by_key(|word| *word != label);
        direction.spellings.extend(direction.spellings.is_empty().then_some(label));
    }
    for (name, mut usual) in tag::story().directions {
        let count = usual.spellings.len();
        usual.spellings.retain(|word| !taken.contains(&text::fold(word)));
        let is_declared = story.directions.values().any(|own| own.bearing == usual.bearing);
        if !is_declared && usual.spellings.len() < count {
            story.directions.insert(built_in_name(name.as_str()), usual);
        }
    }
}
