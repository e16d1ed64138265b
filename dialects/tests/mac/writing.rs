//! Writing a MAC game as MAC.

use koine_core::story::{NodeMut, Span};

use super::*;

fn written(story: &Story) -> String {
    let written = koine_dialects::writer("mac").unwrap().write(story).unwrap();
    assert_eq!(written.losses, []);
    written.text
}

/// The story without its positions, and without what is told from them.
fn unplaced(mut story: Story) -> Story {
    let nowhere = Span::default();
    story.rewrite(&mut |node| match node {
        NodeMut::Statement(statement) => statement.at = nowhere,
        NodeMut::Text(text) => text.at = nowhere,
        _ => {}
    });
    story.places.values_mut().for_each(|place| place.at = nowhere);
    story.things.values_mut().for_each(|thing| thing.at = nowhere);
    story.words.values_mut().for_each(|word| word.at = nowhere);
    story.variables.values_mut().for_each(|variable| variable.at = nowhere);
    story.routines.values_mut().for_each(|routine| routine.at = nowhere);
    story.verbs.values_mut().for_each(|verb| (verb.at, verb.library) = (nowhere, false));
    story.directions.values_mut().for_each(|way| (way.at, way.library) = (nowhere, false));
    story.files.clear();
    story
}

/// The game as it is written back, which must mean the same.
#[track_caller]
pub fn round_trip(source: &str) -> String {
    let first = story(source);
    let text = written(&first);
    assert_eq!(unplaced(story(&text)), unplaced(first), "{text}");
    text
}

#[test]
fn a_tidy_game_comes_back_as_it_was_written() {
    let source = "\
@ital.adh

[System]
Title=Prova
MaxItems=2
Prompt=E ora? |
ImagePath=img
BgColor=1
StatusLine=Punti: %punti%

[Sysmsg]
#10,Bene.

[Verbs]
#14,AFFERRA
#30,SUONA

[Nouns]
#1,CAMPANA

[Locations]
#0,Buio,buio.png,0
Buio pesto.
#1,Torre,torre.png,1,0,0,1
Una torre.\\
Tira vento.

[Objects]
#1,una campana,1,0
#2,una campanella,-1,5,CAMPANA
Luccica al 100%%.

[Vars]
punti,scelta

[Shows]
#1
Fine.

[Messages]
#1,Don, don.

[Events]
if begin
then show 1 pause pause 2

[Actions]
if verb suona noun campana
or verb suona noun 0
and not dark
{
  then mchoiche scelta 2
  {+
    if eq scelta 1 isin 2 0
    then goto 1 continue
    while lt punti scelta
    do inc punti message 1
  }
}

if move full
{/
}
";
    assert_eq!(round_trip(source), source);
}

#[test]
fn every_word_of_the_language_comes_back() {
    let conditions = "verb rub, noun rope, noun2 mast, noun3 0, move, begin, at 2, dark, here 1, has 1, \
        present 1, isin 1 3, full, a, eq a b, gt a 2, lt b 7, random a, chance 30";
    let operations = "message 1, sysmsg 8, show 4, pause 2, describe, inventory, goto 2, exit 9 3, light 3, darken 1, create 1, \
        destroy 2, place 1 -2, swap 2 1, get 1, drop 1, wear 3, remove 3, set a b, add a 2, sub b a, inc a, dec b, roll a 6, \
        mchoiche a 2, fchoice b a, break, halt, quit, continue";
    let rule = format!(
        "if {conditions}\nor not {}\nthen {operations}\n",
        conditions.replace(", ", ", not ")
    );
    let spaced = rule.replace(',', "");
    assert!(round_trip(&actions(&rule)).ends_with(&spaced));
    assert!(round_trip(&actions(&spaced)).ends_with(&spaced));
}

#[test]
fn the_attested_spelling_is_written() {
    let text = round_trip(&actions("if isat(5, 1) / mchoice(a, 2)"));
    assert!(text.ends_with("if isin 5 1\nthen mchoiche a 2\n"), "{text}");
    let text = round_trip(&actions("if carried 1, worn 1, exists 1, isin 2 -1, isin 2 0 / halt"));
    let attested = "if isin 1 -1 isin 1 -2 not isin 1 0 isin 2 -1 isin 2 0\n";
    assert!(text.contains(attested), "{text}");
}

#[test]
fn spaces_do_not_join_terms_that_commas_kept_apart() {
    let names = "[Vars] / rope,rub,at,isin,break,inc,verb / [Verbs] / #32,BREAK / #33,NOT";
    let rules = "if noun, rope, verb, at, at, rub, isin 5, isin, rope, eq a, not break, verb not, a / \
        pause, inc inc, set a, inc a, pause, break, set a break, message, break";
    round_trip(&game(&format!("{names} / [Actions] / {rules}")));
}

#[test]
fn awkward_games_mean_the_same() {
    let long = "word #tag @home [Verbs] two  spaces\\ indented\\#1 ".repeat(9);
    round_trip(&game(&format!(
        "#20,{long}| / #21, / #22,\\\\ / #23,50% of %none% / [Locations] / #4,50%%,,0 / [not a heading]"
    )));
    round_trip(&game(
        "[Verbs] / #30,LOOK / #31,1 / #40 / [Objects] / #9,,1,0 / #10,x,1,0,0 / [Actions] / if verb 40 / then / if / halt",
    ));
    round_trip(&game(
        "[Vars] / begin,not,at,dark / [Actions] / if gt begin 0, gt not 0, at, at 1, dark / inc at",
    ));
    round_trip("[Locations]\n#1,,,0,0,1\n[System]\nPrompt=\nShowExits=n\nMaxItems=0");
    round_trip(include_str!("../../../corpus/moon/moon.adv"));
}

#[test]
fn includes_keywords_and_old_rules_are_written_out() {
    let mut options = Options::default();
    options.old_rules = true;
    let files = [
        ("t.adv", "@eng.adh\n@rules.adh\n[Locations]\n#1"),
        ("rules.adh", "[Actions]\nif verb n\nif verb s\nbegin\nfine\nend"),
        ("t.keywords", "fine = quit"),
    ];
    let text = written(&support::read_with(&files, &options).story.unwrap());
    assert!(
        text.ends_with("[Actions]\nif verb north\nor verb south\n{/\n  then quit\n}\n"),
        "{text}"
    );
}

#[test]
fn a_variable_that_would_hide_a_mapped_condition_is_renamed() {
    let source =
        game("#20,<%dark%> / [Vars] / dark / [Actions] / if not buio / inc dark, message 20");
    let files = [("t.adv", source.as_str()), ("t.keywords", "buio = dark")];
    let text = written(&support::read_with(&files, &Options::default()).story.unwrap());
    check(&text, "rub = 1; rub = 2");
}
