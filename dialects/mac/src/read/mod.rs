//! From files to a [`Game`].
//!
//! Sections may come in any order, so the lines are first sorted by section. Then each section is
//! read after those that it can refer to.

mod arguments;
mod entries;
mod includes;
mod keywords;
pub mod language;
mod line;
pub mod lower;
mod rules;
mod sections;
mod settings;
mod terms;
mod text;
mod words;

pub use self::line::comments;

use std::path::{Path, PathBuf};

use koine_common::{MemoryFiles, Options, Sources};
use koine_core::story::Span;

use self::sections::{Outline, Section};
use crate::syntax::game::Game;
use crate::syntax::headers::Header;

/// A game as far as it has been read, and the indexes of its names.
struct GameReader<'s, 'f> {
    sources: &'s mut Sources<'f>,
    game: Game,
    verbs: words::Index,
    nouns: words::Index,
    variables: rustc_hash::FxHashMap<String, usize>,
    /// How many suggestions for variables have been looked for.
    hints: usize,
}

impl<'s, 'f> GameReader<'s, 'f> {
    fn new(sources: &'s mut Sources<'f>) -> Self {
        let (verbs, nouns, variables) = Default::default();
        GameReader { sources, game: Game::default(), verbs, nouns, variables, hints: 0 }
    }
}

/// What a built-in header defines.
pub fn header(header: &'static Header) -> Game {
    let (files, chunks) = (MemoryFiles::default(), [includes::Chunk::BuiltIn(header)]);
    let mut sources = Sources::new(&files, Path::new(header.name), None);
    let outline = Outline::of(&chunks, &mut sources);
    let mut reader = GameReader::new(&mut sources);
    reader.words(&outline[Section::Verbs], &[]);
    reader.texts(&outline);
    reader.settings(&outline[Section::System]);
    reader.game
}

/// Whether a game has all the terms of its source. An error in a rule loses some.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Rules {
    Whole,
    Damaged,
}

/// Reads as much as it can. `None` if the files themselves cannot be had.
pub fn game(
    paths: &[PathBuf],
    options: &Options,
    sources: &mut Sources<'_>,
) -> Option<(Game, Rules)> {
    let main = paths.first()?;
    if refuse_compiled(main, sources) {
        return None;
    }
    let text = includes::gather(paths, sources)?;
    let keyword_file = keywords::open(main, options, text.charset, sources);
    let outline = Outline::of(&text.chunks, sources);
    // Lines under a wrong heading, or none, may have been rules.
    let has_all_lines = !sources.has_errors();
    let mut reader = GameReader::new(sources);
    (reader.game.header, reader.game.own_header) = (text.header, text.own_header);
    reader.variables(&outline[Section::Vars]);
    reader.words(&outline[Section::Verbs], &outline[Section::Nouns]);
    reader.texts(&outline);
    reader.locations(&outline[Section::Locations]);
    reader.objects(&outline[Section::Objects]);
    reader.settings(&outline[Section::System]);

    let earlier_errors = reader.sources.error_count();
    let mut keywords = keywords::Keywords::new(main, keyword_file.as_ref(), &mut reader);
    reader.game.events = reader.rules(&outline[Section::Events], &mut keywords, options);
    reader.game.actions = reader.rules(&outline[Section::Actions], &mut keywords, options);
    keywords.offer_starter(reader.sources);
    let is_whole = has_all_lines && reader.sources.error_count() == earlier_errors;
    Some((reader.game, if is_whole { Rules::Whole } else { Rules::Damaged }))
}

fn refuse_compiled(path: &Path, sources: &mut Sources<'_>) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let is_compiled = path.extension().is_some_and(|found| found.eq_ignore_ascii_case("mac"))
        && sources.find(path, &name).is_some();
    if is_compiled {
        let source = Path::new(&*name).with_extension("adv");
        sources
            .error(
                Span::default(),
                "this was not compiled by Koine, and the original M.A.C.'s format is undocumented",
            )
            .hint(format!("play the game from its source, `{}`", source.display()));
    }
    is_compiled
}
