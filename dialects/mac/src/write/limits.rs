//! The limits of MAC's vocabulary, settings and numbers, and where a story passes them.

use std::collections::{HashMap, HashSet};

use koine_common::Loss;
use koine_common::losses::{self, Spelling, merged, sentence_key};
use koine_common::passes::alike_things;
use koine_core::story::*;

use super::prose;
use crate::syntax::game::{Game, HIGHEST};
use crate::syntax::vocabulary::fold;

/// The original M.A.C.'s limit.
const MOST_MESSAGES: usize = 511;
/// The things that a question names. Each choice among them is a message of its own.
pub const MOST_RIVALS: usize = 4;

pub const VALUES: &str = "places, things and words";

/// Variables hold the numbers of places and things, and a larger one would be cut.
pub fn check_size(story: &Story) -> Result<(), Loss> {
    let Story { places, things, directions, states, verbs, words, .. } = story;
    let world = places.len() + things.len() + [Value::Carried, Value::Worn].len();
    let values = world + directions.len() + states.len() + verbs.len() + words.len();
    check_count(values, VALUES)
}

/// Refuses a story that has more of something than MAC can number.
pub fn check_count(count: usize, what: &str) -> Result<(), Loss> {
    if count <= HIGHEST as usize {
        return Ok(());
    }
    let message = format!("MAC can number only {HIGHEST} {what}, not {count}");
    Err(Loss::new(message, Span::default()))
}

/// Runs a pass that numbers something in variables of its own, and checks those numbers.
pub fn check_numbering<T>(
    story: &mut Story,
    what: &str,
    pass: fn(&mut Story) -> T,
) -> Result<T, Loss> {
    let (known, mut highest) = (story.variables.len(), 0);
    let result = pass(story);
    story.effects(&mut |effect| {
        if let Effect::Writes(Lvalue::Variable(name), NewValue::Of(value)) = effect
            && let Expr::Value(Value::Number(number)) = value
            && story.variables.get_index_of(name) >= Some(known)
        {
            highest = highest.max(*number);
        }
    });
    check_count(highest as usize, what).map(|()| result)
}

pub fn losses(story: &Story, game: &Game) -> Vec<Loss> {
    let Presentation { title, prompt, link_colour, .. } = &story.presentation;
    let is_changed = |text: &String| prose::value(text).trim_end_matches('|') != text;
    let messages = game.messages.len();
    let general = [
        link_colour.map(|_| "MAC has no colour for links".into()),
        title
            .iter()
            .chain([prompt])
            .any(is_changed)
            .then(|| "MAC's title and prompt cannot hold `|` or a line break".into()),
        (messages > MOST_MESSAGES).then(|| {
            format!("the game has {messages} messages; the original M.A.C. takes {MOST_MESSAGES}")
        }),
    ];
    let mut losses =
        Vec::from_iter(general.into_iter().flatten().map(|it| Loss::new(it, Span::default())));
    losses.extend(second_screen(story));
    if let Grammar::Sentences(language) = &story.grammar {
        losses.extend(words(story, language));
        losses.extend(crowded_nouns(story, language));
        losses.extend(governing_particles(story));
        losses.extend(topics(story));
    }
    losses
}

fn second_screen(story: &Story) -> Option<Loss> {
    let (mut upper, mut lower) = (None, None);
    story.walk(&mut |node, at| match node {
        Node::Part(Part::Picture(Picture { screen: Some(Screen::Lower), .. })) => {
            lower = lower.or(Some(at))
        }
        Node::Part(Part::Picture(_)) => upper = Some(at),
        _ => {}
    });
    upper.and(lower).map(|at| Loss::new("MAC shows the pictures of both screens on one", at))
}

