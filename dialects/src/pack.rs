//! A story with its pictures and music in one file.
//!
//! After [`MAGIC`] and a version byte comes a gzip stream of files, each a name and a content with
//! their lengths before them as 32 bits, least significant first. In format 1 the first is the
//! story, as RON. Format 2 holds Z-code or a Blorb instead, and the names that it has been given.
//! Stories with rules keep to format 1.

use std::collections::HashSet;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use flate2::read::GzDecoder;
use flate2::write::GzEncoder;
use indexmap::IndexMap;
use koine_core::{Story, limits};
use nom::combinator::all_consuming;
use nom::multi::{length_data, many1};
use nom::number::complete::le_u32;
use nom::{IResult, Parser};

use crate::{Assets, Cover, Files, Imprint, Loss, MemoryFiles, Program, Unfit};

const MAGIC: &[u8] = b"Koine story\x1a";
pub(crate) const WITH_RULES: u8 = 1;
const WITH_CODE: u8 = 2;
/// The files of format 2. It may lack all but the first.
const CODE: &str = "story.zcode";
const NAMES: &str = "names.json";
const COVER: &str = "cover";

/// An opened pack: the [`Files`] from which to [`read`](crate::read) the story at [`Pack::STORY`].
///
/// ```
/// use koine_dialects::{Assets, MemoryFiles, Options, Pack, read};
///
/// let files = MemoryFiles::from_iter([("a.adv", "[Locations]\n#1,Hall,,0\nAn empty hall.\n")]);
/// let story = read(&["a.adv".into()], &files, &Options::default()).story.unwrap();
/// let packed = Pack::encode(&story, Assets::new(&files, "a.adv".as_ref())).unwrap();
///
/// let pack = Pack::decode(&packed.bytes).unwrap();
/// assert_eq!(read(&[Pack::STORY.into()], &pack, &Options::default()).story, Some(story));
/// ```
#[derive(Clone, Debug)]
pub struct Pack(MemoryFiles);

/// What came of packing a story.
#[derive(Debug)]
#[non_exhaustive]
pub struct Packed {
    /// The file's content.
    pub bytes: Vec<u8>,
    /// How many pictures and tunes it holds.
    pub assets: usize,
    /// The names of those that it lacks, and why.
    pub left_out: Vec<(String, Unfit)>,
}

/// Why a story cannot be packed.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum PackError {
    /// It could not be opened again.
    #[error("the story with its pictures and music is larger than the limit of 64 MiB")]
    TooLarge,
    /// It cannot be written as RON.
    #[error(transparent)]
    Unwritable(#[from] Loss),
    /// The feature `write` is off.
    #[error("this build of Koine has no writers")]
    NoWriter,
    /// The compressor failed.
    #[error(transparent)]
    Compression(#[from] io::Error),
}

/// Why a pack cannot be opened.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum UnpackError {
    /// It is another kind of file.
    #[error("it is no packed story")]
    NoPack,
    /// It is cut short or changed.
    #[error("it is damaged; get a new copy, or pack it again")]
    Damaged,
    /// A later Koine wrote it.
    #[error("it has format {0}, and this Koine reads up to format {WITH_CODE}")]
    Format(u8),
    /// It holds too much.
    #[error("unpacked, it is larger than the limit of 64 MiB")]
    TooLarge,
}

impl Pack {
    /// The extension of a pack's file.
    pub const EXTENSION: &str = "koine";
    /// The story's name among a pack's files.
    pub const STORY: &str = "story.ron";

    /// Whether a file that begins so is a pack.
    pub fn recognises(opening: &[u8]) -> bool {
        opening.starts_with(MAGIC)
    }

    /// Packs a story with all the pictures and tunes that it may ask for.
    pub fn encode(story: &Story, assets: Assets<'_>) -> Result<Packed, PackError> {
        Pack::encode_named(story, assets, &Imprint::default())
    }

    /// The same, under other names.
    pub fn encode_named(
        story: &Story,
        assets: Assets<'_>,
        names: &Imprint,
    ) -> Result<Packed, PackError> {
        let mut story = story.unfurnished().into_owned();
        names.apply(&mut story.presentation);
        let (mut files, mut left_out, mut size) = (IndexMap::new(), IndexMap::new(), 0);
        let cover = match (&names.cover, story.presentation.cover.take()) {
            (Some(cover), _) => Some((free_name(cover, &story), Ok(cover.bytes().to_vec()))),
            (None, own) => own.map(|name| (name.clone(), assets.picture(&name))),
        };
        story.presentation.cover = cover.as_ref().filter(|it| it.1.is_ok()).map(|it| it.0.clone());
        // The author's folders are nobody else's business.
        for file in &mut story.files {
            *file = Path::new(file).file_name().unwrap_or_default().to_string_lossy().into_owned();
        }
        let text = crate::writer("ron").ok_or(PackError::NoWriter)?.write(&story)?.text;
        let first = [(Pack::STORY.to_owned(), Ok(text.into_bytes()))].into_iter().chain(cover);
        let pictures = story.pictures().into_keys().map(|name| (name.into(), assets.picture(name)));
        let others = assets.named_at_run_time(&story, crate::foreign_language(&story));
        for (name, content) in first.chain(pictures).chain(others) {
            match content {
                _ if files.contains_key(&name) => {}
                Ok(bytes) => {
                    size += 2 * size_of::<u32>() + name.len() + bytes.len();
                    files.insert(name, bytes);
                }
                Err(unfit) => _ = left_out.insert(name, unfit),
            }
            if size > limits::FILE_BYTES {
                return Err(PackError::TooLarge);
            }
        }
        let left_out = left_out.into_iter().collect();
        Ok(Packed {
            bytes: compress(WITH_RULES, files.iter().map(|(name, bytes)| (&**name, &**bytes)))?,
            assets: files.len() - 1,
            left_out,
        })
    }

