//! Rewrites from [`Story`](koine_core::Story) to `Story` that several writers need.
//!
//! A lowering pass replaces a [`Form`] by simpler ones, and the story plays as before. A writer clones
//! the story, runs the passes for the forms that its language lacks in the order of `Form`'s variants, and
//! names the others to [`check_forms`]. [`lower_typed_nouns`], [`two_words_to_keywords`], [`drop_orders`]
//! and [`lower_player`] come first. A pass that only one writer needs lives with that writer, and [`edit`] helps to write it.
//!
//! The passes write every case that might occur, and [`simplify`] keeps those that can. Run it after
//! a few passes and before [`unwind`], whose flag hides what an early return had ruled out. It also
//! lowers groups and [binds arguments](bind_arguments). [`remove_dead`] only tidies.
//!
//! Afterwards `Value::Nothing` may stand for the number 0, `Not` stands only on single tests, and a
//! condition that throws dice may hold `Condition::NEVER`. [`Names`] and [`Numbering`] give what is
//! left its names and numbers in the target.

mod alike;
mod arguments;
pub mod edit;
mod flow;
mod foreign;
mod forms;
mod holders;
mod hooks;
mod links;
mod loops;
mod names;
mod player;
mod scope;
mod text;
mod trail;
mod two_words;
mod unwind;

pub use alike::{alike_things, choose_among_alike};
pub use arguments::bind_arguments;
pub use flow::{MustBeConstant, Outside, Summaries, Survey, ValueKind};
pub use flow::{negate, remove_dead, simplify, specialise, survey};
pub use foreign::drop_foreign;
pub use forms::{Form, check_forms};
pub use holders::{lower_counts, lower_swaps};
pub use hooks::lower_hooks;
pub use links::{lower_links, most_links};
pub use loops::unroll;
pub use names::{NameRules, Names, Numbering};
pub use player::{drop_orders, lower_player};
pub use scope::lower_scope;
pub use text::{Wording, is_plain, lower_texts};
pub use trail::lower_trail;
pub use two_words::{lower_typed_nouns, sign_losses, two_words_to_keywords, up_to_sign};
pub use unwind::{Stops, unwind};
