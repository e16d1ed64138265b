//! Parser games as gamebooks. A link's text is a command, so the two are played side by side.

use koine_core::story::Grammar;
use koine_core::{Expects, Session, explore};

use super::generate;
use super::harness::{self, Alike, Dice, Sample, essence};

/// The links to a long menu's next page, to decline a question, and out of the book.
const MORE: &str = "...";
const DECLINE: &str = "-";
const THE_END: &str = "***";

const HALL: &str = "@eng.adh\n[Locations]\n#1,Hall,,0\nA hall.\n";

struct Pair {
    name: String,
    game: Session,
    book: Session,
    inputs: Vec<String>,
}

impl Pair {
    fn of(sample: &Sample, book: &koine_core::Story) -> Pair {
        let [game, book] =
            [&sample.story, book].map(|story| harness::start(&harness::compile(story.clone())));
        let pair = Pair { name: sample.name.clone(), game, book, inputs: Vec::new() };
        pair.compare();
        pair
    }

    /// The book tells the same, before its status line and its links.
    fn compare(&self) {
        let (wanted, got) = (self.game.frame(), self.book.frame());
        // The console has no bullet.
        let [told, shown] =
            [wanted, got].map(|frame| essence(&frame.text().replace('・', "•"), Alike::InWords));
        let is_same = between_footnotes(&told).try_fold(&shown[..], |rest, part| {
            let is_first = rest.len() == shown.len();
            if is_first { rest.strip_prefix(part) } else { Some(rest.split_once(part)?.1) }
        });
        assert!(
            is_same.is_some() && got.error.is_none() && wanted.ended() == (got.links == [THE_END]),
            "{} differs after {:?}\n--- game\n{}\n--- book ({:?})\n{}",
            self.name,
            self.inputs,
            wanted.text(),
            got.error,
            got.text()
        );
    }

    fn follow(&mut self, link: usize) {
        let text = self.book.frame().links[link].clone();
        self.book.input(&(link + 1).to_string());
        if text != MORE {
            self.game.input(if text == DECLINE { "" } else { &text });
            self.inputs.push(text);
            self.compare();
        }
    }

    /// Follows the link that does what this command does, if there is one. It may take two lines.
    fn obey(&mut self, command: &str) -> bool {
        let outcome = |game: &mut Session, command: &str| {
            let mut moves = 0;
            for line in command.split('\n') {
                game.input(if line == DECLINE { "" } else { line });
                moves += usize::from(game.has_moved());
            }
            // What pronouns stand for depends on the wording.
            let save = game.snapshot().unwrap();
            let outcome = (game.frame().text(), save[..save.find("mentioned").unwrap()].to_owned());
            (0..moves).for_each(|_| _ = game.input("/undo"));
            outcome
        };
        let wanted = outcome(&mut self.game, command);
        for _page in 0..4 {
            let links = self.book.frame().links.clone();
            let same = links.iter().position(|link| link == command);
            let alike = || links.iter().position(|link| outcome(&mut self.game, link) == wanted);
            match (same.or_else(alike), links.iter().position(|link| link == MORE)) {
                (Some(link), _) => {
                    self.follow(link);
                    return true;
                }
                (None, Some(more)) => self.follow(more),
                (None, None) => break,
            }
        }
        false
    }
}

/// A book prints a footnote where the game prints its number.
fn between_footnotes(text: &str) -> impl Iterator<Item = &str> {
    text.split('[').enumerate().map(|(index, part)| match part.split_once(']') {
        Some((number, rest)) if index > 0 && number.parse::<u32>().is_ok() => rest,
        _ => part,
    })
}

fn games() -> impl Iterator<Item = Sample> {
    super::samples().into_iter().filter(|sample| sample.story.grammar != Grammar::Links)
}

#[test]
fn every_link_does_what_its_command_does() {
    for sample in games() {
        let book = harness::convert(&sample.story, "hlpview");
        for seed in 1..=3 {
            let (mut pair, mut dice) = (Pair::of(&sample, &book.story), Dice(seed));
            while pair.inputs.len() < 25 && pair.game.frame().expects != Expects::Nothing {
                pair.follow(dice.below(pair.book.frame().links.len()));
            }
        }
    }
}

