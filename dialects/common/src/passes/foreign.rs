//! Leaving out what only an extension can run.

use koine_core::story::*;

use super::edit::replace_statements;
use crate::Loss;

/// Replaces each foreign call by what follows it, and names the procedures that are lost.
pub fn drop_foreign(story: &mut Story) -> Vec<Loss> {
    let language =
        story.foreign.take().map_or_else(|| "foreign".into(), |foreign| foreign.language);
    let mut losses = Vec::new();
    story.walk(&mut |node, at| {
        if let Node::Statement(Statement { action: Action::Foreign(call), .. }) = node {
            // Code without a label of its own has a description for its name.
            let code = match call.name.contains(' ') {
                true => format!("{} in {language}", call.name),
                false => format!("the {language} procedure `{}`", call.name),
            };
            let message = format!("{code} is not called, so what it prints and changes is missing");
            losses.push(Loss::new(message, at));
        }
    });
    replace_statements(story, &mut |statement, out| match statement.action {
        Action::Foreign(call) => out.extend(call.rest),
        _ => out.push(statement),
    });
    losses
}
