//! MAC can leave a section, but no smaller part of one.

use koine_common::port::logic::always_stops;
use koine_core::story::*;

/// The block without `jump`, which left it. `flag` gives a variable, if `else` is not enough.
pub(super) fn without(
    jump: &Action,
    block: Block,
    flag: &mut dyn FnMut() -> VariableName,
) -> Block {
    match by_else(jump, block.clone()) {
        Some(block) => block,
        None => {
            let flag = flag();
            [vec![Statement::set(&flag, 0)], by_flag(jump, block, &flag)].concat()
        }
    }
}

fn jumps(jump: &Action, node: Node<'_>) -> bool {
    node.any(&|node| matches!(node, Node::Statement(it) if it.action == *jump))
}

fn by_else(jump: &Action, mut block: Block) -> Option<Block> {
    /// Each rule that jumps puts the rest one block deeper.
    const MOST: usize = 4;
    let is_jumping = |statement: &Statement| jumps(jump, Node::Statement(statement));
    let Some(position) = block.iter().position(is_jumping) else { return Some(block) };
    if block.iter().filter(|it| is_jumping(it)).count() > MOST {
        return None;
    }
    let rest = block.split_off(position + 1);
    let Statement { at, action } = block.pop()?;
    if let Action::If(test, mut then, mut otherwise) = action {
        match (always_stops(&then), always_stops(&otherwise)) {
            (true, _) => otherwise.extend(rest),
            (_, true) => then.extend(rest),
            _ if rest.is_empty() => {}
            _ => return None,
        }
        block.push(Action::If(test, by_else(jump, then)?, by_else(jump, otherwise)?).at(at));
    } else if action != *jump {
        return None;
    }
    Some(block)
}

fn by_flag(jump: &Action, block: Block, flag: &VariableName) -> Block {
    let goes_on = || Expr::variable(flag).is(0);
    let (mut out, mut may_have_left) = (Block::new(), false);
    for Statement { at, action } in block {
        let leaves = jumps(jump, Node::Statement(&action.clone().at(at)));
        let statement = match action {
            Action::If(test, then, otherwise) => {
                Action::If(test, by_flag(jump, then, flag), by_flag(jump, otherwise, flag)).at(at)
            }
            Action::While(test, body) if leaves => {
                Action::While(goes_on().and(test), by_flag(jump, body, flag)).at(at)
            }
            _ if leaves => Statement::set(flag, 1),
            other => other.at(at),
        };
        out.push(match may_have_left {
            true => koine_common::passes::edit::guard(goes_on(), vec![statement]),
            false => statement,
        });
        may_have_left |= leaves;
    }
    out
}
