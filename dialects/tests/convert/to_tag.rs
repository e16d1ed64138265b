//! MAC games and books as TAG.

use koine_dialects::{Options, writer};

use super::generate::{AWKWARD, saying};
use super::harness::{Alike, Dice, Sample, check, compare, compile, convert, play, start};
use crate::support;

const TOWER: &str = "@eng.adh
[System]
StartLocation=1
MaxItems=2
[Locations]
#1,Yard,,0,2,0,0,0,0,3
A yard, 100%% [bare].\\It's 1/2 paved.
#2,Hall,hall.png,0,0,1
A hall.
#3,Well,,1,0,0,0,0,1
A well.
[Verbs]
#30,RUB,POLISH
#31,ROLL
#32,ASK
#33,PUT
#34,COUNT
[Nouns]
#1,LAMP,LANTERN
#2,GOLD
#3,GOLDEN,CAFFÈ
#4,COAT
[Objects]
#1,a lamp,1,5,LAMP
It burns.
#2,some gold,1,1,GOLD
#3,more gold,3,1,GOLD
#4,a golden coat,2,3,COAT
[Vars]
Ende,turns,die,big
[Messages]
#1,Turn %turns%, die %die%, big %big%.
#2,Lucky.
#3,Swapped.
#4,Golden.
#5,Ouch.
[Events]
then inc turns
if gt turns 3, at 2, random 3
then message 2, get 4, message 5
if at 3, chance 30
then goto 1, halt
if gt turns 150
then message 1, quit
[Actions]
if verb rub, noun lamp
{+
if not has 1
then get 1, message 2
then swap 2 3, message 3, continue
}
if verb rub, noun golden
then message 4, exit 3 2, darken 1
if verb put, noun gold, noun2 lamp
then light 1, exit 3 0, destroy 2, create 4, describe
if verb roll
or verb wait, random 2
then roll die 6, sub big die, message 1
if verb ask
then mchoice die 3, add big 20000, message 1
while verb count, gt die 0, not random 9
then dec die, message 1
if verb count, full
then inventory, halt
";

fn tower() -> Sample {
    Sample::new("tower.adv", TOWER, &[])
}

#[test]
fn every_sample_plays_alike_and_reads_without_warnings() {
    for sample in super::samples().into_iter().filter(|sample| sample.dialect() != "tag") {
        let is_book = sample.dialect() == "hlpview";
        if sample.story.foreign.as_ref().is_some_and(|foreign| !foreign.lines.is_empty()) {
            let losses = convert(&sample.story, "tag").losses;
            assert!(losses.iter().any(|loss| loss.contains("procedure `@")), "{losses:?}");
            continue;
        }
        let text =
            check(&sample, "tag", if is_book { Alike::WithLinksAsText } else { Alike::InWords })
                .text;
        let reading = support::read_with(&[("result.adv", &text)], &Options::default());
        assert_eq!(reading.diagnostics, [], "{}", sample.name);
    }
}

#[test]
fn a_mac_game_keeps_its_line_ends_dice_and_loose_wording() {
    let commands = "n;s;e;u;d;down;go north;l;look;i;wait;get lamp;take the lantern;get gold;\
        drop gold;drop lamp;get coat;wear coat;remove coat;x lamp;look at the gold;examine coat;get;\
        rub lamp;polish golden;rub l'caffe;rub caffè;put gold in the lamp;put lamp gold;put gold gold;roll;count;\
        ask/2;ask/";
    let walk = |seed| {
        let mut dice = Dice(seed);
        let picked = (0..200).filter_map(|_| dice.pick(commands.split(';')));
        picked.flat_map(|lines| lines.split('/')).map(String::from).collect()
    };
    let walks: Vec<_> = (1..=6).map(walk).collect();
    compare(&tower(), &convert(&tower().story, "tag").story, &walks, Alike::Exactly);
}

#[test]
fn a_noun_may_be_spelt_like_a_small_german_word() {
    for noun in ["es", "der", "alles", "mal", "nach"] {
        let source = format!(
            "@eng.adh\n[Locations]\n#1,Hall,,0\nA hall.\n[Nouns]\n#1,{noun}\n[Objects]\n#1,a thing,1,1\n"
        );
        let sample = Sample::new("t.adv", &source, &[]);
        let walks = [["get", "examine", "drop"].map(|verb| format!("{verb} {noun}")).to_vec()];
        compare(&sample, &convert(&sample.story, "tag").story, &walks, Alike::Exactly);
    }
}

#[test]
fn losses_name_their_lines() {
    let source = format!("{TOWER}if noun3 coat\nthen pause 2\n");
    let story = Sample::new("tower.adv", &source, &[]).story;
    let losses = writer("tag").unwrap().write(&story).unwrap().losses;
    let line_of = |words| losses.iter().find(|x| x.message.contains(words)).map(|x| x.at.line);
    let last = source.lines().count() as u32;
    assert_eq!(line_of("hall.png"), Some(9));
    assert_eq!(line_of("never finds a third noun"), Some(last - 1));
    assert_eq!(line_of("pause of 2 s"), Some(last));
    assert!(line_of("refused").is_some() && line_of("/save").is_some());
}

#[test]
fn the_result_can_show_its_place_again() {
    let mut session = start(&compile(convert(&tower().story, "tag").story));
    session.input("n");
    assert!(format!("{:?}", session.view()).contains("A hall."));
}

#[test]
fn text_stays_text() {
    let text = format!("  {AWKWARD} | ! /* '  ").repeat(4) + "/";
    let result = compile(convert(&saying(&text).story, "tag").story);
    assert_eq!(play(&result, &[])[0].text().lines().next(), Some(&*text));
}
