//! Gives a story with another library the shapes that TAG can say.
//!
//! The story's own turn is carried over as actions and run from `Anfang`, `Vorher` and `Nachher`.
//! TAG's built-in commands and descriptions never come into play, so the replies stay the same.

mod commands;
mod empty_lines;
pub(crate) mod operands;
pub(crate) mod spellings;
mod texts;
mod tidy;
mod turn;
mod unsayable;

use koine_common::Loss;
use koine_common::passes::{self, Form, Outside};
use koine_core::Story;
use koine_core::story::*;

pub(crate) use self::unsayable::lost_settings;

const FORMS: &[Form] = &[Form::Template, Form::ForEach, Form::Call, Form::Else, Form::World];

pub(super) fn convert(source: &Story) -> Result<(Story, Vec<Loss>), Loss> {
    if matches!(source.grammar, Grammar::Sentences(_)) {
        let message = "a story that parses sentences can be written as TAG only with TAG's library";
        return Err(Loss::new(message, Span::default()));
    }
    let mut story = source.clone();
    let mut losses = passes::drop_foreign(&mut story);
    losses.extend(commands::losses(&story));
    losses.extend(empty_lines::collapse(&mut story));
    losses.extend(passes::lower_typed_nouns(&mut story));
    losses.extend(passes::two_words_to_keywords(&mut story));
    story.lower_groups();
    passes::bind_arguments(&mut story);
    passes::lower_trail(&mut story);
    passes::lower_links(&mut story);
    losses.extend(unsayable::remove(&mut story));
    tidy::hooks_to_actions(&mut story);
    passes::lower_scope(&mut story);
    tidy::rules(&mut story);
    tidy::nest_costly_tests(&mut story);
    passes::lower_counts(&mut story);
    passes::lower_swaps(&mut story);
    passes::unroll(&mut story, &|members, _| members != Members::Things);
    tidy::returns_to_cases(&mut story);
    let phases = turn::Phases::unwound(&mut story);
    operands::lower(&mut story);
    passes::remove_dead(&mut story, &Outside { routines: phases.routines(), ..Outside::default() });

    let command = commands::declare(&mut story, &mut losses);
    phases.connect(&mut story, command);
    texts::lower(&mut story);
    tidy::rules(&mut story);
    declare_all(&mut story);
    passes::check_forms(&story, FORMS)?;
    losses.sort_by_key(|loss| loss.at);
    Ok((story, losses))
}

/// What was the source's library is now the author's to edit.
fn declare_all(story: &mut Story) {
    for variable in story.variables.values_mut() {
        variable.library = false;
    }
    story.attributes.values_mut().for_each(|attribute| attribute.library = false);
    story.states.values_mut().for_each(|state| state.library = false);
    story.verbs.values_mut().for_each(|verb| verb.library = false);
    story.routines.values_mut().for_each(|routine| routine.library = false);
    for (name, direction) in &mut story.directions {
        // A direction prints as its first word.
        let label = Some(direction.label.excerpt()).filter(|label| !label.is_empty());
        (direction.library, direction.spellings) = (false, vec![label.unwrap_or(name.to_string())]);
    }
}
