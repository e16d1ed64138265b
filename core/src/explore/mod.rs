//! Finds a story's endings, dead ends and unreached parts.
//!
//! [`solve`] has three methods, which `phases` runs in turn. The *relaxed reading* (`relaxed`) proves
//! what cannot happen, and the *guided search* (`guided`) finds ways, both in a game of any size. All
//! else here is the *complete search*, an explicit-state model checker.
//!
//! A *state* is a moment at which the story waits for input. A *step* is one input with one outcome
//! of the dice, run on the real [`Machine`]. It searches the states breadth first, and reads
//! its findings off the graph. Each [`Reduction`] makes that search smaller or quicker.
//!
//! Most of them rest on *abstraction refinement*. A state keeps only the values that are thought to
//! matter, and the machine gets a *symbol* in place of each other one. Symbols can be copied and
//! printed. A run that needs the value behind one is discarded, and yields a *refinement*: keep that
//! value too. The search then starts a new *pass*. A pass that yields no refinement never depended on
//! what it left out, so a poor first guess costs time but no result.
//!
//! Things are treated in a like way. The search leaves out moves that seem not to matter, and *probes*
//! test that by trying inputs with the things elsewhere. After a complete pass, a *venture* may allow
//! more moves to settle a doubt. If it grows too large, the earlier report stands.
//!
//! | Module | Its job |
//! |---|---|
//! | `options`, `report` | What goes in and what comes out |
//! | `budget` | How long a search may go on |
//! | `origin` | Where the searches begin, and playing a route from there as proof |
//! | `analysis` | Static analysis: the first guess at what matters |
//! | `things` | The first guess at which things are wanted, and which are alike |
//! | `symmetry` | The one state that stands for all in which alike things have changed places |
//! | `abstraction` | What a pass keeps of a state, and the refinements of that |
//! | `symbol` | Symbols, encoded as reserved numbers |
//! | `keys` | Abstract states as short byte strings, and back |
//! | `goal` | Matching the goal against a step's text |
//! | `graph`, `search` | The state graph, and the complete search that builds it |
//! | `step` | The successor function, `Stepper`. It suits any order of search |
//! | `step::inputs` | The commands and links that a state offers |
//! | `step::trials` | Going through them |
//! | `step::symbolic` | Commands whose words are chosen only when a rule tests them |
//! | `step::dice` | Enumerating the outcomes of the dice |
//! | `step::run` | Running one input, and turning each run into a step |
//! | `step::monitor` | The machine's observer, which records what a run does |
//! | `step::sightings`, `step::footprint` | What it has asked about things, and about any cell |
//! | `step::evaluator` | Comparisons and arithmetic on symbols |
//! | `step::coverage` | The texts and places that were reached |
//! | `step::merging` | Dropping a run that joins an earlier one |
//! | `step::command_memo`, `step::tail_memo` | Skipping runs, and ends of runs, whose result is known |
//! | `step::detours` | Leaving out a step that only does what another does, such as a declined dialogue |
//! | `step::what_if` | Running a probe |
//! | `step::drops`, `step::probes` | Which drops are needless, and testing that |
//! | `step::unwanted`, `step::orders` | Testing that no rule wants a thing, and that the order of alike things does not matter |
//! | `step::reliance` | Recording which steps need which things |
//! | `findings` | From the last pass to the [`Report`] |
//! | `findings::dead_ends`, `findings::unreached` | Those parts of it |
//! | `findings::hazards`, `findings::left_behind` | Where leaving a thing behind may be fatal, and whether it is |
//! | `findings::ventures` | Choosing the next venture |
//! | `findings::routes` | Finding the inputs and a seed for a path |
//!
//! What is fixed during a pass is in `Context`. What a pass produces is in `Graph`, `Totals` and
//! `Coverage`. All else is a cache or scratch space that is private to `step`.
//!
//! The tests compare each reduction with a plain search on generated stories.

mod abstraction;
mod analysis;
mod budget;
mod findings;
mod goal;
mod graph;
mod guided;
mod keys;
mod options;
mod origin;
mod phases;
mod relaxed;
mod report;
mod search;
mod step;
mod symbol;
mod symmetry;
#[cfg(test)]
mod tests;
mod things;

use std::sync::Arc;

use crate::compile::layout::Layout;
use crate::machine::state::ForeignState;
use crate::{Datum, Fault, Machine};
use abstraction::{Abstraction, Precision, Refinement};
use analysis::Analysis;
use budget::Allowance;
pub use budget::{Budget, Clock, WORK_PER_SECOND};
use goal::Goal;
pub use options::{Options, Prelude, Reduction};
use origin::Origin;
pub use report::*;
use symbol::Symbol;

/// Explores the story. Under a [`Budget::Work`] the same story and options give the same report.
///
/// It fails only if the story cannot begin, or cannot go on after the [`Prelude`].
pub fn solve(
    machine: &Arc<Machine>,
    options: &Options,
    progress: &mut dyn FnMut(Progress),
) -> Result<Report, Fault> {
    let origin = Origin::new(machine, options.from.as_ref())?;
    let mut report = phases::run(&origin, options, progress);
    origin.account_for_prelude(&mut report);
    Ok(report)
}

/// What is fixed during a pass.
#[derive(Clone, Copy)]
pub(crate) struct Context<'a> {
    machine: &'a Arc<Machine>,
    layout: &'a Layout,
    origin: &'a Origin,
    options: &'a Options,
    goal: Option<&'a Goal>,
    analysis: &'a Analysis,
    abstraction: &'a Abstraction,
}

impl Context<'_> {
    /// Whether this variable of the extension can affect a later call, or be printed in the goal.
    fn is_live(&self, name: &str, datum: &Datum) -> bool {
        let is_text = matches!(datum, Datum::Text(_) | Datum::Texts(_));
        self.goal.is_some_and(|goal| is_text || goal.has_digits())
            || !self.options.uses(Reduction::DeadMemory)
            || self.machine.environment.extension.as_ref().is_none_or(|own| own.is_live(name))
    }

    fn live_part(&self, foreign: &ForeignState) -> ForeignState {
        let mut live = foreign.clone();
        live.memory.retain(|name, datum| self.is_live(name, datum));
        live
    }
}
