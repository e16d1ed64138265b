//! A game in progress, and how one line of input moves it on.

use std::sync::Arc;

use koine_formatter::Control;

use super::dialogue::Dialogue;
use super::inputs::Inputs;
use super::reading::number;
use crate::command::Parser;
use crate::engine::input::Input;
use crate::engine::{Context, Cost, Refusal};
use crate::machine::output::Output;
use crate::machine::state::State;
use crate::machine::{Fuel, Halt, Question, Unobserved};
use crate::story::{Answering, Button, Span};
use crate::typing::{Recall, Unfinished};
use crate::{Expects, Fault, Frame, Item, Items, Locale, Machine, Message, Scene};

/// One moment of play: the state, and what the player has been shown and asked.
#[derive(Clone)]
pub(super) struct Moment {
    pub state: State,
    pub pending: Pending,
    /// The last reply that came from the story.
    pub frame: Frame,
    /// Whether that described the place.
    pub viewed: bool,
    pub scene: Scene,
    /// How many inputs the story has taken.
    pub moves: u32,
    /// The texts of links that were offered before the pending question.
    pub labels: Vec<String>,
    /// The state at the last turn boundary, and the inputs since. A save holds these two.
    pub boundary: State,
    pub since: Inputs,
    pub recall: Recall,
}

/// What the next line will be taken for.
#[derive(Clone, Debug)]
pub(super) enum Pending {
    /// With the command so far, if the parser has asked for the rest of one.
    Command(Option<Arc<Unfinished>>),
    Answer(Question),
    Dialogue(Dialogue),
    /// The story has ended, with this result.
    Nothing(Option<Arc<str>>),
    /// The player has left through the story's own dialogue.
    Quit,
}

/// One input being played. After a refusal its moment is half changed, and must be dropped.
pub(super) struct Move<'a> {
    pub machine: &'a Machine,
    pub context: &'a mut Context,
    pub moment: &'a mut Moment,
    pub output: Output,
    pub frame: Frame,
    /// Whether this is the replay of a save, which must not save or load again.
    pub replaying: bool,
    /// Whether a loaded game, with its own frame, has taken over.
    pub has_loaded: bool,
    /// Whether the input was an answer, after which the page goes on.
    is_answer: bool,
    pub cost: Cost,
    /// The steps that its commands have taken, with a step for each byte that they printed.
    pub steps: u64,
}

impl Moment {
    /// A game that is about to run on from this state.
    pub(super) fn at(boundary: State) -> Moment {
        Moment {
            state: boundary.clone(),
            pending: Pending::Command(None),
            frame: Frame::default(),
            viewed: false,
            scene: Scene::default(),
            moves: 0,
            labels: Vec::new(),
            boundary,
            since: Inputs::default(),
            recall: Recall::default(),
        }
    }
}

impl<'a> Move<'a> {
    #[inline]
    pub(super) fn new(
        machine: &'a Machine,
        context: &'a mut Context,
        moment: &'a mut Moment,
    ) -> Self {
        Move {
            machine,
            context,
            moment,
            output: machine.output(),
            frame: Frame::default(),
            replaying: false,
            has_loaded: false,
            is_answer: false,
            steps: 0,
            // The core cannot vouch for what an extension does.
            cost: match machine.environment.extension {
                Some(_) => Cost::Unrepeatable,
                None => Cost::Steps(0),
            },
        }
    }

    pub(super) fn locale(&self) -> Locale {
        self.machine.locale_in(&self.moment.state)
    }

    pub(super) fn input(&mut self, line: &str) -> Result<(), Refusal> {
        self.take(line).map_err(|refusal| match refusal {
            Refusal::Invalid(_) if let Some(command) = self.machine.player_command(line) => {
                Refusal::PlayerCommand(command)
            }
            refusal => refusal,
        })
    }

    fn take(&mut self, line: &str) -> Result<(), Refusal> {
        match std::mem::replace(&mut self.moment.pending, Pending::Command(None)) {
            Pending::Command(unfinished) => {
                self.commands(line, unfinished.as_deref())?;
                self.moment.moves = self.moment.moves.saturating_add(1);
            }
            Pending::Answer(question) => {
                self.moment.moves = self.moment.moves.saturating_add(1);
                let optional = question.answering == Answering::Optional;
                question
                    .slot
                    .store(&mut self.moment.state.world, number(line, question.highest, optional)?);
                self.keep_links();
                self.run(Some(line)).map_err(Refusal::Fault)?;
            }
            Pending::Dialogue(dialogue) => {
                self.keep_links();
                self.cost = Cost::Unrepeatable;
                self.converse(dialogue, line)?;
            }
            Pending::Nothing(_) | Pending::Quit => return Err(Message::StoryOver.into()),
        }
        Ok(())
    }

