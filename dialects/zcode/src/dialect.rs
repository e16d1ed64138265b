//! Z-code as one of Koine's dialects.

use std::path::Path;
use std::sync::Arc;

use koine_common::{Dialect, Loader, Options, Program, Sources};
use koine_core::story::Span;

use crate::story_file::{header, word_at};
use crate::{About, ZMachine};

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
        has_header(content) || content.starts_with(b"Glul\0")
    }

    fn load(
        &self,
        _path: &Path,
        content: Vec<u8>,
        _options: &Options,
        sources: &mut Sources<'_>,
    ) -> Option<Program> {
        let machine = ZMachine::new(content, About::default());
        let machine = machine.map_err(|why| _ = sources.error(Span::default(), why.to_string()));
        let engine = Arc::new(machine.ok()?);
        Some(Program { file: Arc::new(Code(engine.clone())), engine, pictures: Arc::default() })
    }
}

/// The machine has the file's bytes already.
struct Code(Arc<ZMachine>);

impl AsRef<[u8]> for Code {
    fn as_ref(&self) -> &[u8] {
        self.0.code()
    }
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
