//! The report for programs.

use koine_core::Story;
use koine_core::explore::{Limit, Options, Reduction, Report, Walkthrough};
use koine_core::story::Span;
use serde_json::{Value, json};

use super::prose;

pub fn report(found: &Report, story: &Story, options: &Options) -> Value {
    let placed = |at: Span, mut object: Value| {
        object["file"] = json!(story.files.get(at.file as usize).filter(|_| at.has_position()));
        object["line"] = json!(at.has_position().then_some(at.line));
        object
    };
    let endings = found.endings.iter().map(|ending| {
        let mut object = placed(ending.at, way(ending.walkthrough.as_ref()));
        object["result"] = json!(ending.result);
        object
    });
    let dead_ends = found.dead_ends.iter().map(|dead_end| {
        let mut object = placed(dead_end.at, way(dead_end.walkthrough.as_ref()));
        object["cause"] = json!(prose::cause(&dead_end.cause, story));
        object
    });
    let (places, texts) = (found.unreached_places.iter(), found.unreached_texts.iter());
    let faults =
        found.faults.iter().map(|fault| placed(fault.at, json!({ "message": fault.message })));
    let mut report = json!({
        "complete": found.limit.is_none(),
        "limit": found.limit.map(limit),
        "assumptions": Vec::from_iter(options.uses(Reduction::NeedlessDrops).then_some(prose::ASSUMPTION)),
        "states": found.states,
        "steps": found.steps,
        "steps_skipped": found.steps_skipped,
        "endings": Vec::from_iter(endings),
        "dead_ends": Vec::from_iter(dead_ends),
        "unreached": {
            "places": Vec::from_iter(places.clone().map(|place| place.name.as_str())),
            "place_sources": Vec::from_iter(places.map(|place| placed(place.at, json!({ "name": place.name.as_str() })))),
            "texts": Vec::from_iter(texts.map(|text| placed(text.at, json!({ "text": text.excerpt })))),
        },
        "faults": Vec::from_iter(faults),
    });
    if options.goal.is_some() {
        report["goal"] = if found.goal_found { way(found.goal.as_ref()) } else { Value::Null };
    }
    report
}

fn way(walkthrough: Option<&Walkthrough>) -> Value {
    json!({
        "seed": walkthrough.map(|way| way.seed),
        "commands": walkthrough.map(|way| Vec::from_iter(way.entries.iter().map(|entry| &entry.line))),
        "text": walkthrough.map(|way| &way.last_reply),
    })
}

fn limit(limit: Limit) -> &'static str {
    match limit {
        Limit::States => "states",
        Limit::Memory => "memory",
        Limit::Dice => "dice",
        Limit::Numbers => "numbers",
        Limit::Faults => "faults",
        _ => "other",
    }
}
