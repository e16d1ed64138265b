//! Petit Computer's console: its character codes, the names of its symbols, and its colours.
//!
//! Each of the 256 codes has a Unicode character of its own, so text keeps its codes.

use std::sync::LazyLock;

use koine_formatter::Colour;
use rustc_hash::FxHashMap;
use unicode_normalization::UnicodeNormalization;

/// The nearest character to each code, in rows of 16 or 32.
///
/// The viewer acts on 9 and 13, so they stay a tab and a return. 0 is a blank cell that is no
/// space. 92 looks like `¥` but begins an escape, and 127 is what looks like a backslash.
const CHARACTERS: &str = concat!(
    "\u{2800}ⒶⒷ▤🚀✈👾☺☻\t★☞Ⓛ\r🛸👽",
    "♪♫Ⓡ✚⌚⌜┄┆ⓍⓎ◎🐍→←↑↓",
    " !\"#$%&'()*+,-./0123456789:;<=>?",
    "@ABCDEFGHIJKLMNOPQRSTUVWXYZ[\\]^_",
    "`abcdefghijklmnopqrstuvwxyz{|}~＼",
    "◇▘▝▀▖▌▞▛▗▚▐▜▄▙▟▉",
    "┴┬├┼┤─│█┌┐└┘◢◣◥◤",
    "〜｡｢｣､･ｦｧｨｩｪｫｬｭｮｯｰｱｲｳｴｵｶｷｸｹｺｻｼｽｾｿ",
    "ﾀﾁﾂﾃﾄﾅﾆﾇﾈﾉﾊﾋﾌﾍﾎﾏﾐﾑﾒﾓﾔﾕﾖﾗﾘﾙﾚﾛﾜﾝﾞﾟ",
    "■●▲▼□○△▽⌂💣🚪🔑🚘🚙🚖🚗",
    "♠♦♥♣🚹🚶🤸🏃▔▏▕▁╱╲╳▒",
);

/// Other ways to write a character in a source file, most of them from the viewer's own tools.
const SPELLINGS: [(char, u8); 9] = [
    ('\n', 13),
    ('⇒', 11),
    ('\u{3000}', 32),
    ('¥', 92),
    ('￥', 92),
    ('～', 160),
    ('゛', 222),
    ('゜', 223),
    ('×', 254),
];

/// The names of `\N[NAME]`, each before what it prints.
///
/// The original gives `TET0011` to `▐` before `▄`, and `WAYNSW` to `─` in place of `┤`. Books were
/// written against that, so it holds here.
const SYMBOLS: &str = "SQ' DQ\" YEN¥ BACKSLASH\\ TILDA~ NULL\u{2800} TAB\t RET\r \
    AⒶ BⒷ XⓍ YⓎ LⓁ RⓇ CROSS✚ UP↑ DOWN↓ LEFT← RIGHT→ \
    SPADE♠ DIA♦ HEART♥ CLUB♣ SPADE2♠ DIA2♦ HEART2♥ CLUB2♣ \
    BOX□ BOX2■ CIRCLE○ CIRCLE2● TRIANGLE△ TRIANGLE2▲ ITRIANGLE▽ ITRIANGLE2▼ SQUARE◇ \
    STAR★ NOTE♪ NOTE2♫ HAND☞ FACE☺ FACE2☻ HOUSE⌂ DOOR🚪 KEY🔑 BOMB💣 TIME⌚ TARGET◎ \
    BAR▤ ROCKET🚀 PLANE✈ INVADER👾 UFO🛸 UFO2👽 SNAKE🐍 \
    CARUP🚘 CARRIGHT🚙 CARDOWN🚖 CARLEFT🚗 MANUP🚹 MANRIGHT🚶 MANDOWN🤸 MANLEFT🏃 \
    DOTTL⌜ DOTT┄ DOTL┆ LTOP▔ LLEFT▏ LRIGHT▕ LBOTTOM▁ LSLASH╱ LBACKSLASH╲ LX╳ \
    FILL█ CHECKER▒ BOTTOMRIGHT◢ BOTTOMLEFT◣ TOPRIGHT◥ TOPLEFT◤ \
    TET1000▘ TET0100▝ TET1100▀ TET0010▖ TET1010▌ TET0110▞ TET1110▛ TET0001▗ TET1001▚ \
    TET0011▐ TET1101▜ TET1011▙ TET0111▟ TET1111▉ \
    WAYNEW┴ WAYEWS┬ WAYNES├ WAYNESW┼ WAYEW─ WAYNSW─ WAYNS│ WAYES┌ WAYSW┐ WAYNE└ WAYNW┘";

