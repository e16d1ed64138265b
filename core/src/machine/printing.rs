//! The ops that print.

use koine_formatter::Control;
use koine_formatter::german::{self, Article, Case, Gender, Inflection};

use super::Observer;
use super::run::{Flow, Run, fault};
use super::state::Referent;
use crate::compile::ids::{Class, Id};
use crate::compile::layout::ColumnId;
use crate::compile::ops::{Op, SubjectOp};
use crate::story::Thing;
use crate::{Item, limits};

/// The names and lists that are being printed, the innermost last.
#[derive(Default)]
pub(super) struct Phrases {
    inflections: Vec<Option<Inflection>>,
    /// What has been printed of the innermost name, which decides a noun's ending.
    stem: String,
    /// The things, and how many have been printed.
    lists: Vec<(Vec<Id>, usize)>,
}

impl Phrases {
    pub(super) fn is_listing(&self) -> bool {
        !self.lists.is_empty()
    }
}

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
                let thing = match self.referent(subject) {
                    Referent::Thing(thing) => Some(thing),
                    Referent::List(column) => self.listed(column).first().copied(),
                    Referent::None => None,
                };
                self.name(thing.unwrap_or(0), *article, *case)?;
            }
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
            Op::EndNoun => drop(self.phrases.inflections.pop()),
            Op::Pronoun(subject, case) if self.is_read() => {
                let gender = self.gender(subject);
                self.write(german::pronoun(gender, *case));
            }
            Op::Agree(words) if self.is_read() => {
                let (subject, one, many) = &**words;
                let plural = self.gender(subject) == Gender::Plural;
                self.write(if plural { many } else { one });
            }
            Op::AdjectiveEnding => {
                let ending =
                    self.inflection().map_or("", |inflection| inflection.adjective_ending());
                self.write(ending);
            }
            Op::NounEnding => {
                let ending = self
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
            Op::Number(..) | Op::Pronoun(..) | Op::Agree(_) => {}
            // `step` and `rare_step` deal with these. Naming them keeps a new op from being skipped.
            #[rustfmt::skip]
            Op::Jump(_) | Op::BranchCell { .. } | Op::Branch { .. } | Op::Select { .. }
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
        if self.phrases.inflections.last().is_some_and(Option::is_some) {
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

    fn inflection(&self) -> Option<Inflection> {
        self.phrases.inflections.last().copied().flatten()
    }

    fn thing(&self, id: Id) -> Option<&Thing> {
        let index = self.layout.ids.index(Class::Thing, id)?;
        self.machine.story.things.get_index(index).map(|(_, thing)| thing)
    }

    /// Prints the article, if any, and calls the label. An [`Op::EndNoun`] must follow.
    fn name(&mut self, id: Id, article: Article, case: Case) -> Flow<O> {
        let ids = &self.layout.ids;
        let matters =
            self.is_read() || self.machine.program.active_labels || ids.is(Class::Text, id);
        if !matters {
            // No name pushes an inflection in such a run, so `EndNoun` pops an empty stack.
            return Ok(());
        }
        let inflection = self
            .thing(id)
            .and_then(|thing| Some(Inflection::new(thing.gender?, thing.articles, article, case)));
        if let Some(article) =
            inflection.map(|inflection| inflection.article()).filter(|word| !word.is_empty())
        {
            self.write(article);
            self.write(" ");
        }
        // A text that is printed within a name takes that name's inflection.
        self.phrases
            .inflections
            .push(inflection.or(self.inflection().filter(|_| ids.is(Class::Text, id))));
        self.phrases.stem.clear();
        if ids.is(Class::Routine, id) { Ok(()) } else { self.call(self.machine.program.entry(id)) }
    }

    fn referent(&mut self, subject: &SubjectOp) -> Referent {
        self.state.shown.subject = match subject {
            SubjectOp::Thing(thing) => Referent::Thing(self.value(thing)),
            SubjectOp::List(column) => Referent::List(*column),
            SubjectOp::Previous => self.state.shown.subject,
        };
        self.state.shown.subject
    }

    fn gender(&mut self, subject: &SubjectOp) -> Gender {
        let thing = match self.referent(subject) {
            Referent::Thing(thing) => thing,
            Referent::List(column) => match self.listed(column)[..] {
                [only] => only,
                [_, _, ..] => return Gender::Plural,
                [] => 0,
            },
            Referent::None => 0,
        };
        self.thing(thing).and_then(|thing| thing.gender).unwrap_or(Gender::Neuter)
    }

    fn listed(&mut self, column: ColumnId) -> Vec<Id> {
        self.scan(column);
        let (column, things) = (self.layout.column(column), self.layout.ids.range(Class::Thing));
        self.fuel -= things.len() as i64 / 4;
        things.filter(|&thing| column.get(&self.state.world.cells, thing) != 0).collect()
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
