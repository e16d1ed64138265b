//! From source to Z-code, by the real compiler.
//!
//! The compiler can read and write any file that a source names. So it never sees the author's
//! files: it gets copies in an empty folder, whose `Include`s name only each other.
//!
//! | Module | Its job |
//! |---|---|
//! | `header` | The `!%` lines, of which only the harmless reach the compiler |
//! | `credits` | The title, the author and the cover |
//! | `scan` | Finds the `Include`s in one file |
//! | `stage` | Finds their files, and makes the copies |
//! | `messages` | Turns what the compiler prints into diagnostics |

mod credits;
mod header;
mod messages;
mod scan;
mod stage;

use std::io::ErrorKind;
use std::path::Path;
use std::time::Duration;

use koine_common::{Charset, Exit, Finished, Job, Loader, Options, Program, Sources, Tools};
use koine_core::story::Span;
use koine_zcode::ZCode;

use crate::Inform6;
#[cfg(feature = "write")]
pub(crate) use credits::title;
use header::Header;
use stage::Stage;

const COMPILER: &str = "inform6";
const PRODUCT: &str = "story.out";
/// The largest story takes a fraction of a second, and a few megabytes.
const TIME: Duration = Duration::from_secs(10);
const MEMORY: u64 = 512 << 20;

impl Loader for Inform6 {
    fn kind(&self) -> &'static str {
        "Inform 6 source"
    }

    fn load(
        &self,
        path: &Path,
        content: Vec<u8>,
        options: &Options,
        sources: &mut Sources<'_>,
    ) -> Option<Program> {
        let Some(tools) = options.tools.as_deref() else {
            sources
                .error(Span::default(), "Inform 6 source needs its compiler, which cannot run here")
                .hint("compile it with `inform6`, and open the story file");
            return None;
        };
        // The header names the character set that the whole file is to be read in.
        let charset = header::charset(&Charset::WESTERN.decode_lossily(&content));
        let main =
            sources.open_from(path, charset, Span::default(), |_| Some((path.into(), content)))?;
        let header = Header::read(&main, sources);
        let mut for_code = Options::default();
        for_code.imprint = options.imprint.clone().or(credits::read(&main, sources));
        let stage = Stage::new(main, &header, charset, options, tools, sources);
        if sources.has_errors() {
            return None;
        }
        let mut finished = run(tools, &stage, &header.arguments, sources)?;
        if !header.has_version && messages::has_outgrown_version_5(&finished) {
            finished =
                run(tools, &stage, &[&header.arguments[..], &["-v8".into()]].concat(), sources)?;
        }
        messages::report(&finished, &stage, sources);
        let code = finished.product.filter(|_| finished.exit == Exit::Success)?;
        ZCode.load(path, code, &for_code, sources)
    }
}

fn run(
    tools: &dyn Tools,
    stage: &Stage,
    chosen: &[String],
    sources: &mut Sources<'_>,
) -> Option<Finished> {
    // The copies are UTF-8, and messages are to be one line each that begins `FILE(LINE):`.
    let fixed = ["-Cu", "-E1", "-c", "+include_path=./"].map(String::from);
    let arguments = &[&fixed, chosen, &[stage::name(0), PRODUCT.into()]].concat();
    let files = &stage.copies;
    let job =
        Job { program: COMPILER, arguments, files, product: PRODUCT, time: TIME, memory: MEMORY };
    match tools.run(&job) {
        Ok(finished) => return Some(finished),
        Err(error) if error.kind() == ErrorKind::NotFound => sources
            .error(Span::default(), "Inform 6 source needs its compiler, and `inform6` is not on the PATH")
            .hint(
                "on Debian or Ubuntu: apt install inform6-compiler inform6-library\n\
                elsewhere, build https://github.com/DavidKinder/Inform6 and name the program inform6",
            ),
        Err(error) => sources.error(Span::default(), format!("cannot run `{COMPILER}`: {error}")),
    };
    None
}
