//! From a book's files to a story.

pub mod book;
mod foreign;
mod languages;
mod layout;
pub mod lower;
pub mod ptc;
pub mod settings;
mod title;

use std::collections::HashSet;
use std::path::PathBuf;

use koine_common::{Options, Reader, Sources, nearest};
use koine_core::Story;
use koine_core::story::*;

use self::book::{Book, pushed_start};
use self::lower::Lowering;
use self::settings::Settings;
use crate::basic::{self, Liveness, Mistake, Program, SET_UP};
use crate::library::{self, Features, PAGE, SEQUEL};
use crate::syntax::escape::Piece;
use crate::syntax::link::Destination;
use crate::{NAME, lint};

/// A page that runs past a label calls the next page. Past this many nested calls it sets [`SEQUEL`].
const LONGEST_CHAIN: usize = 8;
const ENGLISH_START: &str = "@HLP_START_EN";

pub fn read(paths: &[PathBuf], options: &Options, sources: &mut Sources<'_>) -> Story {
    let (files, resources) = ptc::open_book(paths, sources);
    let mut story = Story::default();
    story.library.name = NAME.into();
    if sources.has_errors() {
        return story;
    }
    let lines: Vec<(Span, &str)> = files.iter().flat_map(|file| file.lines()).collect();
    let program = basic::parse(lines.iter().copied());
    for &at in &program.too_deep {
        sources.error(at, Mistake::TooDeep.to_string()).hint("split it into several statements");
    }
    let has_picture = |file: &str| sources.has_picture(file) || resources.has_picture(file);
    let settings = settings::dry_run(&program, &has_picture);
    let starts_by_chance = settings.starts_by_chance(&program, &has_picture);
    resources.import(&program, settings.colour_table.as_deref(), sources);
    if let Some(fault) = &settings.fault {
        let at = program.label(SET_UP).map(|label| label.at).unwrap_or_default();
        let error = sources.error(fault.at.or(at), &fault.message);
        error.hint(format!("this runs in {SET_UP}"));
        if fault.at.has_position() {
            error.see(at, "that routine begins here");
        }
    }

    let own_start = named_start(&program, &settings);
    let chosen = options.start.as_ref().map(|name| name.trim_start_matches('@').to_uppercase());
    let chosen = chosen.map(|name| format!("@{name}"));
    let starts = own_start.iter().map(|(name, _)| name).chain(&chosen);
    let starts: Vec<&str> = starts.map(String::as_str).collect();
    let book = Book::new(&program, &starts, settings.swap_quotes);
    let start = book.start(own_start.as_ref().map(|(name, _)| name.as_str()));
    story.start = start.map(PlaceName::from);
    if start.is_none() && chosen.is_none() {
        report_no_start(&book, own_start.as_ref(), sources);
    }

    let remembers = uses_history(&book);
    story.trail = if remembers { settings.history } else { 0 };
    let sequels = add_pages(&mut story, &book, remembers, sources);
    declare_flags(&mut story);
    // BASIC counts in a save's fingerprint with its comments, and a story's names must not.
    let credits = files.first().map_or(Vec::new(), |file| crate::Hlpview.credits(file));
    let credits = HashSet::<_>::from_iter(credits.iter().map(|(at, _)| (at.file, at.line)));
    let code = lines.iter().copied().filter(|(at, _)| !credits.contains(&(at.file, at.line)));
    story.foreign = foreign::source(&book, &Vec::from_iter(code));
    let procedures = book.pieces().any(|(_, piece)| matches!(piece, Piece::Call { .. }));
    let must_run = settings.has_effects || procedures && leaves_memory(&book, &settings);
    let set_up = settings.call.filter(|_| must_run);
    let flag_after_load = book
        .pieces()
        .flat_map(|(_, piece)| piece.choices())
        .any(|choice| choice.destination == Destination::Load && choice.sets.is_some());
    library::install(&mut story, Features { procedures, set_up, flag_after_load, sequels });
    story.presentation = settings.presentation;
    story.presentation.title = story.presentation.title.take().or_else(|| title::of(&story));
    languages::declare(&book, start, &mut story.presentation);

    lint::start_up_faults(&program, &settings.skipped, sources);
    lint::lost_lines(&book, sources);
    if own_start.is_none() && chosen.is_none() {
        lint::passed_over_start(&book, sources);
    }
    if let Some((name, at)) = own_start.as_ref().filter(|_| starts_by_chance) {
        sources
            .warning(*at, format!("RND chooses the first page, but here it is always {name}"))
            .hint("start at a page whose procedure answers with the label")
            .is_for_players = true;
    }
    lint::run_time_faults(&book, options.lint, sources);
    if options.lint {
        let roots = story.start.iter().map(PlaceName::as_str).chain(starts);
        lint::likely_mistakes(&book, &roots.collect::<Vec<_>>(), sources);
    }
    story
}

