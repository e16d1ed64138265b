//! The reductions of things against a search without them, on generated stories in each dialect.

use std::collections::BTreeSet;

use Reduction::{AlikeThings, NeedlessDrops, UnwantedThings};

use super::*;
use crate::convert::generate::database::database;

/// Solves a story for each way of choosing one rule from each list, with and without the reductions.
fn compare(file: &str, lists: &[&[&str]], story: impl Fn(&[&str]) -> String) {
    let mut states = [0; 3];
    for case in 0..lists.iter().map(|list| list.len()).product() {
        let choose = |rest: &mut usize, list: &&[&'_ str]| {
            let index = std::mem::replace(rest, *rest / list.len()) % list.len();
            Some(index)
        };
        let rules = lists.iter().scan(case, choose).zip(lists).map(|(index, list)| list[index]);
        let story = story(&Vec::from_iter(rules));
        let switches = [&[][..], &[UnwantedThings], &[UnwantedThings, AlikeThings, NeedlessDrops]];
        let reports = switches.map(|disabled| solve_without(file, &story, None, disabled));
        let verdicts = reports.each_ref().map(|report| {
            let endings =
                BTreeSet::from_iter(report.endings.iter().map(|it| it.at).zip(lengths(report)));
            (endings, fatal(report).is_empty(), &report.unreached_texts, &report.unreached_places)
        });
        assert!(verdicts[0] == verdicts[2] && verdicts[1] == verdicts[2], "{story}\n{verdicts:#?}");
        states.iter_mut().zip(&reports).for_each(|(sum, report)| *sum += report.states);
    }
    assert!(states[0] < states[1] && states[1] < states[2], "{states:?}");
}

#[test]
fn in_mac() {
    let wins = [
        "if verb dig, at 3, has 1\nthen quit",
        "if verb dig, at 1, full\nthen quit",
        "if verb dig, has 2\nor verb dig, has 3\nor verb dig, has 4\nand at 2\nthen quit",
    ];
    let obstacles = [
        "",
        "if verb south, at 2\nthen message 1",
        "if verb drop, not at 1\nthen message 1",
        "if verb north, full\nthen message 1",
        "if verb examine, noun thing2, has 2, at 1\nthen message 1",
    ];
    compare("t.adv", &[&wins, &obstacles], |rules| cluttered(4, 2, &rules.join("\n")));
}

#[test]
fn in_a_database() {
    let wins = ["SCOR do 65", "POKE if 1:2 4:3 do 63", "POKE if 11:0 4:2 do 63"];
    let obstacles = ["PULL do 1", "PULL if 4:2 0:4 do 54", "PULL if 0:5 0:5 do 53 52 2"];
    compare("t.dat", &[&wins, &obstacles], |rules| database(&rules.join(" / ")));
}

#[test]
fn in_tag() {
    let prayers = [
        "Wenn (aRaum = Halle) dann\ngewonnen\nEnde",
        "Wenn (Münze in Halle) dann\ngewonnen\nEnde",
        "Wenn (Münze BeiMir) dann\nObjNach Münze Nirwana\nInkr Gaben\nEnde\nWenn (Gaben = 2) dann\ngewonnen\nEnde",
    ];
    let halls = [
        "S Hof",
        "",
        "S Hof\nNachAusf\n(legen) Text 'Es klirrt.'\nEndeAusf",
        "S Hof\nVorAusf\n(nehmen) gestorben\nEndeAusf",
    ];
    compare("t.adv", &[&prayers, &halls], |rules| coins(3, rules[0]).replace("S Hof", rules[1]));
}
