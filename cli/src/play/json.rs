//! A frame as JSON. Scripts rely on these names, so they stay.

use koine_core::story::{Cutout, Screen};
use koine_core::{Expects, Item, Session};
use koine_formatter::Colour;
use serde::Serialize;

#[derive(Serialize)]
pub struct Reply<'a> {
    text: String,
    place: &'a str,
    links: Vec<Link<'a>>,
    buttons: Vec<&'static str>,
    status: Option<String>,
    ended: bool,
    result: Option<&'a str>,
    error: Option<String>,
    notices: Vec<String>,
    prompt: &'a str,
    expects: Expected,
    items: Vec<JsonItem<'a>>,
}

#[derive(Serialize)]
struct Link<'a> {
    text: &'a str,
}

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
enum Expected {
    Command,
    Number { highest: i32, optional: bool },
    YesOrNo { yes: char, no: char },
    Nothing,
}

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum JsonItem<'a> {
    Paragraph { gap: u8, runs: Vec<Run> },
    Picture { file: &'a str, screen: Option<&'static str>, rectangle: Option<Cutout> },
    Music { tune: Option<&'a str> },
    Pause { seconds: Option<u32> },
}

#[derive(Serialize)]
pub struct Run {
    text: String,
    bold: bool,
    colour: Option<String>,
    link: Option<u32>,
}

impl<'a> Reply<'a> {
    pub fn of(session: &'a Session) -> Reply<'a> {
        let frame = session.frame();
        Reply {
            text: frame.text(),
            place: session.place(),
            links: frame.links.iter().map(|text| Link { text }).collect(),
            buttons: frame.buttons.iter().map(|button| button.word()).collect(),
            status: session.status(),
            ended: frame.ended(),
            result: frame.result.as_deref(),
            error: frame.error.clone(),
            notices: frame.notices.clone(),
            prompt: &session.machine().story().presentation.prompt,
            expects: match frame.expects {
                Expects::Number { highest, optional } => Expected::Number { highest, optional },
                Expects::YesOrNo { yes, no } => Expected::YesOrNo { yes, no },
                Expects::Nothing => Expected::Nothing,
                _ => Expected::Command,
            },
            items: frame.items.iter().filter_map(JsonItem::of).collect(),
        }
    }

    /// Adds the player's own notice or error.
    pub fn add(&mut self, message: Result<String, String>) {
        match message {
            Ok(notice) => self.notices.push(notice),
            Err(error) => self.error = Some(error),
        }
    }
}

impl<'a> JsonItem<'a> {
    pub fn of(item: &'a Item) -> Option<JsonItem<'a>> {
        Some(match item {
            Item::Paragraph(paragraph) => {
                let run = |run: koine_formatter::Run<'_>| Run {
                    text: run.text.to_string(),
                    bold: run.bold,
                    colour: run.colour.map(hex),
                    link: run.link,
                };
                JsonItem::Paragraph {
                    gap: paragraph.gap(),
                    runs: paragraph.runs().map(run).collect(),
                }
            }
            Item::Picture(picture) => JsonItem::Picture {
                file: &picture.file,
                screen: picture
                    .screen
                    .map(|screen| if screen == Screen::Upper { "upper" } else { "lower" }),
                rectangle: picture.cutout,
            },
            Item::Music(tune) => JsonItem::Music { tune: tune.as_deref() },
            Item::Pause(seconds) => JsonItem::Pause { seconds: *seconds },
            _ => return None,
        })
    }
}

/// `#rrggbb`.
pub fn hex(Colour { red, green, blue }: Colour) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}
