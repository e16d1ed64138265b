//! `koine test`: plays scripts, and checks what the story prints.

mod action;
mod args;
mod check;
mod expression;
mod mistake;
mod run;
mod script;
mod selection;

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use koine_core::Setup;
use koine_dialects::Charset;

use crate::args::StoryArgs;
use crate::failure::{Failure, Outcome};
use crate::load::{Loaded, load};
use crate::{disk, play, report};
pub use args::Args;
use run::Plan;
use script::{Remark, Script, Step, Test};
use selection::Selection;

const DEFAULT_SEED: u64 = 1;
const MOST_REMARKS: usize = 50;

/// A run through all the scripts.
struct Suite<'a> {
    args: &'a Args,
    selection: Selection,
    precommands: Vec<Step>,
    passed: usize,
    failed: usize,
}

pub fn run(args: &Args) -> Outcome {
    let (scripts, selection) = selection::split(&args.story.paths);
    let precommands = args.precommand.iter().map(|text| {
        let action = action::input(text).map_err(|mistake| Failure::Usage(mistake.to_string()))?;
        Ok(Step { line: None, text: format!("--precommand {text}"), action })
    });
    let precommands = precommands.collect::<Outcome<_>>()?;
    let mut suite = Suite { args, selection, precommands, passed: 0, failed: 0 };
    let mut has_seen_all = true;
    for path in scripts {
        match suite.script(path) {
            Ok(()) => {}
            Err(Failure::ClosedPipe) => return Err(Failure::Reported),
            Err(failure) => {
                failure.report();
                suite.failed += 1;
                has_seen_all = false;
            }
        }
        if suite.is_cut_short() {
            has_seen_all = false;
            break;
        }
    }
    for name in suite.selection.unused().filter(|_| has_seen_all) {
        report::error(&format!("there is no test or script `{name}`; --list shows the tests"));
        suite.failed += 1;
    }
    if !args.list {
        report::print(&format!("{} passed, {} failed\n", suite.passed, suite.failed))?;
    }
    if suite.failed > 0 { Err(Failure::Reported) } else { Ok(()) }
}

impl Suite<'_> {
    fn is_cut_short(&self) -> bool {
        self.args.vital > 1 && self.failed > 0
    }

    fn script(&mut self, path: &Path) -> Outcome {
        let script = self.read(path)?;
        let tests =
            Vec::from_iter(script.tests.iter().filter(|(title, _)| self.selection.take(title)));
        if tests.is_empty() && self.selection.is_everything() {
            let name = path.display();
            return Err(format!(
                "{name}:1: the script has no test to run; begin one with `* name`"
            )
            .into());
        }
        if self.args.list {
            let titles: String = tests.iter().map(|(title, _)| format!("{title}\n")).collect();
            return report::print(&report::printable(&titles));
        }
        let (vital, verbose) = (self.args.vital > 0, self.args.verbose > 0);
        let plan = Plan { path, script: &script, precommands: &self.precommands, vital, verbose };
        let mut games = HashMap::<Vec<PathBuf>, Loaded>::new();
        for (title, test) in tests {
            let paths = self.game(&plan, test)?;
            if !games.contains_key(&paths) {
                let story = StoryArgs { paths: paths.clone(), ..self.args.story.clone() };
                games.insert(paths.clone(), load(&story, false)?);
            }
            let seed = test.seed.or(script.preamble.seed).unwrap_or(DEFAULT_SEED);
            match plan.passes(title, test, play::start(&games[&paths], Setup::new(seed))?)? {
                true => self.passed += 1,
                false => self.failed += 1,
            }
            if self.is_cut_short() {
                break;
            }
        }
        Ok(())
    }

    fn read(&self, path: &Path) -> Outcome<Script> {
        let name = path.display();
        let bytes = disk::read(path).map_err(|error| format!("cannot read `{name}`: {error}"))?;
        let text = self.args.story.encoding.unwrap_or(Charset::WESTERN).decode(&bytes);
        let text = text.ok_or_else(|| format!("cannot read `{name}`: save it as UTF-8"))?;
        let locate = |remarks: &[Remark], label: &str| {
            let located =
                |Remark { line, message }: &Remark| format!("{name}:{line}: {label}{message}");
            Vec::from_iter(remarks.iter().take(MOST_REMARKS).map(located))
        };
        let script = script::parse(&text).map_err(|mistakes| locate(&mistakes, "").join("\n"))?;
        locate(&script.warnings, "warning: ").iter().for_each(|warning| report::remark(warning));
        Ok(script)
    }

    /// A test's own story outranks the command line's, and that outranks the script's.
    fn game(&self, plan: &Plan<'_>, test: &Test) -> Outcome<Vec<PathBuf>> {
        let named = match &test.game[..] {
            [] if !self.args.game.is_empty() => return Ok(self.args.game.clone()),
            [] => &plan.script.preamble.game,
            own => own,
        };
        if named.is_empty() {
            let (name, line) = (plan.path.display(), test.line);
            return Err(format!(
                "{name}:{line}: no story is named; add `** game: PATH`, or use --game"
            )
            .into());
        }
        Ok(named.iter().flat_map(|files| game_paths(plan.path, files)).collect())
    }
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
