//! Finding the story that the command line means, and reading it.

mod search;

use std::ops::Deref;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use koine_core::story::Presentation;
use koine_core::{Engine, Machine, Story};
use koine_dialects::{
    Assets, Commentary, Content, Diagnostic, Files, MemoryFiles, Opened, Pack, Search, Severity,
    Unfit,
};

use crate::args::StoryArgs;
use crate::disk::{self, Fence};
use crate::failure::{Failure, Outcome};
use crate::report;

/// Where a story's files are.
#[derive(Clone)]
pub struct StoryFiles {
    /// All that the story may read, `imported` included.
    pub readable: Arc<dyn Files>,
    /// What `readable` sees of the disk, unless the story is packed or built in.
    fence: Option<Arc<Fence>>,
    /// The pictures that reading the story converted from other formats.
    imported: Arc<MemoryFiles>,
    /// The first file among `readable`.
    pub main: PathBuf,
    /// The file that the user has, unless the story is the built-in one.
    pub on_disk: Option<PathBuf>,
    /// Whether all that the story may read is in memory, as with a pack.
    pub packed: bool,
}

/// A story without errors.
pub struct Loaded {
    pub content: Content,
    pub files: StoryFiles,
    /// Warnings and notes.
    pub diagnostics: Vec<Diagnostic>,
    /// Every file that was read.
    pub sources: Vec<PathBuf>,
    pub commentary: Commentary,
}

/// A story that has rules.
pub struct Ruled {
    loaded: Loaded,
    pub machine: Arc<Machine>,
}

impl Ruled {
    pub fn story(&self) -> &Story {
        self.machine.story()
    }
}

impl Deref for Ruled {
    type Target = Loaded;

    fn deref(&self) -> &Loaded {
        &self.loaded
    }
}

/// As [`load`], for a command that works on the rules.
pub fn load_rules(args: &StoryArgs) -> Outcome<Ruled> {
    let loaded = load(&StoryArgs { needs_rules: true, ..args.clone() }, false)?;
    let machine =
        loaded.content.machine().cloned().ok_or("this needs a story's rules".to_owned())?;
    Ok(Ruled { loaded, machine })
}

/// Finds and reads the story, which must be named. `lint` looks for likely mistakes too.
pub fn load(args: &StoryArgs, lint: bool) -> Outcome<Loaded> {
    match args.paths.is_empty() {
        true => Err(Failure::Usage("name the story's file".into())),
        false => load_any(args, Search::Any, lint),
    }
}

/// With no path it reads the story that is named after the program, or else the built-in one.
pub fn load_any(args: &StoryArgs, search: Search, lint: bool) -> Outcome<Loaded> {
    let mut options = args.options();
    options.lint = lint;
    let on_disk = match args.paths.first() {
        Some(name) => Some(search::named(name, search)?),
        None => search::namesake(search),
    };
    let (opened, fence) = match &on_disk {
        Some(main) if args.paths.len() > 1 && is_pack(main) => {
            return Err(Failure::Usage("a packed story is a single file".into()));
        }
        Some(main) => {
            let paths =
                [&[search::behind_link(main)], args.paths.get(1..).unwrap_or_default()].concat();
            let folders = [&[disk::folder_of(&paths[0])], &args.allow[..]].concat();
            let fence =
                Arc::new(Fence::new(&folders, &[&paths, args.keywords.as_slice()].concat()));
            (koine_dialects::open(&paths, fence.clone(), &options)?, Some(fence))
        }
        None => {
            let files = Arc::new(MemoryFiles::from_iter(koine_corpus::FILES.iter().copied()));
            (koine_dialects::open(&[koine_corpus::MAIN.into()], files, &options)?, None)
        }
    };
    let Opened {
        content, diagnostics, paths: mut sources, files, imported, main, commentary, ..
    } = opened;
    sources.extend(on_disk.clone().filter(|path| !sources.contains(path)));
    let packed = files.is_pack();
    let fence = fence.filter(|_| !packed);
    let files = StoryFiles { readable: files, fence, imported, main, on_disk, packed };
    Ok(Loaded { content, files, diagnostics, sources, commentary })
}

fn is_pack(path: &Path) -> bool {
    matches!(disk::opening(path), Ok(Some(opening)) if Pack::recognises(&opening))
}

impl StoryFiles {
    /// The same, but seeing the files that have been added to the disk since.
    pub fn refreshed(&self) -> StoryFiles {
        let Some(fence) = &self.fence else { return self.clone() };
        let fence = Arc::new(fence.refreshed());
        StoryFiles {
            readable: self.imported.clone().added_to(fence.clone()),
            fence: Some(fence),
            ..self.clone()
        }
    }

    /// Compiles a story whose pictures are here.
    pub fn compile(&self, story: Story) -> Outcome<Machine> {
        Ok(koine_dialects::compile(story, &self.main, self.readable.clone())?)
    }

    pub fn assets(&self) -> Assets<'_> {
        Assets::new(&*self.readable, &self.main)
    }

    /// The file that messages should name.
    pub fn path(&self) -> &Path {
        self.on_disk.as_deref().unwrap_or(&self.main)
    }

    /// The file's name without its extension.
    pub fn name(&self) -> String {
        self.path().file_stem().unwrap_or_default().to_string_lossy().into_owned()
    }
}

impl Loaded {
    /// All that a player needs.
    pub fn engine(&self) -> Arc<dyn Engine> {
        self.content.engine()
    }

    /// The story's title, or else its file's name.
    pub fn title(&self) -> String {
        report::printable(
            &self.engine().presentation().title.clone().unwrap_or_else(|| self.files.name()),
        )
    }

    /// The title and the author, as one line.
    pub fn heading(&self) -> String {
        let author = self.engine().presentation().author.as_deref().map(report::printable);
        Presentation::heading(&self.title(), author.as_deref())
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
                (self.files.path().display(), report::count(warnings, "warning"));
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
