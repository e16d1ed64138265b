//! The list of dialects, and reading a story in whichever it is written in.

use std::mem::take;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use indexmap::IndexSet;
use koine_core::story::Span;
use koine_core::{Environment, Machine, Story};

use crate::{
    Charset, Diagnostic, Dialect, Files, MemoryFiles, Options, PNG_SIGNATURE, Pack, Severity,
    Sources,
};

/// Every dialect. Adding one takes a folder, its `mod`, and a line here.
pub static DIALECTS: &[&dyn Dialect] = &[
    &crate::mac::Mac,
    &crate::hlpview::Hlpview,
    &crate::tag::Tag,
    &crate::scott::Scott,
    &crate::ron::Ron,
    &crate::inform6::Inform6,
];

/// The dialect with this name.
pub fn dialect(name: &str) -> Option<&'static dyn Dialect> {
    DIALECTS.iter().copied().find(|dialect| dialect.name().eq_ignore_ascii_case(name))
}

/// The dialects that stories can be read in.
pub fn readers() -> impl Iterator<Item = &'static dyn Dialect> {
    DIALECTS.iter().copied().filter(|dialect| !dialect.is_write_only())
}

/// The dialects that stories can be written in.
pub fn writers() -> impl Iterator<Item = &'static dyn Dialect> {
    DIALECTS.iter().copied().filter(|dialect| !dialect.is_read_only())
}

/// What a name without an extension may stand for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Search {
    /// A story in any dialect, or a pack.
    Any,
    /// What the original MAC takes as a source.
    Source,
    /// What the original MAC takes as a compiled game.
    Compiled,
}

impl Search {
    /// The extensions to try, in order. There is at least one.
    ///
    /// MAC's come first, as in the original. Then come a pack's, each dialect's usual one in the
    /// order of [`DIALECTS`], and the rest.
    pub fn extensions(self) -> Vec<&'static str> {
        let (source, compiled) = crate::mac::Mac.extensions().split_at(1);
        match self {
            Search::Source => source.to_vec(),
            Search::Compiled => compiled.to_vec(),
            Search::Any => {
                let first = source.iter().chain(compiled).chain(&[Pack::EXTENSION]);
                let usual = readers().filter_map(|dialect| dialect.extensions().first());
                let all = readers().flat_map(|dialect| dialect.extensions());
                Vec::from_iter(IndexSet::<_>::from_iter(first.chain(usual).chain(all).copied()))
            }
        }
    }
}

/// What came of reading a story.
#[derive(Debug)]
#[non_exhaustive]
pub struct Reading {
    /// The story, unless there were errors.
    pub story: Option<Story>,
    /// Every error and warning, in the order of the source.
    pub diagnostics: Vec<Diagnostic>,
    /// Every file that was read.
    pub paths: Vec<PathBuf>,
    /// The pictures that the reader converted to PNG from a format of its dialect's. They are to be
    /// [added to](MemoryFiles::added_to) the files that [`compile`] and a player get.
    pub pictures: Arc<MemoryFiles>,
}

/// Reads the story that these files make up.
pub fn read(paths: &[PathBuf], files: &dyn Files, options: &Options) -> Reading {
    let main = paths.first().map_or(Path::new(""), PathBuf::as_path);
    let mut sources = Sources::new(files, main, options.charset);
    let dialect = options.dialect.or_else(|| recognise(main, files, &mut sources));
    let mut story = dialect.map(|dialect| dialect.read(paths, options, &mut sources));
    if let (Some(story), Some(start)) = (&mut story, &options.start) {
        choose_start(story, start, &mut sources);
    }
    if let Some(story) = &story {
        sources.report_pictures(story);
        if options.lint {
            sources.report_tunes(story);
        }
    }
    sources.report_charsets();
    let (pictures, consulted) = (take(&mut sources.imported), take(&mut sources.consulted));
    let (opened, diagnostics) = sources.finish();
    let mut story =
        story.filter(|_| diagnostics.iter().all(|found| found.severity != Severity::Error));
    if let Some(story) = story.as_mut().filter(|story| story.files.is_empty()) {
        story.files = opened.iter().map(|source| source.path.display().to_string()).collect();
    }
    let paths = opened.into_iter().map(|source| source.path).chain(consulted).collect();
    Reading { story, diagnostics, paths, pictures: pictures.into() }
}

