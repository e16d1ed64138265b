//! Finding the story that the command line means, and reading it.

mod search;

use std::error::Error;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use koine_core::{Machine, Story};
use koine_dialects::{Assets, Diagnostic, Files, MemoryFiles, Pack, Search, Severity, Unfit};

use crate::args::StoryArgs;
use crate::disk::{self, Fence};
use crate::failure::{Failure, Outcome};
use crate::report;

/// Where a story's files are.
#[derive(Clone)]
pub struct Origin {
    /// Those of `imported` too.
    files: Arc<dyn Files>,
    /// What `files` sees of the disk, once a story that is not packed has been read from there.
    fence: Option<Arc<Fence>>,
    /// The pictures that reading the story converted from other formats.
    imported: Arc<MemoryFiles>,
    /// Among `files`, in order.
    paths: Vec<PathBuf>,
    /// The file that the user has, unless the story is the built-in one.
    pub on_disk: Option<PathBuf>,
    /// Whether that file is a pack.
    pub packed: bool,
}

/// A story without errors.
pub struct Loaded {
    pub machine: Arc<Machine>,
    pub origin: Origin,
    /// Warnings and notes.
    pub diagnostics: Vec<Diagnostic>,
    /// Every file that was read.
    pub sources: Vec<PathBuf>,
}

/// Finds and reads the story, which must be named.
pub fn load(args: &StoryArgs) -> Outcome<Loaded> {
    Origin::named(args)?.read(args, false)
}

impl Origin {
    pub fn named(args: &StoryArgs) -> Outcome<Origin> {
        match args.paths.is_empty() {
            true => Err(Failure::Usage("name the story's file".into())),
            false => Origin::find(&args.paths, Search::Any),
        }
    }

    /// With no path: the story that is named after the program, or else the built-in one.
    pub fn find(paths: &[PathBuf], search: Search) -> Outcome<Origin> {
        let main = match paths.first() {
            Some(name) => search::named(name, search)?,
            None => match search::namesake(search) {
                Some(path) => path,
                None => return Ok(Origin::built_in()),
            },
        };
        if let Some(pack) = unpack(&main)? {
            if paths.len() > 1 {
                return Err(Failure::Usage("a packed story is a single file".into()));
            }
            let origin = Origin::new(pack, vec![Pack::STORY.into()]);
            return Ok(Origin { on_disk: Some(main), packed: true, ..origin });
        }
        let paths =
            [search::behind_link(&main)].into_iter().chain(paths.iter().skip(1).cloned()).collect();
        // It sees no file until `read` knows what the user allows.
        Ok(Origin { on_disk: Some(main), ..Origin::new(MemoryFiles::default(), paths) })
    }

    fn built_in() -> Origin {
        let files: MemoryFiles = koine_corpus::FILES.iter().copied().collect();
        Origin::new(files, vec![koine_corpus::MAIN.into()])
    }

    fn new(files: impl Files + 'static, paths: Vec<PathBuf>) -> Origin {
        let (files, imported) = (Arc::new(files), Arc::default());
        Origin { files, fence: None, imported, paths, on_disk: None, packed: false }
    }

    /// The same, but seeing the files that have been added to the disk since.
    pub fn refreshed(&self) -> Origin {
        let mut origin = self.clone();
        if let Some(fence) = &self.fence {
            origin.look_through(fence.refreshed());
        }
        origin
    }

    fn look_through(&mut self, fence: Fence) {
        let fence = Arc::new(fence);
        self.files = self.imported.clone().added_to(fence.clone());
        self.fence = Some(fence);
    }

