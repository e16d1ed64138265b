//! The syntax tree of a database, with its packed numbers decoded.

use koine_core::story::Span;

macro_rules! numbers {
    ($($(#[$doc:meta])* $name:ident,)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(pub usize);
    )*};
}

numbers! {
    /// Room 0 holds the items that are out of play.
    RoomNumber,
    ItemNumber,
    MessageNumber,
    FlagNumber,
    /// The position of a verb or a noun in its list. A synonym has that of its head word.
    WordNumber,
}

// The numbers that the interpreter gives a meaning to.
pub const NOWHERE: RoomNumber = RoomNumber(0);
pub const LIGHT: ItemNumber = ItemNumber(9);
pub const DARK: FlagNumber = FlagNumber(15);
pub const LIGHT_OUT: FlagNumber = FlagNumber(16);
pub const GO: WordNumber = WordNumber(1);
pub const GET: WordNumber = WordNumber(10);
pub const DROP: WordNumber = WordNumber(18);
/// The first nouns are the directions, in the order of a room's exits.
pub const DIRECTIONS: usize = 6;

pub struct Database {
    pub header: Header,
    pub rules: Vec<Rule>,
    pub verbs: Vec<Quoted>,
    pub nouns: Vec<Quoted>,
    pub rooms: Vec<Room>,
    pub messages: Vec<Quoted>,
    pub items: Vec<Item>,
}

pub struct Header {
    pub sizes: Sizes,
    pub carry_limit: i32,
    pub start: RoomNumber,
    /// How many treasures win the game.
    pub treasures: usize,
    pub treasures_at: Span,
    pub treasure_room: Location,
    pub word_length: u8,
    /// How many turns the light lasts, unless it lasts for ever.
    pub light_time: Option<i32>,
}

/// How many entries each table has.
#[derive(Clone, Copy)]
pub struct Sizes {
    pub items: usize,
    pub rules: usize,
    pub words: usize,
    pub rooms: usize,
    pub messages: usize,
}

pub struct Quoted {
    pub at: Span,
    pub text: String,
}

pub struct Room {
    pub exits: [RoomNumber; DIRECTIONS],
    pub text: Quoted,
}

pub struct Item {
    pub text: Quoted,
    /// The noun by which GET and DROP find it.
    pub word: Option<String>,
    pub location: Location,
}

impl Item {
    pub fn is_treasure(&self) -> bool {
        self.text.text.starts_with('*')
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Location {
    Carried,
    /// It may be past the last room, which keeps an item in the game but out of reach.
    Room(RoomNumber),
}

pub struct Rule {
    pub at: Span,
    pub trigger: Trigger,
    pub tests: Vec<Test>,
    pub operations: Vec<(Span, Operation)>,
}

impl Rule {
    /// Whether the continuations after it are tried when it has run.
    pub fn continues(&self) -> bool {
        self.operations.iter().any(|(_, operation)| *operation == Operation::Continue)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Trigger {
    /// Without a noun, any will do.
    Command { verb: WordNumber, noun: Option<WordNumber> },
    /// It is tried before each command, this many times in 100.
    Occurrence { percent: i32 },
    /// It is tried only after the nearest rule above that is no continuation, if that one
    /// continues.
    Continuation,
}

/// A fact, and whether it must hold or must not.
#[derive(Clone, Copy)]
pub struct Test(pub Fact, pub bool);

#[derive(Clone, Copy)]
pub enum Fact {
    Carried(ItemNumber),
    Here(ItemNumber),
    /// Carried or here.
    Present(ItemNumber),
    Nowhere(ItemNumber),
    /// Where it began.
    Unmoved(ItemNumber),
    In(RoomNumber),
    Flag(FlagNumber),
    CarriesAnything,
    CounterAbove(i32),
    CounterIs(i32),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Operation {
    Message(MessageNumber),
    /// Refused when the hands are full.
    Get(ItemNumber),
    Put(ItemNumber, Location),
    PutHere(ItemNumber),
    /// The first goes where the second is.
    PutWith(ItemNumber, ItemNumber),
    Swap(ItemNumber, ItemNumber),
    Go(RoomNumber),
    SetFlag(FlagNumber, bool),
    SetCounter(i32),
    Add(i32),
    Subtract(i32),
    SwapCounter(usize),
    /// With a numbered spare room, or with the one that has no number.
    SwapRoom(Option<usize>),
    Refill,
    Die,
    End,
    Score,
    Describe,
    Inventory,
    Save,
    Pause,
    PrintCounter,
    PrintNoun,
    PrintNounLine,
    NewLine,
    Continue,
}

impl Database {
    /// Each rule that can run by itself, with the continuations that are tried after it.
    pub fn chains(&self) -> impl Iterator<Item = (&Rule, &[Rule])> {
        let runs = self.rules.chunk_by(|_, next| next.trigger == Trigger::Continuation);
        let runs = runs.filter_map(<[Rule]>::split_first);
        runs.filter(|(head, _)| head.trigger != Trigger::Continuation)
            .map(|(head, rest)| (head, if head.continues() { rest } else { &[] }))
    }

    /// How many items are marked as treasures, whatever the header says.
    pub fn treasure_count(&self) -> usize {
        self.items.iter().filter(|item| item.is_treasure()).count()
    }

    pub fn operations(&self) -> impl Iterator<Item = Operation> {
        self.rules.iter().flat_map(|rule| &rule.operations).map(|(_, operation)| *operation)
    }
}
