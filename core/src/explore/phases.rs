//! The order in which the searches run, and how their findings make one report.
//!
//! 1. The complete search has a small share of the budget, which is enough for most short stories.
//! 2. The rules are read, and the guided search looks for the main way on two threads.
//! 3. The complete search starts again with the rest, while the guided one looks for all else.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use rustc_hash::FxHashSet;

use super::findings::unreached;
use super::guided::{Aim, Guided, Target};
use super::keys::Awaits;
use super::relaxed::{Atom, Reading};
use super::*;

/// The shares of the budget, in percent, at which the first two phases end.
const FIRST_SHARE: u8 = 8;
const READING_SHARE: u8 = 40;
const GUIDED_SHARE: u8 = 85;
/// The same with no reading, when the guided search is little better than the complete one.
const BLIND_SHARE: u8 = 30;
/// A book has no reading either, but what its procedures remember shows progress.
const BOOK_SHARE: u8 = 75;
/// What the first phase may take if one way is all that is asked for.
const GLANCE: u64 = WORK_PER_SECOND * 3 / 5;
/// The number is fixed, since the report depends on it.
const THREADS: usize = 2;

pub fn run(origin: &Origin, options: &Options, progress: &mut dyn FnMut(Progress)) -> Report {
    let mut rest = Allowance::new(options);
    let share =
        rest.until_percent(FIRST_SHARE).at_most(if options.first { GLANCE } else { u64::MAX });
    let (mut report, work) = search::complete(origin, options, share, progress);
    if is_final(&report, options) || report.limit == Some(Limit::Interrupted) {
        return report;
    }
    rest = rest.after(work);

    let (machine, goal) = (origin.machine(), options.goal.as_deref().map(Goal::new));
    let may_read = |work| rest.until_percent(READING_SHARE).check(work).is_ok();
    let (reading, work) = Reading::of(machine, goal.as_ref(), options.max_bytes, &may_read);
    rest = rest.after(work);
    // From a question on, no more is possible than from the start.
    let world = origin.after_prelude().filter(|it| *it.1 == Awaits::Command).map(|it| &it.0.world);
    let reach = reading.as_ref().map(|reading| (reading, reading.reach(machine, world)));
    let targets = reach
        .as_ref()
        .map_or(Vec::new(), |(reading, reach)| targets(reading, reach, goal.is_some()));
    // The way to the goal is needed as inputs, for the dead ends beside it.
    let ways = report
        .endings
        .iter()
        .filter(|it| it.walkthrough.is_some() && (goal.is_some() || options.first));
    let known =
        ways.map(|it| Target::Ending((it.at, it.result.as_deref().map(Into::into)))).collect();
    let mut guided =
        Guided::new(origin, options, goal.as_ref(), reading.as_ref(), targets.clone(), known);
    let share = if reading.is_none() && machine.environment.extension.is_some() {
        BOOK_SHARE
    } else if reading.is_none() {
        BLIND_SHARE
    } else if options.first {
        100 - FIRST_SHARE
    } else {
        GUIDED_SHARE
    };
    rest = rest.after(guided.seek(Aim::Main, THREADS, rest.until_percent(share), progress));

    let is_lost =
        reading.is_some() && !targets.iter().any(|it| goal.is_none() || it.0 == Target::Goal);
    if options.first && (guided.has_main_way() || is_lost) {
        report.limit = Some(Limit::First);
    } else if let Some(again) = finish(origin, options, report.limit, &mut guided, rest, progress) {
        if again.limit.is_none() {
            return Report { steps: report.steps + again.steps, ..again };
        } else if again.states >= report.states {
            report = Report { steps: report.steps + again.steps, ..again };
        }
    }
    if rest.check(0) == Err(Limit::Interrupted) {
        report.limit = Some(Limit::Interrupted);
    }
    add_guided(&mut report, guided);
    if let Some((reading, reach)) = &reach {
        add_proofs(&mut report, machine, reading, reach, goal.is_some());
    }
    report
}

fn is_final(report: &Report, options: &Options) -> bool {
    report.limit.is_none() || (options.first && report.main_way(options).is_some())
}

