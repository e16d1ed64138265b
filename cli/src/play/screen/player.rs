//! What is on show, and how the session's frames get there.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use koine_core::story::Grammar;
use koine_core::{Expects, Item, Request, Session};
use koine_formatter::Paragraph;
use ratatui::layout::Rect;

use super::editor::Editor;
use super::gallery::Gallery;
use super::keys::Target;
use super::layout::{Content, Layout};
use super::log::{Log, Voice};
use super::theme::Theme;
use super::words::{Completion, Words};
use crate::load::Loaded;
use crate::play::autosave::{Autosave, Entry, Offer};
use crate::play::script::Script;
use crate::play::transcript::Transcript;

/// A description of more paragraphs than this is not looked for in the transcript.
const LONGEST_DESCRIPTION: usize = 64;

/// What the player is waiting for, once all that is on show has been read.
pub enum Wait {
    Line,
    Key,
    /// The time runs only once there is no more to read.
    Time(Duration, Option<Instant>),
    Resume(Offer),
}

/// Output that a pause may be holding back.
enum Step {
    Show(Entry),
    /// The next paragraphs, so many of them, describe the place.
    Describe(usize),
}

pub struct Player {
    pub session: Session,
    pub autosave: Autosave,
    transcript: Transcript,
    pub script: Script,
    pub title: String,
    pub theme: Theme,
    /// Whether the story is pages with links, each of which starts at the top.
    is_book: bool,
    is_described: bool,
    width: Option<u16>,

    steps: VecDeque<Step>,
    pub wait: Wait,
    pub has_quit: bool,
    pub log: Log,
    pub gallery: Gallery,
    pub status: Option<String>,
    description: Vec<Paragraph>,
    /// The first paragraph of the log whose links are on offer.
    pub offers_from: usize,
    pub selected: Option<u32>,

    pub editor: Editor,
    pub words: Words,
    pub completion: Option<Completion>,
    /// Pasted text, which is typed line by line as the story is ready for it.
    pub pasted: VecDeque<String>,
    pub screen: Rect,
    /// What can be clicked, as of the last drawing.
    pub targets: Vec<(Rect, Target)>,
}

impl Player {
    pub fn new(
        loaded: &Loaded,
        session: Session,
        autosave: Autosave,
        offer: Result<Option<Offer>, String>,
        width: Option<u16>,
    ) -> Player {
        let story = loaded.story();
        let (theme, is_book) =
            (Theme::new(&story.presentation), matches!(story.grammar, Grammar::Links));
        let mut player = Player {
            session,
            autosave,
            transcript: Transcript::new(loaded.title()),
            script: Script::new(story, width.map(Into::into)),
            title: loaded.title().replace('\n', " "),
            gallery: Gallery::new(loaded.origin.clone(), theme.behind_pictures()),
            theme,
            is_book,
            is_described: story.turn.view.is_some() && !is_book,
            width,
            steps: VecDeque::new(),
            wait: Wait::Line,
            has_quit: false,
            log: Log::default(),
            status: None,
            description: Vec::new(),
            offers_from: usize::MAX,
            selected: None,
            editor: Editor::default(),
            words: Words::default(),
            completion: None,
            pasted: VecDeque::new(),
            screen: Rect::ZERO,
            targets: Vec::new(),
        };
        match offer {
            Ok(Some(offer)) => {
                player.recall(offer.transcript.iter().cloned());
                player.wait = Wait::Resume(offer);
            }
            other => player.open(other.err().map(Entry::Error)),
        }
        player
    }

    /// Answers the offer to resume.
    pub fn resume(&mut self, agrees: bool) {
        let Wait::Resume(offer) = std::mem::replace(&mut self.wait, Wait::Line) else { return };
        (self.log, self.words) = Default::default();
        self.gallery.clear();
        match agrees.then(|| self.autosave.resume(offer, &mut self.session)) {
            Some(Ok(earlier)) => {
                self.recall(earlier);
                self.open(None);
            }
            other => self.open(other.and_then(Result::err).map(Entry::Error)),
        }
    }

    /// Shows what has been read on another day.
    fn recall(&mut self, entries: impl IntoIterator<Item = Entry>) {
        for entry in entries {
            if matches!(entry, Entry::Input(_)) && self.is_book {
                self.gallery.turn_page();
            }
            self.show(entry);
        }
        self.log.skip_to_end();
    }

    fn open(&mut self, message: Option<Entry>) {
        self.begin_page(true);
        self.steps.extend(message.map(Step::Show));
        self.present(None, None);
    }

    /// Plays a line. `echo` stands for it on the screen.
    pub fn submit(&mut self, line: &str, echo: &str) {
        let answers = !matches!(self.session.frame().expects, Expects::Command | Expects::Nothing);
        let command = line.trim().strip_prefix('/').map(str::to_lowercase);
        self.selected = None;
        self.log.skip_to_end();
        self.show(Entry::Input(echo.into()));
        self.session.input(line);
        if self.session.has_moved() {
            if command.as_ref().is_some_and(|command| command != "undo") {
                self.gallery.clear();
            }
            self.begin_page(!answers || command.is_some());
        }
        self.present(Some(line), Some(echo));
    }

    /// An answer to a question continues the page, whose links stay on offer.
    fn begin_page(&mut self, is_new: bool) {
        if is_new {
            self.offers_from = self.log.end();
        }
        let items = &self.session.frame().items;
        if self.is_book && is_new {
            self.log.turn_page();
            self.gallery.turn_page();
        } else if self.is_described && !items.iter().any(|item| matches!(item, Item::Picture(_))) {
            self.show_scene();
        }
    }