#[test]
fn names_decline_alike_in_a_book() {
    let sample = crate::german::declining::sample();
    let mut pair = Pair::of(&sample, &harness::convert(&sample.story, "hlpview").story);
    for command in &sample.walkthrough {
        assert!(pair.obey(command), "{command}: {:?}", pair.book.frame().links);
    }
}

#[test]
fn the_corpus_can_be_won_by_links_within_the_viewers_limits() {
    for sample in games().filter(|sample| !sample.walkthrough.is_empty()) {
        let book = harness::convert(&sample.story, "hlpview");
        assert!(book.text.contains("\n@THIS_HLP_INIT\n"));
        assert!(book.text.lines().all(|line| line.chars().count() <= 100), "{}", sample.name);
        assert!(book.text.lines().count() < 7500, "{}", sample.name);
        let mut pair = Pair::of(&sample, &book.story);
        // A walkthrough also shows off refusals, which get no link, and the parser's questions.
        let mut asked = None;
        for command in &sample.walkthrough {
            let is_obeyed = pair.obey(command)
                || asked.is_some_and(|asked| pair.obey(&format!("{asked}\n{command}")));
            asked = (!is_obeyed).then_some(command);
            assert!(pair.book.frame().links.len() <= 60);
        }
        let source = harness::play(&harness::compile(sample.story.clone()), &sample.walkthrough);
        let (won, reached) = (source.last().unwrap(), pair.game.frame());
        assert!(won.ended(), "the walkthrough of {} does not end it", sample.name);
        assert_eq!(reached.text(), won.text(), "{}: {:?}", sample.name, pair.inputs);
        assert_eq!(pair.book.frame().links, [THE_END], "{}", sample.name);
    }
}

#[test]
fn a_book_grows_with_the_story_and_not_with_its_verbs_times_its_rules() {
    let lines = |verbs: usize| {
        let verb = |n| format!("[Verbs]\n#{n},V{n}\n[Actions]\nif verb v{n}\nthen sysmsg 10\n");
        let source = HALL.to_owned() + &String::from_iter((30..30 + verbs).map(verb));
        harness::convert(&Sample::new("t.adv", &source, &[]).story, "hlpview").text.lines().count()
    };
    assert!(lines(40) - lines(20) < 20 * 40, "{} and {}", lines(20), lines(40));
}

#[test]
fn a_counter_that_is_only_shown_does_not_multiply_the_states() {
    let source =
        format!("{HALL}[System]\nStatusLine=%turns%\n[Vars]\nturns\n[Events]\ninc turns\n");
    let book = harness::convert(&Sample::new("t.adv", &source, &[]).story, "hlpview");
    let mut options = explore::Options::default();
    options.max_states = 20;
    let report = explore::solve(&harness::compile(book.story), &options, &mut |_| {}).unwrap();
    assert_eq!(report.limit, None);
}

#[test]
fn a_refusal_gets_no_link() {
    let source = "Raum Hof\nName 'Hof'\nBesch 'Ein Hof.'\nObjAttr Person\n\
        Obj Magd\nName 'Magd' f\nSubst 'magd' f\nOrt Hof\nAttr Person\n\
        Obj Stein\nName 'Stein' m\nSubst 'stein' m\nOrt Hof\n\
        Bef fragen\nVerb 'frage'\nSyntax dasObj\nAusf\nBed (aObj Person) 'Nein.'\nText 'Ja.'\nEndeAusf\n";
    let sample = Sample::new("t.adv", source, &[]);
    let pair = Pair::of(&sample, &harness::convert(&sample.story, "hlpview").story);
    let asks = pair.book.frame().links.iter().filter(|link| link.starts_with("frage"));
    assert_eq!(Vec::from_iter(asks), ["frage die Magd"]);
}

#[test]
fn words_for_a_verb_as_such_give_its_objects_no_links() {
    let rules = "[Verbs] / #30,SELL / #31,SING / #32,TALK / [Nouns] / #1,HAT / #2,CROWN / [Objects] / \
        #1,a hat,1,1 / #2,a crown,0,1 / [Messages] / #1,No. / [Actions] / \
        if verb sell, noun crown, has 2 / then quit / if verb talk, noun hat / then message 1 / \
        if verb talk, at 1 / then message 1 / if verb sell / or verb sing / then message 1";
    let sample = Sample::new("t.adv", &format!("{HALL}{}", rules.replace(" / ", "\n")), &[]);
    let pair = Pair::of(&sample, &harness::convert(&sample.story, "hlpview").story);
    let links = pair.book.frame().links.iter();
    let own = links.filter(|link| ["sell", "sing", "talk"].iter().any(|it| link.starts_with(it)));
    assert_eq!(Vec::from_iter(own), ["talk hat", "talk", "sing"]);
}

