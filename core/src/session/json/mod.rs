//! What players show, in shapes for `serde_json`. Scripts rely on these names, so they stay.

mod view;

use std::ops::Not;

use koine_formatter::{Colour, Paragraph};
use serde::Serialize;

use crate::story::{Cutout, Picture, Screen};
use crate::{Expects, Item, Keypress, Scene, Session, UpperWindow};
pub use view::{Extent, Save, View};

/// The reply to one input.
#[derive(Serialize)]
pub struct Reply<'a> {
    text: String,
    place: &'a str,
    links: Vec<Link<'a>>,
    buttons: Vec<&'static str>,
    status: Option<String>,
    upper_window: Option<JsonWindow>,
    ended: bool,
    result: Option<&'a str>,
    error: Option<&'a str>,
    notices: &'a [String],
    prompt: &'a str,
    expects: Expects,
    typed: &'a str,
    ending_keys: &'a [Keypress],
    /// In milliseconds.
    timer: Option<u128>,
    used_slots: &'a [u8],
    items: Vec<JsonItem>,
    /// Only after a jump. Otherwise it follows from the items.
    scene: Option<JsonScene>,
}

#[derive(Serialize)]
struct JsonScene {
    picture: Option<JsonItem>,
    upper: Vec<JsonItem>,
    lower: Vec<JsonItem>,
    music: Option<String>,
}

#[derive(Serialize)]
struct JsonWindow {
    rows: Vec<Vec<Run>>,
    cursor: Option<Cursor>,
}

#[derive(Serialize)]
struct Cursor {
    row: usize,
    column: usize,
}

#[derive(Serialize)]
struct Link<'a> {
    text: &'a str,
}

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
enum JsonItem {
    Paragraph { gap: u8, runs: Vec<Run> },
    Picture { file: String, screen: Option<&'static str>, rectangle: Option<Cutout> },
    Music { tune: Option<String> },
    Pause { seconds: Option<u32> },
    Clear,
    Join,
}

#[derive(Serialize)]
struct Run {
    text: String,
    bold: bool,
    colour: Option<String>,
    link: Option<u32>,
    #[serde(skip_serializing_if = "Not::not")]
    italic: bool,
    #[serde(skip_serializing_if = "Not::not")]
    reverse: bool,
    #[serde(skip_serializing_if = "Not::not")]
    fixed: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    background: Option<String>,
}

impl<'a> Reply<'a> {
    /// The session's last reply.
    pub fn of(session: &'a Session) -> Reply<'a> {
        let frame = session.frame();
        Reply {
            text: frame.text(),
            place: session.place(),
            links: frame.links.iter().map(|text| Link { text }).collect(),
            buttons: frame.buttons.iter().map(|button| button.word()).collect(),
            status: session.status(),
            upper_window: session.upper_window().map(JsonWindow::of),
            ended: frame.ended(),
            result: frame.result.as_deref(),
            error: frame.error.as_deref(),
            notices: &frame.notices,
            prompt: &session.engine().presentation().prompt,
            expects: frame.expects,
            typed: &frame.typed,
            ending_keys: &frame.ending_keys,
            timer: frame.timer.map(|timer| timer.as_millis()),
            used_slots: &frame.used_slots,
            items: frame.items.iter().map(JsonItem::of).collect(),
            scene: frame.jump.map(|_| JsonScene::of(session.scene())),
        }
    }
}

impl JsonScene {
    fn of(scene: Scene) -> JsonScene {
        let pictures = |layers: &[Picture]| layers.iter().map(JsonItem::picture).collect();
        JsonScene {
            picture: scene.picture.as_ref().map(JsonItem::picture),
            upper: pictures(&scene.upper),
            lower: pictures(&scene.lower),
            music: scene.music,
        }
    }
}

impl JsonWindow {
    fn of(window: &UpperWindow) -> JsonWindow {
        let cursor = window.cursor.map(|(row, column)| Cursor { row, column });
        JsonWindow { rows: window.paragraphs().map(|row| runs(&row)).collect(), cursor }
    }
}

fn runs(paragraph: &Paragraph) -> Vec<Run> {
    let run = |run: koine_formatter::Run<'_>| Run {
        text: run.text.to_string(),
        bold: run.bold,
        colour: run.colour.map(Colour::hex),
        link: run.link,
        italic: run.italic,
        reverse: run.reverse,
        fixed: run.fixed,
        background: run.background.map(Colour::hex),
    };
    paragraph.runs().map(run).collect()
}

impl JsonItem {
    fn of(item: &Item) -> JsonItem {
        match item {
            Item::Paragraph(paragraph) => {
                JsonItem::Paragraph { gap: paragraph.gap(), runs: runs(paragraph) }
            }
            Item::Picture(picture) => JsonItem::picture(picture),
            Item::Music(tune) => JsonItem::Music { tune: tune.clone() },
            Item::Pause(seconds) => JsonItem::Pause { seconds: *seconds },
            Item::Clear => JsonItem::Clear,
            Item::Join => JsonItem::Join,
        }
    }

    fn picture(picture: &Picture) -> JsonItem {
        let name = |screen| if screen == Screen::Upper { "upper" } else { "lower" };
        let (file, screen) = (picture.file.clone(), picture.screen.map(name));
        JsonItem::Picture { file, screen, rectangle: picture.cutout }
    }
}
