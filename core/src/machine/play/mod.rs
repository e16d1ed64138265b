//! The [`Machine`] as an [`Engine`]: it turns lines into commands and output into frames, holds
//! the story's own dialogues, and saves a game under the names of the source.

mod commands;
mod dialogue;
mod inputs;
mod inspect;
mod loading;
mod reading;
mod save;
mod turn;

use std::any::Any;
use std::sync::Arc;

use super::Question;
use super::state::State;
use crate::engine::{
    Asset, Context, Cost, Engine, Game, Identity, LoadError, Refusal, Restored, Save, SaveFormat,
    Start, Waiting,
};
use crate::story::{Fingerprint, Grammar, Node, Part, Phrase, Presentation, Span};
use crate::{Fault, Frame, Items, Machine, SaveName, Scene, Session};
use dialogue::Dialogue;
use save::{StorySave, Unfit};
use turn::{Moment, Move, Pending};

#[derive(Clone)]
struct StoryGame {
    machine: Arc<Machine>,
    moment: Moment,
}

fn moment(session: &Session) -> Option<&Moment> {
    (session.game() as &dyn Any).downcast_ref().map(|game: &StoryGame| &game.moment)
}

impl State {
    /// The state of a session that runs on a [`Machine`].
    pub(crate) fn of(session: &Session) -> Option<&State> {
        moment(session).map(|moment| &moment.state)
    }
}

impl Question {
    /// The story's question that such a session is at.
    pub(crate) fn of(session: &Session) -> Option<Question> {
        let Pending::Answer(question) = moment(session)?.pending else { return None };
        Some(question)
    }
}

impl Machine {
    /// A story of mere texts compiles, for rendering, but has no games.
    fn check_playable(&self) -> Result<(), Fault> {
        match self.story.start {
            Some(_) => Ok(()),
            None => Err(Fault::new("the story has no place to start in", Span::default())),
        }
    }
}

impl Engine for Machine {
    fn start(self: Arc<Self>, start: Start, context: &mut Context) -> Result<Box<dyn Game>, Fault> {
        self.check_playable()?;
        let offers_load = start.may_offer_load
            && self.program.phrases.contains_key(&Phrase::OfferLoad)
            && context.saves().iter().any(|name| matches!(name, SaveName::Slot(_)));
        let mut moment = Moment::at(self.initial(start.seed));
        let mut opening = Move::new(&self, context, &mut moment);
        match offers_load {
            true => opening.moment.pending = opening.ask(Dialogue::OfferLoad),
            false => opening.run(None)?,
        }
        opening.finish();
        Ok(Box::new(StoryGame { machine: self, moment }))
    }

    fn restore(self: Arc<Self>, save: &Save, context: &mut Context) -> Result<Restored, LoadError> {
        self.check_playable().map_err(Unfit::Fault)?;
        let save: &StorySave = save.data()?;
        let (moment, is_whole) = save.load(&self, context)?;
        let (is_outdated, is_mid_turn) = (save.is_outdated(&self), !save.turn().is_empty());
        let game = Box::new(StoryGame { machine: self, moment });
        Ok(Restored { game, is_whole, is_outdated, is_mid_turn })
    }

    fn save_format(&self) -> SaveFormat {
        SaveFormat::of::<StorySave>()
    }

    fn place_in(&self, save: &Save) -> String {
        save.data().map(|save: &StorySave| save.place_label(&self.story)).unwrap_or_default()
    }

    fn presentation(&self) -> &Presentation {
        &self.story.presentation
    }

    fn identity(&self) -> Identity {
        let story = &self.story;
        let places = story.places.values().map(|place| (&place.label, &place.hooks));
        let owners = places.chain(story.things.values().map(|thing| (&thing.label, &thing.hooks)));
        let passages = story.texts.values().filter(|passage| !passage.library);
        let roots = owners
            .flat_map(|(label, hooks)| hooks.values().map(Node::Block).chain([Node::Text(label)]))
            .chain(passages.map(|passage| Node::Text(&passage.text)));
        let mut texts = Vec::from_iter(story.places.keys().map(ToString::to_string));
        for root in roots {
            root.walk(&mut |node, _| {
                if let Node::Text(text) = node {
                    texts.push(text.excerpt());
                }
            });
        }
        Identity { dialect: story.library.name.clone(), texts }
    }

    fn is_book(&self) -> bool {
        matches!(self.story.grammar, Grammar::Links)
    }

    fn has_view(&self) -> bool {
        self.story.turn.view.is_some()
    }

    fn assets(&self) -> Vec<Asset> {
        let mut assets = Vec::from_iter(self.story.presentation.cover.clone().map(Asset::Picture));
        self.story.walk(&mut |node, _| {
            assets.extend(match node {
                Node::Part(Part::Picture(picture)) => Some(Asset::Picture(picture.file.clone())),
                Node::Part(Part::Music(tune)) => tune.clone().map(Asset::Tune),
                _ => None,
            });
        });
        assets
    }
}

impl Game for StoryGame {
    fn input(&mut self, line: &str, context: &mut Context) -> Result<Cost, Refusal> {
        let mut turn = Move::new(&self.machine, context, &mut self.moment);
        turn.input(line)?;
        turn.finish();
        Ok(turn.cost)
    }

    fn frame(&self) -> &Frame {
        &self.moment.frame
    }

    fn copy(&self) -> Box<dyn Game> {
        Box::new(self.clone())
    }

    fn weight(&self) -> usize {
        // The boundary is a second copy of the world.
        size_of::<Self>() + 2 * self.moment.state.world.weight()
    }

    fn save(&self) -> Save {
        Save::new(StorySave::of(&self.machine, &self.moment))
    }

    fn seed(&self) -> u64 {
        self.moment.state.dice.seed
    }

    fn progress(&self) -> Fingerprint {
        save::progress(&self.machine, &self.moment)
    }

    fn waiting(&self) -> Waiting {
        match self.moment.pending {
            Pending::Command(_) | Pending::Answer(_) => Waiting::Move,
            Pending::Dialogue(_) | Pending::Quit => Waiting::Dialogue,
            Pending::Nothing(_) => Waiting::Nothing,
        }
    }

    fn scene(&self) -> Scene {
        self.moment.scene.clone()
    }

    fn place(&self) -> &str {
        self.machine.place(&self.moment.state.world)
    }

    fn status(&self) -> Option<String> {
        let items = self.machine.print(&self.moment.state, self.machine.program.status?).ok()?;
        Some(crate::engine::frame::plain(&items).replace('\n', " "))
    }

    fn view(&self) -> Option<Items> {
        self.machine.print(&self.moment.state, self.machine.program.view?).ok()
    }

    fn shows_view(&self) -> bool {
        self.moment.viewed
    }

    fn is_disambiguating(&self) -> bool {
        matches!(self.moment.pending, Pending::Command(Some(_)))
    }

    fn inspect(&self, query: &str) -> Option<String> {
        self.machine.inspect(&self.moment.state.world, query)
    }
}
