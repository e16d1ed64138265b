//! What the player can see and touch.

use crate::compile::ids::{CARRIED, Class, Id, WORN};
use crate::compile::layout::{CLOSED, HERE, HOLDERS, Layout, STATES};
use crate::limits;
use crate::story::Role;

/// A world, seen from where the player is.
#[derive(Clone, Copy)]
pub(crate) struct Scope<'a> {
    pub layout: &'a Layout,
    pub cells: &'a [i32],
}

impl Scope<'_> {
    pub(crate) fn is_visible(self, thing: Id) -> bool {
        self.outermost(thing, true).is_some_and(|holder| self.is_at_hand(holder))
    }

    pub(crate) fn is_reachable(self, thing: Id) -> bool {
        self.outermost(thing, false).is_some_and(|holder| self.is_at_hand(holder))
    }

    pub(crate) fn is_dark_place(self) -> bool {
        self.has(self.cells[HERE as usize], Role::Dark)
    }

    pub(crate) fn is_lit(self) -> bool {
        let mut lights = self.layout.role(Role::Light).owners();
        !self.is_dark_place()
            || lights.any(|thing| self.has(thing, Role::Light) && self.is_visible(thing))
    }

    fn is_at_hand(self, holder: Id) -> bool {
        holder == CARRIED || holder == WORN || (holder != 0 && holder == self.cells[HERE as usize])
    }

    fn has(self, owner: Id, role: Role) -> bool {
        self.layout.role(role).get(self.cells, owner) != 0
    }

    /// The first holder that is no thing, unless something closed is in the way.
    pub(crate) fn outermost(self, mut thing: Id, by_sight: bool) -> Option<Id> {
        let layout = self.layout;
        // Rules can put things inside each other in a ring.
        for _ in 0..limits::NESTING {
            let holder = layout.column(HOLDERS).get(self.cells, thing);
            if !layout.ids.is(Class::Thing, holder) {
                return Some(holder);
            }
            let closed =
                layout.column(CLOSED).initial(layout.column(STATES).get(self.cells, holder)) != 0;
            if closed
                && !self.has(thing, Role::OnTop)
                && !(by_sight && self.has(holder, Role::Transparent))
            {
                return None;
            }
            thing = holder;
        }
        None
    }
}
