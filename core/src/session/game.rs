//! A game in progress, and how one line of input moves it on.

use std::sync::Arc;

use koine_formatter::Control;

use super::dialogue::Dialogue;
use super::frame::{Expects, Frame, Jump};
use super::input::{Input, Inputs};
use super::scene::Scene;
use super::storage::Storage;
use crate::command::{Parse, Parser, Unfinished, folded};
use crate::machine::output::Output;
use crate::machine::state::{Dice, State};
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
    /// Whether that described the place.
    pub viewed: bool,
    pub scene: Scene,
    /// How many inputs the story has taken.
    pub moves: u32,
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
    /// The player has left through the story's own dialogue.
    Quit,
}

/// What a move may depend on besides the game and the input.
pub(super) struct Outside {
    pub storage: Box<dyn Storage>,
    /// Where a restart gets its seed, unless it keeps the game's.
    pub seeds: Option<Dice>,
    /// For a script: the slots that it has saved or loaded, and so replaces unasked.
    pub own_slots: Option<Vec<u8>>,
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
    pub outside: &'a mut Outside,
    pub game: &'a mut Game,
    pub output: Output,
    pub frame: Frame,
    /// Whether this is the replay of a save, which must not save or load again.
    pub replaying: bool,
    /// Whether a loaded game, with its own frame, has taken over.
    pub has_loaded: bool,
    /// Whether the input was an answer, after which the page goes on.
    is_answer: bool,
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
            viewed: false,
            scene: Scene::default(),
            moves: 0,
            labels: Vec::new(),
            boundary,
            since: Inputs::default(),
        }
    }
}

impl<'a> Move<'a> {
    #[inline]
    pub(super) fn new(machine: &'a Machine, outside: &'a mut Outside, game: &'a mut Game) -> Self {
        Move {
            machine,
            outside,
            game,
            output: machine.output(),
            frame: Frame::default(),
            replaying: false,
            has_loaded: false,
            is_answer: false,
            // The core cannot vouch for what an extension does.
            steps: machine.environment.extension.is_none().then_some(0),
        }
    }

    pub(super) fn input(&mut self, line: &str) -> Result<(), Refusal> {
        match std::mem::replace(&mut self.game.pending, Pending::Command(None)) {
            Pending::Command(unfinished) => {
                self.game.moves = self.game.moves.saturating_add(1);
                self.command(line, unfinished.as_deref())?;
            }
            Pending::Answer(question) => {
                self.game.moves = self.game.moves.saturating_add(1);
                let optional = question.answering == Answering::Optional;
                question
                    .slot
                    .store(&mut self.game.state.world, number(line, question.highest, optional)?);
                self.keep_links();
                self.run(Some(line))?;
            }
            Pending::Dialogue(dialogue) => {
                self.keep_links();
                self.steps = None;
                self.converse(dialogue, line)?;
            }
            Pending::Nothing(_) | Pending::Quit => return Err(Refusal::Error(Frame::OVER.into())),
        }
        Ok(())
    }

    /// Links that were offered before a question are still on offer after it.
    fn keep_links(&mut self) {
        self.output.labels = std::mem::take(&mut self.game.labels);
        self.is_answer = true;
    }

    /// Notes the line for a save to replay.
    pub(super) fn remember(&mut self, line: &str) {
        self.game.since.push(Input::after(&self.game.frame, line));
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
                    self.remember(line);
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
            world.link(only.filter(|_| matches!(self.machine.parser, Parser::Links))?.0)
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
        line.into_iter().for_each(|line| self.remember(line));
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
        let Move { machine, game, output, frame, .. } = self;
        if self.has_loaded {
            game.frame.notices.splice(0..0, frame.notices.drain(..));
            game.frame.jump = Some(Jump::Load);
            return;
        }
        let labels = std::mem::take(&mut output.labels);
        (frame.items, game.viewed) = (output.finish(), output.viewed);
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
            Pending::Quit => Expects::Nothing,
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
        self.stage();
    }

    /// Brings the scene up to the new frame.
    fn stage(&mut self) {
        let Game { frame, scene, .. } = &mut *self.game;
        // Where places have pictures of their own, any other one is shown only in passing.
        let is_described = self.machine.program.view.is_some();
        if is_described || (matches!(self.machine.parser, Parser::Links) && !self.is_answer) {
            scene.turn_page();
        }
        for item in &frame.items {
            match item {
                Item::Paragraph(_) => {}
                Item::Pause(_) if is_described && !frame.ended() => scene.picture = None,
                item => scene.show(item),
            }
        }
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
