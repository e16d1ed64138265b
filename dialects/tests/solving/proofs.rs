//! What is proved without a complete search, against a complete one, on generated stories.

use std::ops::Range;
use std::sync::Arc;

use koine_core::explore::{Basis, Budget, Prelude, Verdict, WORK_PER_SECOND};
use koine_core::{Machine, Session, Setup};

use super::*;
use crate::convert::generate;
use crate::convert::harness::{Sample, compile};

/// How many claims were checked.
#[derive(Debug, Default)]
struct Checked {
    unreached: usize,
    out_of_reach: usize,
    dead_ends: usize,
}

struct Case {
    machine: Arc<Machine>,
    name: String,
    goal: Option<String>,
}

impl Case {
    /// After the first inputs of a way, if there is one and the story can go on from there.
    fn solve(&self, from: Option<(&Walkthrough, usize)>, max_states: usize) -> Option<Report> {
        let mut options = Options::default();
        options.from = from.map(|(way, inputs)| {
            Prelude::new(way.seed, way.entries[..inputs].iter().map(|entry| entry.line.clone()))
        });
        (options.goal, options.max_states) = (self.goal.clone(), max_states);
        options.budget = Budget::Work(WORK_PER_SECOND / 10);
        explore::solve(&self.machine, &options, &mut |_| {}).ok()
    }

    fn whole(&self, from: Option<(&Walkthrough, usize)>) -> Option<Report> {
        self.solve(from, usize::MAX)
    }

    fn is_won(&self, report: &Report) -> bool {
        if self.goal.is_some() { report.goal_found } else { !report.endings.is_empty() }
    }

    /// Holds the complete search back, and checks each claim. Returns the report to compare with.
    fn compare(&self, from: Option<(&Walkthrough, usize)>, sum: &mut Checked) -> Option<Report> {
        let whole = self.whole(from)?;
        let held = self.solve(from, (whole.states / 2).clamp(1, 60))?;
        let case = format!("{} {:?} from {from:?}\n{held:?}\n{whole:?}", self.name, self.goal);
        if held.goal_verdict() == Verdict::OutOfReach(Basis::RelaxedReading) {
            assert!(!whole.goal_found, "{case}");
            sum.out_of_reach += 1;
        }
        let has_endings = |all: &Report, some: &Report| {
            let has = |at| all.endings.iter().any(|it| it.at == at);
            all.whole.endings.is_none() || some.endings.iter().all(|it| has(it.at))
        };
        assert!(has_endings(&held, &whole) && has_endings(&whole, &held), "{case}");
        if whole.limit.is_none() && held.limit.is_some() {
            assert!(whole.goal_found || !held.goal_found, "{case}");
            for place in &held.unreached_places {
                assert!(whole.unreached_places.iter().any(|it| it.name == place.name), "{case}");
            }
            for text in &held.unreached_texts {
                assert!(whole.unreached_texts.iter().any(|it| it.at == text.at), "{text:?} {case}");
            }
            sum.unreached += held.unreached_places.len() + held.unreached_texts.len();
        }
        for dead_end in held.dead_ends.iter().filter(|it| it.basis == Basis::RelaxedReading) {
            let way = dead_end.walkthrough.as_ref().unwrap();
            let after = self.whole(Some((way, way.entries.len()))).unwrap();
            let before = self.whole(Some((way, way.entries.len() - 1))).unwrap();
            assert!(!self.is_won(&after), "{way:?} {case}");
            assert!(self.is_won(&before) || before.limit.is_some(), "{way:?} {case}");
            sum.dead_ends += 1;
        }
        Some(whole)
    }
}

