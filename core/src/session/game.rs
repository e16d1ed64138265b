//! A game in progress, and how one line of input moves it on.

use std::sync::Arc;

use koine_formatter::Control;

use super::dialogue::Dialogue;
use super::frame::{Expects, Frame};
use super::storage::Storage;
use crate::command::{Parse, Unfinished, folded};
use crate::machine::output::Output;
use crate::machine::state::State;
use crate::machine::{Fuel, Halt, Question, Unobserved};
use crate::story::{Answering, Button};
use crate::{Item, Machine};

/// All that undo keeps.
#[derive(Clone)]
pub(super) struct Game {
    pub state: State,
    pub pending: Pending,
    /// The last reply that came from the story.
    pub frame: Frame,
    /// The texts of links that were offered before the pending question.
    pub labels: Vec<String>,
    /// With `since`, what a save holds.
    pub boundary: State,
    pub since: Inputs,
}

/// What the next line means.
#[derive(Clone, Debug)]
pub(super) enum Pending {
    Command(Option<Arc<Unfinished>>),
    Answer(Question),
    Dialogue(Dialogue),
    Nothing(Option<Arc<str>>),
}

/// The inputs since the boundary. Copies share them, since a rule may ask without end.
#[derive(Clone, Default)]
pub(super) struct Inputs(Option<Arc<(Inputs, String)>>);

impl Inputs {
    fn push(&mut self, line: &str) {
        *self = Inputs(Some(Arc::new((std::mem::take(self), line.into()))));
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_none()
    }

    pub(super) fn to_vec(&self) -> Vec<String> {
        let links = std::iter::successors(self.0.as_deref(), |(earlier, _)| earlier.0.as_deref());
        let mut lines: Vec<_> = links.map(|(_, line)| line.clone()).collect();
        lines.reverse();
        lines
    }
}

impl Drop for Inputs {
    /// A long chain would otherwise be dropped by deep recursion.
    fn drop(&mut self) {
        while let Some((mut earlier, _)) = self.0.take().and_then(Arc::into_inner) {
            self.0 = earlier.0.take();
        }
    }
}

/// Why a line left the game as it was.
pub(super) enum Refusal {
    /// It was empty, so the prompt is repeated.
    Empty,
    /// The story's parser had this to say.
    Objection(String),
    /// A rule failed or passed a limit.
    Fault(String),
    Error(String),
}

/// One input being played. After a refusal the game is not fit to go on with.
pub(super) struct Move<'a> {
    pub machine: &'a Machine,
    pub storage: &'a mut dyn Storage,
    pub game: &'a mut Game,
    pub output: Output,
    pub frame: Frame,
    /// Whether this is the replay of a save, which must not save or load again.
    pub replaying: bool,
    /// Whether the place should be described, if the story does not do so itself.
    pub reorient: bool,
    /// The work so far, or `None` if the move depends on more than the game and the input.
    pub steps: Option<u64>,
}

impl Game {
    /// A game that is about to run on from this state.
    pub(super) fn at(boundary: State) -> Game {
        Game {
            state: boundary.clone(),
            pending: Pending::Command(None),
            frame: Frame::default(),
            labels: Vec::new(),
            boundary,
            since: Inputs::default(),
        }
    }
}

impl<'a> Move<'a> {
    #[inline]
    pub(super) fn new(
        machine: &'a Machine,
        storage: &'a mut dyn Storage,
        game: &'a mut Game,
    ) -> Self {
        Move {
            machine,
            storage,
            game,
            output: machine.output(),
            frame: Frame::default(),
            replaying: false,
            reorient: false,
            // The core cannot vouch for what an extension does.
            steps: machine.environment.extension.is_none().then_some(0),
        }
    }

    pub(super) fn input(&mut self, line: &str) -> Result<(), Refusal> {
        match std::mem::replace(&mut self.game.pending, Pending::Command(None)) {
            Pending::Command(unfinished) => self.command(line, unfinished.as_deref())?,
            Pending::Answer(question) => {
                let optional = question.answering == Answering::Optional;
                question
                    .slot
                    .store(&mut self.game.state.world, number(line, question.highest, optional)?);
                self.keep_links();
                self.run(Some(line))?;
            }
            Pending::Dialogue(dialogue) => {
                // The offer at the start is not made again when a save is loaded.
                if !matches!(dialogue, Dialogue::OfferLoad) {
                    self.game.since.push(line);
                }
                self.keep_links();
                self.steps = None;
                self.converse(dialogue, line)?;
            }
            Pending::Nothing(_) => {
                return Err(Refusal::Error(
                    "The story is over. You can /undo, /restart, /load or /quit.".into(),
                ));
            }
        }
        Ok(())
    }

    /// Links that were offered before a question are still on offer after it.
    fn keep_links(&mut self) {
        self.output.labels = std::mem::take(&mut self.game.labels);
    }

    fn command(&mut self, line: &str, unfinished: Option<&Unfinished>) -> Result<(), Refusal> {
        if line.is_empty() {
            return Err(Refusal::Empty);
        }
        if let Some(offer) = self.chosen_offer(line) {
            self.machine.follow(&mut self.game.state, offer);
        } else {
            match self.machine.parse(&mut self.game.state, line, unfinished) {
                Parse::Command(command) => self.machine.submit(&mut self.game.state, &command),
                Parse::Objection(reply) => return Err(Refusal::Objection(reply)),
                Parse::Question(question, unfinished) => {
                    self.output.labels.clone_from(&self.game.frame.links);
                    self.say(&question);
                    self.game.since.push(line);
                    self.game.pending = Pending::Command(Some(Arc::new(unfinished)));
                    return Ok(());
                }
                Parse::NoParser => return Err(Refusal::Error(no_such_link(&self.game.frame))),
            }
        }
        self.game.state.world.offers.clear();
        self.run(Some(line))
    }

