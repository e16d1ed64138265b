//! Statements, conditions and expressions.

use serde::{Deserialize, Serialize};

use super::*;

/// Statements, run in order.
pub type Block = Vec<Statement>;

/// Rules that are run by name.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Routine {
    /// Where it is defined.
    #[serde(skip_serializing_if = "is_default")]
    pub at: Span,
    /// Whether the reader supplied it.
    #[serde(skip_serializing_if = "is_default")]
    pub library: bool,
    /// The variables that a call's arguments are stored in, from left to right.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub parameters: Vec<VariableName>,
    /// What it does.
    pub body: Block,
}

/// An [`Action`], with who wrote it and where.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Deserialize)]
#[serde(from = "span::StoredStatement<Action>")]
pub struct Statement {
    /// Its origin and position.
    pub at: Span,
    /// What it does.
    pub action: Action,
}

/// What a statement does.
///
/// Changing something that cannot have that change, such as the holder of nothing, does nothing.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Action {
    /// Prints the text, then the ending.
    Print(Text, Ending),
    /// Waits for a key, or this many seconds. It ends the line.
    Pause(Option<u32>),
    /// Discards what has been printed since the last input, and the links on offer.
    Clear,

    /// Stores a value. Numbers are clamped to the variable's range, here and below.
    Set(VariableName, Expr),
    /// Adds to a number.
    Add(VariableName, Expr),
    /// Subtracts from a number.
    Subtract(VariableName, Expr),
    /// Stores a random number from the first bound to the second.
    Roll(VariableName, Expr, Expr),
    /// Asks for a number from 1 to the bound. With a bound below 1 it stores 0 without asking.
    Ask(VariableName, Expr, Answering),

    /// Moves the player, and describes nothing.
    Go(Expr),
    /// Gives a thing a new holder.
    Move(Expr, Expr),
    /// Exchanges the holders of two things.
    Swap(Expr, Expr),
    /// Gives a thing a new state.
    SetState(Expr, Expr),
    /// Gives or takes an attribute of a place or thing.
    SetAttribute(Expr, AttributeName, bool),
    /// Makes a place's exit in a direction lead to a target.
    SetExit(Expr, Expr, Expr),
    /// Adds the current place to the trail, which forgets its oldest when full.
    Remember,
    /// Takes the latest place off the trail, if there is one, and moves the player there.
    Retrace,

    /// Runs the first block if the condition holds, else the second.
    If(Condition, Block, Block),
    /// Repeats the block while the condition holds.
    While(Condition, Block),
    /// Puts each member in the variable, in order of definition, and runs the block if the
    /// condition then holds. Neither may change the variable, which is nothing afterwards.
    ForEach(VariableName, Members, Condition, Block),
    /// Runs a routine with these arguments.
    Call(RoutineName, Vec<Expr>),
    /// Runs that hook of a place, thing or verb, if it has it. A routine value is just called.
    Run(Expr, HookName),
    /// Leaves the routine or hook.
    Return,
    /// Leaves the nearest [`Attempt`](Action::Attempt), through any calls; else the whole phase.
    Stop,
    /// Runs the block, and goes on from here if it stops.
    Attempt(Block),
    /// Rules that share a verdict. Outside a [`Grouping::Book`] they simply all run.
    Group(Grouping, Block),
    /// Runs the block and gives the enclosing group its verdict.
    Step(Verdict, Block),

    /// Prints the label as a link whose block runs when it is followed. With an empty label it
    /// is only a button; the last offer for a button wins.
    Offer(Text, Option<Button>, Block),
    /// Hands over to the session's own dialogue, which the explorer always declines.
    Service(Service),
    /// Calls the story's extension.
    Foreign(ForeignCall),
    /// Rolls the turn back with this message.
    Fail(String),
    /// Ends the story, perhaps with a result.
    End(Option<String>),
}

/// What follows a printed text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Ending {
    /// Nothing: the next text is glued on.
    None,
    /// A space, if more text follows on the line.
    Space,
    /// The end of the line, if it has any text.
    Line,
}

