//! Printing texts that are no part of the story, in its world as it is before play begins.

use std::sync::Arc;

use koine_formatter::{Layout, Paragraph};

use super::output::Output;
use super::run::Run;
use super::state::{Address, Phase, State, Thread};
use super::{Fuel, Halt, Machine, Unobserved};
use crate::Fault;
use crate::story::{Ending, Part, Statement};

/// Prints parts one after another. What one changes, such as a footnote's number, the next sees.
///
/// The limits of a turn hold for each part by itself, so the text may be of any length.
pub struct Printer<'a> {
    machine: &'a Machine,
    state: State,
    output: Output,
}

impl<'a> Printer<'a> {
    /// A printer that has printed nothing. The seed is for routines that roll dice.
    pub fn new(machine: &'a Machine, seed: u64) -> Self {
        Printer { machine, state: machine.initial(seed), output: machine.output() }
    }

    /// Prints a part. A routine that stops or ends the story only ends itself.
    pub fn print(&mut self, part: Part) -> Result<(), Fault> {
        match part {
            Part::Plain(text) => self.output.composer.text(&text),
            Part::Control(control) => self.output.composer.control(control),
            part => return self.run(part),
        }
        Ok(())
    }

    fn run(&mut self, part: Part) -> Result<(), Fault> {
        let Machine { story, program, environment, .. } = self.machine;
        let rules = vec![Statement::print(vec![part], Ending::None)];
        let fragment = program.fragment(story, &environment.has_picture, rules, None)?;
        let next = Address { fragment: Some(Arc::new(fragment)), pc: 0 };
        self.state.thread = Thread { phase: Phase::Respond, next, stack: Vec::new() };
        self.output.keep_only_text();
        let mut observer = Unobserved;
        let run = Run::new(self.machine, &mut self.state, Some(&mut self.output), &mut observer);
        match run.run(&mut Fuel::default())? {
            Some(Halt::Question(_) | Halt::Service(_)) => {
                let at = self.machine.position(&self.state.thread);
                Err(Fault::new("this asks the player a question, which needs a game in play", at))
            }
            _ => Ok(()),
        }
    }

    /// About how many bytes are waiting to be taken.
    pub fn size(&self) -> usize {
        self.output.composer.size()
    }

    /// Takes what no later part can change. It must be written with the same layout.
    pub fn take_settled(&mut self, layout: &Layout) -> Vec<Paragraph> {
        self.output.composer.take_settled(layout)
    }

    /// The paragraphs that have not been taken.
    pub fn finish(self) -> Vec<Paragraph> {
        self.output.composer.finish()
    }
}
