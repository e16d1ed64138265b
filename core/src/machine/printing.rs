//! The ops that print.

use koine_formatter::Control;
use koine_formatter::german::{self, Article, Case, Gender};

use super::Observer;
use super::run::{Flow, Run, fault};
use crate::compile::ids::Id;
use crate::compile::ops::Op;
use crate::{Item, limits};

impl<O: Observer> Run<'_, O> {
    #[inline]
    pub(super) fn print(&mut self, op: &Op) -> Flow<O> {
        match op {
            Op::Control(control) => self.control(*control),
            Op::Viewed => self.output.iter_mut().for_each(|output| output.viewed = true),
            Op::Capital(on) => {
                self.output.iter_mut().for_each(|output| output.composer.capitalize_next(*on))
            }
            Op::Number(number, numeral) if self.is_read() => {
                let number = self.raw(number);
                match (self.observer.shows(number, *numeral), &mut self.output) {
                    (Some(number), _) => self.write(&numeral.spell(number)),
                    (None, Some(output)) => output.composer.text("\u{fffd}"),
                    (None, None) => {}
                }
            }
            Op::Label(value) => {
                let value = self.raw(value);
                let value = self.observer.names(value);
                self.name(value, Article::Bare, Case::Nominative)?;
            }
            Op::Noun(subject, article, case) => {
                let thing = self.first_of(subject);
                self.name(thing, *article, *case)?;
            }
            Op::Count(operands, case) => self.counted(&operands.0, &operands.1, *case)?,
            Op::BeginList(column) => {
                let things = self.listed(*column);
                if things.is_empty() {
                    self.write(german::EMPTY_LIST);
                }
                self.phrases.lists.push((things, 0));
            }
            Op::ListItem { case, to } => match self.phrases.lists.last_mut() {
                Some((things, done)) if *done < things.len() => {
                    let (thing, separator) =
                        (things[*done], german::list_separator(*done, things.len()));
                    *done += 1;
                    self.write(separator);
                    self.name(thing, Article::Indefinite, *case)?;
                }
                _ => {
                    self.phrases.lists.pop();
                    self.pc = *to;
                }
            },
            Op::EndNoun => self.phrases.end_name(),
            Op::Head(head) => self.phrases.await_head(*head),
            Op::Pronoun(subject, case) if self.is_read() => {
                let gender = self.gender(subject);
                self.write(german::pronoun(gender, *case));
            }
            Op::Agree(words) if self.is_read() => {
                let (subject, one, many) = &**words;
                let plural = self.gender(subject) == Gender::Plural;
                self.write(if plural { many } else { one });
            }
            Op::AgreeWithCount(words) if self.is_read() => {
                let (number, one, many) = &**words;
                let is_one = self.value(number) == 1;
                self.write(if is_one { one } else { many });
            }
            Op::AdjectiveEnding => {
                let ending = self
                    .phrases
                    .inflection()
                    .map_or("", |inflection| inflection.adjective_ending());
                self.write(ending);
            }
            Op::NounEnding => {
                let ending = self
                    .phrases
                    .inflection()
                    .map_or("", |inflection| inflection.noun_ending(&self.phrases.stem));
                self.write(ending);
            }
            Op::TypedNoun => self.write(&self.state.shown.typed_noun.clone()),
            Op::Footnote(text) => self.footnote(*text),
            Op::FootnoteText { number, to } => {
                let number = self.raw(number);
                let mut footnotes = (1..).zip(&self.state.shown.footnotes);
                if let Some((_, &text)) =
                    footnotes.find(|(own, _)| self.observer.equals(number, *own))
                {
                    self.pc = *to;
                    self.call(self.machine.program.entry(text))?;
                }
            }
            Op::Picture(picture) => self.item(|| Item::Picture((**picture).clone())),
            Op::Music(tune) => self.item(|| Item::Music(tune.as_deref().map(Into::into))),
            Op::Pause(seconds) => {
                self.control(Control::Close);
                self.item(|| Item::Pause(*seconds));
            }
            Op::Clear => {
                self.state.world.offers.clear();
                self.observer.clears();
                if let Some(output) = &mut self.output {
                    let bytes = output.size();
                    **output = self.machine.output();
                    output.bytes = bytes;
                }
            }
            Op::BeginLink => {
                if let Some(output) = &mut self.output {
                    output.composer.begin_link(output.labels.len() as u32 + 1);
                }
            }
            // Nobody reads the text.
            Op::Number(..) | Op::Pronoun(..) | Op::Agree(_) | Op::AgreeWithCount(_) => {}
            // The text before it has used it.
            Op::Genitive(_) => {}
            // `step` and `rare_step` deal with these. Naming them keeps a new op from being skipped.
            #[rustfmt::skip]
            Op::Jump(_) | Op::BranchCell { .. } | Op::Branch { .. } | Op::Select { .. }
            | Op::SkipElsewhere { .. }
            | Op::Next { .. } | Op::Call(_) | Op::Run { .. } | Op::Return | Op::Attempt(_)
            | Op::Leave | Op::Stop | Op::Set(..) | Op::Add(..) | Op::Subtract(..) | Op::Roll(..)
            | Op::Ask(..) | Op::SetFlag(..) | Op::Go(_) | Op::Put(..) | Op::Swap(_) | Op::SetExit(_)
            | Op::Remember | Op::Retrace | Op::Site(_) | Op::SkipUnread(_) | Op::Text(_)
            | Op::Offer { .. } | Op::Service(_) | Op::Foreign { .. } | Op::Fail(_) | Op::End(_) => {}
        }
        self.check_text()
    }

    #[inline]
    pub(super) fn check_text(&self) -> Flow<O> {
        match &self.output {
            Some(output) if output.size() > limits::TURN_TEXT => {
                Err(fault("this turn passed the limit of 16 MiB of text; is a loop endless?"))
            }
            _ => Ok(()),
        }
    }

    #[inline]
    pub(super) fn write(&mut self, text: &str) {
        self.observer.hears(text);
        if let Some(output) = &mut self.output {
            output.composer.text(text);
        }
        if self.phrases.inflection().is_some() {
            self.phrases.stem.push_str(text);
        }
    }

    fn control(&mut self, control: Control) {
        if let Some(output) = &mut self.output {
            output.composer.control(control);
        }
    }

    fn item(&mut self, item: impl FnOnce() -> Item) {
        if let Some(output) = &mut self.output {
            output.item(item());
        }
    }

    fn footnote(&mut self, text: Id) {
        // A player who sees the mark can ask for the footnote, so its text counts as reached.
        let program = &self.machine.program;
        if let Some(Op::Site(site)) = program.code.ops.get(program.entry(text) as usize) {
            self.observer.text(*site);
        }
        if self.is_read() || O::WATCHES {
            let footnotes = &mut self.state.shown.footnotes;
            let index = footnotes.iter().position(|&seen| seen == text).unwrap_or_else(|| {
                footnotes.push(text);
                footnotes.len() - 1
            });
            self.write(&format!("[{}]", index + 1));
        }
    }
}
