//! One test, played in a fresh game.

use std::path::Path;

use koine_core::{Event, Expects, Session, limits};

use super::action::Action;
use super::check::{Check, Subject};
use super::script::{Script, Step, Test};
use crate::failure::{Failure, Outcome};
use crate::report;

/// Includes can multiply a short script without end.
const MOST_STEPS: usize = 1_000_000;
const MOST_FAILURES: usize = 20;

/// What the tests of one script have in common.
pub struct Plan<'a> {
    pub path: &'a Path,
    pub script: &'a Script,
    /// Those of the command line, which follow the script's own.
    pub precommands: &'a [Step],
    /// Whether any failure ends its test.
    pub vital: bool,
    /// Whether to show the transcript.
    pub verbose: bool,
}

struct Run<'a> {
    plan: &'a Plan<'a>,
    title: &'a str,
    session: Session,
    /// The latest input, as a script has it.
    input: Option<String>,
    /// An input that was refused or rolled back, until a check expects that.
    unexpected: Option<&'a Step>,
    /// The tests that are being included, the outermost first.
    including: Vec<&'a str>,
    steps: usize,
    failures: usize,
}

/// Why the rest of a test is skipped.
enum Stop {
    Failed,
    CannotPrint(Failure),
}

impl Plan<'_> {
    /// Prints each failure. True if there was none.
    pub fn passes(&self, title: &str, test: &Test, session: Session) -> Outcome<bool> {
        let mut run = Run {
            plan: self,
            title,
            session,
            input: None,
            unexpected: None,
            including: Vec::new(),
            steps: 0,
            failures: 0,
        };
        match run.test(test) {
            Err(Stop::CannotPrint(failure)) => Err(failure),
            _ => Ok(run.failures == 0),
        }
    }
}

impl<'a> Run<'a> {
    fn test(&mut self, test: &'a Test) -> Result<(), Stop> {
        self.show(|run| format!("* {}\n{}", run.title, run.screen()))?;
        let (opening, rest) = test.parts();
        [opening, &self.plan.script.preamble.steps, self.plan.precommands, rest]
            .into_iter()
            .try_for_each(|steps| self.run(steps))?;
        self.stop_if_unexpected()
    }

    fn run(&mut self, steps: &'a [Step]) -> Result<(), Stop> {
        for step in steps {
            self.steps += 1;
            match &step.action {
                _ if self.steps > MOST_STEPS => {
                    self.abandon(step, "The test is longer than the limit of a million lines.")
                }
                Action::Input(line) => self.enter(step, line),
                Action::Key(key) => self.send(step, Event::Key(*key)),
                Action::ForeignKey(name) => {
                    self.abandon(step, &format!("Only Glk has the key `{name}`."))
                }
                Action::Timer => self.send(step, Event::Timer),
                Action::Name(name) => self.name(step, name),
                Action::Resize(size) => {
                    self.session.resize(*size);
                    Ok(())
                }
                Action::Refresh => Ok(()),
                Action::Hyperlink(number) => self.follow(step, *number),
                Action::Include(name) => self.include(step, name),
                Action::Check(check) => self.check(step, check),
            }?;
        }
        Ok(())
    }

    fn enter(&mut self, step: &'a Step, line: &str) -> Result<(), Stop> {
        self.stop_if_unexpected()?;
        // The session would take its first letter for the key. An empty line can only be Enter.
        let is_command = line.starts_with('/') && line != "/";
        if self.session.frame().expects == Expects::Key && !line.is_empty() && !is_command {
            return self.out_of_step(step, "a line");
        }
        self.session.input(line);
        self.note(step, format!("> {line}"))
    }

    fn send(&mut self, step: &'a Step, event: Event) -> Result<(), Stop> {
        self.stop_if_unexpected()?;
        let frame = self.session.frame();
        let input = match event {
            Event::Key(_) if !frame.awaits(event) => return self.out_of_step(step, "this key"),
            Event::Timer if !frame.awaits(event) => {
                return self.abandon_at_screen(step, "The story has no timer running.");
            }
            Event::Key(key) => format!(">{{char}} {key}"),
            Event::Timer => ">{timer}".into(),
        };
        let typed = frame.typed.clone();
        self.session.event(event, &typed);
        self.note(step, input)
    }

    fn name(&mut self, step: &'a Step, name: &str) -> Result<(), Stop> {
        self.stop_if_unexpected()?;
        match self.session.frame().expects {
            Expects::Name => self.enter(step, name),
            _ => self.out_of_step(step, "the name of a file"),
        }
    }

    /// Takes in the reply to an input.
    fn note(&mut self, step: &'a Step, input: String) -> Result<(), Stop> {
        let frame = self.session.frame();
        self.unexpected = (frame.refused || frame.rolled_back).then_some(step);
        self.show(|run| format!("{input}\n{}", run.screen()))?;
        self.input = Some(input);
        Ok(())
    }

