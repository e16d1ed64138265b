//! What keys do.

use crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers};
use koine_core::story::Button;
use koine_core::{Expects, Message};
use ratatui::layout::Rect;

use super::layout::room;
use super::player::{Player, Wait};
use crate::play::editor::typed;
use crate::play::keypress::{for_story, with_enter};

/// What only the terminal's owner can do.
pub enum Wish {
    Quit,
    Suspend,
    Redraw,
}

/// Something to click.
#[derive(Clone, Copy)]
pub enum Target {
    Link(u32),
    Button(Button),
    Resume(bool),
}

/// The key that presses a button while the line is empty, and its name on the screen.
pub fn button_key(button: Button) -> (KeyCode, &'static str) {
    match button {
        Button::Prev => (KeyCode::Left, "←"),
        Button::Back => (KeyCode::Esc, "Esc"),
        Button::Next => (KeyCode::Right, "→"),
    }
}

impl Player {
    pub fn handle(&mut self, event: Event) -> Option<Wish> {
        if self.log.has_more() {
            // The last reply may not have been drawn yet, and may turn out to fit.
            self.settle();
        }
        match event {
            Event::Key(key) if !key.is_release() => return self.key(key),
            Event::Mouse(mouse) => self.mouse(mouse),
            Event::Paste(text) => self.paste(&text),
            Event::Resize(columns, rows) => {
                // A key may follow before the next drawing.
                self.screen = Rect::new(0, 0, columns, rows);
                self.session.resize(room(self.screen.as_size(), self.width));
                return Some(Wish::Redraw);
            }
            _ => {}
        }
        None
    }

    fn key(&mut self, key: KeyEvent) -> Option<Wish> {
        let holds_ctrl = key.modifiers == KeyModifiers::CONTROL;
        match (holds_ctrl, key.code) {
            (true, KeyCode::Char('c')) => return Some(Wish::Quit),
            (true, KeyCode::Char('d')) if self.editor.text().is_empty() => return Some(Wish::Quit),
            (true, KeyCode::Char('z')) => return Some(Wish::Suspend),
            (true, KeyCode::Char('l')) => return Some(Wish::Redraw),
            (true, KeyCode::Home) => self.log.scroll_to_start(),
            (true, KeyCode::End) => self.log.skip_to_end(),
            (_, KeyCode::PageUp) => self.log.scroll_up(self.log.page_rows()),
            (_, KeyCode::PageDown) => self.log.scroll_down(self.log.page_rows()),
            _ => self.answer(with_enter(key)),
        }
        None
    }

    fn answer(&mut self, key: KeyEvent) {
        match (&self.wait, key.code) {
            _ if self.is_offering() => self.at_offer(key),
            _ if self.log.has_more() => self.read_on(key),
            (Wait::Key | Wait::Time(..), _) => {
                self.log.skip_to_end();
                self.go_on();
            }
            // A key that is meant for the earlier text must not dismiss a screen that is out of view.
            (_, KeyCode::Up | KeyCode::Down | KeyCode::Char(' ')) if self.is_looking_back() => {
                self.read_on(key);
            }
            (_, code) if self.is_looking_back() && code != KeyCode::Char('/') => {
                self.log.skip_to_end();
            }
            (Wait::Line, code) => {
                self.clock.is_paused = false;
                match for_story(key, self.session.frame(), self.editor.text()) {
                    Some(key) => self.send_key(key),
                    None if self.awaits_key() && code != KeyCode::Char('/') => {}
                    None => self.at_prompt(key),
                }
            }
        }
    }

    /// Whether earlier text is in view while the story waits for a key.
    fn is_looking_back(&self) -> bool {
        self.awaits_key() && !self.log.is_at_end()
    }

    /// A key while a game is offered. Y resumes at once, as does the language's own key. N waits
    /// for Enter, because it may begin a move such as "north", and a move resumes the game too.
    fn at_offer(&mut self, key: KeyEvent) {
        let keys = ["Y".into(), self.text(Message::ScreenResumeKey)];
        let resumes = |letter: char| keys.contains(&letter.to_uppercase().to_string());
        match key.code {
            KeyCode::Char(letter) if resumes(letter) && self.editor.text().is_empty() => {
                self.answer_offer(true);
                self.said_yes = Some(letter);
            }
            KeyCode::Esc if self.editor.text().is_empty() => self.answer_offer(false),
            KeyCode::Esc => self.editor.clear(),
            KeyCode::Enter => self.enter(),
            _ => self.editor.key(key),
        }
    }

    /// A key at the "more" prompt. Typing ahead neither loses letters nor skips text.
    fn read_on(&mut self, key: KeyEvent) {
        let is_typing = !self.editor.text().is_empty();
        match key.code {
            KeyCode::Up | KeyCode::Down | KeyCode::Tab | KeyCode::BackTab | KeyCode::Enter
                if self.links() > 0 && self.moves_among_visible_links(key.code) =>
            {
                return self.at_prompt(key);
            }
            KeyCode::Left | KeyCode::Esc if self.button_for(key.code).is_some() => {
                return self.at_prompt(key);
            }
            KeyCode::Char('0'..='9') if self.links() > 0 => {
                self.editor.key(key);
                return self.select_typed_link();
            }
            KeyCode::Backspace if is_typing => {
                self.editor.key(key);
                return self.select_typed_link();
            }
            KeyCode::Up => return self.log.scroll_up(1),
            KeyCode::Down => return self.log.scroll_down(1),
            KeyCode::Char(' ') if !is_typing => {}
            KeyCode::Char(letter) if self.awaits_key() && letter != '/' => {}
            _ if typed(key).is_some() && matches!(self.wait, Wait::Line) => {
                self.editor.key(key);
                self.select_typed_link();
            }
            _ => {}
        }
        self.log.scroll_down(self.log.page_rows());
    }

