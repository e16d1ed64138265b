//! Rooms and things as objects. Each room is followed by what is in it.

use std::collections::{HashMap, HashSet};

use indexmap::{IndexMap, IndexSet};
use koine_common::Loss;
use koine_common::port::standard::*;
use koine_common::port::{Space, without_article, wording};
use koine_core::story::*;
use koine_formatter::german::{Article, Case, Gender};

use super::Source;
use super::grammar::thing_words;
use super::names::dictionary_key;
use super::rules::{Context, Kind};
use super::text::fill;

/// The Z-machine's properties hold this many words.
const MOST_WORDS: usize = 32;

/// A property's value: one phrase, or the rules of a routine as they are written.
pub(super) enum Property {
    Phrase(String),
    Rules(String),
}

impl<'a> Source<'a> {
    pub(super) fn rooms_and_things(&mut self) {
        self.list_merged_nouns();
        let mut declared = HashSet::new();
        for (name, place) in &self.story.places {
            self.room(name, place);
            self.things_in(&Value::Place(name.clone()), &mut declared);
        }
        let is_loose =
            |(_, thing): &(_, &Thing)| !matches!(thing.holder, Value::Place(_) | Value::Thing(_));
        // What is left after the loose things and their contents lies in a ring.
        for (name, thing) in self.story.things.iter().filter(is_loose).chain(&self.story.things) {
            if declared.insert(name) {
                self.thing(name, thing, None);
                self.things_in(&Value::Thing(name.clone()), &mut declared);
            }
        }
    }

    /// Lists the words of different things that the dictionary cannot tell apart.
    fn list_merged_nouns(&mut self) {
        let mut known: HashMap<String, (&ThingName, HashSet<String>)> = HashMap::new();
        for (name, thing) in &self.story.things {
            let words = HashSet::from_iter(thing_words(thing, self.story));
            for word in thing_words(thing, self.story) {
                let (first, others) =
                    known.entry(dictionary_key(&word)).or_insert((name, words.clone()));
                if *first != name && !others.contains(&word) {
                    let message = format!(
                        "Inform reads nine letters of a word, so `{word}` names `{first}` too"
                    );
                    self.losses.push(Loss::new(message, thing.at));
                }
            }
        }
    }

    fn things_in(&mut self, holder: &Value, declared: &mut HashSet<&'a ThingName>) {
        let mut waiting = vec![holder.clone()];
        while let Some(holder) = waiting.pop() {
            for name in self.contents.get(&holder).cloned().unwrap_or_default() {
                if let Some(thing) = self.story.things.get(name).filter(|_| declared.insert(name)) {
                    self.thing(name, thing, Some(&holder));
                    waiting.push(Value::Thing(name.clone()));
                }
            }
        }
    }

    pub(super) fn object(
        &mut self,
        head: String,
        properties: Vec<(String, Property)>,
        attributes: &[String],
    ) {
        let count = properties.len();
        let end = |is_last: bool| {
            if !is_last {
                ","
            } else if attributes.is_empty() {
                ";"
            } else {
                ""
            }
        };
        self.line(format!("{head}{}", if count == 0 { end(true) } else { "" }));
        self.depth += 1;
        for (index, (name, value)) in properties.into_iter().enumerate() {
            let (lead, end) = (if index == 0 { "with " } else { "" }, end(index + 1 == count));
            match value {
                Property::Phrase(phrase) => self.line(format!("{lead}{name} {phrase}{end}")),
                Property::Rules(rules) => {
                    self.line(format!(
                        "{lead}{name} [{};",
                        if rules.contains("(each ") { " each" } else { "" }
                    ));
                    self.text += &rules;
                    self.line(format!("]{end}"));
                }
            }
        }
        if !attributes.is_empty() {
            self.line(format!("has {};", attributes.join(" ")));
        }
        self.depth -= 1;
    }

    /// Begins an object with the author's comments on it. Those of its rules wait for them.
    pub(super) fn properties(
        &mut self,
        at: Span,
        write: impl FnOnce(&mut Self) -> Vec<(String, Property)>,
    ) -> Vec<(String, Property)> {
        self.line("");
        self.comment(at);
        let beside = std::mem::take(&mut self.beside);
        self.depth += 1;
        let properties = write(self);
        self.depth -= 1;
        self.beside.splice(..0, beside);
        properties
    }

