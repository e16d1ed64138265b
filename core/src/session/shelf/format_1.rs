//! Reading an autosave of format 1: a flat log of messages, and the text of a save.

use serde::Deserialize;

use super::{Record, SaveFormat};
use crate::engine::input::Input;
use crate::engine::{LoadError, Waiting};
use crate::{Exchange, Item, Transcript};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Format1 {
    pub version: u32,
    transcript: Vec<Message>,
    game: String,
}

#[derive(Deserialize)]
enum Message {
    Input(String),
    Story(Item),
    Notice(String),
    Error(String),
}

impl Format1 {
    /// It kept the last 16 KiB without saying whether there was more, so a full log counts as cut.
    const NEARLY_FULL: usize = 15 << 10;

    pub(super) fn upgrade(self, format: SaveFormat) -> Result<(Record, Transcript), LoadError> {
        let text_bytes = |message: &Message| match message {
            Message::Story(item) => item.paragraph().map_or(0, |paragraph| paragraph.len()),
            Message::Input(text) | Message::Notice(text) | Message::Error(text) => text.len(),
        };
        let bytes = size_of_val(&self.transcript[..])
            + self.transcript.iter().map(text_bytes).sum::<usize>();
        let mut transcript = Transcript::new(usize::from(bytes >= Self::NEARLY_FULL), []);
        for message in self.transcript {
            if let Message::Input(line) = &message {
                let input = Some(Input::Command(line.into()));
                transcript.push(Exchange { input, ..Exchange::default() });
            }
            transcript.amend_last(|last| match message {
                Message::Input(_) => {}
                Message::Story(item) => {
                    last.moved = true;
                    last.items.push(item);
                }
                Message::Notice(notice) => last.notices.push(notice),
                Message::Error(error) => last.error = Some(error),
            });
        }
        let mut now = format.read(&self.game)?;
        if let Some(scene) = now.scene_mut() {
            transcript.exchanges().flat_map(|it| &it.items).for_each(|item| scene.show(item));
            *scene = scene.lasting();
        }
        Ok((Record::new(now, Waiting::Move), transcript))
    }
}
