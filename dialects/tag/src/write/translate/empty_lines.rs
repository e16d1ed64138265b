//! A book shows only one empty line in a row, and TAG shows all.

use koine_common::Loss;
use koine_core::story::*;
use koine_formatter::Control;

/// This many line ends in a row make an empty line.
const FULL: u8 = 2;

/// The fewest and the most line ends that can have been printed since the last word.
#[derive(Clone, Copy, Default)]
struct LineEnds {
    fewest: u8,
    most: u8,
}

/// Drops the line ends that the book always drops, and lists those that it drops only sometimes.
pub(super) fn collapse(story: &mut Story) -> Vec<Loss> {
    let mut losses = Vec::new();
    if !story.presentation.format.collapse_empty_lines {
        return losses;
    }
    let mut ends = LineEnds::default();
    for block in story.places.values_mut().flat_map(|place| place.hooks.values_mut()) {
        ends = follow(block, ends, &mut losses);
        // A page may run on into the next, which can also be entered by itself.
        let runs_on = matches!(
            block.last().map(|last| &last.action),
            Some(Action::Run(..) | Action::Set(_, Expr::Value(Value::Place(_))))
        );
        ends = LineEnds { fewest: 0, most: if runs_on { ends.most } else { 0 } };
    }
    losses
}

fn follow(block: &mut Block, mut ends: LineEnds, losses: &mut Vec<Loss>) -> LineEnds {
    for Statement { action, at } in block {
        match action {
            Action::Print(text, _) | Action::Offer(text, ..) => text.parts.retain(|part| {
                let is_line_end = *part == Part::Control(Control::Line);
                if is_line_end && ends.fewest == FULL {
                    return false;
                }
                if is_line_end && ends.most == FULL {
                    let message = "TAG cannot merge this empty line with the one before it";
                    losses.push(Loss::new(message, *at));
                }
                let more = |count: u8| FULL.min(count + 1);
                ends = match part {
                    _ if is_line_end => {
                        LineEnds { fewest: more(ends.fewest), most: more(ends.most) }
                    }
                    Part::Picture(_) | Part::Music(_) | Part::Control(Control::Colour(_)) => ends,
                    _ => LineEnds::default(),
                };
                true
            }),
            Action::If(_, then, otherwise) => {
                let [one, other] = [then, otherwise].map(|block| follow(block, ends, losses));
                ends = LineEnds {
                    fewest: one.fewest.min(other.fewest),
                    most: one.most.max(other.most),
                };
            }
            _ => {}
        }
    }
    ends
}
