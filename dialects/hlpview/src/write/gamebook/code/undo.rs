//! Taking a trial back. Before a rule stores into a cell, it calls a routine that logs the old value.

use std::collections::{HashMap, HashSet};

use indexmap::IndexMap;
use koine_core::story::*;

use super::super::listing::Line;
use super::super::runtime::SIGIL;
use super::super::world::{Table, World};

/// What a trial does with a lasting variable.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// It is only printed, so a trial leaves it alone. Logging it would make it seem to the explorer
    /// to decide something.
    Shown,
    /// It is put back, but changing it is no reason for a link.
    Bookkeeping,
    Significant,
}

/// The cells of a variable or a table.
struct Cells {
    first: usize,
    /// `None` for a variable.
    length: Option<usize>,
    role: Role,
}

pub struct Undo<'a> {
    story: &'a Story,
    decisive: HashSet<&'a VariableName>,
    significant: HashSet<VariableName>,
    kept: IndexMap<String, Cells>,
    pub cells: usize,
}

impl<'a> Undo<'a> {
    pub fn new(story: &'a Story, significant: HashSet<VariableName>) -> Undo<'a> {
        Undo { story, decisive: decisive(story), significant, kept: IndexMap::new(), cells: 1 }
    }

    /// `None` for a temporary, and for the runtime's own variables.
    pub fn role(&self, name: &VariableName) -> Option<Role> {
        let variable = self.story.variables.get(name)?;
        match () {
            _ if variable.scratch || variable.library && name.as_str().starts_with(SIGIL) => None,
            _ if variable.kind.range().is_some() && !self.decisive.contains(name) => {
                Some(Role::Shown)
            }
            _ if self.significant.contains(name) => Some(Role::Significant),
            _ => Some(Role::Bookkeeping),
        }
    }

    fn keep(&mut self, name: String, length: Option<usize>, role: Role) -> String {
        let entry = self.kept.entry(name);
        let index = entry.index();
        entry.or_insert_with(|| {
            let first = self.cells;
            self.cells += length.unwrap_or(1);
            Cells { first, length, role }
        });
        format!("GOSUB @K_KEEP_{index}")
    }

    /// The call that logs the variable of this name in BASIC.
    pub fn keep_variable(&mut self, name: String, role: Role) -> String {
        self.keep(name, None, role)
    }

    pub fn keep_place(&mut self) -> String {
        self.keep("K_HERE".into(), None, Role::Significant)
    }

    /// The call that logs the table's cell `K_I`.
    pub fn keep_table(&mut self, table: &Table, world: &mut World<'_>) -> String {
        let length = match table {
            Table::Exit => (self.story.places.len() + 1) * world.exits_a_place(),
            _ => self.story.places.len() + self.story.things.len() + 1,
        };
        self.keep(world.table(table.clone()), Some(length), Role::Significant)
    }

    /// Those routines, and the one that puts `K_WAS` back into cell `K_AT`. It leaves in `K_NOW` what the
    /// trial had made of a significant cell.
    pub fn routines(&self) -> Vec<Line> {
        let (mut keep, mut put_back) = (Vec::new(), vec![Line::Label("@K_PUT_BACK".into())]);
        for (index, (name, &Cells { first, length, role })) in self.kept.iter().enumerate() {
            let (at, cell, kept) = match length {
                None => (first.to_string(), name.clone(), name.clone()),
                Some(_) => (
                    format!("{first} + K_I"),
                    format!("{name}[K_I]"),
                    format!("{name}[K_AT - {first}]"),
                ),
            };
            keep.push(Line::Label(format!("@K_KEEP_{index}")));
            keep.push(Line::Final(format!("K_AT = {at}: K_WAS = {cell}: GOTO @K_KEEP")));
            let restore = match role {
                Role::Significant => format!("SWAP {kept}, K_NOW"),
                Role::Shown | Role::Bookkeeping => format!("{kept} = K_WAS"),
            };
            let end = first + length.unwrap_or(1);
            put_back.push(Line::Final(format!("IF K_AT < {end} THEN {restore}: RETURN")));
        }
        put_back.push(Line::Final("RETURN".into()));
        keep.extend(put_back);
        keep
    }
}

/// The variables whose value can do more than be printed.
fn decisive(story: &Story) -> HashSet<&VariableName> {
    let (mut pending, mut sources) = (Vec::new(), HashMap::<_, Vec<_>>::new());
    story.walk(&mut |node, _| {
        let Node::Statement(Statement { action, .. }) = node else { return };
        let read = match action {
            Action::Print(..) => return,
            Action::Set(name, _) | Action::Add(name, _) | Action::Subtract(name, _) => {
                sources.entry(name).or_default()
            }
            _ => &mut pending,
        };
        node.children(&mut |operand| {
            if !matches!(operand, Node::Block(_)) {
                operand.effects(&mut |effect| read.extend(effect.variable()));
            }
        });
    });
    let mut found = HashSet::new();
    while let Some(name) = pending.pop() {
        if found.insert(name) {
            pending.extend(sources.remove(name).unwrap_or_default());
        }
    }
    found
}
