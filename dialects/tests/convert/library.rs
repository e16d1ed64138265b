//! What a story uses of TAG's library plays the same in a conversion, or is listed as lost.

use super::harness::{Alike, Sample, compare, convert};

fn inn() -> Sample {
    let walkthrough = "u mich; zeig mich dem wirt; frag wirt nach wetter; leg mantel ab; setz dich; \
        setz dich auf den stuhl; n; öffne tür; geh durch die tür; leg dich ins bett; l; \
        steig auf das podest; steh auf; s; gib brot wirt; iss brot; r; schalte lampe ein; \
        zünde kerze an; trink aus krug; h; o; steig ein; o; i; raus; w";
    Sample::new("inn.adv", include_str!("../tag/inn.adv"), &Vec::from_iter(walkthrough.split("; ")))
}

#[test]
fn seats_doors_lamps_food_and_the_player_are_converted() {
    let sample = inn();
    for (target, alike) in
        [("tag", Alike::Exactly), ("ron", Alike::Exactly), ("mac", Alike::InWords)]
    {
        let converted = convert(&sample.story, target);
        compare(&sample, &converted.story, std::slice::from_ref(&sample.walkthrough), alike);
        assert_eq!(converted.losses.is_empty(), target != "mac", "{:?}", converted.losses);
    }
}

#[test]
fn orders_are_listed_as_lost() {
    let source = "Raum A\nObj Hund\nName 'Hund' m\nOrt A\nBefAusf\nGewonnen\nEndeAusf";
    let story = Sample::new("hund.adv", source, &[]).story;
    for target in ["mac", "inform6"] {
        let losses = koine_dialects::writer(target).unwrap().write(&story).unwrap().losses;
        assert!(losses.iter().any(|loss| loss.message.contains("orders to `Hund`")), "{target}");
    }
}
