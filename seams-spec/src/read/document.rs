//! One file of a spec, as it was written. This is the only place that knows the keys.

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::fields::{Fields, File, Value};
use super::names::Named;
use super::parts::{LawDocument, Overrides, PairDocument, Parts, RuleDocument, StateDocument};
use crate::fault::{Code, Fault, MAX_ALIKE};
use crate::source::{SourceId, Span, Text};

/// The version of the spec language that a file says it is in.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Format {
    One,
    Two,
}

#[derive(Clone)]
pub(super) struct Document {
    pub format: Format,
    pub extends: Vec<Text>,
    pub parts: Parts,
    pub add: Additions,
    pub remove: Removals,
    /// Without this, all of its names are public.
    pub public: Option<Public>,
    /// The lists that are still empty, since their entries stand in other files.
    pub word_files: Vec<WordFile>,
    /// The lists and kinds that it means to take the place of inherited ones, besides those that it removes.
    pub afresh: Vec<String>,
}

#[derive(Clone)]
pub(super) struct WordFile {
    pub path: Text,
    /// Where the list's name stands.
    list: Span,
}

#[derive(Clone)]
pub(super) struct Public {
    pub shapes: Vec<Text>,
    pub lists: Vec<Text>,
    pub kinds: Vec<Text>,
    pub rules: Vec<Text>,
}

#[derive(Clone, Default)]
pub(super) struct Additions {
    pub marks: Vec<Text>,
    pub words: Named<Vec<Text>>,
    pub kinds: Named<Vec<Text>>,
}

#[derive(Clone, Default)]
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

impl Document {
    /// Gives the TOML too.
    pub(super) fn parse(id: SourceId, text: &str) -> Result<(Self, Spanned<DeValue<'_>>), Vec<Fault>> {
        let (table, errors) = DeTable::parse_recoverable(text);
        if !errors.is_empty() {
            return Err(errors.iter().take(MAX_ALIKE + 1).map(|error| syntax_fault(id, error)).collect());
        }
        let file = File { id, text, faults: vec![].into() };
        let document = Fields::read(&file, table.get_ref(), Span::new(id, 0..0), |fields| {
            format(&file, fields).map(|format| Self::read(fields, format))
        });
        let faults = file.faults.take();
        let document = document.filter(|_| faults.is_empty()).ok_or(faults)?;
        Ok((document, Spanned::new(table.span(), DeValue::Table(table.into_inner()))))
    }

    fn read(fields: &mut Fields<'_>, format: Format) -> Self {
        let mut word_files = Vec::new();
        let extends = fields.texts("extends");
        let parts = Parts::read(fields, &mut word_files);
        let add =
            fields.take("add").and_then(|add| add.fields(|it| Some(Additions::read(it, &mut word_files))));
        let remove =
            fields.take("remove").and_then(|it| it.fields(|it| Some(Removals::read(it, &mut word_files))));
        Self {
            format,
            extends: extends.unwrap_or_default(),
            parts,
            add: add.unwrap_or_default(),
            remove: remove.unwrap_or_default(),
            public: fields.take("public").and_then(|public| public.fields(Public::read)),
            word_files,
            afresh: vec![],
        }
    }

    /// Gives a list the entries of its file.
    pub(super) fn fill(&mut self, file: &WordFile, entries: Vec<Text>) {
        let mut lists =
            [&mut self.parts.words, &mut self.add.words, &mut self.remove.words].into_iter().flatten();
        if let Some((_, list)) = lists.find(|(name, _)| name.span == file.list) {
            *list = entries;
        }
    }
}

/// The table `words`. A list is an array of entries, or `{ file = "…" }`.
fn word_lists(fields: &mut Fields<'_>, files: &mut Vec<WordFile>) -> Named<Vec<Text>> {
    let lists = fields.entries("words", Some).into_iter().filter_map(|(name, list)| {
        if !list.is_table() {
            return Some((name, list.texts()?));
        }
        let path = list.fields(|it| it.required("file"))?;
        files.push(WordFile { path, list: name.span });
        Some((name, vec![]))
    });
    lists.collect()
}

fn syntax_fault(id: SourceId, error: &toml::de::Error) -> Fault {
    let span = Span::new(id, error.span().unwrap_or(0..0));
    Fault::new(Code::Syntax, format!("this is not TOML: {}", error.message())).at(span, "")
}

/// The keys of another format would mean other things, so nothing more is read of one.
fn format(file: &File<'_>, fields: &mut Fields<'_>) -> Option<Format> {
    let is_first = fields.first_key() == Some("format");
    let known = |value: Value<'_>| match value.integer()? {
        "1" => Some(Format::One),
        "2" => Some(Format::Two),
        _ => None,
    };
    let fault = match fields.take("format").map(|value| (value.span(), known(value))) {
        Some((span, None)) => Fault::new(Code::Format, "this version of Seams reads only formats 1 and 2")
            .at(span, "")
            .cure("write `format = 2`, or upgrade Seams if the spec is of a later format"),
        Some((_, format)) if is_first => return format,
        _ => Fault::new(Code::Format, "a spec must start with its format")
            .at(Span::new(file.id, 0..0), "")
            .cure("put `format = 2` before any other key"),
    };
    file.report(fault);
    fields.abandon();
    None
}

