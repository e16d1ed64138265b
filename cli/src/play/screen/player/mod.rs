//! What is on show, and what the player is waiting for.

mod reply;

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use koine_core::{Keypress, Message, Scene, Script, Session, UpperWindow};
use koine_formatter::Paragraph;
use ratatui::layout::{Position, Rect, Size};

use super::gallery::Gallery;
use super::keys::Target;
use super::layout::{Content, Grid, Layout, room};
use super::log::{Log, Voice};
use super::theme::Theme;
use super::upper::Viewport;
use super::words::{Completion, Words};
use crate::load::Loaded;
use crate::play::clock::Clock;
use crate::play::editor::Editor;
use crate::play::recorder::Recorder;
use reply::Step;

/// What the player is waiting for, once all that is on show has been read.
pub enum Wait {
    /// What the session's frame expects.
    Line,
    Key,
    /// The time runs only once there is no more to read.
    Time(Duration, Option<Instant>),
}

pub struct Player {
    pub session: Session,
    recorder: Recorder,
    pub prompt: String,
    pub title: String,
    /// The title with the author.
    pub heading: String,
    pub theme: Theme,
    /// Whether the story is pages with links, each of which starts at the top.
    is_book: bool,
    is_described: bool,
    pub has_grid: bool,
    pub width: Option<u16>,

    steps: VecDeque<Step>,
    pub wait: Wait,
    pub has_quit: bool,
    pub log: Log,
    /// The session's, except while a pause holds part of the reply back.
    pub scene: Scene,
    pub gallery: Gallery,
    pub status: Option<String>,
    pub viewport: Viewport,
    description: Vec<Paragraph>,
    /// The first paragraph of the log that the upper window has to leave room for.
    pub reply_from: usize,
    /// Whether the next paragraph goes on in the last line.
    joins: bool,
    /// Whether the last line may be the reply to a `/` command, which the story cannot continue.
    follows_command: bool,
    /// The first paragraph of the log whose links are on offer.
    pub offers_from: usize,
    pub selected: Option<u32>,

    pub editor: Editor,
    pub clock: Clock,
    pub words: Words,
    pub completion: Option<Completion>,
    /// Pasted text, which is typed line by line as the story is ready for it.
    pub pasted: VecDeque<String>,
    /// Whether it was pasted where a single key was due, and so goes on as keys.
    pub pastes_keys: bool,
    /// The letter that has just taken the offer, and may turn out to be the start of "yes".
    pub said_yes: Option<char>,
    /// Where and when the last click was.
    pub click: Option<(Position, Instant)>,
    pub screen: Rect,
    /// What can be clicked, as of the last drawing.
    pub targets: Vec<(Rect, Target)>,
}

impl Player {
    pub fn new(loaded: &Loaded, session: Session, width: Option<u16>) -> Player {
        let engine = loaded.engine();
        let (theme, is_book) = (Theme::new(engine.presentation()), engine.is_book());
        let mut player = Player {
            session,
            recorder: Recorder::new(loaded, width.map(Into::into)),
            prompt: Script::new(&*engine, None).prompt,
            title: loaded.title().replace('\n', " "),
            heading: loaded.heading(),
            gallery: Gallery::new(loaded.files.clone(), theme.behind_pictures()),
            theme,
            is_book,
            is_described: engine.has_view() && !is_book,
            has_grid: engine.has_grid(),
            width,
            steps: VecDeque::new(),
            wait: Wait::Line,
            has_quit: false,
            log: Log::default(),
            scene: Scene::default(),
            status: None,
            viewport: Viewport::default(),
            description: Vec::new(),
            reply_from: 0,
            joins: false,
            follows_command: false,
            offers_from: usize::MAX,
            selected: None,
            editor: Editor::default(),
            clock: Clock::default(),
            words: Words::default(),
            completion: None,
            pasted: VecDeque::new(),
            pastes_keys: false,
            said_yes: None,
            click: None,
            screen: Rect::ZERO,
            targets: Vec::new(),
        };
        match player.session.offer().map(String::from) {
            Some(offer) => {
                player.recall(0);
                player.begin_reply();
                player.say(Voice::Notice, &offer);
                player.log.skip_to_end();
                player.scene = player.session.scene();
            }
            None => player.open(),
        }
        player
    }

    pub fn text(&self, message: Message) -> String {
        self.session.locale().text(message)
    }

    pub fn is_offering(&self) -> bool {
        self.session.offer().is_some()
    }

    pub fn answer_offer(&mut self, takes: bool) {
        self.session.answer_offer(takes);
        self.open();
    }

    pub fn reply_to_offer(&mut self, line: String) {
        let is_a_move = self.session.reply_to_offer(&line);
        self.open();
        if is_a_move && self.awaits_key() && !line.starts_with('/') {
            self.send_key(Keypress::of_line(&line));
        } else if is_a_move {
            // It waits as pasted text does, until the resumed game's frame has been read.
            self.pasted.push_front(line + "\n");
            self.settle();
            self.tick();
        }
    }

    /// Plays a line. `echo` stands for it on the screen.
    pub fn submit(&mut self, line: &str, echo: &str) {
        let answers = self.session.frame().is_asking();
        self.selected = None;
        self.log.skip_to_end();
        // What is typed in the upper window stays there.
        if !self.takes_input_above() || line.starts_with('/') {
            self.echo(echo);
        }
        self.clock.stop();
        self.session.input(line);
        self.take_reply(answers);
    }

    pub fn store(&mut self) {
        if let Some(error) = self.session.store() {
            self.say(Voice::Error, &self.session.locale().text(&error));
        }
    }

    /// How many links are on offer.
    pub fn links(&self) -> u32 {
        match self.wait {
            Wait::Line if !self.is_offering() => {
                self.session.frame().links.len().try_into().unwrap_or(u32::MAX)
            }
            _ => 0,
        }
    }

    /// Lays the screen out, and with that learns whether there is more to read.
    pub fn settle(&mut self) -> Layout {
        self.session.resize(room(self.screen.as_size(), self.width));
        let content = Content {
            grid: self.has_grid.then(|| self.grid()),
            gallery: &self.gallery,
            description: &self.description,
            is_described: self.is_described,
            has_buttons: self.is_book
                || self.is_offering()
                || !self.session.frame().buttons.is_empty(),
            width: self.width,
        };
        let layout = Layout::new(self.screen, &content);
        let (width, height) = (layout.transcript.width.into(), layout.text_rows().into());
        self.log.fit(width, height, layout.shows_whole_description());
        layout
    }

    fn grid(&mut self) -> Grid {
        let (columns, rows) = (room(self.screen.as_size(), self.width).columns, self.screen.height);
        let text_rows = match self.log.is_at_end() || self.log.has_more() {
            true => self.log.rows_from(self.reply_from, columns.into(), usize::from(rows) + 1),
            // Earlier text is in view.
            false => usize::MAX,
        };
        let cells = |count: usize| count.try_into().unwrap_or(u16::MAX);
        let upper = self.session.upper_window().map(|UpperWindow { rows, .. }| {
            Size::new(cells(rows.first().map_or(0, Vec::len)), cells(rows.len()))
        });
        Grid { upper, text_rows: cells(text_rows), has_prompt: self.has_prompt() }
    }
}
