//! Pages and containers are said with the same few primitives.

use koine_core::story::*;
use koine_core::{Environment, Item, Machine};

use crate::support::*;

fn link(text: &str, body: Block) -> Statement {
    Action::Offer(text.into(), None, body).into()
}

fn book() -> Story {
    let mut story = story(vec![]);
    story.grammar = Grammar::Links;
    story.trail = 2;
    story.routines["prepare"].body = vec![Action::Run(Expr::Here, "page".into()).into()];
    let enter = vec![Action::Remember.into(), Action::Go(place("yard")).into()];
    let door = Action::If(var("x").is_positive(), enter, vec![say("Locked.")]);
    let hall = vec![
        say("Hall."),
        Statement::when(
            var("x").is(0),
            vec![link("Take the key", vec![Statement::set("x", 1)]), say(".")],
        ),
        link("Try the door", vec![door.into()]),
    ];
    let yard = vec![
        say("Yard."),
        Action::Offer(Text::default(), Some(Button::Back), vec![Action::Retrace.into()]).into(),
        link("Leave", vec![Action::End(Some("free".into())).into()]),
    ];
    story.places["hall"].hooks.insert("page".into(), hall);
    story.places["yard"].hooks.insert("page".into(), yard);
    story
}

#[test]
fn a_page_has_a_conditional_link() {
    let mut session = start(book());
    assert_eq!(session.frame().links, ["Take the key", "Try the door"]);
    check(
        &mut session,
        &[
            "2 = Locked. Hall. Take the key. Try the door",
            "1 = Hall. Try the door",
            "1 = Yard. Leave",
        ],
    );
    assert_eq!((session.place(), &session.frame().buttons[..]), ("yard", &[Button::Back][..]));
    check(&mut session, &["back = Hall. Try the door", "1 = Yard. Leave", "1 =", "1 = !over"]);
    assert_eq!(session.frame().result.as_deref(), Some("free"));
}

#[test]
fn a_link_is_followed_by_its_text() {
    let steps = [
        "t = !1 to 2",
        "3 = !1 to 2",
        "next = !not on offer",
        "TAKE = Hall. Try the door",
        "try the DOOR = Yard. Leave",
    ];
    check(&mut start(book()), &steps);
}

/// A lit gem in a closed chest, and a cup on it, in a dark hall.
fn chest(transparent: bool) -> Story {
    let report = |condition, text| Statement::when(condition, vec![say(text)]);
    let mut story = story(vec![
        on("b", vec![Action::SetState(thing("chest"), Value::State("open".into()).into()).into()]),
        on("c", vec![Action::Go(place("yard")).into()]),
        on("d", vec![Action::Move(thing("chest"), thing("gem")).into()]),
        report(Condition::Lit, "lit"),
        report(Condition::Visible(thing("gem")), "seen"),
        report(Condition::Reachable(thing("gem")), "touched"),
        report(Condition::Reachable(thing("cup")), "cup"),
    ]);
    for (name, role) in [
        ("dark", Role::Dark),
        ("light", Role::Light),
        ("glass", Role::Transparent),
        ("on", Role::OnTop),
    ] {
        story
            .attributes
            .insert(name.into(), Attribute { role: Some(role), ..Attribute::default() });
    }
    story.states.insert("open".into(), ThingState::default());
    story.states.insert("shut".into(), ThingState { closed: true, ..ThingState::default() });
    story.places["hall"].attributes.push("dark".into());
    let inside = |attribute: &str| Thing {
        holder: Value::Thing("chest".into()),
        attributes: vec![attribute.into()],
        ..Thing::default()
    };
    let attributes = Vec::from_iter(transparent.then(|| "glass".into()));
    let chest = Thing {
        holder: Value::Place("hall".into()),
        state: Some("shut".into()),
        attributes,
        ..Thing::default()
    };
    story.things.extend([
        ("chest".into(), chest),
        ("gem".into(), inside("light")),
        ("cup".into(), inside("on")),
    ]);
    story
}

#[test]
fn a_closed_container_hides_its_contents_and_their_light() {
    check(&mut start(chest(false)), &["a = cup", "b = lit seen touched cup", "c = lit"]);
    check(&mut start(chest(true)), &["a = lit seen cup"]);
}

#[test]
fn things_inside_each_other_are_out_of_sight() {
    check(&mut start(chest(true)), &["b = lit seen touched cup", "d ="]);
}

#[test]
fn pictures_and_pauses_stand_among_the_paragraphs() {
    let picture = Picture { file: "a.png".into(), ..Picture::default() };
    let parts = vec!["one ".into(), Part::Picture(picture.clone()), "line".into()];
    let mut session = start(story(vec![
        say("first"),
        Statement::print(parts, Ending::None),
        Action::Pause(None).into(),
        say("last"),
    ]));
    let text = |text| Item::Paragraph(koine_formatter::Paragraph::plain(text));
    assert_eq!(
        session.input("a").items,
        [text("first"), Item::Picture(picture), text("one line"), Item::Pause(None), text("last")]
    );
}

#[test]
fn every_dangling_reference_is_reported_with_its_line() {
    let story = story(vec![
        Action::Go(place("moon")).at(line(3)),
        Action::Set("z".into(), 1.into()).at(line(4)),
    ]);
    let faults = Machine::new(story.clone(), Environment::default()).err().unwrap();
    let faults: Vec<_> = faults.iter().map(|fault| fault.describe(&story)).collect();
    assert_eq!(faults, ["test:3: there is no place `moon`", "test:4: there is no variable `z`"]);
}
