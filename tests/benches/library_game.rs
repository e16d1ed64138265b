//! A game on Inform's standard library, for the races of Z-code.

const THINGS: &str = r#"
Object -> crate "oak crate" with name 'oak' 'crate', with_key key, has container openable lockable locked static;
Object -> -> compass_box "brass dial" with name 'brass' 'dial', description "Its needle trembles.";
Object -> bench "bench" with name 'bench', has supporter enterable static;
Object -> -> key "small key" with name 'small' 'key';
Object -> -> scarf "red scarf" with name 'red' 'scarf', has clothing;
Object -> keeper "keeper" with name 'keeper', life [; Ask: "~Mind the roots.~"; ], has animate;
"#;

/// One round leaves the game as it was.
const ROUND: [&str; 16] = [
    "take key and scarf",
    "wear scarf",
    "unlock crate with key",
    "open it",
    "x dial",
    "close crate",
    "lock crate with small key",
    "inventory",
    "north",
    "drop key",
    "take all",
    "south",
    "ask keeper about roots",
    "put key on bench",
    "put red scarf on bench",
    "look",
];

/// So many rooms make a story file of nearly 512 KiB.
pub const MOST_ROOMS: usize = 480;

pub fn source(rooms: usize) -> String {
    let room = |number: usize| {
        let sentence = format!("Water drips from root {number} onto a sheet of tin. ");
        let text = sentence.repeat(if number < 2 { 1 } else { 25 });
        let (north, south) = ((number + 1) % rooms, (number + rooms - 1) % rooms);
        let things = if number == 0 { THINGS } else { "" };
        format!(
            "Object r{number} \"Cavern {number}\" with description \"{text}\", n_to r{north}, s_to r{south}, has light;\n{things}"
        )
    };
    let rooms = String::from_iter((0..rooms).map(room));
    format!(
        "Constant Story \"Caverns\";\nInclude \"Parser\";\nInclude \"VerbLib\";\n{rooms}\
         [ Initialise; location = r0; ];\nInclude \"Grammar\";\n"
    )
}

pub fn commands(rounds: usize) -> String {
    (ROUND.join("\n") + "\n").repeat(rounds)
}