    /// `lint` looks for likely mistakes too.
    pub fn read(mut self, args: &StoryArgs, lint: bool) -> Outcome<Loaded> {
        let mut options = args.options();
        options.lint = lint;
        options.dialect = options.dialect.filter(|_| !self.packed);
        if self.on_disk.is_some() && !self.packed {
            let folders = [&[disk::folder_of(self.main())], &args.allow[..]].concat();
            let named = [&self.paths, args.keywords.as_slice()].concat();
            self.imported = Arc::default();
            self.look_through(Fence::new(&folders, &named));
        }
        let reading = koine_dialects::read(&self.paths, &*self.files, &options);
        let Some(story) = reading.story else { return Err(reading.diagnostics.into()) };
        self.files = reading.pictures.clone().added_to(self.files);
        self.imported = reading.pictures;
        let machine = Arc::new(self.compile(story)?);
        let mut sources = if self.packed { Vec::new() } else { reading.paths };
        sources.extend(self.on_disk.clone().filter(|path| !sources.contains(path)));
        Ok(Loaded { machine, origin: self, diagnostics: reading.diagnostics, sources })
    }

    /// Compiles a story whose pictures are here.
    pub fn compile(&self, story: Story) -> Outcome<Machine> {
        Ok(koine_dialects::compile(story, self.main(), self.files.clone())?)
    }

    /// All that the story may read.
    pub fn files(&self) -> &dyn Files {
        &*self.files
    }

    pub fn assets(&self) -> Assets<'_> {
        Assets::new(&*self.files, self.main())
    }

    pub fn picture(&self, name: &str) -> Option<Vec<u8>> {
        self.assets().picture(name).ok()
    }

    /// The name and content of the file for a tune.
    pub fn music(&self, tune: &str) -> Option<(String, Vec<u8>)> {
        self.assets().tune(tune)
    }

    fn main(&self) -> &Path {
        &self.paths[0]
    }

    /// The file that messages should name.
    pub fn path(&self) -> &Path {
        self.on_disk.as_deref().unwrap_or(self.main())
    }

    /// The file's name without its extension.
    pub fn name(&self) -> String {
        self.path().file_stem().unwrap_or_default().to_string_lossy().into_owned()
    }
}

impl Loaded {
    pub fn story(&self) -> &Story {
        self.machine.story()
    }

    /// The story's title, or else its file's name.
    pub fn title(&self) -> String {
        report::printable(
            &self.story().presentation.title.clone().unwrap_or_else(|| self.origin.name()),
        )
    }

    /// Says, a line for each, what was assumed about the story's files or is wrong with them.
    pub fn mention_files(&self) {
        for found in self.diagnostics.iter().filter(|found| found.is_for_players) {
            let hint = found.hint.iter().map(|hint| format!("; {hint}"));
            let at = (found.line > 0).then(|| format!("{}:{}: ", found.file, found.line));
            let (at, hint) = (at.unwrap_or_default(), String::from_iter(hint));
            report::remark(&format!("{at}{}{hint}", found.message));
        }
    }

    /// Mentions the files, and says in one line that there are warnings. Players need no more.
    pub fn mention_warnings(&self) {
        self.mention_files();
        let others = self.diagnostics.iter().filter(|found| !found.is_for_players);
        let warnings = others.filter(|found| found.severity == Severity::Warning).count();
        if warnings > 0 {
            let (path, warnings) =
                (self.origin.path().display(), report::count(warnings, "warning"));
            report::remark(&format!("{path}: {warnings}, which `koine check` shows"));
        }
    }
}

/// Says that an output lacks a picture or a tune.
pub fn mention_left_out(name: &str, unfit: &Unfit) {
    let remedy = match unfit {
        Unfit::Outside => "; --allow DIR lets the story read another",
        _ => "",
    };
    report::remark(&format!("`{name}` is left out: {unfit}{remedy}."));
}

/// `None` if the file is no pack.
fn unpack(path: &Path) -> Outcome<Option<Pack>> {
    if !matches!(disk::opening(path), Ok(Some(opening)) if Pack::recognises(&opening)) {
        return Ok(None);
    }
    let cannot_read = |cause: &dyn Error| format!("cannot read `{}`: {cause}", path.display());
    let bytes = disk::read(path).map_err(|error| cannot_read(&error))?;
    Ok(Some(Pack::decode(&bytes).map_err(|error| cannot_read(&error))?))
}
