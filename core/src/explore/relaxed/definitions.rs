//! The rules that define literals, transfers, scope and light in terms of facts.

use super::atoms::{Atom, Interval, Sense, Wanted};
use super::rules::{Writer, is};
use crate::compile::ids::{CARRIED, Class, Id, NOTHING, WORN};
use crate::compile::layout::{CLOSED, Column, HERE, HOLDERS, STATES};
use crate::story::Role;

/// In a larger domain, the literals that exclude one value share their clauses.
const SMALL_DOMAIN: usize = 6;

impl Writer<'_> {
    pub fn define(&mut self, atom: Atom) {
        let fact = |this: &Self, cell, index: u32| {
            this.atoms.domain(cell).get(index as usize).map(|&values| Atom::Value(cell, values))
        };
        match atom {
            Atom::Passes(cell, Wanted::Not(value))
                if self.atoms.domain(cell).len() > SMALL_DOMAIN =>
            {
                let before =
                    self.atoms.domain(cell).iter().take_while(|it| it.single() != Some(value));
                let before = before.count() as u32;
                self.add(atom, &[Atom::Among(cell, before)]);
                self.add(atom, &[Atom::Beyond(cell, before + 1)]);
            }
            Atom::Passes(cell, wanted) => {
                for values in Vec::from_iter(self.atoms.passing(cell, wanted)) {
                    self.add(atom, &[Atom::Value(cell, values)]);
                }
            }
            Atom::Among(cell, count @ 1..) if let Some(last) = fact(self, cell, count - 1) => {
                self.add(atom, &[last]);
                self.add(atom, &[Atom::Among(cell, count - 1)]);
            }
            Atom::Beyond(cell, count) if let Some(first) = fact(self, cell, count) => {
                self.add(atom, &[first]);
                self.add(atom, &[Atom::Beyond(cell, count + 1)]);
            }
            Atom::Transfer(transfer) => {
                for values in self.atoms.domain(transfer.from).to_vec() {
                    for result in transfer.results(values) {
                        let old = Atom::Value(transfer.from, values);
                        self.add(Atom::Value(transfer.to.cell, result), &[atom, old]);
                    }
                }
            }
            Atom::Near(thing, Some(place), sense) => self.define_near(thing, place, sense),
            Atom::Near(thing, None, sense) => {
                self.define_somewhere(atom, thing, |place| Atom::Near(thing, Some(place), sense));
            }
            Atom::InScope(thing, Some(place), sense) => {
                self.add(atom, &[Atom::Near(thing, Some(place), sense), Atom::Lit(place)]);
                self.add(atom, &[Atom::Near(thing, Some(NOTHING), sense)]);
            }
            Atom::InScope(thing, None, sense) => {
                self.define_somewhere(atom, thing, |place| {
                    Atom::InScope(thing, Some(place), sense)
                });
            }
            Atom::Lit(place) => {
                self.add_if(atom, self.layout.role(Role::Dark), place, |dark| dark == 0, None);
                let light = self.layout.role(Role::Light);
                for thing in light.owners() {
                    let is_near = Atom::Near(thing, Some(place), Sense::Sight);
                    self.add_if(atom, light, thing, |light| light != 0, Some(is_near));
                }
            }
            Atom::Luck(_) => self.add(atom, &[]),
            _ => {}
        }
    }

    /// Adds a rule for each of the owner's values in the column that may pass the test.
    fn add_if(
        &mut self,
        head: Atom,
        column: &Column,
        owner: Id,
        test: impl Fn(i32) -> bool,
        also: Option<Atom>,
    ) {
        let Some(cell) = column.cell(owner) else {
            if test(column.initial(owner)) {
                self.add(head, also.as_slice());
            }
            return;
        };
        for values in self.atoms.domain(cell).to_vec() {
            if values.single().is_none_or(&test) {
                self.add(head, &[also.as_slice(), &[Atom::Value(cell, values)]].concat());
            }
        }
    }

    fn holders(&self, thing: Id) -> Vec<Interval> {
        let cell = self.layout.column(HOLDERS).cell(thing);
        cell.map_or(Vec::new(), |cell| self.atoms.domain(cell).to_vec())
    }

    /// With no place, only what the player has is near.
    fn define_near(&mut self, thing: Id, place: Id, sense: Sense) {
        let (layout, head) = (self.layout, Atom::Near(thing, Some(place), sense));
        let Some(cell) = layout.column(HOLDERS).cell(thing) else { return };
        for values in self.holders(thing) {
            let is_there = Atom::Value(cell, values);
            match values.single() {
                None | Some(CARRIED | WORN) => self.add(head, &[is_there]),
                Some(holder) if holder == place && place != NOTHING => self.add(head, &[is_there]),
                Some(holder) if layout.ids.is(Class::Thing, holder) => {
                    let is_exposed = Atom::Exposed(thing, holder, sense);
                    if self.atoms.find(is_exposed).is_none() {
                        let is_open = |state| layout.column(CLOSED).initial(state) == 0;
                        let shows = |clear| clear != 0 && sense == Sense::Sight;
                        self.add_if(is_exposed, layout.column(STATES), holder, is_open, None);
                        self.add_if(
                            is_exposed,
                            layout.role(Role::OnTop),
                            thing,
                            |it| it != 0,
                            None,
                        );
                        self.add_if(
                            is_exposed,
                            layout.role(Role::Transparent),
                            holder,
                            shows,
                            None,
                        );
                    }
                    self.add(head, &[is_there, is_exposed, Atom::Near(holder, Some(place), sense)]);
                }
                Some(_) => {}
            }
        }
    }

    /// The atom holds if its form for one place does, and the player can be there.
    fn define_somewhere(&mut self, atom: Atom, thing: Id, at: impl Fn(Id) -> Atom) {
        let (ids, holders) = (&self.layout.ids, self.holders(thing));
        let holders = Vec::from_iter(
            holders.iter().map(|it| it.single().filter(|&it| !ids.is(Class::Thing, it))),
        );
        let places: Vec<Id> = match holders.contains(&None) {
            true => ids.range(Class::Place).collect(),
            false => holders.into_iter().flatten().filter(|&it| ids.is(Class::Place, it)).collect(),
        };
        self.add(atom, &[at(NOTHING)]);
        places.into_iter().for_each(|place| self.add(atom, &[at(place), is(HERE, place)]));
    }
}
