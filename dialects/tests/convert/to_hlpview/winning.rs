//! What can be won in a game can be won in its book.

use koine_core::explore::{self, Report};
use koine_core::story::{Expr, Field, NodeMut, Token, VerbName};

use super::reader::letters;
use super::*;

/// A command that has no link is left out. It must be one that the ending does not need.
fn follow_walkthrough(sample: &Sample) {
    let book = harness::convert(&sample.story, "hlpview");
    assert!(book.text.lines().all(|line| line.chars().count() < 100), "{}", sample.name);
    assert!(book.text.lines().count() + 3780 <= 9999, "{}", sample.name);
    assert!(!book.losses.iter().any(|loss| loss.contains("the book")), "{:?}", book.losses);
    let mut reader = Reader::with(sample, book.story);
    let mut asked = None;
    for command in &sample.walkthrough {
        let is_obeyed = reader.obey(command)
            || asked.is_some_and(|it| reader.obey(&format!("{it}\n{command}")));
        asked = (!is_obeyed).then_some(command);
    }
    let source = harness::play(&harness::compile(sample.story.clone()), &sample.walkthrough);
    let won = source.last().unwrap();
    assert_eq!(reader.game.frame().text(), won.text(), "{}: {:?}", sample.name, reader.inputs);
    assert_eq!(reader.book.input("1").ended(), won.ended(), "{}", sample.name);
}

#[test]
fn each_short_walkthrough_can_be_followed_by_links() {
    games(false).iter().filter(|it| !it.walkthrough.is_empty()).for_each(follow_walkthrough);
}

#[test]
#[ignore = "reads whole games of full size"]
fn each_long_walkthrough_can_be_followed_by_links() {
    games(true).iter().chain(&harness::corpus_of_size("large")).for_each(follow_walkthrough);
}

/// A save without what a book rightly ignores, and how far its dice have come.
fn world_and_dice(save: &str) -> (String, String) {
    let (world, rest) = save.split_once("dice:").unwrap_or_default();
    let lines = world.lines().filter(|it| !it.contains("room changed"));
    let world = String::from_iter(lines).replace(char::is_whitespace, "");
    (world, rest.split("footnotes").next().unwrap().into())
}

/// On a random walk, each state that a command of the source leads to is one that some link leads to.
/// Returns how many commands led to another state than waiting does.
fn check_complete(sample: &Sample) -> usize {
    let commands = harness::compile(sample.story.clone()).suggestions();
    let (mut reader, mut dice, mut checked) = (Reader::of(sample), Dice(7), 0);
    for _ in 0..6 {
        while reader.is_asked() {
            reader.answer(1);
        }
        let (acts, vague): (Vec<_>, Vec<_>) =
            reader.acts().into_iter().partition(|it| reader.can_be_typed(&it.1));
        let idle =
            ["", "examine xyzzy", "get xyzzy"].map(|it| world_and_dice(&reader.outcome(it).1));
        let reached =
            Vec::from_iter(acts.iter().map(|it| world_and_dice(&reader.outcome_of(&it.1).1)));
        // A link such as "use something" has no command, so it is known by its reply.
        let pages = Vec::from_iter(vague.iter().map(|it| reader.peek(it)));
        for command in commands.iter().map(|it| &it.spelling) {
            let (reply, save) = reader.outcome(command);
            let outcome = world_and_dice(&save);
            let is_left_out = ["save", "load", "quit"].iter().any(|it| command.starts_with(it))
                || command
                    .split_once(" auf ")
                    .is_some_and(|(first, second)| first.ends_with(second));
            // Commands that throw dice are told apart only by their luckiest and unluckiest outcomes.
            let throws = idle.iter().all(|it| it.1 != outcome.1);
            if is_left_out || throws || idle.contains(&outcome) {
                continue;
            }
            let marks = Vec::from_iter(reply.lines().filter(|it| it.starts_with("Message")));
            let is_told = |page: &String| {
                !marks.is_empty() && marks.iter().all(|it| letters(page).contains(&letters(it)))
            };
            assert!(
                reached.contains(&outcome) || pages.iter().any(is_told),
                "{} after {:?}: {command}: {reply}\n{acts:?}\n{vague:?}\n{pages:?}",
                sample.name,
                reader.inputs
            );
            checked += 1;
        }
        let Some(act) = dice.pick(acts) else { break };
        reader.follow(&act);
    }
    checked
}

#[test]
fn whatever_a_command_can_bring_about_some_link_can() {
    for author in [generate::mac, generate::tag, generate::scott] {
        let checked: usize = (0..6).map(|seed| check_complete(&author(seed))).sum();
        assert!(checked > 20, "{checked}");
    }
}

fn solve(sample: &Sample, goal: Option<&str>) -> Report {
    let book = harness::compile(harness::convert(&sample.story, "hlpview").story);
    let mut options = explore::Options::default();
    (options.goal, options.max_states) = (goal.map(Into::into), 20_000);
    explore::solve(&book, &options, &mut |_| {}).unwrap()
}