    pub(super) fn hooks(&mut self, hooks: &Hooks, is_of_thing: bool) -> Vec<(String, Property)> {
        let mut hooks = Vec::from_iter(hooks.iter().filter(|(_, rules)| !rules.is_empty()));
        hooks.sort_by_key(|(name, _)| [BEFORE, AFTER, ORDERS].contains(&name.as_str()));
        let property = |(name, rules): (&HookName, &Block)| {
            let text = match &rules[..] {
                [Statement { action: Action::Print(text, _), .. }] => Some(text),
                _ => None,
            };
            let is_of_actions = [BEFORE, AFTER, ORDERS].contains(&name.as_str());
            let value =
                match text.filter(|_| !is_of_actions).and_then(|text| self.fixed_string(text)) {
                    Some(string) => Property::Phrase(string),
                    None if is_of_actions => {
                        self.context = Context::of(if name.as_str() == AFTER {
                            Kind::After
                        } else {
                            Kind::Command
                        });
                        self.context
                            .objects
                            .extend((is_of_thing && name.as_str() != ORDERS).then(noun));
                        Property::Rules(self.written(|source| source.action_rules(rules)))
                    }
                    None => {
                        self.context = Context::of(Kind::Routine);
                        let rules = [rules.clone(), vec![Action::Stop.into()]].concat();
                        Property::Rules(self.written(|source| source.inner(&rules)))
                    }
                };
            if name.as_str() == HOLDING {
                self.needs.add("TellContents");
            }
            (self.names.get(Space::Hook, name.as_str()), value)
        };
        hooks.into_iter().map(property).collect()
    }

    /// Where an exit leads: a room, the door before it, a reply or rules.
    fn exit(&mut self, from: &PlaceName, target: &Value) -> String {
        let Value::Routine(name) = target else {
            let is_between = |sides: &[PlaceName; 2]| {
                let [one, other] = sides.clone().map(Value::Place);
                sides[0] == *from && other == *target || sides[1] == *from && one == *target
            };
            let here = self.doors.get(from).into_iter().flatten().copied();
            let door =
                here.into_iter().find(|door| self.draft.doors.get(*door).is_some_and(is_between));
            return self.value(&door.cloned().map_or(target.clone(), Value::Thing));
        };
        let own = self.names.get(Space::Routine, name.as_str());
        match self.stopping.contains(name) || self.has_after_rules {
            true if self.has_after_rules => {
                format!("[; return {}({own}); ]", self.needs.add("Follow"))
            }
            true => format!("[; {own}(); rtrue; ]"),
            false => own,
        }
    }

    pub(super) fn room(&mut self, name: &PlaceName, place: &Place) {
        let properties = self.properties(place.at, |source| {
            let mut properties = source.hooks(&place.hooks, false);
            let is_described = properties.first().is_some_and(|(name, _)| name == "description");
            let mut exits = IndexMap::<&DirectionName, &Value>::from_iter(&place.exits);
            if let Value::Place(_) = place.other_exits {
                source
                    .story
                    .directions
                    .keys()
                    .for_each(|way| _ = exits.entry(way).or_insert(&place.other_exits));
            }
            let mut all = Vec::new();
            for (way, target) in exits {
                all.push((source.names.way(way).1, source.exit(name, target)));
            }
            if let Value::Routine(_) = place.other_exits {
                all.push(("cant_go".into(), source.exit(name, &place.other_exits)));
            }
            all.extend(source.flags(&place.attributes));
            // The exits share a line.
            if let Some(((first, target), others)) = all.split_first() {
                let all = [target.clone()]
                    .into_iter()
                    .chain(others.iter().map(|(way, to)| format!("{way} {to}")));
                properties.insert(
                    usize::from(is_described),
                    (first.clone(), Property::Phrase(fill("", all, ", "))),
                );
            }
            properties
        });
        let title = Some(place.label.excerpt()).filter(|title| !title.is_empty());
        let title = title.unwrap_or(name.as_str().replace('_', " "));
        let head = format!(
            "Room {} {}",
            self.names.get(Space::Place, name.as_str()),
            self.string(&wording::capitalised(&title))
        );
        let attributes = self.attributes(&place.attributes);
        self.object(head, properties, &attributes);
    }

    pub(super) fn attributes(&mut self, all: &[AttributeName]) -> Vec<String> {
        let own = IndexSet::<&AttributeName>::from_iter(
            all.iter().filter(|it| !self.overflow.contains(&(Space::Attribute, it.as_str()))),
        );
        let spell = |name: &AttributeName| match name.as_str() {
            DARK => "~light".into(),
            UNLISTED if all.iter().any(|it| it.as_str() == FIXED) => "scenery".into(),
            _ => self.attribute(name),
        };
        own.into_iter().map(spell).collect()
    }

