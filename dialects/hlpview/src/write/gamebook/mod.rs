//! A parser game as a gamebook.
//!
//! The rules are compiled to BASIC ([`code`]) over arrays that hold the [`world`], so the book grows
//! with the story and not with its states. After each turn the [`runtime`] goes through the commands of
//! the [`menu`], runs each in a silent [trial](trials) that it takes back, and keeps one for each outcome.
//! From that list it makes the pages of the place and its things, which take no turn.

mod code;
mod frame;
mod limits;
mod listing;
mod menu;
mod prints;
mod runtime;
mod trials;
mod world;

use indexmap::IndexSet;
use koine_common::passes::*;
use koine_common::{Credits, Loss, Written};
use koine_core::story::*;
use koine_formatter::Control;

use self::code::Generator;
use self::frame::Frame;
use self::listing::LINE_LENGTH;
use super::characters;

/// What [`code`] can say in BASIC.
const FORMS: &[Form] = {
    use Form::*;
    &[Foreign, ForEach, Return, Call, Else, World, Service, Host]
};

pub fn write(source: &Story) -> Result<Written, Loss> {
    let start = source.start.as_ref();
    let start =
        start.ok_or_else(|| Loss::new("the story has no place to start at", Span::default()))?;
    let mut story = source.clone();
    let mut losses = drop_foreign(&mut story);
    losses.extend(lower_typed_nouns(&mut story));
    lower_trail(&mut story);
    lower_links(&mut story);
    inline_footnotes(&mut story, &mut losses);
    losses.extend(lost_settings(&story.presentation));
    unbold_library(&mut story);

    let significant = trials::significant_variables(&story);
    let scratch = story.variables.iter().filter(|(_, it)| it.scratch || it.field.is_some());
    let temporaries = Vec::from_iter(scratch.map(|(name, _)| name.clone()));
    let variables = runtime::declare(&mut story);
    let menu = menu::add(&mut story, &mut losses);
    lower(&mut story, &Outside { routines: menu.routines.values().cloned().collect(), variables });
    check_forms(&story, FORMS)?;

    let mut generator = Generator::new(&story, &menu.tried(), significant);
    let mut text = String::new();
    if let Some(title) = &story.presentation.title {
        let title = characters::nearest(title);
        let title = title.chars().filter(|it| !it.is_control()).take(LINE_LENGTH / 2);
        text += &format!("'{}\n\n", String::from_iter(title));
    }
    text += &frame::pages(&story);
    text += "\n'What the numbers stand for:\n";
    listing::comment(&generator.world.legend(), &mut text);
    let mut add = |lines: Vec<listing::Line>| {
        text.push('\n');
        listing::render(&lines, 1, &mut text);
    };
    story.routines.iter().for_each(|(name, routine)| add(generator.routine(name, routine)));
    let mut frame = Frame { generator: &mut generator, menu: &menu, temporaries: &temporaries };
    frame.routines(start).into_iter().for_each(add);
    text += &format!("\n{}", frame.runtime());
    let memory = frame.memory();

    losses.extend(generator.world.losses);
    losses.extend(characters::define(&mut text, source));
    let pictures = generator.prints.pictures.into_iter().map(|(path, name)| (path, name + ".png"));
    let mut written = Written { text, losses: Vec::new(), pictures: pictures.collect() };
    credits(&source.presentation, &mut losses).write(&mut written, 0, "'");
    losses.extend(limits::losses(&written.text, &memory));
    written.losses = IndexSet::<Loss>::from_iter(losses).into_iter().collect();
    Ok(written)
}

/// The names but for the title, which the set-up has. Even a comment must fit the console.
fn credits(presentation: &Presentation, losses: &mut Vec<Loss>) -> Credits {
    let mut credits = Credits::of(presentation);
    credits.names.title = None;
    if let Some(author) = &mut credits.names.author {
        let room = LINE_LENGTH - "'Author: ".len();
        let fitting = String::from_iter(characters::nearest(author).chars().take(room));
        if *author != fitting {
            let message = format!("on the console the author's name becomes `{fitting}`");
            losses.push(Loss::new(message, Span::default()));
        }
        *author = fitting;
    }
    credits
}

/// Leaves only the [`FORMS`].
fn lower(story: &mut Story, outside: &Outside) {
    // What the story does not use of its library folds away, which spares the later passes its weight.
    simplify(story, outside);
    lower_texts(story, outside, Wording::Shared);
    lower_scope(story);
    lower_counts(story);
    lower_swaps(story);
    lower_hooks(story);
    simplify(story, outside);
}

/// A reader cannot ask for a footnote, so it stands in brackets where its mark was.
fn inline_footnotes(story: &mut Story, losses: &mut Vec<Loss>) {
    let mut first = None;
    story.walk(&mut |node, at| {
        if matches!(node, Node::Part(Part::Footnote(_))) {
            first.get_or_insert(at);
        }
    });
    losses.extend(first.map(|at| {
        Loss::new("footnotes are printed in place, without their marks of earlier footnotes", at)
    }));
    let unfold = |parts: &mut Vec<Part>| {
        *parts = Vec::from_iter(parts.drain(..).flat_map(|part| match part {
            Part::Footnote(name) => vec![" [".into(), Part::Include(name), "]".into()],
            Part::FootnoteText(_, otherwise) => otherwise,
            part => vec![part],
        }));
    };
    // Notes can refer to each other in a ring, so a note shows only those that come after it.
    let mut notes = IndexSet::new();
    story.walk(&mut |node, _| {
        if let Node::Part(Part::Footnote(name)) = node {
            notes.insert(name.clone());
        }
    });
    notes.sort_by_cached_key(|name| story.texts.get_index_of(name));
    for (index, name) in notes.iter().enumerate() {
        let is_later = |part: &Part| !matches!(part, Part::Footnote(it) if notes.get_index_of(it) <= Some(index));
        story.texts.get_mut(name).into_iter().for_each(|note| note.text.parts.retain(is_later));
    }
    story.rewrite(&mut |node| match node {
        NodeMut::Text(Text { parts, .. }) | NodeMut::Part(Part::Capital(parts)) => unfold(parts),
        _ => {}
    });
}

fn lost_settings(presentation: &Presentation) -> impl Iterator<Item = Loss> {
    let Presentation { prompt, foreground, background, .. } = presentation;
    let settings = [
        (prompt.trim() != Presentation::default().prompt, "a book has no prompt"),
        (foreground.or(*background).is_some(), "the screen's colours become the viewer's own"),
    ];
    settings.into_iter().filter(|it| it.0).map(|(_, message)| Loss::new(message, Span::default()))
}

/// A standard reply loses nothing that the author wrote, so its bold is not worth a warning.
fn unbold_library(story: &mut Story) {
    for routine in story.routines.values_mut().filter(|routine| routine.library) {
        NodeMut::Block(&mut routine.body).rewrite(&mut |node| {
            if let NodeMut::Text(text) = node {
                text.parts.retain(|part| !matches!(part, Part::Control(Control::Bold(_))));
            }
        });
    }
}
