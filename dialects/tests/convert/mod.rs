//! Every conversion is played beside its source.

mod console;
pub mod generate;
pub mod harness;
mod library;
mod losses;
mod ron;
mod to_hlpview;
pub mod to_inform6;
mod to_mac;
mod to_tag;

use koine_core::story::{Action, NodeMut};

use harness::{Alike, Sample, check, corpus, essence, is_broken_into_lines};

/// The corpus, a story with what TAG lowers, and a few generated stories in each dialect.
pub fn samples() -> Vec<Sample> {
    let way = "nimm hammer, nimm taler, nimm taler, i, last, n, koste braune flasche, \
               u grüne flasche, hämmere, last, s, hämmere";
    let way = Vec::from_iter(way.split(", "));
    let smithy = Sample::new("smithy.adv", crate::tag::features::SMITHY, &way);
    [corpus(), vec![smithy], generate::generated(4)].concat()
}

/// The samples without their BASIC, which only HLPVIEW can run.
pub fn portable_samples() -> Vec<Sample> {
    let mut samples = samples();
    for Sample { story, .. } in &mut samples {
        story.foreign = None;
        story.rewrite(&mut |node| {
            let NodeMut::Block(block) = node else { return };
            for statement in std::mem::take(block) {
                match statement.action {
                    Action::Foreign(call) => block.extend(call.rest),
                    _ => block.push(statement),
                }
            }
        });
    }
    samples
}

#[test]
fn a_story_in_its_own_dialect_loses_nothing() {
    let is_written =
        |sample: &Sample| koine_dialects::writers().any(|it| it.name() == sample.dialect());
    for sample in samples().into_iter().filter(is_written) {
        let converted = check(&sample, sample.dialect(), Alike::Exactly);
        assert_eq!(converted.losses, [""; 0], "{}", sample.name);
    }
}

#[test]
#[ignore = "converts whole games of full size"]
fn the_large_stories_play_alike() {
    for sample in harness::corpus_of_size("large") {
        for target in ["mac", "ron", "tag"] {
            check(&sample, target, Alike::InWords);
        }
    }
}

#[test]
fn words_that_are_glued_together_or_torn_apart_are_not_alike() {
    for alike in [Alike::InWords, Alike::WithLinksAsText] {
        let wanted = essence("The door opens.", alike);
        assert_eq!(essence(" The door\n\nopens.\n", alike), wanted);
        assert_ne!(essence("The dooropens.", alike), wanted);
        assert_ne!(essence("The door opens .", alike), wanted);
        assert!(is_broken_into_lines(&wanted, "The\ndoor opens\n.\n", alike));
        for wrong in ["The dooropens.", "The door opens .", "The door\n"] {
            assert!(!is_broken_into_lines(&wanted, wrong, alike), "{wrong}");
        }
    }
}

#[test]
fn awkward_text_stays_text() {
    let sample = generate::saying(generate::AWKWARD);
    for target in ["ron", "tag", "hlpview"] {
        check(&sample, target, Alike::WithLinksAsText);
    }
}
