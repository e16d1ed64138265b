//! The catalogue is whole. These are the tests that a translator runs.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::{fs, io};

use fluent_syntax::ast::{Entry, Expression, InlineExpression, Pattern, PatternElement};

use super::catalogue::{Translation, camel_case};
use super::{Locale, Message, Words};

/// Collects the variables, and fails at what the catalogue cannot evaluate.
fn variables(
    pattern: &Pattern<&'static str>,
    may_select: bool,
    found: &mut BTreeSet<&'static str>,
) {
    for element in &pattern.elements {
        let PatternElement::Placeable { expression } = element else { continue };
        let inline = match expression {
            Expression::Inline(inline) => inline,
            Expression::Select { selector, variants } => {
                assert!(may_select, "the page cannot choose by {selector:?}");
                variants.iter().for_each(|variant| variables(&variant.value, true, found));
                selector
            }
        };
        match inline {
            InlineExpression::VariableReference { id } => _ = found.insert(id.name),
            InlineExpression::StringLiteral { .. } => {}
            other => panic!("Koine's messages take only variables and strings, not {other:?}"),
        }
    }
}

#[test]
fn each_file_parses_and_has_no_message_twice() {
    for locale in Locale::ALL {
        let (catalogue, tag) = (locale.catalogue(), locale.tag());
        let resource = fluent_syntax::parser::parse(catalogue.source).unwrap_or_else(|(_, all)| {
            let line = catalogue.source[..all[0].pos.start].matches('\n').count() + 1;
            panic!("{tag}.ftl:{line}: {}", all[0])
        });
        let mut seen = BTreeSet::new();
        for entry in resource.body {
            let Entry::Message(message) = entry else { continue };
            assert!(seen.insert(message.id.name), "{tag}.ftl has {} twice", message.id.name);
        }
    }
}

/// The IDs and variables that the page's types declare.
fn declared_by_page() -> Vec<(String, Vec<String>)> {
    let types = fs::read_to_string(project("web/page/catalogue.d.ts")).unwrap();
    let declarations = types.lines().filter_map(|line| {
        let mut quoted = line.split('"').skip(1).step_by(2).map(String::from);
        Some((quoted.next()?, quoted.collect()))
    });
    declarations.collect()
}

#[test]
fn each_language_has_each_message_with_its_arguments() {
    let page = declared_by_page();
    let page =
        page.iter().map(|(id, names)| (camel_case(id), names.iter().map(|it| &**it).collect()));
    let own = Message::SIGNATURES
        .iter()
        .map(|&(name, names)| (name.into(), names.iter().copied().collect()));
    let declared: BTreeMap<String, BTreeSet<&str>> = own.chain(page).collect();
    for locale in Locale::ALL {
        let (entries, tag) = (locale.catalogue().entries(), locale.tag());
        for name in declared.keys() {
            assert!(entries.contains_key(name), "{tag}.ftl lacks {name}");
        }
        for (name, Translation { id, pattern }) in entries {
            assert!(declared.contains_key(name), "{tag}.ftl has {id}, which is no message");
            let mut used = BTreeSet::new();
            variables(pattern, !id.starts_with("page-"), &mut used);
            assert_eq!(used, declared[name], "the variables of {id} in {tag}.ftl");
        }
    }
}

fn project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(path)
}

/// The text of the files below a folder, without tests and the page's declarations.
fn code_in(folder: &Path, code: &mut String) {
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        match path.file_stem().unwrap().to_str() {
            Some("tests" | "catalogue.d") => {}
            _ if path.is_dir() => code_in(&path, code),
            _ => code.push_str(&String::from_utf8_lossy(&fs::read(path).unwrap())),
        }
    }
}

#[test]
fn no_message_is_unused() {
    let mut code = String::new();
    for folder in ["core/src", "dialects", "cli/src", "web/src", "web/page", "web/published"] {
        code_in(&project(folder), &mut code);
    }
    let names = code
        .split("Message::")
        .filter_map(|rest| rest.split(|c: char| !c.is_alphanumeric()).next());
    let used = BTreeSet::from_iter(names);
    let declared = Message::SIGNATURES.iter().map(|(name, _)| *name);
    assert_eq!(Vec::from_iter(declared.filter(|name| !used.contains(name))), [""; 0]);

    // The page names its own between quotes, in its HTML too, where no types are checked.
    let ids = code.split("\"page-").skip(1).filter_map(|rest| rest.split('"').next());
    let used = BTreeSet::from_iter(ids.filter(|id| !id.is_empty()).map(|id| format!("page-{id}")));
    assert_eq!(used, declared_by_page().into_iter().map(|(id, _)| id).collect());
}

#[test]
fn a_tag_is_known_by_its_language() {
    let found = ["it", "de-CH", "JA_jp", "fr", "dea", ""].map(Locale::of);
    let known = [Locale::Italian, Locale::German, Locale::Japanese].map(Some);
    assert_eq!(found, *[known, [None; 3]].concat());
}

#[test]
fn counts_choose_their_plural_and_lists_their_comma() {
    let moves = Words::list([0, 1, 2].map(|count| Message::Moves { count }));
    assert_eq!(
        Locale::ALL.map(|locale| locale.text(moves.clone())),
        [
            "0 moves, 1 move, 2 moves",
            "0 mosse, 1 mossa, 2 mosse",
            "0 Züge, 1 Zug, 2 Züge",
            "0手、1手、2手"
        ]
    );
}

#[test]
fn a_text_chooses_its_variant_and_is_not_read_as_a_pattern() {
    let part = Message::PartNamed { kind: "place", name: "{ $kind }".into() };
    assert_eq!(Locale::German.text(part), "der Ort `{ $kind }`");
}

#[test]
fn words_pass_through_an_io_error() {
    let error = io::Error::from(Message::CauseForeign);
    assert_eq!(error.to_string(), "Koine did not write it");
    assert_eq!(Locale::German.text(&error), "Die Datei stammt nicht von Koine");
    assert_eq!(Locale::German.text(&io::Error::other("as it is")), "as it is");
    let full = io::Error::from(io::ErrorKind::StorageFull);
    assert_eq!(Locale::Italian.text(&full), "il disco è pieno");
    assert_eq!(Locale::English.text(&full), full.to_string());
}

#[test]
fn help_lists_each_command_in_a_straight_column() {
    for locale in Locale::ALL {
        let help = locale.text(Message::HelpCommands);
        let commands = help.lines().filter_map(|line| line.split(' ').next());
        assert_eq!(BTreeSet::from_iter(commands), crate::Session::commands(), "{locale:?}");
        let column = |line: &str| koine_formatter::width(line.rsplit_once("  ").unwrap().0);
        assert_eq!(BTreeSet::from_iter(help.lines().map(column)).len(), 1, "{help}");
    }
}

#[test]
fn a_transcript_is_known_in_every_language_by_its_first_bytes() {
    for locale in Locale::ALL {
        let heading = locale.text(Message::TranscriptHeading { title: "T".repeat(32) });
        assert!(crate::Script::is_transcript(&heading.as_bytes()[..32]), "{heading}");
    }
    assert!(!crate::Script::is_transcript(b"Shopping list"));
}

#[test]
fn the_page_gets_its_variables_unfilled() {
    assert_eq!(Locale::German.page_texts()["page-slot"], "Platz {slot}");
}
