//! The author's `%` command.

use crate::Machine;
use crate::compile::ids::{CARRIED, WORN};
use crate::machine::state::World;
use crate::story::Value;

impl Machine {
    /// An empty query gives the place and the load; `N` the thing named N and the author's Nth
    /// variable.
    pub(super) fn inspect(&self, world: &World, query: &str) -> Option<String> {
        let (story, layout, cells) = (self.story(), &self.program.layout, &world.cells);
        let holders = layout.holders(cells);
        if query.is_empty() {
            let count = |wanted| holders.iter().filter(|&&holder| holder == wanted).count();
            let (place, carried, worn) = (self.place(world), count(CARRIED), count(WORN));
            return Some(format!("Location {place}. Carried: {carried}. Worn: {worn}."));
        }
        let name_of = |id| match layout.ids.value(story, id) {
            Value::Nothing => "nowhere (0)".into(),
            Value::Carried => "carried (-1)".into(),
            Value::Worn => "worn (-2)".into(),
            Value::Place(name) => format!("location {name}"),
            Value::Thing(name) => format!("object {name}"),
            other => format!("{other:?}"),
        };
        let thing = story.things.get_full(query).map(|(index, name, thing)| {
            format!("Object {name} ({}): {}.", thing.label.excerpt(), name_of(holders[index]))
        });
        let mut own = (1..).zip(
            story
                .variables
                .iter()
                .zip(&layout.slots)
                .filter(|((_, variable), _)| !variable.library),
        );
        let variable = own.find(|(number, ((name, _), _))| {
            query.parse() == Ok(*number) || name.as_str() == query
        });
        let variable = variable.map(|(number, ((name, variable), slot))| {
            let value = cells[slot.cell as usize];
            let value =
                if variable.kind.range().is_some() { value.to_string() } else { name_of(value) };
            format!("Variable {number} ({name}): {value}.")
        });
        let lines: Vec<_> = thing.into_iter().chain(variable).collect();
        (!lines.is_empty()).then(|| lines.join("\n"))
    }
}
