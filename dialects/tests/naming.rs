//! Where each dialect's sources name their story, and that writers keep the names.

use std::sync::Arc;

use koine_core::json::{Extent, View};
use koine_core::story::{Ifid, Presentation};
use koine_core::{Engine, Session, Setup, Story};
use koine_dialects::{MemoryFiles, Options, PNG_SIGNATURE, Reading, open, port, read, writer};

use crate::convert::generate::database::database;
use crate::support::{all_give, session};

const IFID: &str = "0B7D6C52-91E4-4F0A-8C35-6D2A7E19F4B8";
const MAC: &str = "@eng.adh\n[Locations]\n#1,Hall\nA hall.\n";
const TAG: &str = "Raum Flur\nName 'Flur'\nBesch 'Ein Flur.'\n";
const BOOK: &str = "@A\nDATA \"\\P[@P]\\L[@A]Again\",\"\"\n@P\nN = N + 1: R$ = \"\": RETURN\n";
const CREDITS: &str = "Title: Salt: A Tale\nauthor : The Ferry Guild\nCover: art/front.png\n\
    IFID: 0b7d6c52-91e4-4f0a-8c35-6d2a7e19f4b8\nLanguage: de-AT\n";
const NAMES: &str =
    "Salt: A Tale|The Ferry Guild|art/front.png|0B7D6C52-91E4-4F0A-8C35-6D2A7E19F4B8|de-AT";

fn files(name: &str, source: &str) -> MemoryFiles {
    let jpeg = &b"\xff\xd8\xff"[..];
    let pictures = [("art/front.png", PNG_SIGNATURE), ("Cover.jpg", jpeg), ("holiday.jpg", jpeg)];
    MemoryFiles::from_iter([(name, source.as_bytes())].into_iter().chain(pictures))
}

fn reading(name: &str, source: &str) -> Reading {
    let mut options = Options::default();
    options.comments = true;
    read(&[name.into()], &files(name, source), &options)
}

fn story(name: &str, source: &str) -> Story {
    let reading = reading(name, source);
    reading.story.unwrap_or_else(|| panic!("{:#?}", reading.diagnostics))
}

fn engine(name: &str, source: &str) -> Arc<dyn Engine> {
    open(&[name.into()], Arc::new(files(name, source)), &Options::default()).unwrap().engine()
}

fn names(story: &Presentation) -> String {
    let Presentation { title, author, cover, ifid, language, .. } = story.clone();
    [title, author, cover, ifid.map(String::from), language]
        .map(Option::unwrap_or_default)
        .join("|")
}

fn title(name: &str, source: &str) -> String {
    story(name, source).presentation.title.unwrap_or_default()
}

