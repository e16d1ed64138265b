//! A story with its pictures and music in one file.
//!
//! After [`MAGIC`] and a version byte comes a gzip stream of files, each a name and a content with
//! their lengths before them as 32 bits, least significant first. In format 1 the first is the
//! story, as RON. Format 2 holds Z-code or a Blorb instead. Stories with rules keep to format 1, which
//! every Koine reads.

use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use flate2::read::GzDecoder;
use flate2::write::GzEncoder;
use indexmap::IndexMap;
use koine_core::{Story, limits};
use nom::combinator::all_consuming;
use nom::multi::{fold_many1, length_data};
use nom::number::complete::le_u32;
use nom::{IResult, Parser};

use crate::{Assets, Files, Loss, MemoryFiles, Program, Unfit};

const MAGIC: &[u8] = b"Koine story\x1a";
const WITH_RULES: u8 = 1;
const WITH_CODE: u8 = 2;
/// The name of the only file in format 2.
const CODE: &str = "story.zcode";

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
        let mut story = story.unfurnished().into_owned();
        // The author's folders are nobody else's business.
        for file in &mut story.files {
            *file = Path::new(file).file_name().unwrap_or_default().to_string_lossy().into_owned();
        }
        let text = crate::writer("ron").ok_or(PackError::NoWriter)?.write(&story)?.text;
        let (mut files, mut left_out, mut size) = (IndexMap::new(), IndexMap::new(), 0);
        let first = [(Pack::STORY.to_owned(), Ok(text.into_bytes()))].into_iter();
        let pictures = story.pictures().into_keys().map(|name| (name.into(), assets.picture(name)));
        let others = assets.named_at_run_time(&story, crate::foreign_language(&story));
        for (name, content) in first.chain(pictures).chain(others) {
            match content {
                Ok(_) if files.contains_key(&name) => {}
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
    pub fn encode_program(program: &Program) -> Result<Packed, PackError> {
        let file = (*program.file).as_ref();
        if 2 * size_of::<u32>() + CODE.len() + file.len() > limits::FILE_BYTES {
            return Err(PackError::TooLarge);
        }
        let bytes = compress(WITH_CODE, [(CODE, file)].into_iter())?;
        Ok(Packed { bytes, assets: program.pictures.len(), left_out: Vec::new() })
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
        let (story, stream) = match bytes.strip_prefix(MAGIC).ok_or(UnpackError::NoPack)? {
            [WITH_RULES, stream @ ..] => (Pack::STORY, stream),
            [WITH_CODE, stream @ ..] => (CODE, stream),
            [other, ..] => return Err(UnpackError::Format(*other)),
            [] => return Err(UnpackError::Damaged),
        };
        let mut bytes = Vec::new();
        let mut stream = GzDecoder::new(stream).take(limits::FILE_BYTES as u64 + 1);
        stream.read_to_end(&mut bytes).map_err(|_| UnpackError::Damaged)?;
        if bytes.len() > limits::FILE_BYTES {
            return Err(UnpackError::TooLarge);
        }
        let add = |mut files: MemoryFiles, (name, content): (&[u8], &[u8])| {
            files.insert(Path::new(&*String::from_utf8_lossy(name)), content.to_vec());
            files
        };
        let entry = (length_data(le_u32), length_data(le_u32));
        let parsed: IResult<_, _> =
            all_consuming(fold_many1(entry, MemoryFiles::default, add)).parse(&bytes[..]);
        let files = parsed.ok().map(|(_, files)| files);
        let whole = files.filter(|files| files.find(story.as_ref()).is_some());
        whole.map(Pack).ok_or(UnpackError::Damaged)
    }
}

fn compress<'a>(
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
