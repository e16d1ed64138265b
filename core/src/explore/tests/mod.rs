//! The explorer against a plain search, on generated stories.

mod clutter;
mod generate;
mod machinery;
mod plain;
mod reading;

use std::collections::BTreeSet;
use std::ops::Range;

use super::Reduction::*;
use super::{Options, Reduction, Report, Walkthrough, solve};
use crate::Machine;
use crate::compile::ids::Class;
use generate::Genre;
use plain::Findings;

/// The first spans two prints, and the second holds a number.
const GOALS: [Option<&str>; 3] = [Some("you won"), Some("you have 2"), None];

fn compare(machine: &Machine, goal: Option<&str>, report: &Report, plain: &Findings, case: &str) {
    assert_eq!(report.limit, None, "{case}");
    let endings: BTreeSet<_> = report.endings.iter().map(|ending| ending.at).collect();
    assert_eq!(endings, plain.endings.keys().copied().collect(), "{case}");
    assert_eq!(report.goal_found, plain.goal.is_some(), "{case}");
    let sites = (0..).zip(&machine.program.sites).filter(|(site, _)| !plain.sites.contains(site));
    let texts: BTreeSet<_> = report.unreached_texts.iter().map(|text| text.at).collect();
    assert_eq!(texts, sites.map(|(_, &at)| at).collect(), "{case}");
    let places = machine.program.layout.ids.range(Class::Place).len();
    assert_eq!(report.unreached_places.len(), places - plain.places.len(), "{case}");
    assert_eq!(!report.dead_ends.is_empty(), plain.has_dead_end, "{case}");

    let is_shortest = |way: &Option<Walkthrough>, fewest: &dyn Fn(&Findings) -> Option<usize>| {
        let Walkthrough { seed, entries, is_shortest, .. } =
            way.as_ref().unwrap_or_else(|| panic!("{case}"));
        assert!(!is_shortest || Some(entries.len()) == fewest(plain), "{case}");
        if !report.assumed && Some(entries.len()) != fewest(plain) {
            let seeded = plain::search(machine, goal, Some((*seed, entries.len())));
            assert_eq!(Some(entries.len()), fewest(&seeded), "{case}");
        }
    };
    for ending in &report.endings {
        is_shortest(&ending.walkthrough, &|found| found.endings.get(&ending.at).copied());
    }
    if report.goal_found {
        is_shortest(&report.goal, &|found| found.goal);
    }
    assert!(report.dead_ends.iter().all(|dead_end| dead_end.walkthrough.is_some()), "{case}");
}

/// Checks each story without each of these sets of reductions. Returns the effort for each set.
fn check(genre: Genre, stories: Range<u64>, disabled: &[BTreeSet<Reduction>]) -> Vec<u64> {
    let mut efforts = vec![0; disabled.len()];
    for seed in stories {
        let (machine, goal) = (generate::machine(genre, seed), GOALS[seed as usize % GOALS.len()]);
        let plain = plain::search(&machine, goal, None);
        for (disabled, effort) in disabled.iter().cloned().zip(&mut efforts) {
            let options = Options { goal: goal.map(Into::into), disabled, ..Options::default() };
            generate::CALLS.set(0);
            let report = solve(&machine, &options, &mut |_| {}).unwrap();
            *effort += report.steps - report.steps_skipped + generate::CALLS.get();
            let case = format!("{genre:?} {seed} without {:?}: {report:?}", options.disabled);
            compare(&machine, goal, &report, &plain, &case);
        }
    }
    efforts
}

/// Checks all reductions, none, each one off alone and each one on alone. Those that the genre is
/// made for must make a difference to the effort, or else the check would say nothing of them.
fn check_switches(genre: Genre, stories: Range<u64>, exercised: &[Reduction]) {
    let all: BTreeSet<_> = Reduction::ALL.iter().copied().collect();
    let alone = all.iter().flat_map(|&one| [[one].into(), &all - &[one].into()]);
    let efforts = check(genre, stories, &Vec::from_iter(alone.chain([[].into(), all.clone()])));
    for &one in exercised {
        assert_ne!(efforts[2 * one as usize..][..2], efforts[2 * all.len()..], "{one:?}");
    }
}

#[test]
fn reductions_of_variables_and_commands_lose_nothing() {
    let of_states = [ConeOfInfluence, UnreadAttributes, SaturatedCounters, FootnoteNumbers];
    let of_runs = [SymbolicCommands, RollMerging, TurnMerging];
    check_switches(Genre::Rules, 0..6, &[&of_states[..], &of_runs].concat());
    check(Genre::Rules, 6..30, &[[].into()]);
}

#[test]
fn reductions_of_the_trail_and_the_memory_lose_nothing() {
    check_switches(Genre::Book, 0..300, &[ShortTrail, DeadMemory, TailMemo]);
}

#[test]
fn things_are_put_down_wherever_a_rule_cares() {
    check_switches(Genre::Things, 0..3, &[CommandMemo, NeedlessDrops]);
    check(Genre::Things, 3..15, &[[].into(), [NeedlessDrops].into()]);
    check(Genre::Things, 15..45, &[[].into()]);
}

#[test]
fn things_that_are_unwanted_or_alike_lose_nothing() {
    let sets = [&[][..], &[UnwantedThings], &[AlikeThings], &[UnwantedThings, AlikeThings]];
    let efforts = check(Genre::Clutter, 0..20, &sets.map(|set| set.iter().copied().collect()));
    assert!(efforts[0] != efforts[1] && efforts[1] < efforts[3], "{efforts:?}");
}

#[test]
fn a_declined_dialogue_merges_with_no_other_run() {
    let cases =
        [(Genre::Book, 1707), (Genre::Book, 2082), (Genre::Book, 2316), (Genre::Rules, 269)];
    for (genre, seed) in cases {
        check(genre, seed..seed + 1, &[[].into()]);
    }
}

#[test]
#[ignore = "takes minutes"]
fn many_more_stories() {
    for genre in [Genre::Clutter, Genre::Things, Genre::Rules, Genre::Book] {
        check(genre, 0..250, &[[].into(), [NeedlessDrops].into()]);
    }
}
