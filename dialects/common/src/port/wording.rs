//! The words of a text that are known before it is printed.

use indexmap::IndexSet;
use koine_core::story::*;
use koine_formatter::SOFT_HYPHEN;
use koine_formatter::german::{self, Article, Case, Gender, Noun};

/// The text with its first letter in upper case.
pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// A thing's name with `^` and `~` for its endings. It must have been [fixed](fix_names).
fn pattern(thing: &Thing) -> String {
    String::from_iter(thing.label.parts.iter().filter_map(Part::pattern)).replace(SOFT_HYPHEN, "")
}

fn noun(thing: &Thing) -> Option<Noun> {
    let noun = Noun::new(pattern(thing), thing.gender?, thing.articles);
    Some(thing.plural.iter().fold(noun, Noun::with_plural))
}

/// A thing's name, with an article and in a case.
pub fn phrase(thing: &Thing, article: Article, case: Case) -> String {
    match noun(thing) {
        Some(noun) => noun.phrase(article, case),
        None => format!("{} {}", article.preposition(), thing.label.excerpt()).trim().into(),
    }
}

/// So many of a thing, by its name or its plural.
pub fn counted(thing: &Thing, count: i32, case: Case) -> String {
    let counted = noun(thing).and_then(|noun| noun.counted(count, case));
    counted.unwrap_or_else(|| format!("{count} {}", thing.label.excerpt()))
}

/// The gender that pronouns and verbs agree with.
pub fn gender(thing: &Thing) -> Gender {
    thing.gender.unwrap_or(Gender::Neuter)
}

/// What the part prints, if that depends on nothing.
pub fn fixed(part: &Part, story: &Story) -> Option<String> {
    let thing = |subject: &Subject| match subject {
        Subject::Thing(Expr::Value(Value::Thing(name))) => story.things.get(name),
        _ => None,
    };
    let plain = |text: &Text| text.parts.iter().map(|part| fixed(part, story)).collect();
    match part {
        Part::Plain(text) => Some(text.clone()),
        Part::Capital(parts) => {
            let words: Option<String> = parts.iter().map(|part| fixed(part, story)).collect();
            Some(capitalised(&words?))
        }
        Part::Number(Expr::Value(Value::Number(number)), numeral) => Some(numeral.spell(*number)),
        Part::Number(Expr::Value(Value::Nothing), numeral) => Some(numeral.spell(0)),
        Part::Noun(subject, article, case) => Some(phrase(thing(subject)?, *article, *case)),
        Part::Pronoun(subject, case) => {
            Some(german::pronoun(gender(thing(subject)?), *case).into())
        }
        Part::Agree(subject, one, several) => {
            Some(german::verb_form(gender(thing(subject)?), one, several).into())
        }
        Part::AgreeWithCount(Expr::Value(count), one, several) => {
            Some(if *count == Value::Number(1) { one } else { several }.clone())
        }
        Part::Count(Expr::Value(count), subject, case) => {
            let count = if let Value::Number(count) = count { *count } else { 0 };
            Some(counted(thing(subject)?, count, *case))
        }
        Part::Label(Expr::Value(value)) => match value {
            Value::Thing(name) => {
                Some(phrase(story.things.get(name)?, Article::Bare, Case::Nominative))
            }
            Value::Place(name) => Some(story.places.get(name)?.label.excerpt()),
            Value::Direction(name) => Some(story.directions.get(name)?.label.excerpt()),
            Value::State(name) => Some(story.states.get(name)?.label.excerpt()),
            Value::Verb(name) => Some(story.verbs.get(name)?.label.excerpt()),
            Value::Word(name) => Some(story.words.get(name)?.spellings.first()?.to_lowercase()),
            Value::Text(name) => {
                let text = &story.texts.get(name)?.text;
                let is_flat = text.parts.iter().all(|part| matches!(part, Part::Plain(_)));
                is_flat.then(|| plain(text)).flatten()
            }
            _ => Some(String::new()),
        },
        _ => None,
    }
}

/// Writes out the parts that are [`fixed`], and joins them.
pub fn settle(parts: &[Part], story: &Story) -> Vec<Part> {
    let mut settled: Vec<Part> = Vec::new();
    for part in parts {
        match (fixed(part, story), settled.last_mut()) {
            (Some(text), Some(Part::Plain(before))) => *before += &text,
            (Some(text), _) => settled.extend((!text.is_empty()).then_some(Part::Plain(text))),
            (None, _) => settled.push(part.clone()),
        }
    }
    settled
}

/// Makes every inflected word name its subject. One that has none before it in its text gets `usual`.
pub fn name_subjects(story: &mut Story, usual: &Expr) {
    fn name(parts: &mut [Part], previous: &mut Subject, count: &mut Option<Expr>) {
        for part in parts {
            let counted =
                if let Part::Count(number, ..) = part { Some(number.clone()) } else { None };
            match part {
                Part::Capital(inner) => name(inner, previous, count),
                Part::Agree(Subject::Previous, one, several) if let Some(count) = count => {
                    *part = Part::AgreeWithCount(count.clone(), one.clone(), several.clone());
                }
                Part::Noun(subject, ..)
                | Part::Count(_, subject, _)
                | Part::Pronoun(subject, _)
                | Part::Agree(subject, ..) => {
                    if *subject == Subject::Previous {
                        subject.clone_from(previous);
                    }
                    (*previous, *count) = (subject.clone(), counted);
                }
                Part::List(attribute, _) => *previous = Subject::List(attribute.clone()),
                _ => {}
            }
        }
    }
    story.rewrite(&mut |node| {
        if let NodeMut::Text(text) = node {
            name(&mut text.parts, &mut Subject::Thing(usual.clone()), &mut None);
        }
    });
}

