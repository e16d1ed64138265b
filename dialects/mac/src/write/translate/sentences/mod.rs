//! A sentence parser made of MAC rules.
//!
//! The rules find out what each of MAC's three nouns can be, match that against the verb's forms,
//! and check that the things are within reach. Then the story responds as if its own parser had run.

mod ambiguity;
mod forms;
mod lexicon;
mod rules;

use std::collections::HashMap;

use indexmap::{IndexMap, IndexSet};
use koine_common::Loss;
use koine_common::passes::edit::{Additions, COUNTER, field};
use koine_core::story::*;

use self::ambiguity::Disambiguation;
use self::forms::{Form, Harm, Item, SLOTS};
use self::lexicon::{Lexicon, Meaning};
use super::Typed;
use super::fields::{NOUNS, respond_after};
use crate::syntax::game::HIGHEST;
use crate::syntax::vocabulary::fold;

/// The player can type each number up to this, and any other that a rule mentions.
const LOW_NUMBERS: i32 = 20;

/// The variables for one of MAC's nouns.
struct Slot {
    word: Expr,
    thing: VariableName,
    /// The thing that this word and the next name together.
    described: VariableName,
    /// The ambiguity of the thing, coded as [`ambiguity`] says.
    ambiguity: VariableName,
    direction: VariableName,
    /// One more than the number, so that 0 is none.
    number: VariableName,
}

struct Parser<'a> {
    story: &'a Story,
    language: &'a Language,
    /// What each of the game's nouns can be.
    words: IndexMap<WordName, Meaning>,
    /// For each thing, the positions of the words that are its nouns or adjectives.
    words_of: Vec<Vec<usize>>,
    /// The positions of the words that are prepositions or particles, by their spellings.
    small_words: HashMap<String, Vec<usize>>,
    slots: [Slot; SLOTS],
    /// The story's variables for the parts of a command.
    fields: IndexMap<Field, VariableName>,
    /// For the first and second thing: 1 if it must be in sight, 2 if within reach too.
    needs: [VariableName; 2],
    pronouns: Vec<VariableName>,
    rivals: Disambiguation,
}

pub fn to_keywords(story: &mut Story, losses: &mut Vec<Loss>) -> Typed {
    koine_common::passes::choose_among_alike(story);
    let Grammar::Sentences(language) = std::mem::replace(&mut story.grammar, Grammar::Keywords)
    else {
        return Typed { verbs: Vec::new(), words: Vec::new() };
    };
    let mut lexicon = Lexicon::of(story, &language, numbers(story, losses));
    let with_adjectives = lexicon.words.values().any(|meaning| !meaning.adjective_of.is_empty());
    let all_forms = forms::of(story, &language, with_adjectives);
    let dropped = forms::dropped_words(&all_forms, &lexicon);
    let mut verbs: IndexMap<Vec<Form>, Vec<String>> = IndexMap::new();
    let (mut seen, mut lost) = (IndexSet::new(), IndexSet::new());
    for (word, group) in all_forms.iter().filter(|(word, _)| seen.insert(fold(word))) {
        let (kept, misread) = forms::project(group, &dropped);
        lost.extend(misread.into_iter().map(|(form, harm)| {
            let is_sayable = kept.iter().any(|other| other.reading == form.reading);
            let is_lengthy = harm == Harm::Misread && is_sayable;
            (&form.reading.verb, if is_lengthy { Harm::Lengthy } else { harm })
        }));
        verbs.entry(kept).or_default().push(word.clone());
    }
    for item in all_forms.values().flatten().flat_map(|form| &form.items) {
        let Item::Small(spellings) = item else { continue };
        for word in spellings.iter().filter(|word| !dropped.contains(*word)) {
            lexicon.add(word, |meaning| meaning.small = Some(word.clone()));
        }
    }
    report(story, &lost, losses);
    for (name, verb) in &story.verbs {
        if verb.patterns.iter().any(|pattern| Token::take_either_order(pattern)) {
            let message = format!(
                "MAC skips articles, so `{name}` takes its objects only in the order of its pattern"
            );
            losses.push(Loss::new(message, verb.at));
        }
    }

    let fields = take_fields(story);
    let verb = Expr::variable(field(story, Field::Verb, Kind::Reference));
    let nouns = NOUNS.map(|noun| Expr::variable(field(story, noun, Kind::Reference)));
    let mut words = IndexMap::new();
    for (meaning, spellings) in lexicon.synonyms() {
        let name = WordName::from(format!("typed {}", spellings[0]));
        story.words.insert(name.clone(), Word { spellings, ..Word::default() });
        words.insert(name, meaning.clone());
    }
    let mut first_words = Vec::new();
    for (forms, spellings) in verbs {
        let name = VerbName::from(format!("typed {}", spellings[0]));
        story.verbs.insert(name.clone(), Verb { spellings, library: true, ..Verb::default() });
        first_words.push((name, forms));
    }

    let mut additions = Additions::to(story);
    let mut number = 0;
    let slots = nouns.map(|word| {
        number += 1;
        let mut scratch = |what: &str, kind| additions.scratch(&format!("{what}{number}"), kind);
        let (thing, described) = (scratch("thing", Kind::Thing), scratch("pair", Kind::Thing));
        Slot {
            word,
            thing,
            described,
            ambiguity: scratch("doubt", COUNTER),
            direction: scratch("way", Kind::Reference),
            number: scratch("number", COUNTER),
        }
    });
    let needs = ["needs1", "needs2"].map(|name| additions.scratch(name, COUNTER));
    let pronouns = language.pronouns.iter().map(|(word, _)| word);
    let pronouns = pronouns.map(|it| additions.lasting(it, Kind::Thing, Value::Nothing)).collect();
    let rivals = Disambiguation::new(story, &words, fields.values().chain(&needs), &mut additions);
    let (mut words_of, mut small_words) = (vec![Vec::new(); story.things.len()], HashMap::new());
    for (position, meaning) in words.values().enumerate() {
        let things: IndexSet<_> = meaning.noun_of.iter().chain(&meaning.adjective_of).collect();
        things.into_iter().for_each(|&thing| words_of[thing].push(position));
        if let Some(word) = &meaning.small {
            small_words.entry(word.clone()).or_insert_with(Vec::new).push(position);
        }
    }
    let parser = Parser {
        story,
        language: &language,
        words,
        words_of,
        small_words,
        slots,
        fields,
        needs,
        pronouns,
        rivals,
    };
    let mut block = parser.classify();
    for (name, forms) in &first_words {
        let rules = forms.iter().map(|form| parser.matching(form)).collect();
        block.push(Statement::when(verb.clone().is(Value::Verb(name.clone())), rules));
    }
    block.extend(parser.take_answer(&verb));
    block.extend(parser.check(verb));
    let typed = Typed {
        verbs: first_words.into_iter().map(|(name, _)| name).collect(),
        words: parser.words.into_keys().collect(),
    };
    additions.finish(story);
    respond_after(story, block);
    typed
}

