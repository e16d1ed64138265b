//! Parses a database. Only the header's counts say where one table ends and the next begins, so
//! reading stops at the first token that does not fit.

pub mod credits;
pub mod lower;
mod rules;
mod tokens;

use koine_common::{Comment, Source, Sources};

use self::tokens::{Mismatch, Number, Token, Tokens};
use crate::syntax::database::*;

pub const HEADER_LENGTH: usize = 12;

/// The database, unless it has errors. Its rules and exits name only items and rooms that it has.
pub fn database(source: &Source, sources: &mut Sources<'_>) -> Option<Database> {
    let mut tokens = Tokens::of(source);
    let numbers = tokens.numbers().map_err(|found| report(found, "the header", None, sources));
    let header = header(numbers.ok()?, sources)?;
    let (sizes, mut reader) = (header.sizes, DatabaseReader { tokens, sources });

    let rules = reader.table("rule", sizes.rules, |tokens| tokens.numbers())?;
    let words =
        reader.table("word pair", sizes.words, |tokens| Ok((tokens.text()?, tokens.text()?)))?;
    let rooms =
        reader.table("room", sizes.rooms, |tokens| Ok((tokens.numbers()?, tokens.text()?)))?;
    let messages = reader.table("message", sizes.messages, Tokens::text)?;
    let items =
        reader.table("item", sizes.items, |tokens| Ok((tokens.text()?, tokens.number()?)))?;
    reader.comments(sizes.rules)?;

    // Ranges are checked last: after a wrong count, every later number would be reported.
    let mut bounds = Bounds { sizes, sources };
    let rules = rules.into_iter().map(|numbers| rules::decode(numbers, &mut bounds)).collect();
    let room = |(exits, text): ([Number; DIRECTIONS], _)| Room {
        exits: exits.map(|exit| bounds.room(exit)),
        text,
    };
    let rooms = rooms.into_iter().map(room).collect();
    let items = items.into_iter().map(|(text, place)| item(text, bounds.location(place))).collect();
    let (verbs, nouns) = words.into_iter().unzip();
    let database = Database { header, rules, verbs, nouns, rooms, messages, items };
    (!sources.has_errors()).then_some(database)
}

