//! The report for programs.

use koine_core::explore::{Basis, Limit, Reduction, Verdict, Walkthrough};
use koine_core::story::Span;
use serde_json::{Value, json};

use super::{Solved, prose};

pub fn report(Solved { found, story, options, from }: Solved<'_>) -> Value {
    let claim = |at: Span, rests_on: Basis, mut object: Value| {
        object["file"] = json!(story.files.get(at.file as usize).filter(|_| at.has_position()));
        object["line"] = json!(at.has_position().then_some(at.line));
        object["basis"] = json!(basis(rests_on));
        object
    };
    let endings = found.endings.iter().map(|ending| {
        let mut object = claim(ending.at, ending.basis, way(ending.walkthrough.as_ref()));
        object["result"] = json!(ending.result);
        object
    });
    let dead_ends = found.dead_ends.iter().map(|dead_end| {
        let mut object = claim(dead_end.at, dead_end.basis, way(dead_end.walkthrough.as_ref()));
        object["cause"] = json!(prose::cause(&dead_end.cause, story));
        object
    });
    let (places, texts) = (found.unreached_places.iter(), found.unreached_texts.iter());
    let faults = found.faults.iter().zip(&found.fault_bases);
    let faults =
        faults.map(|(fault, &by)| claim(fault.at, by, json!({ "message": fault.message })));
    let lists = [
        ("endings", found.whole.endings),
        ("dead_ends", found.whole.dead_ends),
        ("unreached_places", found.whole.unreached_places),
        ("unreached_texts", found.whole.unreached_texts),
        ("faults", found.whole.faults),
    ];
    let prelude = from.zip(options.from.as_ref()).map(|(path, prelude)| {
        json!({ "file": path.to_string_lossy(), "seed": prelude.seed, "inputs": found.prelude })
    });
    let drops = options.uses(Reduction::NeedlessDrops).then_some(prose::ASSUMPTION);
    let mut report = json!({
        "complete": found.limit.is_none(),
        "limit": found.limit.map(limit),
        "assumptions": Vec::from_iter(drops.into_iter().chain(found.spared_links.then_some(prose::SPARE_LINKS))),
        "from": prelude,
        "states": found.states,
        "steps": found.steps,
        "steps_skipped": found.steps_skipped,
        "endings": Vec::from_iter(endings),
        "dead_ends": Vec::from_iter(dead_ends),
        "unreached": {
            "places": Vec::from_iter(places.clone().map(|place| place.name.as_str())),
            "place_sources": Vec::from_iter(places.map(|place| claim(place.at, place.basis, json!({ "name": place.name.as_str() })))),
            "texts": Vec::from_iter(texts.map(|text| claim(text.at, text.basis, json!({ "text": text.excerpt })))),
        },
        "faults": Vec::from_iter(faults),
        "whole": Value::from_iter(lists.map(|(name, proof)| (name, proof.is_some()))),
        "whole_basis": Value::from_iter(lists.map(|(name, proof)| (name, proof.map(basis)))),
    });
    if options.goal.is_some() {
        report["goal"] = if found.goal_found { way(found.goal.as_ref()) } else { Value::Null };
        report["goal_basis"] = json!(found.goal_basis.map(basis));
        report["goal_verdict"] = json!(match found.goal_verdict() {
            Verdict::Reached(_) => "reached",
            Verdict::OutOfReach(_) => "out_of_reach",
            Verdict::NotFound => "not_found",
        });
    }
    report
}

fn way(walkthrough: Option<&Walkthrough>) -> Value {
    json!({
        "seed": walkthrough.map(|way| way.seed),
        "commands": walkthrough.map(|way| Vec::from_iter(way.entries.iter().map(|entry| &entry.line))),
        "text": walkthrough.map(|way| &way.last_reply),
        "shortest": walkthrough.map(|way| way.is_shortest),
    })
}

fn basis(basis: Basis) -> &'static str {
    match basis {
        Basis::CompleteSearch => "complete_search",
        Basis::GuidedSearch => "guided_search",
        Basis::RelaxedReading => "relaxed_reading",
        _ => "other",
    }
}

fn limit(limit: Limit) -> &'static str {
    match limit {
        Limit::States => "states",
        Limit::Memory => "memory",
        Limit::Dice => "dice",
        Limit::Numbers => "numbers",
        Limit::Faults => "faults",
        Limit::Budget => "budget",
        Limit::Interrupted => "interrupted",
        Limit::First => "first",
        _ => "other",
    }
}
