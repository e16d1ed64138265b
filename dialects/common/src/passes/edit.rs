//! What every pass needs: new names, and rewriting statements one at a time.

use std::collections::{HashMap, HashSet};

use indexmap::IndexMap;
use koine_core::story::*;

/// A count or a position. Every target can hold one.
pub const COUNTER: Kind = Kind::Number { min: 0, max: 32767 };

/// Variables and routines that a pass is adding to a story, under names that are still free.
pub struct Additions {
    taken: HashSet<String>,
    last_suffix: HashMap<String, usize>,
    temporaries: HashMap<(&'static str, Kind, usize), VariableName>,
    variables: IndexMap<VariableName, Variable>,
    routines: IndexMap<RoutineName, Routine>,
}

impl Additions {
    /// Nothing yet, with the names of this story taken.
    pub fn to(story: &Story) -> Additions {
        let variables = story.variables.keys().map(|name| name.to_string());
        Additions {
            taken: variables.chain(story.routines.keys().map(|name| name.to_string())).collect(),
            last_suffix: HashMap::new(),
            temporaries: HashMap::new(),
            variables: IndexMap::new(),
            routines: IndexMap::new(),
        }
    }

    /// A name that no variable or routine has.
    pub fn name(&mut self, wanted: &str) -> String {
        let mut name = wanted.to_owned();
        while !self.taken.insert(name.clone()) {
            let suffix = self.last_suffix.entry(wanted.to_owned()).or_insert(1);
            *suffix += 1;
            name = format!("{wanted} {suffix}");
        }
        name
    }

    /// Adds a variable with a name like `wanted`.
    pub fn variable(&mut self, wanted: &str, variable: Variable) -> VariableName {
        let name = VariableName::from(self.name(wanted));
        self.variables.insert(name.clone(), variable);
        name
    }

    /// Adds a variable that is cleared in each turn.
    pub fn scratch(&mut self, wanted: &str, kind: Kind) -> VariableName {
        self.variable(wanted, Variable::scratch(kind))
    }

    /// A variable that keeps its value from turn to turn.
    pub fn lasting(&mut self, wanted: &str, kind: Kind, initial: Value) -> VariableName {
        self.variable(wanted, Variable { library: true, kind, initial, ..Variable::default() })
    }

    /// The `index`th of a family of scratch variables that many statements share.
    pub fn temporary(&mut self, family: &'static str, kind: Kind, index: usize) -> VariableName {
        if let Some(name) = self.temporaries.get(&(family, kind, index)) {
            return name.clone();
        }
        let name = self.scratch(family, kind);
        self.temporaries.insert((family, kind, index), name.clone());
        name
    }

    /// Adds a library routine with a name like `wanted`.
    pub fn routine(&mut self, wanted: &str, body: Block) -> RoutineName {
        let name = RoutineName::from(self.name(wanted));
        self.define(name.clone(), Routine::library(body));
        name
    }

    /// Adds a routine under a name from [`Additions::name`].
    pub fn define(&mut self, name: RoutineName, routine: Routine) {
        self.routines.insert(name, routine);
    }