fn words(story: &Story, language: &Language) -> Vec<Loss> {
    let (verbs, things) = (losses::verb_spellings(story), losses::thing_spellings(story));
    let key = |word: &str| sentence_key(word, language);
    let stem = |word: &str| {
        let key = key(word);
        key.strip_suffix(&language.verb_ending).filter(|it| it.len() > 1).unwrap_or(&key).to_owned()
    };
    let mut lost = Vec::new();
    for (one, other) in [merged(&verbs, &key, &fold), merged(&things, &key, &fold)].concat() {
        let (word, other) = (one.word, other.word);
        lost.push(one.loss(format!("MAC ignores accents, so `{word}` and `{other}` are one word")));
    }
    let own = Vec::from_iter(verbs.iter().copied().filter(|verb| verb.at.is_authors()));
    for (one, other) in merged(&own, &key, &stem) {
        lost.push(one.loss(format!("`{}` and `{}` are one verb in MAC", one.word, other.word)));
    }

    let is_authors = |spelling: &&Spelling<'_>| spelling.at.is_authors();
    for spelling in verbs.iter().chain(&things).filter(is_authors) {
        let word = spelling.word.trim_matches(|letter: char| !letter.is_alphanumeric());
        if word.contains('-') {
            let joined = word.replace('-', "");
            let message =
                format!("a word ends at a hyphen in MAC, so `{word}` is typed `{joined}`");
            lost.push(spelling.loss(message));
        }
    }
    let player = language.player.as_ref().and_then(|name| story.things.get_index_of(name));
    let pronouns = language.pronouns.iter().map(|(pronoun, _)| pronoun);
    let small: HashSet<_> = pronouns.chain(&language.fillers).collect();
    for spelling in things.iter().filter(is_authors).filter(|it| Some(it.meaning) != player) {
        let nouns = &story.things[spelling.meaning].vocabulary.nouns;
        if small.contains(&key(spelling.word)) && nouns.iter().any(|it| it.0 == spelling.word) {
            let message =
                format!("MAC takes the noun `{}` for an article or a pronoun", spelling.word);
            lost.push(spelling.loss(message));
        }
    }
    for way in story.directions.values().filter(|way| !way.library) {
        for phrase in way.spellings.iter().filter(|it| it.trim().contains(' ')) {
            let message =
                format!("a direction is one word in MAC, so `{phrase}` is not understood");
            lost.push(Loss::new(message, way.at).about(phrase));
        }
    }
    lost
}

/// Each noun that more things have than a question names, at the first thing too many.
fn crowded_nouns(story: &Story, language: &Language) -> Vec<Loss> {
    let alike = alike_things(story);
    let copies: HashSet<_> = alike.iter().flat_map(|things| &things[1..]).collect();
    let (mut owners, mut lost) = (HashMap::<_, usize>::new(), Vec::new());
    for (_, thing) in story.things.iter().filter(|(name, _)| !copies.contains(name)) {
        for (noun, _) in &thing.vocabulary.nouns {
            let count = owners.entry(sentence_key(noun, language)).or_default();
            *count += 1;
            if *count == MOST_RIVALS + 1 {
                let message = format!(
                    "MAC asks about only {MOST_RIVALS} of the things that `{noun}` names; \
                     the others need their adjective"
                );
                lost.push(Loss::new(message, thing.at).about(noun));
            }
        }
    }
    lost
}

fn topics(story: &Story) -> impl Iterator<Item = Loss> {
    let is_topic = |token: &Token| matches!(token, Token::Thing(_, Range::Topic));
    let verbs =
        story.verbs.iter().filter(move |(_, it)| it.patterns.iter().flatten().any(is_topic));
    verbs.map(|(name, verb)| {
        Loss::new(format!("in MAC the topic of `{name}` must be the name of a thing"), verb.at)
    })
}

/// "Zieh an der Schnur" has the words of wearing, and only its thing shows that it is pulling.
fn governing_particles(story: &Story) -> Vec<Loss> {
    let mut particles = HashMap::new();
    for (name, verb) in story.verbs.iter().filter(|(_, verb)| verb.library) {
        particles.extend(verb.spellings.iter().map(|spelling| (spelling.as_str(), name)));
    }
    let mut lost = Vec::new();
    for (name, verb) in story.verbs.iter().filter(|(_, verb)| verb.library) {
        let prepositions = verb.patterns.iter().filter_map(|pattern| match &pattern[..] {
            [Token::Preposition(word), Token::Thing(..)] => {
                story.words.get(word)?.spellings.first()
            }
            _ => None,
        });
        let mut phrases = prepositions
            .flat_map(|word| verb.spellings.iter().map(move |first| format!("{first} {word}")));
        lost.extend(phrases.find_map(|phrase| {
            let other = particles.get(phrase.as_str()).filter(|other| **other != name)?;
            let message = format!("in MAC `{phrase}` and a thing means `{other}`, never `{name}`");
            Some(Loss::new(message, Span::default()))
        }));
    }
    lost
}
