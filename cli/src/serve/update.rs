//! A game as JSON, for the page. `page/types.d.ts` has the same shapes.

use koine_core::{Item, Request, SaveName};
use serde::Serialize;

use super::game::Game;
use super::log::Turn;
use super::watch::Watch;
use crate::play::autosave::Entry;
use crate::play::json::{JsonItem, Reply, hex};

/// The page holds no more than this.
const MOST_TURNS: usize = 500;

/// How much of the log a tab needs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Extent {
    Whole,
    LastTurn,
}

pub struct Update<'a> {
    pub id: String,
    pub game: &'a Game,
    pub watch: &'a Watch,
    pub extent: Extent,
}

#[derive(Serialize)]
struct Json<'a> {
    game: &'a str,
    revision: u64,
    problems: &'a [String],
    story: Story<'a>,
    offers_resume: bool,
    whole: bool,
    turns: Vec<JsonTurn<'a>>,
    frame: Reply<'a>,
    view: Option<Vec<JsonEntry<'a>>>,
    page: Vec<JsonEntry<'a>>,
    upper: Vec<JsonEntry<'a>>,
    music: Option<&'a str>,
    can_undo: bool,
    saves: Vec<Save>,
    download: Option<&'a str>,
}

#[derive(Serialize)]
struct Story<'a> {
    title: String,
    language: Option<&'a str>,
    foreground: Option<String>,
    background: Option<String>,
    link_colour: Option<String>,
    two_screens: bool,
}

#[derive(Serialize)]
struct JsonTurn<'a> {
    moved: bool,
    entries: Vec<JsonEntry<'a>>,
}

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
enum JsonEntry<'a> {
    Input {
        text: &'a str,
    },
    Notice {
        text: &'a str,
    },
    Error {
        text: &'a str,
    },
    #[serde(untagged)]
    Story {
        #[serde(flatten)]
        item: JsonItem<'a>,
        /// A paragraph's hanging and right indent.
        #[serde(skip_serializing_if = "Option::is_none")]
        indents: Option<(u16, u16)>,
    },
}

#[derive(Serialize, PartialEq, Eq, PartialOrd, Ord)]
struct Save {
    is_slot: bool,
    /// What `/load` takes.
    name: String,
}

impl Update<'_> {
    pub fn revision(&self) -> u64 {
        self.watch.revision()
    }

    pub fn to_json(&self) -> serde_json::Result<Vec<u8>> {
        let (session, log) = (self.game.session(), self.game.log());
        let presentation = &session.machine().story().presentation;
        let whole = self.extent == Extent::Whole;
        let first = log.turns().len().saturating_sub(if whole { MOST_TURNS } else { 1 });
        let view = session.view();
        let mut saves: Vec<_> = session.saves().into_iter().filter_map(Save::of).collect();
        saves.sort();
        serde_json::to_vec(&Json {
            game: &self.id,
            revision: self.revision(),
            problems: self.watch.problems(),
            story: Story {
                title: self.watch.loaded().title(),
                language: presentation.language.as_deref(),
                foreground: presentation.foreground.map(hex),
                background: presentation.background.map(hex),
                link_colour: presentation.link_colour.map(hex),
                two_screens: presentation.two_screens,
            },
            offers_resume: self.game.offers_resume(),
            whole,
            turns: log.turns().range(first..).map(JsonTurn::of).collect(),
            frame: Reply::of(session),
            view: view.as_deref().map(items),
            page: items(&log.scene().page),
            upper: items(&log.scene().upper),
            music: log.scene().music.as_deref(),
            can_undo: session.can_undo(),
            saves,
            download: match &session.frame().request {
                Some(Request::Transcript(name)) => Some(name),
                _ => None,
            },
        })
    }
}

fn items(items: &[Item]) -> Vec<JsonEntry<'_>> {
    items.iter().filter_map(JsonEntry::of_item).collect()
}

impl<'a> JsonTurn<'a> {
    fn of(turn: &'a Turn) -> JsonTurn<'a> {
        let entries = turn.entries.iter().filter_map(|entry| match entry {
            Entry::Input(text) => Some(JsonEntry::Input { text }),
            Entry::Notice(text) => Some(JsonEntry::Notice { text }),
            Entry::Error(text) => Some(JsonEntry::Error { text }),
            Entry::Story(item) => JsonEntry::of_item(item),
        });
        JsonTurn { moved: turn.moved, entries: entries.collect() }
    }
}

impl<'a> JsonEntry<'a> {
    fn of_item(item: &'a Item) -> Option<JsonEntry<'a>> {
        let indents = item.paragraph().map(|paragraph| paragraph.indents());
        Some(JsonEntry::Story { item: JsonItem::of(item)?, indents })
    }
}

impl Save {
    fn of(name: SaveName) -> Option<Save> {
        match name {
            SaveName::Slot(slot) => Some(Save { is_slot: true, name: slot.to_string() }),
            SaveName::Named(name) => Some(Save { is_slot: false, name }),
            _ => None,
        }
    }
}
