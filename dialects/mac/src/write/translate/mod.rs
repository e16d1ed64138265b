//! Any story as a MAC game.
//!
//! MAC's own verbs, objects and descriptions would answer in their own way, so the game uses none
//! of them. The shared passes and `flatten` reduce the story to tests and stores of numbers; `sentences`
//! and `fields` put the command into variables, `lines` joins prints into whole lines, and `emit` writes
//! the rules.

mod emit;
mod fields;
mod flatten;
mod lines;
mod losses;
pub(super) mod negatives;
mod sentences;

use koine_common::Loss;
use koine_common::passes::edit::{Additions, call_of, replace_statements};
use koine_common::passes::{self, Form, Outside, Stops, Summaries, Wording};
use koine_core::story::*;

use super::limits;
use crate::syntax::game::Game;

/// A routine with no more statements than this is copied to each of its callers.
const LARGEST_COPIED: usize = 24;
/// A book shares little but the numbering of links, and reads best with no calls left at all.
const LARGEST_COPIED_IN_BOOK: usize = 120;

pub struct Translation {
    pub game: Game,
    /// What the numbers in the rules stand for.
    pub legend: String,
    pub losses: Vec<Loss>,
    /// Each picture's path in the story and in the game.
    pub pictures: Vec<(String, String)>,
}

/// The verbs and words that the player of the game can type.
pub struct Typed {
    verbs: Vec<VerbName>,
    words: Vec<WordName>,
}

pub fn game(source: &Story) -> Result<Translation, Loss> {
    if source.start.is_none() {
        return Err(Loss::new("a MAC game needs a location to start in", Span::default()));
    }
    let mut story = source.clone();
    story.turn.view = None;
    let mut losses = passes::drop_foreign(&mut story);
    losses.extend(passes::lower_typed_nouns(&mut story));
    losses.extend(passes::two_words_to_keywords(&mut story));
    losses.extend(passes::drop_orders(&mut story));
    passes::lower_player(&mut story);
    losses.extend(negatives::raise(&mut story));
    losses.extend(losses::remove_unsayable(&mut story));
    passes::lower_trail(&mut story);
    limits::check_numbering(&mut story, "links", passes::lower_links)?;
    replace_statements(&mut story, &mut |statement, out| {
        out.extend((statement.action != Action::Clear).then_some(statement))
    });
    let typed = match story.grammar {
        Grammar::Sentences(_) => sentences::to_keywords(&mut story, &mut losses),
        _ => fields::copy(&mut story, &mut losses),
    };
    let is_book = source.grammar == Grammar::Links;
    let place = reduce(
        &mut story,
        if is_book { LARGEST_COPIED_IN_BOOK } else { LARGEST_COPIED },
        &mut losses,
    )?;
    passes::check_forms(&story, &[Form::Service])?;
    losses.extend(losses::ranges(&story));
    if matches!(source.grammar, Grammar::TwoWords(_)) {
        let message =
            "MAC's LOAD prints only a room's text, and in the dark that of the last lit room";
        losses.push(Loss::new(message, Span::default()));
    }
    emit::game(source, &story, &typed, &place, losses)
}

/// Leaves three routines without calls or `else`, and returns the variable for the player's place.
fn reduce(
    story: &mut Story,
    largest_copied: usize,
    losses: &mut Vec<Loss>,
) -> Result<VariableName, Loss> {
    // The start and the first `prepare` are both events, and `halt` would end both.
    if story.turn.start.is_some() && story.turn.prepare.is_some() {
        let mut additions = Additions::to(story);
        let start = vec![Action::Attempt(call_of(&story.turn.start)).into()];
        story.turn.start = Some(additions.routine("whole start", start));
        additions.finish(story);
    }
    flatten::count_through_things(story);
    passes::unroll(story, &|_, _| true);
    passes::lower_hooks(story);
    passes::lower_scope(story);
    let place = flatten::place_to_variable(story);
    replace_statements(story, &mut |statement, out| {
        out.extend((!matches!(statement.action, Action::Go(_))).then_some(statement))
    });
    let outside = Outside { variables: vec![place.clone()], ..Outside::default() };
    // Most of a thing's own texts turn out to be about that thing, and then need no cases.
    passes::simplify(story, &outside);
    passes::lower_texts(story, &outside, Wording::WholePhrases);
    passes::lower_counts(story);
    passes::lower_swaps(story);
    passes::unroll(story, &|_, _| true);
    flatten::expand(story, &outside, &flatten::is_subscript);
    flatten::world_to_variables(story, &|_| true);
    passes::simplify(story, &outside);
    drop_idle_returns(story);
    passes::unwind(story, Stops::KeepOutermost);
    flatten::inline(story, largest_copied);
    passes::simplify(story, &outside);
    losses.extend(lines::complete(story));
    passes::simplify(story, &outside);
    losses.extend(limits::check_numbering(story, "calls", flatten::merge_calls)?);
    passes::remove_dead(story, &outside);
    flatten::remove_else(story);
    Ok(place)
}

/// The variable and the constants of a rule such as `if x is a or b`, with no `else`.
fn case_of(statement: &Statement) -> Option<(&VariableName, &[Expr])> {
    match &statement.action {
        Action::If(Condition::Is(Expr::Variable(name), values), _, otherwise)
            if otherwise.is_empty() =>
        {
            values.iter().all(|value| matches!(value, Expr::Value(_))).then_some((name, values))
        }
        _ => None,
    }
}

fn stores(node: Node<'_>, variable: &VariableName) -> bool {
    node.does(|effect| matches!(effect, Effect::Writes(Lvalue::Variable(it), _) if it == variable))
}

/// A routine that only chooses by one variable need not return from a case that leaves the
/// variable alone. That spares each of its cases a test of a flag.
fn drop_idle_returns(story: &mut Story) {
    let summaries = Summaries::of(story);
    for position in 0..story.routines.len() {
        let body = &story.routines[position].body;
        let Some(cases) = body.iter().map(case_of).collect::<Option<Vec<_>>>() else { continue };
        let Some(&(subject, _)) = cases.first() else { continue };
        let mut seen = std::collections::HashSet::new();
        let is_choice = cases.iter().all(|(name, values)| {
            *name == subject && values.iter().all(|value| seen.insert(value))
        });
        if is_choice && !summaries.changes(story, Node::Block(body), subject) {
            for case in &mut story.routines[position].body {
                if let Action::If(_, then, _) = &mut case.action {
                    then.pop_if(|last| last.action == Action::Return);
                }
            }
        }
    }
}
