//! The same stories and inputs, written for each side of a race.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{RngCore, SeedableRng};

const ROOMS: usize = 32;
const RULES: usize = 200;
const WAYS: [(&str, usize); 4] =
    [("north", 5), ("south", ROOMS - 5), ("east", 1), ("west", ROOMS - 1)];
const VERBS: [&str; 8] = ["tap", "shake", "twist", "sniff", "polish", "weigh", "spin", "bend"];
const NOUNS: [&str; 16] = [
    "cog", "flask", "quill", "drum", "shell", "spade", "wheel", "comb", "mask", "horn", "lens",
    "peg", "reel", "sieve", "tile", "whisk",
];
const SCENERY: &str =
    "Roots hang from a low roof, and somewhere out of sight water is dripping onto a sheet of tin.";

fn each(count: usize, line: impl FnMut(usize) -> String) -> String {
    (0..count).map(line).collect()
}

fn dice() -> impl FnMut(usize) -> usize {
    let mut stream = ChaCha8Rng::seed_from_u64(1);
    move |sides| stream.next_u32() as usize % sides
}

/// Each rule's verb, noun and room.
fn rules() -> Vec<(&'static str, &'static str, usize)> {
    let mut roll = dice();
    (0..RULES).map(|_| (VERBS[roll(VERBS.len())], NOUNS[roll(NOUNS.len())], roll(ROOMS))).collect()
}

pub fn maze_in_mac() -> String {
    let (rules, exits) = (rules(), |room: usize| {
        WAYS.map(|(_, step)| ((room + step) % ROOMS + 1).to_string()).join(",")
    });
    [
        "@eng.adh\n[System]\nMaxItems=99\nShowExits=n\n[Locations]\n".into(),
        each(ROOMS, |room| format!("#{},,,0,{}\nCavern {room}. {SCENERY}\n", room + 1, exits(room))),
        each(VERBS.len(), |n| format!("[Verbs]\n#{},{}\n", n + 50, VERBS[n])),
        each(NOUNS.len(), |n| format!("[Nouns]\n#{0},{1}\n[Objects]\n#{0},a {1},{0},1\n", n + 1, NOUNS[n])),
        each(RULES, |n| format!("[Vars]\nuses{n}\n[Messages]\n#{},Catch {n} clicks.\n", n + 1)),
        "[Actions]\n".into(),
        each(RULES, |n| {
            let (verb, noun, room) = rules[n];
            format!("if verb {verb}, noun {noun}, at {}, lt uses{n} 999\nthen inc uses{n}, message {}\n", room + 1, n + 1)
        }),
    ]
    .concat()
}

/// With no library, which is as fast as Inform gets.
pub fn maze_in_inform() -> String {
    let (rules, count) = (rules(), NOUNS.len());
    [
        format!("Array typed -> 83; Array parsed -> 42; Array uses --> {RULES}; Global room; Global v; Global n;\n"),
        format!("Array names --> {};\n", each(count, |n| format!("'{}' ", NOUNS[n]))),
        format!("Array lies -> {};\n", each(count, |n| format!("{n} "))),
        format!("[ Describe i; print \"Cavern \", room, \". {SCENERY}^You can see:\";\n"),
        format!("for (i = 0: i < {count}: i++) if (lies->i == room) print \" a \", (address) names-->i; new_line; ];\n[ Respond i;\n"),
        each(RULES, |n| {
            let (verb, noun, room) = rules[n];
            format!("if (v == '{verb}' && n == '{noun}' && room == {room} && uses-->{n} < 999) {{ (uses-->{n})++; \"Catch {n} clicks.\"; }}\n")
        }),
        each(4, |n| format!("if (v == '{}') {{ room = (room + {}) % {ROOMS}; return Describe(); }}\n", WAYS[n].0, WAYS[n].1)),
        format!("while (i < {count} && names-->i ~= n) i++;\n"),
        "if (v == 'get') { if (lies->i ~= room) \"It is not here.\"; lies->i = 99; \"Done.\"; }\n\
         if (v == 'drop') { if (lies->i ~= 99) \"You have none.\"; lies->i = room; \"Done.\"; }\n\"Nothing happens.\"; ];\n\
         [ Main; Describe(); while (true) { print \"^>\"; typed->0 = 80; typed->1 = 0; parsed->0 = 10;\n\
         read typed parsed; v = parsed-->1; n = parsed-->3; Respond(); } ];\n"
            .into(),
    ]
    .concat()
}

pub fn maze_commands(count: usize) -> String {
    let mut roll = dice();
    each(count, |_| match roll(6) {
        0..3 => format!("{}\n", WAYS[roll(4)].0),
        3 => format!("{} {}\n", ["get", "drop"][roll(2)], NOUNS[roll(NOUNS.len())]),
        _ => format!("{} {}\n", VERBS[roll(VERBS.len())], NOUNS[roll(NOUNS.len())]),
    })
}

pub fn book_in_hlpview() -> String {
    each(ROOMS, |n| {
        let (left, right) = ((n + 1) % ROOMS, (n + 9) % ROOMS);
        format!(
            "@P{n}\nDATA \"Cavern {n}. {SCENERY}\\n\", \"\\C[ON]The pump hums.\\n\"\n\
             DATA \"\\L[@P{left}]Left\\n\\L[@P{right}]Right\\n\", \"\\L[ON@P{n}:!ON,@P{n}:ON]Switch\\n\", \"\"\n"
        )
    })
}

pub fn book_in_ink() -> String {
    let knot = |n: usize| {
        let (left, right) = ((n + 1) % ROOMS, (n + 9) % ROOMS);
        format!(
            "== p{n}\nCavern {n}. {SCENERY}\n{{on: The pump hums.}}\n\
             + [Left] -> p{left}\n+ [Right] -> p{right}\n+ [Switch]\n~ on = !on\n-> p{n}\n"
        )
    };
    format!("VAR on = false\n-> p0\n{}", each(ROOMS, knot))
}

pub fn book_choices(count: usize) -> String {
    let mut roll = dice();
    each(count, |_| format!("{}\n", roll(3) + 1))
}

/// Paragraphs of six lines of eight words.
pub fn german(bytes: usize) -> String {
    let words: Vec<_> = "am Fluß steht ein Häuschen, dahinter wächst Gebüsch. Die Brücke führt zum nächsten Dorf und weiter".split(' ').collect();
    let (mut roll, mut text) = (dice(), String::new());
    while text.len() < bytes {
        text += &each(48, |n| {
            format!("{}{}", words[roll(words.len())], if n % 8 == 7 { "\n" } else { " " })
        });
        text.push('\n');
    }
    text
}

/// Lines for `koine render --json`, each with two nouns and six commands. No two are the same.
pub fn requests(count: usize) -> String {
    let foes = [("grau^ Wolf", "m"), ("alt^ Hexe", "f"), ("Gespenst vom Turm", "n"), ("Bär~", "m")];
    let mut roll = dice();
    each(count, |n| {
        let (name, gender) = foes[roll(foes.len())];
        let request = serde_json::json!({
            "text": format!("Zug {n}: [Held] geht [zum Feind]. [Er] [hat] [anz Z Beute 1] im Sack [des Feind]."),
            "nouns": {
                "Feind": {"name": name, "gender": gender},
                "Beute": {"name": "golden^ Münze", "gender": "f", "plural": "golden^ Münzen~"},
            },
            "numbers": {"Z": roll(120)},
            "texts": {"Held": "Jo"},
        });
        format!("{request}\n")
    })
}
