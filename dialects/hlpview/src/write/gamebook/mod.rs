//! A parser game as a gamebook.
//!
//! The rules are compiled to BASIC ([`code`]) over arrays that hold the [`world`], so the book grows
//! with the story and not with its states. After each turn a [`menu`] goes through the story's
//! [`commands`], and shows a link for each that a [`probe`] finds would do something. A link carries
//! its command in the name of a flag, to the procedure in [`frame`] that plays the next turn.

mod code;
mod commands;
mod frame;
mod listing;
mod menu;
mod prints;
mod probe;
mod verbs;
mod world;

use indexmap::IndexSet;
use koine_common::passes::*;
use koine_common::{Loss, Written};
use koine_core::story::*;
use koine_formatter::Control;

use self::code::Generator;
use self::frame::Frame;
use self::listing::{LINE_LENGTH, width};
use self::menu::{LINKS_A_PAGE, Menu, Probes};
use super::characters;

/// Gathers a turn's text, and takes it apart into strings that the viewer can hold.
const RUNTIME: &str = include_str!("runtime.prg");
const MOST_LINES: usize = 9999;
/// A quicker menu is not worth a book that leaves no room for the viewer, which has about 3,780 lines.
const MOST_LINES_FOR_SPEED: usize = 6000;

/// What [`code`] can say in BASIC.
const FORMS: &[Form] = {
    use Form::*;
    &[Foreign, ForEach, Return, Call, Else, World, Service, Host]
};

pub fn write(source: &Story) -> Result<Written, Loss> {
    let quick = write_with(source, Probes::ForEachVerb)?;
    match quick.text.lines().count() {
        ..=MOST_LINES_FOR_SPEED => Ok(quick),
        _ => write_with(source, Probes::Shared),
    }
}

fn write_with(source: &Story, probes: Probes) -> Result<Written, Loss> {
    let start = source.start.as_ref();
    let start =
        start.ok_or_else(|| Loss::new("the story has no place to start at", Span::default()))?;
    let mut story = source.clone();
    let mut losses = drop_foreign(&mut story);
    losses.extend(lower_typed_nouns(&mut story));
    losses.extend(drop_orders(&mut story));
    lower_player(&mut story);
    lower_trail(&mut story);
    lower_links(&mut story);
    inline_footnotes(&mut story, &mut losses);
    check_questions(&story, &mut losses);
    losses.extend(lost_settings(&story.presentation));
    unbold_library(&mut story);
    let menu = menu::add(&mut story, probes, &mut losses)?;
    lower(&mut story, &menu);
    check_forms(&story, FORMS)?;

    let mut generator = Generator::new(&story);
    let routines: Vec<_> =
        story.routines.iter().map(|(name, it)| generator.routine(name, it)).collect();
    let pages = frame::page_labels(&story);
    let mut frame = Frame { generator: &mut generator, menu: &menu };
    let own = [
        frame.play(),
        frame.links(),
        frame.offer(),
        frame.ask(),
        frame.forget(),
        frame.set_up(&pages, start),
    ];

    let mut text = String::new();
    if let Some(title) = &story.presentation.title {
        let title = characters::nearest(title);
        let title: String =
            title.chars().filter(|it| !it.is_control()).take(LINE_LENGTH - 1).collect();
        text += &format!("'{title}\n\n");
    }
    text += &frame::pages(&pages);
    text += "\n'What the numbers stand for:\n";
    listing::comment(&generator.world.legend(), &mut text);
    for lines in routines.iter().chain(&own).filter(|lines| !lines.is_empty()) {
        text.push('\n');
        listing::render(lines, 1, &mut text);
    }
    text += &format!("\n{RUNTIME}");

    losses.extend(generator.world.losses);
    losses.extend(characters::define(&mut text, source));
    losses.extend(past_limits(&text));
    let pictures = generator.prints.pictures.into_iter().map(|(path, name)| (path, name + ".png"));
    let losses: IndexSet<Loss> = losses.into_iter().collect();
    Ok(Written { text, losses: losses.into_iter().collect(), pictures: pictures.collect() })
}

/// Leaves only the [`FORMS`].
fn lower(story: &mut Story, menu: &Menu) {
    let fields = menu.offered.keys().filter_map(|&field| story.field(field));
    let variables = fields.chain(menu.offered.values()).chain([&menu.skipped, &menu.count]);
    let outside =
        Outside { routines: vec![menu.routine.clone()], variables: variables.cloned().collect() };
    // Most of each verb's probe folds away, which spares the later passes its weight.
    simplify(story, &outside);
    remove_dead(story, &outside);
    lower_texts(story, &outside, Wording::Shared);
    lower_scope(story);
    lower_counts(story);
    lower_swaps(story);
    lower_hooks(story);
    simplify(story, &outside);
    remove_dead(story, &outside);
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

fn check_questions(story: &Story, losses: &mut Vec<Loss>) {
    story.walk(&mut |node, at| {
        if let Node::Statement(Statement { action: Action::Ask(_, bound, _), .. }) = node
            && matches!(bound, Expr::Value(Value::Number(highest)) if *highest > LINKS_A_PAGE)
        {
            let message = format!(
                "the viewer shows 60 links a page, so answers past {LINKS_A_PAGE} are lost"
            );
            losses.push(Loss::new(message, at));
        }
    });
}

/// The limits on flags, strings and links are kept by how the book works.
fn past_limits(text: &str) -> Vec<Loss> {
    let lines = text.lines().count();
    let long = text.lines().position(|line| width(line) > LINE_LENGTH).map(|index| index + 1);
    let messages = [
        (lines > MOST_LINES).then(|| {
            format!("the book has {lines} lines; the original viewer takes 9,999, its own included")
        }),
        long.map(|line| {
            format!("line {line} of the book is longer than the original's 99 characters")
        }),
    ];
    messages.into_iter().flatten().map(|message| Loss::new(message, Span::default())).collect()
}
