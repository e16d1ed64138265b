//! Rewrites from [`Story`](koine_core::Story) to `Story` that several writers need.
//!
//! Each leaves a story that plays as before, says less, and needs less of its target. A writer
//! clones the story, runs the passes for what its language lacks in this order, and prints the rest.
//!
//! | Pass | What is gone afterwards |
//! |---|---|
//! | [`drop_foreign`] | `Foreign` |
//! | [`lower_typed_nouns`] | `TypedNoun` |
//! | [`two_words_to_keywords`] | `Grammar::TwoWords` |
//! | [`lower_trail`] | `Remember`, `Retrace`, `CanRetrace` |
//! | [`lower_links`] | `Offer`: links are typed by number |
//! | [`lower_texts`] | Every part but plain words, controls, digits, pictures and music |
//! | [`lower_scope`], [`lower_counts`], [`lower_swaps`] | `Visible`, `Reachable`, `Lit`; `Count`; `Swap` |
//! | [`unroll`] | `ForEach` |
//! | [`lower_hooks`] | Hooks, `Run`, `HasHook` |
//! | [`split_by_verb`] | Tests of the verb, once simplified |
//! | [`place_to_variable`] | `Here` |
//! | [`expand`] | Variables in the [`Slot`]s where the target needs constants |
//! | [`world_to_variables`] | Changing holders, states, attributes or exits |
//! | [`unwind`] | `Return`, `Attempt`, `Stop` |
//! | [`inline`], [`merge_calls`] | `Call`: first where that is cheap, then all |
//! | [`remove_else`] | The second block of `If` |
//!
//! The passes write every case that might occur, and [`simplify`] keeps those that can. Run it after
//! a few passes and before `unwind`, whose flag hides what an early return had ruled out. It also
//! lowers groups and [binds arguments](bind_arguments). [`remove_dead`] only tidies.
//!
//! Afterwards `Value::Nothing` may stand for the number 0, `Not` stands only on single tests, and a
//! condition that throws dice may hold `Condition::NEVER`. [`Names`] and [`Numbering`] give what is
//! left its names and numbers in the target; [`edit`] helps to write a further pass.

mod branches;
pub mod calls;
pub mod edit;
mod flow;
mod foreign;
mod hooks;
mod inline;
mod links;
mod loops;
mod merge;
mod names;
mod scope;
mod text;
mod trail;
mod two_words;
mod unwind;
mod verbs;
mod world;

pub use branches::remove_else;
pub use calls::bind_arguments;
pub use flow::{Outside, Slot, expand, negate, remove_dead, simplify};
pub use foreign::drop_foreign;
pub use hooks::lower_hooks;
pub use inline::inline;
pub use links::lower_links;
pub use loops::unroll;
pub use merge::merge_calls;
pub use names::{NameRules, Names, Numbering};
pub use scope::{lower_counts, lower_scope, lower_swaps};
pub use text::{Wording, is_plain, lower_texts};
pub use trail::lower_trail;
pub use two_words::{lower_typed_nouns, sign_losses, two_words_to_keywords, up_to_sign};
pub use unwind::{Stops, unwind};
pub use verbs::split_by_verb;
pub use world::{Aspect, place_to_variable, world_to_variables};
