//! Petit Computer's console: its character codes, the names of its symbols, and its colours.

use koine_formatter::Colour;

const SYMBOLS: &str = "SQ' DQ\" YEN¥ BACKSLASH\\ TILDA~ AⒶ BⒷ XⓍ YⓎ LⓁ RⓇ CROSS✚ UP↑ DOWN↓ LEFT← \
    RIGHT→ SPADE♠ DIA♦ HEART♥ CLUB♣ SPADE2♠ DIA2♦ HEART2♥ CLUB2♣ BOX□ BOX2■ CIRCLE○ CIRCLE2● \
    TRIANGLE△ TRIANGLE2▲ ITRIANGLE▽ ITRIANGLE2▼ STAR★ NOTE♪ NOTE2♫ HAND☞ FACE☺ FACE2☻ HOUSE⌂ \
    DOOR🚪 KEY🔑 BOMB💣 TIME⌚ TARGET◎";

/// Each kana after its Kunrei spelling. An `L` makes it small.
const KANA: &str = "Aア Iイ Uウ Eエ Oオ KAカ KIキ KUク KEケ KOコ SAサ SIシ SUス SEセ SOソ TAタ TIチ TUツ \
    TEテ TOト NAナ NIニ NUヌ NEネ NOノ HAハ HIヒ HUフ HEヘ HOホ MAマ MIミ MUム MEメ MOモ YAヤ YUユ YOヨ \
    RAラ RIリ RUル REレ ROロ WAワ WOヲ Nン NNン GAガ GIギ GUグ GEゲ GOゴ ZAザ ZIジ ZUズ ZEゼ ZOゾ DAダ DIヂ \
    DUヅ DEデ DOド BAバ BIビ BUブ BEベ BOボ PAパ PIピ PUプ PEペ POポ VUヴ LAァ LIィ LUゥ LEェ LOォ LYAャ \
    LYUュ LYOョ LTUッ";

/// The text colours, by number. 0 is the usual white.
const PALETTE: [u32; 16] = [
    0xFFFFFF, 0x000000, 0xBDBDBD, 0xFFE700, 0x00F718, 0x007B00, 0xFFCEA5, 0xFFA500, 0x945A29,
    0x00BDFF, 0x7B39FF, 0x0039F7, 0xFF5AC6, 0xFF1800, 0x393939, 0xF7F7F7,
];

/// The half-width kana have the codes A1 to DF, in the order that Unicode gives them.
const KANA_OFFSET: u32 = 0xFF61 - 0xA1;

/// The character of `\N[name]`.
pub fn named(name: &str) -> Option<char> {
    let (table, name) = name.strip_prefix("J_").map_or((SYMBOLS, name), |kana| (KANA, kana));
    table.split(' ').find_map(|entry| {
        let mut characters = entry.chars();
        characters.next_back().filter(|_| characters.as_str() == name)
    })
}

/// The name of a symbol that a Japanese source file could not hold as itself.
pub fn name_of(symbol: char) -> Option<&'static str> {
    let name = SYMBOLS.split(' ').find_map(|entry| entry.strip_suffix(symbol))?;
    let (_, _, is_foreign) = encoding_rs::SHIFT_JIS.encode(symbol.encode_utf8(&mut [0; 4]));
    is_foreign.then_some(name)
}

/// The character with this code. Beyond the console's own it is Unicode.
pub fn character(code: u32) -> Option<char> {
    char::from_u32(if (0xA1..=0xDF).contains(&code) { code + KANA_OFFSET } else { code })
}

/// The inverse of [`character`].
pub fn code(character: char) -> u32 {
    match character {
        '\u{FF61}'..='\u{FF9F}' => u32::from(character) - KANA_OFFSET,
        '¥' => '\\'.into(),
        _ => character.into(),
    }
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