#[test]
fn a_book_has_the_endings_and_dead_ends_of_its_game() {
    let rules = "[Verbs] / #30,EAT / #31,GIVE / [Nouns] / #1,BUN / [Objects] / #1,a bun,1,1 / \
        [Messages] / #1,You win. / [Actions] / if verb eat, noun bun, has 1 / then destroy 1 / \
        if verb give, noun bun, has 1 / then message 1, quit";
    let sample = Sample::new("t.adv", &format!("{HALL}{}", rules.replace(" / ", "\n")), &[]);
    let book = harness::compile(harness::convert(&sample.story, "hlpview").story);
    let mut options = explore::Options::default();
    options.goal = Some("You win".into());
    let report = explore::solve(&book, &options, &mut |_| {}).unwrap();
    assert_eq!((report.limit, report.endings.len(), report.dead_ends.len()), (None, 1, 1));
    let [won, lost] = [&report.goal, &report.dead_ends[0].walkthrough];
    assert_eq!([won, lost].map(|way| way.as_ref().unwrap().entries.len()), [2, 2]);
}

#[test]
fn awkward_text_in_a_game_stays_text() {
    let text = generate::AWKWARD.replace('%', "%%");
    let source = format!("@eng.adh\n[Locations]\n#1,Hall,,0\n{text}\n");
    let sample = Sample::new("t.adv", &source, &[]);
    let pair = Pair::of(&sample, &harness::convert(&sample.story, "hlpview").story);
    assert!(pair.book.frame().text().contains("[der Ball] L[@X] a/b ^ ~ @1 @@64 #2 {x}\" größer"));
}

/// Each command has a link, and the last one ends the story.
#[track_caller]
fn check_won(source: &str, commands: &[&str]) {
    let sample = Sample::new("t.adv", &source.replace(" / ", "\n"), &[]);
    let mut pair = Pair::of(&sample, &harness::convert(&sample.story, "hlpview").story);
    for command in commands {
        assert!(pair.obey(command), "no `{command}` in {:?}: {source}", pair.book.frame().links);
    }
    assert!(pair.game.frame().ended(), "{source}");
}