/// Turns the variables that the parser filled into ordinary ones.
fn take_fields(story: &mut Story) -> IndexMap<Field, VariableName> {
    for (needed, kind) in
        [(Field::Verb, Kind::Reference), (Field::First, Kind::Thing), (Field::Second, Kind::Thing)]
    {
        field(story, needed, kind);
    }
    let variables = story.variables.iter_mut();
    variables.filter_map(|(name, variable)| Some((variable.field.take()?, name.clone()))).collect()
}

/// The numbers that can be typed.
fn numbers(story: &Story, losses: &mut Vec<Loss>) -> IndexSet<i32> {
    let counting = story
        .verbs
        .iter()
        .filter(|(_, verb)| verb.patterns.iter().flatten().any(|token| *token == Token::Number));
    let (mut footnotes, mut mentioned) = (IndexSet::new(), Vec::new());
    story.walk(&mut |node, at| match node {
        Node::Part(Part::Footnote(text)) => _ = footnotes.insert(text),
        Node::Expr(Expr::Value(Value::Number(number @ 0..HIGHEST))) if at.is_authors() => {
            mentioned.push(*number)
        }
        _ => {}
    });
    let mut numbers = IndexSet::new();
    for (name, verb) in counting {
        numbers.extend(0..=footnotes.len() as i32 + 2);
        if !verb.library {
            numbers.extend((0..=LOW_NUMBERS).chain(mentioned.drain(..)));
            let message = format!(
                "`{name}` takes only the numbers up to {LOW_NUMBERS} and those that a rule mentions"
            );
            losses.push(Loss::new(message, verb.at));
        }
    }
    numbers
}

fn report(story: &Story, harmed: &IndexSet<(&VerbName, Harm)>, losses: &mut Vec<Loss>) {
    let nonsense = "nonsense is refused differently: MAC skips unknown words, and does not ask for missing ones";
    losses.push(Loss::new(nonsense, Span::default()));
    for verb in story.verbs.values() {
        let signs = verb.spellings.iter().filter(|spelling| lexicon::words(spelling).is_empty());
        losses.extend(signs.map(|sign| {
            Loss::new(
                format!("`{sign}` is no verb in MAC, which reads only letters and digits"),
                verb.at,
            )
        }));
    }
    for &(name, harm) in harmed {
        let at = story.verbs.get(name).map(|verb| verb.at).unwrap_or_default();
        let (what, at) = match harm {
            Harm::Misread => (format!("some ways of saying `{name}`"), at),
            Harm::Simplified => (format!("a preposition of `{name}`, which is skipped"), at),
            Harm::Lengthy => (
                "some long sentences; leave out a particle, an adjective or its noun".into(),
                Span::default(),
            ),
        };
        losses.push(Loss::new(format!("MAC's three nouns are too few for {what}"), at));
    }
}
