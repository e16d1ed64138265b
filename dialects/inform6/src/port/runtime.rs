//! The small routines that a port may need beside the library. It gets only those that it uses.

use std::sync::LazyLock;

use indexmap::IndexSet;

/// A routine or a declaration of `runtime.inf`, with its comment.
struct Helper {
    name: &'static str,
    text: &'static str,
    is_routine: bool,
}

static HELPERS: LazyLock<Vec<Helper>> = LazyLock::new(|| {
    let helper = |text: &'static str| {
        let head = text.lines().find(|line| !line.starts_with('!'))?;
        let name = identifiers(head).nth(usize::from(!head.starts_with('[')))?;
        Some(Helper { name, text: text.trim_end(), is_routine: head.starts_with('[') })
    };
    include_str!("runtime.inf").split("\n\n").filter_map(helper).collect()
});

fn identifiers(code: &str) -> impl Iterator<Item = &str> {
    let lines = code.lines().filter(|line| !line.starts_with('!'));
    let words = lines.flat_map(|line| line.split(|c: char| !c.is_alphanumeric() && c != '_'));
    words.filter(|word| !word.is_empty())
}

/// The names that the helpers declare or expect.
pub(super) fn names() -> impl Iterator<Item = &'static str> {
    let expected =
        ["state", "listed", "contents_text", "Open_state", "Closed_state", "Locked_state"];
    HELPERS.iter().map(|helper| helper.name).chain(expected)
}

/// The names that are in use, with all that their helpers use in turn.
#[derive(Default)]
pub(super) struct Needs(IndexSet<&'static str>);

impl Needs {
    /// Notes the name, and gives it back.
    pub fn add(&mut self, name: &'static str) -> &'static str {
        if self.0.insert(name)
            && let Some(helper) = HELPERS.iter().find(|helper| helper.name == name)
        {
            let used = identifiers(helper.text).filter(|word| names().any(|name| name == *word));
            used.for_each(|name| _ = self.add(name));
        }
        name
    }

    pub fn has(&self, name: &str) -> bool {
        self.0.contains(name)
    }

    /// The text of the routines, or else of the declarations, which must stand before their use.
    pub fn text(&self, routines: bool) -> impl Iterator<Item = &'static str> {
        let needed =
            HELPERS.iter().filter(move |it| it.is_routine == routines && self.has(it.name));
        needed.map(|helper| helper.text)
    }
}
