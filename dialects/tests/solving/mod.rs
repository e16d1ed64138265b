//! The complete search on each dialect's own library.

mod generated;
mod proofs;
mod things;
mod verdicts;

use koine_core::explore::{self, Options, Reduction, Report, Walkthrough};

use crate::support::machine_with;

fn solve_without(file: &str, source: &str, goal: Option<&str>, disabled: &[Reduction]) -> Report {
    let mut options = Options::default();
    (options.goal, options.disabled) = (goal.map(Into::into), disabled.iter().copied().collect());
    let machine = machine_with(&[(file, source)], &Default::default());
    let report = explore::solve(&machine, &options, &mut |_| {}).unwrap();
    assert_eq!(report.limit, None, "{source}");
    report
}

fn solve(file: &str, source: &str) -> Report {
    solve_without(file, source, None, &[])
}

fn lines(way: &Option<Walkthrough>) -> Vec<&str> {
    way.as_ref().unwrap().entries.iter().map(|entry| entry.line.as_str()).collect()
}

/// How many inputs each ending takes.
fn lengths(report: &Report) -> Vec<usize> {
    report.endings.iter().map(|ending| lines(&ending.walkthrough).len()).collect()
}

/// The last input of each dead end.
fn fatal(report: &Report) -> Vec<&str> {
    report.dead_ends.iter().map(|it| *lines(&it.walkthrough).last().unwrap()).collect()
}

/// A MAC story of three rooms from south to north, with described things in each in turn.
fn cluttered(things: usize, hands: usize, rules: &str) -> String {
    let each = |line: fn(usize) -> String| (1..=things).map(line).collect::<String>();
    format!(
        "@eng.adh\n[System]\nMaxItems={hands}\n[Locations]\n#1,A,,0,2\n#2,B,,0,3,1\n#3,C,,0,0,2\n\
        [Verbs]\n#30,DIG\n[Vars]\na\n[Messages]\n#1,Oof.\n[Nouns]\n{}[Objects]\n{}[Actions]\n{rules}\n",
        each(|n| format!("#{n},THING{n}\n")),
        each(|n| format!("#{n},thing {n},{},1\nIt is number {n}.\n", n % 3 + 1)),
    )
}

/// A TAG story of a yard and a hall, with so many coins in the yard and this rule for praying.
fn coins(count: usize, praying: &str) -> String {
    format!(
        "Raum Hof\nName 'Hof'\nN Halle\nRaum Halle\nName 'Halle'\nS Hof\nFlagge Gaben\n\
        Obj Münze\nName 'Münze' f\nPlural 'Münzen'\nAnz {count}\nOrt Hof\nBesch 'Gold.'\n\
        Bef beten\nName 'beten'\nVerb 'bete'\nAusf\n{praying}\nEndeAusf\nEnde\n"
    )
}