    /// Records the session's frame, and shows it up to its first pause.
    fn present(&mut self, line: Option<&str>, echo: Option<&str>) {
        self.autosave.record(echo, &self.session);
        let frame = self.session.frame();
        let described = self.find_description(&frame.items);
        for (index, entry) in Entry::exchange(None, frame).enumerate() {
            let begins = described.filter(|&(start, _)| start == index);
            self.steps.extend(begins.map(|(_, count)| Step::Describe(count)));
            self.steps.push_back(Step::Show(entry));
        }
        let mut messages = Vec::new();
        messages
            .extend(self.transcript.record(&self.script.exchange(line, frame)).map(Entry::Error));
        match &frame.request {
            Some(Request::Transcript(name)) => {
                messages.push(self.transcript.start(name).map_or_else(Entry::Error, Entry::Notice));
            }
            Some(Request::Quit) => self.has_quit = true,
            _ if frame.ended() && self.session.has_moved() => messages.push(Entry::Notice(
                "The story is over. You can /undo, /restart, /load or /quit.".into(),
            )),
            _ => {}
        }
        self.steps.extend(messages.into_iter().map(Step::Show));
        self.go_on();
    }

    /// Where the items hold the current description, and how many paragraphs it has.
    fn find_description(&self, items: &[Item]) -> Option<(usize, usize)> {
        let view = self.view();
        let same = |(a, b): (&Item, &Item)| match (a.paragraph(), b.paragraph()) {
            (Some(a), Some(b)) => a.runs().eq(b.runs()),
            _ => a == b,
        };
        (1..=LONGEST_DESCRIPTION).contains(&view.len()).then_some(())?;
        let start = items.windows(view.len()).rposition(|run| run.iter().zip(&view).all(same))?;
        Some((start, view.iter().filter_map(Item::paragraph).count()))
    }

    fn view(&self) -> Vec<Item> {
        self.is_described.then(|| self.session.view()).flatten().unwrap_or_default()
    }

    /// Shows what was held back, up to the next pause.
    pub fn go_on(&mut self) {
        self.wait = Wait::Line;
        while let Some(step) = self.steps.pop_front() {
            match step {
                Step::Show(Entry::Story(Item::Pause(seconds))) => {
                    let time = |seconds: u32| Wait::Time(Duration::from_secs(seconds.into()), None);
                    self.wait = seconds.map_or(Wait::Key, time);
                    return;
                }
                Step::Show(entry) => self.show(entry),
                Step::Describe(count) => {
                    // One who asks for the same description again wants to see it printed.
                    let is_new = self.describe();
                    self.log.describes(if is_new && self.links() == 0 { count } else { 0 });
                    self.show_scene();
                }
            }
        }
        self.describe();
    }

    /// Brings the description and the status line up to date. True if the former has changed.
    fn describe(&mut self) -> bool {
        self.status = self.session.status();
        let now: Vec<_> = self.view().iter().filter_map(Item::paragraph).cloned().collect();
        let has_changed = now != self.description;
        if has_changed {
            now.iter().for_each(|paragraph| self.words.learn(paragraph));
            self.description = now;
        }
        has_changed
    }

    /// Shows the place's own picture, or none.
    fn show_scene(&mut self) {
        self.gallery.turn_page();
        for item in self.view() {
            if let Item::Picture(picture) = item {
                self.gallery.show(picture);
            }
        }
    }

    fn show(&mut self, entry: Entry) {
        let bracketed = |message| Paragraph::plain(&format!("[{message}]"));
        match entry {
            Entry::Input(line) => {
                if !self.log.ends_with_empty_line() {
                    self.log.push(Voice::Story, Paragraph::default());
                }
                let mut echo = self.script.prompt.clone();
                Script::echo(&line, &mut echo);
                self.log.push(Voice::Input, Paragraph::plain(echo.trim_end()));
            }
            Entry::Story(Item::Paragraph(paragraph)) => {
                self.words.learn(&paragraph);
                self.log.push(Voice::Story, paragraph);
            }
            Entry::Story(Item::Picture(picture)) => self.gallery.show(picture),
            Entry::Story(_) => {}
            Entry::Notice(message) => self.log.push(Voice::Notice, bracketed(message)),
            Entry::Error(message) => self.log.push(Voice::Error, bracketed(message)),
        }
    }

    pub fn store(&mut self) {
        if let Some(message) = self.autosave.flush() {
            self.show(Entry::Error(message));
        }
    }

    /// How many links are on offer.
    pub fn links(&self) -> u32 {
        match self.wait {
            Wait::Line => self.session.frame().links.len().try_into().unwrap_or(u32::MAX),
            _ => 0,
        }
    }

    /// Lays the screen out, and with that learns whether there is more to read.
    pub fn settle(&mut self) -> Layout {
        let content = Content {
            gallery: &self.gallery,
            description: &self.description,
            is_described: self.is_described,
            has_buttons: self.is_book || !self.session.frame().buttons.is_empty(),
            width: self.width,
        };
        let layout = Layout::new(self.screen, &content);
        let (width, height) = (layout.transcript.width.into(), layout.text_rows().into());
        self.log.fit(width, height, layout.shows_whole_description());
        layout
    }

    /// Does what needs no key: ends a timed pause, or types a pasted line. True if it did.
    pub fn tick(&mut self) -> bool {
        match &mut self.wait {
            _ if self.log.has_more() => return false,
            Wait::Time(length, began) => {
                if began.get_or_insert_with(Instant::now).elapsed() < *length {
                    return false;
                }
                self.go_on();
            }
            Wait::Line => {
                let Some(text) = self.pasted.pop_front() else { return false };
                self.editor.insert(text.trim_end_matches('\n'));
                if text.ends_with('\n') {
                    self.enter();
                }
            }
            Wait::Key | Wait::Resume(_) => return false,
        }
        true
    }
}
