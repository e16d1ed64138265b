//! What stands before the rooms: settings, variables, classes, states and directions.

use indexmap::IndexSet;
use koine_common::Loss;
use koine_common::port::Space;
use koine_common::port::standard::*;
use koine_core::story::*;

use super::{Source, own_attributes, own_variables, text};

impl Source<'_> {
    pub(super) fn settings(&mut self) {
        let presentation = &self.story.presentation;
        if let Some(title) = &presentation.title {
            let title = self.string(title);
            self.line(
                format!("Constant Story {title};\nConstant Headline \"^\";").replace('\n', " "),
            );
        }
        if let Some(Expr::Value(most)) = &self.draft.capacity {
            let most = self.value(most);
            self.line(format!("Constant MAX_CARRIED {most};"));
        }
        if self.draft.score.is_none() {
            self.line("Constant NO_SCORE;");
        }
        for routine in std::mem::take(&mut self.replaced) {
            self.line(format!("Replace {routine};"));
        }
        self.line("Include \"Parser\";");
        if self.draft.darkness.is_some() {
            let darkness = "Miscellany: if (lm_n == 9) print_ret (string) thedark.description;";
            self.line(format!("Object LibraryMessages with before [; {darkness} ];"));
        }
        self.line("Include \"VerbLib\";\n");
        let status = presentation
            .status
            .as_ref()
            .map(|status| Loss::new("the status line is the library's", status.at));
        self.losses.extend(status);
    }

    pub(super) fn declarations(&mut self) {
        let mut properties = Vec::new();
        for (name, variable) in own_variables(self.draft) {
            self.comment(variable.at);
            let (own, initial) =
                (self.names.get(Space::Variable, name.as_str()), self.value(&variable.initial));
            match initial.as_str() {
                _ if self.overflow.contains(&(Space::Variable, name.as_str())) => {
                    properties.push(format!("{own} ({initial})"))
                }
                "0" | "nothing" => self.line(format!("Global {own};")),
                _ => self.line(format!("Global {own} = {initial};")),
            }
        }
        if !properties.is_empty() {
            self.line(text::fill("Object variables with", properties, ", ") + ";");
        }
        let mut flags = Vec::new();
        for name in own_attributes(self.story) {
            let own = self.names.get(Space::Attribute, name.as_str());
            match self.overflow.contains(&(Space::Attribute, name.as_str())) {
                true => flags.push(format!("{own} false")),
                false => self.line(format!("Attribute {own};")),
            }
        }
        let classes = self.written(|source| source.classes(flags));
        if self.needs.has("listed") {
            self.line("Attribute listed;");
        }
        if self.needs.has("contents_text") {
            self.line("Property individual contents_text;");
        }
        Vec::from_iter(self.needs.text(false))
            .into_iter()
            .for_each(|it| self.text += &format!("{it}\n"));
        self.states();
        self.directions();
        self.text += &classes;
    }

    /// Every room and thing has these. A class's rules run after the object's own.
    pub(super) fn classes(&mut self, flags: Vec<String>) {
        let story = self.story;
        let mut changing = IndexSet::new();
        story.effects(&mut |effect| match effect {
            Effect::Writes(Lvalue::Exit(_, Expr::Value(Value::Direction(way))), _) => {
                _ = changing.insert(way)
            }
            Effect::Writes(Lvalue::Exit(..), _) => changing.extend(story.directions.keys()),
            _ => {}
        });
        let (mut room, mut thing) = (flags.clone(), flags);
        room.extend(changing.into_iter().map(|way| format!("{} 0", self.names.way(way).1)));
        room.extend(
            story
                .places
                .values()
                .any(|it| !it.hooks.contains_key(DESCRIPTION))
                .then(|| "description [; rtrue; ]".into()),
        );
        if self.has_rules(LAST) {
            room.push("before [; if (action == action_to_be && ~~(inp1 ofclass Thing)) return LastRules(); ]".into());
            thing.push(
                "before [; if (action == action_to_be && self == inp1) return LastRules(); ]"
                    .into(),
            );
        }
        let holds =
            |it: &Thing| it.hooks.contains_key(HOLDING) || has(it, CONTAINER) || has(it, SUPPORTER);
        if story.things.values().any(holds) {
            let tell = self.needs.add("TellContents");
            // Without a description the library would not come to `after`.
            let plain = "if (~~(child(self) && IsSeeThrough(self))) L__M(##Examine, 2, self);";
            thing.push(format!("description [; {plain} ]"));
            thing.push(format!(
                "after [;\n    Examine: if (self == noun) {tell}(self);\n    Open: if (self == noun && self provides contents_text && child(self)) {{\n        \
                 if (GamePostRoutine() == false) {{ L__M(##Open, 5, self); {tell}(self); }}\n        rtrue;\n    }}\n]"
            ));
        }
        thing.extend(self.needs.has("state").then(|| "state nothing".into()));
        for (name, properties, attributes) in [("Room", room, " has light"), ("Thing", thing, "")] {
            let with = if properties.is_empty() { "" } else { "\nwith " };
            self.line("");
            self.line(format!("Class {name}{attributes}{with}{};", properties.join(",\n")));
        }
    }

    /// A state is the string of its name.
    pub(super) fn states(&mut self) {
        for (name, state) in
            self.story.states.iter().filter(|_| self.needs.has("Open_state")).collect::<Vec<_>>()
        {
            let (own, label) =
                (self.names.get(Space::State, name.as_str()), self.string(&state.label.excerpt()));
            self.line(format!("Constant {own} = {label};"));
        }
    }

    /// The directions that the library lacks.
    pub(super) fn directions(&mut self) {
        for (name, direction) in &self.story.directions {
            if !self.names.is_library_way(name) {
                let ((own, property), label) =
                    (self.names.way(name), self.string(&direction.label.excerpt()));
                self.line(format!("Property {property};"));
                self.line(format!(
                    "CompassDirection {own} {label} Compass with door_dir {property};"
                ));
            }
        }
    }
}
