//! What a source calls its story. The compiled file has only a banner, somewhere among its strings.

use koine_common::{Cover, Credits, Imprint, Source, Sources, byline};
use unicode_normalization::UnicodeNormalization;

/// From the opening comments, or else from the library's `Story` and `Headline`.
pub fn read(main: &Source, sources: &mut Sources<'_>) -> Imprint {
    let Credits { names, cover } = Credits::read(main, &Credits::opening(main, '!'), sources);
    let cover = cover.and_then(|file| sources.consult_picture(&file));
    let headline = constant(&main.text, "Headline");
    names.or(Imprint {
        title: title(&main.text),
        author: headline.and_then(|text| text.lines().find_map(byline)),
        cover: cover.and_then(|bytes| Cover::new(&bytes)),
        ..Imprint::default()
    })
}

pub fn title(source: &str) -> Option<String> {
    Imprint::name(&constant(source, "Story")?).ok()
}

/// The text of a string constant. If there are several, only the compiler knows which counts.
fn constant(source: &str, name: &str) -> Option<String> {
    let starts = source.match_indices('\n').map(|(at, _)| at + 1).chain([0]);
    let mut strings = starts.filter_map(|start| {
        let line = source[start..].trim_start_matches([' ', '\t']);
        let rest = after_word(after_word(line, "Constant")?, name)?;
        rest.strip_prefix('=').unwrap_or(rest).trim_start().strip_prefix('"')
    });
    let (string, _) = strings.next().filter(|_| strings.next().is_none())?.split_once('"')?;
    unescaped(&Vec::from_iter(string.split_whitespace()).join(" "))
}

fn after_word<'t>(text: &'t str, word: &str) -> Option<&'t str> {
    let (own, rest) = text.split_at_checked(word.len())?;
    own.eq_ignore_ascii_case(word).then(|| rest.trim_start())
}

/// `None` if it has an escape whose meaning only play can tell.
fn unescaped(string: &str) -> Option<String> {
    const ACCENTS: [(char, char); 6] = [
        (':', '\u{308}'),
        ('\'', '\u{301}'),
        ('`', '\u{300}'),
        ('^', '\u{302}'),
        ('~', '\u{303}'),
        ('c', '\u{327}'),
    ];
    const LETTERS: [(&str, char); 11] = [
        ("ss", 'ß'),
        ("ae", 'æ'),
        ("AE", 'Æ'),
        ("oe", 'œ'),
        ("OE", 'Œ'),
        ("oa", 'å'),
        ("oA", 'Å'),
        ("/o", 'ø'),
        ("/O", 'Ø'),
        ("<<", '«'),
        (">>", '»'),
    ];
    let (mut text, mut chars) = (String::new(), string.chars());
    while let Some(letter) = chars.next() {
        let rest = chars.as_str();
        let (letter, rest) = match letter {
            '^' => ('\n', rest),
            '~' => ('"', rest),
            '@' if let Some(rest) = rest.strip_prefix('{') => {
                let (digits, rest) = rest.split_once('}')?;
                (char::from_u32(u32::from_str_radix(digits, 16).ok()?)?, rest)
            }
            '@' if let Some(digits) = rest.strip_prefix('@') => {
                let rest = digits.trim_start_matches(|it: char| it.is_ascii_digit());
                let code = digits[..digits.len() - rest.len()].parse::<u8>().ok();
                (code.filter(u8::is_ascii)?.into(), rest)
            }
            '@' if let Some((name, letter)) = LETTERS.iter().find(|it| rest.starts_with(it.0)) => {
                (*letter, &rest[name.len()..])
            }
            '@' => {
                let (sign, letter) = chars.next().zip(chars.next())?;
                text.push(letter);
                (ACCENTS.iter().find(|it| it.0 == sign)?.1, chars.as_str())
            }
            other => (other, rest),
        };
        text.push(letter);
        chars = rest.chars();
    }
    Some(text.nfc().collect())
}
