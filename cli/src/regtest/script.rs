//! Reading a script in the RegTest format.

use indexmap::IndexMap;

use super::action::{Action, input};
use super::check::Check;
use super::mistake::{Mistake, WITHOUT_STARS};

/// Something to say about a line of the script.
pub struct Remark {
    pub line: usize,
    pub message: String,
}

#[derive(Default)]
pub struct Script {
    /// What comes before the first test. Its steps are the first inputs of each.
    pub preamble: Test,
    pub tests: IndexMap<String, Test>,
    /// Lines that look like checks, and may never be tried.
    pub warnings: Vec<Remark>,
}

#[derive(Default)]
pub struct Test {
    pub line: usize,
    /// The story's files, from the script's folder.
    pub game: Vec<String>,
    pub seed: Option<u64>,
    pub steps: Vec<Step>,
}

pub struct Step {
    /// `None` if the command line gave it.
    pub line: Option<usize>,
    /// As it was written.
    pub text: String,
    pub action: Action,
}

/// Whether a test of this name runs only where it is included or named.
pub fn is_fragment(name: &str) -> bool {
    name.starts_with(['_', '-'])
}

pub fn parse(text: &str) -> Result<Script, Vec<Remark>> {
    let (mut script, mut mistakes) = (Script::default(), Vec::new());
    for (line, text) in (1..).zip(text.lines().map(str::trim)) {
        if let Err(mistake) = script.add(line, text) {
            mistakes.push(Remark { line, message: mistake.to_string() });
        }
    }
    for step in script.tests.values().chain([&script.preamble]).flat_map(|test| &test.steps) {
        if let (Action::Include(name), Some(line)) = (&step.action, step.line)
            && let Err(mistake) = script.included(name)
        {
            mistakes.push(Remark { line, message: mistake.to_string() });
        }
    }
    let fragments = script.tests.iter().filter(|(name, _)| is_fragment(name));
    script.warnings.extend(fragments.filter_map(|(_, test)| {
        let message = "checks before a test's first input are skipped once the game has begun";
        Some(Remark { line: test.parts().0.first()?.line?, message: message.into() })
    }));
    if mistakes.is_empty() { Ok(script) } else { Err(mistakes) }
}

impl Script {
    pub fn included(&self, name: &str) -> Result<&Test, Mistake> {
        self.tests.get(name).ok_or_else(|| Mistake::UnknownTest(name.into()))
    }

    fn add(&mut self, line: usize, text: &str) -> Result<(), Mistake> {
        let in_preamble = self.tests.is_empty();
        let test = self.tests.last_mut().map_or(&mut self.preamble, |(_, test)| test);
        let action = match text.split_at_checked(1) {
            _ if text.is_empty() || text.starts_with('#') => None,
            _ if let Some(setting) = text.strip_prefix("**") => match setting.split_once(':') {
                Some((key, value)) => test.set(key.trim(), value.trim())?,
                // Games print `*** You have won ***`.
                None if !in_preamble
                    && text.starts_with("***")
                    && text.contains(char::is_alphanumeric) =>
                {
                    let message = format!("this line is skipped; {WITHOUT_STARS}");
                    self.warnings.push(Remark { line, message });
                    None
                }
                None => None,
            },
            Some(("*", name)) => return self.begin(line, name.trim()),
            _ if in_preamble => return Err(Mistake::OutsideTest),
            Some((">", command)) => Some(input(command)?),
            _ => Some(Action::Check(Check::parse(text)?)),
        };
        test.steps.extend(action.map(|action| Step {
            line: Some(line),
            text: text.into(),
            action,
        }));
        Ok(())
    }

    fn begin(&mut self, line: usize, name: &str) -> Result<(), Mistake> {
        match self.tests.insert(name.into(), Test { line, ..Test::default() }) {
            Some(_) => Err(Mistake::DuplicateTest(name.into())),
            None => Ok(()),
        }
    }
}

impl Test {
    /// The checks of the story's opening, and the steps from the first input on.
    pub fn parts(&self) -> (&[Step], &[Step]) {
        let checks = self.steps.iter().take_while(|step| matches!(step.action, Action::Check(_)));
        self.steps.split_at(checks.count())
    }

    /// Takes a `**` line. A precommand is handed back as an input.
    fn set(&mut self, key: &str, value: &str) -> Result<Option<Action>, Mistake> {
        match key.to_lowercase().as_str() {
            "game" => self.game.push(value.into()),
            "seed" => self.seed = Some(value.parse().map_err(|_| Mistake::Seed(value.into()))?),
            "pre" | "precommand" => return input(value).map(Some),
            // Scripts written for other interpreters name them.
            "interpreter" | "remformat" => {}
            "checkclass" => return Err(Mistake::CheckClass),
            _ if key.starts_with('*') => return Err(Mistake::StarsInSetting),
            other => return Err(Mistake::UnknownSetting(other.into())),
        }
        Ok(None)
    }
}