/// `goal` gives the words of the rule with some mark.
fn check(write: fn(u64) -> Sample, goal: fn(u64) -> String, seeds: Range<u64>) -> Checked {
    let mut sum = Checked::default();
    for seed in seeds {
        let sample = write(seed);
        let case = Case {
            machine: compile(sample.story),
            name: sample.name,
            goal: (seed % 8 > 0).then(|| goal(seed)),
        };
        let whole = case.compare(None, &mut sum).unwrap();
        let ways = whole.dead_ends.iter().map(|it| &it.walkthrough).take(1).chain([&whole.goal]);
        for way in ways.flatten().filter(|way| !way.entries.is_empty()) {
            case.compare(Some((way, way.entries.len())), &mut sum);
        }
    }
    sum
}

fn mac(seeds: Range<u64>) -> Checked {
    check(generate::mac, |seed| format!("Message {} with", 1 + seed % 9), seeds)
}

fn tag(seeds: Range<u64>) -> Checked {
    check(generate::tag, |seed| format!("Satz {}:", 1 + seed % 40), seeds)
}

fn hlpview(seeds: Range<u64>) -> Checked {
    check(generate::hlpview, |seed| format!("Page {}.", ["B", "C", "D"][seed as usize % 3]), seeds)
}

fn scott(seeds: Range<u64>) -> Checked {
    check(generate::scott, |seed| format!("<{}>", 1 + seed % 9), seeds)
}

#[test]
fn proofs_agree_with_the_complete_search() {
    let all = [mac(0..3), tag(0..1), hlpview(0..60), scott(0..3)];
    let sum = |part: fn(&Checked) -> usize| all.iter().map(part).sum::<usize>();
    let sums = [sum(|it| it.unreached), sum(|it| it.out_of_reach), sum(|it| it.dead_ends)];
    assert!(sums.iter().all(|&sum| sum > 0), "{all:?}");
}

#[test]
#[ignore = "takes about half a minute"]
fn proofs_agree_in_many_more_stories() {
    println!("{:?}", [mac(0..20), tag(0..8), hlpview(0..100), scott(0..20)]);
}

/// Takes the lines that a random walk prints late as goals, from the start and from just before.
/// This needs no complete search, which many of the stories are too large for.
fn check_printed(seeds: Range<u64>) -> usize {
    const GOALS: usize = 3;
    let writers = [generate::mac, generate::tag, generate::hlpview, generate::scott];
    let mut checked = 0;
    for sample in seeds.flat_map(|seed| writers.map(|write| write(seed))) {
        // It lacks the stock commands, which the searches leave out.
        let (machine, walk) = (compile(sample.story.clone()), sample.walks(1, 60).pop().unwrap());
        let mut session = Session::new(machine.clone(), Setup::new(1)).unwrap();
        let mut printed = Vec::<(String, usize)>::new();
        for (index, input) in walk.iter().enumerate() {
            let frame = session.input(input);
            let is_move = !frame.refused && !frame.rolled_back;
            let text = frame.text();
            // Only the rules' own lines have a number.
            let lines = text.lines().filter(|line| line.contains(|c: char| c.is_ascii_digit()));
            for line in lines.filter(|_| is_move && session.has_moved()) {
                let is_new = printed.iter().all(|known| known.0 != line);
                printed.extend(is_new.then(|| (line.to_owned(), index)));
            }
        }
        for (goal, index) in printed.into_iter().rev().take(GOALS) {
            for from in [None, Some(Prelude::new(1, &walk[..index]))] {
                let mut options = Options::default();
                (options.goal, options.from) = (Some(goal.clone()), from);
                (options.max_states, options.first) = (1, true);
                let Ok(report) = explore::solve(&machine, &options, &mut |_| {}) else { continue };
                let is_denied = report.goal_verdict() == Verdict::OutOfReach(Basis::RelaxedReading);
                assert!(!is_denied, "{}: {goal:?} by {:?}", sample.name, &walk[..=index]);
                checked += 1;
            }
        }
    }
    checked
}

#[test]
fn what_a_walk_prints_is_not_out_of_reach() {
    assert!(check_printed(0..3) > 30);
}

#[test]
#[ignore = "takes about half a minute"]
fn what_many_more_walks_print_is_not_out_of_reach() {
    assert!(check_printed(3..30) > 300);
}
