//! From the story's tree to the flat form that the machine runs.
//!
//! Every name becomes a number ([`ids`]), everything that can change becomes a cell of one array
//! ([`layout`]), and rules and texts become [`Op`]s with jumps. Compiling also finds every dangling
//! reference, so nothing later has to.

mod conditions;
pub(crate) mod dispatch;
pub(crate) mod ids;
pub(crate) mod layout;
pub(crate) mod ops;
mod statements;
mod texts;

use std::hash::{BuildHasher, Hash, Hasher};

use indexmap::{IndexMap, IndexSet};
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::Fault;
use crate::extension::Invocation;
use crate::story::*;
use ids::{Class, Id, Undefined};
use layout::{Column, Layout};
use ops::{Code, Op, Pc};

/// Says whether a picture's file exists.
pub(crate) type HasPicture = dyn Fn(&str) -> bool + Send + Sync;

/// A story's code, and where to enter it.
pub(crate) struct Program {
    pub layout: Layout,
    pub code: Code,
    /// By id: the code that prints the label or text, or that is the routine.
    pub entries: Vec<Pc>,
    /// By hook: each owner's code, or 0.
    pub hooks: Vec<Column>,
    pub start: Pc,
    pub prepare: Pc,
    pub respond: Pc,
    pub view: Option<Pc>,
    pub status: Option<Pc>,
    pub phrases: IndexMap<Phrase, Pc>,
    /// The positions of the author's texts. [`Op::Site`] counts in these.
    pub sites: IndexSet<Span, FxBuildHasher>,
    /// Whether printing a label can run rules.
    pub active_labels: bool,
}

/// Code that does nothing, for what a story leaves out.
pub(crate) const NO_CODE: Pc = 0;

/// Rules that an extension returned, compiled. Two are the same if their rules are.
#[derive(Debug)]
pub(crate) struct Fragment {
    pub code: Code,
    rules: Block,
    /// The call that goes on after them.
    suspended: Option<Invocation>,
    hash: u64,
}

impl Fragment {
    /// Roughly how many bytes it holds, its rules included.
    pub(crate) fn weight(&self) -> usize {
        256 * self.code.ops.len()
    }
}

impl PartialEq for Fragment {
    fn eq(&self, other: &Self) -> bool {
        self.hash == other.hash && self.rules == other.rules && self.suspended == other.suspended
    }
}

impl Eq for Fragment {}

impl Hash for Fragment {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.hash);
    }
}

enum Sites<'a> {
    /// The story is being compiled.
    Open(&'a mut IndexSet<Span, FxBuildHasher>),
    /// A fragment is.
    Closed(&'a IndexSet<Span, FxBuildHasher>),
}

struct Compiler<'a> {
    story: &'a Story,
    layout: &'a Layout,
    has_picture: &'a HasPicture,
    code: Code,
    sites: Sites<'a>,
    lowering: Lowering,
    /// The lowering's variables, which get the cells after all others.
    verdicts: FxHashMap<VariableName, usize>,
    at: Span,
    faults: Vec<Fault>,
}

impl Program {
    pub(crate) fn compile(story: &Story, has_picture: &HasPicture) -> Result<Program, Vec<Fault>> {
        let mut layout = Layout::new(story)?;
        let mut sites = IndexSet::default();
        let mut compiler = Compiler::new(story, &layout, has_picture, Sites::Open(&mut sites));
        compiler.emit(Op::Return);
        let entries = compiler.entries();
        let hooks = compiler.hooks();
        let turn = &story.turn;
        let [start, prepare, respond, view] =
            [&turn.start, &turn.prepare, &turn.respond, &turn.view]
                .map(|name| entries.get(compiler.routine(name.as_ref()?) as usize).copied());
        let shown = &story.presentation;
        let status = shown.status.as_ref().map(|text| compiler.text_entry(text));
        let phrases = shown.dialogues.phrases.iter();
        let phrases = phrases.map(|(phrase, text)| (*phrase, compiler.text_entry(text))).collect();
        let verdicts = compiler.verdicts.len();
        let code = compiler.finish()?;
        layout.initial.extend(std::iter::repeat_n(0, verdicts));
        let [start, prepare, respond] = [start, prepare, respond].map(|pc| pc.unwrap_or(NO_CODE));
        let active_labels = has_active_labels(story);
        Ok(Program {
            layout,
            code,
            entries,
            hooks,
            start,
            prepare,
            respond,
            view,
            status,
            phrases,
            sites,
            active_labels,
        })
    }

    pub(crate) fn fragment(
        &self,
        story: &Story,
        has_picture: &HasPicture,
        rules: Block,
        suspended: Option<Invocation>,
    ) -> Result<Fragment, Fault> {
        let mut compiler =
            Compiler::new(story, &self.layout, has_picture, Sites::Closed(&self.sites));
        compiler.block(&rules);
        suspended.iter().for_each(|it| compiler.foreign(&it.call, it.from.clone()));
        compiler.emit(Op::Leave);
        let code = compiler.finish().map_err(|mut faults| faults.swap_remove(0))?;
        Ok(Fragment { code, hash: FxBuildHasher.hash_one((&rules, &suspended)), rules, suspended })
    }

    pub(crate) fn entry(&self, id: Id) -> Pc {
        self.entries.get(id as usize).copied().unwrap_or(NO_CODE)
    }
}