    /// Links that are in view can be chosen before the page has been read to its end.
    fn moves_among_visible_links(&mut self, code: KeyCode) -> bool {
        let wanted = match code {
            KeyCode::Enter => self.selected,
            _ if !self.editor.text().is_empty() => None,
            code => Some(self.neighbour(matches!(code, KeyCode::Down | KeyCode::Tab))),
        };
        let rows = self.log.rows();
        let on_offer = rows.iter().filter(|row| row.paragraph >= self.offers_from);
        wanted.is_some() && on_offer.flat_map(|row| &row.line.runs).any(|run| run.link == wanted)
    }

    fn at_prompt(&mut self, key: KeyEvent) {
        let frame = self.session.frame();
        let is_empty = self.editor.text().is_empty();
        let may_decline =
            matches!(frame.expects, Expects::Number { optional: true, .. } | Expects::Name);
        let button = self.button_for(key.code);
        let forwards = matches!(key.code, KeyCode::Down | KeyCode::Tab);
        let completion = self.completion.take();
        match (key.code, button) {
            (KeyCode::Up | KeyCode::Down | KeyCode::Tab | KeyCode::BackTab, _)
                if is_empty && self.links() > 0 =>
            {
                let link = self.neighbour(forwards);
                self.selected = Some(link);
                return self.log.reveal_link(self.offers_from, link);
            }
            (_, Some(button)) => return self.press(Target::Button(button)),
            (KeyCode::Enter, _) => return self.enter(),
            // A Space that was meant for a "more" prompt which has just gone must not be typed.
            (KeyCode::Char(' '), _) if is_empty => {
                return self.log.scroll_down(self.log.page_rows());
            }
            (KeyCode::Esc, _) => {
                self.editor.clear();
                self.pasted.clear();
                if may_decline {
                    return self.submit("", "");
                }
            }
            (KeyCode::Tab | KeyCode::BackTab, _) => {
                self.completion = match completion {
                    Some(mut completion) => {
                        completion.step(forwards, &mut self.editor);
                        Some(completion)
                    }
                    None => self.words.complete(&mut self.editor),
                };
            }
            _ => self.editor.key(key),
        }
        self.log.skip_to_end();
        self.select_typed_link();
    }

    fn select_typed_link(&mut self) {
        let number = self.editor.text().trim().parse().ok();
        self.selected = number.filter(|number| (1..=self.links()).contains(number));
    }

    fn button_for(&self, code: KeyCode) -> Option<Button> {
        let is_ready = matches!(self.wait, Wait::Line) && self.editor.text().is_empty();
        let mut buttons = self.session.frame().buttons.iter().copied();
        buttons.find(|&button| is_ready && button_key(button).0 == code)
    }

    /// The link after or before the selected one, going round.
    fn neighbour(&self, forwards: bool) -> u32 {
        match (self.selected, forwards) {
            (Some(link), true) if link < self.links() => link + 1,
            (_, true) => 1,
            (Some(link @ 2..), false) => link - 1,
            (_, false) => self.links(),
        }
    }

    pub fn enter(&mut self) {
        let line = self.editor.take();
        let said_yes = self.said_yes.take();
        let answer = said_yes.filter(|_| !line.is_empty()).map(|first| format!("{first}{line}"));
        if answer.is_some_and(|answer| self.session.locale().accepts(Message::AnswersYes, &answer))
        {
            return;
        }
        if self.is_offering() {
            return self.reply_to_offer(line);
        }
        let may_be_empty = match self.session.frame().expects {
            Expects::Number { optional, .. } => optional,
            // Such a story may say "Press Enter", and read a line.
            Expects::Command => self.has_grid && said_yes.is_none(),
            expects => matches!(expects, Expects::Name | Expects::Key),
        };
        match self.selected {
            Some(link) if line.is_empty() || line.trim().parse() == Ok(link) => {
                self.press(Target::Link(link));
            }
            _ if line.trim().is_empty() && !may_be_empty => self.log.skip_to_end(),
            _ => self.submit(&line, &line),
        }
    }

    pub fn press(&mut self, target: Target) {
        // The targets are those of the old page until the next drawing.
        self.targets.clear();
        self.completion = None;
        self.editor.clear();
        match target {
            Target::Link(link) => {
                let number = link.to_string();
                let mut labels = (1..).zip(&self.session.frame().links);
                let label = labels.find(|(own, _)| *own == link).map(|(_, label)| label.trim());
                let echo = format!("{number} {}", label.unwrap_or_default());
                self.submit(&number, &echo);
            }
            Target::Button(button) => self.submit(button.word(), button.word()),
            Target::Resume(takes) => self.answer_offer(takes),
        }
    }
}
