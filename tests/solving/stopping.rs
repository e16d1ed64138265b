//! The budget, `--time` and `--first`.

use std::sync::Arc;
use std::sync::atomic::Ordering;

use koine_core::explore::{self, Budget, Limit, Options, Report, WORK_PER_SECOND};
use koine_dialects::MemoryFiles;

use super::*;

const WAY_OUT: &str = "if verb pray, at 3\nthen message 1, quit";

/// With a budget of a hundredth of a second.
fn solve_briefly(rules: &str, mut options: Options) -> Report {
    let files = MemoryFiles::from_iter([("house.adv", format!("{HOUSE}{rules}\n"))]);
    let opened =
        koine_dialects::open(&["house.adv".into()], Arc::new(files), &Default::default()).unwrap();
    options.budget = Budget::Work(WORK_PER_SECOND / 100);
    explore::solve(opened.machine().unwrap(), &options, &mut |_| {}).unwrap()
}

#[test]
fn a_counted_budget_gives_the_same_report_each_time() {
    let [one, other] =
        [(); 2].map(|()| solve_briefly(&format!("{ENDLESS}{WAY_OUT}"), Options::default()));
    assert_eq!((one.limit, one.whole.dead_ends), (Some(Limit::Budget), None));
    assert_eq!(one.endings[0].walkthrough.as_ref().unwrap().entries.len(), 3);
    assert_eq!(one, other);
}

#[test]
fn the_budget_stops_a_single_turn_with_too_much_to_try() {
    let names = Vec::from_iter((0..24).map(|number| format!("v{number}")));
    let each = |rule: &str| String::from_iter(names.iter().map(|name| rule.replace('V', name)));
    let (rolls, tests) = (each("if random 2\nthen inc V\n"), each(", eq V 1"));
    let dice = format!(
        "[Vars]\n{}\n[Actions]\nif verb eat\n{{\n{rolls}}}\nif verb pray{tests}\nthen quit",
        names.join(",")
    );
    let answers = "[Actions]\nif verb eat\nthen mchoice a 32000\nif verb pray, eq a b\nthen inc b";
    for rules in [&dice[..], answers] {
        let report = solve_briefly(rules, Options::default());
        assert!(report.limit == Some(Limit::Budget) && report.states < 20_000, "{report:?}");
    }
}

#[test]
fn an_interruption_before_the_first_step_claims_nothing() {
    let options = Options::default();
    options.interrupt.store(true, Ordering::Relaxed);
    let report = solve_briefly(&format!("[Actions]\n{WAY_OUT}"), options);
    assert_eq!((report.limit, report.whole.endings), (Some(Limit::Interrupted), None));
}

#[test]
fn a_time_ends_an_endless_search() {
    let solved = house(&format!("{ENDLESS}{WAY_OUT}"), &["--time", "0.25"]);
    let report = &solved.report;
    assert_eq!((&report["complete"], &report["limit"]), (&json!(false), &json!("budget")));
    assert_eq!(report["whole"]["dead_ends"], false);
    for time in ["0", "-1", "soon", "inf", "NaN", "1,5"] {
        let run = solved.folder.koine(&["solve", solved.file, "--time", time], "").exits(2);
        assert_contains(&run.err, &["--time", "a number of seconds"]);
    }
    house(&format!("[Actions]\n{WAY_OUT}"), &["--time", "1e30"]).ends_after(3);
}

#[test]
fn first_stops_at_the_nearest_ending_or_at_the_goal() {
    let rules = format!("{ENDLESS}{WAY_OUT}\nif verb pray, at 2\nthen quit");
    let report = house(&rules, &["--first", "--exhaustive"]).report;
    assert_eq!((&report["limit"], &report["endings"][1]), (&json!("first"), &Value::Null));
    let ending = &report["endings"][0];
    assert_eq!(
        (&ending["commands"], &ending["shortest"]),
        (&json!(["east", "pray"]), &json!(true))
    );

    let report = house(&rules, &["--first", "--goal", "You win."]).report;
    assert_eq!((&report["limit"], &report["goal_verdict"]), (&json!("first"), &json!("reached")));
    assert_eq!(report["goal"]["commands"], json!(["east", "east", "pray"]));
}

#[test]
fn first_does_not_take_a_long_way_for_the_shortest() {
    // The short way needs a copied value, which the first pass leaves out.
    let rules = format!(
        "[Events]\nif begin\nthen set a 7, set b a\n[Actions]\n{WAY_OUT}\nif verb eat, eq b 7\nthen message 1, quit"
    );
    let report = house(&rules, &["--first", "--goal", "You win."]).report;
    assert_eq!(report["goal"]["commands"], json!(["eat"]));
}

#[test]
fn a_way_round_bad_dice_is_not_called_shortest() {
    let solved =
        house("[Actions]\nif verb pray, random 5000\nthen quit", &["--first", "--exhaustive"]);
    let ending = &solved.report["endings"][0];
    assert_eq!(solved.replay(ending)["ended"], true);
    assert_eq!(ending["shortest"], ending["commands"].as_array().unwrap().len() == 1);
}
