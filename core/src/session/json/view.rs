//! All that a page shows of a game. The page's `types.d.ts` has the same shapes.

use std::borrow::Cow;
use std::collections::BTreeMap;

use koine_formatter::Colour;
use serde::Serialize;

use super::{JsonItem, JsonScene, Reply};
use crate::{Exchange, Item, Message, Request, SaveName, Session};

/// The page holds no more than this.
const MOST_TURNS: usize = 500;

/// How much of the transcript a page needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extent {
    /// It replaces what is shown.
    Whole,
    /// It is added to what is shown.
    LastTurn,
}

/// A game, for a page to draw.
#[derive(Serialize)]
pub struct View<'a> {
    story: Look<'a>,
    locale: &'static str,
    /// Only where they may have changed.
    texts: Option<BTreeMap<&'static str, String>>,
    offers_resume: bool,
    offer: Option<&'a str>,
    whole: bool,
    turns: Vec<Turn<'a>>,
    frame: Reply<'a>,
    view: Option<Vec<LogItem<'a>>>,
    page: Vec<LogItem<'a>>,
    #[serde(flatten)]
    scene: JsonScene,
    can_undo: bool,
    saves: Vec<Save>,
    download: Option<&'a str>,
}

#[derive(Serialize)]
struct Look<'a> {
    title: String,
    author: Option<&'a str>,
    /// A picture's name.
    cover: Option<&'a str>,
    language: Option<&'a str>,
    foreground: Option<String>,
    background: Option<String>,
    link_colour: Option<String>,
    two_screens: bool,
}

#[derive(Serialize)]
struct Turn<'a> {
    moved: bool,
    /// In a book that has several, if it is known.
    language: Option<&'a str>,
    entries: Vec<LogItem<'a>>,
}

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
enum LogItem<'a> {
    Input {
        text: Cow<'a, str>,
    },
    Notice {
        text: Cow<'a, str>,
    },
    Error {
        text: &'a str,
    },
    #[serde(untagged)]
    Story {
        #[serde(flatten)]
        item: JsonItem,
        /// A paragraph's hanging and right indent.
        #[serde(skip_serializing_if = "Option::is_none")]
        indents: Option<(u16, u16)>,
    },
}

/// A saved game.
#[derive(Serialize)]
pub struct Save {
    is_slot: bool,
    /// What `/load` takes.
    name: String,
}

impl<'a> View<'a> {
    /// The session as it is now.
    pub fn of(session: &'a Session, title: String, extent: Extent) -> View<'a> {
        let presentation = session.engine().presentation();
        let whole = extent == Extent::Whole;
        View {
            story: Look {
                title,
                author: presentation.author.as_deref(),
                cover: presentation.cover.as_deref(),
                language: presentation.language_at(session.shown().place()),
                foreground: presentation.foreground.map(Colour::hex),
                background: presentation.background.map(Colour::hex),
                link_colour: presentation.link_colour.map(Colour::hex),
                two_screens: presentation.two_screens,
            },
            locale: session.locale().tag(),
            texts: (whole || !presentation.other_languages.is_empty())
                .then(|| session.locale().page_texts()),
            offers_resume: session.offer().is_some(),
            offer: session.offer(),
            whole,
            turns: turns(session, whole),
            frame: Reply::of(session),
            view: session.view().as_deref().map(entries),
            page: entries(&session.shown().frame().items),
            scene: JsonScene::of(session.scene()),
            can_undo: session.history.can_undo(),
            saves: Save::all(session),
            download: match &session.frame().request {
                Some(Request::Transcript(name)) => Some(name),
                _ => None,
            },
        }
    }
}

fn turns(session: &Session, whole: bool) -> Vec<Turn<'_>> {
    let transcript = session.transcript();
    // Keys in a menu must not push the text off the page.
    let all = transcript.exchanges().rev().filter(|it| !(whole && it.is_silent()));
    let mut latest = Vec::from_iter(all.take(if whole { MOST_TURNS + 1 } else { 1 }));
    let skipped = latest.drain(latest.len().min(MOST_TURNS)..).len();
    let note = match skipped {
        _ if !whole => None,
        0 => transcript.is_cut().then_some(Message::TurnsLeftOut),
        _ => Some(Message::TurnsInTranscript),
    };
    let note = note.map(|note| LogItem::Notice { text: session.locale().text(note).into() });
    let note = note.map(|note| Turn { moved: false, language: None, entries: vec![note] });
    note.into_iter().chain(latest.into_iter().rev().map(|it| Turn::of(it, session))).collect()
}

impl<'a> Turn<'a> {
    fn of(exchange: &'a Exchange, session: &Session) -> Turn<'a> {
        let input = exchange.input().map(|line| LogItem::Input { text: session.echo(line) });
        let entries = (input.into_iter().chain(entries(&exchange.items)))
            .chain(exchange.notices.iter().map(|text| LogItem::Notice { text: text.into() }))
            .chain(exchange.error.iter().map(|text| LogItem::Error { text }));
        Turn {
            moved: exchange.moved,
            language: exchange.language.as_deref(),
            entries: entries.collect(),
        }
    }
}

fn entries<'a>(items: &[Item]) -> Vec<LogItem<'a>> {
    let indents = |item: &Item| item.paragraph().map(|paragraph| paragraph.indents());
    items
        .iter()
        .map(|item| LogItem::Story { item: JsonItem::of(item), indents: indents(item) })
        .collect()
}

impl Save {
    /// Those that exist.
    pub fn all(session: &Session) -> Vec<Save> {
        let names = session.context.loadable();
        let save = |name: &SaveName| match name {
            SaveName::Named(name) => Save { is_slot: false, name: name.clone() },
            SaveName::Slot(slot) => {
                let is_shadowed = names.contains(&SaveName::Named(slot.to_string()));
                Save {
                    is_slot: true,
                    name: format!("{}{slot}", if is_shadowed { "#" } else { "" }),
                }
            }
        };
        names.iter().map(save).collect()
    }
}
