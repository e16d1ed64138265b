//! `.keywords` files, which map another vocabulary of rules onto the table.
//!
//! `scrivi = message` renames a word. `absent $1 = not present $1` also rearranges its arguments.
//! Mappings expand like macros, without recursion. For the words that stay unknown, a note offers
//! a *starter file* of mappings to fill in.

use std::collections::HashMap;
use std::path::Path;

use indexmap::IndexMap;
use koine_common::{Charset, Options, Source, Sources, did_you_mean};
use koine_core::story::Span;

use super::GameReader;
use super::line::{self, Line, Token};
use crate::syntax::vocabulary::{Marker, Role, Signature, fold};

/// What a starter file has where it cannot suggest a meaning.
const UNDECIDED: &str = "?";
/// The most words on either side of a mapping, so that rules grow in proportion to the source.
const LONGEST: usize = 32;

/// One line of the file.
pub struct Mapping<'a> {
    pub parameters: Vec<&'a str>,
    pub meaning: Vec<Token<'a>>,
    /// Whether it stands for several terms.
    pub is_compound: bool,
}

pub struct Keywords<'a> {
    /// The name that hints give for the file, whether or not it exists.
    pub file_name: String,
    /// A word may have one meaning as a condition and another as an operation.
    mappings: HashMap<String, Vec<Mapping<'a>>>,
    /// The words that were not understood, for the starter file.
    unknown: IndexMap<String, Unknown>,
}

struct Unknown {
    word: String,
    /// The most arguments that it was seen with.
    arguments: usize,
    guess: Option<String>,
}

impl Unknown {
    fn starter_line(self) -> String {
        let Unknown { word, arguments, guess } = self;
        let parameters: String =
            (1..=arguments.min(LONGEST - 1)).map(|n| format!(" ${n}")).collect();
        match guess {
            Some(guess) => format!("{word} = {guess}"),
            None => format!("{word}{parameters} = {UNDECIDED}{parameters}"),
        }
    }
}

/// The file that the options name, or else the one beside the story.
pub fn open(
    main: &Path,
    options: &Options,
    charset: Charset,
    sources: &mut Sources<'_>,
) -> Option<Source> {
    let path = options.keywords.clone().or_else(|| sources.find(main, &file_name(main)))?;
    sources.open(&path, charset, Span::default())
}

fn file_name(main: &Path) -> String {
    main.with_extension("keywords").file_name().unwrap_or_default().to_string_lossy().into_owned()
}

impl Mapping<'_> {
    fn role(&self) -> Role {
        let first = self.meaning.iter().find_map(|token| Signature::find(token.text));
        first.map_or(Role::Condition, |signature| signature.role)
    }
}

