//! Reads a story's own declarations and rules.
//!
//! The source is cut into definitions, all their names are declared, and then each is read.
//! A method that returns `None` has reported why, and the rest of the line is skipped.

mod building;
mod classes;
mod commands;
mod conditions;
mod declare;
mod definitions;
mod lexer;
mod members;
mod operands;
mod outline;
mod placing;
mod statements;
mod title;
mod world;

use std::path::PathBuf;

use indexmap::IndexMap;
use koine_common::{Sources, did_you_mean, nearest};
use koine_core::Story;
use koine_core::story::Grammar;
use koine_core::story::{DirectionName, Ending, Part, Span, Text};
use koine_formatter::Control;

use self::classes::Draft;
use self::lexer::{Class, Token};
pub(super) use self::lexer::{comments, is_name_character};
pub(super) use self::outline::opens_with_declaration;
use crate::syntax::built_in;
use crate::syntax::symbols::Symbols;
use crate::text::{self, Meaning, Setting};

pub(super) fn read(paths: &[PathBuf], sources: &mut Sources<'_>) -> Story {
    let mut definitions = outline::outline(paths, sources);
    let story = built_in::story();
    let mut reader = StoryReader {
        symbols: Symbols::of(&story),
        story,
        sources,
        tokens: Vec::new(),
        position: 0,
        end: Token::line_end(Span::default()),
        unnamed_texts: 0,
        depth: 0,
        abandoned: false,
        drafts: IndexMap::new(),
        stars: IndexMap::new(),
    };
    reader.declare(&mut definitions);
    definitions.into_iter().for_each(|definition| reader.define(definition));
    reader.build_world();
    reader.refuse_circular_holders();
    reader.check_doors();
    reader.check_members();
    let mut story = reader.story;
    story.start = story.places.keys().next().cloned();
    story.presentation.title = title::of(&story);
    leave_words_to_directions(&mut story);
    story
}

/// A basic command that the story lets stand alone gives up its words that are the story's directions.
/// Else `u` could never mean "up".
fn leave_words_to_directions(story: &mut Story) {
    let ways = story.directions.values().filter(|way| !way.library).flat_map(|way| &way.spellings);
    let ways = Vec::from_iter(ways);
    let is_lenient = matches!(&story.grammar, Grammar::Sentences(language) if language.skims);
    for (name, usual) in built_in::story().verbs.iter().filter(|_| is_lenient) {
        if let Some(verb) =
            story.verbs.get_mut(name).filter(|it| !it.library && it.patterns.contains(&Vec::new()))
        {
            verb.spellings.retain(|word| !usual.spellings.contains(word) || !ways.contains(&word));
        }
    }
}

/// Whether a name is a keyword in any context, so that the writer must avoid it.
pub(super) fn is_keyword(name: &str) -> bool {
    const SMALL_WORDS: &[&str] = &[
        "und",
        "oder",
        "dann",
        "in",
        "auf",
        "hier",
        "BeiMir",
        "angezogen",
        "Nirwana",
        "Proz",
        "Ort",
    ];
    let lists = [SMALL_WORDS, statements::STATEMENTS, world::OF_ROOMS];
    let headings = outline::KEYWORDS.map(|(keyword, _)| keyword);
    lists.into_iter().flatten().chain(&headings).any(|keyword| name.eq_ignore_ascii_case(keyword))
}

/// A recursive-descent parser that builds the story directly, one definition at a time.
struct StoryReader<'a, 's> {
    story: Story,
    symbols: Symbols,
    sources: &'a mut Sources<'s>,
    /// The definition that is being read.
    tokens: Vec<Token>,
    position: usize,
    /// What is found past the last token.
    end: Token,
    /// How many literal texts the definition has assigned to variables. Each is named by its
    /// number.
    unnamed_texts: usize,
    depth: usize,
    /// Whether the rest of the definition was skipped, so that further errors would mislead.
    abandoned: bool,
    /// The rooms, objects and classes, by their folded names, until all of them are read.
    drafts: IndexMap<String, Draft>,
    /// The author's directions, and whether each has a `*`.
    stars: IndexMap<DirectionName, bool>,
}

impl StoryReader<'_, '_> {
    fn begin(&mut self, tokens: Vec<Token>) {
        self.end = Token::line_end(tokens.last().map(|last| last.at).unwrap_or_default());
        (self.tokens, self.position, self.abandoned) = (tokens, 0, false);
        self.unnamed_texts = 0;
    }

    fn peek(&self) -> &Token {
        self.ahead(0)
    }

    fn ahead(&self, distance: usize) -> &Token {
        self.tokens.get(self.position + distance).unwrap_or(&self.end)
    }

    /// Takes a token, but never the end of the line.
    fn next(&mut self) -> Token {
        let token = self.peek().clone();
        self.position += usize::from(token.class != Class::LineEnd);
        token
    }

    fn eat(&mut self, keyword: &str) -> bool {
        let found = self.peek().is(keyword);
        self.position += usize::from(found);
        found
    }

    fn at_line_end(&self) -> bool {
        self.peek().class == Class::LineEnd
    }

