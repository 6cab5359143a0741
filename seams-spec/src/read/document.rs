//! One file of a spec, as it was written. This is the only place that knows the keys.

use toml::de::DeTable;

use super::fields::{Fields, File, Value};
use crate::fault::{Code, Fault, MAX_ALIKE};
use crate::source::{SourceId, Span, Text};

/// Named things, in the order written.
pub(super) type Named<T> = Vec<(Text, T)>;

#[derive(Default)]
pub(super) struct Document {
    pub extends: Option<Text>,
    pub parts: Parts,
    pub add: Additions,
    pub remove: Removals,
}

/// What a spec is made of, once `extends` has been applied.
#[derive(Default)]
pub(crate) struct Parts {
    /// Alternatives, like those of a kind.
    pub(super) marks: Option<Vec<Text>>,
    pub(super) word_classes: Option<Vec<Text>>,
    pub(super) whitespace_classes: Option<Vec<Text>>,
    pub(super) classes: Named<Text>,
    pub(super) shapes: Named<Text>,
    pub(super) words: Named<Vec<Text>>,
    /// Each kind is any of its patterns.
    pub(super) kinds: Named<Vec<Text>>,
    pub(super) pairs: Named<PairDocument>,
    /// With the pairs that have the state, if it is inside a pair.
    pub(super) states: Named<Option<Text>>,
    /// Names for sets of states.
    pub(super) groups: Named<Text>,
    pub(super) rules: Named<RuleDocument>,
}

#[derive(Default)]
pub(super) struct Additions {
    pub marks: Vec<Text>,
    pub words: Named<Vec<Text>>,
    pub kinds: Named<Vec<Text>>,
}

#[derive(Default)]
pub(super) struct Removals {
    pub classes: Vec<Text>,
    pub shapes: Vec<Text>,
    pub lists: Vec<Text>,
    pub kinds: Vec<Text>,
    pub pairs: Vec<Text>,
    pub states: Vec<Text>,
    pub groups: Vec<Text>,
    pub rules: Vec<Text>,
    pub words: Named<Vec<Text>>,
}

pub(super) struct PairDocument {
    pub open: Text,
    pub close: Text,
    pub families: Vec<Text>,
}

/// Any key may be absent here, since a rule that amends another gives only what changes.
pub(super) struct RuleDocument {
    pub amend: bool,
    pub pairs: Option<Text>,
    pub states: Option<Text>,
    pub mark: Option<Text>,
    pub before: Option<Text>,
    pub after: Option<Text>,
    pub then: Option<Text>,
    pub next: Option<Text>,
    pub bridge: Option<bool>,
    pub examples: Option<Vec<Text>>,
}

impl Document {
    pub(super) fn parse(id: SourceId, text: &str) -> Result<Self, Vec<Fault>> {
        let (table, errors) = DeTable::parse_recoverable(text);
        if !errors.is_empty() {
            return Err(errors.iter().take(MAX_ALIKE + 1).map(|error| syntax_fault(id, error)).collect());
        }
        let file = File { id, text, faults: vec![].into() };
        let document = Fields::read(&file, table.get_ref(), Span::new(id, 0..0), |fields| {
            let known = has_our_format(&file, fields);
            known.then(|| Self::read(fields))
        });
        let faults = file.faults.take();
        document.filter(|_| faults.is_empty()).ok_or(faults)
    }

    fn read(fields: &mut Fields<'_>) -> Self {
        Self {
            extends: fields.text("extends"),
            parts: Parts::read(fields),
            add: fields.take("add").and_then(|add| add.fields(Additions::read)).unwrap_or_default(),
            remove: fields
                .take("remove")
                .and_then(|remove| remove.fields(Removals::read))
                .unwrap_or_default(),
        }
    }
}

fn syntax_fault(id: SourceId, error: &toml::de::Error) -> Fault {
    let span = Span::new(id, error.span().unwrap_or(0..0));
    Fault::new(Code::Syntax, format!("this is not TOML: {}", error.message())).at(span, "")
}

