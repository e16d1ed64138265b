//! Which files are a story's pictures and tunes.
//!
//! Whatever is shown, copied, packed or served comes through [`Assets`], so a story cannot pass
//! another file off as one.

use std::io;
use std::path::{Path, PathBuf};

use indexmap::{IndexMap, IndexSet};
use koine_core::Story;
use koine_core::story::{Node, Part, Span};

use crate::{Files, ForeignLanguage};

/// How a PNG file begins.
pub const PNG_SIGNATURE: &[u8] = b"\x89PNG\r\n\x1a\n";
/// How a JPEG file begins. Only a cover may be one.
pub const JPEG_SIGNATURE: &[u8] = b"\xff\xd8\xff";

/// The pictures and tunes beside a story.
#[derive(Clone, Copy)]
pub struct Assets<'a> {
    files: &'a dyn Files,
    main: &'a Path,
}

/// Why a picture or a tune is left out.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Unfit {
    /// There is no such file.
    #[error("it is missing")]
    Missing,
    /// The story may not read it, if it exists.
    #[error("it leads outside the story's folder")]
    Outside,
    /// Its name, or that of a folder on the way, begins with a dot.
    #[error("it has a hidden name")]
    Hidden,
    /// It is named as another kind of file.
    #[error("its name does not end in .png")]
    Misnamed,
    /// It is named as a picture, and is none.
    #[error("it is no PNG file")]
    NoPicture,
    /// It is named as a tune, and is none.
    #[error("it is no Ogg or MP3 file")]
    NoTune,
    /// Reading it failed.
    #[error(transparent)]
    Unreadable(#[from] io::Error),
}

impl<'a> Assets<'a> {
    /// `main` is the story's first file.
    pub fn new(files: &'a dyn Files, main: &'a Path) -> Self {
        Assets { files, main }
    }

    /// The content of a picture.
    pub fn picture(&self, name: &str) -> Result<Vec<u8>, Unfit> {
        let bytes = self.files.read(&self.find_picture(name)?)?;
        let is_jpeg =
            bytes.starts_with(JPEG_SIGNATURE) && (self.files.is_pack() || is_jpeg_cover(name));
        if is_jpeg || bytes.starts_with(PNG_SIGNATURE) { Ok(bytes) } else { Err(Unfit::NoPicture) }
    }

    /// The name and content of the file for a tune.
    pub fn tune(&self, tune: &str) -> Option<(String, Vec<u8>)> {
        tune_files(tune).find_map(|name| self.tune_file(&name).ok().map(|bytes| (name, bytes)))
    }

    /// The files that exist of the story's tunes, and of the pictures and tunes that its foreign
    /// source, which is in `language`, may name. Unlike [`Story::pictures`], these cannot be renamed.
    pub fn named_at_run_time(
        &self,
        story: &Story,
        language: Option<&dyn ForeignLanguage>,
    ) -> IndexMap<String, Result<Vec<u8>, Unfit>> {
        let pictures =
            self.foreign_pictures(story, language).map(|name| (name.clone(), self.picture(&name)));
        let tunes =
            possible_tunes(story, language).into_iter().flat_map(|tune| match self.tune(tune) {
                Some((name, bytes)) => vec![(name, Ok(bytes))],
                None => {
                    tune_files(tune).map(|name| (name.clone(), self.tune_file(&name))).collect()
                }
            });
        pictures.chain(tunes).filter(|(_, it)| !matches!(it, Err(Unfit::Missing))).collect()
    }

    /// Every file that has the name of one of the story's pictures or tunes, whatever it holds.
    pub fn paths(&self, story: &Story, language: Option<&dyn ForeignLanguage>) -> Vec<PathBuf> {
        let pictures = story.pictures().into_keys().map(String::from);
        let tunes = possible_tunes(story, language).into_iter().flat_map(tune_files);
        let names = pictures.chain(self.foreign_pictures(story, language)).chain(tunes);
        names.filter_map(|name| self.files.find(&self.main.with_file_name(name))).collect()
    }

