//! The pictures and tunes beside a story: whether they are there, and those that its reader converts.

use std::collections::HashMap;
use std::fmt::Display;
use std::path::{Path, PathBuf};

use indexmap::IndexMap;
use koine_core::Story;
use koine_core::story::Span;

use super::{ALLOW, Sources, outside};
use crate::assets::{tune_files, tunes};
use crate::{Assets, Files, ForeignLanguage, PNG_SIGNATURE, Unfit};

impl Sources<'_> {
    pub(crate) fn assets(&self) -> Assets<'_> {
        Assets::new(self.files, &self.main)
    }

    pub(crate) fn has_imported(&self, name: &str) -> bool {
        self.imported.find(&self.main.with_file_name(name)).is_some()
    }

    /// The content of a picture that the story takes in, and so depends on.
    pub fn consult_picture(&mut self, name: &str) -> Option<Vec<u8>> {
        self.consulted.extend(self.assets().find_picture(name));
        self.assets().picture(name).ok()
    }

    /// Whether a picture's file exists, or has been imported.
    pub fn has_picture(&self, name: &str) -> bool {
        let path = self.main.with_file_name(name.replace('\\', "/"));
        self.files.find(&path).or_else(|| self.imported.find(&path)).is_some()
    }

    /// Whether a picture is left out for its name or place. Every dialect gets a warning of that.
    pub fn is_barred(&self, name: &str) -> bool {
        let found = self.assets().find_picture(name);
        !matches!(found, Ok(_) | Err(Unfit::Missing))
    }

    /// Why a picture whose file exists cannot be shown, if it cannot.
    pub fn picture_fault(&self, name: &str) -> Option<String> {
        const LONGEST_SIDE: u32 = 4096;
        let bytes = match self.files.read(&self.find(&self.main, name)?) {
            Ok(bytes) => bytes,
            Err(error) => return Some(error.to_string()),
        };
        let Some(chunks) = bytes.strip_prefix(PNG_SIGNATURE) else {
            return Some("it is no PNG file".into());
        };
        let side = |at: usize| Some(u32::from_be_bytes(*chunks.get(at..)?.first_chunk()?));
        let (width, height) = (side(8)?, side(12)?);
        (width.max(height) > LONGEST_SIDE)
            .then(|| format!("it has {width} × {height} pixels, past the limit of 4096 × 4096"))
    }

    /// Everything in the story's folder, in the order of the names.
    pub fn neighbours(&self) -> Vec<PathBuf> {
        self.files.beside(&self.main)
    }

    /// Reads a picture or the like that the story depends on, or else warns.
    pub fn read_neighbour(&mut self, path: &Path) -> Option<Vec<u8>> {
        self.consulted.push(path.to_owned());
        let (message, hint) = match self.files.read(path) {
            Ok(bytes) => return Some(bytes),
            Err(_) if self.files.is_outside(path) => (outside(path), ALLOW),
            Err(error) => (
                format!("cannot read `{}`: {error}", path.display()),
                "if it is a picture, it is missing",
            ),
        };
        self.file_warning(path, message).hint(hint);
        None
    }

    /// Gives the story a PNG file that the reader made from another format.
    pub fn import_picture(&mut self, name: &str, png: Vec<u8>) {
        self.imported.insert(&self.main.with_file_name(name), png);
    }

    /// Warns of tunes whose files are there, and cannot be played.
    pub(super) fn report_tunes(&mut self, story: &Story) {
        for (tune, at) in tunes(story) {
            for name in tune_files(tune) {
                match self.assets().tune_file(&name) {
                    Ok(_) => break,
                    Err(unfit) => self.report_unfit(&name, &unfit, at),
                }
            }
        }
    }

    fn report_unfit(&mut self, name: &str, unfit: &Unfit, at: Span) {
        let hint = match unfit {
            Unfit::Missing => return,
            Unfit::Outside => ALLOW,
            Unfit::Hidden => "rename the file or folder that begins with a dot",
            Unfit::Misnamed | Unfit::NoPicture => "a picture is a PNG file, named NAME.png",
            Unfit::NoTune => "save it as Ogg or MP3",
            Unfit::Unreadable(_) => "a story is made of ordinary, readable files",
        };
        self.warning(at, format!("`{name}` is left out: {unfit}")).hint(hint);
    }

    /// Warns of pictures that are [barred](Self::is_barred), and of those whose names differ only
    /// in case, in the story or in its folders. Which of them shows would depend on the file system.
    pub(super) fn report_pictures(
        &mut self,
        story: &Story,
        language: Option<&dyn ForeignLanguage>,
    ) {
        let mut folders: HashMap<PathBuf, IndexMap<String, Vec<PathBuf>>> = HashMap::new();
        let mut spellings: IndexMap<String, Vec<_>> = IndexMap::new();
        let in_code = language.map_or(Vec::new(), |it| self.case_clashes_in_code(story, it));
        // A cover that the story never shows has had its warning, at its own line.
        let is_shown =
            |name, at| Some(name) != story.presentation.cover.as_deref() || at != Span::default();
        for (name, at) in story.pictures().into_iter().filter(|&(name, at)| is_shown(name, at)) {
            spellings.entry(name.to_lowercase()).or_default().push((name, at));
        }
        for (name, at) in &in_code {
            spellings.entry(name.clone()).or_insert_with(|| vec![(name, *at)]);
        }
        for names in spellings.into_values() {
            let (name, at) = names[0];
            let found = match self.assets().find_picture(name) {
                Ok(found) => Some(found),
                Err(unfit) => {
                    self.report_unfit(name, &unfit, at);
                    self.imported.find(&self.main.with_file_name(name))
                }
            };
            let Some(found) = found else { continue };
            let folder = folders
                .entry(found.with_file_name(""))
                .or_insert_with(|| by_lower_case(self.files.beside(&found)));
            let files = folder.get(&lower_case_name(&found)).map_or(&[][..], Vec::as_slice);
            let message = |one: &dyn Display, other: &dyn Display| {
                format!("the pictures `{one}` and `{other}` differ only in case")
            };
            let warning = match (files, names.get(1)) {
                ([one, other, ..], second) => {
                    let warning = self.warning(at, message(&one.display(), &other.display()));
                    if let Some((other, at)) = second {
                        warning.see(*at, format!("it is `{other}` here"));
                    }
                    warning.hint("rename one: Windows and macOS can keep only one of them")
                }
                (_, Some((other, other_at))) => self
                    .warning(*other_at, message(&name, other))
                    .see(at, format!("it is `{name}` here"))
                    .hint("one file is shown for both, so spell them alike or rename one"),
                _ => continue,
            };
            warning.is_for_players = true;
        }
    }

    /// The lower-case names that several files share and foreign source may show, and where it may.
    fn case_clashes_in_code(
        &self,
        story: &Story,
        language: &dyn ForeignLanguage,
    ) -> Vec<(String, Span)> {
        let clashes = by_lower_case(self.neighbours()).into_iter().filter(|it| it.1.len() > 1);
        clashes
            .filter_map(|(name, _)| language.mention(story, &name).map(|at| (name, at)))
            .collect()
    }
}

fn lower_case_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().to_lowercase()
}

fn by_lower_case(paths: Vec<PathBuf>) -> IndexMap<String, Vec<PathBuf>> {
    let mut groups: IndexMap<_, Vec<_>> = IndexMap::new();
    for path in paths {
        groups.entry(lower_case_name(&path)).or_default().push(path);
    }
    groups
}