    /// Puts all that was added into the story.
    pub fn finish(self, story: &mut Story) {
        story.variables.extend(self.variables);
        story.routines.extend(self.routines);
    }
}

/// Replaces each statement, innermost first, by what `rewrite` pushes.
pub fn replace_statements(story: &mut Story, rewrite: &mut dyn FnMut(Statement, &mut Block)) {
    story.roots_mut(&mut |root| replace_below(root, rewrite));
}

/// The same, within one node.
pub(super) fn replace_below(root: NodeMut<'_>, rewrite: &mut dyn FnMut(Statement, &mut Block)) {
    // Each block keeps its memory, so that a large story does not scatter from pass to pass.
    let mut old = Block::new();
    root.rewrite(&mut |node| {
        if let NodeMut::Block(block) = node {
            old.append(block);
            old.drain(..).for_each(|statement| rewrite(statement, block));
        }
    });
}

/// Visits a statement's own conditions, expressions and texts, innermost first, and not its blocks.
pub(super) fn rewrite_operands(statement: &mut Statement, visit: &mut dyn FnMut(NodeMut<'_>)) {
    NodeMut::Statement(statement).children(&mut |child| {
        if !matches!(child, NodeMut::Block(_)) {
            child.rewrite(visit);
        }
    });
}

/// Lets `lift` turn parts of a statement into statements that run just before them.
/// It sees the operands innermost first, and then the statement itself.
pub fn hoist(story: &mut Story, lift: &mut dyn FnMut(NodeMut<'_>, &mut Block)) {
    replace_statements(story, &mut |mut statement, out| {
        let mut before = Block::new();
        rewrite_operands(&mut statement, &mut |node| lift(node, &mut before));
        lift(NodeMut::Statement(&mut statement), &mut before);
        match &mut statement.action {
            _ if before.is_empty() => {}
            Action::While(_, body) => body.extend(before.iter().cloned()),
            Action::ForEach(_, _, condition, body) => {
                let condition = std::mem::replace(condition, Condition::ALWAYS);
                before.push(Statement::when(condition, std::mem::take(body)));
                *body = std::mem::take(&mut before);
            }
            _ => {}
        }
        out.extend(before);
        out.push(statement);
    });
}

/// The blocks directly inside a statement.
pub fn blocks(statement: &Statement) -> Vec<&Block> {
    let mut found = Vec::new();
    Node::Statement(statement).children(&mut |child| {
        if let Node::Block(block) = child {
            found.push(block);
        }
    });
    found
}

/// How many statements a block has, at every depth.
pub fn size(block: &Block) -> usize {
    let mut sum = block.len();
    for statement in block {
        Node::Statement(statement).children(&mut |child| {
            if let Node::Block(inner) = child {
                sum += size(inner);
            }
        });
    }
    sum
}

/// How many nodes it is made of. Unlike [`size`], that counts a long condition as long.
pub fn weight(node: Node<'_>) -> usize {
    let mut sum = 1;
    node.children(&mut |child| sum += weight(child));
    sum
}

/// Whether any node of the story passes the test.
pub fn mentions(story: &Story, test: &dyn Fn(Node<'_>) -> bool) -> bool {
    let mut found = false;
    story.roots(&mut |root| found = found || root.any(&|node| test(node)));
    found
}

/// Whether testing the condition throws dice.
pub fn rolls(condition: &Condition) -> bool {
    Node::Condition(condition).does(|effect| effect == Effect::Rolls)
}

/// Whether the node holds a `Return`.
pub fn returns(node: Node<'_>) -> bool {
    node.does(|effect| effect == Effect::Jumps(Jump::Return))
}

/// Whether testing the condition counts things.
pub fn counts(condition: &Condition) -> bool {
    Node::Condition(condition).does(|effect| effect == Effect::Scans(Scan::Holders))
}

/// `if` without `else`, joined with the only statement of its block if that is one too.
pub fn guard(condition: Condition, mut block: Block) -> Statement {
    if let [Statement { action: Action::If(inner, then, otherwise), at }] = &mut block[..]
        && otherwise.is_empty()
    {
        let both = condition.and(std::mem::replace(inner, Condition::ALWAYS));
        return Action::If(both, std::mem::take(then), Vec::new()).at(*at);
    }
    Statement::when(condition, block)
}

/// The variable that receives this part of a command, which is added if the story has none.
pub fn field(story: &mut Story, field: Field, kind: Kind) -> VariableName {
    if let Some(name) = story.field(field) {
        return name.clone();
    }
    let mut additions = Additions::to(story);
    let wanted = format!("typed {field:?}").to_lowercase();
    let name =
        additions.variable(&wanted, Variable { field: Some(field), ..Variable::scratch(kind) });
    additions.finish(story);
    name
}

/// A value's name in the source.
pub fn name_of(value: &Value) -> String {
    match value {
        Value::Nothing => "nothing".into(),
        Value::Number(number) => number.to_string(),
        Value::Carried => "carried".into(),
        Value::Worn => "worn".into(),
        Value::Place(name) => name.to_string(),
        Value::Thing(name) => name.to_string(),
        Value::Direction(name) => name.to_string(),
        Value::State(name) => name.to_string(),
        Value::Verb(name) => name.to_string(),
        Value::Word(name) => name.to_string(),
        Value::Text(name) => name.to_string(),
        Value::Routine(name) => name.to_string(),
    }
}

/// A kind of variable that can hold the expression's value.
pub fn kind_of(expr: &Expr, story: &Story) -> Kind {
    const WHOLE: Kind = Kind::Number { min: i32::MIN, max: i32::MAX };
    match expr {
        Expr::Count(_) => COUNTER,
        Expr::Value(Value::Number(_)) => WHOLE,
        Expr::Variable(name) => match story.variables.get(name).map(|variable| variable.kind) {
            Some(Kind::Constant) => WHOLE,
            kind => kind.unwrap_or_default(),
        },
        Expr::Property(_, name) => {
            let mut values =
                story.things.values().filter_map(|thing| thing.properties.get(name.as_str()));
            let counts = values.any(|value| matches!(value, Value::Number(_)));
            if counts { WHOLE } else { Kind::Reference }
        }
        _ => Kind::Reference,
    }
}

/// The lowest and highest number that a constant or a variable can be.
pub fn range_of(expr: &Expr, story: &Story) -> Option<(i32, i32)> {
    match expr {
        Expr::Value(Value::Number(number)) => Some((*number, *number)),
        Expr::Value(Value::Nothing) => Some((0, 0)),
        Expr::Variable(name) => story.variables.get(name)?.kind.range(),
        _ => None,
    }
}

/// The test that the subject is one of these constants.
pub fn is_among(subject: &Expr, values: impl IntoIterator<Item = Value>) -> Condition {
    Condition::Is(subject.clone(), values.into_iter().map(Expr::from).collect())
}

/// A call of the routine, if there is one.
pub fn call_of(routine: &Option<RoutineName>) -> Block {
    routine.iter().map(Statement::call).collect()
}