/// The names after `J_`. A kana has its Kunrei spelling, and an `L` makes it small.
const KANA: &str = "Aア Iイ Uウ Eエ Oオ KAカ KIキ KUク KEケ KOコ SAサ SIシ SUス SEセ SOソ TAタ TIチ TUツ \
    TEテ TOト NAナ NIニ NUヌ NEネ NOノ HAハ HIヒ HUフ HEヘ HOホ MAマ MIミ MUム MEメ MOモ YAヤ YUユ YOヨ \
    RAラ RIリ RUル REレ ROロ WAワ WOヲ Nン NNン GAガ GIギ GUグ GEゲ GOゴ ZAザ ZIジ ZUズ ZEゼ ZOゾ DAダ DIヂ \
    DUヅ DEデ DOド BAバ BIビ BUブ BEベ BOボ PAパ PIピ PUプ PEペ POポ VUヴ LAァ LIィ LUゥ LEェ LOォ LYAャ \
    LYUュ LYOョ LTUッ NAMI〜 MARU。 OPEN「 CLOSE」 TEN、 NAKAGURO・ BOUー DAKUTEN゛ HANDAKUTEN゜";

/// The text colours, by number. 0 is the usual white.
const PALETTE: [u32; 16] = [
    0xFFFFFF, 0x000000, 0xBDBDBD, 0xFFE700, 0x00F718, 0x007B00, 0xFFCEA5, 0xFFA500, 0x945A29,
    0x00BDFF, 0x7B39FF, 0x0039F7, 0xFF5AC6, 0xFF1800, 0x393939, 0xF7F7F7,
];

/// How far each katakana is from its hiragana in Unicode.
const HIRAGANA_OFFSET: u32 = 'ア' as u32 - 'あ' as u32;

/// How far each full-width letter, digit or sign is from its ASCII character.
const FULL_WIDTH_OFFSET: u32 = 'Ａ' as u32 - 'A' as u32;

static BY_CODE: LazyLock<Vec<char>> = LazyLock::new(|| CHARACTERS.chars().collect());

/// The code of every character that takes one cell of the console, however it is written.
static BY_CHARACTER: LazyLock<FxHashMap<char, u8>> = LazyLock::new(|| {
    let shifted = |character: char, by: u32| char::from_u32(u32::from(character) + by);
    let own = || CHARACTERS.chars().zip(0..=u8::MAX);
    let mut codes = FxHashMap::default();
    for (ascii, code) in own().filter(|(character, _)| character.is_ascii_graphic()) {
        codes.extend(shifted(ascii, FULL_WIDTH_OFFSET).map(|wide| (wide, code)));
    }
    for (half_width, code) in own().filter(|(character, _)| ('｡'..='ﾟ').contains(character)) {
        codes.extend(half_width.nfkc().map(|wide| (wide, code)));
    }
    for hiragana in 'ぁ'..='ん' {
        let code = shifted(hiragana, HIRAGANA_OFFSET).and_then(|it| codes.get(&it).copied());
        codes.extend(code.map(|code| (hiragana, code)));
    }
    codes.extend(SPELLINGS.into_iter().chain(own()));
    codes
});

/// One character of a string, as the console counts them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Code {
    Console(u8),
    /// A character that the console lacks. It is no number, since `é` would be the console's 233.
    Foreign(char),
}

impl Code {
    /// What `ASC` gives: the console's code, or else Unicode's.
    pub fn number(self) -> u32 {
        match self {
            Code::Console(code) => code.into(),
            Code::Foreign(character) => character.into(),
        }
    }

    pub fn character(self) -> char {
        match self {
            Code::Console(code) => BY_CODE[usize::from(code)],
            Code::Foreign(character) => character,
        }
    }
}

/// The text as it would arrive on the console.
///
/// The viewer's tools turn hiragana into katakana and make everything half-width, so `あ`, `ア` and
/// `ｱ` are one code, and `ガ` is a kana and then a voicing mark.
pub fn codes(text: &str) -> impl Iterator<Item = Code> {
    text.chars().flat_map(|character| {
        let own = |character| BY_CHARACTER.get(&character).copied().map(Code::Console);
        let voiced = || {
            let mut parts = character.nfd();
            let (kana, mark) = (parts.next()?, parts.next()?);
            Some([Some(own(kana)?), Some(own(mark)?)])
        };
        let single = own(character).map(|code| [Some(code), None]);
        let codes = single.or_else(voiced).unwrap_or([Some(Code::Foreign(character)), None]);
        codes.into_iter().flatten()
    })
}

