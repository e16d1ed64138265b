//! `koine render`: a text with text commands, set as plain text, ANSI or HTML.

mod json;

use std::io::{self, IsTerminal};
use std::ops::ControlFlow;

use clap::ValueEnum;
use koine_core::story::{Part, TextName};
use koine_core::{Machine, Printer, limits};
use koine_dialects::{MemoryFiles, Severity, TextLanguage};
use koine_formatter::{Control, Layout, Paragraph};

use crate::args::StoryArgs;
use crate::failure::{Failure, Outcome};
use crate::{load, report};

/// How many bytes gather before they are written.
const BATCH: usize = 32 << 10;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    story: StoryArgs,
    /// The text; `-` reads standard input. Without --text or --block: what is piped in, or else
    /// all the story's blocks
    #[arg(long, conflicts_with = "block", allow_hyphen_values = true)]
    text: Option<String>,
    /// A block of the story, one of its texts, or `all`
    #[arg(long, value_name = "B[:N]", requires = "paths")]
    block: Option<String>,
    /// Give a variable its value; may be repeated
    #[arg(long, value_name = "NAME=VALUE", value_parser = assignment)]
    set: Vec<(String, String)>,
    /// Answer one JSON request a line from standard input, with nouns of its own and no story
    #[arg(long, conflicts_with_all = ["paths", "text", "block", "set", "encoding"])]
    json: bool,
    /// Wrap lines at this many cells
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    width: Option<u16>,
    /// How bold and indents are shown. HTML leaves wrapping to the browser
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// The seed for actions that roll dice
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
}

#[derive(Clone, Copy, Default, PartialEq, ValueEnum)]
enum Format {
    #[default]
    Plain,
    Ansi,
    Html,
}

fn assignment(pair: &str) -> Result<(String, String), &'static str> {
    let (name, value) = pair.split_once('=').ok_or("write it as NAME=VALUE")?;
    Ok((name.into(), value.into()))
}

pub fn run(args: &Args) -> Outcome {
    let width = args.width.filter(|_| args.format != Format::Html).map(usize::from);
    let pen = Pen { layout: Layout { width, link_numbers: false }, format: args.format };
    if args.json {
        return json::answer(&pen);
    }
    let language = koine_dialects::text_language();
    let language = language.ok_or(Failure::Usage("no dialect has text commands".into()))?;
    let machine = machine(args, language)?;
    let mut page = Page { printer: Printer::new(&machine, args.seed), pen, machine: &machine };
    let blocks =
        |selection| language.blocks(machine.story(), selection).map_err(|why| why.to_string());
    let may_mean_blocks = args.text.is_none() && !args.story.paths.is_empty();
    match (args.text.as_deref(), args.block.as_deref()) {
        (_, Some(selection)) => page.texts(blocks(Some(selection).filter(|&b| b != "all"))?)?,
        (Some(text), _) if text != "-" => {
            page.read(language, "--text", [Ok(text.to_owned())].into_iter())?;
        }
        _ => {
            let charset = args.story.encoding.unwrap_or(language.charset());
            let mut pieces = charset.pieces(io::stdin().lock()).peekable();
            if may_mean_blocks && (io::stdin().is_terminal() || pieces.peek().is_none()) {
                page.texts(blocks(None)?)?;
            } else {
                page.read(language, "standard input", pieces)?;
            }
        }
    }
    page.pen.write(&page.printer.finish())
}

fn machine(args: &Args, language: &dyn TextLanguage) -> Outcome<Machine> {
    let prepare = |story| {
        language.prepare(story, &args.set).map_err(|why| Failure::Usage(format!("--set: {why}")))
    };
    if args.story.paths.is_empty() {
        let files = std::sync::Arc::new(MemoryFiles::default());
        return Ok(koine_dialects::compile(prepare(None)?, "".as_ref(), files)?);
    }
    let loaded = load::load_rules(&args.story)?;
    loaded.mention_warnings();
    loaded.files.compile(prepare(Some(loaded.story().clone()))?)
}

struct Page<'a> {
    machine: &'a Machine,
    printer: Printer<'a>,
    pen: Pen,
}

impl Page<'_> {
    fn texts(&mut self, names: Vec<TextName>) -> Outcome {
        let paragraph = |name| [Part::Include(name), Part::Control(Control::Paragraph)];
        self.print(names.into_iter().flat_map(paragraph))
    }

    /// Prints the text up to the piece that has its first error.
    fn read(
        &mut self,
        language: &dyn TextLanguage,
        source: &str,
        pieces: impl Iterator<Item = io::Result<String>>,
    ) -> Outcome {
        let (mut unreadable, mut outcome) = (None, Ok(()));
        let mut pieces = pieces.map_while(|piece| piece.map_err(|why| unreadable = Some(why)).ok());
        language.read(self.machine.story(), source, &mut pieces, &mut |parts, diagnostics| {
            report::diagnostics(&diagnostics);
            outcome = match diagnostics.iter().any(|found| found.severity == Severity::Error) {
                true => Err(Failure::Reported),
                false => self.print(parts),
            };
            if outcome.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        match unreadable {
            Some(why) => Err(format!("cannot read {source}: {why}").into()),
            None => outcome,
        }
    }

    fn print(&mut self, parts: impl IntoIterator<Item = Part>) -> Outcome {
        for part in parts {
            self.printer.print(part).map_err(|fault| fault.describe(self.machine.story()))?;
            if self.printer.size() > BATCH {
                self.pen.write(&self.printer.take_settled(&self.pen.layout))?;
            }
            if self.printer.size() > 2 * limits::TURN_TEXT {
                let message = "tabs and indents with no text between pass the limit of 32 MiB";
                return Err(Failure::Message(message.into()));
            }
        }
        Ok(())
    }
}

struct Pen {
    layout: Layout,
    format: Format,
}

impl Pen {
    fn write(&self, paragraphs: &[Paragraph]) -> Outcome {
        report::print(&self.set(paragraphs))
    }

    fn set(&self, paragraphs: &[Paragraph]) -> String {
        let bytes: usize = paragraphs.iter().map(Paragraph::len).sum();
        let mut out = String::with_capacity(bytes + bytes / 8);
        for paragraph in paragraphs {
            match self.format {
                Format::Plain => self.layout.write_plain(paragraph, &mut out),
                Format::Ansi => self.layout.write_ansi(paragraph, &mut out),
                Format::Html => koine_formatter::write_html(paragraph, &mut out),
            }
        }
        out
    }
}
