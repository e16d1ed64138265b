//! From a story to MAC source.
//!
//! A story with MAC's own library is lifted back into the author's rules. Any other is translated.

mod lift;
mod limits;
pub(crate) mod names;
pub(crate) mod print;
mod prose;
pub(crate) mod terms;
mod translate;

use std::collections::{HashMap, HashSet};

use indexmap::IndexSet;
use koine_common::losses::stock_commands;
use koine_common::port::{Notes, Porter};
use koine_common::{Credits, Loss, Writer, Written};
use koine_core::Story;
use koine_core::limits::FILE_BYTES;
use koine_core::story::{Expr, Part, Span};
use koine_formatter::Colour;

use self::translate::Translation;
pub(crate) use self::translate::negatives::raise as raise_negatives;
use crate::read::language;
use crate::read::lower::vga;
use crate::syntax::game::Game;
use crate::syntax::vocabulary::variable_key;

impl Writer for crate::Mac {
    fn comment_sign(&self) -> &'static str {
        "|"
    }

    fn porter(&self) -> Option<&dyn Porter> {
        Some(self)
    }

    fn write(&self, furnished: &Story) -> Result<Written, Loss> {
        let story = &*furnished.unfurnished();
        let written = match own(story, Notes::default()) {
            Some(written) => written,
            None => {
                limits::check_size(story)?;
                let Translation { game, legend, mut losses, pictures } = translate::game(story)?;
                losses.extend(limits::losses(story, &game));
                losses.extend(stock_commands(furnished, story));
                let losses = IndexSet::<Loss>::from_iter(losses).into_iter().collect();
                let notes = Notes::with_preface(legend.lines());
                let text = print::source(&game, notes, print::Spacing::Wide, &|_| Vec::new());
                with_credits(Written { text, losses, pictures }, story, &game)
            }
        };
        match written.text.len() <= FILE_BYTES {
            true => Ok(written),
            false => {
                Err(Loss::new("in MAC the story would pass the limit of 64 MiB", Span::default()))
            }
        }
    }
}

/// The author's own rules, if the story has MAC's library and nothing that MAC cannot say.
pub(crate) fn own(story: &Story, notes: Notes) -> Option<Written> {
    let mut game = lift::game(story).take_if(print::is_faithful)?;
    free_keywords(&mut game);
    let pictures = story.pictures().into_keys().map(|path| (path.into(), path.into())).collect();
    let text = print::source(&game, notes, print::Spacing::Wide, &|_| Vec::new());
    Some(with_credits(Written { text, losses: Vec::new(), pictures }, story, &game))
}

/// Adds, as comments, those of the story's names that the game does not tell.
pub(crate) fn with_credits(mut written: Written, story: &Story, game: &Game) -> Written {
    let mut credits = Credits::of(&story.presentation);
    credits.names.title.take_if(|title| !title.contains('|'));
    credits.names.language.take_if(|tag| Some(tag.as_str()) == language::of(game));
    credits.write(&mut written, 0, "| ");
    written
}

/// Renames a variable such as `dark` if the rules use that condition too, as they can through a
/// keywords file.
fn free_keywords(game: &mut Game) {
    let mut bare = HashSet::new();
    game.terms(&mut |term| {
        let entry = term.keyword.signature();
        let is_outranked = entry.slots.is_empty() && entry.yields_to_variable();
        bare.extend(is_outranked.then(|| term.keyword.spelling()));
    });
    let keys: HashSet<String> = game.variables.iter().map(|(_, name)| variable_key(name)).collect();
    let mut renamed = HashMap::new();
    for (_, name) in
        game.variables.iter_mut().filter(|(_, name)| bare.contains(&*variable_key(name)))
    {
        let new = (2..)
            .map(|suffix| format!("{name}{suffix}"))
            .find(|new| !keys.contains(&variable_key(new)));
        let new = new.unwrap_or_default();
        renamed.insert(std::mem::replace(name, new.clone()), new);
    }
    for part in game.texts_mut().flat_map(|text| &mut text.parts) {
        if let Part::Number(Expr::Variable(name), _) = part
            && let Some(new) = renamed.get(name.as_str())
        {
            *name = new.as_str().into();
        }
    }
}

fn nearest_vga(colour: Colour) -> u8 {
    let distance = |number: &u8| {
        let other = vga(*number);
        let channels =
            [(colour.red, other.red), (colour.green, other.green), (colour.blue, other.blue)];
        channels.into_iter().map(|(a, b)| u32::from(a.abs_diff(b)).pow(2)).sum::<u32>()
    };
    (0..16).min_by_key(distance).unwrap_or_default()
}
