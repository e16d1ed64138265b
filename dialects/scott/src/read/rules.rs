//! A rule is eight numbers: its trigger, five conditions and two pairs of operations.

use std::collections::VecDeque;

use koine_core::story::Span;

use super::Bounds;
use super::tokens::Number;
use crate::syntax::database::*;

/// A trigger is `150 × verb + noun`, and a pair of operations is packed alike.
const PAIR: i32 = 150;
/// A condition is `code + 20 × value`.
const CODES: i32 = 20;

pub fn decode(numbers: [Number; 8], bounds: &mut Bounds<'_, '_>) -> Rule {
    let [trigger, conditions @ .., first, second] = numbers.map(|number| {
        if number.value < 0 {
            bounds
                .sources
                .error(number.at, format!("a rule cannot hold {}", number.value))
                .hint("its eight numbers are 0 or more");
        }
        Number { value: number.value.max(0), ..number }
    });
    let mut decoder = Decoder { bounds, arguments: VecDeque::new() };
    let tests = conditions.into_iter().filter_map(|number| decoder.test(number)).collect();
    let codes = [first, second].into_iter().flat_map(|Number { at, value }| {
        [value / PAIR, value % PAIR].map(|value| Number { at, value })
    });
    let operations = codes.filter_map(|code| Some((code.at, decoder.operation(code)?))).collect();
    let word = |number: i32| WordNumber(number as usize);
    let (at, trigger) = (trigger.at, (trigger.value / PAIR, trigger.value % PAIR));
    let trigger = match trigger {
        (0, 0) => Trigger::Continuation,
        (0, percent) => Trigger::Occurrence { percent },
        (verb, noun) => Trigger::Command { verb: word(verb), noun: (noun > 0).then(|| word(noun)) },
    };
    Rule { at, trigger, tests, operations }
}

struct Decoder<'a, 'b, 'c> {
    bounds: &'a mut Bounds<'b, 'c>,
    /// The values of the conditions with code 0, which the operations take in order.
    arguments: VecDeque<Number>,
}

impl Decoder<'_, '_, '_> {
    fn test(&mut self, packed: Number) -> Option<Test> {
        let (code, value) =
            (packed.value % CODES, Number { value: packed.value / CODES, ..packed });
        let bounds = &mut *self.bounds;
        Some(match code {
            1 | 6 => Test(Fact::Carried(bounds.item(value)), code == 1),
            2 | 5 => Test(Fact::Here(bounds.item(value)), code == 2),
            3 | 12 => Test(Fact::Present(bounds.item(value)), code == 3),
            4 | 7 => Test(Fact::In(bounds.room(value)), code == 4),
            8 | 9 => Test(Fact::Flag(FlagNumber(value.value as usize)), code == 8),
            10 | 11 => Test(Fact::CarriesAnything, code == 10),
            13 | 14 => Test(Fact::Nowhere(bounds.item(value)), code == 14),
            15 | 16 => Test(Fact::CounterAbove(value.value), code == 16),
            17 | 18 => Test(Fact::Unmoved(bounds.item(value)), code == 17),
            19 => Test(Fact::CounterIs(value.value), true),
            _ => {
                self.arguments.push_back(value);
                return None;
            }
        })
    }

    fn operation(&mut self, code: Number) -> Option<Operation> {
        use Operation::*;
        Some(match code.value {
            // Clearing the screen would only take away text that the player may not have read.
            0 | 70 => return None,
            1..=51 => Message(self.bounds.message(code)),
            52 => Get(self.item(code)?),
            53 => PutHere(self.item(code)?),
            54 => {
                let room = self.argument(code)?;
                Go(self.bounds.room(room))
            }
            55 | 59 => Put(self.item(code)?, Location::Room(NOWHERE)),
            56 | 57 => SetFlag(DARK, code.value == 56),
            58 | 60 => SetFlag(FlagNumber(self.index(code)?), code.value == 58),
            61 => Die,
            62 => {
                let (item, place) = (self.item(code)?, self.argument(code)?);
                Put(item, self.bounds.location(place))
            }
            63 => End,
            64 | 76 => Describe,
            65 => Score,
            66 => Inventory,
            67 | 68 => SetFlag(FlagNumber(0), code.value == 67),
            69 => Refill,
            71 => Save,
            72 => Swap(self.item(code)?, self.item(code)?),
            73 => Continue,
            74 => Put(self.item(code)?, Location::Carried),
            75 => PutWith(self.item(code)?, self.item(code)?),
            77 => Subtract(1),
            78 => PrintCounter,
            79 => SetCounter(self.argument(code)?.value),
            80 => SwapRoom(None),
            81 => SwapCounter(self.index(code)?),
            82 => Add(self.argument(code)?.value),
            83 => Subtract(self.argument(code)?.value),
            84 => PrintNoun,
            85 => PrintNounLine,
            86 => NewLine,
            87 => SwapRoom(Some(self.index(code)?)),
            88 => Pause,
            // A picture, which is not in the database.
            89 => return self.arguments.pop_front().and(None),
            90..=101 => return self.unknown(code.at, code.value),
            _ => Message(self.bounds.message(Number { value: code.value - 50, ..code })),
        })
    }

    fn unknown(&mut self, at: Span, code: i32) -> Option<Operation> {
        self.bounds
            .sources
            .warning(at, format!("there is no operation {code}, so it does nothing"))
            .hint("the operations are 52 to 89, and the messages 1 to 51 and 102 to 149");
        None
    }

    fn argument(&mut self, code: Number) -> Option<Number> {
        let argument = self.arguments.pop_front();
        if argument.is_none() {
            self.bounds
                .sources
                .error(code.at, format!("operation {} has no argument left to take", code.value))
                .hint("each argument is a condition with code 0: 20 times its value");
        }
        argument
    }

    fn item(&mut self, code: Number) -> Option<ItemNumber> {
        self.argument(code).map(|item| self.bounds.item(item))
    }

    fn index(&mut self, code: Number) -> Option<usize> {
        self.argument(code).map(|index| index.value as usize)
    }
}
