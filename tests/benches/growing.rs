//! Stories of any size, in each dialect. They grow along all their axes at once, so that a cost
//! which is the product of two of them shows.

type Author = fn(usize) -> String;

/// For each dialect, a file's name and a story of any number of places.
pub const STORIES: [(&str, &str, Author); 4] = [
    ("MAC", "mac.adv", mac),
    ("TAG", "tag.adv", tag),
    ("HLPVIEW", "book.prg", book),
    ("Scott Adams", "scott.dat", scott),
];

fn each(count: usize, part: impl FnMut(usize) -> String) -> String {
    (0..count).map(part).collect()
}

/// A word of six letters for each number below 8,000.
pub fn word(number: usize) -> String {
    let syllable = |n: usize| [b"bdklm"[n % 5], b"aiou"[n / 5 % 4]].map(char::from);
    [number / 400, number / 20, number].into_iter().flat_map(syllable).collect()
}

fn capital(word: &str) -> String {
    word[..1].to_uppercase() + &word[1..]
}

/// Each location has a fixture, a tool that the last location's puzzle brings out, a verb, a variable,
/// two messages and three rules. Every fifth is dark, and its tool is a light.
pub fn mac(count: usize) -> String {
    let location = |n: usize| {
        let (here, next, last) = (n + 1, (n + 1) % count + 1, (n + count - 1) % count + 1);
        let (name, dark) = (word(n), usize::from(n % 5 == 4));
        let (fixture, tool, verb) = (2 * n + 1, 2 * n + 2, 30 + n);
        let (start, kind, reward) = (usize::from(n == 0), 1 + 4 * dark, 2 * next);
        format!(
            "[Locations]\n#{here},Cave of {name},,{dark},{next},{last}\nWater drips in the cave of {name}.\n\
             [Verbs]\n#{verb},{name}ize\n[Nouns]\n#{fixture},{name}stone\n#{tool},{name}rod,{name}\n\
             [Objects]\n#{fixture},a {name}stone,{here},0\nIt has a hole.\n\
             #{tool},a {name}rod,{start},{kind}\nIt would fit a hole.\n[Vars]\nv{name}\n\
             [Messages]\n#{fixture},The {name}stone gives way.\n#{tool},That was try %v{name}%.\n\
             [Events]\nif at {here} dark chance 20\nthen inc v{name}\n[Actions]\n\
             if verb {verb} noun {fixture} here {fixture} carried {tool} not v{name}\n\
             then message {fixture} inc v{name} create {reward} get {reward}\n\
             if verb {verb} present {tool} not full\nthen inc v{name} message {tool}\n"
        )
    };
    format!("@eng.adh\n[Locations]\n#0,Dark,,0\nIt is dark.\n{}", each(count, location))
}

/// Each room has a fixture with rules of its own, a ball, which shares its noun with all others, a flag,
/// and a verb that speaks of whatever it is given. One in four also has a locked chest and a guarded
/// way, one a person and a loop over the things, and one is dark and has a lamp and coins.
pub fn tag(count: usize) -> String {
    let room = |n: usize| {
        let (small, name) = (word(n), capital(&word(n)));
        let [next, last] = [n + 1, n + count - 1].map(|n| capital(&word(n % count)));
        let (way, gender) = (["Weg", "Raum", "Raum", "Raum"][n % 4], ["m", "f", "n", "p"][n % 4]);
        let (dark, start) =
            (["", "Attr dunkel\n"][n % 4 / 3], ["Nirwana", "BeiMir"][usize::from(n == 0)]);
        let common = format!(
            "Flagge Zahl{name}\nRaum Raum{name}\nName 'Bei {name}'\nN {way}{next}\nS Raum{last}\n{dark}\
             Besch 'Hier wohnt {name}.'\n\
             Obj Stein{name}\nName '{name}stein' {gender}\nOrt Raum{name}\nAttr fest\n\
             Besch '[Der selbst] [ist] glatt.'\nVorAusf\n(lesen) Stop '[Der selbst] schweig[t].'\n\
             (öffnen) Bed (Ball{name} BeiMir) 'Dazu fehlt [ein Ball{name}].'\n\
             ObjNach Ball{next} aRaum\nStop 'Aus [dem aObj] rollt etwas.'\nEndeAusf\n\
             Obj Ball{name}\nName '{small}n^ Ball' m\nAdj '{small}n'\nSubst 'ball' m\nOrt {start}\n\
             Bef Tun{name}\nVerb '{small}re'\nSyntax dasObj\nAusf\n\
             Bed /(aObj fest) '[Der aObj] [ist] zu schwer für {name}.'\n\
             Wenn (aObj in Raum{name}) oder (aObj offen) Inkr Zahl{name}\n\
             Text 'Du zeigst {name} [den aObj], schon zum [Zahl{name}]. Mal.'\n\
             Wenn (Zahl{name} > 2) ObjNach aObj Raum{last}\nEndeAusf\n"
        );
        let special = match n % 4 {
            0 => format!(
                "Weg Weg{next}\nAusf\nBed (Truhe{name} offen) '[Der Truhe{name}] ist im Weg.'\n\
                 GeheZu Raum{next}\nEndeAusf\n\
                 Obj Truhe{name}\nName '{name}truhe' f\nOrt Raum{name}\nZust abgeschlossen\n\
                 Attr Behälter fest\nObj Dorn{name}\nName '{name}dorn' m\nOrt Raum{name}\n\
                 Öffnet Truhe{name}\nErst 'Am Boden liegt [ein selbst].'\n"
            ),
            1 => format!(
                "ObjVar Gabe{name}\nObj Wirt{name}\nName '{name}wirt' m\nOrt Raum{name}\nAttr Person\n\
                 VorAusf\n(untersuchen) ObjListe Gabe{name} (Gabe{name} BeiMir)\n\
                 Stop '[Der selbst] mustert [liste 1].'\nEndeAusf\n"
            ),
            2 => String::new(),
            _ => format!(
                "Obj Lampe{name}\nName '{name}lampe' f\nOrt Raum{last}\nAttr Licht\n\
                 Obj Taler{name}\nName '{name}taler' m\nPlural '{name}taler~' p\nAnz 2\nOrt Raum{name}\n"
            ),
        };
        common + &special
    };
    let case = |n: usize| format!("(Raum{0}) Inkr Zahl{0}\n", capital(&word(n)));
    format!(
        "{}Aktion Nachher\nAusf\nJenach aRaum\n{}Ende\nEndeAusf\n",
        each(count, room),
        each(count, case)
    )
}

