//! Describing the room and the inventory.

use super::*;

// Variables.
pub const DUE: &str = "room changed";
pub const WAS_DARK: &str = "was dark";
pub const EACH_WAY: &str = "each way";
pub const LISTED: &str = "list begun";

/// The members that meet the condition, on a line after the heading. With none, it prints `empty`.
fn list(members: Members, condition: Condition, heading: &str, empty: Option<&str>) -> Block {
    // The texts of items have commas of their own.
    let (variable, separator) = match members {
        Members::Things => (EACH, "; "),
        Members::Directions => (EACH_WAY, ", "),
    };
    let print = |part: Part| Statement::print(vec![part], Ending::None);
    let begin = vec![print(heading.into()), set(LISTED, true)];
    let entry = vec![
        either(is_set(LISTED), vec![print(separator.into())], begin),
        print(Part::Label(Expr::variable(variable))),
    ];
    vec![
        set(LISTED, false),
        Action::ForEach(variable.into(), members, condition, entry).into(),
        either(is_set(LISTED), vec![end_line()], Block::from_iter(empty.map(say))),
    ]
}

pub fn room(game: &Game<'_>) -> Block {
    let is_open = Condition::IsPlace(Expr::Here.exit(Expr::variable(EACH_WAY)));
    let lit = [
        vec![Action::Run(Expr::Here, names::DESCRIPTION.into()).into()],
        list(Members::Directions, is_open, "Ways out: ", None),
        list(Members::Things, each().holder().is(Expr::Here), "I see: ", None),
    ];
    vec![either(is_dark(game), vec![say("It is too dark to see.")], lit.concat())]
}

pub fn refresh(game: &Game<'_>) -> Block {
    let note = |dark| vec![set(WAS_DARK, dark), redraw()];
    vec![
        Statement::when(is_dark(game).and(!is_set(WAS_DARK)), note(true)),
        Statement::when((!is_dark(game)).and(is_set(WAS_DARK)), note(false)),
        Statement::when(is_set(DUE), vec![set(DUE, false), Statement::call(VIEW)]),
    ]
}

pub fn inventory() -> Block {
    let is_carried = each().holder().is(Value::Carried);
    list(Members::Things, is_carried, "I have: ", Some("My hands are empty."))
}
