//! What has been said in a game.

use std::collections::VecDeque;

use ecow::EcoVec;
use serde::{Deserialize, Serialize};

use crate::engine::input::Input;
use crate::engine::{Game, frame};
use crate::{Engine, Frame, Item};

/// The oldest exchanges go past this weight. The last two stay whatever they weigh.
const MOST_BYTES: usize = 4 << 20;

/// An input and its reply.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Exchange {
    pub(super) input: Option<Input>,
    /// Whether the game went on, so that older links are no longer on offer.
    pub(super) moved: bool,
    /// What the story printed.
    pub items: EcoVec<Item>,
    /// As in a [`Frame`].
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub notices: Vec<String>,
    /// As in a [`Frame`].
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
    /// That of its page, in a book that has several.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) language: Option<String>,
}

impl Exchange {
    pub(super) fn new(input: Option<Input>, frame: &Frame, moved: bool) -> Exchange {
        let (items, notices) = (frame.items.clone(), frame.notices.clone());
        Exchange { input, moved, items, notices, error: frame.error.clone(), language: None }
    }

    /// The same, in the language of the place where the game is now.
    pub(super) fn at(self, engine: &dyn Engine, game: &dyn Game) -> Exchange {
        let story = engine.presentation();
        let story = Some(story).filter(|_| !story.other_languages.is_empty());
        Exchange {
            language: story.and_then(|it| it.language_at(game.place())).map(Into::into),
            ..self
        }
    }

    /// What was typed, or the text of the link whose number it was. An opening has none, and
    /// nor has a single key or a tick of the timer.
    pub fn input(&self) -> Option<&str> {
        let is_event = |input: &Input| matches!(input, Input::Key(..) | Input::Timer(..));
        self.input.as_ref().filter(|it| !is_event(it) || !it.text().is_empty()).map(Input::text)
    }

    /// Whether there is nothing to show for it, as for a key that moves the mark in a menu.
    pub fn is_silent(&self) -> bool {
        let says_nothing = self.items.is_empty() && self.notices.is_empty() && self.error.is_none();
        says_nothing && self.input.is_some() && self.input().is_none()
    }

    pub(super) fn is_silent_tick(&self) -> bool {
        matches!(self.input, Some(Input::Timer(..))) && self.is_silent()
    }

    /// Roughly how many bytes it takes.
    pub(super) fn weight(&self) -> usize {
        let messages = self.notices.iter().chain(&self.error).map(String::as_str);
        let texts = self.input().into_iter().chain(messages).map(str::len);
        size_of::<Exchange>() + frame::weight(&self.items) + texts.sum::<usize>()
    }
}

/// A game's exchanges. They are numbered from 0, and keep their numbers when older ones go.
#[derive(Clone, Debug, Default)]
pub struct Transcript {
    first: usize,
    exchanges: VecDeque<Exchange>,
    bytes: usize,
}

impl Transcript {
    pub(super) fn new(first: usize, exchanges: impl IntoIterator<Item = Exchange>) -> Transcript {
        let mut transcript = Transcript { first, ..Transcript::default() };
        exchanges.into_iter().for_each(|exchange| transcript.push(exchange));
        transcript
    }

    /// Oldest first.
    pub fn exchanges(&self) -> impl DoubleEndedIterator<Item = &Exchange> + ExactSizeIterator {
        self.exchanges.iter()
    }

    /// Whether it lacks the game's beginning.
    pub fn is_cut(&self) -> bool {
        self.first > 0
    }

    /// The numbers of its exchanges.
    pub(super) fn numbers(&self) -> std::ops::Range<usize> {
        self.first..self.first.saturating_add(self.exchanges.len())
    }

    /// Those that it has from this number on.
    pub(super) fn since(&self, number: usize) -> impl DoubleEndedIterator<Item = &Exchange> {
        self.exchanges.range(number.saturating_sub(self.first).min(self.exchanges.len())..)
    }

    pub(super) fn push(&mut self, exchange: Exchange) {
        self.bytes += exchange.weight();
        self.exchanges.push_back(exchange);
        while self.bytes > MOST_BYTES && self.exchanges.len() > 2 {
            self.bytes -= self.exchanges.pop_front().map_or(0, |oldest| oldest.weight());
            self.first = self.first.saturating_add(1);
        }
    }

    /// Adds a silent tick. A run of them is one exchange.
    pub(super) fn push_tick(&mut self, tick: Exchange) {
        match self.exchanges.back_mut().filter(|last| last.is_silent_tick()) {
            Some(Exchange { input: Some(Input::Timer(count, _)), .. }) => {
                *count = count.saturating_add(1);
            }
            _ => self.push(tick),
        }
    }

    pub(super) fn clear(&mut self) {
        self.exchanges.clear();
        (self.first, self.bytes) = (0, 0);
    }

    pub(super) fn pop(&mut self) -> Option<Exchange> {
        self.exchanges.pop_back().inspect(|last| self.bytes -= last.weight())
    }

    pub(super) fn amend_last(&mut self, amend: impl FnOnce(&mut Exchange)) {
        let mut last = self.pop().unwrap_or_default();
        amend(&mut last);
        self.push(last);
    }

    /// How many of the last items are also the last of the latest move.
    pub(super) fn repeats(&self, items: &[Item]) -> usize {
        let old = self.exchanges.iter().rfind(|it| it.moved).map_or(&[][..], |last| &last.items);
        old.iter().rev().zip(items.iter().rev()).take_while(|(old, new)| old.reads_as(new)).count()
    }

    /// Adds the first frame of a resumed game. What it repeats is taken off the exchange before,
    /// so that it does not show twice.
    pub(super) fn go_on_with(&mut self, arrival: Exchange) {
        if self.exchanges.back().is_some_and(|last| last.moved) {
            let repeated = self.repeats(&arrival.items);
            self.amend_last(|last| last.items.truncate(last.items.len() - repeated));
            let language = arrival.language.clone();
            let nothing = Exchange { moved: true, language, ..Exchange::default() };
            if self.exchanges.back() == Some(&nothing) {
                self.pop();
            }
        }
        self.push(arrival);
    }
}