/// The first code of a character. It is the inverse of [`character`].
pub fn code(character: char) -> u32 {
    codes(character.encode_utf8(&mut [0; 4])).next().map_or(0, Code::number)
}

/// The character with this code. Beyond the console's own it is Unicode.
pub fn character(code: u32) -> Option<char> {
    u8::try_from(code).map_or(char::from_u32(code), |code| Some(Code::Console(code).character()))
}

/// The character of `\N[name]`. `TAB` is a tab and `RET` a return, which the viewer acts on.
pub fn named(name: &str) -> Option<char> {
    // The tables are split at spaces, so they cannot hold one.
    if name == "TET0000" {
        return Some(' ');
    }
    let (table, name) = name.strip_prefix("J_").map_or((SYMBOLS, name), |kana| (KANA, kana));
    table.split(' ').find_map(|entry| {
        let mut characters = entry.chars();
        characters.next_back().filter(|_| characters.as_str() == name)
    })
}

/// The name of a symbol that a Japanese source file could not hold as itself, or that the viewer's
/// tools do not know.
pub fn name_of(symbol: char) -> Option<&'static str> {
    let name = SYMBOLS.split(' ').find_map(|entry| entry.strip_suffix(symbol))?;
    let (_, _, is_foreign) = encoding_rs::SHIFT_JIS.encode(symbol.encode_utf8(&mut [0; 4]));
    (is_foreign || symbol == '★').then_some(name)
}

pub fn colour(number: usize) -> Option<Colour> {
    let [_, red, green, blue] = PALETTE.get(number)?.to_be_bytes();
    Some(Colour { red, green, blue })
}

/// The number of the nearest colour that the console has.
pub fn colour_number(wanted: Colour) -> usize {
    let channels = |colour: Colour| [colour.red, colour.green, colour.blue];
    let distance = |colour: Colour| -> u32 {
        let pairs = channels(colour).into_iter().zip(channels(wanted));
        pairs.map(|(a, b)| u32::from(a.abs_diff(b)).pow(2)).sum()
    };
    (0..PALETTE.len()).min_by_key(|&number| colour(number).map(distance)).unwrap_or(0)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn numbers(text: &str) -> Vec<u32> {
        codes(text).map(Code::number).collect()
    }

    #[test]
    fn every_code_has_a_character_of_its_own() {
        assert_eq!(numbers(CHARACTERS), Vec::from_iter(0..256));
        for number in 0..256 {
            assert_eq!(character(number).map(code), Some(number));
        }
        // Sources are composed as they are read, which must not change a code.
        assert!(unicode_normalization::is_nfc(CHARACTERS));
    }

    #[test]
    fn text_is_counted_as_it_would_arrive_on_the_console() {
        assert_eq!(numbers("♥●アｱあー。"), [242, 225, 177, 177, 177, 176, 161]);
        assert_eq!(numbers("ガがｶﾞカ゛カ\u{3099}"), [182, 222].repeat(5));
        assert_eq!(numbers("パヴゔ"), [202, 223, 179, 222, 179, 222]);
        assert_eq!(numbers("Ａ？\u{3000}\\¥￥＼⇒×～"), [65, 63, 32, 92, 92, 92, 127, 11, 254, 160]);
    }

    #[test]
    fn what_the_console_lacks_stays_itself() {
        let text = "é春ヰヸ≠“";
        assert!(codes(text).eq(text.chars().map(Code::Foreign)));
        assert_eq!(character('春'.into()), Some('春'));
    }

    #[test]
    fn names_print_the_characters_of_their_codes() {
        let named_codes = [
            ("NULL", 0),
            ("TAB", 9),
            ("STAR", 10),
            ("RET", 13),
            ("SNAKE", 27),
            ("TET0000", 32),
            ("YEN", 92),
            ("TET0011", 138),
            ("WAYNSW", 149),
            ("J_NAMI", 160),
            ("J_HANDAKUTEN", 223),
            ("CHECKER", 255),
        ];
        for (name, number) in named_codes {
            assert_eq!(named(name).map(code), Some(number), "{name}");
        }
        for entry in SYMBOLS.split(' ').chain(KANA.split(' ')) {
            assert!(codes(entry).all(|code| matches!(code, Code::Console(_))), "{entry}");
        }
    }
}