/// The comment of each rule, which stands after all the tables. It is given the rule's position.
pub fn comments(source: &Source) -> Vec<Comment> {
    const RULE_LENGTH: usize = 8;
    let mut tokens = Tokens::of(source);
    let next =
        || Some(tokens.next()).filter(|(_, it)| matches!(it, Token::Text(_) | Token::Number(_)));
    let all = Vec::from_iter(std::iter::from_fn(next));
    let is_text = |(_, token): &&(_, Token<'_>)| matches!(token, Token::Text(_));
    let rules = all.iter().skip(HEADER_LENGTH).take_while(|it| !is_text(it)).step_by(RULE_LENGTH);
    let texts = all.iter().rev().skip_while(|it| !is_text(it)).take_while(is_text);
    let (rules, texts) = (Vec::from_iter(rules), Vec::from_iter(texts));
    let comment = |(&&(at, _), (_, token)): (&&(_, _), &(_, Token<'_>))| {
        let Token::Text(text) = token else { return None };
        let text = Vec::from_iter(text.split_whitespace()).join(" ");
        text.contains(char::is_alphanumeric).then_some(Comment { at, text, is_trailing: false })
    };
    let pairs =
        rules.iter().zip(texts.iter().rev().copied()).filter(|_| rules.len() == texts.len());
    pairs.filter_map(comment).collect()
}

fn header(numbers: [Number; HEADER_LENGTH], sources: &mut Sources<'_>) -> Option<Header> {
    let [_, items, rules, words, rooms, carried, start, treasures, letters, light, messages, store] =
        numbers;
    let mut count = |number: Number, what: &str| {
        usize::try_from(number.value).unwrap_or_else(|_| {
            sources
                .error(number.at, format!("the header counts {} {what}", number.value))
                .hint("a count cannot be negative");
            0
        })
    };
    // The header gives the last number of each table, and the first is 0.
    let sizes = Sizes {
        items: count(items, "items") + 1,
        rules: count(rules, "rules") + 1,
        words: count(words, "word pairs") + 1,
        rooms: count(rooms, "rooms") + 1,
        messages: count(messages, "messages") + 1,
    };
    let (treasures, treasures_at) = (count(treasures, "treasures"), treasures.at);
    if letters.value < 1 {
        sources
            .error(letters.at, format!("the word length is {}", letters.value))
            .hint("at least one letter of a word must count; most games have 3 or 4");
    }
    if sources.has_errors() {
        return None;
    }
    let mut bounds = Bounds { sizes, sources };
    Some(Header {
        sizes,
        carry_limit: carried.value,
        start: bounds.room(start),
        treasures,
        treasures_at,
        treasure_room: if treasures > 0 { bounds.location(store) } else { Location::Room(NOWHERE) },
        word_length: letters.value.try_into().unwrap_or(u8::MAX),
        light_time: (light.value != -1).then_some(light.value.max(0)),
    })
}

/// Takes the `/WORD/` off the end of an item's text.
fn item(Quoted { at, text }: Quoted, location: Location) -> Item {
    let closed = text.trim_end().strip_suffix('/').and_then(|rest| rest.rsplit_once('/'));
    // Some games leave out the last slash, and some end in `/*` to say that there is no word.
    let is_word = |word: &str| !word.contains(|c: char| c.is_lowercase() || c.is_whitespace());
    let open = || text.rsplit_once('/').filter(|(_, word)| is_word(word));
    let (name, word) = closed.or_else(open).unwrap_or((&text, ""));
    let word = Some(word.to_owned()).filter(|word| !word.is_empty() && !word.starts_with('*'));
    Item { text: Quoted { at, text: name.to_owned() }, word, location }
}

struct DatabaseReader<'a, 'b, 'c> {
    tokens: Tokens<'a>,
    sources: &'b mut Sources<'c>,
}

impl<'a> DatabaseReader<'a, '_, '_> {
    /// Nothing is allocated ahead, since a damaged header may promise any number of entries.
    fn table<T>(
        &mut self,
        entry: &str,
        size: usize,
        read: impl Fn(&mut Tokens<'a>) -> Result<T, Mismatch<'a>>,
    ) -> Option<Vec<T>> {
        let numbered = |number| {
            read(&mut self.tokens).map_err(|mismatch| {
                let promise = format!("the header promises {entry}s 0 to {}", size - 1);
                report(mismatch, &format!("{entry} {number}"), Some(promise), self.sources);
            })
        };
        (0..size).map(numbered).collect::<Result<_, _>>().ok()
    }

    /// Checks what follows the items: a text for each rule as its comment, then a trailer of
    /// numbers. Both are unused and may be missing. Two patterns there betray items that the header
    /// does not count: a text after a number, and a single text before a number.
    fn comments(&mut self, rules: usize) -> Option<()> {
        let (mut texts, mut last_text, mut stray) = (0, None, None);
        loop {
            match self.tokens.next() {
                (at, Token::Text(_)) if stray.is_none() => {
                    (texts, last_text) = (texts + 1, Some(at));
                }
                (_, Token::Number(_)) if texts == 1 && rules > 1 => {
                    stray = last_text;
                    break;
                }
                (at, Token::Number(_)) => stray = stray.or(last_text).or(Some(at)),
                (_, Token::Text(_)) => break,
                (_, Token::Unclosed | Token::Other(_) | Token::End) => return Some(()),
            }
        }
        self.sources
            .error(stray.unwrap_or_default(), "there are more items than the header promises")
            .hint("only comments and the trailer may follow the items; check the header's counts");
        None
    }
}

fn report(mismatch: Mismatch<'_>, part: &str, promise: Option<String>, sources: &mut Sources<'_>) {
    const OUT_OF_STEP: &str = "a count is wrong, or something before this is missing or doubled";
    const CUT: &str = "the file may be cut short";
    let Mismatch { at, wanted, found } = mismatch;
    let instead = |found: &str| format!("{part} needs {wanted} here, not {found}");
    let (message, cause) = match found {
        Token::End => (format!("the file ends in {part}"), CUT),
        Token::Unclosed => (format!("the file ends inside this text, in {part}"), CUT),
        Token::Number(number) => (instead(&format!("the number {number}")), OUT_OF_STEP),
        Token::Text(_) => (instead("a text"), OUT_OF_STEP),
        Token::Other(word) => (
            instead(&format!("`{word}`")),
            "a Scott Adams database holds only whole numbers and texts in straight quotes",
        ),
    };
    let hint = promise.map_or(cause.into(), |promise| format!("{promise}; {cause}"));
    sources.error(at, message).hint(hint);
}

/// Checks that a number names something in the database.
struct Bounds<'a, 'b> {
    sizes: Sizes,
    sources: &'a mut Sources<'b>,
}

impl Bounds<'_, '_> {
    fn index(&mut self, number: Number, what: &str, size: usize) -> usize {
        let index = usize::try_from(number.value).ok().filter(|&index| index < size);
        index.unwrap_or_else(|| {
            self.sources
                .error(number.at, format!("there is no {what} {}", number.value))
                .hint(format!("the {what}s are 0 to {}", size - 1));
            0
        })
    }

    fn room(&mut self, number: Number) -> RoomNumber {
        RoomNumber(self.index(number, "room", self.sizes.rooms))
    }

    fn item(&mut self, number: Number) -> ItemNumber {
        ItemNumber(self.index(number, "item", self.sizes.items))
    }

    fn message(&mut self, number: Number) -> MessageNumber {
        MessageNumber(self.index(number, "message", self.sizes.messages))
    }

    /// Published games keep items in rooms that do not exist, so that is no error.
    fn location(&mut self, number: Number) -> Location {
        match (number.value, usize::try_from(number.value)) {
            (-1 | 255, _) => Location::Carried,
            (_, Ok(room)) if room >= self.sizes.rooms => {
                self.sources
                    .warning(number.at, format!("there is no room {room}"))
                    .hint("an item that is there is in the game, but out of the player's reach");
                Location::Room(RoomNumber(room))
            }
            _ => Location::Room(self.room(number)),
        }
    }
}
