//! Every conversion is played beside its source.

pub mod generate;
pub mod harness;
mod ron;
mod to_hlpview;
mod to_inform6;
mod to_mac;
mod to_tag;

use harness::{Alike, Sample, check, corpus};

/// The corpus, and a few generated stories in each dialect.
pub fn samples() -> Vec<Sample> {
    [corpus(), generate::generated(4)].concat()
}

#[test]
fn a_story_in_its_own_dialect_loses_nothing() {
    for sample in samples() {
        let converted = check(&sample, sample.dialect(), Alike::Exactly);
        assert_eq!(converted.losses, [""; 0], "{}", sample.name);
    }
}

#[test]
fn awkward_text_stays_text() {
    let sample = generate::saying(generate::AWKWARD);
    for target in ["ron", "tag", "hlpview"] {
        check(&sample, target, Alike::WithLinksAsText);
    }
}
