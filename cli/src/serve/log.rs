//! What a game has shown: its latest turns, and what is still to be seen and heard of older ones.

use std::collections::VecDeque;

use indexmap::IndexSet;
use koine_core::story::{Picture, Screen};
use koine_core::{Item, Session};

use crate::load::Loaded;
use crate::play::autosave::Entry;
use crate::play::script::Script;

/// Older turns go past this weight. The last two stay whatever they weigh.
const MOST_BYTES: usize = 4 << 20;
const MOST_PAINTED: usize = 256;
const MOST_ASSETS: usize = 1024;
/// No file system has longer names.
const LONGEST_NAME: usize = 4096;
const LONGEST_ECHO: usize = 1000;

/// A file that a story refers to.
#[derive(PartialEq, Eq, Hash)]
pub enum Asset {
    Picture(String),
    Tune(String),
}

pub struct Turn {
    /// Whether the story went on, so that older links are no longer on offer.
    pub moved: bool,
    pub entries: Vec<Entry>,
}

#[derive(Default)]
pub struct Scene {
    /// What the last move printed.
    pub page: Vec<Item>,
    /// What is painted on the upper screen, from the bottom up.
    pub upper: Vec<Item>,
    pub music: Option<String>,
}

#[derive(Default)]
pub struct Log {
    turns: VecDeque<Turn>,
    bytes: usize,
    is_cut: bool,
    scene: Scene,
    shown: IndexSet<Asset>,
}

impl Turn {
    fn weight(&self) -> usize {
        size_of::<Turn>() + self.entries.iter().map(Entry::weight).sum::<usize>()
    }
}

impl Log {
    /// A log that begins with the end of an earlier transcript.
    pub fn recalling(entries: &[Entry]) -> Log {
        let mut log = Log::default();
        for turn in entries.chunk_by(|_, next| !matches!(next, Entry::Input(_))) {
            log.push(Turn { moved: true, entries: turn.to_vec() });
        }
        log
    }

    /// Adds the session's frame, after the input unless it is an opening.
    pub fn record(&mut self, input: Option<&str>, session: &Session) {
        let input = input.map(|line| &line[..line.floor_char_boundary(LONGEST_ECHO)]);
        let entries = Entry::exchange(input, session.frame()).collect();
        self.push(Turn { moved: session.has_moved(), entries });
    }

    /// Adds a message to the last turn.
    pub fn remark(&mut self, entry: Entry) {
        if let Some(turn) = self.turns.back_mut() {
            self.bytes += entry.weight();
            turn.entries.push(entry);
        }
    }

    pub fn clear_scene(&mut self) {
        self.scene = Scene::default();
    }

    pub fn turns(&self) -> &VecDeque<Turn> {
        &self.turns
    }

    /// The last turn's input, as it is shown.
    pub fn last_input(&self) -> Option<&str> {
        match self.turns.back()?.entries.first()? {
            Entry::Input(line) => Some(line),
            _ => None,
        }
    }

    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    pub fn has_shown(&self, asset: &Asset) -> bool {
        self.shown.contains(asset)
    }

    /// The turns as plain text.
    pub fn transcript(&self, loaded: &Loaded) -> String {
        let script = Script::new(loaded.story(), None);
        let mut out = format!("Transcript of {}\n\n", loaded.title());
        if self.is_cut {
            script.message("Earlier turns are left out.", &mut out);
        }
        for entry in self.turns.iter().flat_map(|turn| &turn.entries) {
            match entry {
                Entry::Input(line) => {
                    out.push_str(if out.ends_with("\n\n") { "" } else { "\n" });
                    out.push_str(&script.prompt);
                    Script::echo(line, &mut out);
                }
                Entry::Story(Item::Paragraph(paragraph)) => script.paragraph(paragraph, &mut out),
                Entry::Story(_) => {}
                Entry::Notice(text) | Entry::Error(text) => script.message(text, &mut out),
            }
        }
        out
    }

    fn push(&mut self, turn: Turn) {
        if turn.moved {
            self.scene.page.clear();
            for entry in &turn.entries {
                if let Entry::Story(item) = entry {
                    self.stage(item);
                }
            }
        }
        self.bytes += turn.weight();
        self.turns.push_back(turn);
        while self.bytes > MOST_BYTES && self.turns.len() > 2 {
            self.bytes -= self.turns.pop_front().map_or(0, |turn| turn.weight());
            self.is_cut = true;
        }
    }

    fn stage(&mut self, item: &Item) {
        match item {
            Item::Picture(Picture { file, screen, .. }) if file.len() <= LONGEST_NAME => {
                self.note(Asset::Picture(file.clone()));
                if *screen == Some(Screen::Upper) {
                    let upper = &mut self.scene.upper;
                    upper.retain(|older| older != item);
                    upper.drain(..upper.len().saturating_sub(MOST_PAINTED - 1));
                    upper.push(item.clone());
                }
            }
            Item::Music(tune) => {
                self.scene.music = tune.clone().filter(|tune| tune.len() <= LONGEST_NAME);
                if let Some(tune) = self.scene.music.clone() {
                    self.note(Asset::Tune(tune));
                }
            }
            _ => {}
        }
        self.scene.page.push(item.clone());
    }

    fn note(&mut self, asset: Asset) {
        if self.shown.insert(asset) && self.shown.len() > MOST_ASSETS {
            self.shown.shift_remove_index(0);
        }
    }
}
