//! The explorer against a plain search, on generated stories.

mod generate;
mod plain;

use std::collections::BTreeSet;

use super::{Options, Walkthrough, solve};
use crate::compile::ids::Class;
use generate::Genre;

/// The first spans two prints, and the second holds a number.
const GOALS: [Option<&str>; 3] = [Some("you won"), Some("you have 2"), None];

/// Compares the two searches, and returns how many states each needed.
fn check(genre: Genre, story: u64, exhaustive: bool) -> [usize; 2] {
    let (machine, goal) = (generate::machine(genre, story), GOALS[story as usize % GOALS.len()]);
    let options = Options { goal: goal.map(Into::into), exhaustive, ..Options::default() };
    let (report, plain) =
        (solve(&machine, &options, &mut |_| {}).unwrap(), plain::search(&machine, goal, None));
    let case = format!("{genre:?} story {story}: {report:#?}");
    assert_eq!(report.limit, None, "{case}");

    let endings: BTreeSet<_> = report.endings.iter().map(|ending| ending.at).collect();
    assert_eq!(endings, plain.endings.keys().copied().collect(), "{case}");
    assert_eq!(report.goal_found, plain.goal.is_some(), "{case}");
    let sites = (0..).zip(&machine.program.sites).filter(|(site, _)| !plain.sites.contains(site));
    let texts: BTreeSet<_> = report.unreached_texts.iter().map(|text| text.at).collect();
    assert_eq!(texts, sites.map(|(_, &at)| at).collect(), "{case}");
    let places = machine.program.layout.ids.range(Class::Place);
    assert_eq!(
        report.unreached_places.len(),
        places.filter(|id| !plain.places.contains(id)).count(),
        "{case}"
    );
    // Putting a thing down for no reason can be a dead end too.
    if !report.assumed || !report.dead_ends.is_empty() {
        assert_eq!(!report.dead_ends.is_empty(), plain.has_dead_end, "{case}");
    }

    let is_shortest = |way: &Option<Walkthrough>,
                       fewest: &dyn Fn(&plain::Findings) -> Option<usize>| {
        let Walkthrough { seed, entries, .. } = way.as_ref().unwrap_or_else(|| panic!("{case}"));
        if !report.assumed && Some(entries.len()) != fewest(&plain) {
            let seeded = plain::search(&machine, goal, Some((*seed, entries.len())));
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
    [report.states, plain.states]
}

/// Checks so many stories, and that the shortcuts were taken at all.
fn check_many(genre: Genre, stories: u64, exhaustive: bool) {
    let counts = (0..stories).map(|story| check(genre, story, exhaustive));
    let [explored, plain] = counts.fold([0, 0], |sum, one| [sum[0] + one[0], sum[1] + one[1]]);
    assert!(explored < plain, "{explored} states against {plain}");
}

#[test]
fn forgetting_variables_and_words_loses_nothing() {
    check_many(Genre::Rules, 30, false);
}

#[test]
fn forgetting_the_trail_and_the_memory_loses_nothing() {
    check_many(Genre::Book, 300, false);
}

#[test]
fn an_exhaustive_search_loses_nothing() {
    check_many(Genre::Things, 15, true);
}

#[test]
fn things_are_put_down_wherever_a_rule_cares() {
    check_many(Genre::Things, 45, false);
}

#[test]
#[ignore = "takes minutes"]
fn many_more_stories() {
    for genre in [Genre::Rules, Genre::Book, Genre::Things] {
        check_many(genre, 1000, true);
    }
}
