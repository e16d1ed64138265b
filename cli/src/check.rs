//! `koine check`.

use koine_dialects::{Diagnostic, Severity};

use crate::args::StoryArgs;
use crate::failure::{Failure, Outcome};
use crate::load::load;
use crate::report;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    story: StoryArgs,
    /// Write the findings to standard output as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> Outcome {
    let name = args.story.paths.first().map(|path| path.display().to_string()).unwrap_or_default();
    let diagnostics = match load(&args.story, true) {
        Ok(loaded) => loaded.diagnostics,
        Err(Failure::Diagnostics(diagnostics)) => diagnostics,
        Err(Failure::Message(message)) if args.json => {
            vec![Diagnostic::new(Severity::Error, &name, message)]
        }
        Err(other) => return Err(other),
    };
    let count = |severity| diagnostics.iter().filter(|found| found.severity == severity).count();
    let (errors, warnings) = (count(Severity::Error), count(Severity::Warning));
    if args.json {
        let json = serde_json::json!({ "errors": errors, "warnings": warnings, "diagnostics": diagnostics });
        report::print(&format!("{json}\n"))?;
    } else {
        report::diagnostics(&diagnostics);
        let (errors, warnings) =
            (report::count(errors, "error"), report::count(warnings, "warning"));
        report::print(&report::printable(&format!("{name}: {errors}, {warnings}\n")))?;
    }
    if errors > 0 { Err(Failure::Reported) } else { Ok(()) }
}