/// Leaves only fixed words and endings in the names of places and things. Gives the positions of
/// those that had more, which now keep the words that they always have.
pub fn fix_names(story: &mut Story) -> Vec<Span> {
    fn gather(parts: &[Part], story: &Story, depth: usize, out: &mut Vec<Part>) -> bool {
        let mut is_whole = true;
        for part in parts {
            let inner = match part {
                Part::Include(name) => story.texts.get(name).map(|passage| &passage.text),
                Part::Call(name, _) => match story.routines.get(name).map(|it| &it.body[..]) {
                    Some([Statement { action: Action::Print(text, _), .. }]) => Some(text),
                    _ => None,
                },
                _ => None,
            };
            match (inner.filter(|_| depth > 0), fixed(part, story)) {
                (Some(text), _) => is_whole &= gather(&text.parts, story, depth - 1, out),
                (_, Some(text)) => out.push(Part::Plain(text)),
                _ if part.pattern().is_some() => out.push(part.clone()),
                _ => is_whole &= matches!(part, Part::Control(_)),
            }
        }
        is_whole
    }
    const DEEPEST: usize = 4;
    let labels = story.places.values().map(|it| (it.at, &it.label));
    let labels = labels.chain(story.things.values().map(|it| (it.at, &it.label)));
    let (mut names, mut changed) = (Vec::new(), Vec::new());
    for (at, label) in labels {
        let is_whole = gather(&label.parts, story, DEEPEST, names.push_mut(Vec::new()));
        changed.extend((!is_whole).then_some(at));
    }
    let labels = story.places.values_mut().map(|it| &mut it.label);
    let labels = labels.chain(story.things.values_mut().map(|it| &mut it.label));
    labels.zip(names).for_each(|(label, parts)| label.parts = parts);
    changed
}

/// The words that name a thing in a sentence, in lower case.
#[derive(Clone, Debug, Default)]
pub struct Words {
    /// Its nouns, with the forms and compounds that its name has.
    pub nouns: IndexSet<String>,
    /// Its adjectives, with each ending.
    pub adjectives: IndexSet<String>,
}

impl Words {
    /// For a parser that knows only whole words.
    pub fn of(thing: &Thing, language: &Language) -> Words {
        const CASES: [Case; 3] = [Case::Nominative, Case::Accusative, Case::Dative];
        let lower = |word: &str| word.trim_matches(|c: char| !c.is_alphanumeric()).to_lowercase();
        let vocabulary = &thing.vocabulary;
        let mut words = Words::default();
        let name = pattern(thing);
        let is_noun = |word: &&str| word.starts_with(char::is_uppercase) && !word.contains('^');
        let plain = || name.split(' ').filter(|word| !word.contains('^'));
        let head = plain().position(|word| is_noun(&word)).or(plain().count().checked_sub(1));
        let heads = head.and_then(|head| plain().nth(head)).into_iter();
        for head in heads.chain(thing.plural.iter().flat_map(|it| it.split(' ').find(is_noun))) {
            let noun = Noun::new(head, gender(thing), german::ArticleKind::Proper);
            words.nouns.extend(CASES.map(|case| lower(&noun.phrase(Article::Bare, case))));
        }
        let nouns = || vocabulary.nouns.iter().flat_map(|(noun, _)| noun.split(' ')).map(lower);
        words.nouns.extend(nouns());
        let first = nouns().next().unwrap_or_default();
        words.nouns.extend(vocabulary.prefixes.iter().map(|prefix| lower(prefix) + &first));
        let printed = name.split(' ').filter_map(|word| word.strip_suffix('^')).map(lower);
        for stem in vocabulary.adjectives.iter().map(|word| lower(word)).chain(printed) {
            let stem = stem.strip_suffix('e').unwrap_or(&stem);
            words
                .adjectives
                .extend(language.adjective_endings.iter().map(|end| format!("{stem}{end}")));
        }
        words.nouns.retain(|word| !word.is_empty());
        words
    }
}

/// The ways to type a word: as it is, and with its special letters spelt out.
pub fn spellings(word: &str, language: &Language) -> IndexSet<String> {
    let lower = word.to_lowercase();
    let spelt = language
        .letters
        .iter()
        .fold(lower.clone(), |word, (letter, plain)| word.replace(*letter, plain));
    IndexSet::from([lower, spelt])
}

/// The ways to type a verb's first word, whose ending is optional.
pub fn verb_spellings(word: &str, language: &Language) -> IndexSet<String> {
    let ending = &language.verb_ending;
    let stem = word.strip_suffix(&**ending).filter(|stem| stem.chars().count() > 1);
    [word].into_iter().chain(stem).flat_map(|word| spellings(word, language)).collect()
}