/// The first page, if the program says which it is, and where it says so.
pub fn named_start(program: &Program, settings: &Settings) -> Option<(String, Span)> {
    let at = |name| program.label(name).map(|label| label.at);
    let english = at(ENGLISH_START).map(|at| (ENGLISH_START.into(), at));
    let set =
        settings.start.clone().map(|name| (name, at(SET_UP).or(settings.call.map(|it| it.1))));
    // A main program may pass on `HLP_START_L$` as it was at first.
    let viewed = settings.viewed.clone().filter(|it| it.0 != ENGLISH_START || english.is_some());
    let set = set.map(|(name, at)| (name, at.unwrap_or_default()));
    set.or(viewed).or_else(|| pushed_start(program)).or(english)
}

fn report_no_start(book: &Book<'_>, named: Option<&(String, Span)>, sources: &mut Sources<'_>) {
    const FORM: &str = "a page is a label, then DATA strings, then DATA \"\"";
    match named {
        Some((name, at)) => {
            let near = nearest(name, book.pages.keys().copied());
            sources
                .error(*at, format!("there is no page {name} to start at"))
                .hint(near.map_or(FORM.into(), |near| format!("did you mean {near}?")))
        }
        None => sources.error(Span::default(), "the book has no page").hint(FORM),
    };
}

/// A history that nothing reads would only tell equal states apart.
fn uses_history(book: &Book<'_>) -> bool {
    let strings = book.strings.keys().map(|&index| &*book.program.data[index].text);
    let mut all = strings.chain(book.fragments.iter().map(String::as_str));
    all.any(|text| text.to_uppercase().contains("@PREV") || text.eq_ignore_ascii_case("PREV"))
}

/// Whether the start-up code changes a variable that a procedure reads.
fn leaves_memory(book: &Book<'_>, settings: &Settings) -> bool {
    !settings.changed.is_empty() && {
        let liveness = Liveness::of(&book.reach);
        settings.changed.iter().any(|&slot| liveness.is_read(slot))
    }
}

/// True if some page needs [`SEQUEL`].
fn add_pages(story: &mut Story, book: &Book<'_>, remembers: bool, sources: &mut Sources) -> bool {
    let lowering = Lowering { has_page: &|label| book.pages.contains_key(label), remembers };
    let mut places = Vec::new();
    let mut sequels = false;
    // The nearest later page with strings of its own, and how many pages that one runs through.
    let (mut next, mut chain) = ("", 0);
    for (index, (&name, label)) in book.pages.iter().enumerate().rev() {
        let (strings, runs_into) = book.segment(index);
        let mut body = Block::new();
        for (_, pieces) in book.strings.range(strings.clone()) {
            match lowering.string(pieces, &[]) {
                Ok(rules) => body.extend(rules),
                Err(fault) => _ = sources.error(fault.at, fault.message).hint("split the string"),
            }
        }
        let sequel = Expr::from(Value::Place(next.into()));
        let mut depth = 0;
        if runs_into.is_some() && chain < LONGEST_CHAIN {
            body.push(Action::Run(sequel, PAGE.into()).at(label.at));
            depth = chain + 1;
        } else if runs_into.is_some() {
            body.push(Action::Set(SEQUEL.into(), sequel).at(label.at));
            sequels = true;
        }
        if !strings.is_empty() || runs_into.is_none() {
            (next, chain) = (name, depth);
        }
        let hooks = Hooks::from([(PAGE.into(), body)]);
        places.push((name.into(), Place { at: label.at, hooks, ..Place::default() }));
    }
    story.places = places.into_iter().rev().collect();
    sequels
}

fn declare_flags(story: &mut Story) {
    let mut flags = indexmap::IndexMap::new();
    story.walk(&mut |node, at| match node {
        Node::Expr(Expr::Variable(name))
        | Node::Statement(Statement { action: Action::Set(name, _), .. }) => {
            let flag = Variable { at, kind: Kind::Flag, ..Variable::default() };
            flags.entry(name.clone()).or_insert(flag);
        }
        _ => {}
    });
    flags.shift_remove(SEQUEL);
    story.variables = flags;
}