/// Whether a question may go unanswered.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Answering {
    /// An empty line gives 0.
    Optional,
    /// The question is repeated until it is answered.
    Required,
}

/// What [`Action::ForEach`] goes through.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Members {
    /// Every thing.
    Things,
    /// Every direction.
    Directions,
}

/// What a rule that ran says about the command. Among several, `Continued` outranks `Acted`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Verdict {
    /// The command is dealt with.
    Acted,
    /// Later rules get their turn too.
    Continued,
}

/// How a group's verdict comes from those of its statements.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Grouping {
    /// All run, and the highest verdict counts.
    All,
    /// As `All`, but it has acted even if nothing in it ran.
    Claim,
    /// It ends at the first statement that acted, and has then acted. Else as `All`.
    First,
    /// The outermost group. It does [`Action::Stop`] after the first statement that acted.
    Book,
}

/// A link that has a key of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Button {
    /// To the previous page.
    Prev,
    /// Up or out.
    Back,
    /// To the next page.
    Next,
}

impl Button {
    /// All three, in the order that players show them.
    pub const ALL: [Button; 3] = [Button::Prev, Button::Back, Button::Next];

    /// The input that presses it.
    pub fn word(self) -> &'static str {
        match self {
            Button::Prev => "prev",
            Button::Back => "back",
            Button::Next => "next",
        }
    }
}

/// A dialogue that the session holds for the story, in the words of its [`Dialogues`].
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Service {
    /// Asks for a slot and stores the world as it is now, without the trail.
    Save,
    /// Asks for a slot, and starts again at `prepare` in the world stored there.
    Load,
    /// Asks for a slot, takes over its world and goes on with the next statement. The variable
    /// becomes 1 if that worked, else 0.
    LoadInPlace(VariableName),
    /// Confirms, offers to save and to restart, and ends the story.
    Quit,
}

/// A call into the story's [`Foreign`] source.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ForeignCall {
    /// What to call.
    pub name: String,
    /// What to pass.
    pub argument: String,
    /// What runs afterwards, unless the extension's reply takes its place.
    pub rest: Block,
}

/// A test. Its parts are tried from left to right, and only as far as needed.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Condition {
    /// Every one holds; true when empty.
    All(Vec<Condition>),
    /// At least one holds; false when empty.
    Any(Vec<Condition>),
    /// It does not hold.
    Not(Box<Condition>),
    /// The value equals one of these.
    Is(Expr, Vec<Expr>),
    /// The first number is below the second.
    Less(Expr, Expr),
    /// The first number is above the second.
    Greater(Expr, Expr),
    /// The place or thing has the attribute.
    Has(Expr, AttributeName),
    /// The place, thing or verb has the hook.
    HasHook(Expr, HookName),
    /// The value is a place.
    IsPlace(Expr),
    /// The thing is here or with the player, and in nothing closed and opaque. Light plays no part.
    Visible(Expr),
    /// The thing is here or with the player, and in nothing closed.
    Reachable(Expr),
    /// The place is not dark, or a light is visible.
    Lit,
    /// True the first number of times in the second.
    Chance(Expr, Expr),
    /// The trail is not empty.
    CanRetrace,
    /// This picture's file exists.
    HasPicture(String),
}

/// A value worked out at run time. What does not apply gives nothing.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Expr {
    /// A constant.
    Value(Value),
    /// A variable's value.
    Variable(VariableName),
    /// The player's place.
    Here,
    /// What directly holds a thing.
    Holder(Box<Expr>),
    /// A thing's state.
    State(Box<Expr>),
    /// A thing's [`noun`](Thing::noun).
    Noun(Box<Expr>),
    /// A thing's fixed property. Its name is boxed to keep every other expression small.
    Property(Box<Expr>, Box<PropertyName>),
    /// Where a place's exit in a direction leads.
    Exit(Box<Expr>, Box<Expr>),
    /// How many things a holder holds directly.
    Count(Box<Expr>),
}
