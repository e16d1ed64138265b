//! A story's text in the console's characters.
//!
//! The console has no accented letters, kanji or typographic quotes, and `gen_qrcode.pl` garbles
//! most of them. So each stands in the code as a variable, `"M"+U00FC$+"nze"`. The book's set-up
//! gives it the nearest spelling on the console, and the character itself in Koine.

use std::collections::{BTreeSet, HashMap};

use koine_common::Loss;
use koine_core::story::*;

use super::text;
use crate::basic::{SET_UP, is_name_character};
use crate::syntax::console::{self, Code};

/// The longest line that `gen_qrcode.pl` takes.
pub const LINE_LENGTH: usize = 99;
const ROUTINE: &str = "@K_LETTERS";
const SOFT_HYPHEN: char = '\u{ad}';
/// Stands for what has no spelling, such as a kanji, whose reading depends on its word.
const UNKNOWN: &str = "□";

/// The length of a line of the listing on the console, where a voicing mark is a character.
pub fn width(line: &str) -> usize {
    if line.is_ascii() { line.len() } else { console::codes(line).count() }
}

/// The last two have codes, but the tool makes a string's end of one and nonsense of the other.
fn is_lacking(character: char) -> bool {
    let is_foreign = |code| matches!(code, Code::Foreign(_));
    let mut buffer = [0; 4];
    !character.is_control() && console::codes(character.encode_utf8(&mut buffer)).any(is_foreign)
        || matches!(character, '＂' | 'ゔ')
}

/// What the console shows for a character that it lacks.
fn spelling(character: char) -> &'static str {
    match character {
        'ä' => "ae",
        'ö' => "oe",
        'ü' => "ue",
        'Ä' => "Ae",
        'Ö' => "Oe",
        'Ü' => "Ue",
        '„' | '«' | '»' => "\"",
        '‚' | '‹' | '›' => "'",
        '•' | '·' => "・",
        '☆' => "*",
        '『' => "「",
        '』' => "」",
        'ゔ' => "ヴ",
        'ゐ' | 'ヰ' => "イ",
        'ゑ' | 'ヱ' => "エ",
        'ゎ' | 'ヮ' => "ワ",
        'ゕ' | 'ヵ' => "カ",
        'ゖ' | 'ヶ' => "ケ",
        '々' | '\u{3400}'..='\u{9fff}' | '\u{f900}'..='\u{faff}' | '\u{20000}'..='\u{3ffff}' => {
            UNKNOWN
        }
        _ if character.is_whitespace() => " ",
        _ => deunicode::deunicode_char(character)
            .filter(|it| !it.contains(char::is_control) && *it != "[?]")
            .map_or(UNKNOWN, str::trim_end),
    }
}

/// The text in the console's characters alone.
pub fn nearest(text: &str) -> String {
    let mut out = String::new();
    for character in text.chars().filter(|&it| it != SOFT_HYPHEN) {
        if is_lacking(character) { out += spelling(character) } else { out.push(character) }
    }
    out
}

fn variable(character: char) -> String {
    format!("U{:04X}$", u32::from(character))
}

/// The text as a string expression.
pub fn expression(text: &str) -> String {
    let mut terms = Vec::new();
    let text = text.replace(SOFT_HYPHEN, "");
    for piece in text.split_inclusive(is_lacking) {
        let lacking = piece.chars().next_back().filter(|&it| is_lacking(it));
        let mut literal = String::new();
        for character in piece.trim_end_matches(is_lacking).chars() {
            text::push_character(&mut literal, character, false);
        }
        terms.extend((!literal.is_empty()).then(|| format!("\"{literal}\"")));
        terms.extend(lacking.map(variable));
    }
    if terms.is_empty() { "\"\"".into() } else { terms.join("+") }
}

/// The text as expressions that are at most `room` wide, broken after a space where there is one.
pub fn expressions(text: &str, room: usize) -> Vec<String> {
    let pieces = text::break_to_fit(text, |piece| width(&expression(piece)) <= room);
    pieces.into_iter().map(expression).filter(|it| it != "\"\"").collect()
}

