//! Ports from and to MAC.
//!
//! `draft` takes MAC's library out of a game. The other modules put a draft on top of it:
//!
//! 1. `keywords` or `sentences` makes two lists of rules of the turn, and finds the words.
//! 2. `constants` gives each test, change and text a case for each thing that it can be about.
//! 3. `cells` keeps what MAC's world lacks in variables.
//! 4. `rules`, `operations` and `sections` write the game.

mod cells;
mod constants;
mod draft;
mod jumps;
mod keywords;
mod operations;
mod rules;
mod sections;
mod sentences;
mod words;

use koine_common::port::{Draft, Notes, Porter, Standard};
use koine_common::{Commentary, Dialect, Loss, Writer, Written};
use koine_core::story::*;

use self::constants::Constants;
pub(crate) use self::draft::draft;
use crate::library::verb;
use crate::syntax::game::Game;
use crate::write;
use crate::write::print::{self, Spacing};

/// MAC's reserved verbs.
const STANDARD_VERBS: [(Standard, i32); 11] = [
    (Standard::Inventory, verb::INVENTORY),
    (Standard::Look, verb::DESCRIBE),
    (Standard::Examine, verb::EXAMINE),
    (Standard::Take, verb::GET),
    (Standard::Drop, verb::DROP),
    (Standard::Wear, verb::WEAR),
    (Standard::Remove, verb::REMOVE),
    (Standard::Wait, verb::WAIT),
    (Standard::Save, verb::SAVE),
    (Standard::Load, verb::LOAD),
    (Standard::Quit, verb::QUIT),
];

/// The number of the first verb that is the author's.
const FIRST_OWN_VERB: i32 = 30;

/// A text that names the command's thing takes a message for each thing. These are the most that one
/// text may take: the first with which the port is short enough counts.
const MOST_CASES: [usize; 6] = [128, USUAL_CASES, 24, 16, 12, 8];
/// The same for a port that is too long with any of those, or whose source has no known length.
const USUAL_CASES: usize = 32;

fn reserved_verb(standard: Standard) -> Option<i32> {
    STANDARD_VERBS.iter().find(|(known, _)| *known == standard).map(|&(_, number)| number)
}

/// The two lists of rules.
#[derive(Clone, Default)]
struct Sections {
    events: Block,
    actions: Block,
}

/// A game whose words are settled, and whose rules are still a draft's.
#[derive(Clone)]
struct Plan {
    draft: Draft,
    game: Game,
    sections: Sections,
    /// The number of each direction that has one.
    ways: indexmap::IndexMap<DirectionName, i32>,
}

/// How the words that MAC finds become the draft's command.
enum Parser {
    Keywords(keywords::Typed),
    Sentences(Box<sentences::Parser>),
}

impl Porter for crate::Mac {
    fn annotate(&self, story: &Story, commentary: &Commentary) -> Option<Result<Written, Loss>> {
        let notes = Notes::attach(story, None, commentary);
        // An edited `.ron` may have MAC's library and yet more than MAC can say.
        let written = || write::own(story, notes).map_or_else(|| self.write(story), Ok);
        (story.library.name == self.name()).then(written)
    }

    fn port(&self, mut draft: Draft) -> Result<Written, Loss> {
        draft.losses.extend(write::raise_negatives(&mut draft.story));
        let (plan, parser) = match draft.story.grammar {
            Grammar::Sentences(_) => {
                let (plan, parser) = sentences::plan(draft);
                (plan, Parser::Sentences(Box::new(parser)))
            }
            _ => {
                let (plan, typed) = keywords::plan(draft);
                (plan, Parser::Keywords(typed))
            }
        };
        let write = |most, spacing| write_plan(&plan, &parser, most, spacing);
        let mut usual = write(USUAL_CASES, Spacing::Wide)?;
        let is_whole = !usual.losses.iter().any(|loss| loss.message == constants::NAMES_LOST);
        if plan.draft.source_lines == 0 || is_whole && plan.draft.fits(&usual) {
            return Ok(usual);
        }
        for most in MOST_CASES.into_iter().skip(is_whole.into()) {
            let written = write(most, Spacing::Close)?;
            if plan.draft.fits(&written) {
                return Ok(written);
            }
            // No text is given up for a port that is too long anyway.
            if most <= USUAL_CASES && written.losses == usual.losses {
                usual = written;
            }
        }
        Ok(usual)
    }
}

fn write_plan(
    plan: &Plan,
    parser: &Parser,
    most_cases: usize,
    spacing: Spacing,
) -> Result<Written, Loss> {
    let (mut sections, mut found) = Constants::settle(&plan.draft, &plan.sections, most_cases)?;
    let mut game = plan.game.clone();
    match parser {
        Parser::Keywords(typed) => typed.connect(plan, &mut sections),
        Parser::Sentences(parser) => parser.connect(plan, &mut sections, &mut found),
    }
    cells::lower(plan, &mut sections, &mut found);
    let legend = sections::fill(plan, &sections, &mut found, &mut game);
    let text = print::source(&game, plan.draft.notes.clone(), spacing, &|term| legend.name(term));
    let losses = [plan.draft.losses.clone(), found.losses].concat();
    Ok(write::with_credits(
        Written { text, losses, pictures: Vec::new() },
        &plan.draft.story,
        &game,
    ))
}