/// The keys of another format would mean other things, so nothing more is read of one.
fn has_our_format(file: &File<'_>, fields: &mut Fields<'_>) -> bool {
    let is_first = fields.first_key() == Some("format");
    let fault = match fields.take("format") {
        Some(format) if !format.is_one() => {
            Fault::new(Code::Format, "this version of Seams reads only `format = 1`")
                .at(format.span(), "")
                .cure("write `format = 1`, or upgrade Seams if the spec is of a later format")
        }
        Some(_) if is_first => return true,
        _ => Fault::new(Code::Format, "a spec must start with `format = 1`")
            .at(Span::new(file.id, 0..0), "")
            .cure("put `format = 1` before any other key"),
    };
    file.report(fault);
    fields.abandon();
    false
}

impl Parts {
    fn read(fields: &mut Fields<'_>) -> Self {
        let roles = |tokens: &mut Fields<'_>| Some((tokens.texts("word"), tokens.texts("whitespace")));
        let (word_classes, whitespace_classes) =
            fields.take("tokens").and_then(|tokens| tokens.fields(roles)).unwrap_or_default();
        let rules = fields.take("rule").into_iter().flat_map(Value::items);
        Self {
            marks: fields.texts("marks"),
            word_classes,
            whitespace_classes,
            classes: fields.entries("classes", Value::text),
            shapes: fields.entries("shapes", Value::text),
            words: fields.entries("words", Value::texts),
            kinds: fields.entries("kinds", Value::texts),
            pairs: fields.entries("pairs", |pair| pair.fields(PairDocument::read)),
            states: fields.entries("states", |state| state.fields(|state| Some(state.text("for")))),
            groups: fields.entries("groups", Value::text),
            rules: rules.filter_map(|rule| rule.fields(RuleDocument::read)).collect(),
        }
    }
}

impl Additions {
    fn read(fields: &mut Fields<'_>) -> Option<Self> {
        Some(Self {
            marks: fields.texts("marks").unwrap_or_default(),
            words: fields.entries("words", Value::texts),
            kinds: fields.entries("kinds", Value::texts),
        })
    }
}

impl Removals {
    fn read(fields: &mut Fields<'_>) -> Option<Self> {
        let words = fields.entries("words", Value::texts);
        let [classes, shapes, lists, kinds, pairs, states, groups, rules] =
            ["classes", "shapes", "lists", "kinds", "pairs", "states", "groups", "rules"]
                .map(|key| fields.texts(key).unwrap_or_default());
        Some(Self { classes, shapes, lists, kinds, pairs, states, groups, rules, words })
    }
}

impl PairDocument {
    fn read(fields: &mut Fields<'_>) -> Option<Self> {
        let (open, close, families) =
            (fields.required("open"), fields.required("close"), fields.texts("family"));
        Some(Self { open: open?, close: close?, families: families.unwrap_or_default() })
    }
}

impl RuleDocument {
    fn read(fields: &mut Fields<'_>) -> Option<(Text, Self)> {
        let name = fields.required("name");
        let rule = Self {
            amend: fields.take("amend").and_then(Value::flag).unwrap_or(false),
            pairs: fields.text("for"),
            states: fields.text("in"),
            mark: fields.text("mark"),
            before: fields.text("before"),
            after: fields.text("after"),
            then: fields.text("then"),
            next: fields.text("next"),
            bridge: fields.take("bridge").and_then(Value::flag),
            examples: fields.texts("examples"),
        };
        Some((name?, rule))
    }

    /// This rule, with `base`'s value for each key that it lacks.
    pub(super) fn over(self, base: Self) -> Self {
        Self {
            amend: false,
            pairs: self.pairs.or(base.pairs),
            states: self.states.or(base.states),
            mark: self.mark.or(base.mark),
            before: self.before.or(base.before),
            after: self.after.or(base.after),
            then: self.then.or(base.then),
            next: self.next.or(base.next),
            bridge: self.bridge.or(base.bridge),
            examples: self.examples.or(base.examples),
        }
    }
}