/// Defines the variables that the listing uses, and names their characters.
pub fn define(listing: &mut String, source: &Story) -> Vec<Loss> {
    let used = used_in(listing);
    if used.is_empty() {
        return Vec::new();
    }
    let set_up = format!("\n{SET_UP}\n");
    *listing = listing.replacen(&set_up, &format!("{set_up}  GOSUB {ROUTINE}\n"), 1);
    *listing +=
        &format!("\n'What the console shows for the characters that it lacks.\n{ROUTINE}\n");
    assign(&used, |character| spelt(spelling(character)), listing);
    *listing += "'Koine has them all.\n  IF ASC(\"é\") != 233 THEN RETURN\n";
    assign(&used, itself, listing);
    *listing += "  RETURN\n";

    let first = first_uses(source);
    let loss = |&character: &char| {
        let shown = match spelling(character) {
            "" => "leaves it out".into(),
            " " => "shows a space".into(),
            other => format!("shows `{other}`"),
        };
        let message = format!("the console has no `{character}`, and {shown}");
        Loss::new(message, first.get(&character).copied().unwrap_or_default()).about(character)
    };
    used.iter().map(loss).collect()
}

fn used_in(listing: &str) -> BTreeSet<char> {
    let lines = listing.lines().filter(|line| !line.starts_with('\''));
    let code = lines.flat_map(|line| line.split('"').step_by(2));
    let names = code.flat_map(|code| code.split(|it| !is_name_character(it) && it != '$'));
    let character = |name: &str| {
        let digits = name.strip_prefix('U')?.strip_suffix('$')?;
        char::from_u32(u32::from_str_radix(digits, 16).ok()?).filter(|&it| variable(it) == name)
    };
    names.filter_map(character).collect()
}

/// No escapes, so that `LEN` counts cells.
fn spelt(spelling: &str) -> String {
    let quoted = spelling.replace('\\', "＼").replace('"', "\"+CHR$(34)+\"");
    format!("\"{quoted}\"").replace("\"\"+", "").replace("+\"\"", "")
}

/// By its number if `CHR$` can give it, since the tool turns some characters into a quote.
fn itself(character: char) -> String {
    match u32::from(character) {
        code @ 0x100..0x80000 => format!("CHR$({code})"),
        _ => format!("\"{character}\""),
    }
}

fn assign(used: &BTreeSet<char>, value: impl Fn(char) -> String, listing: &mut String) {
    let mut line = String::new();
    for &character in used {
        let statement = format!("{} = {}", variable(character), value(character));
        // The tool may make two characters of one.
        if !line.is_empty() && line.len() + statement.len() + 2 > LINE_LENGTH {
            *listing += &(std::mem::take(&mut line) + "\n");
        }
        line += if line.is_empty() { "  " } else { ": " };
        line += &statement;
    }
    *listing += &(line + "\n");
}

/// Where the author first writes each character beyond ASCII.
fn first_uses(story: &Story) -> HashMap<char, Span> {
    let mut first = HashMap::new();
    let mut note = |text: &str, at: Span| {
        for character in text.chars().filter(|it| !it.is_ascii() && at.has_position()) {
            first.entry(character).and_modify(|it: &mut Span| *it = at.min(*it)).or_insert(at);
        }
    };
    story.walk(&mut |node, at| match node {
        Node::Part(Part::Plain(text) | Part::Genitive(text)) => note(text, at),
        Node::Part(Part::Agree(_, one, many) | Part::AgreeWithCount(_, one, many)) => {
            [one, many].into_iter().for_each(|text| note(text, at));
        }
        _ => {}
    });
    // A link's text is made of the vocabulary, in lower case.
    let verbs = story.verbs.values().map(|verb| (&verb.spellings, verb.at));
    let ways = story.directions.values().map(|way| (&way.spellings, way.at));
    let words = story.words.values().map(|word| (&word.spellings, word.at));
    for (spellings, at) in verbs.chain(ways).chain(words) {
        spellings.first().into_iter().for_each(|it| note(&(it.to_lowercase() + it), at));
    }
    for thing in story.things.values() {
        let nouns = thing.vocabulary.nouns.iter().take(1).map(|(noun, _)| noun);
        nouns.chain(&thing.plural).for_each(|it| note(it, thing.at));
    }
    first
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_character_gets_the_nearest_that_the_console_has() {
        assert_eq!(nearest("„Größe“… perché – l’œuf"), "\"Groesse\"... perche - l'oeuf");
        assert_eq!(nearest("春がくる ♥ Мир"), "□がくる ♥ Mir");
        let spellings = (' '..='\u{3000}').chain('😀'..='🙏').filter(|&it| is_lacking(it));
        assert!(!spellings.flat_map(|it| spelling(it).chars()).any(is_lacking));
    }

    #[test]
    fn expressions_fit_their_room() {
        assert_eq!(expression("größer ★"), r#""gr"+U00F6$+U00DF$+"er \N[STAR]""#);
        assert_eq!(expressions("ab ガギ üü", 10), [r#""ab ガギ ""#, "U00FC$", "U00FC$"]);
        assert_eq!([spelt("\""), spelt("")], ["CHR$(34)", "\"\""]);
    }
}
