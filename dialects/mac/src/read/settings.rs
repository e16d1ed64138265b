//! `[System]`: lines of the form `Name=value`.

use koine_common::did_you_mean;
use koine_core::story::Span;

use super::GameReader;
use super::line::{self, Line};
use crate::syntax::game::DARKNESS;

const NAMES: [&str; 11] = [
    "StartLocation",
    "Boolean",
    "MaxItems",
    "Prompt",
    "ImagePath",
    "ShowExits",
    "BgColor",
    "FgColor",
    "Title",
    "StatusLine",
    "CharSet",
];

/// A value that its setting cannot take, with a description of those that it can.
struct Expected(&'static str);

impl GameReader<'_, '_> {
    pub(super) fn settings(&mut self, lines: &[Line<'_>]) {
        let mut start_at = None;
        for &line in lines {
            let Some((name, value)) = line::setting(line.text) else {
                self.sources
                    .error(line.at, "expected `Name=value`")
                    .hint("[System] holds settings such as `MaxItems=7`");
                continue;
            };
            let Some(name) = NAMES.into_iter().find(|known| known.eq_ignore_ascii_case(name))
            else {
                let hint = did_you_mean(name, NAMES)
                    .unwrap_or_else(|| format!("the settings are {}", NAMES.join(", ")));
                self.sources
                    .warning(line.at.covering(name), format!("there is no setting `{name}`"))
                    .hint(hint);
                continue;
            };
            let value = line.advance(value);
            match self.setting(name, value) {
                Ok(()) if name == "StartLocation" => start_at = Some(value.at),
                Ok(()) => {}
                Err(Expected(expected)) => {
                    self.sources
                        .error(value.at, format!("{name} cannot be `{}`", value.text.trim()))
                        .hint(format!("it takes {expected}"));
                }
            }
        }
        self.check_start(start_at);
    }

    /// Stores a setting, or says what its value should be.
    fn setting(&mut self, name: &str, line: Line<'_>) -> Result<(), Expected> {
        let value = line.text.trim();
        let number = value.parse::<i32>().ok();
        let colour =
            number.and_then(|number| u8::try_from(number).ok()).filter(|&number| number < 16);
        let colour = colour.ok_or(Expected("a colour of the VGA palette, from 0 to 15"));
        let longest = match name {
            "StatusLine" => 64,
            "ImagePath" => 32,
            _ => usize::MAX,
        };
        if value.chars().count() > longest {
            self.past_limit(line.at, format!("{longest} characters in {name}"));
        }
        let settings = &mut self.game.settings;
        match name {
            "StartLocation" => {
                settings.start = number.ok_or(Expected("the number of a location"))?
            }
            "MaxItems" => {
                settings.max_items =
                    number.filter(|&n| n >= 0).ok_or(Expected("a number from 0 up"))?
            }
            "BgColor" => settings.background = Some(colour?),
            "FgColor" => settings.foreground = Some(colour?),
            "Prompt" => settings.prompt = line.text.to_owned(),
            "Title" => settings.title = Some(value.to_owned()).filter(|title| !title.is_empty()),
            "ImagePath" => {
                settings.image_path = value.replace('\\', "/").trim_end_matches('/').into()
            }
            "ShowExits" => {
                settings.show_exits = match value.chars().next().map(|c| c.to_ascii_lowercase()) {
                    Some('y' | 's' | '1') => true,
                    Some('n' | '0') => false,
                    _ => return Err(Expected("`y` or `n`")),
                }
            }
            "Boolean" => {
                let letters = value.chars().filter(|c| c.is_alphanumeric());
                match letters.flat_map(char::to_lowercase).collect::<Vec<_>>()[..] {
                    [yes, no] if yes != no => settings.yes_no = [yes, no],
                    _ => {
                        return Err(Expected(
                            "the letter for yes and the letter for no, as in `Boolean=sn`",
                        ));
                    }
                }
            }
            "StatusLine" => {
                let text = self.text(line.at, [Line { text: value, ..line }]);
                self.game.settings.status = Some(text).filter(|text| !text.parts.is_empty());
            }
            // CharSet has had its effect when the files were decoded.
            _ if value.is_empty() || value.starts_with(['w', 'W']) => {}
            _ => {
                return Err(Expected(
                    "only `w`, for Windows; --encoding names any other character set",
                ));
            }
        }
        Ok(())
    }

    fn check_start(&mut self, at: Option<Span>) {
        let start = self.game.settings.start;
        let first = self.game.locations.iter().find(|(number, _)| **number != DARKNESS);
        match (at, first) {
            (_, None) => {
                self.sources
                    .error(Span::default(), "the game has no location")
                    .hint("add [Locations] and a line such as `#1,Hall,,0`, with its text below");
            }
            (Some(at), _) => _ = self.require_location(at, start),
            (None, Some((&first, location))) if first != start => {
                self.sources
                    .error(location.scene.at, "there is no location 1 to start in")
                    .hint(format!("put `StartLocation={first}` in [System]"));
            }
            (None, Some(_)) => {}
        }
    }
}