    /// The attributes that are properties.
    pub(super) fn flags(&mut self, all: &[AttributeName]) -> Vec<(String, String)> {
        let flags = Vec::from_iter(
            all.iter().filter(|it| self.overflow.contains(&(Space::Attribute, it.as_str()))),
        );
        flags.into_iter().map(|name| (self.attribute(name), "true".into())).collect()
    }

    pub(super) fn thing(&mut self, name: &ThingName, thing: &Thing, holder: Option<&Value>) {
        let label = wording::phrase(thing, Article::Indefinite, Case::Nominative);
        let is_english = self
            .story
            .presentation
            .language
            .as_deref()
            .is_none_or(|it| it.split('-').next() == Some("en"));
        let article = without_article(&label).filter(|_| is_english);
        let sides = self.draft.doors.get(name);
        let is_player = self.draft.player.as_ref() == Some(name);
        let properties =
            self.properties(thing.at, |source| {
                let mut words = source.dictionary_words(thing_words(thing, source.story));
                if words.len() > MOST_WORDS {
                    source.lose(format!("Inform knows a thing by at most {MOST_WORDS} words"));
                    words.truncate(MOST_WORDS);
                }
                let mut phrases = Vec::from_iter(
                    (!words.is_empty()).then(|| ("name".to_owned(), fill("", words, " "))),
                );
                let mut facts = Vec::new();
                let own = article.filter(|(article, _)| *article != "a");
                facts.extend(own.map(|(article, _)| {
                    ("article".to_owned(), source.string(&article.to_lowercase()))
                }));
                for form in source.forms.needed.clone() {
                    facts.push((source.form_property(form), source.string(&form.of(thing))));
                }
                for (name, value) in &thing.properties {
                    facts.push((source.names.get(Space::Hook, name.as_str()), source.value(value)));
                }
                let state =
                    thing.state.clone().filter(|it| ![OPEN, CLOSED, LOCKED].contains(&it.as_str()));
                facts.extend(state.map(|it| {
                    (source.needs.add("state").to_owned(), source.value(&Value::State(it)))
                }));
                facts.extend(source.flags(&thing.attributes));
                facts.extend(is_player.then(|| ("found_in".into(), "[; rtrue; ]".into())));
                if let Some(sides) = sides {
                    let [one, other] = sides.clone().map(|side| source.value(&Value::Place(side)));
                    facts.push(("found_in".into(), format!("{one} {other}")));
                    facts.push((
                        "door_to".into(),
                        format!("[; if (real_location == {one}) return {other}; return {one}; ]"),
                    ));
                }
                if let Some(((first, value), others)) = facts.split_first() {
                    let all = [value.clone()]
                        .into_iter()
                        .chain(others.iter().map(|(name, it)| format!("{name} {it}")));
                    phrases.push((first.clone(), fill("", all, ", ")));
                }
                let phrases =
                    phrases.into_iter().map(|(name, phrase)| (name, Property::Phrase(phrase)));
                Vec::from_iter(phrases.chain(source.hooks(&thing.hooks, true)))
            });
        let mut attributes = self.attributes(&thing.attributes);
        let state = thing.state.as_ref().map(StateName::as_str);
        let is_shut = matches!(state, Some(CLOSED | LOCKED));
        let holds = self.contents.contains_key(&Value::Thing(name.clone())) || has(thing, PERSON);
        let is_holder = [CONTAINER, SUPPORTER, TRANSPARENT].iter().any(|it| has(thing, it));
        let more = [
            (holds && !is_holder && state.is_none(), "transparent"),
            (holds && !is_holder && state.is_some(), "container"),
            (sides.is_some(), "door"),
            (is_shut || state == Some(OPEN), "openable"),
            (!is_shut && (state == Some(OPEN) || has(thing, CONTAINER) || sides.is_some()), "open"),
            (state == Some(LOCKED), "locked"),
            (thing.holder == Value::Worn, "worn"),
            (article.is_none(), "proper"),
            (thing.gender == Some(Gender::Masculine), "male"),
            (thing.gender == Some(Gender::Feminine), "female"),
            (thing.gender == Some(Gender::Neuter), "neuter"),
            (thing.gender == Some(Gender::Plural), "pluralname"),
        ];
        attributes.extend(more.iter().filter(|(is, _)| *is).map(|(_, name)| name.to_string()));
        let title = Some(article.map_or(&*label, |(_, name)| name)).filter(|it| !it.is_empty());
        let title = self
            .string(&title.map_or(name.as_str().replace('_', " ").to_lowercase(), String::from));
        let holder = holder.map(|holder| format!(" {}", self.value(holder))).unwrap_or_default();
        let head = format!("Thing {} {title}{holder}", self.names.get(Space::Thing, name.as_str()));
        self.object(head, properties, &attributes);
    }
}
