//! `koine test`: plays scripts, and checks what the story prints.

mod script;

use std::collections::HashMap;
use std::fmt::Write;
use std::path::{Path, PathBuf};

use koine_core::{Session, Setup, limits};
use koine_dialects::Charset;

use crate::args::StoryArgs;
use crate::failure::{Failure, Outcome};
use crate::load::{Loaded, load};
use crate::{disk, play, report};
use script::{Mistake, Script, Step, Steps, Test, is_fragment};

const DEFAULT_SEED: u64 = 1;
/// Includes can multiply a short script without end.
const MOST_STEPS: usize = 1_000_000;

#[derive(clap::Args)]
#[command(mut_arg("paths", |paths| paths.value_name("SCRIPT").required(true).help("The scripts")))]
pub struct Args {
    #[command(flatten)]
    story: StoryArgs,
}

#[derive(Default)]
struct Tally {
    passed: usize,
    failed: usize,
}

pub fn run(args: &Args) -> Outcome {
    let mut tally = Tally::default();
    for path in &args.story.paths {
        match run_script(path, &args.story, &mut tally) {
            Ok(()) => {}
            Err(Failure::ClosedPipe) => return Err(Failure::Reported),
            Err(failure) => {
                failure.report();
                tally.failed += 1;
            }
        }
    }
    report::print(&format!("{} passed, {} failed\n", tally.passed, tally.failed))?;
    if tally.failed > 0 { Err(Failure::Reported) } else { Ok(()) }
}

fn run_script(path: &Path, reading: &StoryArgs, tally: &mut Tally) -> Outcome {
    let name = path.display();
    let bytes = disk::read(path).map_err(|error| format!("cannot read `{name}`: {error}"))?;
    let text = reading.encoding.unwrap_or(Charset::WESTERN).decode(&bytes);
    let text = text.ok_or_else(|| format!("cannot read `{name}`: save it as UTF-8"))?;
    let located = |Mistake { line, message }: &Mistake| format!("{name}:{line}: {message}");
    let script = script::parse(&text)
        .map_err(|mistakes| mistakes.iter().take(50).map(located).collect::<Vec<_>>().join("\n"))?;
    let lines: Vec<&str> = text.lines().collect();
    let mut games = HashMap::<Vec<PathBuf>, Loaded>::new();
    for (title, test) in script.tests.iter().filter(|(title, _)| !is_fragment(title)) {
        let files = if test.game.is_empty() { &script.preamble.game } else { &test.game };
        if files.is_empty() {
            return Err(
                format!("{name}:{}: no story is named; add `** game: PATH`", test.line).into()
            );
        }
        let paths: Vec<_> = files.iter().flat_map(|files| game_paths(path, files)).collect();
        if !games.contains_key(&paths) {
            games.insert(
                paths.clone(),
                load(&StoryArgs { paths: paths.clone(), ..reading.clone() })?,
            );
        }
        let seed = test.seed.or(script.preamble.seed).unwrap_or(DEFAULT_SEED);
        let session = play::start(&games[&paths], Setup::new(seed))?;
        let mut run = Run {
            script: &script,
            session,
            input: None,
            fault: None,
            steps: 0,
            failures: Vec::new(),
        };
        let _ = run.test(test);
        *if run.failures.is_empty() { &mut tally.passed } else { &mut tally.failed } += 1;
        let mut out = String::new();
        for Mistake { line, message } in &run.failures {
            let _ = writeln!(
                out,
                "{name}:{line}: `{title}` failed at: {}\n{message}",
                lines[line - 1].trim()
            );
        }
        report::print(&report::printable(&out))?;
    }
    Ok(())
}

/// One file, whose name may hold spaces, or several that are separated by them.
fn game_paths(script: &Path, files: &str) -> Vec<PathBuf> {
    let beside =
        |name: &str| script.parent().unwrap_or(Path::new("")).join(name.replace('\\', "/"));
    let several: Vec<_> = files.split_whitespace().map(beside).collect();
    if !beside(files).exists() && several.first().is_some_and(|first| first.is_file()) {
        several
    } else {
        vec![beside(files)]
    }
}

struct Run<'a> {
    script: &'a Script,
    session: Session,
    input: Option<&'a str>,
    /// The line of an input that the story had to roll back, until a check expects that.
    fault: Option<usize>,
    steps: usize,
    failures: Vec<Mistake>,
}

/// The rest of the test is skipped.
struct Abandoned;

impl<'a> Run<'a> {
    fn test(&mut self, test: &'a Test) -> Result<(), Abandoned> {
        let (opening, rest) = test.parts();
        [opening, &self.script.preamble.steps, rest]
            .into_iter()
            .try_for_each(|steps| self.run(steps, 0))?;
        self.stop_at_fault()
    }

    /// After a turn that was rolled back, the script and the game are out of step.
    fn stop_at_fault(&mut self) -> Result<(), Abandoned> {
        let Some(line) = self.fault.take() else { return Ok(()) };
        let message = format!("  The turn was rolled back: {}\n", self.error());
        self.failures.push(Mistake { line, message });
        Err(Abandoned)
    }

    fn error(&self) -> &str {
        self.session.frame().error.as_deref().unwrap_or_default()
    }

    fn run(&mut self, steps: &'a Steps, depth: usize) -> Result<(), Abandoned> {
        const MOST_FAILURES: usize = 20;
        for (line, step) in steps {
            self.steps += 1;
            let (message, vital) = match step {
                _ if self.steps > MOST_STEPS => {
                    ("  the test is longer than the limit of a million lines\n".into(), true)
                }
                Step::Input(command) => {
                    self.stop_at_fault()?;
                    self.fault = self.session.input(command).rolled_back.then_some(*line);
                    self.input = Some(command);
                    continue;
                }
                Step::Include(_) if depth >= limits::NESTING => (
                    "  includes are nested past the limit of 64; does a test include itself?\n"
                        .into(),
                    true,
                ),
                Step::Include(name) => {
                    let test = &self.script.tests[name];
                    // What a test expects of the opening is past once the game has begun.
                    let is_past = self.input.is_some() && !is_fragment(name);
                    self.run(if is_past { test.parts().1 } else { &test.steps }, depth + 1)?;
                    continue;
                }
                Step::Check(check) => {
                    if !check.negated && !check.status && check.passes(self.error()) {
                        self.fault = None;
                    }
                    let text = if check.status {
                        self.session.status().unwrap_or_default()
                    } else {
                        self.output()
                    };
                    if check.passes(&text.replace(koine_formatter::PROTECTED_SPACE, " ")) {
                        continue;
                    }
                    (self.quote(&text, check.status), check.vital)
                }
            };
            self.failures.push(Mistake { line: *line, message });
            if vital || self.failures.len() >= MOST_FAILURES {
                return Err(Abandoned);
            }
        }
        Ok(())
    }

    /// What a player would read: the story's text, then the session's messages.
    fn output(&self) -> String {
        let frame = self.session.frame();
        frame
            .notices
            .iter()
            .chain(&frame.error)
            .fold(frame.text(), |text, message| format!("{text}\n{message}"))
    }

    fn quote(&self, text: &str, is_status: bool) -> String {
        let moment =
            self.input.map_or("At the start".into(), |command| format!("After `> {command}`"));
        let what = if is_status { "the status line was" } else { "the story printed" };
        match text.trim_matches('\n') {
            "" => format!("  {moment} {what} nothing.\n"),
            text => format!("  {moment} {what}:\n  | {}\n", text.replace('\n', "\n  | ")),
        }
    }
}
