//! The bottom row: buttons, completions, and hints at what is expected.

use koine_core::story::Button;
use koine_core::{Expects, Message};
use koine_formatter::width;

use super::keys::{Target, button_key};
use super::pen::{DIM, Pen, REVERSED};
use super::player::{Player, Wait};

pub fn draw(player: &mut Player, mut pen: Pen<'_>) {
    if !matches!(player.wait, Wait::Line) {
        return;
    }
    let locale = player.session.locale();
    let text = |message| locale.text(message);
    if player.is_offering() {
        for (key, effect, resumes) in [
            (Message::ScreenResumeKey, Message::ScreenYes, true),
            (Message::ScreenNewGameKey, Message::ScreenNewGame, false),
        ] {
            let cells = pen.key(&text(key), &text(effect), true);
            player.targets.push((cells, Target::Resume(resumes)));
        }
        return;
    }
    if let Some(completion) = player.completion.as_ref().filter(|found| found.words.len() > 1) {
        let words = completion.words.iter().enumerate().skip(completion.chosen.saturating_sub(2));
        for (index, word) in words {
            if width(word) > pen.rest.width.into() {
                break;
            }
            pen.write(word, if index == completion.chosen { REVERSED } else { DIM });
            pen.write("  ", DIM);
        }
        return;
    }
    let frame = player.session.frame();
    if !frame.buttons.is_empty() {
        for button in Button::ALL {
            let is_on_offer = frame.buttons.contains(&button);
            let cells = pen.key(button_key(button).1, &locale.button(button), is_on_offer);
            player.targets.extend(is_on_offer.then_some((cells, Target::Button(button))));
        }
    }
    let help = || String::from("/help");
    let mut hints = match frame.expects {
        Expects::Number { highest, optional } => {
            let decline = optional.then_some(Message::ScreenDeclines);
            [Message::ScreenRange { highest }].into_iter().chain(decline).map(text).collect()
        }
        Expects::YesOrNo { yes, no } => vec![text(Message::ScreenYesOrNo { yes, no })],
        Expects::Name => vec![text(Message::ScreenName), text(Message::ScreenDeclines)],
        Expects::Key if !player.log.is_at_end() => Vec::new(),
        Expects::Key if player.editor.text().is_empty() => {
            vec![text(Message::PressAKey), text(Message::ScreenCommands)]
        }
        Expects::Key => {
            let slash = (player.editor.text() == "/").then_some(Message::ScreenSlash);
            let hints = [Message::ScreenDeclines, Message::ScreenCompletes];
            slash.into_iter().chain(hints).map(text).chain([help()]).collect()
        }
        Expects::Nothing => ["/undo", "/restart", "/load", "/quit"].map(String::from).into(),
        _ if !frame.links.is_empty() => {
            vec![text(Message::ScreenChoose), text(Message::ScreenFollows), help()]
        }
        _ if !frame.buttons.is_empty() => vec![help()],
        _ => vec![text(Message::ScreenCompletes), text(Message::ScreenScrolls), help()],
    };
    if frame.timer.is_some() && player.is_paused() {
        hints.insert(0, text(Message::ScreenPaused));
    }
    let shorter = (1..=hints.len()).rev().map(|count| hints[..count].join(" · "));
    if let Some(text) = shorter.into_iter().find(|text| width(text) + 2 <= pen.rest.width.into()) {
        pen.write_right(&text, DIM);
    }
}
