//! The wording of the report.

use super::*;

fn prose(solved: &Solved, flags: &[&str]) -> String {
    solved.folder.koine(&[&["solve", solved.file], flags].concat(), "").exits(0).out
}

#[test]
fn a_list_is_called_whole_only_where_that_is_known() {
    let lists = |value: Value| {
        let names = ["endings", "dead_ends", "unreached_places", "unreached_texts", "faults"];
        Value::from_iter(names.map(|name| (name, value.clone())))
    };
    let solved = house("[Actions]\nif verb pray, at 3\nthen quit", &["--exhaustive"]);
    assert_eq!(solved.report["whole"], lists(json!(true)));
    assert_eq!(solved.report["whole_basis"], lists(json!("complete_search")));
    assert_eq!(solved.report["endings"][0]["basis"], "complete_search");
    let whole = [
        "No player can reach another ending.",
        "No dead ends.",
        "Every place can be",
        "Every other text",
    ];
    let text = prose(&solved, &["--exhaustive"]);
    assert_contains(&text, &[&["3 inputs with --seed 1, a shortest way:"], &whole[..]].concat());

    let text = prose(&solved, &["--first"]);
    assert_contains(&text, &["incomplete", "as --first asks", "(found by the complete search)"]);
    assert_contains(&text, &["Neither found nor ruled out: dead ends"]);
    assert!(!text.contains("No dead ends"), "{text}");
}

#[test]
fn long_ways_refer_to_the_beginning_that_they_share() {
    // Each of 60 pages leads on, and every fifteenth also into a pit.
    let page = |number: usize| {
        let pit = if number.is_multiple_of(15) { "\\n\\L[@PIT]Jump" } else { "" };
        format!("@P{number}\nDATA \"\\L[@P{}]On{pit}\",\"\"\n", number + 1)
    };
    let pages = String::from_iter((1..=60).map(page));
    let book =
        format!("{pages}@P61\nDATA \"\\L[@]Home\",\"\"\n@PIT\nDATA \"\\L[@PIT]Wait\",\"\"\n");
    let text = prose(&solve("book.prg", &book, &[]), &[]);
    assert_contains(&text, &["61 inputs", " [1]  1 (On), 1 (On),", "1 (Home)"]);
    assert_contains(&text, &["the first 14 inputs of the way to ending 1, then:\n    2 (Jump)"]);
    assert_contains(
        &text,
        &["the first 59 inputs of the way to ending 1, then:\n    [60]  2 (Jump)"],
    );
    assert_eq!(text.matches("(On)").count(), 60);
    assert!(text.lines().all(|line| line.len() <= 100), "{text}");
}
