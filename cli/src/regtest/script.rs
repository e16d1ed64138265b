//! Reading a script in the RegTest format.

use indexmap::IndexMap;
use nom::branch::alt;
use nom::bytes::complete::{tag, take_until};
use nom::character::complete::{char, space0};
use nom::combinator::value;
use nom::multi::many0;
use nom::sequence::{delimited, terminated};
use nom::{IResult, Parser};
use regex_lite::Regex;

/// Something wrong on a line of the script.
pub struct Mistake {
    pub line: usize,
    pub message: String,
}

#[derive(Default)]
pub struct Script {
    /// What comes before the first test. Its steps are the first inputs of each.
    pub preamble: Test,
    pub tests: IndexMap<String, Test>,
}

#[derive(Default)]
pub struct Test {
    pub line: usize,
    /// The story's files, from the script's folder.
    pub game: Vec<String>,
    pub seed: Option<u64>,
    pub steps: Vec<(usize, Step)>,
}

/// Each with its line.
pub type Steps = [(usize, Step)];

pub enum Step {
    Input(String),
    Include(String),
    Check(Check),
}

pub struct Check {
    pub pattern: Pattern,
    pub negated: bool,
    /// Whether it is about the status line.
    pub status: bool,
    /// Whether a failure ends the test.
    pub vital: bool,
    /// How often the pattern must occur at least.
    pub count: usize,
}

pub enum Pattern {
    Literal(String),
    Regex(Regex),
}

/// Whether a test of this name runs only where another includes it.
pub fn is_fragment(name: &str) -> bool {
    name.starts_with(['_', '-'])
}

impl Check {
    pub fn passes(&self, text: &str) -> bool {
        let found = match &self.pattern {
            Pattern::Literal(literal) => text.matches(literal).count(),
            Pattern::Regex(regex) => text
                .lines()
                .map(|line| regex.find_iter(line).count())
                .sum::<usize>()
                .max(regex.is_match(text).into()),
        };
        (found >= self.count) != self.negated
    }
}

pub fn parse(text: &str) -> Result<Script, Vec<Mistake>> {
    let (mut script, mut mistakes) = (Script::default(), Vec::new());
    for (line, text) in (1..).zip(text.lines().map(str::trim)) {
        if let Err(message) = script.add(line, text) {
            mistakes.push(Mistake { line, message });
        }
    }
    for (line, step) in script.tests.values().chain([&script.preamble]).flat_map(|test| &test.steps)
    {
        if let Step::Include(name) = step
            && !script.tests.contains_key(name)
        {
            mistakes.push(Mistake {
                line: *line,
                message: format!("there is no test `{name}` to include"),
            });
        }
    }
    if script.tests.keys().all(|name| is_fragment(name)) {
        mistakes.push(Mistake {
            line: 1,
            message: "the script has no test to run; begin one with `* name`".into(),
        });
    }
    if mistakes.is_empty() { Ok(script) } else { Err(mistakes) }
}

impl Script {
    fn add(&mut self, line: usize, text: &str) -> Result<(), String> {
        if let Some(name) =
            text.strip_prefix('*').filter(|name| !name.starts_with('*')).map(str::trim)
        {
            if self.tests.insert(name.into(), Test { line, ..Test::default() }).is_some() {
                return Err(format!("there is already a test `{name}`"));
            }
            return Ok(());
        }
        let in_preamble = self.tests.is_empty();
        let test = self.tests.last_mut().map_or(&mut self.preamble, |(_, test)| test);
        let step = match text.split_at_checked(1) {
            _ if text.is_empty() => return Ok(()),
            Some(("#", _)) => return Ok(()),
            // Games print `*** You have won ***`.
            Some(("*", setting)) if !setting.starts_with("**") => {
                return test.set(line, &setting[1..]);
            }
            _ if in_preamble => {
                return Err("this comes before the first test; begin one with `* name`".into());
            }
            Some((">", command)) => input(command.trim())?,
            _ => Step::Check(check(text)?),
        };
        test.steps.push((line, step));
        Ok(())
    }
}

impl Test {
    /// The checks of the story's opening, and the steps from the first input on.
    pub fn parts(&self) -> (&Steps, &Steps) {
        let checks = self.steps.iter().take_while(|(_, step)| matches!(step, Step::Check(_)));
        self.steps.split_at(checks.count())
    }

    fn set(&mut self, line: usize, setting: &str) -> Result<(), String> {
        let (key, value) = setting.split_once(':').ok_or("a setting looks like `** game: PATH`")?;
        let value = value.trim();
        match key.trim().to_lowercase().as_str() {
            "game" => self.game.push(value.into()),
            "seed" => {
                self.seed = Some(
                    value
                        .parse()
                        .map_err(|_| format!("`{value}` is no seed; it must be a whole number"))?,
                )
            }
            "pre" | "precommand" => self.steps.push((line, input(value)?)),
            // Scripts written for other interpreters name them.
            "interpreter" | "remformat" => {}
            other => {
                return Err(format!(
                    "there is no setting `{other}`; there are game, seed and precommand"
                ));
            }
        }
        Ok(())
    }
}

fn braced(text: &str) -> IResult<&str, &str> {
    delimited(char('{'), take_until("}"), char('}')).parse(text)
}

fn input(command: &str) -> Result<Step, String> {
    match braced(command) {
        Ok((name, "include")) => Ok(Step::Include(name.trim().into())),
        Ok((command, "line")) => Ok(Step::Input(command.trim().into())),
        Ok((_, other)) => {
            Err(format!("`{{{other}}}` is not supported; an input is a line or `{{include}}`"))
        }
        Err(_) => Ok(Step::Input(command.into())),
    }
}

fn check(text: &str) -> Result<Check, String> {
    let modifier = alt((value("invert", tag("!")), braced));
    let (rest, modifiers) =
        many0(terminated(modifier, space0)).parse(text).unwrap_or((text, Vec::new()));
    let pattern = match rest.strip_prefix('/') {
        Some(regex) => Pattern::Regex(
            Regex::new(regex.trim())
                .map_err(|error| format!("this is no regular expression: {error}"))?,
        ),
        None if rest.is_empty() => return Err("this check has no text to look for".into()),
        None => Pattern::Literal(rest.into()),
    };
    let mut check = Check { pattern, negated: false, status: false, vital: false, count: 1 };
    for modifier in modifiers {
        match (modifier, modifier.strip_prefix("count=").map(|count| count.trim().parse())) {
            ("invert", _) => check.negated = true,
            ("status", _) => check.status = true,
            ("vital", _) => check.vital = true,
            (_, Some(Ok(count))) => check.count = count,
            _ => {
                return Err(format!(
                    "there is no `{{{modifier}}}`; there are status, count=N, vital and invert"
                ));
            }
        }
    }
    Ok(check)
}
