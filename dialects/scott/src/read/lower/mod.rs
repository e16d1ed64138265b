//! From a [`Database`] to the [`Story`] that it means.

mod rules;

use std::collections::{BTreeSet, HashSet};

use indexmap::IndexMap;
use koine_core::story::*;
use koine_formatter::Control;

use crate::library;
use crate::syntax::database::*;
use crate::syntax::names::{self, WAYS};
use crate::syntax::vocabulary::Vocabulary;

/// A database with the facts about all of it that lowering needs.
pub struct Game<'a> {
    pub database: &'a Database,
    pub vocabulary: &'a Vocabulary,
    /// Whether the player can come to room 0, where items out of play are kept. Only then is it a
    /// place.
    enters_nowhere: bool,
}

pub fn story(database: &Database, vocabulary: &Vocabulary) -> Story {
    let enters = |operation| match operation {
        Operation::Die => database.rooms.len() == 1,
        other => matches!(other, Operation::Go(NOWHERE) | Operation::SwapRoom(_)),
    };
    let enters_nowhere = database.header.start == NOWHERE || database.operations().any(enters);
    let game = Game { database, vocabulary, enters_nowhere };

    let mut story = Story::default();
    story.library.name = crate::NAME.into();
    story.presentation.language = Some("en".into());
    super::credits::from_greeting(database, &mut story.presentation);
    story.start = Some(names::place(database.header.start));
    story.places = game.places();
    story.things = game.things();
    story.texts = game.messages();
    story.attributes.insert(names::TREASURE.into(), Attribute::default());
    game.add_vocabulary(&mut story);
    rules::add(&game, &mut story);
    library::install(&game, &mut story);
    story
}

/// A text keeps the line breaks that it has in the file, except at its start and end.
fn parts(text: &str) -> Vec<Part> {
    let lines = text.trim().lines().map(str::trim_end);
    let parts = lines.flat_map(|line| [Part::Control(Control::Line), line.into()]).skip(1);
    parts.filter(|part| *part != Part::from("")).collect()
}

fn on_one_line(text: &str) -> Text {
    Vec::from_iter(text.split_whitespace()).join(" ").as_str().into()
}

impl Game<'_> {
    pub fn holder(&self, location: Location) -> Value {
        match location {
            Location::Carried => Value::Carried,
            Location::Room(NOWHERE) if !self.enters_nowhere => Value::Nothing,
            Location::Room(room) => Value::Place(names::place(room)),
        }
    }

    /// The light, if the game has that many items.
    pub fn light(&self) -> Option<ItemNumber> {
        self.database.items.get(LIGHT.0).map(|_| LIGHT)
    }

    fn places(&self) -> IndexMap<PlaceName, Place> {
        let Database { header, rooms, items, .. } = self.database;
        let entered = rooms.iter().enumerate().skip((!self.enters_nowhere).into());
        let entered = entered.map(|(number, room)| (RoomNumber(number), place(room)));

        let put = self.database.operations().filter_map(|operation| match operation {
            Operation::Put(_, location) => Some(location),
            _ => None,
        });
        let used = items.iter().map(|item| item.location).chain(put).chain([header.treasure_room]);
        let missing: BTreeSet<RoomNumber> = used
            .filter_map(|location| match location {
                Location::Room(room) if room.0 >= rooms.len() => Some(room),
                _ => None,
            })
            .collect();
        let missing = missing.into_iter().map(|room| (room, Place::default()));
        entered.chain(missing).map(|(room, place)| (names::place(room), place)).collect()
    }

    fn things(&self) -> IndexMap<ThingName, Thing> {
        let thing = |item: &Item| Thing {
            at: item.text.at,
            label: on_one_line(&item.text.text),
            holder: self.holder(item.location),
            noun: self.vocabulary.nouns_of(item).first().copied().map(names::word),
            attributes: Vec::from_iter(item.is_treasure().then(|| names::TREASURE.into())),
            ..Thing::default()
        };
        let items = self.database.items.iter().enumerate();
        items.map(|(number, item)| (names::thing(ItemNumber(number)), thing(item))).collect()
    }

    /// The messages that a rule prints or that contain a word. The others are padding.
    fn messages(&self) -> IndexMap<TextName, Passage> {
        let printed = self.database.operations().filter_map(|operation| match operation {
            Operation::Message(number) => Some(number),
            _ => None,
        });
        let printed: HashSet<_> = printed.collect();
        let messages = (0..).map(MessageNumber).zip(&self.database.messages).skip(1);
        let kept = messages.filter(|(number, message)| {
            printed.contains(number) || message.text.contains(char::is_alphanumeric)
        });
        let passage = |message: &Quoted| Passage {
            library: false,
            text: Text { at: message.at, parts: parts(&message.text) },
        };
        kept.map(|(number, message)| (names::message(number), passage(message))).collect()
    }

    fn add_vocabulary(&self, story: &mut Story) {
        let Vocabulary { grammar, verbs, nouns, .. } = self.vocabulary;
        let verb = |Word { at, spellings }: &Word| Verb {
            at: *at,
            spellings: spellings.clone(),
            ..Verb::default()
        };
        story.grammar = Grammar::TwoWords(grammar.clone());
        story.verbs.extend(self.vocabulary.ways().map(|(name, _, noun)| (name.into(), verb(noun))));
        story.verbs.extend(verbs.iter().map(|(&number, word)| (names::verb(number), verb(word))));
        story.words.extend(nouns.iter().map(|(&number, noun)| (names::word(number), noun.clone())));
        for (name, bearing) in WAYS {
            let direction = Direction {
                library: true,
                label: name.into(),
                verb: story.verbs.contains_key(name).then(|| name.into()),
                bearing: Some(bearing),
                ..Direction::default()
            };
            story.directions.insert(name.into(), direction);
        }
    }
}

fn place(room: &Room) -> Place {
    let Quoted { at, text } = &room.text;
    let (name, told) = match text.strip_prefix('*') {
        Some(whole) => (whole, parts(whole)),
        None => (text.as_str(), parts(&format!("I'm in a {text}"))),
    };
    let description = Action::Print(Text { at: *at, parts: told }, Ending::Line).at(*at);
    let exits = WAYS.iter().zip(room.exits).filter(|(_, target)| *target != NOWHERE);
    let exit = |((name, _), to): (&(&str, _), _)| ((*name).into(), Value::Place(names::place(to)));
    Place {
        at: *at,
        label: on_one_line(name),
        exits: exits.map(exit).collect(),
        hooks: [(names::DESCRIPTION.into(), vec![description])].into(),
        ..Place::default()
    }
}