    /// Links that were offered before a question are still on offer after it.
    fn keep_links(&mut self) {
        self.output.labels = std::mem::take(&mut self.moment.labels);
        self.is_answer = true;
    }

    /// Notes the line for a save to replay.
    pub(super) fn remember(&mut self, line: &str) {
        self.moment.since.push(Input::after(&self.moment.frame, line));
    }

    /// Runs the story until it needs input. `line` is what set it going, for a save to replay.
    pub(super) fn run(&mut self, mut line: Option<&str>) -> Result<(), Fault> {
        let mut fuel = Fuel::default();
        self.moment.pending = loop {
            let (state, output) = (&mut self.moment.state, Some(&mut self.output));
            let halt = match &mut self.context.trace {
                Some(trace) => self.machine.advance(state, &mut fuel, output, trace),
                None => self.machine.advance(state, &mut fuel, output, &mut Unobserved),
            };
            let located =
                |fault: Fault| Fault::new(fault.describe(self.machine.story()), Span::default());
            match halt.map_err(located)? {
                Halt::Boundary => {
                    self.moment.boundary.copy_from(&self.moment.state);
                    (self.moment.since, line) = (Inputs::default(), None);
                    self.output.labels.clear();
                }
                Halt::Prompt => break Pending::Command(None),
                Halt::Question(question) => break Pending::Answer(question),
                Halt::Service(service) => break self.ask(service.into()),
                Halt::Ended(result) => break Pending::Nothing(result),
            }
        };
        if let Some(trace) = &mut self.context.trace {
            trace.commit(self.moment.state.world.here(), fuel);
        }
        line.into_iter().for_each(|line| self.remember(line));
        self.steps += fuel.spent() + self.output.size() as u64;
        if let Cost::Steps(steps) = &mut self.cost {
            *steps = self.steps;
        }
        Ok(())
    }

    /// Prints a line that comes from no rule.
    pub(super) fn say(&mut self, text: &str) {
        self.output.composer.control(Control::Close);
        self.output.composer.text(text);
        self.output.composer.control(Control::Close);
    }

    /// Gives the game its new frame.
    pub(super) fn finish(&mut self) {
        if self.has_loaded {
            return;
        }
        let labels = std::mem::take(&mut self.output.labels);
        self.take_output();
        let Move { machine, moment, frame, .. } = self;
        let dialogues = &machine.story().presentation.dialogues;
        frame.expects = match &moment.pending {
            Pending::Command(_) => Expects::Command,
            Pending::Answer(question) => Expects::Number {
                highest: question.highest,
                optional: question.answering == Answering::Optional,
            },
            Pending::Dialogue(dialogue) => {
                dialogue.expects(dialogues, machine.locale_in(&moment.state))
            }
            Pending::Nothing(result) => {
                frame.result = result.as_deref().map(Into::into);
                Expects::Nothing
            }
            Pending::Quit => Expects::Nothing,
        };
        match frame.expects {
            Expects::Command => {
                frame.links = labels;
                frame.buttons.extend(
                    Button::ALL
                        .into_iter()
                        .filter(|&button| moment.state.world.button(button).is_some()),
                );
            }
            _ => moment.labels = labels,
        }
        std::mem::swap(&mut moment.frame, frame);
    }

    /// Adds what one command has printed to the frame, and brings the scene up to date.
    pub(super) fn take_output(&mut self) {
        let items = self.output.finish();
        self.moment.viewed = std::mem::take(&mut self.output.viewed);
        self.update_scene(&items);
        match self.frame.items.is_empty() {
            true => self.frame.items = items,
            false => self.frame.items.extend(items),
        }
    }

    fn update_scene(&mut self, items: &Items) {
        let Moment { pending, scene, .. } = &mut *self.moment;
        let has_ended = matches!(pending, Pending::Nothing(_) | Pending::Quit);
        // Where places have pictures of their own, any other one is shown only in passing.
        let is_described = self.machine.program.view.is_some();
        if is_described || (matches!(self.machine.parser, Parser::Links) && !self.is_answer) {
            scene.turn_page();
        }
        for item in items {
            match item {
                Item::Paragraph(_) => {}
                Item::Pause(_) if is_described && !has_ended => scene.picture = None,
                item => scene.show(item),
            }
        }
    }
}
