//! Texts with nothing left to work out but digits.
//!
//! `pieces` turns a text's parts into fixed words, statements and choices between such pieces,
//! with `nouns`, `names`, `numerals`, `counts` and `genitives` for the choices. `phrases` cuts those
//! into runs, and `cases` turns each run into statements that print.

mod cases;
mod counts;
mod genitives;
mod names;
mod nouns;
mod numerals;
mod phrases;
mod pieces;
mod routines;

use std::collections::HashMap;

use indexmap::IndexSet;
use koine_core::story::*;
use koine_formatter::{Control, Numeral};

use nouns::{GENDER, MANY_CASES, gender_number};
use pieces::{Context, Piece};

use super::arguments::bind_arguments;
use super::edit::{Additions, replace_below};
use super::flow::{Outside, Survey, survey};

/// How words that depend on a variable are printed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wording {
    /// By a routine that all texts share. This is the smallest.
    Shared,
    /// By a whole sentence for each case, for a target that ends the line after each print. Where
    /// there are too many cases, by whole words, and by a shared routine for a name.
    WholePhrases,
}

/// Whether [`lower_texts`] leaves this part as it is.
pub fn is_plain(part: &Part) -> bool {
    matches!(
        part,
        Part::Plain(_)
            | Part::Control(_)
            | Part::Number(_, Numeral::Digits)
            | Part::Picture(_)
            | Part::Music(_)
    )
}

/// Leaves only [plain](is_plain) parts in what is printed, and no text in named texts.
///
/// A label that depends on the state becomes its fixed words, and such a status line one
/// `Part::Call`. The result has loops over things, and cases that cannot occur: `simplify` it.
pub fn lower_texts(story: &mut Story, outside: &Outside, wording: Wording) {
    story.lower_groups();
    bind_arguments(story);
    let mut source = story.clone();
    for thing in source.things.values_mut() {
        thing.properties.insert(GENDER.into(), gender_number(thing.gender));
    }
    let is_ending = |node| matches!(node, Node::Part(Part::AdjectiveEnding | Part::NounEnding));
    let leaves_space = |node| {
        matches!(node, Node::Statement(Statement { action: Action::Print(_, Ending::Space), .. }))
    };
    let calls = CallGraph::of(&source);
    let survey = survey(&source, outside);
    let most_cases = nouns::affordable_cases(&source, &survey);
    let mut lowering = Lowering {
        story: &source,
        survey,
        additions: Additions::to(&source),
        wording,
        inflected: calls.reaching(|body| body.any(&is_ending)),
        spacing: calls.reaching(|body| body.any(&leaves_space)),
        most_cases,
        asks_gender: false,
        remembers_subject: nouns::needs_last_subject(&source),
        routines: HashMap::new(),
        unwritten: Vec::new(),
        variables: HashMap::new(),
    };
    if let Some(status) = &mut story.presentation.status {
        let block = lowering.print(status, Ending::None, &mut Context::default());
        status.parts = only_parts(&block).unwrap_or_else(|| {
            vec![Part::Call(lowering.additions.routine("status line", block), Vec::new())]
        });
    }
    let status = story.presentation.status.take();
    story.texts.values_mut().for_each(|passage| passage.text.parts.clear());
    story.roots_mut(&mut |root| match root {
        NodeMut::Text(text) => lowering.fix(text),
        root => lowering.statements(root, &Context::default()),
    });
    story.presentation.status = status;
    lowering.write_routines();
    for thing in story.things.values_mut().filter(|_| lowering.asks_gender) {
        thing.properties.insert(GENDER.into(), gender_number(thing.gender));
    }
    lowering.additions.finish(story);
    bind_arguments(story);
}

struct Lowering<'a> {
    story: &'a Story,
    survey: Survey<'a>,
    additions: Additions,
    wording: Wording,
    /// The routines that print the endings of a name.
    inflected: IndexSet<RoutineName>,
    /// The routines that may leave a space due, which a call inside a text must take back.
    spacing: IndexSet<RoutineName>,
    /// For how many values of a subject the text at hand may be written out.
    most_cases: usize,
    /// Whether any text has come to read the property [`GENDER`].
    asks_gender: bool,
    /// Whether a text can refer to a subject that only another text names.
    remembers_subject: bool,
    routines: HashMap<routines::Job, RoutineName>,
    unwritten: Vec<(RoutineName, routines::Job)>,
    variables: HashMap<String, VariableName>,
}

impl Lowering<'_> {
    fn variable(&mut self, name: &str, kind: Kind, scratch: bool) -> VariableName {
        let declare = || {
            self.additions
                .variable(name, Variable { library: true, kind, scratch, ..Variable::default() })
        };
        self.variables.entry(name.to_owned()).or_insert_with(declare).clone()
    }

    fn statements(&mut self, root: NodeMut<'_>, context: &Context) {
        let may_change = context.capital || self.awaits_head(context);
        replace_below(root, &mut |mut statement, out| match &mut statement.action {
            Action::Print(text, _) if text.parts.iter().all(is_plain) && !may_change => {
                out.push(statement)
            }
            Action::Print(text, ending) => {
                text.at = text.at.or(statement.at);
                let is_standard = self.wording == Wording::WholePhrases && !text.at.is_authors();
                let usual = self.most_cases;
                self.most_cases = if is_standard { MANY_CASES } else { usual };
                out.extend(self.print_in_routine(text, *ending, context));
                self.most_cases = usual;
            }
            Action::Offer(label, ..) => {
                self.fix(label);
                out.push(statement);
            }
            Action::Call(name, _) => {
                *name = self.variant(name, context);
                out.push(statement);
            }
            _ => out.push(statement),
        });
    }

    fn print(&mut self, text: &Text, ending: Ending, context: &mut Context) -> Block {
        let mut pieces = Vec::new();
        self.pieces(&text.parts, context, &mut pieces);
        pieces.extend(match ending {
            Ending::None => None,
            Ending::Space => Some(Piece::Fixed(Part::Control(Control::Space))),
            Ending::Line => Some(Piece::Fixed(Part::Control(Control::Close))),
        });
        self.phrases(pieces, text.at)
    }

    /// Makes a text plain where no statement can stand. The parser needs a name's endings.
    fn fix(&mut self, text: &mut Text) {
        text.parts.retain(|part| !matches!(part, Part::Genitive(_)));
        let is_ending = |part: &Part| matches!(part, Part::AdjectiveEnding | Part::NounEnding);
        if !text.parts.iter().all(|part| is_plain(part) || is_ending(part)) {
            let block = self.print(text, Ending::None, &mut Context::default());
            text.parts = only_parts(&block).unwrap_or_else(|| vec![Part::Plain(text.excerpt())]);
        }
    }
}

/// What the block prints, if it is that simple.
fn only_parts(block: &Block) -> Option<Vec<Part>> {
    match &block[..] {
        [] => Some(Vec::new()),
        [Statement { action: Action::Print(text, _), .. }] => Some(text.parts.clone()),
        _ => None,
    }
}