#[test]
fn a_winning_command_of_mac_has_a_link_however_its_rule_is_put() {
    const TEMPLE: &str = "@eng.adh / [System] / MaxItems=1 / [Locations] / #1,Temple,,0,2 / In. / \
        #2,Yard,,0,0,1 / Out. / [Verbs] / #30,PUT / #31,SAY / #32,PRAY / [Nouns] / #1,IDOL / #2,ALTAR / \
        #3,FISH / #4,HELLO / [Objects] / #1,an idol,-1,1 / #2,an altar,1,0 / #3,a fish,2,1 / \
        [Messages] / #1,Yes. / #2,No. / [Actions]";
    for (rules, commands) in [
        ("if verb put, noun idol, noun2 altar / then drop 1, quit", &["put idol altar"][..]),
        ("if verb drop, noun idol / then drop 1, quit", &["drop idol"]),
        ("if verb put, noun 0 / then message 2 / if verb put / then quit", &["put idol"]),
        ("if verb say, not noun hello / then message 2 / if verb say / then quit", &["say hello"]),
        ("if verb say, not noun 0 / then quit", &["say idol"]),
        ("if not verb pray / then message 2 / if at 1 / then quit", &["pray"]),
        ("if verb put, noun2 altar, not noun altar / then quit", &["put idol altar"]),
        ("if verb n, has 1 / then goto 1, message 2 / if verb n / then quit", &["drop idol", "n"]),
        (
            "[Vars] / n / [Actions] / then inc n, continue / if verb pray, eq n 1 / then quit",
            &["pray"],
        ),
        ("if verb pray / then place 3 1, get 3, quit", &["pray", "drop idol", "pray"]),
    ] {
        check_won(&format!("{TEMPLE} / {rules}"), commands);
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
    for (rules, commands) in [
        (after("Wenn (Krug auf Altar) Gewonnen"), &["lege den Krug auf den Altar"][..]),
        ("NachAusf / (legen) Gewonnen / EndeAusf".into(), &["leg krug hin"]),
        (after("Schleife D (D in Hof) / Gewonnen / Ende"), &["n", "leg krug hin"]),
        (after("Wenn (aBef = warten) und (Züge = 2) Gewonnen"), &["n", "warte"]),
        (sing.to_owned() + &after("Ausf A"), &["singe"]),
    ] {
        check_won(&format!("{HALL} / {rules}"), commands);
    }
}

#[test]
fn a_load_that_is_too_heavy_gets_links_to_put_things_down() {
    let source = "Raum A; Flagge MaxGew 5
        Obj Stein; Name 'Stein' m; Ort BeiMir; Gew 4
        Obj Krone; Name 'Krone' f; Ort A; Gew 3; NachAusf; (nehmen) Gewonnen; EndeAusf";
    check_won(source, &["lege den Stein hin", "nimm die Krone"]);
}

#[test]
fn a_text_that_needs_some_state_of_the_world_has_a_link() {
    const TAG: &str = "ObjAttr Person / Obj Ring / Name 'Ring' m / Ort BeiMir / Obj Wirt / \
        Name 'Wirt' m / Ort Hof / Attr Person / Raum Hof / Name 'Hof' / Besch 'Ein Hof.'";
    const MAC: &str = "@eng.adh / [Locations] / #1,Hall,,0 / In. / [Verbs] / #30,SAY / [Nouns] / \
        #1,HAT / #2,XYZZY / [Objects] / #1,a hat,-1,1 / [Messages] / #1,Sieg. / #2,No. / [Actions]";
    for (world, rules) in [
        (TAG, "Bef beten / Verb 'bete' / Ausf / Wenn (Ring BeiMir) Stop 'Sieg.' / EndeAusf"),
        (TAG, "VorAusf / (untersuchen) Wenn (Ring BeiMir) Stop 'Sieg.' / EndeAusf"),
        (
            TAG,
            "Bef z / Verb 'zeige' / Syntax dasObj demObj / Ausf / Bed (aObj2 Person) 'Nein.' / Text 'Sieg.' / EndeAusf",
        ),
        (MAC, "if verb say, noun 0 / then message 2 / if verb say, has 1 / then message 1"),
        (
            MAC,
            "if verb say / {+ / if not noun xyzzy / then message 2 / if at 1 / then message 1 / }",
        ),
    ] {
        let sample = Sample::new("t.adv", &format!("{world} / {rules}").replace(" / ", "\n"), &[]);
        let mut book = Pair::of(&sample, &harness::convert(&sample.story, "hlpview").story).book;
        let wins = (1..=book.frame().links.len()).filter(|link| {
            let is_won = book.input(&link.to_string()).text().contains("Sieg.");
            book.input("/undo");
            is_won
        });
        assert_eq!(wins.count(), 1, "{rules}");
    }
}

#[test]
fn what_a_book_cannot_say_is_listed() {
    let losses =
        |source: &str| harness::convert(&Sample::new("t.adv", source, &[]).story, "hlpview").losses;
    let mac = losses(&format!("{HALL}[System]\nPrompt=?\n[Events]\npause 2\n")).join("\n");
    assert!(mac.contains("no prompt") && mac.contains("cannot pause"), "{mac}");
    let tag = "Raum A\nName 'A'\nBesch 'Hier.'\nBef s\nVerb 'siege'\nAusf\nGewonnen\nEndeAusf\n";
    assert!(losses(tag).iter().all(|loss| loss.starts_with("the console has no")));
}

#[test]
fn a_footnote_shows_the_later_one_that_it_marks() {
    let source = "Block 255\n1 'Eins[2].'\n2 'Zwei.'\nRaum A\nName 'A'\nBesch 'Hier.'\n\
        Aktion Anfang\nAusf\nText 'Hallo.[1]'\nEndeAusf\n";
    let sample = Sample::new("t.adv", source, &[]);
    let pair = Pair::of(&sample, &harness::convert(&sample.story, "hlpview").story);
    assert!(pair.book.frame().text().starts_with("Hallo. [Eins [Zwei.].]"));
}