    /// Packs a story that brings its own engine. The pack needs no compiler.
    ///
    /// The names lie beside the code, which stays as it is, and so keeps its saves.
    pub fn encode_program(program: &Program, names: &Imprint) -> Result<Packed, PackError> {
        let names = names.clone().or(program.imprint.clone());
        let texts = serde_json::to_vec(&names).map_err(io::Error::from)?;
        let mut files = vec![(CODE, (*program.file).as_ref())];
        files.extend((names != Imprint::default()).then_some((NAMES, &texts[..])));
        files.extend(names.cover.iter().map(|cover| (COVER, cover.bytes())));
        let sizes =
            files.iter().map(|(name, bytes)| 2 * size_of::<u32>() + name.len() + bytes.len());
        if sizes.sum::<usize>() > limits::FILE_BYTES {
            return Err(PackError::TooLarge);
        }
        let assets = program.pictures.len().max(names.cover.iter().len());
        Ok(Packed { bytes: compress(WITH_CODE, files.into_iter())?, assets, left_out: Vec::new() })
    }

    /// The names that its [code](Self::code) has been given.
    pub(crate) fn imprint(&self) -> Result<Imprint, UnpackError> {
        let Ok(texts) = self.0.read(NAMES.as_ref()) else { return Ok(Imprint::default()) };
        let names = serde_json::from_slice(&texts).map_err(|_| UnpackError::Damaged)?;
        let cover = self.0.read(COVER.as_ref()).ok().and_then(|bytes| Cover::new(&bytes));
        Ok(Imprint { cover, ..names })
    }

    /// The Z-code or the Blorb, if it holds that in place of a story with rules.
    pub(crate) fn code(&self) -> Option<Vec<u8>> {
        self.0.read(CODE.as_ref()).ok().filter(|_| self.find(Pack::STORY.as_ref()).is_none())
    }

    /// All that a program may read, which is nothing on a disk.
    pub(crate) fn of_pictures(program: &Program) -> Pack {
        Pack(program.pictures.iter().cloned().collect())
    }

    /// Opens a pack. Its names are only keys, and never reach a disk.
    pub fn decode(bytes: &[u8]) -> Result<Pack, UnpackError> {
        let (version, files) = decompress(bytes)?;
        let pack = Pack(files.into_iter().collect());
        let story = if version == WITH_RULES { Pack::STORY } else { CODE };
        pack.find(story.as_ref()).map(|_| pack).ok_or(UnpackError::Damaged)
    }
}

/// A name that the story does not ask for. The hyphen keeps it from those that BASIC makes up.
fn free_name(cover: &Cover, story: &Story) -> String {
    let files = story.pictures().into_keys().filter_map(|name| name.rsplit(['/', '\\']).next());
    let taken = HashSet::<_>::from_iter(files.map(str::to_lowercase));
    let mut names = (1..).map(|number: usize| cover.named(&format!("{COVER}-{number}")));
    names.find(|name| !taken.contains(name)).unwrap_or_default()
}

/// A file's name and content.
pub(crate) type Entry = (String, Vec<u8>);

/// The version, and the files in order.
pub(crate) fn decompress(bytes: &[u8]) -> Result<(u8, Vec<Entry>), UnpackError> {
    let (version, zipped) = match bytes.strip_prefix(MAGIC).ok_or(UnpackError::NoPack)? {
        [version @ (WITH_RULES | WITH_CODE), zipped @ ..] => (*version, zipped),
        [other, ..] => return Err(UnpackError::Format(*other)),
        [] => return Err(UnpackError::Damaged),
    };
    let mut stream = Vec::new();
    let mut reader = GzDecoder::new(zipped).take(limits::FILE_BYTES as u64 + 1);
    reader.read_to_end(&mut stream).map_err(|_| UnpackError::Damaged)?;
    if stream.len() > limits::FILE_BYTES {
        return Err(UnpackError::TooLarge);
    }
    let entry = (length_data(le_u32), length_data(le_u32));
    let entry = entry.map(|(name, content): (&[u8], &[u8])| {
        (String::from_utf8_lossy(name).into_owned(), content.to_vec())
    });
    let parsed: IResult<_, _> = all_consuming(many1(entry)).parse(&stream[..]);
    parsed.map(|(_, files)| (version, files)).map_err(|_| UnpackError::Damaged)
}

pub(crate) fn compress<'a>(
    version: u8,
    files: impl Iterator<Item = (&'a str, &'a [u8])>,
) -> io::Result<Vec<u8>> {
    let mut stream = GzEncoder::new([MAGIC, &[version]].concat(), flate2::Compression::default());
    for field in files.flat_map(|(name, bytes)| [name.as_bytes(), bytes]) {
        stream.write_all(&(field.len() as u32).to_le_bytes())?;
        stream.write_all(field)?;
    }
    stream.finish()
}

impl Files for Pack {
    fn find(&self, path: &Path) -> Option<PathBuf> {
        self.0.find(path)
    }

    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.0.read(path)
    }

    fn beside(&self, path: &Path) -> Vec<PathBuf> {
        self.0.beside(path)
    }

    fn is_pack(&self) -> bool {
        true
    }
}
