//! Routines in the place of their calls.

use koine_common::passes::bind_arguments;
use koine_common::passes::edit::{blocks, returns, size, weight};
use koine_core::story::*;

/// Inlining stops at this depth of blocks, which leaves later passes room below 15.
const DEEPEST: usize = 10;
/// The nodes of an ordinary statement. One that lists many things counts as many statements.
const USUAL_WEIGHT: usize = 6;

fn depth(block: &Block) -> usize {
    block.iter().flat_map(blocks).map(|inner| 1 + depth(inner)).max().unwrap_or(0)
}

/// A copy that prints can join the caller's line. Any other only saves a call, so it must be smaller.
fn is_small(body: &Block, largest: usize) -> bool {
    let body_node = Node::Block(body);
    let largest = if body_node.does(|it| it == Effect::Prints) { largest } else { largest / 3 };
    size(body) <= largest && weight(body_node) <= largest * USUAL_WEIGHT
}

/// Inlines each routine that is called once or is small, with at most `largest` statements, unless it can
/// call itself or has a `Return`. `remove_dead` then drops those routines.
pub fn inline(story: &mut Story, largest: usize) {
    story.lower_groups();
    bind_arguments(story);
    let graph = CallGraph::of(story);
    let (components, callers) = (graph.components(), graph.callers);
    // The depth of each body that may be inlined.
    let mut depths = vec![None; story.routines.len()];
    for Component { routines, is_cycle } in components {
        for position in routines {
            let mut body = std::mem::take(&mut story.routines[position].body);
            inline_into(&mut body, 0, story, &depths);
            let is_phase =
                story.phases().any(|name| story.routines.get_index_of(name) == Some(position));
            let is_worth_it =
                (callers[position].len() == 1 && !is_phase) || is_small(&body, largest);
            if is_worth_it && !is_cycle && !returns(Node::Block(&body)) {
                depths[position] = Some(depth(&body));
            }
            story.routines[position].body = body;
        }
    }
}

fn inline_into(block: &mut Block, level: usize, story: &Story, depths: &[Option<usize>]) {
    for mut statement in std::mem::take(block) {
        if let Action::Call(name, _) = &statement.action
            && let Some((position, _, routine)) = story.routines.get_full(name)
            && depths[position].is_some_and(|depth| depth == 0 || level + depth <= DEEPEST)
        {
            block.extend(routine.body.iter().cloned());
            continue;
        }
        NodeMut::Statement(&mut statement).children(&mut |child| {
            if let NodeMut::Block(inner) = child {
                inline_into(inner, level + 1, story, depths);
            }
        });
        block.push(statement);
    }
}
