//! Z-code as one of Koine's dialects.

use std::path::Path;
use std::sync::Arc;

use koine_common::{Cover, Dialect, Imprint, Loader, Options, Program, Sources};
use koine_core::story::Span;

use crate::engine::COVER;
use crate::story_file::{header, word_at};
use crate::{BadBlorb, BadStory, Blorb, Record, ZMachine, is_quetzal};

/// The dialect of Z-code, bare or in a Blorb.
pub struct ZCode;

impl Dialect for ZCode {
    fn name(&self) -> &'static str {
        "zcode"
    }

    fn extensions(&self) -> &'static [&'static str] {
        &["z5", "z8", "z3", "z4", "z7", "zblorb", "zlb", "blb"]
    }

    fn recognises(&self, _opening: &str) -> bool {
        false
    }

    fn loader(&self) -> Option<&dyn Loader> {
        Some(self)
    }
}

impl Loader for ZCode {
    fn kind(&self) -> &'static str {
        "Z-code"
    }

    /// It claims its kin too, so as to say what they are.
    fn claims(&self, content: &[u8]) -> bool {
        has_header(content)
            || Blorb::recognises(content)
            || is_quetzal(content)
            || content.starts_with(b"Glul\0")
    }

    fn load(
        &self,
        _path: &Path,
        content: Vec<u8>,
        options: &Options,
        sources: &mut Sources<'_>,
    ) -> Option<Program> {
        let loaded = match &content {
            _ if options.charset.is_some() => Err(Refusal::Encoding),
            it if is_quetzal(it) => Err(Refusal::Save),
            it if Blorb::recognises(it) => wrapped(content, options.imprint.clone()),
            _ => bare(content, options.imprint.clone()),
        };
        let report = |refusal: &Refusal| {
            sources.error(Span::default(), refusal.to_string()).hint =
                refusal.hint().map(String::from);
        };
        loaded.inspect_err(report).ok()
    }
}

#[derive(Debug, thiserror::Error)]
enum Refusal {
    #[error("--encoding does not apply to Z-code")]
    Encoding,
    #[error("this is a saved game in the Quetzal format, not a story")]
    Save,
    #[error(transparent)]
    Blorb(#[from] BadBlorb),
    #[error(transparent)]
    Story(#[from] BadStory),
}

impl Refusal {
    fn hint(&self) -> Option<&'static str> {
        match self {
            Refusal::Save => Some("play its story, type RESTORE, and give this file's path"),
            Refusal::Blorb(BadBlorb::NoStory) => Some("name the story file that it came with"),
            Refusal::Blorb(BadBlorb::CutShort { .. } | BadBlorb::Damaged(_))
            | Refusal::Story(BadStory::CutShort { .. } | BadStory::Misplaced { .. }) => {
                Some("get a new copy")
            }
            _ => None,
        }
    }
}

fn bare(code: Vec<u8>, imprint: Imprint) -> Result<Program, Refusal> {
    let engine = Arc::new(ZMachine::new(code, &imprint)?);
    let pictures = pictures(&imprint);
    Ok(Program { file: engine.clone(), engine, imprint, pictures })
}

fn wrapped(file: Vec<u8>, imprint: Imprint) -> Result<Program, Refusal> {
    let Blorb { code, record: Record { title, author, ifid, language }, cover } =
        Blorb::parse(&file)?;
    let own = Imprint { title, author, cover: cover.and_then(Cover::new), ifid, language };
    let names = imprint.clone().or(own);
    let engine = Arc::new(ZMachine::new(code.to_vec(), &names)?);
    Ok(Program { engine, file: Arc::new(file), imprint, pictures: pictures(&names) })
}

fn pictures(names: &Imprint) -> Arc<[(String, Vec<u8>)]> {
    names.cover.iter().map(|cover| (cover.named(COVER), cover.bytes().into())).collect()
}

/// Z-code has no signature, but no text begins with a version, and few other files with a header
/// whose addresses are in order.
fn has_header(bytes: &[u8]) -> bool {
    let word = |field: u16| word_at(bytes, field.into());
    let dynamic = header::SIZE..=word(header::STATIC_BASE);
    matches!(bytes.first(), Some(1..=8))
        && bytes.len() >= header::SIZE.into()
        && word(header::START) >= header::SIZE
        && [header::OBJECTS, header::GLOBALS].into_iter().all(|it| dynamic.contains(&word(it)))
}