#[test]
fn a_counter_that_is_only_shown_does_not_multiply_the_states() {
    let rules = "[System] / StatusLine=%turns% / [Vars] / turns / [Events] / inc turns";
    let report = solve(&story(&format!("{HALL} / {rules}")), None);
    assert!(report.limit.is_none() && report.states < 8, "{}", report.states);
}

#[test]
fn a_book_has_the_endings_and_dead_ends_of_its_game() {
    let rules = "[Verbs] / #30,EAT / #31,GIVE / [Nouns] / #1,BUN / [Objects] / #1,a bun,1,1 / Crusty. / \
        [Messages] / #1,You win. / [Actions] / if verb eat, noun bun, has 1 / then destroy 1 / \
        if verb give, noun bun, has 1 / then message 1, quit";
    let sample = story(&format!("{HALL} / {rules}"));
    let report = solve(&sample, Some("You win"));
    assert_eq!((report.limit, report.endings.len(), report.dead_ends.len()), (None, 1, 1));
    assert!(report.spared_links && report.goal.is_some());
    // Only a spare link prints this.
    assert!(solve(&sample, Some("Crusty")).goal.is_some());
}

#[test]
fn the_solver_makes_room_when_it_must() {
    let source = "@eng.adh / [System] / MaxItems=1 / [Locations] / #1,Hall,,0 / A hall. / [Verbs] / #30,WAVE / \
        [Nouns] / #1,ROCK / #2,WAND / [Objects] / #1,a rock,-1,1 / #2,a wand,1,1 / [Messages] / #1,You win. / \
        [Actions] / if verb wave, has 2 / then message 1, quit";
    let report = solve(&story(source), Some("You win"));
    assert!(report.goal.is_some() && report.dead_ends.is_empty());
}

/// Whether the book is won before any search has met so many states.
fn is_won_within(sample: &Sample, goal: &str, states: usize) -> bool {
    let book = harness::compile(harness::convert(&sample.story, "hlpview").story);
    let mut options = explore::Options::default();
    (options.goal, options.max_states, options.first) = (Some(goal.into()), states, true);
    explore::solve(&book, &options, &mut |_| {}).unwrap().goal.is_some()
}

#[test]
fn the_guided_search_sees_progress_in_what_a_book_remembers() {
    // Any of the 1,024 sets of bells can be rung, and only the last wins.
    let bell = |n| {
        format!(
            " / [Nouns] / #{n},B{n} / [Objects] / #{n},a B{n},1,0 / [Actions] / \
        if verb ring, noun b{n}, here {n} / then destroy {n}, inc rung"
        )
    };
    let source = format!(
        "{HALL} / [Verbs] / #30,RING / [Vars] / rung / [Messages] / #1,You win. / [Events] / \
         if eq rung 10 / then message 1, quit{}",
        String::from_iter((1..=10).map(bell))
    );
    assert!(is_won_within(&story(&source), "You win", 200));
}

#[test]
#[ignore = "solves whole books"]
fn the_solver_wins_the_books_of_the_corpus() {
    let games = [games(false), games(true)].concat();
    for (name, goal) in
        [("moon", "You have won"), ("caffe", "Hai vinto"), ("faehre", "Du hast gewonnen")]
    {
        let sample = games.iter().find(|it| it.name == name).unwrap();
        assert!(is_won_within(sample, goal, 2000), "{name}");
    }
}

/// Each command has a link, and the last one ends the story.
#[track_caller]
fn check_won(sample: &Sample, commands: &[&str]) {
    let mut reader = Reader::of(sample);
    for command in commands {
        assert!(reader.obey(command), "no `{command}` in {:?}", reader.labels());
    }
    assert!(reader.game.frame().ended(), "{commands:?}");
}

/// Some link ends the story, after these commands.
#[track_caller]
fn check_ends(source: &str, commands: &[&str]) {
    let mut reader = Reader::of(&story(source));
    commands
        .iter()
        .for_each(|it| assert!(reader.obey(it), "no `{it}` in {:?}: {source}", reader.labels()));
    let acts = reader.acts();
    let ends = acts.iter().any(|(way, _)| {
        way.iter().for_each(|input| _ = reader.book.input(input));
        let is_over =
            matches!(&reader.book.frame().links[..], [end] if end == "the end" || end == "Ende");
        way.iter().for_each(|_| _ = reader.book.input("/undo"));
        is_over
    });
    assert!(ends, "{acts:?}: {source}");
}