    /// Fails because the story is waiting for something else than it was `given`.
    fn out_of_step(&mut self, step: &Step, given: &str) -> Result<(), Stop> {
        let message = match self.session.frame().expects {
            Expects::Nothing => format!("The story is over, and does not take {given}."),
            Expects::Key => format!("The story waits for a key, not {given}. Use `>{{char}} KEY`."),
            _ => format!("The story waits for a line, not {given}."),
        };
        self.abandon_at_screen(step, &message)
    }

    fn abandon_at_screen(&mut self, step: &Step, message: &str) -> Result<(), Stop> {
        let shown = self.quote("the story showed".into(), &self.screen());
        self.abandon(step, &format!("{message}\n  {shown}"))
    }

    /// Where there is no such link, the number might pass for a command or an answer.
    fn follow(&mut self, step: &'a Step, number: usize) -> Result<(), Stop> {
        self.stop_if_unexpected()?;
        match self.link(number) {
            Some(_) => self.enter(step, &number.to_string()),
            None => self.abandon(step, &format!("No link {number} is on offer.")),
        }
    }

    fn include(&mut self, step: &Step, name: &'a str) -> Result<(), Stop> {
        let test = match self.plan.script.included(name) {
            Err(mistake) => return self.abandon(step, &mistake.to_string()),
            Ok(_) if self.including.contains(&name) => {
                return self.abandon(step, &format!("The test `{name}` includes itself."));
            }
            Ok(_) if self.including.len() >= limits::NESTING => {
                return self.abandon(step, "Includes are nested past the limit of 64.");
            }
            Ok(test) => test,
        };
        self.including.push(name);
        // What a test expects of the opening is past once the game has begun.
        self.run(if self.input.is_some() { test.parts().1 } else { &test.steps })?;
        self.including.pop();
        Ok(())
    }

    fn check(&mut self, step: &Step, check: &Check) -> Result<(), Stop> {
        let (text, what) = match check.subject {
            Subject::Output => (self.output(), "the story printed".into()),
            Subject::Status => {
                (self.session.status().unwrap_or_default(), "the status line was".into())
            }
            Subject::Link(number) => {
                (self.link(number).unwrap_or_default().into(), format!("link {number} read"))
            }
        };
        match check.passes(&text) {
            // After a refusal the output is its message alone, so this check has found that.
            Ok(true) if check.subject == Subject::Output && !check.negated => {
                self.unexpected = None
            }
            Ok(true) => {}
            Ok(false) => self.fail(step, &self.quote(what, &text), check.vital)?,
            Err(cause) => self.abandon(step, &format!("The expression was given up: {cause}."))?,
        }
        Ok(())
    }

    /// After an input that did not count, the script and the game are out of step.
    fn stop_if_unexpected(&mut self) -> Result<(), Stop> {
        let Some(step) = self.unexpected.take() else { return Ok(()) };
        let frame = self.session.frame();
        let what = if frame.refused { "input was refused" } else { "turn was rolled back" };
        self.abandon(step, &format!("The {what}: {}", frame.error.as_deref().unwrap_or_default()))
    }

    fn abandon(&mut self, step: &Step, message: &str) -> Result<(), Stop> {
        self.fail(step, message, true)
    }

    fn fail(&mut self, step: &Step, message: &str, vital: bool) -> Result<(), Stop> {
        self.failures += 1;
        let line = step.line.map_or(String::new(), |line| format!(":{line}"));
        let (path, title) = (self.plan.path.display(), self.title);
        print(&format!("{path}{line}: `{title}` failed at: {}\n  {message}\n", step.text))?;
        let is_over = vital || self.plan.vital || self.failures >= MOST_FAILURES;
        if is_over { Err(Stop::Failed) } else { Ok(()) }
    }

    fn show(&self, exchange: impl FnOnce(&Self) -> String) -> Result<(), Stop> {
        if self.plan.verbose {
            print(&format!("{}\n\n", exchange(self).trim_end()))
        } else {
            Ok(())
        }
    }

    fn link(&self, number: usize) -> Option<&str> {
        self.session.frame().links.get(number.checked_sub(1)?).map(String::as_str)
    }

    /// What a player would read: the story's text, then the session's messages.
    fn output(&self) -> String {
        let (frame, text) = (self.session.frame(), self.session.frame().text());
        let messages = frame.notices.iter().chain(&frame.error).map(String::as_str);
        text.lines().chain(messages).flat_map(|line| [line, "\n"]).collect()
    }

    /// The output, under an upper window that is more than a status line.
    fn screen(&self) -> String {
        let window = self.session.upper_window().filter(|window| !window.is_status_line());
        window.map_or(String::new(), |window| window.text() + "\n") + &self.output()
    }

    fn quote(&self, what: String, text: &str) -> String {
        let moment =
            self.input.as_ref().map_or("At the start".into(), |input| format!("After `{input}`"));
        match text.trim_matches('\n') {
            "" => format!("{moment} {what} nothing."),
            text => format!("{moment} {what}:\n  | {}", text.replace('\n', "\n  | ")),
        }
    }
}

fn print(text: &str) -> Result<(), Stop> {
    report::print(&report::printable(text)).map_err(Stop::CannotPrint)
}