pub(crate) fn labels(story: &Story) -> impl Iterator<Item = (Class, usize, &Text)> {
    fn of<'a>(
        class: Class,
        labels: impl Iterator<Item = &'a Text>,
    ) -> impl Iterator<Item = (Class, usize, &'a Text)> {
        labels.enumerate().map(move |(index, label)| (class, index, label))
    }
    of(Class::Place, story.places.values().map(|place| &place.label))
        .chain(of(Class::Thing, story.things.values().map(|thing| &thing.label)))
        .chain(of(Class::Direction, story.directions.values().map(|direction| &direction.label)))
        .chain(of(Class::State, story.states.values().map(|state| &state.label)))
        .chain(of(Class::Verb, story.verbs.values().map(|verb| &verb.label)))
}

fn has_active_labels(story: &Story) -> bool {
    let active = |node: Node<'_>| {
        matches!(
            node,
            Node::Part(Part::Call(..) | Part::Include(_) | Part::Label(_) | Part::Footnote(_))
        )
    };
    labels(story).any(|(.., label)| Node::Text(label).any(&active))
}

impl<'a> Compiler<'a> {
    fn new(
        story: &'a Story,
        layout: &'a Layout,
        has_picture: &'a HasPicture,
        sites: Sites<'a>,
    ) -> Self {
        Compiler {
            story,
            layout,
            has_picture,
            code: Code::default(),
            sites,
            lowering: Lowering::default(),
            verdicts: FxHashMap::default(),
            at: Span::default(),
            faults: Vec::new(),
        }
    }

    fn finish(mut self) -> Result<Code, Vec<Fault>> {
        self.code.skip_jumps();
        if self.faults.is_empty() { Ok(self.code) } else { Err(self.faults) }
    }

    fn is_fragment(&self) -> bool {
        matches!(self.sites, Sites::Closed(_))
    }

    fn entries(&mut self) -> Vec<Pc> {
        let (story, ids) = (self.story, &self.layout.ids);
        let mut entries = vec![NO_CODE; ids.count()];
        let mut enter = |class, index, pc| entries[ids.id(class, index) as usize] = pc;
        for (class, index, label) in labels(story).filter(|(.., label)| !label.parts.is_empty()) {
            self.at = label.at;
            let head = (class == Class::Thing).then(|| story.things[index].head()).flatten();
            enter(class, index, self.entry(|compiler| compiler.label(&label.parts, head)));
        }
        for (index, word) in story.words.values().enumerate() {
            let Some(spelling) = word.spellings.first() else { continue };
            enter(
                Class::Word,
                index,
                self.entry(|compiler| compiler.emit(Op::Text(spelling.as_str().into()))),
            );
        }
        for (index, passage) in story.texts.values().enumerate() {
            self.at = passage.text.at;
            let pc = match passage.library {
                true => self.entry(|compiler| compiler.parts(&passage.text.parts)),
                false => self.text_entry(&passage.text),
            };
            enter(Class::Text, index, pc);
        }
        for (index, (name, routine)) in story.routines.iter().enumerate() {
            self.at = routine.at;
            let pc = self.entry(|compiler| {
                if story.turn.view.as_ref() == Some(name) {
                    compiler.emit(Op::Viewed);
                }
                compiler.block(&routine.body);
            });
            enter(Class::Routine, index, pc);
        }
        entries
    }

    fn hooks(&mut self) -> Vec<Column> {
        let layout = self.layout;
        let mut owners = vec![Vec::new(); layout.hooks.len()];
        for (owner, name, body) in layout::hooks(self.story, &layout.ids) {
            self.at = Span::default();
            let pc = self.entry(|compiler| compiler.block(body));
            if let Some(index) = layout.hooks.get_index_of(name) {
                owners[index].push((owner, pc as i32));
            }
        }
        owners.iter().map(|values| Column::fixed(values)).collect()
    }

    fn entry(&mut self, body: impl FnOnce(&mut Self)) -> Pc {
        let pc = self.pc();
        body(self);
        self.emit(Op::Return);
        pc
    }

    fn text_entry(&mut self, text: &Text) -> Pc {
        self.entry(|compiler| compiler.text(text, Ending::None))
    }

    fn pc(&self) -> Pc {
        self.code.ops.len() as Pc
    }

    fn emit(&mut self, op: Op) {
        self.code.positions.push(self.at);
        self.code.ops.push(op);
    }

    /// Emits an op whose target is not known yet.
    fn forward(&mut self, op: Op) -> Pc {
        self.emit(op);
        self.pc() - 1
    }

    /// Makes those ops lead to the next one emitted.
    fn land(&mut self, jumps: impl IntoIterator<Item = Pc>) {
        self.aim(jumps, self.pc());
    }

    fn aim(&mut self, jumps: impl IntoIterator<Item = Pc>, to: Pc) {
        for jump in jumps {
            if let Some(target) = self.code.ops.get_mut(jump as usize).and_then(Op::target) {
                *target = to;
            }
        }
    }

    /// Notes a fault and goes on, so that all are found in one run.
    fn or_fault<T: Default>(&mut self, result: Result<T, Undefined>) -> T {
        result.unwrap_or_else(|undefined| {
            self.faults.push(undefined.at(self.at));
            T::default()
        })
    }

    fn named(&mut self, class: Class, name: &str) -> Id {
        let found = self.layout.ids.named(self.story, class, name);
        self.or_fault(found)
    }

    fn routine(&mut self, name: &RoutineName) -> Id {
        self.named(Class::Routine, name.as_str())
    }
}
