//! What the successor function does about things that are alike.

use super::*;

impl Stepper<'_> {
    /// By id: the latest thing before it of its kind that has the same lot in the source, or nothing.
    /// It is empty if there are no such twins.
    pub(super) fn twins(&self) -> Vec<Id> {
        let (cells, mut twins) = (&self.source.world.cells[..], Vec::new());
        for kind in &self.keys.symmetry().kinds {
            for pair in kind.sorted(cells).windows(2) {
                if kind.compare((cells, pair[0]), (cells, pair[1])).is_eq() {
                    twins.resize(self.context.layout.ids.range(Class::Thing).end as usize, NOTHING);
                    twins[pair[1] as usize] = pair[0];
                }
            }
        }
        twins
    }

    /// Checks that it does not matter which of the alike things has which lot.
    ///
    /// The rules are the same for each, but one may pick the first that fits. If those that fit have
    /// different lots, it then picks another lot when they are sorted than when they are reversed.
    pub(super) fn check_orders(&mut self) {
        let things = &self.context.abstraction.things;
        for index in 0..self.keys.symmetry().kinds.len() {
            let (symmetry, cells) = (self.keys.symmetry(), &self.source.world.cells);
            let kind = &symmetry.kinds[index];
            let thing = kind.members[0];
            if !things[thing].is_picked
                || kind.is_as_in(cells, &things.home)
                || symmetry.singled_out(cells).is_some()
            {
                continue;
            }
            let (real, sorted) = (cells.clone(), kind.sorted(cells));
            let orders = [sorted.iter().rev().copied().collect(), sorted].map(|givers: Vec<Id>| {
                let mut cells = real.clone();
                kind.deal(kind.members.iter().copied().zip(givers), &real, &mut cells);
                cells
            });
            for cells in orders.into_iter().filter(|cells| *cells != real) {
                self.source.world.cells = cells;
                let steps = self.run_probe(Probe::default(), Selection::All);
                if self.outcomes(&steps) != self.outcomes(self.steps.iter().chain(&self.omitted)) {
                    self.suspicions.push(Refinement::TellApart(thing));
                }
            }
            self.source.world.cells = real;
        }
    }

    /// Where the steps lead. At a question, a state names the very things that its turn deals with.
    fn outcomes<'s>(&self, steps: impl IntoIterator<Item = &'s Step>) -> BTreeSet<(&[u8], bool)> {
        let outcomes = steps.into_iter().map(|step| (self.key(step), step.prints_goal));
        outcomes.filter(|(key, _)| !matches!(self.keys.awaits(key), Awaits::Answer(..))).collect()
    }
}

/// Whether the sentence names a thing where an earlier twin would do as well.
pub fn is_repeat(command: &Command, twins: &[Id]) -> bool {
    let named = [Field::Actor, Field::First, Field::Second].map(|field| command[field]);
    let passes_over = |(index, &thing): (usize, &Id)| {
        let twin = twins.get(thing as usize).copied().unwrap_or(NOTHING);
        twin != NOTHING && !named[..index].contains(&twin)
    };
    named.iter().enumerate().any(passes_over)
}
