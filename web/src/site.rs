//! One story, and the games that tabs are playing of it.

use std::path::PathBuf;
use std::sync::Arc;

use indexmap::IndexMap;
use koine_core::engine::Asset;
use koine_core::json::{Extent, View};
use koine_core::{
    Fault, GameId, Jump, Locale, Message, Request, ScreenSize, Script, Session, Setup,
};
use koine_dialects::{Assets, Files};
use serde::{Deserialize, Serialize};

use crate::Host;

/// So many games are held in memory. The others come back from the shelf when they are asked for.
const MOST_GAMES: usize = 32;

/// What a tab can do to its game.
#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Action {
    Input(String),
    /// Takes or declines the game on offer.
    Resume(bool),
    /// A line that was typed while a game was on offer.
    Reply(String),
    /// Goes on with a game from the shelf.
    Switch(GameId),
    /// Loads a file that the player has brought. It has a route of its own, being no JSON.
    #[serde(skip)]
    Load {
        name: String,
        bytes: Vec<u8>,
    },
}

/// A game as JSON, for the page. `page/types.d.ts` has the same shape.
#[derive(Serialize)]
pub struct Update<'a> {
    game: GameId,
    revision: u64,
    problems: &'a [String],
    /// Whether the game has yet to catch up with an edit that it cannot follow.
    is_behind: bool,
    /// Whether the story has just ended its own transcript.
    ends_script: bool,
    #[serde(flatten)]
    view: View<'a>,
}

struct Tab {
    session: Session,
    /// The story's revision when the tab last had an update. `None` if it has had none from this
    /// process, and may show anything.
    revision: Option<u64>,
    /// Whether the tab may be showing links or a question that the story no longer has.
    shows_other_prompt: bool,
}

/// One story, and its games that pages are showing.
pub struct Site<H> {
    host: H,
    /// The one that has been left alone longest is first.
    tabs: IndexMap<GameId, Tab>,
}

impl<H: Host> Site<H> {
    /// A site without games.
    pub fn new(host: H) -> Site<H> {
        Site { host, tabs: IndexMap::new() }
    }

    fn setup(&mut self, id: GameId, screen: Option<ScreenSize>) -> Setup {
        let mut setup = self.host.setup();
        (setup.autosave, setup.attended) = (Some(id), true);
        setup.screen = screen.unwrap_or_default();
        setup
    }

    pub(crate) fn host(&self) -> &H {
        &self.host
    }

    /// The language of the page until it has a game.
    pub fn locale(&self) -> Locale {
        self.host.engine().locale()
    }

