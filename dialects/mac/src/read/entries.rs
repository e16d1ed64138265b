//! The sections made of numbered entries: texts, locations and objects.

use koine_core::story::{Span, Text};

use super::GameReader;
use super::line::Line;
use super::sections::{Outline, Section};
use crate::library;
use crate::syntax::game::*;
use crate::syntax::headers::HEADERS;

/// A kind of entry: what messages call it, and the numbers that it may have.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Numbering {
    pub what: &'static str,
    pub section: &'static str,
    example: &'static str,
    lowest: i32,
    /// The manual's limit.
    highest: i32,
}

impl Numbering {
    const fn new(what: &'static str, section: &'static str, example: &'static str) -> Self {
        Numbering { what, section, example, lowest: 1, highest: HIGHEST }
    }

    pub const VERB: Self = Self::new("verb", "Verbs", "#30,PUSH,PRESS");
    pub const NOUN: Self = Self { highest: 512, ..Self::new("noun", "Nouns", "#1,LAMP,LANTERN") };
    pub const OBJECT: Self = Self::new("object", "Objects", "#NUMBER,NAME,PLACE,KIND,NOUN");
    pub const LOCATION: Self = Self {
        lowest: DARKNESS,
        ..Self::new("location", "Locations", "#NUMBER,NAME,PICTURE,DARK,EXIT,EXIT…")
    };
    pub const MESSAGE: Self = Self { highest: 511, ..Self::new("message", "Messages", "#1,Text") };
    pub const SYSMSG: Self = Self::new("system message", "Sysmsg", "#1,Text");
    pub const SHOW: Self = Self::new("show", "Shows", "#NUMBER,PICTURE");
    pub const DIRECTION: Self = Self::new("direction", "Directions", "#1,north");
}

/// The source of one numbered entry: a line that begins with `#`, and the lines below it.
#[derive(Clone, Copy)]
pub struct Definition<'l, 'a> {
    pub at: Span,
    pub number: i32,
    head: Line<'a>,
    rest: &'l [Line<'a>],
}

impl<'l, 'a> Definition<'l, 'a> {
    /// All that follows the number.
    pub fn lines(self) -> impl Iterator<Item = Line<'a>> + use<'l, 'a> {
        std::iter::once(self.head).chain(self.rest.iter().copied())
    }
}

