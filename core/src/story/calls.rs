//! The call graph, and the other ways in which rules are reached.

use indexmap::IndexSet;

use super::*;

impl<'a> Node<'a> {
    /// The routines that it calls by name, once for each call.
    pub fn callees(self) -> Vec<&'a RoutineName> {
        let mut found = Vec::new();
        self.effects(&mut |effect| {
            if let Effect::Calls(routine) = effect {
                found.push(routine);
            }
        });
        found
    }
}

/// The [`Effect::Calls`] between a story's routines, which are known by their indexes in it.
pub struct CallGraph<'a> {
    story: &'a Story,
    callees: Vec<Vec<usize>>,
    /// For each routine, the caller of each call of it.
    pub callers: Vec<Vec<usize>>,
}

/// A routine, with all that it both calls and is called by.
pub struct Component {
    /// Their indexes.
    pub routines: Vec<usize>,
    /// Whether they can call themselves.
    pub is_cycle: bool,
}

impl<'a> CallGraph<'a> {
    /// The graph of the story as it is now.
    pub fn of(story: &'a Story) -> CallGraph<'a> {
        let indexes = |routine: &Routine| {
            let names = Node::Block(&routine.body).callees();
            names.into_iter().filter_map(|name| story.routines.get_index_of(name)).collect()
        };
        let callees: Vec<Vec<usize>> = story.routines.values().map(indexes).collect();
        let mut callers = vec![Vec::new(); callees.len()];
        for (caller, called) in callees.iter().enumerate() {
            called.iter().for_each(|&callee| callers[callee].push(caller));
        }
        CallGraph { story, callees, callers }
    }

    /// The strongly connected components, callees first (Kosaraju).
    pub fn components(&self) -> Vec<Component> {
        let mut seen = vec![false; self.callees.len()];
        let mut finished = Vec::new();
        for routine in 0..self.callees.len() {
            finished.extend(depth_first(&self.callers, routine, &mut seen));
        }
        seen.fill(false);
        let component = |&first: &usize| {
            let routines = depth_first(&self.callees, first, &mut seen);
            let is_cycle = routines.len() > 1 || self.callees[first].contains(&first);
            (!routines.is_empty()).then_some(Component { routines, is_cycle })
        };
        finished.iter().rev().filter_map(component).collect()
    }

    /// The routines that can call themselves.
    pub fn recursive(&self) -> IndexSet<RoutineName> {
        let cycles = self.components().into_iter().filter(|it| it.is_cycle);
        let name = |index| Some(self.story.routines.get_index(index)?.0.clone());
        cycles.flat_map(|it| it.routines).filter_map(name).collect()
    }

    /// The routines whose body passes the test, and all that call those, however indirectly.
    pub fn reaching(&self, test: impl Fn(Node<'a>) -> bool) -> IndexSet<RoutineName> {
        let passes = |&index: &usize| test(Node::Block(&self.story.routines[index].body));
        self.closure(&self.callers, (0..self.callers.len()).filter(passes))
    }

    /// These routines, and all that they call.
    pub fn reached_from(&self, roots: &[&RoutineName]) -> IndexSet<RoutineName> {
        let roots = roots.iter().filter_map(|name| self.story.routines.get_index_of(*name));
        self.closure(&self.callees, roots)
    }

    fn closure(
        &self,
        edges: &[Vec<usize>],
        roots: impl Iterator<Item = usize>,
    ) -> IndexSet<RoutineName> {
        let mut seen = vec![false; edges.len()];
        roots.for_each(|root| _ = depth_first(edges, root, &mut seen));
        let names = self.story.routines.keys().zip(seen);
        names.filter(|(_, seen)| *seen).map(|(name, _)| name.clone()).collect()
    }
}

/// The nodes first reached from `start`, each after those below it.
fn depth_first(edges: &[Vec<usize>], start: usize, seen: &mut [bool]) -> Vec<usize> {
    let mut finished = Vec::new();
    let mut path = Vec::new();
    if !std::mem::replace(&mut seen[start], true) {
        path.push((start, edges[start].iter()));
    }
    while let Some((node, rest)) = path.last_mut() {
        match rest.next() {
            Some(&next) if std::mem::replace(&mut seen[next], true) => {}
            Some(&next) => path.push((next, edges[next].iter())),
            None => {
                finished.push(*node);
                path.pop();
            }
        }
    }
    finished
}

impl Story {
    /// The routines that the session runs.
    pub fn phases(&self) -> impl Iterator<Item = &RoutineName> {
        let Turn { start, prepare, respond, view } = &self.turn;
        [start, prepare, respond, view].into_iter().flatten()
    }

    /// The routines that are used as values, such as the targets of exits.
    pub fn routine_values(&self) -> IndexSet<RoutineName> {
        let mut values = Vec::from_iter(self.variables.values().map(|it| &it.initial));
        for place in self.places.values() {
            values.extend(place.exits.values().chain([&place.other_exits]));
        }
        values.extend(self.things.values().flat_map(|thing| thing.properties.values()));
        self.walk(&mut |node, _| {
            if let Node::Expr(Expr::Value(value @ Value::Routine(_))) = node {
                values.push(value);
            }
        });
        let name =
            |value: &Value| if let Value::Routine(it) = value { Some(it.clone()) } else { None };
        values.into_iter().filter_map(name).collect()
    }

    /// The hooks of each place, then of each thing, then of each verb.
    pub fn hooks(&self) -> impl Iterator<Item = &Hooks> {
        let places = self.places.values().map(|place| &place.hooks);
        let things = self.things.values().map(|thing| &thing.hooks);
        places.chain(things).chain(self.verbs.values().map(|verb| &verb.hooks))
    }

    /// The same, to be changed.
    pub fn hooks_mut(&mut self) -> impl Iterator<Item = &mut Hooks> {
        let places = self.places.values_mut().map(|place| &mut place.hooks);
        let things = self.things.values_mut().map(|thing| &mut thing.hooks);
        places.chain(things).chain(self.verbs.values_mut().map(|verb| &mut verb.hooks))
    }
}
