//! Shorthands for the rules of a dialect's library, beside those that the story model has.

use koine_core::story::*;

/// `if` with `else`.
pub fn either(condition: Condition, then: Block, otherwise: Block) -> Statement {
    Action::If(condition, then, otherwise).into()
}

/// If the condition holds, runs the block and stops the command.
pub fn stop_if(condition: Condition, mut block: Block) -> Statement {
    block.push(Action::Stop.into());
    Statement::when(condition, block)
}

/// Ends the line.
pub fn end_line() -> Statement {
    Statement::print(Vec::new(), Ending::Line)
}

/// Whether a flag is on.
pub fn is_set(flag: impl Into<VariableName>) -> Condition {
    Expr::variable(flag).is_positive()
}

/// How many things the player carries.
pub fn carried() -> Expr {
    Expr::Count(Box::new(Value::Carried.into()))
}

/// A library variable that the parser fills in from each command.
pub fn parsed(field: Field, kind: Kind) -> Variable {
    Variable { field: Some(field), ..Variable::scratch(kind) }
}

/// A library variable that keeps its value between turns.
pub fn lasting(kind: Kind, initial: Value) -> Variable {
    Variable { library: true, kind, initial, ..Variable::default() }
}
