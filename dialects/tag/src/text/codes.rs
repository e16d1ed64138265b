//! Characters that are written as two others in brackets, such as `["a]` and `[CO]`.

/// Each accent, the letters that take it, and what they become.
const ACCENTS: [(char, &str, &str); 8] = [
    ('.', "aeiouy", "áéíóúý"),
    ('`', "aeiou", "àèìòù"),
    ('^', "aeiou", "âêîôû"),
    ('"', "aeiouy", "äëïöüÿ"),
    ('~', "ano", "ãñõ"),
    (',', "c", "ç"),
    ('/', "o", "ø"),
    ('o', "a", "å"),
];

/// Letters that have a capital.
const LIGATURES: [(&str, char); 3] = [("ae", 'æ'), ("dt", 'ð'), ("th", 'þ')];

const SYMBOLS: [(&str, char); 26] = [
    ("sz", 'ß'),
    ("my", 'µ'),
    ("CO", '©'),
    ("RO", '®'),
    ("SS", '§'),
    ("=L", '£'),
    ("c/", '¢'),
    ("xo", '¤'),
    ("xx", '×'),
    ("oo", '°'),
    ("<<", '«'),
    (">>", '»'),
    ("!!", '¡'),
    ("??", '¿'),
    ("=>", '≥'),
    ("<=", '≤'),
    ("+-", '±'),
    ("_o", 'º'),
    ("_a", 'ª'),
    ("12", '½'),
    ("14", '¼'),
    ("34", '¾'),
    ("^1", '¹'),
    ("^2", '²'),
    ("^3", '³'),
    ("||", '¦'),
];

/// The character for a code as the manual spells it. Such a code outranks a declared name.
pub(super) fn exact(code: &str) -> Option<char> {
    orders(code).find_map(|pair| letter(pair).or_else(|| symbol(|known| known == pair)))
}

/// The symbol for a code in the other case, such as `[co]`. A declared name outranks this.
pub(super) fn in_any_case(code: &str) -> Option<char> {
    orders(code).find_map(|pair| symbol(|known| known.eq_ignore_ascii_case(&pair)))
}

fn orders(code: &str) -> impl Iterator<Item = [u8; 2]> {
    let pair = <[u8; 2]>::try_from(code.as_bytes()).ok();
    let reversed = pair.filter(|pair| !pair.iter().all(u8::is_ascii_digit)).map(|[a, b]| [b, a]);
    pair.into_iter().chain(reversed)
}

fn symbol(fits: impl Fn(&[u8]) -> bool) -> Option<char> {
    SYMBOLS.iter().find(|(code, _)| fits(code.as_bytes())).map(|&(_, symbol)| symbol)
}

fn letter(pair: [u8; 2]) -> Option<char> {
    let lower = pair.map(|byte| byte.to_ascii_lowercase());
    let [mark, base] = lower.map(char::from);
    let accented = ACCENTS.iter().find(|(accent, ..)| *accent == mark);
    let accented = accented.and_then(|(_, bases, made)| made.chars().nth(bases.find(base)?));
    let ligature = LIGATURES.iter().find(|(code, _)| code.as_bytes() == lower);
    let letter = accented.or(ligature.map(|&(_, letter)| letter))?;
    if pair == lower { Some(letter) } else { letter.to_uppercase().next() }
}
