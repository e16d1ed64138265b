//! The colours that a book's own code gives to its pictures.

use koine_common::Sources;
use koine_core::story::Span;

use super::picture::Palette;
use crate::basic::Program;
use crate::basic::program::{Expr, Operation};

/// The name in the first `LOAD "COL2:NAME"`, in capitals, and where it is.
pub fn loaded_palette(program: &Program) -> Option<(String, Span)> {
    program.code.iter().find_map(|instruction| {
        let Operation::Load(Expr::Text(resource)) = &instruction.operation else { return None };
        let resource = resource.to_uppercase();
        let (bank, name) = resource.split_once(':')?;
        matches!(bank, "COL2" | "COL2U" | "COL2L").then(|| (name.into(), instruction.at))
    })
}

/// Sets the colours of the table at a label, as the viewer does with `HLP_GRP_CMAP_L$`.
///
/// The table is a count and then that many `"RRGGBB"`. An empty string leaves a colour as it is.
pub fn apply_table(palette: &mut Palette, program: &Program, name: &str, sources: &mut Sources) {
    const FORM: &str = "a colour table is DATA with a count, and then \"RRGGBB\" for each colour";
    let Some(label) = program.label(name) else {
        let message = format!("HLP_GRP_CMAP_L$ names {name}, and there is no such label");
        sources.warning(Span::default(), message).hint(FORM);
        return;
    };
    let mut items = program.data.iter().skip(label.data);
    let Some(count) = items.next().and_then(|item| item.text.trim().parse().ok()) else {
        sources.warning(label.at, format!("{name} does not begin with a count")).hint(FORM);
        return;
    };
    for (index, item) in (0..=u8::MAX).zip(items.take(count)).filter(|it| !it.1.text.is_empty()) {
        match u32::from_str_radix(&item.text, 16) {
            Ok(colour) if item.text.len() == 6 => palette.set(index, colour),
            _ => {
                sources.warning(item.at, format!("`{}` is no colour", item.text)).hint(FORM);
                return;
            }
        }
    }
}