/// A story in each dialect: its file's name, and its source without and with [`CREDITS`].
fn samples() -> [(&'static str, String, String); 4] {
    let commented = |name, sign: &str, source: &str| {
        let lines = String::from_iter(CREDITS.lines().map(|line| format!("{sign}{line}\n")));
        (
            name,
            format!("{sign}A remark.\n{source}"),
            format!("{sign}A remark.\n\n{lines}\n{source}"),
        )
    };
    let scott = database("POKE do 2");
    let named = format!("{scott}\n{CREDITS}");
    [
        commented("t.adv", "| ", MAC),
        commented("t.adv", "! ", TAG),
        commented("t.prg", "'", BOOK),
        ("t.dat", scott, named),
    ]
}

#[test]
fn an_ifid_is_checked_found_and_told_from_a_uuid() {
    let parsed =
        |text: &str| text.parse::<Ifid>().map_or("-".into(), |it| format!("{it} {}", it.is_uuid()));
    assert_eq!(parsed(&format!("UUID://{}//", IFID.to_lowercase())), format!("{IFID} true"));
    all_give(
        &[
            ("ZCODE-5-------", "ZCODE-5------- false"),
            ("1234567", "-"),
            ("1234 5678", "-"),
            ("ÄÄÄÄÄÄÄÄ", "-"),
        ],
        parsed,
    );
    assert!("1".repeat(63).parse::<Ifid>().is_ok() && "1".repeat(64).parse::<Ifid>().is_err());
    all_give(
        &[
            ("UUID://...// UUID://ABCD-1234// UUID://12345678//", "ABCD-1234"),
            ("UUID://ABCD-1234/", ""),
            ("UUID://", ""),
        ],
        |text| Ifid::find(text.as_bytes()).map(String::from).unwrap_or_default(),
    );
}

#[test]
fn comments_name_a_story_in_every_dialect_and_its_saves_do_not_notice() {
    for (name, plain, named) in samples() {
        assert_eq!(reading(name, &named).diagnostics, reading(name, &plain).diagnostics);
        let (plain, named) = (engine(name, &plain), engine(name, &named));
        assert_eq!(names(named.presentation()), NAMES);
        assert_eq!(named.identity().texts, plain.identity().texts);
        let save = |engine| Session::new(engine, Setup::new(1)).unwrap().snapshot().unwrap();
        assert_eq!(save(named), save(plain), "{name}");
    }
}

#[test]
fn only_the_opening_comments_count_but_a_uuid_may_stand_anywhere() {
    let source = format!("{MAC}| Author: a clerk, who wrote the letter\n| UUID://{IFID}//\n");
    assert_eq!(names(&story("t.adv", &source).presentation), format!("|||{IFID}|en"));
    assert_eq!(title("t.adv", &format!("| Title: Own\n{MAC}[System]\nTitle=WINDOW\n")), "Own");
}

#[test]
fn an_authors_address_is_not_published() {
    let story = story("t.adv", &format!("| Author: The Guild, <post@example.org>\n{MAC}"));
    assert_eq!(story.presentation.author.unwrap(), "The Guild");
}

#[test]
fn a_bad_credit_draws_one_warning_at_its_line_and_is_ignored() {
    for (line, cause) in [
        ("Title:", "empty"),
        ("Title: a\x1b[2Jb", "control character"),
        ("IFID: none", "8 to 63"),
        ("Language: MAC", "such as en"),
        ("Language: deutsch", "such as en"),
        ("Cover: none.png", "missing"),
        ("Cover: holiday.jpg", "cover.jpg"),
        ("Cover: t.adv", "no PNG file"),
    ] {
        let source = format!("|\n| {line}\n{MAC}");
        let found = reading("t.adv", &source).diagnostics;
        assert!(
            matches!(&found[..], [it] if it.line == 2 && it.message.contains(cause)),
            "{found:#?}"
        );
        assert_eq!(names(engine("t.adv", &source).presentation()), "||||en");
    }
    let twice = format!("| Title: One\n| Title: Two\n| Cover: cover.jpg\n{MAC}");
    assert_eq!(reading("t.adv", &twice).diagnostics[0].message, "this second `Title` is ignored");
    assert_eq!(names(engine("t.adv", &twice).presentation()), "One||cover.jpg||en");
}

#[test]
fn a_tag_game_is_titled_by_the_one_bold_line_of_its_opening() {
    all_give(
        &[
            ("[f]Der Steg[n]", "Der Steg"),
            ("Es regnet.\n\n[f]Der Steg[n]\n[x]Ein Spiel", "Der Steg"),
            ("Du siehst [f]Licht[n]", ""),
            ("[f]Wach auf![n]", ""),
            ("[f]Erstes Kapitel[n]", ""),
            ("[f]Flur[n]", ""),
            ("[f]Montag[n]\n\n[f]Dienstag[n]", ""),
        ],
        |text| title("t.adv", &format!("Aktion Anfang\nAusf\nText '{text}'\nEndeAusf\n{TAG}")),
    );
}

#[test]
fn a_book_is_titled_only_by_a_title_page() {
    all_give(
        &[
            ("@COVER|\\I[A]The Pier\\n\\nGo on", "The Pier"),
            ("@HLP_START_EN\n@P_EN|\\F[!A]■ PIER MANUAL\\n\\nRead", "PIER"),
            ("@HLP_START_EN|The hall\\n\\nIt is cold.", ""),
            ("@HALL|■ The hall\\n\\nIt is cold.", ""),
            ("@COVER|You wake up.\\n\\nIt is cold.", ""),
            ("@COVER|A first line\\nof a poem\\n\\nIt is cold.", ""),
        ],
        |page| title("t.prg", &(page.replace('|', "\nDATA \"") + "\",\"\"\n")),
    );
}

#[test]
fn a_scott_adams_game_is_named_by_its_greeting() {
    all_give(
        &[
            ("Welcome to Adventure 9: `THE PIER`. Enjoy.", "THE PIER|"),
            ("Welcome to `THE PIER`\nby A. Clerk & Son, for the guild", "THE PIER|A. Clerk & Son"),
            ("Welcome to Adventure 9 `PIER` by Ferry Guild.\nHi", "PIER|Ferry Guild"),
            ("Welcome to Adventure 9 `PIER`\nInspired by Ferry Guild", "PIER|"),
            ("Welcome to Adventure 9 `PIER` by Old Clerk, New Clerk and Son", "PIER|"),
            ("Welcome to `The Anchor`", "|"),
            ("Welcome to MANY ADVENTURES", "|"),
        ],
        |greeting| {
            let story = story("t.dat", &database("POKE do 2").replacen("<1>", greeting, 1));
            names(&story.presentation).replace("|||en", "")
        },
    );
}

#[test]
fn names_outlast_every_conversion_and_port() {
    for (name, _, source) in samples() {
        let Reading { story: Some(original), commentary, .. } = reading(name, &source) else {
            panic!()
        };
        for target in ["mac", "tag", "hlpview", "ron"].map(|it| writer(it).unwrap()) {
            let can_port = name != "t.prg" && target.porter().is_some();
            let ported = can_port.then(|| port(&original, &commentary, target));
            for written in [target.write(&original)].into_iter().chain(ported).map(Result::unwrap) {
                let again = story(&format!("t.{}", target.extensions()[0]), &written.text);
                assert_eq!(names(&again.presentation), NAMES, "{name} to {}", target.name());
                assert_eq!(written.text.matches("The Ferry Guild").count(), 1, "{}", written.text);
                assert!(written.pictures.iter().any(|(_, file)| file == "art/front.png"));
            }
        }
    }
}

#[test]
fn a_stored_name_cannot_end_its_comment() {
    let mut original = story("t.adv", TAG);
    original.presentation.author = Some("Guild\nRaum Keller".into());
    let again = story("t.adv", &writer("tag").unwrap().write(&original).unwrap().text);
    assert_eq!(
        (again.places.len(), again.presentation.author.unwrap()),
        (1, "Guild Raum Keller".into())
    );
}

#[test]
fn a_book_of_two_halves_opens_in_its_first_pages_language_and_each_turn_keeps_its_own() {
    let book = "@HLP_START_EN\nDATA \"Hi \\L[@HLP_START_JA]Go\",\"\"\n\
        @HLP_START_JA\nDATA \"こんにちは。ようこそ。\\L[@HLP_START_EN]もどる\",\"\"\n";
    let mut game = session(&[("t.prg", book)]);
    assert_eq!(game.engine().presentation().language.as_deref(), Some("en"));
    ["1", "1"].into_iter().for_each(|line| _ = game.input(line));
    let view = serde_json::to_value(View::of(&game, "t".into(), Extent::Whole)).unwrap();
    let languages = view["turns"].as_array().unwrap().iter().map(|turn| &turn["language"]);
    assert_eq!(Vec::from_iter(languages), ["en", "ja", "en"]);
}