impl GameReader<'_, '_> {
    pub(super) fn entries<'l, 'a>(
        &mut self,
        lines: &'l [Line<'a>],
        numbering: Numbering,
    ) -> Vec<Definition<'l, 'a>> {
        let Numbering { what, example, lowest, highest, .. } = numbering;
        let (mut entries, mut is_past_limit) = (Vec::new(), false);
        for group in lines.chunk_by(|_, next| !next.text.starts_with('#')) {
            let Some((&first, rest)) = group.split_first() else { continue };
            let at = first.at;
            match first.entry() {
                Some((number, head)) if number >= lowest => {
                    if number > highest && !std::mem::replace(&mut is_past_limit, true) {
                        self.past_limit(at, format!("{what} numbers up to {highest}"));
                    }
                    entries.push(Definition { at, number, head, rest });
                }
                Some((number, _)) => {
                    self.sources
                        .error(at, format!("there can be no {what} {number}"))
                        .hint(format!("their numbers begin at {lowest}"));
                }
                None => {
                    self.sources
                        .error(at, "expected `#`, a number and a comma")
                        .hint(format!("each {what} begins with a line such as `{example}`"));
                }
            }
        }
        entries
    }

    /// Warns of what works here but not in the original.
    pub(super) fn past_limit(&mut self, at: Span, limit: String) {
        self.sources
            .warning(at, format!("the original M.A.C. allows only {limit}"))
            .hint("Koine has no such limit; this matters only if the game must run on both");
    }

    /// Reads the entries of a section in which no number may repeat.
    fn distinct<T>(
        &mut self,
        entries: &[Definition<'_, '_>],
        Numbering { what, .. }: Numbering,
        mut read: impl FnMut(&mut Self, Definition<'_, '_>) -> T,
    ) -> Entries<T> {
        let mut sorted = entries.to_vec();
        sorted.sort_by_key(|entry| entry.number);
        let mut found = Vec::with_capacity(sorted.len());
        for same in sorted.chunk_by(|a, b| a.number == b.number) {
            let Some((&first, repeats)) = same.split_first() else { continue };
            found.push((first.number, read(self, first)));
            for &repeat in repeats {
                self.sources
                    .error(repeat.at, format!("{what} {} is defined twice", first.number))
                    .see(first.at, "first defined here")
                    .hint("renumber one");
                read(self, repeat);
            }
        }
        found.into_iter().collect()
    }

    pub(super) fn texts(&mut self, outline: &Outline<'_>) {
        for entry in self.entries(&outline[Section::Sysmsg], Numbering::SYSMSG) {
            let text = self.text(entry.at, entry.lines());
            self.game.sysmsgs.insert(entry.number, text);
        }
        self.complete_sysmsgs();
        for entry in self.entries(&outline[Section::Directions], Numbering::DIRECTION) {
            if self.is_direction(entry.at, entry.number) {
                let lines = entry.lines().map(|line| Line { text: line.text.trim_end(), ..line });
                let name = self.text(entry.at, lines);
                self.game.directions.insert(entry.number, name);
            }
        }
        let messages = self.entries(&outline[Section::Messages], Numbering::MESSAGE);
        self.game.messages = self.distinct(&messages, Numbering::MESSAGE, |reader, entry| Text {
            at: entry.at,
            ..reader.text(entry.at, entry.lines())
        });
        const MOST_SHOWS: usize = 31;
        let shows = self.entries(&outline[Section::Shows], Numbering::SHOW);
        if let Some(extra) = shows.get(MOST_SHOWS) {
            self.past_limit(extra.at, format!("{MOST_SHOWS} shows"));
        }
        self.game.shows = self.distinct(&shows, Numbering::SHOW, |reader, entry| {
            let mut fields = entry.head.fields();
            let scene = reader.scene(entry, fields.next());
            reader.no_more(fields, Numbering::SHOW);
            scene
        });
    }

    /// Fills in the system messages that the library prints, or some commands would get no reply.
    fn complete_sysmsgs(&mut self) {
        let is_missing = |number: &i32| !self.game.sysmsgs.contains_key(number);
        let missing: Vec<i32> = library::REPLIES.into_iter().filter(is_missing).collect();
        if missing.is_empty() {
            return;
        }
        let lines = HEADERS[0].parts[1].lines().filter_map(|text| Line::new(Span::default(), text));
        for (number, line) in lines.filter_map(Line::entry).filter(|(n, _)| missing.contains(n)) {
            self.game.sysmsgs.insert(number, line.text.into());
        }
        let missing: Vec<String> = missing.iter().map(i32::to_string).collect();
        let message =
            format!("English stands in for undefined system messages: {}", missing.join(", "));
        self.sources
            .warning(Span::default(), message)
            .hint("define them in [Sysmsg], or begin the file with `@eng.adh` or `@ital.adh`");
    }

    fn scene(&mut self, entry: Definition<'_, '_>, picture: Option<Line<'_>>) -> Scene {
        let picture = picture.filter(|field| !field.text.is_empty());
        Scene {
            at: entry.at,
            picture: picture.map(|field| (field.at, field.text.replace('\\', "/"))),
            text: self.text(entry.at, entry.rest.iter().copied()),
        }
    }

    pub(super) fn locations(&mut self, lines: &[Line<'_>]) {
        let entries = self.entries(lines, Numbering::LOCATION);
        let mut targets = Vec::new();
        self.game.locations = self.distinct(&entries, Numbering::LOCATION, |reader, entry| {
            let mut fields = entry.head.fields();
            let name = reader.text(entry.at, fields.next());
            let scene = reader.scene(entry, fields.next());
            let (at, dark) = reader.number_field(fields.next(), Numbering::LOCATION);
            let is_place = entry.number != DARKNESS;
            if is_place && !matches!(dark, 0 | 1) {
                reader
                    .sources
                    .warning(
                        at,
                        format!("this field is 0 or 1, and {dark} makes the location dark"),
                    )
                    .hint("the exits come after it; is a comma for the picture missing?");
            }
            let exits =
                [(); DIRECTIONS].map(|()| reader.number_field(fields.next(), Numbering::LOCATION));
            targets.extend(exits.iter().filter(|(_, target)| is_place && *target != NOWHERE));
            reader.no_more(fields, Numbering::LOCATION);
            Location { name, scene, dark: dark != 0, exits: exits.map(|(_, target)| target) }
        });
        for (at, target) in targets {
            self.require_location(at, target);
        }
    }

    pub(super) fn objects(&mut self, lines: &[Line<'_>]) {
        let entries = self.entries(lines, Numbering::OBJECT);
        self.game.objects = self.distinct(&entries, Numbering::OBJECT, |reader, entry| {
            let mut fields = entry.head.fields();
            let name = reader.text(entry.at, fields.next());
            let (at, place) = reader.number_field(fields.next(), Numbering::OBJECT);
            if !matches!(place, NOWHERE | CARRIED | WORN) {
                reader.require_location(at, place);
            }
            let kind = reader.object_kind(fields.next());
            let noun = fields.next().and_then(|field| reader.object_noun(field));
            reader.no_more(fields, Numbering::OBJECT);
            let text = reader.text(entry.at, entry.rest.iter().copied());
            Object { at: entry.at, name, place, kind, noun: noun.unwrap_or(entry.number), text }
        });
    }

    fn object_kind(&mut self, field: Option<Line<'_>>) -> i32 {
        const ALL: i32 = Object::PORTABLE | Object::WEARABLE | Object::LIGHT;
        let (at, kind) = self.number_field(field, Numbering::OBJECT);
        if !(0..=ALL).contains(&kind) {
            self.sources
                .warning(at, format!("there is no kind {kind}; it is read as {}", kind & ALL))
                .hint("add up 1 for portable, 2 for wearable and 4 for a source of light");
        }
        kind & ALL
    }

    fn object_noun(&mut self, Line { at, text }: Line<'_>) -> Option<i32> {
        match text.parse().ok().or_else(|| self.noun(text)) {
            None if text.is_empty() => None,
            None => {
                self.unknown_word(at, text, Numbering::NOUN);
                None
            }
            Some(number) => {
                if number != 0 && !self.game.nouns.contains_key(&number) {
                    self.sources
                        .warning(at, format!("there is no noun {number}"))
                        .hint("no command can name this object until [Nouns] has it");
                }
                Some(number)
            }
        }
    }

    /// A field that is missing or empty is 0.
    fn number_field(&mut self, field: Option<Line<'_>>, numbering: Numbering) -> (Span, i32) {
        let Line { at, text } = field.unwrap_or_default();
        let number = text.parse().ok();
        if number.is_none() && !text.is_empty() {
            self.sources.error(at, format!("expected a number, not `{text}`")).hint(format!(
                "the line is `{}`, so a name cannot hold a comma",
                numbering.example
            ));
        }
        (at, number.unwrap_or(0))
    }

    fn no_more<'a>(&mut self, mut fields: impl Iterator<Item = Line<'a>>, numbering: Numbering) {
        if let Some(extra) = fields.find(|field| !matches!(field.text, "" | "0")) {
            let Numbering { what, example, .. } = numbering;
            self.sources
                .warning(extra.at, format!("no {what} has this many fields; the rest is ignored"))
                .hint(format!("the line is `{example}`, and the text begins on the next"));
        }
    }

    pub(super) fn require_location(&mut self, at: Span, number: i32) -> bool {
        if number == DARKNESS {
            self.sources
                .error(at, "location 0 is no place to be")
                .hint("it only holds the text for darkness; name a location from 1 up");
        } else if !self.game.locations.contains_key(&number) {
            self.sources
                .error(at, format!("there is no location {number}"))
                .hint("define it in [Locations], or correct the number");
        } else {
            return true;
        }
        false
    }

    pub(super) fn is_direction(&mut self, at: Span, number: i32) -> bool {
        let is_direction = (1..=DIRECTIONS as i32).contains(&number);
        if !is_direction {
            self.sources
                .error(at, format!("there is no direction {number}"))
                .hint(format!("the directions are 1 to {DIRECTIONS}"));
        }
        is_direction
    }
}