/// Each page has a flag, conditional text and four links. A map for every two hundred pages has a link
/// to each that has been marked.
pub fn book(count: usize) -> String {
    const ON_A_MAP: usize = 200;
    let page = |n: usize| {
        let (name, map) = (word(n), n / ON_A_MAP);
        let (left, right) = ((n + 1) % count, (n + 9) % count);
        format!(
            "@P{n}\nDATA \"The cave of {name}.\\n\", \"\\C[F{n}]Your mark is on the wall.\\n\"\n\
             DATA \"\\L[@P{left}]Left\\n\", \"\\C[!F{n}]\\L[@P{n}:F{n}]Mark {name}\\n\"\n\
             DATA \"\\L[F{left}@P{right},@P{left}]Right\\n\\L[B:@M{map}]\", \"\"\n"
        )
    };
    let map = |map: usize| {
        let pages = map * ON_A_MAP..count.min((map + 1) * ON_A_MAP);
        let link = |n: usize| format!("DATA \"\\C[F{n}]\\L[@P{n}]To {}\\n\"\n", word(n));
        format!(
            "@M{map}\nDATA \"The map.\\n\"\n{}DATA \"\\L[B:@PREV]\", \"\"\n",
            String::from_iter(pages.map(link))
        )
    };
    each(count, page) + &each(count.div_ceil(ON_A_MAP), map)
}

/// Each room has a fixture, a tool that the last room's puzzle brings out, a message and three rules.
/// The format's rules have room for 150 nouns and messages, so past a point those are used again.
pub fn scott(count: usize) -> String {
    const NAMED: usize = 45;
    let verbs = "AUTO GO POKE PULL . . . . . . GET . . . . . . . DROP".split(' ');
    let nouns = ["ANY", "NORTH", "SOUTH", "EAST", "WEST", "UP", "DOWN"].map(String::from);
    let nouns = nouns.into_iter().chain((0..2 * NAMED).map(|n| word(n).to_uppercase()));
    let words = verbs.chain(std::iter::repeat(".")).zip(nouns);
    let words = String::from_iter(words.map(|(verb, noun)| format!("\"{verb}\" \"{noun}\"\n")));
    let rules = |n: usize| {
        // Items 0 to 9 are spare, since item 9 is the light.
        let (room, fixture, tool) = (20 * (n + 1), 20 * (2 * n + 10), 20 * (2 * n + 11));
        let (reward, flag) = (20 * (2 * ((n + 1) % count) + 11), 20 * (n % 14 + 1));
        let (noun, message) = (7 + 2 * (n % NAMED), 150 * (n % NAMED + 1));
        let (poke, pull) = (300 + noun, 450 + noun);
        let (is_here, is_carried, is_in, is_set) = (fixture + 2, tool + 1, room + 4, flag + 8);
        format!(
            "{poke} {is_here} {is_carried} {reward} {flag} 0 {} {}\n\
             {pull} {is_here} {tool} 0 0 0 {} 0\n20 {is_in} {is_set} 0 0 0 {message} 0\n",
            message + 53,
            150 * 58,
            message + 52,
        )
    };
    let room = |n: usize| {
        let (next, last) = ((n + 1) % count + 1, (n + count - 1) % count + 1);
        format!("{next} {last} 0 0 0 0 \"cave of {}\"\n", word(n))
    };
    let items = |n: usize| {
        let (name, noun) = (word(n), word(2 * (n % NAMED) + 1).to_uppercase());
        format!(
            "\"Stone of {name}\" {}\n\"Rod of {name}/{noun}/\" {}\n",
            n + 1,
            usize::from(n == 0)
        )
    };
    let (last_item, last_rule, last_word) = (2 * count + 9, 3 * count - 1, 2 * NAMED + 6);
    [
        format!("0 {last_item} {last_rule} {last_word} {count} 5 1 0 6 -1 {NAMED} 1\n"),
        each(count, rules),
        words,
        format!("0 0 0 0 0 0 \"\"\n{}", each(count, room)),
        each(NAMED + 1, |n| format!("\"Something says {}.\"\n", word(n))),
        "\"Dust\" 0\n".repeat(10) + &each(count, items),
    ]
    .concat()
}
