//! The names that a [`Draft`](super::Draft) has for what every library knows.
//!
//! Each holds a space, which no author's name can. A turn runs [`FIRST`], the [`BEFORE`] of the place
//! and of the noun, [`LAST`], the command, the [`AFTER`] of the place and of the noun, [`AFTERWARDS`]
//! and [`EACH_TURN`]. A `Stop` goes on with `EACH_TURN`.

use koine_core::story::*;

/// The variable for the command's verb.
pub const VERB: &str = "typed verb";
/// The variable for its first word or thing.
pub const NOUN: &str = "typed noun";
/// The variable for its second.
pub const SECOND: &str = "typed second";
/// The variable for its third word.
pub const THIRD: &str = "typed third";
/// The variable for its direction.
pub const WAY: &str = "typed way";

/// The routine that runs once, before the first description.
pub const START: &str = "at start";
/// The routine that sees a command first. In a keyword story it has all the rules.
pub const FIRST: &str = "first rules";
/// The routine that sees a command last, before it is carried out.
pub const LAST: &str = "last rules";
/// The routine that ends a command that was carried out.
pub const AFTERWARDS: &str = "after rules";
/// The routine that ends a turn.
pub const EACH_TURN: &str = "each turn";
/// The routines that a turn runs.
pub const PHASES: [&str; 5] = [START, FIRST, LAST, AFTERWARDS, EACH_TURN];
/// The routine that refuses what is too heavy to take, or too large to put in.
pub const LIMITS: &str = "check limits";

/// The call that describes the place. The target's library has this routine, and the next two.
pub const LOOK: &str = "library look";
/// The call that lists what the player has.
pub const INVENTORY: &str = "library inventory";
/// The call that tells what is in and on the noun.
pub const CONTENTS: &str = "library contents";

/// The hook that describes a place or thing.
pub const DESCRIPTION: &str = "own description";
/// The hook that stands for a thing in a description, until it is moved.
pub const INITIAL: &str = "own initial";
/// The hook that tells what is in or on a thing, which it finds [`LISTED`].
pub const HOLDING: &str = "own contents";
/// The hook that runs before a command.
pub const BEFORE: &str = "own before";
/// The hook that runs after a command.
pub const AFTER: &str = "own after";
/// The hook of someone who is given an order.
pub const ORDERS: &str = "own orders";
/// The hook that carries out a verb. It replaces the target's, if the verb is standard.
pub const PERFORM: &str = "own perform";
/// The hook that carries out a standard verb, for a library that lacks it.
pub const FALLBACK: &str = "own fallback";

/// The attribute of a place that needs a light.
pub const DARK: &str = "is dark";
/// The attribute of a thing that gives light.
pub const LIGHT: &str = "is light";
/// The attribute of what cannot be taken.
pub const FIXED: &str = "is fixed";
/// The attribute of what a description does not list.
pub const UNLISTED: &str = "is unlisted";
/// The attribute of what can be worn.
pub const CLOTHING: &str = "is clothing";
/// The attribute of what things can be put in.
pub const CONTAINER: &str = "is container";
/// The attribute of what things can be put on.
pub const SUPPORTER: &str = "is supporter";
/// The attribute of a container that shows its contents while it is shut.
pub const TRANSPARENT: &str = "is transparent";
/// The attribute of a person, who cannot be taken either.
pub const PERSON: &str = "is person";
/// The attribute of the things that a text lists.
pub const LISTED: &str = "is listed";

/// The state of what is open.
pub const OPEN: &str = "is open";
/// The state of what is shut, and not locked.
pub const CLOSED: &str = "is closed";
/// The state of what is locked.
pub const LOCKED: &str = "is locked";

/// The text that refuses a verb of the author's for which no rule has run.
pub const REFUSAL: &str = "no use";
/// The text for a noun that names nothing at hand.
pub const ABSENCE: &str = "not here";

/// The result of a story that is won.
pub const WON: &str = "won";
/// The result of a story in which the player has died.
pub const DIED: &str = "died";

/// The variables of a command.
pub fn variables() -> [(VariableName, Variable); 5] {
    let fields = [
        (VERB, Field::Verb, Kind::Reference),
        (NOUN, Field::First, Kind::Thing),
        (SECOND, Field::Second, Kind::Thing),
        (THIRD, Field::Third, Kind::Thing),
        (WAY, Field::Direction, Kind::Reference),
    ];
    fields.map(|(name, field, kind)| (name.into(), crate::build::parsed(field, kind)))
}

/// The command's first word or thing.
pub fn noun() -> Expr {
    Expr::variable(NOUN)
}

/// The command's second word or thing.
pub fn second() -> Expr {
    Expr::variable(SECOND)
}

/// The test that the command has this verb.
pub fn verb_is(verb: &VerbName) -> Condition {
    Expr::variable(VERB).is(Value::Verb(verb.clone()))
}

/// The test that the player holds or wears the thing.
pub fn is_held(thing: Expr) -> Condition {
    Condition::Is(thing.holder(), vec![Value::Carried.into(), Value::Worn.into()])
}

/// Whether the thing begins with the attribute.
pub fn has(thing: &Thing, attribute: &str) -> bool {
    thing.attributes.iter().any(|own| own.as_str() == attribute)
}

/// Whether the player can pick the thing up, as it begins.
pub fn is_portable(thing: &Thing) -> bool {
    !has(thing, FIXED) && !has(thing, PERSON)
}

/// Whether the expression is this variable.
pub fn is_variable(expr: &Expr, variable: &str) -> bool {
    matches!(expr, Expr::Variable(name) if name.as_str() == variable)
}

/// Whether the node, or one below it, reads or writes the variable.
pub fn uses(node: Node<'_>, variable: &str) -> bool {
    node.does(|effect| effect.variable().is_some_and(|name| name.as_str() == variable))
}