    /// By number, by a button's word, by its text, or by the start of the only text that fits.
    fn chosen_offer(&self, line: &str) -> Option<usize> {
        let (world, links) = (&self.game.state.world, &self.game.frame.links);
        if world.offers.is_empty() {
            return None;
        }
        let typed = folded(line);
        let by_number = || world.link(typed.parse().ok()?);
        let by_button =
            || world.button(Button::ALL.into_iter().find(|button| button.word() == typed)?);
        let by_text = || {
            let exact = links.iter().position(|text| text.trim() == line);
            let loose = || links.iter().position(|text| folded(text.trim()) == typed);
            world.link(exact.or_else(loose)? + 1)
        };
        let by_start = || {
            // A number or a button's word that is not on offer must not lead anywhere by accident.
            let reserved = typed.parse::<usize>().is_ok()
                || Button::ALL.iter().any(|button| button.word() == typed);
            let mut fitting =
                (1..).zip(links).filter(|(_, text)| folded(text.trim()).starts_with(&*typed));
            let only = fitting.next().filter(|_| !reserved && fitting.next().is_none());
            world.link(
                only.filter(|_| matches!(self.machine.parser, crate::command::Parser::Links))?.0,
            )
        };
        by_number().or_else(by_button).or_else(by_text).or_else(by_start)
    }

    /// Runs the story until it needs input. `line` is what set it going, for a save to replay.
    pub(super) fn run(&mut self, mut line: Option<&str>) -> Result<(), Refusal> {
        let mut fuel = Fuel::default();
        self.game.pending = loop {
            let halt = self.machine.advance(
                &mut self.game.state,
                &mut fuel,
                Some(&mut self.output),
                &mut Unobserved,
            );
            match halt.map_err(|fault| Refusal::Fault(fault.describe(self.machine.story())))? {
                Halt::Boundary => {
                    self.game.boundary.copy_from(&self.game.state);
                    (self.game.since, line) = (Inputs::default(), None);
                    self.output.labels.clear();
                }
                Halt::Prompt => break Pending::Command(None),
                Halt::Question(question) => break Pending::Answer(question),
                Halt::Service(service) => break self.ask(service.into()),
                Halt::Ended(result) => break Pending::Nothing(result),
            }
        };
        line.into_iter().for_each(|line| self.game.since.push(line));
        self.steps = self.steps.map(|steps| steps + fuel.spent() + self.output.size() as u64);
        Ok(())
    }

    /// Prints a line of the session's own.
    pub(super) fn say(&mut self, text: &str) {
        self.output.composer.control(Control::Close);
        self.output.composer.text(text);
        self.output.composer.control(Control::Close);
    }

    /// Gives the game its new frame.
    pub(super) fn finish(&mut self) {
        let Move { machine, game, output, frame, reorient, .. } = self;
        let (labels, viewed) = (std::mem::take(&mut output.labels), output.viewed);
        frame.items = output.finish();
        if let Some(view) = machine.program.view.filter(|_| *reorient && !viewed) {
            let description = machine.print(&game.state, view).unwrap_or_default();
            frame.items.splice(
                0..0,
                description.into_iter().filter(|item| !matches!(item, Item::Pause(_))),
            );
        }
        let dialogues = &machine.story().presentation.dialogues;
        frame.expects = match &game.pending {
            Pending::Command(_) => Expects::Command,
            Pending::Answer(question) => Expects::Number {
                highest: question.highest,
                optional: question.answering == Answering::Optional,
            },
            Pending::Dialogue(dialogue) => dialogue.expects(dialogues),
            Pending::Nothing(result) => {
                frame.result = result.as_deref().map(Into::into);
                Expects::Nothing
            }
        };
        match frame.expects {
            Expects::Command => {
                frame.links = labels;
                frame.buttons.extend(
                    Button::ALL
                        .into_iter()
                        .filter(|&button| game.state.world.button(button).is_some()),
                );
            }
            _ => game.labels = labels,
        }
        std::mem::swap(&mut game.frame, frame);
    }
}

/// The answer to a question, which is 0 if it is declined.
pub(super) fn number(line: &str, highest: i32, optional: bool) -> Result<i32, Refusal> {
    const ESCAPE: &str = "\x1b";
    match folded(line).parse() {
        Ok(number) if (1..=highest).contains(&number) => Ok(number),
        _ if optional && (line.is_empty() || line == ESCAPE) => Ok(0),
        _ => {
            let or_decline = if optional { ", or an empty line for none" } else { "" };
            Err(Refusal::Error(format!("Type a number from 1 to {highest}{or_decline}.")))
        }
    }
}

fn no_such_link(frame: &Frame) -> String {
    let links = match frame.links.len() {
        0 => None,
        1 => Some("1 or the link's text".into()),
        count => Some(format!("a link's number (1 to {count}) or text")),
    };
    let buttons = frame.buttons.iter().map(|button| button.word().to_owned());
    let choices: Vec<String> = links.into_iter().chain(buttons).collect();
    match choices.is_empty() {
        true => "Nothing leads on from here. You can /undo, /restart or /quit.".into(),
        false => format!("That is not on offer. Type {}, or /help.", choices.join(", ")),
    }
}
