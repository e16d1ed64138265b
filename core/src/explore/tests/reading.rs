//! The relaxed reading may only overestimate what the plain search comes to.

use std::ops::Range;

use super::GOALS;
use super::generate::{self, Genre};
use super::plain::{self, Event};
use crate::explore::Goal;
use crate::explore::relaxed::{Atom, Estimator, Network, Reading};

/// What the plain search finds in a part of the states is still true.
const MOST_STATES: usize = 600;
/// `reach` is slower than an estimate, so it is asked in only about so many states of a story.
const SAMPLES: usize = 20;

/// How often something was not come to, and how often the reading proved that.
#[derive(Clone, Copy, Debug, Default)]
struct Share {
    unreached: usize,
    proved: usize,
}

impl Share {
    fn note(&mut self, is_reached: bool, may_be_reached: bool, case: impl Fn() -> String) {
        assert!(may_be_reached || !is_reached, "{}", case());
        self.unreached += usize::from(!is_reached);
        self.proved += usize::from(!may_be_reached);
    }
}

/// The shares for texts from the start, and for all that is reached but lost in some later state.
fn check(genre: Genre, stories: Range<u64>) -> [Share; 2] {
    let [mut from_start, mut later] = [Share::default(); 2];
    for seed in stories {
        let machine = &*generate::without_extension(genre, seed);
        let goal = GOALS[seed as usize % GOALS.len()];
        let plain = plain::search_some(machine, goal, None, MOST_STATES);
        let reading = Reading::of(machine, goal.map(Goal::new).as_ref(), 1 << 30, &|_| true).0;
        let reading = reading.unwrap_or_else(|| panic!("{genre:?} {seed} has no reading"));
        let reach = reading.reach(machine, None);
        for site in 0..machine.program.sites.len() as u32 {
            let case = || format!("{genre:?} {seed}: text {site}");
            from_start.note(plain.sites.contains(&site), reach.contains(&Atom::Site(site)), case);
        }

        let prompts = plain.worlds.iter().enumerate().take(MOST_STATES);
        let prompts = Vec::from_iter(prompts.filter_map(|(state, it)| Some((state, it.as_ref()?))));
        let sampled = prompts.iter().step_by(prompts.len() / SAMPLES + 1);
        let reaches = Vec::from_iter(sampled.map(|it| (it.0, reading.reach(machine, Some(it.1)))));
        let backwards = plain::reversed(&plain.steps);
        for (&event, states) in &plain.events {
            let case = |state: usize| format!("{genre:?} {seed}: {event:?} from state {state}");
            let atom = match event {
                Event::Text(site) => Atom::Site(site),
                Event::Visit(place) => Atom::Visit(place),
                Event::Goal => reading.goal,
                Event::Ending(at) => {
                    let index = reading.endings.iter().position(|rule| rule.0 == at);
                    Atom::Ending(index.unwrap_or_else(|| panic!("{}", case(0))) as u32)
                }
            };
            assert!(reach.contains(&atom), "{}", case(0));
            let mut hopeful = states.clone();
            plain::spread(&mut hopeful, &backwards);
            for (state, reach) in reaches.iter().filter(|it| hopeful.contains(&it.0)) {
                assert!(reach.contains(&atom), "{}", case(*state));
            }
            // No search heads for a place.
            if matches!(event, Event::Visit(_)) {
                continue;
            }
            let network = Network::new(&reading, &[atom]);
            let mut estimator = Estimator::new(&network, &machine.program.layout);
            let is_whole = plain.worlds.len() <= MOST_STATES;
            for &(state, world) in prompts.iter().filter(|it| is_whole || hopeful.contains(&it.0)) {
                let has_plan = estimator.estimate(world).is_some();
                later.note(hopeful.contains(&state), has_plan, || case(state));
            }
        }
    }
    [from_start, later]
}

#[test]
fn the_reading_overestimates_and_yet_proves_much() {
    use Genre::*;
    for (genre, stories) in [(Rules, 20), (Things, 30), (Clutter, 10), (Book, 200), (Machinery, 80)]
    {
        let shares = check(genre, 0..stories);
        let is_fair = |share: &Share| share.proved > 0 && 4 * share.proved > share.unreached;
        assert!(shares.iter().all(is_fair), "{genre:?}: {shares:?}");
    }
}

#[test]
#[ignore = "takes about half a minute"]
fn the_reading_overestimates_in_many_more_stories() {
    use Genre::*;
    for (genre, stories) in
        [(Machinery, 600), (Book, 600), (Things, 80), (Rules, 80), (Clutter, 30)]
    {
        check(genre, 0..stories);
    }
}