#[test]
fn a_winning_command_of_mac_has_a_link_however_its_rule_is_put() {
    const TEMPLE: &str = "@eng.adh / [System] / MaxItems=1 / [Locations] / #1,Temple,,0,2 / In. / \
        #2,Yard,,0,0,1 / Out. / [Verbs] / #30,PUT / #31,SAY / #32,PRAY / [Nouns] / #1,IDOL / #2,ALTAR / \
        #3,FISH / #4,HELLO / [Objects] / #1,an idol,-1,1 / #2,an altar,1,0 / #3,a fish,2,1 / \
        [Messages] / #1,Yes. / #2,No. / [Vars] / n / [Actions]";
    for (rules, commands) in [
        ("if verb put, noun idol, noun2 altar / then drop 1, quit", &[][..]),
        ("if verb drop, noun idol / then drop 1, quit", &[]),
        ("if verb put, noun 0 / then message 2 / if verb put / then quit", &[]),
        ("if verb say, not noun hello / then message 2 / if verb say / then quit", &[]),
        ("if verb say, not noun 0 / then quit", &[]),
        ("if noun hello / then quit", &[]),
        ("if verb 0, noun hello / then quit", &[]),
        ("if not verb pray / then message 2 / if at 1 / then quit", &[]),
        ("if verb put, noun2 altar, not noun altar / then quit", &[]),
        ("if verb n, has 1 / then goto 1, message 2 / if verb n / then quit", &["drop idol"]),
        ("then inc n, continue / if verb pray, eq n 1 / then quit", &[]),
        ("if verb pray / then goto 2, continue / if verb pray, at 2, here 3 / then quit", &[]),
        ("if verb pray / then place 3 1, get 3, quit", &["drop idol"]),
        ("if verb pray, isin 1 2 / then quit", &["n", "drop idol", "s"]),
        ("if verb pray, eq n 3 / then quit / [Events] / inc n", &["wait", "wait"]),
    ] {
        check_ends(&format!("{TEMPLE} / {rules}"), commands);
    }
}

#[test]
fn a_winning_command_of_tag_has_a_link_however_its_rule_is_put() {
    const HALL: &str = "ObjVar D / Raum Saal / Name 'Saal' / N Hof / Besch 'Drinnen.' / Raum Hof / \
        Name 'Hof' / Besch 'Draußen.' / Obj Altar / Name 'Altar' m / Subst 'altar' m / Ort Saal / \
        Attr Ablage fest / Obj Krug / Name 'Krug' m / Subst 'krug' m / Ort BeiMir";
    let after = |rules: &str| format!("Aktion Nachher / Ausf / {rules} / EndeAusf");
    let sing = "Bef singen / Verb 'singe' / Ausf / EndeAusf / Aktion A / Ausf / Ausf B / EndeAusf / \
        Aktion B / Ausf / Wenn (aBef = singen) Gewonnen / EndeAusf / ";
    let host = "Obj Wirt / Name 'Wirt' m / Subst 'wirt' m / Ort Saal / Attr Person / BefAusf / \
        (singen) Gewonnen / EndeAusf";
    for (rules, commands) in [
        (after("Wenn (Krug auf Altar) Gewonnen"), &["lege den Krug auf den Altar"][..]),
        ("NachAusf / (legen) Gewonnen / EndeAusf".into(), &["leg krug hin"]),
        (after("Schleife D (D in Hof) / Gewonnen / Ende"), &["n", "leg krug hin"]),
        (after("Wenn (aBef = warten) und (Züge = 2) Gewonnen"), &["n", "warte"]),
        (sing.to_owned() + &after("Ausf A"), &["singe"]),
        (host.into(), &["Wirt, singe"]),
    ] {
        check_won(&story(&format!("{HALL} / {rules}")), commands);
    }
}

/// No dialect lets an author's rule read a typed number, but a story in RON may.
#[test]
fn a_number_that_a_rule_tests_for_has_a_link() {
    let mut sample = story(
        "Integer Getippt / Integer Code / Raum Saal / Name 'Saal' / Bef wählen / Verb 'wähle' / Ausf / \
         Sei Code Getippt / Wenn (Code = 1742) Gewonnen / EndeAusf",
    );
    let typed = sample.story.field(Field::Number).unwrap().clone();
    sample.story.verbs[&VerbName::from("wählen")].patterns = vec![vec![Token::Number]];
    sample.story.rewrite(&mut |node| match node {
        NodeMut::Expr(Expr::Variable(name)) if name.as_str() == "Getippt" => *name = typed.clone(),
        _ => {}
    });
    check_won(&sample, &["wähle 1742"]);
}

#[test]
fn any_answer_to_a_question_can_be_given() {
    let rules = "[Vars] / n / [Messages] / #1,Which? / [Actions] / if verb wait / { / \
        then message 1, fchoice n 250 / if eq n 173 / then quit / }";
    let mut reader = Reader::of(&story(&format!("{HALL} / {rules}")));
    assert!(reader.obey("wait"));
    for label in ["answer 101 to 200", "answer 171 to 180", "answer 173"] {
        reader::check_page(reader.book.input(label));
    }
    assert_eq!(reader.book.frame().links, ["the end"]);
}