    /// Judges a picture by its name and place alone, which is quick.
    pub(crate) fn find_picture(&self, name: &str) -> Result<PathBuf, Unfit> {
        let path = self.find(name)?;
        if is_png(name) || is_jpeg_cover(name) || self.files.is_pack() {
            Ok(path)
        } else {
            Err(Unfit::Misnamed)
        }
    }

    pub(crate) fn tune_file(&self, name: &str) -> Result<Vec<u8>, Unfit> {
        let bytes = self.files.read(&self.find(name)?)?;
        let is_tune = bytes.starts_with(b"OggS") || is_mp3(&bytes) || self.files.is_pack();
        if is_tune { Ok(bytes) } else { Err(Unfit::NoTune) }
    }

    fn find(&self, name: &str) -> Result<PathBuf, Unfit> {
        let path = self.main.with_file_name(name);
        match self.files.find(&path) {
            Some(_) if is_hidden(name) && !self.files.is_pack() => Err(Unfit::Hidden),
            Some(found) => Ok(found),
            None if self.files.is_outside(&path) => Err(Unfit::Outside),
            None => Err(Unfit::Missing),
        }
    }

    fn foreign_pictures(
        &self,
        story: &Story,
        language: Option<&dyn ForeignLanguage>,
    ) -> impl Iterator<Item = String> {
        language.into_iter().flat_map(|language| {
            let paths = self.files.beside(self.main);
            let names = paths.iter().filter_map(|path| path.file_name()?.to_str());
            language.pictures(story, &Vec::from_iter(names))
        })
    }
}

/// Whether a picture or a tune may be written to a disk under this name.
pub fn is_asset_name(name: &str) -> bool {
    let is_tune = TUNE_EXTENSIONS.iter().any(|extension| has_extension(name, extension));
    !is_hidden(name) && (is_png(name) || is_jpeg_cover(name) || is_tune)
}

const TUNE_EXTENSIONS: [&str; 2] = ["ogg", "mp3"];

fn is_png(name: &str) -> bool {
    has_extension(name, "png")
}

/// As `cover.jpg`. No dialect can show JPEG, so a story has no business with other such files.
fn is_jpeg_cover(name: &str) -> bool {
    let file = name.rsplit(['/', '\\']).next().unwrap_or(name).to_ascii_lowercase();
    file.starts_with("cover") && (has_extension(name, "jpg") || has_extension(name, "jpeg"))
}

fn has_extension(name: &str, wanted: &str) -> bool {
    name.rsplit_once('.').is_some_and(|(_, own)| own.eq_ignore_ascii_case(wanted))
}

fn is_hidden(name: &str) -> bool {
    name.split(['/', '\\']).any(|part| part.starts_with('.') && !matches!(part, "." | ".."))
}

/// An ID3 tag, or else the header of a Layer III frame, which some encoders put after padding.
fn is_mp3(bytes: &[u8]) -> bool {
    let padding = bytes.iter().take_while(|&&byte| byte == 0).count();
    match bytes[padding..] {
        [b'I', b'D', b'3', 2..=4, ..] => true,
        [0xFF, layer, rate, ..] => layer & 0xE6 == 0xE2 && rate >> 4 != 0xF,
        _ => false,
    }
}

/// The names that a tune's file may have, in order of preference. It lies beside the story.
pub(crate) fn tune_files(tune: &str) -> impl Iterator<Item = String> {
    let extensions = TUNE_EXTENSIONS.into_iter().filter(|_| !tune.contains(['/', '\\']));
    extensions.map(move |extension| format!("{tune}.{extension}"))
}

/// The tunes that the story's texts start, each with its first position.
pub(crate) fn tunes(story: &Story) -> IndexMap<&str, Span> {
    let mut found = IndexMap::new();
    story.walk(&mut |node, at| {
        if let Node::Part(Part::Music(Some(tune))) = node {
            found.entry(tune.as_str()).or_insert(at);
        }
    });
    found
}

fn possible_tunes<'a>(
    story: &'a Story,
    language: Option<&dyn ForeignLanguage>,
) -> IndexSet<&'a str> {
    language.into_iter().flat_map(|it| it.tunes(story)).chain(tunes(story).into_keys()).collect()
}