/// Whether anything follows the first term of a meaning and its arguments.
fn is_compound(meaning: &[Token<'_>], reader: &GameReader<'_, '_>) -> bool {
    let mut tokens = meaning.iter().skip_while(|word| Marker::find(word.text) == Some(Marker::Not));
    let signature = tokens.next().and_then(|first| Signature::find(first.text));
    let mut slots = signature.into_iter().flat_map(|signature| signature.slots);
    !tokens.all(|token| {
        slots.next().is_some_and(|&slot| {
            token.text.starts_with('$')
                || line::is_numeral(token.text)
                || token.gap == line::Gap::Space && reader.resolve(slot, token.text).is_some()
        })
    })
}

impl<'a> Keywords<'a> {
    pub(super) fn new(
        main: &Path,
        file: Option<&'a Source>,
        reader: &mut GameReader<'_, '_>,
    ) -> Self {
        let mut keywords = Keywords {
            file_name: file.map_or_else(|| file_name(main), |file| file.path.display().to_string()),
            mappings: HashMap::new(),
            unknown: IndexMap::new(),
        };
        let lines = file.into_iter().flat_map(Source::lines);
        for line in lines.filter_map(|(at, text)| Line::new(at, text)) {
            keywords.add(line, reader);
        }
        keywords
    }

    fn add(&mut self, line: Line<'a>, reader: &mut GameReader<'_, '_>) {
        const FORM: &str = "write `scrivi = message` or `absent $1 = not present $1`";
        if line.text.starts_with('#') {
            return;
        }
        let mut malformed = |at, message: &str| _ = reader.sources.error(at, message).hint(FORM);
        let (left, right) = line::setting(line.text).unwrap_or_default();
        let mut left = Line { text: left, ..line }.tokens();
        let Some(word) = left.next() else {
            return malformed(line.at, "expected a word, `=` and its meaning");
        };
        let parameters: Vec<_> = left.collect();
        let meaning: Vec<_> =
            line.advance(right).tokens().map(|token| Token { mapped: true, ..token }).collect();
        if parameters.len().max(meaning.len()) > LONGEST {
            return malformed(line.at, &format!("a mapping has at most {LONGEST} words a side"));
        }
        if let Some(odd) = parameters.iter().find(|token| !token.text.starts_with('$')) {
            return malformed(odd.at, "only `$1`, `$2` and so on may follow the word");
        }
        let parameters: Vec<_> = parameters.iter().map(|token| token.text).collect();
        let is_unbound =
            |token: &&Token<'_>| token.text.starts_with('$') && !parameters.contains(&token.text);
        if let Some(unbound) = meaning.iter().find(is_unbound) {
            return malformed(unbound.at, &format!("`{}` is not on the left of `=`", unbound.text));
        }
        // A word that is still undecided is reported where it is used.
        let Some(first) = meaning.first().filter(|first| first.text != UNDECIDED) else { return };
        let is_known = Signature::find(first.text).is_some()
            || Marker::find(first.text).is_some()
            || reader.variable(first.text).is_some()
            || first.text.starts_with('$');
        if !is_known {
            let known = Role::Condition.spellings().chain(Role::Operation.spellings());
            let hint = did_you_mean(first.text, known)
                .unwrap_or("the right side uses Koine's own conditions and operations".into());
            let message = format!("`{}` is no condition or operation", first.text);
            reader.sources.error(first.at, message).hint(hint);
            return;
        }
        let mapping = Mapping { is_compound: is_compound(&meaning, reader), parameters, meaning };
        let meanings = self.mappings.entry(fold(word.text)).or_default();
        if meanings.iter().any(|other| other.role() == mapping.role()) {
            let message = format!("`{}` is mapped twice", word.text);
            reader.sources.error(word.at, message).hint("keep one of the two lines");
        } else {
            meanings.push(mapping);
        }
    }

    /// What a token stands for on a line of this kind.
    pub fn find(&self, token: &Token<'_>, role: Role) -> Option<&Mapping<'a>> {
        if token.mapped || self.mappings.is_empty() {
            return None;
        }
        let meanings = self.mappings.get(&fold(token.text))?;
        let fitting = meanings.iter().find(|mapping| mapping.role() == role);
        // A word of the table keeps its own meaning where the mapped one does not fit.
        let is_native =
            || Signature::find(token.text).is_some_and(|signature| signature.role == role);
        fitting.or_else(|| meanings.first().filter(|_| !is_native()))
    }

    /// Adds a word to the starter file.
    pub fn remember(&mut self, word: &str, arguments: usize, guess: Option<&str>) {
        const MOST_WORDS: usize = 500;
        const LONGEST_WORD: usize = 64;
        if self.unknown.len() < MOST_WORDS && word.len() <= LONGEST_WORD {
            let known = self.unknown.entry(fold(word)).or_insert_with(|| Unknown {
                word: word.into(),
                arguments,
                guess: guess.map(Into::into),
            });
            known.arguments = known.arguments.max(arguments);
        }
    }

    pub fn offer_starter(self, sources: &mut Sources<'_>) {
        if !self.unknown.is_empty() {
            let message = format!(
                "if these are the original's own words, put these lines in `{}` and correct their meanings",
                self.file_name
            );
            let lines: Vec<_> = self.unknown.into_values().map(Unknown::starter_line).collect();
            sources.note(message).hint(lines.join("\n"));
        }
    }
}
