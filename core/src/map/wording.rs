//! What places, directions and commands are called on a map.

use std::collections::HashMap;

use koine_formatter::Control;

use super::Means;
use super::cases::{Case, Noun, Trigger, place_of};
use crate::story::*;

/// A longer word for a direction is no abbreviation.
const SHORT_LETTERS: usize = 2;

/// The place's own label, or else its first words.
pub fn title(place: &Place) -> Option<String> {
    let printed = place.hooks.values().flatten().filter_map(|statement| match &statement.action {
        Action::Print(text, _) => Some(text),
        _ => None,
    });
    let lines = printed.flat_map(|text| text.parts.split(|it| *it == Part::Control(Control::Line)));
    let lines = lines.map(|line| Text::from(line.to_vec()).excerpt());
    [place.label.excerpt()].into_iter().chain(lines).find(|it| it.contains(char::is_alphanumeric))
}

pub struct Wording<'a> {
    story: &'a Story,
    /// By place: the things that begin there.
    things: HashMap<usize, Vec<&'a Thing>>,
}

impl<'a> Wording<'a> {
    pub fn of(story: &'a Story) -> Wording<'a> {
        let mut things = HashMap::<_, Vec<_>>::new();
        for thing in story.things.values() {
            if let Some(place) = place_of(story, &thing.holder) {
                things.entry(place).or_default().push(thing);
            }
        }
        Wording { story, things }
    }

    /// What the player does in this case to go from one place to the other.
    pub fn means(&self, case: &Case<'_>, ends: [usize; 2]) -> Means {
        match case.trigger {
            Trigger::Unknown => Means::Event,
            Trigger::Direction(name) => direction(self.story, name),
            Trigger::Verb(name) => {
                self.command(name, case, ends).map_or(Means::Event, Means::Command)
            }
            Trigger::Link(text, button) => {
                let text = Some(text.excerpt()).filter(|text| !text.is_empty());
                Means::Link(text.unwrap_or_else(|| button.map_or("", Button::word).into()))
            }
        }
    }

    fn command(&self, verb: &VerbName, case: &Case<'_>, ends: [usize; 2]) -> Option<String> {
        let story = self.story;
        let spellings = &story.verbs.get(verb)?.spellings;
        // English games often make LEAVE a synonym of DROP, and use it for the way out.
        let leave = spellings.iter().find(|it| it.eq_ignore_ascii_case("leave"));
        let drops = |it: &Handler| it.handling == Handling::Drop && it.verb == *verb;
        let verb = leave.filter(|_| story.handlers.iter().any(drops)).or(spellings.first())?;
        let noun = case.noun.and_then(|noun| match noun {
            Noun::Word(word) => {
                let word = story.words.get(word)?;
                self.as_seen(word, case, ends).or_else(|| word.spellings.first().cloned())
            }
            Noun::Thing(thing) => {
                Some(story.things.get(thing)?.vocabulary.nouns.first()?.0.clone())
            }
        });
        let command = match (&story.grammar, noun) {
            (_, None) => verb.clone(),
            (Grammar::Sentences(language), Some(noun)) => {
                language.sentence(verb, [&*noun].into_iter())
            }
            (_, Some(noun)) => format!("{verb} {noun}"),
        };
        Some(command.to_lowercase())
    }

    /// The word as it is written where the way is. If only first letters count, one word may be
    /// STAIRS here and STAMPS there.
    fn as_seen(&self, word: &Word, case: &Case<'_>, ends: [usize; 2]) -> Option<String> {
        let story = self.story;
        let Grammar::TwoWords(grammar) = &story.grammar else { return None };
        let stems = Vec::from_iter(word.spellings.iter().map(|it| grammar.stem(it)));
        let needed = case.needs.iter().map(|need| &story.things[need.thing].label);
        let lying = self.things.get(&ends[0]).into_iter().flatten().map(|thing| &thing.label);
        let places = ends.into_iter().filter_map(|end| Some(&story.places.get_index(end)?.1.label));
        needed.chain(places).chain(lying).find_map(|label| {
            let label = label.excerpt();
            let words = label.split(|letter: char| !letter.is_alphanumeric());
            let ranked = words.filter(|it| !it.is_empty()).filter_map(|word| {
                Some((stems.iter().position(|stem| *stem == grammar.stem(word))?, word))
            });
            ranked.min_by_key(|(rank, _)| *rank).map(|(_, word)| word.into())
        })
    }
}

fn direction(story: &Story, name: &DirectionName) -> Means {
    let direction = story.directions.get(name);
    let label = direction.map(|it| it.label.excerpt()).filter(|label| !label.is_empty());
    let label = label.unwrap_or_else(|| name.to_string());
    let verb = direction.and_then(|it| it.verb.as_ref());
    let mut words = Vec::from_iter(direction.iter().flat_map(|it| &it.spellings));
    words.extend(verb.and_then(|it| story.verbs.get(it)).iter().flat_map(|it| &it.spellings));
    if let Grammar::TwoWords(grammar) = &story.grammar {
        let own = grammar.abbreviations.iter().filter(|(_, meant)| Some(meant) == verb);
        words.extend(own.map(|(word, _)| word));
    }
    let letters = |word: &&String| word.chars().count();
    let short = words.into_iter().filter(|it| (1..=SHORT_LETTERS).contains(&letters(it)));
    let short = short.min_by_key(letters).map_or_else(|| label.clone(), |it| it.to_uppercase());
    Means::Direction { label, short, bearing: direction.and_then(|it| it.bearing) }
}
