//! From files to a story that is ready to play.

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use koine_common::{Commentary, MOST_SHOWN, Sources, did_you_mean};
use koine_core::story::Span;
use koine_core::{Engine, Environment, Fault, Machine, Session, Setup, Story};

use crate::load::load;
use crate::recognise::recognise;
use crate::{
    Assets, Diagnostic, Dialect, Files, MemoryFiles, Options, Pack, Program, Reading, Severity,
    UnpackError, foreign_language, furnish,
};

/// A story that is ready to play.
#[derive(Clone)]
#[non_exhaustive]
pub struct Opened {
    /// The story itself.
    pub content: Content,
    /// Warnings and notes.
    pub diagnostics: Vec<Diagnostic>,
    /// Every file that was read. A pack counts as one.
    pub paths: Vec<PathBuf>,
    /// All that the story may read: what it was opened from, or what its pack holds, with the
    /// pictures that its reader converted.
    pub files: Arc<dyn Files>,
    /// Those pictures alone.
    pub imported: Arc<MemoryFiles>,
    /// Its first file among `files`.
    pub main: PathBuf,
    /// The author's comments, if [`Options::comments`] asks for them.
    pub commentary: Commentary,
}

impl Opened {
    /// What a [`Session`] runs.
    pub fn engine(&self) -> Arc<dyn Engine> {
        self.content.engine()
    }

    /// The same as a machine, if the story has rules.
    pub fn machine(&self) -> Option<&Arc<Machine>> {
        self.content.machine()
    }
}

/// The two kinds of story.
#[derive(Clone)]
pub enum Content {
    /// One that was read, and so can be solved, mapped and converted too.
    Rules(Arc<Machine>),
    /// One that brings its own engine, as Z-code does.
    Program(Program),
}

impl Content {
    /// What a [`Session`] runs.
    pub fn engine(&self) -> Arc<dyn Engine> {
        match self {
            Content::Rules(machine) => machine.clone(),
            Content::Program(program) => program.engine.clone(),
        }
    }

    /// The same as a machine, if the story has rules.
    pub fn machine(&self) -> Option<&Arc<Machine>> {
        match self {
            Content::Rules(machine) => Some(machine),
            Content::Program(_) => None,
        }
    }
}

/// Why a story cannot be played: at least one error, with the warnings and notes among them.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct Diagnostics(pub Vec<Diagnostic>);

impl Diagnostics {
    fn of(file: &Path, message: impl Into<String>) -> Diagnostics {
        Diagnostics(vec![Diagnostic::new(Severity::Error, file.display().to_string(), message)])
    }
}

impl fmt::Display for Diagnostics {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|diagnostic| writeln!(f, "{diagnostic}"))
    }
}

/// Starts a game of a source, Z-code or a pack. The file's name and content tell the dialect, and the seed
/// decides the dice.
pub fn play(
    name: impl AsRef<Path>,
    content: impl Into<Vec<u8>>,
    seed: u64,
) -> Result<Session, Diagnostics> {
    let name = name.as_ref();
    let files = Arc::new(MemoryFiles::from_iter([(name, content)]));
    let opened = open(&[name.into()], files, &Options::default())?;
    Session::new(opened.engine(), Setup::new(seed))
        .map_err(|fault| Diagnostics::of(name, fault.to_string()))
}

/// Opens the story that these files make up, or the one in a pack.
pub fn open(
    paths: &[PathBuf],
    files: Arc<dyn Files>,
    options: &Options,
) -> Result<Opened, Diagnostics> {
    let main = first(paths);
    let bytes = match content(main, &*files) {
        Some(bytes) if Pack::recognises(&bytes) => bytes,
        other => return open_unpacked(paths, other, files, options),
    };
    if paths.len() > 1 {
        return Err(Diagnostics::of(main, "a packed story is a single file"));
    }
    let pack = Pack::decode(&bytes).map_err(unreadable(main))?;
    let mut options = options.clone();
    match pack.code() {
        Some(code) if options.needs_rules => {
            options.dialect = Some(&koine_zcode::ZCode);
            return open_unpacked(paths, Some(code), files, &options);
        }
        Some(code) => return open_code(paths, &pack, code, options),
        None => options.dialect = None,
    }
    let reading = read(&[Pack::STORY.into()], &pack, &options);
    Ok(Opened {
        paths: paths.to_vec(),
        ..open_source(Pack::STORY.as_ref(), reading, Arc::new(pack))?
    })
}

pub(crate) fn open_code(
    paths: &[PathBuf],
    pack: &Pack,
    code: Vec<u8>,
    mut options: Options,
) -> Result<Opened, Diagnostics> {
    let main = first(paths);
    options.imprint = options.imprint.or(pack.imprint().map_err(unreadable(main))?);
    load(&koine_zcode::ZCode, paths, Some(code), &options, Sources::new(pack, main, None))
}

pub(crate) fn unreadable(pack: &Path) -> impl Fn(UnpackError) -> Diagnostics {
    move |error| Diagnostics::of(pack, format!("cannot read `{}`: {error}", pack.display()))
}