    /// Goes to the next token that is no line end. False at the end of the definition.
    fn has_more(&mut self) -> bool {
        while self.position < self.tokens.len() && self.at_line_end() {
            self.position += 1;
        }
        self.position < self.tokens.len()
    }

    /// Skips to the end of the line. If the line had no error so far, any token there is one.
    fn finish_line(&mut self, outcome: Option<()>) {
        if outcome.is_some() && !self.at_line_end() {
            let hint = match self.position.checked_sub(1).map(|last| self.tokens[last].class) {
                Some(Class::Text) => "inside a text, write % for an apostrophe",
                _ => "each statement or property has a line of its own",
            };
            self.expected::<()>("the end of the line", hint);
        }
        while !self.at_line_end() {
            self.position += 1;
        }
    }

    fn fail<T>(&mut self, at: Span, message: String, hint: impl Into<String>) -> Option<T> {
        if !self.abandoned {
            self.sources.error(at, message).hint(hint);
        }
        None
    }

    /// Reports a duplicate, and points at the first.
    fn repeated<T>(&mut self, first: Span, at: Span, message: String, hint: &str) -> Option<T> {
        if !self.abandoned {
            self.sources.error(at, message).see(first, "first given here").hint(hint);
        }
        None
    }

    fn expected<T>(&mut self, what: &str, hint: &str) -> Option<T> {
        let found = self.peek();
        self.fail(found.at, format!("expected {what}, found {}", found.describe()), hint)
    }

    fn take(&mut self, class: Class, what: &str, hint: &str) -> Option<Token> {
        if self.peek().class == class { Some(self.next()) } else { self.expected(what, hint) }
    }

    /// Reports a word that is none of the keywords which can stand here.
    fn unknown_keyword<T>(&mut self, token: &Token, what: &str, known: &[&str]) -> Option<T> {
        let candidates = known.iter().copied().chain(outline::KEYWORDS.map(|(keyword, _)| keyword));
        let hint = match nearest(token.text(), candidates).filter(|near| !token.is(near)) {
            Some(near) if token.class == Class::Word => format!("did you mean `{near}`?"),
            _ => format!("known here: {}", known.join(", ")),
        };
        self.fail(token.at, format!("expected {what}, found {}", token.describe()), hint)
    }

    /// Takes a name, and the first of its meanings that `pick` accepts.
    fn name<T>(&mut self, what: &str, pick: impl Fn(&Meaning) -> Option<T>) -> Option<T> {
        let token = self.take(Class::Word, what, "write its name, without quotes")?;
        let name = token.text();
        if let Some(found) = self.symbols.meanings(name).find_map(&pick) {
            return Some(found);
        }
        let message = match self.symbols.meanings(name).next() {
            Some(meaning) => format!("`{name}` is {}, but {what} is needed", meaning.describe()),
            None => format!("`{name}` is not declared"),
        };
        let fitting = self.symbols.all().filter(|symbol| pick(&symbol.meaning).is_some());
        let fitting = fitting.map(|symbol| symbol.spelling.as_str());
        let near = (!self.sources.is_saturated()).then(|| did_you_mean(name, fitting)).flatten();
        let member = self.symbols.members.contains_key(&token.key());
        let member = member.then(|| format!("name the object too, as in `selbst.{name}`"));
        let hint = member
            .or(near)
            .unwrap_or(format!("name {what} here, and declare it anywhere in the source"));
        self.fail(token.at, message, hint)
    }

    fn quoted(&mut self) -> Option<Token> {
        self.take(Class::Text, "a text", "a text stands between straight single quotes: 'so'")
    }

    fn text(&mut self) -> Option<(Text, Ending)> {
        let token = self.quoted()?;
        Some(text::parse(token.text(), token.inside(), Setting::Text(&self.symbols), self.sources))
    }

    /// A text that is stored, not printed by a statement.
    fn passage(&mut self) -> Option<Text> {
        let token = self.quoted()?;
        Some(self.passage_in(&token))
    }

    /// A final `/` becomes one of the text's parts.
    fn passage_in(&mut self, token: &Token) -> Text {
        let (mut text, ending) =
            text::parse(token.text(), token.inside(), Setting::Text(&self.symbols), self.sources);
        text.parts.extend((ending == Ending::None).then_some(Part::Control(Control::Glue)));
        text
    }

    /// One or more of the player's words, each in quotes.
    fn words(&mut self) -> Option<Vec<String>> {
        let mut words = vec![self.word()?];
        while self.peek().class == Class::Text {
            words.push(self.word()?);
        }
        Some(words)
    }

    fn word(&mut self) -> Option<String> {
        let token = self.take(Class::Text, "a word in quotes", "such as 'truhe'")?;
        let word = token.text().split_whitespace().collect::<Vec<_>>().join(" ");
        if word.is_empty() {
            return self.fail(token.at, "this word is empty".into(), "write what the player types");
        }
        Some(word)
    }

    /// A number in digits, within a range.
    fn count(&mut self, what: &str, least: u8, most: u8) -> Option<u8> {
        let hint = format!("write a number from {least} to {most}");
        let token = self.take(Class::Number, what, &hint)?;
        let number = token.text().parse().ok().filter(|number| (least..=most).contains(number));
        number.or_else(|| self.fail(token.at, format!("{} cannot be {what}", token.text()), hint))
    }
}
