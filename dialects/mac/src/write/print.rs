//! A [`Game`] as source text.

use std::collections::HashSet;

use indexmap::IndexSet;
use koine_common::port::Notes;
use koine_core::story::{Expr, Node, Part, Span, Text};
use koine_formatter::{Control, Numeral};

use super::prose;
use crate::read;
use crate::syntax::game::*;
use crate::syntax::vocabulary::{Keyword, Marker, Slot, fold, is_reserved, variable_key};

const INDENT: &str = "  ";
/// Where a comment at the end of a rule's line begins.
const COMMENT_COLUMN: usize = 56;
const NAMES_ON_A_LINE: usize = 8;

/// Where an empty line parts two rules.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Spacing {
    /// After each.
    Wide,
    /// Only where a comment follows.
    Close,
}

struct Printer<'g> {
    spacing: Spacing,
    game: &'g Game,
    notes: Notes,
    legend: Legend<'g>,
    out: String,
}

/// Gives the names of the things and places that a term has the numbers of.
pub type Legend<'a> = &'a dyn Fn(&Term) -> Vec<String>;

/// The game, with the author's comments.
pub fn source(game: &Game, mut notes: Notes, spacing: Spacing, legend: Legend<'_>) -> String {
    let preface = std::mem::take(&mut notes.preface);
    let mut printer = Printer { spacing, game, notes, legend, out: String::new() };
    printer.comments(0, preface);
    let standard = game.header.map(|header| (header, read::header(header)));
    let standard = standard.filter(|(_, standard)| builds_on(game, standard));
    if let Some((header, _)) = standard {
        printer.line(&format!("@{}", header.name));
    }
    let standard = standard.map(|(_, standard)| standard).unwrap_or_default();
    printer.settings(&standard.settings);
    printer.standard_sections(&standard);
    printer.world();
    for (heading, rules) in [("Events", &game.events), ("Actions", &game.actions)] {
        if !rules.is_empty() {
            printer.heading(heading);
            printer.rules(rules, 0);
        }
    }
    let rest = printer.notes.rest();
    printer.comments(0, rest);
    printer.out
}

/// Whether MAC's notation can say all of a lifted game. An edited `.ron` may hold what it cannot.
pub fn is_faithful(game: &mut Game) -> bool {
    let mut keys = HashSet::new();
    let is_name = |name: &str| {
        !name.is_empty()
            && !name.contains(|c: char| c.is_whitespace() || ",()%\\|{}=#[@".contains(c))
    };
    let is_unwritable = |node: Node<'_>| match node {
        Node::Part(Part::Plain(text)) => {
            prose::STAND_INS.iter().any(|(lost, _)| text.contains(*lost))
        }
        Node::Part(Part::Control(control)) => *control != Control::Line,
        Node::Part(Part::Number(number, numeral)) => {
            !matches!((number, numeral), (Expr::Variable(_), Numeral::Digits))
        }
        Node::Part(_) => true,
        _ => false,
    };
    game.variables.iter().all(|(_, name)| is_name(name) && keys.insert(variable_key(name)))
        && !game.texts_mut().any(|text| Node::Text(text).any(&is_unwritable))
}

/// Whether including the header adds nothing that the game does not have.
fn builds_on(game: &Game, header: &Game) -> bool {
    let spellings = |game: &Game| {
        game.verbs
            .values()
            .flat_map(|verb| &verb.spellings)
            .map(|word| fold(word))
            .collect::<HashSet<_>>()
    };
    spellings(header).is_subset(&spellings(game))
        && header.verbs.keys().all(|number| game.verbs.contains_key(number))
        && header.sysmsgs.keys().all(|number| game.sysmsgs.contains_key(number))
}

/// The fields with commas between them, less those at the end that may be left out.
fn fields(mut fields: Vec<String>, least: usize) -> String {
    while fields.len() > least && fields.pop_if(|last| last.is_empty() || last == "0").is_some() {}
    fields.join(",")
}

/// An entry, which may have comments.
trait Positioned {
    fn positions(&self) -> Vec<Span>;
}

impl Positioned for Text {
    fn positions(&self) -> Vec<Span> {
        vec![self.at]
    }
}

impl Positioned for Synonyms {
    fn positions(&self) -> Vec<Span> {
        vec![self.at]
    }
}

impl Positioned for Scene {
    fn positions(&self) -> Vec<Span> {
        vec![self.at, self.text.at]
    }
}

impl Positioned for Location {
    fn positions(&self) -> Vec<Span> {
        self.scene.positions()
    }
}