/// The third phase. Returns the complete search's report, unless a second try would give the same.
fn finish(
    origin: &Origin,
    options: &Options,
    limit: Option<Limit>,
    guided: &mut Guided<'_>,
    rest: Allowance<'_>,
    progress: &mut dyn FnMut(Progress),
) -> Option<Report> {
    let is_needless = AtomicBool::new(options.first);
    let mut seek = |threads, progress: &mut dyn FnMut(Progress)| {
        let share = rest.until(&is_needless).until_percent(if guided.has_reading() {
            100
        } else {
            BLIND_SHARE + FIRST_SHARE
        });
        let work = guided.seek_dead_ends(share.at_most(10 * WORK_PER_SECOND));
        guided.seek(Aim::All, threads, share.after(work), progress);
    };
    if !matches!(limit, Some(Limit::Budget | Limit::First)) {
        seek(THREADS, progress);
        return None;
    }
    std::thread::scope(|scope| {
        scope.spawn(|| seek(1, &mut |_| {}));
        let report =
            rest.check(0).is_ok().then(|| search::complete(origin, options, rest, progress).0);
        // A complete report takes nothing from the guided search, so it does not matter when that stops.
        is_needless
            .fetch_or(report.as_ref().is_some_and(|it| it.limit.is_none()), Ordering::Relaxed);
        report
    })
}

/// What may be within reach, each with the atom to head for.
fn targets(reading: &Reading, reach: &FxHashSet<Atom>, has_goal: bool) -> Vec<(Target, Atom)> {
    // The pieces of a goal seldom add up, so a text that holds all of it is the better guide.
    let goal = [Atom::Goal, reading.goal].into_iter().find(|atom| has_goal && reach.contains(atom));
    let endings = (0..)
        .zip(&reading.endings)
        .map(|(index, rule)| (Target::Ending(rule.clone()), Atom::Ending(index)));
    goal.map(|atom| (Target::Goal, atom))
        .into_iter()
        .chain(endings.filter(|it| reach.contains(&it.1)))
        .collect()
}

fn add_guided(report: &mut Report, guided: Guided<'_>) {
    const BASIS: Basis = Basis::GuidedSearch;
    report.steps += guided.steps;
    for find in guided.finds {
        let Target::Ending((at, result)) = find.target else {
            if report.goal.is_none() {
                (report.goal_found, report.goal_basis, report.goal) =
                    (true, Some(BASIS), Some(find.walkthrough));
            }
            continue;
        };
        let ending = Ending {
            at,
            result: result.as_deref().map(Into::into),
            walkthrough: Some(find.walkthrough),
            basis: BASIS,
        };
        match report.endings.iter_mut().find(|it| (it.at, &it.result) == (at, &ending.result)) {
            Some(known) if known.walkthrough.is_none() => *known = ending,
            Some(_) => {}
            None => report.endings.push(ending),
        }
    }
    report
        .endings
        .sort_by_key(|it| it.walkthrough.as_ref().map_or(usize::MAX, |way| way.entries.len()));
    for dead_end in guided.dead_ends {
        let is_new =
            report.dead_ends.iter().all(|it| (it.at, &it.cause) != (dead_end.at, &dead_end.cause));
        report.dead_ends.extend(is_new.then_some(dead_end));
    }
    for fault in guided.faults {
        if report.faults.iter().all(|known| known.at != fault.at) {
            report.faults.push(fault);
            report.fault_bases.push(BASIS);
        }
    }
}

/// Adds what the reading proves, where the complete search has left it open.
fn add_proofs(
    report: &mut Report,
    machine: &Arc<Machine>,
    reading: &Reading,
    reach: &FxHashSet<Atom>,
    has_goal: bool,
) {
    const BASIS: Basis = Basis::RelaxedReading;
    if has_goal && report.goal_basis.is_none() && !reach.contains(&reading.goal) {
        report.goal_basis = Some(BASIS);
    }
    let is_listed = |(at, result): &relaxed::EndingRule| {
        report.endings.iter().any(|it| it.at == *at && it.result.as_deref() == result.as_deref())
    };
    let mut endings =
        (0..).zip(&reading.endings).filter(|(index, _)| reach.contains(&Atom::Ending(*index)));
    report.whole.endings =
        report.whole.endings.or(endings.all(|(_, rule)| is_listed(rule)).then_some(BASIS));
    if report.whole.unreached_places.is_none() {
        report.unreached_places =
            unreached::places(machine, BASIS, |place| !reach.contains(&Atom::Visit(place)));
    }
    if report.whole.unreached_texts.is_none() {
        report.unreached_texts =
            unreached::texts(machine, BASIS, |site, _| !reach.contains(&Atom::Site(site)));
    }
}