    /// Begins a game.
    pub(crate) fn open(&mut self, screen: Option<ScreenSize>) -> Result<Update<'_>, Fault> {
        self.host.refresh();
        let id = self.host.fresh_id();
        let mut session = Session::new(self.host.engine(), self.setup(id, screen))?;
        session.reserve();
        self.make_room();
        let tab = Tab { session, revision: None, shows_other_prompt: false };
        Ok(self.tabs.entry(id).or_insert(tab).update(id, &self.host, Extent::Whole))
    }

    /// The game on the latest version of the story. `Some(None)` if the tab is up to date, having
    /// `known` this revision already.
    pub(crate) fn look(
        &mut self,
        id: GameId,
        known: Option<u64>,
        screen: Option<ScreenSize>,
    ) -> Option<Option<Update<'_>>> {
        let seen = self.visit(id, screen)?.revision;
        self.host.refresh();
        match seen == Some(self.host.revision()) && known == seen {
            true => Some(None),
            false => Some(Some(self.tabs.get_mut(&id)?.update(id, &self.host, Extent::Whole))),
        }
    }

    pub(crate) fn act(
        &mut self,
        id: GameId,
        action: &Action,
        screen: Option<ScreenSize>,
    ) -> Option<Update<'_>> {
        let Tab { session, shows_other_prompt, .. } = self.visit(id, screen)?;
        let was_offered = session.offer().is_some();
        // A link's number means what it meant on the player's screen, so edits come second.
        match action {
            Action::Input(line) if *shows_other_prompt && !line.trim_start().starts_with('/') => {
                session.add_error(Message::InputIsStale);
            }
            Action::Input(line) => match session.input(line).request.clone() {
                Some(Request::Quit) => session.add_notice(Message::CloseThisTab),
                Some(Request::TranscriptOff) if !ends_script(session) => {
                    session.add_notice(Message::TranscriptIsDownload)
                }
                _ => {}
            },
            Action::Resume(takes) => session.answer_offer(*takes),
            Action::Reply(line) => {
                if session.reply_to_offer(line) {
                    session.input(line);
                }
            }
            Action::Switch(other) => {
                session.resume(*other).unwrap_or_else(|error| session.add_error(&error))
            }
            Action::Load { name, bytes } => session.load_file(name, bytes),
        }
        let is_a_turn = matches!(action, Action::Input(_) | Action::Load { .. })
            && !was_offered
            && session.frame().jump != Some(Jump::Resume);
        self.host.refresh();
        let extent = if is_a_turn { Extent::LastTurn } else { Extent::Whole };
        Some(self.tabs.get_mut(&id)?.update(id, &self.host, extent))
    }

    pub(crate) fn transcript(&mut self, id: GameId) -> Option<String> {
        let (title, session) = (self.host.title(), self.session(id)?);
        let mut script = Script::new(&**session.engine(), None);
        script.locale = session.locale();
        Some(script.transcript(&title, "", session.transcript()))
    }

    pub(crate) fn session(&mut self, id: GameId) -> Option<&Session> {
        Some(&self.visit(id, None)?.session)
    }

    pub(crate) fn picture(&self, file: &str) -> Option<Vec<u8>> {
        let (files, main) = self.files_with(&Asset::Picture(file.into()))?;
        Assets::new(&*files, &main).picture(file).ok()
    }

    /// The name and content of a tune's file.
    pub(crate) fn music(&self, tune: &str) -> Option<(String, Vec<u8>)> {
        let (files, main) = self.files_with(&Asset::Tune(tune.into()))?;
        Assets::new(&*files, &main).tune(tune)
    }

    /// The story's files, if the page may have this one. Foreign code makes up names as it runs,
    /// so those that a game has shown count too.
    fn files_with(&self, asset: &Asset) -> Option<(Arc<dyn Files>, PathBuf)> {
        let is_shown = || self.tabs.values().any(|tab| tab.session.has_shown(asset));
        (self.host.offers(asset) || is_shown()).then(|| self.host.files())
    }

    fn make_room(&mut self) {
        if self.tabs.len() == MOST_GAMES {
            // The shelf keeps less than memory does: nothing to undo, and fewer games.
            let idle = self.tabs.values().position(|tab| {
                tab.session.transcript().exchanges().len() < 2 || tab.session.offer().is_some()
            });
            self.tabs.shift_remove_index(idle.unwrap_or(0));
        }
    }

    /// The tab's game, from memory or else from the shelf.
    fn visit(&mut self, id: GameId, screen: Option<ScreenSize>) -> Option<&mut Tab> {
        let mut tab = self.tabs.shift_remove(&id).or_else(|| {
            self.host.refresh();
            let found = Session::reopen(self.host.engine(), self.setup(id, screen))?;
            let shows_other_prompt = found.has_other_prompt;
            Some(Tab { session: found.session, revision: None, shows_other_prompt })
        })?;
        if let Some(screen) = screen {
            tab.session.resize(screen);
        }
        self.make_room();
        Some(self.tabs.entry(id).or_insert(tab))
    }
}

impl Tab {
    /// Catches up with the author's edits, and stores the game before the tab is shown it.
    fn update<'a>(&'a mut self, id: GameId, host: &'a impl Host, extent: Extent) -> Update<'a> {
        let (engine, revision) = (&host.engine(), host.revision());
        let is_news = self.revision.replace(revision) != Some(revision);
        if is_news
            && !Arc::ptr_eq(engine, self.session.engine())
            && let Err(cause) = &self.session.follow(engine)
        {
            self.session.add_error(Message::StaysBehind { cause: cause.into() });
        }
        self.session.store();
        self.shows_other_prompt = false;
        let is_behind = !Arc::ptr_eq(engine, self.session.engine());
        let extent = if is_news { Extent::Whole } else { extent };
        let ends_script = ends_script(&self.session);
        let view = View::of(&self.session, host.title(), extent);
        Update { game: id, revision, problems: host.problems(), is_behind, ends_script, view }
    }
}

/// `/transcript off` asks for the same, but makes no move.
fn ends_script(session: &Session) -> bool {
    session.has_moved() && session.frame().request == Some(Request::TranscriptOff)
}