/// `bytes` are the first file's, if it can be read.
fn open_unpacked(
    paths: &[PathBuf],
    bytes: Option<Vec<u8>>,
    files: Arc<dyn Files>,
    options: &Options,
) -> Result<Opened, Diagnostics> {
    let main = first(paths);
    let mut sources = Sources::new(&*files, main, options.charset);
    let dialect = options.dialect.or_else(|| recognise(main, bytes.as_deref(), &mut sources));
    match dialect.and_then(|it| it.loader()).filter(|_| !options.needs_rules) {
        Some(loader) => load(loader, paths, bytes, options, sources),
        None => open_source(main, read_in(dialect, paths, options, sources), files),
    }
}

pub(crate) fn first(paths: &[PathBuf]) -> &Path {
    paths.first().map_or(Path::new(""), PathBuf::as_path)
}

fn open_source(
    main: &Path,
    reading: Reading,
    files: Arc<dyn Files>,
) -> Result<Opened, Diagnostics> {
    let Reading { story, diagnostics, paths, pictures, commentary, .. } = reading;
    let Some(mut story) = story else { return Err(Diagnostics(diagnostics)) };
    let files = pictures.clone().added_to(files);
    story.presentation.cover.take_if(|cover| Assets::new(&*files, main).picture(cover).is_err());
    let content = Content::Rules(Arc::new(compile(story, main, files.clone())?));
    let main = main.into();
    Ok(Opened { content, diagnostics, paths, files, imported: pictures, main, commentary })
}

/// Reads the story that these files make up.
pub fn read(paths: &[PathBuf], files: &dyn Files, options: &Options) -> Reading {
    let main = first(paths);
    let mut sources = Sources::new(files, main, options.charset);
    let recognised = || recognise(main, content(main, files).as_deref(), &mut sources);
    read_in(options.dialect.or_else(recognised), paths, options, sources)
}

fn read_in(
    dialect: Option<&dyn Dialect>,
    paths: &[PathBuf],
    options: &Options,
    mut sources: Sources<'_>,
) -> Reading {
    let mut story = Story::default();
    if let Some(reader) = dialect.and_then(|dialect| dialect.reader()) {
        story = reader.read(paths, options, &mut sources);
        sources.read_credits(reader, &mut story);
        if options.comments {
            sources.gather_comments(reader);
        }
    } else if let Some(loader) = dialect.and_then(|dialect| dialect.loader()) {
        let message = format!(
            "this needs a story's rules, and Koine cannot read them from {}",
            loader.kind()
        );
        sources
            .error(Span::default(), message)
            .hint("such a story can be played, served, tested, checked and packed");
    } else if let Some(writer) = dialect.and_then(|dialect| dialect.writer()) {
        let message = format!("Koine writes {}, but does not read it", writer.name());
        sources.error(Span::default(), message).hint(writer.how_to_play());
    }
    if let Some(start) = &options.start {
        choose_start(&mut story, start, &mut sources);
    }
    let language = foreign_language(&story);
    sources.finish(story, language, options.lint)
}

fn content(path: &Path, files: &dyn Files) -> Option<Vec<u8>> {
    files.read(&files.find(path)?).ok()
}

/// Makes a story ready to run. `main` is its first file, beside which its pictures lie.
pub fn compile(story: Story, main: &Path, files: Arc<dyn Files>) -> Result<Machine, Diagnostics> {
    compile_in(Environment::default(), story, main, files)
}

pub(crate) fn compile_in(
    mut environment: Environment,
    mut story: Story,
    main: &Path,
    files: Arc<dyn Files>,
) -> Result<Machine, Diagnostics> {
    furnish(&mut story);
    let (folder, main_name) = (main.to_owned(), main.display().to_string());
    environment.has_picture =
        Box::new(move |name| files.find(&folder.with_file_name(name)).is_some());
    if let Some(foreign) = &story.foreign {
        environment.extension = foreign_language(&story).map(|language| language.link(&story));
        if environment.extension.is_none() {
            let message =
                format!("the story holds source in `{}`, which Koine cannot run", foreign.language);
            return Err(Diagnostics::of(main, message));
        }
    }
    let names = story.files.clone();
    Machine::new(story, environment).map_err(|faults| {
        let diagnostic = |fault: Fault| {
            let mut diagnostic = Diagnostic::new(Severity::Error, &main_name, fault.message);
            if let Some(file) =
                names.get(fault.at.file as usize).filter(|_| fault.at.has_position())
            {
                diagnostic.hint(format!("it comes from line {} of {file}", fault.at.line));
            }
            diagnostic
        };
        Diagnostics(faults.into_iter().take(MOST_SHOWN).map(diagnostic).collect())
    })
}

fn choose_start(story: &mut Story, wanted: &str, sources: &mut Sources<'_>) {
    let key = |name: &str| name.trim_start_matches(|c: char| !c.is_alphanumeric()).to_lowercase();
    let exact = story.places.get_key_value(wanted).map(|(name, _)| name);
    match exact.or_else(|| story.places.keys().find(|name| key(name.as_str()) == key(wanted))) {
        Some(name) => story.start = Some(name.clone()),
        None if sources.has_errors() => {}
        None => {
            let hint = did_you_mean(wanted, story.places.keys().map(|name| name.as_str()));
            sources
                .error(Span::default(), format!("there is no place `{wanted}` to start at"))
                .hint(hint.unwrap_or("--start takes a place as the source names it".into()));
        }
    }
}