impl Parts {
    fn read(fields: &mut Fields<'_>, files: &mut Vec<WordFile>) -> Self {
        let roles = |tokens: &mut Fields<'_>| Some((tokens.texts("word"), tokens.texts("whitespace")));
        let (word_classes, whitespace_classes) =
            fields.take("tokens").and_then(|tokens| tokens.fields(roles)).unwrap_or_default();
        let rules = fields.take("rule").into_iter().flat_map(Value::items);
        let laws = fields.take("law").into_iter().flat_map(Value::items);
        let examples = fields.texts("examples").unwrap_or_default();
        Self {
            marks: fields.texts("marks"),
            word_classes,
            whitespace_classes,
            classes: fields.entries("classes", Value::text),
            shapes: fields.entries("shapes", Value::text),
            words: word_lists(fields, files),
            kinds: fields.entries("kinds", Value::texts),
            pairs: fields.entries("pairs", |pair| pair.fields(PairDocument::read)),
            states: fields.entries("states", |state| state.fields(StateDocument::read)),
            groups: fields.entries("groups", Value::text),
            rules: rules.filter_map(|rule| rule.fields(RuleDocument::read)).collect(),
            laws: laws.filter_map(|law| law.fields(LawDocument::read)).collect(),
            examples: examples.into_iter().map(|text| (None, text)).collect(),
            waivers: fields.texts("waive").unwrap_or_default(),
            ..Self::default()
        }
    }
}

impl Additions {
    fn read(fields: &mut Fields<'_>, files: &mut Vec<WordFile>) -> Self {
        Self {
            marks: fields.texts("marks").unwrap_or_default(),
            words: word_lists(fields, files),
            kinds: fields.entries("kinds", Value::texts),
        }
    }
}

impl Removals {
    fn read(fields: &mut Fields<'_>, files: &mut Vec<WordFile>) -> Self {
        let words = word_lists(fields, files);
        let [classes, shapes, lists, kinds, pairs, states, groups, rules] =
            ["classes", "shapes", "lists", "kinds", "pairs", "states", "groups", "rules"]
                .map(|key| fields.texts(key).unwrap_or_default());
        Self { classes, shapes, lists, kinds, pairs, states, groups, rules, words }
    }
}

impl Public {
    fn read(fields: &mut Fields<'_>) -> Option<Self> {
        let [shapes, lists, kinds, rules] =
            ["shapes", "lists", "kinds", "rules"].map(|key| fields.texts(key).unwrap_or_default());
        Some(Self { shapes, lists, kinds, rules })
    }
}

impl StateDocument {
    fn read(fields: &mut Fields<'_>) -> Option<Self> {
        Some(Self { pairs: fields.text("for"), role: fields.text("role"), narrator: fields.text("narrator") })
    }
}

impl Overrides {
    fn read(value: Value<'_>) -> Option<Self> {
        if !value.is_flag() {
            return value.texts().map(Self::Named);
        }
        Some(if value.flag()? { Self::Inherited(value.span()) } else { Self::None })
    }
}

impl PairDocument {
    fn read(fields: &mut Fields<'_>) -> Option<Self> {
        let (open, close, families) =
            (fields.required("open"), fields.required("close"), fields.texts("family"));
        let role = fields.text("role");
        Some(Self { open: open?, close: close?, families: families.unwrap_or_default(), role })
    }
}

impl RuleDocument {
    fn read(fields: &mut Fields<'_>) -> Option<(Text, Self)> {
        let name = fields.required("name");
        let rule = Self {
            overrides: fields.take("overrides").and_then(Overrides::read),
            amend: fields.take("amend").and_then(Value::flag).unwrap_or(false),
            bridge: fields.take("bridge").and_then(Value::flag),
            examples: fields.texts("examples"),
            waive: fields.texts("waive"),
            since: fields.text("since"),
            ..Self::read_shared(fields)
        };
        Some((name?, rule))
    }

    /// The keys that a law has too.
    fn read_shared(fields: &mut Fields<'_>) -> Self {
        let [pairs, states, mark, before, after, then, next] =
            ["for", "in", "mark", "before", "after", "then", "next"].map(|key| fields.text(key));
        let (layer, continues) = (fields.file(), fields.take("continues").and_then(Value::flag));
        Self { layer, pairs, states, mark, before, after, then, next, continues, ..Self::default() }
    }
}

impl LawDocument {
    fn read(fields: &mut Fields<'_>) -> Option<(Text, Self)> {
        let name = fields.required("name");
        let law = Self {
            keys: RuleDocument::read_shared(fields),
            alike: fields.text("alike"),
            refines: fields.text("refines"),
            refined: None,
            except: fields.texts("except").unwrap_or_default(),
        };
        Some((name?, law))
    }
}