impl Positioned for Object {
    fn positions(&self) -> Vec<Span> {
        vec![self.at, self.text.at]
    }
}

impl Printer<'_> {
    fn line(&mut self, line: &str) {
        self.out.push_str(line);
        self.out.push('\n');
    }

    fn comments(&mut self, depth: usize, lines: Vec<String>) {
        for line in lines {
            self.line(format!("{}| {line}", INDENT.repeat(depth)).trim_end());
        }
    }

    /// All comments on what stands here, as lines to stand above it. A text would keep the spaces
    /// before one at its end.
    fn note(&mut self, positions: impl IntoIterator<Item = Span>) -> String {
        let notes = positions.into_iter().map(|at| self.notes.take(at));
        let lines = notes.flat_map(|note| note.above.into_iter().chain(note.beside));
        lines.map(|line| format!("{}\n", format!("| {line}").trim_end())).collect()
    }

    fn heading(&mut self, name: &str) {
        let gap = if self.out.is_empty() { "" } else { "\n" };
        self.line(&format!("{gap}[{name}]"));
    }

    /// Leaves out a section that has no lines.
    fn section(&mut self, name: &str, lines: impl IntoIterator<Item = String>) {
        for (index, line) in lines.into_iter().enumerate() {
            if index == 0 {
                self.heading(name);
            }
            self.line(line.trim_end_matches('\n'));
        }
    }

    fn entries<T: Positioned>(
        &mut self,
        name: &str,
        entries: &Entries<T>,
        write: impl Fn(i32, &T) -> Option<String>,
    ) {
        let entry = |(&number, entry): (_, &T)| {
            let rest = write(number, entry)?;
            let comma = if rest.starts_with('\n') { "" } else { "," };
            Some(format!("{}#{number}{comma}{rest}", self.note(entry.positions())))
        };
        let lines = Vec::from_iter(entries.iter().filter_map(entry));
        self.section(name, lines);
    }

    fn settings(&mut self, standard: &Settings) {
        let values = |settings: &Settings| {
            [
                ("Title", settings.title.as_deref().map(prose::value)),
                ("StartLocation", Some(settings.start.to_string())),
                ("MaxItems", Some(settings.max_items.to_string())),
                ("Boolean", Some(String::from_iter(settings.yes_no))),
                ("Prompt", Some(prose::value(&settings.prompt))),
                ("ShowExits", Some(if settings.show_exits { "y" } else { "n" }.to_owned())),
                ("ImagePath", Some(prose::value(&settings.image_path))),
                ("BgColor", settings.background.map(|colour| colour.to_string())),
                ("FgColor", settings.foreground.map(|colour| colour.to_string())),
                ("StatusLine", settings.status.as_ref().map(prose::line)),
            ]
        };
        let changed = values(&self.game.settings)
            .into_iter()
            .zip(values(standard))
            .filter(|(own, usual)| own != usual);
        self.section(
            "System",
            changed.filter_map(|((name, value), _)| Some(format!("{name}={}", value?))),
        );
    }

    /// The sections that a header has too, with only what differs from it.
    fn standard_sections(&mut self, standard: &Game) {
        let changed = |usual: &Entries<Text>, number, text: &Text| {
            usual
                .get(&number)
                .is_none_or(|usual| usual.parts != text.parts)
                .then(|| prose::lines(text))
        };
        self.entries("Sysmsg", &self.game.sysmsgs, |number, text| {
            changed(&standard.sysmsgs, number, text)
        });
        self.entries("Directions", &self.game.directions, |number, text| {
            changed(&standard.directions, number, text)
        });
        self.entries("Verbs", &self.game.verbs, |number, verb| {
            let usual = standard.verbs.get(&number);
            let is_new = |word: &&String| usual.is_none_or(|usual| !usual.spellings.contains(word));
            let new: Vec<_> = verb.spellings.iter().filter(is_new).map(String::as_str).collect();
            (usual.is_none() || !new.is_empty()).then(|| new.join(","))
        });
    }

    fn world(&mut self) {
        let game = self.game;
        let picture =
            |scene: &Scene| scene.picture.as_ref().map_or(String::new(), |(_, file)| file.clone());
        self.entries("Nouns", &game.nouns, |_, noun| Some(noun.spellings.join(",")));
        self.entries("Locations", &game.locations, |_, location| {
            let mut head = vec![
                prose::field(&location.name),
                picture(&location.scene),
                u8::from(location.dark).to_string(),
            ];
            head.extend(location.exits.map(|target| target.to_string()));
            Some(format!("{}\n{}", fields(head, 3), prose::below(&location.scene.text)))
        });
        self.entries("Objects", &game.objects, |number, object| {
            let mut head =
                vec![prose::field(&object.name), object.place.to_string(), object.kind.to_string()];
            let noun = game.nouns.contains_key(&object.noun).then_some(object.noun);
            if noun != game.nouns.contains_key(&number).then_some(number) {
                head.push(word(&game.nouns, noun.unwrap_or(0)).to_uppercase());
            }
            Some(format!("{}\n{}", head.join(","), prose::below(&object.text)))
        });
        let line = |variables: &[(Span, String)]| {
            let names = Vec::from_iter(variables.iter().map(|(_, name)| name.as_str()));
            self.note(variables.iter().map(|(at, _)| *at)) + &names.join(",")
        };
        let lines = Vec::from_iter(game.variables.chunks(NAMES_ON_A_LINE).map(line));
        self.section("Vars", lines);
        self.entries("Shows", &game.shows, |_, scene| {
            Some(format!("{}\n{}", picture(scene), prose::below(&scene.text)))
        });
        self.entries("Messages", &game.messages, |_, text| Some(prose::lines(text)));
    }

    fn rules(&mut self, rules: &[Rule], depth: usize) {
        for (index, rule) in rules.iter().enumerate() {
            let is_apart = self.spacing == Spacing::Wide
                || rule.tests.first().is_some_and(|test| self.notes.has_above(test.at));
            if depth == 0 && index > 0 && is_apart {
                self.line("");
            }
            for test in &rule.tests {
                self.terms(depth, Marker::Test(test.link).spelling(), test.at, &test.terms);
            }
            match &rule.body {
                Body::Line(terms) => {
                    self.terms(depth, if rule.repeats() { "do" } else { "then" }, rule.at, terms)
                }
                Body::Block(grouping, inner) => {
                    self.terms(depth, Marker::Open(*grouping).spelling(), rule.at, &[]);
                    self.rules(inner, depth + 1);
                    self.terms(depth, Marker::Close.spelling(), Span::default(), &[]);
                }
            }
        }
    }

    fn terms(&mut self, depth: usize, marker: &str, at: Span, terms: &[Term]) {
        let mut remarks = IndexSet::<String>::from_iter(terms.iter().flat_map(self.legend));
        for at in [at].into_iter().chain(terms.iter().map(|term| term.at)) {
            let note = self.notes.take(at);
            self.comments(depth, note.above);
            remarks.extend(note.beside);
        }
        let terms: Vec<String> = terms.iter().map(|term| self.term(term)).collect();
        let line = format!("{}{marker} {}", INDENT.repeat(depth), terms.join(" "));
        match Vec::from_iter(remarks).join(", ") {
            none if none.is_empty() => self.line(line.trim_end()),
            remarks => self.line(&format!("{line:COMMENT_COLUMN$} | {remarks}")),
        }
    }

    /// Every argument is written, a 0 too, so that the next term cannot be taken for it.
    fn term(&self, term: &Term) -> String {
        let game = self.game;
        let arguments =
            term.keyword.signature().slots.iter().zip(term.arguments).map(|pair| match pair {
                (_, Argument::Variable(index)) => {
                    game.variables.get(index).map_or(String::new(), |(_, name)| name.clone())
                }
                (Slot::Verb, Argument::Number(number)) => word(&game.verbs, number),
                (Slot::Noun, Argument::Number(number)) => word(&game.nouns, number),
                (Slot::Seconds, Argument::MISSING) => String::new(),
                (_, Argument::Number(number)) => number.to_string(),
            });
        let mut words = vec![
            if term.negated { "not" } else { "" }.to_owned(),
            term.keyword.spelling().to_owned(),
        ];
        words.extend(arguments);
        // On its own such a name would be read as the keyword.
        if term.keyword == Keyword::Flag && words.last().is_some_and(|name| is_reserved(name)) {
            return self.term(&Term { keyword: Keyword::Gt, ..*term });
        }
        words.retain(|word| !word.is_empty());
        words.join(" ")
    }
}

/// A verb or noun as a rule names it: by a spelling, unless that would be read as a number.
fn word(words: &Entries<Synonyms>, number: i32) -> String {
    let spellings = words.get(&number).into_iter().flat_map(|word| &word.spellings);
    let is_name = |word: &&String| {
        word.chars().all(char::is_alphanumeric) && word.chars().any(char::is_alphabetic)
    };
    // Letter by letter, as the reader folds it: a word's last Σ has a lower case of its own.
    let lower = |word: &String| word.chars().flat_map(char::to_lowercase).collect();
    spellings.into_iter().find(is_name).map_or(number.to_string(), lower)
}
