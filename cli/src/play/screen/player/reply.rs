//! How the session's replies get into the log.

use std::time::Duration;

use koine_core::{Item, Jump, Message, Request, Scene, Script};
use koine_formatter::Paragraph;

use super::{Player, Wait};
use crate::play::screen::log::Voice;

/// A description of more paragraphs than this is not looked for in the transcript.
const LONGEST_DESCRIPTION: usize = 64;

/// Output that a pause may be holding back.
pub enum Step {
    Show(Item),
    Say(Voice, String),
    /// The next paragraphs, so many of them, describe the place.
    Describe(usize),
}

impl Player {
    /// Starts the screen afresh with the session's transcript, whose last exchange is its frame.
    pub(super) fn open(&mut self) {
        self.recall(1);
        self.clock.stop();
        self.scene = Scene::default();
        self.begin_page(true);
        self.present();
    }

    /// Shows the transcript but for so many of its last exchanges, as something already read.
    pub(super) fn recall(&mut self, but: usize) {
        (self.log, self.words) = Default::default();
        let transcript = self.session.transcript().clone();
        if transcript.is_cut() {
            self.say(Voice::Notice, &self.text(Message::TurnsLeftOut));
        }
        for exchange in transcript.exchanges().rev().skip(but).rev() {
            exchange.input().into_iter().for_each(|line| self.echo(line));
            self.begin_reply();
            for item in &exchange.items {
                match item {
                    Item::Paragraph(paragraph) => self.print(paragraph.clone()),
                    Item::Clear => self.clear(),
                    Item::Join => self.join(),
                    _ => {}
                }
            }
            exchange.notices.iter().for_each(|notice| self.say(Voice::Notice, notice));
            exchange.error.iter().for_each(|error| self.say(Voice::Error, error));
        }
        self.log.skip_to_end();
    }

    /// Shows the reply to an input, which may have been the answer to a question.
    pub fn take_reply(&mut self, answers: bool) {
        let jump = self.session.frame().jump;
        if jump == Some(Jump::Resume) {
            return self.open();
        }
        if jump.is_some() {
            self.scene = Scene::default();
        }
        if self.has_grid && jump == Some(Jump::Restart) {
            self.clear();
        }
        if self.session.has_moved() {
            self.begin_page(!answers || jump.is_some());
        }
        self.present();
    }

    /// An answer to a question continues the page, whose links stay on offer.
    fn begin_page(&mut self, is_new: bool) {
        if is_new {
            self.offers_from = self.log.end();
        }
        if self.is_book && is_new {
            self.log.turn_page();
            self.scene.turn_page();
        }
    }

    /// Parts what follows from the text before, where no input stands between them.
    pub(super) fn begin_reply(&mut self) {
        if self.has_grid {
            if !self.log.ends_with_input() {
                self.leave_a_line();
            }
            // The upper window leaves room only for the reply, so nothing else may count as unread.
            self.log.skip_to_end();
        }
        (self.reply_from, self.joins) = (self.log.end(), false);
    }

    fn join(&mut self) {
        self.joins = !std::mem::take(&mut self.follows_command);
    }

    /// Begins a fresh screen. The text before can still be scrolled to.
    fn clear(&mut self) {
        self.leave_a_line();
        self.log.turn_page();
        self.reply_from = self.log.end();
    }

    fn leave_a_line(&mut self) {
        if !self.log.ends_with_empty_line() {
            self.log.push(Voice::Story, Paragraph::default());
        }
    }

    /// Shows the session's frame up to its first pause.
    fn present(&mut self) {
        self.recorder.follow(&mut self.session);
        self.begin_reply();
        self.clock.is_paused = !self.session.has_moved();
        let frame = self.session.frame();
        self.editor.follow(frame);
        let described = self.find_description(&frame.items);
        for (index, item) in frame.items.iter().enumerate() {
            let begins = described.filter(|&(start, _)| start == index);
            self.steps.extend(begins.map(|(_, count)| Step::Describe(count)));
            self.steps.push_back(Step::Show(item.clone()));
        }
        self.has_quit = frame.request == Some(Request::Quit);
        let is_over = frame.ended() && self.session.has_moved() && !self.has_quit;
        let messages = (frame.notices.iter().map(|notice| (Voice::Notice, notice.clone())))
            .chain(frame.error.clone().map(|error| (Voice::Error, error)))
            .chain(is_over.then(|| (Voice::Notice, self.text(Message::StoryOver))));
        self.steps.extend(messages.map(|(voice, message)| Step::Say(voice, message)));
        self.go_on();
    }

    /// Where the items hold the current description, and how many paragraphs it has.
    fn find_description(&self, items: &[Item]) -> Option<(usize, usize)> {
        let view = self.view();
        let same = |(a, b): (&Item, &Item)| a.reads_as(b);
        (1..=LONGEST_DESCRIPTION).contains(&view.len()).then_some(())?;
        let start = items.windows(view.len()).rposition(|run| run.iter().zip(&view).all(same))?;
        Some((start, view.iter().filter_map(Item::paragraph).count()))
    }

    fn view(&self) -> Vec<Item> {
        self.is_described.then(|| self.session.view()).flatten().unwrap_or_default().to_vec()
    }

    /// Shows what was held back, up to the next pause.
    pub fn go_on(&mut self) {
        self.wait = Wait::Line;
        while let Some(step) = self.steps.pop_front() {
            match step {
                Step::Show(Item::Pause(seconds)) => {
                    let time = |seconds: u32| Wait::Time(Duration::from_secs(seconds.into()), None);
                    self.wait = seconds.map_or(Wait::Key, time);
                    return;
                }
                Step::Show(Item::Paragraph(paragraph)) => self.print(paragraph),
                Step::Show(Item::Clear) => self.clear(),
                Step::Show(Item::Join) => self.join(),
                Step::Show(item) => self.scene.show(&item),
                Step::Say(voice, message) => self.say(voice, &message),
                Step::Describe(count) => {
                    // One who asks for the same description again wants to see it printed.
                    let is_new = self.describe();
                    self.log.describes(if is_new && self.links() == 0 { count } else { 0 });
                }
            }
        }
        self.scene = self.session.scene();
        self.describe();
    }

    /// Brings the description and the status line up to date. True if the former has changed.
    fn describe(&mut self) -> bool {
        self.status = self.session.status();
        let now: Vec<_> = self.view().iter().filter_map(Item::paragraph).cloned().collect();
        let has_changed = now != self.description;
        if has_changed {
            now.iter().for_each(|paragraph| self.words.learn(paragraph));
            self.description = now;
        }
        has_changed
    }

    pub fn echo(&mut self, line: &str) {
        self.leave_a_line();
        self.follows_command = line.starts_with('/');
        let mut echo = self.prompt.clone();
        Script::echo(&self.session.echo(line), &mut echo);
        self.log.push(Voice::Input, Paragraph::plain(echo.trim_end()));
    }

    fn print(&mut self, paragraph: Paragraph) {
        self.words.learn(&paragraph);
        if !std::mem::take(&mut self.joins) {
            return self.log.push(Voice::Story, paragraph);
        }
        self.log.join(paragraph);
        self.reply_from = self.log.end() - 1;
    }

    pub(super) fn say(&mut self, voice: Voice, message: &str) {
        self.log.push(voice, Paragraph::plain(&format!("[{message}]")));
    }
}
