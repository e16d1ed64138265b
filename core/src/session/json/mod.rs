//! What players show, in shapes for `serde_json`. Scripts rely on these names, so they stay.

mod view;

use koine_formatter::Colour;
use serde::Serialize;

use crate::story::{Cutout, Picture, Screen};
use crate::{Expects, Item, Scene, Session};
pub use view::{Extent, Save, View};

/// The reply to one input.
#[derive(Serialize)]
pub struct Reply<'a> {
    text: String,
    place: &'a str,
    links: Vec<Link<'a>>,
    buttons: Vec<&'static str>,
    status: Option<String>,
    ended: bool,
    result: Option<&'a str>,
    error: Option<&'a str>,
    notices: &'a [String],
    prompt: &'a str,
    expects: Expects,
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
}

#[derive(Serialize)]
struct Run {
    text: String,
    bold: bool,
    colour: Option<String>,
    link: Option<u32>,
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
            ended: frame.ended(),
            result: frame.result.as_deref(),
            error: frame.error.as_deref(),
            notices: &frame.notices,
            prompt: &session.engine().presentation().prompt,
            expects: frame.expects,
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

impl JsonItem {
    fn of(item: &Item) -> JsonItem {
        match item {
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
            Item::Picture(picture) => JsonItem::picture(picture),
            Item::Music(tune) => JsonItem::Music { tune: tune.clone() },
            Item::Pause(seconds) => JsonItem::Pause { seconds: *seconds },
        }
    }

    fn picture(picture: &Picture) -> JsonItem {
        let name = |screen| if screen == Screen::Upper { "upper" } else { "lower" };
        let (file, screen) = (picture.file.clone(), picture.screen.map(name));
        JsonItem::Picture { file, screen, rectangle: picture.cutout }
    }
}

/// `#rrggbb`.
fn hex(Colour { red, green, blue }: Colour) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}