/// Makes a story ready to run. `main` is its first file, beside which its pictures lie.
pub fn compile(
    story: Story,
    main: &Path,
    files: Arc<dyn Files>,
) -> Result<Machine, Vec<Diagnostic>> {
    let mut environment = Environment::default();
    let (folder, main_name) = (main.to_owned(), main.display().to_string());
    environment.has_picture =
        Box::new(move |name| files.find(&folder.with_file_name(name)).is_some());
    if let Some(foreign) = &story.foreign {
        environment.extension = DIALECTS.iter().find_map(|dialect| dialect.link(foreign));
        if environment.extension.is_none() {
            let message =
                format!("the story holds source in `{}`, which Koine cannot run", foreign.language);
            return Err(vec![Diagnostic::new(Severity::Error, main_name, message)]);
        }
    }
    let names = story.files.clone();
    Machine::new(story, environment).map_err(|faults| {
        let diagnostic = |fault: koine_core::Fault| {
            let mut diagnostic = Diagnostic::new(Severity::Error, &main_name, fault.message);
            if let Some(file) = names.get(fault.at.file as usize).filter(|_| fault.at.is_some()) {
                diagnostic.hint(format!("it comes from line {} of {file}", fault.at.line));
            }
            diagnostic
        };
        faults.into_iter().take(crate::sources::MOST_SHOWN).map(diagnostic).collect()
    })
}

fn choose_start(story: &mut Story, wanted: &str, sources: &mut Sources<'_>) {
    let key = |name: &str| name.trim_start_matches(|c: char| !c.is_alphanumeric()).to_lowercase();
    let exact = story.places.get_key_value(wanted).map(|(name, _)| name);
    match exact.or_else(|| story.places.keys().find(|name| key(name.as_str()) == key(wanted))) {
        Some(name) => story.start = Some(name.clone()),
        None if sources.has_errors() => {}
        None => {
            let near =
                crate::diagnostic::nearest(wanted, story.places.keys().map(|name| name.as_str()));
            sources
                .error(Span::default(), format!("there is no place `{wanted}` to start at"))
                .hint(near.map_or("--start takes a place as the source names it".into(), |near| {
                    format!("did you mean `{near}`?")
                }));
        }
    }
}

/// Tells the dialect from the extension, and where that is not enough, from the file's opening.
fn recognise(
    path: &Path,
    files: &dyn Files,
    sources: &mut Sources<'_>,
) -> Option<&'static dyn Dialect> {
    let extension = path.extension().unwrap_or_default();
    let claims = |dialect: &&dyn Dialect| {
        dialect.extensions().iter().any(|own| extension.eq_ignore_ascii_case(own))
    };
    let mut candidates: Vec<_> = DIALECTS.iter().copied().filter(claims).collect();
    match candidates[..] {
        [only] => return Some(only),
        [] => candidates.extend(DIALECTS),
        _ => {}
    }
    let bytes = files.find(path).and_then(|found| files.read(&found).ok());
    if bytes.as_ref().is_some_and(|bytes| bytes.starts_with(PNG_SIGNATURE)) {
        sources
            .error(Span::default(), "this is a picture, not a story")
            .hint("name the story's file; it finds the pictures beside it");
        return None;
    }
    let Some(opening) = bytes.map(|bytes| Charset::WESTERN.read(&bytes).text) else {
        // Opening it says what is wrong.
        sources.open(path, Charset::WESTERN, Span::default());
        return None;
    };
    let found = candidates.into_iter().find(|dialect| dialect.recognises(&opening));
    if found.is_none() {
        let names: Vec<_> = readers().map(|dialect| dialect.name()).collect();
        let (message, hint) = match opening.trim().is_empty() {
            true => ("the file is empty", "a story needs at least one place".into()),
            false => (
                "this does not begin like a story in any dialect",
                format!("if it is one, name it with --dialect: {}", names.join(", ")),
            ),
        };
        sources.error(Span::default(), message).hint(hint);
    }
    found
}
